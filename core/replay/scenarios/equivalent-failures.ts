import { usableArcs } from '../../choices/paths/usable-arcs'
import { arcsOf, leavesSegment, metricOf } from '../../model/topology'
import { arcGraph, arcMetrics, Igp } from '../../routing/igp'
import { endsOf } from '../problems/components'
import { Environment, type RunSetup } from '../trials/environment'
import type { ReportProgress } from '../trials/progress'
import { applyEdits, windowOf } from './edits'
import type { StudyCase } from './studies'

// Failures that give the same row, so that a sweep replays only one of them.

/**
 * By arc: 1 where its failure could show in a row even though no route needs it. That is so if it
 * is ever out of service, as a log without outages is searched exactly, or if it may be the dearest
 * arc of the intervals that have a route, which sets the learners' scale.
 */
function conspicuousArcs(environment: Environment, reportProgress: ReportProgress): Uint8Array {
  const { components, feedback } = environment.problem
  const conspicuous = new Uint8Array(environment.states.up.length)
  // Whichever links fail, the intervals between two changes of service all have a route, or none.
  const stretches: { cost: number; dearest: number }[] = []
  let before: Uint8Array | undefined
  for (let trial = 0; trial < environment.times.length; trial++) {
    reportProgress(trial / environment.times.length)
    const { available } = environment.seek(trial).service
    if (available !== before) {
      stretches.push({ cost: 0, dearest: -1 })
      environment.states.up.forEach((isUp, arc) => (conspicuous[arc] |= 1 - isUp))
    }
    before = available
    const cost = feedback.steepest(available)
    if (cost <= stretches[stretches.length - 1].cost) continue
    const dearest = feedback.observe(cost).findIndex((loss, c) => loss === 1 && available[c] > 0)
    stretches[stretches.length - 1] = { cost, dearest }
  }
  for (const { dearest } of stretches)
    if (dearest >= 0) conspicuous[components[dearest].arcs[0]] = 1
  return conspicuous
}

/**
 * Names what a failure leaves of the routes between the ends: the arcs that they can use, and
 * today's routing. Links in series leave the same, and so do all links that are on no route.
 */
function routesLeft(
  setup: RunSetup,
  reportProgress: ReportProgress
): (failed: number[]) => string | null {
  const { topology, request } = setup
  const { question } = request
  const arcs = arcsOf(topology)
  // Under a hop limit a route may enter a side branch, and metrics of 0 leave ties to chance.
  const isFree = (arc: number): boolean =>
    metricOf(topology, arc) === 0 && !leavesSegment(topology, arc)
  if (question.problem !== 'path' || question.maxHops || arcs.some(isFree)) return () => null
  const conspicuous = conspicuousArcs(new Environment(setup), reportProgress)
  const [source, sink] = endsOf(topology, question)
  const [graph, metrics] = [arcGraph(topology), arcMetrics(topology)]
  const existing = Uint8Array.from(metrics, (metric) => Number(metric < Infinity))
  const igp = new Igp(graph)
  return (failed) => {
    if (failed.some((arc) => conspicuous[arc])) return null
    const works = existing.slice()
    for (const arc of failed) works[arc] = 0
    const usable = usableArcs(graph, source, sink, works)
    const today = igp.advertise(metrics, works).towards(sink).sharesFrom(source)
    const lost = arcs.filter((arc) => !usable?.[arc])
    const carrying = arcs.filter((arc) => today?.[arc]).map((arc) => [arc, today?.[arc]])
    return JSON.stringify([lost, carrying])
  }
}

/**
 * The positions of a sweep's cases, in groups whose rows differ only in name. `setup` is the
 * question without a failure. This says nothing of the load that demands put on the other links.
 */
export function equivalentFailures(
  setup: RunSetup,
  cases: StudyCase[],
  reportProgress: ReportProgress
): number[][] {
  const { times } = setup.table
  const { from, until } = windowOf(cases[0].scenario?.edits ?? [])
  // A link that fails for only a part of the log may be chosen in the rest.
  const throughout = from <= times[0] && until > times[times.length - 1]
  const routesWithout = throughout ? routesLeft(setup, reportProgress) : () => null
  const groups = new Map<string, number[]>()
  cases.forEach(({ scenario }, position) => {
    reportProgress(1)
    const { edits } = applyEdits(setup.topology, scenario?.edits ?? [])
    const failed = edits.flatMap(({ arcs }) => arcs).sort((a, b) => a - b)
    const key = routesWithout(failed) ?? failed.join()
    if (!groups.get(key)?.push(position)) groups.set(key, [position])
  })
  return [...groups.values()]
}
