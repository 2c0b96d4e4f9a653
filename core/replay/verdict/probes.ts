import { metricOf } from '../../model/topology'
import { premiumOver } from '../problems/availability'
import { MOST_UNREAD } from '../trials/scan'
import { loadOn } from '../trials/starting-point'
import { nounOf, type Judged } from './contenders'
import { linkNames } from './coverage'
import { asSentence, type Finding } from './finding'

// Which links to measure, where the log shows nothing but today's routing.

/** So many of today's links are each left out in turn, in the search for the fewest probes. */
const MOST_DETOURS = 64

/**
 * Where no choice but today's is measured: the fewest arcs whose readings would give another, and
 * of such choices the one of least metric. Empty where another is measured, or none exists.
 */
function fewestProbes(run: Judged): number[] {
  const { environment, overview } = run
  const { components, family, metricsOf } = environment.problem
  const { gaps, playableTrials } = overview
  if (!gaps) return []
  const today = loadOn(environment, overview.today)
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
  const metrics = metricsOf(
    Float64Array.from(today, (_, arc) => metricOf(environment.topology, arc))
  )
  const premium = premiumOver(metrics)
  const weights = metrics.map(
    (metric, c) => metric + (components[c].arcs.some(isDark) ? premium : 0)
  )
  const detours = [...today.keys()]
    .filter((arc) => today[arc] > 0)
    .slice(0, MOST_DETOURS)
    .flatMap((left) => within((arc) => arc !== left && isOpen(arc)) ?? [])
    .filter((choices) => !all.equalSizes || choices.largestChoice === all.largestChoice)
    .map((choices) => choices.cheapest(weights).slice())
  const weightOf = (concept: Int32Array): number => concept.reduce((sum, c) => sum + weights[c], 0)
  const probes = [...detours, all.cheapest(inUse)]
    .sort((one, other) => weightOf(one) - weightOf(other))
    .map((concept) => arcsOf(concept).filter((arc) => isDark(arc) && today[arc] === 0))
  return probes.find((arcs) => arcs.length > 0) ?? []
}

/** Null if the log measures some choice other than today's, or if the network has none. */
export function nothingElseMeasured(run: Judged): Finding | null {
  const arcs = fewestProbes(run)
  if (arcs.length === 0) return null
  const noun = nounOf(run)
  const advice = `Measuring ${linkNames(run, arcs)} would give another ${noun} to compare.`
  const cause = `today's ${noun} is the only one that the log measures`
  return {
    name: 'coverage',
    passed: false,
    detail: asSentence(cause),
    cause,
    weight: 'unmeasured',
    open: { arcs, advice }
  }
}
