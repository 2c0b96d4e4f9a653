import type { Digraph } from '../../graph/digraph'

/** Edges lighter than this are never drawn. */
const NEGLIGIBLE = 1e-10

/** What a reduction leaves of a graph, on nodes numbered afresh. The root, if any, is node 0. */
export interface Core extends Digraph {
  /** The edge of the whole graph that is drawn exactly when each of these is. */
  readonly edges: Int32Array
  readonly weights: Float64Array
  /** Independent, and exponential with mean 1. Edges with early clocks get drawn. */
  readonly clocks: Float64Array
}

export const emptyCore = (nodeCount: number, edgeCount: number): Core => ({
  nodeCount,
  tail: new Int32Array(edgeCount),
  head: new Int32Array(edgeCount),
  edges: new Int32Array(edgeCount),
  weights: new Float64Array(edgeCount),
  clocks: new Float64Array(edgeCount)
})

/** Reverses the order of exponential variables, and keeps their distribution. */
const mirror = (clock: number): number => -Math.log(-Math.expm1(-clock))

/**
 * Removes parallel edges, leaves and nodes with two neighbours from a point of a tree polytope.
 * Invariant: a tree with the right marginals on what remains expands to one with the right marginals
 * on all edges. Real backbones lose most of their nodes here, and points near one tree lose all.
 *
 * Where two edges become one, a race of their clocks decides which of them stands for both. The time
 * of the finish is independent of the winner, so it serves as the winner's new clock.
 */
export class SeriesParallel {
  /** Marks the edges drawn so far. The caller adds those of the core. */
  readonly drawn: Uint8Array

  private readonly weight: Float64Array
  private readonly clock: Float64Array
  /** Each pair of neighbours has two halves, `half` and `half ^ 1`, in linked lists at its nodes. */
  private readonly first: Int32Array
  private readonly next: Int32Array
  private readonly across: Int32Array
  /** The edge from the far node of each half, or -1. */
  private readonly entering: Int32Array
  private halfCount = 0
  /** Halves that lead to a removed node stay in their lists, but are not counted here. */
  private readonly degree: Int32Array
  private readonly removed: Uint8Array
  /** Five edges, or -1, for each directed bypass: entry and exit of both ways, and a leaf's entry. */
  private readonly bypasses: number[] = []

  /** `root` is -1 if the graph is undirected. */
  constructor(
    private readonly graph: Digraph,
    private readonly root: number
  ) {
    const { nodeCount } = graph
    const edgeCount = graph.tail.length
    this.drawn = new Uint8Array(edgeCount)
    this.weight = new Float64Array(edgeCount)
    this.clock = new Float64Array(edgeCount)
    this.first = new Int32Array(nodeCount)
    this.next = new Int32Array(2 * (edgeCount + nodeCount))
    this.across = new Int32Array(this.next.length)
    this.entering = new Int32Array(this.next.length)
    this.degree = new Int32Array(nodeCount)
    this.removed = new Uint8Array(nodeCount)
  }

  reduce(usage: Float64Array, uniforms: Float64Array): Core {
    const { first, next, across, degree, removed, root } = this
    const { nodeCount, tail, head } = this.graph
    this.drawn.fill(0)
    this.weight.set(usage)
    first.fill(-1)
    degree.fill(0)
    removed.fill(0)
    this.halfCount = this.bypasses.length = 0
    for (let e = 0; e < usage.length; e++) {
      if (usage[e] < NEGLIGIBLE) continue
      this.clock[e] = -Math.log1p(-uniforms[e])
      this.add(e, tail[e], head[e])
    }
    const waiting: number[] = []
    for (let v = 0; v < nodeCount; v++) waiting.push(v)
    for (let i = 0; i < waiting.length; i++) {
      const v = waiting[i]
      if (v === root || removed[v] || degree[v] > 2) continue
      removed[v] = 1
      // The halves to the lower and the higher neighbour. A leaf has only the first.
      let lower = -1
      let higher = -1
      for (let half = first[v]; half >= 0; half = next[half]) {
        if (removed[across[half]]) continue
        degree[across[half]]--
        if (lower >= 0 && across[lower] < across[half]) higher = half
        else {
          higher = lower
          lower = half
        }
      }
      if (lower < 0) continue
      if (root < 0) this.bypassUndirected(lower, higher)
      else this.bypassDirected(lower, higher)
      waiting.push(across[lower])
      if (higher >= 0) waiting.push(across[higher])
    }
    return this.core()
  }

  /** Once the core is drawn, adds the arcs into the nodes that were bypassed. */
  expand(): void {
    const { bypasses, drawn } = this
    const isDrawn = (arc: number): boolean => arc >= 0 && drawn[arc] === 1
    for (let at = bypasses.length - 5; at >= 0; at -= 5) {
      const way = isDrawn(bypasses[at + 1]) ? 0 : isDrawn(bypasses[at + 3]) ? 2 : 4
      if (bypasses[at + way] >= 0) drawn[bypasses[at + way]] = 1
    }
  }

