import type { TextSource } from '../../model/text-source'
import type { NetworkNode, Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { headerKey } from '../text/headers'
import { quote } from '../text/quote'
import { FactReader } from './facts'
import { hasLinkEnds, NODE_FIELDS } from './fields'
import { Listing } from './listing'
import { readSection } from './sections'
import { withFreeSegments } from './segments'
import { columnReader, detectDecimalMark } from './tables'

const fieldsOf = (keys: string[]): (string | undefined)[] =>
  keys.map((key) => NODE_FIELDS.get(key)?.field)
const namesNodes = (keys: string[]): boolean =>
  fieldsOf(keys).some((field) => field === 'id' || field === 'label')

const statesFact = (entry: object): boolean =>
  Object.keys(entry).some((key) => !['where', 'id', 'label'].includes(key))

/** Finds a node by id; failing that, by an alias or another letter case that fits only one. */
function nodeFinder(nodes: NetworkNode[]): (name: string | undefined) => number | undefined {
  const exact = new Map<string | undefined, number>(nodes.map(({ id }, node) => [id, node]))
  const loose = new Map<string | undefined, number | undefined>()
  nodes.forEach(({ id, aliases = [] }, node) => {
    for (const name of new Set([id, ...aliases].map((one) => one.toLowerCase())))
      loose.set(name, loose.has(name) ? undefined : node)
  })
  return (name) => exact.get(name) ?? loose.get(name?.toLowerCase())
}

/** A copy of the topology with the facts in a CSV table of nodes. It has the same nodes and links. */
export async function applyNodeTable(
  topology: Topology,
  source: TextSource
): Promise<{ topology: Topology; warnings: string[] }> {
  const listing = new Listing(source.name, 'node table')
  listing.isTable = true
  const table = await readSection(source, (keys) => namesNodes(keys) && !hasLinkEnds(keys), listing)
  const { header, rows } = table
  const keys = header.cells.map(headerKey)
  if (!namesNodes(keys)) {
    throw listing.fault(
      header.line,
      `a node table needs a header with the column id; this row has ${formatList(header.cells.map(quote))}`
    )
  }
  if (fieldsOf(keys).includes('lat') !== fieldsOf(keys).includes('lon'))
    throw listing.fault(header.line, 'coordinates need both the columns lat and lon')
  const attributesOf = columnReader(table, NODE_FIELDS, listing)
  for (const row of rows) listing.addNode(attributesOf(row), row.line)
  detectDecimalMark(listing, table, listing.nodes, ['rootCost', 'sid', 'lat', 'lon'])

  const facts = new FactReader(listing)
  const find = nodeFinder(topology.nodes)
  const updates = new Map<number, NetworkNode>()
  const unknown: string[] = []
  for (const entry of listing.nodes) {
    const name = entry.id ?? entry.label
    if (name === undefined) throw listing.fault(entry.where, 'the row names no node')
    // An inventory's own row numbers must not be taken for the numbers of a GML file.
    const node = /^\d+$/.test(name)
      ? (find(entry.label) ?? find(name))
      : (find(name) ?? find(entry.label))
    const update = facts.node(entry, node === undefined ? { id: name } : topology.nodes[node])
    if (node === undefined) unknown.push(entry.label ?? name)
    else if (JSON.stringify(updates.get(node) ?? update) === JSON.stringify(update))
      updates.set(node, update)
    else throw listing.fault(entry.where, `${quote(name)} is listed again, with other values`)
  }
  if (updates.size === 0) {
    throw listing.fault(
      rows[0]?.line ?? header.line,
      `no row names a node of the topology, which has ${formatList(topology.nodes.map(({ id }) => id))}`
    )
  }
  const warnings = unknown.length
    ? [
        `Left out ${formatCount(unknown.length, 'row')} of the node table whose names match no node, or several: ${formatList(unknown)}.`
      ]
    : []
  const unread = header.cells.filter((name, i) => name && !NODE_FIELDS.has(keys[i]))
  const overload = unread.find((name) => /^(is)?overload(ed)?$/.test(headerKey(name)))
  if (overload && !fieldsOf(keys).includes('overloaded'))
    warnings.push(
      `The column ${quote(overload)} was not read. If it is meant as "overload_bit", call it that.`
    )
  else if (unread.length && !listing.nodes.some(statesFact))
    warnings.push(
      `The node table changed nothing. These columns are not read: ${formatList(unread)}.`
    )
  const nodes = topology.nodes.map((node, i) => updates.get(i) ?? node)
  return {
    topology: withFreeSegments({ ...topology, nodes }, warnings),
    warnings: [...listing.warnings, ...facts.warnings(), ...warnings]
  }
}
