import { InputError } from '../../../model/errors'
import type { Clock, RepeatedHour } from '../../../model/log'
import { settledBy } from '../../../model/remedies'
import { DAY } from '../../../model/wording'
import { DATE_ORDERS, parseDate } from '../../text/dates'
import { headerKey, headerRemark } from '../../text/headers'
import { quote } from '../../text/quote'
import { detached, tidy, type Row } from '../../text/rows'
import { SMALLEST_EPOCH, TimeReader, timeNumber, type NumberedTime } from '../../text/times'
import type { Track } from '../collector'
import type { FileContext } from './layout'
import { statedZone } from './stated-zone'

/** Spreadsheet day numbers from 1995 to 2064. */
const SERIALS = [34_700, 60_000]
const ROUNDED = /^\d([.,]\d{1,5})?e\+?\d+$/i
const HOUR = 3_600_000
const SHORT_YEAR = /^\d\d\/\d\d?\/\d\d(?!\d)/
/** Two years of five-minute polls. */
const MOST_REMEMBERED = 220_000

export interface Moment {
  /** The cell as written. */
  text: string
  /** NaN if the text is not a time. */
  time: number
  /** How much later it may be, because its hour came twice. Usually 0. */
  repeatsAfter: number
  kept: boolean
  /** What followed it last time. */
  next?: Moment
}

/** `clock` is that of earlier logs of the same kind. */
function numberingOf(header: string, sample: string[], clock?: Clock): NumberedTime {
  if (/^raw$/i.test(headerRemark(header))) return 'serial'
  const numbers = sample.map((cell) => timeNumber(cell)).filter((number) => !Number.isNaN(number))
  if (numbers.length === 0 || (parseDate(sample[0]) && Number.isNaN(timeNumber(sample[0]))))
    return 'epoch'
  if (clock === 'step' && numbers[0] < SMALLEST_EPOCH) return 'step'
  if (numbers.every((number) => parseDate(String(number)))) return 'compact'
  if (numbers[0] >= SMALLEST_EPOCH) {
    if (numbers.length < 2 || !sample.every((cell) => ROUNDED.test(cell))) return 'epoch'
    throw new InputError(
      `the time ${quote(sample[0])} has lost its last digits, as happens in a spreadsheet; export the log again, or format the column as a whole number before saving`
    )
  }
  const days = numbers.every((number) => number >= SERIALS[0] && number < SERIALS[1])
  const dated = /dat[eu]|stamp/.test(headerKey(header)) || !numbers.every(Number.isInteger)
  return days && (dated || clock === 'timestamp') ? 'serial' : 'step'
}

/** The times of a table, with the hour that repeats when clocks go back. Errors have no place. */
export class TimeColumn {
  readonly reader: TimeReader
  /** Whether dates are written without a year of four digits first. */
  readonly dated: boolean
  private readonly newestFirst: boolean
  /** For each series in a repeated hour: its last time there, and whether the hour began again. */
  private readonly passes = new Map<Track | number, { last: number; second: boolean }>()
  /** Once a log has gone back in time, its times are likely to come again for each series. */
  private readonly remembered = new Map<string, Moment>()
  private last: Moment = { text: '\r', time: NaN, repeatsAfter: 0, kept: false, next: undefined }
  /** The times that `resolve` gave, and whether any was of a second pass. */
  private readonly resolved = { from: Infinity, to: -Infinity, shift: 0, twice: false }
  private stepsBack = 0
  private clockChangeLine = 0

  /** `headers` are those of a time, or of a date and a time of day. `above` are the titles. */
  constructor(
    headers: string[],
    above: Row[],
    sample: string[],
    { options, usual }: Pick<FileContext, 'options' | 'usual'>
  ) {
    const numbers = options.timeUnit ?? numberingOf(headers[0] ?? '', sample, usual.clock)
    const dates = sample.map(parseDate)
    const local =
      numbers === 'serial' || dates.some((date) => date && !Number.isFinite(date.offset))
    const timeZone = local ? statedZone(headers, above, options.timeZone) : options.timeZone
    this.reader = new TimeReader({ numbers, timeZone })
    this.dated = sample.some((cell, i) => !/^\d{4}/.test(cell) && dates[i])
    this.newestFirst = DATE_ORDERS.some((order) => {
      const walls = sample.map((cell, i) => {
        const date = dates[i]
        return date?.orders.includes(order) ? date.walls[order] : timeNumber(cell)
      })
      const moves = walls.slice(1).map((wall, i) => Math.sign(wall - walls[i]))
      return moves.reduce((sum, move) => sum + move, 0) < 0
    })
  }

