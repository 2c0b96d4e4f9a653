import { InputError } from '../model/errors'
import { MEASURE_NAMES, MEASURES, type Measure } from '../model/measures'
import type { MeasureLimits } from '../model/question'
import { formatNumber } from '../model/wording'
import { decimalOf, parseQuantity } from './text/numbers'
import { inUnit } from '../model/units'

// A limit as an operator types it, on the command line or in the window.

const LIMIT = /^\s*(\p{L}[\p{L} _-]*?)\s*(<=|=<|[=<≤:]|\s(?=[\d.]))\s*(\S.*?)\s*$/u
const NEXT_LIMIT = /[,;]\s*(?=\p{L})/u

function measureNamed(name: string): Measure {
  const word = name.toLowerCase().replace(/[_-]/g, ' ')
  const measure = MEASURE_NAMES.find((one) =>
    [one, MEASURES[one].title.toLowerCase(), ...MEASURES[one].names].includes(word)
  )
  if (measure) return measure
  throw new InputError(`"${name}" is not a measure; the measures are ${MEASURE_NAMES.join(', ')}`)
}

function amountOf(measure: Measure, text: string): { limit: number; bare: boolean } {
  const { unit, downWhenFull } = MEASURES[measure]
  const refuse = (reason: string): never => {
    throw new InputError(`the limit "${text}" on ${measure} ${reason}`)
  }
  const decimal = decimalOf(text)
  if (decimal === 'either' && text.includes(','))
    refuse('can be read in two ways; write it without the comma')
  const quantity = parseQuantity(text, decimal === 'comma' ? 'comma' : 'point')
  if (!quantity || (quantity.unit && quantity.unit.name !== unit))
    return refuse(`must be a number${unit && ` in ${unit}`}, such as ${formatNumber(5, unit)}`)
  const limit = quantity.unit ? inUnit(quantity.value, quantity.unit) : quantity.value
  if (limit < 0) refuse('must not be negative')
  if (downWhenFull && limit > 100) refuse('must be at most 100%')
  return { limit, bare: !quantity.unit }
}

/** For a field that shows the measure's own unit, in which a bare number is read: "0.5", "0.05 s". */
export const parseLimitAmount = (measure: Measure, text: string): number =>
  amountOf(measure, text.trim().replace(/^(<=|[<≤])\s*/, '')).limit

/** Reads "loss=1%", "Latency < 0.05 s" or "util=80". The limit is in the measure's own unit. */
export function parseLimit(text: string): { measure: Measure; limit: number } {
  const [, name, , amount] = LIMIT.exec(text) ?? []
  if (!name || /[>≥]/.test(text))
    throw new InputError(
      `"${text}" is not a limit; write a measure and the most that it may be, such as loss=1%`
    )
  const measure = measureNamed(name)
  const { limit, bare } = amountOf(measure, amount)
  const { unit, downWhenFull } = MEASURES[measure]
  // A limit of 100% says nothing where that is a dead link, so there a bare 1 can only be 1%.
  if (bare && unit === '%' && limit > 0 && (downWhenFull ? limit < 1 : limit <= 1)) {
    const [percent, ratio] = [limit, 100 * limit].map((one) => formatNumber(one, unit))
    throw new InputError(
      `the limit "${text}" could mean ${percent} or ${ratio}; write it with a percent sign`
    )
  }
  return { measure, limit }
}

/** Each text holds one limit, or several with commas between them. */
export function parseLimits(texts: string[]): MeasureLimits {
  const limits: MeasureLimits = {}
  for (const text of texts.flatMap((one) => one.split(NEXT_LIMIT))) {
    const { measure, limit } = parseLimit(text)
    const earlier = limits[measure] ?? limit
    if (earlier !== limit) {
      const both = [earlier, limit].map((one) => formatNumber(one, MEASURES[measure].unit))
      throw new InputError(`${measure} has two limits, ${both.join(' and ')}; give one`)
    }
    limits[measure] = limit
  }
  return limits
}
