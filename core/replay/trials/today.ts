import type { LinkStates } from '../costs/link-states'
import {
  UNPRICED,
  type Decision,
  type LinkService,
  type Outcome,
  type Problem
} from '../problems/problem'
import { Service, ServiceWatch } from './service'

interface Routed {
  links: LinkService
  decision: Decision | null
  arcs: number[]
  cutOff?: string[]
  /** The decision, as far as it lies among these usable components. */
  part?: { usable: Uint8Array; decision: Decision }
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
    this.watch = new ServiceWatch(states, () => states.down.map((isDown) => 1 - isDown))
    this.unconstrained = problem.unconstrained
      ? new Service(problem.unconstrained, states)
      : service
  }

  /** Null where the network has no route. The same object for as long as no link changes. */
  decision(): Decision | null {
    return this.routed().decision
  }

  /**
   * What can be set beside a learner's choice; null if the log cannot price it. A tree is taken
   * without the nodes to which no measured link leads, since no choice's cost includes them.
   */
  priced(): Decision | null {
    const routed = this.routed()
    const { decision, arcs } = routed
    if (!decision) return null
    if (decision.shares || decision.load)
      return arcs.every((arc) => this.states.up[arc]) ? decision : null
    const usable = this.unconstrained.situation()?.concepts.usable
    if (!usable) return null
    if (routed.part?.usable !== usable)
      routed.part = {
        usable,
        decision: { components: decision.components.filter((c) => usable[c]) }
      }
    return this.unconstrained.allows(routed.part.decision) ? routed.part.decision : null
  }

  /** What to gauge in other measures, which the log may have even where it lacks the minimised one. */
  carrying(): Decision | null {
    return this.priced() ?? this.decision()
  }

  outcome(): Outcome {
    const decision = this.priced()
    return decision ? this.problem.pricing.outcome(decision) : UNPRICED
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
    const decision = router.route(links)
    const arcs =
      decision?.load?.map(({ arc }) => arc) ??
      Array.from(decision?.components ?? []).flatMap((c) => components[c].arcs)
    return (this.latest = { links, decision, arcs })
  }
}
