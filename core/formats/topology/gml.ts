import { quote } from '../text/quote'
import { asDrawn } from './arrows'
import { labelAt } from './labels'
import { lineFinder, Listing, type Attribute } from './listing'

const isArrow = ([key, value]: Attribute): boolean =>
  /^(source|target)?arrow$/.test(key) && value !== 'none'

function drawnLabel(attributes: Attribute[]): Attribute {
  const { position, text = '' } = Object.fromEntries(attributes)
  return labelAt([position], text)
}

/** Gephi writes a link's weight as `value`, and yEd shows its direction by arrows alone. */
function asMeantBy(creator: string, link: Attribute[]): Attribute[] {
  if (/^gephi/i.test(creator))
    return link.map(([key, text]) => [key === 'value' ? 'weight' : key, text])
  if (!/^yfiles/i.test(creator)) return link
  const has = (end: string, place: string): boolean =>
    link.some(
      ([key, value]) =>
        key === `${end}arrow` || (key === 'arrow' && [place, 'both'].includes(value))
    )
  return asDrawn(link, has('source', 'first'), has('target', 'last'))
}

/** The Graph Modelling Language: keys, each followed by a value or by a list of keys in brackets. */
export function readGml(text: string, file: string): Listing {
  const listing = new Listing(file, 'GML file')
  const lineOf = lineFinder(text)
  const tokens = /#.*|"[^"]*"?|[[\]]|[^\s[\]"]+/g
  const restOfLine = /[^\n[\]"#]{0,200}(?=\n)/y
  const next = (): RegExpExecArray | null => {
    let token = tokens.exec(text)
    while (token?.[0][0] === '#') {
      listing.spend(1, lineOf(token.index))
      token = tokens.exec(text)
    }
    return token
  }
  const valueOf = (key: string, written: string, line: number): string => {
    if (written[0] === '"') {
      if (written.length > 1 && written.endsWith('"')) return written.slice(1, -1)
      throw listing.fault(line, 'a quote is never closed')
    }
    // Gephi writes the id 1 as 1.0.
    if (/^(id|source|target)$/.test(key)) return written.replace(/^(\d+)\.0+$/, '$1')
    if (!/^(label|name)$/.test(key)) return written
    // Some writers leave a label of several words unquoted.
    restOfLine.lastIndex = tokens.lastIndex
    const [rest = ''] = restOfLine.exec(text) ?? []
    if (/\s(id|source|target)\s/.test(rest)) return written
    tokens.lastIndex += rest.length
    return written + rest
  }

  const open: { key: string; line: number; attributes: Attribute[] }[] = []
  let graphs = 0
  let creator = ''
  for (let token = next(); token; token = next()) {
    const line = lineOf(token.index)
    listing.spend(1, line)
    if (token[0] === ']') {
      const list = open.pop()
      if (!list) throw listing.fault(line, 'this ] closes nothing')
      if (list.key === 'graphics')
        open.at(-1)?.attributes.push(...list.attributes.filter(isArrow).slice(0, 2))
      if (list.key === 'labelgraphics' && open.at(-1)?.key === 'edge')
        open.at(-1)?.attributes.push(drawnLabel(list.attributes))
      if (open.length !== 1 || open[0].key !== 'graph') continue
      // yEd's groups are only boxes drawn around other nodes.
      const group = list.attributes.some(([key, value]) => key === 'isgroup' && value === '1')
      if (list.key === 'node' && !group) listing.addNode(list.attributes, list.line)
      if (list.key === 'edge') listing.addLink(asMeantBy(creator, list.attributes), list.line)
      continue
    }
    if (!/^[\p{L}_]/u.test(token[0]))
      throw listing.fault(line, `expected a key, and found ${quote(token[0])}`)
    const key = token[0].toLowerCase()
    const written = next()?.[0]
    if (written === undefined || written === ']')
      throw listing.fault(line, `${quote(token[0])} has no value`)
    if (written === '[') {
      if (open.length === 0 && key === 'graph' && ++graphs > 1)
        throw listing.fault(line, 'a second graph starts here; put each graph in a file of its own')
      if (/^(node|edge)$/.test(key) && /^(node|edge)$/.test(open.at(-1)?.key ?? ''))
        throw listing.fault(line, `this ${key} starts inside another entry; is a ] missing?`)
      listing.checkDepth(open.push({ key, line, attributes: [] }), line)
      continue
    }
    const value = valueOf(key, written, line)
    open.at(-1)?.attributes.push([key, value])
    if (open.length <= 1 && key === 'creator') creator = value
    if (open.length === 1 && key === 'directed') listing.directed = /^(1|true)$/i.test(value)
  }
  const unclosed = open.at(-1)
  if (unclosed)
    throw listing.fault(unclosed.line, `the [ after ${quote(unclosed.key)} is never closed`)
  return listing
}
