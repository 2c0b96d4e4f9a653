import type { Period } from '../../model/figures'
import type { Span } from '../../model/verdict'
import {
  formatCount,
  formatDuration,
  formatPercent,
  formatRange,
  formatSpan,
  formatTime
} from '../../model/wording'
import { dayLength } from '../costs/local-time'
import { estimateGain, LEAST_INTERVALS, type Estimate } from './evidence'
import { passed, type Finding } from './finding'
import type { Savings } from './savings'

// Whether a saving is real, lasting and still there.

/** A change request is worth raising for this share of today's cost. */
export const WORTH_A_CHANGE = 0.02
/** Below this share, a saving counts as gone. */
const GONE = WORTH_A_CHANGE / 2
/** A pause of fewer intervals than this says nothing. */
const LEAST_PAUSE = 3
/** In a log of this many days, a saving may keep hours, so a whole day is looked at for it. */
const DAYS_OF_A_PATTERN = 3
/** An incident saves this many standard deviations of the other intervals, in each of its own. */
const STANDING_OUT = 6

/** Costs that drift for hours look like a lasting gain in a shorter log, so its chance is cut by this. */
const DOUBT_OF_PART_OF_A_DAY = 1000

/** One benefit of one change. */
export interface Claim {
  /** Over the whole log. */
  savings: Savings
  /** The part that tests it. */
  span: Span
  /** The log's second half, in which it must be worth a change too. */
  later: Span
  worth: number
  /** Of wrongly finding it real. */
  chance: number
  /** It changes by the clock, so its unit is a day. */
  daily: boolean
  /** "saves 12%". */
  says(gain: number): string
}

export interface Tested {
  gain: number
  range: [number, number] | null
  findings: Finding[]
}

interface Test extends Claim {
  period: Period
  tested: Savings
  estimate: Estimate
}

/** Follows "the last" or "its best". */
const stretch = (length: number, { clock }: Period): string =>
  formatDuration(length, clock).replace(/^1 d$/, 'day')

const lengthOf = ({ start, end, interval }: Period): number => end + interval - start

/** An hour may be missing. */
const isPartOfADay = (period: Period): boolean => lengthOf(period) < (23 / 24) * dayLength(period)

/** In round days or hours, and never less than was asked. */
function roundedUp(length: number, period: Period): number {
  const day = dayLength(period)
  const unit = length > day ? day : period.clock === 'step' ? 1 : day / 24
  return Math.ceil(length / unit) * unit
}

function waitFor(length: number, period: Period, purpose: string): Finding['open'] {
  const moreLog = roundedUp(length, period)
  return {
    moreLog,
    advice: `About ${formatDuration(moreLog, period.clock)} of further readings ${purpose}.`
  }
}

/** `count` is of the intervals that test a change, which are half of the log. */
export function tooShort(count: number, period: Period): Finding {
  const lacking = 2 * (LEAST_INTERVALS - count) * period.interval
  return {
    name: 'evidence',
    passed: false,
    detail: `The second half of the log has ${formatCount(count, 'interval')} in which the cost of a change is known. Telling a saving from chance takes at least ${LEAST_INTERVALS}.`,
    cause: 'the log is too short to tell a saving from chance',
    weight: 'too short',
    open: waitFor(lacking, period, 'would allow a first test')
  }
}

const LOWER_END = {
  windfall: 'leaves out one block that saved far more than the others',
  'better days': 'is worked out from the worse half of the days alone'
}

function evidence(test: Test): Finding {
  const { tested, span, later, worth, says, period } = test
  const { range, blocks, leftOut } = test.estimate
  const [gain, laterGain] = [tested.gainIn(), tested.gainIn(tested.indexAt(later.from))]
  const lowerEnd = leftOut ? ` Its lower end ${LOWER_END[leftOut]}.` : ''
  const figures = `It ${says(gain)} ${formatSpan(span, period)}. With that period split into ${blocks} blocks, the range at 99% confidence is ${formatRange(range)}.${lowerEnd}`
  const failed = { name: 'evidence', passed: false } as const
  if (Math.min(gain, laterGain) < worth) {
    const [least, when] = gain < worth ? [gain, span] : [laterGain, later]
    const cause = `it ${says(least)} ${formatSpan(when, period)}`
    const inLater = gain < worth ? '' : ` In the second half of the log it ${says(laterGain)}.`
    const detail = `${figures}${inLater} To be worth making, this change must gain at least ${formatPercent(worth)}.`
    return {
      ...failed,
      detail,
      cause: `${cause}, and must gain at least ${formatPercent(worth)}`,
      weight: 'too small'
    }
  }
  if (range[0] > 0) return passed('evidence', figures)
  // The range narrows with the square root of the log's length.
  const growth = Math.max(0.1, ((gain - range[0]) / gain) ** 2 - 1)
  return {
    ...failed,
    detail: `${figures} The range includes zero, so the gain could be chance.`,
    cause: `it ${says(gain)} ${formatSpan(span, period)}, which could be chance (range ${formatRange(range)})`,
    weight: 'could be chance',
    open: isPartOfADay(period)
      ? waitFor(dayLength(period) - lengthOf(period), period, 'would allow a test on a whole day')
      : waitFor(growth * lengthOf(period), period, 'may be enough to decide, if the gain holds')
  }
}

/** The stretch of `from` to `until` that saves most above `level`, by Kadane's scan. */
function peakOf(savings: Savings, from: number, until: number, level: number): [number, number] {
  const excess = (start: number, end: number): number =>
    savings.savedIn(start, end) - level * (end - start)
  let best: [number, number] = [from, until]
  for (let start = from, end = from + 1; end <= until; end++) {
    if (excess(start, end) > excess(...best)) best = [start, end]
    if (excess(start, end) < 0) start = end
  }
  return best
}

