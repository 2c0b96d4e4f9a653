import { InputError } from '../../../model/errors'
import { formatCount, formatNumber } from '../../../model/wording'
import { quote } from '../../text/quote'
import {
  isComment,
  isRule,
  refuseWideRow,
  repeats,
  tidyRow,
  type Row,
  type RowBatch
} from '../../text/rows'
import { located } from '../../located'
import { costUnit } from '../series-names'
import { isGap, isQuantity, saysDown } from '../values'
import { SUMMARY } from '../vocabulary'
import { isMoment, isTime, namedTimeColumns } from './header'
import type { FileContext, Plan } from './layout'
import { planSection } from './plan'

/** Rows `from` to `until` of a batch, all of them data under one header. */
export interface Stretch extends RowBatch {
  plan: Plan
  from: number
  until: number
}

const ANNOTATION = /^#(datatype|group|default)$/
const HASH = 35
/** Rows without data are slow to sort out, so their number is held to that of the others. */
const MOST_IDLE_ROWS = 100_000
const IDLE_ROWS_PER_DATA_ROW = 40

/** Fills a record's empty cells from InfluxDB's `#default` row, in place. */
export function withDefaults(cells: string[], defaults: string[] | undefined): string[] {
  // The first column is the annotations' own; a row that fills it, or has no other, is no record.
  if (!defaults || cells[0] !== '' || !cells.some(Boolean)) return cells
  for (let c = 1; c < defaults.length; c++) if (!cells[c]?.trim()) cells[c] = defaults[c]
  return cells
}

function startsWithDigit(cell = ''): boolean {
  let code = cell.charCodeAt(0)
  if (code === 32) code = cell.trimStart().charCodeAt(0)
  return code >= 48 && code <= 57
}

/** Walks a file's rows and yields those that hold data, past totals, notes and further headers. */
export class Sections {
  private skipped = 0
  private firstSkipped: Row | undefined
  /** A new header, which waits for a row that shows what its columns hold. */
  private header: Row | undefined
  private types: string[] | undefined
  private defaults: string[] | undefined
  private dataRows = 0
  private idleRows = 0

  constructor(
    public plan: Plan,
    private readonly context: FileContext
  ) {}

  async *read(batches: AsyncIterable<RowBatch>): AsyncIterable<Stretch> {
    const firstLine = this.plan.header.line
    for await (const batch of batches) {
      const { rows, lines } = batch
      let from = 0
      for (let r = 0; r < rows.length; r++) {
        const { plan } = this
        const below = lines[r] > firstLine
        const data =
          below &&
          (this.isPlainData(rows[r]) || this.sortOut({ line: lines[r], cells: tidyRow(rows[r]) }))
        if (data) this.dataRows++
        else this.countIdle(lines[r])
        if (data && this.plan.defaults) withDefaults(rows[r], this.plan.defaults)
        if (data && this.plan === plan) continue
        if (from < r) yield { ...batch, plan, from, until: r }
        from = data ? r : r + 1
      }
      if (from < rows.length) yield { ...batch, plan: this.plan, from, until: rows.length }
    }
  }

  /** Hears of rows that the fast path has read. */
  countData(rows: number): void {
    this.dataRows += rows
  }

  /** Takes back a row that passed for data but has no time, if it is a total or a note. */
  takeBack(row: Row, plan: Plan): boolean {
    if (!this.skip(row, plan)) return false
    this.dataRows--
    this.countIdle(row.line)
    return true
  }

  /** Skips a row without a time if it is a total or a note. */
  private skip(row: Row, plan: Plan): boolean {
    const { cells } = row
    const summary = cells.some((cell) => SUMMARY.test(cell))
    const note = cells.every((cell, c) => c === 0 || plan.roles[c] !== 'value' || isGap(cell))
    if (summary || note) this.count(row)
    return summary || note
  }

  warnings(): string[] {
    if (!this.firstSkipped) return []
    const { line, cells } = this.firstSkipped
    const first = quote(cells.find(Boolean) ?? '')
    return [
      `Left out ${formatCount(this.skipped, 'row')} of totals or notes, first ${first} at line ${line}.`
    ]
  }

  private get annotated(): boolean {
    return Boolean(this.types ?? this.defaults)
  }

