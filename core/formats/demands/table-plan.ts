import type { DemandOptions } from '../../model/demands'
import { InputError } from '../../model/errors'
import type { ColumnRole } from '../../model/log'
import { settledBy } from '../../model/remedies'
import { formatList } from '../../model/wording'
import { assign, describeColumns, having, open, type Column } from '../costs/csv/columns'
import { isMoment, isTime, namedTimeColumns } from '../costs/csv/header'
import { assignTime } from '../costs/csv/time-roles'
import { Meanings } from '../costs/meanings'
import { wordsOf } from '../costs/series-names'
import { isGap, isQuantity } from '../costs/values'
import { ROW_NUMBER, SUMMARY, TIME, UNIT, ZONE } from '../costs/vocabulary'
import { headerKey } from '../text/headers'
import { quote } from '../text/quote'
import { isComment, isRule, type Row } from '../text/rows'
import { namedUnit, ratesIn, unitInHeader, type NamedUnit } from './amounts'
import type { NodeNames } from './names'
import { AMOUNT, isSource, isTarget, LABEL, OF_LINKS, PAIR, TRAFFIC } from './vocabulary'

type Layout = 'long' | 'wide' | 'square'

/** A column of amounts, with the ends that its header names. Its row names the others. */
export interface AmountColumn {
  index: number
  source?: string
  target?: string
  unit?: NamedUnit
}

/** How the rows under a header are read. A column that the table lacks is -1. */
export interface TablePlan {
  layout: Layout
  header: Row
  roles: ColumnRole[]
  /** A time or its parts; none for one matrix that always holds. */
  times: number[]
  source: number
  target: number
  /** A column of names such as A>B. */
  pair: number
  labels: number[]
  unitColumn: number
  values: AmountColumn[]
  /** The header's line, or that of a row of units below it. */
  lastTitleLine: number
  /** The first rows of data. */
  sample: string[][]
  warnings: string[]
}

interface Context {
  file: string
  options: DemandOptions
  names: NodeNames
}

const SAMPLE_ROWS = 50
/** Enough cells of a header to tell what it is. */
const LEADING_CELLS = 50

const hasNumbers = (cells: string[]): boolean => cells.some((cell) => isQuantity(cell))
const isMost = <Item>(items: Item[], holds: (item: Item) => boolean): boolean =>
  2 * items.filter(holds).length > items.length

