// SNDlib's network files, in its native format and in XML. One may hold a topology, demands or both.
import {
  documentPieces,
  openingOf,
  readWhole,
  withPlainLineEnds,
  type TextSource
} from '../model/text-source'
import { quote } from './text/quote'
import { lineFinder, type Listing } from './topology/listing'
import { deepWithin, readElements, within, type Element } from './topology/xml-elements'

interface Entry {
  id: string
  line: number
}

interface Between extends Entry {
  source: string
  target: string
  /** A link's pre-installed capacity, or a demand's value. */
  amount: string
}

export interface SndlibFile {
  format: string
  /** Such as `time` and `unit`. */
  meta: Map<string, string>
  nodes: (Entry & { x?: string; y?: string })[]
  links: Between[]
  demands: Between[]
}

const NATIVE = /^\W*SNDlib native format|^(META|NODES|DEMANDS) *\(\s*$/m
const XML = /<(\w+:)?network\b[^>]*sndlib|<(\w+:)?(networkStructure|demandValue)>/
const BETWEEN = /^(\S+?)\s*\(\s*(\S+)\s+([^\s)]+)\s*\)\s*(\S+)\s+(\S+)/
const NODE = /^([^\s(]+)\s*(?:\(\s*(\S+)\s+([^\s)]+)\s*\))?$/

export const isSndlib = (opening: string): boolean => NATIVE.test(opening) || XML.test(opening)

/** A matrix of a series lists the nodes, and no links. */
export const hasSndlibLinks = (opening: string): boolean =>
  /^\s*LINKS *\(\s*(#.*\s+)*[^\s)#]|<(\w+:)?link\s/m.test(opening)

/** MBITPERSEC as units are written elsewhere. */
export const sndlibUnit = ({ meta }: SndlibFile): string =>
  (meta.get('unit') ?? '').replace(/(BIT|BYTE)S?PERSEC$/i, (_, size) => `${size.toLowerCase()}/s`)

function readNative(text: string, read: SndlibFile, listing: Listing): void {
  const lineOf = lineFinder(text)
  let section: Entry | undefined
  for (const { 0: written, index } of text.matchAll(/\S.*/g)) {
    if (written[0] === '#' || written[0] === '?') continue
    const [row, line] = [written.replace(/\s#.*/, '').trimEnd(), lineOf(index)]
    const expect = (pattern: RegExp, example: string): string[] => {
      const found = row.length < 10_000 && pattern.exec(row)
      if (found) return found.slice(1)
      throw listing.fault(line, `expected a line like "${example}", and found ${quote(row)}`)
    }
    listing.spend(1, line)
    if (!section) {
      const [id, closed] = expect(/^([A-Z_]+)\s*\(\s*(\))?$/, 'DEMANDS (')
      // Only paths follow the demands, and their brackets nest.
      if (id === 'ADMISSIBLE_PATHS') return
      if (!closed) section = { id, line }
    } else if (row === ')') section = undefined
    else if (section.id === 'META') {
      const [key, value] = expect(/^(\w+)\s*=\s*(.*)/, 'unit = MBITPERSEC')
      read.meta.set(key, value)
    } else if (section.id === 'NODES') {
      const [id, x, y] = expect(NODE, 'A ( 13.4 52.5 )')
      read.nodes.push({ id, x, y, line })
    } else if (section.id === 'LINKS') {
      const [id, source, target, amount] = expect(BETWEEN, 'L1 ( A B ) 9920 0 0 0 ( )')
      read.links.push({ id, source, target, amount, line })
    } else if (section.id === 'DEMANDS') {
      // The first number is the unit in which a design may split the demand.
      const [id, source, target, , amount] = expect(BETWEEN, 'A_B ( A B ) 1 0.52 UNLIMITED')
      read.demands.push({ id, source, target, amount, line })
    }
  }
  if (section)
    throw listing
      .fault(section.line, `the file ends before the ")" of ${section.id}`)
      .withCode('cut-short')
}

function readXml(source: TextSource, read: SndlibFile, listing: Listing): Promise<void> {
  const textIn = (element: Element | undefined, tag: string): string =>
    (element && deepWithin(element, tag)[0]?.text.trim()) ?? ''
  return readElements(documentPieces(source), listing, (element, above) => {
    const { tag, attributes, line } = element
    const entry = { id: attributes.id ?? '', line }
    const between = (amount: string): Between => ({
      ...{ ...entry, amount },
      ...{ source: textIn(element, 'source'), target: textIn(element, 'target') }
    })
    const parent = above.at(-1)?.tag
    if (parent === 'meta') read.meta.set(tag, element.text.trim())
    else if (parent === 'nodes')
      read.nodes.push({ ...entry, x: textIn(element, 'x'), y: textIn(element, 'y') })
    else if (parent === 'links')
      read.links.push(between(textIn(within(element, 'preInstalledModule')[0], 'capacity')))
    else if (parent === 'demands') read.demands.push(between(textIn(element, 'demandValue')))
    else return false
    listing.earn()
    return true
  })
}

/** The listing gives errors their place, and bounds the work. */
export async function readSndlib(source: TextSource, listing: Listing): Promise<SndlibFile> {
  const xml = (await openingOf(source.open(), 1)) === '<'
  const format = xml ? 'SNDlib XML' : 'SNDlib native file'
  const read: SndlibFile = { format, meta: new Map(), nodes: [], links: [], demands: [] }
  if (xml) await readXml(source, read, listing)
  else readNative(await readWhole(withPlainLineEnds(source), 64 * 2 ** 20, 'SNDlib'), read, listing)
  return read
}
