import { InputError } from '../../../model/errors'
import type { LogOptions } from '../../../model/log'
import { settledBy } from '../../../model/remedies'
import { formatList } from '../../../model/wording'
import { quote } from '../../text/quote'
import { isComment, type Head, type Row } from '../../text/rows'
import type { Collector, LogFacts } from '../collector'
import { located } from '../../located'
import type { Usual } from '../precedent'
import { ValueReader } from '../values'
import { Body, timeText } from './body'
import { Conventions } from './conventions'
import { findHeader, isTime, namedTimeColumns } from './header'
import { supplyHeader } from './headerless'
import type { LogTable } from './log-table'
import { countedLossWarnings } from './lost-packets'
import { PlainRows } from './plain-rows'
import type { FileContext, Plan, Section } from './layout'
import { planSection } from './plan'
import { previewColumns } from './preview'
import { Sections, withDefaults } from './sections'
import { TimeColumn } from './time-column'
import { findVendor } from './vendors'

/** The header's own table among the opening rows, without the totals and notes in it. */
function firstSection(head: Head, header: Row, transposed: boolean, options: LogOptions): Section {
  const annotation = (name: string): string[] | undefined =>
    head.rows.find(({ line, cells }) => line < header.line && cells[0] === name)?.cells
  const [types, defaults] = [annotation('#datatype'), annotation('#default')]
  const below = head.rows
    .filter(({ line, cells }) => line > header.line && !isComment(cells))
    .map(({ cells }) => (defaults ? withDefaults([...cells], defaults) : cells))
  const named = transposed ? [] : namedTimeColumns(header.cells, options)
  const timed = (cells: string[]): boolean =>
    named.length === 0 || named.some((c) => isTime(cells[c]))
  const next = below.findIndex(
    (cells, r) =>
      r > 0 &&
      !timed(cells) &&
      cells.join() !== header.cells.join() &&
      cells.length > 1 &&
      (cells[0].startsWith('#') || namedTimeColumns(cells, options).length > 0)
  )
  const own = next < 0 ? below : below.slice(0, next)
  return { header, types, defaults, sample: own.some(timed) ? own.filter(timed) : own }
}

/** The roles that the user gave to columns which this header has. */
function rolesIn(header: Row, { roles = {} }: LogOptions): NonNullable<LogOptions['roles']> {
  const headers = new Set(header.cells.map((name) => name.toLowerCase()))
  return Object.fromEntries(
    Object.entries(roles).filter(([name]) => headers.has(name.trim().toLowerCase()))
  )
}

function checkColumns({ header, values }: Plan, { options, vendor }: FileContext): void {
  const listed = formatList(header.cells.map(quote), 8)
  const found = rolesIn(header, options)
  const unknown = Object.keys(options.roles ?? {}).find((name) => !Object.hasOwn(found, name))
  if (unknown !== undefined && !options.shared)
    throw new InputError(
      `no column is called ${quote(unknown)}; the file has ${listed}`,
      {},
      'roles'
    )
  if (values.length === 0 && vendor?.name !== 'InfluxDB')
    throw new InputError(
      `no column of ${listed} is left for the cost; give one column the role of value`,
      {},
      'roles'
    )
}

function unusedColumns(
  plan: Plan,
  { sample }: Section,
  { options, vendor }: FileContext
): string[] {
  if (vendor?.padded) return []
  const sent = plan.values.find(({ tally }) => tally)?.tally?.sent
  const serving = [plan.unitColumn, plan.status?.index, sent]
  const unused = plan.header.cells.flatMap((name, c) => {
    const used = plan.roles[c] !== 'ignored' || serving.includes(c)
    const chosen = Object.hasOwn(options.roles ?? {}, name)
    return used || chosen || !sample.some((cells) => cells[c])
      ? []
      : name
        ? quote(name)
        : `number ${c + 1}`
  })
  return unused.length > 0
    ? [`Columns not used: ${formatList(unused)}. You can give them a role${settledBy('roles')}.`]
    : []
}

function timeColumnOf(
  plan: Plan,
  { sample }: Section,
  context: FileContext,
  head: Head
): TimeColumn {
  const { cells, line } = plan.header
  const above = head.rows.filter((row) => row.line <= line && row !== plan.header)
  return context.transposed
    ? new TimeColumn(
        [],
        above,
        plan.values.map(({ index }) => cells[index]),
        context
      )
    : new TimeColumn(
        plan.times.map((column) => cells[column]),
        above,
        sample.map((row) => timeText(plan, row)),
        context
      )
}

export async function readCsvLog(
  table: LogTable,
  options: LogOptions,
  collector: Collector,
  usual: Usual
): Promise<LogFacts> {
  const { file, head } = table
  const { separator } = head
  const supplied = supplyHeader(head, options, file)
  const { header, transposed } = supplied
    ? { header: supplied, transposed: false }
    : findHeader(head.rows, options, file)
  const section = firstSection(head, header, transposed, options)
  const vendor = transposed
    ? undefined
    : (table.vendorOf?.(section) ?? findVendor(head, section, file))
  const context = { file, options, transposed, vendor, meanings: collector.meanings, usual }
  let plan: Plan
  let times: TimeColumn
  try {
    plan = planSection(section, context)
    checkColumns(plan, context)
    times = timeColumnOf(plan, section, context, head)
  } catch (error) {
    throw located(error, { file, line: header.line })
  }

  const lenient = Boolean(vendor) || transposed || usual.negatives === 'missing'
  const values = new ValueReader(collector, options.negatives, lenient)
  const conventions = new Conventions(context, separator, times.dated)
  const sections = new Sections(plan, context)
  const body = new Body(context, sections, times, values, collector)
  const plain = new PlainRows(file, separator, sections, conventions, body)
  for await (const stretch of sections.read(table.rows(plain))) {
    conventions.observe(stretch)
    if (conventions.inDoubt)
      await conventions.readAhead(new Sections(plan, context).read(table.rows()))
    const { decimal, dates } = conventions
    Object.assign(times.reader.spelling, {
      decimal,
      dateOrder: times.dated ? dates.working : dates.settled
    })
    values.useDecimal(decimal)
    if (plain.fault) throw plain.fault
    body.read(stretch)
  }

  const layout = transposed ? 'transposed' : plan.keys.length > 0 ? 'long' : 'wide'
  const { decimal = usual.decimal } = conventions
  const { repeatedHour } = times
  const dateOrder = conventions.dates.settled
  return {
    format: vendor ? `${vendor.name} export` : `${layout} CSV`,
    clock: times.reader.clock,
    options: {
      ...options,
      ...(options.roles && { roles: rolesIn(header, options) }),
      layout,
      ...(table.delimited && { separator }),
      decimal: decimal ?? 'point',
      ...(dateOrder && { dateOrder }),
      negatives: values.negatives
    },
    ...(!decimal && { decimalAssumed: true }),
    ...(repeatedHour && { repeatedHour }),
    columns: previewColumns(plan, section.sample, { times: times.reader, context }),
    warnings: [
      ...(supplied
        ? [
            `The log has no header, so its rows were read as ${supplied.cells.filter(Boolean).join(', ')}.`
          ]
        : unusedColumns(plan, section, context)),
      ...countedLossWarnings(plan, section, context),
      ...conventions.warnings,
      ...sections.warnings(),
      ...body.warnings(),
      ...times.warnings(),
      ...values.finish(collector.tracks, file)
    ]
  }
}
