import type { Digraph } from '../../graph/digraph'
import { planElimination, type EliminationPlan } from './elimination-plan'

/** Ratios stay within this factor of 1, and shares above its inverse cube, so nothing underflows. */
const DRIFT = 1e40
const LEAST_SHARE = DRIFT ** -3

function logAdd(a: number, b: number): number {
  const top = Math.max(a, b)
  const gap = Math.min(a, b) - top
  return gap > -37 ? top + Math.log1p(Math.exp(gap)) : top
}

function shareOf(logPart: number, logWhole: number): number {
  if (logPart === -Infinity) return 0
  return logPart === logWhole ? 1 : Math.max(LEAST_SHARE, Math.exp(logPart - logWhole))
}

/**
 * The distribution P(T) ∝ exp(theta · T) on arborescences, by Tutte's matrix-tree theorem.
 *
 * Eliminating node v, whose arcs in weigh D together, multiplies the normaliser by D and replaces
 * each detour u → v → z by an arc of weight w(u, v) w(v, z) / D. Nothing is subtracted, so this can
 * run on logarithms at any spread of weights. That is done at an anchor, which fixes each term's share
 * of its sum; points near the anchor need only ratios to it. The marginals are the derivatives of the
 * log normaliser, and come from running the same steps backwards.
 */
export class MatrixTree {
  private readonly plan: EliminationPlan
  private readonly anchor: Float64Array
  private anchorNormaliser = 0
  private readonly arcShare: Float64Array
  private readonly pivotShare: Float64Array
  private readonly detourShare: Float64Array
  /** Weights over those at the anchor. */
  private readonly arcRatio: Float64Array
  private readonly ratio: Float64Array
  private readonly pivotRatio: Float64Array
  /** A slot's marginal over its ratio. */
  private readonly density: Float64Array

  /** An `undirected` graph has one edge for each pair of opposite arcs. */
  constructor(
    graph: Digraph,
    root: number,
    readonly undirected: boolean,
    oneEntry?: Uint8Array
  ) {
    this.plan = planElimination(graph, root, oneEntry)
    const { slotCount, detours } = this.plan
    this.anchor = new Float64Array(graph.tail.length)
    this.arcShare = new Float64Array(graph.tail.length)
    this.pivotShare = new Float64Array(slotCount)
    this.detourShare = new Float64Array(2 * detours.length)
    this.arcRatio = new Float64Array(graph.tail.length)
    this.ratio = new Float64Array(slotCount)
    this.pivotRatio = new Float64Array(graph.nodeCount - 1)
    this.density = new Float64Array(slotCount)
  }

  /** Writes each edge's marginal, returns the log normaliser, and makes `theta` the anchor. */
  marginals(theta: Float64Array, marginals: Float64Array): number {
    this.moveAnchor(theta)
    this.arcRatio.fill(1)
    const logNormaliser = this.eliminate()
    this.restore(marginals)
    return logNormaliser
  }

  /** The same, several times faster while `theta` stays near the anchor. */
  nearby(theta: Float64Array, marginals: Float64Array): number {
    const { anchor, arcRatio } = this
    for (let a = 0; a < theta.length; a++) {
      if (theta[a] === anchor[a]) arcRatio[a] = 1
      else if (theta[a] === -Infinity) arcRatio[a] = 0
      else if (Math.abs(theta[a] - anchor[a]) < 90) arcRatio[a] = Math.exp(theta[a] - anchor[a])
      else return this.marginals(theta, marginals)
    }
    const logNormaliser = this.eliminate()
    if (Number.isNaN(logNormaliser)) return this.marginals(theta, marginals)
    this.restore(marginals)
    return logNormaliser
  }

  private moveAnchor(theta: Float64Array): void {
    const { ratio: weight, pivotRatio: pivot, pivotShare, detourShare, undirected } = this
    const { start, pivotStop, detours, slotOf } = this.plan
    this.anchor.set(theta)
    this.anchorNormaliser = 0
    weight.fill(-Infinity)
    for (let a = 0; a < slotOf.length; a++) {
      weight[slotOf[a]] = logAdd(weight[slotOf[a]], theta[a])
      if (undirected) weight[slotOf[a] ^ 1] = weight[slotOf[a]]
    }
    for (let step = 0, at = 0; step < pivot.length; step++) {
      let total = -Infinity
      for (let i = start[step]; i < pivotStop[step]; i += 2) total = logAdd(total, weight[i])
      for (let i = start[step]; i < pivotStop[step]; i += 2)
        pivotShare[i] = shareOf(weight[i], total)
      this.anchorNormaliser += total
      for (let i = start[step]; i < start[step + 1]; i += 2) {
        for (let j = start[step]; j < i; j += 2, at++) {
          const slot = detours[at]
          detourShare[2 * at] = weight[i] - total + weight[j + 1]
          detourShare[2 * at + 1] = weight[j] - total + weight[i + 1]
          weight[slot] = logAdd(weight[slot], detourShare[2 * at])
          weight[slot + 1] = undirected
            ? weight[slot]
            : logAdd(weight[slot + 1], detourShare[2 * at + 1])
        }
      }
    }
    for (let i = 0; i < detourShare.length; i++) {
      detourShare[i] = shareOf(detourShare[i], weight[detours[i >> 1] + (i & 1)])
    }
    for (let a = 0; a < slotOf.length; a++) this.arcShare[a] = shareOf(theta[a], weight[slotOf[a]])
  }

