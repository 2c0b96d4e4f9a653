import { LEARNERS } from '../../learners/table'
import { InputError } from '../../model/errors'
import { isOfWorstLink } from '../../model/measures'
import { PROBLEMS } from '../../model/problems'
import type { ProblemName } from '../../model/question'
import type { Choice, LearnerResult, Period } from '../../model/results'
import type { Verdict } from '../../model/verdict'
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
import {
  countFinite,
  deployedCost,
  total,
  type BaselineTrack,
  type LearnerTrack
} from '../trials/tracks'
import { namedChoice, namingOf, summariseChoice } from './choice-names'
import { LimitReview, type Candidate } from './limit-review'
import { dailyRate, gainBetween, gainOver, statsInMeasures } from './stats'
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
/** A gain says little of the log if it rests on no more than this share of it. */
const LEAST_PRICED = 0.1

/** Characters for a choice, so that the verdict stays a sentence. */
const ROOM = 100
const LINKS_IN_A_SENTENCE = 4

type Change = Candidate & { gain: number }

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

/** Of the adaptive learners that stand best with the limits, the one that cost least as deployed. */
function bestAdaptive(
  { baselines, tracks, learners }: Evidence,
  later: number,
  review: LimitReview
): Verdict['adapt'] {
  const gains = learners.flatMap(({ name }, learner) => {
    if (!LEARNERS[name].adaptive) return []
    const cost = deployedCost(tracks[learner])
    const gainFrom = (trial: number): number => gainBetween(baselines.static_cost, cost, trial) ?? 0
    return { learner, gain: gainFrom(0), laterGain: gainFrom(later) }
  })
  const rank = ({ learner }: { learner: number }): number => {
    const { breach, cures } = review.learners[learner]
    return breach ? -1 : cures.length
  }
  return gains.sort((one, other) => rank(other) - rank(one) || other.gain - one.gain)[0] ?? null
}

function checkedPin({ stage, overview, baselines }: Evidence): Verdict['pin'] {
  const { pin } = overview
  if (!pin) return null
  return {
    choice: namedChoice({ stage, overview }, pin.decision),
    gain: gainBetween(baselines.static_cost, baselines.pinned_cost, pin.checkedFrom) ?? 0,
    checkedFrom: stage.times[pin.checkedFrom],
    ...statsInMeasures(stage.gauges.measures, baselines, baselines, 'pinned_figure'),
    ...(pin.limits && { keepsLimits: pin.limits.kept, exact: pin.limits.exact })
  }
}

