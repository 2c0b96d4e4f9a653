import { LEARNERS } from '../../learners/table'
import { PROBLEMS } from '../../model/problems'
import type { Choice, IntervalStats, LearnerResult } from '../../model/results'
import type { Candidate, Slot, Span } from '../../model/verdict'
import { formatGain, formatPercent } from '../../model/wording'
import { namedChoice, namingOf, summariseChoice } from '../analysis/choice-names'
import { gainBetween, intervalStats, learnerOutcomes, type Outcomes } from '../analysis/stats'
import type { Replayed } from '../analysis/summary'
import { keeps } from '../limits/misses'
import { standingOf, type Standing } from '../limits/standing'
import { mainPinOf, type FixedChange } from '../trials/candidates'
import { loadOn } from '../trials/starting-point'
import { clockTime } from '../trials/timetable'
import { changesOf, columnIn, deployedCost, total, type MeasureColumns } from '../trials/tracks'
import { blindness, fixedCoverageCheck, learnerCoverageCheck } from './coverage'
import { mostTelling, type Finding } from './finding'
import { testClaim, WORTH_A_CHANGE, type Claim } from './saving-checks'
import { Savings } from './savings'
import { fixedFlapsCheck, learnerFlapsCheck, slaCheck } from './service-checks'

// Puts every candidate of a run through the checks.

/** Changing again and again must beat whatever is simpler by this share. */
export const WORTH_ADAPTING = 0.05
/** The chance that a run of mere noise is found to have a saving. Its candidates share it. */
const CHANCE_OF_A_RUN = 0.01
/** How many rows of a survey of mere noise may be expected to have one, however many it has. */
const FALSE_ROWS = 0.5
/** Characters for a choice, so that the verdict stays a sentence. */
const ROOM = 100

export interface Judged extends Replayed {
  learners: LearnerResult[]
  /** The first trial of the second half. */
  later: number
}

type Subject = Pick<Candidate, 'label'> &
  (
    | Pick<Extract<Candidate, { kind: 'pin' }>, 'kind' | 'choice' | 'backup'>
    | Pick<Extract<Candidate, { kind: 'timetable' }>, 'kind' | 'slots'>
    | Pick<Extract<Candidate, { kind: 'learner' }>, 'kind' | 'learner'>
  )

/** A change, as its tracks show it. */
interface Contender {
  subject: Subject
  /** For the middle of a sentence: "pinning A → C → D". */
  doing: string
  /** It is today's routing under another name, so it has no chance of a false saving. */
  isToday: boolean
  /** It is the cheapest pin, which the search passed over for one that keeps the limits better. */
  passedOver?: boolean
  costs: Float64Array
  outcomes: Outcomes
  track: MeasureColumns & { slot?: Float64Array }
  flaps: Finding
  coverage: Finding
}

export interface Weighed extends Pick<Contender, 'doing' | 'isToday' | 'costs'> {
  candidate: Candidate
  findings: Finding[]
  /** Null if it passes every check. */
  stop: Finding | null
  /** Its `cures` are those that the evidence supports. */
  standing: Standing
}

export const briefly = ({ stage, overview }: Replayed, choice: Choice): string =>
  summariseChoice(namingOf(stage, overview), choice, ROOM)

export const nounOf = ({ stage }: Replayed): string =>
  PROBLEMS[stage.setting.request.question.problem].noun

export function spanFrom({ stage }: Replayed, trial: number): Span {
  const { end, interval } = stage.setting.table.period
  return { from: stage.times[trial], until: end + interval }
}

export function laterStats(run: Judged, { figures, changed, forced }: Outcomes): IntervalStats {
  const { times, setting } = run.stage
  const [later, from] = [run.later, times[run.later]]
  const outcomes = {
    figures: figures.subarray(later),
    changed: changed?.subarray(later),
    forced: forced?.subarray(later)
  }
  const period = { ...setting.table.period, start: from }
  return intervalStats(outcomes, times.subarray(later), period, setting.request.sla)
}

export function describeSlots(run: Replayed, slots: Slot[]): string {
  const parts = slots.map(
    ({ from, choice, today }) =>
      `${today ? `today's ${nounOf(run)}` : briefly(run, choice)} from ${from}`
  )
  return parts.join(', then ')
}

function fixedContender(run: Judged, change: FixedChange, index: number): Contender {
  const { stage, overview, baselines } = run
  const track = run.candidates[index]
  const forced = changesOf(track.down)
  const bySlot = changesOf(track.slot)
  const decisions =
    change.kind === 'pin'
      ? [change.pin.decision]
      : change.slots.flatMap((one) => one.decision ?? [])
  const common = {
    costs: track.cost,
    outcomes: { figures: track.figure, forced, changed: forced.map((is, t) => is || bySlot[t]) },
    track,
    flaps: fixedFlapsCheck(run, track),
    coverage: fixedCoverageCheck(run, decisions)
  }
  if (change.kind === 'timetable') {
    const slots = change.slots.map(({ minute, decision }) => ({
      from: clockTime(minute),
      choice: namedChoice(run, decision ?? overview.today),
      today: decision === null
    }))
    const label = `Follow a timetable: ${describeSlots(run, slots)}`
    const subject = { kind: change.kind, slots, label }
    return { ...common, subject, doing: 'following a timetable', isToday: false }
  }
  const { decision } = change.pin
  const choice = namedChoice(run, decision)
  const backup = decision.backup && namedChoice(run, decision.backup)
  const name = briefly(run, choice)
  const [ours, today] = [decision, overview.today].map((one) => loadOn(stage, one))
  return {
    ...common,
    subject: { kind: 'pin', choice, ...(backup && { backup }), label: `Pin ${name}` },
    doing: `pinning ${name}`,
    passedOver: index < mainPinOf(overview),
    // A scenario may move today's routing, and leave the pin where it was.
    isToday:
      ours.every((share, arc) => Math.abs(share - today[arc]) < 1e-9) &&
      Math.abs(gainBetween(baselines.static_cost, track.cost, run.later) ?? 0) < WORTH_A_CHANGE
  }
}

