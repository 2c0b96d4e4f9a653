import { sum } from '../choices/parts/vectors'
import type { LearnerSettings } from '../model/question'
import { along, type Comparator, type LearnerContext } from './learner'
import { Prior } from './parts/prior'
import { FIRST_RATE, tunedRate } from './parts/rate-tuning'
import { StatefulLearner } from './parts/stateful-learner'

type State = {
  weights: Float64Array
  /** Logarithms of the weights, which stay exact where a weight underflows. */
  theta: Float64Array
  warmStart: Float64Array
  totals: Float64Array
  /** The totals, forgotten at the rate of the share. They give a new class its weights. */
  recent: Float64Array
  trials: number
  eta: number
  /** Sums over the trials, kept while the rate tunes itself: of the gaps, and of 1 / eta. */
  gap: number
  inverseRates: number
}

/**
 * Component Hedge (Koolen 2011, section 6.2.1): scale each weight by exp(-eta loss), project onto the
 * polytope, and mix in a share of the starting weights. On a convex objective the loss is its
 * gradient, which makes this Component Exponentiated Gradient (section 6.6).
 *
 * With v the projection, every comparator C has
 *   w·l - C·l <= gap + (KL(C|w) - KL(C|v)) / eta,  where gap = w·l - v·l - KL(v|w) / eta.
 * When a self-tuning rate falls by a factor r, the weights move to w^r w0^(1-r). Their divergence
 * is at most r KL(C|w) + (1-r) KL(C|w0), so the sum still telescopes, to gaps + KL(C|w0) / eta.
 */
export class ComponentHedge extends StatefulLearner<State> {
  private readonly tunes: boolean
  private readonly share: number
  private readonly thetaBefore: Float64Array

  constructor(
    { eta, share = 0 }: Pick<LearnerSettings, 'eta' | 'share'>,
    context: LearnerContext,
    private readonly prior = new Prior(context)
  ) {
    const { dimension, warmStartSize } = context.family
    super(context, {
      weights: new Float64Array(dimension),
      theta: new Float64Array(dimension),
      warmStart: new Float64Array(warmStartSize),
      totals: new Float64Array(dimension),
      recent: new Float64Array(dimension),
      trials: 0,
      eta: eta ?? FIRST_RATE,
      gap: 0,
      inverseRates: 0
    })
    this.tunes = eta === undefined
    this.share = share
    this.thetaBefore = new Float64Array(dimension)
  }

  protected theorem(comparator: Comparator): number {
    const { eta, gap, inverseRates, totals, trials } = this.state
    const { share, choices } = this
    const distance = this.prior.distanceTo(comparator, choices)
    // By convexity, one share step moves at most share * distance away from the comparator.
    if (this.tunes) return gap + distance * (1 / eta + share * inverseRates)

    // Or: it leaves each weight at least 1 - share of itself, and adds mass only to a flow.
    const addedMass = choices.equalSizes ? 0 : share * this.prior.on(choices).mass
    const shrinkage = -comparator.support.length * Math.log1p(-share)
    const complexity = distance + trials * Math.min(share * distance, shrinkage + addedMass)
    const best = along(comparator, totals)
    return (complexity + eta * best) / -Math.expm1(-eta) - best
  }

  /** Starts from the losses seen, so that a link returns with the standing that it has earned. */
  protected adopt(): void {
    const { weights, theta, warmStart, recent, eta, trials } = this.state
    const start = this.prior.on(this.choices)
    warmStart.fill(0)
    weights.set(start.weights)
    for (let i = 0; i < theta.length; i++) theta[i] = start.theta[i] - eta * recent[i]
    if (trials === 0) return
    this.choices.project(theta, 'entropy', weights)
    this.mixInShare()
  }

  protected learn(observation: Float64Array): void {
    const { state, tunes } = this
    const { weights, theta, totals, recent, eta } = state
    const loss = this.context.objective.gradient(weights, observation)
    const kept = 1 - this.share
    if (tunes) this.thetaBefore.set(theta)
    let before = 0
    for (let i = 0; i < theta.length; i++) {
      before += weights[i] * (loss[i] - 1 / eta)
      theta[i] -= eta * loss[i]
      totals[i] += loss[i]
      recent[i] = kept * recent[i] + loss[i]
    }
    this.choices.project(theta, 'entropy', weights, state.warmStart)
    state.trials++
    if (tunes) {
      state.gap += Math.max(0, before - this.valueAfter(loss))
      state.inverseRates += 1 / eta
    }
    this.mixInShare()
    if (tunes) this.tune()
  }

  /** v·l + KL(v|w) / eta, but for the term |w| / eta. */
  private valueAfter(loss: Float64Array): number {
    const { weights, theta, eta } = this.state
    const { thetaBefore } = this
    let value = 0
    for (let i = 0; i < theta.length; i++)
      if (weights[i] > 0) value += weights[i] * (loss[i] + (theta[i] - thetaBefore[i] - 1) / eta)
    return value
  }

  private mixInShare(): void {
    const { share } = this
    if (share === 0) return
    const { weights, theta } = this.state
    const { usable } = this.choices
    const start = this.prior.on(this.choices).weights
    for (let i = 0; i < theta.length; i++) {
      if (!usable[i]) continue
      weights[i] = (1 - share) * weights[i] + share * start[i]
      if (weights[i] > 0) theta[i] = Math.log(weights[i])
    }
  }

  private tune(): void {
    const { state, choices } = this
    const { weights, theta } = state
    const start = this.prior.on(choices)
    // U ln(d/U), with the size of a typical choice for U: the longest path would overstate it.
    const typical = Math.max(1, start.mass)
    const complexity = Math.max(Math.LN2, typical * Math.log(sum(choices.usable) / typical))
    const eta = tunedRate(state.eta, complexity * (1 + this.share * state.trials), state.gap)
    if (eta === state.eta) return
    const ratio = eta / state.eta
    state.eta = eta
    for (let i = 0; i < theta.length; i++)
      theta[i] = ratio * theta[i] + (1 - ratio) * start.theta[i]
    choices.project(theta, 'entropy', weights)
  }
}
