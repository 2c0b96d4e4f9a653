import type { DescribedChoice } from '../../../model/figures'
import type { RunResult } from '../../../model/results'
import { subjectOf, wholeLog, CHECK_TITLES, type Candidate } from '../../../model/verdict'
import { formatPercent, formatSpan } from '../../../model/wording'
import { advisedChoices } from '../../../replay/analysis/advised'
import { BASELINE_LABELS } from '../../../replay/analysis/charts'
import { linksOnlyIn, summariseChoice } from '../../../replay/analysis/choice-names'
import { drawDays } from '../drawing/charts'
import { drawWeek } from '../drawing/week'
import { markup, type Content } from '../markup'
import { drawVerdictMap } from '../pictures'
import { bullets, facts, figure, note, section, subheading, table } from './blocks'
import { changesNothing, namingIn, type Report } from './contents'
import { statColumns } from './tables'

/** The advised choice beside today's, and the links by which they differ. */
export function change({ topology, result, scenario }: Report): Content {
  const advised = advisedChoices(result)
  const today = result.static.choice
  function onlyIn(heading: string, one: DescribedChoice, other: DescribedChoice): Content {
    const links = linksOnlyIn(topology, one, other)
    return (
      links.length > 0 && [
        subheading(heading),
        markup`<div class="columns">${bullets(links)}</div>\n`
      ]
    )
  }
  return section(
    advised.length > 0 ? 'The change' : 'No change',
    figure(drawVerdictMap(topology, result, scenario?.edits)),
    advised.map(({ label, choice, hours }) => {
      const when = hours ? `, ${label}` : ''
      return [
        onlyIn(`Links it starts using${when}`, choice, today),
        onlyIn(`Links it stops using${when}`, today, choice)
      ]
    })
  )
}

export function disjointPair(report: Report): Content {
  const { pair, period } = report.result
  if (pair === undefined) return null
  const shared = report.request.question.backup === 'srlg' ? 'SRLG' : report.request.question.backup
  const heading = `Two routes that share no ${shared}`
  if (!pair) return section(heading, note('No such pair was found.'))
  const naming = namingIn(report)
  return section(
    heading,
    facts([
      ['Primary', summariseChoice(naming, pair.primary)],
      ['Backup', summariseChoice(naming, pair.backup)]
    ]),
    note(
      `This is the cheapest pair${pair.exact ? '' : ' that was found'} ${formatSpan(wholeLog(period), period)}, in hindsight.${pair.exact ? '' : ' A cheaper one may exist.'}`
    )
  )
}

/** One learner stands for adapting: the others differ only by names that belong in the appendix. */
function shownCandidates(result: RunResult): Candidate[] {
  const { candidates = [], adapt } = result.verdict
  const learners = candidates.filter((one) => one.kind === 'learner')
  const learner =
    learners.find((one) => one === subjectOf(result.verdict)) ??
    learners.find((one) => one.learner === adapt?.learner) ??
    learners[0]
  return candidates.filter((one) =>
    one.kind === 'learner' ? one === learner : !changesNothing(result, one)
  )
}

function sideBySide({ result, request }: Report): Content {
  const { verdict, period } = result
  const { later, action } = verdict
  if (!later) return null
  const wanted = ['Mean', 'p95', 'Worst', 'Unreachable', 'Changes']
  if (request.sla !== undefined) wanted.push('Outside SLA')
  const columns = statColumns(period).filter(([heading]) => wanted.includes(heading))
  const advised = action !== 'leave' && subjectOf(result.verdict)
  function standing(candidate: Candidate): string {
    if (candidate === advised) return 'Advised'
    const failed = candidate.checks.filter(({ passed }) => !passed)
    if (failed.length === 0) return 'Not advised'
    return `Failed ${failed.map(({ name }) => `"${CHECK_TITLES[name]}"`).join(', ')}`
  }
  const rows = shownCandidates(result).map((candidate) => [
    markup`${candidate.label}<br><span class="note">${standing(candidate)}</span>`,
    formatPercent(candidate.later.gain),
    ...columns.map(([, cell]) => cell(candidate.later.stats))
  ])
  return [
    subheading(`Side by side, ${formatSpan(later.period, period)}`),
    table(
      ['', 'Saving', ...columns.map(([heading]) => heading)],
      [[BASELINE_LABELS.static, '–', ...columns.map(([, cell]) => cell(later.today))], ...rows]
    ),
    note(
      'This is the second half of the log, which was not used to choose a pin or a timetable. Percentiles are taken over intervals, not over packets.'
    )
  ]
}

export function evidence(report: Report): Content {
  const { result } = report
  const { verdict, period } = result
  const { days = [], week, candidates = [], action, reasons } = verdict
  const weighed = subjectOf(result.verdict)
  const timetable = candidates.find((one) => one.kind === 'timetable')
  const parts = [
    sideBySide(report),
    action !== 'leave' && bullets(reasons),
    weighed &&
      days.length > 1 &&
      days.some(({ gain }) => gain) &&
      figure(drawDays(days, weighed, period)),
    week && timetable && figure(drawWeek(week, timetable.slots, period, wholeLog(period)))
  ]
  return parts.some(Boolean) && section('The evidence', parts)
}
