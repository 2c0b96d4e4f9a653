import { InputError } from '../model/errors'
import type { Clock } from '../model/log'
import { inUnit } from '../model/units'
import { DURATION_UNITS } from '../model/wording'
import { parseQuantity, type Decimal, type Quantity } from './text/numbers'

// Numbers, percentages, bit rates and durations as a person types them, for every host.

/** Digits may not be grouped: "1,500" is one and a half to some, and "1 500" may be two values. */
const UNGROUPED = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\D*$/i

const typedQuantity = (text: string): Quantity | undefined =>
  UNGROUPED.test(text) ? parseQuantity(text, 'point') : undefined

/** Reads "1500", ".5" or "1e3". Undefined for anything else. */
export function parsePlainNumber(text: string): number | undefined {
  const quantity = typedQuantity(text)
  return quantity?.unit ? undefined : quantity?.value
}

/** Reads "5%" as 0.05. `bare` says what a number without the sign is. */
export function parseShare(text: string, bare: 'fraction' | 'percent'): number | undefined {
  const quantity = typedQuantity(text)
  if (!quantity || (quantity.unit && quantity.unit.name !== '%')) return undefined
  const { value, unit } = quantity
  // Rounded, so that 1.1% is the same number as 0.011.
  return unit || bare === 'percent' ? Number((value / 100).toPrecision(15)) : value
}

/** 10G, 10GE, 10 Gb, 10 gig and 10 Gbit all mean 10 Gbit/s. */
const SPOKEN_RATE = /(?<=[\d.]\s*)(?:([kmgt])(?:e|b|be|bits?|ige?)?|bits?)$/i

/** The speed of a link in bits a second, as people write it in a file with that decimal mark. */
export function parseLinkSpeed(text: string, decimal: Decimal): number | undefined {
  const spelt = text
    .trim()
    .replace(SPOKEN_RATE, (_, prefix = '') => `${prefix}bit/s`)
    // Only a chart's axis means millibits by this.
    .replace(/m(?=[bB]\/s$)/, 'M')
  const { value = NaN, unit } = parseQuantity(spelt, decimal) ?? {}
  if (!(value >= 0) || (unit && unit.name !== 'bit/s')) return undefined
  return unit ? inUnit(value, unit) : value
}

/** Reads "2500000", "2.5M", "2Gbit" or "2.5 Mbit/s". "2 GB" may mean bits or bytes, so it is refused. */
export const parseBitRate = (text: string): number | undefined =>
  UNGROUPED.test(text) && !/B\s*$/.test(text) ? parseLinkSpeed(text, 'point') : undefined

const DURATION_SPELLINGS = {
  w: /^w(eeks?)?$/,
  d: /^d(ays?)?$/,
  h: /^h(rs?|ours?)?$/,
  min: /^m(ins?|inutes?)?$/,
  s: /^s(ecs?|econds?)?$/,
  ms: /^ms$/
}

/** Reads "5m", "1.5 h" or "1 h 40 min" for a log of timestamps, and a plain number for one of steps. */
export function parseDuration(text: string, clock: Clock): number {
  const parts = text
    .trim()
    .toLowerCase()
    .split(/(?<=[a-z])\s*(?=\d)/)
  const lengths = parts.map((part) => {
    const [, amount, word] = /^(\d+\.?\d*|\.\d+)\s*([a-z]*)$/.exec(part) ?? []
    if (Number(amount) === 0 && parts.length === 1) return 0
    if (clock === 'step') {
      if (amount && /^(steps?)?$/.test(word)) return Number(amount)
      throw new InputError(
        `"${text}" is not a number of steps; this log counts steps instead of time, so write a plain number`
      )
    }
    for (const unit of Object.keys(DURATION_SPELLINGS) as (keyof typeof DURATION_SPELLINGS)[]) {
      if (amount && DURATION_SPELLINGS[unit].test(word))
        return Number(amount) * DURATION_UNITS[unit]
    }
    throw new InputError(`"${text}" is not a length of time; write it like 30s, 5m, 2h or 1d`)
  })
  // 1.1 h must be 66 min, to the last bit.
  return Number(lengths.reduce((sum, length) => sum + length).toPrecision(15))
}
