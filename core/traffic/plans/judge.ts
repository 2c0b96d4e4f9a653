import type { Overload, PlanResult, TrafficVerdict } from '../../model/traffic'
import { formatCount, formatNumber, formatPercent, formatTime } from '../../model/wording'
import { passed, type Finding } from '../../replay/verdict/finding'
import { WORTH_A_CHANGE } from '../../replay/verdict/saving-checks'
import { isAbove } from '../peaks'
import type { Traffic } from '../traffic'
import { describePeakGain, testPeaks, trafficVerdict } from '../verdict'
import type { FailurePeaks } from './failure-peaks'
import { countChanges, describeLatency } from './wording'

/** Below this share of the limit, a network needs no relief. */
export const FAR_BELOW_LIMIT = 2 / 3

export interface Evidence extends Omit<PlanResult, 'verdict'> {
  /** The peak of every matrix. */
  peaks: { today: Float64Array; planned: Float64Array }
  /** Those in which the finished plan is not safe. */
  unsafeMatrices: number
  /** Where failures were tried on only the busiest matrices: on how many. */
  failureMatrices?: number
  /** Of a plan that makes a failure worse: how many of its first steps make none worse, if any do. */
  harmlessSteps?: number
}

/**
 * The failures that a plan makes worse, the largest rise first. Where one overloads the network
 * today, a rise too small to be worth a change does not count.
 */
export function worseFailures(
  today: FailurePeaks,
  planned: FailurePeaks,
  limit: number
): PlanResult['worseFailures'] {
  return planned.all
    .map(({ label, peak }, i) => ({ label, before: today.all[i].peak, after: peak }))
    .filter(({ before, after }) =>
      isAbove(after, isAbove(before, limit) ? before * (1 + WORTH_A_CHANGE) : limit)
    )
    .sort((one, other) => other.after - other.before - (one.after - one.before))
}

const harmful = (name: Finding['name'], detail: string, cause: string): Finding => ({
  ...{ name, detail, cause },
  ...{ passed: false, weight: 'harmful' }
})

const fromTo = ({ before, after }: { before: number; after: number }): string =>
  `from ${formatPercent(before)} to ${formatPercent(after)}`

const rise = (overload: Overload, { matrices, period }: Evidence): string =>
  `${overload.label} ${fromTo(overload)}${matrices > 1 ? ` at ${formatTime(overload.time, period)}` : ''}`

function capacity(plan: Evidence): Finding {
  const { steps, filled, matrices, unsafeMatrices, maxUtilisation } = plan
  const limit = `the limit of ${formatPercent(maxUtilisation)}`
  const overload = steps.at(-1)?.overload
  if (overload) {
    const cause = `it takes ${rise(overload, plan)}`
    const when =
      matrices > 1
        ? ` in ${formatNumber(unsafeMatrices)} of ${formatNumber(matrices)} matrices`
        : ''
    return harmful(
      'capacity',
      `It puts a link above ${limit}, or further above it${when}. At worst ${cause}.`,
      cause
    )
  }
  const always = matrices > 1 ? `, in any of the ${formatNumber(matrices)} matrices` : ''
  if (filled.length === 0)
    return passed(
      'capacity',
      `It takes no link above ${limit}, and none further above it${always}.`
    )
  return passed(
    'capacity',
    `Today's routing is above ${limit}, and the plan spreads the excess: ${formatCount(filled.length, 'link direction')} will be above the limit and busier than today, at worst ${rise(filled[0], plan)}. Wherever that happens the peak falls, and no more traffic exceeds capacity than today.`
  )
}

function failures(plan: Evidence): Finding {
  const { worstFailure, worseFailures: worse, maxUtilisation: limit, failureMatrices } = plan
  if (!worstFailure) {
    const cause = 'the network is too large to try every failure'
    return {
      ...harmful('failures', `This was not checked, because ${cause}.`, cause),
      weight: 'thinly measured',
      open: { advice: 'Try the failures that matter as scenarios.' }
    }
  }
  const [before, after] = [worstFailure.before, worstFailure.after].map(
    ({ label, worstPeak }) => `${formatPercent(worstPeak)} (${label})`
  )
  const tried = failureMatrices
    ? ` Failures were tried on only the busiest ${formatCount(failureMatrices, 'matrix', 'matrices')}.`
    : ''
  const worst = `The worst single failure gives a peak of ${before} today, and ${after} with the plan.`
  if (worse.length === 0)
    return passed(
      'failures',
      `${worst} Every failure that stays within the limit today still does, and no other gets more than ${formatPercent(WORTH_A_CHANGE)} worse.${tried}`
    )
  const fresh = worse.filter((one) => !isAbove(one.before, limit)).length
  const counts = [
    fresh > 0 && `${formatCount(fresh, 'failure')} would go above the limit only with the plan`,
    fresh < worse.length &&
      `${formatCount(worse.length - fresh, 'failure')} already above the limit would get worse`
  ]
  const cause = `it takes the peak after a failure of ${worse[0].label} ${fromTo(worse[0])}`
  return harmful(
    'failures',
    `${worst} ${counts.filter(Boolean).join(', and ')}. At worst ${cause}.${tried}`,
    cause
  )
}

