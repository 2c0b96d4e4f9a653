import type { Digraph } from '../../graph/digraph'
import { find, separate } from './disjoint-sets'

/** A spanning tree of a connected graph, and the cycle that each other edge (chord) closes in it. */
export class FundamentalCycles {
  readonly chords: Int32Array
  /** The tree edges that `trace` found. */
  readonly cycle: Int32Array

  private readonly part: Int32Array
  /** Each node's edge towards the top of the tree, and when the node was stripped off as a leaf. */
  private readonly up: Int32Array
  private readonly stripped: Int32Array
  private readonly degree: Int32Array

  constructor(private readonly graph: Digraph) {
    const { nodeCount, tail } = graph
    this.chords = new Int32Array(tail.length - nodeCount + 1)
    this.cycle = new Int32Array(nodeCount)
    this.part = new Int32Array(nodeCount)
    this.up = new Int32Array(nodeCount)
    this.stripped = new Int32Array(nodeCount)
    this.degree = new Int32Array(nodeCount)
  }

  /** Takes the edges in this order, as Kruskal's algorithm does. */
  grow(order: Int32Array): void {
    const { part, chords, up, degree, stripped } = this
    const { nodeCount, tail, head } = this.graph
    separate(part, nodeCount)
    up.fill(0)
    degree.fill(0)
    for (let i = 0, chordCount = 0; i < order.length; i++) {
      const edge = order[i]
      const u = find(part, tail[edge])
      const v = find(part, head[edge])
      if (u === v) {
        chords[chordCount++] = edge
        continue
      }
      part[u] = v
      // With a node's edges combined by exclusive or, a leaf's entry is its only edge.
      up[tail[edge]] ^= edge
      up[head[edge]] ^= edge
      degree[tail[edge]]++
      degree[head[edge]]++
    }
    stripped.fill(nodeCount)
    for (let start = 0, time = 0; start < nodeCount; start++) {
      for (let leaf = start; degree[leaf] === 1;) {
        const edge = up[leaf]
        degree[leaf] = 0
        stripped[leaf] = time++
        leaf = tail[edge] + head[edge] - leaf
        up[leaf] ^= edge
        degree[leaf]--
      }
    }
  }

  /** Fills `cycle` and returns its length. */
  trace(chord: number): number {
    const { up, stripped, cycle } = this
    const { tail, head } = this.graph
    let length = 0
    for (let u = tail[chord], v = head[chord]; u !== v;) {
      const lower = stripped[u] < stripped[v] ? u : v
      const edge = (cycle[length++] = up[lower])
      v = u + v - lower
      u = tail[edge] + head[edge] - lower
    }
    return length
  }
}
