import { leavesSegment, type Topology } from '../../model/topology'
import type { LatencyRise, PlanChange, PlanResult } from '../../model/traffic'
import type { Layer } from '../../replay/costs/layer'
import type { ReportProgress } from '../../replay/trials/progress'
import { routerOf, steeringOf } from '../router'
import type { Traffic } from '../traffic'

const MOST_LISTED = 200
const EARTH_RADIUS_KM = 6371
/** Of light in glass. */
const KM_PER_MS = 200

/** By arc: its mean reading, or else that of the link's other direction. NaN where there is neither. */
export function meanReadings({ arcs, cells }: Layer, topology: Topology): Float64Array {
  const { links } = topology
  const [sums, counts] = [0, 0].map(() => new Float64Array(2 * links.length))
  for (const block of cells.blocks)
    for (let cell = 0; cell < block.length; cell++) {
      // A zero is a failed probe, and an infinite reading says that the link was down.
      if (!(block[cell] > 0 && block[cell] < Infinity)) continue
      sums[arcs[cell % arcs.length]] += block[cell]
      counts[arcs[cell % arcs.length]]++
    }
  return sums.map((sum, arc) => {
    if (leavesSegment(topology, arc)) return 0
    return counts[arc] ? sum / counts[arc] : sums[arc ^ 1] / counts[arc ^ 1]
  })
}

/** By arc, in ms along the great circle. NaN where an end has no place. */
function flightTimes({ topology, graph }: Traffic): Float64Array {
  const radians = (degrees = NaN): number => (degrees * Math.PI) / 180
  const haversine = (angle: number): number => Math.sin(angle / 2) ** 2
  return Float64Array.from(graph.tail, (tail, arc) => {
    const [one, other] = [tail, graph.head[arc]].map((node) => topology.nodes[node])
    const [north, otherNorth] = [radians(one.lat), radians(other.lat)]
    const chord =
      haversine(north - otherNorth) +
      Math.cos(north) * Math.cos(otherNorth) * haversine(radians(one.lon) - radians(other.lon))
    return (2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(Math.min(1, chord)))) / KM_PER_MS
  })
}

/**
 * By the best measure that covers every route in use: `measured`, which is by arc, then distance,
 * then today's metrics.
 */
export function latencyRises(
  traffic: Traffic,
  changes: PlanChange[],
  measured: Float64Array | null,
  reportProgress: ReportProgress
): PlanResult['latency'] {
  const { topology, demands, epochs } = traffic
  const routers = [[], changes].map((made) =>
    routerOf(traffic, epochs[0], steeringOf(traffic, made))
  )
  const lengthsBy = (weights: Float64Array | null): Float64Array[] | null => {
    reportProgress(0)
    const lengths = weights && routers.map((router) => router.sumsAlong(weights))
    return lengths?.every((all) => all.every(Number.isFinite)) ? lengths : null
  }
  const byReadings = lengthsBy(measured)
  const inTime = byReadings ?? lengthsBy(flightTimes(traffic))
  const [before, after] = inTime ?? routers.map((router) => router.sumsAlong(epochs[0].metrics))

  const totals = new Float64Array(demands.sources.length)
  demands.rates.forEach((rate, cell) => (totals[cell % totals.length] += rate))
  const rising = [...totals.keys()]
    .filter((demand) => totals[demand] > 0 && after[demand] > before[demand] * (1 + 1e-9))
    .sort((one, other) => after[other] - before[other] - (after[one] - before[one]))
  return {
    basis: byReadings ? 'measured' : inTime ? 'distance' : 'metric',
    count: rising.length,
    rises: rising.slice(0, MOST_LISTED).map((demand): LatencyRise => ({
      from: topology.nodes[demands.sources[demand]].id,
      to: topology.nodes[demands.targets[demand]].id,
      ...{ before: before[demand], after: after[demand] },
      traffic: totals[demand] / demands.times.length
    }))
  }
}
