import { strongParts } from '../../graph/depth-first'
import { connectedParts } from '../../graph/parts'
import { PROBLEMS } from '../../model/problems'
import { arcsOf, type Topology } from '../../model/topology'
import type { RoutedGraph } from '../../routing/node-roles'
import { LinkStates } from '../costs/link-states'
import { arcComponents, graphOf } from '../problems/components'
import type { RunSetup } from '../trials/environment'
import { applyEdits } from './edits'

/** The nodes outside the largest piece that is left of their part of the whole. */
function outsideBulk({ segments }: RoutedGraph, whole: Int32Array, piece: Int32Array): number[] {
  const size = new Int32Array(piece.length)
  piece.forEach((name, node) => (size[name] += segments?.[node] ? 0 : 1))
  const bulk = new Map<number, number>()
  piece.forEach((name, node) => {
    const largest = bulk.get(whole[node])
    if (largest === undefined || size[name] > size[largest]) bulk.set(whole[node], name)
  })
  return [...piece.keys()].filter((node) => piece[node] !== bulk.get(whole[node]))
}

/** The overloaded routers that lose their last kept edge to the bulk, or their last from it. */
function strandedEnds(
  graph: RoutedGraph,
  before: Uint8Array,
  after: Uint8Array,
  stranded: number[]
): number[] {
  const { tail, head, overloaded } = graph
  if (!overloaded) return []
  const lost = new Set(stranded)
  return [
    [tail, head],
    [head, tail]
  ].flatMap(([near, far]) => {
    const left = new Set(near.filter((_, e) => after[e] && !lost.has(far[e])))
    return [...near.filter((node, e) => before[e] && overloaded[node] && !left.has(node))]
  })
}

/** Gives the nodes that lose the bulk of their network, either way, once some arcs are missing. */
function strandedWithout(topology: Topology, added: number[]): (missing: number[]) => number[] {
  const arcs = arcsOf(topology)
  const graph = graphOf(topology, arcComponents(topology))
  function without(missing: number[]): Uint8Array {
    const gone = new Set(missing)
    return Uint8Array.from(arcs, (arc) => Number(!gone.has(arc)))
  }
  // Nothing passes through an overloaded router, so it holds no two nodes together.
  const { tail, head, overloaded } = graph
  const inTransit = (kept: Uint8Array): Uint8Array =>
    overloaded ? kept.map((is, e) => (overloaded[tail[e]] | overloaded[head[e]] ? 0 : is)) : kept
  // Strong parts see the loss of one direction, and the others see networks of one-way links.
  const kinds = [connectedParts, strongParts].map((partsOf) => ({
    partsOf,
    whole: partsOf(graph, inTransit(without(added)))
  }))
  return (missing) => {
    const kept = without(missing)
    const stranded = kinds.flatMap(({ partsOf, whole }) =>
      outsideBulk(graph, whole, partsOf(graph, inTransit(kept)))
    )
    return [...stranded, ...strandedEnds(graph, without(added), kept, stranded)]
  }
}

/**
 * The nodes that the edits part from the bulk of their network in some trial:
 * alone, or together with an outage of the log that would not have done so by itself. A failed
 * node is one of them. An unmeasured link still joins its ends.
 */
export function isolatedBy({ topology: base, table, scenario, request }: RunSetup): string[] {
  // A route serves its far end alone. Other questions list the nodes that they lose themselves.
  if (!PROBLEMS[request.question.problem].endToEnd) return []
  const { topology, edits } = applyEdits(base, scenario?.edits ?? [])
  const failures = edits.filter(({ edit }) => edit.action === 'fail')
  const additions = edits.filter(({ edit }) => edit.action === 'add-link')
  const added = additions.flatMap(({ arcs }) => arcs)
  const stranded = strandedWithout(topology, added)
  const arcs = arcsOf(base)
  const logged = new LinkStates(table, applyEdits(base, []))
  const isolated = new Set<number>()
  let previous = ''
  table.times.forEach((time, trial) => {
    const applies = ({ from, until }: (typeof edits)[number]): boolean =>
      from <= time && time < until
    const failing = failures.filter(applies)
    if (failing.length === 0) return
    const edited = [...failing, ...additions.filter((edit) => !applies(edit))].flatMap(
      ({ arcs }) => arcs
    )
    logged.seek(trial)
    const down = arcs.filter((arc) => logged.down[arc])
    const state = `${edited.join()};${down.join()}`
    if (state === previous) return
    previous = state
    for (const node of stranded(edited)) isolated.add(node)
    if (down.length === 0) return
    const anyway = new Set(stranded([...down, ...added]))
    for (const node of stranded([...down, ...edited])) if (!anyway.has(node)) isolated.add(node)
  })
  return topology.nodes
    .filter(({ pseudonode }, node) => isolated.has(node) && !pseudonode)
    .map(({ id }) => id)
}
