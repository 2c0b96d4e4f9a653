import { InputError } from '../../model/errors'
import type { Grid } from '../../model/layout'
import { LIMITS } from '../../model/limits'
import type { ReadingChunk } from '../../model/log'
import { MEASURES } from '../../model/measures'
import { formatCount, formatNumber } from '../../model/wording'
import { blankCells, blockOf, offsetOf, sharedVector, type Cells } from './cells'
import { firstAtLeast, intervalOf } from './grid'
import type { Feed, Layer, Reading } from './layer'
import type { Source } from './scales'
import type { MatchedLog } from './series'
import { ZeroCount } from './zeros'

// The passes over a log's readings. Their inner loops run once for each reading.

/** The readings from `from` up to `until` of a chunk, which share a time. */
export type Visit = (
  log: number,
  chunk: ReadingChunk,
  time: number,
  from: number,
  until: number
) => void

export function visitRuns(log: number, chunk: ReadingChunk, visit: Visit): void {
  const { times, runEnds } = chunk
  for (let r = 0; r < times.length; r++)
    visit(log, chunk, times[r], r ? runEnds[r - 1] : 0, runEnds[r])
}

export async function forEachRun(
  logs: MatchedLog[],
  reading: 'times' | 'values',
  visit: Visit
): Promise<void> {
  for (let log = 0; log < logs.length; log++)
    for await (const chunk of logs[log].chunks(reading === 'values')) visitRuns(log, chunk, visit)
}

/** A log with only the readings that `keeps` accepts, of which none lies before `from`. */
export function filtered(
  log: MatchedLog,
  keeps: (series: number, time: number) => boolean,
  from?: number
): MatchedLog {
  async function* chunks(withValues: boolean): AsyncIterable<ReadingChunk> {
    for await (const { times, runEnds, series, values } of log.chunks(withValues, from)) {
      const kept = { runEnds: runEnds.slice(), series: series.slice(), values: values.slice() }
      let count = 0
      for (let r = 0, i = 0; r < times.length; kept.runEnds[r++] = count) {
        for (; i < runEnds[r]; i++) {
          if (!keeps(series[i], times[r])) continue
          if (withValues) kept.values[count] = values[i]
          kept.series[count++] = series[i]
        }
      }
      yield { times, ...kept }
    }
  }
  return { ...log, chunks }
}

/** By log and series: what `valueOf` gives for a source, and -1 for any other series. */
export function bySeries(
  logs: MatchedLog[],
  sources: Source[],
  valueOf: (source: Source, position: number) => number
): Int32Array[] {
  const values = logs.map(({ file }) => new Int32Array(file.series.length).fill(-1))
  sources.forEach((source, i) => (values[source.log][source.index] = valueOf(source, i)))
  return values
}

export const arcsMeasuredBy = (sources: Source[]): Int32Array =>
  Int32Array.from(new Set(sources.map(({ arc }) => arc))).sort()

export function columnsOf(logs: MatchedLog[], sources: Source[], arcs: Int32Array): Int32Array[] {
  const columnOf = new Map(Array.from(arcs, (arc, column) => [arc, column]))
  return bySeries(logs, sources, ({ arc }) => columnOf.get(arc) ?? -1)
}

/** `factors` has one for each source. */
export function feedOf(logs: MatchedLog[], sources: Source[], factors: number[]): Feed {
  let size = 0
  const starts = logs.map(({ file }) => (size += file.series.length) - file.series.length)
  // Shared, so that handing a table to a thread copies nothing that grows with its logs.
  const columns = new Int32Array(new SharedArrayBuffer(4 * size))
  const feed = { starts, columns, factors: sharedVector(size) }
  columnsOf(logs, sources, arcsMeasuredBy(sources)).forEach((own, i) => columns.set(own, starts[i]))
  sources.forEach(({ log, index }, i) => (feed.factors[starts[log] + index] = factors[i]))
  return feed
}

export interface Extent {
  /** The columns of all layers. */
  width: number
  /** The trials before these readings, and the interval of the last of them. */
  earlier: { trials: number; last: number } | null
  /** Intervals without a reading are trials too. */
  silentToo: boolean
}

/** The intervals in which the minimised measure has a reading, ascending. */
export async function intervalsOf(
  logs: MatchedLog[],
  minimised: Source[],
  grid: Grid,
  { width, earlier, silentToo }: Extent
): Promise<Float64Array> {
  const most = Math.min(LIMITS.intervals, Math.floor(LIMITS.cells / width))
  const checkCount = (count: number, log: number): void => {
    if (count + (earlier?.trials ?? 0) <= most) return
    throw new InputError(
      `the log has more than the limit of ${formatNumber(most)} intervals for ${formatCount(width, 'measured link')}, where each direction and each measure of a link counts separately; choose a longer interval`,
      { file: logs[log].file.name },
      'interval'
    )
  }
  const marks = bySeries(logs, minimised, () => 1)
  const occupied = new Set<number>()
  await forEachRun(logs, 'times', (log, { series }, time, from, until) => {
    let i = from
    while (i < until && marks[log][series[i]] < 0) i++
    if (i < until) occupied.add(intervalOf(grid, time))
    checkCount(occupied.size, log)
  })
  const sorted = Float64Array.from(occupied).sort()
  if (!silentToo || sorted.length === 0) return sorted
  const first = earlier ? earlier.last + 1 : sorted[0]
  const length = sorted[sorted.length - 1] - first + 1
  checkCount(length, 0)
  return Float64Array.from({ length }, (_, i) => first + i)
}

