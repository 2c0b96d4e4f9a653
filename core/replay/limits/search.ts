import type { ChoiceClass } from '../../choices/choice-class'
import type { Choice, History } from '../problems/problem'
import type { Environment } from '../trials/environment'
import { constrainedRoute } from './constrained-route'
import {
  cutTrees,
  evenSplit,
  lightestRoute,
  routeSpaceOf,
  shallowTrees,
  type Search
} from './guesses'
import { linkUsageOf, SHAPES, weightOf, type Bound, type Shape } from './link-usage'

/** With `exact`, no cheaper choice keeps the bounds; or, without a choice, none does. */
export interface Found {
  choice: Choice | null
  exact: boolean
}

/** A search for what is cheapest over some intervals of a run. */
export function searchOn(
  { problem, evaluators }: Environment,
  choices: ChoiceClass,
  history: History,
  bounds: Bound[],
  work: number
): Search {
  const { family, layers, hindsight, pricing } = problem
  const { totals } = history
  function costOf(choice: Choice): number {
    if (hindsight.totalsSuffice) return choice.components.reduce((sum, c) => sum + totals[c], 0)
    let sum = 0
    for (const visits = history.revisit(); !visits.next().done;) sum += pricing.cost(choice)
    return sum
  }
  return {
    ...evaluators.scope,
    family,
    layers,
    choices,
    bounds,
    costs: totals,
    costOf,
    cheapestIn: (within) => hindsight.bestFixed(within, history),
    // Without totals, each try is a numerical search over all the intervals.
    work: hindsight.totalsSuffice ? work : 0
  }
}

/** The first bound that a choice misses too often. */
export function brokenBy(search: Search, choice: Choice): Bound | undefined {
  const linkUsage = linkUsageOf(search, choice)
  return search.bounds.find(
    (bound) =>
      bound.samples.filter((weights) => !(weightOf(linkUsage, bound, weights) <= bound.most))
        .length > bound.allowance
  )
}

/** In how many samples a component misses a bound, whatever is chosen with it. */
function missesOf(search: Search, { sums, most, samples }: Bound, c: number): number {
  const { arcs } = search.components[c]
  const inSeries = sums && SHAPES[search.question.problem] === 'shares'
  let misses = 0
  for (const weights of samples) {
    let weight = 0
    for (const arc of arcs)
      weight = inSeries ? weight + weights[arc] : Math.max(weight, weights[arc])
    if (!(weight <= most)) misses++
  }
  return misses
}

function byLabels(search: Search, open: Uint8Array): Found {
  const { components, costs, bounds, work } = search
  const resources = bounds.map(({ sums, most, allowance, samples }) => ({
    most,
    allowance,
    // The worst link is over the limit if any is, so it too can be had from a sum.
    samples: samples.map((weights) =>
      costs.map((_, c) => {
        const weight = weights[components[c].arcs[0]]
        return weight <= most ? (sums ? weight : 0) : Infinity
      })
    )
  }))
  const { graph, ends, choiceAlong } = routeSpaceOf(search)
  const { route, complete } = constrainedRoute(graph, ends, open, costs, resources, work)
  return { choice: route && choiceAlong(route), exact: complete }
}

/** One restriction, its cheapest choice and the check take this much for each component. */
const SOLVING_WORK = 1000

/**
 * Best-first branch and bound. A choice that keeps a bound lacks one of the components by which
 * another breaks it: one that misses it alone or, where they chain into routes, any.
 */
function byBranching(search: Search, open: Uint8Array): Found {
  const { family, choices, question, cheapestIn, costOf } = search
  const branches: { open: Uint8Array; choice: Choice; cost: number }[] = []
  const seen = new Set<string>()
  let solves = Math.max(1, search.work / (SOLVING_WORK * open.length))
  function branch(left: Uint8Array): void {
    if (seen.size === seen.add(left.join('')).size) return
    solves--
    const within = family.restrict(left)
    // A tree that loses nodes with its links is no answer.
    if (!within || within.largestChoice < choices.largestChoice) return
    const choice = cheapestIn(within)
    branches.push({ open: left, choice, cost: costOf(choice) })
  }
  branch(open)
  const chains = ['downstream', 'across'].includes(SHAPES[question.problem])
  // Shares can be moved as well as dropped, which no branch tries.
  let exact = true
  while (branches.length > 0) {
    const best = branches.reduce((one, other) => (other.cost < one.cost ? other : one))
    branches.splice(branches.indexOf(best), 1)
    const bound = brokenBy(search, best.choice)
    if (!bound) return { choice: best.choice, exact }
    exact &&= !best.choice.shares
    const together = bound.loaded || (bound.sums && chains)
    const culprits = best.choice.components.filter(
      (c) => together || missesOf(search, bound, c) > 0
    )
    if (culprits.length > solves) return { choice: null, exact: false }
    for (const c of culprits) branch(best.open.slice().fill(0, c, c + 1))
  }
  return { choice: null, exact }
}

interface Method {
  solve(search: Search, open: Uint8Array): Found
  /** Choices that are likely to keep the bounds, for when `solve` is cut short. */
  guess(search: Search, open: Uint8Array): Choice[]
}

const METHODS: Record<Shape, Method> = {
  route: { solve: byLabels, guess: lightestRoute },
  downstream: {
    solve: byBranching,
    guess: (search, open) => [...shallowTrees(search, open), ...cutTrees(search, open)]
  },
  across: { solve: byBranching, guess: shallowTrees },
  links: { solve: byBranching, guess: () => [] },
  shares: { solve: byBranching, guess: evenSplit }
}

/** The cheapest choice that keeps all bounds. */
export function cheapestWithin(search: Search): Found {
  const { choices, bounds, question, costOf } = search
  const open = choices.usable.map((usable, c) =>
    Number(usable && bounds.every((bound) => missesOf(search, bound, c) <= bound.allowance))
  )
  const { solve, guess } = METHODS[SHAPES[question.problem]]
  const found = solve(search, open)
  if (found.exact) return found
  const [choice = null] = [...(found.choice ? [found.choice] : []), ...guess(search, open)]
    .filter((one) => one.components.every((c) => open[c]) && !brokenBy(search, one))
    .sort((one, other) => costOf(one) - costOf(other))
  return { choice, exact: false }
}
