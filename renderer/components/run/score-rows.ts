import type { ByMeasure, IntervalStats, MeasureStats } from '@core/model/figures'
import type { BaselineResult, RunResult } from '@core/model/results'
import { gainOver } from '@core/replay/analysis/stats'
import type { Term } from '@renderer/text/glossary'

export interface ScoreRow {
  /** Its line in the charts. */
  key: string
  label: string
  term?: Term
  learner?: number
  /** Null where today's routing was never priced. */
  saving: number | null
  stats: IntervalStats
  measures: ByMeasure<MeasureStats>
}

/** Today's routing first, since every saving is measured against it. */
export function scoreRows(result: RunResult): ScoreRow[] {
  // Results of format 1 hold no gains, and price every interval.
  const saving = (cost: number, gain?: number | null): number | null =>
    gain === undefined ? gainOver(result.static.cost, cost) : gain
  const baseline = (
    key: string,
    term: Term,
    { cost, gain, stats, measures = {} }: BaselineResult
  ): ScoreRow => ({
    key,
    label: term,
    term,
    saving: saving(cost, gain),
    stats,
    measures
  })
  return [
    baseline('static', "Today's routing", result.static),
    ...result.learners.map(
      ({ label, playedCost, expectedCost, gain, stats, measures = {} }, learner) => ({
        key: `learner:${learner}`,
        label,
        learner,
        saving: saving(playedCost ?? expectedCost, gain),
        stats,
        measures
      })
    ),
    baseline('bestFixed', 'Best fixed', result.bestFixed),
    baseline('clairvoyant', 'Clairvoyant', result.clairvoyant)
  ]
}

/** The same with the choice to pin, whose figures are known only by measure. */
export function measureRows(result: RunResult): Omit<ScoreRow, 'saving' | 'stats'>[] {
  const [today, ...others] = scoreRows(result)
  const measures = result.verdict.pin?.measures
  return [today, ...(measures ? [{ key: 'pin', label: 'Pin', measures }] : []), ...others]
}
