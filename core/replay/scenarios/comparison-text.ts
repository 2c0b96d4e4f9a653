import type { MeasureStats, Period, RunMeasure } from '../../model/figures'
import { MEASURES } from '../../model/measures'
import type { ComparedStats, Comparison, LoadBeside, WorstLoad } from '../../model/results'
import { describeLimits, limitsAmong } from '../../model/run-settings'
import {
  formatChange,
  formatDuration,
  formatIntervals,
  formatList,
  formatNumber,
  formatPercent,
  formatRate,
  formatTime
} from '../../model/wording'
import { riseOver } from '../analysis/stats'

// A comparison in words, the same in the window, the terminal and the report.

type Row = Comparison['rows'][number]

export interface ComparisonColumn {
  title: string
  cell(row: Row): string
}

const MOST_NODES = 20

export function describeBaseline({ baseline, differences, readDifferently }: Comparison): string {
  const { before, after } = differences
  return [
    `The baseline is run ${baseline.id}, "${baseline.name}"${before && ` (${before})`}.`,
    after && `This run differs by: ${after}.`,
    readDifferently && 'The two runs differ in their logs, matches or cost settings.'
  ]
    .filter(Boolean)
    .join(' ')
}

export const describeIsolated = (nodes: string[]): string =>
  `Cut off from the rest of the network by the edits: ${formatList(nodes, MOST_NODES)}.`

/** Who goes without service. Only where nobody does, for any reason, is that said. */
export function describeOutages(comparison: Comparison, period: Period): string[] {
  const { cutOff, cutOffAnyway, isolated, unreachableTrials } = comparison
  const { before, after } = unreachableTrials
  const nodes = (names: string[]): string => formatList(names, MOST_NODES)
  return [
    cutOff.length > 0 && `Cut off: ${nodes(cutOff)}.`,
    before + after > 0 &&
      `Time unreachable: ${formatIntervals(after, period)}, against ${formatIntervals(before, period)} in the baseline.`,
    cutOffAnyway.length > 0 && `Cut off at times in the baseline too: ${nodes(cutOffAnyway)}.`,
    isolated.length > 0 && describeIsolated(isolated)
  ].filter((line) => line !== false)
}

export const NO_OUTAGE = 'Nobody is newly cut off.'

/** Says which matrices a load is of, where they are not those of the window. */
export function describeMatrices({ ownTime, clock }: LoadBeside): string {
  if (clock === null) return 'There is only one matrix of demands, so it is used for every hour.'
  return ownTime
    ? ''
    : 'The demands do not cover the window, so all their matrices are used instead.'
}

/** What the demands put on the links. Empty without demands. */
export function describeLoad({ load }: Comparison, { timeZone }: Period): string {
  if (!load) return ''
  const { before, clock, cutOffTraffic } = load
  const peak = ({ worstPeak, busiestLabel, worstTime }: WorstLoad): string => {
    const when = clock && worstTime !== null && ` at ${formatTime(worstTime, { clock, timeZone })}`
    return formatPercent(worstPeak) + (busiestLabel ? ` on ${busiestLabel}${when || ''}` : '')
  }
  const anyway =
    before.cutOffTraffic > 0 && `, against ${formatRate(before.cutOffTraffic)} in the baseline`
  return [
    `On today's routing the peak utilisation is ${peak(load)}, against ${peak(before)} in the baseline.`,
    cutOffTraffic > 0
      ? `Up to ${formatRate(cutOffTraffic)} of the network's traffic is cut off${anyway || ''}.`
      : 'No traffic is cut off.',
    describeMatrices(load)
  ]
    .filter(Boolean)
    .join(' ')
}

export function describeFigures(
  { window, sla, measures = [] }: Comparison,
  period: Period
): string {
  const limit =
    sla === null ? '' : ` Both runs are held to an SLA of ${formatNumber(sla, period.unit)}.`
  const limits = describeLimits(limitsAmong(measures))
  const held = limits && ` Both runs are held to the same limits: ${limits}.`
  return `Figures are from ${formatTime(window.from, period)} until ${formatTime(window.until, period)}, and a row's costs cover the intervals in which its cost is known in both runs. An arrow leads from the baseline to this run.${limit}${held}`
}

function describeRecovery({ key, after, recovery }: Row, period: Period): string {
  if (!key.startsWith('learner:') || after === null) return formatNumber(null)
  if (recovery === null) return 'not in the window'
  return recovery === 0 ? 'at once' : formatIntervals(recovery, period)
}

function arrow(pair: string[]): string {
  return pair.every((text) => text === formatNumber(null)) ? pair[0] : pair.join(' → ')
}

/** The mean of what is minimised has columns of its own. */
function measureColumns({ measure, unit, limit }: RunMeasure, period: Period): ComparisonColumn[] {
  const paired = (title: string, format: (stats: MeasureStats) => string): ComparisonColumn => ({
    title,
    cell({ measures }) {
      const pair = measures?.[measure]
      return pair ? arrow([pair.before, pair.after].map(format)) : formatNumber(null)
    }
  })
  const mean = paired(MEASURES[measure].title, (stats) => formatNumber(stats.mean, unit))
  const over = paired(`Outside ${measure} limit`, ({ outside, unknown }) => {
    const time = formatIntervals(outside, period)
    return unknown > 0 ? `${time} (${formatIntervals(unknown, period)} not known)` : time
  })
  return [...(measure === period.measure ? [] : [mean]), ...(limit === null ? [] : [over])]
}

/** The columns after the strategy's name. */
export function comparisonColumns(comparison: Comparison, period: Period): ComparisonColumn[] {
  const { edited, sla, measures = [] } = comparison
  const paired = (title: string, format: (stats: ComparedStats) => string): ComparisonColumn => ({
    title,
    cell: ({ stats }) => arrow([stats.before, stats.after].map(format))
  })
  const columns: (ComparisonColumn | false)[] = [
    { title: 'Baseline mean', cell: ({ before }) => formatNumber(before, period.unit) },
    {
      title: edited ? 'Scenario mean' : "This run's mean",
      cell: ({ after }) => formatNumber(after, period.unit)
    },
    { title: 'Difference', cell: ({ before, after }) => formatChange(riseOver(before, after)) },
    edited && { title: 'Recovery', cell: (row) => describeRecovery(row, period) },
    paired('Changes', ({ changes }) => formatNumber(changes)),
    paired('Shortest dwell', ({ shortestDwell }) => formatDuration(shortestDwell, period.clock)),
    sla !== null && paired('Outside SLA', ({ outsideSla }) => formatIntervals(outsideSla, period)),
    ...measures.flatMap((measure) => measureColumns(measure, period))
  ]
  return columns.filter((column) => column !== false)
}
