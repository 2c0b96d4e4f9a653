import {
  baselineSteps,
  finishBaselines,
  replayBaselines,
  type Baselines,
  type Replayed
} from './baselines'
import { Environment, type RunSetup } from './environment'
import { LearnerReplay } from './learner-replay'
import { overviewOf, type Overview } from './overview'
import type { ReportProgress } from './progress'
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

export function computeBaselines(
  environment: Environment,
  reportProgress: ReportProgress
): RunBaselines {
  const overview = overviewOf(environment, reportProgress)
  return withOverview(overview, replayBaselines(environment, overview, reportProgress))
}

/** A whole run on one thread and in memory: one case of a study. */
export function replayWhole(
  setup: RunSetup,
  reportProgress: ReportProgress,
  sharedBaselines?: RunBaselines
): Replayed {
  const environment = new Environment(setup)
  const trials = environment.times.length
  const overview = sharedBaselines?.overview ?? overviewOf(environment, reportProgress)
  // The baselines keep step with the first learner, so that each trial is read once for both.
  const steps = baselineSteps(environment, overview)
  if (!sharedBaselines) steps.next()
  const list = new ChoiceList()
  const upcoming: Replayed['upcoming'] = []
  const tracks = setup.request.learners.map((_, index) => {
    const replay = new LearnerReplay(environment, overview, index)
    const { track, choices } = replay.advance(Infinity, () => {
      if (index === 0 && !sharedBaselines) steps.next()
      reportProgress(replay.trial / trials)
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
    sharedBaselines ?? withOverview(overview, finishBaselines(steps, trials, reportProgress))
  return {
    overview,
    baselines,
    candidates,
    environment,
    tracks,
    upcoming,
    choice: (number) => list.choices[number]
  }
}
