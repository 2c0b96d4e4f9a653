import { find, separate } from '../trees/disjoint-sets'
import type { Links } from '../trees/links'
import type { TreeProjection } from '../trees/projection'
import { GroundedSystem } from '../trees/grounded-system'
import type { Nesting } from './nesting'

/** Keeps the system regular where all weights at a node have rounded to 0 or 1. */
const LEAST_GROUND = 1e-13
const LEAST_CONDUCTANCE = 1e-18
const CROSSING = 1e-13

/**
 * Newton's step for the node potentials, with each minor's level following so that its total weight
 * stays right. The Hessian is the Laplacian of the graph that joins every node to the minors of its
 * incoming arcs. Minors whose levels would cross are tied together and the step is solved again;
 * without that it jumps over valleys as thin as the smallest weights.
 */
export class NewtonStep {
  /** Entry v raises the potential of node v, and entry `nodeCount` + m lowers the level of minor m. */
  readonly change: Float64Array

  private readonly system: GroundedSystem
  private readonly minors: TreeProjection
  /** Disjoint sets of minors, each named by its outermost. */
  private readonly tied: Int32Array
  /** Levels on the way to the step that are still in order. */
  private readonly reached: Float64Array
  private readonly busy: Uint8Array
  /** In pairs, the arcs of the minors that are left out of the system. */
  private readonly seriesArcs: Int32Array

  constructor(
    private readonly head: Int32Array,
    private readonly links: Links,
    private readonly nesting: Nesting,
    private readonly gradient: Float64Array,
    private readonly curvature: Float64Array
  ) {
    this.system = new GroundedSystem(2 * links.nodeCount)
    this.change = new Float64Array(2 * links.nodeCount)
    this.minors = nesting.minors
    this.tied = new Int32Array(links.nodeCount)
    this.reached = new Float64Array(links.nodeCount)
    this.busy = new Uint8Array(links.nodeCount)
    this.seriesArcs = new Int32Array(2 * links.nodeCount)
  }

  /**
   * No potential changes by much more than `radius`. Tying minors one by one, at the first crossing
   * each time, always gives an ascent. Tying many pairs at once nearly always does, in far fewer
   * solves, and after `solvesInPairs` of those, larger groups are tied too. Returns whether any were.
   */
  compute(radius: number, solvesInPairs: number | 'one by one'): boolean {
    const oneByOne = solvesInPairs === 'one by one'
    const { minors } = this
    this.nesting.update()
    separate(this.tied, minors.minorCount)
    this.reached.set(minors.level)
    for (let solves = 1; ; solves++) {
      this.solve(radius)
      if (!this.tieCrossings(oneByOne, !oneByOne && solves > solvesInPairs)) return solves > 1
    }
  }

  /** Gives the undirected projection the minors that the full step is expected to lead to. */
  mergeTied(): void {
    const { minors, reached, change } = this
    for (let m = 0; m < minors.minorCount; m++)
      reached[m] = minors.level[m] - change[this.links.nodeCount + m]
    minors.regroup(this.tied, reached)
  }

  private solve(radius: number): void {
    const { head, gradient, curvature, system, tied, busy: inGroup, seriesArcs } = this
    const { nodeCount, linkOf, members } = this.links
    const { order, start, minorOf, minorCount, level } = this.minors
    const load = this.change.fill(0)
    system.clear()
    inGroup.fill(0)
    for (let v = 0; v < nodeCount; v++) {
      load[v] = gradient[v]
      system.ground[v] = Math.abs(gradient[v]) / radius + LEAST_GROUND
    }
    for (let m = minorCount - 1; m >= 0; m--) {
      if (tied[m] !== m) inGroup[m] = inGroup[(tied[m] = tied[tied[m]])] = 1
    }
    let inSeries = 0
    for (let m = 0; m < minorCount; m++) {
      const first = members.start[order[start[m]]]
      const twoArcs =
        start[m + 1] === start[m] + 1 && members.start[order[start[m]] + 1] === first + 2
      if (twoArcs && !inGroup[m]) {
        // Most minors are the two directions of one link, which join their heads in series.
        const p = members.edges[first]
        const q = members.edges[first + 1]
        if (head[p] !== head[q] && curvature[p] + curvature[q] > LEAST_CONDUCTANCE) {
          const conductance = (curvature[p] * curvature[q]) / (curvature[p] + curvature[q])
          if (conductance > LEAST_CONDUCTANCE) system.connect(head[p], head[q], conductance)
          seriesArcs[inSeries++] = p
          seriesArcs[inSeries++] = q
          continue
        }
      }
      const group = nodeCount + tied[m]
      const lead = level[m] - level[tied[m]]
      for (let i = start[m]; i < start[m + 1]; i++) {
        for (let j = members.start[order[i]]; j < members.start[order[i] + 1]; j++) {
          const arc = members.edges[j]
          if (curvature[arc] < LEAST_CONDUCTANCE) continue
          load[head[arc]] += curvature[arc] * lead
          load[group] -= curvature[arc] * lead
          system.connect(head[arc], group, curvature[arc])
        }
      }
    }
    system.factor(nodeCount + minorCount)
    system.solve(load)
    for (let i = 0; i < inSeries; i += 2) {
      const p = seriesArcs[i]
      const q = seriesArcs[i + 1]
      load[nodeCount + minorOf[linkOf[p]]] =
        (curvature[p] * load[head[p]] + curvature[q] * load[head[q]]) /
        (curvature[p] + curvature[q])
    }
    for (let m = 0; m < minorCount; m++) {
      load[nodeCount + m] = load[nodeCount + tied[m]] + (level[m] - level[tied[m]])
    }
  }

  private tieCrossings(oneByOne: boolean, inCrowds: boolean): boolean {
    const { change, tied, reached, busy } = this
    const { inner, outer, count } = this.nesting
    const { level, minorCount } = this.minors
    const { nodeCount } = this.links
    const crossings: { a: number; b: number; when: number }[] = []
    for (let i = 0; i < count; i++) {
      const a = inner[i]
      const b = outer[i]
      const over = level[a] - level[b] - (change[nodeCount + a] - change[nodeCount + b])
      if (over <= CROSSING || tied[a] === tied[b]) continue
      const gap = Math.max(0, reached[b] - reached[a])
      crossings.push({ a: tied[a], b: tied[b], when: gap / (gap + over) })
    }
    if (crossings.length === 0) return false
    crossings.sort((p, q) => p.when - q.when)
    for (let m = 0; m < minorCount; m++) {
      reached[m] += crossings[0].when * (level[m] - change[nodeCount + m] - reached[m])
    }
    busy.fill(0)
    for (const { a, b } of crossings) {
      if (busy[a] + busy[b] < (inCrowds ? 2 : 1)) {
        const [u, v] = [find(tied, a), find(tied, b)]
        tied[Math.min(u, v)] = Math.max(u, v)
      }
      busy[a] = busy[b] = 1
      if (oneByOne) break
    }
    return true
  }
}
