import { adjacency, type Adjacency, type Digraph } from './digraph'

/** Whether a path is as short as the shortest, but for rounding: 0.1 + 0.2 ties with 0.3. */
export const sameLength = (length: number, shortest: number): boolean =>
  length <= shortest * (1 + 1e-12)

/** Dijkstra's algorithm over the kept edges. Each search overwrites the last one's results. */
export class ShortestPaths {
  /** Infinity where the search did not arrive. */
  readonly distance: Float64Array
  /** The last edge of a shortest path to each node; -1 at the start and where there is none. */
  readonly via: Int32Array
  /** The first `settledCount` entries are the nodes whose distance is final, nearest first. */
  readonly settled: Int32Array
  settledCount = 0

  private readonly outgoing: Adjacency
  /** A binary heap of nodes by distance, and each waiting node's place in it. */
  private readonly heap: Int32Array
  private readonly place: Int32Array

  constructor(
    private readonly graph: Digraph,
    kept?: Uint8Array
  ) {
    const { nodeCount } = graph
    this.outgoing = adjacency(nodeCount, graph.tail, kept)
    this.distance = new Float64Array(nodeCount)
    this.via = new Int32Array(nodeCount)
    this.settled = new Int32Array(nodeCount)
    this.heap = new Int32Array(nodeCount)
    this.place = new Int32Array(nodeCount)
  }

  /**
   * Costs are not negative; an infinite one closes its edge. With a `target` the search stops there,
   * and only the settled nodes are final. Ties are broken the same way in every call.
   */
  search(costs: ArrayLike<number>, from: number, target = -1): void {
    this.grow(costs, from, target, false)
  }

  /** Like `search`, where a path is as long as its dearest edge. Costs may be negative. */
  searchBottleneck(costs: ArrayLike<number>, from: number, target: number): void {
    this.grow(costs, from, target, true)
  }

  /** The edges from the last search's start to `node`, in order; null if it did not arrive. */
  pathTo(node: number): Int32Array | null {
    if (this.distance[node] === Infinity) return null
    const { via } = this
    const { tail } = this.graph
    let length = 0
    for (let v = node; via[v] >= 0; v = tail[via[v]]) length++
    const path = new Int32Array(length)
    for (let v = node; via[v] >= 0; v = tail[via[v]]) path[--length] = via[v]
    return path
  }

  private grow(costs: ArrayLike<number>, from: number, target: number, bottleneck: boolean): void {
    const { distance, via, settled, heap } = this
    const { start, edges } = this.outgoing
    const { head } = this.graph
    distance.fill(Infinity)
    via.fill(-1)
    distance[from] = bottleneck ? -Infinity : 0
    heap[0] = from
    let waiting = 1
    let count = 0
    while (waiting > 0) {
      const node = heap[0]
      settled[count++] = node
      if (node === target) break
      if (--waiting > 0) this.sink(heap[waiting], waiting)
      const here = distance[node]
      for (let i = start[node]; i < start[node + 1]; i++) {
        const edge = edges[i]
        const next = head[edge]
        const through = bottleneck ? Math.max(here, costs[edge]) : here + costs[edge]
        if (through < distance[next]) {
          distance[next] = through
          this.rise(next, via[next] < 0 ? waiting++ : this.place[next])
          via[next] = edge
        }
      }
    }
    this.settledCount = count
  }

  private rise(node: number, from: number): void {
    const { distance, heap, place } = this
    const key = distance[node]
    let at = from
    while (at > 0) {
      const parent = heap[(at - 1) >> 1]
      if (distance[parent] <= key) break
      heap[at] = parent
      place[parent] = at
      at = (at - 1) >> 1
    }
    heap[at] = node
    place[node] = at
  }

  /** Puts `node` in the place of the root of a heap of `size` nodes. */
  private sink(node: number, size: number): void {
    const { distance, heap, place } = this
    const key = distance[node]
    let at = 0
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && distance[heap[child + 1]] < distance[heap[child]]) child++
      if (distance[heap[child]] >= key) break
      heap[at] = heap[child]
      place[heap[at]] = at
      at = child
    }
    heap[at] = node
    place[node] = at
  }
}
