import type { LinkStates } from '../costs/link-states'
import {
  UNPRICED,
  type Decision,
  type LinkService,
  type Outcome,
  type Problem
} from '../problems/problem'
import { ServiceWatch } from './service'

/** What the network does by itself in the trial in hand. */
export class TodaysRouting {
  private readonly watch: ServiceWatch
  private routed: { links: LinkService; decision: Decision | null } | null = null

  constructor(
    private readonly problem: Problem,
    states: LinkStates
  ) {
    this.watch = new ServiceWatch(states, () => states.up)
  }

  /** Null where the network has no route. The same object for as long as no link changes. */
  decision(): Decision | null {
    const links = this.watch.now
    if (links !== this.routed?.links)
      this.routed = { links, decision: this.problem.router.route(links) }
    return this.routed.decision
  }

  outcome(): Outcome {
    const decision = this.decision()
    return decision ? this.problem.pricing.outcome(decision) : UNPRICED
  }

  /** The nodes that go without service. */
  cutOff(): string[] {
    return this.problem.cutOff(this.watch.now.works)
  }
}