/** The block is the best wherever it starts, so that no incident hides across two. */
function oneEvent({ tested, estimate, daily, says, period }: Test): Finding {
  const length = Math.max(estimate.blockLength, daily ? dayLength(period) : 0)
  const size = Math.min(Math.round(length / period.interval), tested.length >> 1)
  let from = 0
  for (let start = 1; start + size <= tested.length; start++)
    if (tested.savedIn(start, start + size) > tested.savedIn(from, from + size)) from = start
  const rest = tested.where((i) => i < from || i >= from + size)
  const without = `Without its best ${stretch(size * period.interval, period)}, starting at ${formatTime(tested.times[from], period)}, it ${says(rest.gainIn())}.`
  if (rest.gainIn() >= WORTH_A_CHANGE) return passed('one-event', without)

  const [start, end] = peakOf(tested, from, from + size, tested.savedIn(from, from + size) / size)
  const saved = tested.savedIn(start, end)
  const deviation = Math.sqrt(rest.saved.reduce((sum, one) => sum + one * one, 0) / rest.length)
  const isIncident =
    tested.gainIn() >= WORTH_A_CHANGE &&
    saved >= tested.savedIn() / 2 &&
    saved / (end - start) > STANDING_OUT * deviation
  const when = formatSpan(
    { from: tested.times[start], until: tested.times[end - 1] + period.interval },
    period
  )
  return {
    name: 'one-event',
    passed: false,
    detail: isIncident ? `Most of the gain comes from one incident, ${when}. ${without}` : without,
    cause: isIncident
      ? `its gain comes from one incident, ${when}`
      : `without its best ${stretch(size * period.interval, period)} it ${says(rest.gainIn())}`,
    weight: isIncident ? 'passing event' : 'incidental'
  }
}

/**
 * A pause lasts from one high of the running saving to the next. Gives where the last high is, and
 * the lengths of the pauses that ended, in intervals.
 */
function pausesOf(savings: Savings): { peak: number; ended: number[] } {
  const ended: number[] = []
  let [peak, highest] = [0, 0]
  for (let end = 1; end <= savings.length; end++) {
    const surplus = savings.savedIn(0, end) - GONE * savings.baseIn(0, end)
    if (surplus <= highest) continue
    if (peak > 0 && end - peak > 1) ended.push(end - peak - 1)
    ;[peak, highest] = [end, surplus]
  }
  return { peak, ended }
}

/**
 * The saving is gone if the latest block has none, or if it has paused for twice as long as it ever
 * did. A pause like two earlier ones, such as a weekend, is no end.
 */
function recent({ savings, estimate, daily, chance, says, period }: Test): Finding {
  const [day, end] = [dayLength(period), period.end + period.interval]
  const keepsHours = daily || lengthOf(period) >= DAYS_OF_A_PATTERN * day
  const length = Math.max(estimate.blockLength, keepsHours ? day : 0)
  const latest = savings.indexAt(end - length)
  const failed = { name: 'recent', passed: false } as const
  if (latest === savings.length) {
    const cause = `its cost is not known in the last ${stretch(length, period)}`
    return {
      ...failed,
      detail: `It cannot be shown to help now, because ${cause}.`,
      cause,
      weight: 'incidental'
    }
  }
  const lately = `In the last ${stretch(length, period)} it ${says(savings.gainIn(latest))}.`
  const { peak, ended } = pausesOf(savings)
  const pause = savings.length - peak
  const precedents = ended.filter((one) => one >= pause).length
  const absent = savings.gainIn(latest) < GONE
  const unheardOf = pause >= LEAST_PAUSE && ended.every((one) => pause > 2 * one)
  if (absent && precedents >= 2)
    return passed(
      'recent',
      `${lately} The gain has paused for this long ${precedents} times before, and came back each time.`
    )
  if (!absent && !unheardOf) return passed('recent', lately)
  if (peak === 0 || pause === 0)
    return {
      ...failed,
      detail: lately,
      cause: 'it has gained nothing recently',
      weight: 'incidental'
    }

  const since = formatTime(savings.times[peak], period)
  const before = savings.before(savings.times[peak])
  const until = { from: period.start, until: savings.times[peak] }
  const [low = 0] =
    estimateGain(savings, until, { day, interval: period.interval, chance })?.range ?? []
  const wasReal = low > 0 && before.gainIn() >= WORTH_A_CHANGE
  const nowLoses = peak < latest && savings.gainIn(peak) <= -WORTH_A_CHANGE
  return {
    ...failed,
    detail: `The gain has been gone since ${since}. Until then it ${says(before.gainIn())}, and from then on it ${says(savings.gainIn(peak))}.`,
    cause: `its gain has been gone since ${since}`,
    weight: wasReal ? 'passing event' : nowLoses ? 'harmful' : 'incidental'
  }
}

export function testClaim(claim: Claim, period: Period): Tested {
  const { savings, span, later } = claim
  const chance = claim.chance / (isPartOfADay(period) ? DOUBT_OF_PART_OF_A_DAY : 1)
  const tested = savings.since(span.from)
  const gain = tested.gainIn()
  // A learner is not believed on a log that is too short to set a pin beside it.
  const count = savings.length - savings.indexAt(later.from)
  const asked = { day: dayLength(period), interval: period.interval, chance }
  const estimate = count >= LEAST_INTERVALS && estimateGain(savings, span, asked)
  if (!estimate) return { gain, range: null, findings: [tooShort(count, period)] }
  const test = { ...claim, chance, period, tested, estimate }
  return { gain, range: estimate.range, findings: [evidence(test), oneEvent(test), recent(test)] }
}
