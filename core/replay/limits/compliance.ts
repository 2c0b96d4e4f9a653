import type { RunMeasure } from '../../model/figures'
import { formatCount, formatNumber } from '../../model/wording'
import type { Overview } from '../trials/overview'
import {
  columnIn,
  whenPlayable,
  type BaselineTrack,
  type FigureColumn,
  type MeasureColumns
} from '../trials/tracks'
import { missed, missesIn, mostAlike, type Misses } from './misses'

// How a change stands with the limits, beside today's routing. It reads tracks alone.

/** One limit, as a change and today's routing missed it in the same intervals. */
export interface Tally {
  limit: RunMeasure
  change: Misses
  today: Misses
  /** It is of the second half, and not of the whole log. */
  later: boolean
}

export interface Compliance {
  /** Every limit, over the whole log. */
  tallies: Tally[]
  /** A limit that the change misses clearly more often than today's routing. */
  breach: Tally | null
  /** The limits that the change keeps, and today's routing breaks in both halves or often in the second. */
  cures: Tally[]
  /** The limits that the change misses more than rarely. */
  missing: Tally[]
}

/** Outside a limit in more than this share of the intervals, a choice plainly does not keep it. */
const OFTEN = 0.05

/** What is not known counts against a change, but never excuses one that is known to be outside. */
const isWorse = ({ change, today }: Tally): boolean =>
  change.outside > mostAlike(today.outside, today.of) ||
  missed(change) > mostAlike(missed(today), today.of)

/** A moment outside a limit is no ground for paying more from then on. */
const isCure = ({ change, today }: Tally): boolean =>
  today.outside > today.of / 100 &&
  today.outside > mostAlike(2 * missed(change), today.of) &&
  missed(change) <= OFTEN * change.of

/** Judges the figures in a track's `column`. Its misses before trial `first` are forgiven. */
export function complianceOf(
  run: { measures: RunMeasure[]; overview: Overview; baselines: BaselineTrack },
  track: MeasureColumns,
  column: FigureColumn,
  first = 0
): Compliance {
  const { measures, overview, baselines } = run
  const half = overview.pin?.checkedFrom ?? 0
  const limits = measures.filter(({ limit }) => limit !== null)
  const tallies = (from: number, until: number, later = false): Tally[] =>
    limits.map((limit) => {
      const missesFrom = (start: number, figures: Float64Array): Misses =>
        missesIn(whenPlayable(figures, baselines, start, until), limit.limit ?? Infinity)
      const today = missesFrom(from, baselines[columnIn('static_figure', limit.measure)])
      const change = missesFrom(Math.max(from, first), track[columnIn(column, limit.measure)])
      return { limit, change: { ...change, of: today.of }, today, later }
    })
  const [whole, earlier] = [tallies(0, Infinity), tallies(0, half)]
  const later = tallies(half, Infinity, true)
  const breach = [...whole, ...later].find(isWorse) ?? null
  const lasts = (i: number): boolean =>
    isCure(earlier[i]) || later[i].today.outside > OFTEN * later[i].today.of
  return {
    tallies: whole,
    breach,
    cures: breach ? [] : whole.filter((_, i) => isCure(later[i]) && lasts(i)),
    missing: whole.filter(({ change }) => missed(change) > mostAlike(0, change.of))
  }
}

/** "the limit of 1% on loss". */
export const describeLimit = ({ measure, limit, unit }: RunMeasure): string =>
  `the limit of ${formatNumber(limit, unit)} on ${measure}`

/** "is outside the limit of 1% on loss in 12 of 288 intervals". */
export function describeMisses(limit: RunMeasure, { outside, unknown, of }: Misses): string {
  const inSoMany = (count: number): string =>
    `in ${formatNumber(count)} of ${formatCount(of, 'interval')}`
  const unread = `a link with no reading of ${limit.measure}`
  if (outside === 0 && unknown > 0)
    return `is not known to keep ${describeLimit(limit)} ${inSoMany(unknown)}, as it uses ${unread}`
  const more = unknown > 0 ? `, and uses ${unread} in ${formatNumber(unknown)} more` : ''
  return `is outside ${describeLimit(limit)} ${inSoMany(outside)}${more}`
}
