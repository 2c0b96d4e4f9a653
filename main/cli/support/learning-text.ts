import type { LearningResult } from '@core/model/traffic'

export function learningText(result: LearningResult): string {
  return result.title
}
