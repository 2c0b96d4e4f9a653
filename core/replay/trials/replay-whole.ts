import type { Replayed } from '../analysis/summary'
import { replayBaselines } from './baselines'
import type { Tick } from './control'
import { LearnerReplay } from './learner-replay'
import { overviewOf, type Overview } from './overview'
import { Stage, type Setting } from './stage'
import { DecisionList, type BaselineTrack, type CandidateTrack } from './tracks'

/** The part of a run that no learner affects. */
export interface Groundwork {
  overview: Overview
  baselines: BaselineTrack
  candidates: CandidateTrack[]
}

export function layGroundwork(stage: Stage, tick: Tick): Groundwork {
  const overview = overviewOf(stage, tick)
  const { track, candidates } = replayBaselines(stage, overview, tick)
  return { overview, baselines: track, candidates }
}

/** A whole run on one thread and in memory: one case of a study. */
export function replayWhole(setting: Setting, tick: Tick, groundwork?: Groundwork): Replayed {
  const stage = new Stage(setting)
  const laid = groundwork ?? layGroundwork(stage, tick)
  const list = new DecisionList()
  const upcoming: Replayed['upcoming'] = []
  const tracks = setting.request.learners.map((_, index) => {
    const replay = new LearnerReplay(stage, laid.overview, index)
    const { track, decisions } = replay.advance(Infinity, () => {
      tick(replay.trial / stage.times.length)
      return false
    })
    upcoming.push(laid.overview.draws === 'all' ? replay.next() : null)
    const renumber = (number: number): number =>
      Number.isNaN(number) ? NaN : list.numberOf(decisions[number])
    return {
      ...track,
      concept: track.concept.map(renumber),
      proposed: track.proposed.map(renumber)
    }
  })
  return { ...laid, stage, tracks, upcoming, decision: (number) => list.decisions[number] }
}
