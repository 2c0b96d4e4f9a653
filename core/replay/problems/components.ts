import type { Digraph } from '../../graph/digraph'
import { InputError } from '../../model/errors'
import { findNode } from '../../model/lookup'
import type { Question } from '../../model/question'
import type { Choice } from '../../model/results'
import { arcsOf, headOf, linkOf, tailOf, type Topology } from '../../model/topology'
import type { Component, Decision } from './problem'

export const arcComponents = (topology: Topology): Component[] =>
  arcsOf(topology).map((arc) => ({ arcs: [arc] }))

/** Edge e of the graph is the first arc of component e. */
export function graphOf(topology: Topology, components: Component[]): Digraph {
  return {
    nodeCount: topology.nodes.length,
    tail: Int32Array.from(components, ({ arcs }) => tailOf(topology, arcs[0])),
    head: Int32Array.from(components, ({ arcs }) => headOf(topology, arcs[0]))
  }
}

export function endsOf(topology: Topology, { problem, from, to }: Question): [number, number] {
  if (from === undefined || to === undefined)
    throw new InputError(`a ${problem} needs both its ends`, {}, 'from', 'to')
  const ends: [number, number] = [findNode(topology, from), findNode(topology, to)]
  if (ends[0] === ends[1]) throw new InputError(`the two ends are the same node, ${from}`)
  return ends
}

export function routeLabel(topology: Topology, arcs: number[]): string {
  if (arcs.length === 0) return 'no route'
  const nodes = [tailOf(topology, arcs[0]), ...arcs.map((arc) => headOf(topology, arc))]
  return nodes.map((node) => topology.nodes[node].id).join(' → ')
}

export const linkIdOf = (topology: Topology, arc: number): string => topology.links[linkOf(arc)].id

/** A decision's links and arcs. Two opposite links that count as one go by the first one's id. */
export function partsOf(
  topology: Topology,
  components: Component[],
  decision: Decision
): Pick<Choice, 'links' | 'arcs'> {
  const chosen = Array.from(decision.components, (c) => components[c]).filter(({ root }) => !root)
  return {
    links: chosen.map(({ arcs }) => linkIdOf(topology, arcs[0])),
    arcs: chosen.flatMap(({ arcs }) => arcs)
  }
}
