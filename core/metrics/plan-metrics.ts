import { InputError } from '../model/errors'
import { directionLabel } from '../model/link-labels'
import { findArcs } from '../model/lookup'
import { leavesSegment, metricOf, type Topology } from '../model/topology'
import { formatNumber } from '../model/wording'
import type { ReportProgress } from '../replay/trials/progress'
import { MovedPairs, type Moves } from './moved-pairs'
import { checkTodaysMetrics, describeRange, isWithin, type MetricRange } from './ranges'
import type { NewMetrics } from './rivals'

/** One new metric, on the interface by which traffic enters the arc. */
export interface MetricStep {
  arc: number
  before: number
  after: number
}

export interface PlanMetrics {
  steps: MetricStep[]
  moves: Moves
}

export interface MetricPlan {
  topology: Topology
  changes: { link: string; metric: number }[]
  range: MetricRange
}

/** A plan's changes as steps that routers can take, in its order, and the pairs that they move. */
export function planMetrics(
  { topology, changes, range }: MetricPlan,
  reportProgress: ReportProgress
): PlanMetrics {
  checkTodaysMetrics(topology, range)
  const metrics: NewMetrics = new Map()
  const steps: MetricStep[] = []
  for (const { link, metric: after } of changes) {
    for (const arc of findArcs(topology, link)) {
      const before = metrics.get(arc) ?? metricOf(topology, arc)
      if (after === before) continue
      const sets = `the plan sets ${directionLabel(topology, arc)} to ${formatNumber(after)}`
      if (leavesSegment(topology, arc))
        throw new InputError(
          `${sets}, but that leaves a broadcast segment, so no interface sets it`
        )
      if (!isWithin(range, after)) throw new InputError(`${sets}, but ${describeRange(range)}`)
      if (before === range.unusable)
        throw new InputError(
          `${sets}, but its metric of ${formatNumber(before)} keeps it out of every route. That is set on purpose, so Hedgerow does not undo it`
        )
      metrics.set(arc, after)
      steps.push({ arc, before, after })
    }
  }
  return {
    steps,
    moves: new MovedPairs(topology).list(metrics, range.longestRoute, reportProgress)
  }
}
