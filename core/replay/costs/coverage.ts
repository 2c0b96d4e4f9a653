import type { Quality, Stretch } from '../../model/quality'
import type { Period } from '../../model/results'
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

/** Follows one series, and adds up the gaps between the intervals in which it has a reading. */
class Gaps {
  readings = 0
  count = 0
  longest = 0
  /** The first interval of the longest gap. */
  longestFrom = 0
  private next = 0

  add(interval: number): void {
    this.closeAt(interval)
    this.readings++
    this.next = interval + 1
  }

  closeAt(interval: number): void {
    const length = interval - this.next
    if (length <= 0) return
    this.count++
    if (length > this.longest) [this.longest, this.longestFrom] = [length, this.next]
  }
}

export interface Coverage {
  /** By column of the table. */
  gaps: Gaps[]
  outages: Quality['outages']
  cells: Quality['heatMap']['cells']
}

export function coverageOf({ times, layer, cells }: Polled, timeline: Timeline): Coverage {
  const { arcs } = layer
  const width = arcs.length
  const columns = timeline.times.length
  const gaps = Array.from(arcs, () => new Gaps())
  const anyLink = new Gaps()
  const counts = new Int32Array(width * columns)
  for (let trial = 0; trial < times.length; trial++) {
    const interval = timeline.intervalAt(times[trial])
    const column = timeline.columnAt(times[trial])
    let reported = false
    for (let c = 0; c < width; c++) {
      if (Number.isNaN(cells[trial * width + c])) continue
      reported = true
      gaps[c].add(interval)
      counts[c * columns + column]++
    }
    if (reported) anyLink.add(interval)
  }
  for (const series of [...gaps, anyLink]) series.closeAt(timeline.intervals)

  const { count, readings, longest, longestFrom } = anyLink
  const worst: Stretch = {
    from: timeline.timeOf(longestFrom),
    until: timeline.timeOf(longestFrom + longest)
  }
  const sizes = timeline.times.map((_, j) => timeline.firstIn(j + 1) - timeline.firstIn(j))
  return {
    gaps,
    outages: { count, intervals: timeline.intervals - readings, longest: count ? worst : null },
    cells: new Uint8Array(counts.length).map(
      (_, i) => counts[i] && Math.max(1, Math.floor((255 * counts[i]) / sizes[i % columns]))
    )
  }
}
