import type { DescribedChoice, IntervalStats, Period } from '@core/model/figures'
import { PROBLEMS } from '@core/model/problems'
import type { Comparison, RunResult } from '@core/model/results'
import type { Study, StudyRow } from '@core/model/study'
import { capacityRemark } from '@core/model/survey-capacity'
import {
  capacityBasisOf,
  CAPACITY_UNCHECKED,
  CHECK_TITLES,
  type Verdict
} from '@core/model/verdict'
import {
  formatCount,
  formatDuration,
  formatList,
  formatNumber,
  formatPercent,
  formatRange,
  formatRate,
  formatSpan,
  formatTime,
  withUnit
} from '@core/model/wording'
import { describeAim } from '@core/model/run-settings'
import { BASELINE_LABELS } from '@core/replay/analysis/charts'
import { measureNotes, measureTables } from '@core/replay/limits/tables'
import {
  comparisonColumns,
  describeFigures,
  describeLoad,
  describeOutages,
  NO_OUTAGE
} from '@core/replay/scenarios/comparison-text'
import { withFlags } from './flags'
import { formatTable } from './output'

// Results as a terminal shows them.

const UNCHECKED =
  'An earlier version of Hedgerow gave this verdict, without the checks. Run the question again before acting on it.'

const INTERVALS_KEY = `The rows above "${BASELINE_LABELS.static}" are learners, which choose from earlier readings only. "${BASELINE_LABELS.bestFixed}" is the best single choice in hindsight, and "${BASELINE_LABELS.clairvoyant}" takes the best choice in every interval. "Min dwell" is the shortest time between two changes.`
const TOTALS_KEY = `Totals add up the cost of every interval. "Played" is the cost of the choices that a learner made, and "Expected" is the average over its random draws. "Regret" is the expected cost minus that of "${BASELINE_LABELS.bestFixed}", and "Bound" is the most regret that the learner's theory allows.`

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

function candidatesTable({ verdict, learners, period }: RunResult): string[] {
  const { candidates = [], later } = verdict
  if (candidates.length === 0 || !later) return []
  const rows = candidates.map((one) => [
    one.kind === 'learner' ? `${one.label} (${learners[one.learner].label})` : one.label,
    formatPercent(one.later.gain),
    formatNumber(one.later.stats.changes),
    one.checks.flatMap(({ name, passed }) => (passed ? [] : name)).join(', ') || 'none'
  ])
  const table = formatTable(['Candidate', 'Saving', 'Changes', 'Failed checks'], rows, [0, 3])
  return [
    `${table}\nThis table covers the second half of the log, ${formatSpan(later.period, period)}.`
  ]
}

export function capacityText(verdict: Pick<Verdict, 'capacity'>): string {
  const { note } = capacityBasisOf(verdict)
  return note === CAPACITY_UNCHECKED.note
    ? `${note} Use --demands FILE for the first, or --demand RATE for the second.`
    : note
}

function verdictText(result: RunResult): string[] {
  const { headline, reasons, checks = [] } = result.verdict
  const lines = checks.map(
    ({ name, passed, detail }) =>
      `  ${passed ? 'pass' : 'FAIL'}  ${CHECK_TITLES[name]} (${name}): ${detail}`
  )
  const unchecked = result.verdict.checks ? [] : [`  ${UNCHECKED}`]
  const remarks = [capacityText(result.verdict), ...reasons]
  return [
    [headline, ...lines, ...unchecked, ...remarks.map((reason) => `  ${reason}`)].join('\n'),
    ...candidatesTable(result)
  ]
}

function pairLines({ pair }: RunResult, named: (choice: DescribedChoice) => string): string[] {
  if (pair === undefined) return []
  if (pair === null) return ['No disjoint pair of routes was found among the measured links.']
  const best = pair.exact ? 'the cheapest disjoint pair' : 'the best disjoint pair found'
  return [`Primary of ${best}: ${named(pair.primary)}`, `Its backup: ${named(pair.backup)}`]
}

export function resultText(result: RunResult): string {
  const { verdict, title, scenario, period } = result
  const { noun } = PROBLEMS[result.problem]
  // A route's label has every stop, and a terminal has the room for it.
  const named = ({ label, name = label }: DescribedChoice): string =>
    name.includes('…') ? `${name}\n  ${label}` : name
  return [
    `${title}${scenario === null ? '' : `, under "${scenario}"`}${result.measures ? `: ${describeAim(result.measures)}` : ''}\n${periodText(result.trials, period)}`,
    ...verdictText(result),
    `${intervalsTable(result)}\n${INTERVALS_KEY}`,
    ...measuresText(result),
    [totalsTable(result), TOTALS_KEY, ...boundNotes(result)].join('\n'),
    [
      `Today's ${noun}: ${named(result.static.choice)}`,
      ...(verdict.action === 'pin' && verdict.pin ? [`To pin: ${named(verdict.pin.choice)}`] : []),
      ...pairLines(result, named),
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
    ...(comparison.load ? [describeLoad(comparison, period)] : []),
    formatTable(['Strategy', ...columns.map(({ title }) => title)], cells),
    describeFigures(comparison, period)
  ].join('\n\n')
}

/** The advised change and its own saving, or the check that stopped the best. */
function candidateNote({ candidate, note }: StudyRow): string | undefined {
  if (!candidate) return undefined
  const { kind, label, gain, range, stoppedBy } = candidate
  if (stoppedBy)
    return `the best candidate does not pass "${CHECK_TITLES[stoppedBy]}" (${stoppedBy})${note ? `: ${label}. ${note}` : ''}`
  const when = kind === 'learner' ? 'over the whole log' : 'in the second half'
  return `${label}: ${formatPercent(gain)} (range ${formatRange(range)}) ${when}`
}

function remarksOn(row: StudyRow, period: Period): string {
  const { cutOff, limitNote, unpricedTrials } = row
  return [
    candidateNote(row),
    capacityRemark(row, period),
    cutOff.length > 0 ? `cuts off ${formatList(cutOff, 3)}` : limitNote,
    unpricedTrials && `today's cost is not known in ${formatCount(unpricedTrials, 'interval')}`
  ]
    .filter(Boolean)
    .join('; ')
}

const loadCells = ({ load }: StudyRow): string[] => [
  formatPercent(load?.worstPeak ?? null),
  load?.busiestLabel ?? '–',
  load?.cutOffTraffic ? formatRate(load.cutOffTraffic) : '–'
]

export function studyText(kind: Study['kind'], rows: StudyRow[], period: Period): string {
  const failures = kind === 'failures'
  const loaded = rows.some(({ load }) => load)
  const head = [
    { pairs: 'Pair', failures: 'Failure', settings: 'Settings' }[kind],
    ...(failures ? ['Unreachable', 'Impact'] : []),
    ...(loaded ? ['Peak', 'Busiest link', 'Traffic cut off'] : []),
    ...['Today', 'Learner', 'Gain', 'Changes/day', 'Verdict', 'Note']
  ]
  const cells = rows.map((row) => [
    row.name ?? row.label,
    ...(failures ? [formatNumber(row.unreachableTrials), formatPercent(row.impact)] : []),
    ...(loaded ? loadCells(row) : []),
    ...figures(row.staticCost, row.learnerCost),
    formatPercent(row.gain),
    formatNumber(row.changesPerDay),
    row.pending ? 'pending' : row.undecided ? 'cannot tell' : (row.action ?? '–'),
    withFlags(row.problem ?? remarksOn(row, period))
  ])
  return formatTable(head, cells, [
    0,
    head.indexOf('Busiest link'),
    head.length - 2,
    head.length - 1
  ])
}
