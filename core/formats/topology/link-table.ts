import { LIMITS } from '../../model/limits'
import type { TextSource } from '../../model/text-source'
import { formatList } from '../../model/wording'
import { parseDate } from '../text/dates'
import { headerKey } from '../text/headers'
import { quote } from '../text/quote'
import type { Table } from '../text/table'
import { repeatsOverTime } from './dated-links'
import { readDomain } from './domain-columns'
import { EndColumns } from './end-columns'
import { hasLinkEnds, LINK_FIELDS, type LinkField } from './fields'
import { Listing, tally } from './listing'
import { dataCables, isNetBox } from './netbox'
import { readSection } from './sections'
import { columnReader, detectDecimalMark } from './tables'

export const TOTAL = /^((grand )?totals?|summe|gesamt):?( \(.*\))?$/i
const EASILY_MISSED: [LinkField, name: string, resembles: RegExp][] = [
  ['metric', 'metric', /metri[ck]|weight|(igp|ospf|isis|stp|path|port).*[ck]ost/],
  ['capacity', 'capacity', /capacit|band(width|breite)|speed/],
  ['srlgs', 'srlg', /srlg/],
  ['directed', 'directed', /^direction/]
]

/** Blanks the headers that would pass for an end, in an inventory that names its ends otherwise. */
function withoutFalseEnds(table: Table): Table {
  const { header, rows } = table
  const keys = header.cells.map(headerKey)
  const fieldOf = (key: string): LinkField | undefined => LINK_FIELDS.get(key)?.field
  // Beside "Device A" and "Device B", "Source" says where the row came from.
  const provenance =
    !keys.some((key) => /^(target|dst|dest|destination)/.test(key)) &&
    keys.some((key) => fieldOf(key) === 'source' && !key.startsWith('source'))
  // "Start" and "End", or "From" and "To", may be the dates of a contract.
  const dated = (column: number): boolean => {
    const first = rows.find(({ cells }) => cells[column])?.cells[column] ?? ''
    return /\d{4}|\/.*\//.test(first) && /\D/.test(first) && parseDate(first) !== undefined
  }
  const cells = header.cells.map((name, c) => {
    const end = fieldOf(keys[c]) === 'source' || fieldOf(keys[c]) === 'target'
    return end && (dated(c) || (provenance && keys[c] === 'source')) ? '' : name
  })
  return hasLinkEnds(cells.map(headerKey)) ? { ...table, header: { ...header, cells } } : table
}

/** In a table of interfaces, a row's name is that of the interface at its source. */
function withInterfaceNames(table: Table, title: string): Table {
  const keys = table.header.cells.map(headerKey)
  if (!/interface/i.test(title) && !keys.includes('nodeobjectname')) return table
  if (keys.some((key) => LINK_FIELDS.get(key)?.field === 'sourcePort')) return table
  const cells = table.header.cells.map((name, c) => (keys[c] === 'name' ? 'source_port' : name))
  return { ...table, header: { ...table.header, cells } }
}

/** A spreadsheet's last row may sum its columns. "Max" or "MIN" could be a node, so only "Total". */
function withoutTotal(table: Table, listing: Listing): Table {
  const last = table.rows.at(-1)
  if (!last || !TOTAL.test(last.cells.find(Boolean) ?? '')) return table
  listing.warnings.push(`Left out the row of totals at line ${last.line}.`)
  return { ...table, rows: table.rows.slice(0, -1) }
}

/** A footer such as "Exported by,NOC" has the shape of a link. It may be one, so it is kept. */
function warnOfFooter({ links, warnings }: Listing): void {
  const mentions = tally(links.flatMap(({ source, target }) => [source, target]))
  const lone = links.map(({ source, target }) =>
    [source, target].every((end) => mentions.get(end) === 1)
  )
  const first = lone.indexOf(true)
  if (first < 1 || lone.includes(false, first)) return
  const { source = '', target = '', where } = links[first]
  warnings.push(
    `From line ${where} on, no link touches another, starting with ${quote(source)} to ${quote(target)}. If that is a footer, remove it.`
  )
}

/** A metric under an unknown name would otherwise become 1 unnoticed. */
function warnOfUnread({ header }: Table, listing: Listing): void {
  const keys = header.cells.map(headerKey)
  for (const [field, name, resembles] of EASILY_MISSED) {
    const column = keys.findIndex((key) => resembles.test(key) && !LINK_FIELDS.has(key))
    if (column >= 0 && !keys.some((key) => LINK_FIELDS.get(key)?.field === field))
      listing.warnings.push(
        `The column ${quote(header.cells[column])} was not read. If it is meant as ${quote(name)}, call it that.`
      )
  }
}

/** A CSV file with a row for each link. */
export async function readLinkTable(source: TextSource): Promise<Listing> {
  const listing = new Listing(source.name, 'CSV link list')
  listing.isTable = true
  const section = await readSection(source, hasLinkEnds, listing)
  let table = withoutTotal(withInterfaceNames(section, section.title), listing)
  const keys = table.header.cells.map(headerKey)
  if (isNetBox(keys)) table = dataCables(table, listing)
  else if (!hasLinkEnds(keys)) {
    throw listing.fault(
      table.header.line,
      `a link list needs a header with the columns source and target; this row has ${formatList(table.header.cells.map(quote))}`
    )
  }
  const cells = table.rows.map((row) => row.cells)
  if (repeatsOverTime(table.header.cells.map(headerKey), cells))
    throw listing.fault(
      table.header.line,
      'this is a cost log, with a row for each time, not a list of links'
    )
  listing.checkCount(cells.length - 1, 'links', table.rows[LIMITS.links]?.line)
  listing.hasIdColumn = keys.includes('id') || keys.includes('linkid')
  warnOfUnread(table, listing)
  const attributesOf = columnReader(withoutFalseEnds(table), LINK_FIELDS, listing)
  const ends = new EndColumns(table, listing)
  for (const row of table.rows) {
    const attributes = attributesOf(row)
    if (!ends.read(row, attributes)) listing.addLink(attributes, row.line)
  }
  ends.listNodes()
  listing.domain = readDomain(table, listing)
  warnOfFooter(listing)
  detectDecimalMark(listing, table, listing.links, [
    'metric',
    'reverseMetric',
    'capacity',
    'prior',
    'sourceSid',
    'targetSid'
  ])
  return listing
}
