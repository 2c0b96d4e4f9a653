import type { ComponentIds } from '../choices/choice-class'
import { supportOf } from '../choices/parts/vectors'
import type { Learner, LearnerContext, LearnerState, Situation } from './learner'

/** Today's routing. It follows failures and metrics, as a network does, and ignores the costs. */
export class Static implements Learner {
  private situation!: Situation
  private drawn: ComponentIds | null = null
  private used: Int32Array | null = null

  constructor(private readonly context: LearnerContext) {}

  enter(situation: Situation): void {
    this.situation = situation
    this.drawn = this.used = null
  }

  weights(): Float64Array {
    return this.situation.today
  }

  usage(): Float64Array {
    return this.situation.today
  }

  support(): Int32Array {
    return (this.used ??= supportOf(this.situation.today))
  }

  draw(): ComponentIds {
    const { choices, today } = this.situation
    return (this.drawn ??= choices.draw(today, this.context.uniforms).slice())
  }

  update(): void {}

  bound(): null {
    return null
  }

  save(): LearnerState {
    return 0
  }

  restore(_state: LearnerState, situation: Situation): void {
    this.enter(situation)
  }
}
