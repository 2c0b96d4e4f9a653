import type { IntervalStats } from '../../model/figures'
import { isOfWorstLink } from '../../model/measures'
import { PROBLEMS } from '../../model/problems'
import { DISJOINT_WORDS } from '../../model/run-settings'
import { CHECK_TITLES, type Span, type Verdict } from '../../model/verdict'
import {
  formatCount,
  formatDuration,
  formatGain,
  formatList,
  formatNumber,
  formatPercent,
  formatRange,
  formatSpan
} from '../../model/wording'
import { dailyRate, gainBetween } from '../analysis/stats'
import { pricedTrials, unpricedTrials, whyUnpriced } from '../analysis/unpriced'
import { dayLength } from '../costs/local-time'
import { complianceOf, describeMisses, type Tally } from '../limits/compliance'
import { missed } from '../limits/misses'
import { loadOn } from '../trials/starting-point'
import { total } from '../trials/tracks'
import { shortName, describeSlots, nounOf, type Judged } from './contenders'
import { asSentence, LINKS_IN_A_SENTENCE, type Finding } from './finding'
import { spanFrom, type Weighed } from './weigh'

// A verdict's headline and reasons. Every figure in them names its period.

type Headline = Pick<Verdict, 'headline' | 'limitNote'>

const during = ({ environment }: Judged, span: Span): string =>
  formatSpan(span, environment.setup.table.period)

/** What a saving is a share of, where that has a name. The cost of jitter, for one, is its square. */
function savedIn({ environment: { setup } }: Judged): string {
  const { measure } = setup.table.period
  const { addsLoad, endToEnd } = PROBLEMS[setup.request.question.problem]
  if (addsLoad || isOfWorstLink(measure)) return ' in congestion cost'
  return endToEnd && measure === 'latency' ? ' in latency' : ''
}

function changeRate({ changes, changesPerDay }: IntervalStats): string {
  if (changes === null) return 'Its changes were not counted.'
  const rate =
    changesPerDay === null
      ? `${formatCount(changes, 'change')} in all`
      : `${formatCount(dailyRate(changesPerDay), 'change')} a day`
  return `That takes ${rate}.`
}

const noteOn = ({ limit, change }: Tally): string =>
  change.outside > 0
    ? `stays outside the limit on ${limit.measure}`
    : `${limit.measure} is not known`

const missesOf = ({ limit, today }: Tally): string => describeMisses(limit, today)

function todaysMisses({ environment, overview, baselines }: Judged): Tally[] {
  const run = { measures: environment.evaluators.measures, overview, baselines }
  return complianceOf(run, baselines, 'static_figure').missing
}

export function advice(
  run: Judged,
  { candidate, findings, compliance: { cures, missing } }: Weighed
): Headline {
  const { gain, range, period } = candidate
  const action =
    candidate.kind === 'pin'
      ? `Pin this ${nounOf(run)}: ${shortName(run, candidate.choice)}${candidate.backup ? `, with ${shortName(run, candidate.backup)} as its backup` : ''}.`
      : candidate.kind === 'timetable'
        ? `Adapt by timetable: ${describeSlots(run, candidate.slots)} ${run.environment.setup.table.period.timeZone}, each day.`
        : `Adapt: change the ${nounOf(run)} as readings arrive.`
  const costlier = range && gain < 0 ? ([-range[1], -range[0]] as const) : range
  const left = missing.find((tally) => !cures.includes(tally))
  const mostly = cures.some(({ change }) => missed(change) > 0) ? ' nearly always' : ''
  const sentences = [
    action,
    cures.length > 0 &&
      `Today's routing ${cures.map(missesOf).join(', and ')} of the whole log. This change${mostly} stays within ${cures.length > 1 ? 'those limits' : 'that limit'}.`,
    `Compared with today's routing, it ${formatGain(gain)}${savedIn(run)} (range ${formatRange(costlier && [...costlier])}) ${during(run, period)}.`,
    candidate.kind === 'learner' && changeRate(run.learners[candidate.learner].stats),
    left && `However, it ${describeMisses(left.limit, left.change)} of the whole log.`,
    ...findings.map(({ caution }) => caution && `However, ${caution}.`)
  ]
  const cured = cures.map(({ limit }) => limit.measure).join(' and ')
  const limitNote = cured ? `today's routing breaks the limit on ${cured}` : left && noteOn(left)
  return { headline: sentences.filter(Boolean).join(' '), ...(limitNote && { limitNote }) }
}

function whyStopped(run: Judged, subject: Weighed | undefined, stop: Finding): string {
  const check = `the check "${CHECK_TITLES[stop.name]}"`
  if (stop.open) {
    const about =
      subject && stop.weight !== 'unmeasured' && stop.weight !== 'too short'
        ? `the best candidate is ${subject.doing}, but `
        : ''
    return `Cannot tell: ${about}${stop.cause}. ${stop.open.advice}`.trimEnd()
  }
  if (!subject || subject.isToday)
    return `Leave it: no fixed ${nounOf(run)} beats today's, and no other change passes ${check}.`
  return `Leave it: the best candidate, ${subject.doing}, fails ${check}, because ${stop.cause}.`
}

