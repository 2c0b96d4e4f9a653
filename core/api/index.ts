import type { z } from 'zod'
import { EDIT_PARAMS, type EditResults } from './edits'
import { EXPORT_OPTION_PARAMS, type ExportOptionResults } from './export-options'
import { EXPORT_PARAMS, type ExportResults } from './exports'
import { IMPORT_PARAMS, type ImportResults } from './imports'
import { NETWORK_PARAMS, type NetworkResults } from './networks'
import { PROJECT_PARAMS, type ProjectResults } from './project'
import { ROUTE_PARAMS, type RouteResults } from './routes'
import { RUN_PARAMS, type RunResults } from './runs'
import { STUDY_PARAMS, type StudyResults } from './studies'
import { TRAFFIC_PARAMS, type TrafficResults } from './traffic'
import { WATCH_PARAMS, type AdviceChange, type Watch, type WatchResults } from './watch'
import { WORK_PARAMS, type Activity, type WorkResults } from './work'

// The contract between the engine and its clients. No method takes a path: a client hands over the
// bytes of a file that the user chose, and only a host opens or copies projects.

export type * from './export-options'
export type * from './exports'
export type * from './imports'
export type * from './networks'
export type * from './project'
export type * from './runs'
export type * from './studies'
export type * from './traffic'
export type * from './watch'
export type * from './work'

export const PARAMS = {
  ...EDIT_PARAMS,
  ...EXPORT_OPTION_PARAMS,
  ...EXPORT_PARAMS,
  ...IMPORT_PARAMS,
  ...NETWORK_PARAMS,
  ...PROJECT_PARAMS,
  ...ROUTE_PARAMS,
  ...RUN_PARAMS,
  ...STUDY_PARAMS,
  ...TRAFFIC_PARAMS,
  ...WATCH_PARAMS,
  ...WORK_PARAMS
}

export type Results = EditResults &
  ExportOptionResults &
  ExportResults &
  ImportResults &
  NetworkResults &
  ProjectResults &
  RouteResults &
  RunResults &
  StudyResults &
  TrafficResults &
  WatchResults &
  WorkResults

export type Method = keyof typeof PARAMS
/** As a client writes them, and as a handler receives them with defaults filled in. */
export type Params<M extends Method> = z.input<(typeof PARAMS)[M]>
export type CheckedParams<M extends Method> = z.output<(typeof PARAMS)[M]>

export type EngineEvent =
  /** Another project was opened: forget everything. */
  | { event: 'project' }
  /** Stored data changed: fetch the project and the network again. */
  | { event: 'changed' }
  /** A run or study began, advanced or ended. */
  | ({ event: 'activity' } & Activity)
  /** A watch began, ended or has news. */
  | { event: 'watches'; watches: Watch[] }
  /** Readings from a watched folder changed what these runs advise. */
  | { event: 'advice'; networkId: number; changes: AdviceChange[] }
