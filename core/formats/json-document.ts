import { InputError, type ErrorCode } from '../model/errors'
import { LIMITS } from '../model/limits'
import { documentPieces, type TextSource } from '../model/text-source'
import { formatNumber } from '../model/wording'
import { located } from './located'

/** Hears one item of a list. An `InputError` that it throws without a place gets the item's line. */
export type TakeItem = (item: unknown, line: number, values: number) => void

/** Asked as each list opens. Its path reads like `data.result` or `graphs[].links`; the top is ''. */
export type ChooseList = (path: string) => TakeItem | undefined

/** Python writes these, though JSON has none of them. They are read as text. */
const NOT_A_NUMBER = /NaN|-?Infinity/y
const UNFINISHED_WORD = /[-A-Za-z]*$/
const LONGEST_WORD = '-Infinity'.length
const LONGEST_KEY = 100
const [NEWLINE, SPACE, QUOTE, BACKSLASH, COMMA, MINUS, LETTER_I, LETTER_N] = codesOf('\n "\\,-IN')
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = codesOf('[]{}')

function codesOf(characters: string): number[] {
  return [...characters].map((character) => character.charCodeAt(0))
}

/** Where V8 found a fault. It gives either a position or the ten characters on each side of it. */
function offsetOf(message: string, text: string): number {
  const [, position] = /at position (\d+)/.exec(message) ?? []
  const [, cut, around] = /, (\.\.\.)?"([^]*)"(?:\.\.\.)? is not valid/.exec(message) ?? []
  return around ? text.indexOf(around) + (cut ? 10 : 0) : Number(position ?? text.trimEnd().length)
}

/** Text that is parsed at once, gathered from stretches of the file. */
class Excerpt {
  values = 0
  private text = ''
  private readonly stretches: { offset: number; line: number }[] = []

  add(text: string, line: number): void {
    this.stretches.push({ offset: this.text.length, line })
    this.text += text
  }

  parse(file: string, code: ErrorCode = 'bad-input'): unknown {
    try {
      return JSON.parse(this.text)
    } catch (error) {
      const { message } = error as Error
      const cause = message.replace(/ in JSON at [^]*|, (\.\.\.)?"[^]*/, '').replace(/\s/g, ' ')
      const line = this.lineAt(offsetOf(message, this.text))
      throw new InputError(`this is not valid JSON: ${cause}`, { file, line }).withCode(code)
    }
  }

  private lineAt(end: number): number {
    let { offset, line } = this.stretches.filter((one) => one.offset <= end).at(-1) ?? {
      offset: 0,
      line: 1
    }
    for (; offset < end; offset++) if (this.text.charCodeAt(offset) === NEWLINE) line++
    return line
  }
}

/** Cuts the items of chosen lists out of a document, and meets the limits before anything is parsed. */
class Splitter {
  readonly rest = new Excerpt()
  private line = 1
  private lastFilledLine = 1
  private depth = 0
  private quoted = false
  private escaped = false
  /** The latest string, which is a key whenever a list or an object opens after it in an object. */
  private key = ''
  private readonly above: { path: string; isList: boolean }[] = []
  private item?: { excerpt: Excerpt; line: number }
  private afterComma = false

  constructor(
    private readonly file: string,
    private readonly choose: ChooseList,
    /** The list being handed over. At depth 0 it is the file itself, with no commas. */
    private list?: { take: TakeItem; depth: number }
  ) {}

