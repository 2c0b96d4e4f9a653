import { dot, sum } from '../../choices/parts/vectors'
import { descendOnSimplex } from '../../choices/splits/simplex-quadratic'
import type { Comparator, LearnerContext } from '../learner'
import { Prior } from '../parts/prior'
import { StatefulLearner } from '../parts/stateful-learner'
import {
  metaGradBound,
  startMetaGrad,
  updateMetaGrad,
  type ConvexDomain,
  type MetaGradState
} from './algorithm'

/** Slopes that differ by less than this share of their size are equal but for rounding. */
const ROUNDING = 1e-14
/** After a failure or repair, every route in service starts again with some of the traffic. */
const FRESH_SHARE = 0.1

/** The splits over the usable routes. */
function simplex(centre: Float64Array, usable: Uint8Array): ConvexDomain {
  const smallest = Math.min(...centre.filter((_, route) => usable[route]))
  return {
    centre,
    radius: Math.sqrt(Math.max(0, dot(centre, centre) + 1 - 2 * smallest)),
    reach(point, gradient) {
      const own = dot(point, gradient)
      return gradient.reduce(
        (most, slope, i) => Math.max(most, usable[i] * Math.abs(slope - own)),
        0
      )
    },
    project(target, metric, point) {
      const size = point.length
      const slopes = new Float64Array(size)
      for (let i = 0; i < size; i++)
        for (let j = 0; j < size; j++) slopes[i] += metric[i * size + j] * (point[j] - target[j])
      descendOnSimplex(metric, slopes, usable, point)
    }
  }
}

/** MetaGrad on the shares of a split. */
export class MetaGrad extends StatefulLearner<MetaGradState & { centre: Float64Array }> {
  private readonly prior: Prior

  constructor(context: LearnerContext) {
    const centre = new Float64Array(context.family.dimension)
    super(context, { ...startMetaGrad(centre), centre })
    this.prior = new Prior(context)
  }

  protected theorem({ usage }: Comparator): number {
    const { usable } = this.choices
    return metaGradBound(this.state, usage, simplex(this.state.centre, usable), sum(usable) - 1)
  }

  /** The curvature learnt on other routes would mislead, so only the split itself carries over. */
  protected adopt(): void {
    const { usable } = this.choices
    const start = this.prior.on(this.choices).weights
    const kept = this.state.weights.map((share, i) => (1 - FRESH_SHARE) * usable[i] * share)
    const left = 1 - sum(kept)
    const centre = kept.map((share, i) => share + left * start[i])
    this.state = { ...startMetaGrad(centre), centre }
  }

  protected learn(observation: Float64Array): void {
    const { state } = this
    const { usable } = this.choices
    const slopes = this.context.objective.gradient(state.weights, observation)
    // Shares add up to 1, so what all slopes have in common says nothing.
    const mean = sum(slopes.map((slope, i) => usable[i] * slope)) / sum(usable)
    const gradient = slopes.map((slope, i) => usable[i] * (slope - mean))
    if (gradient.some((slope) => Math.abs(slope) > ROUNDING * mean))
      updateMetaGrad(state, gradient, simplex(state.centre, usable))
  }
}
