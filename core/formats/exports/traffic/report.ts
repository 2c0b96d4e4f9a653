import { withoutRemedies } from '../../../model/remedies'
import { wholeLog } from '../../../model/verdict'
import { formatCount, formatDuration, formatPercent, formatSpan } from '../../../model/wording'
import { markup, type Content } from '../markup'
import { bullets, facts, note, section, type Fact } from '../report/blocks'
import { commands, objectionNotice } from '../report/commands'
import { page, scenarioNotice } from '../report/page'
import { sources } from '../report/sources'
import type { AnalysisReport } from './contents'
import { learningMethod, learningSections } from './learning-report'
import { loadSections } from './load-report'
import { planMethod, planSections } from './plan-report'

const notice = (text: Content): Content => markup`<div class="notice">${text}</div>\n`

function notices(report: AnalysisReport): Content {
  const { synthetic, behind, scenario, topology, result, inputWarnings } = report
  const warnings = [...new Set([...result.warnings, ...inputWarnings].map(withoutRemedies))]
  return [
    synthetic && notice('Synthetic data: these demands were generated, not measured on a network.'),
    report.stale && notice(report.stale),
    behind && notice("The network's demands have changed since this was worked out."),
    scenario && scenarioNotice(scenario, topology, result.period),
    warnings.length > 0 && notice(bullets(warnings))
  ]
}

function method({ topology, result }: AnalysisReport, own: Fact[]): Content {
  const { period, demands, matrices } = result
  const series = period.timed
    ? `${formatCount(matrices, 'matrix', 'matrices')} of ${formatDuration(period.interval, period.clock)}`
    : 'one matrix that applies at all times'
  return section(
    'Method',
    facts([
      [
        'Topology',
        `${formatCount(topology.nodes.length, 'node')}, ${formatCount(topology.links.length, 'link')}`
      ],
      ['Traffic', `${formatCount(demands, 'demand')} in ${series}`],
      ['Limit', `${formatPercent(result.maxUtilisation)} of a link's capacity, in each direction`],
      ['Peak', 'The utilisation of the busiest link direction in one matrix.'],
      ['Optimum', 'The least peak that any routing could reach, knowing each matrix beforehand.'],
      ...own
    ]),
    note(result.caveat)
  )
}

function ownParts(report: AnalysisReport): [sections: Content, method: Fact[]] {
  const { result } = report
  switch (result.kind) {
    case 'load':
      return [loadSections({ ...report, result }), []]
    case 'plan':
      return [planSections({ ...report, result }), planMethod(result)]
    case 'learning':
      return [learningSections({ ...report, result }), learningMethod(result)]
  }
}

/** One page with nothing to fetch and no script. The same analysis gives the same bytes. */
export function analysisReport(report: AnalysisReport): string {
  const { name, networkName, result } = report
  const { title, period } = result
  const [sections, ownMethod] = ownParts(report)
  const subtitle = [
    networkName,
    !name.includes(title) && title,
    period.timed && `traffic ${formatSpan(wholeLog(period), period)}`
  ]
  return page(report, subtitle, [
    notices(report),
    objectionNotice(report.commands),
    sections,
    commands(report.commands),
    method(report, ownMethod),
    sources(report)
  ])
}
