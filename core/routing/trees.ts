import type { Digraph } from '../graph/digraph'
import { sameLength, ShortestPaths } from '../graph/shortest-paths'

/**
 * The edge by which each node is reached from the root, or -1: the least total cost, then the
 * neighbour of lowest `rankOf`, then the lowest-numbered edge.
 */
export function shortestPathTree(
  graph: Digraph,
  root: number,
  costs: ArrayLike<number>,
  works?: Uint8Array,
  rankOf = (node: number): number => node
): Int32Array {
  const { nodeCount, tail, head } = graph
  const paths = new ShortestPaths(graph, works)
  paths.search(costs, root)
  const { distance, via, settled } = paths
  const order = new Int32Array(nodeCount).fill(nodeCount)
  for (let i = 0; i < paths.settledCount; i++) order[settled[i]] = i
  for (let edge = tail.length - 1; edge >= 0; edge--) {
    const [u, v] = [tail[edge], head[edge]]
    // Only a node that was settled earlier may be a parent, or costs of 0 could close a cycle.
    if (works?.[edge] === 0 || via[v] < 0 || order[u] >= order[v]) continue
    if (sameLength(distance[u] + costs[edge], distance[v]) && rankOf(u) <= rankOf(tail[via[v]]))
      via[v] = edge
  }
  return via
}

/** Ports 2i and 2i + 1 are the two ends of cable i. */
export interface Lan {
  /** The switch that each port belongs to. */
  owner: ArrayLike<number>
  cost: ArrayLike<number>
  /** Each switch's identifier: its priority and address as one number. The lowest is the best. */
  bridgeId: number[]
  /** By cable. Absent: all do. */
  works?: Uint8Array
}

/**
 * Each switch's root port as the spanning tree protocol elects it, or -1 at the root and out of its
 * reach (IEEE 802.1D-2004, 17.6). A switch adds the cost of the port on which it receives a BPDU.
 * Ties go to the lowest sending bridge, then to the lowest sending port.
 */
export function electRootPorts({ owner, cost, bridgeId, works }: Lan, root: number): Int32Array {
  // Edge p is the way of a BPDU that port p sends, and that port p ^ 1 receives.
  const tail = Int32Array.from(owner)
  const senders = shortestPathTree(
    { nodeCount: bridgeId.length, tail, head: tail.map((_, port) => tail[port ^ 1]) },
    root,
    Float64Array.from(tail, (_, port) => cost[port ^ 1]),
    works && Uint8Array.from(tail, (_, port) => works[port >> 1]),
    (node) => bridgeId[node]
  )
  return senders.map((port) => (port < 0 ? -1 : port ^ 1))
}
