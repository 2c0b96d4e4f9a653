import type { FailureLoad } from '@core/model/traffic'
import { planDrain, type DrainQuestion } from '@core/traffic/drain'
import { failureLoads, type FailureCase, type FailureQuestion } from '@core/traffic/failures'
import { routeLoad, type LoadQuestion, type RoutedLoad } from '@core/traffic/load'
import { peaksOf } from '@core/traffic/peaks'
import type { Steering } from '@core/traffic/router'
import type { Traffic } from '@core/traffic/traffic'
import type { Tasks } from '../task-table'

export interface LoadTasks {
  peaks: [{ traffic: Traffic; steering: Steering }, Float64Array, never]
  load: [LoadQuestion, RoutedLoad, never]
  drain: [DrainQuestion, ReturnType<typeof planDrain>, never]
  failureLoads: [{ question: FailureQuestion; cases: FailureCase[] }, FailureLoad[], never]
}

export const LOAD_TASKS: Tasks<LoadTasks> = {
  peaks: ({ traffic, steering }, reportProgress) =>
    peaksOf(traffic, { steering, reportProgress }).peaks,
  load: routeLoad,
  drain: planDrain,
  failureLoads: ({ question, cases }, reportProgress) =>
    failureLoads(question, cases, reportProgress)
}
