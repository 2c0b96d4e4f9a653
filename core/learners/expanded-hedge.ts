import { addScaled, dot } from '../choices/parts/vectors'
import type { LearnerSettings } from '../model/question'
import { along, type Comparator, type LearnerContext } from './learner'
import { Prior } from './parts/prior'
import { FIRST_RATE, tunedRate } from './parts/rate-tuning'
import { StatefulLearner } from './parts/stateful-learner'

const FITTING_STEPS = 500
const FITTING_TOLERANCE = 1e-10

type State = {
  weights: Float64Array
  /** Before any loss, P(C) = exp(start · C - startNormaliser). */
  start: Float64Array
  startNormaliser: number
  /** The log of the normaliser of the current distribution. */
  normaliser: number
  totals: Float64Array
  trials: number
  eta: number
  gap: number
}

/**
 * Expanded Hedge (Koolen 2011, sections 6.1 and 6.5): Hedge with one expert for each choice, so that
 * P(C) ∝ exp(-eta C·L). The class sums over the choices without listing them. With a self-tuning
 * rate this is AdaHedge on the choices, whose mix loss is the fall of the normaliser.
 */
export class ExpandedHedge extends StatefulLearner<State> {
  private readonly tunes: boolean
  private readonly theta: Float64Array

  constructor({ eta }: Pick<LearnerSettings, 'eta'>, context: LearnerContext) {
    const { dimension } = context.family
    super(context, {
      weights: new Float64Array(dimension),
      start: new Float64Array(dimension),
      startNormaliser: 0,
      normaliser: 0,
      totals: new Float64Array(dimension),
      trials: 0,
      eta: eta ?? FIRST_RATE,
      gap: 0
    })
    this.tunes = eta === undefined
    this.theta = new Float64Array(dimension)
  }

  protected theorem(comparator: Comparator): number | null {
    const { gibbsIsApproximate, largestChoice } = this.choices
    if (gibbsIsApproximate) return null
    const { start, startNormaliser, totals, eta, gap } = this.state
    const surprise = Math.max(0, startNormaliser - along(comparator, start))
    if (this.tunes) return gap + surprise / eta
    const range = Math.max(1, largestChoice)
    const best = along(comparator, totals)
    return (range * (surprise + eta * best)) / -Math.expm1(-eta * range) - best
  }

  protected adopt(): void {
    const { state } = this
    if (this.context.prior && state.trials === 0) this.fitStart()
    state.normaliser = state.startNormaliser = this.choices.gibbs(state.start, state.weights)
    if (state.trials > 0) this.reweigh()
  }

  protected learn(loss: Float64Array): void {
    const { state } = this
    const expected = dot(state.weights, loss)
    const before = state.normaliser
    addScaled(state.totals, 1, loss)
    state.trials++
    this.reweigh()
    if (!this.tunes) return

    // An exact mix loss lies in this range already; an estimated one need not.
    const mixLoss = Math.min(expected, Math.max(0, (before - state.normaliser) / state.eta))
    state.gap += expected - mixLoss
    const { startNormaliser, start } = state
    // ln N for a uniform start; for a stated one, the surprise at a choice like those played.
    const complexity = Math.max(Math.LN2, startNormaliser - dot(state.weights, start))
    const eta = tunedRate(state.eta, complexity, state.gap)
    if (eta === state.eta) return
    state.eta = eta
    this.reweigh()
  }

  private reweigh(): void {
    const { state, theta } = this
    theta.set(state.start)
    addScaled(theta, -state.eta, state.totals)
    state.normaliser = this.choices.gibbs(theta, state.weights)
  }

  /**
   * Iterative scaling towards the distribution whose mean is the stated weights. The bound holds
   * for whatever it reaches.
   */
  private fitStart(): void {
    const { choices } = this
    const { start, weights } = this.state
    const target = new Prior(this.context).on(choices)
    start.set(target.theta)
    for (let step = 0; step < FITTING_STEPS; step++) {
      choices.gibbs(start, weights)
      if (weights.every((weight, i) => Math.abs(weight - target.weights[i]) < FITTING_TOLERANCE))
        return
      for (let i = 0; i < start.length; i++)
        if (weights[i] > 0)
          start[i] += (target.theta[i] - Math.log(weights[i])) / choices.largestChoice
    }
  }
}
