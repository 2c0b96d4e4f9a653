import type { ChoiceClass } from './choice-class'
import { dot } from './parts/vectors'

/**
 * The loss of a point of the polytope, given one trial's observation. It is linear for the six
 * choice classes, whose observation is the loss vector itself, and convex for a split.
 * Returned vectors are valid until the next call.
 */
export interface Objective {
  readonly linear: boolean
  readonly observationSize: number
  loss(usage: Float64Array, observation: Float64Array): number
  /** One entry for each component, in [0, 1]. */
  gradient(usage: Float64Array, observation: Float64Array): Float64Array
  /** The usage of least loss. A linear objective has none: the class's cheapest choice is that. */
  minimise?(choices: ChoiceClass, observation: Float64Array): Float64Array
}

export function linearObjective(dimension: number): Objective {
  return {
    linear: true,
    observationSize: dimension,
    loss: dot,
    gradient: (_usage, observation) => observation
  }
}