/** Averages the readings of one measure into its cells. */
export class Averager {
  readonly cells: Cells
  ages: Uint32Array | null = null
  readonly zeroCount: ZeroCount
  /** Counts readings beyond a cell's first. Most logs have none, and never pay for it. */
  private repeats: Uint32Array | undefined
  /** By log, then by series. */
  private readonly columns: Int32Array[]
  private readonly factors: Float64Array[]
  private readonly dropsZeros: boolean
  readonly arcs: Int32Array
  readonly feed: Feed

  constructor(
    { measure, arcs, feed }: Pick<Layer, 'measure' | 'arcs' | 'feed'>,
    rows: number,
    public largest: Reading
  ) {
    this.arcs = arcs
    this.feed = feed
    this.columns = feed.starts.map((start) => feed.columns.subarray(start))
    this.factors = feed.starts.map((start) => feed.factors.subarray(start))
    this.dropsZeros = MEASURES[measure].zeroIsFailedProbe
    this.cells = blankCells(rows, arcs.length)
    this.zeroCount = new ZeroCount(arcs.length)
  }

  /** Readings from `age` intervals before their row count only where the row has none newer. */
  add(
    row: number,
    age: number,
    log: number,
    chunk: ReadingChunk,
    time: number,
    from: number,
    until: number
  ): void {
    const { arcs, zeroCount, dropsZeros } = this
    const columns = this.columns[log]
    const factors = this.factors[log]
    const { series, values } = chunk
    const block = blockOf(this.cells, row)
    const offset = offsetOf(this.cells, row)
    const mayBeOlder = age > 0 || this.ages !== null
    let most = this.largest.value
    for (let i = from; i < until; i++) {
      const column = columns[series[i]]
      if (column < 0) continue
      let value = values[i] * factors[series[i]]
      if (value === 0) {
        // Readers write -0 for a zero whose probe is known to have worked.
        if (Object.is(value, 0)) {
          zeroCount.add(column, time)
          if (dropsZeros) continue
        }
        value = 0
      }
      // A conversion can overflow, and that does not mean "down".
      if (value > most && values[i] < Infinity)
        this.largest = { value: (most = value), arc: arcs[column], time }
      if (mayBeOlder && !this.admits(row, column, age)) continue
      const mean = block[offset + column]
      if (Number.isNaN(mean) || value === Infinity) block[offset + column] = value
      else if (mean < Infinity) {
        this.repeats ??= new Uint32Array(this.cells.rows * arcs.length)
        block[offset + column] += (value - mean) / (++this.repeats[row * arcs.length + column] + 1)
      }
    }
  }

  private admits(row: number, column: number, age: number): boolean {
    const { cells } = this
    const block = blockOf(cells, row)
    const at = offsetOf(cells, row) + column
    const cell = row * cells.width + column
    this.ages ??= new Uint32Array(new SharedArrayBuffer(4 * cells.rows * cells.width))
    if (!Number.isNaN(block[at]) && age >= this.ages[cell]) return age === this.ages[cell]
    this.ages[cell] = age
    block[at] = NaN
    if (this.repeats) this.repeats[cell] = 0
    return true
  }

  /** By column: the different times, before the end of the last row, at which it read 0. */
  zeros(logs: MatchedLog[], counted: (time: number) => boolean): Promise<Int32Array> {
    return this.zeroCount.withoutRepeats((visit) =>
      forEachRun(logs, 'values', (log, { series, values }, time, from, until) => {
        const [columns, factors] = [this.columns[log], this.factors[log]]
        if (!counted(time)) return
        for (let i = from; i < until; i++)
          if (columns[series[i]] >= 0 && Object.is(values[i] * factors[series[i]], 0))
            visit(columns[series[i]], time)
      })
    )
  }
}

const OLDEST = 2 ** 32 - 1

/**
 * A reading of an interval that is no trial goes to the next trial, if there is one. Those up to the
 * interval `after` belong to earlier rows.
 */
export function averaging(
  grid: Grid,
  intervals: Float64Array,
  averagers: Averager[],
  after = -Infinity
): Visit {
  let row = 0
  return (log, chunk, time, from, until) => {
    const interval = intervalOf(grid, time)
    if (intervals[row] !== interval) row = firstAtLeast(intervals, interval)
    if (row === intervals.length || interval <= after) return
    const age = Math.min(OLDEST, intervals[row] - interval)
    for (const averager of averagers) averager.add(row, age, log, chunk, time, from, until)
  }
}
