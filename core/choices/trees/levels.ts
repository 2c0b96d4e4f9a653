import { CERTAIN_LOGIT, logistic } from '../parts/curves'
import type { Links } from './links'

/**
 * A divergence as the projection sees it. Each edge's weight is an increasing function of its
 * parameter plus a level, and all links of one minor share their level.
 */
export interface Levels {
  load(theta: Float64Array): void
  /**
   * Finds the level, known to lie in [floor, ceiling], at which the links `order[from..to)` weigh
   * `rank` in all, and writes each link's weight there.
   */
  findLevel(from: number, to: number, rank: number, floor: number, ceiling: number): number
  /** Writes the edges' weights, once every link has its level and `shifted` includes the levels. */
  spread(shifted: Float64Array, weights: Float64Array): void
}

/** Below this, a sum of exponentials may have lost terms to underflow. */
const FAINT = 1e-100

/** Relative entropy: weight = exp(theta + level). */
export class EntropyLevels implements Levels {
  /** A link's mass is `mass` exp(`offset`). The links of a block always share one offset. */
  private readonly mass: Float64Array
  private readonly offset: Float64Array
  private readonly edgeMass: Float64Array
  private theta: Float64Array = new Float64Array(0)

  constructor(
    private readonly links: Links,
    private readonly order: Int32Array,
    private readonly linkWeights: Float64Array
  ) {
    this.mass = new Float64Array(order.length)
    this.offset = new Float64Array(order.length)
    this.edgeMass = new Float64Array(links.linkOf.length)
  }

  load(theta: Float64Array): void {
    this.theta = theta
    this.mass.fill(0)
  }

  findLevel(from: number, to: number, rank: number): number {
    const { order, mass, linkWeights } = this
    if (to - from === 1 && this.links.linkOf.length === order.length) {
      // Most minors are one edge. Where every link is, its number is the edge's own.
      const edge = order[from]
      linkWeights[edge] = mass[edge] = this.edgeMass[edge] = 1
      return -this.theta[edge]
    }
    let total = 0
    for (let i = from; i < to; i++) total += mass[order[i]]
    if (total < FAINT) total = this.rescale(from, to)
    const factor = rank / total
    for (let i = from; i < to; i++) linkWeights[order[i]] = factor * mass[order[i]]
    return Math.log(factor) - this.offset[order[from]]
  }

  spread(_shifted: Float64Array, weights: Float64Array): void {
    const { mass, edgeMass, linkWeights } = this
    const { linkOf } = this.links
    for (let e = 0; e < linkOf.length; e++) {
      const link = linkOf[e]
      weights[e] = mass[link] > 0 ? Math.min(1, linkWeights[link] * (edgeMass[e] / mass[link])) : 0
    }
  }

  /** Takes the exponentials afresh, relative to the largest in the run, and returns their sum. */
  private rescale(from: number, to: number): number {
    const { order, theta, mass, edgeMass } = this
    const { start, edges } = this.links.members
    let top = -Infinity
    for (let i = from; i < to; i++) {
      for (let j = start[order[i]]; j < start[order[i] + 1]; j++) {
        if (theta[edges[j]] > top) top = theta[edges[j]]
      }
    }
    let total = 0
    for (let i = from; i < to; i++) {
      const link = order[i]
      let sum = 0
      for (let j = start[link]; j < start[link + 1]; j++) {
        const below = theta[edges[j]] - top
        sum += edgeMass[edges[j]] = below === 0 ? 1 : Math.exp(below)
      }
      this.offset[link] = top
      total += mass[link] = sum
    }
    return total
  }
}

/** Binary relative entropy: weight = logistic(theta + level). */
export class BinaryLevels implements Levels {
  private readonly logits: Float64Array
  private readonly odds: Float64Array
  private theta: Float64Array = new Float64Array(0)

  constructor(
    private readonly links: Links,
    private readonly order: Int32Array,
    private readonly linkWeights: Float64Array
  ) {
    this.logits = new Float64Array(links.linkOf.length)
    this.odds = new Float64Array(links.linkOf.length)
  }

  load(theta: Float64Array): void {
    this.theta = theta
  }

  findLevel(from: number, to: number, rank: number, floor: number, ceiling: number): number {
    const { order, theta, logits } = this
    const { start, edges } = this.links.members
    let count = 0
    for (let i = from; i < to; i++) {
      for (let j = start[order[i]]; j < start[order[i] + 1]; j++) logits[count++] = theta[edges[j]]
    }
    const bridge = ceiling < Infinity ? ceiling : CERTAIN_LOGIT - logits[0]
    // Where weights round to 0 and 1, only the bounds keep inner levels below outer ones.
    const level = Math.max(
      floor,
      Math.min(ceiling, count > rank ? this.solve(count, rank) : bridge)
    )
    for (let i = from; i < to; i++) {
      const link = order[i]
      let sum = 0
      for (let j = start[link]; j < start[link + 1]; j++) sum += logistic(theta[edges[j]] + level)
      this.linkWeights[link] = sum
    }
    return level
  }

  spread(shifted: Float64Array, weights: Float64Array): void {
    for (let e = 0; e < shifted.length; e++) weights[e] = logistic(shifted[e])
  }

  /**
   * The level at which the weight of the small logits equals what the `rank` largest lack of 1.
   * Newton's method runs on the log of that ratio, which is nearly linear and never cancels.
   */
  private solve(count: number, rank: number): number {
    const { logits, odds } = this
    if (count === 2) return -(logits[0] + logits[1]) / 2
    const small = count - rank
    selectSmallest(logits, count, small)
    let below = -Infinity
    let above = Infinity
    for (let i = 0; i < small; i++) below = Math.max(below, logits[i])
    for (let i = small; i < count; i++) above = Math.min(above, logits[i])
    for (let i = 0; i < small; i++) odds[i] = Math.exp(logits[i] - below)
    for (let i = small; i < count; i++) odds[i] = Math.exp(above - logits[i])
    const gap = Math.exp((below - above) / 2)
    let high = Math.log(2 * count)
    let low = -high
    let shift = 0
    for (let round = 0; round < 100; round++) {
      const rise = Math.exp(shift)
      let weight = 0
      let weightSlope = 0
      let lack = 0
      let lackSlope = 0
      for (let i = 0; i < small; i++) {
        const rest = 1 / (1 + gap * rise * odds[i])
        weight += odds[i] * rest
        weightSlope += odds[i] * rest * rest
      }
      for (let i = small; i < count; i++) {
        const rest = 1 / (1 + (gap / rise) * odds[i])
        lack += odds[i] * rest
        lackSlope += odds[i] * rest * rest
      }
      const excess = 2 * shift + Math.log(weight / lack)
      const step = -excess / (weightSlope / weight + lackSlope / lack)
      if (excess > 0) high = shift
      else low = shift
      shift += step
      if (Math.abs(step) < 1e-8) break
      if (shift <= low || shift >= high) shift = (low + high) / 2
    }
    return shift - (below + above) / 2
  }
}

/** Moves the `wanted` smallest of the first `count` values to the front (Hoare's selection). */
function selectSmallest(values: Float64Array, count: number, wanted: number): void {
  for (let left = 0, right = count - 1; left < right;) {
    const pivot = values[wanted]
    let i = left
    let j = right
    while (i <= j) {
      while (values[i] < pivot) i++
      while (values[j] > pivot) j--
      if (i > j) break
      const held = values[i]
      values[i++] = values[j]
      values[j--] = held
    }
    if (j < wanted) left = i
    if (wanted < i) right = j
  }
}
