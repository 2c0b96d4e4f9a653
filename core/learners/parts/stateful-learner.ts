import type { ComponentIds, ChoiceClass } from '../../choices/choice-class'
import type { Comparator, Learner, LearnerContext, LearnerState, Situation } from '../learner'

/** The error of one trial's loss. It shows where there is one choice only, and the bound is 0. */
const ROUNDING = 1e-9

export function copyState<State extends LearnerState>(state: State): State {
  if (typeof state === 'number') return state
  if (state instanceof Float64Array) return state.slice() as State
  if (Array.isArray(state)) return state.map(copyState) as State
  const fields = Object.entries(state).map(([name, field]) => [name, copyState(field)])
  return Object.fromEntries(fields) as State
}

/**
 * What learners share. All that decides their future is in `state`, whose `weights` are a point of
 * the polytope, so a copy of it resumes bit for bit. Everything else is scratch space or a cache.
 */
export abstract class StatefulLearner<
  State extends { weights: Float64Array; [field: string]: LearnerState }
> implements Learner {
  /** Set by `enter` or `restore`, one of which comes before any other call. */
  protected choices!: ChoiceClass
  private entered = false
  private readonly played: Float64Array
  private playedIsCurrent = false
  private drawn: ComponentIds | null = null

  constructor(
    protected readonly context: LearnerContext,
    protected state: State
  ) {
    this.played = new Float64Array(context.family.dimension)
  }

  /** Moves the weights into the polytope of `choices`, which is another than before. */
  protected abstract adopt(): void
  protected abstract learn(observation: Float64Array): void
  /** The regret bound in exact arithmetic. */
  protected abstract theorem(comparator: Comparator): number | null

  enter({ choices }: Situation): void {
    const same = this.entered && choices.usable.every((is, i) => is === this.choices.usable[i])
    this.moveTo(choices)
    if (!same) this.adopt()
  }

  weights(): Float64Array {
    return this.state.weights
  }

  usage(): Float64Array {
    if (!this.playedIsCurrent) this.choices.removeCycles(this.state.weights, this.played)
    this.playedIsCurrent = true
    return this.played
  }

  draw(): ComponentIds {
    // Learners share the class, which may reuse the array that it returns.
    return (this.drawn ??= this.choices.draw(this.usage(), this.context.uniforms).slice())
  }

  update(observation: Float64Array): void {
    this.learn(observation)
    this.dropCaches()
  }

  bound(comparator: Comparator): number | null {
    const exact = this.theorem(comparator)
    return exact === null ? null : exact + ROUNDING * this.context.horizon
  }

  save(): LearnerState {
    return copyState(this.state)
  }

  restore(state: LearnerState, { choices }: Situation): void {
    this.state = copyState(state as State)
    this.moveTo(choices)
  }

  private moveTo(choices: ChoiceClass): void {
    this.choices = choices
    this.entered = true
    this.dropCaches()
  }

  private dropCaches(): void {
    this.playedIsCurrent = false
    this.drawn = null
  }
}
