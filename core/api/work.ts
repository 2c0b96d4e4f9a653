import type { z } from 'zod'
import type { Failure } from '../model/errors'
import { nothing, work } from './fields'

export interface Progress {
  stage: string
  /** From 0 to 1. */
  done: number
  text?: string
}

/** A run, a study, or an analysis of traffic. */
export type Work = z.infer<typeof work>

/** What the engine is replaying, for whichever client, and why other work last ended early. */
export interface Activity {
  running: (Work & Progress)[]
  failed: (Work & { failure: Failure })[]
}

export const WORK_PARAMS = {
  /** Starts or resumes, unless it runs already, and answers at once. The work outlives the client. */
  'work.start': work,
  /** Stops the work, whoever started it. It can be resumed. */
  'work.stop': work,
  /** From then on, `activity` events keep this answer up to date. */
  'work.list': nothing
}

export interface WorkResults {
  'work.start': null
  'work.stop': null
  'work.list': Activity
}
