import type { StudyRow } from '@core/model/study'
import type { Span } from '@core/model/verdict'
import {
  loadDuring,
  routeStretches,
  stretchesOf,
  type LoadedStretch,
  type LoadSetup,
  type WindowLoad
} from '@core/traffic/capacity-loads'
import { checkTogether } from '@core/traffic/capacity-survey'
import type { Tasks } from '../task-table'

export interface CapacityTasks {
  todaysLoad: [LoadSetup, LoadedStretch[], never]
  windowLoad: [{ setup: LoadSetup; window: Span }, WindowLoad, never]
  together: [Parameters<typeof checkTogether>[0], StudyRow[], never]
}

export const CAPACITY_TASKS: Tasks<CapacityTasks> = {
  todaysLoad: (setup, reportProgress) => routeStretches(stretchesOf(setup), reportProgress),
  windowLoad: ({ setup, window }, reportProgress) => loadDuring(setup, window, reportProgress),
  together: checkTogether
}
