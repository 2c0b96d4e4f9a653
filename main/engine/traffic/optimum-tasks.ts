import { optimumOf, type OptimumMethod, type OptimumPeaks } from '@core/traffic/optimum/optimum'
import type { Matrices } from '@core/traffic/peaks'
import type { Traffic } from '@core/traffic/traffic'
import type { Tasks } from '../task-table'
import { loadHighs } from './highs'

export interface OptimumTasks {
  optimum: [{ traffic: Traffic; block: Matrices; method: OptimumMethod }, OptimumPeaks, never]
}

export const OPTIMUM_TASKS: Tasks<OptimumTasks> = {
  async optimum({ traffic, block, method }, tick) {
    const highs = method.solves ? await loadHighs() : null
    return optimumOf(traffic, block, { ...method, highs }, tick)
  }
}
