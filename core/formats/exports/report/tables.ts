import type { IntervalStats, Period } from '../../../model/figures'
import type { Comparison, RunResult } from '../../../model/results'
import { formatDuration, formatNumber } from '../../../model/wording'
import { BASELINE_LABELS } from '../../../replay/analysis/charts'
import { measureNotes, measureTables } from '../../../replay/limits/tables'
import {
  comparisonColumns,
  describeBaseline,
  describeFigures,
  describeLoad,
  describeOutages,
  NO_OUTAGE
} from '../../../replay/scenarios/comparison-text'
import { markup, type Content } from '../markup'
import { note, table } from './blocks'

type Column = [heading: string, cell: (stats: IntervalStats) => string]

export function statColumns({ unit, clock, interval }: Period): Column[] {
  const time = (intervals: number | null): string =>
    formatDuration(intervals === null ? null : intervals * interval, clock)
  return [
    ['Mean', ({ mean }) => formatNumber(mean, unit)],
    ['p95', ({ p95 }) => formatNumber(p95, unit)],
    ['p99', ({ p99 }) => formatNumber(p99, unit)],
    ['Worst', ({ worst }) => formatNumber(worst, unit)],
    ['Outside SLA', ({ outsideSla }) => time(outsideSla)],
    ['Unreachable', ({ unreachable }) => time(unreachable)],
    ['Changes', ({ changes }) => formatNumber(changes)],
    ['Shortest dwell', ({ shortestDwell }) => formatDuration(shortestDwell, clock)]
  ]
}

export function scoreboard(result: RunResult): Content {
  const columns = statColumns(result.period)
  const rows = [
    { label: BASELINE_LABELS.static, stats: result.static.stats },
    ...result.learners,
    { label: BASELINE_LABELS.bestFixed, stats: result.bestFixed.stats },
    { label: BASELINE_LABELS.clairvoyant, stats: result.clairvoyant.stats }
  ]
  return [
    table(
      ['', ...columns.map(([heading]) => heading)],
      rows.map(({ label, stats }) => [label, ...columns.map(([, cell]) => cell(stats))])
    ),
    note([
      'Percentiles are taken over intervals, not over packets. ',
      `"${BASELINE_LABELS.bestFixed}" is the ${result.bestFixed.exact ? 'cheapest single choice' : 'cheapest single choice found'} in hindsight, `,
      `and "${BASELINE_LABELS.clairvoyant}" the cheapest of each interval; neither could be known in advance.`
    ])
  ]
}

export const measureBoards = (result: RunResult): Content => [
  measureTables(result).map(({ title, head, rows }) => table([title, ...head], rows)),
  note(measureNotes(result))
]

export function regretTable({ learners, bestFixed, static: today }: RunResult): Content {
  const rows = learners.map(({ label, expectedCost, playedCost, regret, bound }) => [
    label,
    ...[playedCost, expectedCost, regret, bound].map((figure) => formatNumber(figure))
  ])
  return [
    table(['Learner', 'Deployed cost', 'Expected cost', 'Regret', 'Bound'], rows),
    note(
      `These are totals over the whole log. Today's routing ${today.gain === null ? 'has no known cost' : `cost ${formatNumber(today.cost)}`}. Regret is the expected cost minus that of the best fixed choice, ${formatNumber(bestFixed.cost)}. Regret and its bound describe what the learner proposed, before damping held back any changes.`
    ),
    learners.map(({ label, boundNote }) => boundNote && note(`${label}: ${boundNote}`))
  ]
}

export function comparisonTable(comparison: Comparison, period: Period): Content {
  const columns = comparisonColumns(comparison, period)
  return [
    markup`<p>${describeBaseline(comparison)}</p>`,
    markup`<p><b>${describeOutages(comparison, period).join(' ') || NO_OUTAGE}</b></p>`,
    comparison.load && markup`<p>${describeLoad(comparison, period)}</p>`,
    table(
      ['', ...columns.map(({ title }) => title)],
      comparison.rows.map((row) => [row.label, ...columns.map(({ cell }) => cell(row))])
    ),
    note(describeFigures(comparison, period))
  ]
}
