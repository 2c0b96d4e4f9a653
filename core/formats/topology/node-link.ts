import type { TextSource } from '../../model/text-source'
import { readJson, type ChooseList } from '../json-document'
import { Listing, tally, type Attribute } from './listing'
import { attributesOf, isPlain, textOf, type Plain } from './objects'

/** The lists stand in the document itself, or in what NetJSON, JGF or Cytoscape wrap in it. */
const LIST = /^((graph|elements|collection\[\]|graphs\[\])\.)?(nodes|links|edges)$/

/** The document, and its lists of nodes and links by their paths. Each is counted as it is read. */
async function readLists(
  source: TextSource,
  listing: Listing
): Promise<[unknown, Map<string, unknown[]>]> {
  const lists = new Map<string, unknown[]>()
  const counts = { nodes: 0, links: 0 }
  const choose: ChooseList = (path) => {
    if (!LIST.test(path)) return undefined
    const items: unknown[] = []
    lists.set(path, items)
    const kind = path.endsWith('nodes') ? 'nodes' : 'links'
    return (item, line, values) => {
      // A file may describe a node more than once.
      listing.checkCount(kind === 'nodes' ? counts.nodes++ >> 1 : counts.links++, kind, line)
      listing.earn()
      listing.spend(values, line)
      items.push(item)
    }
  }
  return [await readJson(source, choose), lists]
}

async function readGraph(
  source: TextSource,
  listing: Listing
): Promise<Plain & { list: unknown[] }> {
  const [document, lists] = await readLists(source, listing)
  const top = isPlain(document) ? document : {}
  const wrapped = (key: string): [string, unknown][] =>
    Array.isArray(top[key]) ? top[key].map((one) => [`${key}[].`, one]) : []
  const places: [path: string, graph: unknown][] = [
    ['', top],
    ['graph.', top.graph],
    ['elements.', top.elements],
    ...wrapped('collection'),
    ...wrapped('graphs')
  ]
  const graphs = places.flatMap(([path, graph]) => {
    if (!isPlain(graph)) return []
    const key = graph.links ? 'links' : 'edges'
    const list = graph[key] ? lists.get(path + key) : undefined
    return list ? { ...graph, list, nodes: lists.get(`${path}nodes`) ?? graph.nodes } : []
  })
  if (graphs.length === 0) throw listing.fault(1, 'this JSON has no list named "links" or "edges"')
  if (graphs.length > 1)
    throw listing.fault(
      1,
      `this JSON holds ${graphs.length} graphs; put each graph in a file of its own`
    )
  return { directed: top.directed, ...graphs[0] }
}

/** For each link, whether its ends are listed as often the other way round. */
function areMirrored(links: { source?: unknown; target?: unknown }[]): boolean[] {
  const counts = tally(links.map(({ source, target }) => `${source}\n${target}`))
  return links.map(
    ({ source, target }) =>
      counts.get(`${source}\n${target}`) === counts.get(`${target}\n${source}`)
  )
}

/** Places in the two conventions that can be told from the positions of a drawing. */
function placeReader(nodes: Plain[], links: Plain[]): (node: Plain) => Attribute[] {
  const place = (lat: unknown, lon: unknown): Attribute[] => [
    ['latitude', textOf(lat)],
    ['longitude', textOf(lon)]
  ]
  // Freifunk's maps, known by their link qualities, have the latitude in x.
  if (links.some((link) => 'source_tq' in link)) return ({ x, y }) => place(x, y)
  // TopoHub has [longitude, latitude] in pos; a networkx layout there stays within 1 of 0.
  const pairs = nodes.flatMap(({ pos }) =>
    Array.isArray(pos) ? [pos.map((one) => Math.abs(Number(textOf(one))))] : []
  )
  const geographic =
    pairs.every(([lon, lat]) => lon <= 180 && lat <= 90) && pairs.flat().some((size) => size > 1)
  return ({ pos }) => (geographic && Array.isArray(pos) ? place(pos[1], pos[0]) : [])
}

/** Node-link JSON as networkx and D3 write it, and NetJSON's NetworkGraph. */
export async function readNodeLink(source: TextSource): Promise<Listing> {
  const listing = new Listing(source.name, 'node-link JSON file')
  const graph = await readGraph(source, listing)
  if (isPlain(graph.nodes)) listing.checkCount(Object.keys(graph.nodes).length - 1, 'nodes', 1)
  const listed = isPlain(graph.nodes)
    ? Object.entries(graph.nodes).map(([id, node]) => ({ ...(isPlain(node) && node), id }))
    : [graph.nodes ?? []].flat()
  const nodes = listed.map((node): Plain => (isPlain(node) ? node : { id: node }))
  const links = graph.list.map((link): Plain => {
    if (Array.isArray(link))
      return {
        source: link[0],
        target: link[1],
        metric: typeof link[2] === 'number' ? link[2] : '',
        data: link[2]
      }
    return isPlain(link) ? link : {}
  })

  const placeOf = placeReader(nodes, links)
  nodes.forEach((node, i) =>
    listing.addNode([...attributesOf(node), ...placeOf(node)], `node ${i + 1}`)
  )
  links.forEach((link, i) => listing.addLink(attributesOf(link), `link ${i + 1}`))

  // Older D3 and networkx files name an end by its position among the nodes.
  const ids = listing.nodes.map(({ id, label }) => id ?? label)
  const known = new Set(ids)
  const ends = links.flatMap(({ source, target }) => [source, target])
  const positional =
    ends.every((end) => Number.isInteger(end) && (end as number) in nodes) &&
    !(listing.nodes.some(({ id }) => id) && ends.some((end) => known.has(String(end))))
  if (positional) {
    listing.nodes.forEach((node, i) => (node.id ??= String(i)))
    for (const link of listing.links)
      for (const end of ['source', 'target'] as const)
        link[end] = listing.nodes[Number(link[end])].id
  }

  listing.directed = /^(true|1)$/i.test(textOf(graph.directed))
  if (graph.type === 'NetworkGraph') {
    listing.format = 'NetJSON file'
    // NetJSON has no flag for it: a daemon that reports each direction lists the link twice.
    areMirrored(listing.links).forEach((twice, i) => {
      if (twice) listing.links[i].directed ??= 'true'
    })
  }
  return listing
}