function reasonsFor(
  evidence: Evidence,
  pin: Verdict['pin'],
  adapt: Verdict['adapt'],
  noun: string,
  review: LimitReview
): string[] {
  const { stage, overview, baselines, learners } = evidence
  const { period } = stage.setting.table
  const today = total(baselines.static_cost)
  const todayLater = total(baselines.static_cost.subarray(overview.pin?.checkedFrom))
  const ceiling = gainBetween(baselines.static_cost, baselines.clairvoyant_cost)
  const limited = stage.gauges.limited.length > 0
  const within = overview.pin?.limits?.kept ? ' within the limits' : ''
  return [
    ...review.todaysReasons(),
    adapt
      ? `Adapting with ${learners[adapt.learner].label} ${savesInBoth(saves(adapt.gain, today), saves(adapt.laterGain, todayLater))} (${changeRate(learners[adapt.learner])}).`
      : 'This run has no adaptive learner, so it cannot say whether adapting pays.',
    ...(adapt ? review.reasonsOf(review.learners[adapt.learner]) : []),
    pin
      ? `The best ${noun} of the first half${within} (${briefly(evidence, pin.choice)}) ${saves(pin.gain, todayLater)} when checked from ${formatTime(pin.checkedFrom, period)} on.`
      : `The log is too short to choose a ${noun} on one part and check it on another.`,
    ...review.pinReasons((decision) => briefly(evidence, stage.problem.describe(decision))),
    `With perfect foresight${limited ? ' and no limits' : ''} the saving over the whole log would be ${formatPercent(ceiling)}.`,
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
    addsUp(costs) && countFinite(costs) === overview.playableTrials
  // Today's routing, and whatever falls back on it, may be unpriced in a playable trial.
  const partial = [static_cost, best_fixed_cost, pinned_cost]
  if (!partial.every(addsUp) || ![clairvoyant_cost, ...tracks.map(deployedCost)].every(isWhole))
    throw new InputError('the costs are too large to add up, so there can be no verdict')
}

/** When today's routing is unpriced, if that leaves too little to check a change on. Empty is always. */
function blindSpan(evidence: Evidence): string | null {
  const from = evidence.overview.pin?.checkedFrom
  const [priced, pricedLater] = [pricedTrials(evidence), pricedTrials(evidence, from)]
  const later = countFinite(evidence.baselines.clairvoyant_cost.subarray(from))
  if (priced === 0) return ''
  if (priced <= LEAST_PRICED * (priced + unpricedTrials(evidence)))
    return 'in nearly all of the log '
  if (pricedLater > LEAST_PRICED * later) return null
  return `in ${pricedLater > 0 ? 'nearly all of ' : ''}the second half of the log `
}

function cannotTell(evidence: Evidence, when: string): Pick<Verdict, 'headline' | 'reasons'> {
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
  const review = new LimitReview(evidence)
  const blind = blindSpan(evidence)
  if (blind !== null) {
    const { headline, reasons } = cannotTell(evidence, blind)
    return {
      ...unchanged,
      undecided: true,
      headline,
      reasons: [...reasons, ...review.todaysReasons()],
      pin,
      adapt: null
    }
  }
  const adapt = bestAdaptive(evidence, overview.pin?.checkedFrom ?? 0, review)
  const common = {
    ...unchanged,
    pin,
    adapt,
    reasons: reasonsFor(evidence, pin, adapt, noun, review)
  }

  const changes = [
    pin && { ...review.pin, gain: pin.gain },
    adapt && { ...review.learners[adapt.learner], gain: adapt.gain }
  ]
  // Where a change keeps a limit that today's routing breaks, leaving it is no rival, however cheap.
  const mostCures = pin ? Math.max(...changes.map((change) => change?.cures.length ?? 0)) : 0
  const mustChange = mostCures > 0
  const pays = (change: Change | null): change is Change =>
    change !== null && change.gain >= WORTH_A_CHANGE
  const [pinning, adapting] = changes.map((change) =>
    (mustChange ? change?.cures.length === mostCures : pays(change) && !change.breach)
      ? change
      : null
  )
  const leftByLeaving = mustChange ? Infinity : 1
  const leftByPinning = pin && (mustChange ? pinning : !review.pin.breach) ? 1 - pin.gain : Infinity
  const bestFixedLeft = Math.min(leftByLeaving, leftByPinning)
  if (pin && adapt && adapting && gainOver(bestFixedLeft, 1 - adapt.laterGain) >= WORTH_ADAPTING) {
    const learner = learners[adapt.learner]
    const { remark, ...note } = review.advising(adapting, adapt.gain)
    const saving = mustChange
      ? ' changes the choice as readings arrive'
      : ` would have cut today's cost by ${formatPercent(adapt.gain)}`
    return {
      ...common,
      ...note,
      action: 'adapt',
      headline: `Adapt: ${learner.label}${saving} (${changeRate(learner)}).${remark}`,
      gain: adapt.gain,
      changesPerDay: learner.stats.changesPerDay
    }
  }
  if (pin && pinning) {
    const { remark, ...note } = review.advising(pinning, pin.gain)
    const saving = mustChange
      ? ''
      : ` That one change would have cut today's cost by ${formatPercent(pin.gain)}.`
    const headline = `Pin this ${noun}: ${briefly(evidence, pin.choice)}.${saving}${remark}`
    return { ...common, ...note, action: 'pin', headline, gain: pin.gain }
  }
  const { cause: limitCause, remark, ...note } = review.leaving(changes.filter(pays))
  let cause = "nothing in this run beats today's routing by enough to be worth a change"
  if (!pin) cause = 'the log is too short to show that a change would pay'
  else if (adapting) {
    cause =
      adapting.gain >= WORTH_ADAPTING
        ? "adapting's gain did not hold in the second half of the log"
        : `adapting saves only ${formatPercent(adapting.gain)}, too little for repeated changes`
  } else cause = limitCause ?? cause
  return { ...common, ...note, headline: `Leave it: ${cause}.${remark}` }
}
