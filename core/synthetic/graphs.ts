import { connectedParts, largestPart } from '../graph/parts'
import { InputError } from '../model/errors'
import { LIMITS } from '../model/limits'
import type { ProblemName, Question } from '../model/question'
import type { Random } from '../model/random'
import { arcsOf, headOf, tailOf, type Link, type Topology } from '../model/topology'
import { formatNumber } from '../model/wording'

export interface Testbed {
  topology: Topology
  question: Question
}

/** A testbed whose links are dealt out to `groups` choices that share no link. */
export interface Partition extends Testbed {
  groups: number
  groupOf: number[]
}

const CAPACITY = 10e9
/** The demand of a split, as a share of the thinnest link. */
const DEMAND_SHARE = 0.3

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i)

function topologyOf(nodeCount: number, ends: number[][], directed: boolean): Topology {
  const nodes = range(nodeCount).map((node) => ({ id: `n${node + 1}` }))
  const links = ends.map(([source, target]): Link => ({
    id: nodes[source].id + (directed ? '>' : '-') + nodes[target].id,
    source,
    target,
    directed,
    metric: 1
  }))
  return { nodes, links }
}

function checkLinkCount(count: number): void {
  if (count <= LIMITS.links) return
  throw new InputError(
    `that many nodes would need ${formatNumber(count)} links, and the limit is ${formatNumber(LIMITS.links)}`
  )
}

/** The last node that a breadth-first search from `start` reaches. */
function farthestFrom(topology: Topology, start: number): number {
  const next = topology.nodes.map((): number[] => [])
  for (const arc of arcsOf(topology)) next[tailOf(topology, arc)].push(headOf(topology, arc))
  const seen = new Set([start])
  for (const node of seen) for (const head of next[node]) seen.add(head)
  return [...seen][seen.size - 1]
}

/** Two nodes far apart in the largest part, with a route from the first to the second. */
function farEnds(topology: Topology): number[] {
  const { nodes, links } = topology
  const part = connectedParts({
    nodeCount: nodes.length,
    tail: Int32Array.from(links, ({ source }) => source),
    head: Int32Array.from(links, ({ target }) => target)
  })
  const largest = largestPart(part)
  const start = links.find(({ source }) => part[source] === largest)?.source
  if (start === undefined) throw new InputError('the topology has no links to make a log for')
  const far = farthestFrom(topology, start)
  const back = farthestFrom(topology, far)
  return links.some((link) => link.directed) ? [start, far] : [back, far]
}

const setSize = (links: number): number => Math.max(1, Math.floor(Math.sqrt(links)))

/** A question of that kind about the topology. A split gets capacities where there are none. */
export function testbedOn(topology: Topology, problem: ProblemName, ends?: number[]): Testbed {
  const [from, to] = (ends ?? farEnds(topology)).map((node) => topology.nodes[node].id)
  switch (problem) {
    case 'path':
      return { topology, question: { problem, from, to } }
    case 'tree':
    case 'arborescence':
      return { topology, question: { problem, root: from } }
    case 'k-set':
      return { topology, question: { problem, k: setSize(topology.links.length) } }
    case 'split': {
      const links = topology.links.map((link) => ({ ...link, capacity: link.capacity ?? CAPACITY }))
      const thinnest = links.reduce((least, link) => Math.min(least, link.capacity), Infinity)
      const question = { problem, from, to, demand: Math.round(DEMAND_SHARE * thinnest) }
      return { topology: { ...topology, links }, question }
    }
    default:
      return { topology, question: { problem } }
  }
}

/** A grid with a third of its inner links missing: sparse and full of cycles, like a backbone. */
function mesh(nodeCount: number, random: Random): Topology {
  const width = Math.ceil(Math.sqrt(nodeCount))
  const ends = range(nodeCount).flatMap((node) => {
    const earlier = [node % width ? node - 1 : -1, node - width].filter((other) => other >= 0)
    const thinned = earlier.length === 2 && node > width + 1 && node < nodeCount - 1
    if (thinned && random() < 0.6) earlier.splice(Math.floor(2 * random()), 1)
    return earlier.map((other) => [other, node])
  })
  return topologyOf(nodeCount, ends, false)
}

/** A graph of about that size on which the problem has many answers. */
export function typicalTestbed(problem: ProblemName, nodeCount: number, random: Random): Testbed {
  if (problem === 'experts' || problem === 'k-set' || problem === 'assignment')
    return partitionedTestbed(problem, nodeCount)
  return testbedOn(mesh(nodeCount, random), problem, [0, nodeCount - 1])
}

/** Each choice as the ends of its links. */
type DisjointChoices = number[][][]

function disjointRoutes(nodeCount: number): DisjointChoices {
  const length = Math.max(1, Math.floor(Math.sqrt((nodeCount - 2) / 2)))
  const routes = Math.floor((nodeCount - 2) / length)
  return range(routes).map((route) => {
    const stops = [0, ...range(length).map((hop) => 2 + route * length + hop), 1]
    return stops.slice(1).map((stop, hop) => [stops[hop], stop])
  })
}

/** Walecki's zigzags: n / 2 paths that each visit all n nodes, for even n, and use every link. */
function disjointTrees(nodeCount: number): DisjointChoices {
  const even = nodeCount - (nodeCount % 2)
  checkLinkCount((even * (even - 1)) / 2)
  return range(even / 2).map((tree) => {
    const stops = range(even).map((i) => (tree + even + (i % 2 ? (i + 1) / 2 : -i / 2)) % even)
    return stops.slice(1).map((stop, i) => [stops[i], stop])
  })
}

/** Each tree leaves the root for one relay, which feeds all the others. */
function disjointArborescences(nodeCount: number): DisjointChoices {
  checkLinkCount((nodeCount - 1) ** 2)
  const others = range(nodeCount).slice(1)
  return others.map((relay) => others.map((node) => (node === relay ? [0, relay] : [relay, node])))
}

/** Cyclic shifts, truncated to the sources. */
function disjointAssignments(nodeCount: number): DisjointChoices {
  const sources = Math.floor(nodeCount / 2)
  const targets = nodeCount - sources
  checkLinkCount(sources * targets)
  return range(targets).map((shift) =>
    range(sources).map((source) => [source, sources + ((source + shift) % targets)])
  )
}

function disjointUplinks(nodeCount: number, size: number): DisjointChoices {
  return range(Math.floor((nodeCount - 1) / size)).map((set) =>
    range(size).map((i) => [0, 1 + set * size + i])
  )
}

const DISJOINT_CHOICES: Record<ProblemName, (nodeCount: number) => DisjointChoices> = {
  path: disjointRoutes,
  split: disjointRoutes,
  tree: disjointTrees,
  arborescence: disjointArborescences,
  assignment: disjointAssignments,
  experts: (nodeCount) => disjointUplinks(nodeCount, 1),
  'k-set': (nodeCount) => disjointUplinks(nodeCount, setSize(nodeCount - 1))
}

/**
 * The graphs of the lower bounds (Koolen 2011, 6.4), whose links are partitioned by choices of one
 * size. Nodes that do not fit the partition are left out.
 */
export function partitionedTestbed(problem: ProblemName, nodeCount: number): Partition {
  const choices = DISJOINT_CHOICES[problem](nodeCount)
  const ends = choices.flat()
  const topology = topologyOf(new Set(ends.flat()).size, ends, problem !== 'tree')
  const testbed = testbedOn(topology, problem, [0, 1])
  if (problem === 'k-set') testbed.question.k = choices[0].length
  const groupOf = choices.flatMap((choice, group) => choice.map(() => group))
  return { ...testbed, groups: choices.length, groupOf }
}
