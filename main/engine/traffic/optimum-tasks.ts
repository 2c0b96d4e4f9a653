import type { Tasks } from '../task-table'

export type OptimumTasks = Record<never, never>

export const OPTIMUM_TASKS: Tasks<OptimumTasks> = {}
