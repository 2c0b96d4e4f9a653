import type { PlanChange, PlanResult } from '@core/model/traffic'
import { progressPart } from '@core/replay/trials/progress'
import { peaksOf, type Peaks } from '@core/traffic/peaks'
import { choosePlan, type PlanQuestion } from '@core/traffic/plans/choose'
import { failurePeaks, type FailurePeaks } from '@core/traffic/plans/failure-peaks'
import { latencyRises } from '@core/traffic/plans/latency'
import { walkPlan, type Walk } from '@core/traffic/plans/steps'
import { routerOf, steeringOf } from '@core/traffic/router'
import type { Traffic } from '@core/traffic/traffic'
import type { Tasks } from '../task-table'

export interface Scored extends Walk, Pick<PlanResult, 'latency'> {
  today: Pick<Peaks, 'peaks' | 'arcs'>
  planned: Pick<Peaks, 'peaks' | 'arcs'>
  /** The demands that have no route, with or without the plan. */
  unrouted: number
}

export interface PlanTasks {
  choosePlan: [{ traffic: Traffic; question: PlanQuestion }, PlanChange[], never]
  failurePeaks: [{ traffic: Traffic; changes: PlanChange[]; limit: number }, FailurePeaks, never]
  scorePlan: [
    { traffic: Traffic; changes: PlanChange[]; limit: number; latencies: Float64Array | null },
    Scored,
    never
  ]
}

export const PLAN_TASKS: Tasks<PlanTasks> = {
  choosePlan: ({ traffic, question }, reportProgress) =>
    choosePlan(traffic, question, reportProgress),
  failurePeaks: ({ traffic, changes, limit }, reportProgress) =>
    failurePeaks(traffic, changes, limit, reportProgress),
  scorePlan: ({ traffic, changes, limit, latencies }, reportProgress) => ({
    today: peaksOf(traffic, { reportProgress: progressPart(reportProgress, 0, 0.1) }),
    planned: peaksOf(traffic, {
      steering: steeringOf(traffic, changes),
      reportProgress: progressPart(reportProgress, 0.1, 0.2)
    }),
    unrouted: routerOf(traffic, traffic.epochs[0]).igpFlows.cutOff.length,
    ...walkPlan(traffic, changes, limit, progressPart(reportProgress, 0.2, 0.95)),
    latency: latencyRises(traffic, changes, latencies, progressPart(reportProgress, 0.95, 1))
  })
}
