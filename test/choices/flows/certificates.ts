import type { ChoiceClass, Divergence } from '@core/choices/choice-class'
import { CERTAIN_LOGIT } from '@core/choices/parts/curves'
import { expect } from 'vitest'
import { range, type Case } from './cases'

const FEASIBLE = 1e-8

export function largestGap(a: ArrayLike<number>, b: ArrayLike<number>) {
  return range(a.length).reduce((most, i) => Math.max(most, Math.abs(a[i] - b[i])), 0)
}

export function indicator(dimension: number, choice: Iterable<number>) {
  const weights = new Float64Array(dimension)
  for (const component of choice) weights[component]++
  return weights
}

/** Each node's outflow, less its inflow and its supply. */
function surplus({ graph, supply }: Case, weights: Float64Array) {
  const sums = supply.map((amount) => -amount)
  weights.forEach((weight, e) => {
    sums[graph.tail[e]] += weight
    sums[graph.head[e]] -= weight
  })
  return sums
}

export function expectFeasible(
  problem: Case,
  { usable }: ChoiceClass,
  weights: Float64Array,
  capped = problem.capped
) {
  const breaches = [
    ...surplus(problem, weights).map((sum, node) =>
      problem.optional.includes(node) ? -sum : Math.abs(sum)
    ),
    ...weights.map((weight, e) =>
      usable[e] ? Math.max(-weight, capped ? weight - 1 : 0) : Math.abs(weight)
    )
  ]
  expect(Math.max(...breaches)).toBeLessThan(FEASIBLE)
}

/** Bellman and Ford's test, on arcs given as [from, to, cost]. */
export function hasNegativeCycle(nodeCount: number, arcs: number[][]) {
  const distance = new Float64Array(nodeCount)
  for (let round = 0; round <= nodeCount; round++) {
    let improved = false
    for (const [from, to, cost] of arcs) {
      if (distance[from] + cost >= distance[to]) continue
      distance[to] = distance[from] + cost
      improved = true
    }
    if (!improved) return false
  }
  return true
}

/**
 * A flow minimises a convex function exactly if no cycle along which it can move runs downhill.
 * `slopes(e)` gives the rates at which the function grows when edge e is raised and lowered.
 */
export function expectNoWayDown(
  problem: Case,
  { usable }: ChoiceClass,
  weights: Float64Array,
  slopes: (e: number) => number[],
  slack: number
) {
  const { nodeCount: ground, tail, head } = problem.graph
  const spare = surplus(problem, weights)
  const arcs = [
    ...range(usable.length)
      .filter((e) => usable[e])
      .flatMap((e) => [
        [tail[e], head[e], slopes(e)[0] + slack],
        [head[e], tail[e], slopes(e)[1] + slack]
      ]),
    ...problem.optional.flatMap((node) => [
      [node, ground, spare[node] > FEASIBLE ? 0 : Infinity],
      [ground, node, spare[node] < 1 - FEASIBLE ? 0 : Infinity]
    ])
  ]
  expect(hasNegativeCycle(ground + 1, arcs)).toBe(false)
}

/** Projects, proves the result feasible and optimal, and returns it. */
export function certifiedProjection(
  problem: Case,
  choices: ChoiceClass,
  point: Float64Array,
  divergence: Divergence,
  warmStart?: Float64Array
) {
  const binary = divergence === 'binary'
  const theta = point.map((value, e) => (choices.usable[e] ? value : NaN))
  const weights = new Float64Array(point.length).fill(NaN)
  choices.project(theta, divergence, weights, warmStart)
  expectFeasible(problem, choices, weights, binary || problem.capped)
  theta.forEach((_, e) => choices.usable[e] || (theta[e] = -1000))
  expect(theta.every(Number.isFinite)).toBe(true)
  const implied = theta.map((value) => (binary ? 1 / (1 + Math.exp(-value)) : Math.exp(value)))
  expect(largestGap(weights, implied)).toBeLessThan(1e-11)

  const scale = point.reduce((most, value) => Math.max(most, Math.abs(value)), 10)
  const cliff = -100 * scale * problem.graph.nodeCount
  const slopes = (e: number) => {
    // The divergence falls infinitely fast away from 0 and 1, so there must be no way to leave.
    if (binary && Math.abs(theta[e]) === CERTAIN_LOGIT)
      return weights[e] ? [Infinity, cliff] : [cliff, Infinity]
    const atCap = !binary && problem.capped && weights[e] > 1 - 1e-12
    return [atCap ? Infinity : theta[e] - point[e], point[e] - theta[e]]
  }
  expectNoWayDown(problem, choices, weights, slopes, 1e-9 * scale)
  return { theta, weights }
}

/** The mean and the log normaliser of P(C) ∝ exp(θ · C) over a list of choices or walks. */
export function gibbsByEnumeration(listed: number[][], theta: Float64Array) {
  const scores = listed.map((choice) => choice.reduce((sum, e) => sum + theta[e], 0))
  const top = scores.reduce((a, b) => Math.max(a, b))
  const mass = scores.reduce((sum, score) => sum + Math.exp(score - top), 0)
  const mean = new Float64Array(theta.length)
  listed.forEach((choice, i) =>
    choice.forEach((e) => (mean[e] += Math.exp(scores[i] - top) / mass))
  )
  return { mean, logTotal: top + Math.log(mass) }
}
