import { directionLabel } from '../model/link-labels'
import { findArcs } from '../model/lookup'
import type {
  CutOff,
  FailureLoad,
  LoadResult,
  Optimum,
  Overload,
  PeakStats
} from '../model/traffic'
import {
  formatCount,
  formatList,
  formatPercent,
  formatRate,
  formatShare,
  formatTime
} from '../model/wording'
import type { Traffic } from './traffic'

// Load in sentences, the same in the terminal, the window and the report.

/** " at 2026-03-05 18:00", or nothing for one matrix that always holds. */
const atTime = (time: number, period: Traffic['period']): string =>
  period.timed ? ` at ${formatTime(time, period)}` : ''

/** "112% on A → B at 2026-03-05 18:00". */
export function describePeak({ topology, period }: Traffic, stats: PeakStats): string {
  const { worstPeak, busiestLink, worstTime } = stats
  if (busiestLink === null) return '0%, as nothing is carried'
  const label = directionLabel(topology, findArcs(topology, busiestLink)[0])
  return `${formatPercent(worstPeak)} on ${label}${atTime(worstTime, period)}`
}

/** "A → B, which goes from 60% to 112% at …, and 2 more link directions". There must be one. */
export function describeOverloads(
  [{ label, before, after, time }, ...others]: Overload[],
  period: Traffic['period']
): string {
  const more = others.length > 0 ? `, and ${formatCount(others.length, 'more link direction')}` : ''
  return `${label}, which goes from ${formatPercent(before)} to ${formatPercent(after)}${atTime(time, period)}${more}`
}

/** "22 demands to or from OSL, up to 1.2 Gbit/s (3% of all traffic)". */
export const describeCutOff = (lost: CutOff): string =>
  `${formatCount(lost.cutOffDemands, 'demand')} to or from ${formatList(lost.cutOff)}, up to ${formatRate(lost.cutOffTraffic)} (${formatShare(lost.cutOffShare)} of all traffic)`

/** Each routing with its mean and worst peak. */
export function loadRows({ today, baseline, optimum, drain }: LoadResult): string[][] {
  const rows: [string, Omit<Optimum, 'exact'> | null | undefined][] = [
    ['Without the scenario', baseline],
    [baseline ? 'With the scenario' : "Today's routing", today],
    ['While drained', drain],
    [optimum?.exact ? 'Optimum' : 'Lower bound on the optimum', optimum]
  ]
  return rows.flatMap(([label, peaks]) =>
    peaks ? [[label, formatPercent(peaks.meanPeak), formatPercent(peaks.worstPeak)]] : []
  )
}

/** Lost traffic lowers the peak, so these would hide at the end of a ranking. The most lost first. */
export const partingFailures = (failures: FailureLoad[]): FailureLoad[] =>
  failures
    .filter(({ kind, cutOff }) => cutOff.length > (kind === 'node' ? 1 : 0))
    .sort((one, other) => other.cutOffTraffic - one.cutOffTraffic)

/** "1.2 Gbit/s of OSL", or nothing. */
export const formatCutOff = ({ cutOff, cutOffTraffic }: CutOff): string =>
  cutOff.length > 0 ? `${formatRate(cutOffTraffic)} of ${formatList(cutOff, 3)}` : ''

/** The busiest link directions. */
export function linkRows(
  { links, baseline }: LoadResult,
  most: number
): { head: string[]; rows: string[][] } {
  const rows = links
    .slice(0, most)
    .map(({ label, capacity, mean, worst, worstBefore = null }) => [
      label,
      formatRate(capacity),
      ...[mean, worst, ...(baseline ? [worstBefore] : [])].map(formatPercent)
    ])
  return {
    head: ['Link', 'Capacity', 'Mean', 'Worst', ...(baseline ? ['Worst before'] : [])],
    rows
  }
}
