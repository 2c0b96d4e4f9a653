import { PROBLEMS } from '../../model/problems'
import type { Verdict } from '../../model/verdict'
import { formatGain, formatNumber } from '../../model/wording'
import { missed } from '../limits/misses'
import {
  describeLimit,
  describeMisses,
  standingOf,
  type Standing,
  type Tally
} from '../limits/standing'
import type { Decision } from '../problems/problem'
import type { Evidence } from './verdict'

/** A change that the verdict may advise. */
export interface Candidate extends Standing {
  /** To start a sentence: "That route", "Adapting with auto". */
  subject: string
}

const TODAY = "Today's routing"

/** Today's count, to set beside a change's. */
const against = ({ today }: Tally): string =>
  `today's routing is outside it in ${today.outside > 0 ? formatNumber(today.outside) : 'none'}`

/** How the changes that a verdict weighs stand with the limits, and the words for that. */
export class LimitReview {
  readonly pin: Candidate
  readonly learners: Candidate[]
  private readonly today: Standing
  private readonly noun: string

  constructor(private readonly evidence: Evidence) {
    const { stage, overview, baselines, tracks, learners } = evidence
    const { question } = stage.setting.request
    const run = { measures: stage.gauges.measures, overview, baselines }
    // A learner's first choice comes before any reading, so it cannot know what keeps a limit.
    const informed = baselines.clairvoyant_cost.findIndex((cost) => !Number.isNaN(cost)) + 1
    this.noun = PROBLEMS[question.problem].noun
    this.today = standingOf(run, baselines, 'static_figure')
    this.pin = { ...standingOf(run, baselines, 'pinned_figure'), subject: `That ${this.noun}` }
    this.learners = tracks.map((track, i) => ({
      ...standingOf(run, track, 'figure', informed),
      subject: `Adapting with ${learners[i].label}`
    }))
  }

  /** What follows the pin's figures among the reasons. `name` words a decision. */
  pinReasons(name: (decision: Decision) => string): string[] {
    const { noun, evidence } = this
    const search = evidence.overview.pin?.limits
    if (!search) return []
    const { kept, exact, stopped } = search
    const limit = evidence.stage.gauges.measures.find((one) => one.measure === stopped?.measure)
    return [
      ...this.reasonsOf(this.pin),
      !kept &&
        (exact
          ? `No ${noun} keeps the limits in the first half.`
          : `No ${noun} was found that keeps the limits in the first half, though one may exist.`),
      kept && !exact && `It is the best ${noun} found within the limits; a cheaper one may exist.`,
      stopped &&
        limit &&
        `The cheapest ${noun} of the first half (${name(stopped.decision)}) ${describeMisses(limit, stopped)} there.`
    ].filter((reason) => typeof reason === 'string')
  }

  reasonsOf({ subject, breach, missing }: Candidate): string[] {
    const others = missing.filter(({ limit }) => limit !== breach?.limit)
    return [...(breach ? [breach] : []), ...others].map((tally) => {
      const part = tally.later ? ' of the second half' : ''
      const advice = tally === breach ? ', so it is not advised' : ''
      return `${subject} ${describeMisses(tally.limit, tally.change)}${part}; ${against(tally)}${advice}.`
    })
  }

  todaysReasons(): string[] {
    return this.today.missing.map(({ limit, today }) => `${TODAY} ${describeMisses(limit, today)}.`)
  }

  /** The headline's end and the note of an advised change, where a limit bears on it. */
  advising({ cures, missing }: Candidate, gain: number): Remark {
    const left = missing.find((tally) => !cures.includes(tally))
    const rest = left ? ` However, it ${describeMisses(left.limit, left.change)}.` : ''
    if (cures.length === 0) return { remark: rest, ...(left && { limitNote: noteOn(left) }) }
    const broken = cures.map(({ limit, today }) => describeMisses(limit, today)).join(', and ')
    const mostly = cures.some(({ change }) => missed(change) > 0) ? ' nearly always' : ''
    const price = `${gain <= -0.0005 ? 'but' : 'and'} ${formatGain(gain)}`
    return {
      remark: ` ${TODAY} ${broken}. This${mostly} keeps ${cures.length > 1 ? 'them' : 'it'}, ${price}.${rest}`,
      limitNote: `today's routing breaks the limit on ${cures.map(({ limit }) => limit.measure).join(' and ')}`
    }
  }

  /** Where a limit is why nothing is advised: `tempting` changes would have saved enough. */
  leaving(tempting: Candidate[]): Remark & { cause?: string } {
    const { stage, overview } = this.evidence
    const broken =
      this.today.missing.find(({ today }) => today.outside > 0) ?? this.today.missing[0]
    const remark = broken ? ` ${TODAY} itself ${describeMisses(broken.limit, broken.today)}.` : ''
    const stopped = overview.pin?.limits?.stopped
    const limit =
      tempting.find(({ breach }) => breach)?.breach?.limit ??
      (!broken && stage.gauges.measures.find(({ measure }) => measure === stopped?.measure))
    if (!limit) return { remark, ...(broken && { limitNote: noteOn(broken) }) }
    return {
      cause: `the cheaper choices do not keep ${describeLimit(limit)}`,
      remark,
      limitNote: broken ? noteOn(broken) : `stopped by the limit on ${limit.measure}`
    }
  }
}

type Remark = Pick<Verdict, 'limitNote'> & { remark: string }

const noteOn = ({ limit, change }: Tally): string =>
  change.outside > 0
    ? `stays outside the limit on ${limit.measure}`
    : `${limit.measure} is not known`
