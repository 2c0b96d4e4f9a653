import { MEASURES, type Measure } from '../../model/measures'
import type { ProblemName } from '../../model/question'
import type { RunResult } from '../../model/results'
import { formatIntervals, formatNumber } from '../../model/wording'
import { BASELINE_LABELS } from '../analysis/charts'

// A result's measures in words, the same in the window, the terminal and the report.

export interface MeasureTable {
  measure: Measure
  /** "Packet loss, at most 1%". */
  title: string
  /** Of the columns after the first, which names the strategy. */
  head: string[]
  rows: string[][]
}

const EACH_LINK = 'Figures and limits in each measure apply to the worst link that is chosen.'

/** What a figure in a measure is, and so what a limit bounds. */
export const WORST_ROUTE: Record<ProblemName, string> = {
  path: 'Figures and limits in each measure apply to the whole route, or to the worst one where several share the traffic.',
  tree: 'Figures and limits in each measure apply to the worst path through the tree between any two nodes.',
  arborescence: 'Figures and limits in each measure apply to the worst path from a root to a node.',
  experts: 'Figures and limits in each measure apply to the link that is chosen.',
  'k-set': EACH_LINK,
  assignment: EACH_LINK,
  split:
    'Figures and limits in each measure apply to the worst route in use. Utilisation includes the demand.'
}

/** One for each measure; none for a run with one measure and no limit. */
export function measureTables(result: RunResult): MeasureTable[] {
  const { verdict, learners, period } = result
  const strategies = [
    { ...result.static, label: BASELINE_LABELS.static },
    { ...verdict.pin, label: BASELINE_LABELS.pinned },
    ...learners,
    { ...result.bestFixed, label: BASELINE_LABELS.bestFixed },
    { ...result.clairvoyant, label: BASELINE_LABELS.clairvoyant }
  ]
  return (result.measures ?? []).map(({ measure, unit, limit }) => ({
    measure,
    title:
      MEASURES[measure].title + (limit === null ? '' : `, at most ${formatNumber(limit, unit)}`),
    head: ['Mean', 'p95', 'Worst', ...(limit === null ? [] : ['Outside limit']), 'Not known'],
    rows: strategies.flatMap(({ label, measures }) => {
      const stats = measures?.[measure]
      if (!stats) return []
      const { mean, p95, worst, outside, unknown } = stats
      const figures = [mean, p95, worst].map((figure) => formatNumber(figure, unit))
      const counts = limit === null ? [unknown] : [outside, unknown]
      return [[label, ...figures, ...counts.map((count) => formatIntervals(count, period))]]
    })
  }))
}

/** What a reader of those tables needs to know. */
export function measureNotes({ problem, measures = [] }: RunResult): string {
  const limited = measures.some(({ limit }) => limit !== null)
  const { bestFixed, clairvoyant } = BASELINE_LABELS
  return `${WORST_ROUTE[problem]}${limited ? ` "${bestFixed}" and "${clairvoyant}" ignore the limits.` : ''}`
}
