import { depthFirst, strongParts } from '../../graph/depth-first'
import { adjacency, reachable, type Digraph } from '../../graph/digraph'

/** A graph with the same arborescences as another, arc for arc, that falls apart at the root. */
export interface Reduction {
  /** 1 for the arcs that lie in some arborescence. */
  readonly usable: Uint8Array
  /** Usable arcs keep their heads, and come from the root or from the head's own piece. */
  readonly graph: Digraph
  /** Marks the piece that a single arc from the root must enter, if there is that rule. */
  readonly oneEntry: Uint8Array
}

/** Each node's immediate dominator (Cooper, Harvey and Kennedy 2001). The root reaches all nodes. */
function dominators(graph: Digraph, root: number, kept: Uint8Array): Int32Array {
  const { start, edges } = adjacency(graph.nodeCount, graph.head, kept)
  const nodes = depthFirst(graph, [root], kept).postorder.reverse()
  const rank = new Int32Array(graph.nodeCount)
  nodes.forEach((v, i) => (rank[v] = i))
  const dominator = new Int32Array(graph.nodeCount).fill(-1)
  dominator[root] = root
  for (let changed = true; changed;) {
    changed = false
    for (const v of nodes.slice(1)) {
      let common = -1
      for (let i = start[v]; i < start[v + 1]; i++) {
        let u = graph.tail[edges[i]]
        if (dominator[u] < 0) continue
        if (common < 0) common = u
        while (u !== common) {
          if (rank[u] > rank[common]) u = dominator[u]
          else common = dominator[common]
        }
      }
      changed ||= dominator[v] !== common
      dominator[v] = common
    }
  }
  return dominator
}

/** Unmarks the root's arcs to nodes that do not reach all others without the root. */
function keepSoleEntries(graph: Digraph, root: number, usable: Uint8Array): void {
  const inner = usable.map((kept, arc) => (graph.tail[arc] === root ? 0 : kept))
  const part = strongParts(graph, inner)
  // If any node reaches all others, the last that a search leaves does.
  const others = [...part.keys()].filter((v) => v !== root)
  const [source] = depthFirst(graph, others, inner).postorder.slice(-1)
  const reached = reachable(graph, source, inner)
  const spans = reached.every((seen, v) => seen || v === root)
  graph.tail.forEach((u, arc) => {
    if (u === root && !(spans && part[graph.head[arc]] === part[source])) usable[arc] = 0
  })
}

/**
 * Null if there is no arborescence. An arc is usable unless its head dominates its tail. A tree
 * reaches a tail only through that tail's dominators, so the arc may as well start at the one that is
 * its head's sibling in the dominator tree; and from the root, if it then lies on no cycle.
 * No node of the result dominates another, which keeps the projection's dual variables finite.
 */
export function reduce(
  graph: Digraph,
  root: number,
  available: Uint8Array,
  singleRootArc: boolean
): Reduction | null {
  const { nodeCount, head } = graph
  const usable = Uint8Array.from(head, (v, arc) => (v === root ? 0 : available[arc]))
  if (nodeCount < 2) return null
  if (singleRootArc) keepSoleEntries(graph, root, usable)
  if (reachable(graph, root, usable).includes(0)) return null
  const dominator = dominators(graph, root, usable)
  const siblings = graph.tail.map((u, arc) => {
    if (!usable[arc] || u === dominator[head[arc]]) return root
    while (dominator[u] !== dominator[head[arc]]) u = dominator[u]
    if (u === head[arc]) usable[arc] = 0
    return u
  })
  const piece = strongParts({ nodeCount, tail: siblings, head }, usable)
  const tail = siblings.map((u, arc) => (piece[u] === piece[head[arc]] ? u : root))
  const entered = head[graph.tail.findIndex((u, arc) => u === root && usable[arc] === 1)]
  return {
    usable,
    graph: { nodeCount, tail, head },
    oneEntry: Uint8Array.from(piece, (name) => Number(singleRootArc && name === piece[entered]))
  }
}
