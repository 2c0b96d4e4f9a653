import { directionLabel } from '../model/link-labels'
import { linkOf, type Topology } from '../model/topology'
import type { FailureLoad } from '../model/traffic'
import { singleFailures } from '../replay/scenarios/single-failures'
import { targetArcs } from '../replay/scenarios/edits'
import type { ReportProgress } from '../replay/trials/progress'
import { CutOffTally } from './cut-off'
import { Peaks, statsOf } from './peaks'
import { routerOf, type Steering } from './router'
import type { Traffic } from './traffic'

export interface FailureCase extends Pick<FailureLoad, 'label' | 'kind' | 'links' | 'targets'> {
  arcs: number[]
}

export interface FailureQuestion {
  traffic: Traffic
  limit: number
  steering?: Steering
}

export function failureCases(topology: Topology): FailureCase[] {
  return singleFailures(topology).map(({ name, label, targets }) => {
    const arcs = targets.flatMap((target) => targetArcs(topology, target))
    const links = [...new Set(arcs.map((arc) => topology.links[linkOf(arc)].id))]
    return { label: name ?? label, kind: targets[0].kind, links, targets, arcs }
  })
}

/** The load once the IGP has converged. What is cut off counts only what each failure adds. */
export function failureLoads(
  { traffic, limit, steering }: FailureQuestion,
  cases: FailureCase[],
  reportProgress: ReportProgress
): FailureLoad[] {
  const { epochs } = traffic
  const routers = epochs.map((epoch) => routerOf(traffic, epoch, steering))
  const utilisation = new Float64Array(traffic.capacity.length)
  const peaks = new Peaks(traffic.demands.times.length)
  return cases.map(({ arcs, ...failure }, position) => {
    const lost = new CutOffTally(traffic)
    epochs.forEach(({ from, until }, i) => {
      const router = routers[i].without(arcs)
      const anyway = new Set(routers[i].igpFlows.cutOff)
      const cutOff = router.igpFlows.cutOff.filter((demand) => !anyway.has(demand))
      for (let matrix = from; matrix < until; matrix++) {
        reportProgress((position + matrix / peaks.peaks.length) / cases.length)
        peaks.note(matrix, router.utilisation(matrix, utilisation))
        lost.note(matrix, cutOff, router.forwarding)
      }
    })
    const stats = statsOf(traffic, peaks, limit)
    const busiest = peaks.arcs[stats.worstMatrix]
    const busiestLabel = busiest < 0 ? null : directionLabel(traffic.topology, busiest)
    return { ...failure, ...stats, busiestLabel, ...lost.result }
  })
}

export const worstFirst = (one: FailureLoad, other: FailureLoad): number =>
  other.worstPeak - one.worstPeak || other.cutOffTraffic - one.cutOffTraffic
