import { adjacency, isHop, reversed, type Digraph } from '../../graph/digraph'
import { ShortestPaths } from '../../graph/shortest-paths'
import type { ComponentIds } from '../choice-class'
import { mostHops, type RouteGraph } from './route-graph'
import { usableArcs } from './usable-arcs'

/**
 * A graph unrolled by hop count (Koolen 2011, section 6.3.4.1). It has a copy of an edge for each
 * place that the edge can take in a walk of at most so many hops, and so it has no cycle.
 *
 * Invariant: hop h of a walk uses a copy in layer h, so each route is one path here and no other.
 * The edge into a broadcast segment lies in the layer of the edge that leaves it.
 */
export class HopLayers {
  readonly source = 0
  /** Walks of every length end in this one node. */
  readonly sink = 1
  readonly graph: Digraph
  /** By copy: its edge in the plain graph. Copies are in the order of their layers. */
  readonly original: Int32Array

  /** `layers` gives the copy of each edge that a layer has. */
  private constructor(
    private readonly plain: RouteGraph,
    private readonly layers: Map<number, number>[]
  ) {
    const numbers = new Map<number, number>()
    const nodeAt = (node: number, hop: number): number => {
      if (node === plain.source || node === plain.sink) return Number(node === plain.sink)
      const key = hop * plain.graph.nodeCount + node
      return numbers.get(key) ?? numbers.set(key, numbers.size + 2).size + 1
    }
    const copies = layers.flatMap((layer, hop) => Array.from(layer.keys(), (e) => ({ e, hop })))
    const tail = Int32Array.from(copies, ({ e, hop }) => nodeAt(plain.graph.tail[e], hop))
    const head = Int32Array.from(copies, ({ e, hop }) =>
      nodeAt(plain.graph.head[e], hop + Number(isHop(plain.graph, e)))
    )
    this.graph = { nodeCount: numbers.size + 2, tail, head }
    this.original = Int32Array.from(copies, ({ e }) => e)
  }

  /**
   * Over the open edges. Null where the limit rules out no route, or where it rules out all.
   * `checkSize` is told of the copies so far, and may throw.
   */
  static of(
    graph: Digraph,
    [source, sink]: [number, number],
    open: Uint8Array,
    maxHops: number,
    checkSize: (copies: number) => void
  ): HopLayers | null {
    const usable = maxHops < graph.nodeCount - 1 && usableArcs(graph, source, sink, open)
    if (!usable) return null
    const outgoing = adjacency(graph.nodeCount, graph.tail, usable)
    const plain = { graph, source, sink, usable, outgoing }
    if (mostHops(plain) <= maxHops) return null
    const backward = new ShortestPaths(reversed(graph), usable)
    const hops = usable.map((_, e) => Number(isHop(graph, e)))
    backward.search(hops, sink)
    const layers: Map<number, number>[] = []
    let copies = 0
    for (let reached = new Set([source]); reached.size > 0;) {
      const layer = new Map<number, number>()
      const next = new Set<number>()
      for (const node of reached)
        for (const e of outgoing.edges.subarray(outgoing.start[node], outgoing.start[node + 1])) {
          if (layers.length + hops[e] + backward.distance[graph.head[e]] > maxHops) continue
          layer.set(e, copies++)
          ;(hops[e] ? next : reached).add(graph.head[e])
        }
      checkSize(copies)
      layers.push(layer)
      reached = next
    }
    return copies > 0 ? new HopLayers(plain, layers) : null
  }

  /** The copies along a route that keeps the limit. */
  copiesOf(route: ArrayLike<number>): ComponentIds {
    let hop = 0
    return Int32Array.from(
      route,
      (e) => this.layers[isHop(this.plain.graph, e) ? hop++ : hop].get(e) as number
    )
  }

  /** A path here may come back to a node of the plain graph. This is its route without such loops. */
  withoutLoops(walk: ComponentIds): ComponentIds {
    const { head } = this.plain.graph
    const route: number[] = []
    for (const copy of walk) {
      const e = this.original[copy]
      const earlier = route.findIndex((taken) => head[taken] === head[e])
      if (earlier < 0) route.push(e)
      else route.length = earlier + 1
    }
    return route.length === walk.length ? walk : this.copiesOf(route)
  }

  /** Marks the edges of which some copy is marked. */
  edgesOf(copies: Uint8Array): Uint8Array {
    const edges = new Uint8Array(this.plain.usable.length)
    this.original.forEach((e, copy) => (edges[e] |= copies[copy]))
    return edges
  }

  /** Marks every copy of an edge of which some copy is marked. */
  allCopies(copies: Uint8Array): Uint8Array {
    const edges = this.edgesOf(copies)
    return copies.map((_, copy) => edges[this.original[copy]])
  }

  /** A unit flow without cycles, by copy; null if some of it goes where there is no copy. */
  flowOf(edges: Int32Array, shares: Float64Array): Float64Array | null {
    const { graph, source } = this.plain
    const leaving = new Float64Array(graph.nodeCount)
    edges.forEach((e, i) => (leaving[graph.tail[e]] += shares[i]))
    const flow = new Float64Array(this.original.length)
    const inTurn = [false, true].flatMap((hopping) =>
      [...edges.entries()].filter(([, e]) => isHop(graph, e) === hopping)
    )
    let here = new Map([[source, 1]])
    for (let hop = 0; here.size > 0; hop++) {
      const next = new Map<number, number>()
      for (const [i, e] of inTurn) {
        const arrived = here.get(graph.tail[e])
        if (arrived === undefined) continue
        const copy = this.layers.at(hop)?.get(e)
        if (copy === undefined) return null
        flow[copy] = (arrived * shares[i]) / leaving[graph.tail[e]]
        const onward = isHop(graph, e) ? next : here
        onward.set(graph.head[e], (onward.get(graph.head[e]) ?? 0) + flow[copy])
      }
      here = next
    }
    return flow
  }
}
