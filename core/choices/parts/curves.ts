/** The logit reported for a weight that the polytope holds at 1, and negated, at 0. */
export const CERTAIN_LOGIT = 40

/** Parameters are cut off here, so that a weight of exactly 0 or 1 still has a finite one. */
const STEEPEST = 1e15

export function finiteParameter(theta: number): number {
  return theta < -STEEPEST ? -STEEPEST : theta > STEEPEST ? STEEPEST : theta
}

/** Below this, e^x rounds to 0. */
const LOWEST_POWER = -746
const HIGHEST_POWER = 710
const WHOLE_POWERS = Float64Array.from({ length: HIGHEST_POWER - LOWEST_POWER + 1 }, (_, i) =>
  Math.exp(LOWEST_POWER + i)
)
const FRACTIONAL_POWERS = Float64Array.from({ length: 128 }, (_, i) => Math.exp(i / 128))

/**
 * e^x from tables and a series in what they leave, which is at most 1/256 (Tang 1989). A normal
 * result is within 3 `Number.EPSILON`, relatively. It spares inner loops the call to `Math.exp`.
 */
export function quickExp(x: number): number {
  if (!(x > LOWEST_POWER && x < HIGHEST_POWER)) return x < 0 ? 0 : x * Infinity
  const step = ((x - LOWEST_POWER) * 128 + 0.5) | 0
  const r = x - (step / 128 + LOWEST_POWER)
  const series = r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120)))))
  const tabled = WHOLE_POWERS[step >> 7] * FRACTIONAL_POWERS[step & 127]
  return tabled * (1 + series)
}

export function logistic(logit: number): number {
  return 1 / (1 + quickExp(-logit))
}

/** ln(1 + e^x) */
export function softplus(x: number): number {
  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)))
}

export function weightAt(parameter: number, binary: boolean): number {
  return binary ? logistic(parameter) : quickExp(parameter)
}
