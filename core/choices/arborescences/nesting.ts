import { FundamentalCycles } from '../trees/fundamental-cycles'
import type { Links } from '../trees/links'
import type { TreeProjection } from '../trees/projection'

/**
 * The pairs of minors whose levels must keep their order. Levels are a valid dual solution as long as
 * one tree stays a minimum spanning tree under them, that is, no tree link's level exceeds that of a
 * link whose cycle it lies on.
 */
export class Nesting {
  /** Pair i says that minor `inner[i]` may not rise above minor `outer[i]`. */
  readonly inner: number[] = []
  readonly outer: number[] = []
  count = 0

  private version = -1
  private readonly cycles: FundamentalCycles
  private readonly lastOuter: Int32Array

  constructor(
    links: Links,
    readonly minors: TreeProjection
  ) {
    this.cycles = new FundamentalCycles(links)
    this.lastOuter = new Int32Array(links.nodeCount)
  }

  holds(): boolean {
    this.update()
    const { inner, outer, count } = this
    const { level } = this.minors
    for (let i = 0; i < count; i++) if (level[inner[i]] > level[outer[i]]) return false
    return true
  }

  update(): void {
    const { order, minorOf, version } = this.minors
    if (version === this.version) return
    this.version = version
    const { cycles, lastOuter } = this
    const { chords, cycle } = cycles
    cycles.grow(order)
    lastOuter.fill(-1)
    this.count = 0
    for (let c = 0; c < chords.length; c++) {
      const outer = minorOf[chords[c]]
      for (let i = cycles.trace(chords[c]) - 1; i >= 0; i--) {
        const inner = minorOf[cycle[i]]
        if (inner === outer || lastOuter[inner] === outer) continue
        lastOuter[inner] = outer
        this.inner[this.count] = inner
        this.outer[this.count++] = outer
      }
    }
  }
}
