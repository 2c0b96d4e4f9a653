import type { StudyRow } from '@core/model/study'
import type { Span } from '@core/model/verdict'
import {
  loadDuring,
  routeStretches,
  stretchesOf,
  type LoadedStretch,
  type LoadSetting,
  type WindowLoad
} from '@core/traffic/capacity-loads'
import { checkTogether } from '@core/traffic/capacity-survey'
import type { Tasks } from '../task-table'

export interface CapacityTasks {
  todaysLoad: [LoadSetting, LoadedStretch[], never]
  windowLoad: [{ setting: LoadSetting; window: Span }, WindowLoad, never]
  together: [Parameters<typeof checkTogether>[0], StudyRow[], never]
}

export const CAPACITY_TASKS: Tasks<CapacityTasks> = {
  todaysLoad: (setting, tick) => routeStretches(stretchesOf(setting), tick),
  windowLoad: ({ setting, window }, tick) => loadDuring(setting, window, tick),
  together: checkTogether
}
