import type { FailureLoad, Optimum, PlanResult } from '../../model/traffic'
import {
  formatCount,
  formatNumber,
  formatPercent,
  formatRate,
  formatSpan
} from '../../model/wording'

// A plan in words, the same in the terminal and the report.

export const countChanges = (count: number, by: PlanResult['by']): string =>
  by === 'policies' ? formatCount(count, 'policy', 'policies') : formatCount(count, 'metric change')

export const LATENCY_BASES = {
  measured: 'by the mean measured latency of each link',
  distance: 'by the distance between the nodes, at 200 km in a millisecond',
  metric:
    "by today's IGP metrics, because some links have neither a measured latency nor coordinates"
}

export const formatLength = (length: number, { basis }: PlanResult['latency']): string =>
  formatNumber(length, basis === 'metric' ? '' : 'ms')

/** Each demand with its length today and as planned, and its mean traffic. */
export const riseRows = (latency: PlanResult['latency'], most: number): string[][] =>
  latency.rises
    .slice(0, most)
    .map(({ from, to, before, after, traffic }) => [
      `${from} → ${to}`,
      ...[before, after].map((length) => formatLength(length, latency)),
      formatRate(traffic)
    ])

export function describeLatency(latency: PlanResult['latency']): string {
  const { count, basis, rises } = latency
  if (count === 0) return `No demand's route gets longer, ${LATENCY_BASES[basis]}.`
  const [{ from, to, before, after }] = rises
  return `${formatCount(count, 'demand takes', 'demands take')} a longer route, ${LATENCY_BASES[basis]}. The largest rise is for ${from} → ${to}, from ${formatLength(before, latency)} to ${formatLength(after, latency)}.`
}

/** Which matrices chose the plan, and which its figures are of. */
export function describeHalves({ demands, matrices, period, verdict }: PlanResult): string {
  const size = `${formatCount(demands, 'demand')} in ${formatCount(matrices, 'matrix', 'matrices')}.`
  return verdict.period
    ? `${size} The plan was chosen on the first half of the matrices. The peaks without a failure are from the second half, ${formatSpan(verdict.period, period)}.`
    : `${size} The plan was chosen and tested on that same matrix.`
}

/** Today's routing, the plan and the optimum side by side. */
export function peakRows(result: PlanResult): { head: string[]; rows: string[][] } {
  const { today, planned, optimum, worstFailure, changes, matrices } = result
  const row = (label: string, peaks: Omit<Optimum, 'exact'>, failure?: FailureLoad): string[] => [
    label,
    ...[peaks.meanPeak, ...(matrices > 1 ? [peaks.worstPeak] : [])].map(formatPercent),
    formatPercent(failure?.worstPeak ?? null)
  ]
  return {
    head: ['Routing', ...(matrices > 1 ? ['Mean peak', 'Worst peak'] : ['Peak']), 'Worst failure'],
    rows: [
      row("Today's routing", today, worstFailure?.before),
      ...(changes.length > 0 ? [row('The plan', planned, worstFailure?.after)] : []),
      ...(optimum ? [row(optimum.exact ? 'Optimum' : 'Lower bound on the optimum', optimum)] : [])
    ]
  }
}
