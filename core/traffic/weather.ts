import { matrixOf } from '../model/demands'
import type { Crossing, Weather } from '../model/traffic'
import type { Router } from './router'

// One matrix, looked at closely.

/** `utilisation` is by arc, of whatever routes the matrix. */
export function weatherOf(
  router: Router,
  matrix: number,
  utilisation: ArrayLike<number> = router.utilisation(matrix)
): Weather {
  const { demands } = router.traffic
  const rates = matrixOf(demands, matrix)
  return {
    time: demands.times[matrix],
    utilisation: router.forwarding.metrics.map((metric, arc) =>
      metric < Infinity ? utilisation[arc] : NaN
    ),
    traffic: rates.reduce((sum, rate) => sum + rate, 0),
    cutOffTraffic: router.igpFlows.cutOff.reduce((sum, demand) => sum + rates[demand], 0)
  }
}

export function crossingOf(router: Router, matrix: number, arc: number, most: number): Crossing {
  const { traffic } = router
  const { sources, targets } = traffic.demands
  const marked = new Uint8Array(traffic.capacity.length)
  marked[arc] = 1
  const shares = router.sumsAlong(marked)
  const amounts = matrixOf(traffic.demands, matrix).map((rate, demand) => rate * shares[demand])
  const crossing = [...amounts.keys()].filter((demand) => amounts[demand] > 0)
  const { nodes } = traffic.topology
  return {
    count: crossing.length,
    traffic: amounts.reduce((sum, amount) => sum + amount, 0),
    demands: crossing
      .sort((one, other) => amounts[other] - amounts[one])
      .slice(0, most)
      .map((demand) => ({
        from: nodes[sources[demand]].id,
        to: nodes[targets[demand]].id,
        traffic: amounts[demand],
        share: shares[demand]
      }))
  }
}
