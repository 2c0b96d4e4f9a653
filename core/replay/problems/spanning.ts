import { arborescenceFamily } from '../../choices/arborescences'
import type { ChoiceFamily } from '../../choices/choice-class'
import { mark, marked } from '../../choices/parts/subsets'
import { treeFamily } from '../../choices/trees'
import { cablesOf } from '../../graph/cables'
import { reachable, type Digraph } from '../../graph/digraph'
import { connectedParts, largestPart } from '../../graph/parts'
import { InputError } from '../../model/errors'
import type { DescribedChoice } from '../../model/figures'
import { cableLabel } from '../../model/link-labels'
import type { Question } from '../../model/question'
import { headOf, linkOf, tailOf, type Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { findRouter, refusesTransit, routersOf } from '../../routing/node-roles'
import type { ReadingTable } from '../costs/table'
import { leastDrainedFrom, workingComponents } from './availability'
import { arcComponents, graphOf, linkOptions, partsOf } from './components'
import { linearCosts } from './linear-costs'
import type { Component, Choice, Options, Problem } from './problem'
import { igpWarnings, sourceTreeRouter, stpRouter } from './routers'
import { transitFilter, withoutTransit } from './transit'

/** Marks the nodes that a tree can serve over these components. */
type Reach = (available?: Uint8Array) => Uint8Array

/**
 * The graph on the marked nodes. Edges keep their numbers; those that leave it must stay unused.
 * A root that is not marked gives way to the first node that is.
 */
function within(
  graph: Digraph,
  inside: Uint8Array,
  root: number
): { graph: Digraph; root: number } {
  let nodeCount = 0
  const label = Int32Array.from(inside, (isInside) => (isInside ? nodeCount++ : 0))
  return {
    graph: {
      nodeCount,
      tail: graph.tail.map((v) => label[v]),
      head: graph.head.map((v) => label[v])
    },
    root: label[root]
  }
}

/** Spans whatever the root still reaches, as STP does when a failure cuts switches off. */
function spanningReach(
  graph: Digraph,
  root: number,
  reach: Reach,
  create: (graph: Digraph, root: number) => ChoiceFamily
): ChoiceFamily {
  const whole = create(graph, root)
  const { dimension, uniformCount, warmStartSize } = whole
  return {
    dimension,
    uniformCount,
    warmStartSize,
    restrict(available) {
      const inside = reach(available)
      if (!inside.includes(0)) return whole.restrict(available)
      const part = within(graph, inside, root)
      if (part.graph.nodeCount < 2) return null
      const kept = available.map((up, e) => up & inside[graph.tail[e]] & inside[graph.head[e]])
      return create(part.graph, part.root).restrict(kept)
    }
  }
}

function describeTree(
  topology: Topology,
  components: Component[],
  choice: Choice
): DescribedChoice {
  const { links, arcs } = partsOf(topology, components, choice)
  const used = new Set(arcs.map(linkOf))
  const unused = [
    ...new Set(
      components.flatMap(({ arcs: [arc] }) =>
        arc === undefined || used.has(linkOf(arc)) ? [] : linkOf(arc)
      )
    )
  ]
  const label =
    unused.length > 0 && unused.length < links.length
      ? `all links but ${formatList(
          unused.map((link) => topology.links[link].id),
          4
        )}`
      : `${formatCount(links.length, 'link')}: ${formatList(links, 4)}`
  const roots = Array.from(choice.components, (c) => components[c].root).flatMap((root) =>
    root ? topology.nodes[root.node].id : []
  )
  return roots.length
    ? { links, arcs, roots, label: `from ${formatList(roots, 3)}, ${label}` }
    : { links, arcs, label }
}

/** What trees of every kind share. Nodes that no tree can ever reach are a warning, not an outage. */
function spanning(
  topology: Topology,
  table: ReadingTable,
  options: Options,
  reach: Reach,
  origin: string
): Omit<Problem, 'title' | 'router' | 'directional'> {
  const { components } = options
  const served = reach()
  const routers = routersOf(topology)
  const idsWhere = (test: (node: number) => boolean): string[] =>
    routers.filter(test).map((node) => topology.nodes[node].id)
  const leftOut = idsWhere((node) => !served[node])
  if (leftOut.length >= routers.length - 1)
    throw new InputError(`no usable link leads from ${origin} to another node`)
  return {
    warnings: leftOut.length
      ? [
          `The network is not connected${options.permitted && topology.nodes.some(refusesTransit) ? ' without transit through its overloaded routers' : ''}. The tree spans the part of ${origin}, and leaves out ${formatCount(leftOut.length, 'node')}: ${formatList(leftOut)}.`
        ]
      : [],
    ...options,
    ...linearCosts(components, table),
    repairsPins: true,
    whenUnplayable: `no tree can be built from ${origin}`,
    describe: (choice) => describeTree(topology, components, choice),
    cutOff(works) {
      const reached = reach(workingComponents(components, works))
      return idsWhere((node) => served[node] > reached[node])
    }
  }
}

export function treeProblem(topology: Topology, question: Question, table: ReadingTable): Problem {
  const paired = cablesOf(topology)
  const cables = paired.filter((arcs) => arcs.length === 2).map((arcs) => ({ arcs }))
  const oneWay = paired.flatMap((arcs) => (arcs.length === 1 ? cableLabel(topology, arcs) : []))
  if (cables.length === 0)
    throw new InputError(
      'a spanning tree needs links that work both ways, and every link is one-way'
    )
  const graph = graphOf(topology, cables)
  const whole = connectedParts(graph)
  const routers = routersOf(topology)
  const largest = largestPart(whole)
  const root =
    question.root === undefined
      ? (routers.find((node) => whole[node] === largest) ?? largest)
      : findRouter(topology, question.root)
  const reach: Reach = (available) => {
    const part = connectedParts(graph, available)
    // Unless a root is stated, the largest part elects its own when the first is cut off.
    const main =
      question.root === undefined
        ? largestPart(part.map((first, node) => (whole[node] === largest ? first : node)))
        : part[root]
    return Uint8Array.from(part, (first, node) =>
      Number(first === main && whole[node] === whole[root])
    )
  }
  const origin = topology.nodes[root].id
  const options = linkOptions(topology, cables, spanningReach(graph, root, reach, treeFamily))
  const shared = spanning(topology, table, options, reach, origin)
  if (oneWay.length)
    shared.warnings.push(`A tree leaves out links that work one way only: ${formatList(oneWay)}.`)
  const overloaded = topology.nodes.filter(refusesTransit).map(({ id }) => id)
  if (overloaded.length)
    shared.warnings.push(
      `Switches know nothing of the overload bit, so a spanning tree may pass through ${formatList(overloaded)}. A distribution tree does not.`
    )
  return {
    ...shared,
    title: `Spanning tree, rooted at ${origin}`,
    router: stpRouter(topology, options, (available) => {
      const inside = reach(available)
      return inside[root] ? root : (routers.find((node) => inside[node]) ?? inside.indexOf(1))
    }),
    directional: false
  }
}

/** Marks what the candidate that reaches most nodes does reach; nothing if none reaches another. */
function widestReach(graph: Digraph, candidates: number[], available?: Uint8Array): Uint8Array {
  let widest: Uint8Array = new Uint8Array(graph.nodeCount)
  let most = 1
  // A node that an earlier candidate reaches cannot reach more than that one.
  const covered = new Uint8Array(graph.nodeCount)
  for (const candidate of candidates) {
    if (covered[candidate]) continue
    const reached = reachable(graph, candidate, available)
    const members = marked(reached)
    mark(covered, members)
    if (members.length > most) [widest, most] = [reached, members.length]
  }
  return widest
}

/** Free roots hang from one extra node, whose arcs carry the cost of being a root (Koolen 2011, 6.3.5). */
function freeRootProblem(topology: Topology, question: Question, table: ReadingTable): Problem {
  const single = question.roots === 'one'
  const arcs = arcComponents(topology)
  const part = connectedParts(graphOf(topology, arcs))
  const largest = largestPart(part)
  const nodes = routersOf(topology).filter((node) => !single || part[node] === largest)
  const rootCosts = nodes.map((node) => topology.nodes[node].rootCost ?? question.rootCost)
  if (!single && rootCosts.includes(undefined)) {
    throw new InputError(
      'with any number of roots, being a root needs a cost: add a root_cost column to the node table, or give one cost for all nodes',
      {},
      'rootCost'
    )
  }
  const components: Component[] = [
    ...arcs,
    ...nodes.map((node, i) => ({ arcs: [], root: { node, cost: rootCosts[i] ?? 0 } }))
  ]
  const top = topology.nodes.length
  const graph = {
    nodeCount: top + 1,
    tail: Int32Array.from(components, ({ arcs: [arc], root }) =>
      root ? top : tailOf(topology, arc)
    ),
    head: Int32Array.from(
      components,
      ({ arcs: [arc], root }) => root?.node ?? headOf(topology, arc)
    )
  }
  const forwarded = transitFilter(topology, components)
  // Any router can be a root, but a segment must be reached from one.
  const anyRoot = (open: Uint8Array): Uint8Array =>
    nodes.length < top
      ? mark(reachable(graph, top, open), Int32Array.from(nodes))
      : new Uint8Array(top + 1).fill(1)
  const reach: Reach = (available = new Uint8Array(components.length).fill(1)) =>
    (single ? widestReach(graph, nodes, forwarded(available)) : anyRoot(forwarded(available))).fill(
      1,
      top
    )
  const family = spanningReach(graph, top, reach, (inner, root) =>
    arborescenceFamily(inner, root, { singleRootArc: single })
  )
  const options = withoutTransit(topology, linkOptions(topology, components, family))
  return {
    ...spanning(topology, table, options, reach, single ? 'any one root' : 'any root'),
    title: single ? 'Distribution tree from one free root' : 'Distribution trees from any roots',
    router: sourceTreeRouter(options, graph, top),
    directional: true
  }
}

export function arborescenceProblem(
  topology: Topology,
  question: Question,
  table: ReadingTable
): Problem {
  if ((question.root === undefined) === (question.roots === undefined)) {
    throw new InputError(
      'a distribution tree needs either a root or permission to choose its own',
      {},
      'root',
      { setting: 'roots', value: 'one or any' }
    )
  }
  const problem =
    question.root === undefined
      ? freeRootProblem(topology, question, table)
      : fixedRootProblem(topology, findRouter(topology, question.root), table)
  return { ...problem, warnings: [...problem.warnings, ...igpWarnings(topology)] }
}

function fixedRootProblem(topology: Topology, root: number, table: ReadingTable): Problem {
  const components = arcComponents(topology)
  const graph = graphOf(topology, components)
  const forwarded = transitFilter(topology, components, root)
  const reach: Reach = (available = new Uint8Array(components.length).fill(1)) =>
    reachable(graph, root, forwarded(available))
  const origin = topology.nodes[root].id
  const family = spanningReach(graph, root, reach, arborescenceFamily)
  const leastDrained = leastDrainedFrom(graph, components, root)
  const options = withoutTransit(
    topology,
    { ...linkOptions(topology, components, family), leastDrained },
    root
  )
  return {
    ...spanning(topology, table, options, reach, origin),
    title: `Distribution tree from ${origin}`,
    router: sourceTreeRouter(options, graph, root),
    directional: true
  }
}