  read(text: string, line: number): Moment {
    const { last } = this
    // Rows either share a time, or list the same times for each series; both make this guess right.
    const moment = last.next?.text === text ? last.next : this.find(text)
    // A kept moment must not hold on to an endless chain of others.
    if (moment.kept || moment === last) last.next = moment
    if (moment.time < last.time && this.stepsBack++ === 0) {
      const back = last.time - moment.time
      if (moment.time % DAY < 4 * HOUR && back >= HOUR / 2 && back <= HOUR)
        this.clockChangeLine = line
    }
    if (this.dated && Math.abs(moment.time - last.time) > 360 * DAY) this.checkYear(moment, last)
    return (this.last = moment)
  }

  /**
   * Which of its two instants a time in a repeated hour is. A series is in its second pass through
   * the hour once its times have turned back. A time given twice in a row is one of each.
   */
  resolve(track: Track | number, earlier: number, repeatsAfter: number): number {
    const known = this.passes.get(track)
    const pass =
      known && Math.abs(known.last - earlier) < DAY ? known : { last: NaN, second: false }
    if (this.newestFirst ? earlier > pass.last : earlier < pass.last) pass.second = true
    const second = pass.second || earlier === pass.last
    pass.last = earlier
    this.passes.set(track, pass)
    const instant = second === this.newestFirst ? earlier : earlier + repeatsAfter
    const { resolved } = this
    resolved.from = Math.min(resolved.from, instant)
    resolved.to = Math.max(resolved.to, instant)
    resolved.shift = this.newestFirst ? -repeatsAfter : repeatsAfter
    resolved.twice ||= second
    return instant
  }

  /** The order of the rows tells nothing where they pass through the hour only once. */
  get repeatedHour(): RepeatedHour | undefined {
    const { twice, ...hour } = this.resolved
    return !twice && hour.shift !== 0 && hour.to - hour.from < Math.abs(hour.shift)
      ? hour
      : undefined
  }

  refuse(text: string): never {
    if (text === '') throw new InputError('the row has values but no time')
    if (this.reader.clock === 'step' && parseDate(text))
      throw new InputError(`${quote(text)} is a date, but the times before it are step numbers`)
    const lacking = /^\d\d?:\d\d([:.][\d.]+)?( ?[ap]m)?$/i.test(text)
      ? 'has no date'
      : 'is not a time'
    const wanted =
      this.reader.clock === 'step'
        ? 'a step number, as in the other rows'
        : 'it like 2024-03-01 14:30'
    throw new InputError(`${quote(text)} ${lacking}; write ${wanted}`)
  }

  warnings(): string[] {
    const { sawLocalTime, spelling } = this.reader
    return [
      this.passes.size > 0 &&
        `An hour comes twice when the clocks go back in ${spelling.timeZone}; the order of the rows was used to tell the first pass from the second.`,
      sawLocalTime &&
        !spelling.timeZone &&
        this.clockChangeLine > 0 &&
        this.stepsBack <= 2 &&
        `The time goes back at line ${this.clockChangeLine}, as at a clock change. Times were read as UTC; name their zone${settledBy('timeZone')}.`
    ].filter((warning) => warning !== false)
  }

  /** 24/03/01 followed by 24/03/02 is a day later to its writer, and a year later to us. */
  private checkYear(moment: Moment, before: Moment): void {
    const [text, other] = [tidy(moment.text), tidy(before.text)]
    const [date, otherDate] = [text, other].map((one) => SHORT_YEAR.exec(one)?.[0].slice(0, -2))
    if (!date || date !== otherDate) return
    throw new InputError(
      `${quote(text)} follows ${quote(other)}, so the year seems to come first; if it does, set the date order to year first`,
      {},
      { setting: 'dateOrder', value: 'year-first' }
    )
  }

  private find(text: string): Moment {
    if (text === this.last.text) return this.last
    const known = this.stepsBack > 0 ? this.remembered.get(text) : undefined
    if (known) return known
    const time = this.reader.read(tidy(text))
    const keep = this.stepsBack > 0 && this.remembered.size < MOST_REMEMBERED
    const { repeatsAfter } = this.reader
    const moment = {
      text: keep ? detached(text) : text,
      time,
      repeatsAfter,
      kept: keep,
      next: undefined
    }
    if (keep) this.remembered.set(moment.text, moment)
    return moment
  }
}
