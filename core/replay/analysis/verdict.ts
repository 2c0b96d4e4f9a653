import { LEARNERS } from '../../learners/table'
import { InputError } from '../../model/errors'
import { isOfWorstLink } from '../../model/measures'
import { PROBLEMS } from '../../model/problems'
import type { ProblemName } from '../../model/question'
import type { Choice, LearnerResult, Period, Verdict } from '../../model/results'
import {
  formatCount,
  formatGain,
  formatList,
  formatNumber,
  formatPercent,
  formatTime
} from '../../model/wording'
import type { Overview } from '../trials/overview'
import type { Stage } from '../trials/stage'
import { deployedCost, total, type BaselineTrack, type LearnerTrack } from '../trials/tracks'
import { namedChoice, namingOf, summariseChoice } from './choice-names'
import { dailyRate, gainBetween, gainOver } from './stats'
import { pricedTrials, unpricedTrials, unreachableTrials, whyUnpriced } from './unpriced'

export const REPLAY_CAVEAT =
  'This is a replay: it assumes that moving traffic would not have changed the costs in the log.'

/** Where savings do not follow from the figures beside them, says why. */
export const congestionNotes = (problem: ProblemName, { measure }: Period): string[] =>
  isOfWorstLink(measure) || PROBLEMS[problem].addsLoad
    ? [
        "Savings and totals are of a congestion cost that rises steeply with load. An interval's figure is the busiest link in use."
      ]
    : []

/** A change request is worth raising for this share of today's cost. */
const WORTH_A_CHANGE = 0.02
/** Changing again and again must beat the better fixed choice by this share. */
const WORTH_ADAPTING = 0.05

/** Characters for a choice, so that the verdict stays a sentence. */
const ROOM = 100
const LINKS_IN_A_SENTENCE = 4

export interface Evidence {
  stage: Stage
  overview: Overview
  baselines: BaselineTrack
  tracks: LearnerTrack[]
  learners: LearnerResult[]
}

const briefly = ({ stage, overview }: Evidence, choice: Choice): string =>
  summariseChoice(namingOf(stage, overview), choice, ROOM)

/** Where today's routing is free, every gain is 0, also that of something dearer. */
const saves = (gain: number, today: number): string =>
  today === 0 ? 'has nothing to save' : formatGain(gain)

function savesInBoth(whole: string, later: string): string {
  return whole === later
    ? `${whole}, over the whole log and in its second half`
    : `${whole} over the whole log, and ${later} in its second half`
}

function changeRate({ stats }: LearnerResult): string {
  if (stats.changes === null) return 'changes not counted'
  if (stats.changesPerDay === null) return `${formatCount(stats.changes, 'change')} in all`
  return `${formatCount(dailyRate(stats.changesPerDay), 'change')} a day`
}

/** The adaptive learner whose deployed decisions cost least. */
function bestAdaptive({ baselines, tracks, learners }: Evidence, later: number): Verdict['adapt'] {
  const gains = learners.flatMap(({ name }, learner) => {
    if (!LEARNERS[name].adaptive) return []
    const cost = deployedCost(tracks[learner])
    const gainFrom = (trial: number): number => gainBetween(baselines.static_cost, cost, trial) ?? 0
    return { learner, gain: gainFrom(0), laterGain: gainFrom(later) }
  })
  return gains.reduce<Verdict['adapt']>(
    (best, next) => (best && best.gain >= next.gain ? best : next),
    null
  )
}

function checkedPin({ stage, overview, baselines }: Evidence): Verdict['pin'] {
  const { pin } = overview
  if (!pin) return null
  return {
    choice: namedChoice({ stage, overview }, pin.decision),
    gain: gainBetween(baselines.static_cost, baselines.pinned_cost, pin.checkedFrom) ?? 0,
    checkedFrom: stage.times[pin.checkedFrom]
  }
}

function reasonsFor(
  evidence: Evidence,
  pin: Verdict['pin'],
  adapt: Verdict['adapt'],
  noun: string
): string[] {
  const { stage, overview, baselines, learners } = evidence
  const { period } = stage.setting.table
  const today = total(baselines.static_cost)
  const todayLater = total(baselines.static_cost.subarray(overview.pin?.checkedFrom))
  const ceiling = gainBetween(baselines.static_cost, baselines.clairvoyant_cost)
  return [
    adapt
      ? `Adapting with ${learners[adapt.learner].label} ${savesInBoth(saves(adapt.gain, today), saves(adapt.laterGain, todayLater))} (${changeRate(learners[adapt.learner])}).`
      : 'This run has no adaptive learner, so it cannot say whether adapting pays.',
    pin
      ? `The best ${noun} of the first half (${briefly(evidence, pin.choice)}) ${saves(pin.gain, todayLater)} when checked from ${formatTime(pin.checkedFrom, period)} on.`
      : `The log is too short to choose a ${noun} on one part and check it on another.`,
    `With perfect foresight the saving over the whole log would be ${formatPercent(ceiling)}.`,
    ...(unpricedTrials(evidence) > 0
      ? [
          `These savings are of the ${formatCount(pricedTrials(evidence), 'interval')} in which today's routing can be priced. In the other ${formatNumber(unpricedTrials(evidence))} it ${whyUnpriced(evidence, LINKS_IN_A_SENTENCE)}.`
        ]
      : []),
    ...congestionNotes(stage.setting.request.question.problem, period)
  ]
}

