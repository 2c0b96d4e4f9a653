/**
 * Solves (Laplacian + diag(ground)) x = load for a pattern that is new each time, eliminating
 * unknowns of low degree first. A pivot is a sum of conductances and never a difference, so it keeps
 * its digits over any range of weights.
 */
export class GroundedSystem {
  readonly ground: Float64Array

  /** Linked lists of each unknown's conductances. Neighbours may recur, or be eliminated already. */
  private readonly first: Int32Array
  private next = new Int32Array(64)
  private neighbour = new Int32Array(64)
  private conductance = new Float64Array(64)
  private used = 0
  /** While a list is tidied: its entry for each neighbour, else -1. */
  private readonly entryOf: Int32Array
  /** 0 until the unknown is eliminated. */
  private readonly pivot: Float64Array
  private readonly waiting: Int32Array
  private readonly eliminated: Int32Array
  private count = 0

  constructor(capacity: number) {
    this.ground = new Float64Array(capacity)
    this.first = new Int32Array(capacity)
    this.entryOf = new Int32Array(capacity).fill(-1)
    this.pivot = new Float64Array(capacity)
    this.waiting = new Int32Array(capacity)
    this.eliminated = new Int32Array(capacity)
  }

  clear(): void {
    this.ground.fill(0)
    this.pivot.fill(0)
    this.first.fill(-1)
    this.used = 0
  }

  connect(u: number, v: number, weight: number): void {
    if (this.used === this.next.length) this.grow()
    const { first, next, neighbour, conductance, used } = this
    neighbour[used] = v
    neighbour[used + 1] = u
    conductance[used] = conductance[used + 1] = weight
    next[used] = first[u]
    next[used + 1] = first[v]
    first[u] = used
    first[v] = used + 1
    this.used += 2
  }

  /** Eliminates the first `count` unknowns. One with neither ground nor neighbours is held at 0. */
  factor(count: number): void {
    const { waiting, eliminated } = this
    for (let v = 0; v < count; v++) waiting[v] = v
    this.count = 0
    for (let left = count, mostDegree = 2; left > 0; mostDegree += 1 + (mostDegree >> 2)) {
      let kept = 0
      for (let i = 0; i < left; i++) {
        const v = waiting[i]
        if (this.tidy(v) > mostDegree) waiting[kept++] = v
        else this.eliminate((eliminated[this.count++] = v))
      }
      left = kept
    }
  }

  /** Overwrites the right-hand side with the solution. */
  solve(load: Float64Array): void {
    const { first, next, neighbour, conductance, pivot, eliminated, count } = this
    for (let i = 0; i < count; i++) {
      const v = eliminated[i]
      const own = (load[v] /= pivot[v])
      for (let at = first[v]; at >= 0; at = next[at]) load[neighbour[at]] += conductance[at] * own
    }
    for (let i = count - 1; i >= 0; i--) {
      const v = eliminated[i]
      let sum = 0
      for (let at = first[v]; at >= 0; at = next[at]) sum += conductance[at] * load[neighbour[at]]
      load[v] += sum / pivot[v]
    }
  }

  /** Leaves one entry for each remaining neighbour, and returns their number. */
  private tidy(v: number): number {
    const { first, next, neighbour, conductance, entryOf, pivot } = this
    let degree = 0
    let list = -1
    for (let at = first[v], following; at >= 0; at = following) {
      following = next[at]
      const u = neighbour[at]
      if (pivot[u] > 0) continue
      if (entryOf[u] >= 0) conductance[entryOf[u]] += conductance[at]
      else {
        next[at] = list
        entryOf[u] = list = at
        degree++
      }
    }
    for (let at = (first[v] = list); at >= 0; at = next[at]) entryOf[neighbour[at]] = -1
    return degree
  }

  private eliminate(v: number): void {
    const { ground, first, next, neighbour, conductance } = this
    let pivot = ground[v]
    for (let at = first[v]; at >= 0; at = next[at]) pivot += conductance[at]
    this.pivot[v] = pivot || Infinity
    for (let at = first[v]; at >= 0; at = next[at]) {
      const u = neighbour[at]
      const share = conductance[at] / pivot
      ground[u] += share * ground[v]
      for (let other = next[at]; other >= 0; other = next[other]) {
        this.connect(u, neighbour[other], share * conductance[other])
      }
    }
  }

  private grow(): void {
    const { next, neighbour, conductance } = this
    this.next = new Int32Array(2 * next.length)
    this.neighbour = new Int32Array(2 * next.length)
    this.conductance = new Float64Array(2 * next.length)
    this.next.set(next)
    this.neighbour.set(neighbour)
    this.conductance.set(conductance)
  }
}
