import { bestFixedPeaks } from '@core/traffic/learning/best-fixed'
import type { NetworkLearnerSettings } from '@core/traffic/learning/learner'
import { replayLearner, routingTheNext, type Learnt } from '@core/traffic/learning/replay'
import { optimumOf, type OptimumMethod, type OptimumPeaks } from '@core/traffic/optimum/optimum'
import type { Matrices } from '@core/traffic/peaks'
import type { Traffic } from '@core/traffic/traffic'
import type { Tasks } from '../task-table'
import { loadHighs } from './highs'

export interface OptimumTasks {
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
}

export const OPTIMUM_TASKS: Tasks<OptimumTasks> = {
  async optimum({ traffic, block, method, routesNext }, reportProgress, sendPart) {
    const highs = method.solves ? await loadHighs() : null
    const onSolved = routesNext
      ? routingTheNext(traffic, (matrix, peak) => sendPart({ matrix, peak }))
      : undefined
    return optimumOf(traffic, block, { ...method, highs, onSolved }, reportProgress)
  },
  learnNetwork: ({ traffic, settings, limit }, reportProgress) =>
    replayLearner(traffic, settings, limit, reportProgress),
  bestFixedSplits: bestFixedPeaks
}
