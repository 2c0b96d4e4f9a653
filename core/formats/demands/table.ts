import { InputError } from '../../model/errors'
import type { ColumnReading } from '../../model/log'
import type { TextSource } from '../../model/text-source'
import { formatCount, formatRate } from '../../model/wording'
import { timeText } from '../costs/csv/body'
import { Conventions, type PlannedRows } from '../costs/csv/conventions'
import { describeTime } from '../costs/csv/preview'
import { TimeColumn } from '../costs/csv/time-column'
import { isGap, isQuantity } from '../costs/values'
import { located } from '../located'
import { quote } from '../text/quote'
import { detached, readHead, readRows, tidy, tidyRow, type Row } from '../text/rows'
import { AmountReader, namedUnit, type NamedUnit } from './amounts'
import { TO_ITSELF } from './collector'
import type { Ends } from './names'
import type { Context, DemandReader } from './reader'
import { findTable, planTable, type TablePlan } from './table-plan'
import { TableRows } from './table-rows'

const FORMATS = { long: 'long CSV', wide: 'wide CSV', square: 'square matrix' }
const DEMANDS_TITLE = /^\W*(demands?|traffic)([ _](table|matrix|list))?\W*$/i
const OPENING_ROWS = 50
const MOST_COLUMNS = 200
const BLANK = /^[-–—]*$/

/** The first rows under a title such as DEMANDS_TABLE, in a file of several tables. */
async function titledRows(source: TextSource, separator: string): Promise<Row[]> {
  const found: Row[] = []
  for await (const { rows, lines } of readRows(source, separator))
    for (const [r, cells] of rows.entries()) {
      if (found.length === 0 && !DEMANDS_TITLE.test(cells[0] ?? '')) continue
      if (cells.some(Boolean)) found.push({ line: lines[r], cells: tidyRow(cells) })
      if (found.length === OPENING_ROWS) return found
    }
  return found
}

/** Turns rows of data into amounts. */
class Body {
  private readonly pairs = new Map<string, Ends>()
  private readonly units = new Map<string, NamedUnit | undefined>()
  /** Of a wide table, by column of amounts. */
  private readonly series: number[] = []
  private blanks = { count: 0, line: 0 }

  constructor(
    private readonly plan: TablePlan,
    private readonly times: TimeColumn | null,
    private readonly context: Context
  ) {}

  read({ rows, lines, from, until }: PlannedRows, file: string): void {
    let r = from
    try {
      for (; r < until; r++) this.readRow(rows[r], lines[r])
    } catch (error) {
      throw located(error, { file, line: lines[r] })
    }
  }

  warnings(): string[] {
    const { count, line } = this.blanks
    const cells = formatCount(count, 'empty cell')
    return count > 0 ? [`${cells}, first at line ${line}, counted as no traffic.`] : []
  }

  unitIn(cells: string[]): NamedUnit | undefined {
    const cell = cells[this.plan.unitColumn]
    if (cell === undefined) return undefined
    if (!this.units.has(cell)) {
      const text = detached(tidy(cell))
      const unit = namedUnit(text)
      if (!unit && !isGap(text)) throw new InputError(`unknown unit ${quote(text)}`)
      this.units.set(detached(cell), unit)
    }
    return this.units.get(cell)
  }

  private readRow(cells: string[], line: number): void {
    const { plan, times } = this
    const { amounts, collector } = this.context
    const { layout, values } = plan
    if (cells.length > plan.header.cells.length) this.checkWidth(cells)
    const moment = times?.read(timeText(plan, cells), line)
    if (moment && Number.isNaN(moment.time)) times?.refuse(tidy(moment.text))
    const rowUnit = plan.unitColumn < 0 ? undefined : this.unitIn(cells)
    for (let v = 0; v < values.length; v++) {
      const cell = cells[values[v].index] ?? ''
      const series =
        layout === 'wide'
          ? (this.series[v] ??= this.seriesOf(cells, v, plan.header.line))
          : this.seriesOf(cells, v, line)
      if (series === TO_ITSELF && !isQuantity(tidy(cell))) continue
      if (layout === 'square' && BLANK.test(tidy(cell))) {
        if (this.blanks.count++ === 0) this.blanks.line = line
        continue
      }
      const time = moment?.repeatsAfter
        ? times?.resolve(series, moment.time, moment.repeatsAfter)
        : moment?.time
      collector.add(series, time ?? null, amounts.read(cell, rowUnit ?? values[v].unit), line)
    }
  }

  private seriesOf(cells: string[], v: number, line: number): number {
    const { plan } = this
    const ends = plan.pair < 0 ? undefined : this.endsOf(cells[plan.pair] ?? '')
    const source = plan.values[v].source ?? ends?.[0] ?? cells[plan.source] ?? ''
    const target = plan.values[v].target ?? ends?.[1] ?? cells[plan.target] ?? ''
    // Several columns of amounts in a long table are parts of the traffic, as labelled rows are.
    let label = plan.layout === 'long' && v > 0 ? `${v}` : ''
    for (const column of plan.labels) label += `\n${tidy(cells[column] ?? '')}`
    return this.context.collector.seriesOf(source, target, line, label)
  }

