import { ShortestPaths } from '../../graph/shortest-paths'
import type { ComponentIds } from '../choice-class'
import type { Bipartite } from './bipartite'

/**
 * The cheapest assignment, by shortest augmenting paths (the Hungarian method).
 *
 * Invariant: every item has a price, 0 while it is free, and every served slot holds an edge of least
 * cost plus price. A search follows held edges backwards and ends at a free item.
 */
export class Matcher {
  /** The edge that each slot or item holds, or -1. */
  private readonly held: Int32Array
  private readonly price: Float64Array
  /** Arc e is edge e, arc d + v leads from item v to the exit, and arc d + n + e is e backwards. */
  private readonly arcCosts: Float64Array
  private readonly paths: ShortestPaths

  constructor(private readonly sides: Bipartite) {
    const { nodeCount, tail, head } = sides.graph
    this.held = new Int32Array(nodeCount)
    this.price = new Float64Array(nodeCount)
    this.paths = new ShortestPaths({
      nodeCount: nodeCount + 1,
      tail: Int32Array.from([...tail, ...this.held.keys(), ...head]),
      head: Int32Array.from([...head, ...this.held.map(() => nodeCount), ...tail])
    })
    this.arcCosts = new Float64Array(2 * tail.length + nodeCount)
  }

  /** An infinite cost closes its edge. Null if the slots cannot all be served. */
  cheapest(costs: Float64Array): ComponentIds | null {
    const { held, price, arcCosts } = this
    const { graph, slots, items } = this.sides
    held.fill(-1)
    price.fill(0)
    arcCosts.fill(Infinity)
    for (const item of items) arcCosts[costs.length + item] = 0
    const waiting: number[] = []
    for (const slot of slots) {
      const best = this.reprice(slot, costs)
      if (best < 0) return null
      if (held[graph.head[best]] < 0) this.take(best)
      else waiting.push(slot)
    }
    for (const slot of waiting) if (!this.augment(slot, costs)) return null
    return slots.map((slot) => held[slot]).sort()
  }

  /** Sets a slot's arcs to what they cost beyond its best edge, and returns that edge or -1. */
  private reprice(slot: number, costs: Float64Array): number {
    const { price, arcCosts } = this
    const { head } = this.sides.graph
    const { start, edges } = this.sides.outgoing
    let best = -1
    let least = Infinity
    for (let i = start[slot]; i < start[slot + 1]; i++) {
      const e = edges[i]
      arcCosts[e] = costs[e] + price[head[e]]
      if (arcCosts[e] < least) least = arcCosts[(best = e)]
    }
    for (let i = start[slot]; i < start[slot + 1]; i++) arcCosts[edges[i]] -= least
    return best
  }

  private take(e: number): void {
    const { held, arcCosts } = this
    const { nodeCount, tail, head } = this.sides.graph
    const backwards = tail.length + nodeCount
    if (held[tail[e]] >= 0) arcCosts[backwards + held[tail[e]]] = Infinity
    held[tail[e]] = held[head[e]] = e
    arcCosts[backwards + e] = 0
    arcCosts[tail.length + head[e]] = Infinity
  }

  private augment(slot: number, costs: Float64Array): boolean {
    const { paths, price } = this
    const { graph, slots } = this.sides
    const exit = graph.nodeCount
    paths.search(this.arcCosts, slot, exit)
    const path = paths.pathTo(exit)
    if (!path) return false
    for (const arc of path) if (arc < costs.length) this.take(arc)
    for (const node of paths.settled.subarray(0, paths.settledCount - 1))
      price[node] += paths.distance[exit] - paths.distance[node]
    for (const other of slots) this.reprice(other, costs)
    return true
  }
}
