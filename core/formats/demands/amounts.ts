import type { DemandOptions } from '../../model/demands'
import { InputError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import { inUnit, parseRateUnit, parseUnit, type Unit } from '../../model/units'
import { formatCount, formatRate } from '../../model/wording'
import { isGap, isQuantity } from '../costs/values'
import { headerRemark } from '../text/headers'
import { COMMA, decimalOf, parseDigits, parseQuantity, POINT, type Decimal } from '../text/numbers'
import { quote } from '../text/quote'
import { tidy } from '../text/rows'

/** A unit as a file names it. It may be no rate at all. */
export interface NamedUnit extends Unit {
  written: string
}

export function namedUnit(written: string): NamedUnit | undefined {
  const unit = parseUnit(written)
  return unit && { ...unit, written }
}

/** "Thousands of Mbit/s" is not Mbit/s, so such a text names no unit. */
const SCALED =
  /(hundred|thousand|million|billion)s?(\W*$|[\W_]*(of[\W_]+)?[kmgt]?(bps|bit|byte|b\/s))|[x×*] ?1[,. ]?000|'000/i

/** The rates that a text names by word, as "traffic_mbps" does. In "100 Gbps core" it is a size. */
export function ratesIn(text: string): NamedUnit[] {
  if (SCALED.test(text)) return []
  const words = text
    .replace(/(bits?|bytes?|octets?)[ _-]?per[ _-]?sec(ond)?/gi, '$1/s')
    .replace(/(?<=[a-z]{3})(?=[KMGT](bps|bit))/g, ' ')
    .match(/(?:\d ?)?[\p{L}/]+/gu)
  return (words ?? []).flatMap((word) => {
    const unit = namedUnit(word)
    return unit?.name === 'bit/s' ? unit : []
  })
}

/** The unit that a column's header names, whether or not it is a rate. */
export const unitInHeader = (header: string): NamedUnit | undefined =>
  SCALED.test(header) ? undefined : (ratesIn(header).at(-1) ?? namedUnit(headerRemark(header)))

/** "Mbit/s", and "8 Mbit/s" for megabytes. */
const wordsFor = ({ factor }: Unit): string => formatRate(factor).replace(/^1 /, '')

/** Turns cells into bits per second, with NaN for a gap. Its errors have no place. */
export class AmountReader {
  decimal: Decimal = 'point'
  /** Whether any amount took the unit that the user stated. */
  usedStated = false
  private readonly stated: Unit | undefined
  /** By factor. */
  private readonly used = new Map<number, string>()
  private lastNamed: NamedUnit | undefined
  private lastUnit: Unit | undefined
  private overruled: NamedUnit | undefined
  /** A header's unit that is no rate, and gave way to the stated one. */
  private replaced: NamedUnit | undefined
  private negatives = 0

  constructor(private readonly options: DemandOptions) {
    this.stated = parseRateUnit(options.demandUnit ?? '')
  }

  get units(): string[] {
    return [...this.used.values()]
  }

  /** `named` is the unit that the file gives for cells without one. */
  read(cell: string, named?: NamedUnit): number {
    const bare = parseDigits(cell, this.decimal === 'point' ? POINT : COMMA)
    const rate = bare >= 0 ? this.scaled(bare, cell, named) : this.readMarked(tidy(cell), named)
    if (rate > LIMITS.cost) throw new InputError(`the amount ${quote(cell)} is too large`)
    return rate
  }

  warnings(): string[] {
    return [
      this.overruled !== undefined &&
        `The file says that its amounts are in ${this.overruled.written}, so ${this.options.demandUnit} was not used for them.`,
      this.replaced !== undefined &&
        `The file says that its amounts are in ${quote(this.replaced.written)}, which is not clearly a bit rate. They were read as ${this.options.demandUnit}, and not converted.`,
      this.negatives > 0 &&
        `${formatCount(this.negatives, 'negative amount')} counted as no reading.`
    ].filter((warning) => warning !== false)
  }

  private scaled(value: number, cell: string, named?: NamedUnit): number {
    if (value === 0) return 0
    if (!this.lastUnit || named !== this.lastNamed) this.lastUnit = this.unitFor(cell, named)
    this.lastNamed = named
    return inUnit(value, this.lastUnit)
  }

  private unitFor(cell: string, named?: NamedUnit): Unit {
    const own = named && parseRateUnit(named.written)
    const unit = own ?? this.stated
    if (!unit) {
      const fault = named
        ? `is in ${quote(named.written)}, which is not clearly a bit rate`
        : 'has no unit'
      throw new InputError(
        `the amount ${quote(tidy(cell))} ${fault}; give the unit in the header, as in "traffic (Mbit/s)", or say which it is`,
        {},
        'demandUnit'
      )
    }
    if (own && this.stated && own.factor !== this.stated.factor) this.overruled = named
    if (!own) this.replaced ??= named
    this.usedStated ||= !own
    this.note(unit, own ? named?.written : this.options.demandUnit)
    return unit
  }

  private note(unit: Unit, written?: string): void {
    if (this.used.has(unit.factor)) return
    const decimal = Number.isInteger(Math.log10(unit.factor))
    this.used.set(unit.factor, (!decimal && written) || wordsFor(unit))
  }

  private readMarked(text: string, named?: NamedUnit): number {
    const quantity = parseQuantity(text, this.decimal)
    if (!quantity) return isGap(text) ? this.gap() : this.refuse(text)
    const { value, unit } = quantity
    if (value < 0) {
      if (this.options.negatives !== 'missing')
        throw new InputError(
          `the amount ${quote(text)} is negative; if that means no reading, say so`,
          {},
          { setting: 'negatives', value: 'missing' }
        )
      this.negatives++
      return this.gap()
    }
    if (!unit) return this.scaled(value, text, named)
    if (unit.name === '') return this.multiplied(value, unit, text, named)
    if (unit.name !== 'bit/s' || unit.factor < 1)
      throw new InputError(
        `the amount ${quote(text)} is not clearly a bit rate; write it like 300 Mbit/s`
      )
    this.note(unit, text.replace(/^[^a-z]*(e[-+]?\d+)?\s*/i, ''))
    return inUnit(value, unit)
  }

  /** 2.5G is in bits per second, or in bytes under such a header. Under "Mbit/s" it could be either. */
  private multiplied(value: number, multiplier: Unit, text: string, named?: NamedUnit): number {
    const base = (named && parseRateUnit(named.written)) ?? this.stated
    if (base && base.factor > 8)
      throw new InputError(
        `the amount ${quote(text)} has a multiplier, and its unit ${quote(named?.written ?? this.options.demandUnit ?? '')} has one too; write the whole unit in the cell, like 2.5 Gbit/s`
      )
    if (base ?? named) return this.scaled(inUnit(value, multiplier), text, named)
    this.note(multiplier)
    return inUnit(value, multiplier)
  }

  private gap(): number {
    return this.options.demandGaps === 'zero' ? 0 : NaN
  }

  private refuse(text: string): never {
    const amount = `the amount ${quote(text)} is not a number`
    if (!isQuantity(text) || !decimalOf(text) || /^[<>]/.test(text))
      throw new InputError(`${amount}; write it like 300, 300M or 300 Mbit/s`)
    const reason = `${amount} with a decimal ${this.decimal}, which this file is taken to use`
    throw new InputError(reason, {}, 'decimal')
  }
}
