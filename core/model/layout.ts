import { z } from 'zod'
import { MEASURE_NAMES } from './measures'

const measure = z.enum(MEASURE_NAMES)

/** Interval n starts at `origin + n * interval`, and takes readings from `lead` before that. */
const gridSchema = z.object({
  origin: z.number(),
  interval: z.number().positive(),
  lead: z.number(),
  /** The times were irregular, so the interval is a guess. */
  inferred: z.boolean()
})
export type Grid = z.infer<typeof gridSchema>

/** How the readings of one measure are brought into one unit. */
const scaleSchema = z.object({
  measure,
  /** Of its readings and figures: "ms", "%", or empty. */
  unit: z.string(),
  /** That unit in the measure's own, which limits use: 100 for a ratio, and 0.001 for µs. */
  unitSize: z.number().positive(),
  /** How 100% is written: 1 or 100. */
  full: z.number().positive(),
  /** How a share's series write 100%, by their unit; the key is empty for those without one. */
  fullByUnit: z.record(z.string(), z.number().positive()),
  /** A warning that the readings left this in doubt. */
  doubt: z.string().optional()
})
export type Scale = z.infer<typeof scaleSchema>

/** All that is settled by looking at a whole log. Kept fixed, it lets the log grow with its past unchanged. */
export const layoutSchema = z.object({
  grid: gridSchema,
  /** The minimised measure comes first. */
  scales: z.array(scaleSchema).min(1),
  /** Series of this measure are read as the minimised one, since the user said so. */
  renamed: measure.optional(),
  /** Measures of the log that could not be laid out. */
  leftOut: z.array(z.object({ measure, reason: z.string() })),
  /** By measure: a warning that unnamed series were kept apart from it. */
  apart: z.partialRecord(measure, z.string()).optional()
})
export type Layout = z.infer<typeof layoutSchema>
