import type { PlanChange } from '@core/model/traffic'
import { choosePlan, type PlanQuestion } from '@core/traffic/plans/choose'
import type { Traffic } from '@core/traffic/traffic'
import type { Tasks } from '../task-table'

export interface PlanTasks {
  choosePlan: [{ traffic: Traffic; question: PlanQuestion }, PlanChange[], never]
}

export const PLAN_TASKS: Tasks<PlanTasks> = {
  choosePlan: ({ traffic, question }, tick) => choosePlan(traffic, question, tick)
}
