import { logistic, softplus, weightAt } from '../parts/curves'

/** The edges before a Newton step, and how far the full step would move each parameter. */
export interface Ray {
  readonly parameter: Float64Array
  readonly weight: Float64Array
  readonly curvature: Float64Array
  readonly shift: Float64Array
  readonly binary: boolean
}

const LONGEST_STEP = 32

// Both searches sum over the edges what the dual adds to its tangent, which falls at the rate
// `descent`. Near the optimum, a difference of two values of the dual would be rounding error only.

/** Halves the step until the dual falls by a quarter of what its tangent promises. */
export function shortenedStep(ray: Ray, descent: number, largestShift: number): number {
  let length = 1
  // A step that moves no parameter by more than 1 always passes, since e − 2 < 3/4.
  while (length * largestShift > 1 && !(heightAboveTangent(ray, length) <= 0.75 * length * descent))
    length /= 2
  return length
}

/**
 * Doubles the step while the dual still falls at its end. Where a weight has to drop by many orders
 * of magnitude, a plain Newton step would only divide it by e.
 */
export function lengthenedStep(ray: Ray, descent: number): number {
  let length = 1
  while (length < LONGEST_STEP && slopeAboveTangent(ray, 2 * length) < descent) length *= 2
  return length
}

/** An upper bound, which needs no exponential for the edges that move little. */
function heightAboveTangent(ray: Ray, length: number): number {
  const { parameter, weight, curvature, shift, binary } = ray
  let sum = 0
  for (let e = 0; e < shift.length; e++) {
    const by = length * shift[e]
    if (Math.abs(by) <= 1) {
      sum += curvature[e] * by * by * (0.5 + 0.22 * Math.abs(by))
    } else if (binary) {
      // Mirroring the softplus keeps this height, and it is accurate on its negative side.
      const from = -Math.abs(parameter[e])
      const mirrored = parameter[e] > 0 ? -by : by
      sum += softplus(from + mirrored) - softplus(from) - logistic(from) * mirrored
    } else {
      sum += Math.exp(parameter[e] + by) - weight[e] * (1 + by)
    }
  }
  return sum
}

function slopeAboveTangent(ray: Ray, length: number): number {
  const { parameter, weight, curvature, shift, binary } = ray
  let sum = 0
  for (let e = 0; e < shift.length; e++) {
    const by = length * shift[e]
    const gain =
      Math.abs(by) < 1e-3 ? curvature[e] * by : weightAt(parameter[e] + by, binary) - weight[e]
    sum += gain * shift[e]
  }
  return sum
}
