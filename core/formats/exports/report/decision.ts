import type { IntervalStats } from '../../../model/figures'
import { linkLabel } from '../../../model/link-labels'
import type { RunResult } from '../../../model/results'
import { describeLimits, describeQuestion } from '../../../model/run-settings'
import { subjectOf, CHECK_TITLES, type Candidate, type Check } from '../../../model/verdict'
import {
  formatDuration,
  formatList,
  formatNumber,
  formatPercent,
  formatRange,
  formatSpan
} from '../../../model/wording'
import { advisedChoices } from '../../../replay/analysis/advised'
import { summariseChoice } from '../../../replay/analysis/choice-names'
import { markup, type Content } from '../markup'
import { banner, bullets, facts, paragraph, section, table, type Fact } from './blocks'
import { changesNothing, namingIn, type Report } from './contents'

const MOST_PROBES = 30

function saving({ verdict: { later }, period }: RunResult, advised: Candidate): Fact[] {
  const range = advised.range ? `, in a range of ${formatRange(advised.range)}` : ''
  const unseen =
    advised.kind === 'learner' ? '' : '. That part of the log was not used to choose it'
  const mean = ({ mean }: IntervalStats): string => formatNumber(mean, period.unit)
  return [
    [
      'Saving',
      `${formatPercent(advised.gain)}${range}, measured ${formatSpan(advised.period, period)}${unseen}.`
    ],
    [
      'Mean',
      later &&
        `${mean(advised.later.stats)} against today's ${mean(later.today)}, ${formatSpan(later.period, period)}.`
    ]
  ]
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
      `Collect about ${formatDuration(verdict.moreLog, period.clock)} of further readings.`
  ]
  return steps.filter(Boolean).join(' ')
}

/** What was asked, what is advised and what it saves. */
export function decision(report: Report): Content {
  const { request, result } = report
  const { verdict, period } = result
  const { action, undecided } = verdict
  const naming = namingIn(report)
  const asked = [
    describeQuestion(request.question),
    describeLimits(request.limits),
    request.sla !== undefined && `an SLA of ${formatNumber(request.sla, period.unit)}`
  ]
  const advised = advisedChoices(result).flatMap(({ label, choice, backup }): Fact[] => [
    [label, summariseChoice(naming, choice)],
    ['Backup', backup && summariseChoice(naming, backup)]
  ])
  const subject = subjectOf(result.verdict)
  const turnedDown = action === 'leave' && subject && !changesNothing(result, subject)
  const tone = undecided ? 'undecided' : action
  return [
    banner(verdict.headline, tone),
    facts([
      ['Question', asked.filter(Boolean).join('; ')],
      ['Today', summariseChoice(naming, result.static.choice)],
      ...advised,
      ...(subject && action !== 'leave' ? saving(result, subject) : []),
      ['Not advised', turnedDown && subject.label],
      ['To find out', whatWouldSettleIt(report)]
    ]),
    // With a change, the first page needs its room for the risks.
    action === 'leave' && bullets(verdict.reasons)
  ]
}

export function checkTable(all: Check[]): Content {
  const rows = all.map(({ name, passed, detail }) => [
    CHECK_TITLES[name],
    passed ? markup`<b class="passed">Passed</b>` : markup`<b class="failed">Failed</b>`,
    detail
  ])
  return table(['Check', 'Result', 'Figures'], rows, 'prose checks')
}

export function checks({ result: { verdict } }: Report): Content {
  if (!verdict.checks)
    return markup`<p class="notice">An earlier version of Hedgerow gave this verdict, and it was not put through the checks. Its saving has no range, and may be chance. Run the question again before you act on it.</p>\n`
  if (verdict.checks.length === 0)
    return section('Checks', paragraph('There was no candidate to put through the checks.'))
  return section(
    verdict.action === 'leave' ? 'Checks of the best candidate' : 'Checks',
    checkTable(verdict.checks)
  )
}
