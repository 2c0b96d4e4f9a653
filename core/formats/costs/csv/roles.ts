import { InputError } from '../../../model/errors'
import type { ColumnRole, LogOptions } from '../../../model/log'
import { quote } from '../../text/quote'
import { isQuantity } from '../values'
import * as names from '../vocabulary'
import { assign, describeColumns, having, namesValues, open, type Column } from './columns'
import { isTime } from './header'
import { markTally } from './lost-packets'
import type { FileContext, Section } from './layout'
import { statusIn } from './status-column'
import { assignTime, refuseSecondTable } from './time-roles'
import { chooseValues } from './value-columns'

const LABELS = [names.DEVICE, names.INTERFACE, names.DIRECTION, names.HEADING, names.OTHER_LABEL]
const ASIDES = [names.UNIT, names.STATUS, names.REMARK]

export interface Roles {
  columns: Column[]
  /** The file is about one link, which only its own name tells. */
  oneLink: boolean
}

const isAmong = (lists: RegExp[], { key }: Column): boolean => lists.some((list) => list.test(key))

/** Finds the columns that say which link a row is about. */
function assignKeys(columns: Column[], timesRepeat: boolean, { meanings }: FileContext): void {
  const valued = columns.some((column) => column.role === 'value' || namesValues(column))
  const find = (role: ColumnRole, list: RegExp, sure: boolean): Column | undefined =>
    having(columns, role)[0] ??
    open(columns).find(({ key, text }) => list.test(key) && (sure || text))
  const roomy = open(columns).length + having(columns, 'source', 'target', 'value').length > 2
  const target = find('target', names.TARGET, valued || roomy) ?? find('target', /^(b|z|v)$/, false)
  const source =
    find('source', names.SOURCE, valued || roomy) ??
    find('source', /^(a|u)$/, false) ??
    (target && (find('source', names.PROBER, valued) ?? find('source', names.DEVICE, valued)))
  const ends = source && target && (valued || source.text || !/\d$/.test(source.key))
  if (ends) [source.role, target.role] = ['source', 'target']
  const link =
    find('link', names.LINK, valued || (open(columns).length > 1 && timesRepeat)) ??
    // Beside the ends, a column of numbers called "id" numbers the rows.
    find('link', names.MAYBE_LINK, valued && !ends && !columns.some((one) => one.text && !one.role))
  if (link) link.role = 'link'

  // Beside a device's name, an interface may well be a number.
  const long = valued || open(columns).some((column) => column.text && isAmong(LABELS, column))
  const label = (column: Column): boolean =>
    isAmong([...LABELS, names.SOURCE, names.TARGET, names.MAYBE_LINK], column) &&
    (column.text ||
      (long &&
        isAmong(LABELS, column) &&
        !namesValues(column) &&
        !isAmong([names.HEADING], column)))
  // Whatever it is called, a column of "rtt" and "loss" keeps its rows apart.
  // One such word may be a node's name.
  const listsMeasures = ({ text, cells }: Column): boolean =>
    text && timesRepeat && [...new Set(cells)].filter((cell) => meanings.isMeasure(cell)).length > 1
  assign(
    open(columns).filter((column) => label(column) || listsMeasures(column)),
    'label'
  )
}

/** Whether the columns are the measures of one link, as in time,rtt,loss, and not links. */
function holdsOneLink(columns: Column[], { vendor, meanings }: FileContext): boolean {
  if (vendor?.nameOf || having(columns, 'link', 'source', 'label').length > 0) return false
  const numbers = columns.filter(({ role, text }) => (!role && !text) || role === 'value')
  if (numbers.length === 1) return namesValues(numbers[0])
  const named = numbers.filter((column) => namesValues(column) && column.field.measure)
  const sure = named.filter(({ field }) => field.evidence === 'name')
  const several = new Set(sure.map(({ field }) => field.measure)).size > 1
  return (
    (several || (sure.length > 0 && numbers.every(({ field, given }) => field.plain || given))) &&
    !named.some(({ header }) => meanings.isLink(header))
  )
}

/** A single cell of text is likelier a bad cost, which the reader reports with its line. */
function refuseText(text: Column[]): void {
  const column = text.find(({ cells }) => cells.length > 1)
  if (!column) return
  const reason = `the column ${quote(column.header)} holds text such as ${quote(column.cells[0])}, not numbers; make it a label or leave it out`
  throw new InputError(reason, {}, { setting: 'roles', value: 'ignored' })
}

