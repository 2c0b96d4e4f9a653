import { adjacency, type Adjacency, type Digraph } from '../../graph/digraph'

/**
 * A multigraph with its parallel and opposite edges bundled into links. A tree holds at most one
 * edge of a link, so the spanning-tree constraints see only each link's total weight.
 */
export interface Links extends Digraph {
  readonly linkOf: Int32Array
  readonly members: Adjacency
}

export function bundle({ nodeCount, tail, head }: Digraph): Links {
  const numbers = new Map<number, number>()
  const tails: number[] = []
  const heads: number[] = []
  const linkOf = tail.map((u, e) => {
    const key = Math.min(u, head[e]) * nodeCount + Math.max(u, head[e])
    const known = numbers.get(key)
    if (known !== undefined) return known
    numbers.set(key, tails.length)
    heads.push(head[e])
    return tails.push(u) - 1
  })
  return {
    nodeCount,
    tail: Int32Array.from(tails),
    head: Int32Array.from(heads),
    linkOf,
    members: adjacency(tails.length, linkOf)
  }
}

/** Half 2e of edge e lies at its tail and half 2e + 1 at its head, so `half ^ 1` is the far one. */
export function halfEnds({ tail, head }: Digraph): Int32Array {
  const ends = new Int32Array(2 * tail.length)
  for (let e = 0; e < tail.length; e++) {
    ends[2 * e] = tail[e]
    ends[2 * e + 1] = head[e]
  }
  return ends
}

/** The marked edges, and the graph that has only those, numbered in order. */
export function subgraph(graph: Digraph, kept: Uint8Array): { edges: Int32Array; graph: Digraph } {
  const edges = Int32Array.from(kept.keys()).filter((e) => kept[e])
  const tail = edges.map((e) => graph.tail[e])
  return { edges, graph: { ...graph, tail, head: edges.map((e) => graph.head[e]) } }
}
