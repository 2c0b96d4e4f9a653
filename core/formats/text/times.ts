import { InputError } from '../../model/errors'
import type { Clock, LogOptions } from '../../model/log'
import { DAY } from '../../model/wording'
import { isAmbiguous, parseDate, type DateOrder, type WrittenDate } from './dates'
import { decimalOf, NO_MARK, POINT, parseDigits, parseNumber, type Decimal } from './numbers'
import { quote } from './quote'
import { WallClock } from './zones'

/**
 * What a bare number means. An `epoch` is told apart by its size, a `serial` counts a spreadsheet's
 * days, and `compact` is a date without punctuation.
 */
export type NumberedTime = NonNullable<LogOptions['timeUnit']> | 'epoch' | 'serial' | 'compact'

interface TimeSpelling {
  numbers: NumberedTime
  timeZone?: string
  dateOrder?: DateOrder
  decimal?: Decimal
}

/** March 1973 in seconds. No log counts so many steps. */
export const SMALLEST_EPOCH = 1e8
const LATEST_TIME = Date.UTC(2200, 0)
const SERIAL_OF_1970 = 25_569

const MILLISECONDS = { s: 1000, ms: 1, us: 1e-3, ns: 1e-6 }

function epochUnit(epoch: number): keyof typeof MILLISECONDS {
  return epoch < 1e11 ? 's' : epoch < 1e14 ? 'ms' : epoch < 1e17 ? 'us' : 'ns'
}

/** The number in a time cell, or NaN. */
export function timeNumber(text: string, decimal: Decimal = 'point'): number {
  const digits = parseDigits(text, decimal === 'point' ? POINT : NO_MARK)
  if (digits >= 0 || text.includes(':')) return digits
  const shown = decimalOf(text)
  return parseNumber(text, shown === 'point' || shown === 'comma' ? shown : decimal)
}

/** Reads the times of one file. Its errors have no place; the caller knows the line. */
export class TimeReader {
  /** How much later the time just read may be, because its hour came twice. Usually 0. */
  repeatsAfter = 0
  /** Whether any time so far had no offset of its own. */
  sawLocalTime = false
  private readonly wallClocks = new Map<string, WallClock>()

  constructor(readonly spelling: TimeSpelling) {
    if (spelling.timeZone) this.wallClockOf(spelling.timeZone)
  }

  get clock(): Clock {
    return this.spelling.numbers === 'step' ? 'step' : 'timestamp'
  }

  /** Whole milliseconds or a step number; NaN if the text is neither. */
  read(text: string): number {
    this.repeatsAfter = 0
    const { numbers, decimal } = this.spelling
    const number = numbers === 'compact' ? NaN : timeNumber(text, decimal)
    if (numbers === 'step') return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : NaN
    if (Number.isNaN(number) || numbers === 'compact') {
      const date = parseDate(text)
      return date ? this.fromDate(date, text) : NaN
    }
    if (numbers === 'epoch' && number < SMALLEST_EPOCH) return NaN
    // Serials carry rounding errors of some milliseconds.
    const time =
      numbers === 'serial'
        ? Math.round(((number - SERIAL_OF_1970) * DAY) / 1000) * 1000
        : Math.round(number * MILLISECONDS[numbers === 'epoch' ? epochUnit(number) : numbers])
    if (!(time >= 0 && time < LATEST_TIME)) return NaN
    return numbers === 'serial' ? this.fromWall(time, text, this.spelling.timeZone) : time
  }

  private fromDate(date: WrittenDate, text: string): number {
    const { dateOrder } = this.spelling
    const timeZone = date.zone ?? this.spelling.timeZone
    if (!dateOrder && isAmbiguous(date))
      throw new InputError(
        `${quote(text)} could be more than one date; write it like 2024-03-01`,
        {},
        'dateOrder'
      )
    const order = dateOrder ?? date.orders[0]
    const wall = date.walls[order]
    if (Number.isNaN(wall)) {
      const reason = `${quote(text)} is not a ${order} date, which this file's dates are taken to be`
      throw new InputError(reason, {}, 'dateOrder')
    }
    if (date.offset === undefined || (Number.isNaN(date.offset) && timeZone))
      return this.fromWall(wall, text, timeZone)
    if (!Number.isNaN(date.offset)) return wall - date.offset
    const reason = `the time zone of ${quote(text)} is not clear; give one such as Europe/London`
    throw new InputError(reason, {}, 'timeZone')
  }

  private wallClockOf(zone: string): WallClock {
    let clock = this.wallClocks.get(zone)
    if (!clock) this.wallClocks.set(zone, (clock = new WallClock(zone)))
    return clock
  }

  private fromWall(wall: number, text: string, zone: string | undefined): number {
    this.sawLocalTime = true
    if (!zone) return wall
    const [first, second = first] = this.wallClockOf(zone).instantsOf(wall)
    if (first === undefined) {
      const reason = `${quote(text)} never came in ${zone}, where the clocks skipped it; check the time zone`
      throw new InputError(reason, {}, 'timeZone')
    }
    this.repeatsAfter = second - first
    return first
  }
}

/** Reads one time that a user typed. In an hour that came twice, it is the earlier. */
export function parseTime(text: string, clock: Clock, timeZone: string): number {
  const typed = text.trim().replace(/^step\s*/i, '')
  const numbers = clock === 'step' ? 'step' : 'epoch'
  const time = new TimeReader({ numbers, timeZone }).read(typed)
  if (!Number.isNaN(time)) return time
  throw new InputError(
    clock === 'step'
      ? `${quote(text)} is not a step number; this log counts steps, not time`
      : `${quote(text)} is not a time; write it like 2024-03-01 14:30`
  )
}
