import type { Sample } from './sample'

/** What a change adds to the utilisation of some arcs, in each matrix of a sample. No arc comes twice. */
export interface Effect {
  arcs: number[]
  deltas: Float64Array
}

/** A sum that falls below this share of itself has lost its digits, and is added up afresh. */
const CANCELLED = 1e-9

/**
 * The utilisation of every arc in a sample, with a smooth stand-in for the mean peak: the mean
 * p-norm. The peak alone would not reward relieving the second of two equally busy links.
 */
export class Loads {
  readonly utilisation: Float64Array
  readonly size: number
  /** p is 2 to this power. */
  private squarings = 4
  /** Each utilisation times its matrix's `scales`, to the power p. `sums` adds them up by matrix. */
  private readonly terms: Float64Array
  private readonly sums: Float64Array
  /** One over the peak, which keeps the terms within the range of a float. */
  private readonly scales: Float64Array
  /** By matrix: its norm, and how the mean norm grows with its sum. */
  private readonly norms: Float64Array
  private readonly weights: Float64Array
  private readonly peaks: Float64Array
  private readonly touched: Uint8Array
  /** The utilisation has changed since the terms were worked out. */
  private stale = true

  constructor({ today, size }: Sample) {
    this.utilisation = today.slice()
    this.size = size
    this.terms = new Float64Array(today.length)
    this.touched = new Uint8Array(today.length / size)
    ;[this.sums, this.scales, this.norms, this.weights, this.peaks] = Array.from(
      { length: 5 },
      () => new Float64Array(size)
    )
  }

  get norm(): number {
    this.refresh()
    return this.norms.reduce((sum, norm) => sum + norm) / this.size
  }

  get meanPeak(): number {
    this.refresh()
    return this.peaks.reduce((sum, peak) => sum + peak) / this.size
  }

  /** `power` is a power of 2. The higher it is, the closer the norm is to the peak. */
  sharpen(power: number): void {
    this.squarings = Math.log2(power)
    this.stale = true
  }

  apply({ arcs, deltas }: Effect): void {
    const { utilisation, size } = this
    for (let i = 0; i < arcs.length; i++)
      for (let s = 0; s < size; s++) utilisation[arcs[i] * size + s] += deltas[i * size + s]
    this.stale = true
  }

  /** How far the mean norm would fall. */
  gainOf({ arcs, deltas }: Effect): number {
    this.refresh()
    const { utilisation, terms, sums, scales, norms, size } = this
    const root = 2 ** -this.squarings
    let gain = 0
    for (let s = 0; s < size; s++) {
      let [added, removed] = [0, 0]
      for (let i = 0; i < arcs.length; i++) {
        const at = arcs[i] * size + s
        added += this.raised((utilisation[at] + deltas[i * size + s]) * scales[s])
        removed += terms[at]
      }
      let rest = sums[s] - removed
      if (rest + added < CANCELLED * sums[s]) rest = this.sumWithout(arcs, s)
      gain += norms[s] - (rest + added) ** root / scales[s]
    }
    return gain / size
  }

  meanPeakWith({ arcs, deltas }: Effect): number {
    this.refresh()
    const { utilisation, touched, size } = this
    for (const arc of arcs) touched[arc] = 1
    let sum = 0
    for (let s = 0; s < size; s++) {
      let peak = 0
      for (let i = 0; i < arcs.length; i++)
        peak = Math.max(peak, utilisation[arcs[i] * size + s] + deltas[i * size + s])
      for (let arc = 0; arc < touched.length && peak < this.peaks[s]; arc++)
        if (!touched[arc]) peak = Math.max(peak, utilisation[arc * size + s])
      sum += peak
    }
    for (const arc of arcs) touched[arc] = 0
    return sum / size
  }

  /** By arc: how the mean norm grows with one more bit per second in every matrix. */
  slopes(capacity: Float64Array): Float64Array {
    this.refresh()
    const { utilisation, terms, weights, size } = this
    const power = 2 ** this.squarings
    return capacity.map((bits, arc) => {
      let slope = 0
      for (let s = 0, at = arc * size; s < size; s++, at++)
        if (terms[at] > 0) slope += (weights[s] * power * terms[at]) / utilisation[at]
      return slope / bits
    })
  }

  /**
   * About how far the mean norm rises if `rates`, which are by matrix, cross an arc, of which
   * `present` times these rates are on it already and are first taken off.
   */
  priceOf(arc: number, rates: Float64Array, capacity: number, present = 0): number {
    this.refresh()
    const { utilisation, terms, scales, weights, size } = this
    let price = 0
    for (let s = 0, at = arc * size; s < size; s++, at++) {
      const share = rates[s] / capacity
      const without = utilisation[at] - present * share
      const before = present === 0 ? terms[at] : this.raised(without * scales[s])
      if (share > 0) price += weights[s] * (this.raised((without + share) * scales[s]) - before)
    }
    return price
  }

  private raised(ratio: number): number {
    // Tiny powers count for nothing, and subnormal numbers are slow.
    if (ratio < 0.1) return 0
    for (let i = 0; i < this.squarings; i++) ratio *= ratio
    return ratio
  }

  private sumWithout(arcs: number[], s: number): number {
    const { terms, touched, size } = this
    for (const arc of arcs) touched[arc] = 1
    let sum = 0
    for (let arc = 0; arc < touched.length; arc++) if (!touched[arc]) sum += terms[arc * size + s]
    for (const arc of arcs) touched[arc] = 0
    return sum
  }

  private refresh(): void {
    if (!this.stale) return
    this.stale = false
    const { utilisation, terms, size } = this
    const power = 2 ** this.squarings
    for (let s = 0; s < size; s++) {
      const peak = peakIn(utilisation, s, size)
      const scale = peak > 0 ? 1 / peak : 1
      let sum = 0
      for (let at = s; at < terms.length; at += size)
        sum += terms[at] = this.raised(utilisation[at] * scale)
      this.peaks[s] = peak
      this.scales[s] = scale
      this.sums[s] = sum
      this.norms[s] = sum ** (1 / power) / scale
      this.weights[s] = sum > 0 ? this.norms[s] / (power * sum * size) : 0
    }
  }
}

/** Of matrix `s`, among `size` that lie side by side. */
export function peakIn(utilisation: Float64Array, s: number, size: number): number {
  let peak = 0
  for (let at = s; at < utilisation.length; at += size)
    if (utilisation[at] > peak) peak = utilisation[at]
  return peak
}
