/** The logit reported for a weight that the polytope holds at 1, and negated, at 0. */
export const CERTAIN_LOGIT = 40

/** Parameters are cut off here, so that a weight of exactly 0 or 1 still has a finite one. */
const STEEPEST = 1e15

export function finiteParameter(theta: number): number {
  return theta < -STEEPEST ? -STEEPEST : theta > STEEPEST ? STEEPEST : theta
}

export function logistic(logit: number): number {
  return 1 / (1 + Math.exp(-logit))
}

/** ln(1 + e^x) */
export function softplus(x: number): number {
  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)))
}

export function weightAt(parameter: number, binary: boolean): number {
  return binary ? logistic(parameter) : Math.exp(parameter)
}
