import { headOf, tailOf, type Topology } from '../../model/topology'

// A choice carries traffic over one route or many. Each function here prepares a choice once, and
// then gives the weight of its worst route in any interval. One unknown weight makes that unknown.

/** Weights are by arc, and not negative. */
export type WorstRoute = (weights: Float64Array) => number

/** Each list of arcs is a route. */
export const worstOfListed =
  (routes: number[][]): WorstRoute =>
  (weights) => {
    let worst = 0
    for (const route of routes) {
      let sum = 0
      for (const arc of route) sum += weights[arc]
      worst = Math.max(worst, sum)
    }
    return worst
  }

/** Numbers the arcs' ends from 0, and lists the arcs that leave each. */
function endsOf(
  topology: Topology,
  arcs: number[]
): { tails: number[]; heads: number[]; leaving: number[][] } {
  const numbers = new Map<number, number>()
  const numberOf = (node: number): number =>
    numbers.get(node) ?? numbers.set(node, numbers.size).size - 1
  const tails = arcs.map((arc) => numberOf(tailOf(topology, arc)))
  const heads = arcs.map((arc) => numberOf(headOf(topology, arc)))
  const leaving = Array.from(numbers, (): number[] => [])
  tails.forEach((tail, i) => leaving[tail].push(i))
  return { tails, heads, leaving }
}

/** The longest way down arcs without a cycle: a route, equal-cost routes, a distribution tree. */
export function worstDownstream(topology: Topology, arcs: number[]): WorstRoute {
  const { tails, heads, leaving } = endsOf(topology, arcs)
  const waiting = new Int32Array(leaving.length)
  for (const head of heads) waiting[head]++
  // Every arc comes after all the arcs that enter its tail.
  const order = leaving.flatMap((own, node) => (waiting[node] === 0 ? own : []))
  for (const i of order)
    if (--waiting[heads[i]] === 0) for (const next of leaving[heads[i]]) order.push(next)
  const depth = new Float64Array(leaving.length)
  return (weights) => {
    let worst = 0
    depth.fill(0)
    for (const i of order) {
      depth[heads[i]] = Math.max(depth[heads[i]], depth[tails[i]] + weights[arcs[i]])
      worst = Math.max(worst, depth[heads[i]])
    }
    return worst
  }
}

/** The longest way between two nodes of a tree, each of whose cables is two opposite arcs. */
export function worstAcross(topology: Topology, cables: number[][]): WorstRoute {
  const arcs = cables.flat()
  const { tails, heads, leaving } = endsOf(topology, arcs)
  // The arcs that lead away from node 0, leaves first. Arc i ^ 1 is the way back.
  const outward = [...(leaving[0] ?? [])]
  for (const i of outward)
    for (const next of leaving[heads[i]]) if (next !== (i ^ 1)) outward.push(next)
  outward.reverse()
  // By node: the longest way into it from the branches seen so far, and out of it along them.
  const into = new Float64Array(leaving.length)
  const outOf = new Float64Array(leaving.length)
  return (weights) => {
    let worst = 0
    into.fill(0)
    outOf.fill(0)
    for (const i of outward) {
      const parent = tails[i]
      const down = weights[arcs[i]] + outOf[heads[i]]
      const up = into[heads[i]] + weights[arcs[i ^ 1]]
      worst = Math.max(worst, into[parent] + down, up + outOf[parent])
      into[parent] = Math.max(into[parent], up)
      outOf[parent] = Math.max(outOf[parent], down)
    }
    return worst
  }
}
