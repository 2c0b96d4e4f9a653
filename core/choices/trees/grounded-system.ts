function doubled<Values extends Int32Array | Float64Array>(
  values: Values,
  Type: new (length: number) => Values
): Values {
  const larger = new Type(2 * values.length)
  larger.set(values)
  return larger
}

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
  /** The entries of the list that was tidied last, and where each neighbour's stands among them. */
  private readonly entries: Int32Array
  private readonly placeOf: Int32Array
  /** 0 until the unknown is eliminated. */
  private readonly pivot: Float64Array
  private readonly waiting: Int32Array
  private count = 0
  /** The factor, in order of elimination: unknown `source[i]` passes `share[i]` on to `target[i]`. */
  private source = new Int32Array(64)
  private target = new Int32Array(64)
  private share = new Float64Array(64)
  private factorSize = 0

  constructor(capacity: number) {
    this.ground = new Float64Array(capacity)
    this.first = new Int32Array(capacity)
    this.entries = new Int32Array(capacity)
    this.placeOf = new Int32Array(capacity)
    this.pivot = new Float64Array(capacity)
    this.waiting = new Int32Array(capacity)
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
    const { waiting } = this
    for (let v = 0; v < count; v++) waiting[v] = v
    this.count = count
    this.factorSize = 0
    for (let left = count, mostDegree = 2; left > 0; mostDegree += 1 + (mostDegree >> 2)) {
      let kept = 0
      for (let i = 0; i < left; i++) {
        const v = waiting[i]
        const degree = this.tidy(v)
        if (degree > mostDegree) waiting[kept++] = v
        else this.eliminate(v, degree)
      }
      left = kept
    }
  }

  /** Overwrites the right-hand side with the solution. */
  solve(load: Float64Array): void {
    const { source, target, share, pivot, count, factorSize } = this
    for (let i = 0; i < factorSize; i++) load[target[i]] += share[i] * load[source[i]]
    for (let v = 0; v < count; v++) load[v] /= pivot[v]
    for (let i = factorSize - 1; i >= 0; i--) load[source[i]] += share[i] * load[target[i]]
  }

  /** Leaves one entry for each remaining neighbour, and returns their number. */
  private tidy(v: number): number {
    const { first, next, neighbour, conductance, entries, placeOf, pivot } = this
    let degree = 0
    let list = -1
    for (let at = first[v], following; at >= 0; at = following) {
      following = next[at]
      const u = neighbour[at]
      if (pivot[u] > 0) continue
      const place = placeOf[u]
      if (place < degree && neighbour[entries[place]] === u) {
        conductance[entries[place]] += conductance[at]
        continue
      }
      next[at] = list
      placeOf[u] = degree
      entries[degree++] = list = at
    }
    first[v] = list
    return degree
  }

  private eliminate(v: number, degree: number): void {
    const { ground, entries, neighbour, conductance } = this
    let pivot = ground[v]
    for (let i = 0; i < degree; i++) pivot += conductance[entries[i]]
    this.pivot[v] = pivot || Infinity
    for (let i = 0; i < degree; i++) {
      const u = neighbour[entries[i]]
      const share = conductance[entries[i]] / pivot
      ground[u] += share * ground[v]
      this.source[this.factorSize] = v
      this.target[this.factorSize] = u
      this.share[this.factorSize++] = share
      for (let j = 0; j < i; j++)
        this.connect(u, neighbour[entries[j]], share * conductance[entries[j]])
    }
  }

  /** The factor has fewer entries than the lists, so it grows with them. */
  private grow(): void {
    this.next = doubled(this.next, Int32Array)
    this.neighbour = doubled(this.neighbour, Int32Array)
    this.conductance = doubled(this.conductance, Float64Array)
    this.source = doubled(this.source, Int32Array)
    this.target = doubled(this.target, Int32Array)
    this.share = doubled(this.share, Float64Array)
  }
}
