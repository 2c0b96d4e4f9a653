import type { LearningResult } from '@core/model/traffic'
import type { Job, Outcome } from './job'

/** Refuses at once what cannot be worked out, and gives the title. */
export function poseLearning(job: Job<'learning'>): string {
  return job.analysis.kind
}

export async function learn(job: Job<'learning'>): Promise<Outcome<LearningResult>> {
  throw new Error(`not built yet: ${job.analysis.kind}`)
}
