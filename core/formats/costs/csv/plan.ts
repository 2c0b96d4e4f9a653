import { InputError } from '../../../model/errors'
import type { ColumnRole, LogOptions } from '../../../model/log'
import { formatList } from '../../../model/wording'
import { headerKey, headerRemark } from '../../text/headers'
import { quote } from '../../text/quote'
import { tidy, type Row } from '../../text/rows'
import type { Unit } from '../../../model/units'
import type { SeriesName } from '../collector'
import { isInbound } from '../matching/clues'
import { costUnit, fileStem, suffixUnit, taggedName } from '../series-names'
import { isGap } from '../values'
import { DEVICE, INTERFACE, MEASURE, UNIT, VALUE, ZONE } from '../vocabulary'
import { assignRoles, assignTransposedRoles } from './roles'
import { statusIn, type StateOf } from './status-column'
import { withoutRaw, type Section, type Vendor } from './vendors'

/** What holds for a whole file. */
export interface Setting {
  file: string
  options: LogOptions
  transposed: boolean
  vendor?: Vendor
}

interface ValueColumn {
  index: number
  /** What it adds to the names of its series. */
  name: string
  /** How many columns before it have the same name. */
  copy: number
  unit?: Unit
}

/** How the rows under one header are read. A wide table is a long one without key columns. */
export interface Plan {
  header: Row
  roles: ColumnRole[]
  /** A time, or its parts: a date, a time of day, a zone. None in a transposed table. */
  times: number[]
  /** The columns that tell one series from another. */
  keys: number[]
  values: ValueColumn[]
  /** The column that gives the unit of the row's value, or -1. */
  unitColumn: number
  /** The column that says whether the row's link is down. */
  status?: { index: number; stateOf: StateOf }
  /** What empty cells stand for. */
  defaults?: string[]
}

const MOST_KEYS = 100
const KEY_ROLES: ColumnRole[] = ['link', 'source', 'target', 'label']

const isMeasure = (header: string): boolean =>
  VALUE.test(headerKey(header)) || MEASURE.test(headerKey(header))

function columnName(
  header: string,
  alone: boolean,
  keyed: boolean,
  { vendor, file }: Setting
): string {
  if (vendor?.nameOf) return vendor.nameOf(header)
  if (!alone) return header
  // Files of one link each all call their column "cost", and differ only in their own names.
  if (!keyed) return isMeasure(header) ? fileStem(file) : header
  return vendor?.name === 'InfluxDB' && !VALUE.test(headerKey(header)) ? header : ''
}

function valueColumns(
  section: Section,
  indices: number[],
  keyed: boolean,
  setting: Setting
): ValueColumn[] {
  const { vendor } = setting
  const vendorUnits = vendor?.unitsOf?.(section) ?? []
  const ported = section.header.cells.some((name) => INTERFACE.test(headerKey(name)))
  const copies = new Map<string, number>()
  return indices.map((index) => {
    const header = withoutRaw(section.header.cells[index])
    const unit =
      vendorUnits[index] ??
      costUnit(headerRemark(header)) ??
      (keyed || isMeasure(header) ? suffixUnit(header) : undefined)
    // Only its header says that a column such as "rx_bps" measures what enters a port.
    const alone = indices.length === 1 && !(ported && isInbound(header))
    const name = columnName(header, alone, keyed, setting)
    const copy = copies.get(name) ?? 0
    copies.set(name, copy + 1)
    return { index, name, copy, unit }
  })
}

