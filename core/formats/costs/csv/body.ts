import { InputError } from '../../../model/errors'
import { formatCount, formatList } from '../../../model/wording'
import { quote } from '../../text/quote'
import type { RowScanner } from '../../text/row-scanner'
import { detached, tidy, tidyRow } from '../../text/rows'
import type { LinkState } from '../../text/status'
import { parseUnit, type Unit } from '../../../model/units'
import type { Collector, Track } from '../collector'
import { located } from '../../located'
import { isGap, takesAsWritten, type ValueReader } from '../values'
import { lossOf } from './lost-packets'
import type { FileContext, Plan, StateOf } from './layout'
import { nameSeries } from './row-names'
import { RowSeries } from './row-series'
import type { Sections, Stretch } from './sections'
import type { Moment, TimeColumn } from './time-column'

export function timeText({ times }: Pick<Plan, 'times'>, cells: string[]): string {
  if (times.length === 1) return cells[times[0]] ?? ''
  return times.map((column) => tidy(cells[column] ?? '')).join(' ')
}

const MOST_STATUSES = 1000

type Scanned = Pick<RowScanner, 'numbers' | 'hasLikelyKeys'>

/** Turns rows of data into readings. */
export class Body {
  /** Those of the table that is being read. */
  series: RowSeries | undefined
  /** Of a transposed table: the time of each value column. */
  private across: Moment[] = []
  private valueColumns = new Int32Array(0)
  /** Beside the series' `indexes`: 1 once bare numbers there need neither converting nor noting. */
  private asWritten: number[] = []
  /** Of the last row: its time, or NaN if its numbers needed more than adding, and its 0. */
  private plainTime = NaN
  private zero = -0
  private joined = { parts: [] as string[], text: '' }
  private readonly units = new Map<string, Unit | undefined>()
  private readonly states = new Map<string, LinkState | undefined>()
  private unknownStatusLine = 0
  private shortRows = 0
  private shortLine = 0

  constructor(
    private readonly context: FileContext,
    private readonly sections: Sections,
    private readonly times: TimeColumn,
    private readonly values: ValueReader,
    private readonly collector: Collector
  ) {}

  read({ plan, rows, lines, from, until }: Stretch): void {
    const { context, collector } = this
    if (this.series?.plan !== plan) {
      this.series = new RowSeries(plan, context, collector)
      this.valueColumns = Int32Array.from(plan.values, ({ index }) => index)
      this.asWritten = []
    }
    const { series } = this
    const width = plan.header.cells.length
    let line = plan.header.line
    try {
      if (context.transposed && this.across.length === 0) this.across = this.readHeaderTimes(plan)
      for (let r = from; r < until; r++) {
        line = lines[r]
        if (rows[r].length !== width) this.checkWidth(plan, rows[r], line)
        if (context.transposed) this.readSeriesRow(plan, rows[r], line)
        else if (!this.readTimedRow(series, rows[r], line)) this.skipUntimed(plan, rows[r], line)
      }
    } catch (error) {
      throw located(error, { file: context.file, line })
    }
  }

  warnings(): string[] {
    const unknown = [...this.states].flatMap(([cell, state]) =>
      state || isGap(tidy(cell)) ? [] : quote(tidy(cell))
    )
    return [
      this.shortRows > 0 &&
        `Cells are missing at the end of ${formatCount(this.shortRows, 'row')}, first at line ${this.shortLine}; they counted as no reading.`,
      this.unknownStatusLine > 0 &&
        `A status of ${formatList(unknown, 3)}, first at line ${this.unknownStatusLine}, is neither up nor down, so the values beside it were used. If it means down, write "down".`
    ].filter((warning) => warning !== false)
  }

  /**
   * False if the row has no time. A `scanned` row has numbers that stand for some of its cells,
   * and may be known to be of the likely group, in which case its key cells are not looked at.
   */
  readTimedRow(series: RowSeries, cells: string[], line: number, scanned?: Scanned): boolean {
    const { collector, asWritten, valueColumns } = this
    const { plan, indexes } = series
    const moment = this.times.read(this.timeOf(plan, cells), line)
    const { time } = moment
    if (Number.isNaN(time)) return false

    const group = scanned?.hasLikelyKeys ? series.takeLikely() : series.groupOf(cells, line)
    const unit = plan.unitColumn < 0 ? undefined : this.unitOf(cells[plan.unitColumn])
    const { status } = plan
    const state = status && this.stateOf(cells[status.index] ?? '', status.stateOf, line)
    const down = state === 'down'
    // A 0 from a probe that worked is told from one that means "no answer" by its sign.
    const zero = state === 'up' && status?.ofProbe ? -0 : 0
    const plain = !down && !unit && moment.repeatsAfter === 0
    this.plainTime = plain ? time : NaN
    this.zero = zero
    const first = group * valueColumns.length
    for (let v = 0; v < valueColumns.length; v++) {
      const number = scanned ? scanned.numbers[valueColumns[v]] : NaN
      if (plain && number >= 0 && asWritten[first + v] === 1) {
        collector.addPlain(indexes[first + v], time, number === 0 ? zero : number, line)
        continue
      }
      const track = collector.tracks[indexes[first + v]]
      const column = plan.values[v]
      if (column.index >= cells.length && !down) break
      const bareUnit = track.unitFor(unit ?? column.unit)
      const read =
        down && column.index !== status?.index
          ? Infinity
          : number >= 0
            ? this.values.convert(number, bareUnit, track, line)
            : this.values.read(cells[column.index] ?? '', track, line, bareUnit)
      const value = column.tally ? lossOf(read, column.tally, cells) : read
      this.add(track, moment, value === 0 ? zero : value, line)
      while (asWritten.length <= first + v) asWritten.push(0)
      if (plain && !column.tally && takesAsWritten(track, bareUnit)) asWritten[first + v] = 1
    }
    return true
  }

