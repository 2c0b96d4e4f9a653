import type { Replayed } from '../analysis/summary'
import { replayBaselines } from './baselines'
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

export function computeBaselines(stage: Stage, tick: Tick): RunBaselines {
  const overview = overviewOf(stage, tick)
  const { track, candidates } = replayBaselines(stage, overview, tick)
  return { overview, baselines: track, candidates }
}

/** A whole run on one thread and in memory: one case of a study. */
export function replayWhole(setup: RunSetup, tick: Tick, sharedBaselines?: RunBaselines): Replayed {
  const stage = new Stage(setup)
  const laid = sharedBaselines ?? computeBaselines(stage, tick)
  const list = new ChoiceList()
  const upcoming: Replayed['upcoming'] = []
  const tracks = setup.request.learners.map((_, index) => {
    const replay = new LearnerReplay(stage, laid.overview, index)
    const { track, choices } = replay.advance(Infinity, () => {
      tick(replay.trial / stage.times.length)
      return false
    })
    upcoming.push(laid.overview.draws === 'all' ? replay.next() : null)
    const renumber = (number: number): number =>
      Number.isNaN(number) ? NaN : list.numberOf(choices[number])
    return {
      ...track,
      concept: track.concept.map(renumber),
      proposed: track.proposed.map(renumber)
    }
  })
  return { ...laid, stage, tracks, upcoming, choice: (number) => list.choices[number] }
}
