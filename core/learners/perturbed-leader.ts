import type { ComponentIds } from '../choices/choice-class'
import { sum } from '../choices/parts/vectors'
import type { LearnerSettings } from '../model/question'
import { seededRandom } from '../model/random'
import type { Comparator, LearnerContext, LearnerState, Situation } from './learner'
import { FIRST_RATE, tunedRate } from './parts/rate-tuning'
import { StatefulLearner } from './parts/stateful-learner'

/** Below this rate the noise alone decides, and would soon overflow. */
const SMALLEST_RATE = 1e-100

type State = { weights: Float64Array; totals: Float64Array; eta: number; gap: number }

/**
 * Follow the Perturbed Leader (Kalai and Vempala 2005; Hutter and Poland 2005): the cheapest
 * choice on the totals less exponential noise / eta. Paths add the noise instead, as their costs
 * must not be negative. The noise is drawn once, so the choice changes only when the totals say so.
 *
 * The mean over the noise has no closed form: the weights are those of this seed's choice, and the
 * bound is on the mean regret over seeds. A leader who knew the coming loss l would have regret at
 * most `reach` / eta, and chooses otherwise with probability at most 1 - exp(-eta |l|).
 */
export class PerturbedLeader extends StatefulLearner<State> {
  private readonly tunes: boolean
  private readonly noise: Float64Array
  private readonly costs: Float64Array
  private leader: ComponentIds = new Int32Array()

  constructor({ eta }: Pick<LearnerSettings, 'eta'>, context: LearnerContext) {
    const { dimension } = context.family
    super(context, {
      weights: new Float64Array(dimension),
      totals: new Float64Array(dimension),
      eta: eta ?? FIRST_RATE,
      gap: 0
    })
    const random = seededRandom(context.seed)
    this.tunes = eta === undefined
    this.noise = Float64Array.from({ length: dimension }, () => -Math.log(random()))
    this.costs = new Float64Array(dimension)
  }

  override usage(): Float64Array {
    return this.state.weights
  }

  override draw(): ComponentIds {
    return this.leader
  }

  override restore(state: LearnerState, situation: Situation): void {
    super.restore(state, situation)
    this.adopt()
  }

  protected theorem({ support }: Comparator): number {
    return this.state.gap + this.reach(support.length) / this.state.eta
  }

  protected adopt(): void {
    const { weights, totals, eta } = this.state
    const { costs, noise, choices } = this
    const strength = (choices.equalSizes ? -1 : 1) / Math.max(eta, SMALLEST_RATE)
    for (let i = 0; i < costs.length; i++) costs[i] = totals[i] + strength * noise[i]
    this.leader = choices.cheapest(costs).slice()
    weights.fill(0)
    for (const component of this.leader) weights[component] = 1
  }

  protected learn(loss: Float64Array): void {
    const { state } = this
    const { totals } = state
    const { usable, largestChoice } = this.choices
    let mass = 0
    let largest = 0
    for (let i = 0; i < loss.length; i++) {
      totals[i] += loss[i]
      mass += usable[i] * loss[i]
      largest = Math.max(largest, usable[i] * loss[i])
    }
    state.gap += -Math.expm1(-state.eta * mass) * Math.min(mass, largestChoice * largest)
    if (this.tunes) state.eta = tunedRate(state.eta, this.reach(largestChoice), state.gap)
    this.adopt()
  }

  /** How much the noise can favour another choice over one of this size, on average. */
  private reach(size: number): number {
    const { equalSizes, usable } = this.choices
    return equalSizes && size > 0 ? size * (1 + Math.log(sum(usable) / size)) : size
  }
}
