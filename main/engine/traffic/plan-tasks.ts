import type { Tasks } from '../task-table'

export type PlanTasks = Record<never, never>

export const PLAN_TASKS: Tasks<PlanTasks> = {}
