import { InputError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import { formatCount, formatNumber } from '../../model/wording'
import type { PlannedRows } from '../costs/csv/conventions'
import { isTime } from '../costs/csv/header'
import { isQuantity } from '../costs/values'
import { SUMMARY } from '../costs/vocabulary'
import { quote } from '../text/quote'
import {
  detached,
  isComment,
  isRule,
  repeats,
  tidyRow,
  type Row,
  type RowBatch
} from '../text/rows'
import type { NodeNames } from './names'
import type { TablePlan } from './table-plan'

const OTHER_TABLE = /^\W*(\w+[ _])?(lsp|tunnel|node|link|interface|circuit|srlg)s?([ _]table)?\W*$/i
/** A label that would count the other rows of its pair twice. */
const TOTAL = /^\s*((sub)?total|sum)\s*$/i
const SUBTOTAL = /\s(sub)?total$/i
/** A spreadsheet may write every one of its million rows, however empty. */
const MOST_IDLE_ROWS = 2_000_000

/** Walks the rows below a header, and yields those that hold demands. */
export class TableRows {
  /** Times and names that have stood in a row of data. Most rows are known by theirs. */
  private readonly starts = new Set<string>()
  /** The columns that hold them. */
  private readonly keys: number[]
  private skipped = { count: 0, line: 0, text: '' }
  private idle = 0
  /** The last row that was not blank, if it had a single cell. */
  private title: Row | undefined
  private end: Row | undefined

  constructor(
    private readonly plan: TablePlan,
    private readonly names: NodeNames,
    private readonly file: string
  ) {
    const { times, source, target, pair } = plan
    this.keys = [times[0] ?? -1, source, target, pair].filter((column) => column >= 0)
  }

  async *read(batches: AsyncIterable<RowBatch>): AsyncIterable<PlannedRows> {
    const { plan } = this
    for await (const batch of batches) {
      const { rows, lines } = batch
      let from = 0
      for (let r = 0; r < rows.length && !this.end; r++) {
        if (lines[r] > plan.lastTitleLine && this.isData(rows[r], lines[r])) continue
        if (from < r) yield { ...batch, plan, from, until: r }
        from = r + 1
      }
      if (this.end) return
      if (from < rows.length) yield { ...batch, plan, from, until: rows.length }
    }
  }

  warnings(): string[] {
    const { skipped, end } = this
    return [
      skipped.count > 0 &&
        `Left out ${formatCount(skipped.count, 'row')} of totals or notes, first ${quote(skipped.text)} at line ${skipped.line}.`,
      end !== undefined &&
        `Left out the rest of the file from line ${end.line}, where the table ${quote(end.cells[0])} begins.`
    ].filter((warning) => warning !== false)
  }

  /** A row that is nothing else counts as data, and is reported there. */
  private isData(written: string[], line: number): boolean {
    const { keys } = this
    let known = keys.length > 0 && !this.title && !written[0]?.startsWith('#')
    for (let k = 0; known && k < keys.length; k++) known = this.starts.has(written[keys[k]])
    for (const column of this.plan.labels) known &&= !TOTAL.test(written[column] ?? '')
    return known || this.sortOut(written, line)
  }

  private sortOut(written: string[], line: number): boolean {
    const { keys, file } = this
    const { header, values, labels } = this.plan
    const cells = tidyRow(written)
    if (isRule(cells) || isComment(cells) || repeats(cells, header.cells)) return this.pass(line)
    const { title } = this
    this.title = undefined
    const isKnown = (cell = ''): boolean => isTime(cell) || this.names.find(cell) !== undefined
    const lone = cells.filter(Boolean).length === 1
    if (lone && !(this.plan.layout !== 'long' && isKnown(cells[keys[0]]))) {
      this.title = { line, cells }
      return this.skip(cells, line)
    }
    const numbers = values.some(({ index }) => isQuantity(cells[index] ?? ''))
    // A planner's file goes on with other tables, each under its title.
    if (title && !numbers && !keys.some((c) => isKnown(cells[c]))) {
      if (!OTHER_TABLE.test(title.cells[0]))
        throw new InputError(
          'a second table with other columns; save each table as a file of its own',
          { file, line }
        )
      this.skipped.count--
      this.end = title
      return false
    }
    const summary = [0, ...keys].some((c) => SUMMARY.test(cells[c] ?? '') && !isKnown(cells[c]))
    // A spreadsheet writes "LON Total" with the other end empty.
    const subtotal =
      keys.some((c) => !cells[c]) &&
      keys.some((c) => SUBTOTAL.test(cells[c] ?? '') && !isKnown(cells[c]))
    if (summary || subtotal || labels.some((c) => TOTAL.test(cells[c] ?? '')))
      return this.skip(cells, line)
    if (this.starts.size > LIMITS.nodes) this.starts.clear()
    for (const column of keys) if (cells[column]) this.starts.add(detached(written[column]))
    return true
  }

  private skip(cells: string[], line: number): false {
    if (this.skipped.count++ === 0)
      Object.assign(this.skipped, { line, text: cells.find(Boolean) ?? '' })
    return this.pass(line)
  }

  private pass(line: number): false {
    if (++this.idle <= MOST_IDLE_ROWS) return false
    const reason = `more than the limit of ${formatNumber(MOST_IDLE_ROWS)} rows hold no demand`
    throw new InputError(reason, { file: this.file, line })
  }
}
