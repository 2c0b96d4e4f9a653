import { documentPieces, type TextSource } from '../../model/text-source'
import { asDrawn } from './arrows'
import { labelAt } from './labels'
import { Listing, type Attribute } from './listing'
import { attributesOf, isPlain } from './objects'
import { deepWithin, readElements, within, type Element } from './xml-elements'

const MOST_CHARACTERS = 64 * 2 ** 20
const LONGEST_DESCRIPTION = 2 ** 16

/** yEd keeps a link's arrows deep in its drawing instructions. */
function withArrows(edge: Element, attributes: Attribute[]): Attribute[] {
  const [arrows] = deepWithin(edge, 'Arrows')
  if (!arrows) return attributes
  const { source = 'none', target = 'none' } = arrows.attributes
  return asDrawn(attributes, source !== 'none', target !== 'none')
}

function edgeLabel(label: Element): Attribute {
  const [descriptor] = within(label, 'PreferredPlacementDescriptor')
  const { modelPosition, preferredPlacement } = label.attributes
  return labelAt(
    [modelPosition, descriptor?.attributes.placement ?? preferredPlacement],
    label.text
  )
}

/** Generators of drawings describe a link in JSON: its facts, or those of each end under its name. */
function described({ attributes }: Element, description: string): Attribute[] {
  if (description.length > LONGEST_DESCRIPTION) return []
  try {
    const facts: unknown = JSON.parse(description)
    if (!isPlain(facts)) return []
    const ofEnds = ['source', 'target'].flatMap((end) =>
      attributesOf(facts[attributes[end] ?? '']).map(([name, text]): Attribute => [
        end + name,
        text
      ])
    )
    return [...ofEnds, ...attributesOf(facts)].filter(([name]) => /metric|cost/i.test(name))
  } catch {
    return []
  }
}

/** The <key> elements, which name each kind of <data> and may give it a default. */
class Keys {
  private readonly names = new Map<string | undefined, string>()
  private readonly defaults = { node: new Map<string, string>(), edge: new Map<string, string>() }

  add(key: Element): void {
    const { id, for: scope = 'all', 'attr.name': name = id ?? '' } = key.attributes
    this.names.set(id, name)
    for (const tag of ['node', 'edge'] as const) {
      if (scope !== tag && scope !== 'all') continue
      for (const { text } of within(key, 'default')) this.defaults[tag].set(name, text)
    }
  }

  attributesOf(element: Element, tag: 'node' | 'edge'): Attribute[] {
    const own = within(element, 'data').flatMap((data): Attribute[] => [
      [this.names.get(data.attributes.key) ?? data.attributes.key ?? '', data.text],
      ...deepWithin(data, 'NodeLabel').map(({ text }): Attribute => ['label', text]),
      ...deepWithin(data, 'EdgeLabel').map(edgeLabel)
    ])
    const set = new Set(own.map(([name]) => name))
    const unset = [...this.defaults[tag]].filter(([name]) => !set.has(name))
    return [...(Object.entries(element.attributes) as Attribute[]), ...own, ...unset]
  }
}

export async function readGraphMl(source: TextSource): Promise<Listing> {
  const listing = new Listing(source.name, 'GraphML file')
  const keys = new Keys()
  let graphs = 0

  const addEdge = (edge: Element, graph: Element): void => {
    const attributes = keys.attributesOf(edge, 'edge')
    const description = attributes.find(([name]) => name === 'description')?.[1]
    const drawn = withArrows(
      edge,
      attributes.concat(description ? described(edge, description) : [])
    )
    if (graph.attributes.edgedefault?.toLowerCase() === 'directed') drawn.push(['directed', 'true'])
    listing.spend(drawn.length, edge.line)
    listing.addLink(drawn, edge.line)
  }

  const take = (element: Element, above: Element[]): boolean => {
    const { tag, line } = element
    const parent = above.at(-1)
    if (parent?.tag === 'graphml' && above.length === 1) {
      if (tag === 'graph' && ++graphs > 1)
        throw listing.fault(line, 'a second graph starts here; put each graph in a file of its own')
      if (tag === 'key' && graphs > 0)
        throw listing.fault(line, 'a <key> must stand above the <graph> that uses it')
      if (tag === 'key') keys.add(element)
      return true
    }
    const inGraph = above.every((one, depth) =>
      depth === 0 ? one.tag === 'graphml' : one.tag === (depth % 2 ? 'graph' : 'node')
    )
    if (parent?.tag !== 'graph' || !inGraph) return false
    if (tag === 'hyperedge')
      throw listing.fault(line, 'a hyperedge is not a link between two nodes')
    if (tag === 'edge') addEdge(element, parent)
    // A node that holds a graph is only a box drawn around other nodes.
    if (tag === 'node' && within(element, 'graph').length === 0) {
      const attributes = keys.attributesOf(element, 'node')
      listing.spend(attributes.length, line)
      listing.addNode(attributes, line)
    }
    return true
  }

  await readElements(documentPieces(source, MOST_CHARACTERS, 'GraphML'), listing, take)
  if (graphs === 0) throw listing.fault(1, 'this XML has no <graph> inside <graphml>')
  return listing
}
