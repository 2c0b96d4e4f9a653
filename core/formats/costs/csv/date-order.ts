import { InputError } from '../../../model/errors'
import { DAY } from '../../../model/wording'
import {
  DATE_ORDERS,
  isAmbiguous,
  parseDate,
  type DateOrder,
  type WrittenDate
} from '../../text/dates'
import { quote } from '../../text/quote'
import { tidy } from '../../text/rows'

interface Sighting {
  date: WrittenDate
  text: string
  line: number
}

/** The orders of day, month and year that fit all of a file's dates so far. */
export class DateOrders {
  private fitting: readonly DateOrder[]
  /** The first date that each set of orders reads alike. Any later one raises the same doubt. */
  private readonly firsts = new Map<string, Sighting>()
  private lastCell = ''
  private last: WrittenDate | undefined

  constructor(given?: DateOrder) {
    this.fitting = given ? [given] : DATE_ORDERS
  }

  get settled(): DateOrder | undefined {
    return this.fitting.length === 1 ? this.fitting[0] : undefined
  }

  /** Right for every date so far, unless there is a `doubt`. */
  get working(): DateOrder {
    return this.fitting[0]
  }

  get doubt(): Sighting | undefined {
    return [...this.firsts.values()].find(({ date }) => isAmbiguous(date, this.fitting))
  }

  observe(cell: string, line: number): void {
    if (cell === this.lastCell) return
    this.lastCell = cell
    const text = tidy(cell)
    const date = parseDate(text)
    if (date) this.note({ date, text, line })
  }

  /** Observes the cell only if every order that still fits reads it alike, and says whether it did. */
  passes(cell: string, line: number): boolean {
    const text = tidy(cell)
    const date = parseDate(text)
    if (!date) return true
    if (isAmbiguous(date, this.fitting) || this.fitting.some((one) => !date.orders.includes(one)))
      return false
    this.lastCell = cell
    this.note({ date, text, line })
    return true
  }

  /** Settles a doubt that the whole file leaves. */
  prefer(usual?: DateOrder): void {
    if (this.doubt) this.keep((order) => order === usual)
  }

  refuseDoubt(file: string): void {
    if (!this.doubt) return
    const { text, line } = this.doubt
    const choices = this.fitting.join(' or ')
    const reason = `${quote(text)} could be ${choices.replaceAll('-', ' ')}, and no date in the file shows which; choose the date order`
    throw new InputError(reason, { file, line }, { setting: 'dateOrder', value: choices })
  }

  private note(sighting: Sighting): void {
    const { date } = sighting
    this.keep((order) => date.orders.includes(order))
    if (this.last) this.placeYear(date, this.last)
    this.last = date
    const walls = Object.values(date.walls)
    const alike = walls.map((wall) => walls.indexOf(wall)).join()
    if (!this.firsts.has(alike)) this.firsts.set(alike, sighting)
  }

  /** From 16-03-26 to 17-03-26 is a day or a year, and logs move by days. */
  private placeYear(date: WrittenDate, before: WrittenDate): void {
    if (!this.fitting.includes('year-first')) return
    const days = (order: DateOrder): number =>
      Math.abs(date.walls[order] - before.walls[order]) / DAY
    if (this.fitting.some((order) => days(order) <= 31)) this.keep((order) => days(order) < 360)
  }

  /** A date that fits no order is left for the reader, which reports it with its line. */
  private keep(fits: (order: DateOrder) => boolean): void {
    const kept = this.fitting.filter(fits)
    if (kept.length > 0) this.fitting = kept
  }
}
