import { z } from 'zod'
import type { DescribedChoice } from '../model/figures'
import { MEASURE_NAMES } from '../model/measures'
import { runRequestSchema, type RunRequest } from '../model/question'
import type {
  ChangeExplanation,
  Chart,
  ChoiceMixture,
  Comparison,
  Frontier,
  Next,
  RunResult,
  TrialView
} from '../model/results'
import type { Verdict } from '../model/verdict'
import { scenarioSchema, type Scenario } from '../model/scenario'
import type { Topology } from '../model/topology'
import { id, index, name, network, ownReading, run, span, work } from './fields'

/** `stopped` work was cancelled or interrupted before it had a result; replaying resumes it. */
export type Status = 'running' | 'stopped' | 'done'

export interface RunRecord {
  id: number
  networkId: number
  name: string
  status: Status
  request: RunRequest
  /** As it stood when the run was made. */
  scenario: Scenario | null
  /** The stored scenario that it was made from, if that is known. It may have changed or gone. */
  scenarioId?: number
  action: Verdict['action'] | null
  undecided?: Verdict['undecided']
  /** Which of its network's topologies it was made on. */
  topologyVersion: number
  /** The network has been updated since. The run then takes in nothing new, and is never `behind`. */
  olderTopology?: true
  /** The network's topology, logs, mapping or cost settings are no longer those that the run was made with. */
  outdated: boolean
  /** The network has readings or demands that the run has not taken in. Replaying it catches up. */
  behind: boolean
  /** It is behind because demands were added or removed, so its check of capacity no longer holds. */
  demandsChanged?: true
  /** Equal for runs that read the same logs with the same matches and settings, once caught up. */
  readingKey: string
  /** Equal for runs that have also read the logs equally far. It changes as a run catches up. */
  revision: string
}

export interface RunDetail extends RunRecord {
  /** The one that it was made on, with the scenario's new links at the end. */
  topology: Topology
  /** The start of each interval. */
  times: Float64Array
  /** Null until the run is done. While the run is `behind`, it covers the earlier readings. */
  result: RunResult | null
}

const trial = { ...run, learner: index, trial: index }

export const RUN_PARAMS = {
  /** Checks the question and stores it, as `stopped`. */
  'run.create': z.strictObject({
    ...network,
    ...ownReading,
    /** With the topology, matches and settings that this earlier work was made with. */
    readAs: work.optional(),
    request: runRequestSchema,
    scenario: scenarioSchema.optional(),
    scenarioId: id.optional(),
    name: name.optional()
  }),
  /** Starts, resumes or catches up, reports progress and can be cancelled. */
  'run.replay': z.strictObject(run),
  'run.get': z.strictObject(run),
  /** By default of the verdict's best learner. */
  'run.next': z.strictObject({ ...run, learner: index.optional() }),
  /** `trust` is the weight of each member of that learner's pool. */
  'run.chart': z.strictObject({
    ...run,
    kind: z.enum(['cost', 'regret', 'trust']),
    learner: index.optional(),
    /** For `cost`: one of the result's `measures`, in its unit. Absent: the minimised cost. */
    measure: z.enum(MEASURE_NAMES).optional(),
    /** For `cost`: a learner of another run over the same intervals, as the line `baseline`. */
    beside: z.strictObject({ ...run, learner: index }).optional(),
    ...span
  }),
  'run.trial': z.strictObject(trial),
  'run.mixture': z.strictObject({ ...trial, limit: z.int().min(1).max(1000) }),
  /** What a learner deployed, most often first. */
  'run.choices': z.strictObject({
    ...run,
    learner: index,
    offset: index,
    limit: z.int().min(1).max(1000)
  }),
  /** The trials in which the learner's choice changed. */
  'run.changes': z.strictObject({ ...run, learner: index }),
  'run.explain': z.strictObject(trial),
  'run.frontier': z.strictObject(run),
  'run.compare': z.strictObject({ baseline: id, other: id })
}

export interface RunResults {
  'run.create': RunRecord
  'run.replay': RunResult
  'run.get': RunDetail
  'run.next': Next
  'run.chart': Chart
  'run.trial': TrialView
  'run.mixture': ChoiceMixture
  'run.choices': {
    total: number
    choices: { choice: DescribedChoice; trials: number; firstTrial: number }[]
  }
  'run.changes': Int32Array
  'run.explain': ChangeExplanation | null
  'run.frontier': Frontier
  'run.compare': Comparison
}
