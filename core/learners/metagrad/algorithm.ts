import { addScaled, dot, softmax } from '../../choices/parts/vectors'

// MetaGrad with full matrices (van Erven, Koolen and van der Hoeven 2021, algorithms 1 and 2). It
// needs neither a horizon nor a bound on the gradients. Matrices are square and stored by rows.

/** A closed, bounded convex set. */
export interface ConvexDomain {
  /** Where learning starts, and the greatest distance from there to a point of the set. */
  readonly centre: Float64Array
  readonly radius: number
  /** The largest |(u - point) · gradient| over the points u of the set. */
  reach(point: Float64Array, gradient: Float64Array): number
  /** Moves `point`, which is in the set, to where (u - target)' metric (u - target) is least. */
  project(target: Float64Array, metric: Float64Array, point: Float64Array): void
}

/** An online Newton step that runs at one rate. */
type Rate = {
  eta: number
  logWeight: number
  point: Float64Array
  /** The paper's Lambda and its inverse. */
  precision: Float64Array
  covariance: Float64Array
}

export type MetaGradState = {
  /** The point to play. */
  weights: Float64Array
  /** The active rates, largest first. */
  rates: Rate[]
  /** B, the largest reach so far; B at the last reset; S; and the sum of reach / B. */
  range: number
  rangeAtReset: number
  clippedReaches: number
  relativeReaches: number
  trials: number
  /** Sums of a², a g and g g', with g the gradient and a = g · weights: they give any variance. */
  ownSquares: number
  ownProducts: Float64Array
  gradientProducts: Float64Array
}

export function startMetaGrad(centre: Float64Array): MetaGradState {
  return {
    weights: centre.slice(),
    rates: [],
    range: 0,
    rangeAtReset: 0,
    clippedReaches: 0,
    relativeReaches: 0,
    trials: 0,
    ownSquares: 0,
    ownProducts: new Float64Array(centre.length),
    gradientProducts: new Float64Array(centre.length ** 2)
  }
}

function addOuter(matrix: Float64Array, factor: number, vector: Float64Array): void {
  const size = vector.length
  for (let i = 0; i < size; i++)
    for (let j = 0; j < size; j++) matrix[i * size + j] += factor * (vector[i] * vector[j])
}

function times(matrix: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length
  const product = new Float64Array(size)
  for (let i = 0; i < size; i++)
    for (let j = 0; j < size; j++) product[i] += matrix[i * size + j] * vector[j]
  return product
}

function newRate(eta: number, { centre, radius }: ConvexDomain): Rate {
  const diagonal = (value: number): Float64Array =>
    new Float64Array(centre.length ** 2).map((_, at) => (at % (centre.length + 1) ? 0 : value))
  return {
    eta,
    logWeight: 0,
    point: centre.slice(),
    precision: diagonal(radius ** -2),
    covariance: diagonal(radius ** 2)
  }
}

/** `excess` is eta times what the rate's own point lost beyond the one played. */
function newtonStep(
  { eta, point, precision, covariance }: Rate,
  excess: number,
  gradient: Float64Array,
  domain: ConvexDomain
): void {
  const scaled = gradient.map((slope) => eta * slope)
  const direction = times(covariance, scaled)
  const damping = 1 / (1 + 2 * dot(scaled, direction))
  addOuter(precision, 2, scaled)
  addOuter(covariance, -2 * damping, direction)
  const target = point.slice()
  addScaled(target, -(1 + 2 * excess) * damping, direction)
  domain.project(target, precision, point)
}

/** Keeps the powers of two in (1 / 2(S + B), 1 / 2B], and plays their tilted mean. */
function playActiveRates(state: MetaGradState, domain: ConvexDomain): void {
  const { range, clippedReaches, rates: before, weights } = state
  state.rates = []
  const lowest = 1 / (2 * (clippedReaches + range))
  for (let eta = 2 ** Math.floor(-Math.log2(2 * range)); eta > lowest; eta /= 2)
    state.rates.push(before.find((rate) => rate.eta === eta) ?? newRate(eta, domain))
  if (state.rates.length === 0) return weights.set(domain.centre)
  const shares = softmax(
    Float64Array.from(state.rates, ({ eta, logWeight }) => logWeight + Math.log(eta))
  )
  weights.fill(0)
  state.rates.forEach(({ point }, i) => addScaled(weights, shares[i], point))
}

function logTotalWeight(rates: Rate[]): number {
  const top = Math.max(...rates.map(({ logWeight }) => logWeight))
  return top + Math.log(rates.reduce((sum, { logWeight }) => sum + Math.exp(logWeight - top), 0))
}

export function updateMetaGrad(
  state: MetaGradState,
  gradient: Float64Array,
  domain: ConvexDomain
): void {
  const reach = domain.reach(state.weights, gradient)
  const range = Math.max(state.range, reach)
  if (range === 0) return
  const own = dot(state.weights, gradient)
  const clipping = state.range / range
  state.trials++
  state.range = range
  state.clippedReaches += reach * clipping
  state.relativeReaches += reach / range
  state.ownSquares += own ** 2
  addScaled(state.ownProducts, own, gradient)
  addOuter(state.gradientProducts, 1, gradient)

  const totalBefore = logTotalWeight(state.rates)
  for (const rate of state.rates) {
    const excess = rate.eta * (dot(rate.point, gradient) - own)
    rate.logWeight -= excess * clipping + (excess * clipping) ** 2
    // A rate that the new range rules out is about to be dropped.
    if (2 * rate.eta * range <= 1) newtonStep(rate, excess, gradient, domain)
  }
  const resets = range > state.rangeAtReset * state.relativeReaches
  if (resets) state.rangeAtReset = range
  const rescaling = totalBefore - logTotalWeight(state.rates)
  for (const rate of state.rates) rate.logWeight = resets ? 0 : rate.logWeight + rescaling
  playActiveRates(state, domain)
}

/** Their theorem 7. `rank` is at least that of the gradients seen. */
export function metaGradBound(
  state: MetaGradState,
  comparator: Float64Array,
  { centre, radius }: ConvexDomain,
  rank: number
): number {
  const { range, trials, ownSquares, ownProducts, gradientProducts } = state
  if (range === 0) return 0
  const variance =
    ownSquares -
    2 * dot(comparator, ownProducts) +
    dot(comparator, times(gradientProducts, comparator))
  let squaredDistance = 0
  let squaredGradients = 0
  for (let i = 0; i < centre.length; i++) {
    squaredDistance += (comparator[i] - centre[i]) ** 2
    squaredGradients += gradientProducts[i * (centre.length + 1)]
  }
  const complexity =
    squaredDistance / (2 * radius ** 2) +
    rank * Math.log1p((radius ** 2 * squaredGradients) / (2 * range ** 2 * rank)) +
    2 * Math.log(Math.max(1, Math.ceil(2 * Math.log2(trials)))) +
    1 / 2
  return 2.5 * Math.sqrt(Math.max(0, variance) * complexity) + range * (5 * complexity + 2)
}
