import type { ColumnRole } from '../../../model/log'
import { parseStatedUnit, type Unit } from '../../../model/units'
import { headerKey } from '../../text/headers'
import { linkState } from '../../text/status'
import type { Field } from '../fields'
import { isGap, isQuantity, saysDown, unitIn } from '../values'
import { COST, VALUE } from '../vocabulary'
import type { FileContext, Section, Tally } from './layout'
import { withoutRaw } from './vendors'

/** A column while its role is worked out. */
export interface Column {
  index: number
  header: string
  key: string
  /** Its sampled cells, less gaps. */
  cells: string[]
  /** It has cells, and none of them could be a reading. */
  text: boolean
  /** What its header would say of its values, if it were the name of a field. */
  field: Field
  /** As the user, the format, its first cells or that field have it. */
  unit?: Unit
  tally?: Tally
  role?: ColumnRole
  /** What the user said of it: its role, or just what it holds. */
  given?: 'role' | 'measure'
}

/** Whether its header is nothing but the name of a measure, or of a cost. */
export function namesValues({ key, field }: Column): boolean {
  const measured = field.plain && (field.evidence === 'name' || field.evidence === 'hint')
  return measured || VALUE.test(key) || COST.test(key)
}

export const open = (columns: Column[]): Column[] => columns.filter(({ role }) => !role)
export const having = (columns: Column[], ...roles: ColumnRole[]): Column[] =>
  columns.filter(({ role }) => role && roles.includes(role))

export function assign(columns: Column[], role: ColumnRole): void {
  for (const column of columns) column.role = role
}

export function describeColumns(section: Section, context: FileContext): Column[] {
  const { header, sample } = section
  const { options, meanings, vendor } = context
  const vendorUnits = vendor?.unitsOf?.(section) ?? []
  const given = new Map(Object.entries(options.roles ?? {}))
  const byKey = new Map([...given].map(([name, role]) => [name.trim().toLowerCase(), role]))
  const filled = header.cells.map((): string[] => [])
  for (const row of sample)
    for (let c = 0; c < Math.min(row.length, filled.length); c++)
      if (!isGap(row[c])) filled[c].push(row[c])
  return header.cells.map((name, index) => {
    const cells = filled[index]
    const text =
      !cells.some((cell) => isQuantity(cell) || saysDown(cell)) &&
      !cells.every((cell) => linkState(cell) === 'down')
    const stated = meanings.statementOf(name)
    const shown = parseStatedUnit(stated?.unit ?? '') ?? vendorUnits[index] ?? unitIn(cells[0])
    const read = meanings.field(withoutRaw(name), shown)
    const field: Field = stated?.measure
      ? { ...read, measure: stated.measure, evidence: 'name' }
      : read
    const chosen = given.get(name) ?? byKey.get(name.toLowerCase())
    const said = chosen ? 'role' : stated && meanings.isNamed(name) ? 'measure' : undefined
    const role = chosen ?? (said && 'value')
    const unit = shown ?? field.unit
    return {
      index,
      header: name,
      key: headerKey(name),
      cells,
      text,
      field,
      unit,
      role,
      given: said
    }
  })
}
