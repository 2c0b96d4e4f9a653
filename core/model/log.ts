import { IANAZone } from 'luxon'
import { z } from 'zod'
import { MEASURE_NAMES, type Measure } from './measures'
import { parseStatedUnit } from './units'

/** Times are milliseconds since 1970 in UTC, or plain step numbers. */
export type Clock = 'timestamp' | 'step'

/** One measured thing in a log, as the file names it. */
export interface Series {
  /** With its measure, unique within a file; the same in another file is the same series. */
  name: string
  /** Set where the file has columns for the ends. */
  source?: string
  target?: string
  /** Tags of the series, such as device and interface. */
  labels?: Record<string, string>
  /** What its name or unit says that it holds, or the user did. Absent: the settings name it. */
  measure?: Measure
  /** Where its name also says what it holds: the rest, which names the link. */
  subject?: string
  /** The column, metric or field that its values stand under, unless that is just "value". */
  field?: string
  /** The one unit to which all its cells were converted, if any cell had a unit. */
  unit?: string
  /** Its values are counts of octets, in so many bits. `unit` is that of their rates. */
  counter?: 32 | 64
  readings: number
  /** Where the file first names it. */
  line: number
}

/**
 * Readings in file order. Run r shares `times[r]` and ends before index `runEnds[r]` of `series`
 * and `values`. A value is finite and not negative, or Infinity where the file says "down".
 * It is -0 for a zero beside a status that says that the probe worked.
 */
export interface ReadingChunk {
  times: Float64Array
  runEnds: Uint32Array
  series: Uint32Array
  values: Float64Array
  /** What each value lost in rounding, if the chunk has whole numbers between 2^53 and 2^64. */
  remainders?: Int16Array
}

export const COLUMN_ROLES = [
  'time',
  'source',
  'target',
  'link',
  'label',
  'value',
  'ignored'
] as const
export type ColumnRole = (typeof COLUMN_ROLES)[number]

const timeZone = z.string().refine((name) => IANAZone.isValidZone(name), {
  error: 'not a time zone; write it like Europe/Berlin or UTC'
})

const statementSchema = z.strictObject({
  measure: z.enum(MEASURE_NAMES).optional(),
  /** Serves the cells that name no unit, whatever the header says. */
  unit: z
    .string()
    .refine((text) => Boolean(parseStatedUnit(text)?.name), {
      error:
        'not a unit; write it like ms, us, s, %, ratio, bit/s, Mbit/s, B/s, counter or counter32'
    })
    .optional()
})
/** What the user says that a column or a group of series holds. */
export type Statement = z.infer<typeof statementSchema>

/** A user's corrections to how a log is read. What is absent is worked out from the file. */
export const logOptionsSchema = z.strictObject({
  layout: z.enum(['long', 'wide', 'transposed']).optional(),
  separator: z.string().length(1).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  dateOrder: z.enum(['day-first', 'month-first', 'year-first']).optional(),
  /** IANA name, for times that carry no offset. The default is UTC. */
  timeZone: timeZone.optional(),
  timeUnit: z.enum(['step', 's', 'ms', 'us', 'ns']).optional(),
  /** Whether a negative cell is an error or a placeholder for no reading. */
  negatives: z.enum(['refuse', 'missing']).optional(),
  /** Roles by column header. */
  roles: z.record(z.string(), z.enum(COLUMN_ROLES)).optional(),
  /** By column header, metric, field or series name, in which `*` is any text. */
  measures: z.record(z.string(), statementSchema).optional(),
  /** The measure that is asked for. It settles doubts in reading, and names no series. */
  measure: z.enum(MEASURE_NAMES).optional(),
  /** The options serve several files, so this one may lack a column that they name. */
  shared: z.boolean().optional()
})
export type LogOptions = z.infer<typeof logOptionsSchema>

/** The series of one metric, field or column, and what all of them hold. */
export interface SeriesGroup extends Pick<Series, 'measure' | 'unit' | 'counter'> {
  name: string
  series: number
}

export interface ColumnReading extends Pick<Series, 'measure' | 'unit' | 'counter'> {
  header: string
  role: ColumnRole
  /** Its first few cells, as written and as understood. */
  samples: { text: string; readAs: string }[]
}

/** Readings in the hour that comes twice, of a file that passes through that hour only once. */
export interface RepeatedHour {
  /** Their earliest and latest times, as read. */
  from: number
  to: number
  /** What moves them to the other pass. */
  shift: number
}

/** What was understood of one log file. */
export interface LogFile {
  name: string
  /** For people: "long CSV", "PRTG export". */
  format: string
  clock: Clock
  /** The options in force, whether given or worked out. */
  options: LogOptions
  /** At most the first 200. */
  columns: ColumnReading[]
  /** At most the first 200. Absent in logs of project format 1. */
  groups?: SeriesGroup[]
  /** Indexed by `ReadingChunk.series`. */
  series: Series[]
  readings: number
  warnings: string[]
  /** No value showed the decimal mark of its options, so later files learn nothing from it. */
  decimalAssumed?: true
  /** Left open by the reader, and settled before the log is stored. */
  repeatedHour?: RepeatedHour
  /** Set on a stored log that takes in later pieces. */
  growing?: true
}

/** The groups of series that are not simply a column of the file. */
export function groupsBesideColumns({
  columns = [],
  groups = []
}: Partial<LogFile>): SeriesGroup[] {
  const headers = new Set(columns.map(({ header }) => header))
  return groups.filter(({ name }) => !headers.has(name))
}

export const mappingSchema = z.strictObject({
  /** Series name to link id, `<id>:forward` or `<id>:reverse`; null leaves the series out. */
  links: z.record(z.string(), z.string().nullable()).default({}),
  /** Such as `{device}:{interface}` or `rtt_{source}_{target}`, with `*` for any text. */
  pattern: z.string().max(500).optional()
})
export type Mapping = z.infer<typeof mappingSchema>

export interface SeriesMatch {
  name: string
  /** The direction that it measures, or -1. */
  arc: number
  how: 'mapping' | 'pattern' | 'id' | 'ends' | 'interface' | 'left out' | 'unmatched'
  /** Why it is unmatched (it fits two parallel links, say), or what is in doubt about its match. */
  note?: string
}

/** How readings become one cost for each link and interval. Lengths are in the log's clock. */
export const costSettingsSchema = z.strictObject({
  measure: z.enum(MEASURE_NAMES).default('plain'),
  /** Whether loss and utilisation are written as 0..1 or 0..100; by default the readings tell. */
  fraction: z.enum(['ratio', 'percent']).optional(),
  /** The unit of series that name none. */
  unit: z.string().trim().max(20).optional(),
  interval: z.number().positive().optional(),
  missing: z.enum(['unknown', 'down']).default('unknown'),
  /** How long an unknown reading keeps the last value; by default 12 intervals. */
  hold: z.number().nonnegative().optional(),
  /** The zone in which times are shown and typed. */
  timeZone: timeZone.default('UTC')
})
export type CostSettings = z.infer<typeof costSettingsSchema>
