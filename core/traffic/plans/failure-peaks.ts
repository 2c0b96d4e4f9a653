import type { FailureLoad, PlanChange } from '../../model/traffic'
import { progressPart, type ReportProgress } from '../../replay/trials/progress'
import { failureCases, failureLoads, type FailureCase } from '../failures'
import { isAbove } from '../peaks'
import { routerOf, steeringOf, type Router } from '../router'
import type { Traffic } from '../traffic'
import { Rerouting } from './rerouting'
import { carryAll, listed, ratesIn } from './sample'

/** Matrices are taken in blocks of at most this many, and of about this many amounts at nodes. */
const [BLOCK, AMOUNTS] = [128, 4e6]

export interface FailurePeaks {
  /** Every single failure with its worst peak, in the order of `failureCases`. */
  all: { label: string; peak: number }[]
  worst: FailureLoad
}

/** By destination and node: all traffic that passes. By arc: the bits per second. */
function carried(
  { traffic, forwarding, igpFlows }: Router,
  rates: Float64Array,
  size: number
): { passing: Map<number, Float64Array>; load: Float64Array } {
  const { start, edges } = igpFlows.into
  const passing = new Map<number, Float64Array>()
  const load = new Float64Array(traffic.capacity.length * size)
  for (let target = 0; target < traffic.graph.nodeCount; target++) {
    if (start[target] === start[target + 1]) continue
    const amounts = new Float64Array(traffic.graph.nodeCount * size)
    for (const flow of edges.subarray(start[target], start[target + 1]))
      for (let s = 0; s < size; s++)
        amounts[igpFlows.sources[flow] * size + s] += rates[igpFlows.demands[flow] * size + s]
    carryAll(forwarding, target, amounts, load)
    passing.set(target, amounts)
  }
  return { passing, load }
}

/** Raises `peaks`, which is by case, to what these matrices give. */
function sweep(
  router: Router,
  matrices: number[],
  cases: FailureCase[],
  peaks: Float64Array,
  reportProgress: ReportProgress
): void {
  const { traffic, forwarding, policies } = router
  const { capacity, demands, graph } = traffic
  const size = matrices.length
  const rates = ratesIn(traffic, matrices)
  const before = carried(router, rates, size)
  const rerouting = new Rerouting(forwarding, size)
  const stopsOf = (demand: number): number[] => [
    ...[demands.sources[demand], ...(policies.get(demand) ?? [])],
    demands.targets[demand]
  ]
  // By the two ends of a segment: the demands whose policy has it.
  const users = new Map<number, number[]>()
  for (const demand of policies.keys())
    stopsOf(demand).reduce((from, to) => {
      const key = from * graph.nodeCount + to
      users.set(key, [...(users.get(key) ?? []), demand])
      return to
    })

  const load = before.load.slice()
  cases.forEach(({ arcs }, position) => {
    reportProgress(position / cases.length)
    load.set(before.load)
    rerouting.fail(arcs)
    const broken = new Set<number>()
    for (const [target, passing] of before.passing) {
      rerouting.reroute(target, passing, load)
      for (const node of rerouting.stranded)
        for (const demand of users.get(node * graph.nodeCount + target) ?? []) broken.add(demand)
    }
    // A policy with a broken segment leaves all of them, and its demand falls back on the IGP.
    for (const demand of broken) {
      const send = (from: number, to: number, factor: number): number => {
        rerouting.inject(from, rates, demand, factor)
        rerouting.reroute(to, null, load)
        return to
      }
      stopsOf(demand).reduce((from, to) => send(from, to, -1))
      send(demands.sources[demand], demands.targets[demand], 1)
    }
    for (let arc = 0; arc < capacity.length; arc++)
      for (let s = 0; s < size; s++)
        peaks[position] = Math.max(peaks[position], load[arc * size + s] / capacity[arc])
  })
}

/** Under a plan whose policies all have routes, on links that stay as they are throughout. */
export function failurePeaks(
  traffic: Traffic,
  changes: PlanChange[],
  limit: number,
  reportProgress: ReportProgress
): FailurePeaks {
  const cases = failureCases(traffic.topology)
  const question = { traffic, limit, steering: steeringOf(traffic, changes) }
  const router = routerOf(traffic, traffic.epochs[0], question.steering)
  const count = traffic.demands.times.length
  const peaks = new Float64Array(cases.length)
  // Ties among metrics of 0 depend on the order of a whole search, and segments weigh the shares.
  if (traffic.graph.segments || router.forwarding.metrics.includes(0))
    peaks.set(failureLoads(question, cases, reportProgress).map(({ worstPeak }) => worstPeak))
  else {
    const block = Math.min(BLOCK, Math.ceil(AMOUNTS / traffic.graph.nodeCount ** 2))
    for (let from = 0; from < count; from += block) {
      const until = Math.min(count, from + block)
      const part = progressPart(reportProgress, from / count, until / count)
      sweep(router, listed({ from, until }), cases, peaks, part)
    }
  }
  const worst = peaks.reduce((best, peak, i) => (isAbove(peak, peaks[best]) ? i : best), 0)
  return {
    all: cases.map(({ label }, i) => ({ label, peak: peaks[i] })),
    worst: failureLoads(question, [cases[worst]], () => reportProgress(1))[0]
  }
}
