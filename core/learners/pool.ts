import type { ComponentIds, ChoiceClass } from '../choices/choice-class'
import { addScaled, dotOver } from '../choices/parts/vectors'
import { seededRandom } from '../model/random'
import type { Comparator, Learner, LearnerContext, LearnerState, Situation } from './learner'
import { startAdaHedge, updateAdaHedge, type AdaHedge } from './parts/ada-hedge'
import { catchUp, emptyBacklog, postpone, untoldRegret, type Backlog } from './parts/backlog'
import { copyState } from './parts/stateful-learner'

export interface Member {
  name: string
  learner: Learner
  /**
   * The trials from one update to the next, once it has lost half of its first trust and once its
   * trust is negligible. A learner that cannot `absorb` the losses in between takes their sum.
   */
  waits?: { distrusted: number; negligible: number }
}

/** A member with less trust than this adds less to a mixture than rounding takes away. */
const NEGLIGIBLE = 1e-18

type State = { hedge: AdaHedge; backlogs: Backlog[]; members: LearnerState[] }

/**
 * AdaHedge over other learners, each charged its expected loss. It does nearly as well as the best
 * of them, so it inherits the best of their bounds.
 */
export class Pool implements Learner {
  private choices!: ChoiceClass
  private hedge: AdaHedge
  private backlogs: Backlog[]
  private readonly losses: Float64Array
  private readonly mixed: Float64Array
  private readonly played: Float64Array
  private mixedIsCurrent = false
  /** One kept exponential number for each member. */
  private readonly clocks: Float64Array

  constructor(
    private readonly members: Member[],
    private readonly context: LearnerContext
  ) {
    const random = seededRandom(context.seed)
    this.hedge = startAdaHedge(members.length)
    this.backlogs = members.map(({ learner, waits }) =>
      emptyBacklog(waits && !learner.absorb ? context.family.dimension : 0)
    )
    this.losses = new Float64Array(members.length)
    this.mixed = new Float64Array(context.family.dimension)
    this.played = new Float64Array(context.family.dimension)
    this.clocks = Float64Array.from(members, () => -Math.log(random()))
  }

  enter(situation: Situation): void {
    for (const { learner } of this.members) learner.enter(situation)
    this.choices = situation.choices
    this.mixedIsCurrent = false
  }

  weights(): Float64Array {
    this.mix()
    return this.mixed
  }

  usage(): Float64Array {
    this.mix()
    return this.played
  }

  draw(): ComponentIds {
    // Routes that cross a link in opposite directions cancel, so a flow is no member's own.
    if (!this.choices.equalSizes) return this.choices.draw(this.usage(), this.context.uniforms)
    // Drawing a tree is dear, and most members have one ready. A race of the kept clocks picks each
    // member with its weight, and seldom changes its pick.
    const { clocks } = this
    const { weights } = this.hedge
    let first = 0
    for (let k = 1; k < clocks.length; k++)
      if (clocks[k] * weights[first] < clocks[first] * weights[k]) first = k
    return this.members[first].learner.draw()
  }

  update(observation: Float64Array): void {
    const { members, losses, hedge, backlogs } = this
    const { objective } = this.context
    members.forEach(({ learner }, k) => {
      const support = objective.linear && learner.support?.()
      losses[k] = support
        ? dotOver(support, learner.usage(), observation)
        : objective.loss(learner.usage(), observation)
    })
    updateAdaHedge(hedge, losses)
    members.forEach(({ learner, waits }, k) => {
      if (!waits) return learner.update(observation)
      postpone(backlogs[k], observation, losses[k])
      const trust = hedge.weights[k]
      const wait = trust < NEGLIGIBLE ? waits.negligible : waits.distrusted
      if (trust >= 0.5 / members.length || backlogs[k].trials >= wait)
        catchUp(backlogs[k], learner, observation)
      else learner.absorb?.(observation)
    })
    this.mixedIsCurrent = false
  }

  bound(comparator: Comparator): number | null {
    let least: number | null = null
    for (let k = 0; k < this.members.length; k++) {
      const bound = this.members[k].learner.bound(comparator)
      if (bound !== null)
        least = Math.min(least ?? Infinity, bound + untoldRegret(this.backlogs[k], comparator))
    }
    return least === null ? null : least + 2 * this.hedge.gap
  }

  trust(): { member: string; weight: number }[] {
    return this.members.map(({ name }, k) => ({ member: name, weight: this.hedge.weights[k] }))
  }

  save(): LearnerState {
    const members = this.members.map(({ learner }) => learner.save())
    return {
      hedge: copyState(this.hedge),
      backlogs: copyState(this.backlogs),
      members
    } satisfies State
  }

  restore(state: LearnerState, situation: Situation): void {
    const { hedge, backlogs, members } = state as State
    this.hedge = copyState(hedge)
    this.backlogs = copyState(backlogs)
    this.members.forEach(({ learner }, k) => learner.restore(members[k], situation))
    this.choices = situation.choices
    this.mixedIsCurrent = false
  }

  private mix(): void {
    if (this.mixedIsCurrent) return
    const { mixed, hedge } = this
    mixed.fill(0)
    this.members.forEach(({ learner }, k) => {
      const weight = hedge.weights[k]
      if (weight < NEGLIGIBLE) return
      const usage = learner.usage()
      const support = learner.support?.()
      if (!support) return addScaled(mixed, weight, usage)
      for (let i = 0; i < support.length; i++) mixed[support[i]] += weight * usage[support[i]]
    })
    this.choices.removeCycles(mixed, this.played)
    this.mixedIsCurrent = true
  }
}
