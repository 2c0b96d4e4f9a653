import { InputError } from '../../model/errors'
import type { Period } from '../../model/figures'
import { isOfWorstLink } from '../../model/measures'
import { PROBLEMS } from '../../model/problems'
import type { ProblemName } from '../../model/question'
import type { LearnerResult } from '../../model/results'
import type { Verdict, VerdictEvidence } from '../../model/verdict'
import { formatList } from '../../model/wording'
import { baselineOutcomes, gainBetween, statsInMeasures } from '../analysis/stats'
import { linkIdsOf, pricedTrials, unreachableTrials } from '../analysis/unpriced'
import { LocalTime } from '../costs/local-time'
import type { Replayed } from '../trials/baselines'
import { mainPinOf } from '../trials/candidates'
import { countFinite, deployedCost, total } from '../trials/tracks'
import { advisedAmong, bestLearner, bestTurnedDown } from './choose'
import type { Judged } from './contenders'
import { todayUnmeasured } from './coverage'
import type { Finding } from './finding'
import type { Capacity } from './moves'
import { nothingElseMeasured } from './probes'
import { tooShort } from './saving-checks'
import { checksOf, laterStats, spanFrom, weighAll, type Weighed } from './weigh'
import { advice, reasonsFor, refusal } from './words'

export const REPLAY_CAVEAT =
  'This is a replay: it assumes that moving traffic would not have changed the costs in the log.'

/** Where savings do not follow from the figures beside them, says why. */
export const congestionNotes = (problem: ProblemName, { measure }: Period): string[] =>
  isOfWorstLink(measure) || PROBLEMS[problem].addsLoad
    ? [
        'Savings and totals are in a congestion cost that rises steeply with load. The figure shown for an interval is the utilisation of the busiest link in use.'
      ]
    : []

/** A sum skips what is not a number, and every comparison with an overflow is false. */
function requireTotals({ overview, baselines, tracks }: Replayed): void {
  const { static_cost, best_fixed_cost, clairvoyant_cost, pinned_cost } = baselines
  const addsUp = (costs: Float64Array): boolean => Number.isFinite(total(costs))
  const isWhole = (costs: Float64Array): boolean =>
    addsUp(costs) && countFinite(costs) === overview.playableTrials
  // Today's routing, and whatever falls back on it, may be unpriced in a playable trial.
  const partial = [static_cost, best_fixed_cost, pinned_cost]
  if (!partial.every(addsUp) || ![clairvoyant_cost, ...tracks.map(deployedCost)].every(isWhole))
    throw new InputError('the costs are too large to add up, so there can be no verdict')
}

function pinOf(run: Judged, all: Weighed[], index: number): Verdict['pin'] {
  const { environment, overview, baselines, candidates } = run
  const [change, candidate] = [overview.candidates?.[index], all[index]?.candidate]
  if (change?.kind !== 'pin' || candidate.kind !== 'pin') return null
  const { checkedFrom, limits, exact = limits?.exact } = change.pin
  return {
    choice: candidate.choice,
    backup: candidate.backup,
    gain: candidate.gain,
    checkedFrom: environment.times[checkedFrom],
    ...statsInMeasures(environment.evaluators.measures, baselines, candidates[index], 'figure'),
    keepsLimits: limits?.kept,
    exact
  }
}

function adaptOf(weighed: Weighed | undefined): Verdict['adapt'] {
  if (weighed?.candidate.kind !== 'learner') return null
  const { learner, gain, later } = weighed.candidate
  return { learner, gain, laterGain: later.gain }
}

/** Finding nothing better shows nothing, if nothing else was measured. */
function withBlindSpots(run: Judged, subject: Weighed): Weighed {
  const weight = subject.stop?.weight
  const coverage = (weight === 'too small' || weight === 'too short') && nothingElseMeasured(run)
  if (!coverage) return subject
  const findings = subject.findings.map((one) => (one.name === 'coverage' ? coverage : one))
  const candidate = { ...subject.candidate, checks: checksOf(findings) }
  return { ...subject, candidate, findings, stop: coverage }
}

/** Why no candidate could be weighed. Null where that is for want of a backup. */
function withoutCandidates(run: Judged): Finding | null {
  if (run.overview.bestPair?.pair === null) return null
  return todayUnmeasured(run, 0) ?? tooShort(0, run.environment.setup.table.period)
}

/** For the verdict's chart of days. `costs` are a candidate's, with a row for each trial. */
function gainByDay(
  { environment, baselines }: Replayed,
  costs: Float64Array
): VerdictEvidence['days'] {
  const { times } = environment
  const { period } = environment.setup.table
  const calendar = new LocalTime(period)
  const days: VerdictEvidence['days'] = []
  for (let first = 0, end = 0; first < times.length; first = end) {
    const day = calendar.dayOf(times[first])
    while (end < times.length && calendar.dayOf(times[end]) === day) end++
    const [today, ours] = [baselines.static_cost, costs].map((all) => all.subarray(first, end))
    const until = times[end - 1] + period.interval
    days.push({ from: times[first], until, gain: gainBetween(today, ours) })
  }
  return days
}

