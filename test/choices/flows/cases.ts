import { assignmentFamily } from '@core/choices/assignments'
import type { ChoiceFamily } from '@core/choices/choice-class'
import { expertsFamily } from '@core/choices/experts'
import { kSetFamily } from '@core/choices/k-sets'
import { pathFamily } from '@core/choices/paths'
import type { Digraph } from '@core/graph/digraph'
import type { Random } from '@core/model/random'

/** A choice family, described again from its definition: every one is a set of flows. */
export interface Case {
  family: ChoiceFamily
  graph: Digraph
  /** Outflow less inflow. A node in `optional` may take in less. */
  supply: number[]
  optional: number[]
  /** Whether weights stay below 1 under relative entropy. */
  capped: boolean
  enumerate(available: Uint8Array): number[][]
}

export const range = (count: number) => Array.from({ length: count }, (_, i) => i)
export const below = (random: Random, count: number) => Math.floor(random() * count)
export const vector = (length: number, entry: (i: number) => number) =>
  Float64Array.from({ length }, (_, i) => entry(i))
export const total = (choice: Iterable<number>, values: Float64Array) =>
  [...choice].reduce((sum, i) => sum + values[i], 0)
export const everything = ({ dimension }: ChoiceFamily) => new Uint8Array(dimension).fill(1)

export function wholeClass(family: ChoiceFamily) {
  const choices = family.restrict(everything(family))
  if (!choices) throw new Error('the family has no choice')
  return choices
}

export function graphOf(arcs: number[][], nodeCount = Math.max(...arcs.flat()) + 1): Digraph {
  return {
    nodeCount,
    tail: Int32Array.from(arcs, ([tail]) => tail),
    head: Int32Array.from(arcs, ([, head]) => head)
  }
}

export const bothWays = (links: number[][]) =>
  links.flatMap(([a, b]) => [
    [a, b],
    [b, a]
  ])

export function pathCase(graph: Digraph, source: number, sink: number): Case {
  const from = (node: number, seen: number[], available: Uint8Array): number[][] =>
    node === sink
      ? [[]]
      : range(available.length)
          .filter((e) => available[e] && graph.tail[e] === node && !seen.includes(graph.head[e]))
          .flatMap((e) =>
            from(graph.head[e], [...seen, graph.head[e]], available).map((rest) => [e, ...rest])
          )
  return {
    family: pathFamily(graph, source, sink),
    graph,
    supply: range(graph.nodeCount).map((node) => +(node === source) - +(node === sink)),
    optional: [],
    capped: false,
    enumerate: (available) => from(source, [source], available)
  }
}

/** Paths from corner to corner. */
export function gridCase(side: number) {
  const links = range(side * side).flatMap((v) => [
    ...(v % side < side - 1 ? [[v, v + 1]] : []),
    ...(v + side < side * side ? [[v, v + side]] : [])
  ])
  return pathCase(graphOf(bothWays(links)), 0, side * side - 1)
}

export function setCase(count: number, k: number, family = kSetFamily(count, k)): Case {
  const subsets = (members: number[], size: number): number[][] =>
    size === 0
      ? [[]]
      : members.flatMap((first, i) =>
          subsets(members.slice(i + 1), size - 1).map((rest) => [first, ...rest])
        )
  return {
    family,
    graph: graphOf(range(count).map(() => [0, 1])),
    supply: [k, -k],
    optional: [],
    capped: true,
    enumerate: (available) =>
      subsets(
        range(count).filter((i) => available[i]),
        k
      )
  }
}

export function assignmentCase(graph: Digraph): Case {
  const slots = [...new Set(graph.tail)]
  const items = [...new Set(graph.head)]
  const serve = (next: number, taken: number[], available: Uint8Array): number[][] =>
    next === slots.length
      ? [[]]
      : range(available.length)
          .filter(
            (e) => available[e] && graph.tail[e] === slots[next] && !taken.includes(graph.head[e])
          )
          .flatMap((e) =>
            serve(next + 1, [...taken, graph.head[e]], available).map((rest) => [e, ...rest])
          )
  return {
    family: assignmentFamily(graph),
    graph,
    supply: range(graph.nodeCount).map((node) => +slots.includes(node) - +items.includes(node)),
    optional: items,
    capped: false,
    enumerate: (available) => serve(0, [], available).map((edges) => edges.sort((a, b) => a - b))
  }
}

export const completeBipartite = (slots: number, items: number) =>
  graphOf(range(slots).flatMap((slot) => range(items).map((item) => [slot, slots + item])))

/** Makers of random cases, with parallel arcs, loops, bridges and dead ends left to chance. */
export const RANDOM_CASES: Record<string, (random: Random, size: number) => Case> = {
  'paths without cycles'(random, size) {
    const arcs = range(size + below(random, 2 * size)).map(() => {
      const tail = below(random, size - 1)
      return [tail, Math.min(size - 1, tail + 1 + below(random, 2 + size / 3))]
    })
    return pathCase(graphOf(arcs, size), 0, size - 1)
  },
  'paths with cycles'(random, size) {
    const backbone = range(size - 1).map((i) => [i + 1, Math.max(0, i - below(random, 3))])
    const others = range(below(random, 1.5 * size)).map(() => [
      below(random, size),
      below(random, size)
    ])
    const twoWay = below(random, others.length + 1)
    const arcs = [...bothWays([...backbone, ...others.slice(0, twoWay)]), ...others.slice(twoWay)]
    return pathCase(graphOf(arcs, size), 0, size - 1)
  },
  experts: (_random, size) => setCase(size - 1, 1, expertsFamily(size - 1)),
  'k-sets': (random, size) => setCase(size + 1, 1 + below(random, size + 1)),
  assignments(random, size) {
    const slots = Math.ceil(size / 2) + below(random, 2)
    const items = slots + below(random, 3) * below(random, 1 + size / 6)
    const edges = [
      ...range(slots).map((slot) => [slot, slots + slot]),
      ...range(below(random, 4 * slots)).map(() => [
        below(random, slots),
        slots + below(random, items)
      ])
    ]
    return assignmentCase(graphOf(edges, slots + items))
  }
}