/** A sum skips what is not a number, and every comparison with an overflow is false. */
function requireTotals({ overview, baselines, tracks }: Evidence): void {
  const { static_cost, best_fixed_cost, clairvoyant_cost, pinned_cost } = baselines
  const addsUp = (costs: Float64Array): boolean => Number.isFinite(total(costs))
  const isWhole = (costs: Float64Array): boolean =>
    addsUp(costs) && costs.filter(Number.isFinite).length === overview.playableTrials
  // Today's routing, and whatever falls back on it, may be unpriced in a playable trial.
  const partial = [static_cost, best_fixed_cost, pinned_cost]
  if (!partial.every(addsUp) || ![clairvoyant_cost, ...tracks.map(deployedCost)].every(isWhole))
    throw new InputError('the costs are too large to add up, so there can be no verdict')
}

/** For a log that never prices today's routing where a change would be checked. */
function cannotTell(evidence: Evidence): Pick<Verdict, 'headline' | 'reasons'> {
  const when = pricedTrials(evidence) > 0 ? 'in the second half of the log ' : ''
  return {
    headline: `Cannot tell: ${when}today's routing ${whyUnpriced(evidence, LINKS_IN_A_SENTENCE)}.`,
    reasons: [
      "Without today's cost no change can be shown to pay, and today's routing cannot be shown to be the best."
    ]
  }
}

/** Pinning and adapting are compared on the second half of the log, which did not choose the pin. */
export function judge(evidence: Evidence): Verdict {
  requireTotals(evidence)
  const { stage, overview, learners } = evidence
  const unchanged = {
    action: 'leave' as const,
    gain: 0,
    changesPerDay: stage.setting.table.period.clock === 'step' ? null : 0,
    caveat: REPLAY_CAVEAT
  }
  if (unreachableTrials(evidence) === stage.times.length) {
    const reasons = overview.cutOff.length ? [`Cut off: ${formatList(overview.cutOff)}.`] : []
    return {
      ...unchanged,
      headline: `No choice helps: ${stage.problem.whenUnplayable} in this scenario.`,
      reasons,
      pin: null,
      adapt: null
    }
  }
  const { noun } = PROBLEMS[stage.setting.request.question.problem]
  const pin = checkedPin(evidence)
  if (pricedTrials(evidence, overview.pin?.checkedFrom) === 0)
    return { ...unchanged, ...cannotTell(evidence), pin, adapt: null }
  const adapt = bestAdaptive(evidence, overview.pin?.checkedFrom ?? 0)
  const common = { ...unchanged, pin, adapt, reasons: reasonsFor(evidence, pin, adapt, noun) }

  const bestFixedLeft = 1 - Math.max(0, pin?.gain ?? 0)
  if (
    pin &&
    adapt &&
    adapt.gain >= WORTH_A_CHANGE &&
    gainOver(bestFixedLeft, 1 - adapt.laterGain) >= WORTH_ADAPTING
  ) {
    const learner = learners[adapt.learner]
    const headline = `Adapt: ${learner.label} would have cut today's cost by ${formatPercent(adapt.gain)} (${changeRate(learner)}).`
    return {
      ...common,
      action: 'adapt',
      headline,
      gain: adapt.gain,
      changesPerDay: learner.stats.changesPerDay
    }
  }
  if (pin && pin.gain >= WORTH_A_CHANGE) {
    const headline = `Pin this ${noun}: ${briefly(evidence, pin.choice)}. That one change would have cut today's cost by ${formatPercent(pin.gain)}.`
    return { ...common, action: 'pin', headline, gain: pin.gain }
  }
  let cause = "nothing in this run beats today's routing by enough to be worth a change"
  if (!pin) cause = 'the log is too short to show that a change would pay'
  else if (adapt && adapt.gain >= WORTH_A_CHANGE) {
    cause =
      adapt.gain >= WORTH_ADAPTING
        ? "adapting's gain did not hold in the second half of the log"
        : `adapting saves only ${formatPercent(adapt.gain)}, too little for repeated changes`
  }
  return { ...common, headline: `Leave it: ${cause}.` }
}
