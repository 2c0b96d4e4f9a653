import { NO_CHOICE, sameChoice, type Choice } from '../problems/problem'
import { CandidateRecorder, mainPinOf } from './candidates'
import type { Environment } from './environment'
import type { Overview } from './overview'
import type { ReportProgress } from './progress'
import {
  BASELINE_COLUMNS,
  BASELINE_FIGURES,
  emptyTrack,
  withPinned,
  type BaselineTrack,
  type CandidateTrack,
  type LearnerTrack
} from './tracks'

/** The cheapest choice of this trial. It keeps `previous` on a tie, and so changes no more than it must. */
export function clairvoyantAfter(environment: Environment, previous: Choice | null): Choice | null {
  const { service, pricing, problem } = environment
  const choices = service.situation()?.choices
  if (!choices) return previous
  const cheapest = problem.hindsight.cheapest(choices)
  if (!previous || !service.allows(previous)) return cheapest
  const tied =
    sameChoice(previous, cheapest) || pricing.cost(previous) <= pricing.cost(cheapest) * (1 + 1e-12)
  return tied ? previous : cheapest
}

/** The baselines just before `trial`: their choices in the last playable one. */
export interface BaselineCheckpoint {
  trial: number
  clairvoyant: Choice | null
  routing: Choice | null
}

export interface Baselines {
  /** It has a row for every trial, but those before `from` are empty. */
  track: BaselineTrack
  /** For each of the overview's, and likewise. */
  candidates: CandidateTrack[]
  from: number
  /** Where the overview is settled. */
  checkpoint: BaselineCheckpoint
}

/** Yields the number of each trial before it replays it. */
export function* baselineSteps(
  environment: Environment,
  overview: Overview,
  start: BaselineCheckpoint = { trial: 0, clairvoyant: null, routing: null }
): Generator<number, Baselines> {
  const { service, today, pins, pricing, evaluators } = environment
  const trials = environment.times.length
  const track = emptyTrack(BASELINE_COLUMNS, trials, evaluators.columnsFor(BASELINE_FIGURES))
  const recorder = new CandidateRecorder(environment, overview.candidates ?? [])
  let { clairvoyant, routing } = start
  let checkpoint = start
  for (let trial = start.trial; trial < trials; trial++) {
    yield trial
    if (trial === overview.settled?.scan.trial) checkpoint = { trial, clairvoyant, routing }
    const next = clairvoyantAfter(environment.seek(trial), clairvoyant)
    if (!service.situation() || !next) continue
    const outcomes = {
      static: today.outcome(),
      best_fixed: pins.outcome(overview.bestFixed),
      clairvoyant: pricing.outcome(next)
    }
    track.static_cost[trial] = outcomes.static.cost
    track.static_figure[trial] = outcomes.static.figure
    const fixedCost = outcomes.best_fixed.cost
    track.best_fixed_cost[trial] = Number.isNaN(fixedCost) ? today.standInCost() : fixedCost
    track.best_fixed_figure[trial] = outcomes.best_fixed.figure
    track.clairvoyant_cost[trial] = outcomes.clairvoyant.cost
    track.clairvoyant_figure[trial] = outcomes.clairvoyant.figure
    recorder.record(trial)
    if (evaluators.all.length > 0) {
      evaluators.record(track, 'static_figure', trial, today.carrying())
      evaluators.record(track, 'best_fixed_figure', trial, pins.carrying(overview.bestFixed))
      evaluators.record(track, 'clairvoyant_figure', trial, next)
    }
    track.best_fixed_out[trial] = Number(!service.allows(overview.bestFixed))
    track.clairvoyant_changed[trial] = Number(clairvoyant !== null && next !== clairvoyant)
    const routed = today.choice() ?? NO_CHOICE
    track.static_changed[trial] = Number(routing !== null && !sameChoice(routing, routed))
    clairvoyant = next
    routing = routed
  }
  if (trials === overview.settled?.scan.trial) checkpoint = { trial: trials, clairvoyant, routing }
  const candidates = recorder.tracks
  const pinned = candidates[mainPinOf(overview)]
  return {
    track: pinned ? withPinned(track, pinned) : track,
    candidates,
    from: start.trial,
    checkpoint
  }
}

/** Takes the steps that are left. */
export function finishBaselines(
  steps: Generator<number, Baselines>,
  trials: number,
  reportProgress: ReportProgress
): Baselines {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
    reportProgress(step.value / trials)
  }
}

export const replayBaselines = (
  environment: Environment,
  overview: Overview,
  reportProgress: ReportProgress,
  start?: BaselineCheckpoint
): Baselines =>
  finishBaselines(
    baselineSteps(environment, overview, start),
    environment.times.length,
    reportProgress
  )

/** A run that has been replayed to its end. */
export interface Replayed {
  environment: Environment
  overview: Overview
  baselines: BaselineTrack
  /** For each of the overview's. */
  candidates: CandidateTrack[]
  tracks: LearnerTrack[]
  /** The choice behind a number in a track. */
  choice(number: number): Choice
  /** By learner, where it is known: what it would deploy after the newest reading. */
  upcoming?: (Choice | null)[]
}
