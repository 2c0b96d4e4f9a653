import type { ComponentIds, ChoiceClass } from '../choices/choice-class'
import { dotOver, sum, supportOf } from '../choices/parts/vectors'
import type { LearnerSettings } from '../model/question'
import type { Learner, LearnerContext, LearnerState, Situation } from './learner'
import { copyState } from './parts/stateful-learner'

/** A saving below this share of the cost is rounding, and counts as a tie. */
const TIE = 1e-12

type State = {
  usage: Float64Array
  /** The choice whose indicator is `usage`; empty while that is today's routing or a split. */
  concept: Float64Array
  /** The weighted mean of the observations, and the sum of their weights. */
  smoothed: Float64Array
  evidence: number
}

/**
 * Plays what is cheapest on exponentially smoothed observations. It starts from today's routing and
 * keeps its choice on a tie. Costs that alternate defeat it, so it has no bound.
 */
export class Follow implements Learner {
  private choices!: ChoiceClass
  private state: State
  private drawn: ComponentIds | null = null
  private used: Int32Array | null = null
  private readonly decay: number

  constructor(
    { halfLife = Infinity }: Pick<LearnerSettings, 'halfLife'>,
    private readonly context: LearnerContext
  ) {
    this.decay = 2 ** (-1 / halfLife)
    this.state = {
      usage: new Float64Array(context.family.dimension),
      concept: new Float64Array(),
      smoothed: new Float64Array(context.objective.observationSize),
      evidence: 0
    }
  }

  enter({ choices, today }: Situation): void {
    this.choices = choices
    this.drawn = null
    const informed = this.state.evidence > 0
    if (!informed || !this.canStay()) this.spread(today)
    if (informed) this.reconsider()
  }

  weights(): Float64Array {
    return this.state.usage
  }

  usage(): Float64Array {
    return this.state.usage
  }

  support(): Int32Array {
    return (this.used ??= supportOf(this.state.usage))
  }

  draw(): ComponentIds {
    const { concept, usage } = this.state
    return (this.drawn ??= Int32Array.from(
      concept.length > 0 ? concept : this.choices.draw(usage, this.context.uniforms)
    ))
  }

  update(observation: Float64Array): void {
    this.absorb(observation)
    this.reconsider()
  }

  absorb(observation: Float64Array): void {
    const { state } = this
    const { smoothed } = state
    state.evidence = this.decay * state.evidence + 1
    const fresh = 1 / state.evidence
    for (let i = 0; i < smoothed.length; i++)
      smoothed[i] = (1 - fresh) * smoothed[i] + fresh * observation[i]
  }

  bound(): null {
    return null
  }

  save(): LearnerState {
    return copyState(this.state)
  }

  restore(state: LearnerState, { choices }: Situation): void {
    this.state = copyState(state as State)
    this.choices = choices
    this.drawn = this.used = null
  }

  /** Whether the choice uses working links only, and serves all that can now be served. */
  private canStay(): boolean {
    const { usage } = this.state
    const { usable, equalSizes, largestChoice } = this.choices
    if (equalSizes && Math.abs(sum(usage) - largestChoice) > 0.5) return false
    return usage.every((share, i) => share === 0 || usable[i] === 1)
  }

  private reconsider(): void {
    const { objective } = this.context
    const { usage, smoothed } = this.state
    const held = objective.linear
      ? dotOver(this.support(), usage, smoothed)
      : objective.loss(usage, smoothed)
    const toBeat = held * (1 - TIE)
    if (objective.minimise) {
      const split = objective.minimise(this.choices, smoothed)
      if (objective.loss(split, smoothed) < toBeat) this.spread(split)
      return
    }
    const cheapest = this.choices.cheapest(smoothed)
    let cost = 0
    for (let i = 0; i < cheapest.length; i++) cost += smoothed[cheapest[i]]
    if (cost >= toBeat) return
    usage.fill(0)
    for (const component of cheapest) usage[component] = 1
    this.state.concept = new Float64Array(cheapest)
    this.used = cheapest.slice().sort()
    this.drawn = null
  }

  private spread(usage: Float64Array): void {
    this.state.usage.set(usage)
    this.state.concept = new Float64Array()
    this.drawn = this.used = null
  }
}
