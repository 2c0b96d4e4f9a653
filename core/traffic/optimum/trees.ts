import { largestMagnitude } from '../../choices/parts/vectors'
import { inverseCapacities } from './prices'
import type { UsableArcs } from './usable-arcs'

const ROUNDS = 6
/** What an idle arc weighs beside the busiest, so that no way is long without a reason. */
const IDLE_WEIGHT = 1e-6
/** An arc is weighed as if it took this share of the destination's traffic on top of its load. */
const LIKELY_SHARE = 0.05

interface Tree {
  /** By node: the arc on which it forwards, or -1. */
  via: Int32Array
  /** By node: all that it forwards. */
  amounts: Float64Array
}

const seventh = (x: number): number => x * x * x * x * x * x * x

/**
 * One tree of next hops for each destination, which together spread a matrix fairly well. Each
 * destination in turn takes the shortest ways around the others' load, if that lowers the 8-norm of
 * the utilisations. From these the simplex method needs a small part of the steps that it otherwise would.
 */
export function balancedTrees(
  usableArcs: UsableArcs,
  rates: Float64Array,
  poll: () => void
): Int32Array[] {
  const { graph, capacity, demands } = usableArcs.traffic
  const utilisation = new Float64Array(capacity.length)
  const weights = inverseCapacities(usableArcs)

  const shortestTree = (destination: number): Tree => {
    const { via, settled, settledCount } = usableArcs.search(destination, weights)
    const amounts = new Float64Array(graph.nodeCount)
    for (const demand of usableArcs.demandsTo(destination))
      amounts[demands.sources[demand]] = rates[demand]
    for (let i = settledCount - 1; i > 0; i--)
      amounts[graph.head[via[settled[i]]]] += amounts[settled[i]]
    return { via: via.slice(), amounts }
  }
  const add = ({ via, amounts }: Tree, times: number): void =>
    via.forEach((arc, node) => {
      if (arc >= 0) utilisation[arc] += (times * amounts[node]) / capacity[arc]
    })
  const worstRise = ({ via, amounts }: Tree, peak: number): number =>
    via.reduce((sum, arc, node) => {
      if (arc < 0) return sum
      const before = utilisation[arc] / peak
      const after = before + amounts[node] / capacity[arc] / peak
      return sum + after * seventh(after) - before * seventh(before)
    }, 0)

  const trees = usableArcs.destinations.map(shortestTree)
  for (const tree of trees) add(tree, 1)
  for (let round = 0; round < ROUNDS; round++) {
    const peak = largestMagnitude(utilisation)
    if (peak === 0) break
    usableArcs.destinations.forEach((destination, i) => {
      poll()
      add(trees[i], -1)
      const likely = LIKELY_SHARE * trees[i].amounts[destination]
      for (let arc = 0; arc < weights.length; arc++) {
        const expected = Math.max(0, utilisation[arc]) + likely / capacity[arc]
        weights[arc] = (IDLE_WEIGHT + seventh(expected / peak)) / capacity[arc]
      }
      const other = shortestTree(destination)
      if (worstRise(other, peak) < worstRise(trees[i], peak)) trees[i] = other
      add(trees[i], 1)
    })
  }
  return trees.map(({ via }) => via)
}
