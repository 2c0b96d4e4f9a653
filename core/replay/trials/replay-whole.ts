import type { Replayed } from '../analysis/summary'
import { baselineSteps, finishBaselines, replayBaselines, type Baselines } from './baselines'
import type { Tick } from './control'
import { LearnerReplay } from './learner-replay'
import { overviewOf, type Overview } from './overview'
import { Stage, type RunSetup } from './stage'
import { ChoiceList, type BaselineTrack, type CandidateTrack } from './tracks'

/** The part of a run that no learner affects. */
export interface RunBaselines {
  overview: Overview
  baselines: BaselineTrack
  candidates: CandidateTrack[]
}

const withOverview = (overview: Overview, { track, candidates }: Baselines): RunBaselines => ({
  overview,
  baselines: track,
  candidates
})

export function computeBaselines(stage: Stage, tick: Tick): RunBaselines {
  const overview = overviewOf(stage, tick)
  return withOverview(overview, replayBaselines(stage, overview, tick))
}

/** A whole run on one thread and in memory: one case of a study. */
export function replayWhole(setup: RunSetup, tick: Tick, sharedBaselines?: RunBaselines): Replayed {
  const stage = new Stage(setup)
  const trials = stage.times.length
  const overview = sharedBaselines?.overview ?? overviewOf(stage, tick)
  // The baselines keep step with the first learner, so that each trial is read once for both.
  const steps = baselineSteps(stage, overview)
  if (!sharedBaselines) steps.next()
  const list = new ChoiceList()
  const upcoming: Replayed['upcoming'] = []
  const tracks = setup.request.learners.map((_, index) => {
    const replay = new LearnerReplay(stage, overview, index)
    const { track, choices } = replay.advance(Infinity, () => {
      if (index === 0 && !sharedBaselines) steps.next()
      tick(replay.trial / trials)
      return false
    })
    upcoming.push(overview.draws === 'all' ? replay.next() : null)
    const renumber = (number: number): number =>
      Number.isNaN(number) ? NaN : list.numberOf(choices[number])
    return {
      ...track,
      concept: track.concept.map(renumber),
      proposed: track.proposed.map(renumber)
    }
  })
  const { baselines, candidates } =
    sharedBaselines ?? withOverview(overview, finishBaselines(steps, trials, tick))
  return {
    overview,
    baselines,
    candidates,
    stage,
    tracks,
    upcoming,
    choice: (number) => list.choices[number]
  }
}
