import { adjacency, type Adjacency, type Digraph } from '../../graph/digraph'

/** Edges run from slots to items, and no node is both. Each slot gets an item of its own. */
export interface Bipartite {
  readonly graph: Digraph
  readonly slots: Int32Array
  readonly items: Int32Array
  /** The edges of each slot and of each item. */
  readonly outgoing: Adjacency
  readonly incoming: Adjacency
}

export function bipartite(graph: Digraph, kept?: Uint8Array): Bipartite {
  const outgoing = adjacency(graph.nodeCount, graph.tail, kept)
  const incoming = adjacency(graph.nodeCount, graph.head, kept)
  const nodes = new Int32Array(graph.nodeCount).map((_, node) => node)
  const withEdges = ({ start }: Adjacency): Int32Array =>
    nodes.filter((node) => start[node] < start[node + 1])
  return { graph, slots: withEdges(outgoing), items: withEdges(incoming), outgoing, incoming }
}

export function edgesAt({ start, edges }: Adjacency, node: number): Int32Array {
  return edges.subarray(start[node], start[node + 1])
}

/** What each item lacks to a load of `mass`. Other nodes' entries mean nothing. */
export function spareCapacity(
  { graph, incoming }: Bipartite,
  usage: Float64Array,
  mass: number
): Float64Array {
  const spare = new Float64Array(graph.nodeCount).fill(mass)
  for (const e of incoming.edges) spare[graph.head[e]] -= usage[e]
  return spare
}

/**
 * One connected part of a distribution over assignments. An assignment's probability is in proportion
 * to the product of its edges' `weight` and of `idle` for each item that it leaves out.
 */
export interface ScaledPart {
  readonly sides: Bipartite
  readonly slots: number[]
  readonly items: number[]
  readonly weight: Float64Array
  readonly idle: Float64Array
}
