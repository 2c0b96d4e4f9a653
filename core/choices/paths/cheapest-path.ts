import { adjacency, type Adjacency } from '../../graph/digraph'
import { ShortestPaths } from '../../graph/shortest-paths'
import type { RouteGraph } from './route-graph'

/** The searches that Dijkstra's algorithm makes alone before a scan is tried again, at most. */
const LONGEST_PAUSE = 64

/**
 * The cheapest path, for costs that resemble those of earlier calls. Dijkstra's algorithm spends
 * most of its time on finding the order of the nodes, and that order changes little. So this scans
 * the nodes in an order that it once found, and scans again those whose distance falls afterwards
 * (label correcting; Bellman 1958).
 *
 * Invariant: the answer is exactly Dijkstra's. The distances are the same fixed point, and where
 * they leave open which of several paths Dijkstra would take, Dijkstra is asked.
 */
export class CheapestPath {
  private readonly dijkstra: ShortestPaths
  private readonly incoming: Adjacency
  /** The head of each of the route's outgoing edges. */
  private readonly heads: Int32Array
  /** The nodes, nearest first under some earlier costs, and each node's place among them. */
  private order = new Int32Array(0)
  private readonly place: Int32Array
  private readonly distance: Float64Array
  /** The nodes to scan again. A scan that fills it is given up. */
  private readonly overdue: Int32Array
  private readonly backwards: Int32Array
  /** Each failed scan doubles the pause, so erratic or tied costs waste little. */
  private pause = 0
  private paused = 1

  constructor(private readonly route: RouteGraph) {
    const { graph, usable } = route
    this.dijkstra = new ShortestPaths(graph, usable)
    this.incoming = adjacency(graph.nodeCount, graph.head, usable)
    this.heads = route.outgoing.edges.map((edge) => graph.head[edge])
    this.place = new Int32Array(graph.nodeCount)
    this.distance = new Float64Array(graph.nodeCount)
    this.overdue = new Int32Array(graph.nodeCount)
    this.backwards = new Int32Array(graph.nodeCount)
  }

  /** Costs are finite and not negative. */
  find(costs: Float64Array): Int32Array {
    if (this.paused > 0) {
      this.paused--
      return this.search(costs, this.route.sink)
    }
    const path = this.order.length > 0 && this.scan(costs) && this.trace(costs)
    if (path) {
      this.pause = 0
      return path
    }
    this.paused = this.pause
    this.pause = Math.min(2 * this.pause + 1, LONGEST_PAUSE)
    const found = this.search(costs, -1)
    this.order = this.dijkstra.settled.slice(0, this.dijkstra.settledCount)
    for (let i = 0; i < this.order.length; i++) this.place[this.order[i]] = i
    return found
  }

  private search(costs: Float64Array, until: number): Int32Array {
    this.dijkstra.search(costs, this.route.source, until)
    return this.dijkstra.pathTo(this.route.sink) as Int32Array
  }

  /** Finds every distance up to the sink's. False if the order is too far off. */
  private scan(costs: Float64Array): boolean {
    const { order, place, heads, distance, overdue } = this
    const { source, sink, outgoing } = this.route
    const { start, edges } = outgoing
    distance.fill(Infinity)
    distance[source] = 0
    let scanned = 0
    let queued = 0
    let taken = 0
    while (taken < queued || scanned < order.length) {
      const node = taken < queued ? overdue[taken++] : order[scanned++]
      const here = distance[node]
      if (here > distance[sink]) continue
      for (let i = start[node], end = start[node + 1]; i < end; i++) {
        const next = heads[i]
        const through = here + costs[edges[i]]
        if (through >= distance[next]) continue
        distance[next] = through
        if (place[next] >= scanned) continue
        if (queued === overdue.length) return false
        overdue[queued++] = next
      }
    }
    return true
  }

  /** Dijkstra enters a node from the nearest node that gives its distance. Null if several are. */
  private trace(costs: Float64Array): Int32Array | null {
    const { distance, backwards } = this
    const { graph, source, sink } = this.route
    const { start, edges } = this.incoming
    const { tail } = graph
    let first = backwards.length
    for (let node = sink; node !== source; node = tail[backwards[first]]) {
      let via = -1
      let nearest = Infinity
      let tied = true
      for (let i = start[node]; i < start[node + 1]; i++) {
        const edge = edges[i]
        const before = distance[tail[edge]]
        if (before + costs[edge] !== distance[node] || before > nearest) continue
        tied = before === nearest
        nearest = before
        via = edge
      }
      if (tied) return null
      backwards[--first] = via
    }
    return backwards.slice(first)
  }
}
