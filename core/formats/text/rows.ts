import { decodeHTMLStrict } from 'entities'
import Papa from 'papaparse'
import { InputError, NoReadingsError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import { withPlainLineEnds, type TextSource } from '../../model/text-source'
import { formatNumber } from '../../model/wording'
import { isShortNumber } from './numbers'

export interface Row {
  /** Where it starts, counted from 1. */
  line: number
  cells: string[]
}

/** Rows with their cells as written. Some may be blank. */
export interface RowBatch {
  rows: string[][]
  lines: Float64Array
  /** False if no cell has a point or a comma. */
  marked: boolean
}

/** A quicker reader, which is offered each batch first. It takes whole lines from the start. */
export interface Shortcut {
  take(text: string, firstLine: number): { characters: number; lines: number }
}

/** The start of a file, from which its readers work out its layout. */
export interface Head {
  text: string
  separator: string
  /** Whether the file opens with a spreadsheet's `sep=` line, which is not among the rows. */
  declared: boolean
  /** Tidied, and without the blank ones. */
  rows: Row[]
}

export const HEAD_LINES = 400
const HEAD_CHARACTERS = 2 ** 20
const NEWLINE = 10
const LONG_ROW = 2 ** 10
/** In order of preference: a comma is the likeliest to stand inside a cell. */
const SEPARATORS = ['\t', ';', '|', '│', ',']
const DECLARATION = /^"?sep=(.)"?[,;\t ]*(?:\n|$)/i
/**
 * Blank lines, or a spreadsheet's empty rows, in a run that is worth passing over unparsed. The
 * fixed start lets V8 skip ahead, which makes the search three times as fast.
 */
const BLANK_RUN = /\n[\n\t ,;|]{3}[\n\t ,;|]{29,}/g
const TIME_FIRST = /^ *(\d{4}-\d\d-\d\d|\d{9}|\d\d?[-./]\d\d?[-./]\d\d)/

/**
 * A cell without the spaces around it, or the quotes that such spaces hid from the parser. Web
 * applications leave entities such as `&amp;` in their exports, which are decoded.
 */
export function tidy(cell: string): string {
  if (isShortNumber(cell)) return cell
  let text = cell.trim()
  if (text.endsWith('"')) text = text.replace(/^=?"([^"]*)"$/, '$1').trim()
  return text.includes('&') ? decodeHTMLStrict(text).trim() : text
}

/** A copy to keep. A cell itself is a view that holds its whole piece of the file in memory. */
export const detached = (cell: string): string => JSON.parse(JSON.stringify(cell))

/** The row's cells tidied, less the empty ones at its end. */
export function tidyRow(cells: string[]): string[] {
  const tidied = cells.map(tidy)
  while (tidied.at(-1) === '') tidied.pop()
  return tidied
}

export const isComment = (cells: string[]): boolean =>
  /^(#|\/\/)\s/.test(cells[0]) || (cells.length === 1 && /^(#|\/\/)/.test(cells[0]))

/** Blank, or a line such as `----+----` or Markdown's `|:--|`. */
export const isRule = (cells: string[]): boolean => cells.every((cell) => /^[-=+:─-╿]*$/.test(cell))

/** Whether a row repeats a header, in any letter case. */
export const repeats = (cells: string[], header: string[]): boolean =>
  cells.length === header.length &&
  cells.every((cell, c) => cell.toLowerCase() === header[c].toLowerCase())

export function countLines(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}

interface Piece {
  text: string
  /** Set if it is nothing but whole lines without content. */
  blankLines?: number
}

/** Where most characters end a line, looking at each is much quicker than `countLines`. */
function blankPiece(text: string): Piece {
  let blankLines = 0
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) === NEWLINE) blankLines++
  return { text, blankLines }
}

function* cutAtBlankRuns(text: string): Iterable<Piece> {
  let from = 0
  for (const { 0: run, index } of text.matchAll(BLANK_RUN)) {
    const end = index + run.lastIndexOf('\n') + 1
    if (end === index + 1) continue
    yield { text: text.slice(from, index + 1) }
    yield blankPiece(text.slice(index + 1, end))
    from = end
  }
  if (from < text.length) yield { text: text.slice(from) }
}

