import { InputError } from '../../../model/errors'
import type { LogOptions } from '../../../model/log'
import { isComment, type Head, type Row } from '../../text/rows'
import { parseUnit } from '../../../model/units'
import { isGap, isQuantity, saysDown } from '../values'
import { isMoment, namedTimeColumns, NO_HEADER } from './header'

const TIME_OF_DAY = /^\d\d?:\d\d[\d:.]*(z|[-+][\d:]+)?$/i
const TIME_WORD = /time|dat[aeu]|zeit|stamp|hora|heure/i

const isReading = (cell: string): boolean => isQuantity(cell) || saysDown(cell) || isGap(cell)
const isEpoch = (cell: string): boolean => /^\d{9}/.test(cell) && isMoment(cell)

/** How many cells at the start of a row spell its time: a date, a time of day, an epoch. */
function timeCells(cells: string[]): number {
  if (!isMoment(cells[0])) return 0
  const clocked = TIME_OF_DAY.test(cells[1] ?? '') ? 2 : 1
  // The last cell is a value, however large.
  const echoed = clocked < cells.length - 1 && isEpoch(cells[clocked]) && !isEpoch(cells[0])
  return echoed ? clocked + 1 : clocked
}

/** Whether a row above the first data is a title that merely splits into cells. */
function isTitle({ cells }: Row, data: string[], spaced: boolean, options: LogOptions): boolean {
  const [first] = cells
  if (cells.length === 1 || cells.some(isMoment)) return true
  if (first === '' || namedTimeColumns([first], options).length > 0) return false
  if (spaced) return first.endsWith(':') || cells.length !== data.length || timeCells(data) > 1
  if (isComment(cells) || cells.length < data.length) return true
  const sentence = cells.length === 2 && first.split(' ').length > 2 && !TIME_WORD.test(first)
  return sentence || /^[^([]*:( |$)/.test(first)
}

function nameCells(data: string[]): string[] | undefined {
  const times = data.slice(0, timeCells(data))
  const epoch = times.findIndex(isEpoch)
  // An epoch leaves no doubt about the zone, so it overrules a date beside it.
  const timeNames = times.map((_, c) =>
    epoch >= 0 ? (c === epoch ? 'time' : '') : c < times.length - 1 ? 'date' : 'time'
  )
  const names = data
    .slice(times.length)
    .map((cell, c) => (isReading(cell) ? 'value' : c > 0 && parseUnit(cell) ? 'unit' : 'series'))
  return names.includes('value') && new Set(names).size === names.length
    ? [...timeNames, ...names]
    : undefined
}

/**
 * A header for a log whose dated rows begin without one, as Zabbix's plain text does. Only rows of
 * one value, with at most a name and a unit, explain themselves. Undefined if the log has a header.
 */
export function supplyHeader(head: Head, options: LogOptions, file: string): Row | undefined {
  const r = head.rows.findIndex(({ cells }) => {
    const times = timeCells(cells)
    return times > 0 && cells.slice(times).some((cell) => cell !== '' && isReading(cell))
  })
  if (r < 0 || options.layout === 'transposed') return undefined
  const { cells: data, line } = head.rows[r]
  const spaced = head.separator === ' '
  if (!head.rows.slice(0, r).every((row) => isTitle(row, data, spaced, options))) return undefined
  const cells = nameCells(data)
  if (!cells) throw new InputError(NO_HEADER, { file, line })
  return { line: line - 1, cells }
}
