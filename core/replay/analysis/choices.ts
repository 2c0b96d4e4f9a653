import type { Choice, RunResult } from '../../model/results'
import { changesOf, type LearnerTrack } from '../trials/tracks'

interface Tally {
  concept: number
  trials: number
  firstTrial: number
}

/** What a learner deployed, most often first. */
export function tallyChoices(track: LearnerTrack): Tally[] {
  const tallies = new Map<number, Tally>()
  track.concept.forEach((concept, trial) => {
    if (Number.isNaN(concept)) return
    const tally = tallies.get(concept) ?? { concept, trials: 0, firstTrial: trial }
    tally.trials++
    tallies.set(concept, tally)
  })
  return [...tallies.values()].sort((a, b) => b.trials - a.trials)
}

export function changedTrials(track: LearnerTrack): Int32Array {
  const changed = changesOf(track.concept)
  return Int32Array.from(changed.keys()).filter((trial) => changed[trial] === 1)
}

/** What the network would carry now, had the verdict been followed. */
export function recommendedChoice({ verdict, learners, static: today }: RunResult): Choice {
  if (verdict.action === 'adapt' && verdict.adapt) {
    const { next, lastChoice } = learners[verdict.adapt.learner]
    return next?.choice ?? lastChoice
  }
  return verdict.action === 'pin' && verdict.pin ? verdict.pin.choice : today.choice
}
