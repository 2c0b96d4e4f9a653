import type { DescribedChoice } from '../../model/figures'
import type { RunResult } from '../../model/results'
import { LocalTime } from '../costs/local-time'
import { spread, type Choice } from '../problems/problem'
import type { Environment } from '../trials/environment'
import { clockTime } from '../trials/timetable'
import type { LearnerTrack } from '../trials/tracks'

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

export const changedTrials = ({ changed }: LearnerTrack): Int32Array =>
  Int32Array.from(changed.keys()).filter((trial) => changed[trial] === 1)

/** For what needs one route, where a learner has stayed on today's equal-cost routes: the shortest of them. */
export function singleChoice({ problem, setup }: Environment, choice: Choice): DescribedChoice {
  if (!choice.shares || setup.request.question.problem !== 'path') return problem.describe(choice)
  const usage = spread(choice, new Float64Array(problem.family.dimension))
  const routes = problem.family.restrict(Uint8Array.from(usage, Math.ceil))
  return problem.describe(routes ? { components: routes.cheapest(usage.fill(1)) } : choice)
}

/** What the network would carry now, had the verdict been followed. */
export function recommendedChoice({
  verdict,
  learners,
  static: today,
  period
}: RunResult): DescribedChoice {
  if (verdict.timetable) {
    const now = clockTime(new LocalTime(period).minuteOf(period.end + period.interval))
    const slots = verdict.timetable
    return (slots.findLast(({ from }) => from <= now) ?? slots[slots.length - 1]).choice
  }
  if (verdict.action === 'adapt' && verdict.adapt) {
    const { next, lastChoice } = learners[verdict.adapt.learner]
    return next?.choice ?? lastChoice
  }
  return verdict.action === 'pin' && verdict.pin ? verdict.pin.choice : today.choice
}
