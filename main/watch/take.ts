import { isJson, logSyntaxOf } from '@core/formats/costs/syntax'
import { InputError } from '@core/model/errors'
import type { LogOptions } from '@core/model/log'
import type { FileOptions } from '@core/model/text-source'
import { isBinary, REPLACEMENT } from '../files/not-data'
import type { ByteSource } from '../files/text-source'
import {
  endOnLongDay,
  findHeading,
  headingAfter,
  kept,
  startUnder,
  type Heading,
  type Line
} from './heading'
import type { Mark, OpenLog } from './open-log'

/** Stores a piece that is a readable log on its own, and ignores the readings that are there. */
export type StorePiece = (
  piece: ByteSource,
  file: FileOptions,
  /** Turns the piece's line numbers in a message into the file's. */
  renumber?: (message: string) => string
) => Promise<void>

/** How far a table has been stored. */
export interface Position {
  mark?: Mark
  /** How many lines lie before the mark. */
  lines: number
  heading: Heading
  /** Rows that are sent again, because only their order tells the two passes of an hour apart. */
  recent: Line[]
}

/** What the file that had this name before its rotation leaves to the next. */
export interface Predecessor {
  heading: Heading
  endsWithinLine: boolean
}

export interface TakeOptions {
  /** Of the stored log. */
  name: string
  store: StorePiece
  options: LogOptions
  file: FileOptions
  /** In which the network may read times without an offset. */
  zones: string[]
  predecessor?: Predecessor
  /** Hears of each step that is safely stored. */
  onPosition(position: Position): void
  onBadLine(line: number, cause: InputError): void
}