async function* piecesOf(source: TextSource, expectsBlanks = () => true): AsyncIterable<Piece> {
  for await (const text of withPlainLineEnds(source).open())
    yield* expectsBlanks() ? cutAtBlankRuns(text) : [{ text }]
}

function split(text: string, separator: string, partial: boolean): Papa.ParseResult<string[]> {
  // Papa's fast mode is the slower one on the short rows of a long log.
  const parser = new Papa.Parser({ delimiter: separator, newline: '\n', fastMode: false })
  const result: Papa.ParseResult<string[]> = parser.parse(text, 0, partial)
  if (separator === ' ')
    result.data = result.data.map((cells) =>
      /^#/.test(cells[0]) ? [cells.join(' ')] : cells.filter(Boolean)
    )
  return result
}

/** The line of each row, and then the line after the last. */
function linesOf(rows: string[][], firstLine: number, multiline: boolean): Float64Array {
  const lines = new Float64Array(rows.length + 1)
  lines[0] = firstLine
  for (let r = 0; r < rows.length; r++)
    lines[r + 1] = lines[r] + 1 + (multiline ? countLines(rows[r].join('')) : 0)
  return lines
}

function refuseLongLine(file: string, line: number): never {
  const limit = `${LIMITS.lineCharacters / 2 ** 20} MB`
  throw new InputError(`the row is longer than the limit of ${limit}; is a quote left open?`, {
    file,
    line
  })
}

export function refuseWideRow(cells: unknown[], file: string, line: number): void {
  if (cells.length <= LIMITS.columns) return
  const reason = `the row has more than the limit of ${formatNumber(LIMITS.columns)} columns`
  throw new InputError(reason, { file, line })
}

/** Streams a delimited file. Memory holds one piece of it, or one row if that is longer. */
export async function* readRows(
  source: TextSource,
  separator: string,
  shortcut?: Shortcut
): AsyncIterable<RowBatch> {
  let text = ''
  let line = 1
  const takeRows = (partial: boolean): RowBatch => {
    if (shortcut) {
      const taken = shortcut.take(text, line)
      text = text.slice(taken.characters)
      line += taken.lines
    }
    const { data: rows, errors, meta } = split(text, separator, partial)
    const multiline = text.includes('"') && countLines(text) !== rows.length - (partial ? 0 : 1)
    const lines = linesOf(rows, line, multiline)
    // An unfinished row may look malformed until its end arrives.
    const faulty = errors.find(({ row = 0 }) => row < rows.length)
    if (faulty) {
      throw new InputError('a quoted cell is not closed, or has text after its closing quote', {
        file: source.name,
        line: lines[faulty.row ?? 0]
      })
    }
    const marked = text.includes('.') || text.includes(separator === ',' ? '"' : ',')
    line = lines[rows.length]
    text = text.slice(text.includes('"') ? meta.cursor : text.lastIndexOf('\n') + 1)
    return { rows, lines, marked }
  }

  let unfinished = 0
  // While the shortcut takes every row there are no blank ones, and the search for them is dear.
  let allTaken = false
  for await (const piece of piecesOf(source, () => !allTaken)) {
    // After unfinished text, blank lines may be part of a quoted cell.
    if (piece.blankLines && text === '') line += piece.blankLines
    else text += piece.text
    // Waiting for the text to double keeps a very long row from being parsed again and again.
    const awaited = unfinished > LONG_ROW ? Math.min(2 * unfinished, LIMITS.lineCharacters) : 1
    if (text.length < awaited) continue
    const before = line
    const batch = takeRows(true)
    allTaken = batch.rows.length === 0 && line > before
    yield batch
    unfinished = text.length
    if (unfinished > LIMITS.lineCharacters) refuseLongLine(source.name, line)
  }
  if (text !== '') yield takeRows(false)
}

/**
 * A true separator splits every row of the table alike, the header too. A decimal comma or a list
 * inside a cell misses the header, and punctuation in a title misses the rows.
 */
