import type { ByMeasure, DescribedChoice, IntervalStats, MeasureStats, Period } from './figures'

// A gain is the share of today's cost that a change saves, over the intervals in which both are priced.

export const CHECK_TITLES = {
  evidence: 'A real saving',
  'one-event': 'More than one incident',
  recent: 'Still true now',
  sla: 'Within the SLA and limits',
  flaps: 'Stays up',
  coverage: 'Measured well enough',
  capacity: 'Fits the links',
  failures: 'No worse in a failure',
  order: 'Safe at every step',
  'beats-plan': 'Better than a plan'
}
export type CheckName = keyof typeof CHECK_TITLES

export interface Check {
  name: CheckName
  passed: boolean
  /** Whole sentences, with the figures. */
  detail: string
}

/** What the check of capacity went by. With nothing, no candidate has that check. */
export interface CapacityBasis {
  against: 'demands' | 'utilisation' | null
  /** Whole sentences: how it was checked, or why it was not and what it would take. */
  note: string
}

export const CAPACITY_UNCHECKED: CapacityBasis = {
  against: null,
  note: 'Capacity was not checked. To have it checked, import the demands between nodes, or give the size of this traffic with a log of utilisation.'
}

export const DEMANDS_CHANGED =
  "The network's demands have changed since this verdict was given, so capacity was not checked against the current ones."

/** A part of the log. `until` is not included. */
export interface Span {
  from: number
  until: number
}

export const wholeLog = ({ start, end, interval }: Period): Span => ({
  from: start,
  until: end + interval
})

/** It holds from a time of day in the log's zone, such as "18:00", until the next slot's. */
export interface Slot {
  from: string
  choice: DescribedChoice
  /** The choice is today's routing, so the slot needs no policy. */
  today: boolean
}

/** Times of day in the log's zone. `until` is not included, and may lie past midnight. */
export interface Hours {
  from: string
  until: string
}

/** The last slot lasts until the first. */
export const hoursOf = (slots: Slot[], slot: number): Hours => ({
  from: slots[slot].from,
  until: slots[(slot + 1) % slots.length].from
})

/** 18.5 for a slot from "18:30". */
export function startingHour({ from }: Slot): number {
  const [hour, minute] = from.split(':').map(Number)
  return hour + minute / 60
}

/** The rows of `VerdictEvidence.week`. */
export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun']

export type Change = (
  | { kind: 'pin'; choice: DescribedChoice; backup?: DescribedChoice }
  | { kind: 'timetable'; slots: Slot[] }
  | { kind: 'learner'; learner: number }
) & {
  /** In an operator's words, without a learner's name: "Pin A → C → D". */
  label: string
}

/** A change that the verdict weighed. */
export type Candidate = Change & {
  /** Over `period`: for a pin or a timetable, the part of the log that did not choose it. */
  gain: number
  /** Null where the log is too short to give one. */
  range: [number, number] | null
  period: Span
  checks: Check[]
  /** Over `Verdict.later.period`, where all candidates can be set side by side. */
  later: { gain: number; stats: IntervalStats }
}

/** What a verdict rests on. A verdict that a project of format 1 or 2 stored lacks all of it. */
export interface VerdictEvidence {
  /** For `gain`. */
  range: [number, number]
  /** What `gain` was measured on. */
  period: Span
  /** Those of `candidates[subject]`. */
  checks: Check[]
  /** The pins, the timetable if there is one, then the adaptive learners. */
  candidates: Candidate[]
  /** The advised candidate, or else the best that was turned down. Null if none could be weighed. */
  subject: number | null
  /** Of the checks that the subject failed, the one that says most. */
  stoppedBy: CheckName | null
  /** The second half of the log, and today's routing in it. Null if the log has no halves. */
  later: { period: Span; today: IntervalStats } | null
  /** The advised timetable, in order of the clock. With one, `action` is `adapt`. */
  timetable: Slot[] | null
  /** Where the log cannot tell: the ids of the links to measure, and how much more log would settle it. */
  probe: string[]
  moreLog: number | null
  /** The subject's gain on each day of the whole log; in a log of steps, in each 288 steps. */
  days: (Span & { gain: number | null })[]
  /** Today's mean figure by weekday, Monday first, and by hour. Only if some candidate is a timetable. */
  week: (number | null)[][] | null
}

export interface Verdict extends Partial<VerdictEvidence> {
  action: 'leave' | 'pin' | 'adapt'
  /** The log cannot tell, so `leave` is no finding that all is well. */
  undecided?: true
  /** What to do, with the saving, its range and its period; or what stopped the best candidate. */
  headline: string
  /** Further facts, in plain words. They do not repeat the checks. */
  reasons: string[]
  /** 0 for `leave`. It is negative for a dearer choice that is advised because today's routing breaks a limit. */
  gain: number
  changesPerDay: number | null
  /** The advised pin, or else the best. It is chosen on the intervals before `checkedFrom`, and checked on the rest. */
  pin: {
    choice: DescribedChoice
    /** Where the question asks for one: a disjoint route, which takes over while `choice` is down. */
    backup?: DescribedChoice
    gain: number
    checkedFrom: number
    /** Over the whole log, for each of `RunResult.measures`. */
    measures?: ByMeasure<MeasureStats>
    /** With limits: whether it kept them on the intervals that chose it. */
    keepsLimits?: boolean
    /** With limits or a backup: false if the search was cut short, so that a better choice may exist. */
    exact?: boolean
  } | null
  /** The advised learner, or else the best adaptive one, by index. */
  adapt: { learner: number; gain: number; laterGain: number } | null
  /** In a few words, how a limit decided the action, if one did: "today's routing breaks the limit on loss". */
  limitNote?: string
  /** Formats 1 to 3 lack it. Every view of a verdict shows `capacityBasisOf`. */
  capacity?: CapacityBasis
  /** The limit of replay. Every view of a verdict shows it. */
  caveat: string
}

export const capacityBasisOf = ({ capacity }: Pick<Verdict, 'capacity'>): CapacityBasis =>
  capacity ?? {
    against: null,
    note: 'Capacity was not checked. Confirm that any new links have room for the traffic that moves.'
  }

/** The advised candidate, or else the best that was turned down. */
export const subjectOf = ({ candidates, subject }: Verdict): Candidate | undefined =>
  candidates?.[subject ?? -1]