  /** Returns the log normaliser, or NaN if the ratios have drifted too far. */
  private eliminate(): number {
    const { ratio, arcRatio, arcShare, pivotRatio, pivotShare, detourShare, undirected } = this
    const { start, detours, slotOf } = this.plan
    ratio.fill(0)
    for (let a = 0; a < slotOf.length; a++) {
      ratio[slotOf[a]] += arcShare[a] * arcRatio[a]
      if (undirected) ratio[slotOf[a] ^ 1] = ratio[slotOf[a]]
    }
    let logNormaliser = this.anchorNormaliser
    let product = 1
    for (let step = 0, at = 0; step < pivotRatio.length; step++) {
      const from = start[step]
      const to = start[step + 1]
      let pivot = 0
      for (let i = from; i < to; i++) {
        if (ratio[i] > DRIFT || (ratio[i] < 1 / DRIFT && ratio[i] > 0)) return NaN
        pivot += pivotShare[i] * ratio[i]
      }
      if (pivot < 1 / DRIFT) return NaN
      pivotRatio[step] = pivot
      product *= pivot
      if (product > DRIFT || product < 1 / DRIFT) {
        logNormaliser += Math.log(product)
        product = 1
      }
      for (let i = from + 2; i < to; i += 2) {
        const into = ratio[i] / pivot
        if (undirected) {
          // The two slots of a pair hold the same numbers, so one product serves both.
          for (let j = from; j < i; j += 2, at++) {
            const slot = detours[at]
            ratio[slot + 1] = ratio[slot] += detourShare[2 * at] * into * ratio[j]
          }
          continue
        }
        const out = ratio[i + 1] / pivot
        for (let j = from; j < i; j += 2, at++) {
          const slot = detours[at]
          ratio[slot] += detourShare[2 * at] * into * ratio[j + 1]
          ratio[slot + 1] += detourShare[2 * at + 1] * out * ratio[j]
        }
      }
    }
    return logNormaliser + Math.log(product)
  }

  private restore(marginals: Float64Array): void {
    const { ratio, density, pivotRatio, pivotShare, detourShare, undirected } = this
    const { start, detours, slotOf } = this.plan
    density.fill(0)
    for (let step = pivotRatio.length - 1, at = detours.length; step >= 0; step--) {
      const from = start[step]
      const to = start[step + 1]
      const inverse = 1 / pivotRatio[step]
      let detoured = 0
      for (let i = to - 2; i > from; i -= 2) {
        let into = 0
        let out = 0
        if (undirected) {
          // The even slot of a pair gathers the density of both.
          const own = ratio[i] * inverse
          for (let j = i - 2; j >= from; j -= 2) {
            const through = density[detours[--at]] * detourShare[2 * at]
            into += through * ratio[j]
            density[j] += through * own
          }
          into *= inverse
        } else {
          for (let j = i - 2; j >= from; j -= 2) {
            const slot = detours[--at]
            const there = density[slot] * detourShare[2 * at] * inverse
            const back = density[slot + 1] * detourShare[2 * at + 1] * inverse
            into += there * ratio[j + 1]
            out += back * ratio[j]
            density[j + 1] += there * ratio[i]
            density[j] += back * ratio[i + 1]
          }
        }
        density[i] += into
        density[i + 1] += out
        detoured += into * ratio[i] + out * ratio[i + 1]
      }
      for (let i = from; i < to; i += 2) density[i] += (1 - detoured) * inverse * pivotShare[i]
    }
    for (let a = 0; a < slotOf.length; a++) {
      const own = density[undirected ? slotOf[a] & ~1 : slotOf[a]]
      marginals[a] = Math.max(0, Math.min(1, own * this.arcShare[a] * this.arcRatio[a]))
    }
  }
}
