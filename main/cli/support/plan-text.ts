import type { PlanResult } from '@core/model/traffic'

export function planText(result: PlanResult, top = 20): string {
  return result.title + top
}
