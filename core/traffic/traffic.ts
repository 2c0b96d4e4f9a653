import type { Demands } from '../model/demands'
import { InputError } from '../model/errors'
import { LIMITS } from '../model/limits'
import { arcLabel } from '../model/link-labels'
import type { Edit } from '../model/scenario'
import { arcsOf, capacityOf, linkOf, type Topology } from '../model/topology'
import type { AnalysisResult } from '../model/traffic'
import { describeEdit, formatCount, formatList, formatNumber, formatTime } from '../model/wording'
import { firstAtLeast } from '../replay/costs/grid'
import { applyEdits, type ArcEdit } from '../replay/scenarios/edits'
import { stateUnder, type LinkState } from '../replay/scenarios/routing-state'
import { arcGraph } from '../routing/igp'
import type { RoutedGraph } from '../routing/node-roles'

export type { LinkState }

/** The matrices from `from` up to, not including, `until`, during which the links stay as they are. */
export interface Epoch extends LinkState {
  from: number
  until: number
}

/** A network with its demands, under a scenario. It is plain data, so it can go to any thread. */
export interface Traffic {
  /** With the scenario's new links at the end. */
  topology: Topology
  /** Its edges are the arcs. */
  graph: RoutedGraph
  /** Bits per second, by arc. Infinity out of a broadcast segment. */
  capacity: Float64Array
  /** As the scenario scales them. */
  demands: Demands
  /** In order. Together they cover every matrix. */
  epochs: Epoch[]
  period: AnalysisResult['period']
}

export const epochAt = ({ epochs }: Traffic, matrix: number): Epoch =>
  epochs.find(({ until }) => matrix < until) ?? epochs[epochs.length - 1]

/** The first matrix of the second half, which tests what the first half chose. One matrix does both. */
export const laterOf = ({ demands }: Traffic): number => demands.times.length >> 1

export function checkCapacities(topology: Topology): void {
  const unsized = arcsOf(topology).filter((arc) => Number.isNaN(capacityOf(topology, arc)))
  const lacking = [...new Set(unsized.map(linkOf))].map((link) => arcLabel(topology, 2 * link))
  if (lacking.length === 0) return
  const subject =
    lacking.length === 1 ? `link ${lacking[0]} has` : `${formatCount(lacking.length, 'link')} have`
  const names = lacking.length === 1 ? '' : `: ${formatList(lacking)}`
  const remedy = topology.domain
    ? '. If the routers advertise none, export the topology, add a capacity column, and use that file or update the network from it'
    : ''
  throw new InputError(
    `${subject} no capacity${names}; demands need a capacity for every link, such as 10G${remedy}`
  )
}

export function checkDemandEnd({ nodes }: Topology, node: number): void {
  if (nodes[node].pseudonode)
    throw new InputError(
      `${nodes[node].id} is a broadcast segment, so no demand can start or end there; give its traffic to a router on it`
    )
}

export function checkForwardingSize(topology: Topology, destinations: number): void {
  const size = Math.max(2 * topology.links.length, topology.nodes.length)
  if (destinations * size > LIMITS.forwardingEntries)
    throw new InputError(
      `traffic to ${formatCount(destinations, 'node')} over ${formatCount(topology.links.length, 'link')} is too much to route; destinations times link directions may be at most ${formatNumber(LIMITS.forwardingEntries)}`
    )
}

function periodOf({ clock, times, interval }: Demands, timeZone: string): Traffic['period'] {
  return {
    ...{ clock: clock ?? 'step', timeZone, interval, timed: clock !== null },
    ...{ start: times[0], end: times[times.length - 1], measure: 'utilisation', unit: '%' }
  }
}

/** An edit with the matrices that begin while it lasts. */
type TimedEdit = ArcEdit & { first: number; end: number }

/** One matrix stands for every hour, so it meets all edits at once. */
function timed(edit: ArcEdit, { times }: Demands, period: Traffic['period']): TimedEdit {
  if (!period.timed) return { ...edit, first: 0, end: 1 }
  const [first, end] = [edit.from, edit.until].map((time) => firstAtLeast(times, time))
  if (first < end) return { ...edit, first, end }
  const span = `${formatTime(period.start, period)} to ${formatTime(period.end, period)}`
  throw new InputError(
    `"${describeEdit(edit.edit, period)}" covers no matrix of the demands, which run from ${span}`
  )
}

function scaled(demands: Demands, edits: TimedEdit[], period: Traffic['period']): Demands {
  const { sources, targets } = demands
  let { rates } = demands
  for (const { edit, ends, first, end } of edits) {
    if (edit.action !== 'scale-demands') continue
    const chosen = [...sources.keys()].filter(
      (d) =>
        sources[d] === (ends?.source ?? sources[d]) && targets[d] === (ends?.target ?? targets[d])
    )
    if (chosen.length === 0)
      throw new InputError(`"${describeEdit(edit, period)}" matches no demand`)
    if (rates === demands.rates) {
      rates = new Float64Array(new SharedArrayBuffer(rates.byteLength))
      rates.set(demands.rates)
    }
    for (let matrix = first; matrix < end; matrix++)
      for (const d of chosen)
        if ((rates[matrix * sources.length + d] *= edit.factor) > LIMITS.cost)
          throw new InputError(`"${describeEdit(edit, period)}" makes a demand too large to route`)
  }
  return { ...demands, rates }
}

/** Edits of costs move no traffic, so they change nothing here. */
export function trafficOf(
  base: Topology,
  demands: Demands,
  { edits = [], timeZone = 'UTC' }: { edits?: Edit[]; timeZone?: string } = {}
): Traffic {
  const moving = edits.filter(({ action }) => action !== 'scale' && action !== 'add')
  const { topology, edits: resolved } = applyEdits(base, moving)
  for (const ends of [demands.sources, demands.targets])
    for (const node of ends) checkDemandEnd(topology, node)
  checkCapacities(topology)
  checkForwardingSize(topology, new Set(demands.targets).size)
  const period = periodOf(demands, timeZone)
  const placed = resolved.map((edit) => timed(edit, demands, period))
  const turns = placed.flatMap(({ arcs, first, end }) => (arcs.length > 0 ? [first, end] : []))
  const edges = [...new Set([0, ...turns, demands.times.length])].sort((a, b) => a - b)
  const arcs = { length: 2 * topology.links.length }
  const stateAt = (matrix: number): LinkState =>
    stateUnder(topology, placed, ({ first, end }) => first <= matrix && matrix < end)
  return {
    topology,
    graph: arcGraph(topology),
    capacity: Float64Array.from(arcs, (_, arc) => capacityOf(topology, arc) || Infinity),
    demands: scaled(demands, placed, period),
    epochs: edges.slice(1).map((until, i) => ({ from: edges[i], until, ...stateAt(edges[i]) })),
    period
  }
}
