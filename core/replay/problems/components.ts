import type { ChoiceFamily } from '../../choices/choice-class'
import { pathFamily } from '../../choices/paths'
import { reachable } from '../../graph/digraph'
import { InputError } from '../../model/errors'
import type { DescribedChoice } from '../../model/figures'
import type { Question } from '../../model/question'
import { arcsOf, headOf, linkOf, tailOf, type Topology } from '../../model/topology'
import { formatCount } from '../../model/wording'
import { findRouter, rolesOf, type RoutedGraph } from '../../routing/node-roles'
import { leastDrainedFrom, premiumOver, workingComponents } from './availability'
import type { Component, Choice, Options, Problem } from './problem'
import { transitFilter, withoutTransit } from './transit'

export const arcComponents = (topology: Topology): Component[] =>
  arcsOf(topology).map((arc) => ({ arcs: [arc] }))

/** Edge e of the graph is the first arc of component e. */
export function graphOf(topology: Topology, components: Component[]): RoutedGraph {
  const [tail, head] = [new Int32Array(components.length), new Int32Array(components.length)]
  components.forEach(({ arcs }, e) => {
    tail[e] = tailOf(topology, arcs[0])
    head[e] = headOf(topology, arcs[0])
  })
  return { nodeCount: topology.nodes.length, tail, head, ...rolesOf(topology) }
}

/** For components that are single links or roots. Two directions that go together count by their mean. */
export function linkOptions(
  topology: Topology,
  components: Component[],
  family: ChoiceFamily
): Options & Pick<Problem, 'prior'> {
  const priorOf = ({ arcs, root }: Component): number =>
    (root ? undefined : topology.links[linkOf(arcs[0])].prior) ?? 1 / components.length
  const hasPriors = topology.links.some(({ prior }) => prior !== undefined)
  return {
    components,
    family,
    prior: hasPriors ? Float64Array.from(components, priorOf) : undefined,
    metricsOf(metrics) {
      // Metrics know nothing of root costs, so by them a tree has as few roots as it can.
      const extraRoot = premiumOver(metrics)
      return Float64Array.from(components, ({ arcs, root }) =>
        root ? extraRoot + root.cost : sumOver(arcs, metrics) / arcs.length
      )
    }
  }
}

/** The routes between two nodes. Their components are the topology's arcs. */
export function routeOptions(
  topology: Topology,
  source: number,
  sink: number
): Options & Pick<Problem, 'prior'> {
  const components = arcComponents(topology)
  const graph = graphOf(topology, components)
  const options = linkOptions(topology, components, pathFamily(graph, source, sink))
  const leastDrained = leastDrainedFrom(graph, components, source, sink)
  return withoutTransit(topology, { ...options, leastDrained }, source)
}

export const sumOver = (arcs: number[], values: Float64Array): number =>
  arcs.reduce((sum, arc) => sum + values[arc], 0)

/** Each arc's share of the traffic under a choice. */
export function loadOf(
  topology: Topology,
  components: Component[],
  { components: chosen, shares, load }: Choice
): Float64Array {
  const onArcs = new Float64Array(2 * topology.links.length)
  if (load) for (const { arc, share } of load) onArcs[arc] = share
  else
    chosen.forEach((c, i) => components[c].arcs.forEach((arc) => (onArcs[arc] += shares?.[i] ?? 1)))
  return onArcs
}

/** Turns a vector over components into one over arcs. */
export const overArcs = (
  topology: Topology,
  components: Component[],
  usage: Float64Array
): Float64Array =>
  loadOf(topology, components, { components: Int32Array.from(usage.keys()), shares: usage })

/** The share of the components' weight that lies on arcs with `filled` readings. */
export function filledShareOf(
  components: Component[],
  filled: Uint8Array,
  weightOf: (component: number) => number
): number {
  if (!filled.includes(1)) return 0
  let held = 0
  let all = 0
  for (let c = 0; c < components.length; c++) {
    const weight = weightOf(c)
    if (weight === 0) continue
    const { arcs } = components[c]
    all += weight
    for (const arc of arcs) held += (weight * filled[arc]) / arcs.length
  }
  return all > 0 ? held / all : 0
}

/** What a route loses when only these arcs work: its far end, or nothing. */
export function farEndCutOff(topology: Topology, source: number, sink: number): Problem['cutOff'] {
  const components = arcComponents(topology)
  const graph = graphOf(topology, components)
  const forwarded = transitFilter(topology, components, source)
  return (works) =>
    reachable(graph, source, forwarded(workingComponents(components, works)))[sink]
      ? []
      : [topology.nodes[sink].id]
}

export function endsOf(topology: Topology, { problem, from, to }: Question): [number, number] {
  if (from === undefined || to === undefined)
    throw new InputError(`a ${problem} needs both its ends`, {}, 'from', 'to')
  const ends: [number, number] = [findRouter(topology, from), findRouter(topology, to)]
  if (ends[0] === ends[1]) throw new InputError(`the two ends are the same node, ${from}`)
  return ends
}

export function routeLabel(topology: Topology, arcs: number[]): string {
  if (arcs.length === 0) return 'no route'
  const nodes = [tailOf(topology, arcs[0]), ...arcs.map((arc) => headOf(topology, arc))]
  return nodes.map((node) => topology.nodes[node].id).join(' → ')
}

export const equalCostLabel = (arcs: number[]): string =>
  `equal-cost routes over ${formatCount(arcs.length, 'link')}`

export const linkIdOf = (topology: Topology, arc: number): string => topology.links[linkOf(arc)].id

/** A choice's links and arcs. Two opposite links that count as one go by the first one's id. */
export function partsOf(
  topology: Topology,
  components: Component[],
  choice: Choice
): Pick<DescribedChoice, 'links' | 'arcs'> {
  const chosen = Array.from(choice.components, (c) => components[c]).filter(({ root }) => !root)
  return {
    links: chosen.map(({ arcs }) => linkIdOf(topology, arcs[0])),
    arcs: chosen.flatMap(({ arcs }) => arcs)
  }
}
