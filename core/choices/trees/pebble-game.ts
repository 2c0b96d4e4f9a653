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
  /** The group at the far end of each half. Merges keep it current for the paid edges that they cut. */
  private readonly across: Int32Array
  /** A breadth-first search: its groups, the half that led to each, and the narrow halves not yet tried. */
  private readonly queue: Int32Array
  private readonly via: Int32Array
  private readonly postponed: Int32Array
  private readonly seen: Int32Array
  private searches = 0
  private lastNewcomer = 0
  /** Whether the last search ran out of groups to ask. */
  private exhausted = false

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
    this.postponed = new Int32Array(ends.length)
    this.seen = new Int32Array(nodeCount)
  }

  /** Plays on the edges `order[from..to)`, and returns whether any set is overloaded. */
  play(weights: Float64Array, unit: number, from: number, to: number, nodeCount: number): boolean {
    const { order, ends, group, spare, first, waiting, next, across, mergedInto, seen } = this
    let overloaded = false
    this.searches = 0
    separate(group, nodeCount)
    for (let v = 0; v < nodeCount; v++) {
      spare[v] = unit
      first[v] = waiting[v] = mergedInto[v] = seen[v] = -1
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
      if (waiting[newcomer] >= 0) this.lastNewcomer = newcomer
      while (waiting[newcomer] >= 0) {
        const half = waiting[newcomer]
        waiting[newcomer] = next[half]
        const payer = find(group, across[half ^ 1])
        if (payer === newcomer) continue
        across[half ^ 1] = payer
        const price = weights[half >> 1]
        if (spare[payer] < price && !this.collect(payer, newcomer, price)) {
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
   * After a game, the group at this half of a light edge just before a merge took in the whole edge,
   * or -1 if that was the merge's newcomer. What no merge took in counts as merged last of all.
   */
  groupBeforeMerge(half: number): number {
    const { across, mergedInto, lastNewcomer } = this
    let before = -1
    for (let near = across[half ^ 1], far = across[half]; near !== far;) {
      if (near < far) {
        before = near
        near = mergedInto[near] < 0 ? lastNewcomer : mergedInto[near]
      } else far = mergedInto[far] < 0 ? lastNewcomer : mergedInto[far]
    }
    return before
  }

  /** Shifts payments until `payer` can afford `price`. Failing that, merges a group. */
  private collect(payer: number, newcomer: number, price: number): boolean {
    const { spare, paid, across, queue, via } = this
    while (spare[payer] < price) {
      const size = this.searchFrom(payer, newcomer, price - spare[payer])
      let blocked = false
      for (let i = size - 1; i > 0; i--) {
        const half = via[i]
        let moved = spare[queue[i]]
        if (moved >= paid[half] - DUST) {
          moved = Math.min(moved, paid[half])
          blocked = true
        }
        spare[queue[i]] -= moved
        spare[across[half ^ 1]] += moved
        paid[half] -= moved
        paid[half ^ 1] += moved
      }
      // All that the payer can reach has given all that it had.
      if (this.exhausted && !blocked && spare[payer] < price) {
        this.merge(size, newcomer)
        return false
      }
    }
    return true
  }

  /** Follows payments until the groups in `queue` may cover what is lacking. Returns their number. */
  private searchFrom(payer: number, newcomer: number, lacking: number): number {
    const { spare, paid, first, next, across, queue, via, seen, postponed } = this
    const search = ++this.searches
    seen[payer] = seen[newcomer] = search
    queue[0] = payer
    let size = 1
    let offered = 0
    // Wide edges are tried first: narrow ones would each cost a search and bring next to nothing.
    let narrow = lacking / 2
    let postponedCount = 0
    for (let i = 0; offered < lacking;) {
      if (i < size) {
        for (let half = first[queue[i++]]; half >= 0; half = next[half]) {
          const room = paid[half]
          const far = across[half]
          if (room <= DUST || seen[far] === search) continue
          if (room <= narrow) postponed[postponedCount++] = half
          else {
            seen[far] = search
            via[size] = half
            queue[size++] = far
            offered += spare[far] < room ? spare[far] : room
          }
        }
      } else if (postponedCount > 0) {
        // Nothing wide is left, so the bar drops to half of the widest of the others.
        let widest = 0
        for (let j = 0; j < postponedCount; j++)
          if (paid[postponed[j]] > widest) widest = paid[postponed[j]]
        narrow = widest / 2
        let kept = 0
        for (let j = 0; j < postponedCount; j++) {
          const half = postponed[j]
          const far = across[half]
          if (seen[far] === search) continue
          if (paid[half] <= narrow) postponed[kept++] = half
          else {
            seen[far] = search
            via[size] = half
            queue[size++] = far
            offered += Math.min(spare[far], paid[half])
          }
        }
        postponedCount = kept
      } else break
    }
    this.exhausted = offered < lacking
    return size
  }

  /** Merges the last search's nodes into the newcomer, which takes over the halves that leave. */
  private merge(size: number, newcomer: number): void {
    const { group, first, next, across, queue, seen, searches } = this
    for (let i = 0; i < size; i++) {
      group[queue[i]] = this.mergedInto[queue[i]] = newcomer
      for (let half = first[queue[i]], following; half >= 0; half = following) {
        following = next[half]
        const far = across[half]
        if (seen[far] === searches || group[far] !== far) continue
        across[half ^ 1] = newcomer
        next[half] = first[newcomer]
        first[newcomer] = half
      }
    }
  }
}
