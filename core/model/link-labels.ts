import { arcsNamed } from './lookup'
import { isTargeted, type Edit } from './scenario'
import { arcsOfLink, headOf, linkOf, tailOf, type Topology } from './topology'

// Links as people read them: the id, then the ends. `arcName` is what programs read and users type.

const endsOf = (topology: Topology, arc: number): string[] =>
  [tailOf, headOf].map((end) => topology.nodes[end(topology, arc)].id)

function spells(id: string, [from, to]: string[]): boolean {
  const between = id.slice(from.length, id.length - to.length)
  return id === from + between + to && /^(\W+| to )$/.test(between)
}

/** Ends add nothing to an id that spells them, nor among the uplinks of one site. */
function needsEnds(topology: Topology, arc: number): boolean {
  const { links } = topology
  if (spells(links[linkOf(arc)].id.replace(/#\d+$/, ''), endsOf(topology, arc))) return false
  return !links.every(({ directed, source }) => directed && source === links[0].source)
}

/** One direction: "e177 (Oslo → Bergen)", "A-B" or "A-B (B → A)". */
export function arcLabel(topology: Topology, arc: number): string {
  const { id } = topology.links[linkOf(arc)]
  return needsEnds(topology, arc) ? `${id} (${endsOf(topology, arc).join(' → ')})` : id
}

/** The same where the direction matters, so that "A-B" alone would be in doubt: "A-B (A → B)". */
export function directionLabel(topology: Topology, arc: number): string {
  const { id, directed } = topology.links[linkOf(arc)]
  return directed ? arcLabel(topology, arc) : `${id} (${endsOf(topology, arc).join(' → ')})`
}

/** One arc, or both directions of a cable, even if it is listed as two: "e1 / e2 (Oslo – Bergen)". */
export function cableLabel(topology: Topology, arcs: number[]): string {
  if (arcs.length === 1) return arcLabel(topology, arcs[0])
  const [first, second] = [Math.min(...arcs), Math.max(...arcs)]
  const idOf = (arc: number): string => topology.links[linkOf(arc)].id
  const ends = endsOf(topology, first).join(' – ')
  // "A>B / B>A" would say the same thing twice.
  if (arcs.every((arc) => spells(idOf(arc), endsOf(topology, arc)))) return ends
  const ids = [...new Set([first, second].map(idOf))].join(' / ')
  return needsEnds(topology, first) ? `${ids} (${ends})` : ids
}

/** A whole link: "e177 (Oslo – Bergen)" or "A-B". */
export const linkLabel = (topology: Topology, link: number): string =>
  cableLabel(topology, arcsOfLink(topology, link))

/** The arcs in their order, with the two directions of a cable as one entry. */
function cablesAmong(topology: Topology, arcs: number[]): number[][] {
  const cables: number[][] = []
  const unpaired = new Map<string, number[]>()
  const keyOf = (arc: number): string =>
    topology.links[linkOf(arc)].directed
      ? `${tailOf(topology, arc)} ${headOf(topology, arc)}`
      : String(arc)
  for (const arc of new Set(arcs)) {
    const opposite = unpaired.get(keyOf(arc ^ 1))
    if (opposite?.length === 1) opposite.push(arc)
    else unpaired.set(keyOf(arc), cables[cables.push([arc]) - 1])
  }
  return cables
}

/** Lists each cable once. */
export const arcLabels = (topology: Topology, arcs: number[]): string[] =>
  cablesAmong(topology, arcs).map((cable) => cableLabel(topology, cable))

/** For `describeEdit` alone: the edit with labels in place of the links' names. */
export function withLinkLabels(topology: Topology, edit: Edit): Edit {
  const label = (name: string): string => {
    const arcs = arcsNamed(topology, name)
    if (arcs.length !== 1) return arcs.length ? cableLabel(topology, arcs) : name
    return directionLabel(topology, arcs[0])
  }
  if (edit.action === 'add-link') return { ...edit, like: edit.like && label(edit.like) }
  if (!isTargeted(edit)) return edit
  const { kind, id } = edit.target
  return kind === 'link' ? { ...edit, target: { kind, id: label(id) } } : edit
}

/** The same for a list, where one edit to each of two opposite one-way links reads as one. */
export function labelledEdits(topology: Topology, edits: Edit[]): Edit[] {
  const arcsOfEdit = (edit: Edit): number[] =>
    isTargeted(edit) && edit.target.kind === 'link' ? arcsNamed(topology, edit.target.id) : []
  const effectOf = (edit: Edit): string => JSON.stringify({ ...edit, target: undefined })
  const labelled: Edit[] = []
  for (let i = 0; i < edits.length; i++) {
    const [edit, next = edit] = edits.slice(i, i + 2)
    const arcs = [...new Set([edit, next].flatMap(arcsOfEdit))]
    const isPair =
      [edit, next].every((one) => arcsOfEdit(one).length === 1) &&
      arcs.length === 2 &&
      cablesAmong(topology, arcs).length === 1 &&
      effectOf(edit) === effectOf(next)
    if (isPair && isTargeted(edit)) {
      labelled.push({ ...edit, target: { kind: 'link', id: cableLabel(topology, arcs) } })
      i++
    } else labelled.push(withLinkLabels(topology, edit))
  }
  return labelled
}
