import { dot, softmax } from '../../choices/parts/vectors'
import type { LearnerSettings } from '../../model/question'
import type { Comparator, LearnerContext } from '../learner'
import { Prior } from '../parts/prior'
import { StatefulLearner } from '../parts/stateful-learner'
import { logEvidence, quantileBound, type RatePrior } from './rate-priors'

type State = {
  weights: Float64Array
  /** For each expert, the sums of the regrets to it and of their squares. */
  regrets: Float64Array
  variances: Float64Array
  trials: number
}

/**
 * Squint (Koolen and van Erven 2015): an expert's weight is its prior times the mean over all rates
 * of eta exp(eta R - eta² V). An expert out of service gains no regret, and so keeps its standing.
 */
export class Squint extends StatefulLearner<State> {
  private readonly ratePrior: RatePrior
  private readonly prior: Prior

  constructor(
    { ratePrior = 'log-uniform' }: Pick<LearnerSettings, 'ratePrior'>,
    context: LearnerContext
  ) {
    const { dimension } = context.family
    super(context, {
      weights: new Float64Array(dimension),
      regrets: new Float64Array(dimension),
      variances: new Float64Array(dimension),
      trials: 0
    })
    this.ratePrior = ratePrior
    this.prior = new Prior(context)
  }

  /** For a comparator on several experts, in the proportions of the prior, the quantile bound. */
  protected theorem({ support }: Comparator): number {
    const { variances, trials } = this.state
    const start = this.prior.on(this.choices).weights
    let mass = 0
    let variance = 0
    for (const k of support) {
      mass += start[k]
      variance += start[k] * variances[k]
    }
    return quantileBound(this.ratePrior, variance / mass, mass, trials)
  }

  protected adopt(): void {
    const { weights, regrets, variances } = this.state
    const { theta } = this.prior.on(this.choices)
    this.choices.usable.forEach((usable, k) => {
      weights[k] = usable
        ? theta[k] + logEvidence(this.ratePrior, regrets[k], variances[k])
        : -Infinity
    })
    softmax(weights)
  }

  protected learn(loss: Float64Array): void {
    const { weights, regrets, variances } = this.state
    const own = dot(weights, loss)
    this.choices.usable.forEach((usable, k) => {
      const regret = usable * (own - loss[k])
      regrets[k] += regret
      variances[k] += regret ** 2
    })
    this.state.trials++
    this.adopt()
  }
}
