import { formatCount } from '../../model/wording'
import { asDrawn, turned } from './arrows'
import { DotTokens } from './dot-tokens'
import { Listing, type Attribute } from './listing'

/** Unquoted, these say where on a node's outline to draw the link, and name no interface. */
const COMPASS = /^(n|ne|e|se|s|sw|w|nw|c|_)$/
const LINE_BREAK = /\\[nlr]|<br\b[^<>]*>|<\/td>/gi
const OUR_NAMES = new Map([
  ['taillabel', 'sourcelabel'],
  ['headlabel', 'targetlabel'],
  ['xlabel', 'label']
])

type Settings = Map<string, string>

interface End {
  id: string
  port: string
}

interface Statement {
  attributes: Attribute[]
  line: number
}

const valueIn = (attributes: Attribute[], name: string): string =>
  attributes.find(([other]) => other === name)?.[1] ?? ''

/** `later`, and those of `earlier` that it does not set. */
function overriding(later: Attribute[], earlier: Attribute[]): Attribute[] {
  if (earlier.length === 0) return later
  const names = new Set(later.map(([name]) => name))
  return later.concat(earlier.filter(([name]) => !names.has(name)))
}

function inOurTerms(settings: Settings): Attribute[] {
  return [...settings].map(([written, text]) => {
    const name = OUR_NAMES.get(written) ?? written
    if (!name.endsWith('label')) return [name, text]
    return [name, text.replace(LINE_BREAK, '\n').replace(/<[^<>]*>/g, '')]
  })
}

/** Follows the grammar of DOT, and keeps only the links and the nodes that have a statement. */
class DotReader {
  readonly nodes = new Map<string, { settings: Settings; line: number }>()
  /** By their ends in a strict graph, which has no parallel links; else by their number. */
  readonly links = new Map<string | number, Statement>()
  restated = 0
  private readonly declared: string[] = []
  private readonly strict: boolean
  private readonly members = new Map<string, End[]>()

  constructor(
    private readonly tokens: DotTokens,
    private readonly listing: Listing
  ) {
    this.strict = tokens.accept('strict') !== undefined
    listing.directed = tokens.accept('digraph') !== undefined
    if (!listing.directed) tokens.expect('graph')
    if (tokens.next.kind === 'name') tokens.name()
    this.block(new Map(), 1)
    while (tokens.accept(';'));
    if (/^(strict|graph|digraph)$/.test(tokens.next.kind))
      throw listing.fault(
        tokens.next.line,
        'a second graph starts here; put each graph in a file of its own'
      )
    tokens.expect('end')
  }

  /** Statements in braces. Gives the nodes that they name. */
  private block(inherited: Settings, depth: number): End[] {
    const { tokens, listing } = this
    const { line } = tokens.expect('{')
    listing.checkDepth(depth, line)
    listing.spend(inherited.size, line)
    const defaults = new Map(inherited)
    const named = new Map<string, End>()
    while (!tokens.accept('}')) {
      if (tokens.accept(';')) continue
      if (tokens.accept('edge')) this.settings(defaults)
      else if (tokens.accept('node') ?? tokens.accept('graph')) this.settings(new Map())
      else {
        const ends = this.statement(defaults, depth)
        if (depth > 1) for (const end of ends) named.set(`${end.id}\n${end.port}`, end)
      }
    }
    return [...named.values()]
  }

  private settings(into: Settings): Settings {
    const { tokens } = this
    while (tokens.accept('[')) {
      while (!tokens.accept(']')) {
        into.set(tokens.name().text, tokens.accept('=') ? tokens.name().text : 'true')
        if (!tokens.accept(',')) tokens.accept(';')
      }
    }
    return into
  }

  private statement(defaults: Settings, depth: number): End[] {
    const { tokens, listing } = this
    const { line, kind } = tokens.next
    const declaredBefore = this.declared.length
    const groups = [this.group(defaults, depth)]
    if (kind === 'name' && tokens.accept('=')) {
      tokens.name()
      return []
    }
    while (tokens.accept(listing.directed ? '->' : '--')) {
      listing.checkCount(groups.length - 1, 'links', line)
      groups.push(this.group(defaults, depth))
    }
    const own = this.settings(new Map())
    if (groups.length > 1) {
      // The bare names in `a -- { b c }` are ends, like any other.
      for (const id of this.declared.splice(declaredBefore))
        if (this.nodes.get(id)?.settings.size === 0) this.nodes.delete(id)
      this.join(groups, inOurTerms(own), inOurTerms(defaults), line)
    } else if (kind === 'name') for (const { id } of groups[0]) this.describe(id, own, line)
    return depth > 1 ? groups.flat() : []
  }

