import type { Digraph } from '../../graph/digraph'
import { find, separate } from './disjoint-sets'

/** Marks the edges of a tree of least cost. The marks are valid until the next call. */
export type CheapestTree = (costs: Float64Array) => Uint8Array

/** Borůvka's algorithm, which needs no sorting. Of equal edges the first wins. */
export function cheapestTree({ nodeCount, tail, head }: Digraph): CheapestTree {
  const chosen = new Uint8Array(tail.length)
  const part = new Int32Array(nodeCount)
  const best = new Int32Array(nodeCount).fill(-1)
  const open = new Int32Array(tail.length)
  return (costs) => {
    chosen.fill(0)
    separate(part, nodeCount)
    for (let e = 0; e < open.length; e++) open[e] = e
    for (let count = open.length; count > 0;) {
      let kept = 0
      for (let i = 0; i < count; i++) {
        const e = open[i]
        const u = find(part, tail[e])
        const v = find(part, head[e])
        if (u === v) continue
        open[kept++] = e
        if (best[u] < 0 || costs[e] < costs[best[u]]) best[u] = e
        if (best[v] < 0 || costs[e] < costs[best[v]]) best[v] = e
      }
      count = kept
      for (let v = 0; v < nodeCount; v++) {
        const e = best[v]
        if (e < 0) continue
        best[v] = -1
        chosen[e] = 1
        part[find(part, tail[e])] = find(part, head[e])
      }
    }
    return chosen
  }
}
