import { parseUnit, type Unit } from '../../model/units'

export type Decimal = 'point' | 'comma'

export interface Quantity {
  /** As written, before its unit's factor. */
  value: number
  unit?: Unit
}

/** Character codes for `parseDigits`. */
export const [POINT, COMMA, NO_MARK] = [46, 44, -1]

const LONGEST_NUMBER = 400
const QUANTITY = /^([-+−]?)((?:\d|[.,]\d)(?:[\d.,]|[\s'’_](?=\d{3}))*)(e[-+]?\d+)?\s*(.*)$/i
// The second form of grouping is the Indian one: 12,34,567.
const DIGITS = {
  point: /^(\d*|[1-9]\d{0,2}([,\s'’_]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?$/,
  comma: /^(\d*|[1-9]\d{0,2}([.\s'’_]\d{3})+)(,\d*)?$/
}
/** So many digits and their power of ten are exact as doubles, so one division rounds correctly. */
export const EXACT_DIGITS = 15
export const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`))

export const markOf = (decimal: Decimal): number => (decimal === 'point' ? POINT : COMMA)

/** The value of bare digits before `end`, with at most one decimal mark; else NaN. */
export function parseDigits(text: string, mark: number, end = text.length): number {
  if (end > EXACT_DIGITS) return parseManyDigits(text.slice(0, end), mark)
  let whole = 0
  let markAt = -1
  for (let i = 0; i < end; i++) {
    const code = text.charCodeAt(i)
    if (code >= 48 && code <= 57) whole = whole * 10 + (code - 48)
    else if (code === mark && markAt < 0 && end > 1) markAt = i
    else return NaN
  }
  return markAt >= 0 ? whole / POWERS_OF_TEN[end - 1 - markAt] : end > 0 ? whole : NaN
}

/** A quick test that spares most cells of a log the slower ones. */
export const isShortNumber = (text: string): boolean =>
  text.length <= EXACT_DIGITS && parseDigits(text, POINT) >= 0

export function startsWithDigit(text: string): boolean {
  const code = text.charCodeAt(0)
  return code >= 48 && code <= 57
}

function parseManyDigits(text: string, mark: number): number {
  if (mark === COMMA)
    return /^\d{1,300}(?:,\d*)?$/.test(text) ? Number(text.replace(',', '.')) : NaN
  return (mark === POINT ? /^\d{1,300}(?:\.\d*)?$/ : /^\d{1,300}$/).test(text) ? Number(text) : NaN
}

function partsOf(text: string): string[] {
  return text.length > LONGEST_NUMBER ? [] : (QUANTITY.exec(text.normalize('NFKC').trim()) ?? [])
}

/** Reads "1,250.5", "1.2e3", "23.5 kb/s" or "4 %". Undefined if it is none of these. */
export function parseQuantity(text: string, decimal: Decimal): Quantity | undefined {
  const [, sign, digits, exponent = '', suffix] = partsOf(text)
  if (!digits || !DIGITS[decimal].test(digits)) return undefined
  const bare =
    decimal === 'point'
      ? digits.replace(/[^\d.]/g, '')
      : digits.replace(/[^\d,]/g, '').replace(',', '.')
  const size = Number(bare + exponent)
  const unit = suffix ? parseUnit(suffix) : undefined
  if (!Number.isFinite(size * (unit?.factor ?? 1)) || (suffix && !unit)) return undefined
  return { value: sign === '' || sign === '+' || size === 0 ? size : -size, unit }
}

/** A finite number without a unit, or NaN. */
export function parseNumber(text: string, decimal: Decimal): number {
  const quantity = parseQuantity(text, decimal)
  return quantity && !quantity.unit ? quantity.value : NaN
}

/** What a cell shows of its file's decimal mark: 0,5 a comma, 1,234 either, and 12 nothing. */
export function decimalOf(text: string): Decimal | 'either' | undefined {
  if (!text.includes('.') && !text.includes(',')) return undefined
  const [, , digits = '', exponent] = partsOf(text)
  if (!/[.,]/.test(digits)) return undefined
  const point = DIGITS.point.test(digits)
  const comma = DIGITS.comma.test(digits)
  if (point && comma) return exponent ? (digits.includes('.') ? 'point' : 'comma') : 'either'
  return point ? 'point' : comma ? 'comma' : undefined
}
