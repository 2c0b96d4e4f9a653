import { marked } from '../../choices/parts/subsets'
import { cablesOf } from '../../graph/cables'
import { InputError, TooLargeError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import type { Edit } from '../../model/scenario'
import type { Topology } from '../../model/topology'
import { formatCount, formatNumber } from '../../model/wording'
import { arcGraph } from '../../routing/igp'
import { findRouter, routersOf } from '../../routing/node-roles'
import { needsEverySearch, RouteFinder, type Route } from '../../routing/routes'
import type { ReportProgress } from '../trials/progress'
import { applyEdits } from './edits'
import { advertised, inForceAt, stateUnder, type LinkState } from './routing-state'

export const ROUTE_FILTERS = ['ecmp', 'asymmetric', 'moved', 'cut-off'] as const
export type RouteFilter = (typeof ROUTE_FILTERS)[number]

export interface RouteQuestion {
  topology: Topology
  edits?: Edit[]
  /** Only the edits that are then in force count. Absent: all do, at once. */
  at?: number
  from?: string
  to?: string
  only?: RouteFilter
  /** The most pairs to give. All are counted. */
  limit?: number
}

/** Two routers that have a route, or had one without the edits. */
export interface RoutedPair {
  from: number
  to: number
  /** Under the edits. Null: it is cut off. */
  route: Route | null
  /** The way back takes other links, or there is none. */
  asymmetric: boolean
  /** Null without a way back. */
  metricBack: number | null
  /** What the edits do to it. `metric` leaves it on its links, and `new` had no route. */
  change: 'moved' | 'cut-off' | 'new' | 'metric' | null
  /** Where they change it: the route without them. */
  before: Route | null
}

export interface RouteList {
  pairs: RoutedPair[]
  /** Those that the routes use, past the limit too. */
  arcs: number[]
  /** Of all the pairs that were asked for. `unconnected` have no route, with the edits or without. */
  counts: Record<RouteFilter | 'routes' | 'unconnected' | 'new' | 'metric', number>
  warnings: string[]
}

const FITS: Record<RouteFilter, (pair: RoutedPair) => boolean> = {
  ecmp: ({ route }) => route !== null && route.paths > 1,
  asymmetric: ({ asymmetric }) => asymmetric,
  moved: ({ change }) => change === 'moved',
  'cut-off': ({ change }) => change === 'cut-off'
}

const movesRoutes = ({ action }: Edit): boolean =>
  action !== 'scale' && action !== 'add' && action !== 'scale-demands'

function editWarnings({ edits = [], at }: RouteQuestion): string[] {
  const idle = edits.filter((edit) => !movesRoutes(edit)).length
  const timed = edits.filter((edit) => movesRoutes(edit) && (edit.from ?? edit.until) !== undefined)
  const counted = (count: number, one: string, many: string): string[] =>
    count > 0 ? [`${formatCount(count, 'edit')} ${count === 1 ? one : many}`] : []
  return [
    ...counted(idle, 'changes', 'change').map(
      (start) => `${start} only costs or traffic. Routers go by metrics, so that moves no route.`
    ),
    ...counted(at === undefined ? timed.length : 0, 'has', 'have').map(
      (start) => `${start} a time window. These are the routes with every edit in force at once.`
    )
  ]
}

function sameMembers(one: number[], other: number[]): boolean {
  if (one.length !== other.length) return false
  const members = new Set(one)
  return other.every((member) => members.has(member))
}

function changeOf(before: Route | null, route: Route | null): RoutedPair['change'] {
  if (!before || !route) return before ? 'cut-off' : 'new'
  if (!sameMembers(before.arcs, route.arcs)) return 'moved'
  return before.metric === route.metric ? null : 'metric'
}

/** Refuses work that is past a limit, and asks for the ends that are not yet named. */
function checkSize({ from, to }: RouteQuestion, size: number, most: number, what: string): void {
  if (size <= most) return
  const [ask, pair] = ['name the router at one end', 'name the routers at both ends']
  const remedy = (from ?? to) === undefined ? ask : pair
  const reason = `${what}, and the limit is ${formatNumber(most)}; ${remedy}`
  throw new TooLargeError(reason, {}, 'from', 'to')
}

/** Every route between the routers that are asked for, by source and then by destination. */
export function listRoutes(
  question: RouteQuestion,
  reportProgress: ReportProgress = () => {}
): RouteList {
  const { at, only, limit = Infinity } = question
  const { topology, edits } = applyEdits(question.topology, question.edits ?? [])
  const routers = routersOf(topology)
  const [source, target] = [question.from, question.to].map((name) =>
    name === undefined ? undefined : findRouter(topology, name)
  )
  if (source !== undefined && source === target)
    throw new InputError(`the two ends are the same router, ${topology.nodes[source].id}`)
  const [sources, targets] = [source, target].map((end) => (end === undefined ? routers : [end]))
  const hub = source ?? target
  const asked = hub === undefined ? routers.length * (routers.length - 1) : 0
  const sizeOf = `${formatCount(routers.length, 'router')} make ${formatCount(asked, 'pair')}`
  checkSize(question, asked, LIMITS.routePairs, sizeOf)

  const graph = arcGraph(topology)
  function finderOf(state: LinkState): RouteFinder {
    const metrics = advertised(state)
    const searches = hub === undefined || needsEverySearch(graph, metrics) ? routers.length : 1
    const entries = Math.min(searches, sources.length * targets.length) * metrics.length
    const what = `these routes need ${formatNumber(entries)} entries in forwarding tables`
    checkSize(question, entries, LIMITS.forwardingEntries, what)
    return new RouteFinder(graph, state.metrics, metrics, hub)
  }
  const edited = finderOf(stateUnder(topology, edits, inForceAt(at)))
  const unedited = edits.length > 0 && finderOf(stateUnder(topology, edits, () => false))
  const cableOf = new Int32Array(graph.tail.length)
  cablesOf(topology).forEach((arcs, cable) => arcs.forEach((arc) => (cableOf[arc] = cable)))
  const cables = ({ arcs }: Route): number[] => arcs.map((arc) => cableOf[arc])

  const pairs: RoutedPair[] = []
  const counts: RouteList['counts'] = {
    ...{ routes: 0, ecmp: 0, asymmetric: 0, unconnected: 0 },
    ...{ moved: 0, 'cut-off': 0, new: 0, metric: 0 }
  }
  const used = new Uint8Array(graph.tail.length)
  let [done, crossed] = [0, 0]
  for (const from of sources) {
    for (const to of targets) {
      if (done++ % 256 === 0) reportProgress(done / (sources.length * targets.length))
      if (from === to) continue
      const route = edited.route(from, to)
      const before = unedited ? unedited.route(from, to) : route
      if (!route && !before) {
        counts.unconnected++
        continue
      }
      crossed += Math.max(route?.arcs.length ?? 0, before?.arcs.length ?? 0)
      checkSize(question, crossed, LIMITS.routeLinks, 'these routes cross too many links in all')
      const back = route && edited.route(to, from)
      const change = before === route ? null : changeOf(before, route)
      const pair = {
        ...{ from, to, route, change, before: change && before, metricBack: back?.metric ?? null },
        asymmetric: route !== null && !(back && sameMembers(cables(route), cables(back)))
      }
      if (route) counts.routes++
      if (change) counts[change]++
      for (const filter of ['ecmp', 'asymmetric'] as const) if (FITS[filter](pair)) counts[filter]++
      if (only && !FITS[only](pair)) continue
      if (pairs.length < limit) pairs.push(pair)
      for (const arc of route?.arcs ?? []) used[arc] = 1
    }
  }
  return { pairs, arcs: [...marked(used)], counts, warnings: editWarnings(question) }
}
