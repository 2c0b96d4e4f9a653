import { isZone } from './zones'

export const DATE_ORDERS = ['day-first', 'month-first', 'year-first'] as const
export type DateOrder = (typeof DATE_ORDERS)[number]

/** A date and time as written, before a zone and an order of day and month are applied. */
export interface WrittenDate {
  /** Milliseconds since 1970, as if in UTC, for each order. NaN where that order gives no date. */
  walls: Record<DateOrder, number>
  /** The orders that give a date, and in which people write such a text. Never empty. */
  orders: readonly DateOrder[]
  /** Milliseconds ahead of UTC, if the text says. NaN for letters that several zones share. */
  offset?: number
  /** A zone such as Europe/Berlin, if the text ends in one. */
  zone?: string
}

const LONGEST_DATE = 100
const ISO = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?(Z|[-+]\d\d:\d\d)?$/
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[t_ -]?(\d\d)(\d\d)?(\d\d)?(z|[-+]\d{4})?)?$/
const TIME_OF_DAY =
  /(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.?m\b\.?)?(?: ?(z\b|(?:utc|gmt)? ?[-+]\d\d?(?::?\d\d)?\b(?![-/])|utc|gmt))?(?: ([a-z]{1,3}t|utc)\b)?/
const NAMED_ZONE = /[ ([]+([A-Z][a-z]+(?:\/[A-Z][\w+-]+){1,2})[)\]]?$/
/** Digits in one run, too few for a compact date, as in the name r12. */
const ONE_NUMBER = /^\D*\d{0,7}\D*$/
const WEEKDAY = /\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b\.?/
const MONTHS =
  'january february march april may june july august september october november december'.split(' ')
/** Hours ahead of UTC. CST, IST and BST each mean several zones, and are left out. */
const ZONE_LETTERS = new Map(
  Object.entries({
    ...{ z: 0, utc: 0, gmt: 0, wet: 0, west: 1, cet: 1, cest: 2, eet: 2, eest: 3, jst: 9 },
    ...{ aest: 10, aedt: 11, est: -5, edt: -4, mst: -7, mdt: -6, pst: -8, pdt: -7 }
  })
)

function midnightOf(year: number, month: number, day: number): number {
  if (!(year >= 1900 && year < 2200 && month >= 1 && month <= 12 && day >= 1)) return NaN
  const midnight = Date.UTC(year, month - 1, day)
  return day <= 28 || midnight < Date.UTC(year, month, 1) ? midnight : NaN
}

function sinceMidnight(hour: number, minute: number, second: number): number {
  const valid = hour < 24 ? minute < 60 && second < 61 : hour === 24 && minute + second === 0
  return valid ? (hour * 60 + minute) * 60_000 + Math.round(second * 1000) : NaN
}

function offsetOf(zone: string | undefined): number | undefined {
  if (zone === undefined) return undefined
  if (zone === 'Z') return 0
  const [, sign, hours, minutes = 0] = /([-+])(\d\d?):?(\d\d)?$/.exec(zone) ?? []
  if (!sign) return (ZONE_LETTERS.get(zone) ?? NaN) * 3_600_000
  return (sign === '-' ? -1 : 1) * sinceMidnight(+hours, +minutes, 0)
}

function fromYearFirst(parts: string[]): WrittenDate | undefined {
  const [, year, month, day, hour = 0, minute = 0, second = 0, zone] = parts
  const wall = midnightOf(+year, +month, +day) + sinceMidnight(+hour, +minute, +second)
  if (Number.isNaN(wall)) return undefined
  const walls = { 'day-first': wall, 'month-first': wall, 'year-first': wall }
  return { walls, orders: DATE_ORDERS, offset: offsetOf(zone) }
}

function fullYear(digits: string): number {
  if (digits.length === 2) return +digits + (+digits < 70 ? 2000 : 1900)
  return digits.length === 4 ? +digits : NaN
}

