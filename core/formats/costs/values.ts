import { InputError } from '../../model/errors'
import type { LogOptions } from '../../model/log'
import { formatCount, formatList } from '../../model/wording'
import {
  decimalOf,
  markOf,
  POINT,
  parseDigits,
  parseQuantity,
  startsWithDigit,
  type Decimal,
  type Quantity
} from '../text/numbers'
import { quote } from '../text/quote'
import { tidy } from '../text/rows'
import { linkState } from '../text/status'
import { inUnit, type Unit } from '../../model/units'
import { INEXACT, type Collector, type Track } from './collector'

const GAP =
  /^([-–—?.]*|[-+]?nan|null|nil|none|#?n\/?a|n\.a\.|<na>|\\n|u|undefined|unknown|missing|unavailable|not available|no ?(data|value)|\((null|blank|empty)\))$/i
const DOWN = /^(down|\+?inf(inity)?|\+?∞|unreachable|time(d )?out|fail(ed)?|offline)$/i
/** What pollers write for "no answer". */
const PLACEHOLDER = /^[-−](1|9{3,})([.,]0*)?$/
const MOST_REMEMBERED = 1000

/** Words that mean down wherever they stand, and are no name. */
export const saysDown = (text: string): boolean => DOWN.test(text)
export const isGap = (text: string): boolean => !startsWithDigit(text) && GAP.test(text)

// "<1 ms" is read as its bound.
const quantityOf = (text: string, decimal: Decimal): Quantity | undefined =>
  parseQuantity(text.replace(/^[<>]/, ''), decimal)

/** Whether a tidied cell could be a reading, whichever the decimal mark. */
export const isQuantity = (text: string): boolean =>
  (quantityOf(text, 'point') ?? quantityOf(text, 'comma')) !== undefined

/** The unit that a tidied cell is written with. */
export function unitIn(text = ''): Unit | undefined {
  if (/\d$/.test(text)) return undefined
  const { unit } = quantityOf(text, 'point') ?? quantityOf(text, 'comma') ?? {}
  return unit?.name ? unit : undefined
}

/** What a 64-bit count loses as a double: at most 1024 either way. */
const remainderOf = (digits: string, rounded: number): number =>
  rounded <= 2 ** 64 && /^\d+$/.test(digits) ? Number(BigInt(digits) - BigInt(rounded)) : 0

/** Whether `ValueReader` would give the series' bare numbers back as they are, and note nothing. */
export const takesAsWritten = (track: Track, unit?: Unit): boolean =>
  track.positives > 0 && (unit ? unit.factor === 1 && unit.name === track.unit : track.bareLine > 0)

/** Turns cells into readings in canonical units. Its errors have no place. */
export class ValueReader {
  private decimal: Decimal = 'point'
  private mark = POINT
  private rule: LogOptions['negatives']
  private placeholders = 0
  private placeholderLine = 0
  /** A file has few gap words and units, and each comes very many times. */
  private readonly words = new Map<string, number>()
  private readonly units = new Map<string, Unit>()

  /** `lenient` is for the exports of tools, any of which may have placeholders below 0. */
  constructor(
    private readonly collector: Pick<Collector, 'meanings' | 'tracks'>,
    private readonly given: LogOptions['negatives'],
    lenient: boolean
  ) {
    this.rule = given ?? (lenient ? 'missing' : undefined)
  }

  /** A probe that got no answer writes -1 in every column, so one such measure decides for all. */
  get negatives(): NonNullable<LogOptions['negatives']> {
    const { meanings, tracks } = this.collector
    if (!this.rule && tracks.some((track) => meanings.takesPlaceholders(track)))
      this.rule = 'missing'
    return this.rule ?? 'refuse'
  }

  useDecimal(decimal: Decimal = 'point'): void {
    this.decimal = decimal
    this.mark = markOf(decimal)
  }

  /** NaN for no reading and Infinity for down. `columnUnit` serves cells that name no unit. */
  read(cell: string, track: Track, line: number, columnUnit?: Unit): number {
    const bare = parseDigits(cell, this.mark)
    // Kept small, so that the compiler inlines it and boxes no number.
    if (!(bare >= 0 && bare < INEXACT) || columnUnit)
      return this.readMarked(cell, bare, track, line, columnUnit)
    if (track.bareLine === 0 && bare > 0) track.bareLine = line
    return bare
  }

  /** Checks what only a whole series shows, and gives the file's warnings. */
  finish(tracks: Track[], file: string): string[] {
    const mixed = tracks.filter(({ unit, bareLine }) => unit && bareLine)
    const unclear = mixed.find(({ convertedLine }) => convertedLine)
    if (unclear) {
      throw new InputError(
        `this value of ${quote(unclear.named.name)} has no unit, but the one at line ${unclear.convertedLine} has; give every value a unit, or put one in the header`,
        { file, line: unclear.bareLine }
      )
    }
    const mirrored = tracks.filter(({ mirroredLine }) => mirroredLine)
    const twoSided = mirrored.find(({ positives }) => positives > 0)
    if (twoSided) {
      throw new InputError(
        `the traffic of ${quote(twoSided.named.name)} is negative here and positive later; if a negative value means no reading, choose to treat negative values as missing`,
        { file, line: twoSided.mirroredLine },
        { setting: 'negatives', value: 'missing' }
      )
    }
    const names = mixed.map(({ named }) => named.name)
    return [
      mixed.length > 0 &&
        `Values without a unit, first at line ${mixed[0].bareLine}, were given the unit of the others in ${formatList(names, 3)}.`,
      mirrored.length > 0 &&
        `The traffic of ${formatList(
          mirrored.map(({ named }) => named.name),
          3
        )} is negative, probably because a graph drew that direction below its axis. It was read without its sign.`,
      this.placeholders > 0 &&
        `${formatCount(this.placeholders, 'negative value')}, first at line ${this.placeholderLine}, counted as no reading.`
    ].filter((warning) => warning !== false)
  }

  private readMarked(
    cell: string,
    bare: number,
    track: Track,
    line: number,
    columnUnit?: Unit
  ): number {
    if (bare >= INEXACT) track.remainder = remainderOf(cell, bare)
    if (bare >= 0) return this.convert(bare, columnUnit, track, line)
    if (cell === '') return NaN
    const space = cell.indexOf(' ')
    const unit = space < 0 ? undefined : this.units.get(cell.slice(space + 1))
    const amount = unit ? parseDigits(cell, this.mark, space) : NaN
    if (amount >= 0) return this.convert(amount, unit, track, line)
    return this.words.get(cell) ?? this.readUnusual(cell, track, line, columnUnit)
  }

  private readUnusual(cell: string, track: Track, line: number, columnUnit?: Unit): number {
    const text = tidy(cell)
    const padded = parseDigits(text, this.mark)
    if (padded >= INEXACT) track.remainder = remainderOf(text, padded)
    if (padded >= 0) return this.convert(padded, columnUnit, track, line)
    const quantity = quantityOf(text, this.decimal)
    if (!quantity) {
      const gap = isGap(text) || /^-inf/i.test(text)
      if (!gap && !saysDown(text) && linkState(text) !== 'down') this.refuse(text, track)
      const value = gap ? NaN : Infinity
      if (this.words.size < MOST_REMEMBERED) this.words.set(cell, value)
      return value
    }
    const { unit } = quantity
    const value = Math.abs(quantity.value)
    if (quantity.value < 0) {
      if (!this.isMirrored(text, track, unit?.name ? unit : columnUnit))
        return this.readNegative(text, track, line)
      track.mirroredLine ||= line
      track.positives--
    }
    if (!unit?.name)
      return this.convert(unit ? inUnit(value, unit) : value, columnUnit, track, line)
    const [, suffix] = /^[\d.,]+ (\S+)$/.exec(text) ?? []
    if (suffix && this.units.size < MOST_REMEMBERED) this.units.set(suffix, unit)
    return this.convert(value, unit, track, line)
  }

  /** Traffic that is negative from its first reading on is drawn below the axis. */
  private isMirrored(text: string, track: Track, unit?: Unit): boolean {
    if (track.mirroredLine > 0) return true
    if (this.given || track.positives > 0 || PLACEHOLDER.test(text)) return false
    return this.collector.meanings.mayBeMirrored(track.meaning, unit?.name)
  }

  private readNegative(text: string, { named }: Track, line: number): number {
    if (this.negatives === 'refuse') {
      const reason = `the cost ${quote(text)} of ${quote(named.name)} is negative; if that means no reading, choose to treat negative values as missing`
      throw new InputError(reason, {}, { setting: 'negatives', value: 'missing' })
    }
    if (this.placeholders++ === 0) this.placeholderLine = line
    return NaN
  }

  /** For a number that is not negative. */
  convert(value: number, unit: Unit | undefined, track: Track, line: number): number {
    if (!unit) {
      if (track.bareLine === 0 && value > 0) track.bareLine = line
      return value
    }
    if (track.unit !== unit.name) {
      if (track.unit) {
        const name = quote(track.named.name)
        throw new InputError(`${name} changes here from values in ${track.unit} to ${unit.name}`)
      }
      track.unit = unit.name
    }
    if (unit.factor === 1) return value
    track.convertedLine ||= line
    const converted = inUnit(value, unit)
    if (converted === Infinity) throw new InputError(`the value ${value} is too large`)
    return converted
  }

  private refuse(text: string, { named, meaning: { field } }: Track): never {
    const under = field && !named.name.includes(field) ? ` under ${quote(field)}` : ''
    const cost = `the cost ${quote(text)} of ${quote(named.name)}${under}`
    if (!isQuantity(text) || !decimalOf(text)) throw new InputError(`${cost} is not a number`)
    const reason = `${cost} is not a number with a decimal ${this.decimal}, which this file is taken to use`
    throw new InputError(reason, {}, 'decimal')
  }
}
