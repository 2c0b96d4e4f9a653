/** A figure that equals its limit keeps it, whatever the rounding of its sum. */
export const withSlack = (limit: number): number => limit * (1 + 1e-9)

export const keeps = (figure: number, limit: number): boolean => figure <= withSlack(limit)

/** How often a choice was not known to keep one limit. */
export interface Misses {
  outside: number
  unknown: number
  /** All the intervals that were looked at. */
  of: number
}

export const missed = ({ outside, unknown }: Misses): number => outside + unknown

/** The figures are of playable intervals, so NaN is a figure that is not known. */
export function missesIn(figures: Float64Array, limit: number): Misses {
  const misses = { outside: 0, unknown: 0, of: figures.length }
  for (const figure of figures) {
    if (Number.isNaN(figure)) misses.unknown++
    else if (!keeps(figure, limit)) misses.outside++
  }
  return misses
}

/**
 * The most intervals, of so many, that are not clearly more than `count`. Clearly more is either
 * by 1% of all and a tenth of the count, or by three standard deviations of the difference between
 * two Poisson counts: x - count > 3 sqrt(x + count). So a choice that is otherwise never outside a
 * limit may be outside it in 1% of the intervals, and in no more than 9.
 */
export const mostAlike = (count: number, of: number): number =>
  count + Math.floor(Math.min(of / 100 + count / 10, 4.5 + 3 * Math.sqrt(2.25 + 2 * count)))
