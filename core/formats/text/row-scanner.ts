import { EXACT_DIGITS, NO_MARK, POWERS_OF_TEN } from './numbers'

/** Every host has it, though it is no part of the language. */
declare const TextEncoder: new () => {
  encodeInto(text: string, bytes: Uint8Array): { read: number; written: number }
}

/** Rows with the same `key` cells are a group. A `text` is expected to be as in the row above. */
export type CellKind = 'number' | 'key' | 'text'

const [NUMBER, KEY, TEXT] = [0, 1, 2]
const KINDS = { number: NUMBER, key: KEY, text: TEXT }
const NEWLINE = 10
const QUOTE = 34
const ZERO = 48
const NINE = 57
const WORD = 8
/** In place of where a cell ends: it is not what was looked for. */
const NO_MATCH = -1
const UNKNOWN = -1

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer)

/**
 * Compares 8 bytes at once, as doubles. Equal doubles have equal bytes but for -0, which is not
 * UTF-8. A NaN differs from itself, which only makes a cell be read anew.
 */
function sameBytes(
  one: DataView,
  at: number,
  other: DataView,
  from: number,
  size: number
): boolean {
  if (size >= WORD) {
    const last = size - WORD
    for (let i = 0; i < last; i += WORD)
      if (one.getFloat64(at + i, true) !== other.getFloat64(from + i, true)) return false
    return one.getFloat64(at + last, true) === other.getFloat64(from + last, true)
  }
  let i = 0
  if (size >= WORD / 2) {
    if (one.getInt32(at, true) !== other.getInt32(from, true)) return false
    i = WORD / 2
  }
  for (; i < size; i++) if (one.getUint8(at + i) !== other.getUint8(from + i)) return false
  return true
}

/**
 * Splits rows of one width as Papa Parse does, but makes no string for a plain number, nor for a
 * cell that it has just seen. It works on UTF-8 bytes, which V8 reads twice as fast as characters.
 * It declines a short or long row, a cell of several lines, and text after a closing quote.
 */
export class RowScanner {
  /** The row's cells. Out of date wherever `numbers` has a number. */
  readonly cells: string[]
  /** By column: what `parseDigits` makes of a number cell, or NaN if it is left to `cells`. */
  readonly numbers: Float64Array
  /** The row has the keys of the likely group, and those in `cells` are out of date. */
  hasLikelyKeys = false
  /** False if the row has changed nothing in `cells`. */
  hasNewText = false
  private readonly kinds: Uint8Array
  private readonly separator: number
  private readonly encoder = new TextEncoder()
  private mark = NO_MARK

  private text = ''
  private ascii = true
  private bytes = new Uint8Array(0)
  private view = viewOf(this.bytes)
  /** The bytes of whole lines. A cell holds no line end, so no scan or comparison passes this. */
  private size = 0
  private rowStart = 0
  private rowEnd = 0
  /** By column: the bytes of the last key or text that was made a string. */
  private readonly starts: Int32Array
  private readonly sizes: Int32Array
  /** So many bytes are so many characters. */
  private readonly counted = { bytes: 0, characters: 0 }

  private keyBytes = new Uint8Array(0)
  private keyView = viewOf(this.keyBytes)
  /** Key k is at `keyBounds[k]` to `keyBounds[k + 1]` of `keyBytes`. */
  private readonly keyBounds = [0]
  /** By group: its first key. The others follow it. */
  private readonly firstKeys: number[] = []

  /** `separator` is one ASCII sign. `accepts` is asked about each new string, and may decline its row. */
  constructor(
    separator: string,
    kinds: CellKind[],
    private readonly accepts: (cell: string, column: number) => boolean
  ) {
    this.separator = separator.charCodeAt(0)
    this.kinds = Uint8Array.from(kinds, (kind) => KINDS[kind])
    this.cells = kinds.map(() => '')
    this.numbers = new Float64Array(kinds.length).fill(NaN)
    this.starts = new Int32Array(kinds.length)
    this.sizes = new Int32Array(kinds.length)
  }

  /** The characters before the row that `next` last gave or declined. */
  get position(): number {
    return this.charactersBefore(this.rowStart)
  }

  /** `text` starts a row. `mark` is the decimal mark's character code. */
  load(text: string, mark: number): void {
    const most = 3 * text.length + WORD
    if (this.bytes.length < most) this.view = viewOf((this.bytes = new Uint8Array(2 * most)))
    const { read, written } = this.encoder.encodeInto(text, this.bytes)
    this.text = text
    this.mark = mark
    this.ascii = read === written
    this.size = written > 0 ? this.bytes.lastIndexOf(NEWLINE, written - 1) + 1 : 0
    this.rowStart = this.rowEnd = this.counted.bytes = this.counted.characters = 0
    this.sizes.fill(NO_MATCH)
    if (this.kinds[0] === KEY) this.cells[0] = ''
  }

  /**
   * Moves to the next row. False if it is declined, or no whole line is left. `likely` is the group
   * whose keys it is expected to have, if `learnKeys` has been told of one.
   */
  next(likely: number): boolean {
    this.rowStart = this.rowEnd
    if (this.rowStart === this.size) return false
    this.hasNewText = false
    return this.scanRow(likely) || (this.hasLikelyKeys && this.scanRow(UNKNOWN))
  }

