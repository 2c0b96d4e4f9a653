import type { Link, NetworkNode, Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { wordsOf } from '../costs/series-names'
import { joinDirections } from './directions'
import { FactReader } from './facts'
import type { NodeField } from './fields'
import { readLabels } from './labels'
import { givenLinkIds } from './link-ids'
import { tally, type Entry, type Listing } from './listing'
import { withFreeSegments } from './segments'
import { leaveOutDown } from './service'

export interface TopologyFile {
  topology: Topology
  format: string
  selfLoops: number
  warnings: string[]
}

/** An id that a program counted out, which means nothing to an operator. */
export const SERIAL = /^(n\d+::)*n?\d+$/

/** Hands out `name`, then `name#2`, `name#3`, skipping those that are taken. */
function nameGiver(taken: Set<string>): (name: string) => string {
  const next = new Map<string, number>()
  return (name) => {
    let free = name
    let count = next.get(name) ?? 2
    while (taken.has(free)) free = `${name}#${count++}`
    next.set(name, count)
    taken.add(free)
    return free
  }
}

/** Every node by the id that the file's links use, in order of first mention. */
function gatherNodes(listing: Listing, warnings: string[]): Map<string, Entry<NodeField>> {
  const entries = new Map<string, Entry<NodeField>>()
  const put = (id: string, entry: Entry<NodeField>): void => {
    if (!entries.has(id)) listing.checkCount(entries.size, 'nodes', entry.where)
    entries.set(id, { ...entry, ...entries.get(id) })
  }
  const repeated = new Set<string>()
  for (const entry of listing.nodes) {
    const id = entry.id ?? entry.label
    if (id === undefined) throw listing.fault(entry.where, 'the node has no id')
    if (entries.has(id)) repeated.add(id)
    put(id, entry)
  }
  const listed = entries.size
  for (const { source, target, where } of listing.links)
    for (const id of [source, target] as string[]) if (!entries.has(id)) put(id, { where })
  if (repeated.size) {
    warnings.push(
      `Entries with the same id were read as one node, for ${formatCount(repeated.size, 'id')}: ${formatList([...repeated])}.`
    )
  }
  const unlisted = [...entries.keys()].slice(listed)
  if (listing.listsNodes && listed > 0 && unlisted.length)
    warnings.push(
      `Added ${formatCount(unlisted.length, 'node')} that links refer to but the list of nodes lacks: ${formatList(unlisted)}.`
    )
  return entries
}

/** A label replaces a serial id. Repeated labels get that id as a suffix: Paris#7, Paris#12. */
function nameNodes(entries: Map<string, Entry<NodeField>>, facts: FactReader): NetworkNode[] {
  const wanted = [...entries].map(([id, { label }]) => (label && SERIAL.test(id) ? label : id))
  const counts = tally(wanted)
  const give = nameGiver(new Set(wanted.filter((name) => counts.get(name) === 1)))
  return [...entries].map(([fileId, entry], i) => {
    const name = wanted[i]
    const id = counts.get(name) === 1 ? name : give(name === fileId ? name : `${name}#${fileId}`)
    const aliases = [...new Set([fileId, entry.label ?? id])].filter((alias) => alias !== id)
    return facts.node(entry, { id, ...(aliases.length > 0 && { aliases }) })
  })
}

/** Names that were read as the file says, but are more likely a slip. */
function doubts(nodes: NetworkNode[]): string[] {
  const words = nodes.map(({ id }) => wordsOf(id).join(' ') || id)
  const spellings = tally(words)
  const alike = nodes.filter((_, node) => spellings.get(words[node]) !== 1).map(({ id }) => id)
  if (alike.length === 0) return []
  return [
    `These names differ only in letter case or punctuation, and are distinct nodes: ${formatList(alike)}.`
  ]
}

export function assemble(listing: Listing): TopologyFile {
  if (!listing.isTable) readLabels(listing)
  joinDirections(listing)
  leaveOutDown(listing)
  const { warnings } = listing
  const facts = new FactReader(listing)
  const entries = gatherNodes(listing, warnings)
  const nodes = nameNodes(entries, facts)
  const indexOf = new Map<string | undefined, number>([...entries.keys()].map((id, i) => [id, i]))
  const given = givenLinkIds(listing)
  const give = nameGiver(new Set(given.flatMap((id) => id ?? [])))

  const links: Link[] = []
  const looped: string[] = []
  listing.links.forEach((entry, i) => {
    const [source, target] = [entry.source, entry.target].map((id) => indexOf.get(id) as number)
    if (source === target) return void looped.push(nodes[source].id)
    const rest = facts.link(entry)
    const id = given[i] ?? give(nodes[source].id + (rest.directed ? '>' : '-') + nodes[target].id)
    links.push({ id, source, target, ...rest })
  })
  const onlyLoneNodes = listing.isTable && listing.links.length === 0 && nodes.length > 0
  if (links.length === 0 && !onlyLoneNodes) {
    const where = listing.links[0]?.where ?? 1
    throw listing.fault(where, `this ${listing.format} has no link between two nodes`)
  }
  if (looped.length)
    warnings.push(
      `Left out ${formatCount(looped.length, 'self-loop')}, at ${formatList([...new Set(looped)])}.`
    )
  const { domain } = listing
  const topology = withFreeSegments({ nodes, links, ...(domain && { domain }) }, warnings)
  warnings.push(
    ...facts.warnings(),
    ...(listing.nodes.length === 0 || listing.isTable ? doubts(nodes) : [])
  )
  return { topology, format: listing.format, selfLoops: looped.length, warnings }
}
