import type { ComponentIds, Mixture } from '../choice-class'
import { spareCapacity, type Bipartite } from './bipartite'
import type { Matcher } from './matcher'

/**
 * The assignment that can take the most of what is `left`, by bisection. To take p, each of its edges
 * must have p left, and each item that it leaves out must have p to spare.
 */
export function heaviestAssignment(
  sides: Bipartite,
  matcher: Matcher,
  left: Float64Array,
  mass: number
): Mixture['parts'][number] {
  const { head } = sides.graph
  const spare = spareCapacity(sides, left, mass)
  const taking = (amount: number): ComponentIds | null => {
    const needed = (item: number): boolean => spare[item] < amount
    const choice = matcher.cheapest(
      left.map((weight, e) => (weight < amount ? Infinity : -needed(head[e])))
    )
    const served = choice?.filter((e) => needed(head[e])).length
    return served === sides.items.filter(needed).length ? choice : null
  }
  const amounts = Float64Array.from([...left, ...Array.from(sides.items, (item) => spare[item])])
    .filter((amount) => amount > 0)
    .sort()
  let heaviest = { choice: new Int32Array(0) as ComponentIds, probability: 0 }
  for (let low = 0, high = amounts.length; low < high;) {
    const middle = (low + high) >> 1
    const choice = taking(amounts[middle])
    if (choice) heaviest = { choice, probability: amounts[middle] }
    if (choice) low = middle + 1
    else high = middle
  }
  return heaviest
}
