import { InputError } from '../../../model/errors'
import type { ColumnRole } from '../../../model/log'
import { formatList } from '../../../model/wording'
import { headerKey, headerRemark } from '../../text/headers'
import { quote } from '../../text/quote'
import { isGeneric } from '../fields'
import { costUnit, fileStem } from '../series-names'
import { unitIn } from '../values'
import { INTERFACE, UNIT, ZONE } from '../vocabulary'
import { having, type Column } from './columns'
import type { FileContext, Plan, Section, ValueColumn } from './layout'
import { assignRoles, assignTransposedRoles, type Roles } from './roles'
import { statusIn } from './status-column'
import { kindOf } from './value-columns'
import { withoutRaw } from './vendors'

const MOST_KEYS = 100
const KEY_ROLES: ColumnRole[] = ['link', 'source', 'target', 'label']

/** A port can be up while the probe across it fails. */
const PORT_STATUS = /oper|admin|port|^if|interface|line/

/** Of the columns of each measure, the one whose series are named just as their rows are. */
function leadingColumns(values: Column[]): Set<Column> {
  const byMeasure = new Map<string | undefined, Column[]>()
  for (const column of values)
    if (!byMeasure.get(column.field.measure)?.push(column))
      byMeasure.set(column.field.measure, [column])
  return new Set(
    [...byMeasure.values()].flatMap((columns) => {
      const [first, second] = columns.sort((one, other) => (kindOf(one) < kindOf(other) ? -1 : 1))
      return second && kindOf(first) === kindOf(second) ? [] : first
    })
  )
}

function valueColumns(
  section: Section,
  { columns, oneLink }: Roles,
  context: FileContext
): ValueColumn[] {
  const { vendor, file, meanings } = context
  const values = having(columns, 'value')
  const keyed = having(columns, ...KEY_ROLES).length > 0
  const rowNamed = oneLink || having(columns, 'link', 'source').length > 0
  const leading = rowNamed ? leadingColumns(values) : new Set(values.length === 1 ? values : [])
  const ported = columns.some(({ key }) => INTERFACE.test(key))
  const vendorUnits = vendor?.unitsOf?.(section) ?? []

  function naming(
    column: Column,
    header: string
  ): Pick<ValueColumn, 'name' | 'heading' | 'subject'> {
    const generic = isGeneric(header)
    const { plain, evidence } = column.field
    const namesLink = (): boolean => !plain && evidence !== undefined && meanings.isLink(header)
    // Only its header says that a column such as "rx_bps" measures what enters a port.
    const implied = leading.has(column) && !(ported && column.field.direction === 'in')
    if (keyed) {
      const bare =
        vendor?.name === 'InfluxDB'
          ? generic && (implied || !rowNamed)
          : implied || (generic && !rowNamed)
      return { name: bare ? '' : header, heading: namesLink() ? undefined : header }
    }
    // Files of one link each all call their column "cost", and differ only in their own names.
    const stem = fileStem(file)
    const name =
      vendor?.nameOf?.(header) ?? (!oneLink ? header : implied ? stem : `${stem} ${header}`)
    if (name === header && !oneLink) return { name }
    const subject = name.endsWith(` ${header}`) ? name.slice(0, -header.length - 1) : name
    const field = oneLink || plain || vendor?.padded || (evidence === 'name' && !namesLink())
    return field ? { name, heading: header, subject } : { name }
  }

  const copies = new Map<string, number>()
  return values.map((column) => {
    const { index, field, tally } = column
    const header = withoutRaw(column.header)
    const named = naming(column, header)
    const unit = vendorUnits[index] ?? (named.heading ? field.unit : costUnit(headerRemark(header)))
    const series = `${field.measure} ${named.name}`
    const copy = copies.get(series) ?? 0
    copies.set(series, copy + 1)
    return { index, ...named, copy, tally, unit, shown: unit ?? unitIn(column.cells[0]) }
  })
}

/** Its errors have no place. */
export function planSection(section: Section, context: FileContext): Plan {
  const { options, vendor, transposed } = context
  const { header } = section
  const assigned = (transposed ? assignTransposedRoles : assignRoles)(section, context)
  const roles = assigned.columns.map(({ role = 'ignored' }) => role)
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
  const oneLink = keys.length > 0 || assigned.oneLink || where('value').length === 1
  // A link that is administratively up may still be down, so any other status comes first.
  const isAdmin = ({ key }: { key: string }): number => Number(key.includes('admin'))
  spare.sort((one, other) => isAdmin(one) - isAdmin(other))
  const [status] = (vendor?.status ? assigned.columns : spare).flatMap(({ index, key }) => {
    if (vendor?.status) {
      const { key: wanted, stateOf } = vendor.status
      const raw = header.cells[index] !== withoutRaw(header.cells[index])
      const free = !raw && options.roles?.[header.cells[index]] !== 'ignored'
      return wanted.test(key) && free ? { index, stateOf, ofProbe: false } : []
    }
    const stateOf = oneLink && statusIn(assigned.columns[index])
    return stateOf ? { index, stateOf, ofProbe: !PORT_STATUS.test(key) } : []
  })
  return {
    header,
    roles,
    times: transposed ? [] : where('time').sort((one, other) => isZone(one) - isZone(other)),
    keys,
    values: transposed
      ? where('value').map((index) => ({ index, name: '', copy: 0 }))
      : valueColumns(section, assigned, context),
    unitColumn: spare.find(({ key }) => UNIT.test(key))?.index ?? -1,
    status,
    defaults: section.defaults
  }
}
