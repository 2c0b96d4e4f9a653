import type { LinkStates } from '../costs/link-states'
import {
  UNPRICED,
  type Choice,
  type LinkService,
  type Outcome,
  type Problem
} from '../problems/problem'
import { Service, ServiceWatch } from './service'

interface Routed {
  links: LinkService
  choice: Choice | null
  arcs: number[]
  cutOff?: string[]
  /** The choice, as far as it lies among these usable components. */
  part?: { usable: Uint8Array; choice: Choice }
}

/** What the network does by itself in the trial in hand. It uses any link that is not down, measured or not. */
export class TodaysRouting {
  private readonly watch: ServiceWatch
  /** What could be chosen if nothing were avoided, since today's routing avoids nothing. */
  private readonly unconstrained: Service
  private latest: Routed | null = null

  constructor(
    private readonly problem: Problem,
    private readonly states: LinkStates,
    private readonly service: Service
  ) {
    this.watch = new ServiceWatch(states, true)
    this.unconstrained = problem.unconstrained
      ? new Service(problem.unconstrained, states)
      : service
  }

  /** Null where the network has no route. The same object for as long as no link changes. */
  choice(): Choice | null {
    return this.routed().choice
  }

  /**
   * What can be set beside a learner's choice; null if the log cannot price it. A tree is taken
   * without the nodes to which no measured link leads, since no choice's cost includes them.
   */
  priced(): Choice | null {
    const routed = this.routed()
    const { choice, arcs } = routed
    if (!choice) return null
    if (choice.shares || choice.load) {
      const { up } = this.states
      for (let i = 0; i < arcs.length; i++) if (!up[arcs[i]]) return null
      return choice
    }
    const usable = this.unconstrained.situation()?.choices.usable
    if (!usable) return null
    if (routed.part?.usable !== usable)
      routed.part = {
        usable,
        choice: { components: choice.components.filter((c) => usable[c]) }
      }
    return this.unconstrained.allows(routed.part.choice) ? routed.part.choice : null
  }

  /** What to evaluate in other measures, which the log may have even where it lacks the minimised one. */
  carrying(): Choice | null {
    return this.priced() ?? this.choice()
  }

  outcome(): Outcome {
    const choice = this.priced()
    return choice ? this.problem.pricing.outcome(choice) : UNPRICED
  }

  /** What the metrics choose among the measured links. It fills totals that must cover every playable trial. */
  standInCost(): number {
    const situation = this.service.situation()
    return situation ? this.problem.pricing.expectedCost(situation.today) : 0
  }

  /** The arcs that it uses and that have no reading. */
  unmeasuredArcs(): number[] {
    return this.routed().arcs.filter((arc) => !this.states.up[arc])
  }

  /** The nodes that go without service. The same list for as long as no link changes. */
  cutOff(): string[] {
    const routed = this.routed()
    return (routed.cutOff ??= this.problem.cutOff(routed.links.works))
  }

  private routed(): Routed {
    const links = this.watch.now
    if (links === this.latest?.links) return this.latest
    const { router, components } = this.problem
    const choice = router.route(links)
    const arcs =
      choice?.load?.map(({ arc }) => arc) ??
      Array.from(choice?.components ?? []).flatMap((c) => components[c].arcs)
    return (this.latest = { links, choice, arcs })
  }
}
