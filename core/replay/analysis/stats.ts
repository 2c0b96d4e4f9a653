import type {
  ByMeasure,
  IntervalStats,
  MeasureStats,
  Period,
  RunMeasure
} from '../../model/figures'
import { DAY } from '../../model/wording'
import { missesIn } from '../limits/misses'
import {
  changesOf,
  columnIn,
  total,
  whenPlayable,
  type BaselineTrack,
  type FigureColumn,
  type LearnerTrack,
  type MeasureColumns
} from '../trials/tracks'

/** Per trial, with NaN where nothing could be played. The flags are absent where nothing was drawn. */
export interface Outcomes {
  figures: Float64Array
  changed?: Float64Array
  forced?: Float64Array
}

export const learnerOutcomes = (track: LearnerTrack, draws: 'all' | 'none'): Outcomes => ({
  figures: track.figure,
  ...(draws === 'all' && { changed: track.changed, forced: track.forced })
})

export function baselineOutcomes(
  track: BaselineTrack
): Record<'static' | 'bestFixed' | 'clairvoyant', Outcomes> {
  const fallbacks = changesOf(track.best_fixed_out)
  const { static_changed: reroutes } = track
  return {
    static: { figures: track.static_figure, changed: reroutes, forced: reroutes },
    bestFixed: { figures: track.best_fixed_figure, changed: fallbacks, forced: fallbacks },
    clairvoyant: { figures: track.clairvoyant_figure, changed: track.clairvoyant_changed }
  }
}

/** A ratio over a tiny base would overflow, and JSON has no infinity. */
const LEAST_GAIN = -1e15

/** The share of `before` that is saved. */
export const gainOver = (before: number, after: number): number =>
  before > 0 ? Math.max(LEAST_GAIN, 1 - after / before) : 0

/** The totals of two columns over the trials in which both are priced, and how many those are. */
export function totalsBetween(
  before: Float64Array,
  after: Float64Array
): { before: number; after: number; trials: number } {
  const totals = { before: 0, after: 0, trials: 0 }
  for (let trial = 0; trial < before.length; trial++) {
    if (Number.isNaN(before[trial]) || Number.isNaN(after[trial])) continue
    totals.before += before[trial]
    totals.after += after[trial]
    totals.trials++
  }
  return totals
}

/** Every gain over a span is this: a trial that either side cannot price counts for neither. */
export function gainBetween(before: Float64Array, after: Float64Array, from = 0): number | null {
  const totals = totalsBetween(before.subarray(from), after.subarray(from))
  return totals.trials > 0 ? gainOver(totals.before, totals.after) : null
}

/** How much `after` exceeds `before`, as a share of it; null where there is no such share. */
export function riseOver(before: number | null, after: number | null): number | null {
  if (before === null || after === null || (before === 0 && after > 0)) return null
  return 0 - gainOver(before, after)
}

/** Null for a log of steps, which has no days. */
function perDay(count: number, { clock, start, end, interval }: Period): number | null {
  return clock === 'step' ? null : (count * DAY) / (end + interval - start)
}

/** Rounded for people, but a rare change is never "0 changes a day". */
export const dailyRate = (changes: number): number =>
  changes < 0.1 ? Number(changes.toPrecision(1)) : Math.round(changes * 10) / 10

function shortestDwell(changed: Float64Array, times: Float64Array): number | null {
  let [least, previous] = [Infinity, -Infinity]
  for (let trial = 0; trial < times.length; trial++) {
    if (changed[trial] !== 1) continue
    least = Math.min(least, times[trial] - previous)
    previous = times[trial]
  }
  return least < Infinity ? least : null
}

function knownInOrder(figures: Float64Array): Float64Array {
  // NaN sorts last.
  const sorted = figures.slice().sort()
  let known = sorted.length
  while (known > 0 && Number.isNaN(sorted[known - 1])) known--
  return sorted.subarray(0, known)
}

/** Nearest rank, so that a percentile is always a value that some interval had. */
const percentileOf = (sorted: Float64Array, share: number): number =>
  sorted[Math.ceil(share * sorted.length - 1e-9) - 1] ?? NaN

/** The figures are of playable intervals. */
export function measureStats(figures: Float64Array, limit: number | null): MeasureStats {
  const sorted = knownInOrder(figures)
  const ifKnown = (figure: number): number | null => (sorted.length > 0 ? figure : null)
  return {
    mean: ifKnown(total(sorted) / sorted.length),
    p95: ifKnown(percentileOf(sorted, 0.95)),
    worst: ifKnown(percentileOf(sorted, 1)),
    outside: limit === null ? null : missesIn(figures, limit).outside,
    unknown: figures.length - sorted.length
  }
}

/** To spread over a result: nothing, where the run has no measures to give. */
export function inMeasures<Value>(
  measures: RunMeasure[],
  valueOf: (measure: RunMeasure) => Value
): { measures?: ByMeasure<Value> } {
  if (measures.length === 0) return {}
  return { measures: Object.fromEntries(measures.map((one) => [one.measure, valueOf(one)])) }
}

export const statsInMeasures = (
  measures: RunMeasure[],
  baselines: BaselineTrack,
  track: MeasureColumns,
  column: FigureColumn
): { measures?: ByMeasure<MeasureStats> } =>
  inMeasures(measures, ({ measure, limit }) =>
    measureStats(whenPlayable(track[columnIn(column, measure)], baselines), limit)
  )

export function intervalStats(
  { figures, changed, forced }: Outcomes,
  times: Float64Array,
  period: Period,
  sla?: number
): IntervalStats {
  const sorted = knownInOrder(figures)
  const percentile = (share: number): number => percentileOf(sorted, share)
  const worst = percentile(1)
  const changes = changed ? total(changed) : null
  return {
    mean: total(sorted) / sorted.length,
    p95: percentile(0.95),
    p99: percentile(0.99),
    worst,
    worstTime: times[Math.max(0, figures.indexOf(worst))],
    outsideSla:
      sla === undefined ? null : sorted.filter((figure) => figure > sla * (1 + 1e-12)).length,
    unreachable: figures.length - sorted.length,
    changes,
    forcedChanges: changed ? total(forced ?? new Float64Array(0)) : null,
    changesPerDay: changes === null ? null : perDay(changes, period),
    shortestDwell: changed ? shortestDwell(changed, times) : null
  }
}
