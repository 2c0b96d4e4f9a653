import type { Chart } from '../../../model/results'
import type {
  AnalysisResult,
  LearningResult,
  LoadResult,
  PeakScore,
  PlanResult
} from '../../../model/traffic'
import { WEEKDAYS } from '../../../model/verdict'
import { countChanges } from '../../../traffic/plans/wording'
import { csvRows, type Cell } from '../csv'

// An analysis as CSV. A peak or a utilisation is a ratio, and a rate is in bit/s.

const timeCell = (time: number, { clock, timed }: AnalysisResult['period']): Cell =>
  !timed ? null : clock === 'step' ? time : new Date(time).toISOString()

/** A row for each matrix, and a column of peaks for each routing. */
export function peaksCsv({ times, lines }: Chart, { period }: AnalysisResult): string {
  const rows = Array.from(times, (time, matrix) => [
    ...[matrix, timeCell(time, period)],
    ...lines.map(({ values }) => values[matrix])
  ])
  return csvRows([['matrix', 'time', ...lines.map(({ label }) => label)], ...rows])
}

/** Every routing of a learner's analysis, with its label. */
export function scoresOf(result: LearningResult): [string, PeakScore][] {
  const { plan, clairvoyant, previousOptimum, learners } = result
  const rows: [string, PeakScore | null][] = [
    ["Today's routing", result.static],
    [`Plan of ${countChanges(plan?.changes ?? 0, 'policies')}`, plan],
    ['Best fixed routing found in hindsight', result.bestFixed],
    ['Optimum of the matrix before', previousOptimum],
    ...learners.map((learner): [string, PeakScore] => [learner.label, learner]),
    [clairvoyant.exact ? 'Optimum with foresight' : 'Lower bound on the optimum', clairvoyant]
  ]
  return rows.filter((row): row is [string, PeakScore] => row[1] !== null)
}

const learningRows = (result: LearningResult): Cell[][] => [
  ['routing', 'later_peak', 'mean_peak', 'worst_peak', 'cost', 'regret'],
  ...scoresOf(result).map(([label, { laterPeak, meanPeak, worstPeak, cost }]) => [
    ...[label, laterPeak, meanPeak, worstPeak],
    ...[cost, cost - result.bestFixed.cost]
  ])
]

function planRows({ by, changes, steps }: PlanResult): Cell[][] {
  const own = by === 'policies' ? ['from', 'to', 'via_1', 'via_2'] : ['link', 'metric']
  const rows = changes.map((change, i) => {
    const { label, meanPeak, worstPeak, chosenPeak, safe } = steps[i]
    const cells =
      'via' in change
        ? [change.from, change.to, change.via[0], change.via.at(1) ?? null]
        : [change.link, change.metric]
    return [i + 1, label, ...cells, meanPeak, worstPeak, chosenPeak, String(safe)]
  })
  return [['step', 'change', ...own, 'mean_peak', 'worst_peak', 'chosen_peak', 'safe'], ...rows]
}

/** What was asked for beyond the plain load: the failures, or else the hours of a drain. */
function loadRows({ failures, drain, links, period }: LoadResult): Cell[][] {
  if (failures)
    return [
      [
        'failure',
        'kind',
        'mean_peak',
        'worst_peak',
        'worst_time',
        'busiest_link',
        'over_limit',
        'cut_off',
        'cut_off_traffic'
      ],
      ...failures.map((one) => [
        ...[one.label, one.kind, one.meanPeak, one.worstPeak, timeCell(one.worstTime, period)],
        ...[one.busiestLink, one.overLimit, one.cutOff.join(', '), one.cutOffTraffic]
      ])
    ]
  if (drain?.hours)
    return [
      ['weekday', 'hour', 'state', 'matrices', 'worst_peak'],
      ...drain.hours.map((one) => [
        WEEKDAYS[one.weekday],
        one.hour,
        one.state,
        one.matrices,
        one.worstPeak
      ])
    ]
  return [
    ['link', 'label', 'capacity', 'mean', 'worst', 'worst_before'],
    ...links.map((one) => [
      one.link,
      one.label,
      one.capacity,
      one.mean,
      one.worst,
      one.worstBefore ?? null
    ])
  ]
}

/** The result's main table, whole. */
export function tableCsv(result: AnalysisResult): string {
  if (result.kind === 'load') return csvRows(loadRows(result))
  return csvRows(result.kind === 'plan' ? planRows(result) : learningRows(result))
}
