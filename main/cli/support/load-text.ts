import type { Drain, FailureLoad, LoadResult } from '@core/model/traffic'
import { WEEKDAYS } from '@core/model/verdict'
import {
  formatCount,
  formatNumber,
  formatPercent,
  formatSpan,
  formatTime
} from '@core/model/wording'
import { formatCutOff, linkRows, loadRows, partingFailures } from '@core/traffic/load-words'
import { formatTable } from './output'

const MARKS = { safe: '.', unsafe: 'X', unknown: '?' }

export const PEAK_KEY = 'A peak is the utilisation of the busiest link in one traffic matrix.'

function heading({ title, demands, matrices, period }: LoadResult): string {
  const span = { from: period.start, until: period.end + period.interval }
  const size = `${formatCount(demands, 'demand')} in ${formatCount(matrices, 'matrix', 'matrices')}`
  return `${title}\n${size}${matrices > 1 ? `, ${formatSpan(span, period)}` : ''}.`
}

const leftOut = (all: unknown[], top: number): string =>
  all.length > top
    ? `\nThese are the worst ${top} of ${formatNumber(all.length)}; --top lists more.`
    : ''

function linkTable(result: LoadResult, top: number): string {
  const { head, rows } = linkRows(result, top)
  return formatTable(head, rows) + leftOut(result.links, top)
}

function failureTables(failures: FailureLoad[], { period }: LoadResult, top: number): string[] {
  const ranked = formatTable(
    ['Failure', 'Worst peak', 'On', period.timed ? 'At' : '', 'Cut off'],
    failures
      .slice(0, top)
      .map((one) => [
        one.label,
        formatPercent(one.worstPeak),
        one.busiestLabel ?? '',
        period.timed ? formatTime(one.worstTime, period) : '',
        formatCutOff(one)
      ]),
    [0, 2, 3, 4]
  )
  const parting = partingFailures(failures)
  const rows = parting.slice(0, top).map((one) => [one.label, formatCutOff(one)])
  return [
    ranked + leftOut(failures, top),
    rows.length > 0
      ? formatTable(['Failure that splits the network', 'Cut off'], rows, [0, 1]) +
        leftOut(parting, top)
      : "No single failure cuts off any traffic, apart from a failed node's own."
  ]
}

function weekText({ hours, windows }: Drain, { period }: LoadResult, top: number): string[] {
  if (!hours) return []
  const days = WEEKDAYS.map((day, weekday) => {
    const marks = hours.filter((one) => one.weekday === weekday).map(({ state }) => MARKS[state])
    return `${day}  ${marks.join(' ')}`
  })
  const scale = [0, 3, 6, 9, 12, 15, 18, 21].map((hour) => String(hour).padEnd(6)).join('')
  const key = `. safe   X not safe   ? not known   Hours are in ${period.timeZone}.`
  const rows = windows
    .slice(0, top)
    .map((one) => [one.from, one.until, String(one.hours), formatPercent(one.worstPeak)])
  return [
    [`     ${scale}`.trimEnd(), ...days, key].join('\n'),
    rows.length > 0 ? formatTable(['Safe from', 'Until', 'Hours', 'Worst peak'], rows, [0, 1]) : ''
  ]
}

export function loadText(result: LoadResult, top = 10): string {
  const { drain, failures } = result
  return [
    heading(result),
    ...(drain ? [drain.headline, ...weekText(drain, result, top)] : []),
    (drain ? 'Without the drain: ' : '') + result.headline,
    `${formatTable(['Routing', 'Mean peak', 'Worst peak'], loadRows(result))}\n${PEAK_KEY}`,
    drain &&
      (failures
        ? 'These failures were tried without the drain. To try them during the drain, put the drain in a scenario.'
        : 'These are the busiest links without the drain.'),
    ...(failures ? failureTables(failures, result, top) : [linkTable(result, top)]),
    result.caveat
  ]
    .filter(Boolean)
    .join('\n\n')
}
