import { labelledEdits } from '../../model/link-labels'
import type { RunRequest } from '../../model/question'
import { withoutRemedies } from '../../model/remedies'
import type { Chart, Choice, Comparison, Frontier, RunResult } from '../../model/results'
import { describeAim } from '../../model/run-settings'
import type { Scenario } from '../../model/scenario'
import type { Topology } from '../../model/topology'
import { describeEdit, formatList, formatNumber } from '../../model/wording'
import { linksOnlyIn, summariseChoice } from '../../replay/analysis/choice-names'
import { recommendedChoice } from '../../replay/analysis/choices'
import { describeIsolated } from '../../replay/scenarios/comparison-text'
import { drawChart, drawFrontier } from './drawing/charts'
import { drawMap } from './drawing/map'
import { markup, type Content, type Markup } from './markup'
import { describePeriod, method } from './report/method'
import { STYLE } from './report/style'
import {
  comparisonTable,
  measureBoards,
  note,
  regretTable,
  scoreboard,
  table
} from './report/tables'

export interface Report {
  name: string
  networkName: string
  synthetic: boolean
  topology: Topology
  request: RunRequest
  scenario: Scenario | null
  result: RunResult
  cost: Chart
  regret: Chart
  frontier: Frontier | null
  comparison: Comparison | null
  /** The nodes that the scenario's edits part from the rest of the network. */
  isolated: string[]
  inputs: { name: string; digest: string; readings: number }[]
}

const MOST_LISTED = 100

const section = (heading: string, ...content: Content[]): Markup =>
  markup`<section>\n<h2>${heading}</h2>\n${content}\n</section>\n`

const figure = (drawing: Markup): Markup => markup`<figure>${drawing}</figure>\n`

const bullets = (items: string[]): Content =>
  items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>\n`)}</ul>`

/** The recommended choice beside today's, and the links by which they differ. */
function change({ topology, result, scenario }: Report): Markup {
  const [chosen, today] = [recommendedChoice(result), result.static.choice]
  const naming = { topology, problem: result.problem, today }
  function onlyIn(heading: string, one: Choice, other: Choice): Content {
    const links = linksOnlyIn(topology, one, other)
    return (
      links.length > 0 &&
      markup`<h3>${heading}</h3>\n<div class="columns">${bullets(links)}</div>\n`
    )
  }
  const map = figure(drawMap(topology, chosen, today, scenario?.edits))
  if (result.verdict.action === 'leave') return section('No change', map)
  return section(
    'The change',
    markup`<dl>
<dt>Today</dt><dd>${summariseChoice(naming, today)}</dd>
<dt>${result.verdict.action === 'pin' ? 'Proposed' : 'Choice now'}</dt><dd>${summariseChoice(naming, chosen)}</dd>
</dl>`,
    map,
    onlyIn('Links taken up', chosen, today),
    onlyIn('Links dropped', today, chosen)
  )
}

const withoutBaseline = ({ isolated }: Report): Markup =>
  section(
    'No baseline',
    markup`<p>This run is not compared with a finished run of the network without the edits.</p>`,
    isolated.length > 0 && markup`<p><b>${describeIsolated(isolated)}</b></p>`
  )

/** One page with nothing to fetch and no script. The same run gives the same bytes. */
export function htmlReport(report: Report): string {
  const { name, topology, request, scenario, result, frontier, comparison } = report
  const { period, verdict } = result
  const subtitle = [
    report.networkName,
    !name.includes(result.title) && result.title,
    result.measures && describeAim(result.measures),
    describePeriod(period)
  ]
  const costTitle = `Cost of each interval${period.unit && ` (${period.unit})`}`
  const inputs = report.inputs.map(({ name, digest, readings }) => [
    name,
    formatNumber(readings),
    markup`<code>${digest}</code>`
  ])
  const body = [
    report.synthetic &&
      markup`<p class="notice">Synthetic data: this log was generated, not measured on a network.</p>`,
    scenario &&
      markup`<div class="notice"><p>These figures are for the scenario <b>${scenario.name}</b>, not for the network as it was.</p>
${bullets(labelledEdits(topology, scenario.edits).map((edit) => describeEdit(edit, period)))}</div>`,
    markup`<section class="verdict">
<h2>${verdict.headline}</h2>
${bullets(verdict.reasons)}
${note(verdict.caveat)}
</section>`,
    result.warnings.length > 0 &&
      section('Warnings', bullets(result.warnings.map(withoutRemedies))),
    !comparison &&
      result.cutOff.length > 0 &&
      section('Cut off at some time', markup`<p>${formatList(result.cutOff, MOST_LISTED)}</p>`),
    comparison && section('Against the baseline', comparisonTable(comparison, period)),
    !comparison && scenario && withoutBaseline(report),
    change(report),
    section(
      'How each would have done',
      scoreboard(result),
      figure(drawChart(report.cost, period, costTitle)),
      frontier && figure(drawFrontier(frontier))
    ),
    result.measures && section('In each measure', measureBoards(result)),
    section(
      'Regret',
      regretTable(result),
      figure(drawChart(report.regret, period, 'Regret against the best fixed choice'))
    ),
    section(
      'What was replayed',
      method(topology, request, result),
      table(['Log file', 'Readings', 'Digest'], inputs)
    )
  ]
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name} · Hedgerow report</title>
<style>${STYLE}</style>
</head>
<body>
<main>
${note('Hedgerow report')}
<h1>${name}</h1>
<p>${subtitle.filter(Boolean).join(' · ')}</p>
${body}
</main>
</body>
</html>
`.text
}