  /**
   * A shorter way for most rows of a long log: those of the likely group that differ from the last
   * row only in their keys and bare numbers. False if the row needs `readTimedRow` all the same.
   */
  readFollowingRow(series: RowSeries, numbers: Float64Array, line: number): boolean {
    const { plainTime, asWritten, valueColumns } = this
    if (Number.isNaN(plainTime)) return false
    const first = series.likely * valueColumns.length
    for (let v = 0; v < valueColumns.length; v++)
      if (asWritten[first + v] !== 1 || !(numbers[valueColumns[v]] >= 0)) return false
    series.takeLikely()
    for (let v = 0; v < valueColumns.length; v++) {
      const number = numbers[valueColumns[v]]
      const value = number === 0 ? this.zero : number
      this.collector.addPlain(series.indexes[first + v], plainTime, value, line)
    }
    return true
  }

  /** NaN is no reading, but its time still shows which pass through a repeated hour this is. */
  private add(track: Track, { time, repeatsAfter }: Moment, value: number, line: number): void {
    const instant = repeatsAfter === 0 ? time : this.times.resolve(track, time, repeatsAfter)
    if (value >= 0) this.collector.add(track, instant, value, line)
  }

  /** A date and a time of day are joined only when one of them changes. */
  private timeOf(plan: Plan, cells: string[]): string {
    const { times } = plan
    if (times.length === 1) return timeText(plan, cells)
    const { parts } = this.joined
    if (parts.length !== times.length || times.some((column, p) => cells[column] !== parts[p]))
      this.joined = { parts: times.map((column) => cells[column]), text: timeText(plan, cells) }
    return this.joined.text
  }

  private skipUntimed(plan: Plan, cells: string[], line: number): void {
    if (!this.sections.takeBack({ line, cells: tidyRow(cells) }, plan))
      this.times.refuse(tidy(timeText(plan, cells)))
  }

  private readHeaderTimes({ header, values }: Plan): Moment[] {
    return values.map(({ index }) => {
      const moment = this.times.read(header.cells[index], header.line)
      return Number.isNaN(moment.time) ? this.times.refuse(moment.text) : moment
    })
  }

  /** Each row of a transposed table is a series of its own, even if another has its name. */
  private readSeriesRow(plan: Plan, cells: string[], line: number): void {
    const { values, collector } = this
    const track = collector.track(nameSeries(plan, cells, plan.values[0], this.context), line, line)
    const unit = track.unitFor(
      plan.unitColumn < 0 ? undefined : this.unitOf(cells[plan.unitColumn])
    )
    for (let v = 0; v < Math.min(this.across.length, cells.length); v++) {
      const value = values.read(cells[plan.values[v].index] ?? '', track, line, unit)
      this.add(track, this.across[v], value, line)
    }
  }

  private stateOf(cell: string, read: StateOf, line: number): LinkState | undefined {
    if (this.states.has(cell)) return this.states.get(cell)
    const text = tidy(cell)
    const state = isGap(text) ? undefined : read(text)
    if (!state && !isGap(text)) this.unknownStatusLine ||= line
    if (this.states.size < MOST_STATUSES) this.states.set(detached(cell), state)
    return state
  }

  private unitOf(cell = ''): Unit | undefined {
    if (this.units.has(cell)) return this.units.get(cell)
    const text = tidy(cell)
    const unit = parseUnit(text)
    if (!unit?.name && !isGap(text)) {
      const reason = `unknown unit ${quote(text)}; to read the values as they stand, leave the column out`
      throw new InputError(reason, {}, { setting: 'roles', value: 'ignored' })
    }
    this.units.set(cell, unit)
    return unit
  }

  private checkWidth({ header, values }: Plan, cells: string[], line: number): void {
    const width = header.cells.length
    if (cells.length <= (values.at(-1)?.index ?? 0) && this.shortRows++ === 0) this.shortLine = line
    let filled = cells.length
    while (filled > width && tidy(cells[filled - 1]) === '') filled--
    if (filled <= width) return
    throw new InputError(
      `the row has ${filled} cells, but the header at line ${header.line} has ${width}; a cell that holds the separator, such as a decimal comma, needs quotes`
    )
  }
}
