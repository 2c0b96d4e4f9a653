import { findHeader, isMoment, isTime, namedTimeColumns } from '@core/formats/costs/csv/header'
import { supplyHeader } from '@core/formats/costs/csv/headerless'
import { statedZone } from '@core/formats/costs/csv/stated-zone'
import { hasRuledColumns, logSyntaxOf } from '@core/formats/costs/syntax'
import { isQuantity } from '@core/formats/costs/values'
import { parseDate } from '@core/formats/text/dates'
import { detached, HEAD_LINES, isComment, readHead, tidy } from '@core/formats/text/rows'
import { WallClock } from '@core/formats/text/zones'
import { InputError } from '@core/model/errors'
import type { LogOptions } from '@core/model/log'
import { DAY } from '@core/model/wording'

export interface Line {
  /** In its file, from 1. */
  number: number
  text: string
}

/** What must stand above a table's new lines for them to be read as they would be in the file. */
export interface Heading {
  /** Absent where each line is a JSON object, which needs nothing above it. */
  separator?: string
  titles: Line[]
  /** The latest header, with its annotations and its row of units. */
  header: Line[]
  /** The first rows under it, by which the reader judges the columns. The network has them. */
  sample: Line[]
}

const SAMPLE_ROWS = 20
const SAMPLE_CHARACTERS = 2 ** 16
const MOST_HEADER_LINES = 20
const ANNOTATION = /^#(datatype|group|default)\b/
const STARTS_WITH_DIGIT = /^"?\d/

export const kept = ({ number, text }: Line): Line => ({ number, text: detached(text) })

const cellsOf = ({ text }: Line, separator: string): string[] =>
  (separator === ' ' ? text.trim().split(/ +/) : text.split(separator)).map(tidy)

const namesTime = (cells: string[], options: LogOptions): boolean =>
  cells.length > 1 && namedTimeColumns(cells, options).length > 0 && !cells.some(isMoment)

/**
 * Splits a file's first lines into its heading and the rest. Undefined unless it is a table whose
 * rows can be read apart from one another.
 */
export async function findHeading(
  lines: Line[],
  options: LogOptions
): Promise<{ heading: Heading; rest: Line[] } | undefined> {
  const text = lines
    .slice(0, HEAD_LINES)
    .map((line) => `${line.text}\n`)
    .join('')
  const syntax = logSyntaxOf(text)
  if (syntax === 'atlas lines')
    return { heading: { titles: [], header: [], sample: [] }, rest: lines }
  if (syntax || (!options.separator && hasRuledColumns(text))) return undefined
  try {
    const source = {
      name: '',
      async *open() {
        yield text
      }
    }
    const head = await readHead(source, options.separator)
    const supplied = supplyHeader(head, options, '')
    const found = supplied ? undefined : findHeader(head.rows, options, '')
    if (found?.transposed) return undefined
    const length = (supplied ?? found?.header)?.line ?? 0
    const above = lines.slice(0, length).map(kept)
    const header = above.filter(
      (line, i) => (found && i === length - 1) || ANNOTATION.test(line.text)
    )
    const titles = above.filter((line) => !header.includes(line))
    const { separator } = head
    return { heading: { separator, titles, header, sample: [] }, rest: lines.slice(length) }
  } catch (error) {
    // The reader of the whole file says what is wrong with it.
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** The heading after these lines. A collector that restarts may write a header with other columns. */
export function headingAfter(heading: Heading, lines: Line[], options: LogOptions): Heading {
  const { separator } = heading
  if (separator === undefined) return heading
  let [header, sample] = [[...heading.header], [...heading.sample]]
  let characters = sample.reduce((sum, { text }) => sum + text.length, 0)
  for (const line of lines) {
    const full = sample.length >= SAMPLE_ROWS || characters >= SAMPLE_CHARACTERS
    if (full && STARTS_WITH_DIGIT.test(line.text)) continue
    const cells = cellsOf(line, separator)
    const annotates = ANNOTATION.test(line.text)
    if (annotates || namesTime(cells, options)) {
      const repeated = header.some(({ text }) => text === line.text)
      if (repeated && !annotates) continue
      const continues = sample.length === 0 && header.every(({ text }) => ANNOTATION.test(text))
      ;[header, sample, characters] = [[...(continues ? header : []), kept(line)], [], 0]
    } else if (full || isComment(cells)) continue
    else if (cells.some((cell) => isMoment(cell) || isQuantity(cell))) {
      sample.push(kept(line))
      characters += line.text.length
    } else if (sample.length === 0 && header.length < MOST_HEADER_LINES) header.push(kept(line))
  }
  return { ...heading, header, sample }
}

/**
 * How a file starts that goes on under the heading of the one that was rotated away: with a row,
 * or with the rest of a line that the rotation cut. Undefined if it does not go on under it.
 * `wasCut` says that the earlier file ends within a line.
 */
export function startUnder(
  { separator, sample }: Heading,
  lines: Line[],
  wasCut: boolean,
  options: LogOptions
): 'row' | 'fragment' | undefined {
  if (separator === undefined || sample.length === 0) return undefined
  const known = cellsOf(sample[0], separator)
  const dated = known.some(isMoment)
  const column = known.findIndex(dated ? isMoment : isTime)
  const isRow = (cells: string[] = []): boolean =>
    cells.length === known.length && (dated ? isMoment : isTime)(cells[column] ?? '')
  const [first, second] = lines.slice(0, 2).map((line) => cellsOf(line, separator))
  if (namesTime(first, options)) return undefined
  if (isRow(first)) {
    const provesWhole = dated && column === 0 && first[0].length === known[0].length
    return wasCut && !provesWhole ? 'fragment' : 'row'
  }
  const names = first.length >= known.length && !first.some(isQuantity)
  return !names && isRow(second) ? 'fragment' : undefined
}

/** Whether the last of the rows has a local date on which the clocks go back. */
export function endOnLongDay(
  { separator, titles, header }: Heading,
  rows: Line[],
  zones: string[]
): boolean {
  if (separator === undefined) return false
  const dateOf = (row: Line): ReturnType<typeof parseDate> =>
    cellsOf(row, separator).map(parseDate).find(Boolean)
  const date = rows.slice(-SAMPLE_ROWS).reverse().map(dateOf).find(Boolean)
  if (!date || Number.isFinite(date.offset)) return false
  const above = titles.map((line) => ({ line: line.number, cells: cellsOf(line, separator) }))
  const stated = header
    .flatMap((line) => cellsOf(line, separator))
    .flatMap((name) => statedZone([name], above, 'UTC') ?? [])
  const halfHours = date.orders.flatMap((order) =>
    Array.from({ length: 48 }, (_, half) => (Math.floor(date.walls[order] / DAY) + half / 48) * DAY)
  )
  return [...new Set([...zones, ...stated])]
    .map((zone) => new WallClock(zone))
    .some((clock) => halfHours.some((wall) => clock.instantsOf(Math.round(wall)).length > 1))
}