function learnerContender(run: Judged, learner: number): Contender {
  const track = run.tracks[learner]
  const { filledShare, lastChoice } = run.learners[learner]
  const what = `the ${nounOf(run)} as readings arrive`
  return {
    subject: { kind: 'learner', learner, label: `Change ${what}` },
    doing: `changing ${what}`,
    isToday: false,
    costs: deployedCost(track),
    outcomes: learnerOutcomes(track, run.overview.draws),
    track,
    flaps: learnerFlapsCheck(run, track),
    coverage: learnerCoverageCheck(run, filledShare, lastChoice.arcs)
  }
}

/** 1 where today's routing is outside a limit that the change cures, less 1 where the change misses one. */
function breachesAvoided(
  { baselines }: Judged,
  track: MeasureColumns,
  { cures }: Standing
): Float64Array {
  const columns = cures.map(({ limit: { measure, limit } }) => ({
    today: baselines[columnIn('static_figure', measure)],
    ours: track[columnIn('figure', measure)],
    limit: limit ?? Infinity
  }))
  return baselines.clairvoyant_cost.map((playable, t) => {
    if (Number.isNaN(playable)) return NaN
    const broken = columns.some(({ today, limit }) => today[t] > limit && !keeps(today[t], limit))
    return Number(broken) - Number(columns.some(({ ours, limit }) => !keeps(ours[t], limit)))
  })
}

function weigh(run: Judged, contender: Contender, chance: number): Weighed {
  const { stage, overview, baselines, later } = run
  const { subject, doing, isToday, costs, outcomes, track, passedOver } = contender
  const { period } = stage.setting.table
  const today = baselines.static_cost
  const learns = subject.kind === 'learner'
  // A learner never saw the future, so the whole log tests it.
  const span = spanFrom(run, learns ? 0 : later)
  const savingsOf = (saved: Float64Array, base: Float64Array): Savings =>
    Savings.of(stage.times, saved, base, track.slot)
  const claim: Claim = {
    savings: savingsOf(
      today.map((cost, t) => cost - costs[t]),
      today
    ),
    ...{ span, later: spanFrom(run, later), chance, daily: subject.kind === 'timetable' },
    worth: learns ? WORTH_ADAPTING : WORTH_A_CHANGE,
    says: total(today) > 0 ? formatGain : () => 'has nothing to save'
  }
  const { gain, range, findings: ofCost } = testClaim(claim, period)

  // A learner's first choice comes before any reading, so it cannot know what keeps a limit.
  const informed = baselines.clairvoyant_cost.findIndex((cost) => !Number.isNaN(cost)) + 1
  const { measures } = stage.gauges
  const standing = standingOf(
    { measures, overview, baselines },
    track,
    'figure',
    learns ? informed : 0
  )
  const ofCure =
    standing.cures.length > 0 &&
    testClaim(
      {
        ...claim,
        savings: savingsOf(
          breachesAvoided(run, track, standing),
          today.map(() => 1)
        ),
        worth: WORTH_A_CHANGE,
        says: (share) =>
          `avoids a breach of the limits in ${formatPercent(Math.max(0, share))} of the intervals`
      },
      period
    ).findings
  const cures = ofCure && !mostTelling(ofCure)
  const findings = [
    ...(ofCure && (cures || gain < claim.worth) ? ofCure : ofCost),
    ...slaCheck(run, outcomes.figures, standing, { later, passedOver }),
    contender.flaps,
    blindness(run, later) ?? contender.coverage
  ]
  return {
    candidate: {
      ...{ ...subject, gain, range, period: span, checks: checksOf(findings) },
      later: { gain: gainBetween(today, costs, later) ?? 0, stats: laterStats(run, outcomes) }
    },
    ...{ doing, isToday, costs, findings, stop: mostTelling(findings) },
    standing: cures ? standing : { ...standing, cures: [] }
  }
}

export const checksOf = (findings: Finding[]): Candidate['checks'] =>
  findings.map(({ name, passed, detail }) => ({ name, passed, detail }))

/** The overview's candidates, then the adaptive learners. The chances are shared as Bonferroni did. */
export function weighAll(run: Judged): Weighed[] {
  const { stage, overview, learners } = run
  // What a learner picks has no backup.
  const adaptive = learners.flatMap(({ name }, learner) =>
    LEARNERS[name].adaptive && !stage.problem.cheapestPair ? learner : []
  )
  const contenders = [
    ...(overview.candidates ?? []).map((change, i) => fixedContender(run, change, i)),
    ...adaptive.map((learner) => learnerContender(run, learner))
  ]
  const chance = Math.min(CHANCE_OF_A_RUN, FALSE_ROWS / (stage.setting.request.cases ?? 1))
  // The first pin is the likeliest to be advised, so it gets half of the chance.
  const others = contenders.slice(1).filter(({ isToday }) => !isToday).length
  const left = contenders.length > 0 && contenders[0].isToday ? chance : chance / 2
  return contenders.map((contender, i) =>
    weigh(run, contender, i === 0 ? chance / (others > 0 ? 2 : 1) : left / Math.max(1, others))
  )
}
