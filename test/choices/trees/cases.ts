import { arborescenceFamily } from '@core/choices/arborescences'
import type { ChoiceClass, Divergence } from '@core/choices/choice-class'
import { treeFamily } from '@core/choices/trees'
import { reachable, type Digraph } from '@core/graph/digraph'
import { connectedParts } from '@core/graph/parts'
import { seededRandom, type Random } from '@core/model/random'

export const KINDS = ['tree', 'arborescence', 'single root arc'] as const
export type Kind = (typeof KINDS)[number]

export interface Case {
  kind: Kind
  graph: Digraph
  root: number
  available: Uint8Array
}

export function graphOf(nodeCount: number, edges: number[][]): Digraph {
  return {
    nodeCount,
    tail: Int32Array.from(edges, ([u]) => u),
    head: Int32Array.from(edges, ([, v]) => v)
  }
}

export function whole(kind: Kind, graph: Digraph, root = 0): Case {
  return { kind, graph, root, available: new Uint8Array(graph.tail.length).fill(1) }
}

export function classOf({ kind, graph, root, available }: Case) {
  const family =
    kind === 'tree'
      ? treeFamily(graph, root)
      : arborescenceFamily(graph, root, { singleRootArc: kind === 'single root arc' })
  return family.restrict(available)
}

export function required(sample: Case): ChoiceClass {
  const choices = classOf(sample)
  if (!choices) throw new Error('the graph has no tree')
  return choices
}

/** Any multigraph: loops, parallel edges, edges out of service, often no tree at all. */
export function smallCase(kind: Kind, random: Random): Case {
  const pick = (count: number) => Math.floor(random() * count)
  const nodeCount = 2 + pick(5)
  const length = nodeCount + pick(kind === 'tree' ? 7 : 12)
  const edges = Array.from({ length }, () => [pick(nodeCount), pick(nodeCount)])
  const available = Uint8Array.from(edges, () => Number(random() < 0.92))
  return { kind, graph: graphOf(nodeCount, edges), root: pick(nodeCount), available }
}

/** Chains, bridges and mostly local chords. With one root arc, node 0 is joined to all others. */
export function backbone(kind: Kind, nodeCount: number, chords: number, random: Random): Case {
  const first = Number(kind === 'single root arc')
  const before = (v: number) => v - 1 - Math.floor(random() ** 4 * (v - first))
  const edges: number[][] = []
  for (let v = first + 1; v < nodeCount; v++) edges.push([before(v), v])
  for (let i = 0; i < chords; i++) {
    const v = first + 1 + Math.floor(random() * (nodeCount - first - 1))
    edges.push([before(v), v])
  }
  if (kind !== 'tree') edges.push(...edges.filter(() => random() < 0.9).map(([u, v]) => [v, u]))
  if (first) for (let v = 1; v < nodeCount; v++) edges.push([0, v])
  return whole(kind, graphOf(nodeCount, edges))
}

export function mesh(kind: Kind, nodeCount: number): Case {
  const nodes = [...Array(nodeCount).keys()]
  const pairs = nodes.flatMap((u) => nodes.map((v) => [u, v]))
  const edges = pairs.filter(([u, v]) => (kind === 'tree' ? u < v : u !== v))
  return whole(kind, graphOf(nodeCount, edges))
}

export function isTree({ kind, graph, root, available }: Case, edges: ArrayLike<number>): boolean {
  const list = Array.from(edges)
  const kept = new Uint8Array(available.length)
  for (const e of list) kept[e] = available[e]
  if (list.length !== graph.nodeCount - 1 || list.some((e, i) => e <= list[i - 1])) return false
  if (kind === 'tree') return connectedParts(graph, kept).every((part) => part === 0)
  const rootArcs = list.filter((e) => graph.tail[e] === root).length
  return !reachable(graph, root, kept).includes(0) && (kind === 'arborescence' || rootArcs === 1)
}

export function allTrees(sample: Case): number[][] {
  const { kind, graph, available } = sample
  const extend = (edges: number[], from: number): number[][] => {
    if (edges.length === graph.nodeCount - 1) return isTree(sample, edges) ? [edges] : []
    return [...available.keys()]
      .slice(from)
      .filter((e) => kind === 'tree' || edges.every((f) => graph.head[f] !== graph.head[e]))
      .flatMap((e) => extend([...edges, e], e + 1))
  }
  return extend([], 0)
}

/** Seeded small graphs that have a tree, each with all its trees. */
export function enumerated(kind: Kind, count: number) {
  const random = seededRandom(KINDS.indexOf(kind))
  const found = []
  while (found.length < count) {
    const sample = smallCase(kind, random)
    const choices = classOf(sample)
    if (choices) found.push({ sample, choices, trees: allTrees(sample), random })
  }
  return found
}

export const total = (edges: ArrayLike<number>, values: Float64Array) =>
  Array.from(edges).reduce((sum, e) => sum + values[e], 0)

export const largestGap = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Array.from(a).reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0)

export const vector = (choices: ChoiceClass, entry: (e: number) => number) =>
  Float64Array.from(choices.usable, (_, e) => entry(e))

export function projected(
  choices: ChoiceClass,
  theta: Float64Array,
  divergence: Divergence = 'entropy',
  warmStart?: Float64Array
) {
  const after = theta.slice()
  const weights = vector(choices, () => NaN)
  choices.project(after, divergence, weights, warmStart)
  return { after, weights }
}

export function meanOf(dimension: number, trees: ArrayLike<number>[], probabilities: number[]) {
  const mean = new Float64Array(dimension)
  trees.forEach((tree, i) => Array.from(tree).forEach((e) => (mean[e] += probabilities[i])))
  return mean
}
