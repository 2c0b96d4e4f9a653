import type { Choice } from '../problems/problem'
import type { Environment } from '../trials/environment'
import type { Search } from './guesses'
import { SHAPES } from './link-usage'
import { brokenBy, cheapestWithin, searchOn } from './search'

/** What a guard remembers of the readings that have arrived. Older ones fade. */
export interface GuardState {
  /** By component: its recent cost. Null before the first readings. */
  costs: Float64Array | null
  /** For each limit, by arc: the weight's recent peak. */
  peaks: Float64Array[]
  /** How often of late what was deployed was not known to keep the limits. */
  alarms: number
}

const leftAfterOne = (halfLife: number): number => 0.5 ** (1 / halfLife)
/** The share of each memory that outlasts an interval. */
const KEPT = { cost: leftAfterOne(6), peak: leftAfterOne(36), alarm: leftAfterOne(144) }
/** Two alarms within a half-life show that one good reading promises little, as in flap damping. */
const WARY_FROM = 1.5
/** One stand-in gives way to another only for this share of its cost, so that noise moves nothing. */
const WORTH_SWAPPING = 0.05
/** For each trial's search. It may try harder where what is deployed has to go. */
const WORK = { routine: 1e5, urgent: 1e6 }

/**
 * Stands between a learner and the damper. While the learner's choice is not known to keep the
 * limits, it offers a stand-in: of the choices that are, the one that has been cheapest of late.
 */
export class Guard {
  state: GuardState = { costs: null, peaks: [], alarms: 0 }

  /**
   * `now` says what is in service, and `known` has the latest readings that have arrived. `deployed`
   * is null if it can no longer be played. `urgent` says that it broke a limit which the offer keeps.
   */
  screen(
    proposal: Choice,
    deployed: Choice | null,
    now: Environment,
    known: Environment
  ): { offer: Choice; urgent: boolean } {
    const { evaluators } = known
    const sound = deployed && evaluators.keepsLimits(deployed) ? deployed : null
    const failing = deployed !== null && !sound
    const { costs, peaks, alarms } = this.remember(known, failing)
    const choices = now.service.situation()?.choices
    if (!choices) return { offer: proposal, urgent: false }

    const resting = sound && known.states.trial % searchPeriod(known) !== 0
    const offerWithin = (wary: boolean): Choice | null => {
      if (!wary && evaluators.keepsLimits(proposal)) return proposal
      const search = searchOn(
        known,
        choices,
        { totals: costs, revisit: () => [known].values() },
        evaluators.limited.map((evaluator, i) =>
          evaluator.bound([wary ? peaks[i] : evaluator.weights()], 0)
        ),
        sound ? WORK.routine : WORK.urgent
      )
      if (wary && !brokenBy(search, proposal)) return proposal
      return resting ? sound : standIn(search, sound)
    }
    const offer = (alarms >= WARY_FROM ? offerWithin(true) : null) ?? offerWithin(false)
    return { offer: offer ?? proposal, urgent: failing && offer !== null }
  }

  private remember(
    { problem, evaluators }: Environment,
    failing: boolean
  ): GuardState & { costs: Float64Array } {
    const { state } = this
    const costs = new Float64Array(problem.family.dimension)
    problem.hindsight.addTo(costs)
    state.costs?.forEach((old, c) => (costs[c] += KEPT.cost * (old - costs[c])))
    // A peak is never below the latest weight, and is unknown where that is.
    const peaks = evaluators.limited.map((evaluator, i) =>
      evaluator.weights().map((weight, arc) => {
        const above = (state.peaks[i]?.[arc] ?? 0) - weight
        return above > 0 && above < Infinity ? weight + KEPT.peak * above : weight
      })
    )
    return (this.state = { costs, peaks, alarms: KEPT.alarm * state.alarms + Number(failing) })
  }
}

/** Every how many trials a better stand-in is looked for. Only a route's search is quick at any size. */
function searchPeriod({ evaluators: { scope } }: Environment): number {
  if (SHAPES[scope.question.problem] === 'route') return 1
  return Math.min(12, Math.ceil(scope.components.length / 16))
}

/** `sound` is deployed, and keeps the limits. */
function standIn(search: Search, sound: Choice | null): Choice | null {
  const { choice } = cheapestWithin(search)
  if (!choice || !sound) return choice ?? sound
  return search.costOf(choice) < (1 - WORTH_SWAPPING) * search.costOf(sound) ? choice : sound
}
