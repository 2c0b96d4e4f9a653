import type { Drain, FailureLoad, LoadResult, Overload } from '../../../model/traffic'
import { formatNumber, formatPercent, formatTime } from '../../../model/wording'
import { formatCutOff, linkRows, loadRows, partingFailures } from '../../../traffic/load-words'
import type { Content } from '../markup'
import { banner, figure, paragraph, section, table } from '../report/blocks'
import type { AnalysisReport } from './contents'
import { drawDrainHours } from './drawings'
import { leftOut, peaksOverTime } from './parts'

const MOST_LISTED = 25

function overloaded(heading: string, overloads: Overload[], { period }: LoadResult): Content {
  const rows = overloads
    .slice(0, MOST_LISTED)
    .map(({ label, before, after, time }) => [
      label,
      ...[before, after].map(formatPercent),
      period.timed && formatTime(time, period)
    ])
  return (
    rows.length > 0 &&
    section(
      heading,
      table(['Link', 'Before', 'After', period.timed ? 'At' : ''], rows),
      leftOut(rows.length, overloads.length)
    )
  )
}

function safeHours({ hours, windows }: Drain, { period }: LoadResult): Content {
  const rows = windows.map((one) => [
    ...[one.from, one.until, formatNumber(one.hours)],
    formatPercent(one.worstPeak)
  ])
  return (
    hours &&
    section(
      'The hours of the week',
      figure(drawDrainHours(hours, period.timeZone)),
      rows.length > 0 && table(['Safe from', 'Until', 'Hours', 'Worst peak'], rows)
    )
  )
}

function busiestLinks(result: LoadResult): Content {
  const { head, rows } = linkRows(result, MOST_LISTED)
  return section('The busiest links', table(head, rows), leftOut(rows.length, result.links.length))
}

function singleFailures(failures: FailureLoad[], { period, drain }: LoadResult): Content {
  const ranked = failures
    .slice(0, MOST_LISTED)
    .map((one) => [
      one.label,
      formatPercent(one.worstPeak),
      [one.busiestLabel, period.timed && ` at ${formatTime(one.worstTime, period)}`],
      formatCutOff(one)
    ])
  const parting = partingFailures(failures)
  const partings = parting.slice(0, MOST_LISTED).map((one) => [one.label, formatCutOff(one)])
  return section(
    drain ? 'Single failures, without the drain' : 'Single failures',
    table(['Failure', 'Worst peak', 'On', 'Cut off'], ranked, 'prose'),
    leftOut(ranked.length, failures.length),
    partings.length > 0
      ? table(['Failure that splits the network', 'Cut off'], partings, 'prose')
      : paragraph("No single failure cuts off any traffic, apart from a failed node's own."),
    leftOut(partings.length, parting.length)
  )
}

export function loadSections(report: AnalysisReport<LoadResult>): Content {
  const { result } = report
  const { drain, failures, today, headline, cutOff } = result
  const troubled = [today, ...(drain ? [drain] : [])].some(({ overLimit }) => overLimit > 0)
  const parted = cutOff.length + (drain?.cutOff.length ?? 0) > 0
  return [
    banner(drain?.headline ?? headline, troubled || parted ? 'undecided' : 'leave'),
    drain && paragraph(`Without the drain: ${headline}`),
    table(['Routing', 'Mean peak', 'Worst peak'], loadRows(result)),
    drain && safeHours(drain, result),
    drain && overloaded('What the drain overloads', drain.overloads, result),
    overloaded('What the scenario overloads', result.overloads, result),
    peaksOverTime(report),
    failures && singleFailures(failures, result),
    busiestLinks(result)
  ]
}