/** Midnight of a date without a time in each of DATE_ORDERS, and whether its year may well lead. */
function readDay(text: string): [midnights: number[], yearMayLead: boolean] {
  const words = text.replace(/(\d)(st|nd|rd|th)\b/, '$1').match(/\d+|\p{L}+/gu) ?? []
  const parts = words.filter((word) => !/^(t|at|of|年|月|日)$/.test(word))
  const only = (midnight: number): [number[], boolean] => [[midnight, midnight, midnight], true]
  if (parts.length !== 3 || /^-|[^\d\p{L}\s,./@_-]/u.test(text)) return only(NaN)
  const named = parts.find((part) => /^\D{3}/.test(part))
  if (named) {
    const month = MONTHS.findIndex((name) => name.startsWith(named)) + 1
    const [first, second] = parts.filter((part) => part !== named)
    if (!second) return only(NaN)
    if (first.length === 4) return only(midnightOf(+first, month, +second))
    return only(midnightOf(fullYear(second), month, +first))
  }
  const [first, second, third] = parts
  if (first.length === 4) return only(midnightOf(+first, +second, +third))
  const dayFirst = midnightOf(fullYear(third), +second, +first)
  // Those who write dates with dots do not put the month first.
  const dotted = /\d\. ?\d+\./.test(text) && !Number.isNaN(dayFirst)
  const monthFirst = dotted ? dayFirst : midnightOf(fullYear(third), +first, +second)
  const yearFirst = midnightOf(fullYear(first), +second, +third)
  // 24-03-01 has its year at either end.
  return [[dayFirst, monthFirst, yearFirst], /\d-\d/.test(text)]
}

function parseSpelling(written: string): WrittenDate | undefined {
  const text = written
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=:\d\d(?: [ap]m)?) ?\(((?:utc|gmt)[-+\d:]*|[a-z]{2,3}t)\)$/, ' $1')
    // Of a range, "3/13/2024 1:00:00 AM - 2:00:00 AM", the start counts.
    .replace(/(:\d\d(?: [ap]m)?) [-–] .*\d:\d\d.*$| ?[([].*[)\]]$/, '$1')
    .replace(WEEKDAY, '')
    .trim()
  const compact = COMPACT.exec(text)
  if (compact) return fromYearFirst(compact)

  const [clock, hour = '0', minute = '0', second = '0', half, zone, letters] =
    TIME_OF_DAY.exec(text) ?? []
  if (half && +hour > 12) return undefined
  const hours = half ? (+hour % 12) + (half === 'p' ? 12 : 0) : +hour
  const time = sinceMidnight(hours, +minute, +second.replace(',', '.'))
  const [[day, month, year], yearMayLead] = readDay(clock ? text.replace(clock, ' ') : text)
  const walls = { 'day-first': day + time, 'month-first': month + time, 'year-first': year + time }
  const orders = DATE_ORDERS.filter(
    (order) => !Number.isNaN(walls[order]) && (yearMayLead || order !== 'year-first')
  )
  return orders.length > 0 ? { walls, orders, offset: offsetOf(zone ?? letters) } : undefined
}

/**
 * Reads ISO 8601, and the numeric and English spellings of spreadsheets and monitoring tools. A log
 * may have a new time on every row, and Luxon's parsers take 15 times as long as `ISO` for each
 * format that they try. Its ISO parser also takes a bare 14:30 or 2024 for a date.
 */
export function parseDate(written: string): WrittenDate | undefined {
  const iso = ISO.exec(written)
  if (iso) return fromYearFirst(iso)
  if (written.length > LONGEST_DATE || ONE_NUMBER.test(written)) return undefined
  const [suffix, zone] = NAMED_ZONE.exec(written) ?? []
  if (!suffix) return parseSpelling(written)
  const date = parseSpelling(written.slice(0, -suffix.length))
  return date && isZone(zone) ? { ...date, zone } : undefined
}

/** Whether some of these orders make different days of the date, as of 01/02/2024. */
export function isAmbiguous(date: WrittenDate, among: readonly DateOrder[] = DATE_ORDERS): boolean {
  const [first, ...others] = date.orders.filter((order) => among.includes(order))
  return others.some((order) => date.walls[order] !== date.walls[first])
}
