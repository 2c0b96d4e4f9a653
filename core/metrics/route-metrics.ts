import { InputError } from '../model/errors'
import { directionLabel } from '../model/link-labels'
import { headOf, leavesSegment, metricOf, tailOf, type Topology } from '../model/topology'
import { formatNumber } from '../model/wording'
import { progressPart, type ReportProgress } from '../replay/trials/progress'
import { arcMetrics, igpOf } from '../routing/igp'
import { pathNamer } from '../routing/route-words'
import { Budget } from './budget'
import { fewestArcs } from './fewest-arcs'
import { leastDisruptive } from './least-disruptive'
import { MovedPairs, type Moves } from './moved-pairs'
import type { MetricStep } from './plan-metrics'
import { checkTodaysMetrics, type MetricRange } from './ranges'
import { Rivals, type NewMetrics, type Rival } from './rivals'

export interface RouteMetrics {
  steps: MetricStep[]
  /** No answer has fewer steps. Where this is their number, they are proved to be the fewest. */
  atLeast: number
  moves: Moves
}

/** The steps allowed for finding the fewest changes, and for choosing among them. */
const EFFORT = { fewest: 1e9, leastDisruptive: 4e8 }

const impossible = (reason: string): InputError =>
  new InputError(`no metrics can make this the only shortest route: ${reason}`)

function checkRoute(topology: Topology, route: number[], range: MetricRange): void {
  if (route.length === 0) throw new InputError('there is no route to export')
  if (route.some((arc, i) => i > 0 && tailOf(topology, arc) !== headOf(topology, route[i - 1])))
    throw impossible('its links do not form one path')
  const stops = [tailOf(topology, route[0]), ...route.map((arc) => headOf(topology, arc))]
  stops.forEach((stop, place) => {
    const { id, pseudonode, overloaded } = topology.nodes[stop]
    const isEnd = place === 0 || place === route.length
    if (stops.indexOf(stop) < place)
      throw impossible(
        `it ${pseudonode ? 'crosses the broadcast segment' : 'comes to'} ${id} twice, and a shortest route never does`
      )
    if (pseudonode && isEnd)
      throw new InputError(`${id} is a broadcast segment, and a route runs between two routers`)
    if (overloaded && !isEnd)
      throw impossible(
        `it passes through ${id}, which has set the overload bit and so carries no transit traffic`
      )
  })
  const unusable = route.find((arc) => metricOf(topology, arc) === range.unusable)
  if (unusable !== undefined)
    throw new InputError(
      `the route takes ${directionLabel(topology, unusable)}, whose metric of ${formatNumber(metricOf(topology, unusable))} keeps it out of every route. That is set on purpose, so Hedgerow does not undo it. Put the link back in service and import the metrics again`
    )
}

/** Why a rival stands with every metric at its utmost. */
function whyUnbeaten(topology: Topology, range: MetricRange, rival: Rival): InputError {
  const [detour, stretch] = [rival.detour, rival.stretch].map(pathNamer(topology))
  if (rival.detour.every((arc) => leavesSegment(topology, arc))) {
    const [segment, router] = [tailOf, headOf].map(
      (end) => topology.nodes[end(topology, rival.detour[0])].id
    )
    return impossible(
      `it takes ${stretch}, but ${router} is itself on the broadcast segment ${segment}. Leaving a segment costs nothing, and no interface sets that cost`
    )
  }
  const drained = rival.stretch.find((arc) => metricOf(topology, arc) === range.lastResort)
  if (drained !== undefined)
    return new InputError(
      `no metrics can make this the only shortest route while ${directionLabel(topology, drained)} has the last-resort metric ${formatNumber(range.most)}: ${detour} stays at least as short. A drain or max-metric sets that on purpose, so Hedgerow does not undo it. End the drain and import the metrics again`
    )
  return impossible(
    `${range.title} metrics end at ${formatNumber(range.most)}. Even with that on ${detour}, and 1 on each interface of ${stretch}, the first is no longer than the second`
  )
}

/**
 * Checks the answer with the IGP that every other result uses, which shares no reasoning with the
 * search. The changes nearest the destination go first, so that the rest of the route is ready
 * before traffic is drawn onto it.
 */
function verifiedSteps(topology: Topology, route: number[], changes: NewMetrics): MetricStep[] {
  const metrics = arcMetrics(topology)
  for (const [arc, metric] of changes) metrics[arc] = metric
  const igp = igpOf(topology)
    .advertise(metrics)
    .towards(headOf(topology, route[route.length - 1]))
  const shares = igp.sharesFrom(tailOf(topology, route[0]))
  const onRoute = new Set(route)
  if (!shares?.every((share, arc) => share === Number(onRoute.has(arc))))
    throw new Error('The new metrics do not make the route the only shortest one')
  const { distance } = igp.nextHops()
  const device = (arc: number): number => tailOf(topology, arc)
  return [...changes]
    .sort(([a], [b]) => distance[device(a)] - distance[device(b)] || device(a) - device(b) || a - b)
    .map(([arc, after]) => ({ arc, before: metricOf(topology, arc), after }))
}

/** The fewest metric changes that make a route the only shortest one between its ends. */
export function routeMetrics(
  { topology, route, range }: { topology: Topology; route: number[]; range: MetricRange },
  reportProgress: ReportProgress,
  effort = EFFORT
): RouteMetrics {
  checkTodaysMetrics(topology, range)
  checkRoute(topology, route, range)
  const movedPairs = new MovedPairs(topology, {
    from: tailOf(topology, route[0]),
    to: headOf(topology, route[route.length - 1])
  })
  const rivals = new Rivals(topology, route, range)
  const adjustable = [...rivals.today.keys()].filter((arc) => rivals.reach(arc) > 0)
  const [unbeaten] = rivals.under(rivals.shifted(adjustable))
  if (unbeaten) throw whyUnbeaten(topology, range, unbeaten)

  const fewest = fewestArcs(rivals, new Budget(effort.fewest, progressPart(reportProgress, 0, 0.5)))
  if (fewest.arcs.length === 0) {
    const steps = verifiedSteps(topology, route, new Map())
    return { steps, atLeast: 0, moves: { pairs: [], count: 0, tooLong: 0 } }
  }
  const choosing = new Budget(effort.leastDisruptive, progressPart(reportProgress, 0.5, 0.9))
  const changes = leastDisruptive(rivals, movedPairs, fewest, choosing)
  return {
    steps: verifiedSteps(topology, route, changes),
    atLeast: fewest.atLeast,
    moves: movedPairs.list(changes, range.longestRoute, progressPart(reportProgress, 0.9, 1))
  }
}
