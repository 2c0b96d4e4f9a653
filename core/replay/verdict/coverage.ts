import { arcLabels } from '../../model/link-labels'
import { PROBLEMS } from '../../model/problems'
import { metricOf } from '../../model/topology'
import { formatList, formatShare } from '../../model/wording'
import type { Replayed } from '../analysis/summary'
import { blindSpotsOf, pricedTrials, unpricedTrials, whyUnpriced } from '../analysis/unpriced'
import { premiumOver } from '../problems/availability'
import type { Decision } from '../problems/problem'
import { MOST_UNREAD } from '../trials/scan'
import { loadOn } from '../trials/starting-point'
import { countFinite } from '../trials/tracks'
import { passed, type Finding } from './finding'

// Whether the log shows enough of the network, and which probes would.

const LINKS_IN_A_SENTENCE = 4
/** So many of today's links are each left out in turn, in the search for the fewest probes. */
const MOST_DETOURS = 64

const named = ({ stage }: Replayed, arcs: number[]): string =>
  formatList(arcLabels(stage.topology, arcs), LINKS_IN_A_SENTENCE)

const failed = { name: 'coverage', passed: false } as const

/** Null unless too much of the log, or of its second half from trial `later`, gives today's routing no price. */
export function blindness(run: Replayed, later: number): Finding | null {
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
    detail: `No change can be shown to pay without today's cost, and ${cause}.`,
    cause,
    weight: 'unmeasured',
    open: { arcs, advice: arcs.length > 0 ? 'Probing those links would settle it.' : '' }
  }
}

/** The share of the trials in which an arc had a held value or none. */
const thinness = ({ overview: { gaps, playableTrials } }: Replayed, arc: number): number =>
  gaps ? (gaps.held[arc] + gaps.unread[arc]) / playableTrials : 0

/** No cost includes the link to a node that the log never shows. */
const isEverRead = ({ overview: { gaps, playableTrials } }: Replayed, arc: number): boolean =>
  !gaps || gaps.unread[arc] + gaps.down[arc] < playableTrials

function thinlyMeasured(run: Replayed, arcs: number[], words: string): Finding {
  const advice = `Probing ${named(run, arcs)} in every interval, or replaying in longer intervals, would settle it.`
  return {
    ...{ ...failed, detail: `${words[0].toUpperCase()}${words.slice(1)}.`, cause: words },
    ...{ weight: 'thinly measured', open: { arcs, advice } }
  }
}

/** A saving rests on the links in which the decisions differ from today's routing, each in full. */
export function fixedCoverageCheck(run: Replayed, decisions: Decision[]): Finding {
  const today = loadOn(run.stage, run.overview.today)
  const loads = decisions.map((decision) => loadOn(run.stage, decision))
  const arcs = [...today.keys()]
    .filter((arc) => loads.some((load) => Math.abs(load[arc] - today[arc]) > 1e-9))
    .filter((arc) => isEverRead(run, arc))
    .sort((one, other) => thinness(run, other) - thinness(run, one))
  const worst = arcs.length > 0 ? thinness(run, arcs[0]) : 0
  if (worst === 0)
    return passed(
      'coverage',
      'Each link that it takes or leaves has a reading in every interval of the log.'
    )
  const words = `${named(run, [arcs[0]])} has a held value or none in ${formatShare(worst)} of the log`
  const thin = arcs.filter((arc) => thinness(run, arc) > MOST_UNREAD)
  const least = `the least measured link that it takes or leaves, ${words.replace(' has a held', ', has a held')}`
  return thin.length > 0
    ? thinlyMeasured(run, thin, least)
    : passed('coverage', `T${least.slice(1)}.`)
}

/** `held` is the share of the learner's cost that rests on held values. */
export function learnerCoverageCheck(run: Replayed, held: number, used: number[]): Finding {
  const todays = run.stage.problem
    .describe(run.overview.today)
    .arcs.filter((arc) => isEverRead(run, arc))
  const todayThin = todays.reduce((sum, arc) => sum + thinness(run, arc), 0) / (todays.length || 1)
  const words = `over the whole log, ${formatShare(held)} of its cost rests on held values, and ${formatShare(todayThin)} of the readings of today's links are held or missing`
  if (Math.max(held, todayThin) <= MOST_UNREAD) return passed('coverage', `O${words.slice(1)}.`)
  const arcs = [...new Set([...used, ...todays])]
  const thin = arcs.filter((arc) => thinness(run, arc) > MOST_UNREAD)
  return thinlyMeasured(run, thin.length > 0 ? thin : arcs, words)
}

/**
 * Where no choice but today's is measured: the fewest arcs whose readings would give another, and
 * of such choices the one of least metric. Empty where another is measured, or none exists.
 */
function fewestProbes(run: Replayed): number[] {
  const { stage, overview } = run
  const { components, family, metricsOf } = stage.problem
  const { gaps, playableTrials } = overview
  if (!gaps) return []
  const today = loadOn(stage, overview.today)
  const isDark = (arc: number): boolean => gaps.unread[arc] > MOST_UNREAD * playableTrials
  const isOpen = (arc: number): boolean => gaps.down[arc] < playableTrials
  const within = (keeps: (arc: number) => boolean): ReturnType<typeof family.restrict> =>
    family.restrict(Uint8Array.from(components, ({ arcs }) => Number(arcs.every(keeps))))
  const arcsOf = (concept: Int32Array): number[] => [...concept].flatMap((c) => components[c].arcs)
  const inUse = Float64Array.from(components, ({ arcs }) =>
    Number(arcs.every((arc) => today[arc] > 0))
  )

  const measured = within((arc) => isOpen(arc) && !isDark(arc))
  if (measured && arcsOf(measured.cheapest(inUse)).some((arc) => today[arc] === 0)) return []
  const all = within(isOpen)
  if (!all) return []
  const metrics = metricsOf(Float64Array.from(today, (_, arc) => metricOf(stage.topology, arc)))
  const premium = premiumOver(metrics)
  const weights = metrics.map(
    (metric, c) => metric + (components[c].arcs.some(isDark) ? premium : 0)
  )
  const detours = [...today.keys()]
    .filter((arc) => today[arc] > 0)
    .slice(0, MOST_DETOURS)
    .flatMap((left) => within((arc) => arc !== left && isOpen(arc)) ?? [])
    .filter((concepts) => !all.equalSizes || concepts.largestConcept === all.largestConcept)
    .map((concepts) => concepts.cheapest(weights).slice())
  const weightOf = (concept: Int32Array): number => concept.reduce((sum, c) => sum + weights[c], 0)
  const probes = [...detours, all.cheapest(inUse)]
    .sort((one, other) => weightOf(one) - weightOf(other))
    .map((concept) => arcsOf(concept).filter((arc) => isDark(arc) && today[arc] === 0))
  return probes.find((arcs) => arcs.length > 0) ?? []
}

/** Null if the log measures some choice other than today's, or if the network has none. */
export function nothingElseMeasured(run: Replayed): Finding | null {
  const arcs = fewestProbes(run)
  if (arcs.length === 0) return null
  const { noun } = PROBLEMS[run.stage.setting.request.question.problem]
  const advice = `Probing ${named(run, arcs)} would give another ${noun} to compare.`
  const cause = `the log measures no ${noun} but today's`
  return {
    ...failed,
    detail: `T${cause.slice(1)}.`,
    cause,
    weight: 'unmeasured',
    open: { arcs, advice }
  }
}
