import type { ChoiceClass, Divergence } from '../../choices/choice-class'
import { softplus } from '../../choices/parts/curves'
import { sum } from '../../choices/parts/vectors'
import type { Comparator, LearnerContext } from '../learner'

/** A stated weight of 0, or of 1 as a logit, would be infinitely far from some choice. */
const MARGIN = 1e-12

export interface StartingPoint {
  weights: Float64Array
  /** Logarithms or logits of the weights. */
  theta: Float64Array
  /** The sum of the weights. */
  mass: number
  /** The divergence from the zero vector. */
  offset: number
}

/** The stated starting weights, or a constant, projected onto the class in service. */
export class Prior {
  private readonly stated: Float64Array
  private latest: { choices: ChoiceClass; point: StartingPoint } | null = null

  constructor(
    { family: { dimension }, prior }: LearnerContext,
    private readonly divergence: Divergence = 'entropy'
  ) {
    const binary = divergence === 'binary'
    const weights = prior ?? new Float64Array(dimension).fill(binary ? 1 / 2 : 1 / dimension)
    this.stated = weights.map(
      (weight) =>
        Math.log(Math.max(weight, MARGIN)) - (binary ? Math.log(Math.max(1 - weight, MARGIN)) : 0)
    )
  }

  on(choices: ChoiceClass): StartingPoint {
    if (this.latest?.choices !== choices) {
      const theta = this.stated.slice()
      const weights = new Float64Array(theta.length)
      choices.project(theta, this.divergence, weights)
      for (let i = 0; i < theta.length; i++) if (!choices.usable[i]) theta[i] = 0
      const mass = sum(weights)
      const offset =
        this.divergence === 'entropy'
          ? mass
          : sum(theta.map((logit, i) => choices.usable[i] * softplus(logit)))
      this.latest = { choices, point: { weights, theta, mass, offset } }
    }
    return this.latest.point
  }

  /** The divergence of a comparator from the starting point, in time linear in its support. */
  distanceTo({ usage, support }: Comparator, choices: ChoiceClass): number {
    const { theta, offset } = this.on(choices)
    let distance = offset
    for (const i of support) {
      const share = usage[i]
      distance += share === 1 ? -theta[i] : share * (Math.log(share) - theta[i])
      if (this.divergence === 'entropy') distance -= share
      else if (share < 1) distance += (1 - share) * Math.log1p(-share)
    }
    return Math.max(0, distance)
  }
}
