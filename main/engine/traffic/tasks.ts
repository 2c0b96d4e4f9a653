import type { StudyRow } from '@core/model/study'
import type { FailureLoad, PlanChange, PlanResult } from '@core/model/traffic'
import type { Span } from '@core/model/verdict'
import { progressPart } from '@core/replay/trials/progress'
import {
  loadDuring,
  routeStretches,
  stretchesOf,
  type LoadedStretch,
  type LoadSetup,
  type WindowLoad
} from '@core/traffic/capacity-loads'
import { checkTogether } from '@core/traffic/capacity-survey'
import { planDrain, type DrainQuestion } from '@core/traffic/drain'
import { failureLoads, type FailureCase, type FailureQuestion } from '@core/traffic/failures'
import { bestFixedPeaks } from '@core/traffic/learning/best-fixed'
import type { NetworkLearnerSettings } from '@core/traffic/learning/learner'
import { replayLearner, routingTheNext, type Learnt } from '@core/traffic/learning/replay'
import { routeLoad, type LoadQuestion, type RoutedLoad } from '@core/traffic/load'
import { optimumOf, type OptimumMethod, type OptimumPeaks } from '@core/traffic/optimum/optimum'
import { peaksOf, type Matrices, type Peaks } from '@core/traffic/peaks'
import { choosePlan, type PlanQuestion } from '@core/traffic/plans/choose'
import { failurePeaks, type FailurePeaks } from '@core/traffic/plans/failure-peaks'
import { latencyRises } from '@core/traffic/plans/latency'
import { walkPlan, type Walk } from '@core/traffic/plans/steps'
import { routerOf, steeringOf, type Steering } from '@core/traffic/router'
import type { Traffic } from '@core/traffic/traffic'
import type { Tasks } from '../task-table'
import { loadHighs } from './highs'

export interface Scored extends Walk, Pick<PlanResult, 'latency'> {
  today: Pick<Peaks, 'peaks' | 'arcs'>
  planned: Pick<Peaks, 'peaks' | 'arcs'>
  /** The demands that have no route, with or without the plan. */
  unrouted: number
}

/** What a worker thread can do with demands. */
export interface TrafficTasks {
  peaks: [{ traffic: Traffic; steering: Steering }, Float64Array, never]
  load: [LoadQuestion, RoutedLoad, never]
  drain: [DrainQuestion, ReturnType<typeof planDrain>, never]
  failureLoads: [{ question: FailureQuestion; cases: FailureCase[] }, FailureLoad[], never]

  todaysLoad: [LoadSetup, LoadedStretch[], never]
  windowLoad: [{ setup: LoadSetup; window: Span }, WindowLoad, never]
  together: [Parameters<typeof checkTogether>[0], StudyRow[], never]

  /** If `routesNext`, it hands over the peak of each matrix under the optimum of the one before. */
  optimum: [
    { traffic: Traffic; block: Matrices; method: OptimumMethod; routesNext: boolean },
    OptimumPeaks,
    { matrix: number; peak: number }
  ]
  learnNetwork: [
    { traffic: Traffic; settings: NetworkLearnerSettings; limit: number },
    Learnt,
    never
  ]
  bestFixedSplits: [Traffic, Float64Array, never]

  choosePlan: [{ traffic: Traffic; question: PlanQuestion }, PlanChange[], never]
  failurePeaks: [{ traffic: Traffic; changes: PlanChange[]; limit: number }, FailurePeaks, never]
  scorePlan: [
    { traffic: Traffic; changes: PlanChange[]; limit: number; latencies: Float64Array | null },
    Scored,
    never
  ]
}

export const TRAFFIC_TASKS: Tasks<TrafficTasks> = {
  peaks: ({ traffic, steering }, reportProgress) =>
    peaksOf(traffic, { steering, reportProgress }).peaks,
  load: routeLoad,
  drain: planDrain,
  failureLoads: ({ question, cases }, reportProgress) =>
    failureLoads(question, cases, reportProgress),

  todaysLoad: (setup, reportProgress) => routeStretches(stretchesOf(setup), reportProgress),
  windowLoad: ({ setup, window }, reportProgress) => loadDuring(setup, window, reportProgress),
  together: checkTogether,

  async optimum({ traffic, block, method, routesNext }, reportProgress, sendPart) {
    const highs = method.solves ? await loadHighs() : null
    const onSolved = routesNext
      ? routingTheNext(traffic, (matrix, peak) => sendPart({ matrix, peak }))
      : undefined
    return optimumOf(traffic, block, { ...method, highs, onSolved }, reportProgress)
  },
  learnNetwork: ({ traffic, settings, limit }, reportProgress) =>
    replayLearner(traffic, settings, limit, reportProgress),
  bestFixedSplits: bestFixedPeaks,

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
