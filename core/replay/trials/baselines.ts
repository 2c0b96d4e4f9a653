import { NO_DECISION, sameDecision, type Decision } from '../problems/problem'
import type { Tick } from './control'
import type { Overview } from './overview'
import type { Stage } from './stage'
import { BASELINE_COLUMNS, BASELINE_FIGURES, emptyTrack, type BaselineTrack } from './tracks'

/** The cheapest decision of this trial. It keeps `previous` on a tie, and so changes no more than it must. */
export function clairvoyantAfter(stage: Stage, previous: Decision | null): Decision | null {
  const { service, pricing, problem } = stage
  const concepts = service.situation()?.concepts
  if (!concepts) return previous
  const cheapest = problem.hindsight.cheapest(concepts)
  if (!previous || !service.allows(previous)) return cheapest
  const tied =
    sameDecision(previous, cheapest) ||
    pricing.cost(previous) <= pricing.cost(cheapest) * (1 + 1e-12)
  return tied ? previous : cheapest
}

/** The baselines just before `trial`: their choices in the last playable one. */
export interface BaselineCheckpoint {
  trial: number
  clairvoyant: Decision | null
  routing: Decision | null
}

export interface Baselines {
  /** It has a row for every trial, but those before `from` are empty. */
  track: BaselineTrack
  from: number
  /** Where the overview is settled. */
  checkpoint: BaselineCheckpoint
}

export function replayBaselines(
  stage: Stage,
  overview: Overview,
  tick: Tick,
  start: BaselineCheckpoint = { trial: 0, clairvoyant: null, routing: null }
): Baselines {
  const { service, today, pins, pricing, gauges } = stage
  const trials = stage.times.length
  const track = emptyTrack(BASELINE_COLUMNS, trials, gauges.columnsFor(BASELINE_FIGURES))
  let { clairvoyant, routing } = start
  let checkpoint = start
  for (let trial = start.trial; trial < trials; trial++) {
    tick(trial / trials)
    if (trial === overview.settled?.scan.trial) checkpoint = { trial, clairvoyant, routing }
    const next = clairvoyantAfter(stage.seek(trial), clairvoyant)
    if (!service.situation() || !next) continue
    const outcomes = {
      static: today.outcome(),
      best_fixed: pins.outcome(overview.bestFixed),
      clairvoyant: pricing.outcome(next)
    }
    track.static_cost[trial] = outcomes.static.cost
    track.static_figure[trial] = outcomes.static.figure
    track.best_fixed_cost[trial] = pins.benchmarkCost(overview.bestFixed)
    track.best_fixed_figure[trial] = outcomes.best_fixed.figure
    track.clairvoyant_cost[trial] = outcomes.clairvoyant.cost
    track.clairvoyant_figure[trial] = outcomes.clairvoyant.figure
    if (overview.pin) track.pinned_cost[trial] = pins.outcome(overview.pin.decision).cost
    if (gauges.all.length > 0) {
      gauges.record(track, 'static_figure', trial, today.carrying())
      gauges.record(track, 'best_fixed_figure', trial, pins.carrying(overview.bestFixed))
      gauges.record(track, 'clairvoyant_figure', trial, next)
      gauges.record(
        track,
        'pinned_figure',
        trial,
        overview.pin && pins.carrying(overview.pin.decision)
      )
    }
    track.best_fixed_out[trial] = Number(!service.allows(overview.bestFixed))
    track.clairvoyant_changed[trial] = Number(clairvoyant !== null && next !== clairvoyant)
    const routed = today.decision() ?? NO_DECISION
    track.static_changed[trial] = Number(routing !== null && !sameDecision(routing, routed))
    clairvoyant = next
    routing = routed
  }
  if (trials === overview.settled?.scan.trial) checkpoint = { trial: trials, clairvoyant, routing }
  return { track, from: start.trial, checkpoint }
}
