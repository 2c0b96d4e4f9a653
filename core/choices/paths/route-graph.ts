import { depthFirst } from '../../graph/depth-first'
import type { Adjacency, Digraph } from '../../graph/digraph'

/** A graph, the two ends of a route in it, and the arcs that the route may use. */
export interface RouteGraph {
  readonly graph: Digraph
  readonly source: number
  readonly sink: number
  readonly usable: Uint8Array
  /** Of the usable arcs. */
  readonly outgoing: Adjacency
}

/** No path has more arcs. Exact without cycles; with them, one less than the number of nodes. */
export function mostHops({ graph, source, usable, outgoing }: RouteGraph): number {
  const { postorder } = depthFirst(graph, [source], usable)
  const hops = new Int32Array(graph.nodeCount).fill(-1)
  for (const node of postorder) {
    let most = 0
    for (let i = outgoing.start[node]; i < outgoing.start[node + 1]; i++) {
      const onward = hops[graph.head[outgoing.edges[i]]]
      // An arc to a node that the search has not left yet closes a cycle.
      if (onward < 0) return postorder.length - 1
      most = Math.max(most, onward + 1)
    }
    hops[node] = most
  }
  return hops[source]
}
