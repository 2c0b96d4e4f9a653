import { depthFirst } from '../../graph/depth-first'
import { reachable, reversed, type Digraph } from '../../graph/digraph'
import { marked } from '../parts/subsets'

/**
 * The arcs that the flow polytope keeps, or null if there is no path. It drops arcs into the source,
 * out of the sink, on no walk between the two, and in a side branch that hangs on a single node.
 * Such a branch could only carry circulation, which has no bearing on the other weights.
 */
export function usableArcs(
  graph: Digraph,
  source: number,
  sink: number,
  available: Uint8Array
): Uint8Array | null {
  const { tail, head } = graph
  const among = (arcs: Uint8Array, nodes: Uint8Array): Uint8Array =>
    arcs.map((isKept, e) => isKept & nodes[tail[e]] & nodes[head[e]])
  const forward = available.map(
    (isUp, e) => +(isUp > 0 && head[e] !== source && tail[e] !== sink && tail[e] !== head[e])
  )
  const fromSource = reachable(graph, source, forward)
  if (!fromSource[sink]) return null
  const onWalks = among(among(forward, fromSource), reachable(reversed(graph), sink, forward))
  return among(onWalks, mainBlock(graph, source, sink, marked(onWalks)))
}

/** The nodes on a cycle through an added link from source to sink, with direction ignored. */
function mainBlock(graph: Digraph, source: number, sink: number, arcs: Int32Array): Uint8Array {
  const { nodeCount } = graph
  const tails = arcs.map((e) => graph.tail[e])
  const heads = arcs.map((e) => graph.head[e])
  const tail = Int32Array.from([source, ...tails, ...heads])
  const head = Int32Array.from([sink, ...heads, ...tails])
  const { preorder, postorder, parent } = depthFirst({ nodeCount, tail, head }, [source])
  const rank = new Int32Array(nodeCount)
  preorder.forEach((node, i) => (rank[node] = i))
  // The earliest node that each subtree touches.
  const low = rank.slice()
  tail.forEach((node, e) => (low[node] = Math.min(low[node], rank[head[e]])))
  for (const node of postorder.slice(0, -1))
    low[parent[node]] = Math.min(low[parent[node]], low[node])
  const inside = new Uint8Array(nodeCount)
  inside[source] = inside[sink] = 1
  for (const node of preorder.slice(2))
    inside[node] = inside[parent[node]] & +(low[node] < rank[parent[node]])
  return inside
}