function assignValues(
  columns: Column[],
  timesRepeat: boolean,
  oneLink: boolean,
  options: LogOptions
): void {
  const measured = open(columns).some(namesValues)
  const keyed = having(columns, 'link', 'source').length > 0
  const text = open(columns).filter((one) => one.text && !namesValues(one))

  if (keyed && (measured || open(columns).length > text.length)) assign(text, 'ignored')
  else if (!keyed && (timesRepeat || measured || options.layout === 'long')) assign(text, 'label')
  else refuseText(text)

  const labelled = having(columns, 'label').length > 0
  const numbers = columns.filter(({ role }) => !role || role === 'value')
  const chosen = numbers.some(({ given }) => given === 'role')
  const generic =
    numbers.filter(({ key, role, given }) => (!role || given) && names.VALUE.test(key)).length === 1
  if (keyed || oneLink || (labelled && (chosen || generic))) {
    const read = new Set(chooseValues(numbers, options))
    for (const column of numbers) column.role = read.has(column) ? 'value' : 'ignored'
  }
  assign(open(columns), 'value')
}

/** Decides what each column of a long or wide table is. Its errors have no place. */
export function assignRoles(section: Section, context: FileContext): Roles {
  const { options, vendor, usual } = context
  const columns = describeColumns(section, context)
  const isUsual = columns.every(({ header }) => usual.roles?.has(header))
  markTally(columns, section, context)
  const timeGiven = having(columns, 'time').length > 0
  const settled = vendor?.rolesOf?.(section) ?? []
  for (const column of open(columns)) {
    const role = settled[column.index] ?? (isUsual ? usual.roles?.get(column.header) : undefined)
    column.role = role === 'time' && timeGiven ? 'ignored' : role
  }
  const otherTimes = assignTime(columns, options)
  const [time] = having(columns, 'time')
  const measured = columns.some(namesValues)
  const aside = (column: Column): boolean =>
    /^#?$/.test(column.header) ||
    (column.index < time.index && names.ROW_NUMBER.test(column.key)) ||
    (isAmong(ASIDES, column) && !column.cells.some(isQuantity)) ||
    (statusIn(column) !== undefined && (measured || !column.cells.some(isQuantity)))
  assign(open(columns).filter(aside), 'ignored')

  const timesRepeat = options.layout !== 'wide' && new Set(time.cells).size < time.cells.length
  if (options.layout !== 'wide') assignKeys(columns, timesRepeat, context)
  const oneLink = holdsOneLink(columns, context)
  const summaries = open(columns).filter(({ header }) => names.SUMMARY.test(header))
  const series = open(columns).length - summaries.length
  if (!vendor && !oneLink && series > 1 && having(columns, 'link', 'source').length === 0)
    assign(summaries, 'ignored')
  if (vendor?.name === 'InfluxDB')
    assign(
      open(columns).filter(({ text }) => text),
      'label'
    )
  assignValues(columns, timesRepeat, oneLink, options)
  refuseSecondTable(columns, otherTimes)
  return { columns, oneLink: oneLink && having(columns, 'label').length === 0 }
}

/** In a transposed table the columns before the first time name the series, and the rest hold values. */
export function assignTransposedRoles(section: Section, context: FileContext): Roles {
  const columns = describeColumns(section, context)
  const first = columns.findIndex(({ header }, c) => c > 0 && isTime(header))
  const labels = columns.slice(0, first)
  const role = (list: RegExp): Column[] =>
    open(labels)
      .filter(({ key }) => list.test(key))
      .slice(0, 1)
  assign(
    open(labels).filter((column) => isAmong(ASIDES, column)),
    'ignored'
  )
  if (role(names.SOURCE).length > 0 && role(names.TARGET).length > 0) {
    assign(role(names.SOURCE), 'source')
    assign(role(names.TARGET), 'target')
  }
  assign(labels.length === 1 ? open(labels) : role(names.LINK), 'link')
  assign(open(labels), 'label')
  for (const column of columns.slice(first))
    column.role = column.role === 'ignored' || !isTime(column.header) ? 'ignored' : 'value'
  return { columns, oneLink: false }
}