function regularity(rows: string[][]): number {
  let [split, alike, mostSplit, mostAlike, width] = [0, 0, 0, 0, 0]
  for (const cells of rows) {
    if (cells.length === 1 && (cells[0].trim() === '' || isComment(cells))) continue
    split = cells.length < 2 ? 0 : split + 1
    alike = cells.length < 2 ? 0 : cells.length === width ? alike + 1 : 1
    width = cells.length
    mostSplit = Math.max(mostSplit, split)
    mostAlike = Math.max(mostAlike, alike)
  }
  return mostSplit + mostAlike
}

/** Whether most lines are a time and more, with only spaces between, whatever a title holds. */
function isSpacedLog(text: string): boolean {
  const lines = text.split('\n').filter((line) => line.trim() !== '')
  const timed = lines.filter((line) => TIME_FIRST.test(line))
  return 2 * timed.length > lines.length && !timed.some((line) => /^[^"]*[\t;|,]/.test(line))
}

function chooseSeparator(text: string, rowsWith: (separator: string) => string[][]): string {
  if (isSpacedLog(text)) return ' '
  const scores = SEPARATORS.map((one) => (text.includes(one) ? regularity(rowsWith(one)) : 0))
  const best = Math.max(...scores)
  if (best > 0) return SEPARATORS[scores.indexOf(best)]
  // Names hold spaces too, so spaces separate cells only if they split every row.
  const spaced = rowsWith(' ').every((cells) => cells.length !== 1 || isComment(cells))
  return spaced ? ' ' : ','
}

/** The separator that `readHead` finds, for text that is at hand. Its lines end in \n. */
export function separatorOf(text: string): string {
  const head = text.split('\n').filter(Boolean).slice(0, HEAD_LINES).join('\n')
  const declared = DECLARATION.exec(head)?.[1]
  return declared ?? chooseSeparator(head, (separator) => split(head, separator, false).data)
}

interface Opening {
  text: string
  /** For each line of the text, its number in the file. */
  numbers: number[]
  partial: boolean
}

/** Whole lines from the start of the file, less runs of blank ones. */
async function readOpening(source: TextSource): Promise<Opening> {
  const numbers = [1]
  let text = ''
  let line = 1
  let filledLines = 0
  let linesBeyond = 0
  let lineStart = 0
  for await (const { text: piece, blankLines } of piecesOf(source)) {
    if (blankLines) {
      numbers[numbers.length - 1] = line += blankLines
      continue
    }
    const offset = text.length
    text += piece
    for (let at = piece.indexOf('\n'); at >= 0; at = piece.indexOf('\n', at + 1)) {
      const length = offset + at - lineStart
      if (length > LIMITS.lineCharacters) refuseLongLine(source.name, line)
      if (length > 0) filledLines++
      numbers.push(++line)
      lineStart = offset + at + 1
      // A header that fills the head by itself still needs a row below it.
      if (lineStart > HEAD_CHARACTERS) linesBeyond++
      if (filledLines >= HEAD_LINES || linesBeyond > 1)
        return { text: text.slice(0, lineStart), numbers, partial: true }
    }
    if (text.length - lineStart > LIMITS.lineCharacters) refuseLongLine(source.name, line)
  }
  return { text, numbers, partial: false }
}

export async function readHead(source: TextSource, given?: string): Promise<Head> {
  const { text, numbers, partial } = await readOpening(source)
  const declared = DECLARATION.exec(text)?.[1]
  const splits = new Map<string, string[][]>()
  function rowsWith(separator: string): string[][] {
    const rows = splits.get(separator) ?? split(text, separator, partial).data
    splits.set(separator, rows)
    return rows
  }
  const separator = given ?? declared ?? chooseSeparator(text, rowsWith)
  if (/["\n\r\ufeff]/.test(separator))
    throw new InputError(
      'a quote or a line end cannot separate cells',
      { file: source.name, line: 1 },
      'separator'
    )
  const data = rowsWith(separator)
  const lines = linesOf(data, 0, text.includes('"')).map((index) => numbers[index])
  data.forEach((cells, r) => refuseWideRow(cells, source.name, lines[r]))
  const rows = data
    .map((cells, r) => ({ line: lines[r], cells: tidyRow(cells) }))
    .slice(declared ? 1 : 0)
    .filter(({ cells }) => cells.length > 0)
  if (rows.length === 0)
    throw new NoReadingsError('the file is empty', { file: source.name, line: 1 })
  return { text, separator, declared: declared !== undefined, rows }
}
