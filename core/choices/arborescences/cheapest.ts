import type { Digraph } from '../../graph/digraph'
import { find, separate } from '../trees/disjoint-sets'

/**
 * The arborescence of least cost, by Edmonds' contraction with mergeable heaps (Tarjan 1977). A group
 * is a node or a contracted cycle of groups; cycles are numbered on from the nodes.
 */
export class CheapestArborescence {
  /** After a solve: the cycle that each group was contracted into, or -1. */
  readonly cycleOf: Int32Array
  groupCount = 0

  private readonly chosen: Uint8Array
  /** Leftist heaps of the arcs into each group. `owed` has yet to be added to an arc's subheaps. */
  private readonly heap: Int32Array
  private readonly left: Int32Array
  private readonly right: Int32Array
  private readonly rank: Int32Array
  private readonly key: Float64Array
  private readonly owed: Float64Array
  /** 1 for the arcs that are taken only when a group has no other. */
  private readonly lastResort: Uint8Array
  private readonly outermost: Int32Array
  private readonly entry: Int32Array
  /** The reduced cost of each group's entry when it was taken: the group's dual variable. */
  private readonly price: Float64Array
  /** The node whose walk towards the root first met each group; -1 if none has. */
  private readonly walk: Int32Array

  constructor(
    private readonly graph: Digraph,
    private readonly root: number,
    oneEntry: Uint8Array
  ) {
    const { nodeCount, tail, head } = graph
    this.chosen = new Uint8Array(tail.length)
    this.heap = new Int32Array(2 * nodeCount)
    this.left = new Int32Array(tail.length)
    this.right = new Int32Array(tail.length)
    this.rank = new Int32Array(tail.length)
    this.key = new Float64Array(tail.length)
    this.owed = new Float64Array(tail.length)
    this.lastResort = Uint8Array.from(tail, (u, arc) => (u === root ? oneEntry[head[arc]] : 0))
    this.outermost = new Int32Array(2 * nodeCount)
    this.cycleOf = new Int32Array(2 * nodeCount)
    this.entry = new Int32Array(2 * nodeCount)
    this.price = new Float64Array(2 * nodeCount)
    this.walk = new Int32Array(2 * nodeCount)
  }

  /** Marks the tree's arcs until the next call. */
  solve(costs: Float64Array): Uint8Array {
    const { heap, outermost, cycleOf, entry, walk, root } = this
    const { nodeCount, tail, head } = this.graph
    this.key.set(costs)
    this.owed.fill(0)
    this.rank.fill(1)
    for (const array of [heap, this.left, this.right, cycleOf, walk]) array.fill(-1)
    separate(outermost, outermost.length)
    for (let arc = 0; arc < head.length; arc++) heap[head[arc]] = this.meld(heap[head[arc]], arc)
    walk[root] = root
    let groups = nodeCount
    for (let start = 0; start < nodeCount; start++) {
      for (let group = start; walk[group] < 0;) {
        walk[group] = start
        group = find(outermost, tail[this.takeEntry(group)])
        if (walk[group] !== start) continue
        const cycle = groups++
        for (; group !== cycle; group = find(outermost, tail[entry[group]])) {
          outermost[group] = cycleOf[group] = cycle
          heap[cycle] = this.meld(heap[cycle], heap[group])
        }
      }
    }
    this.groupCount = groups
    // An arc into a cycle displaces the entries of all groups between its head and that cycle.
    const chosen = this.chosen.fill(0)
    for (let group = groups - 1; group >= 0; group--) {
      if (group === root || entry[group] < 0) continue
      chosen[entry[group]] = 1
      for (let inner = head[entry[group]]; inner !== group; inner = cycleOf[inner])
        entry[inner] = -1
    }
    return chosen
  }

  /** Writes each node's optimal dual potential: the prices of all the groups that hold it. */
  potentials(costs: Float64Array, potential: Float64Array): void {
    const { price, cycleOf } = this
    this.solve(costs)
    for (let group = this.groupCount - 1; group >= 0; group--) {
      if (cycleOf[group] >= 0) price[group] += price[cycleOf[group]]
    }
    potential.set(price.subarray(0, potential.length))
  }

  /** Takes the cheapest arc from outside the group, and prices the others relative to it. */
  private takeEntry(group: number): number {
    const { heap, key, owed } = this
    let arc: number
    do {
      arc = heap[group]
      this.passDown(arc)
      heap[group] = this.meld(this.left[arc], this.right[arc])
    } while (find(this.outermost, this.graph.tail[arc]) === group)
    if (heap[group] >= 0) {
      key[heap[group]] -= key[arc]
      owed[heap[group]] -= key[arc]
    }
    this.price[group] = key[arc]
    return (this.entry[group] = arc)
  }

  private passDown(arc: number): void {
    const { left, right, key, owed } = this
    if (left[arc] >= 0) {
      key[left[arc]] += owed[arc]
      owed[left[arc]] += owed[arc]
    }
    if (right[arc] >= 0) {
      key[right[arc]] += owed[arc]
      owed[right[arc]] += owed[arc]
    }
    owed[arc] = 0
  }

  private meld(a: number, b: number): number {
    if (a < 0 || b < 0) return Math.max(a, b)
    const { left, right, rank, key, lastResort } = this
    const top = (lastResort[a] - lastResort[b] || key[a] - key[b] || a - b) < 0 ? a : b
    this.passDown(top)
    const merged = this.meld(right[top], a + b - top)
    if (left[top] < 0 || rank[left[top]] < rank[merged]) {
      right[top] = left[top]
      left[top] = merged
    } else right[top] = merged
    rank[top] = right[top] < 0 ? 1 : rank[right[top]] + 1
    return top
  }
}