  private countIdle(line: number): void {
    if (++this.idleRows <= MOST_IDLE_ROWS + IDLE_ROWS_PER_DATA_ROW * this.dataRows) return
    const reason = `more than the limit of ${formatNumber(MOST_IDLE_ROWS)} rows hold only comments, notes or headers`
    throw new InputError(reason, { file: this.context.file, line })
  }

  /** True of nearly all rows of data, and of nothing else that has a time. */
  isPlainData(cells: string[]): boolean {
    if (this.header || this.context.transposed || cells[0]?.charCodeAt(0) === HASH) return false
    return startsWithDigit(cells[this.plan.times[0]]) && !this.isLabelledTotal(cells)
  }

  /** A spreadsheet's row of totals may sum a column of numeric times too. */
  private isLabelledTotal(cells: string[]): boolean {
    return this.plan.roles[0] === 'ignored' && SUMMARY.test(cells[0])
  }

  /** Whether the row is data. A row that is nothing else counts as data, and is reported there. */
  private sortOut(row: Row): boolean {
    const { cells } = row
    if (isRule(cells)) return false
    if (cells[0] === '#datatype') this.types = cells
    if (cells[0] === '#default') this.defaults = cells
    if (ANNOTATION.test(cells[0]) || isComment(cells)) return false
    const { header, times } = this.plan
    if (!this.annotated && repeats(cells, header.cells)) {
      this.header = undefined
      return false
    }
    if (this.context.transposed) return this.sortOutTransposed(row)
    const time = cells[times[0]] || (this.annotated ? '' : this.plan.defaults?.[times[0]])
    if (!this.header && isTime(time))
      return !(this.isLabelledTotal(cells) && this.skip(row, this.plan))
    if (this.isHeader(cells)) {
      this.header = row
      return false
    }
    if (!this.header) return !this.takeUnits(row) && !this.skip(row, this.plan)
    if (cells.length === 1) return false
    this.replan(this.header, cells)
    return true
  }

  private sortOutTransposed(row: Row): boolean {
    const { cells } = row
    const { values, keys } = this.plan
    if (
      values.every(({ index }) => isMoment(cells[index] ?? '') && !/^[\d.,]+$/.test(cells[index]))
    ) {
      const reason = 'a second header with other times; save each block as a file of its own'
      throw new InputError(reason, { file: this.context.file, line: row.line })
    }
    const total =
      keys.some((c) => SUMMARY.test(cells[c] ?? '')) && keys.filter((c) => cells[c]).length === 1
    return !((total || cells.length === 1) && this.skip(row, this.plan))
  }

  private isHeader(cells: string[]): boolean {
    if (this.annotated && !this.header) return true
    const named = namedTimeColumns(cells, this.context.options).length > 0
    const keyed = this.plan.keys.length > 0
    // In a long table a link may be called "t" or "day"; its row also holds a number.
    return cells.length > 1 && named && !cells.some(keyed || this.header ? isTime : isMoment)
  }

  /** A row without numbers just below the header is taken for the units of its columns. */
  private takeUnits({ line, cells }: Row): boolean {
    const { header, values } = this.plan
    if (line > header.line + 2 || cells.some((cell) => isQuantity(cell) || saysDown(cell)))
      return false
    const units = values.map(({ index }) => costUnit((cells[index] ?? '').replace(/[()[\]]/g, '')))
    this.plan = {
      ...this.plan,
      values: values.map((column, v) => ({ ...column, unit: units[v] ?? column.unit }))
    }
    if (!units.some(Boolean)) this.count({ line, cells })
    return true
  }

  private count(row: Row): void {
    this.skipped++
    this.firstSkipped ??= row
  }

  private replan(header: Row, firstRow: string[]): void {
    const { context, types, defaults } = this
    refuseWideRow(header.cells, context.file, header.line)
    try {
      // InfluxDB reports a query that failed midway as one more table.
      if (header.cells[1] === 'error' && header.cells[2] === 'reference')
        throw new InputError(`the export ends in an error: ${quote(firstRow[1] ?? '')}`)
      this.plan = planSection(
        { header, types, defaults, sample: [withDefaults(firstRow, defaults)] },
        context
      )
    } catch (error) {
      throw located(error, { file: context.file, line: header.line })
    }
    this.header = this.types = this.defaults = undefined
  }
}