function order(plan: Evidence): Finding {
  const { steps, filled, matrices } = plan
  const first = steps.findIndex(({ safe }) => !safe)
  const overload = steps[first]?.overload
  if (!overload) {
    const level =
      filled.length > 0
        ? "the limit, today's load and the plan's own peak"
        : "both the limit and today's load"
    return passed(
      'order',
      `No step leaves a link above ${level}${matrices > 1 ? ', in any matrix' : ''}. Undoing the steps in reverse order is just as safe.`
    )
  }
  const cause = `step ${first + 1} takes ${rise(overload, plan)}`
  const unsafe = steps.filter(({ safe }) => !safe).length
  const remedy = steps[steps.length - 1].safe
    ? ' Make each unsafe step together with those up to the next safe one.'
    : ''
  return harmful(
    'order',
    `No order was found that is safe in every matrix. A link is overloaded after ${formatNumber(unsafe)} of ${formatCount(steps.length, 'step')}: ${cause}.${remedy}`,
    cause
  )
}

/** A plan's last steps often gain least, and may be all that stops it. */
function shorterPlan({ steps, today, harmlessSteps: count = 0 }: Evidence): string | false {
  const gain = count > 0 ? 1 - steps[count - 1].meanPeak / today.meanPeak : 0
  return (
    gain >= WORTH_A_CHANGE &&
    `Stopping after step ${count} makes no failure worse, and ${describePeakGain(gain)}. Ask for a plan of ${formatCount(count, 'change')} to have it checked in full.`
  )
}

function reasonsFor(plan: Evidence, most: number): string[] {
  const { planned, optimum, changes, latency, peaks, maxUtilisation, matrices } = plan
  const worst = peaks.today.reduce((highest, peak) => Math.max(highest, peak))
  const limit = formatPercent(maxUtilisation)
  const peak = matrices > 1 ? 'mean peak' : 'peak'
  const reasons = [
    shorterPlan(plan),
    worst > 0 &&
      worst < FAR_BELOW_LIMIT * maxUtilisation &&
      `No link needs relief: today's worst peak is ${formatPercent(worst)}, far below the limit of ${limit}.${changes.length > 0 ? ' A plan only adds headroom.' : ''}`,
    planned.overLimit > 0 &&
      changes.length > 0 &&
      `The plan does not bring the network within the limit of ${limit}: its worst peak is ${formatPercent(planned.worstPeak)}.`,
    optimum &&
      isAbove(optimum.worstPeak, maxUtilisation * 1.001) &&
      `No routing can stay within the limit, because the lowest possible worst peak is ${optimum.exact ? '' : 'at least '}${formatPercent(optimum.worstPeak)}. The network needs more capacity.`,
    changes.length > 0 &&
      changes.length < most &&
      `The plan uses ${formatNumber(changes.length)} of the ${formatNumber(most)} changes allowed, because no more were found that lower the ${peak}.`,
    changes.length > 0 && describeLatency(latency)
  ]
  return reasons.filter((reason) => typeof reason === 'string')
}

/** `most` is the number of changes that were allowed. */
export function judgePlan(traffic: Traffic, plan: Evidence, most: number): TrafficVerdict {
  const { by, changes, peaks, matrices } = plan
  const tested = testPeaks(traffic, peaks.today, peaks.planned, WORTH_A_CHANGE)
  const reasons = reasonsFor(plan, most)
  if (changes.length === 0)
    return {
      ...{ action: 'leave', gain: 0, range: null, period: tested.period, checks: [] },
      headline: `Leave it: no ${by === 'policies' ? 'policy' : 'metric change'} was found that lowers the ${matrices > 1 ? 'mean peak in the first half of the matrices' : 'peak'}.`,
      ...{ reasons, caveat: plan.caveat }
    }
  const count = countChanges(changes.length, by)
  return trafficVerdict(traffic, tested, {
    action: 'pin',
    advice: `${by === 'policies' ? 'Add' : 'Make'} ${count}${changes.length > 1 ? ', in the order given' : ''}.`,
    subject: `the plan of ${count}`,
    findings: [capacity(plan), failures(plan), order(plan)],
    reasons
  })
}