/** What today's routing does that the question rules out. */
function todaysFaults(run: Judged): { remarks: string[]; broken?: Tally } {
  const { environment, overview } = run
  const misses = todaysMisses(run)
  const broken = misses.find(({ today }) => today.outside > 0) ?? misses.at(0)
  const breaches = environment.problem.breaches?.(loadOn(environment, overview.today)) ?? []
  const remarks = [
    broken && `Today's routing itself ${missesOf(broken)} of the whole log.`,
    breaches.length > 0 &&
      `Today's routing itself ${formatList(breaches, LINKS_IN_A_SENTENCE)}, which your constraints do not allow for any new choice.`
  ]
  return { remarks: remarks.filter((remark) => typeof remark === 'string'), broken }
}

/** A null `stop` says that nothing could be weighed, as no route has a backup. */
export function refusal(run: Judged, subject: Weighed | undefined, stop: Finding | null): Headline {
  const { remarks, broken } = todaysFaults(run)
  const stopper = stop?.name === 'sla' && subject?.compliance.breach?.limit
  const limitNote = broken
    ? noteOn(broken)
    : stopper && `stopped by the limit on ${stopper.measure}`
  const first = stop ? whyStopped(run, subject, stop) : `Leave it: ${noPair(run)}`
  return { headline: [first, ...remarks].join(' '), ...(limitNote && { limitNote }) }
}

function noPair({ environment, overview }: Judged): string {
  const routes = `no two ${DISJOINT_WORDS[environment.setup.request.question.backup ?? 'link']} routes`
  return overview.bestPair?.exact === false
    ? `${routes} were found among the measured links, though they may exist.`
    : `${routes} exist among the measured links, so no route can have a backup.`
}

const foresightIn = ({ environment }: Judged): string =>
  `perfect foresight${environment.evaluators.limited.length > 0 ? ' with no limits' : ''}`

/** Each kind of change beside the others, and beside foresight, over one period. */
function sideBySide(run: Judged, rivals: Weighed[]): string {
  const { baselines, later } = run
  const ceiling = gainBetween(baselines.static_cost, baselines.clairvoyant_cost, later)
  const gains = rivals.map(({ doing, candidate }) => `${doing} ${formatGain(candidate.later.gain)}`)
  const foresight = `${foresightIn(run)} ${formatGain(ceiling ?? 0)}`
  return `In the second half of the log, ${during(run, spanFrom(run, later))}, ${[...gains, foresight].join('; ')}.`
}

function pinSearchNotes(run: Judged): (string | false | undefined)[] {
  const { pin } = run.overview
  const noun = nounOf(run)
  if (pin?.exact === false) return ['It is the best pair of routes found; a cheaper one may exist.']
  if (!pin?.limits) return []
  const { kept, exact } = pin.limits
  return [
    !kept &&
      (exact
        ? `No ${noun} stays within the limits in the first half of the log.`
        : `No ${noun} was found that stays within the limits in the first half of the log, though one may exist.`),
    kept &&
      !exact &&
      `The pin is the best ${noun} found within the limits; a cheaper one may exist.`
  ]
}

/** `shown` has the best candidate of each kind. */
export function reasonsFor(
  run: Judged,
  all: Weighed[],
  shown: Weighed[],
  subject?: Weighed
): string[] {
  const { environment, baselines } = run
  const { period } = environment.setup.table
  const tested = subject && !subject.stop ? subject.candidate.period : spanFrom(run, 0)
  const length = tested.until - tested.from
  const tempting = all.filter(
    (one) =>
      subject &&
      !subject.stop &&
      one.stop &&
      !one.isToday &&
      one.candidate.later.gain > subject.candidate.later.gain + 0.005
  )
  const wholeCeiling = gainBetween(baselines.static_cost, baselines.clairvoyant_cost)
  const reasons = [
    ...new Set(
      tempting.map(({ doing, stop }) => asSentence(`${doing} would gain more, but ${stop?.cause}`))
    ),
    subject?.candidate.kind === 'learner' &&
      wholeCeiling !== null &&
      `Over the whole log, ${foresightIn(run)} would have saved ${formatPercent(wholeCeiling)}.`,
    total(baselines.static_cost.subarray(run.later)) > 0 &&
      sideBySide(
        run,
        shown.filter(({ isToday }) => !isToday)
      ),
    ...pinSearchNotes(run),
    environment.problem.cheapestPair
      ? 'Only pinned routes were considered, because a route that keeps changing has no backup.'
      : !all.some(({ candidate }) => candidate.kind === 'learner') &&
        'This run has no adaptive learner, so it cannot say whether changing as readings arrive would help.',
    unpricedTrials(run) > 0 &&
      pricedTrials(run) > 0 &&
      `Savings cover only the ${formatCount(pricedTrials(run), 'interval')} in which the cost of today's routing is known. In the other ${formatNumber(unpricedTrials(run))}, today's routing ${whyUnpriced(run, LINKS_IN_A_SENTENCE)}.`,
    period.clock !== 'step' &&
      length < dayLength(period) &&
      `This rests on only ${formatDuration(length, period.clock)} of readings, which say nothing about the other hours of the day.`
  ]
  return reasons.filter((reason) => typeof reason === 'string')
}
