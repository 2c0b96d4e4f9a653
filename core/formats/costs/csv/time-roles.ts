import { InputError } from '../../../model/errors'
import type { LogOptions } from '../../../model/log'
import { DAY } from '../../../model/wording'
import { parseDate } from '../../text/dates'
import { quote } from '../../text/quote'
import { TIME, ZONE } from '../vocabulary'
import { assign, having, open, type Column } from './columns'
import { isMoment, isTime, namedTimeColumns } from './header'

const TIME_OF_DAY = /^\d\d?:\d\d/

/** Tools number a repeated header: "Time 2", "time.1". A link may well be called "ts". */
const namesTime = ({ key }: Column): boolean =>
  !/^ts\d*$/.test(key) && TIME.test(key.replace(/\d+$/, ''))

/** A date at midnight, or a spreadsheet's day number. */
const isWholeDay = (cell: string): boolean => {
  const date = parseDate(cell)
  return (date && date.walls[date.orders[0]] % DAY === 0) || /^[345]\d{4}$/.test(cell)
}

/** An epoch close to each row's date is that date again, whatever its header. */
function echoesTime({ cells }: Column, columns: Column[]): boolean {
  const [time] = having(columns, 'time')
  return cells.every((cell, r) => {
    const walls = Object.values(parseDate(time.cells[r] ?? '')?.walls ?? {})
    const epochs = [1000 * Number(cell), Number(cell)]
    return walls.some((wall) => epochs.some((epoch) => Math.abs(epoch - wall) < 2 * DAY))
  })
}

/** One column, or a date and a time of day. Leaves out further dates, and gives those named as times. */
export function assignTime(columns: Column[], options: LogOptions): Column[] {
  const dated = (column: Column): boolean => isMoment(column.cells[0] ?? '')
  if (having(columns, 'time').length === 0) {
    const headers = columns.map(({ header, role }) => (role ? '' : header))
    const named = namedTimeColumns(headers, options).map((c) => columns[c])
    const time =
      named.find(dated) ??
      named.find(({ cells }) => isTime(cells[0])) ??
      named[0] ??
      open(columns).find(dated) ??
      open(columns)[0]
    if (!time)
      throw new InputError(
        'no column is left for the time; give one column the role of time',
        {},
        'roles'
      )
    time.role = 'time'
    if (dated(time) && !time.cells.some((cell) => cell.includes(':') || /^\d{9}/.test(cell))) {
      const hours = open(columns).filter(({ cells }) => TIME_OF_DAY.test(cells[0] ?? ''))
      assign(hours.slice(0, 1), 'time')
    }
  }
  refuseUnreadHour(columns)
  assignZone(columns)
  const otherTimes = open(columns).filter(
    (one) => dated(one) && (one.text || namesTime(one) || echoesTime(one, columns))
  )
  assign(otherTimes, 'ignored')
  return otherTimes.filter(namesTime)
}

/** A column such as "timezone" is the end of its row's time. */
function assignZone(columns: Column[]): void {
  const written = having(columns, 'time').map(({ cells }) => cells[0])
  const zone = open(columns).find(({ key, cells }) => {
    const date = ZONE.test(key) ? parseDate([...written, cells[0]].join(' ')) : undefined
    return (date?.zone ?? date?.offset) !== undefined
  })
  if (zone) zone.role = 'time'
}

/** Without its hour, a whole day's readings would be averaged at midnight. */
function refuseUnreadHour(columns: Column[]): void {
  const [date, clock] = having(columns, 'time')
  const hour = open(columns).find(
    ({ key, cells }) => (key === 'hour' || TIME.test(key)) && !isMoment(cells[0] ?? '')
  )
  if (clock || !hour?.cells.length || !date.cells.every(isWholeDay)) return
  const reason = `${quote(hour.cells[0])} in the column ${quote(hour.header)} cannot be joined to the date ${quote(date.cells[0] ?? '')}; write the two like 2024-03-01 and 14:30, or give the column a role`
  throw new InputError(reason, {}, 'roles')
}

/** Tables pasted side by side each bring their own times. */
export function refuseSecondTable(columns: Column[], otherTimes: Column[]): void {
  const [[time], values] = [having(columns, 'time'), having(columns, 'value')]
  const second = otherTimes.find(
    ({ index, cells }) =>
      values.some((value) => value.index > time.index && value.index < index) &&
      values.some((value) => value.index > index) &&
      cells.some((cell, r) => cell !== time.cells[r])
  )
  if (!second) return
  const reason = `column ${second.index + 1}, ${quote(second.header)}, starts a second table with other times; save each table as a file of its own`
  throw new InputError(reason, {}, 'roles')
}