  private endsOf(cell: string): Ends {
    const known = this.pairs.get(cell)
    if (known) return known
    const ends = this.context.collector.names.likelyPair(detached(tidy(cell)))
    if (!ends) throw new InputError(`${quote(cell)} does not name two nodes, as A>B does`)
    this.pairs.set(detached(cell), ends)
    return ends
  }

  private checkWidth(cells: string[]): void {
    const { header } = this.plan
    const { length } = tidyRow(cells)
    if (length <= header.cells.length) return
    throw new InputError(
      `the row has ${length} cells, but the header at line ${header.line} has ${header.cells.length}; a cell that holds the separator, such as a decimal comma, needs quotes`
    )
  }
}

/** How the first few cells of each column were read. */
function previewColumns(
  plan: TablePlan,
  times: TimeColumn | null,
  body: Body,
  context: Context
): ColumnReading[] {
  const { names } = context.collector
  const amounts = new AmountReader(context.options)
  amounts.decimal = context.amounts.decimal
  const idOf = (name: string): string =>
    names.directory.topology.nodes[names.find(name) ?? -1]?.id ?? 'left out'
  function describe(cells: string[], column: number): string {
    const value = plan.values.find(({ index }) => index === column)
    if (value) {
      const rate = amounts.read(cells[column], body.unitIn(cells) ?? value.unit)
      const ends = [
        value.source && `from ${idOf(value.source)}`,
        value.target && `to ${idOf(value.target)}`
      ]
      return Number.isNaN(rate)
        ? 'no amount'
        : [formatRate(rate), ...ends].filter(Boolean).join(' ')
    }
    if (column === plan.unitColumn) return 'the unit of the amount'
    if (column === plan.pair) return names.pair(cells[column])?.map(idOf).join(' to ') ?? ''
    if (column === plan.source || column === plan.target) return idOf(cells[column])
    if (times && plan.times.includes(column))
      return describeTime(timeText(plan, cells), times.reader)
    return plan.labels.includes(column) ? cells[column] : ''
  }
  return plan.header.cells.slice(0, MOST_COLUMNS).map((header, column) => ({
    header,
    role: plan.roles[column],
    samples: plan.sample
      .filter((cells) => !BLANK.test(cells[column] ?? ''))
      .slice(0, 3)
      .flatMap((cells) => {
        try {
          return { text: cells[column], readAs: describe(cells, column) }
        } catch (error) {
          // The sample may hold a row that the reader skipped.
          if (error instanceof InputError) return []
          throw error
        }
      })
  }))
}

function refuseTable(rows: Row[], file: string): never {
  const { line, cells } = rows.find((row) => row.cells.length > 1) ?? rows[0]
  throw new InputError(
    `${quote(cells.join(', '))} is not a header for demands between this network's nodes; write one like time,source,target,traffic (Mbit/s), or time,A>B,B>A, or name the nodes of a square matrix above and beside it`,
    { file, line },
    'roles'
  )
}

/** A long table, a wide one, or a square matrix. */
export const readDemandTable: DemandReader = async (source, context) => {
  const { options, usual, amounts, collector } = context
  const { names } = collector
  const file = source.name
  const setting = { file, options, usual, names }
  const { rows: head, separator } = await readHead(source, options.separator)
  // pyNTM's demands follow its links, which may fill the head.
  const several = head.some(({ cells }) => cells.length === 1 && /_TABLE$/.test(cells[0]))
  const titled = several ? await titledRows(source, separator) : []
  const rows = titled.length > 0 ? titled : head
  let found: ReturnType<typeof findTable>
  let plan: TablePlan
  let times: TimeColumn | null
  try {
    found = findTable(rows, setting) ?? refuseTable(head, file)
    plan = planTable(rows, found, setting)
    const headers = plan.times.map((column) => plan.header.cells[column])
    const written = plan.sample.map((cells) => timeText(plan, cells))
    times =
      headers.length > 0 ? new TimeColumn(headers, rows.slice(0, found[0]), written, setting) : null
  } catch (error) {
    throw located(error, { file, line: rows[found?.[0] ?? 0]?.line })
  }

  const conventions = new Conventions(setting, separator, times?.dated ?? false)
  const data = new TableRows(plan, names, file)
  const body = new Body(plan, times, context)
  for await (const stretch of data.read(readRows(source, separator))) {
    conventions.observe(stretch)
    if (conventions.inDoubt)
      await conventions.readAhead(
        new TableRows(plan, names, file).read(readRows(source, separator))
      )
    const { decimal, dates } = conventions
    if (times)
      Object.assign(times.reader.spelling, {
        decimal,
        dateOrder: times.dated ? dates.working : dates.settled
      })
    amounts.decimal = decimal ?? 'point'
    body.read(stretch, file)
  }
  const { decimal, dates } = conventions
  const roles = Object.entries(options.roles ?? {}).filter(([name]) =>
    plan.header.cells.some((cell) => cell.toLowerCase() === name.trim().toLowerCase())
  )
  return {
    format: FORMATS[plan.layout],
    clock: times?.reader.clock ?? null,
    options: {
      ...{ separator, decimal, dateOrder: dates.settled },
      roles: roles.length > 0 ? Object.fromEntries(roles) : undefined
    },
    columns: previewColumns(plan, times, body, context),
    warnings: [
      ...plan.warnings,
      ...conventions.warnings,
      ...data.warnings(),
      ...body.warnings(),
      ...(times?.warnings() ?? [])
    ]
  }
}
