import { edgesAt, type ScaledPart } from './bipartite'

/**
 * Writes the exact marginals of a part's edges and returns the log of its total weight. The items are
 * taken in turn, and the state is the subset of slots served so far: edges × 2^slots operations.
 */
export function exactMarginals(part: ScaledPart, marginals: Float64Array): number {
  const { sides, slots, items, weight, idle } = part
  const subsets = 2 ** slots.length
  const bitOf = (e: number): number => 1 << slots.indexOf(sides.graph.tail[e])

  // before[j][S]: the weight of serving exactly the slots S with the items before the j-th.
  const before = [new Float64Array(subsets).fill(1, 0, 1)]
  items.forEach((item, j) => {
    const from = before[j]
    const to = (before[j + 1] = scaled(from, idle[item]))
    for (const e of edgesAt(sides.incoming, item)) {
      const bit = bitOf(e)
      for (let set = bit; set < subsets; set = (set + 1) | bit)
        to[set] += weight[e] * from[set ^ bit]
    }
  })
  const total = before[items.length][subsets - 1]

  // after[S]: the weight of serving all slots outside S with the items after the j-th.
  let after: Float64Array = new Float64Array(subsets).fill(1, subsets - 1)
  for (let j = items.length - 1; j >= 0; j--) {
    const from = before[j]
    const earlier = scaled(after, idle[items[j]])
    for (const e of edgesAt(sides.incoming, items[j])) {
      const bit = bitOf(e)
      let through = 0
      for (let set = bit; set < subsets; set = (set + 1) | bit) {
        const onward = weight[e] * after[set]
        earlier[set ^ bit] += onward
        through += from[set ^ bit] * onward
      }
      marginals[e] = through / total
    }
    after = earlier
  }
  return Math.log(total)
}

function scaled(values: Float64Array, factor: number): Float64Array<ArrayBuffer> {
  const result = new Float64Array(values.length)
  for (let i = 0; i < values.length; i++) result[i] = factor * values[i]
  return result
}
