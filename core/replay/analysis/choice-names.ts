import { cablesOf } from '../../graph/cables'
import type { DescribedChoice } from '../../model/figures'
import { arcLabels } from '../../model/link-labels'
import { PROBLEMS } from '../../model/problems'
import type { ProblemName } from '../../model/question'
import { headOf, linkOf, tailOf, type Topology } from '../../model/topology'
import { formatCount, formatList, formatNumber, formatPercent } from '../../model/wording'
import type { Choice } from '../problems/problem'
import type { Environment } from '../trials/environment'
import type { Overview } from '../trials/overview'

// Choices as people read them. Two choices that differ have names that differ in their first
// `ROOM` characters, so a narrow column cannot make them look the same.

/** What the choices of one run are named against. */
export interface Naming {
  topology: Topology
  problem: ProblemName
  today: DescribedChoice
}

const ROOM = 52
const PARAGRAPH = 1500
const MOST_SPELT = 200
const MOST_DIFFERENCES = 3

/** A digest of the links, roots and shares (FNV-1a): the same in every run of a network. */
function tagOf({ arcs, roots = [], routes = [] }: DescribedChoice): string {
  const sorted = [...arcs].sort((a, b) => a - b)
  let hash = 0x811c9dc5
  for (const letter of JSON.stringify([
    sorted,
    roots,
    routes.map(({ arcs, share }) => [arcs, share])
  ]))
    hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193)
  return `#${(hash >>> 0).toString(36).padStart(6, '0').slice(-6)}`
}

/** The nodes of a route. Where links run side by side, the node says by which it is reached. */
function stopsOf(topology: Topology, arcs: number[]): string[] {
  const { nodes, links } = topology
  const next = new Map(arcs.map((arc) => [tailOf(topology, arc), headOf(topology, arc)]))
  const ways = new Map<number, number>()
  const count = (from: number, to: number): unknown =>
    next.get(from) === to && ways.set(from, (ways.get(from) ?? 0) + 1)
  for (const { source, target, directed } of links) {
    count(source, target)
    if (!directed) count(target, source)
  }
  const stops = arcs.map((arc) => {
    const { id } = nodes[headOf(topology, arc)]
    return ways.get(tailOf(topology, arc)) === 1 ? id : `${id} (by ${links[linkOf(arc)].id})`
  })
  return [nodes[tailOf(topology, arcs[0])].id, ...stops]
}

/** Null for a tree or set. Today's routing may fork, and is then no list of routes either. */
function routesOf(
  { topology, problem }: Naming,
  { arcs, routes }: DescribedChoice
): DescribedChoice['routes'] | null {
  if (routes || !PROBLEMS[problem].endToEnd) return routes ?? null
  const forks = new Set(arcs.map((arc) => tailOf(topology, arc))).size < arcs.length
  return forks ? null : [{ arcs, share: 1, label: '' }]
}

function describeRoutes(
  routes: NonNullable<DescribedChoice['routes']>,
  describe: (arcs: number[]) => string
): string {
  if (routes.length === 1) return describe(routes[0].arcs)
  return routes.map(({ arcs, share }) => `${formatPercent(share)} ${describe(arcs)}`).join('; ')
}

const withRoots = ({ roots }: DescribedChoice, most: number, links: string): string =>
  roots ? `from ${formatList(roots, most)}, over ${links}` : links

/** Every stop of a route, or every link of a set. A tree is given by what it lacks, if that is less. */
export function spellOut(naming: Naming, choice: DescribedChoice): string {
  const { topology, problem } = naming
  if (choice.arcs.length === 0) return choice.roots ? 'every node is a root' : choice.label
  const routes = routesOf(naming, choice)
  if (routes) return describeRoutes(routes, (arcs) => stopsOf(topology, arcs).join(' → '))
  const listed = (arcs: number[]): string => formatList(arcLabels(topology, arcs), MOST_SPELT)
  if (PROBLEMS[problem].endToEnd) return `equal-cost routes over ${listed(choice.arcs)}`
  const used = new Set(choice.arcs)
  const unused =
    PROBLEMS[problem].noun === 'tree'
      ? cablesOf(topology).filter((cable) => !cable.some((arc) => used.has(arc)))
      : []
  const isShorter = unused.length > 0 && unused.length < choice.links.length
  const links = isShorter ? `all links but ${listed(unused.flat())}` : listed(choice.arcs)
  return withRoots(choice, MOST_SPELT, links)
}

/** Labels for the links that `one` uses and `other` does not, or not in that direction. */
export function linksOnlyIn(
  topology: Topology,
  one: DescribedChoice,
  other: DescribedChoice
): string[] {
  const others = new Set(other.arcs)
  return arcLabels(
    topology,
    one.arcs.filter((arc) => !others.has(arc))
  )
}

