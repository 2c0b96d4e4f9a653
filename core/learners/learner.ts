import type { ComponentIds, ChoiceClass, ChoiceFamily } from '../choices/choice-class'
import type { Objective } from '../choices/objective'

/** What can be played in the coming trials. */
export interface Situation {
  choices: ChoiceClass
  /** What today's metrics choose among those choices, as a usage. */
  today: Float64Array
}

export interface LearnerContext {
  family: ChoiceFamily
  objective: Objective
  /** The kept randomness of the run: `family.uniformCount` numbers that couple the draws. */
  uniforms: Float64Array
  /** For any further randomness, which must not depend on how often `draw` is called. */
  seed: number
  /** The number of trials expected. The run may go on for longer. */
  horizon: number
  /** Starting weights from the topology, where it gives them. */
  prior?: Float64Array
}

/** The fixed choice against which regret is counted: a choice's indicator, or a split. */
export interface Comparator {
  usage: Float64Array
  /** The components where `usage` is not 0. */
  support: Int32Array
}

/** A tree of copies, safe to keep, to send to another thread and to store. */
export type LearnerState =
  number | Float64Array | LearnerState[] | { [field: string]: LearnerState }

/**
 * An online learner. It knows nothing of graphs. A trial is: `enter` if the situation has changed,
 * read `usage` or `draw`, then `update`. Returned vectors are valid until its next change.
 */
export interface Learner {
  /** Called before the first trial, and whenever links leave or enter service or metrics change. */
  enter(situation: Situation): void
  /** The algorithm's own weights, circulation included. */
  weights(): Float64Array
  /** The probability that each component is played. */
  usage(): Float64Array
  /** For a learner that plays few components: where `usage` is not 0, ascending. */
  support?(): Int32Array
  /** Changes nothing, so it may be skipped. */
  draw(): ComponentIds
  /** Every entry is finite; for a linear objective, in [0, 1], also for links out of service. */
  update(observation: Float64Array): void
  /** Takes an observation in as `update` does, but keeps its choice until the next `update`. */
  absorb?(observation: Float64Array): void
  /**
   * The theorem's bound on the regret so far, in losses, or null if there is none. It presumes that
   * the choice class has never changed. Cheap enough to call in every trial.
   */
  bound(comparator: Comparator): number | null
  /** For a learner that pools others: the weight on each. */
  trust?(): { member: string; weight: number }[]
  save(): LearnerState
  /** Makes a new learner into the saved one, which was in this situation. Replaces `enter`. */
  restore(state: LearnerState, situation: Situation): void
}

/** The dot product with a comparator, in time linear in its support. */
export function along({ usage, support }: Comparator, values: Float64Array): number {
  let total = 0
  for (const i of support) total += usage[i] * values[i]
  return total
}
