import type { TrafficVerdict } from '../model/traffic'
import { CHECK_TITLES, type Span } from '../model/verdict'
import { formatCount, formatPercent, formatRange, formatSpan } from '../model/wording'
import { LEAST_INTERVALS } from '../replay/verdict/evidence'
import { mostTelling, type Finding } from '../replay/verdict/finding'
import { testClaim, type Tested } from '../replay/verdict/saving-checks'
import { Savings } from '../replay/verdict/savings'
import { checksOf } from '../replay/verdict/weigh'
import { LOAD_CAVEAT } from './peaks'
import { laterOf, type Traffic } from './traffic'

// Whether a lower peak is real, lasting and still there, for a plan and a learner alike.

/** Of finding a gain in mere noise. */
const CHANCE = 0.01

export interface TestedPeaks extends Tested {
  /** The second half. Null for one matrix. */
  period: Span | null
  /** The mean peak there, today and with the change. */
  means: number[]
}

/** Follows "it". */
export function describePeakGain(gain: number, peak = 'mean peak'): string {
  if (Math.abs(gain) < 0.0005) return `leaves the ${peak} as it is`
  return `${gain > 0 ? 'lowers' : 'raises'} the ${peak} by ${formatPercent(Math.abs(gain))}`
}

function tooFewMatrices(matrices: number): Finding {
  const needed = 2 * LEAST_INTERVALS
  const cause = `${matrices === 1 ? 'one matrix' : formatCount(matrices, 'matrix', 'matrices')} cannot show that the gain lasts`
  return {
    ...{ name: 'evidence', passed: false, cause, weight: 'too short' },
    detail: `Traffic varies, and ${cause}. Telling a gain from chance takes at least ${needed} matrices, half of them to choose the change and half to test it.`,
    open: { advice: `Import at least ${needed} matrices, over a day or more, to test it.` }
  }
}

/**
 * The checks `evidence`, `one-event` and `recent`, on the second half. Both series have the peak of
 * every matrix. `worth` is the least gain for which the change is worth making.
 */
export function testPeaks(
  traffic: Traffic,
  today: Float64Array,
  changed: Float64Array,
  worth: number
): TestedPeaks {
  const { period, demands } = traffic
  const { times } = demands
  const span = { from: times[laterOf(traffic)], until: period.end + period.interval }
  const saved = today.map((peak, matrix) => peak - changed[matrix])
  const savings = Savings.of(times, saved, today)
  const claim = { savings, span, later: span, worth, chance: CHANCE, daily: false }
  const tested = testClaim({ ...claim, says: describePeakGain }, period)
  return {
    ...tested,
    ...(!tested.range && { findings: [tooFewMatrices(times.length)] }),
    period: times.length > 1 ? span : null,
    means: [today, changed].map((peaks) => {
      const later = peaks.subarray(laterOf(traffic))
      return later.reduce((sum, peak) => sum + peak) / later.length
    })
  }
}

interface Proposal {
  action: 'pin' | 'adapt'
  /** The sentence that advises it: "Add these 5 policies." */
  advice: string
  /** What it is called within a sentence: "the plan of 5 policies". */
  subject: string
  /** Its own checks, beside those of its gain. */
  findings?: Finding[]
  reasons?: string[]
}

/** Advises the change only if it passes every check. */
export function trafficVerdict(
  traffic: Traffic,
  { gain, range, period, means, findings: ofGain }: TestedPeaks,
  { action, advice, subject, findings = [], reasons = [] }: Proposal
): TrafficVerdict {
  const all = [...ofGain, ...findings]
  // More matrices would not undo a harm that these already show.
  const harm = all.find(({ passed, weight }) => !passed && weight === 'harmful')
  const telling = mostTelling(all)
  const stop = telling?.open ? (harm ?? telling) : telling
  const evidence = { reasons, range, period, checks: checksOf(all), caveat: LOAD_CAVEAT }
  const effect = period
    ? `${describePeakGain(gain)}${range ? ` (range ${formatRange(range)})` : ''} ${formatSpan(period, traffic.period)}`
    : describePeakGain(gain, 'peak')
  const [before, after] = means.map(formatPercent)
  const headline = `${advice} That ${effect}: from ${before} of capacity to ${after}.`
  if (!stop) return { action, gain, headline, ...evidence }
  const refusal = { action: 'leave', gain: 0, ...evidence } as const
  if (!stop.open)
    return {
      ...refusal,
      headline: `Leave it: ${subject} fails the check "${CHECK_TITLES[stop.name]}", because ${stop.cause}.`
    }
  const doubted = stop.name === 'beats-plan' ? 'its gain over the plan' : 'that'
  const doubt = stop.weight === 'could be chance' ? `${doubted} could be chance` : stop.cause
  return {
    ...refusal,
    undecided: true,
    headline: `Cannot tell: ${subject} ${effect}, but ${doubt}. ${stop.open.advice}`.trimEnd()
  }
}
