import type { Digraph } from './digraph'
import { ShortestPaths } from './shortest-paths'

/**
 * Marks the edges of the cheapest two routes that share no edge, or gives null (Suurballe 1974).
 * The second route may undo edges of the first. Invariant: less the differences of the first
 * search's distances, no cost is negative and the first route costs 0, so Dijkstra finds both.
 */
export function twoEdgeDisjoint(
  graph: Digraph,
  costs: Float64Array,
  source: number,
  sink: number
): Uint8Array | null {
  const paths = new ShortestPaths(graph)
  paths.search(costs, source)
  const first = paths.pathTo(sink)
  if (!first) return null
  const { distance } = paths
  const { nodeCount } = graph
  const [tail, head] = [graph.tail.slice(), graph.head.slice()]
  const reduced = costs.map((cost, e) =>
    cost + distance[tail[e]] < Infinity
      ? Math.max(0, cost + distance[tail[e]] - distance[head[e]])
      : Infinity
  )
  const used = new Uint8Array(costs.length)
  for (const e of first) {
    ;[tail[e], head[e]] = [head[e], tail[e]]
    reduced[e] = 0
    used[e] = 1
  }
  const residual = new ShortestPaths({ nodeCount, tail, head })
  residual.search(reduced, source, sink)
  const second = residual.pathTo(sink)
  second?.forEach((e) => (used[e] ^= 1))
  return second && used
}

/** The same for routes that share no node but their ends: each node becomes an edge of no cost. */
export function twoNodeDisjoint(
  { nodeCount, tail, head }: Digraph,
  costs: Float64Array,
  source: number,
  sink: number
): Uint8Array | null {
  const entries = Int32Array.from({ length: nodeCount }, (_, node) => node)
  const exitOf = (node: number): number => nodeCount + node
  const split = {
    nodeCount: 2 * nodeCount,
    tail: Int32Array.from([...tail.map(exitOf), ...entries]),
    head: Int32Array.from([...head, ...entries.map(exitOf)])
  }
  const splitCosts = new Float64Array(split.tail.length)
  splitCosts.set(costs)
  return twoEdgeDisjoint(split, splitCosts, exitOf(source), sink)?.slice(0, costs.length) ?? null
}
