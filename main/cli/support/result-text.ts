import { PROBLEMS } from '@core/model/problems'
import type { Choice, Comparison, IntervalStats, Period, RunResult } from '@core/model/results'
import type { Study, StudyRow } from '@core/model/study'
import {
  formatCount,
  formatDuration,
  formatList,
  formatNumber,
  formatPercent,
  formatTime,
  withUnit
} from '@core/model/wording'
import { describeAim } from '@core/model/run-settings'
import { BASELINE_LABELS } from '@core/replay/analysis/charts'
import { measureNotes, measureTables } from '@core/replay/limits/tables'
import {
  comparisonColumns,
  describeFigures,
  describeOutages,
  NO_OUTAGE
} from '@core/replay/scenarios/comparison-text'
import { withFlags } from './flags'
import { formatTable } from './output'

// Results as a terminal shows them.

const figures = (...values: (number | null)[]): string[] => values.map((one) => formatNumber(one))

export function periodText(trials: number, period: Period): string {
  const { interval, clock, start, end, timeZone } = period
  const zone = clock === 'step' ? '' : ` ${timeZone}`
  return `${formatCount(trials, 'interval')} of ${formatDuration(interval, clock)}, from ${formatTime(start, period)} to ${formatTime(end, period)}${zone}`
}

function totalsTable(result: RunResult): string {
  const baselines = (['static', 'bestFixed', 'clairvoyant'] as const).map((key) => {
    const { cost, stats } = result[key]
    const totals = Number.isFinite(stats.mean)
      ? [cost, cost, cost - result.bestFixed.cost]
      : [null, null, null]
    return [BASELINE_LABELS[key], ...figures(...totals, null, stats.changes)]
  })
  const learners = result.learners.map((one) => [
    one.label,
    ...figures(one.expectedCost, one.playedCost, one.regret, one.bound, one.changes)
  ])
  const head = ['Totals', 'Expected', 'Played', 'Regret', 'Bound', 'Changes']
  return formatTable(head, [...learners, ...baselines])
}

function boundNotes({ learners }: RunResult): string[] {
  const notes = [...new Set(learners.flatMap(({ boundNote }) => boundNote ?? []))]
  return notes.map((note) => {
    const labels = learners.filter(({ boundNote }) => boundNote === note).map(({ label }) => label)
    return `Bound of ${labels.join(', ')}: ${note}`
  })
}

function intervalsTable(result: RunResult): string {
  const row = (label: string, stats: IntervalStats): string[] => [
    label,
    ...figures(stats.mean, stats.p95, stats.p99, stats.worst),
    ...figures(stats.outsideSla, stats.unreachable, stats.changesPerDay),
    formatDuration(stats.shortestDwell, result.period.clock)
  ]
  const head = [
    'Mean',
    'p95',
    'p99',
    'Worst',
    'Over SLA',
    'Unreachable',
    'Changes/day',
    'Min dwell'
  ]
  return formatTable(
    [withUnit('Per interval', result.period), ...head],
    [
      ...result.learners.map(({ label, stats }) => row(label, stats)),
      ...(['static', 'bestFixed', 'clairvoyant'] as const).map((key) =>
        row(BASELINE_LABELS[key], result[key].stats)
      )
    ]
  )
}

function measuresText(result: RunResult): string[] {
  const tables = measureTables(result).map(({ title, head, rows }) =>
    formatTable([title, ...head], rows)
  )
  return tables.length > 0 ? [`${tables.join('\n\n')}\n${measureNotes(result)}`] : []
}

export function resultText(result: RunResult): string {
  const { verdict, title, scenario, period } = result
  const { noun } = PROBLEMS[result.problem]
  // A route's label has every stop, and a terminal has the room for it.
  const named = ({ label, name = label }: Choice): string =>
    name.includes('…') ? `${name}\n  ${label}` : name
  return [
    `${title}${scenario === null ? '' : `, under "${scenario}"`}${result.measures ? `: ${describeAim(result.measures)}` : ''}\n${periodText(result.trials, period)}`,
    [verdict.headline, ...verdict.reasons.map((reason) => `  ${reason}`)].join('\n'),
    intervalsTable(result),
    ...measuresText(result),
    [totalsTable(result), ...boundNotes(result)].join('\n'),
    [
      `Today's ${noun}: ${named(result.static.choice)}`,
      ...(verdict.action === 'pin' && verdict.pin ? [`To pin: ${named(verdict.pin.choice)}`] : []),
      `Best fixed ${noun}: ${named(result.bestFixed.choice)}`,
      ...result.learners.map(
        ({ label, lastChoice }) => `Last ${noun} of ${label}: ${named(lastChoice)}`
      )
    ].join('\n'),
    verdict.caveat
  ].join('\n\n')
}

export function comparisonText(comparison: Comparison, period: Period): string {
  const columns = comparisonColumns(comparison, period)
  const cells = comparison.rows.map((row) => [row.label, ...columns.map(({ cell }) => cell(row))])
  return [
    describeOutages(comparison, period).join('\n') || NO_OUTAGE,
    formatTable(['Strategy', ...columns.map(({ title }) => title)], cells),
    describeFigures(comparison, period)
  ].join('\n\n')
}

const remarksOn = ({ cutOff, limitNote, unpricedTrials }: StudyRow): string =>
  [
    cutOff.length > 0 ? `cuts off ${formatList(cutOff, 3)}` : limitNote,
    unpricedTrials && `${formatCount(unpricedTrials, 'interval')} not priced`
  ]
    .filter(Boolean)
    .join('; ')

export function studyText(kind: Study['kind'], rows: StudyRow[]): string {
  const failures = kind === 'failures'
  const head = [
    { pairs: 'Pair', failures: 'Failure', settings: 'Settings' }[kind],
    ...(failures ? ['Unreachable', 'Impact'] : []),
    ...['Today', 'Learner', 'Gain', 'Changes/day', 'Verdict', 'Note']
  ]
  const cells = rows.map((row) => [
    row.name ?? row.label,
    ...(failures ? [formatNumber(row.unreachableTrials), formatPercent(row.impact)] : []),
    ...figures(row.staticCost, row.learnerCost),
    formatPercent(row.gain),
    formatNumber(row.changesPerDay),
    row.undecided ? 'cannot tell' : (row.action ?? '–'),
    withFlags(row.problem ?? remarksOn(row))
  ])
  return formatTable(head, cells, [0, head.length - 2, head.length - 1])
}
