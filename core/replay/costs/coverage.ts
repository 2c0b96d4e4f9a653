import type { Period } from '../../model/figures'
import type { Quality, Stretch } from '../../model/quality'
import { blockOf, offsetOf } from './cells'
import type { Polled } from './polled'

const HEAT_MAP_COLUMNS = 240

/** The log's whole span, of which the table holds only the intervals that are replayed. */
export class Timeline {
  readonly intervals: number
  /** The start of each column of the heat map. */
  readonly times: Float64Array

  constructor(private readonly period: Period) {
    this.intervals = this.intervalAt(period.end) + 1
    this.times = new Float64Array(Math.min(HEAT_MAP_COLUMNS, this.intervals))
    this.times.forEach((_, column) => (this.times[column] = this.timeOf(this.firstIn(column))))
  }

  intervalAt(time: number): number {
    return Math.round((time - this.period.start) / this.period.interval)
  }

  timeOf(interval: number): number {
    return this.period.start + interval * this.period.interval
  }

  columnAt(time: number): number {
    return Math.floor((this.intervalAt(time) * this.times.length) / this.intervals)
  }

  /** The first interval of a column of the heat map. */
  firstIn(column: number): number {
    return Math.ceil((column * this.intervals) / this.times.length)
  }
}

/** The gaps between the intervals in which one series has a reading. */
class Gaps {
  count = 0
  /** In all gaps together. */
  intervals = 0
  longest = 0
  /** The first interval of the longest gap. */
  longestFrom = 0

  add(from: number, until: number): void {
    const length = until - from
    if (length <= 0) return
    this.count++
    this.intervals += length
    if (length > this.longest) [this.longest, this.longestFrom] = [length, from]
  }
}

export interface Coverage {
  /** By column of the table. */
  gaps: Gaps[]
  readings: Int32Array
  outages: Quality['outages']
  cells: Quality['heatMap']['cells']
}

export function coverageOf({ times, layer, cells }: Polled, timeline: Timeline): Coverage {
  const { arcs } = layer
  const width = arcs.length
  const columns = timeline.times.length
  const gaps = Array.from(arcs, () => new Gaps())
  const anyLink = new Gaps()
  /** By column of the table: the interval after its last reading. */
  const next = new Float64Array(width)
  let nextOfAny = 0
  /** By column of the heat map: its trials, and for each series those without a reading. */
  const trials = new Int32Array(columns)
  const missing = new Int32Array(width * columns)
  for (let trial = 0; trial < times.length; trial++) {
    const interval = timeline.intervalAt(times[trial])
    const column = timeline.columnAt(times[trial])
    const block = blockOf(cells, trial)
    const offset = offsetOf(cells, trial)
    let silent = 0
    for (let c = 0; c < width; c++) {
      if (Number.isNaN(block[offset + c])) {
        silent++
        missing[c * columns + column]++
        continue
      }
      if (next[c] < interval) gaps[c].add(next[c], interval)
      next[c] = interval + 1
    }
    trials[column]++
    if (silent === width) continue
    anyLink.add(nextOfAny, interval)
    nextOfAny = interval + 1
  }
  gaps.forEach((series, c) => series.add(next[c], timeline.intervals))
  anyLink.add(nextOfAny, timeline.intervals)
  const counts = missing.map((count, i) => trials[i % columns] - count)

  const { count, intervals, longest, longestFrom } = anyLink
  const worst: Stretch = {
    from: timeline.timeOf(longestFrom),
    until: timeline.timeOf(longestFrom + longest)
  }
  const sizes = timeline.times.map((_, j) => timeline.firstIn(j + 1) - timeline.firstIn(j))
  return {
    gaps,
    readings: Int32Array.from(gaps, (series) => timeline.intervals - series.intervals),
    outages: { count, intervals, longest: count ? worst : null },
    cells: new Uint8Array(counts.length).map(
      (_, i) => counts[i] && Math.max(1, Math.floor((255 * counts[i]) / sizes[i % columns]))
    )
  }
}
