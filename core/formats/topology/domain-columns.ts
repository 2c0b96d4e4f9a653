import { routingDomainSchema, type RoutingDomain } from '../../model/routing-domain'
import { dottedArea } from '../link-state/ipv4'
import { quote } from '../text/quote'
import type { Table } from '../text/table'
import { addressOf } from './addresses'
import { DOMAIN_FIELDS, type FieldOf } from './fields'
import { entryOf, type Listing } from './listing'
import { columnReader } from './tables'

type Field = FieldOf<typeof DOMAIN_FIELDS>

/** A value that the schema does not take, such as null, refuses the file. */
const COLUMNS: [Field, keyof RoutingDomain, expected: string, read: (text: string) => unknown][] = [
  ['protocol', 'protocol', 'ospf or isis', (text) => text.toLowerCase().replace('-', '')],
  ['instance', 'instance', 'a name of at most 100 characters', (text) => text],
  ['area', 'area', 'a number or a dotted quad', (text) => addressOf(dottedArea(text)) ?? null],
  ['level', 'level', '1 or 2', (text) => Number(text.replace(/^l(evel)?[- ]?/i, ''))],
  [
    'metricStyle',
    'narrowMetrics',
    'narrow or wide',
    (text) => (/^(narrow|wide)$/i.test(text) ? /^n/i.test(text) : null)
  ],
  ['topology', 'ipv6Topology', 'ipv6', (text) => /^ipv6$/i.test(text)]
]

/** Whose metrics a link list holds. Any row may say so, and no two may differ. */
export function readDomain(table: Table, listing: Listing): RoutingDomain | undefined {
  const attributesOf = columnReader(table, DOMAIN_FIELDS, listing)
  const domain: Partial<Record<keyof RoutingDomain, unknown>> = {}
  for (const row of table.rows) {
    const entry = entryOf(DOMAIN_FIELDS, attributesOf(row), row.line)
    for (const [field, fact, expected, read] of COLUMNS) {
      const text = entry[field]
      if (text === undefined) continue
      const value = read(text)
      if (value === domain[fact]) continue
      const subject = `the domain's ${field.replace('Style', ' style')} ${quote(text)}`
      if (!routingDomainSchema.shape[fact].safeParse(value).success)
        throw listing.fault(row.line, `${subject} is not ${expected}`)
      if (fact in domain)
        throw listing.fault(
          row.line,
          `${subject} differs from that of an earlier row; a link list holds one area or level`
        )
      domain[fact] = value
    }
  }
  if (Object.keys(domain).length === 0) return undefined
  if (!domain.protocol)
    throw listing.fault(table.header.line, 'a domain needs a domain_protocol, ospf or isis')
  return routingDomainSchema.parse(domain)
}
