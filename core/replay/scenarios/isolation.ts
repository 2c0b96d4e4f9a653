import { strongParts } from '../../graph/depth-first'
import { connectedParts } from '../../graph/parts'
import { PROBLEMS } from '../../model/problems'
import { arcsOf, type Topology } from '../../model/topology'
import { LinkStates } from '../costs/link-states'
import { arcComponents, graphOf } from '../problems/components'
import type { Setting } from '../trials/stage'
import { applyEdits } from './edits'

/** The nodes outside the largest piece that is left of their part of the whole. */
function outsideBulk(whole: Int32Array, piece: Int32Array): number[] {
  const size = new Int32Array(piece.length)
  for (const name of piece) size[name]++
  const bulk = new Map<number, number>()
  piece.forEach((name, node) => {
    const largest = bulk.get(whole[node])
    if (largest === undefined || size[name] > size[largest]) bulk.set(whole[node], name)
  })
  return [...piece.keys()].filter((node) => piece[node] !== bulk.get(whole[node]))
}

/** Gives the nodes that lose the bulk of their network, either way, once some arcs are missing. */
function strandedWithout(topology: Topology, added: number[]): (missing: number[]) => number[] {
  const arcs = arcsOf(topology)
  const graph = graphOf(topology, arcComponents(topology))
  function without(missing: number[]): Uint8Array {
    const gone = new Set(missing)
    return Uint8Array.from(arcs, (arc) => Number(!gone.has(arc)))
  }
  // Strong parts see the loss of one direction, and the others see networks of one-way links.
  const kinds = [connectedParts, strongParts].map((partsOf) => ({
    partsOf,
    whole: partsOf(graph, without(added))
  }))
  return (missing) =>
    kinds.flatMap(({ partsOf, whole }) => outsideBulk(whole, partsOf(graph, without(missing))))
}

/**
 * The nodes that the edits part from the bulk of their network in some trial:
 * alone, or together with an outage of the log that would not have done so by itself. A failed
 * node is one of them. An unmeasured link still joins its ends.
 */
export function isolatedBy({ topology: base, table, scenario, request }: Setting): string[] {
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
  return topology.nodes.filter((_, node) => isolated.has(node)).map(({ id }) => id)
}