/** A unit may follow the names in a header. */
function subjectOf(header: string): string {
  const unit = ratesIn(header).at(-1)
  const at = unit ? header.lastIndexOf(unit.written) : -1
  return at > 0 ? header.slice(0, at).replace(/[\s_([（]+$/, '') : header
}

/** R, and tables spaced by hand, leave out the corner of a matrix. */
const lacksCorner = (header: string[], below: string[][]): boolean =>
  header[0] !== '' &&
  2 * below.filter(({ length }) => length === header.length + 1).length >= Math.max(1, below.length)

/** What a row is the header of, going by its names and by the rows of numbers below it. */
function layoutOf(cells: string[], below: string[][], context: Context): Layout | undefined {
  const { options, names } = context
  const keys = cells.map(headerKey)
  const roles = cells.map((cell) => options.roles?.[cell])
  const isNode = (cell = ''): boolean => names.find(cell) !== undefined
  const leading = cells
    .slice(1, LEADING_CELLS)
    .filter((cell) => isNode(cell) || !SUMMARY.test(cell))
  if (keys.some(isSource) && keys.some(isTarget) && cells.length > 2) return 'long'
  if (roles.includes('link') || (roles.includes('source') && roles.includes('target')))
    return 'long'
  const [first] = below
  const isPair = (cell: string): boolean => names.likelyPair(subjectOf(cell)) !== undefined
  if (cells.length < 2 || isMoment(cells[0])) return undefined
  if (!first) return TIME.test(keys[0]) && isMost(leading, isPair) ? 'wide' : undefined
  const nodeColumns = first.filter((_, c) => isMost(below, (row) => isNode(row[c])))
  if (nodeColumns.filter((cell) => !isQuantity(cell)).length > 1)
    return cells.length < first.length || cells.some(isNode) || hasNumbers(cells)
      ? undefined
      : 'long'
  const labels = new Set(below.map((row) => row[0]).filter((cell) => !isQuantity(cell)))
  const isLabel = (cell: string): boolean => isNode(subjectOf(cell)) || labels.has(cell)
  // Without names beside its rows, a matrix's first amounts could pass for numbered nodes.
  const labelled = !(isNode(cells[0]) || isQuantity(cells[0])) || lacksCorner(cells, below)
  const headings = leading.filter((cell) => !isSource(headerKey(cell)))
  if (isMost(headings, isLabel)) return labelled ? 'square' : undefined
  if (keys.some((key, c) => PAIR.test(key) && names.likelyPair(first[c] ?? ''))) return 'long'
  return isMost(leading, isPair) || (leading.some(isPair) && isTime(first[0])) ? 'wide' : undefined
}

/** Where a table of demands begins among some rows, below any titles. */
export function findTable(rows: Row[], context: Context): [number, Layout] | undefined {
  for (const [r, { cells }] of rows.entries()) {
    const next = rows
      .slice(r + 1, r + 6)
      .filter((row) => !isComment(row.cells) && !isRule(row.cells))
    // A row of units may stand between a header and its data, but no other header.
    const start = next.findIndex((row) => row.cells.length > 1 && !isUnitRow(row.cells))
    const below = next.slice(Math.max(0, start)).map((row) => row.cells)
    const layout = layoutOf(cells, below.filter(hasNumbers), context)
    if (layout && (start < 0 || !layoutOf(below[0], [], context))) return [r, layout]
  }
  return undefined
}

const unitOfCell = (cell: string): NamedUnit | undefined => namedUnit(cell.replace(/[()[\]]/g, ''))

const isUnitRow = (cells: string[]): boolean =>
  !hasNumbers(cells) && cells.some((cell) => unitOfCell(cell)?.name === 'bit/s')

const listed = (columns: Column[]): string => formatList(columns.map(({ header }) => quote(header)))

function assignTimes(columns: Column[], { options }: Context): void {
  const free = open(columns)
  const named = namedTimeColumns(
    free.map(({ header }) => header),
    options
  )
  if (named.length > 0 || free.some(({ text, cells }) => text && isMoment(cells[0] ?? '')))
    assignTime(columns, options)
}

function assignLong(columns: Column[], context: Context, warnings: string[]): void {
  const { names } = context
  const claim = (role: ColumnRole, fits: (column: Column) => boolean): void => {
    if (having(columns, role).length === 0) assign(open(columns).filter(fits).slice(0, 1), role)
  }
  if (having(columns, 'link').length === 0) {
    claim('source', ({ key }) => isSource(key))
    claim('target', ({ key }) => isTarget(key))
  }
  if (having(columns, 'source', 'target').length === 0)
    claim('link', ({ key, cells }) => PAIR.test(key) && Boolean(names.likelyPair(cells[0] ?? '')))
  if (having(columns, 'link').length === 0 && having(columns, 'source', 'target').length < 2) {
    for (const role of ['source', 'target'] as const)
      claim(
        role,
        ({ text, cells }) => text && isMost(cells, (one) => names.find(one) !== undefined)
      )
    const [from, to] = [having(columns, 'source'), having(columns, 'target')].map(listed)
    warnings.push(
      `Traffic was taken to go from ${from} to ${to}. If it goes the other way, say so${settledBy('roles')}.`
    )
  }
  const counts = (['link', 'source', 'target'] as const).map((one) => having(columns, one).length)
  if (!['1,0,0', '0,1,1'].includes(counts.join()))
    throw new InputError('demands need one source and one target column', {}, 'roles')

  const numeric = ({ text, cells }: Column): boolean => !text || cells.length === 0
  const isNamed = ({ key, header }: Column): boolean =>
    !OF_LINKS.test(key) && (TRAFFIC.test(key) || AMOUNT.test(key) || ratesIn(header).length > 0)
  const choose = (fitting: Column[]): void => {
    if (having(columns, 'value').length > 0) return
    if (fitting.length > 1 && fitting.every(({ header }) => isMoment(header)))
      throw new InputError(
        'the table has a column for each time; give each time a row, under a header like time,A>B,B>A'
      )
    if (fitting.length > 1)
      throw new InputError(
        `the columns ${listed(fitting)} could each be the traffic; say which is, or name all that add up to it`,
        {},
        { setting: 'roles', value: 'value' }
      )
    assign(fitting, 'value')
  }
  const named = open(columns).filter(isNamed)
  const ofLinks = columns.filter(({ key }) => OF_LINKS.test(key))
  if (!ofLinks.length || named.some(({ key }) => !/^(bandwidth|bw)/.test(key)))
    choose(named.some(numeric) ? named.filter(numeric) : named.slice(-1))
  assignTimes(columns, context)
  const timed = having(columns, 'time').length > 0
  const labels = open(columns).filter(({ key }) => LABEL.test(key) || (key === 'id' && !timed))
  assign(labels, 'label')
  if (!ofLinks.length)
    choose(open(columns).filter((one) => numeric(one) && one.key && !ROW_NUMBER.test(one.key)))
  if (having(columns, 'value').length > 0) return
  const other = ofLinks.length > 0 ? `, and ${listed(ofLinks)} describe links, not traffic` : ''
  throw new InputError(
    `no column is called traffic${other}; say which holds the traffic`,
    {},
    { setting: 'roles', value: 'value' }
  )
}

/**
 * Which end the rows of a matrix name, where the file says so. A spreadsheet's pivot table
 * has the rows' label in the corner and the columns' above them. pandas prints the columns' in the
 * corner and the rows' below it. A label alone in the corner may head either.
 */
function endOfRows(rows: Row[], start: number): 'source' | 'target' | undefined {
  const [above = [], [corner], below = []] = [-1, 0, 1].map((r) => rows[start + r]?.cells)
  const [first = '', second = ''] = wordsOf(corner)
  const labellings = [
    [first, second],
    [corner, above[1] ?? ''],
    [below.slice(1).some(Boolean) ? '' : (below[0] ?? ''), corner]
  ]
  for (const [ofRows, ofColumns] of labellings.map((labels) => labels.map(headerKey))) {
    if (isSource(ofRows) && isTarget(ofColumns)) return 'source'
    if (isTarget(ofRows) && isSource(ofColumns)) return 'target'
  }
  return corner === '' && isSource(headerKey(above[1] ?? '')) ? 'target' : undefined
}

/** Of a wide or a square table. A column of numbers that is neither amounts nor totals is refused. */
function assignAcross(columns: Column[], layout: Layout, context: Context): AmountColumn[] {
  const { names } = context
  const [corner] = columns
  if (layout === 'square' && having(columns, 'source', 'target').length === 0) {
    const sources = columns.find(({ key }) => isSource(key))
    // A series of matrices has the time in its corner, and the names of the rows beside that.
    const targets = columns.slice(1).find(({ key, text }) => text && isTarget(key))
    if (targets && !sources) targets.role = 'target'
    else (sources ?? corner).role = 'source'
  }
  const turned = having(columns, 'target').length > 0
  const endsOf = ({ header }: Column, sure: boolean): Omit<AmountColumn, 'index'> | undefined => {
    const name = subjectOf(header)
    if (layout === 'square')
      return sure && names.find(name) === undefined
        ? undefined
        : { [turned ? 'source' : 'target']: name }
    const [source, target] = (sure ? names.pair(name) : names.likelyPair(name)) ?? []
    return source === undefined ? undefined : { source, target }
  }
  assign(
    open(columns).filter((column) => endsOf(column, true)),
    'value'
  )
  assignTimes(columns, context)
  const timed = having(columns, 'time').length > 0
  if (layout === 'wide' && !timed && !corner.role && corner.cells.length > 1) corner.role = 'time'
  const isSpare = ({ header, key, text, index }: Column): boolean =>
    text || SUMMARY.test(subjectOf(header)) || ROW_NUMBER.test(key) || (index === 0 && !key)
  assign(
    open(columns).filter((column) => !isSpare(column) && (column.key || column.cells.length > 0)),
    'value'
  )
  return having(columns, 'value').map((column) => {
    const ends = column.header && endsOf(column, false)
    if (ends) return { index: column.index, ...ends }
    const wanted = layout === 'wide' ? 'two nodes, as A>B does' : 'a node'
    throw new InputError(
      `the header ${quote(column.header)} of column ${column.index + 1} does not name ${wanted}; correct it, or leave the column out`,
      {},
      { setting: 'roles', value: 'ignored' }
    )
  })
}

/** A title or the corner of a matrix may name the unit of all amounts. */
function unitAbove(titles: Row[], corner: string): NamedUnit | undefined {
  const [first, ...others] = [corner, ...titles.map(({ cells }) => cells.join(' '))].flatMap(
    ratesIn
  )
  return others.every(({ factor }) => factor === first.factor) ? first : undefined
}

/** Its errors have no place. */
export function planTable(
  rows: Row[],
  [start, layout]: [number, Layout],
  context: Context
): TablePlan {
  const { file, options } = context
  const below = rows.slice(start + 1).filter(({ cells }) => !isComment(cells) && !isRule(cells))
  const units = below[0] && isUnitRow(below[0].cells) ? below.shift() : undefined
  const sample = below
    .slice(0, SAMPLE_ROWS)
    .flatMap(({ cells }) => (cells.length > 1 ? [cells] : []))
  const { line, cells } = rows[start]
  const cornerless = layout === 'square' && context.names.find(cells[0]) !== undefined
  const header = { line, cells: cornerless ? ['', ...cells] : cells }
  const setting = { file, options, transposed: false, meanings: new Meanings({}), usual: {} }
  const columns = describeColumns({ header, sample }, setting)
  const warnings: string[] = []
  if (layout === 'long') assignLong(columns, context, warnings)
  const end = layout === 'square' && !cornerless ? endOfRows(rows, start) : undefined
  if (end && having(columns, 'source', 'target').length === 0) columns[0].role = end
  const amounts: AmountColumn[] =
    layout === 'long'
      ? having(columns, 'value').map(({ index }) => ({ index }))
      : assignAcross(columns, layout, context)

  if (layout === 'square' && !end && isTarget(columns[0].key) && !columns[0].given)
    warnings.push(
      `Each row was read as the traffic from one source. If the rows are targets, as the header ${quote(header.cells[0])} suggests, make that column the target${settledBy('roles', 'target')}.`
    )

  const titled = unitAbove(rows.slice(0, start), layout === 'long' ? '' : header.cells[0])
  const values = amounts.map(({ index, source, target }) => {
    const own = layout === 'long' || subjectOf(header.cells[index]) !== header.cells[index]
    const unit = (own && unitInHeader(header.cells[index])) || unitOfCell(units?.cells[index] ?? '')
    return { index, source, target, unit: unit ?? (options.demandUnit ? undefined : titled) }
  })
  const where = (role: ColumnRole): number[] => having(columns, role).map(({ index }) => index)
  const isZone = (column: number): number => Number(ZONE.test(columns[column].key))
  const unitColumn = open(columns).find(({ key }) => UNIT.test(key))?.index ?? -1
  const unused = open(columns).filter(
    ({ index, key, cells }) => index !== unitColumn && key && cells.some((cell) => !isGap(cell))
  )
  if (unused.length > 0)
    warnings.push(
      `Columns not used: ${listed(unused)}. You can give them a role${settledBy('roles')}.`
    )
  const [source, target, pair] = (['source', 'target', 'link'] as const).map(
    (role) => where(role)[0] ?? -1
  )
  return {
    ...{ layout, header, source, target, pair, unitColumn, values, sample, warnings },
    roles: columns.map(({ role = 'ignored' }) => role),
    times: where('time').sort((one, other) => isZone(one) - isZone(other)),
    labels: where('label'),
    lastTitleLine: units?.line ?? line
  }
}
