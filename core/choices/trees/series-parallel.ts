import type { Digraph } from '../../graph/digraph'

/** Edges lighter than this are never drawn. */
const NEGLIGIBLE = 1e-10

/** An edge of the graph, or one that stands for several. */
export interface Strand {
  readonly tail: number
  readonly head: number
  readonly weight: number
  /** Exponential with mean 1, independent of all other live strands' clocks. Early ones get drawn. */
  readonly clock: number
  drawn: boolean
}

/** Reverses the order of exponential variables, and keeps their distribution. */
const mirror = (clock: number): number => -Math.log(-Math.expm1(-clock))

/** Whether the first clock runs out first at these rates, and a new clock that is independent of it. */
function race(a: number, aRate: number, b: number, bRate: number): [boolean, number] {
  const [p, q] = [Math.max(aRate, NEGLIGIBLE ** 2), Math.max(bRate, NEGLIGIBLE ** 2)]
  return [a / p < b / q, Math.min(a / p, b / q) * (p + q)]
}

/**
 * Removes parallel edges, leaves and nodes with two neighbours from a point of a tree polytope.
 * Invariant: a tree with the right marginals on what remains expands to one with the right marginals
 * on all edges. Real backbones lose most of their nodes here, and points near one tree lose all.
 */
export class SeriesParallel {
  private readonly edges: Strand[]
  /** For each node and neighbour, the strand from that neighbour. Null if only the reverse exists. */
  private readonly from: Map<number, Strand | null>[]
  private readonly expansions: (() => void)[] = []

  /** `root` is -1 if the graph is undirected. */
  constructor(
    graph: Digraph,
    private readonly root: number,
    usage: Float64Array,
    uniforms: Float64Array
  ) {
    this.from = Array.from({ length: graph.nodeCount }, () => new Map())
    this.edges = Array.from(usage, (weight, e) =>
      this.add(graph.tail[e], graph.head[e], weight, -Math.log1p(-uniforms[e]))
    )
    const waiting = [...this.from.keys()]
    for (const v of waiting) {
      if (v === root || this.from[v].size > 2) continue
      const neighbours = [...this.from[v].keys()].sort((a, b) => a - b)
      if (root < 0) this.bypassUndirected(v, neighbours)
      else this.bypassDirected(v, neighbours)
      for (const u of neighbours) this.from[u].delete(v)
      this.from[v].clear()
      waiting.push(...neighbours)
    }
  }

  /** What remains, on nodes numbered afresh. The root, if any, is node 0. */
  core(): { graph: Digraph; strands: Strand[] } {
    const { from, root } = this
    let nodeCount = root < 0 ? 0 : 1
    const label = from.map((around, v) => (v === root || around.size === 0 ? 0 : nodeCount++))
    const strands: Strand[] = []
    from.forEach((around, v) =>
      around.forEach((strand) => strand?.head === v && strands.push(strand))
    )
    const tail = Int32Array.from(strands.map((strand) => label[strand.tail]))
    const head = Int32Array.from(strands.map((strand) => label[strand.head]))
    return { graph: { nodeCount, tail, head }, strands }
  }

  /** Once the core's strands are drawn: which edges of the graph are. */
  expand(): boolean[] {
    for (const expansion of this.expansions.reverse()) expansion()
    return this.edges.map(({ drawn }) => drawn)
  }

  private add(tail: number, head: number, weight: number, clock: number): Strand {
    const strand = { tail, head, weight, clock, drawn: false }
    if (weight < NEGLIGIBLE) return strand
    let live = strand
    const twin = this.from[head].get(tail)
    if (twin) {
      const [wins, joint] = race(clock, weight, twin.clock, twin.weight)
      live = { tail, head, weight: weight + twin.weight, clock: joint, drawn: false }
      this.expansions.push(() => ((wins ? strand : twin).drawn = live.drawn))
    }
    this.from[head].set(tail, live)
    this.from[tail].set(head, this.root < 0 ? live : (this.from[tail].get(head) ?? null))
    return strand
  }

  /** Of two edges in series at most one is missing, so what they lack of 1 adds up. */
  private bypassUndirected(v: number, [a, b]: number[]): void {
    const first = this.from[v].get(a)
    const second = this.from[v].get(b)
    if (first) first.drawn = true
    if (!first || !second) return
    const [firstGoes, joint] = race(
      mirror(first.clock),
      1 - first.weight,
      mirror(second.clock),
      1 - second.weight
    )
    this.expansions.push(() => {
      first.drawn = through.drawn || !firstGoes
      second.drawn = through.drawn || firstGoes
    })
    const through = this.add(a, b, first.weight + second.weight - 1, mirror(joint))
  }

  /** The tree runs a → v → b, or b → v → a, or ends at v by what those two leave of its arcs in. */
  private bypassDirected(v: number, neighbours: number[]): void {
    const sides: { entry: Strand; exit?: Strand | null; through?: Strand }[] = []
    this.expansions.push(() => {
      const passed = sides.find(({ through }) => through?.drawn)
      if (passed?.exit) passed.entry.drawn = passed.exit.drawn = true
      else if (sides.length > 0) {
        const [p, q] = sides.map(
          ({ entry, exit }) => entry.clock / Math.max(0, entry.weight - (exit?.weight ?? 0))
        )
        sides[q < p ? 1 : 0].entry.drawn = true
      }
    })
    neighbours.forEach((near, side) => {
      const far = neighbours.at(1 - side) ?? near
      const entry = this.from[v].get(near)
      const exit = far === near ? null : this.from[far].get(v)
      if (!entry) return
      sides.push({
        entry,
        exit,
        through: exit ? this.add(near, far, exit.weight, exit.clock) : undefined
      })
    })
  }
}
