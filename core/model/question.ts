import { z } from 'zod'
import { MEASURE_NAMES } from './measures'

export const PROBLEM_NAMES = [
  'path',
  'tree',
  'arborescence',
  'experts',
  'k-set',
  'assignment',
  'split'
] as const
export type ProblemName = (typeof PROBLEM_NAMES)[number]

export const LEARNER_NAMES = [
  'auto',
  'component-hedge',
  'component-iprod',
  'expanded-hedge',
  'perturbed-leader',
  'squint',
  'metagrad',
  'follow',
  'static'
] as const
export type LearnerName = (typeof LEARNER_NAMES)[number]

export const RATE_PRIORS = ['uniform', 'chernov-vovk', 'log-uniform'] as const

export const DISJOINTNESS = ['link', 'node', 'srlg'] as const
export type Disjointness = (typeof DISJOINTNESS)[number]

/** What is to be chosen. Nodes go by id. */
export const questionSchema = z.strictObject({
  problem: z.enum(PROBLEM_NAMES),
  from: z.string().optional(),
  to: z.string().optional(),
  root: z.string().optional(),
  /** Lets a distribution tree choose one root, or as many as it likes. */
  roots: z.enum(['one', 'any']).optional(),
  /** The cost of being a root, for nodes that state none. */
  rootCost: z.number().nonnegative().optional(),
  k: z.int().positive().optional(),
  /** Bits per second: what a split shares, or what a route must have room for. */
  demand: z.number().positive().optional(),
  /** How many least-metric routes a split may use. */
  routes: z.int().min(1).max(32).optional(),
  /** Links, nodes and SRLGs that no choice but today's may use. */
  avoid: z.array(z.string()).optional(),
  /** The most links in any route but today's. */
  maxHops: z.int().positive().optional(),
  /** What a second route must not share with the first. */
  backup: z.enum(DISJOINTNESS).optional()
})
export type Question = z.infer<typeof questionSchema>

export const learnerSettingsSchema = z.strictObject({
  name: z.enum(LEARNER_NAMES),
  /** Absent: the rate tunes itself. */
  eta: z.number().positive().max(1e6).optional(),
  share: z.number().min(0).max(1).optional(),
  ratePrior: z.enum(RATE_PRIORS).optional(),
  /** In trials. Absent: unlimited memory. */
  halfLife: z.number().nonnegative().optional()
})
export type LearnerSettings = z.infer<typeof learnerSettingsSchema>

export const DEFAULT_LEARNERS: LearnerSettings[] = [{ name: 'auto' }, { name: 'component-hedge' }]

/** Brakes on what is deployed. None of them delays leaving a dead link. */
export const dampingSchema = z.strictObject({
  /** Least time between optional changes, in the log's clock. */
  dwell: z.number().nonnegative().optional(),
  /** Least saving on the latest readings, as a share of the current cost. */
  minGain: z.number().min(0).max(1).optional(),
  /** Most optional changes in a day; in a log of steps, in 288 steps. */
  dailyBudget: z.int().nonnegative().optional(),
  /** Intervals by which readings reach the learner late. */
  lag: z.int().nonnegative().optional(),
  /** The price of a change, in mean intervals of today's cost. Absent: the learner's own. */
  changeCost: z.number().nonnegative().optional()
})
export type Damping = z.infer<typeof dampingSchema>

export const runRequestSchema = z.strictObject({
  question: questionSchema,
  learners: z.array(learnerSettingsSchema).min(1).max(32),
  /** What is minimised. Absent: what the network's settings or its log suggest. */
  measure: z.enum(MEASURE_NAMES).optional(),
  /** Bounds over the whole route, each in its measure's own unit. */
  limits: z.partialRecord(z.enum(MEASURE_NAMES), z.number().nonnegative()).optional(),
  damping: dampingSchema.default({}),
  /** An interval that costs more than this, in the operator's unit, is outside the SLA. */
  sla: z.number().nonnegative().optional(),
  /** No change may take a link above this ratio. Absent: `DEFAULT_MAX_UTILISATION`. */
  maxUtilisation: z.number().positive().max(10).optional(),
  /** The run is one of so many that were ranked together, so luck has more chances to pass for a saving. */
  cases: z.int().positive().optional(),
  scale: z.number().positive().optional(),
  seed: z.int32().default(1),
  draws: z.enum(['all', 'none']).optional()
})
export type RunRequest = z.infer<typeof runRequestSchema>
export type MeasureLimits = NonNullable<RunRequest['limits']>
