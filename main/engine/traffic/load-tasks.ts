import { peaksOf } from '@core/traffic/peaks'
import type { Steering } from '@core/traffic/router'
import type { Traffic } from '@core/traffic/traffic'
import type { Tasks } from '../task-table'

export interface LoadTasks {
  peaks: [{ traffic: Traffic; steering: Steering }, Float64Array, never]
}

export const LOAD_TASKS: Tasks<LoadTasks> = {
  peaks: ({ traffic, steering }, tick) => peaksOf(traffic, { steering, tick }).peaks
}
