import { dot } from '../../choices/parts/vectors'
import type { ReportProgress } from '../../replay/trials/progress'
import { improvedCut, tightestBall, tightestNode, type Cut } from './cuts'
import { inverseCapacities, pricesBy } from './prices'
import type { UsableArcs } from './usable-arcs'

/** The first rate of the multiplicative steps. It falls as they go on. */
const RATE = 2
const SEARCHES_FOR_CUTS = 3
/** Each search improves one of its balls for so many passes. */
const PASSES_FOR_A_CUT = 5

const tighterFirst = (one: Cut, other: Cut): number => other.ratio - one.ratio

/**
 * Prices that make this matrix dear, and so bound its peak closely from below. Each pass routes
 * everything on shortest ways and lengthens the busy arcs (Garg and Könemann, 2007). That alone
 * closes in slowly, but it soon sets the two sides of a bottleneck far apart, so the balls around
 * some nodes are tried as cuts (Leighton and Rao, 1999), and the best are improved node by node.
 */
export function boundingPrices(
  usableArcs: UsableArcs,
  matrix: Float64Array,
  passes: number,
  reportProgress: ReportProgress
): Float64Array[] {
  const { graph, capacity } = usableArcs.traffic
  const weights = inverseCapacities(usableArcs)
  const load = new Float64Array(capacity.length)
  let best = pricesBy(usableArcs, weights, { rates: matrix, load })
  const rates = matrix.map((rate, demand) => (best[demand] > 0 ? rate : 0))
  let bound = dot(best, rates)
  if (bound === 0) return [best]

  let cut = tightestNode(usableArcs, rates)
  const between = Math.ceil(passes / SEARCHES_FOR_CUTS)
  for (let pass = 1; pass <= passes; pass++) {
    reportProgress(pass / passes)
    lengthen(weights, load, capacity, RATE / Math.sqrt(1 + pass / 10))
    const prices = pricesBy(usableArcs, weights, { rates, load })
    const cost = dot(prices, rates)
    if (cost > bound) [best, bound] = [prices, cost]
    if ((passes - pass) % between > 0) continue
    const balls = [...centresOf(usableArcs, weights, passes)].map((centre) => {
      reportProgress(pass / passes)
      return tightestBall(usableArcs, rates, weights, centre)
    })
    const ratios = new Map(
      balls.sort(tighterFirst).map((ball) => [ball.ratio.toPrecision(9), ball])
    )
    const promising = [...ratios.values()].slice(0, Math.ceil(passes / PASSES_FOR_A_CUT))
    cut = [cut, ...promising.map((ball) => improvedCut(usableArcs, rates, ball, passes))].sort(
      tighterFirst
    )[0]
  }
  const { inside } = cut
  const onCut = weights.map((_, arc) => Number(inside[graph.head[arc]] > inside[graph.tail[arc]]))
  return [best, pricesBy(usableArcs, onCut)]
}

function lengthen(
  weights: Float64Array,
  load: Float64Array,
  capacity: Float64Array,
  rate: number
): void {
  const peak = load.reduce((most, one, arc) => Math.max(most, one / capacity[arc]), 0)
  for (let arc = 0; arc < weights.length; arc++)
    weights[arc] *= Math.exp(rate * (load[arc] / capacity[arc] / peak - 1))
}

/** Both ends of the arcs that weigh most, and destinations from all over the network. */
function centresOf(usableArcs: UsableArcs, weights: Float64Array, count: number): Set<number> {
  const { destinations, offered, traffic } = usableArcs
  const { tail, head } = traffic.graph
  const heaviest = [...weights.keys()]
    .sort((a, b) => weights[b] * offered[b] - weights[a] * offered[a])
    .slice(0, count >> 1)
  const stride = Math.ceil(destinations.length / count)
  return new Set([
    ...heaviest.flatMap((arc) => [tail[arc], head[arc]]),
    ...destinations.filter((_, i) => i % stride === 0)
  ])
}
