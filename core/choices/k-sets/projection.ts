import { CERTAIN_LOGIT, logistic } from '../parts/curves'

/** How far the weights' sum may miss k, for each unit of k. */
const TOLERANCE = 1e-13

/**
 * The relative entropy projection: scale the weights to sum to k, with the largest ones capped at 1
 * (Koolen 2011, section 6.3.2). Works in place on log weights.
 */
export function capAndScale(theta: Float64Array, k: number, weights: Float64Array): void {
  let largest = -Infinity
  for (let i = 0; i < theta.length; i++) largest = Math.max(largest, theta[i])
  let uncapped = k
  let mass = massUpTo(theta, largest, weights)
  if (mass < k) {
    const ascending = theta.slice().sort()
    const top = lastUncapped(ascending, k)
    largest = ascending[top]
    uncapped = k - (theta.length - 1 - top)
    mass = massUpTo(theta, largest, weights)
    // Members that tie with the largest uncapped one were counted in the mass, so they stay free.
    for (let i = top + 1; ascending[i] === largest; i++) uncapped++
  }
  const scale = uncapped / mass
  const logScale = Math.log(scale)
  for (let i = 0; i < theta.length; i++) {
    const capped = theta[i] > largest
    weights[i] = capped ? 1 : Math.min(1, weights[i] * scale)
    theta[i] = capped ? 0 : Math.min(0, theta[i] - largest + logScale)
  }
}

/** Writes and sums exp(θ − largest) over the members that do not exceed `largest`. */
function massUpTo(theta: Float64Array, largest: number, weights: Float64Array): number {
  let mass = 0
  for (let i = 0; i < theta.length; i++)
    if (theta[i] <= largest) mass += weights[i] = Math.exp(theta[i] - largest)
  return mass
}

/** The last place that stays at 1 or below when all after it are capped and the rest is scaled. */
function lastUncapped(ascending: Float64Array, k: number): number {
  const least = ascending.length - k
  // The mass up to a place, as a multiple of that place's weight.
  let mass = 1
  for (let place = 1; place < ascending.length; place++) {
    mass = 1 + mass * Math.exp(ascending[place - 1] - ascending[place])
    if (place > least && mass < place - least + 1) return place - 1
  }
  return ascending.length - 1
}

/** The binary relative entropy projection: one shift of all logits. Works in place. */
export function shiftLogits(theta: Float64Array, k: number, weights: Float64Array): void {
  const count = theta.length
  if (k === count) {
    theta.fill(CERTAIN_LOGIT)
    weights.fill(1)
    return
  }
  // Measured from the middle of the gap below the k largest, the shift is within ln(count) of 0.
  const ascending = theta.slice().sort()
  const middle = (ascending[count - k - 1] + ascending[count - k]) / 2
  for (let i = 0; i < count; i++) theta[i] -= middle
  let high = Math.log(count) + 1
  let low = -high
  let shift = 0
  for (;;) {
    let excess = -k
    let slope = 0
    for (let i = 0; i < count; i++) {
      excess += weights[i] = logistic(theta[i] + shift)
      slope += weights[i] * (1 - weights[i])
    }
    if (excess > 0) high = shift
    else low = shift
    if (!(Math.abs(excess) > TOLERANCE * k && high - low > TOLERANCE)) break
    const newton = shift - excess / slope
    shift = newton > low && newton < high ? newton : (low + high) / 2
  }
  for (let i = 0; i < count; i++) theta[i] += shift
}
