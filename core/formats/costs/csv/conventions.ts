import { InputError } from '../../../model/errors'
import { settledBy } from '../../../model/remedies'
import { decimalOf, NO_MARK, parseDigits, type Decimal } from '../../text/numbers'
import { quote } from '../../text/quote'
import { tidy } from '../../text/rows'
import { DateOrders } from './date-order'
import type { FileContext, Plan } from './layout'
import type { Stretch } from './sections'

/** Rows of data, with as much of their plan as tells where their numbers and dates stand. */
export interface PlannedRows extends Omit<Stretch, 'plan'> {
  plan: Pick<Plan, 'header' | 'roles' | 'times'> & { values: { index: number }[] }
}

interface Doubt {
  text: string
  line: number
}

/** Holds nothing that is, or could be tidied into, a point or a comma. */
const UNMARKED = /^[\w\s%/<>µ-]*$/

/** A file's decimal mark and order of day and month, each settled by the cells that fit only one. */
export class Conventions {
  decimal: Decimal | undefined
  readonly dates: DateOrders
  readonly warnings: string[] = []
  private number: Doubt | undefined

  constructor(
    private readonly context: Pick<FileContext, 'file' | 'options' | 'vendor' | 'usual'>,
    private readonly separator: string,
    /** False where times begin with their year or are numbers, and have no order to look for. */
    private readonly dated: boolean
  ) {
    this.decimal = context.options.decimal
    this.dates = new DateOrders(context.options.dateOrder ?? context.vendor?.dateOrder)
  }

  /** Whether a cell seen so far cannot be read until a later one settles how. */
  get inDoubt(): boolean {
    return Boolean((this.number && !this.decimal) || this.dates.doubt)
  }

  observe({ plan, rows, lines, marked, from, until }: PlannedRows): void {
    for (let r = from; r < until && marked && !this.decimal; r++)
      rows[r].forEach((cell, c) => plan.roles[c] === 'value' && this.observeValue(cell, lines[r]))
    // Between commas, 1.234 is what it seems; reading ahead would only double the time.
    if (this.separator === ',' && this.number?.text.includes('.'))
      this.decimal ??= this.context.usual.decimal ?? 'point'
    if (!this.dated || this.dates.settled) return
    const { header, times, values } = plan
    if (times.length === 0)
      for (const { index } of values) this.dates.observe(header.cells[index], header.line)
    for (let r = from; r < until && !this.dates.settled; r++)
      for (const column of times) this.dates.observe(rows[r][column] ?? '', lines[r])
  }

  /** Whether a value reads the same whatever later rows settle, and settles nothing itself. */
  passesValue(cell: string): boolean {
    return this.decimal !== undefined || cell === '' || UNMARKED.test(cell)
  }

  /** The same of a time. One that passes has been observed. */
  passesTime(cell: string, line: number): boolean {
    if (!this.decimal && !cell.includes(':') && decimalOf(tidy(cell)) === 'either') return false
    return !this.dated || this.dates.settled !== undefined || this.dates.passes(cell, line)
  }

  /** Reads the file until the doubt is settled, and asks the user if it never is. */
  async readAhead(stretches: AsyncIterable<PlannedRows>): Promise<void> {
    for await (const stretch of stretches) {
      this.observe(stretch)
      if (!this.inDoubt) return
    }
    const { file, vendor, usual } = this.context
    this.dates.prefer(usual.dateOrder)
    this.dates.refuseDoubt(file)
    if (this.number) this.decimal ??= usual.decimal
    if (!this.number || this.decimal) return
    const { text, line } = this.number
    if (text.includes(',') || (this.separator === ';' && !vendor)) {
      const reason = `the mark in ${quote(text)} could be decimal or group thousands, and no value in the file shows which; choose the decimal mark`
      throw new InputError(
        reason,
        { file, line },
        { setting: 'decimal', value: 'point or comma' }
      ).withCode('ambiguous')
    }
    this.decimal = 'point'
    if (!vendor)
      this.warnings.push(
        `The point in ${quote(text)} was read as decimal. If it groups thousands, choose the decimal comma${settledBy('decimal', 'comma')}.`
      )
  }

  private observeValue(cell: string, line: number): void {
    if (cell === '' || parseDigits(cell, NO_MARK) >= 0) return
    const text = tidy(cell).replace(/^[<>]/, '')
    const shown = decimalOf(text)
    if (shown === 'either') this.number ??= { text, line }
    else this.decimal ??= shown
  }
}
