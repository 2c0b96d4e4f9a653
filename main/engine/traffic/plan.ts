import type { PlanResult } from '@core/model/traffic'
import type { Job, Outcome } from './job'

/** Refuses at once what cannot be worked out, and gives the title. */
export function posePlan(job: Job<'plan'>): string {
  return job.analysis.kind
}

export async function makePlan(job: Job<'plan'>): Promise<Outcome<PlanResult>> {
  throw new Error(`not built yet: ${job.analysis.kind}`)
}