function todayByHour({ environment, baselines }: Replayed): VerdictEvidence['week'] {
  const calendar = new LocalTime(environment.setup.table.period)
  const week = Array.from({ length: 7 }, () =>
    Array.from({ length: 24 }, () => ({ sum: 0, count: 0 }))
  )
  environment.times.forEach((time, trial) => {
    const figure = baselines.static_figure[trial]
    if (Number.isNaN(figure)) return
    const hour = week[calendar.weekdayOf(time)][Math.floor(calendar.minuteOf(time) / 60)]
    hour.sum += figure
    hour.count++
  })
  return week.map((hours) => hours.map(({ sum, count }) => (count > 0 ? sum / count : null)))
}

function evidenceOf(
  run: Judged,
  all: Weighed[],
  subject: number,
  stop: Finding | null
): VerdictEvidence {
  const { candidate, costs } = all[subject] ?? {}
  const advised = candidate && !stop ? candidate : null
  const today = laterStats(run, baselineOutcomes(run.baselines).static)
  const timetables = all.some((one) => one.candidate.kind === 'timetable')
  return {
    range: advised?.range ?? [0, 0],
    period: advised?.period ?? spanFrom(run, 0),
    checks: candidate?.checks ?? checksOf(stop ? [stop] : []),
    candidates: all.map((one) => one.candidate),
    subject: candidate ? subject : null,
    stoppedBy: stop?.name ?? null,
    later: run.later > 0 ? { period: spanFrom(run, run.later), today } : null,
    timetable: advised?.kind === 'timetable' ? advised.slots : null,
    probe: linkIdsOf(run, stop?.open?.arcs ?? []),
    moreLog: stop?.open?.moreLog ?? null,
    days: costs ? gainByDay(run, costs) : [],
    week: timetables ? todayByHour(run) : null
  }
}

function changesPerDayOf(run: Judged, advised: Weighed | null): number | null {
  if (run.environment.setup.table.period.clock === 'step') return null
  const candidate = advised?.candidate
  if (candidate?.kind === 'learner') return run.learners[candidate.learner].stats.changesPerDay
  return candidate?.kind === 'timetable' ? candidate.slots.length : 0
}

/** A change is advised only if it passes every check. docs/verdict.md gives the rules. */
export function judge(replayed: Replayed, learners: LearnerResult[], capacity: Capacity): Verdict {
  requireTotals(replayed)
  const { environment, overview } = replayed
  const run = {
    ...replayed,
    learners,
    capacity,
    later: overview.pin?.checkedFrom ?? environment.times.length >> 1
  }
  if (unreachableTrials(run) === environment.times.length)
    return {
      ...{
        action: 'leave',
        gain: 0,
        changesPerDay: changesPerDayOf(run, null),
        pin: null,
        adapt: null
      },
      headline: `No choice helps: ${environment.problem.whenUnplayable} in this scenario.`,
      reasons: overview.cutOff.length
        ? [`These nodes are cut off: ${formatList(overview.cutOff)}.`]
        : [],
      ...evidenceOf(run, [], -1, null),
      capacity: capacity.basis,
      caveat: REPLAY_CAVEAT
    }

  const all = weighAll(run)
  const advised = advisedAmong(all)
  const index = all.indexOf(advised ?? bestTurnedDown(all) ?? all[0])
  if (index >= 0) all[index] = withBlindSpots(run, all[index])
  const subject = all.at(index)
  const stop = subject ? subject.stop : withoutCandidates(run)
  const kind = advised?.candidate.kind
  const pin = kind === 'pin' ? index : mainPinOf(overview)
  const learner = kind === 'learner' ? subject : bestLearner(all)
  const shown = all.filter(
    (one, i) => i === pin || one === learner || one.candidate.kind === 'timetable'
  )
  return {
    action: !kind ? 'leave' : kind === 'pin' ? 'pin' : 'adapt',
    ...(stop?.open && { undecided: true }),
    ...(advised ? advice(run, advised) : refusal(run, subject, stop)),
    reasons: [
      ...reasonsFor(run, all, shown, subject),
      ...congestionNotes(environment.setup.request.question.problem, environment.setup.table.period)
    ],
    gain: advised?.candidate.gain ?? 0,
    changesPerDay: changesPerDayOf(run, advised),
    pin: pinOf(run, all, pin),
    adapt: pricedTrials(run) > 0 ? adaptOf(learner) : null,
    ...evidenceOf(run, all, index, stop),
    capacity: capacity.basis,
    caveat: REPLAY_CAVEAT
  }
}
