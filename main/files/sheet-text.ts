import { cellRef, type Cell, type CellValue, type Sheet } from 'hucre'
import Papa from 'papaparse'
import { parseUnit } from '@core/model/units'
import { InputError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'

/** In a number format: quoted or escaped text, padding, and colours or locales in brackets. */
const LITERAL = /"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]/g
/** A time of day alone is stored as a moment of the day on which Excel's count starts. */
const FIRST_REAL_YEAR = 1905

export function refuseLargeWorkbook(file: string): never {
  const limit = `${LIMITS.workbookBytes / 2 ** 20} MB`
  throw new InputError(
    `the file is larger than the limit of ${limit} for a workbook, unpacked. Save the sheet as CSV`,
    { file }
  )
}

/** Excel keeps 15 digits, and shows none of the noise beyond them. */
const digitsOf = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)))

/** A wall-clock time, since a workbook has no zone. Sums of fractions of a day drift off the second. */
function dateText(date: Date, codes: string): string {
  const step = /s\.0/i.test(codes) ? 1 : 1000
  const rounded = new Date(Math.round(date.getTime() / step) * step)
  if (Number.isNaN(rounded.getTime())) return '#NUM!'
  const [day, clock] = rounded
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T')
  if (rounded.getUTCFullYear() < FIRST_REAL_YEAR && !/[dy]/i.test(codes)) return clock
  return clock === '00:00:00' && !/[hs]/i.test(codes) ? day : `${day} ${clock}`
}

/** At full precision, with the unit that its format shows: 0.45 as a percentage is "45%". */
function numberText(value: number, format: string, codes: string): string {
  if (codes.includes('%')) return `${digitsOf(value * 100)}%`
  if (/^0+$/.test(format) && Number.isInteger(value) && value >= 0)
    return String(value).padStart(format.length, '0')
  const unit = [...format.matchAll(LITERAL)].map(([, text, one]) => text ?? one ?? '').join('')
  // Commas after the digits show the value in thousands, so the unit is not the value's own.
  const shown = unit.trim() && parseUnit(unit.trim()) && !/,(?![#0?])/.test(codes)
  return shown ? `${digitsOf(value)} ${unit.trim()}` : digitsOf(value)
}

function cellText(value: CellValue, cell: Cell | undefined): string {
  if (typeof value !== 'number' && !(value instanceof Date))
    return String(value ?? '').replace(/[\r\n]+/g, ' ')
  const [format] = (cell?.style?.numFmt ?? '').split(';')
  const codes = format.replace(LITERAL, '')
  return value instanceof Date ? dateText(value, codes) : numberText(value, format, codes)
}

/** The first formula that a program wrote and no spreadsheet has worked out, such as "C2". */
export function formulaWithoutResult({ cells }: Sheet): string | undefined {
  for (const [key, { formula, value }] of cells ?? []) {
    if (!formula || value !== null) continue
    const [row, column] = key.split(',').map(Number)
    return cellRef(row, column)
  }
  return undefined
}

/** A sheet as CSV, or '' if it is empty. */
export function csvOfSheet({ rows, cells, merges = [] }: Sheet, file: string): string {
  let characters = 0
  const counted = (text: string): string => {
    // One long text may be shared by every cell.
    characters += text.length + 1
    return characters > LIMITS.workbookBytes ? refuseLargeWorkbook(file) : text
  }
  const texts = rows.map((row, r) => {
    let end = row.length
    while (row[end - 1] === null) end--
    return row
      .slice(0, end)
      .map((value, c) => counted(value === null ? '' : cellText(value, cells?.get(`${r},${c}`))))
  })
  // A cell that is merged down several rows holds for each of them.
  for (const { startRow, startCol, endRow } of merges) {
    for (let r = startRow + 1; r <= Math.min(endRow, texts.length - 1); r++)
      texts[r][startCol] = counted(texts[startRow][startCol] ?? '')
  }
  if (!texts.some((row) => row.some(Boolean))) return ''
  // Rows of one width leave no doubt that commas separate them.
  const width = texts.reduce((most, row) => Math.max(most, row.length), 2)
  const lines = texts.map((row) =>
    row.length ? Papa.unparse([row]) + counted(','.repeat(width - row.length)) : ''
  )
  return `${lines.join('\n')}\n`
}
