/** The components of one choice. A path lists them from source to sink; all others ascend. */
export type ComponentIds = Int32Array

/** Relative entropy works on log weights, binary relative entropy on logits. */
export type Divergence = 'entropy' | 'binary'

/** The methods of a class whose work grows much faster than the graph. */
export type HeavyMethod = 'project' | 'gibbs' | 'draw'

export interface Mixture {
  /** Likeliest first. */
  parts: { choice: ComponentIds; probability: number }[]
  /** The probability of all choices that are not listed. */
  rest: number
}

/**
 * A set of choices and its polytope (Koolen 2011, section 6.2). It knows nothing of learning.
 *
 * Every vector has `dimension` entries. Input entries of components that are not `usable` are
 * ignored, and their weights come out as 0. Results depend on the arguments alone, never on earlier
 * calls, so learners share one instance and a saved run resumes bit for bit.
 */
export interface ChoiceClass {
  readonly dimension: number
  /** 1 for the components that can carry weight in the polytope. */
  readonly usable: Uint8Array
  /** U: no choice has more components. */
  readonly largestChoice: number
  /** All choices have `largestChoice` components, so costs may be negative. Not so for paths. */
  readonly equalSizes: boolean
  /** Drawing in every trial would dominate a replay of a graph of this size. */
  readonly slowToDraw: boolean
  /** `gibbs` is an estimate on a graph of this size, so Expanded Hedge's theorem does not apply. */
  readonly gibbsIsApproximate: boolean

  /** Throws at once the `TooLargeError` that the method would, with weight on every component. */
  checkSize?(method: HeavyMethod): void

  /** Costs are finite. Ties are broken the same way in every call. */
  cheapest(costs: Float64Array): ComponentIds

  /**
   * Projects the point with parameters `theta` onto the polytope and writes it to `weights`.
   * `theta` is overwritten with the projection's own parameters, which stay finite where a weight
   * rounds to 0 or 1. `warmStart` (zeros at first) belongs to the caller and carries dual variables
   * between similar calls; it affects the speed only.
   */
  project(
    theta: Float64Array,
    divergence: Divergence,
    weights: Float64Array,
    warmStart?: Float64Array
  ): void

  /** Writes what is really played for a point of the polytope: itself, less any circulation. */
  removeCycles(weights: Float64Array, usage: Float64Array): void

  /**
   * One choice, as a function of a cycle-free point and independent uniforms. Its marginals over the
   * uniforms equal `usage`; keeping the uniforms couples draws, so that they rarely change.
   */
  draw(usage: Float64Array, uniforms: Float64Array): ComponentIds

  /** A cycle-free point as an explicit mixture of at most `limit` choices. */
  decompose(usage: Float64Array, limit: number): Mixture

  /**
   * Writes the mean of the distribution P(C) ∝ exp(theta · C), a point of the polytope, and returns
   * the log of its normaliser. On a graph with cycles C ranges over walks of bounded length.
   */
  gibbs(theta: Float64Array, weights: Float64Array): number
}

/** A choice class for each set of components that may be in service. */
export interface ChoiceFamily {
  readonly dimension: number
  /** Lengths of the `uniforms` and `warmStart` arguments, for all its classes. */
  readonly uniformCount: number
  readonly warmStartSize: number
  /** Null where no choice is left. Cheap: a class prepares its solvers on first use. */
  restrict(available: Uint8Array): ChoiceClass | null
}
