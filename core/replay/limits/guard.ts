import type { Decision } from '../problems/problem'
import type { Stage } from '../trials/stage'
import { cheapestWithin, searchOn } from './search'

export interface GuardState {
  /** By component: its recent cost, with older readings fading. Null before the first. */
  costs: Float64Array | null
}

/** The weight of the newest reading in a recent cost: a half-life of six intervals. */
const NEWEST = 1 - 0.5 ** (1 / 6)
/** One stand-in gives way to another only for this share of its cost, so that noise moves nothing. */
const WORTH_SWAPPING = 0.05
/** For each trial's search. It may try harder where what is deployed has to go. */
const WORK = { routine: 1e5, urgent: 1e6 }

/**
 * Stands between a learner and the damper. While the learner's choice is not known to keep the
 * limits, it offers a stand-in: of the choices that are, the one that has been cheapest of late.
 */
export class Guard {
  state: GuardState = { costs: null }

  /**
   * `now` says what is in service, and `known` has the latest readings that have arrived. `deployed`
   * is null if it can no longer be played. `urgent` says that it broke a limit which the offer keeps.
   */
  screen(
    proposal: Decision,
    deployed: Decision | null,
    now: Stage,
    known: Stage
  ): { offer: Decision; urgent: boolean } {
    const costs = this.remember(known)
    const { gauges } = known
    const sound = deployed && gauges.keepsLimits(deployed) ? deployed : null
    const urgent = deployed !== null && !sound
    const concepts = now.service.situation()?.concepts
    if (!concepts || gauges.keepsLimits(proposal)) return { offer: proposal, urgent }

    const search = searchOn(
      known,
      concepts,
      { totals: costs, revisit: () => [known].values() },
      gauges.limited.map((gauge) => gauge.bound([gauge.weights()], 0)),
      sound ? WORK.routine : WORK.urgent
    )
    const { decision } = cheapestWithin(search)
    if (!sound) return { offer: decision ?? proposal, urgent: urgent && decision !== null }
    const better = decision && search.costOf(decision) < (1 - WORTH_SWAPPING) * search.costOf(sound)
    return { offer: better ? decision : sound, urgent: false }
  }

  private remember({ problem }: Stage): Float64Array {
    const costs = new Float64Array(problem.family.dimension)
    problem.hindsight.addTo(costs)
    this.state.costs?.forEach((old, c) => (costs[c] = old + NEWEST * (costs[c] - old)))
    this.state = { costs }
    return costs
  }
}