/** A table with this many bad rows before any good one is no log. */
const MOST_BAD_OPENING_ROWS = 100
/** After a bad row, more rows than this are stored in halves, so that retries stay cheap. */
const MOST_ROWS_RETRIED = 512
const EPOCH = /^\d{9,}/
const JUST_BEGUN_JSON = /^\s*[{[]\s*$/

/** JSON, XML, a workbook or no text at all: it is whole or it is nothing. */
export function isDocument({ opening }: OpenLog): boolean {
  if (logSyntaxOf(opening) === 'atlas lines' && /^\s*\{.*\}\s*?[\r\n]/.test(opening)) return false
  return isBinary(opening) || isJson(opening) || /^\s*</.test(opening)
}

/** Some errors name the first row that raises a doubt about the whole file. That row is sound. */
const isDoubt = ({ option, code }: InputError): boolean =>
  option === 'dateOrder' || code === 'ambiguous'

/** Stores what is new in one file. */
export class Take {
  private badOpeningRows = 0

  constructor(
    private readonly log: OpenLog,
    private readonly setting: TakeOptions
  ) {}

  async from(position?: Position): Promise<void> {
    const { log, setting } = this
    if (JUST_BEGUN_JSON.test(log.opening)) return
    if (isDocument(log)) return this.storeWhole(() => log.bytes())
    let count = position?.lines ?? 0
    for await (const { bytes, mark } of log.blocks(position?.mark)) {
      const texts = log.decode(bytes).split(/\r\n?|\n/)
      let lines = texts.slice(0, -1).map((text) => ({ number: ++count, text }))
      if (!position) {
        if (lines.every(({ text }) => text.trim() === '')) continue
        const start = await this.begin(lines)
        if (!start) return this.storeWhole(() => this.wholeLines())
        position = { lines: 0, heading: start.heading, recent: [] }
        lines = start.rest
      }
      const first = position.heading.sample.at(0) ?? lines.at(0)
      const epoch = EPOCH.exec(first?.text ?? '')?.[0]
      const rows = lines.filter((line) => this.isText(line) && this.isOneRow(line, epoch))
      position = { ...(await this.storeRows(position, rows)), mark, lines: count }
      // Until a row stands under it, what passes for the header may be a title.
      const { separator, sample } = position.heading
      setting.onPosition(separator && !sample.length ? { ...position, mark: undefined } : position)
    }
  }

  private async begin(lines: Line[]): ReturnType<typeof findHeading> {
    const { predecessor, options, onBadLine } = this.setting
    const filled = lines.filter(({ text }) => text.trim() !== '')
    const start =
      predecessor && startUnder(predecessor.heading, filled, predecessor.endsWithinLine, options)
    if (start === 'fragment')
      onBadLine(
        filled[0].number,
        new InputError('this is the rest of a line that was cut in two when the log was rotated')
      )
    if (start) {
      // The other file's rows may be later than these, and the order of rows bears on their times.
      const heading = { ...predecessor.heading, sample: [] }
      return { heading, rest: filled.slice(start === 'fragment' ? 1 : 0) }
    }
    const found = await findHeading(lines, options)
    const above = found && [...found.heading.titles, ...found.heading.header]
    return above?.some(({ text }) => text.includes(REPLACEMENT)) ? undefined : found
  }

  private isText({ number, text }: Line): boolean {
    if (!text.includes(REPLACEMENT) && !text.includes('\0')) return true
    const cause = new InputError(`this is not ${this.log.encoding} text`, {}, 'encoding')
    this.setting.onBadLine(number, cause)
    return false
  }

  /**
   * A collector that dies within a numeric time goes on in the same line. The two times together
   * would pass for one in a finer unit, decades away. `epoch` is a sound time of the same table.
   */
  private isOneRow({ number, text }: Line, epoch?: string): boolean {
    const time = epoch && EPOCH.exec(text)?.[0]
    if (!time || time.length <= epoch.length) return true
    if (Math.abs(Number(time.slice(-epoch.length)) / Number(epoch) - 1) > 0.05) return true
    this.setting.onBadLine(
      number,
      new InputError('this row follows an unfinished row on the same line')
    )
    return false
  }

  private async storeRows(position: Position, rows: Line[]): Promise<Position> {
    const { name, store, options, zones, onBadLine } = this.setting
    const { heading, recent } = position
    const sampled = new Set(heading.sample.map(({ text }) => text))
    const again = recent.filter(({ text }) => !sampled.has(text))
    const above = [...heading.titles, ...heading.header, ...heading.sample, ...again]
    while (rows.length > 0) {
      const lines = [...above, ...rows]
      const text = Buffer.from(lines.map((line) => `${line.text}\n`).join(''))
      const renumber = (message: string): string =>
        message.replace(/(?<=\bat line )\d+/g, (line) => `${lines[+line - 1]?.number ?? line}`)
      try {
        await store({ name, size: text.length, open: once(text) }, {}, renumber)
        const after = headingAfter(heading, rows, options)
        const resend = after.header[0] === heading.header[0] && endOnLongDay(after, rows, zones)
        return { ...position, heading: after, recent: resend ? [...again, ...rows.map(kept)] : [] }
      } catch (error) {
        if (!(error instanceof InputError) || error.place.file !== name) throw error
        const line: Line | undefined = lines[(error.place.line ?? 0) - 1]
        const place = { file: name, line: line?.number }
        const cause = new InputError(renumber(error.reason), place, ...error.remedies)
        if (heading.sample.length === 0 && line === rows[0]) this.badOpeningRows++
        if (!rows.includes(line) || isDoubt(error) || this.badOpeningRows > MOST_BAD_OPENING_ROWS)
          throw cause
        onBadLine(line.number, cause)
        rows = rows.filter((row) => row !== line)
      }
      if (rows.length <= MOST_ROWS_RETRIED) continue
      const half = rows.length >> 1
      return this.storeRows(await this.storeRows(position, rows.slice(0, half)), rows.slice(half))
    }
    return position
  }

  private async *wholeLines(): AsyncIterable<Buffer> {
    for await (const { bytes } of this.log.blocks()) yield bytes
  }

  private async storeWhole(open: ByteSource['open']): Promise<void> {
    const { name, store, file } = this.setting
    await store({ name, size: this.log.size, open }, file)
  }
}

const once = (bytes: Buffer): ByteSource['open'] =>
  async function* () {
    yield bytes
  }