  /** A subgraph, or nodes with commas between them. */
  private group(defaults: Settings, depth: number): End[] {
    const { tokens } = this
    if (tokens.next.kind === 'name') {
      const ends = [this.end()]
      while (tokens.accept(',')) ends.push(this.end())
      return ends
    }
    if (!tokens.accept('subgraph') || tokens.next.kind !== 'name')
      return this.block(defaults, depth + 1)
    const { text: name, line } = tokens.name()
    const all = [...(this.members.get(name) ?? []), ...this.block(defaults, depth + 1)]
    this.listing.spend(all.length, line)
    const ends = [...new Map(all.map(({ id }) => [id, { id, port: '' }])).values()]
    this.members.set(name, ends)
    return ends
  }

  private end(): End {
    const { tokens } = this
    const id = tokens.name().text
    const port = tokens.accept(':') && tokens.name()
    if (port && tokens.accept(':')) tokens.name()
    return { id, port: port && (port.quoted || !COMPASS.test(port.text)) ? port.text : '' }
  }

  private describe(id: string, own: Settings, line: number): void {
    const known = this.nodes.get(id)
    if (!known) {
      this.listing.checkCount(this.nodes.size, 'nodes', line)
      this.declared.push(id)
      this.listing.earn()
    }
    const node = known ?? { settings: new Map<string, string>(), line }
    this.listing.spend(own.size, line)
    for (const [name, text] of own) node.settings.set(name, text)
    this.nodes.set(id, node)
  }

  private join(groups: End[][], own: Attribute[], defaults: Attribute[], line: number): void {
    for (let step = 1; step < groups.length; step++) {
      for (const from of groups[step - 1])
        for (const to of groups[step]) this.link(from, to, own, defaults, line)
    }
  }

  private link(from: End, to: End, own: Attribute[], defaults: Attribute[], line: number): void {
    const { links, listing } = this
    const stated: Attribute[] = [['source', from.id], ['target', to.id], ...own]
    if (from.port) stated.unshift(['sourceport', from.port])
    if (to.port) stated.unshift(['targetport', to.port])
    const ends = listing.directed || from.id < to.id ? [from.id, to.id] : [to.id, from.id]
    const key = this.strict ? JSON.stringify(ends) : links.size
    const earlier = links.get(key)
    if (!earlier) {
      listing.checkCount(links.size, 'links', line)
      listing.earn()
      links.set(key, { attributes: overriding(stated, defaults), line })
    } else {
      // The statement's own settings replace the link's, and the defaults do not.
      const later = valueIn(earlier.attributes, 'source') === from.id ? stated : turned(stated)
      earlier.attributes = overriding(later, earlier.attributes)
      this.restated++
    }
    listing.spend(earlier?.attributes.length ?? own.length + defaults.length, line)
  }
}

/** Graphviz DOT. A port, as in "leaf1":"swp1", is the interface at that end. */
export function readDot(text: string, file: string): Listing {
  const listing = new Listing(file, 'DOT file')
  listing.listsNodes = false
  const { nodes, links, restated } = new DotReader(new DotTokens(text, listing), listing)
  for (const { attributes, line } of links.values()) {
    if (/\binvis/.test(valueIn(attributes, 'style'))) continue
    const drawn = valueIn(attributes, 'dir')
    const [atSource, atTarget] = [/^(back|both)$/.test(drawn), !/^(back|none)$/.test(drawn)]
    listing.addLink(asDrawn(attributes, atSource, atTarget), line)
  }
  for (const [id, { settings, line }] of nodes) {
    // A label with escapes or markup is a drawing, not a name.
    const plain = [...settings].filter(([name, value]) => name !== 'label' || !/[\\<|]/.test(value))
    listing.addNode([['id', id], ...plain], line)
  }
  const invisible = links.size - listing.links.length
  if (invisible)
    listing.warnings.push(
      `Left out ${formatCount(invisible, 'invisible link')}, because such links only shape the drawing.`
    )
  if (restated)
    listing.warnings.push(
      `A strict graph has no parallel links, so ${formatCount(restated, 'repeated link')} only changed an earlier one.`
    )
  return listing
}
