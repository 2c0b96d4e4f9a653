import { dot } from '../../choices/parts/vectors'
import type { UsableArcs } from './usable-arcs'

/**
 * Weak duality. Take any weights on the arcs. Every routing's weighted load is at least the sum of
 * demand × distance, and at most its peak × the sum of weight × capacity. So a demand's distance
 * over that last sum is a price, and no routing of any matrix has a peak below what the matrix costs.
 *
 * The prices are by demand, and 0 for one that is cut off. `carried.load` gets what the shortest
 * ways put on each arc.
 */
export function pricesBy(
  usableArcs: UsableArcs,
  weights: Float64Array,
  carried?: { rates: Float64Array; load: Float64Array }
): Float64Array {
  const { graph, demands } = usableArcs.traffic
  const prices = new Float64Array(demands.sources.length)
  const amounts = new Float64Array(graph.nodeCount)
  const offered = dot(weights, usableArcs.offered)
  carried?.load.fill(0)
  for (const destination of offered > 0 ? usableArcs.destinations : []) {
    const { distance, via, settled, settledCount } = usableArcs.search(destination, weights)
    const inbound = usableArcs.demandsTo(destination)
    amounts.fill(0)
    for (let i = 0; i < inbound.length; i++) {
      const source = demands.sources[inbound[i]]
      if (distance[source] < Infinity) prices[inbound[i]] = distance[source] / offered
      if (carried) amounts[source] = carried.rates[inbound[i]]
    }
    for (let i = settledCount - 1; carried && i > 0; i--) {
      const arc = via[settled[i]]
      carried.load[arc] += amounts[settled[i]]
      amounts[graph.head[arc]] += amounts[settled[i]]
    }
  }
  return prices
}

/** The weights under which an arc is as long as the utilisation that one bit per second adds to it. */
export const inverseCapacities = ({ traffic }: UsableArcs): Float64Array =>
  traffic.capacity.map((capacity) => 1 / capacity)
