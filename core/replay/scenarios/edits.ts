import { InputError } from '../../model/errors'
import type { Period } from '../../model/figures'
import { findArcs, findNode } from '../../model/lookup'
import type { Edit, Target } from '../../model/scenario'
import {
  arcsOfLink,
  leavesSegment,
  linkOf,
  metricOf,
  withoutSegmentExits,
  type Link,
  type Topology
} from '../../model/topology'
import { describeEdit, formatList, formatTime } from '../../model/wording'
import { ceilingOf } from '../costs/layer'
import type { ReadingTable } from '../costs/table'

/** An edit with its names resolved. */
export interface ArcEdit {
  edit: Edit
  from: number
  until: number
  arcs: number[]
  /** For a new link that is like another: the arc that each of its own copies. */
  copies?: number[]
  /** For an edit of demands: the nodes that it is held to. */
  ends?: { source?: number; target?: number }
}

export interface EditedNetwork {
  /** A copy, with the new links at the end. */
  topology: Topology
  /** New links first, so that other edits can act on them. */
  edits: ArcEdit[]
}

export const srlgsOf = ({ links }: Topology): string[] => [
  ...new Set(links.flatMap(({ srlgs = [] }) => srlgs))
]

function arcsOfLinks(topology: Topology, fits: (link: Link) => boolean | undefined): number[] {
  const arcs: number[] = []
  topology.links.forEach((link, i) => fits(link) && arcs.push(...arcsOfLink(topology, i)))
  return arcs
}

export function targetArcs(topology: Topology, { kind, id }: Target): number[] {
  if (kind === 'link') return findArcs(topology, id)
  if (kind === 'node') {
    const node = findNode(topology, id)
    return arcsOfLinks(topology, ({ source, target }) => source === node || target === node)
  }
  const arcs = arcsOfLinks(topology, ({ srlgs }) => srlgs?.includes(id))
  if (arcs.length > 0) return arcs
  throw new InputError(
    `unknown SRLG "${id}"; the topology has ${formatList(srlgsOf(topology)) || 'none'}`
  )
}

/** The directions that have a metric and a cost to change. */
function interfaceArcs(topology: Topology, target: Target): number[] {
  const named = targetArcs(topology, target)
  const arcs = named.filter((arc) => !leavesSegment(topology, arc))
  if (arcs.length > 0 || named.length === 0) return arcs
  throw new InputError(
    `${target.id} leaves a broadcast segment, which always costs nothing; edit the direction from a router to the segment`
  )
}

function addLink(
  topology: Topology,
  edit: Extract<Edit, { action: 'add-link' }>
): Pick<ArcEdit, 'arcs' | 'copies'> {
  if ((edit.cost === undefined) === (edit.like === undefined)) {
    throw new InputError(
      'a new link needs either a cost or an existing link whose readings it copies, but not both'
    )
  }
  const source = findNode(topology, edit.source)
  const target = findNode(topology, edit.target)
  if (source === target) throw new InputError(`a new link cannot join ${edit.source} to itself`)
  const modelArcs =
    edit.like === undefined
      ? undefined
      : withoutSegmentExits(topology, findArcs(topology, edit.like))
  const model: Link | undefined = modelArcs && topology.links[linkOf(modelArcs[0])]
  const taken = new Set(topology.links.map(({ id }) => id))
  if (edit.id !== undefined && taken.has(edit.id))
    throw new InputError(`there is already a link "${edit.id}"`)
  const stem = `${topology.nodes[source].id}${edit.directed ? '>' : '-'}${topology.nodes[target].id}`
  let id = edit.id ?? stem
  for (let n = 2; taken.has(id); n++) id = `${stem}#${n}`
  const modelMetric =
    modelArcs &&
    metricOf(topology, withoutSegmentExits(topology, arcsOfLink(topology, linkOf(modelArcs[0])))[0])
  const { directed = false, metric = modelMetric ?? 1, capacity = model?.capacity } = edit
  const arcs = arcsOfLink(
    topology,
    topology.links.push({ id, source, target, directed, metric, capacity }) - 1
  )
  return { arcs, copies: modelArcs && arcs.map((_, i) => modelArcs[i] ?? modelArcs[0]) }
}

function placeOf(topology: Topology, edit: Edit): Pick<ArcEdit, 'arcs' | 'copies' | 'ends'> {
  if (edit.action === 'add-link') return addLink(topology, edit)
  if (edit.action === 'fail' || edit.action === 'drain')
    return { arcs: targetArcs(topology, edit.target) }
  if (edit.action !== 'scale-demands') return { arcs: interfaceArcs(topology, edit.target) }
  const [source, target] = [edit.source, edit.target].map((name) =>
    name === undefined ? undefined : findNode(topology, name)
  )
  return { arcs: [], ends: { source, target } }
}

export function applyEdits(base: Topology, edits: Edit[]): EditedNetwork {
  const topology = { ...base, links: [...base.links] }
  const isNew = (edit: Edit): boolean => edit.action === 'add-link'
  const resolved = [...edits.filter(isNew), ...edits.filter((edit) => !isNew(edit))].map((edit) => {
    const { from = -Infinity, until = Infinity } = edit
    if (from >= until) throw new InputError('an edit must begin before it ends')
    return { edit, from, until, ...placeOf(topology, edit) }
  })
  return { topology, edits: resolved }
}

/** From the first edit's start to the last one's end. */
export function windowOf(edits: Edit[]): { from: number; until: number } {
  if (edits.length === 0) return { from: -Infinity, until: Infinity }
  return {
    from: Math.min(...edits.map(({ from = -Infinity }) => from)),
    until: Math.max(...edits.map(({ until = Infinity }) => until))
  }
}

/** The part of a window that the log covers. */
export function windowWithin(
  { start, end, interval }: Period,
  { from = -Infinity, until = Infinity }: { from?: number; until?: number }
): { from: number; until: number } {
  return { from: Math.max(start, from), until: Math.min(end + interval, until) }
}

/** Refuses an edit that could do nothing to this log, since its result would pass for "no harm". */
export function checkEditsFit(edits: Edit[], { times, period, layers }: ReadingTable): void {
  const ceiling = ceilingOf(layers[0])
  for (const edit of edits) {
    const { from = -Infinity, until = Infinity } = edit
    const named = `"${describeEdit(edit, period)}"`
    if (!times.some((time) => from <= time && time < until)) {
      const span = `${formatTime(period.start, period)} to ${formatTime(period.end, period)}`
      throw new InputError(`${named} covers no interval of the log, which runs from ${span}`)
    }
    if (edit.action === 'add-link' && (edit.cost ?? 0) >= ceiling)
      throw new InputError(
        `${named} would lose every packet, since in this log ${ceiling} is a loss of 100%`
      )
  }
}
