import type { ChoiceClass } from '../../choices/choice-class'
import { dayLength, LocalTime } from '../costs/local-time'
import { keeps, mostAlike } from '../limits/misses'
import { NO_CHOICE, sameChoice } from '../problems/problem'
import { fixedChoicesOver, type FixedChoices } from './best-fixed'
import type { Environment } from './environment'
import { choosePin, type Halves, type Pin } from './pin'
import type { Pinned } from './pins'
import type { ReportProgress } from './progress'
import { MOST_UNREAD, type Scan } from './scan'
import { isToday, loadOn } from './starting-point'
import { chooseTimetable, slotAt, type TimedChoice } from './timetable'
import { CANDIDATE_COLUMNS, emptyTrack, type CandidateTrack } from './tracks'

// The changes that need no controller. The costs of the log's first half choose them, so that the
// second half can test them.

export type FixedChange = { kind: 'pin'; pin: Pin } | { kind: 'timetable'; slots: TimedChoice[] }

export interface Candidates {
  /** Null with too few trials. */
  pin: Pin | null
  /** What the verdict weighs beside the learners. Formats 1 and 2 lack it. */
  candidates?: FixedChange[]
}

/** Each further pin makes the test of every candidate stricter. */
const MOST_PINS = 3
const MOST_SEARCHES = 5
/** Of the first half. */
const LATEST_PART = 1 / 8
/** What was cheapest over a shorter part is too often a passing level. */
const LEAST_LATE_DAYS = 1 / 4

/** The place of `pin` among the candidates, or -1. */
export const mainPinOf = ({ pin, candidates = [] }: Candidates): number =>
  candidates.findIndex((one) => pin && one.kind === 'pin' && sameChoice(one.pin.choice, pin.choice))

/** The arcs over which a change would fail the check of flaps or of coverage. An outage is two changes. */
function unreliableArcs({ gaps, playableTrials }: Scan): Set<number> {
  if (!gaps) return new Set()
  const { held, unread, down } = gaps
  return new Set(
    [...down.keys()].filter(
      (arc) =>
        2 * down[arc] > mostAlike(0, playableTrials) ||
        held[arc] + unread[arc] > MOST_UNREAD * playableTrials
    )
  )
}

/** The SLA or a limit, in the trial in hand. */
interface Bar {
  isMissedBy(pin: Pinned | null): boolean
  /** By arc. */
  weights(): Float64Array
}

function barsOf({ setup, pins, evaluators, states, problem }: Environment): Bar[] {
  const { sla } = setup.request
  // Without a backup, the search for a pin has seen to the limits.
  const bars = (problem.cheapestPair ? evaluators.limited : []).map((evaluator) => ({
    isMissedBy: (pin: Pinned | null) =>
      !evaluator.isKeptBy(evaluators.linkUsageOf(pins.carrying(pin) ?? NO_CHOICE)),
    weights: () => evaluator.weights()
  }))
  if (sla === undefined) return bars
  const isMissedBy = (pin: Pinned | null): boolean => !keeps(pins.outcome(pin).figure || 0, sla)
  return [...bars, { isMissedBy, weights: () => states.readings }]
}

/** For each bar that the pin misses clearly more often than today's routing, the arc most to blame. */
function arcsOverBars(
  environment: Environment,
  trials: number[],
  pin: Pinned,
  arcs: number[]
): number[] {
  return barsOf(environment).flatMap((bar) => {
    const misses = { pin: 0, today: 0 }
    const [whenMissed, least] = [arcs.map(() => 0), arcs.map(() => Infinity)]
    for (const trial of trials) {
      environment.seek(trial)
      const [missed, weights] = [bar.isMissedBy(pin), bar.weights()]
      misses.pin += Number(missed)
      misses.today += Number(bar.isMissedBy(null))
      arcs.forEach((arc, i) => {
        const weight = weights[arc] || 0
        if (missed) whenMissed[i] += weight
        else least[i] = Math.min(least[i], weight)
      })
    }
    if (misses.pin <= mostAlike(misses.today, trials.length)) return []
    const rises = whenMissed.map(
      (sum, i) => sum / misses.pin - (least[i] < Infinity ? least[i] : 0)
    )
    return arcs[rises.indexOf(Math.max(...rises))]
  })
}

/**
 * What to try if `first` fails its checks. Each search is without the new links that are to blame
 * in the pin before it or, if that looks sound, without all its new links. The links that carry all
 * of today's traffic stay, so the searches end at today's routing.
 */
