import { folded } from '../formats/costs/series-names'
import { defined } from '../model/checked'
import {
  arcsOfLink,
  directionName,
  headOf,
  linkOf,
  metricOf,
  portOf,
  tailOf,
  type Link,
  type NetworkNode,
  type Port,
  type Topology
} from '../model/topology'
import { aliasMerger, FactMerger, type LinkFacts } from './facts'
import { withRetired, type History } from './history'
import { ArcPairing, isNamedByEnds, stemOf } from './pair-arcs'
import { pairNodes } from './pair-nodes'
import type { Pairing } from './pairing'

/** A newer topology in the terms of the stored one. What stays keeps its id, its order and its orientation. */
export interface Merged {
  topology: Topology
  retired: History['retired']
  /** By `directionName`: the directions that live on in another link, as theirs could not hold them. */
  successors: Map<string, string>
  /** The ids of links that were paired on weak evidence. */
  guessed: string[]
  /** The ids of links that cannot be told from their parallel ones. */
  doubtful: string[]
  /** Where the newer file's name is not the one that is stored. */
  renamed: { stated: string; id: string }[]
  /** How many facts of each kind only the stored topology had, in words. */
  kept: string[]
}

/** Hands out `name`, or else `name#2`, `name#3`. Matching ignores letter case, so this does too. */
function idGiver(items: { id: string }[]): (name: string) => string {
  const stored = new Set(items.map(({ id }) => folded(id)))
  const given = new Set<string>()
  return (name) => {
    let id = name
    for (let n = 2; stored.has(folded(id)) || given.has(id); n++) id = `${name}#${n}`
    given.add(id)
    return id
  }
}

interface MergedNodes {
  present: NetworkNode[]
  retired: NetworkNode[]
  /** Where the nodes of each topology lie among the present and then the retired ones. */
  ofKnown: number[]
  ofNewer: number[]
}

function mergeNodes(
  known: Topology,
  newer: Topology,
  pairing: Pairing,
  facts: FactMerger
): MergedNodes {
  const merged: MergedNodes = { present: [], retired: [], ofKnown: [], ofNewer: [] }
  const aliasesOf = aliasMerger(known.nodes, newer.nodes)
  const give = idGiver(known.nodes)
  function add(node: NetworkNode, stored: NetworkNode | undefined, partner: number): number {
    const aliases = aliasesOf(node.id, stored, newer.nodes[partner])
    return (merged.ofNewer[partner] = merged.present.push(defined({ ...node, aliases })) - 1)
  }
  known.nodes.forEach((node, n) => {
    const partner = pairing.newerOf.get(n)
    if (partner !== undefined)
      merged.ofKnown[n] = add(facts.node(node, newer.nodes[partner]), node, partner)
  })
  for (const n of pairing.freeNewer)
    add({ ...newer.nodes[n], id: give(newer.nodes[n].id) }, undefined, n)
  for (const n of pairing.freeStored)
    merged.ofKnown[n] = merged.present.length + merged.retired.push(known.nodes[n]) - 1
  return merged
}

/** The link that these directions make. `idOf` gives the stored id of a router in the newer file. */
function statedFacts(
  newer: Topology,
  [forward, back]: number[],
  idOf: (stated: string) => string
): LinkFacts {
  const [link, other] = [forward, back ?? forward].map((arc) => newer.links[linkOf(arc)])
  const portAt = (arc: number, seenFromAfar: number): Port | undefined => {
    const port = { ...portOf(newer, seenFromAfar), ...portOf(newer, arc) }
    const lanSids = Object.entries(port.lanSids ?? {}).map(([id, sid]) => [idOf(id), sid])
    if (lanSids.length > 0) port.lanSids = Object.fromEntries(lanSids)
    return Object.keys(port).length > 0 ? port : undefined
  }
  const opposite = back ?? forward ^ 1
  const [metric, reverseMetric] = [forward, back ?? forward].map((arc) => metricOf(newer, arc))
  const srlgs = [...new Set([link, other].flatMap((one) => one.srlgs ?? []))]
  return defined({
    directed: back === undefined,
    metric,
    reverseMetric: reverseMetric === metric ? undefined : reverseMetric,
    capacity: link.capacity,
    srlgs: srlgs.length > 0 ? srlgs : undefined,
    prior: link.prior,
    subnet: link.subnet ?? other.subnet,
    sourcePort: portAt(forward, opposite ^ 1),
    targetPort: portAt(opposite, forward ^ 1)
  })
}

