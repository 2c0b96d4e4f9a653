import { addScaled, softmax } from '../choices/parts/vectors'
import { along, type Comparator, type LearnerContext } from './learner'
import { Prior } from './parts/prior'
import { StatefulLearner } from './parts/stateful-learner'

type Rate = {
  eta: number
  /** ln(p eta), the weight of this rate in what is played, up to a constant. */
  logWeight: number
  weights: Float64Array
  logits: Float64Array
  /** All that the losses have added to the logits. It gives a new class its weights. */
  shifts: Float64Array
  warmStart: Float64Array
}

type State = {
  weights: Float64Array
  rates: Rate[]
  /** A comparator v has variance `varianceOfNothing` + v · `varianceOfUsing`. */
  varianceOfNothing: number
  varianceOfUsing: Float64Array
}

/**
 * Component iProd (Koolen and van Erven 2015, algorithm 1): one point of the polytope for each rate
 * 1/2, 1/4, ..., projected in binary relative entropy, and a mixture that learns the rate.
 */
export class ComponentIProd extends StatefulLearner<State> {
  private readonly prior: Prior

  constructor(context: LearnerContext) {
    const { dimension, warmStartSize } = context.family
    const count = Math.ceil(1 + Math.log2(Math.max(1, context.horizon)))
    super(context, {
      weights: new Float64Array(dimension),
      rates: Array.from({ length: count }, (_, i) => ({
        eta: 2 ** -(i + 1),
        logWeight: -(i + 1) * Math.LN2,
        weights: new Float64Array(dimension),
        logits: new Float64Array(dimension),
        shifts: new Float64Array(dimension),
        warmStart: new Float64Array(warmStartSize)
      })),
      varianceOfNothing: 0,
      varianceOfUsing: new Float64Array(dimension)
    })
    this.prior = new Prior(context, 'binary')
  }

  /** Their bound for one rate, at the best of the grid. It holds at any time, past the horizon too. */
  protected theorem(comparator: Comparator): number {
    const { rates, weights, varianceOfNothing, varianceOfUsing } = this.state
    const variance = Math.max(0, varianceOfNothing + along(comparator, varianceOfUsing))
    const complexity =
      this.prior.distanceTo(comparator, this.choices) + weights.length * Math.log(rates.length)
    return Math.min(...rates.map(({ eta }) => eta * variance + complexity / eta))
  }

  protected adopt(): void {
    const start = this.prior.on(this.choices)
    for (const { weights, logits, shifts, warmStart } of this.state.rates) {
      warmStart.fill(0)
      weights.set(start.weights)
      logits.set(start.theta)
      if (shifts.every((shift) => shift === 0)) continue
      addScaled(logits, 1, shifts)
      this.choices.project(logits, 'binary', weights)
    }
    this.mixRates()
  }

  protected learn(loss: Float64Array): void {
    const { state } = this
    const played = state.weights
    for (let k = 0; k < played.length; k++) {
      state.varianceOfNothing += (loss[k] * played[k]) ** 2
      state.varianceOfUsing[k] += loss[k] ** 2 * (1 - 2 * played[k])
    }
    for (const rate of state.rates) {
      const { eta, weights, logits, shifts } = rate
      let logEvidence = 0
      for (let k = 0; k < played.length; k++) {
        const step = eta * loss[k]
        logEvidence += Math.log1p(step * (played[k] - weights[k]))
        const shift = Math.log1p(-step / (1 + step * played[k]))
        logits[k] += shift
        shifts[k] += shift
      }
      rate.logWeight += logEvidence / played.length
      this.choices.project(logits, 'binary', weights, rate.warmStart)
    }
    this.mixRates()
  }

  private mixRates(): void {
    const { weights, rates } = this.state
    const shares = softmax(Float64Array.from(rates, ({ logWeight }) => logWeight))
    weights.fill(0)
    rates.forEach((rate, i) => addScaled(weights, shares[i], rate.weights))
  }
}
