import { find, separate } from './disjoint-sets'

/** Amounts below this are rounding. */
const DUST = 1e-17

/**
 * Finds the node sets S whose edges weigh more than `unit` (|S| - 1), by a fractional form of the
 * pebble game (Lee and Streinu 2008).
 *
 * Each node owns `unit` to pay for edges with. Nodes join one at a time, and the newcomer pays
 * nothing, so all edges can be paid exactly when no set that holds the newcomer is overloaded. Where
 * a payment fails, the nodes that were asked form the smallest such set, and become one group.
 * Invariant: a group's spare amount and the payments on its halves add up to `unit`.
 */
export class PebbleGame {
  /** Disjoint sets of nodes. The groups of a finished game maximise the total overload. */
  readonly group: Int32Array

  /** What the group at each half pays for its edge. A merge freezes the payments within it. */
  readonly paid: Float64Array

  private readonly spare: Float64Array
  /** The newcomer that each group was merged into, or -1. */
  private readonly mergedInto: Int32Array
  /** Linked lists of halves: those of paid edges at each group, and those that await a newcomer. */
  private readonly first: Int32Array
  private readonly waiting: Int32Array
  private readonly next: Int32Array
  /** The group, possibly merged since, at the far end of each half. */
  private readonly across: Int32Array
  /** A breadth-first search: its nodes, and for each the half and the node that led to it. */
  private readonly queue: Int32Array
  private readonly via: Int32Array
  private readonly asker: Int32Array
  private readonly seen: Float64Array
  private searches = 0
  private lastGroup = 0

  constructor(
    nodeCount: number,
    private readonly order: Int32Array,
    private readonly ends: Int32Array
  ) {
    this.group = new Int32Array(nodeCount)
    this.spare = new Float64Array(nodeCount)
    this.mergedInto = new Int32Array(nodeCount)
    this.paid = new Float64Array(ends.length)
    this.first = new Int32Array(nodeCount)
    this.waiting = new Int32Array(nodeCount)
    this.next = new Int32Array(ends.length)
    this.across = new Int32Array(ends.length)
    this.queue = new Int32Array(nodeCount)
    this.via = new Int32Array(nodeCount)
    this.asker = new Int32Array(nodeCount)
    this.seen = new Float64Array(nodeCount)
  }

  /** Plays on the edges `order[from..to)`, and returns whether any set is overloaded. */
  play(weights: Float64Array, unit: number, from: number, to: number, nodeCount: number): boolean {
    const { order, ends, group, spare, first, waiting, next, across } = this
    let overloaded = false
    separate(group, nodeCount)
    for (let v = 0; v < nodeCount; v++) {
      spare[v] = unit
      first[v] = waiting[v] = this.mergedInto[v] = -1
    }
    for (let i = from; i < to; i++) {
      const edge = order[i]
      if (weights[edge] <= unit) continue
      const u = find(group, ends[2 * edge])
      const v = find(group, ends[2 * edge + 1])
      if (u === v) continue
      group[Math.max(u, v)] = Math.min(u, v)
      overloaded = true
    }
    for (let i = from; i < to; i++) {
      const edge = order[i]
      if (weights[edge] > unit || weights[edge] < DUST) continue
      const u = (across[2 * edge + 1] = find(group, ends[2 * edge]))
      const v = (across[2 * edge] = find(group, ends[2 * edge + 1]))
      if (u === v) continue
      const earlierHalf = u < v ? 2 * edge : 2 * edge + 1
      next[earlierHalf] = waiting[across[earlierHalf]]
      waiting[across[earlierHalf]] = earlierHalf
    }
    for (let newcomer = 1; newcomer < nodeCount; newcomer++) {
      while (waiting[newcomer] >= 0) {
        this.lastGroup = newcomer
        const half = waiting[newcomer]
        waiting[newcomer] = next[half]
        const payer = find(group, across[half ^ 1])
        if (payer === newcomer) continue
        const price = weights[half >> 1]
        if (spare[payer] < price && !this.collect(payer, half, weights)) {
          overloaded = true
          continue
        }
        spare[payer] -= price
        this.paid[half] = price
        this.paid[half ^ 1] = 0
        next[half] = first[payer]
        first[payer] = half
        next[half ^ 1] = first[newcomer]
        first[newcomer] = half ^ 1
      }
    }
    return overloaded
  }

  /**
   * After a game, the group at this half of a light edge just before a merge took in the whole edge.
   * That is -1 for the merge's newcomer. What no merge took in counts as merged last of all.
   */
  groupBeforeMerge(half: number): number {
    const { across, mergedInto } = this
    let before = -1
    for (let near = across[half ^ 1], far = across[half]; near !== far;) {
      if (near < far) {
        before = near
        near = mergedInto[near] < 0 ? this.lastGroup : mergedInto[near]
      } else far = mergedInto[far] < 0 ? this.lastGroup : mergedInto[far]
    }
    return before
  }

  /** Shifts payments until `payer` can afford the edge of `owed`; failing that, merges a group. */
  private collect(payer: number, owed: number, weights: Float64Array): boolean {
    const { group, spare, paid, first, next, across, queue, via, asker, seen } = this
    const newcomer = across[owed]
    const price = weights[owed >> 1]
    // Wide edges are tried first: narrow ones would each cost a search and bring next to nothing.
    let narrow = Infinity
    while (spare[payer] < price) {
      const lacking = price - spare[payer]
      narrow = Math.max(DUST, Math.min(narrow, lacking / 2))
      const search = ++this.searches
      seen[payer] = seen[newcomer] = search
      queue[0] = payer
      let size = 1
      let offered = 0
      let widestSkipped = 0
      for (let i = 0; i < size && offered < lacking; i++) {
        const node = queue[i]
        for (let half = first[node]; half >= 0; half = next[half]) {
          if (paid[half] <= narrow) {
            if (paid[half] > widestSkipped) widestSkipped = paid[half]
            continue
          }
          const far = find(group, across[half])
          if (seen[far] === search) continue
          seen[far] = search
          via[size] = half
          asker[size] = node
          queue[size++] = far
          offered += Math.min(spare[far], paid[half])
        }
      }
      if (offered === 0 && widestSkipped <= DUST) {
        this.merge(size, newcomer)
        return false
      }
      if (offered < lacking) narrow = Math.min(narrow, widestSkipped) / 2
      for (let i = size - 1; i > 0; i--) {
        const half = via[i]
        const moved = Math.min(spare[queue[i]], paid[half])
        spare[queue[i]] -= moved
        spare[asker[i]] += moved
        paid[half] -= moved
        paid[half ^ 1] += moved
      }
    }
    return true
  }

  /** Merges the last search's nodes into the newcomer, which takes over the halves that leave. */
  private merge(size: number, newcomer: number): void {
    const { group, first, next, across, queue } = this
    for (let i = 0; i < size; i++) group[queue[i]] = this.mergedInto[queue[i]] = newcomer
    for (let i = 0; i < size; i++) {
      for (let half = first[queue[i]], following; half >= 0; half = following) {
        following = next[half]
        if (find(group, across[half]) === newcomer) continue
        next[half] = first[newcomer]
        first[newcomer] = half
      }
    }
  }
}
