import { isCounted } from '../formats/topology/link-ids'
import {
  arcsOf,
  headOf,
  linkOf,
  metricOf,
  portOf,
  tailOf,
  type Link,
  type Topology
} from '../model/topology'
import { hostAddress } from './pair-nodes'
import { groupByKeys, Pairing, type Keys } from './pairing'

// Links are paired one direction at a time, and only with a direction between the same two nodes.
// So it does not matter which end a file lists first, or whether it lists directions as links.

/** Below this share of ids that have kept their ends, a program has counted them out anew. */
const STEADY_IDS = 0.9

/** The id that a link has when its file gives it none, but for a number among parallel links. */
export const stemOf = (
  { nodes }: Topology,
  { source, target, directed }: Omit<Link, 'id'>
): string => nodes[source].id + (directed ? '>' : '-') + nodes[target].id

/** A dump tells parallel links apart by an address, as in `A-B@192.0.2.0/31`. */
export function isNamedByEnds({ nodes }: Topology, { id, source, target }: Link): boolean {
  const stem = id.replace(/(@[\da-f.:/]+)?(#\d+)?$/, '')
  return ['-', '>'].some((joint) => stem === nodes[source].id + joint + nodes[target].id)
}

/** Gi0/1 is GigabitEthernet0/1. */
export const portKey = (name?: string): string | undefined =>
  name?.toLowerCase().replace(/^([a-z]{2})[a-z-]* ?(?=\d)/, '$1')

type Evidence = 'addresses' | 'subnet' | 'ports' | 'id'

/** One of the two topologies. `nodeOf` numbers the nodes of both alike. */
class Side {
  readonly arcs: number[]
  /** The arcs from one node to another. */
  readonly parallel: Map<string, number[]>

  constructor(
    readonly topology: Topology,
    private readonly nodeOf: (node: number) => number | string,
    private readonly hasOwnId: (link: Link) => boolean
  ) {
    this.arcs = arcsOf(topology)
    this.parallel = groupByKeys(this.arcs, (arc) => [this.ends(arc)])
  }

  link(arc: number): Link {
    return this.topology.links[linkOf(arc)]
  }

  ends(arc: number): string {
    return [tailOf, headOf].map((end) => this.nodeOf(end(this.topology, arc))).join()
  }

  facts(kind: Evidence, arc: number): (string | undefined)[] {
    const link = this.link(arc)
    if (kind === 'id') return [this.hasOwnId(link) ? link.id : undefined]
    if (kind === 'subnet') return [link.subnet]
    const ports = [arc, arc ^ 1].map((one) => portOf(this.topology, one))
    return ports.map((port) =>
      kind === 'ports' ? portKey(port?.name) : hostAddress(port?.address)
    )
  }

  keys(kind: Evidence): Keys {
    return (arc) => this.facts(kind, arc).map((fact, i) => fact && `${this.ends(arc)} ${i} ${fact}`)
  }
}

/** Ids that spell their ends were made by the reader, unless it would have numbered them otherwise. */
function ownIdTest(topology: Topology): (link: Link) => boolean {
  const { links, domain } = topology
  const stated = new Set<Link>()
  for (const [stem, group] of groupByKeys([...links.keys()], (link) => [
    stemOf(topology, links[link])
  ]))
    if (!domain && group.some((link, n) => links[link].id !== (n ? `${stem}#${n + 1}` : stem)))
      for (const link of group) stated.add(links[link])
  return (link) => stated.has(link) || !isNamedByEnds(topology, link)
}

export class ArcPairing extends Pairing {
  /** Stored arcs that were paired on weak evidence, which the user should check. */
  readonly guessed = new Set<number>()
  /** Stored arcs that may as well be another of their parallel links. */
  readonly doubtful = new Set<number>()
  private readonly ours: Side
  private readonly theirs: Side
  /** The two files name their links in one way, so another id is a sign of another link. */
  private readonly sharesIds: boolean

  /** The links of `known` from `present` on were removed by earlier updates. */
  constructor(
    known: Topology,
    private readonly present: number,
    newer: Topology,
    nodes: Pairing
  ) {
    super(arcsOf(known), arcsOf(newer))
    this.ours = new Side(known, String, () => true)
    this.theirs = new Side(
      newer,
      (node) => nodes.storedOf.get(node) ?? `+${node}`,
      ownIdTest(newer)
    )
    const { ours, theirs } = this
    const ids = groupByKeys(ours.arcs, (arc) => ours.facts('id', arc))
    const named = theirs.arcs.filter((arc) => theirs.facts('id', arc)[0] !== undefined)
    const namesakes = (arc: number): number[] =>
      (ids.get(theirs.link(arc).id) ?? []).filter((one) => ours.ends(one) === theirs.ends(arc))
    const shared = named.filter((arc) => ids.has(theirs.link(arc).id))
    const steady = shared.filter((arc) => namesakes(arc).length > 0).length
    const steadyIds = steady >= STEADY_IDS * shared.length
    this.sharesIds = steadyIds && 2 * steady > named.length

    for (const kind of ['addresses', 'subnet', 'ports'] as const)
      this.joinByKeys(ours.keys(kind), theirs.keys(kind))
    for (const arc of shared) {
      const [byId, byPorts] = [namesakes(arc).at(0), this.storedOf.get(arc)]
      const link = theirs.link(arc)
      if (byId === undefined) continue
      const counted = isCounted(link.id) || isNamedByEnds(newer, link)
      if (byPorts === undefined) {
        if (!counted || (steadyIds && !this.differ('addresses', byId, arc))) this.join(byId, arc)
      } else if (byId !== byPorts && !counted) this.doubtful.add(byId).add(byPorts)
    }
    for (const [ends, arcs] of theirs.parallel) this.joinByEnds(ours.parallel.get(ends) ?? [], arcs)
  }

  /** The two directions of a two-way link go together. */
  override join(stored: number, newer: number): boolean {
    if (!super.join(stored, newer)) return false
    if (!this.ours.link(stored).directed && !this.theirs.link(newer).directed)
      super.join(stored ^ 1, newer ^ 1)
    return true
  }

  private differ(kind: Evidence, stored: number, newer: number): boolean {
    if (kind === 'id' && !this.sharesIds) return false
    const theirs = this.theirs.facts(kind, newer)
    return this.ours.facts(kind, stored).some((fact, i) => fact && theirs[i] && fact !== theirs[i])
  }

  private conflict(stored: number, newer: number): boolean {
    const kinds = ['addresses', 'subnet', 'ports', 'id'] as const
    return kinds.some((kind) => this.differ(kind, stored, newer))
  }

  /** For each of these arcs, its metrics and whatever else all of them state. */
  private looksOf(stored: number[], newer: number[]): string[][] {
    const sides = [this.ours, this.theirs]
    const links = [stored, newer].map((arcs, side) => arcs.map((arc) => sides[side].link(arc)))
    const twoWay = links.flat().every(({ directed }) => !directed)
    const sized = links.flat().every(({ capacity }) => capacity)
    const grouped = links.every((side) => side.some(({ srlgs }) => srlgs))
    return [stored, newer].map((arcs, side) =>
      arcs.map((arc, i) =>
        JSON.stringify([
          metricOf(sides[side].topology, arc),
          twoWay && metricOf(sides[side].topology, arc ^ 1),
          sized && links[side][i].capacity,
          grouped && links[side][i].srlgs?.toSorted()
        ])
      )
    )
  }

  /** Both lists have every arc from one node to another. */
  private joinByEnds(stored: number[], newer: number[]): void {
    const isPresent = (arc: number): boolean => linkOf(arc) < this.present
    if (stored.length === 1 && newer.length === 1 && isPresent(stored[0]))
      return this.joinSole(stored[0], newer[0])
    for (const wanted of [true, false]) {
      const ours = stored.filter((arc) => isPresent(arc) === wanted && !this.newerOf.has(arc))
      const theirs = newer.filter((arc) => !this.storedOf.has(arc))
      this.joinUnnamed(
        ours.filter((one) => theirs.some((other) => !this.conflict(one, other))),
        theirs.filter((other) => ours.some((one) => !this.conflict(one, other))),
        stored.length + newer.length > 2
      )
    }
  }

  /** The only link between two nodes may be renumbered, moved to other ports or renamed, but not all at once. */
  private joinSole(stored: number, newer: number): void {
    const differs = (kind: Evidence): boolean => this.differ(kind, stored, newer)
    const signs = [differs('addresses') || differs('subnet'), differs('ports'), differs('id')]
    const [[before], [after]] = this.looksOf([stored], [newer])
    if (signs.filter(Boolean).length > 1 || (differs('id') && before !== after)) return
    if (this.join(stored, newer) && signs.includes(true)) this.guessed.add(stored)
  }

  /** Links that only their metrics, capacities, SRLGs and order tell apart. */
  private joinUnnamed(stored: number[], newer: number[], parallel: boolean): void {
    if (stored.length === 0) return
    const [ours, theirs] = this.looksOf(stored, newer)
    const join = (i: number, j: number): boolean =>
      !this.conflict(stored[i], newer[j]) && this.join(stored[i], newer[j])
    if (parallel && ours.toSorted().join() !== theirs.toSorted().join())
      for (const arc of stored) this.guessed.add(arc)
    const asMany = stored.length === newer.length
    const inOrder = theirs.every((look, j) => look === ours[j] || !ours.includes(look))
    if (asMany && inOrder) return stored.forEach((_, i) => join(i, i))

    const alike = groupByKeys([...newer.keys()], (j) => [theirs[j]])
    for (const [look, group] of groupByKeys([...stored.keys()], (i) => [ours[i]])) {
      const partners = alike.get(look) ?? []
      partners.slice(0, group.length).forEach((j, n) => join(group[n], j))
      if (partners.length > 0 && partners.length < group.length)
        for (const i of group) this.doubtful.add(stored[i])
    }
    const left = [...stored.keys()].filter((i) => !this.newerOf.has(stored[i]))
    const changed = left.filter((i) => newer.some((_, j) => join(i, j)))
    // Where some have changed and the order has too, even a likeness may be chance.
    if (changed.length > 0)
      for (const arc of asMany ? stored : left.map((i) => stored[i])) this.doubtful.add(arc)
  }
}
