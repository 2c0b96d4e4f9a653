import type { Digraph } from '../../../graph/digraph'
import { arcsOf, headOf, metricOf, tailOf, type Topology } from '../../../model/topology'
import { Igp } from '../../../routing/igp'

/** Go to a node by every least-metric route, or cross one arc (RFC 8402, sections 3.2 and 3.4). */
export type Segment = { kind: 'node'; node: number } | { kind: 'adjacency'; arc: number }

/** Routes as segment lists and back, under the topology's metrics. Edge e of its graph is arc e. */
export class SegmentRouting {
  private readonly graph: Digraph
  private readonly igp: Igp

  constructor(topology: Topology) {
    const arcs = { length: 2 * topology.links.length }
    const exists = new Uint8Array(arcs.length)
    for (const arc of arcsOf(topology)) exists[arc] = 1
    const nodeCount = topology.nodes.length
    const tail = Int32Array.from(arcs, (_, arc) => tailOf(topology, arc))
    const head = Int32Array.from(arcs, (_, arc) => headOf(topology, arc))
    this.graph = { nodeCount, tail, head }
    const metrics = Float64Array.from(arcs, (_, arc) => metricOf(topology, arc))
    this.igp = new Igp(this.graph).advertise(metrics, exists)
  }

  /**
   * The segment list of least total `price` that keeps all traffic on the route; null if each has
   * an infinite price. Among equals it prefers node segments, which outlive a router's restart.
   */
  compress(route: number[], price: (segment: Segment) => number): Segment[] | null {
    const followedFrom = route.map((_, last) => this.followedFrom(route, last))
    // best[i] covers the route from its arc i to its end.
    const best = Array.from(route, () => ({ price: Infinity, segments: [] as Segment[] }))
    best.push({ price: 0, segments: [] })
    for (let from = route.length - 1; from >= 0; from--) {
      const offer = (segment: Segment, to: number): void => {
        const total = price(segment) + best[to].price
        if (total < best[from].price)
          best[from] = { price: total, segments: [segment, ...best[to].segments] }
      }
      for (let last = route.length - 1; last >= from; last--) {
        if (followedFrom[last] <= from)
          offer({ kind: 'node', node: this.graph.head[route[last]] }, last + 1)
      }
      offer({ kind: 'adjacency', arc: route[from] }, from + 1)
    }
    return best[0].price < Infinity ? best[0].segments : null
  }

  /** Every arc that carries traffic when each router splits it over all its equal next hops. */
  expand(start: number, segments: Segment[]): number[] {
    const { head } = this.graph
    const used: number[] = []
    let at = start
    for (const segment of segments) {
      if (segment.kind === 'adjacency') {
        used.push(segment.arc)
        at = head[segment.arc]
        continue
      }
      this.igp.towards(segment.node)
      const reached = new Set([at])
      for (const node of reached) {
        if (node === segment.node) continue
        for (const arc of this.igp.shortestFrom(node)) {
          used.push(arc)
          reached.add(head[arc])
        }
      }
      at = segment.node
    }
    return used
  }

  /** The first position from which the route is the one shortest way to the end of its arc `last`. */
  private followedFrom(route: number[], last: number): number {
    const { tail, head } = this.graph
    this.igp.towards(head[route[last]])
    let from = last + 1
    for (; from > 0; from--) {
      const arcs = this.igp.shortestFrom(tail[route[from - 1]])
      if (arcs.length !== 1 || arcs[0] !== route[from - 1]) break
    }
    return from
  }
}
