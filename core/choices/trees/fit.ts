import { addScaled, dot, largestMagnitude } from '../parts/vectors'
import type { MatrixTree } from './matrix-tree'

/** The target moves this far towards the uniform distribution, so that finite parameters reach it. */
const INWARDS = 1e-7
const TOLERANCE = 5e-7
/** The search starts at the logits, and this keeps that of a certain edge finite. */
const LEAST_LACK = 1e-7
const MOST_ROUNDS = 3000
const MEMORY = 10
const ROUNDS_PER_SCALING = 8
const LONGEST_STEP = 8

/**
 * An approximate inverse of the covariance of the edges. Nearly tight node sets make that matrix
 * nearly singular, and a scaling that knows them takes the fit from thousands of rounds to dozens.
 */
export interface Scaling {
  update(theta: Float64Array, marginals: Float64Array, target: Float64Array): void
  apply(vector: Float64Array): void
}

/** The latest steps and how the gradient turned over each: limited-memory BFGS (Nocedal 1980). */
class Secants {
  private readonly pairs: { step: Float64Array; turn: Float64Array; curvature: number }[] = []

  constructor(private readonly scaling: Scaling) {}

  forget(): void {
    this.pairs.length = 0
  }

  remember(step: Float64Array, turn: Float64Array): void {
    const curvature = dot(step, turn)
    if (!(curvature > 0)) return
    const oldest = this.pairs.length === MEMORY ? this.pairs.shift() : undefined
    oldest?.step.set(step)
    oldest?.turn.set(turn)
    this.pairs.push({
      step: oldest?.step ?? step.slice(),
      turn: oldest?.turn ?? turn.slice(),
      curvature
    })
  }

  direct(gradient: Float64Array, direction: Float64Array): void {
    const { pairs, scaling } = this
    const last = pairs.at(-1)
    let scale = 0.5
    if (last) {
      direction.set(last.turn)
      scaling.apply(direction)
      scale = Math.max(0.01, Math.min(1, last.curvature / dot(direction, last.turn)))
    }
    direction.set(gradient)
    const along = new Array<number>(pairs.length)
    for (let i = pairs.length - 1; i >= 0; i--) {
      along[i] = dot(pairs[i].step, direction) / pairs[i].curvature
      addScaled(direction, -along[i], pairs[i].turn)
    }
    scaling.apply(direction)
    for (let e = 0; e < direction.length; e++) direction[e] *= scale
    pairs.forEach(({ step, turn, curvature }, i) =>
      addScaled(direction, along[i] - dot(turn, direction) / curvature, step)
    )
  }
}

/**
 * The parameters at which `trees` has the marginals `usage`: the maximum of the concave function
 * theta · usage - log normaliser. Null if the search stalls.
 */
export function fit(trees: MatrixTree, scaling: Scaling, usage: Float64Array): Float64Array | null {
  const [marginals, direction, turn] = [usage.slice(), usage.slice(), usage.slice()]
  trees.marginals(direction.fill(0), marginals)
  const target = usage.map((weight, e) => weight + INWARDS * (marginals[e] - weight))
  const theta = target.map((weight) => Math.log(weight / (1 + LEAST_LACK - weight)))
  let value = dot(theta, target) - trees.marginals(theta, marginals)
  const gradient = target.map((weight, e) => weight - marginals[e])
  const secants = new Secants(scaling)
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (largestMagnitude(gradient) < TOLERANCE) return theta
    if (round % ROUNDS_PER_SCALING === 0) scaling.update(theta, marginals, target)
    secants.direct(gradient, direction)
    const slope = dot(direction, gradient)
    const reach = largestMagnitude(direction)
    let length = Math.min(1, LONGEST_STEP / reach)
    // So long a step comes from secants that crossed a plateau, and they would go on misleading.
    if (length < 0.2) secants.forget()
    const before = value
    turn.set(gradient)
    for (let taken = 0; ;) {
      if (!(length * reach > 1e-12)) return null
      addScaled(theta, length - taken, direction)
      taken = length
      value = dot(theta, target) - trees.nearby(theta, marginals)
      for (let e = 0; e < theta.length; e++) gradient[e] = target[e] - marginals[e]
      // Near the end the value's gain is lost in rounding, and only the slope can judge a step.
      const endSlope = dot(direction, gradient)
      if (endSlope >= 0 || (value > before - 1e-9 && endSlope > -0.9 * slope)) break
      length *= Math.max(0.1, Math.min(0.5, slope / (slope - endSlope)))
    }
    for (let e = 0; e < theta.length; e++) direction[e] *= length
    addScaled(turn, -1, gradient)
    secants.remember(direction, turn)
  }
  return null
}