/** Its errors have no place. */
export function planSection(section: Section, setting: Setting): Plan {
  const { options, vendor, transposed } = setting
  const { header } = section
  const roles = transposed
    ? assignTransposedRoles(section, options)
    : assignRoles(section, options, vendor)
  const where = (...wanted: ColumnRole[]): number[] =>
    roles.flatMap((role, c) => (wanted.includes(role) ? c : []))
  const keys = where(...KEY_ROLES)
  const spare = where('ignored')
    .map((index) => ({ index, name: header.cells[index] }))
    .filter(({ name }) => name === withoutRaw(name) && !Object.hasOwn(options.roles ?? {}, name))
    .map(({ index, name }) => ({ index, key: headerKey(name) }))
  if (where('source').length !== where('target').length || where('source').length > 1)
    throw new InputError('a log needs one source and one target column, or neither', {}, 'roles')
  if (keys.length > MOST_KEYS)
    throw new InputError(`more than the limit of ${MOST_KEYS} columns name the series`, {}, 'roles')
  if (where('link').length > 1)
    throw new InputError('a log can have only one link column', {}, 'roles')
  if (options.layout === 'long' && keys.length === 0) {
    const reason = `no column of ${formatList(header.cells.map(quote))} names the link; choose one`
    throw new InputError(reason, {}, { setting: 'roles', value: 'link' })
  }
  const isZone = (column: number): number => Number(ZONE.test(headerKey(header.cells[column])))
  const oneLink = keys.length > 0 || where('value').length === 1
  // A link that is administratively up may still be down, so any other status comes first.
  const isAdmin = ({ key }: { key: string }): number => Number(key.includes('admin'))
  spare.sort((one, other) => isAdmin(one) - isAdmin(other))
  const [status] = spare.flatMap(({ index, key }) => {
    if (vendor?.status) return vendor.status.key.test(key) ? { ...vendor.status, index } : []
    const cells = section.sample.map((row) => row[index] ?? '').filter((cell) => !isGap(cell))
    const stateOf = oneLink && statusIn({ key, cells })
    return stateOf ? { index, stateOf } : []
  })
  return {
    header,
    roles,
    times: transposed ? [] : where('time').sort((one, other) => isZone(one) - isZone(other)),
    keys,
    values: transposed
      ? where('value').map((index) => ({ index, name: '', copy: 0 }))
      : valueColumns(section, where('value'), keys.length > 0, setting),
    unitColumn: spare.find(({ key }) => UNIT.test(key))?.index ?? -1,
    status,
    defaults: section.defaults
  }
}

/** Names the series of one value column in one row. Its errors have no place. */
export function nameSeries(
  plan: Plan,
  cells: string[],
  column: string,
  setting: Setting
): SeriesName {
  const { header, roles, keys } = plan
  if (keys.length === 0) return { name: column }
  const cellOf = (role: ColumnRole): string =>
    tidy(cells[keys.find((c) => roles[c] === role) ?? -1] ?? '')
  const [link, source, target] = [cellOf('link'), cellOf('source'), cellOf('target')]
  // Device, then interface, then the rest: r1:eth0:in.
  const rank = (c: number): number =>
    [DEVICE, INTERFACE, /^/].findIndex((names) => names.test(headerKey(header.cells[c])))
  const tags = keys
    .filter((c) => roles[c] === 'label')
    .sort((one, other) => rank(one) - rank(other))
    .map((c): [string, string] => [header.cells[c], tidy(cells[c] ?? '')])
    .filter(([, value]) => value !== '')
  const ends = source && target ? `${source}>${target}` : ''
  if (!link && !ends && (tags.length === 0 || roles.includes('source'))) {
    const empty = keys.find((c) => !tidy(cells[c] ?? '')) ?? keys[0]
    const cell = header.cells[empty] ? quote(header.cells[empty]) : 'first'
    throw new InputError(`the ${cell} cell is empty, so the row names no link`)
  }
  const tagged =
    setting.vendor?.name === 'InfluxDB'
      ? influxName(tags)
      : tags.map(([, value]) => value).join(':')
  const name = [link, ends, tagged, column].filter(Boolean).join(' ')
  const labels = [
    ...tags,
    ...(link && link !== name ? [['link', link]] : []),
    ...(column ? [['column', column]] : [])
  ]
  return {
    name,
    ...(ends ? { source, target } : {}),
    ...(labels.length > 0 ? { labels: Object.fromEntries(labels) } : {})
  }
}

function influxName(tags: [string, string][]): string {
  const parts = ['_measurement', 'iox::measurement', 'name', '_field']
  const metric = parts.flatMap((part) => tags.find(([key]) => key === part)?.[1] ?? [])
  // InfluxQL lists all the tags in one cell: src=A,dst=B.
  const listed = (cell: string): [string, string][] =>
    cell.split(',').map((tag) => [tag.replace(/=.*/s, ''), tag.replace(/^[^=]*=?/, '')])
  const others = tags
    .filter(([key]) => !parts.includes(key))
    .flatMap((tag) => (tag[0] === 'tags' ? listed(tag[1]) : [tag]))
  return taggedName(metric.join('.'), others)
}
