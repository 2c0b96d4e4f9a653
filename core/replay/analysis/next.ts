import type { Next, NextChoice, RunResult } from '../../model/results'
import { capacityBasisOf, DEMANDS_CHANGED } from '../../model/verdict'
import { formatTime } from '../../model/wording'
import { sameChoice } from '../problems/problem'
import type { Replayed } from '../trials/baselines'
import type { LearnerReplay } from '../trials/learner-replay'
import { namedChoice } from './choice-names'
import { recommendedChoice, singleChoice } from './choices'

/** `replay` is of that learner, and has ended. */
export function nextChoiceOf(run: Replayed, learner: number, replay: LearnerReplay): NextChoice {
  const choice = run.upcoming ? run.upcoming[learner] : replay.next()
  if (!choice) return { choice: null, changed: false }
  const last = run.choice(run.tracks[learner].concept[run.overview.lastPlayable])
  const { evaluators } = replay.environment.seek(run.environment.times.length - 1)
  return {
    choice: namedChoice(run, choice),
    links: singleChoice(replay.environment, choice).links,
    changed: !sameChoice(last, choice),
    ...(evaluators.limited.length > 0 && { keepsLimits: evaluators.keepsLimits(choice) })
  }
}

/** A learner's next choice, set beside the verdict, which may well advise against following it. */
export function nextBeside(
  run: { id: number; name: string; behind: boolean; demandsChanged?: boolean },
  result: RunResult,
  learner: number,
  { choice, links = choice?.links ?? [], changed, keepsLimits }: NextChoice
): Next {
  const { verdict, period, scenario } = result
  const { label } = result.learners[learner]
  const advised =
    verdict.action === 'adapt' && !verdict.timetable && verdict.adapt?.learner === learner
  const warnings = [
    run.behind &&
      `The run has not caught up with the newest readings. It covers the log up to ${formatTime(period.end, period)}.`,
    run.demandsChanged && DEMANDS_CHANGED,
    !choice && 'Nothing is in service in the newest interval, so there is nothing to deploy.',
    choice && !advised && `The verdict does not advise following ${label}. ${verdict.headline}`,
    keepsLimits === false && 'On the newest readings, this choice is not known to keep the limits.',
    scenario !== null && `This was chosen under the scenario "${scenario}".`
  ]
  return {
    run: run.id,
    name: run.name,
    learner: label,
    time: period.end + period.interval,
    links,
    changed,
    choice,
    keepsLimits,
    advised,
    verdict: {
      action: verdict.action,
      headline: verdict.headline,
      capacity: capacityBasisOf(verdict),
      choice: advised && choice ? choice : recommendedChoice(result)
    },
    warnings: warnings.filter((warning) => typeof warning === 'string')
  }
}
