import type { DescribedChoice } from '../../../model/figures'
import { cableLabel } from '../../../model/link-labels'
import { PROBLEMS } from '../../../model/problems'
import {
  formatCount,
  formatList,
  formatNumber,
  formatShare,
  formatSpan,
  formatTime
} from '../../../model/wording'
import { linksOnlyIn, summariseChoice } from '../../../replay/analysis/choice-names'
import type { LinkFailure, LinkFailures } from '../../../replay/analysis/link-failures'
import type { Content } from '../markup'
import { note, section, subheading, table } from './blocks'
import { namingIn, type Report } from './contents'

/** A mean of less of the period than this says how much it is of. */
const WELL_MEASURED = 0.9
/** A row of more links than this stands for all that the other rows leave. */
const MOST_NAMED = 8

function outcome(
  report: Report,
  advised: DescribedChoice,
  { relief, choice, cutOff }: LinkFailure
): string {
  const { noun, endToEnd } = PROBLEMS[report.result.problem]
  if (endToEnd && !choice) return 'No route is left.'
  if (cutOff.length > 0) return `No other link serves ${formatList(cutOff)}.`
  if (!choice) return `Too few links are left for another ${noun}.`
  const named = summariseChoice(namingIn(report), choice)
  switch (relief) {
    case 'intact':
      return `The ${noun} is as advised.`
    case 'backup':
      return `The backup takes over: ${named}.`
    case 'rest':
      return `The other routes share its traffic: ${named}.`
    default: {
      if (endToEnd) return `The IGP's route takes over: ${named}.`
      const taken = linksOnlyIn(report.topology, choice, advised)
      const roots = choice.roots?.filter((root) => !advised.roots?.includes(root)) ?? []
      taken.push(...roots.map((root) => `${root} as a root`))
      return taken.length > 0
        ? `The ${noun} can be repaired with ${formatList(taken)}.`
        : `What is left is ${named}.`
    }
  }
}

function meanOf({ result }: Report, { mean, measured, choice, cutOff }: LinkFailure): string {
  if (mean === null && choice && cutOff.length === 0) return 'not measured'
  const figure = formatNumber(mean, result.period.unit)
  return mean === null || measured >= WELL_MEASURED
    ? figure
    : `${figure}, in ${formatShare(measured)} of the intervals`
}

function failureTable(report: Report, { advised, cases, untried }: LinkFailures): Content {
  // Links whose failures end alike share a row.
  const rows = new Map<string, { links: string[]; cells: string[] }>()
  for (const one of cases) {
    const cells = [outcome(report, advised.choice, one), meanOf(report, one)]
    const row = rows.get(cells.join()) ?? { links: [], cells }
    row.links.push(one.arcs.length > 0 ? cableLabel(report.topology, one.arcs) : 'None')
    rows.set(cells.join(), row)
  }
  const named = [...rows.values()]
  const longest = named.reduce((most, row) => (row.links.length > most.links.length ? row : most))
  if (longest.links.length > MOST_NAMED && untried === 0) {
    named.push(...named.splice(named.indexOf(longest), 1))
    longest.links = [`Any of the ${longest.links.length} ${named.length > 2 ? 'other ' : ''}links`]
  }
  return [
    advised.hours && subheading(`From ${advised.label}`),
    table(
      ['Link that fails', 'What happens', 'Mean'],
      named.map(({ links, cells }) => [links.join(', '), ...cells]),
      'prose failures'
    ),
    untried > 0 && note(`This leaves ${formatCount(untried, 'more link')} untried.`)
  ]
}

export function failures(report: Report): Content {
  const { time, span, choices } = report.failures
  if (choices.length === 0) return null
  const { period, problem, verdict } = report.result
  const { deployedAs } = PROBLEMS[problem]
  const remarks = [
    `Each link fails alone, with the others as they were at ${formatTime(time, period)}.`,
    `Means are taken over the readings ${formatSpan(span, period)}${verdict.timetable ? ", in the slot's hours" : ''}.`,
    verdict.action === 'adapt' &&
      !verdict.timetable &&
      'Each mean assumes that one choice stays in place throughout, whereas a controller would choose again.',
    deployedAs === 'route'
      ? "This assumes that the router drops a segment list whose link is down. One that keeps the list reaches the next node segment by the IGP's detour instead."
      : 'The replacement shown is the one with the lowest metric.',
    deployedAs === 'tree' && 'STP may unblock another.'
  ]
  return section(
    'If a link fails',
    choices.map((one) => failureTable(report, one)),
    note(remarks.filter(Boolean).join(' '))
  )
}
