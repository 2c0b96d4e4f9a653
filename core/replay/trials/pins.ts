import type { Situation } from '../../learners/learner'
import type { LinkStates } from '../costs/link-states'
import { premiumOver } from '../problems/availability'
import type { Choice, Outcome, Problem } from '../problems/problem'
import type { Service } from './service'
import type { TodaysRouting } from './today'

/** A choice that is held. Wherever one is asked for, null is today's routing. */
export interface Pinned extends Choice {
  backup?: Choice
}

/**
 * What becomes of a pinned choice while it cannot be played. A route falls back on its backup
 * or on today's routing, as a policy does. A tree or set keeps the links that work, and is completed
 * by least metric.
 */
export class Pins {
  private readonly repaired = new WeakMap<Choice, { situation: Situation; choice: Choice }>()

  constructor(
    private readonly problem: Problem,
    private readonly states: LinkStates,
    private readonly service: Service,
    private readonly today: TodaysRouting
  ) {}

  /** The pin, its backup or its repair. Null where today's routing takes over. */
  inForce(pin: Pinned | null): Choice | null {
    if (!pin || this.service.allows(pin)) return pin
    if (pin.backup && this.service.allows(pin.backup)) return pin.backup
    const situation = this.service.situation()
    if (!situation || !this.problem.repairsPins) return null
    let repaired = this.repaired.get(pin)
    if (repaired?.situation !== situation) {
      const metrics = this.problem.metricsOf(this.states.metrics)
      const premium = premiumOver(metrics)
      pin.components.forEach((c) => (metrics[c] -= premium))
      repaired = { situation, choice: { components: situation.choices.cheapest(metrics).slice() } }
      this.repaired.set(pin, repaired)
    }
    return repaired.choice
  }

  /** What carries the traffic while this is pinned. Null is no route at all. */
  carrying(pin: Pinned | null): Choice | null {
    return this.inForce(pin) ?? this.today.carrying()
  }

  outcome(pin: Pinned | null): Outcome {
    const choice = this.inForce(pin)
    return choice ? this.problem.pricing.outcome(choice) : this.today.outcome()
  }

  /** Whether a link of it is down, and not merely unmeasured. */
  isDown(pin: Choice | null): boolean {
    if (!pin || this.service.allows(pin)) return false
    const { components } = this.problem
    return pin.components.some((c) => components[c].arcs.some((arc) => this.states.down[arc]))
  }

  /** Known in every playable trial, as regret and the choice among pins need. No gain rests on it. */
  benchmarkCost(pin: Pinned | null): number {
    const { cost } = this.outcome(pin)
    return Number.isNaN(cost) ? this.today.standInCost() : cost
  }
}
