import { formatNumber } from '@core/model/wording'
import type { Shading } from './types'

// Links shaded by the readings of one measure.

/** So many shades can be told apart by width and darkness. */
export const LEVELS = 4

/** The upper ends of the shades, in round steps up to the limit, or else to the largest reading. */
export function levelsOf({ readings, limit }: Shading): number[] {
  const top =
    limit ?? readings.reduce((most, one) => (one < Infinity ? Math.max(most, one) : most), 0)
  if (top === 0) return [0]
  const decade = 10 ** Math.floor(Math.log10(top / LEVELS))
  const step = decade * ([1, 2, 2.5, 5].find((one) => one * decade * LEVELS >= top) ?? 10)
  const ends = Array.from({ length: LEVELS }, (_, i) => Number(((i + 1) * step).toPrecision(12)))
  const count = ends.filter((end) => end < top).length
  return [...ends.slice(0, count), limit ?? ends[count] ?? top]
}

/** The worst reading of these directions. NaN if none has any. */
export function readingOn({ readings }: Shading, arcs: number[]): number {
  const known = arcs.map((arc) => readings[arc]).filter(Number.isFinite)
  return known.length ? Math.max(...known) : NaN
}

/** Short enough to lie on a link, unless that would round it across the limit. */
export function formatReading(reading: number, { unit, limit = null }: Partial<Shading>): string {
  const short = Number(reading.toPrecision(reading < 1 ? 2 : 3))
  return formatNumber(limit !== null && short > limit !== reading > limit ? reading : short, unit)
}
