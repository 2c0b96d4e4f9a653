import { DateTime } from 'luxon'
import { InputError } from '../../../model/errors'
import type { ColumnReading } from '../../../model/log'
import type { TimeReader } from '../../text/times'
import { Track } from '../collector'
import { ValueReader } from '../values'
import { timeText } from './body'
import { lossOf } from './lost-packets'
import type { FileContext, Plan } from './layout'
import { nameSeries } from './row-names'

const MOST_COLUMNS = 200
const SAMPLES = 3

interface Readers {
  times: TimeReader
  context: FileContext
}

export function describeTime(text: string, times: TimeReader): string {
  const time = times.read(text)
  if (Number.isNaN(time)) return ''
  if (times.clock === 'step') return `step ${time}`
  // The month in words shows at a glance whether day and month were told apart.
  const zone = times.spelling.timeZone ?? 'UTC'
  return DateTime.fromMillis(time, { zone, locale: 'en-US' }).toFormat('d MMM yyyy HH:mm:ss ZZZZ')
}

function describeValue(
  plan: Plan,
  cells: string[],
  column: number,
  { times, context }: Readers
): string {
  const { meanings, options } = context
  const values = new ValueReader({ meanings, tracks: [] }, options.negatives, true)
  values.useDecimal(times.spelling.decimal)
  const [valueColumn] = plan.values.filter(({ index }) => index === column)
  const named = nameSeries(plan, cells, valueColumn, context)
  const track = new Track(0, named, meanings.of(named), 0)
  const unit = track.unitFor(valueColumn.unit)
  const text =
    /\d$/.test(cells[column]) && !track.meaning.statedUnit
      ? `${cells[column]} ${cells[plan.unitColumn] ?? ''}`
      : cells[column]
  const read = values.read(text.trim(), track, 1, unit)
  const value = valueColumn.tally ? lossOf(read, valueColumn.tally, cells) : read
  if (value === Infinity) return 'down'
  if (unit?.counter && value >= 0) return String(value)
  return Number.isNaN(value) ? 'no reading' : `${value} ${track.unit ?? ''}`.trim()
}

function describeCell(plan: Plan, cells: string[], column: number, readers: Readers): string {
  const { times } = readers
  const role = plan.roles[column]
  if (column === plan.unitColumn) return 'the unit of the value'
  if (column === plan.status?.index && role !== 'value')
    return plan.status.stateOf(cells[column]) === 'down' ? 'down' : 'not down'
  try {
    if (role === 'time') return describeTime(timeText(plan, cells), times)
    if (role !== 'value') return role === 'ignored' ? '' : cells[column]
    const value = describeValue(plan, cells, column, readers)
    return plan.times.length > 0
      ? value
      : `${value} at ${describeTime(plan.header.cells[column], times)}`
  } catch (error) {
    // The sample may hold a row that the reader skipped.
    if (error instanceof InputError) return ''
    throw error
  }
}

function firstFilled(sample: string[][], column: number): string[][] {
  const rows: string[][] = []
  for (const cells of sample) if (cells[column] && rows.push(cells) === SAMPLES) break
  return rows
}

/** How the first few filled cells of each column were read. */
export function previewColumns(plan: Plan, sample: string[][], readers: Readers): ColumnReading[] {
  return plan.header.cells.slice(0, MOST_COLUMNS).map((header, column) => ({
    header,
    role: plan.roles[column],
    samples: firstFilled(sample, column).map((cells) => ({
      text: cells[column],
      readAs: describeCell(plan, cells, column, readers)
    }))
  }))
}
