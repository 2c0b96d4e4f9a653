import type { ComponentIds } from '../choice-class'
import { spareCapacity, type Bipartite } from './bipartite'

/** An edge this close to 0 or 1 counts as decided. */
const DECIDED = 1e-12

/**
 * Draws an assignment by dependent rounding (Gandhi, Khuller, Parthasarathy and Srinivasan 2006).
 * Edges join a forest one by one. When one closes a cycle, the cycle's edges are raised and lowered
 * in turn until one of them is decided; the new edge's uniform picks the direction, with the odds
 * that leave every mean as it was.
 *
 * Invariant: every node's total is unchanged. Edge d + v joins item v to a ground node and holds the
 * item's spare capacity, which makes all totals whole, so in the end no edge is left undecided.
 */
export class DependentRounding {
  private readonly value: Float64Array
  /** The forest of undecided edges: each node's parent, -1 at a root, and the edge to it. */
  private readonly parent: Int32Array
  private readonly parentEdge: Int32Array
  /** The nodes from one end of the new edge up to the other. */
  private readonly trail: Int32Array

  constructor(private readonly sides: Bipartite) {
    const { nodeCount, tail } = sides.graph
    this.value = new Float64Array(tail.length + nodeCount)
    this.parent = new Int32Array(nodeCount + 1)
    this.parentEdge = new Int32Array(nodeCount + 1)
    this.trail = new Int32Array(nodeCount + 1)
  }

  draw(usage: Float64Array, uniforms: Float64Array): ComponentIds {
    const { value, parent, parentEdge, sides } = this
    const { graph, items, outgoing } = sides
    value.set(usage)
    value.set(spareCapacity(sides, usage, 1), usage.length)
    parent.fill(-1)
    for (const item of items) {
      parentEdge[item] = usage.length + item
      if (this.undecided(parentEdge[item])) parent[item] = graph.nodeCount
    }
    for (const e of outgoing.edges) if (this.undecided(e)) this.add(e, uniforms[e])
    return outgoing.edges.filter((e) => value[e] > 0.5).sort()
  }

  private undecided(e: number): boolean {
    return this.value[e] > DECIDED && this.value[e] < 1 - DECIDED
  }

  private add(e: number, uniform: number): void {
    const { parent, parentEdge, trail } = this
    const slot = this.sides.graph.tail[e]
    const item = this.sides.graph.head[e]
    this.makeRoot(slot)
    let length = 0
    let top = item
    for (; parent[top] >= 0; top = parent[top]) trail[length++] = top
    if (top === slot) this.roundCycle(e, length, uniform)
    if (!this.undecided(e)) return
    parent[slot] = item
    parentEdge[slot] = e
  }

  private makeRoot(root: number): void {
    const { parent, parentEdge } = this
    for (let node = root, below = -1, edge = -1; node >= 0;) {
      const above = parent[node]
      const edgeAbove = parentEdge[node]
      parent[node] = below
      parentEdge[node] = edge
      below = node
      edge = edgeAbove
      node = above
    }
  }

  /** The trail's edges at odd places move with `e`, the others against it. */
  private roundCycle(e: number, length: number, uniform: number): void {
    const { value, parent, parentEdge, trail } = this
    let rise = 1 - value[e]
    let fall = value[e]
    for (let i = 0; i < length; i++) {
      const held = value[parentEdge[trail[i]]]
      rise = Math.min(rise, i & 1 ? 1 - held : held)
      fall = Math.min(fall, i & 1 ? held : 1 - held)
    }
    const shift = uniform * (rise + fall) < fall ? rise : -fall
    value[e] += shift
    for (let i = 0; i < length; i++) {
      const edge = parentEdge[trail[i]]
      value[edge] += i & 1 ? shift : -shift
      if (!this.undecided(edge)) parent[trail[i]] = -1
    }
  }
}
