import { z } from 'zod'
import { logOptionsSchema, type Clock, type ColumnReading, type ReadingChunk } from './log'
import { parseRateUnit } from './units'
import { formatCount, formatDuration, formatList, formatRate, formatSpan } from './wording'

/** Traffic between pairs of nodes, as a series of matrices. No two demands have the same ends. */
export interface Demands {
  /** By demand, as indices into the topology's nodes. A source is never its own target. */
  sources: Int32Array
  targets: Int32Array
  /** Null for one matrix that always holds. Its time is then 0. */
  clock: Clock | null
  /** When each matrix begins, in order. A time without readings has no matrix. */
  times: Float64Array
  /** How long a matrix lasts. */
  interval: number
  /** Bits per second, finite and not negative. A row for each matrix, in memory that threads share. */
  rates: Float64Array
}

export const matrixOf = ({ rates, sources }: Demands, matrix: number): Float64Array =>
  rates.subarray(matrix * sources.length, (matrix + 1) * sources.length)

/** A user's corrections to how a file of demands is read. What is absent is worked out from the file. */
export const demandOptionsSchema = logOptionsSchema
  .pick({
    separator: true,
    decimal: true,
    dateOrder: true,
    timeZone: true,
    timeUnit: true,
    negatives: true,
    roles: true
  })
  .extend({
    /** Serves the amounts for which the file names no unit. */
    demandUnit: z
      .string()
      .refine((text) => parseRateUnit(text) !== undefined, {
        error: 'not a rate; write it like bit/s, Mbit/s, Gbps or B/s'
      })
      .optional(),
    /** From a name in the file to the id of a node; null leaves the name's traffic out. */
    demandNodes: z.record(z.string(), z.string().nullable()).optional(),
    /** What several amounts for one pair and time are: parts of its traffic, or readings of it. */
    demandRepeats: z.enum(['sum', 'mean']).optional(),
    /** What a cell without a number means. By default the traffic is unknown. */
    demandGaps: z.enum(['unknown', 'zero']).optional()
  })
export type DemandOptions = z.infer<typeof demandOptionsSchema>

/** What was understood of one file of demands. */
export interface DemandFile {
  name: string
  /** For people: "long CSV", "SNDlib XML". */
  format: string
  /** Null for one matrix that always holds. */
  clock: Clock | null
  /** The options in force, whether given or worked out. */
  options: DemandOptions
  /** At most the first 200. */
  columns: ColumnReading[]
  /** The units of its amounts, as they were written or given. */
  units: string[]
  pairs: number
  readings: number
  earliest: number
  latest: number
  warnings: string[]
}

/**
 * The amounts of one file, in bits per second; NaN is a gap. `series` indexes the ends. Times
 * ascend through all chunks, and a pair has at most one amount at a time.
 */
export interface DemandReadings extends Pick<Demands, 'sources' | 'targets'> {
  chunks: ReadingChunk[]
}

/** What all the demand files of a network give together. */
export interface DemandFigures extends Pick<Demands, 'clock' | 'interval'> {
  demands: number
  matrices: number
  /** When the first and the last matrix begin. */
  start: number
  end: number
  /** The sum of all demands in bits per second: its mean over the matrices, and its largest. */
  meanTotal: number
  peakTotal: number
  /** Nodes that the files name, and that an update has removed. Their demands are left out. */
  lostNodes?: string[]
  /** Doubts about the matrices. Those about reading a file are the file's. */
  warnings: string[]
}

/** What a network knows of its demands without reading them. */
export interface DemandSummary extends DemandFigures {
  /** `readBy` has the ids of the analyses that read it. */
  files: (DemandFile & { id: number; readBy: number[] })[]
}

/** The same, for files that may not be stored yet. */
export interface DemandPreview extends DemandFigures {
  files: DemandFile[]
}

/** None or one. Every result that leaves such demands out carries it. */
export const lostDemandWarnings = (figures: Pick<DemandFigures, 'lostNodes'> | null): string[] =>
  figures?.lostNodes
    ? [
        `The topology no longer has ${formatList(figures.lostNodes)}, so the demands to and from there are left out. If that traffic now enters elsewhere, the load is too low.`
      ]
    : []

const MOST_WARNINGS = 20

/** A file's warning begins with its name. Thousands of files may have the same one. */
export function demandWarnings(
  demands: Pick<DemandPreview, 'files' | 'warnings'> | null
): string[] {
  const names = new Map<string, string[]>()
  for (const { name, warnings } of demands?.files ?? [])
    for (const warning of warnings) if (!names.get(warning)?.push(name)) names.set(warning, [name])
  const more = names.size - MOST_WARNINGS
  return [
    ...[...names]
      .slice(0, MOST_WARNINGS)
      .map(([text, files]) => `${formatList(files, 2)}: ${text}`),
    ...(more > 0 ? [`The files of demands have ${formatCount(more, 'more warning')}.`] : []),
    ...(demands?.warnings ?? [])
  ]
}

/** "132 demands in 2,016 matrices of 5 min, from …; 3 Gbit/s in all on average, and at most 6 Gbit/s." */
export function describeDemands(figures: DemandFigures, timeZone: string): string {
  const { clock, interval, start, end, meanTotal, peakTotal } = figures
  const demands = formatCount(figures.demands, 'demand')
  if (!clock)
    return `${demands} in one matrix that applies at all times; ${formatRate(peakTotal)} in all.`
  const matrices = `${formatCount(figures.matrices, 'matrix', 'matrices')} of ${formatDuration(interval, clock)}`
  const span = formatSpan({ from: start, until: end + interval }, { clock, timeZone })
  return `${demands} in ${matrices}, ${span}; ${formatRate(meanTotal)} in all on average, and at most ${formatRate(peakTotal)}.`
}

/** "long CSV, 132 pairs, 266,112 amounts in bit/s". */
export const describeDemandFile = ({ format, pairs, readings, units }: DemandFile): string =>
  `${format}, ${formatCount(pairs, 'pair')}, ${formatCount(readings, 'amount')}${units.length > 0 ? ` in ${formatList(units)}` : ''}`
