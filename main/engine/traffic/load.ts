import type { LoadResult } from '@core/model/traffic'
import type { Job, Outcome } from './job'

/** Refuses at once what cannot be worked out, and gives the title. */
export function poseLoad(job: Job<'load'>): string {
  return job.analysis.kind
}

export async function analyseLoad(job: Job<'load'>): Promise<Outcome<LoadResult>> {
  throw new Error(`not built yet: ${job.analysis.kind}`)
}
