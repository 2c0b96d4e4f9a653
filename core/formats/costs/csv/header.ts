import { InputError } from '../../../model/errors'
import type { LogOptions } from '../../../model/log'
import { parseDate } from '../../text/dates'
import { headerKey } from '../../text/headers'
import { quote } from '../../text/quote'
import { isComment, type Row } from '../../text/rows'
import { SMALLEST_EPOCH, timeNumber } from '../../text/times'
import { costUnit } from '../series-names'
import { isGap, isQuantity } from '../values'
import { STEP, SUMMARY, TIME } from '../vocabulary'

export interface Start {
  header: Row
  transposed: boolean
}

export const NO_HEADER = 'the log has no header; add one such as time,source,target,cost'

export const isMoment = (cell: string): boolean =>
  timeNumber(cell) >= SMALLEST_EPOCH || parseDate(cell) !== undefined

export const isTime = (cell = ''): boolean => !Number.isNaN(timeNumber(cell)) || isMoment(cell)

/** The columns that the user, or else their names, declare to hold the time. */
export function namedTimeColumns(cells: string[], { roles = {} }: LogOptions): number[] {
  const given = new Map(Object.entries(roles))
  const where = (holds: (cell: string) => boolean): number[] =>
    cells.flatMap((cell, c) => (holds(cell) ? c : []))
  const named = (names: RegExp): number[] =>
    where((cell) => !given.has(cell) && names.test(headerKey(cell)))
  const choices = [where((cell) => given.get(cell) === 'time'), named(TIME), named(STEP)]
  return choices.find((columns) => columns.length > 0) ?? []
}

/** The times across a transposed header: every cell after its labels, less any summaries. */
function timesAcross(cells: string[], holdsTime: (cell: string) => boolean): string[] {
  const first = cells.findIndex(holdsTime)
  const times = cells.slice(first).filter((cell) => !SUMMARY.test(cell))
  return first > 0 && times.every(holdsTime) ? times : []
}

/** Unlike a title such as "Period, from, to", a header has rows of named numbers below it. */
function headsSeries(
  rows: Row[],
  r: number,
  holdsTime: (cell: string) => boolean,
  fewest: number
): boolean {
  const { cells } = rows[r]
  const below = rows[r + 1]?.cells
  if (!below || below.length > cells.length || timesAcross(cells, holdsTime).length < fewest)
    return false
  const first = cells.findIndex(holdsTime)
  const filled = below.slice(first).filter((cell) => !isGap(cell))
  return !below.slice(0, first).some(isMoment) && (filled.length === 0 || filled.some(isQuantity))
}

/** The last row to name a time column before a time stands in that column. */
function findNamedHeader(rows: Row[], options: LogOptions): { start?: Start; barren?: Row } {
  let header: Row | undefined
  let columns: number[] = []
  for (const [r, row] of rows.entries()) {
    const { cells } = row
    const named = cells.length > 1 && !cells.some(isMoment) ? namedTimeColumns(cells, options) : []
    // A lone number under "Step" is a title's; a header with a bad first row is still the header.
    if (header && named.length === 0 && columns.some((c) => isTime(cells[c])))
      return { start: { header, transposed: false } }
    if (!options.layout && (header?.cells.length ?? 0) < 3 && headsSeries(rows, r, isMoment, 2))
      return { start: { header: row, transposed: true } }
    const context = cells.length === 2 && isQuantity(cells[1]) && !isTime(rows[r + 1]?.cells[0])
    if (named.length > 0 && !(context && header)) [header, columns] = [row, named]
  }
  return { barren: header }
}

/** A row of names above a row that holds a date, or else begins with a step number. */
function findUnnamedHeader(opening: Row[]): Row | undefined {
  // A row of units stands between a header and its data.
  const isUnit = (cell: string): boolean =>
    isGap(cell) || costUnit(cell.replace(/[()[\]]/g, '')) !== undefined
  const rows = opening.filter(({ cells }, r) => r === 0 || !cells.every(isUnit))
  const headsTable = (holdsTime: (cells: string[]) => boolean) => (row: Row, r: number) =>
    row.cells.length > 1 &&
    !isTime(row.cells[0]) &&
    !row.cells.some(isMoment) &&
    r + 1 < rows.length &&
    holdsTime(rows[r + 1].cells)
  const dated = (cells: string[]): boolean =>
    cells.some(isMoment) && cells.some((cell) => isQuantity(cell) && !isMoment(cell))
  const header = rows.find(headsTable((cells) => isTime(cells[0]) || dated(cells)))
  // Rows of data above it mean that this is a bad row in a file without a header.
  const above = rows.slice(0, header && rows.indexOf(header))
  return above.some(({ cells }) => cells.length > 1 && isTime(cells[0])) ? undefined : header
}

/** Finds the header among the opening rows, below any titles. */
export function findHeader(opening: Row[], options: LogOptions, file: string): Start {
  const rows = opening.filter(
    ({ cells }) => !isComment(cells) || namedTimeColumns(cells, options).length > 0
  )
  const findTransposed = (holdsTime: (cell: string) => boolean, fewest: number): Row | undefined =>
    rows.find((_, r) => headsSeries(rows, r, holdsTime, fewest))

  if (options.layout === 'transposed') {
    const header = findTransposed(isMoment, 2) ?? findTransposed(isTime, 1)
    if (header) return { header, transposed: true }
    const reason = 'no row has labels followed by times, as the header of a transposed log has'
    throw new InputError(reason, { file, line: opening[0].line }, 'layout')
  }
  const { start, barren } = findNamedHeader(rows, options)
  if (start) return start
  const across = options.layout ? undefined : findTransposed(isTime, 2)
  const below = across && rows[rows.indexOf(across) + 1].cells
  const counted = across && timesAcross(across.cells, isTime).map((cell) => timeNumber(cell))
  const ascending = counted?.every((step, i) => i === 0 || step > counted[i - 1])
  const unnamed = barren ? undefined : findUnnamedHeader(rows)
  const namesLinks = across && /link|series|source|edge/i.test(across.cells[0])
  const belowHeader = across && (barren ?? unnamed ?? across).line < across.line
  if (across && ascending && !belowHeader && (namesLinks || !isTime(below?.[0])))
    return { header: across, transposed: true }
  const header = barren ?? unnamed
  if (header) return { header, transposed: false }

  const first = rows.find(({ cells }) => cells.length > 1) ?? opening[0]
  const place = { file, line: first.line }
  if (first.cells.some((cell, c) => (c === 0 ? isTime(cell) : isMoment(cell))))
    throw new InputError(NO_HEADER, place)
  throw new InputError(
    `no time column among ${quote(first.cells.join(', '))}; a log starts like time,source,target,cost, unless you name the time's column`,
    place,
    { setting: 'roles', value: 'time' }
  )
}
