import { InputError } from '../../../model/errors'
import type { ColumnRole } from '../../../model/log'
import { headerKey } from '../../text/headers'
import { quote } from '../../text/quote'
import { tidy } from '../../text/rows'
import { FAILURES, isGeneric } from '../fields'
import type { SeriesName } from '../meanings'
import { taggedName } from '../series-names'
import { DEVICE, INTERFACE } from '../vocabulary'
import type { FileContext, Plan, ValueColumn } from './layout'

type Tag = [key: string, value: string]

const INFLUX_HEADINGS = ['_measurement', 'iox::measurement', 'name', '_field']

/** Names the series of one value column in one row. Its errors have no place. */
export function nameSeries(
  plan: Plan,
  cells: string[],
  value: ValueColumn,
  context: FileContext
): SeriesName {
  const { header, roles, keys } = plan
  const { name: column, heading = '', shown } = value
  const place = {
    shown,
    measure: value.tally && FAILURES,
    column: context.transposed ? undefined : header.cells[value.index]
  }
  if (keys.length === 0)
    return { name: column, subject: value.subject, headings: [heading], ...place }
  const cellOf = (role: ColumnRole): string =>
    tidy(cells[keys.find((c) => roles[c] === role) ?? -1] ?? '')
  const [link, source, target] = [cellOf('link'), cellOf('source'), cellOf('target')]
  // Device, then interface, then the rest: r1:eth0:in.
  const rank = (c: number): number =>
    [DEVICE, INTERFACE, /^/].findIndex((names) => names.test(headerKey(header.cells[c])))
  const tags = keys
    .filter((c) => roles[c] === 'label')
    .sort((one, other) => rank(one) - rank(other))
    .map((c): Tag => [header.cells[c], tidy(cells[c] ?? '')])
    .filter(([, value]) => value !== '')
  const ends = source && target ? `${source}>${target}` : ''
  if (!link && !ends && (tags.length === 0 || roles.includes('source'))) {
    const empty = keys.find((c) => !tidy(cells[c] ?? '')) ?? keys[0]
    const cell = header.cells[empty] ? quote(header.cells[empty]) : 'first'
    throw new InputError(`the ${cell} cell is empty, so the row names no link`)
  }
  const influx = context.vendor?.name === 'InfluxDB'
  const all = influx ? influxTags(tags) : tags
  const spell = (some: Tag[], metric = ''): string =>
    influx ? taggedName(metric, some) : some.map(([, value]) => value).join(':')
  const metric = influx
    ? INFLUX_HEADINGS.flatMap((part) => tags.find(([key]) => key === part)?.[1] ?? [])
    : []
  const name = [link, ends, spell(all, metric.join('.')), column].filter(Boolean).join(' ')
  const told = all.filter((tag) => context.meanings.isHeading(tag))
  const rest = [link, ends, spell(all.filter((tag) => !told.includes(tag)))].filter(Boolean)
  // A lone cell beside a "value" is a series' whole name, which may still end in its measure.
  const free = keys.length === 1 && !influx && (!heading || isGeneric(heading))
  const headings = free ? [] : [...metric, ...told.map(([, value]) => value), heading]
  const labels = [
    ...tags,
    ...(link && link !== name ? [['link', link]] : []),
    ...(column ? [['column', column]] : [])
  ]
  return {
    name,
    subject: free ? undefined : rest.join(' ') || name,
    headings,
    ...place,
    ...(ends ? { source, target } : {}),
    ...(labels.length > 0 ? { labels: Object.fromEntries(labels) } : {})
  }
}

/** The tags that do not name the metric. InfluxQL lists them all in one cell: src=A,dst=B. */
function influxTags(tags: Tag[]): Tag[] {
  const listed = (cell: string): Tag[] =>
    cell.split(',').map((tag) => [tag.replace(/=.*/s, ''), tag.replace(/^[^=]*=?/, '')])
  return tags
    .filter(([key]) => !INFLUX_HEADINGS.includes(key))
    .flatMap((tag) => (tag[0] === 'tags' ? listed(tag[1]) : [tag]))
}
