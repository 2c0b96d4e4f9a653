import { arborescenceFamily } from '@core/choices/arborescences'
import { assignmentFamily } from '@core/choices/assignments'
import type { ChoiceFamily } from '@core/choices/choice-class'
import { expertsFamily } from '@core/choices/experts'
import { kSetFamily } from '@core/choices/k-sets'
import { linearObjective, type Objective } from '@core/choices/objective'
import { pathFamily } from '@core/choices/paths'
import { createCongestion } from '@core/choices/splits/congestion'
import { treeFamily } from '@core/choices/trees'
import type { Digraph } from '@core/graph/digraph'
import type { ProblemName } from '@core/model/question'

/** A small problem whose choices are listed from their definition. */
export interface Arena {
  family: ChoiceFamily
  objective: Objective
  /** Each in ascending order. */
  choices: number[][]
}

/** Edges as pairs of digits: '01 12' runs from node 0 to 1, and from 1 to 2. */
export function graphOf(edges: string): Digraph {
  const pairs = edges.split(' ')
  const tail = Int32Array.from(pairs, (pair) => Number(pair[0]))
  const head = Int32Array.from(pairs, (pair) => Number(pair[1]))
  return { nodeCount: Math.max(...tail, ...head) + 1, tail, head }
}

function subsets(count: number, size: number): number[][] {
  if (size === 0) return [[]]
  if (count < size) return []
  return [
    ...subsets(count - 1, size),
    ...subsets(count - 1, size - 1).map((s) => [...s, count - 1])
  ]
}

/** Every loop-free route, with its edges in the order of travel. */
export function allRoutes(graph: Digraph, from: number, to: number, passed = [from]): number[][] {
  if (from === to) return [[]]
  return [...graph.tail.keys()]
    .filter((edge) => graph.tail[edge] === from && !passed.includes(graph.head[edge]))
    .flatMap((edge) =>
      allRoutes(graph, graph.head[edge], to, [...passed, graph.head[edge]]).map((rest) => [
        edge,
        ...rest
      ])
    )
}

function spans({ nodeCount, tail, head }: Digraph, edges: number[], directed: boolean): boolean {
  const reached = new Set([0])
  for (const node of reached) {
    for (const edge of edges) {
      if (tail[edge] === node) reached.add(head[edge])
      if (!directed && head[edge] === node) reached.add(tail[edge])
    }
  }
  return reached.size === nodeCount
}

const linear = (family: ChoiceFamily, choices: number[][]): Arena => ({
  family,
  objective: linearObjective(family.dimension),
  choices: choices.map((choice) => choice.sort((a, b) => a - b))
})

export const experts = (count: number): Arena => linear(expertsFamily(count), subsets(count, 1))

export const kSets = (count: number, k: number): Arena =>
  linear(kSetFamily(count, k), subsets(count, k))

/** From the first node to the last. */
export function paths(edges: string): Arena {
  const graph = graphOf(edges)
  const sink = graph.nodeCount - 1
  return linear(pathFamily(graph, 0, sink), allRoutes(graph, 0, sink))
}

/** Directed trees have node 0 for their root. */
export function trees(edges: string, directed = false): Arena {
  const graph = graphOf(edges)
  const sets = subsets(graph.tail.length, graph.nodeCount - 1)
  return linear(
    directed ? arborescenceFamily(graph, 0) : treeFamily(graph, 0),
    sets.filter((set) => spans(graph, set, directed))
  )
}

export function assignments(edges: string): Arena {
  const graph = graphOf(edges)
  const slots = new Set(graph.tail).size
  const distinct = (set: number[], ends: Int32Array) =>
    new Set(set.map((edge) => ends[edge])).size === slots
  return linear(
    assignmentFamily(graph),
    subsets(graph.tail.length, slots).filter(
      (set) => distinct(set, graph.tail) && distinct(set, graph.head)
    )
  )
}

/** Four routes over six links, some shared. The scale suits any utilisation up to 1. */
function splits(): Arena {
  const routes = [[0, 1], [0, 2], [3, 4], [5]].map((links) => Int32Array.from(links))
  const congestion = createCongestion(routes, Float64Array.of(0.3, 0.3, 0.2, 0.4, 0.1, 0.5))
  const scale = congestion.steepest(new Float64Array(6).fill(1))
  return { ...experts(4), objective: congestion.objective(scale) }
}

/** The graphs have cycles, parallel links, a bridge and a link that no choice uses. */
export const ARENAS: Record<ProblemName, () => Arena> = {
  path: () => paths('01 02 12 21 13 13 23 32 24 35 10'),
  tree: () => trees('01 02 12 12 13 23 03 34'),
  arborescence: () => trees('01 02 12 21 13 23 23 31 34 10', true),
  experts: () => experts(5),
  'k-set': () => kSets(6, 3),
  assignment: () => assignments('03 04 14 15 16 23 25 26'),
  split: splits
}
