import type { PlanResult } from '../../../model/traffic'
import { formatNumber, formatPercent, formatTime } from '../../../model/wording'
import { describeHalves, LATENCY_BASES, peakRows, riseRows } from '../../../traffic/plans/wording'
import { markup, type Content } from '../markup'
import { figure, note, paragraph, section, table, type Fact } from '../report/blocks'
import type { AnalysisReport } from './contents'
import { drawSteps } from './drawings'
import { reasonsAndChecks, leftOut, peaksOverTime, verdictBanner } from './parts'

const MOST_LISTED = 20

function stepList({ steps, today, matrices, by, verdict }: PlanResult): Content {
  const peaks = ({ meanPeak, worstPeak }: { meanPeak: number; worstPeak: number }): string[] =>
    (matrices > 1 ? [meanPeak, worstPeak] : [meanPeak]).map(formatPercent)
  const rows = steps.map(({ label, safe, overload, ...step }, i) => [
    formatNumber(i + 1),
    [
      label,
      overload &&
        markup`<br><span class="note">${overload.label} reaches ${formatPercent(overload.after)}, against ${formatPercent(overload.before)} today.</span>`
    ],
    ...peaks(step),
    safe ? 'Yes' : markup`<b class="failed">No</b>`
  ])
  const standing = verdict.undecided ? 'is not proved to last' : 'is not advised'
  const undoing = by === 'policies' ? 'remove each policy' : 'give each link its former metric'
  return section(
    verdict.action === 'pin' ? 'The steps, in order' : `The steps of the plan, which ${standing}`,
    table(
      ['Step', 'Change', ...(matrices > 1 ? ['Mean peak', 'Worst peak'] : ['Peak']), 'Safe'],
      [['', "Today's routing", ...peaks(today), ''], ...rows],
      'steps'
    ),
    paragraph([
      markup`<b>To roll back,</b> ${undoing}`,
      steps.length > 1 &&
        `, from step ${formatNumber(steps.length)} back to step 1. The network then passes through the same states, in reverse`,
      '.'
    ]),
    by === 'metrics' &&
      note('Let the IGP converge after each step. Brief loops while it does so are not modelled.')
  )
}

function filledLinks({ filled, period, matrices }: PlanResult): Content {
  const rows = filled
    .slice(0, MOST_LISTED)
    .map(({ label, before, after, time }) => [
      label,
      ...[before, after].map(formatPercent),
      ...(matrices > 1 ? [formatTime(time, period)] : [])
    ])
  return (
    rows.length > 0 &&
    section(
      'Links that end above the limit, and busier than today',
      table(['Link', 'Today', 'Planned', ...(matrices > 1 ? ['At'] : [])], rows),
      leftOut(rows.length, filled.length)
    )
  )
}

function failures({ worstFailure, worseFailures, changes }: PlanResult): Content {
  if (!worstFailure) return null
  const { before, after } = worstFailure
  const worst = [before, ...(changes.length > 0 ? [after] : [])].map((failure, planned) => [
    planned ? 'With the plan' : 'Today',
    failure.label,
    failure.busiestLabel,
    formatPercent(failure.worstPeak)
  ])
  const worse = worseFailures
    .slice(0, MOST_LISTED)
    .map((one) => [one.label, formatPercent(one.before), formatPercent(one.after)])
  return section(
    'Single failures',
    table(['Routing', 'Worst failure', 'Busiest link', 'Peak'], worst, 'prose'),
    worse.length > 0 && table(['Failure that gets worse', 'Peak today', 'With the plan'], worse),
    worseFailures.length > worse.length && note(`These are the ${worse.length} largest rises.`)
  )
}

function longerRoutes({ latency }: PlanResult): Content {
  const rows = riseRows(latency, MOST_LISTED)
  return (
    rows.length > 0 &&
    section(
      'Whose latency rises',
      table(['Demand', 'Today', 'Planned', 'Mean traffic'], rows),
      leftOut(rows.length, latency.count),
      note(`Routes are compared ${LATENCY_BASES[latency.basis]}. Queueing is not modelled.`)
    )
  )
}

export const planMethod = ({ by }: PlanResult): Fact[] => [
  [
    'Search',
    by === 'policies'
      ? 'A policy sends one demand through one or two midpoints. If a midpoint cannot be reached, the demand falls back on the IGP. The search is local, so a better plan may exist.'
      : 'A change gives one direction of one link a new metric. The search is local, so a better plan may exist.'
  ],
  [
    'A safe step',
    "The step leaves no link above both the limit and today's load, in any matrix. Where the finished plan stays above the limit, but lowers the peak and leaves no more traffic beyond capacity, links may fill up to that plan's peak."
  ]
]

export function planSections(report: AnalysisReport<PlanResult>): Content {
  const { result } = report
  const { verdict, steps } = result
  const { head, rows } = peakRows(result)
  const drawn = [steps.length > 0 && figure(drawSteps(result)), peaksOverTime(report)]
  // A thousand steps would bury all that follows them.
  const isLong = steps.length > 2 * MOST_LISTED
  return [
    verdictBanner(verdict),
    table(head, rows),
    note(describeHalves(result)),
    reasonsAndChecks(verdict),
    steps.length > 0 && !isLong && stepList(result),
    drawn.some(Boolean) && section('The peak', drawn),
    filledLinks(result),
    failures(result),
    longerRoutes(result),
    isLong && stepList(result)
  ]
}
