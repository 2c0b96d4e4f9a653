import { TooLargeError } from '../../model/errors'
import { formatNumber } from '../../model/wording'
import { finiteParameter } from '../parts/curves'
import type { RouteGraph } from './route-graph'

/** The table of hops by nodes holds at most this many numbers. */
const LARGEST_TABLE = 2 ** 24
/** A term this far below another in the log, or a probability this small, is lost in rounding. */
const LOG_NEGLIGIBLE = -45
const NEGLIGIBLE = 1e-20

export function affordableHops({ graph }: RouteGraph): number {
  return Math.floor(LARGEST_TABLE / graph.nodeCount)
}

export function checkHops(fewest: number, affordable: number): void {
  if (fewest > affordable)
    throw new TooLargeError(
      `with this many nodes it can weigh routes up to a limit of ${formatNumber(affordable)} hops, and every route is longer`
    )
}

/**
 * The distribution P(W) ∝ exp(θ · W) over walks of at most `hops` arcs from source to sink, by
 * weight pushing on the graph unrolled by hop count (Koolen 2011, section 6.3.4.1). Without cycles the
 * walks are the paths.
 */
export class WeightPushing {
  /** `onward[h][v]`: the log of the total weight of walks from v to the sink in at most h hops. */
  private readonly onward: Float64Array[]

  constructor(
    private readonly route: RouteGraph,
    private readonly hops: number
  ) {
    this.onward = [this.newLayer()]
  }

  /** Writes how often each arc is used on average, and returns the log of the normaliser. */
  mean(parameters: Float64Array, weights: Float64Array): number {
    const theta = parameters.map(finiteParameter)
    // Once longer walks add nothing, all further layers would repeat the last one.
    let last = 1
    while (this.extend(theta, last) && last < this.hops) last++
    const logTotal = this.onward[last][this.route.source]
    if (logTotal === -Infinity) checkHops(Infinity, this.hops)
    this.spread(theta, last, weights)
    return logTotal
  }

  private newLayer(): Float64Array {
    const layer = new Float64Array(this.route.graph.nodeCount).fill(-Infinity)
    layer[this.route.sink] = 0
    return layer
  }

  /** Fills the layer for `hops`, and says whether it differs from the one before. */
  private extend(theta: Float64Array, hops: number): boolean {
    const { head } = this.route.graph
    const { start, edges } = this.route.outgoing
    const before = this.onward[hops - 1]
    const layer = (this.onward[hops] ??= this.newLayer())
    let changed = false
    for (let node = 0; node < layer.length; node++) {
      const end = start[node + 1]
      if (start[node] === end) continue
      let largest = -Infinity
      let others = 0
      for (let i = start[node]; i < end; i++) {
        const term = theta[edges[i]] + before[head[edges[i]]]
        if (term > largest) {
          others = largest - term > LOG_NEGLIGIBLE ? (others + 1) * Math.exp(largest - term) : 0
          largest = term
        } else if (term - largest > LOG_NEGLIGIBLE) {
          others += Math.exp(term - largest)
        }
      }
      layer[node] = others > 0 ? largest + Math.log(1 + others) : largest
      changed ||= layer[node] !== before[node]
    }
    return changed
  }

  /** Follows the walker's distribution over the nodes, hop by hop, until all of it has arrived. */
  private spread(theta: Float64Array, last: number, weights: Float64Array): void {
    const { graph, source } = this.route
    const { start, edges } = this.route.outgoing
    let here = new Float64Array(graph.nodeCount)
    let next = new Float64Array(graph.nodeCount)
    const odds = new Float64Array(edges.length)
    here[source] = 1
    weights.fill(0)
    for (let left = this.hops, moving = true; left > 0 && moving; left--) {
      const now = this.onward[Math.min(left, last)]
      const then = this.onward[Math.min(left - 1, last)]
      moving = false
      for (let node = 0; node < here.length; node++) {
        if (here[node] < NEGLIGIBLE) continue
        // Dividing by the odds' own sum conserves the flow even where steep logs have lost digits.
        let total = 0
        for (let i = start[node]; i < start[node + 1]; i++)
          total += odds[i] = Math.exp(theta[edges[i]] + then[graph.head[edges[i]]] - now[node])
        for (let i = start[node]; i < start[node + 1]; i++) {
          const flow = (here[node] * odds[i]) / total
          weights[edges[i]] += flow
          next[graph.head[edges[i]]] += flow
          moving = true
        }
      }
      ;[here, next] = [next, here.fill(0)]
    }
  }
}