  /** Keeps how this row writes its keys, unless that is known of its group already. */
  learnKeys(group: number): void {
    while (this.firstKeys.length <= group) this.firstKeys.push(UNKNOWN)
    if (this.firstKeys[group] !== UNKNOWN) return
    const { keyBounds } = this
    this.firstKeys[group] = keyBounds.length - 1
    this.kinds.forEach((kind, column) => {
      if (kind !== KEY) return
      const [start, size, used] = [
        this.starts[column],
        this.sizes[column],
        keyBounds[keyBounds.length - 1]
      ]
      if (used + size > this.keyBytes.length) {
        const larger = new Uint8Array(2 * (used + size))
        larger.set(this.keyBytes)
        this.keyView = viewOf((this.keyBytes = larger))
      }
      this.keyBytes.set(this.bytes.subarray(start, start + size), used)
      keyBounds.push(used + size)
    })
  }

  /**
   * If the keys of the `likely` group are known, false also if the row has others. A shorter method
   * would be inlined by V8, which would then leave its helpers as calls.
   */
  private scanRow(likely: number): boolean {
    const { bytes, view, kinds, separator, firstKeys } = this
    const firstKey = likely >= 0 && likely < firstKeys.length ? firstKeys[likely] : UNKNOWN
    this.hasLikelyKeys = firstKey !== UNKNOWN
    let at = this.rowStart
    for (let column = 0, key = firstKey; ; at++) {
      const kind = kinds[column]
      if (kind === NUMBER) {
        const end = this.scanNumber(column, at)
        at = end === NO_MATCH ? this.scanText(column, at) : end
      } else {
        // A key is expected as the likely group writes it, and a text as in the row above.
        const isLikelyKey = kind === KEY && firstKey !== UNKNOWN
        const expected = isLikelyKey ? this.keyView : view
        const from = isLikelyKey ? this.keyBounds[key++] : this.starts[column]
        const size = isLikelyKey ? this.keyBounds[key] - from : this.sizes[column]
        const same = size >= 0 && sameBytes(view, at, expected, from, size)
        if (same && this.endsCell(bytes[at + size])) at += size
        else at = isLikelyKey ? NO_MATCH : this.scanText(column, at)
      }
      if (at === NO_MATCH) return false
      if (++column === kinds.length) break
      if (bytes[at] !== separator) return false
    }
    // Many exports end each row in a separator.
    while (bytes[at] === separator) at++
    this.rowEnd = at + 1
    return bytes[at] === NEWLINE
  }

  private endsCell(code: number): boolean {
    return code === this.separator || code === NEWLINE
  }

  private scanNumber(column: number, start: number): number {
    const { bytes } = this
    const quoted = bytes[start] === QUOTE
    const first = quoted ? start + 1 : start
    let at = first
    let code = bytes[at]
    let whole = 0
    let decimals = 0
    for (; code >= ZERO && code <= NINE; code = bytes[++at]) whole = whole * 10 + (code - ZERO)
    let digits = at - first
    if (code === this.mark && (quoted || code !== this.separator)) {
      for (code = bytes[++at]; code >= ZERO && code <= NINE; code = bytes[++at], decimals++)
        whole = whole * 10 + (code - ZERO)
      digits += decimals
    }
    const exact = digits > 0 && at - first <= EXACT_DIGITS
    if (quoted) code = code === QUOTE ? bytes[++at] : QUOTE
    if (exact && this.endsCell(code)) {
      this.numbers[column] = whole / POWERS_OF_TEN[decimals]
      return at
    }
    this.numbers[column] = NaN
    return NO_MATCH
  }

  private scanText(column: number, start: number): number {
    const { bytes } = this
    let end = start
    let cell: string
    if (bytes[start] === QUOTE) {
      let escaped = false
      for (end++; bytes[end] !== QUOTE || bytes[end + 1] === QUOTE; end++) {
        if (bytes[end] === NEWLINE) return NO_MATCH
        if (bytes[end] !== QUOTE) continue
        escaped = true
        end++
      }
      cell = this.slice(start + 1, end++)
      if (escaped) cell = cell.replaceAll('""', '"')
      if (!this.endsCell(bytes[end])) return NO_MATCH
    } else {
      while (!this.endsCell(bytes[end])) end++
      cell = this.slice(start, end)
    }
    if (!this.accepts(cell, column)) return NO_MATCH
    // Readers compare a time with the last, which is instant only for the very same string.
    if (this.sizes[column] !== NO_MATCH || cell !== this.cells[column]) this.cells[column] = cell
    this.hasNewText = true
    this.starts[column] = start
    this.sizes[column] = end - start
    return end
  }

  private slice(start: number, end: number): string {
    return this.text.slice(this.charactersBefore(start), this.charactersBefore(end))
  }

  private charactersBefore(byte: number): number {
    if (this.ascii) return byte
    const { bytes, counted } = this
    if (byte < counted.bytes) counted.bytes = counted.characters = 0
    let { characters } = counted
    // 10xxxxxx continues a character, and 11110xxx starts one that a string holds as two.
    for (let at = counted.bytes; at < byte; at++)
      characters += bytes[at] >> 6 === 0b10 ? 0 : bytes[at] >> 3 === 0b11110 ? 2 : 1
    counted.bytes = byte
    return (counted.characters = characters)
  }
}
