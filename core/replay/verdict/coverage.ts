import { arcLabels } from '../../model/link-labels'
import { formatList, formatShare } from '../../model/wording'
import { blindSpotsOf, pricedTrials, unpricedTrials, whyUnpriced } from '../analysis/unpriced'
import type { Choice } from '../problems/problem'
import type { Replayed } from '../trials/baselines'
import { MOST_UNREAD } from '../trials/scan'
import { loadOn } from '../trials/starting-point'
import { countFinite } from '../trials/tracks'
import { asSentence, LINKS_IN_A_SENTENCE, passed, type Finding } from './finding'

// Whether the log shows enough of today's routing and of a change.

export const linkNames = ({ environment }: Replayed, arcs: number[]): string =>
  formatList(arcLabels(environment.topology, arcs), LINKS_IN_A_SENTENCE)

const failed = { name: 'coverage', passed: false } as const

/** Null unless too much of the log, or of its second half from trial `later`, gives today's routing no price. */
export function todayUnmeasured(run: Replayed, later: number): Finding | null {
  const [priced, unpriced] = [pricedTrials(run), unpricedTrials(run)]
  const playableLater = countFinite(run.baselines.clairvoyant_cost.subarray(later))
  const [share, part] = [
    [unpriced / (priced + unpriced), 'the log'] as const,
    [1 - pricedTrials(run, later) / playableLater, 'the second half of the log'] as const
  ].find(([one]) => one > MOST_UNREAD) ?? [0, '']
  if (share === 0) return null
  const { arcs } = blindSpotsOf(run)
  const cause = `${priced > 0 ? `in ${formatShare(share)} of ${part} ` : ''}today's routing ${whyUnpriced(run, LINKS_IN_A_SENTENCE)}`
  return {
    ...failed,
    detail: `A saving cannot be shown without the cost of today's routing, but ${cause}.`,
    cause,
    weight: 'unmeasured',
    open: { arcs, advice: arcs.length > 0 ? 'Measure those links, then run this again.' : '' }
  }
}

/** The share of the trials in which an arc had a held value or none. */
const thinness = ({ overview: { gaps, playableTrials } }: Replayed, arc: number): number =>
  gaps ? (gaps.held[arc] + gaps.unread[arc]) / playableTrials : 0

/** No cost includes the link to a node that the log never shows. */
const isEverRead = ({ overview: { gaps, playableTrials } }: Replayed, arc: number): boolean =>
  !gaps || gaps.unread[arc] + gaps.down[arc] < playableTrials

function thinlyMeasured(run: Replayed, arcs: number[], words: string): Finding {
  const advice = `Measure ${linkNames(run, arcs)} in every interval, or run this again with longer intervals.`
  return {
    ...{ ...failed, detail: asSentence(words), cause: words },
    ...{ weight: 'thinly measured', open: { arcs, advice } }
  }
}

/** A saving rests on the links in which the choices differ from today's routing, each in full. */
export function fixedCoverageCheck(run: Replayed, choices: Choice[]): Finding {
  const today = loadOn(run.environment, run.overview.today)
  const loads = choices.map((choice) => loadOn(run.environment, choice))
  const arcs = [...today.keys()]
    .filter((arc) => loads.some((load) => Math.abs(load[arc] - today[arc]) > 1e-9))
    .filter((arc) => isEverRead(run, arc))
    .sort((one, other) => thinness(run, other) - thinness(run, one))
  const worst = arcs.length > 0 ? thinness(run, arcs[0]) : 0
  if (worst === 0)
    return passed(
      'coverage',
      'Each link that it starts or stops using has a reading in every interval of the log.'
    )
  const words = `the least measured link that it starts or stops using, ${linkNames(run, [arcs[0]])}, has no fresh reading in ${formatShare(worst)} of the log`
  const thin = arcs.filter((arc) => thinness(run, arc) > MOST_UNREAD)
  return thin.length > 0 ? thinlyMeasured(run, thin, words) : passed('coverage', asSentence(words))
}

/** `held` is the share of the learner's cost that rests on held values. */
export function learnerCoverageCheck(run: Replayed, held: number, used: number[]): Finding {
  const todays = run.environment.problem
    .describe(run.overview.today)
    .arcs.filter((arc) => isEverRead(run, arc))
  const todayThin = todays.reduce((sum, arc) => sum + thinness(run, arc), 0) / (todays.length || 1)
  if (held === 0 && todayThin === 0)
    return passed(
      'coverage',
      "None of its cost comes from older readings that fill gaps, and the readings of today's links have no gaps."
    )
  const words = `over the whole log, ${formatShare(held)} of its cost comes from older readings that fill gaps, and today's links lack a fresh reading ${formatShare(todayThin)} of the time`
  if (Math.max(held, todayThin) <= MOST_UNREAD) return passed('coverage', asSentence(words))
  const arcs = [...new Set([...used, ...todays])]
  const thin = arcs.filter((arc) => thinness(run, arc) > MOST_UNREAD)
  return thinlyMeasured(run, thin.length > 0 ? thin : arcs, words)
}
