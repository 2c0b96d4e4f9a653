import { LEARNERS } from '../../learners/table'
import type { DescribedChoice } from '../../model/figures'
import { PROBLEMS } from '../../model/problems'
import type { LearnerResult } from '../../model/results'
import type { Change, Slot } from '../../model/verdict'
import { namedChoice, namingOf, summariseChoice } from '../analysis/choice-names'
import { gainBetween, learnerOutcomes, type Outcomes } from '../analysis/stats'
import type { Replayed } from '../trials/baselines'
import { mainPinOf, type FixedChange } from '../trials/candidates'
import { sameLoad } from '../trials/starting-point'
import { clockTime } from '../trials/timetable'
import { changesOf, deployedCost, type MeasureColumns } from '../trials/tracks'
import { fixedCoverageCheck, learnerCoverageCheck } from './coverage'
import type { Finding } from './finding'
import { fixedMove, learnerMove, type Capacity } from './moves'
import { WORTH_A_CHANGE } from './saving-checks'
import { fixedFlapsCheck, learnerFlapsCheck } from './service-checks'

// Pins, timetables and learners in one form, so that the same checks serve for all.

/** Characters for a choice, so that the verdict stays a sentence. */
const ROOM = 100

export interface Judged extends Replayed {
  learners: LearnerResult[]
  /** The first trial of the second half. */
  later: number
  capacity: Capacity
}

/** A change, as its tracks show it. */
export interface Contender {
  subject: Change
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
  /** Absent where it cannot be checked. */
  capacity?: Finding
}

export const shortName = ({ environment, overview }: Replayed, choice: DescribedChoice): string =>
  summariseChoice(namingOf(environment, overview), choice, ROOM)

export const nounOf = ({ environment }: Replayed): string =>
  PROBLEMS[environment.setup.request.question.problem].noun

export function describeSlots(run: Replayed, slots: Slot[]): string {
  const parts = slots.map(
    ({ from, choice, today }) =>
      `${today ? `today's ${nounOf(run)}` : shortName(run, choice)} from ${from}`
  )
  return parts.join(', then ')
}

function fixedContender(run: Judged, change: FixedChange, index: number): Contender {
  const { environment, overview, baselines } = run
  const track = run.candidates[index]
  const forced = changesOf(track.down)
  const bySlot = changesOf(track.slot)
  const choices =
    change.kind === 'pin' ? [change.pin.choice] : change.slots.flatMap((one) => one.choice ?? [])
  const common = {
    costs: track.cost,
    outcomes: { figures: track.figure, forced, changed: forced.map((is, t) => is || bySlot[t]) },
    track,
    flaps: fixedFlapsCheck(run, track),
    coverage: fixedCoverageCheck(run, choices),
    capacity: run.capacity.check?.(fixedMove(run, index))
  }
  if (change.kind === 'timetable') {
    const slots = change.slots.map(({ minute, choice }) => ({
      from: clockTime(minute),
      choice: namedChoice(run, choice ?? overview.today),
      today: choice === null
    }))
    const label = `Follow a timetable: ${describeSlots(run, slots)}`
    const subject = { kind: change.kind, slots, label }
    return { ...common, subject, doing: 'following a timetable', isToday: false }
  }
  const pinned = change.pin.choice
  const choice = namedChoice(run, pinned)
  const backup = pinned.backup && namedChoice(run, pinned.backup)
  const name = shortName(run, choice)
  return {
    ...common,
    subject: { kind: 'pin', choice, ...(backup && { backup }), label: `Pin ${name}` },
    doing: `pinning ${name}`,
    passedOver: index < mainPinOf(overview),
    // A scenario may move today's routing, and leave the pin where it was.
    isToday:
      sameLoad(environment, pinned, overview.today) &&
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
    coverage: learnerCoverageCheck(run, filledShare, lastChoice.arcs),
    capacity: run.capacity.check?.(learnerMove(run, learner))
  }
}

/** The overview's candidates, then the adaptive learners. */
export function contendersOf(run: Judged): Contender[] {
  const { environment, overview, learners } = run
  // What a learner picks has no backup.
  const adaptive = learners.flatMap(({ name }, learner) =>
    LEARNERS[name].adaptive && !environment.problem.cheapestPair ? learner : []
  )
  return [
    ...(overview.candidates ?? []).map((change, i) => fixedContender(run, change, i)),
    ...adaptive.map((learner) => learnerContender(run, learner))
  ]
}