  scan(text: string): void {
    let from = 0
    let fromLine = this.line
    let filled = this.quoted
    const keep = (to: number, added = ''): void => {
      const excerpt = this.list ? this.item?.excerpt : this.rest
      if (to > from || added) excerpt?.add(filled ? text.slice(from, to) + added : ' ', fromLine)
      from = to
      fromLine = this.line
    }
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (this.quoted) {
        if (this.escaped) this.escaped = false
        else if (code === BACKSLASH) this.escaped = true
        else if (code === QUOTE) this.quoted = false
        else if (!this.list && this.key.length < LONGEST_KEY) this.key += text[at]
        continue
      }
      if (code === NEWLINE) this.line++
      if (code <= SPACE) continue
      filled = true
      this.lastFilledLine = this.line
      if (this.depth === this.list?.depth) {
        if (this.depth > 0 && (code === COMMA || code === CLOSE_LIST)) {
          if (!this.item && (code === COMMA || this.afterComma))
            throw this.fault('this is not valid JSON: a comma lacks a value beside it')
          keep(at)
          this.handOver()
          this.afterComma = code === COMMA
          if (this.afterComma) continue
          this.list = undefined
        } else if (!this.item) {
          keep(at)
          this.item = { excerpt: new Excerpt(), line: this.line }
        }
      }
      if (code === QUOTE) {
        this.quoted = true
        this.key = ''
      } else if (code === COMMA) this.count()
      else if (code === OPEN_LIST || code === OPEN_OBJECT) {
        const take = this.open(code === OPEN_LIST)
        if (!take) continue
        keep(at + 1)
        this.list = { take, depth: this.depth }
      } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
        if (this.depth-- === (this.list?.depth ?? 0))
          throw this.fault(`this is not valid JSON: this ${text[at]} closes nothing`)
        if (!this.list) this.above.pop()
        else if (this.depth === 0) {
          keep(at + 1)
          this.handOver()
        }
      } else if (code === LETTER_N || code === LETTER_I || code === MINUS) {
        NOT_A_NUMBER.lastIndex = at
        const [word] = NOT_A_NUMBER.exec(text) ?? []
        if (!word) continue
        this.count()
        keep(at, `"${word}"`)
        from += word.length
        at = from - 1
      }
    }
    keep(text.length)
  }

  finish(): void {
    if (this.depth > 0 || this.quoted) {
      // A fault further up is the likelier cause.
      if (this.quoted) (this.item?.excerpt ?? this.rest).parse(this.file, 'cut-short')
      throw this.fault('this is not valid JSON: it is cut short').withCode('cut-short')
    }
    this.handOver()
  }

  private open(isList: boolean): TakeItem | undefined {
    if (++this.depth > LIMITS.nesting)
      throw this.fault(`nested deeper than the limit of ${LIMITS.nesting} levels`)
    this.count()
    if (this.list) return undefined
    const parent = this.above.at(-1)
    const step = parent?.isList ? '[]' : parent?.path ? `.${this.key}` : this.key
    const path = parent ? parent.path + step : ''
    this.above.push({ path, isList })
    return isList ? this.choose(path) : undefined
  }

  private count(): void {
    if (++(this.item?.excerpt ?? this.rest).values <= LIMITS.documentValues) return
    const limit = formatNumber(LIMITS.documentValues)
    throw this.fault(`more than the limit of ${limit} values in one part of the JSON`)
  }

  private handOver(): void {
    if (!this.item) return
    const { excerpt, line } = this.item
    this.item = undefined
    try {
      this.list?.take(excerpt.parse(this.file), line, excerpt.values)
    } catch (error) {
      throw located(error, { file: this.file, line })
    }
  }

  private fault(reason: string): InputError {
    return new InputError(reason, { file: this.file, line: this.lastFilledLine })
  }
}

/** Pauses after each piece of the file. */
async function* scanPieces(source: TextSource, splitter: Splitter): AsyncGenerator<void, void> {
  let held = ''
  for await (const piece of documentPieces(source)) {
    const text = held + piece
    held = UNFINISHED_WORD.exec(text.slice(-LONGEST_WORD))?.[0] ?? ''
    splitter.scan(text.slice(0, text.length - held.length))
    yield
  }
  splitter.scan(held)
  splitter.finish()
}

async function split(source: TextSource, splitter: Splitter): Promise<void> {
  const pieces = scanPieces(source, splitter)
  while (!(await pieces.next()).done);
}

/**
 * Reads a JSON document. The lists that `choose` picks are handed over item by item, so that a wrong
 * or surplus item stops the reading at once, and they are empty in the document that is returned.
 */
export async function readJson(source: TextSource, choose: ChooseList): Promise<unknown> {
  const splitter = new Splitter(source.name, choose)
  await split(source, splitter)
  return splitter.rest.parse(source.name)
}

/** Reads objects or lists that follow one another, usually one to a line. */
export function readJsonLines(source: TextSource, take: TakeItem): Promise<void> {
  return split(source, new Splitter(source.name, () => undefined, { take, depth: 0 }))
}

/** Streams the items of the lists at one path, as `convert` makes them. `index` counts from 0. */
export async function* streamList<Item>(
  source: TextSource,
  path: string,
  convert: (item: unknown, line: number, index: number) => Item
): AsyncIterable<Item[]> {
  const items: Item[] = []
  let count = 0
  const take: TakeItem = (item, line) => items.push(convert(item, line, count++))
  const splitter = new Splitter(source.name, (one) => (one === path ? take : undefined))
  const pieces = scanPieces(source, splitter)
  try {
    while (!(await pieces.next()).done) yield items.splice(0)
  } finally {
    // A reader that stops early must not leave the file open.
    await pieces.return()
  }
  yield items
}
