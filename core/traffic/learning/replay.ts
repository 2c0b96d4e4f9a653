import { largestMagnitude } from '../../choices/parts/vectors'
import { matrixOf } from '../../model/demands'
import type { Overload } from '../../model/traffic'
import type { ReportProgress } from '../../replay/trials/progress'
import type { OptimumWork } from '../optimum/optimum'
import { UsableArcs } from '../optimum/usable-arcs'
import { OverloadTally } from '../overloads'
import { isRelief } from '../peaks'
import { routerOf } from '../router'
import { epochAt, laterOf, type Traffic } from '../traffic'
import { NetworkLearner, type NetworkLearnerSettings } from './learner'
import { Splits } from './splits'

export interface Learnt {
  /** By matrix: the peak of today's routing, and of the learner's. */
  today: Float64Array
  peaks: Float64Array
  /** The learner's, by matrix and then by arc. */
  utilisation: Float32Array
  /** At the end. */
  eta: number
  /** The matrices in which it overloads a link without relieving the network, and the worst such link. */
  unsafeMatrices: number
  overload: Overload | null
  /** The matrices in which it overloads a link in order to relieve a worse one. */
  spreadMatrices: number
  /** In the second half: the IGP metric that the mean bit travels, over today's. */
  stretch: number
  /** The demands that have traffic and no route in some matrix. */
  unrouted: number
}

/** Plays every matrix in order. The learner sees which links are in service before it decides. */
export function replayLearner(
  traffic: Traffic,
  settings: NetworkLearnerSettings,
  limit: number,
  reportProgress: ReportProgress
): Learnt {
  const { demands, capacity, epochs } = traffic
  const count = demands.times.length
  const [today, peaks] = [0, 1].map(() => new Float64Array(count))
  const utilisation = new Float32Array(count * capacity.length)
  const [unsafe, spread] = [0, 1].map(() => new OverloadTally(traffic, limit))
  const unrouted = new Set<number>()
  let [unsafeMatrices, spreadMatrices, travelledToday, travelled] = [0, 0, 0, 0]
  const learner = new NetworkLearner(new UsableArcs(traffic, epochs[0]), settings)

  for (const epoch of epochs) {
    if (epoch.from > 0) learner.moveTo(new UsableArcs(traffic, epoch))
    const router = routerOf(traffic, epoch)
    const length = (loads: Float64Array): number =>
      loads.reduce((sum, one, arc) => sum + (one && one * capacity[arc] * epoch.metrics[arc]), 0)
    for (let matrix = epoch.from; matrix < epoch.until; matrix++) {
      const rates = matrixOf(demands, matrix)
      const before = router.utilisation(matrix)
      const after = learner.play(rates, () => reportProgress(matrix / count))
      utilisation.set(after, matrix * capacity.length)
      today[matrix] = largestMagnitude(before)
      peaks[matrix] = largestMagnitude(after)
      if (isRelief(before, after, capacity))
        spreadMatrices += Number(spread.note(matrix, before, after))
      else unsafeMatrices += Number(unsafe.note(matrix, before, after))
      for (const demand of router.igpFlows.cutOff) if (rates[demand] > 0) unrouted.add(demand)
      if (matrix < laterOf(traffic)) continue
      travelledToday += length(before)
      travelled += length(after)
    }
  }
  return {
    ...{ today, peaks, utilisation, eta: learner.eta, unsafeMatrices, spreadMatrices },
    overload: unsafe.result[0] ?? null,
    stretch: travelledToday > 0 ? travelled / travelledToday : 1,
    unrouted: unrouted.size
  }
}

/** Routes the matrix after each solved one by that solution, and hands over the peak. */
export function routingTheNext(
  traffic: Traffic,
  onPeak: (matrix: number, peak: number) => void
): OptimumWork['onSolved'] {
  let splits: Splits | undefined
  return (solved, usableArcs, { flows }) => {
    const matrix = solved + 1
    if (matrix === traffic.demands.times.length) return
    const epoch = epochAt(traffic, matrix)
    if (splits?.usableArcs.state !== epoch) splits = new Splits(new UsableArcs(traffic, epoch))
    splits.imitate(usableArcs, flows)
    onPeak(matrix, largestMagnitude(splits.utilisation(matrixOf(traffic.demands, matrix))))
  }
}