function runnersUp(
  environment: Environment,
  halves: Halves,
  { first, fixed, unreliable }: { first: Pin; fixed: FixedChoices; unreliable: Set<number> },
  reportProgress: ReportProgress
): Pin[] {
  const [start] = halves.trials
  const today = loadOn(environment, environment.seek(start).today.carrying() ?? NO_CHOICE)
  const isNew = (arc: number): boolean => today[arc] < 1 - 1e-9
  const banned = new Set<number>()
  const found: Pin[] = []
  let pin: Pin | null = first
  for (let search = 0; pin && search <= MOST_SEARCHES; search++) {
    const breaksLimits = first.limits?.kept && !pin.limits?.kept
    if (breaksLimits || isToday(environment.seek(start), pin.choice)) break
    const load = loadOn(environment, pin.choice)
    const arcs = [...load.keys()].filter((arc) => load[arc] > 0 && isNew(arc))
    const blamed = arcs.some((arc) => unreliable.has(arc))
      ? [...unreliable].filter(isNew)
      : arcsOverBars(environment, halves.trials, pin.choice, arcs)
    if (pin !== first && blamed.length === 0) found.push(pin)
    if (arcs.length === 0 || found.length === MOST_PINS - 1) break
    for (const arc of blamed.length > 0 ? blamed : arcs) banned.add(arc)
    const left = fixed.without(banned)
    pin = left && choosePin(environment, halves, left, reportProgress)
  }
  return found
}

/** Where today's routing was the cheapest on the whole, it may still have gone bad towards the end. */
function latecomer(
  environment: Environment,
  halves: Halves,
  choices: ChoiceClass | null,
  reportProgress: ReportProgress
): Pin[] {
  const trials = halves.trials.slice(-Math.ceil(LATEST_PART * halves.trials.length))
  const { period } = environment.setup.table
  if (trials.length * period.interval < LEAST_LATE_DAYS * dayLength(period)) return []
  const fixed = fixedChoicesOver(environment, trials, choices, reportProgress)
  const pin = choosePin(environment, { ...halves, trials }, fixed, reportProgress)
  return pin && !isToday(environment.seek(halves.trials[0]), pin.choice) ? [pin] : []
}

/**
 * `choices` is the class that holds in every playable trial, if one does, and `early` is the scan
 * of some first part of the log. Pins come cheapest first.
 */
export function chooseCandidates(
  environment: Environment,
  { playable, scan, early }: { playable: number[]; scan: Scan; early: Scan },
  choices: ChoiceClass | null,
  reportProgress: ReportProgress
): Candidates {
  const trials = playable.slice(0, playable.length >> 1)
  if (trials.length === 0) return { pin: null, candidates: [] }
  const halves = { trials, checkedFrom: playable[trials.length] }
  const totals = early.playableTrials === trials.length ? early.totals : undefined
  const fixed = fixedChoicesOver(environment, trials, choices, reportProgress, totals)
  const first = choosePin(environment, halves, fixed, reportProgress)
  if (!first) return { pin: null, candidates: [] }

  const stopped = first.limits?.stopped
  const unreliable = unreliableArcs(scan)
  const pins: Pin[] = [
    ...(stopped && !sameChoice(stopped, first.choice)
      ? [{ ...first, choice: stopped, limits: { kept: false, exact: true, stopped: null } }]
      : []),
    first,
    ...(isToday(environment.seek(trials[0]), first.choice)
      ? latecomer(environment, halves, choices, reportProgress)
      : runnersUp(environment, halves, { first, fixed, unreliable }, reportProgress))
  ]
  const candidates = pins.map((pin): FixedChange => ({ kind: 'pin', pin }))
  // A timetable's routes have no backups.
  if (environment.problem.cheapestPair) return { pin: first, candidates }
  const { classes } = fixed.without(unreliable) ?? fixed
  const among = { choices: classes[classes.length - 1], pin: first.choice }
  const slots = chooseTimetable(environment, trials, among, reportProgress)
  return {
    pin: first,
    candidates: slots ? [...candidates, { kind: 'timetable', slots }] : candidates
  }
}

/** Follows the candidates through the trials. */
export class CandidateRecorder {
  readonly tracks: CandidateTrack[]
  private readonly calendar: LocalTime

  constructor(
    private readonly environment: Environment,
    private readonly changes: FixedChange[]
  ) {
    const figures = environment.evaluators.columnsFor(['figure'])
    this.tracks = changes.map(() =>
      emptyTrack(CANDIDATE_COLUMNS, environment.times.length, figures)
    )
    this.calendar = new LocalTime(environment.setup.table.period)
  }

  /** The environment is at that trial, which is playable. */
  record(trial: number): void {
    const { pins, evaluators, times } = this.environment
    this.changes.forEach((change, i) => {
      const track = this.tracks[i]
      const slot =
        change.kind === 'pin' ? 0 : slotAt(change.slots, this.calendar.minuteOf(times[trial]))
      const { choice } = change.kind === 'pin' ? change.pin : change.slots[slot]
      const { cost, figure } = pins.outcome(choice)
      track.cost[trial] = cost
      track.figure[trial] = figure
      track.slot[trial] = slot
      track.down[trial] = Number(pins.isDown(choice))
      if (evaluators.all.length > 0)
        evaluators.record(track, 'figure', trial, pins.carrying(choice))
    })
  }
}