  private core(): Core {
    const { across, entering, removed, root } = this
    let nodeCount = root < 0 ? 0 : 1
    const label = new Int32Array(removed.length)
    for (let v = 0; v < label.length; v++) if (v !== root && !removed[v]) label[v] = nodeCount++
    const halves: number[] = []
    for (let half = 0; half < this.halfCount; half += root < 0 ? 2 : 1) {
      if (entering[half] >= 0 && !removed[across[half]] && !removed[across[half ^ 1]])
        halves.push(half)
    }
    const core = emptyCore(nodeCount, halves.length)
    halves.forEach((half, i) => {
      core.tail[i] = label[across[half]]
      core.head[i] = label[across[half ^ 1]]
      core.edges[i] = entering[half]
      core.weights[i] = this.weight[entering[half]]
      core.clocks[i] = this.clock[entering[half]]
    })
    return core
  }

  private add(edge: number, tail: number, head: number): void {
    const { entering, weight, clock } = this
    if (weight[edge] < NEGLIGIBLE) return
    const half = this.halfBetween(head, tail)
    const twin = entering[half]
    let winner = edge
    if (twin >= 0) {
      winner = this.race(edge, clock[edge], weight[edge], twin, clock[twin], weight[twin])
      weight[winner] = weight[edge] + weight[twin]
    }
    entering[half] = winner
    if (this.root < 0) entering[half ^ 1] = winner
  }

  /** The half at `node` that leads to `far`. Makes them neighbours if they are not. */
  private halfBetween(node: number, far: number): number {
    const { first, next, across, entering, degree } = this
    if (degree[far] < degree[node]) return this.halfBetween(far, node) ^ 1
    for (let half = first[node]; half >= 0; half = next[half]) if (across[half] === far) return half
    const half = this.halfCount
    this.halfCount += 2
    across[half] = far
    across[half + 1] = node
    entering[half] = entering[half + 1] = -1
    next[half] = first[node]
    next[half + 1] = first[far]
    first[node] = half
    first[far] = half + 1
    degree[node]++
    degree[far]++
    return half
  }

  /** Returns the edge whose clock runs out first at these rates, and gives it its new clock. */
  private race(
    a: number,
    aClock: number,
    aRate: number,
    b: number,
    bClock: number,
    bRate: number
  ): number {
    const p = Math.max(aRate, NEGLIGIBLE ** 2)
    const q = Math.max(bRate, NEGLIGIBLE ** 2)
    const winner = aClock / p < bClock / q ? a : b
    this.clock[winner] = Math.min(aClock / p, bClock / q) * (p + q)
    return winner
  }

  /** Of two edges in series at most one is missing, so what they lack of 1 adds up. */
  private bypassUndirected(lower: number, higher: number): void {
    const { entering, across, weight, clock, drawn } = this
    const a = entering[lower]
    if (higher < 0) return void (drawn[a] = 1)
    const b = entering[higher]
    const inDoubt = this.race(
      a,
      mirror(clock[a]),
      1 - weight[a],
      b,
      mirror(clock[b]),
      1 - weight[b]
    )
    drawn[a + b - inDoubt] = 1
    clock[inDoubt] = mirror(clock[inDoubt])
    weight[inDoubt] = weight[a] + weight[b] - 1
    this.add(inDoubt, across[lower], across[higher])
  }

  /** The tree runs a → v → b, or b → v → a, or ends at v by what those two leave of its arcs in. */
  private bypassDirected(lower: number, higher: number): void {
    const { entering, across } = this
    const entry = entering[lower]
    if (higher < 0) return void this.bypasses.push(-1, -1, -1, -1, entry)
    const backEntry = entering[higher]
    const exit = entry < 0 ? -1 : entering[higher ^ 1]
    const backExit = backEntry < 0 ? -1 : entering[lower ^ 1]
    const endsByBack =
      entry < 0 ||
      (backEntry >= 0 && this.leafTime(backEntry, backExit) < this.leafTime(entry, exit))
    this.bypasses.push(entry, exit, backEntry, backExit, endsByBack ? backEntry : entry)
    if (exit >= 0) this.add(exit, across[lower], across[higher])
    if (backExit >= 0) this.add(backExit, across[higher], across[lower])
  }

  /** When the clock of `entry` runs out, at the weight that it does not pass on to `exit`. */
  private leafTime(entry: number, exit: number): number {
    const { clock, weight } = this
    return clock[entry] / Math.max(0, weight[entry] - (exit < 0 ? 0 : weight[exit]))
  }
}