/** The ends, and the first stops that today's routing does not reach in the same way. */
function abridgeRoute({ topology, today }: Naming, arcs: number[]): string {
  const stops = stopsOf(topology, arcs)
  const usual = new Set(today.arcs)
  const detour = [...arcs.keys()].filter((hop) => !usual.has(arcs[hop])).map((hop) => hop + 1)
  const kept = new Set([0, ...detour.slice(0, MOST_DIFFERENCES), arcs.length])
  const shown = stops.flatMap((stop, i) => {
    const isAlone = kept.has(i - 1) && kept.has(i + 1)
    return kept.has(i) || isAlone ? stop : kept.has(i - 1) ? '…' : []
  })
  const { length } = arcs.filter((arc) => !topology.nodes[headOf(topology, arc)].pseudonode)
  const hops = shown.length < stops.length ? `, ${formatCount(length, 'hop')}` : ''
  return shown.join(' → ') + hops
}

function abridge(naming: Naming, choice: DescribedChoice): string {
  const { topology, problem, today } = naming
  const routes = routesOf(naming, choice)
  if (routes) return describeRoutes(routes, (arcs) => abridgeRoute(naming, arcs))
  if (PROBLEMS[problem].endToEnd) return choice.label
  const [taken, left] = [linksOnlyIn(topology, choice, today), linksOnlyIn(topology, today, choice)]
  const few = (labels: string[]): string => formatList(labels, MOST_DIFFERENCES)
  if (taken.length >= choice.links.length || choice.links.length <= MOST_DIFFERENCES)
    return withRoots(choice, MOST_DIFFERENCES, few(arcLabels(topology, choice.arcs)))
  const differences = [
    taken.length > 0 && `with ${few(taken)}`,
    left.length > 0 && `without ${few(left)}`
  ].filter(Boolean)
  const size = `(${formatCount(choice.links.length, 'link')})`
  const links = `today's ${PROBLEMS[problem].noun} ${differences.join('; ') || size}`
  return withRoots(choice, MOST_DIFFERENCES, links)
}

/** How much of a choice is new, without the name of a link. */
function countDifferences({ topology, problem, today }: Naming, choice: DescribedChoice): string {
  const { routes = [], roots } = choice
  if (routes.length > 1) {
    const shares = routes.map(({ share }) => formatPercent(share))
    return `${formatCount(routes.length, 'route')}, with shares of ${formatList(shares)}`
  }
  const taken = linksOnlyIn(topology, choice, today).length
  const left = linksOnlyIn(topology, today, choice).length
  const usual = `today's ${PROBLEMS[problem].noun}`
  if (taken + left === 0) return usual
  const from = roots?.length === 1 ? roots[0] : formatCount(roots?.length ?? 0, 'root')
  const counts = `${formatCount(taken, 'link')} taken up and ${formatNumber(left)} dropped`
  return `${usual} with ${counts}${roots ? `, from ${from}` : ''}`
}

/** For prose about one choice, which needs no tag: the fullest wording that fits the room. */
export function summariseChoice(naming: Naming, choice: DescribedChoice, room = PARAGRAPH): string {
  const whole = spellOut(naming, choice)
  if (whole.length <= room) return whole
  const [abridged, counted] = [abridge, countDifferences].map((word) => word(naming, choice))
  // Three links out of a hundred say less than the count does.
  const differing = linksOnlyIn(naming.topology, choice, naming.today).length
  const telling =
    differing <= MOST_DIFFERENCES || (PROBLEMS[naming.problem].endToEnd && !choice.routes)
  return telling && abridged.length <= room ? abridged : counted
}

/** The choice in full if it fits the room; otherwise its tag, and how it differs from today's if that is shorter. */
export function choiceName(naming: Naming, choice: DescribedChoice, room = ROOM): string {
  const whole = spellOut(naming, choice)
  if (whole.length <= room) return whole
  const abridged = abridge(naming, choice)
  return `${tagOf(choice)} ${abridged.length < whole.length ? abridged : whole}`
}

export const namingOf = (environment: Environment, { today }: Overview): Naming => ({
  topology: environment.topology,
  problem: environment.setup.request.question.problem,
  today: environment.problem.describe(today)
})

export function namedChoice(
  { environment, overview }: { environment: Environment; overview: Overview },
  choice: Choice
): DescribedChoice {
  const described = environment.problem.describe(choice)
  return { ...described, name: choiceName(namingOf(environment, overview), described) }
}
