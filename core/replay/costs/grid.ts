import { IANAZone } from 'luxon'
import type { Grid } from '../../model/layout'
import type { Clock, CostSettings } from '../../model/log'

/** A log of steps has no days. Where one is needed, steps count as 5-minute polls. */
export const STEPS_A_DAY = 288

/** What a first pass over the readings learns of their times. */
export class TimeSurvey {
  earliest = Infinity
  /** The coarsest lattice that holds every time, in thousandths so that it stays whole. */
  private lattice = 0
  private first = NaN
  /** The times of a few series, up to about a million of each. */
  readonly samples = new Map<number, number[]>()

  add(time: number): void {
    if (time < this.earliest) this.earliest = time
    if (Number.isNaN(this.first)) this.first = time
    let rest = Math.round(Math.abs(time - this.first) * 1000)
    while (rest > 0) [this.lattice, rest] = [rest, this.lattice % rest]
  }

  get step(): number {
    return this.lattice / 1000
  }
}

// The 1e-9 keeps a time on a boundary from rounding into the interval before it.
export const intervalOf = (grid: Grid, time: number): number =>
  Math.floor((time - grid.origin + grid.lead) / grid.interval + 1e-9)

export const startOf = (grid: Grid, interval: number): number =>
  Math.round((grid.origin + interval * grid.interval) * 1000) / 1000

/** The time from which readings belong to the interval after this one. */
export const endOf = (grid: Grid, interval: number): number =>
  grid.origin + (interval + 1) * grid.interval - grid.lead

/** The inverse of `startOf`. */
export const intervalAt = (grid: Grid, start: number): number =>
  Math.round((start - grid.origin) / grid.interval)

const USUAL_SECONDS = [
  1, 2, 5, 10, 15, 20, 30, 60, 120, 180, 300, 600, 900, 1200, 1800, 3600, 7200, 21_600, 43_200,
  86_400
]

function median(values: number[]): number {
  return Float64Array.from(values).sort()[(values.length - 1) >> 1]
}

function gapsBetween(times: number[]): number[] {
  const sorted = Float64Array.from(times).sort()
  return Array.from(sorted.subarray(1), (time, i) => time - sorted[i]).filter((gap) => gap > 0)
}

function roundSpacing(spacing: number): number {
  const usual = USUAL_SECONDS.find((seconds) => Math.abs(spacing / (seconds * 1000) - 1) < 0.08)
  if (usual) return usual * 1000
  return spacing < 1000 ? Math.ceil(spacing) : Math.round(spacing / 1000) * 1000
}

/** Where in the interval a poller fires, or null if the times have no common phase. */
function pollingPhase(times: number[], interval: number): number | null {
  let x = 0
  let y = 0
  for (const time of times) {
    const angle = (2 * Math.PI * (time % interval)) / interval
    x += Math.cos(angle)
    y += Math.sin(angle)
  }
  if (Math.hypot(x, y) < 0.7 * times.length) return null
  const precision = interval / 10
  return Math.round(((Math.atan2(y, x) / (2 * Math.PI)) * interval) / precision) * precision
}

export function chooseGrid(survey: TimeSurvey, clock: Clock, settings: CostSettings): Grid {
  const { earliest, step } = survey
  const aligned = { origin: earliest, lead: 0, inferred: false }
  if (clock === 'step') return { ...aligned, interval: settings.interval ?? (step || 1) }
  if (settings.interval) {
    const midnight = -60_000 * IANAZone.create(settings.timeZone).offset(earliest)
    return { ...aligned, origin: midnight, interval: settings.interval }
  }
  const samples = [...survey.samples.values()]
  const regular = { ...aligned, interval: step || 60_000 }
  const gaps: number[][] = []
  for (const sample of samples) {
    const list = gapsBetween(sample)
    if (Math.abs(median(list) - step) < 1e-3) return regular
    if (list.length > 0) gaps.push(list)
  }
  if (gaps.length === 0) return regular
  // Centring the intervals on the polls keeps jitter from putting two in one and none in the next.
  const interval = roundSpacing(median(gaps.flat()))
  const phase = pollingPhase(samples.flat(), interval)
  return { origin: phase ?? 0, interval, lead: phase === null ? 0 : interval / 2, inferred: true }
}

/** The index of the first entry at or above `value`, or the length if there is none. */
export function firstAtLeast(sorted: Float64Array, value: number): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (sorted[middle] >= value) high = middle
    else low = middle + 1
  }
  return low
}