/** The newer arcs that a stored link goes on as, its own direction first. None if it cannot. */
function arcsTakenBy(link: number, arcs: ArcPairing, newer: Topology): number[] {
  const [forward, back] = [2 * link, 2 * link + 1].map((arc) => arcs.newerOf.get(arc))
  if (forward === undefined) return []
  const stated = newer.links[linkOf(forward)]
  if (back === undefined)
    return stated.directed || arcs.storedOf.has(forward ^ 1) ? [forward] : [forward, forward ^ 1]
  // A two-way link has one capacity and one prior.
  const { capacity, prior } = newer.links[linkOf(back)]
  return capacity === stated.capacity && prior === stated.prior ? [forward, back] : []
}

export function mergeTopologies(stored: Topology, history: History, newer: Topology): Merged {
  const known = withRetired(stored, history)
  const facts = new FactMerger(newer)
  const nodePairing = pairNodes(known, newer)
  const nodes = mergeNodes(known, newer, nodePairing, facts)
  const arcs = new ArcPairing(known, stored.links.length, newer, nodePairing)
  const ids = new Map(newer.nodes.map(({ id }, n) => [id, nodes.present[nodes.ofNewer[n]].id]))
  const stated = (taken: number[]): LinkFacts =>
    statedFacts(newer, taken, (id) => ids.get(id) ?? id)

  const topology = defined<Topology>({
    nodes: nodes.present,
    links: [],
    domain: newer.domain ?? stored.domain
  })
  const retired: Link[] = []
  const renamed = [...ids].map(([name, id]) => ({ stated: name, id }))
  const storedIds = new Set(known.links.map(({ id }) => id))
  const placed = new Set<number>()
  function place(link: Link, taken: number[]): void {
    topology.links.push(link)
    taken.forEach((arc) => placed.add(arc))
    const own = newer.links[linkOf(taken[0])]
    // An id that the reader made up matters only where it is that of another link.
    if (!isNamedByEnds(newer, own) || storedIds.has(own.id))
      renamed.push({ stated: own.id, id: link.id })
  }

  known.links.forEach((link, l) => {
    const moved = {
      ...link,
      source: nodes.ofKnown[link.source],
      target: nodes.ofKnown[link.target]
    }
    const taken = arcsTakenBy(l, arcs, newer)
    if (taken.length > 0) place(facts.link(moved, stated(taken)), taken)
    else if (!arcs.newerOf.has(2 * l))
      retired.push(arcs.newerOf.has(2 * l + 1) ? { ...moved, directed: true } : moved)
  })

  const give = idGiver(known.links)
  const successors = new Map<string, string>()
  newer.links.forEach((link, l) => {
    const taken = arcsOfLink(newer, l).filter((arc) => !placed.has(arc))
    if (taken.length === 0) return
    const [source, target] = [tailOf, headOf].map((end) => nodes.ofNewer[end(newer, taken[0])])
    const added = { source, target, ...stated(taken) }
    const [address = ''] = /@[\da-f.:/]+/.exec(link.id.slice(stemOf(newer, link).length)) ?? []
    const id = give(isNamedByEnds(newer, link) ? stemOf(topology, added) + address : link.id)
    place({ id, ...added }, taken)
    taken.forEach((arc, i) => {
      const [before, after] = [arcs.storedOf.get(arc), 2 * (topology.links.length - 1) + i]
      if (before !== undefined)
        successors.set(directionName(known, before), directionName(topology, after))
    })
  })

  const idsOf = (some: number[]): string[] => [
    ...new Set(some.map((arc) => known.links[linkOf(arc)].id))
  ]
  return {
    topology,
    retired: { nodes: nodes.retired, links: retired },
    successors,
    guessed: idsOf([...arcs.guessed].filter((arc) => arcs.newerOf.has(arc))),
    doubtful: idsOf([...arcs.doubtful]),
    renamed: renamed.filter((one) => one.stated !== one.id),
    kept: facts.describeKept()
  }
}
