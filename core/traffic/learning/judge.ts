import { largestMagnitude } from '../../choices/parts/vectors'
import type { LearningResult, PeakScore, PlanResult, TrafficVerdict } from '../../model/traffic'
import { formatNumber, formatPercent, formatRange, formatTime } from '../../model/wording'
import { mostTelling, passed, type Finding } from '../../replay/verdict/finding'
import { WORTH_ADAPTING } from '../../replay/verdict/weigh'
import { FAR_BELOW_LIMIT } from '../plans/judge'
import { countChanges } from '../plans/wording'
import { laterOf, type Traffic } from '../traffic'
import { describePeakGain, testPeaks, trafficVerdict, type TestedPeaks } from '../verdict'
import type { Learnt } from './replay'

export interface Planned {
  result: PlanResult
  /** By matrix. */
  peaks: Float64Array
}

type Scores = Pick<LearningResult, 'static' | 'clairvoyant' | 'learners' | 'maxUtilisation'>

export function scoreOf(traffic: Traffic, peaks: Float64Array): PeakScore {
  const later = peaks.subarray(laterOf(traffic))
  const [cost, laterCost] = [peaks, later].map((some) => some.reduce((sum, one) => sum + one))
  return {
    cost,
    meanPeak: cost / peaks.length,
    laterPeak: laterCost / later.length,
    worstPeak: largestMagnitude(peaks)
  }
}

const nameOf = ({ result }: Planned): string =>
  `the plan of ${countChanges(result.changes.length, 'policies')}`

function capacity({ period }: Traffic, learnt: Learnt, limit: number): Finding {
  const { overload, unsafeMatrices, spreadMatrices, peaks } = learnt
  const above = `above the limit of ${formatPercent(limit)}, or further above it`
  const among = (count: number): string =>
    `${formatNumber(count)} of ${formatNumber(peaks.length)} matrices`
  if (!overload)
    return passed(
      'capacity',
      spreadMatrices > 0
        ? `In ${among(spreadMatrices)} it spreads an overload that exists today, and so takes other links ${above}. Wherever that happens the peak falls, and no more traffic exceeds capacity than today.`
        : `It takes no link ${above}, in any of the ${formatNumber(peaks.length)} matrices.`
    )
  const { label, before, after, time } = overload
  const cause = `it takes ${label} from ${formatPercent(before)} to ${formatPercent(after)} at ${formatTime(time, period)}`
  return {
    ...{ name: 'capacity', passed: false, weight: 'harmful', cause },
    detail: `It takes a link ${above}, without relieving the network, in ${among(unsafeMatrices)}. At worst ${cause}.`
  }
}

const gainOver = (plan: Planned, { gain, range }: TestedPeaks): string =>
  `Against ${nameOf(plan)}, re-routing ${describePeakGain(gain)}${range ? ` (range ${formatRange(range)})` : ''} in the second half.`

/** A controller is far more to run than a few policies, so it must clearly beat them. */
function beatsPlan(plan: Planned, tested: TestedPeaks): Finding {
  const stop = mostTelling(tested.findings)
  if (!stop) return passed('beats-plan', gainOver(plan, tested))
  const cause = `it does not gain a clear and lasting ${formatPercent(WORTH_ADAPTING)} over ${nameOf(plan)}`
  return {
    ...{ ...stop, name: 'beats-plan', cause },
    detail: `${gainOver(plan, tested)} A controller is worth it only for a clear and lasting gain of ${formatPercent(WORTH_ADAPTING)}.`
  }
}

const noNeed = ({ static: today, maxUtilisation: limit }: Scores): string[] =>
  today.worstPeak > 0 && today.worstPeak < FAR_BELOW_LIMIT * limit
    ? [
        `No link needs relief: today's worst peak is ${formatPercent(today.worstPeak)}, far below the limit of ${formatPercent(limit)}. A change only adds headroom.`
      ]
    : []

function aboutLearner({ clairvoyant, learners: [learner] }: Scores, { stretch }: Learnt): string[] {
  const gap = learner.laterPeak / clairvoyant.laterPeak - 1
  const reasons = [
    clairvoyant.laterPeak > 0 &&
      `In the second half, the learner's mean peak is ${clairvoyant.exact ? '' : 'at most '}${formatPercent(Math.max(0, gap))} above the optimum with foresight.`,
    stretch > 1.005 &&
      `Its routes are longer: by IGP metric, traffic travels ${formatPercent(stretch - 1)} further than today.`,
    'Re-routing needs a controller that measures every matrix and can set any traffic split at every router before the next matrix. The IGP cannot do that. Single failures were not tried with re-routing, and may overload more links than they do today.'
  ]
  return reasons.filter((reason) => typeof reason === 'string')
}

/** Re-routing if it clearly beats both today's routing and the plan. Else the plan, if that passes its own checks. */
export function judgeLearning(
  traffic: Traffic,
  scores: Scores,
  learnt: Learnt,
  plan: Planned | null
): TrafficVerdict {
  const against = (peaks: Float64Array): TestedPeaks =>
    testPeaks(traffic, peaks, learnt.peaks, WORTH_ADAPTING)
  const overPlan = plan && beatsPlan(plan, against(plan.peaks))
  const reasons = [...noNeed(scores), ...aboutLearner(scores, learnt)]
  const adapting = trafficVerdict(traffic, against(learnt.today), {
    action: 'adapt',
    advice:
      'Re-route after every matrix, with a controller that can set any traffic split and handles failures.',
    subject: 're-routing after every matrix',
    findings: [capacity(traffic, learnt, scores.maxUtilisation), ...(overPlan ? [overPlan] : [])],
    reasons
  })
  if (!plan || !overPlan) return adapting
  const { verdict } = plan.result
  if (adapting.action === 'adapt' || verdict.action !== 'pin') {
    const standing =
      verdict.action === 'pin'
        ? 'passes its own checks, and needs no controller'
        : 'is not advised on its own'
    return {
      ...adapting,
      reasons: [...reasons, `The plan ${standing}. Its verdict is: ${verdict.headline}`]
    }
  }
  const [failed] = adapting.checks.filter((check) => !check.passed)
  return {
    ...verdict,
    reasons: [
      ...verdict.reasons,
      `Re-routing after every matrix is not advised. ${failed.detail}`,
      ...(failed.name === 'beats-plan' ? [] : [overPlan.detail]),
      ...aboutLearner(scores, learnt)
    ]
  }
}
