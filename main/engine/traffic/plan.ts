import { InputError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'
import { arcsOf } from '@core/model/topology'
import type { PlanChange, PlanResult } from '@core/model/traffic'
import { formatCount, formatNumber, formatTime } from '@core/model/wording'
import { seriesOf } from '@core/replay/costs/series'
import { layerOf } from '@core/replay/costs/table'
import { singleFailures } from '@core/replay/scenarios/single-failures'
import type { OptimumPeaks } from '@core/traffic/optimum/optimum'
import { aboutTraffic, allMatrices, statsOf } from '@core/traffic/peaks'
import type { FailurePeaks } from '@core/traffic/plans/failure-peaks'
import { judgePlan, worseFailures } from '@core/traffic/plans/judge'
import { meanReadings } from '@core/traffic/plans/latency'
import { HIGHEST_METRIC } from '@core/traffic/plans/metrics'
import { listed, withMatrices } from '@core/traffic/plans/sample'
import { countChanges } from '@core/traffic/plans/wording'
import { laterOf, type Traffic } from '@core/traffic/traffic'
import { progressReporter, type Call } from '../call'
import { basisOf, minimising } from '../readings'
import type { Job, Outcome } from './job'
import { summaryOf, warningsOf } from './load'
import { optimumPeaks } from './optimum'
import type { Scored } from './tasks'

/** Of failures times matrices times nodes squared. Past the first, only the busiest matrices are tried; if one alone passes the second, none. */
const [SWEEP_WORK, MOST_SWEEP_WORK] = [1e10, 5e9]
/** Finding the routes of a sweep takes as long as this many matrices. */
const SWEEP_OVERHEAD = 30
/** A plan with more changes is not tried without its last ones. */
const MOST_SHORTENED = 20
const MOST_FAILURES_LISTED = 200

/** Refuses at once what cannot be worked out, and gives the title. */
export function checkPlanQuestion({ analysis, traffic, scenario }: Job<'plan'>): string {
  const { topology, epochs, demands, period } = traffic
  if (epochs.length > 1)
    throw new InputError(
      `the scenario changes the links at ${formatTime(demands.times[epochs[1].from], period)}, but a plan is for one state of the network; take the times off its edits of links, so that they last throughout`
    )
  const [nodes, arcs] = [topology.nodes.length, arcsOf(topology).length]
  if (nodes * Math.max(nodes, arcs) > LIMITS.planEntries)
    throw new InputError(
      `${formatCount(nodes, 'node')} and ${formatCount(arcs, 'link direction')} are too many for a plan; nodes times link directions may be at most ${formatNumber(LIMITS.planEntries)}`
    )
  const subject = `Plan of at most ${countChanges(analysis.changes, analysis.by)}`
  return scenario ? `${subject}: ${scenario.name}` : subject
}

/** By arc. Null unless the network has a log of latency that can be read. */
async function measuredLatencies(job: Job<'plan'>, call: Call): Promise<Float64Array | null> {
  const network = job.workspace.network(job.networkId, job.topologyVersion)
  const series = seriesOf(network.logs.map(({ file }) => file))
  if (!series.some(({ measure = network.settings.measure }) => measure === 'latency')) return null
  try {
    const basis = minimising(basisOf(network), { measure: 'latency' })
    const layer = layerOf(await job.workspace.table(network, basis, call), 'latency')
    return layer && !layer.misread ? meanReadings(layer, job.traffic.topology) : null
  } catch (error) {
    // The plan does not rest on that log, and says which measure it took in its place.
    if (error instanceof InputError) return null
    throw error
  }
}

/** How many matrices every failure can be tried on. */
function sweptCount({ topology }: Traffic): number {
  const work = singleFailures(topology).length * topology.nodes.length ** 2
  return work > MOST_SWEEP_WORK ? 0 : Math.ceil(SWEEP_WORK / work)
}

/** Of these matrices, those that are busiest with or without the plan, in order. */
function busiest(matrices: number[], count: number, { today, planned }: Scored): number[] {
  const ranked = [today, planned].map(({ peaks }) =>
    matrices.toSorted((one, other) => peaks[other] - peaks[one])
  )
  const inTurn = matrices.flatMap((_, rank) => ranked.map((list) => list[rank]))
  return [...new Set(inTurn)].slice(0, count).sort((one, other) => one - other)
}

/** For work that goes on side by side: only the earliest that is unfinished tells its progress. */
export function inTurns(
  call: Call
): <Value>(work: (call: Call) => Promise<Value>) => Promise<Value> {
  const unfinished = new Set<object>()
  return async (work) => {
    const turn = {}
    const progress: Call['progress'] = (told) => {
      if (unfinished.keys().next().value === turn) call.progress(told)
    }
    unfinished.add(turn)
    return work({ ...call, progress }).finally(() => unfinished.delete(turn))
  }
}

function planWarnings(job: Job<'plan'>, { unrouted }: Scored): string[] {
  const { metrics } = job.traffic.epochs[0]
  return [
    ...warningsOf(job),
    unrouted > 0 &&
      `${formatCount(unrouted, 'demand has', 'demands have')} no route, with or without a plan. That traffic is in none of the figures.`,
    job.analysis.by === 'metrics' &&
      metrics.some((metric) => metric > HIGHEST_METRIC && metric < Infinity) &&
      `Some metrics are above ${formatNumber(HIGHEST_METRIC)}, the most that a plan sets, so those can only be lowered.`
  ].filter((warning) => warning !== false)
}

/** `known` is the optimum of the second half, where the caller works that out anyway. */
export async function makePlan(
  job: Job<'plan'>,
  known?: Promise<OptimumPeaks>
): Promise<Outcome<PlanResult>> {
  const { workspace, analysis, traffic } = job
  const { pool } = workspace
  const { maxUtilisation: limit, by } = analysis
  const count = traffic.demands.times.length
  const half = { from: laterOf(traffic), until: count }
  // A harm counts whichever half shows it.
  const every = listed(allMatrices(traffic))
  const affordable = sweptCount(traffic)
  const swept = Math.min(affordable, count)
  const inTurn = inTurns(job.call)

  const sweep = (matrices: number[], changes: PlanChange[]): Promise<FailurePeaks | null> =>
    inTurn(async (call) => {
      if (swept === 0) return null
      const some = matrices === every ? traffic : withMatrices(traffic, matrices)
      const onProgress = progressReporter(call, 'Failing each link, node and SRLG')
      const options = { signal: call.signal, onProgress }
      const { all, worst } = await pool.run(
        'failurePeaks',
        { traffic: some, changes, limit },
        options
      )
      return { all, worst: { ...worst, worstMatrix: matrices[worst.worstMatrix] } }
    })
  const choosing = inTurn((call) => {
    const options = {
      signal: call.signal,
      onProgress: progressReporter(call, 'Choosing the changes')
    }
    return pool.run('choosePlan', { traffic, question: analysis }, options)
  })
  const scoring = choosing.then((changes) =>
    inTurn(async (call) => {
      const latencies = await measuredLatencies(job, call)
      const options = {
        signal: call.signal,
        onProgress: progressReporter(call, 'Scoring each step')
      }
      return pool.run('scorePlan', { traffic, changes, limit, latencies }, options)
    })
  )
  const picking =
    swept === count
      ? Promise.resolve(every)
      : scoring.then((scored) => busiest(every, swept, scored))
  // The search keeps one thread busy, so what does not need the plan goes on beside it.
  const failingToday = picking.then((matrices) => sweep(matrices, []))
  const [changes, scored, optimum, before, after] = await Promise.all([
    choosing,
    scoring,
    known ?? inTurn((call) => optimumPeaks(pool, withMatrices(traffic, listed(half)), call)),
    failingToday,
    Promise.all([picking, choosing]).then(([matrices, made]) =>
      made.length > 0 ? sweep(matrices, made) : failingToday
    )
  ])

  const { steps, filled, latency, unsafeMatrices } = scored
  const worse = before && after ? worseFailures(before, after, limit) : []
  let harmlessSteps: number | undefined
  const isSmall = changes.length <= Math.min(MOST_SHORTENED, affordable / (swept + SWEEP_OVERHEAD))
  for (let made = changes.length - 1; made > 0 && before && worse.length > 0 && isSmall; made--) {
    const shorter = await sweep(every, changes.slice(0, made))
    if (!shorter || worseFailures(before, shorter, limit).length > 0) continue
    harmlessSteps = made
    break
  }
  const plan = {
    ...{ kind: 'plan' as const, title: checkPlanQuestion(job), ...aboutTraffic(traffic, limit) },
    ...{ by, changes, steps, filled, latency, optimum: summaryOf(optimum) },
    today: statsOf(traffic, scored.today, limit, half),
    planned: statsOf(traffic, scored.planned, limit, half),
    worstFailure: before && after && { before: before.worst, after: after.worst },
    worseFailures: worse.slice(0, MOST_FAILURES_LISTED),
    warnings: planWarnings(job, scored)
  }
  const peaks = { today: scored.today.peaks, planned: scored.planned.peaks }
  const failureMatrices = swept < count ? swept : undefined
  const evidence = {
    ...plan,
    worseFailures: worse,
    peaks,
    unsafeMatrices,
    failureMatrices,
    harmlessSteps
  }
  const clairvoyant = new Float64Array(count).fill(NaN)
  clairvoyant.set(optimum.peaks, half.from)
  return {
    result: { ...plan, verdict: judgePlan(traffic, evidence, analysis.changes) },
    lines: { static: peaks.today, plan: peaks.planned, clairvoyant }
  }
}
