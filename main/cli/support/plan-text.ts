import type { PlanResult } from '@core/model/traffic'
import { CHECK_TITLES } from '@core/model/verdict'
import { formatNumber, formatPercent } from '@core/model/wording'
import { describeHalves, peakRows, riseRows } from '@core/traffic/plans/wording'
import { PEAK_KEY } from './load-text'
import { formatTable } from './output'

const [MOST_STEPS, MOST_RISES] = [100, 10]

export function verdictText({
  verdict: { headline, checks, reasons }
}: Pick<PlanResult, 'verdict'>): string {
  const lines = checks.map(
    ({ name, passed, detail }) =>
      `${passed ? 'pass' : 'FAIL'}  ${CHECK_TITLES[name]} (${name}): ${detail}`
  )
  return [headline, ...lines, ...reasons].join('\n  ')
}

const leftOut = (shown: number, all: number, which: string): string =>
  all > shown ? `\nThese are the ${which} ${shown} of ${formatNumber(all)}.` : ''

function stepTable({ steps, today, matrices }: PlanResult, top: number): string {
  const peaks = (one: { meanPeak: number; worstPeak: number }): string[] =>
    [one.meanPeak, ...(matrices > 1 ? [one.worstPeak] : [])].map(formatPercent)
  const rows = steps
    .slice(0, top)
    .map((step, i) => [String(i + 1), step.label, ...peaks(step), step.safe ? 'yes' : 'NO'])
  const table = formatTable(
    ['Step', 'Change', ...(matrices > 1 ? ['Mean peak', 'Worst peak'] : ['Peak']), 'Safe'],
    [['', "Today's routing", ...peaks(today), ''], ...rows],
    [1]
  )
  const more = steps.length > top ? ' --top lists more.' : ''
  return table + leftOut(top, steps.length, 'first') + more
}

function latencyTable({ latency }: PlanResult, top: number): string {
  const rows = riseRows(latency, top)
  return (
    formatTable(['Longer route', 'Today', 'Planned', 'Mean traffic'], rows) +
    leftOut(rows.length, latency.count, 'largest')
  )
}

export function planText(result: PlanResult, top?: number): string {
  const { head, rows } = peakRows(result)
  return [
    `${result.title}\n${describeHalves(result)}`,
    verdictText(result),
    result.steps.length > 0 && stepTable(result, top ?? MOST_STEPS),
    `${formatTable(head, rows)}\n${PEAK_KEY}`,
    result.latency.count > 0 && latencyTable(result, top ?? MOST_RISES),
    result.caveat
  ]
    .filter(Boolean)
    .join('\n\n')
}
