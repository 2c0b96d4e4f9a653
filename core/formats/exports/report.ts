import type { RunRequest } from '../../model/question'
import type { RunResult } from '../../model/results'
import {
  describeAim,
  describeDamping,
  describeLimits,
  describeQuestion
} from '../../model/run-settings'
import type { Topology } from '../../model/topology'
import { wholeLog } from '../../model/verdict'
import {
  formatCount,
  formatDuration,
  formatList,
  formatNumber,
  formatShare,
  formatSpan,
  withUnit
} from '../../model/wording'
import { describeIsolated } from '../../replay/scenarios/comparison-text'
import { drawChart, drawFrontier } from './drawing/charts'
import { markup, type Content, type Markup } from './markup'
import { bullets, facts, figure, note, paragraph, section } from './report/blocks'
import { commands, objectionNotice } from './report/commands'
import type { Report } from './report/contents'
import { checks, decision } from './report/decision'
import { change, disjointPair, evidence } from './report/evidence'
import { failures } from './report/failures'
import { page, scenarioNotice } from './report/page'
import { risks } from './report/risks'
import { sources } from './report/sources'
import { comparisonTable, measureBoards, regretTable, scoreboard } from './report/tables'
import { placedWarnings } from './report/warnings'

const MOST_LISTED = 100

function notices({ synthetic, stale, scenario, topology, result }: Report): Content {
  return [
    synthetic &&
      markup`<p class="notice">Synthetic data: this log was generated, not measured on a network.</p>`,
    stale && markup`<p class="notice">${stale}</p>`,
    scenario && scenarioNotice(scenario, topology, result.period)
  ]
}

function againstBaseline({ comparison, scenario, result, isolated }: Report): Content {
  if (comparison) return section('Against the baseline', comparisonTable(comparison, result.period))
  return [
    result.cutOff.length > 0 &&
      section('Cut off at some time', paragraph(formatList(result.cutOff, MOST_LISTED))),
    scenario &&
      section(
        'No baseline',
        paragraph('This run is not compared with a finished run of the network without the edits.'),
        isolated.length > 0 && markup`<p><b>${describeIsolated(isolated)}</b></p>`
      )
  ]
}

function method(topology: Topology, request: RunRequest, result: RunResult): Markup {
  const { period } = result
  const settings = (values: object): string =>
    Object.entries(values)
      .flatMap(([key, value]) =>
        value === undefined
          ? []
          : `${key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${value}`
      )
      .join(', ')
  const learners = request.learners.map(({ name, ...rest }) =>
    settings(rest) ? `${name} (${settings(rest)})` : name
  )
  return facts([
    ['Question', describeQuestion(request.question)],
    [
      'Topology',
      `${formatCount(topology.nodes.length, 'node')}, ${formatCount(topology.links.length, 'link')}`
    ],
    [
      'Log',
      `${formatCount(result.trials, 'interval')} of ${formatDuration(period.interval, period.clock)}, ${formatSpan(wholeLog(period), period)}`
    ],
    ['Measure', period.measure + (period.unit && `, in ${period.unit}`)],
    ['Limits', describeLimits(request.limits) || 'none'],
    [
      'Filled values',
      `${formatShare(result.filledShare)} of link costs are older readings that fill gaps`
    ],
    ['Learners', learners.join('; ')],
    ['Damping', describeDamping(request.damping, period.clock) || 'none'],
    ['SLA', request.sla === undefined ? 'none' : formatNumber(request.sla, period.unit)],
    ['Scale and seed', `${formatNumber(result.scale)} and ${request.seed}`]
  ])
}

function appendix({ topology, request, result, cost, regret, frontier }: Report): Content {
  const { period } = result
  return [
    section(
      'Appendix: the learners',
      paragraph(
        `A learner is a rule that chooses anew in each interval, from earlier readings only. Every figure in this appendix is of the whole log, ${formatSpan(wholeLog(period), period)}.`
      ),
      scoreboard(result),
      figure(drawChart(cost, period, withUnit('Cost of each interval', period))),
      frontier && figure(drawFrontier(frontier))
    ),
    result.measures && section('Appendix: each measure', measureBoards(result)),
    section(
      'Appendix: regret',
      regretTable(result),
      placedWarnings(result).appendix.map(note),
      figure(drawChart(regret, period, 'Regret against the best fixed choice'))
    ),
    section('Appendix: what was replayed', method(topology, request, result))
  ]
}

/** One page with nothing to fetch and no script. The same run gives the same bytes. */
export function htmlReport(report: Report): string {
  const { name, result } = report
  const subtitle = [
    report.networkName,
    !name.includes(result.title) && result.title,
    result.measures && describeAim(result.measures),
    `log ${formatSpan(wholeLog(result.period), result.period)}`
  ]
  const { further } = placedWarnings(result)
  const body = [
    notices(report),
    objectionNotice(report.commands),
    decision(report),
    checks(report),
    risks(report),
    failures(report),
    markup`<div class="new-page">`,
    againstBaseline(report),
    further.length > 0 && section('Further warnings', bullets(further)),
    commands(report.commands),
    change(report),
    disjointPair(report),
    evidence(report),
    sources(report),
    markup`</div>\n<div class="new-page">${appendix(report)}</div>`
  ]
  return page(report, subtitle, body)
}
