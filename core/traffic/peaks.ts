import { largestMagnitude } from '../choices/parts/vectors'
import { arcName } from '../model/topology'
import type { AnalysisResult, PeakStats } from '../model/traffic'
import type { ReportProgress } from '../replay/trials/progress'
import { routerOf, UNSTEERED, type Steering } from './router'
import type { Epoch, Traffic } from './traffic'

export const LOAD_CAVEAT =
  'These figures come from routing past traffic over a model of the IGP, with equal ECMP splits at each hop. Real routers split by flow, and a traffic matrix hides bursts that are shorter than its interval.'

/** Matrices from `from` up to, not including, `until`. */
export interface Matrices {
  from: number
  until: number
}

export const allMatrices = ({ demands }: Traffic): Matrices => ({
  from: 0,
  until: demands.times.length
})

/** By matrix: the peak, and the arc that has it. That is -1 where nothing is carried. */
export class Peaks {
  readonly peaks: Float64Array
  readonly arcs: Int32Array

  constructor(matrices: number) {
    this.peaks = new Float64Array(matrices).fill(NaN)
    this.arcs = new Int32Array(matrices)
  }

  note(matrix: number, utilisation: ArrayLike<number>): void {
    let busiest = 0
    for (let arc = 1; arc < utilisation.length; arc++)
      if (utilisation[arc] > utilisation[busiest]) busiest = arc
    this.peaks[matrix] = utilisation[busiest]
    this.arcs[matrix] = utilisation[busiest] > 0 ? busiest : -1
  }
}

/** Rounding must not put a link that is exactly at the limit above it. */
export const isAbove = (utilisation: number, limit: number): boolean =>
  utilisation > limit * (1 + 1e-9) + 1e-12

/** The rule of every capacity check: no link goes above the limit, and none that was there gets worse. */
export const overloads = (before: number, after: number, limit: number): boolean =>
  isAbove(after, Math.max(before, limit))

/** Whether a routing lowers the peak, and leaves no more traffic beyond the links' capacity. All are by arc. */
export function isRelief(
  before: Float64Array,
  after: Float64Array,
  capacity: Float64Array
): boolean {
  const overflow = (utilisation: Float64Array): number =>
    utilisation.reduce((sum, one, arc) => (one > 1 ? sum + (one - 1) * capacity[arc] : sum), 0)
  return (
    isAbove(largestMagnitude(before), largestMagnitude(after)) &&
    !isAbove(overflow(after), overflow(before))
  )
}

/** The epochs, cut to these matrices. */
export const epochsIn = ({ epochs }: Traffic, { from, until }: Matrices): Epoch[] =>
  epochs
    .map((one) => ({ ...one, from: Math.max(one.from, from), until: Math.min(one.until, until) }))
    .filter((one) => one.from < one.until)

/** Visits each matrix in order, with the utilisation by arc. That array is used again for the next. */
export function forEachLoad(
  traffic: Traffic,
  visit: (matrix: number, utilisation: Float64Array) => void,
  {
    steering = UNSTEERED,
    matrices = allMatrices(traffic),
    reportProgress
  }: { steering?: Steering; matrices?: Matrices; reportProgress?: ReportProgress } = {}
): void {
  const utilisation = new Float64Array(traffic.capacity.length)
  for (const epoch of epochsIn(traffic, matrices)) {
    const router = routerOf(traffic, epoch, steering)
    for (let matrix = epoch.from; matrix < epoch.until; matrix++) {
      reportProgress?.((matrix - matrices.from) / (matrices.until - matrices.from))
      visit(matrix, router.utilisation(matrix, utilisation))
    }
  }
}

export function peaksOf(traffic: Traffic, options?: Parameters<typeof forEachLoad>[2]): Peaks {
  const peaks = new Peaks(traffic.demands.times.length)
  forEachLoad(traffic, (matrix, utilisation) => peaks.note(matrix, utilisation), options)
  return peaks
}

export function statsOf(
  traffic: Traffic,
  { peaks, arcs }: Pick<Peaks, 'peaks' | 'arcs'>,
  limit: number,
  { from, until } = allMatrices(traffic)
): PeakStats {
  let [sum, worst, overLimit] = [0, from, 0]
  for (let matrix = from; matrix < until; matrix++) {
    sum += peaks[matrix]
    if (peaks[matrix] > peaks[worst]) worst = matrix
    if (isAbove(peaks[matrix], limit)) overLimit++
  }
  return {
    meanPeak: sum / (until - from),
    worstPeak: peaks[worst],
    worstMatrix: worst,
    worstTime: traffic.demands.times[worst],
    busiestLink: arcs[worst] < 0 ? null : arcName(traffic.topology, arcs[worst]),
    overLimit
  }
}

/** What every result says of its input. */
export function aboutTraffic(
  { period, demands }: Traffic,
  maxUtilisation: number
): Pick<AnalysisResult, 'period' | 'matrices' | 'demands' | 'maxUtilisation' | 'caveat'> {
  return {
    ...{ period, maxUtilisation, caveat: LOAD_CAVEAT },
    ...{ matrices: demands.times.length, demands: demands.sources.length }
  }
}
