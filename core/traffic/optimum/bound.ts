import type { Tick } from '../../replay/trials/control'
import { costAt, inverseCapacities, pricesBy } from './prices'
import type { Ways } from './ways'

/** The first rate of the multiplicative steps. It falls as they go on. */
const RATE = 2
const SEARCHES_FOR_CUTS = 3

/** A set of nodes, and the least utilisation of the arcs that enter it, or else of those that leave. */
interface Cut {
  ratio: number
  contains(node: number): boolean
  entering: boolean
}

/**
 * Prices that make this matrix dear, and so bound its peak closely from below. Each pass routes
 * everything on shortest ways and lengthens the busy arcs (Garg and Könemann, 2007). That alone
 * closes in slowly, but it soon sets the two sides of a bottleneck far apart, so the balls around
 * some nodes are tried as cuts (Leighton and Rao, 1999).
 */
export function boundingPrices(
  ways: Ways,
  matrix: Float64Array,
  passes: number,
  tick: Tick
): Float64Array[] {
  const { graph, capacity } = ways.traffic
  const weights = inverseCapacities(ways)
  const load = new Float64Array(capacity.length)
  let best = pricesBy(ways, weights, { rates: matrix, load })
  const rates = matrix.map((rate, demand) => (best[demand] > 0 ? rate : 0))
  let bound = costAt(best, rates)
  if (bound === 0) return [best]

  let cut = tightestNode(ways, rates)
  const between = Math.ceil(passes / SEARCHES_FOR_CUTS)
  for (let pass = 1; pass <= passes; pass++) {
    tick(pass / passes)
    lengthen(weights, load, capacity, RATE / Math.sqrt(1 + pass / 10))
    const prices = pricesBy(ways, weights, { rates, load })
    const cost = costAt(prices, rates)
    if (cost > bound) [best, bound] = [prices, cost]
    if ((passes - pass) % between > 0) continue
    for (const centre of centresOf(ways, weights, passes)) {
      tick(pass / passes)
      const ball = tightestBall(ways, rates, weights, centre)
      if (ball.ratio > cut.ratio) cut = ball
    }
  }
  const crosses = (arc: number): boolean =>
    cut.contains(graph.head[arc]) === cut.entering && cut.contains(graph.tail[arc]) !== cut.entering
  const onCut = weights.map((_, arc) => Number(crosses(arc)))
  return [best, pricesBy(ways, onCut)]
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
function centresOf(ways: Ways, weights: Float64Array, count: number): Set<number> {
  const { destinations, offered, traffic } = ways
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

function tightestNode({ traffic, offered }: Ways, rates: Float64Array): Cut {
  const { graph, demands } = traffic
  let cut: Cut = { ratio: 0, contains: () => false, entering: true }
  for (const entering of [true, false]) {
    const needed = sumsBy(entering ? demands.targets : demands.sources, rates, graph.nodeCount)
    const room = sumsBy(entering ? graph.head : graph.tail, offered, graph.nodeCount)
    for (let node = 0; node < graph.nodeCount; node++)
      if (needed[node] > cut.ratio * room[node])
        cut = { ratio: needed[node] / room[node], contains: (one) => one === node, entering }
  }
  return cut
}

function sumsBy(nodes: Int32Array, amounts: Float64Array, nodeCount: number): Float64Array {
  const sums = new Float64Array(nodeCount)
  for (let i = 0; i < nodes.length; i++) sums[nodes[i]] += amounts[i]
  return sums
}

function tightestBall(ways: Ways, rates: Float64Array, weights: Float64Array, centre: number): Cut {
  const { graph, demands } = ways.traffic
  const { settled, settledCount } = ways.search(centre, weights)
  const rank = new Int32Array(graph.nodeCount).fill(settledCount)
  for (let i = 0; i < settledCount; i++) rank[settled[i]] = i
  const needed = acrossBalls(rank, demands.sources, demands.targets, rates)
  const room = acrossBalls(rank, graph.tail, graph.head, ways.offered)
  // Running sums leave a little rounding where nothing crosses.
  const least = ways.offered.reduce((low, one) => (one > 0 && one < low ? one : low), Infinity) / 2
  let cut: Cut = { ratio: 0, contains: () => false, entering: true }
  for (const side of [0, 1])
    for (let last = 0; last < settledCount; last++) {
      const ratio = needed[side][last] / room[side][last]
      if (room[side][last] > least && ratio > cut.ratio)
        cut = { ratio, contains: (node) => rank[node] <= last, entering: side === 0 }
    }
  return cut
}

/** For each r: how much enters the nodes of rank r or less, and how much leaves them. */
function acrossBalls(
  rank: Int32Array,
  from: Int32Array,
  to: Int32Array,
  amounts: Float64Array
): Float64Array[] {
  const [entering, leaving] = [0, 1].map(() => new Float64Array(rank.length + 1))
  for (let i = 0; i < amounts.length; i++) {
    const start = rank[from[i]]
    const end = rank[to[i]]
    const sums = end < start ? entering : leaving
    sums[Math.min(start, end)] += amounts[i]
    sums[Math.max(start, end)] -= amounts[i]
  }
  for (const sums of [entering, leaving])
    for (let r = 1; r < sums.length; r++) sums[r] += sums[r - 1]
  return [entering, leaving]
}
