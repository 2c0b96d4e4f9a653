import { linkLabel } from '../../../model/link-labels'
import { describeLimits, describeQuestion } from '../../../model/run-settings'
import { CHECK_TITLES } from '../../../model/verdict'
import {
  formatDuration,
  formatGain,
  formatList,
  formatNumber,
  formatRange,
  formatSpan
} from '../../../model/wording'
import { advisedChoices } from '../../../replay/analysis/advised'
import { summariseChoice } from '../../../replay/analysis/choice-names'
import { markup, type Content } from '../markup'
import { bullets, facts, paragraph, section, table } from './blocks'
import { namingIn, type Report } from './contents'

const MOST_PROBES = 30

function saving({ result: { verdict, period } }: Report): Content {
  const { candidates, subject = null } = verdict
  if (!candidates || subject === null) return null
  const { kind, gain, range, period: span } = candidates[subject]
  const spread = range
    ? `with a range of ${formatRange(range)} saved`
    : 'with too little log for a range'
  const unseen = kind === 'learner' ? '' : ', which had no part in choosing it'
  return `It ${formatGain(gain)}, ${spread}. This was measured on the log ${formatSpan(span, period)}${unseen}.`
}

function whatWouldSettleIt({ topology, result: { verdict, period } }: Report): Content {
  const probes = (verdict.probe ?? []).map((id) =>
    linkLabel(
      topology,
      topology.links.findIndex((link) => link.id === id)
    )
  )
  const steps = [
    probes.length > 0 && `Measure ${formatList(probes, MOST_PROBES)}.`,
    verdict.moreLog &&
      `Collect about ${formatDuration(verdict.moreLog, period.clock)} more of the log.`
  ]
  return steps.filter(Boolean).join(' ')
}

/** What was asked, what is advised and what it saves. */
export function decision(report: Report): Content {
  const { request, result } = report
  const { verdict, period } = result
  const { action, undecided, candidates, subject = null } = verdict
  const naming = namingIn(report)
  const asked = [
    describeQuestion(request.question),
    describeLimits(request.limits),
    request.sla !== undefined && `an SLA of ${formatNumber(request.sla, period.unit)}`
  ]
  const advised = advisedChoices(result).flatMap(
    ({ label, choice, backup }): [string, Content][] => [
      [label, summariseChoice(naming, choice)],
      ['Backup', backup && summariseChoice(naming, backup)]
    ]
  )
  const turnedDown = action === 'leave' && subject !== null && candidates?.[subject].label
  const tone = undecided ? 'undecided' : action
  return [
    markup`<section class="verdict ${tone}">\n<h2>${verdict.headline}</h2>\n</section>\n`,
    facts([
      ['Question', asked.filter(Boolean).join('; ')],
      ['Today', summariseChoice(naming, result.static.choice)],
      ...advised,
      ['Not advised', turnedDown],
      ['Saving', saving(report)],
      ['To settle it', whatWouldSettleIt(report)]
    ]),
    // With a change, the first page needs its room for the risks.
    action === 'leave' && bullets(verdict.reasons)
  ]
}

export function checks({ result: { verdict } }: Report): Content {
  if (!verdict.checks)
    return markup`<p class="notice">An earlier version of Hedgerow gave this verdict, and it was not put through the checks. Its saving has no range, and may be chance. Run the question again before you act on it.</p>\n`
  if (verdict.checks.length === 0)
    return section('Checks', paragraph('There was no candidate to put through the checks.'))
  const rows = verdict.checks.map(({ name, passed, detail }) => [
    CHECK_TITLES[name],
    passed ? markup`<b class="passed">Passed</b>` : markup`<b class="failed">Failed</b>`,
    detail
  ])
  return section(
    verdict.action === 'leave' ? 'Checks of the change that is not advised' : 'Checks',
    table(['Check', 'Result', 'Figures'], rows, 'prose checks')
  )
}
