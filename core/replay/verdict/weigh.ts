import type { IntervalStats } from '../../model/figures'
import type { Candidate, Change, Span } from '../../model/verdict'
import { DAY, formatGain, formatPercent } from '../../model/wording'
import { gainBetween, intervalStats, type Outcomes } from '../analysis/stats'
import { complianceOf, type Compliance } from '../limits/compliance'
import { keeps } from '../limits/misses'
import { columnIn, total, type MeasureColumns } from '../trials/tracks'
import { contendersOf, nounOf, type Contender, type Judged } from './contenders'
import { todayUnmeasured } from './coverage'
import { mostTelling, type Finding } from './finding'
import { testClaim, WORTH_A_CHANGE, type Claim } from './saving-checks'
import { Savings } from './savings'
import { slaCheck } from './service-checks'

// Puts every candidate of a run through the checks.

/** Changing again and again must beat whatever is simpler by this share. */
export const WORTH_ADAPTING = 0.05
/** The chance that a run of mere noise is found to have a saving. Its candidates share it. */
const CHANCE_OF_A_RUN = 0.01
/** The first pin, the timetable and the first learner are the likeliest to be advised, so each has this many shares. */
const LEADING_SHARE = 4
/** How many rows of a survey of mere noise may be expected to have one, however many it has. */
const FALSE_ROWS = 0.5

export interface Weighed extends Pick<Contender, 'doing' | 'isToday' | 'costs'> {
  candidate: Candidate
  findings: Finding[]
  /** Null if it passes every check. */
  stop: Finding | null
  /** Its `cures` are those that the evidence supports. */
  compliance: Compliance
  /** It is tested as a cure for a limit that today's routing breaks, and not as a saving. */
  asCure: boolean
}

export function spanFrom({ environment }: Judged, trial: number): Span {
  const { end, interval } = environment.setup.table.period
  return { from: environment.times[trial], until: end + interval }
}

export function laterStats(run: Judged, { figures, changed, forced }: Outcomes): IntervalStats {
  const { times, setup } = run.environment
  const [later, from] = [run.later, times[run.later]]
  const outcomes = {
    figures: figures.subarray(later),
    changed: changed?.subarray(later),
    forced: forced?.subarray(later)
  }
  const period = { ...setup.table.period, start: from }
  return intervalStats(outcomes, times.subarray(later), period, setup.request.sla)
}

/** 1 where today's routing is outside a limit that the change cures, less 1 where the change misses one. */
function breachesAvoided(
  { baselines }: Judged,
  track: MeasureColumns,
  { cures }: Compliance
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

/** A learner never saw the future, so the whole log tests it. Part of a day would misstate a timetable. */
function testedSpan(run: Judged, { kind }: Change): Span {
  const { from, until } = spanFrom(run, kind === 'learner' ? 0 : run.later)
  const days = kind === 'timetable' ? Math.floor((until - from) / DAY) : 0
  return { from: days > 0 ? until - days * DAY : from, until }
}

/** A pin that changes nothing has no saving to test. */
const nothingToPin = (run: Judged): Finding => ({
  name: 'evidence',
  passed: false,
  detail: `No allowed ${nounOf(run)} cost less than today's in the first half of the log, so there is no pin to test.`,
  cause: "it is today's routing",
  weight: 'too small'
})

/** `blind` is the same for every candidate, and takes the place of its own check of coverage. */
function weigh(run: Judged, contender: Contender, chance: number, blind: Finding | null): Weighed {
  const { environment, overview, baselines, later } = run
  const { subject, doing, isToday, costs, outcomes, track, passedOver } = contender
  const { period } = environment.setup.table
  const today = baselines.static_cost
  const learns = subject.kind === 'learner'
  const span = testedSpan(run, subject)
  const savingsOf = (saved: Float64Array, base: Float64Array): Savings =>
    Savings.of(environment.times, saved, base, track.slot)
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
  const { measures } = environment.evaluators
  const compliance = complianceOf(
    { measures, overview, baselines },
    track,
    'figure',
    learns ? informed : 0
  )
  const ofCure =
    compliance.cures.length > 0 &&
    testClaim(
      {
        ...claim,
        savings: savingsOf(
          breachesAvoided(run, track, compliance),
          today.map(() => 1)
        ),
        worth: WORTH_A_CHANGE,
        says: (share) =>
          `avoids a breach of the limits in ${formatPercent(Math.max(0, share))} of the intervals`
      },
      period
    ).findings
  const cures = ofCure && !mostTelling(ofCure)
  const asCure = ofCure && (cures || gain < claim.worth)
  const checked = [
    ...(asCure ? ofCure : ofCost),
    ...slaCheck(run, outcomes.figures, compliance, { later, passedOver }),
    contender.flaps
  ]
  const findings = [
    ...(!isToday || cures ? checked : range ? [nothingToPin(run)] : ofCost),
    blind ?? contender.coverage,
    ...(contender.capacity ? [contender.capacity] : [])
  ]
  return {
    candidate: {
      ...{ ...subject, gain, range, period: span, checks: checksOf(findings) },
      later: { gain: gainBetween(today, costs, later) ?? 0, stats: laterStats(run, outcomes) }
    },
    ...{ doing, isToday, costs, findings, asCure, stop: mostTelling(findings) },
    compliance: cures ? compliance : { ...compliance, cures: [] }
  }
}

export const checksOf = (findings: Finding[]): Candidate['checks'] =>
  findings.map(({ name, passed, detail }) => ({ name, passed, detail }))

/** The candidates share the chance of a false finding, by Bonferroni's inequality. */
export function weighAll(run: Judged): Weighed[] {
  const contenders = contendersOf(run)
  const chance = Math.min(CHANCE_OF_A_RUN, FALSE_ROWS / (run.environment.setup.request.cases ?? 1))
  const shares = contenders.map(({ subject, isToday }, i): number => {
    const leads =
      contenders.findIndex((one) => !one.isToday && one.subject.kind === subject.kind) === i
    return isToday ? 0 : leads ? LEADING_SHARE : 1
  })
  const all = shares.reduce((sum, share) => sum + share, 0)
  const blind = todayUnmeasured(run, run.later)
  return contenders.map((one, i) =>
    weigh(run, one, shares[i] > 0 ? (chance * shares[i]) / all : chance, blind)
  )
}
