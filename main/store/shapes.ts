import { layoutSchema } from '@core/model/layout'
import {
  COLUMN_ROLES,
  costSettingsSchema,
  logOptionsSchema,
  mappingSchema,
  type LogFile
} from '@core/model/log'
import { MEASURE_NAMES } from '@core/model/measures'
import {
  LEARNER_NAMES,
  learnerSettingsSchema,
  PROBLEM_NAMES,
  runRequestSchema
} from '@core/model/question'
import type { RunResult } from '@core/model/results'
import { routingDomainSchema } from '@core/model/routing-domain'
import { editSchema, scenarioSchema } from '@core/model/scenario'
import { studySchema, type StudyRow } from '@core/model/study'
import type { Link, NetworkNode, Port } from '@core/model/topology'
import { analysisSchema } from '@core/model/traffic'
import type { Overview } from '@core/replay/trials/overview'
import { z } from 'zod'

// The shapes to which blobs are held, and JSON that has no checksum, as format 1 wrote it.
// A field that some release did not write must be optional here.

const text = z.string()
const texts = z.array(text)
const wholes = z.array(z.int())
/** JSON writes NaN and the infinities as null. */
const figure = z.custom<number>((value) => value === null || typeof value === 'number')
const clock = z.enum(['timestamp', 'step'])
const draws = z.enum(['all', 'none'])
const action = z.enum(['leave', 'pin', 'adapt'])

/** Names every field, since a spoilt name of an optional one would otherwise just drop it. */
const exactly = <Value>(fields: { [Key in keyof Value]-?: z.ZodType }): z.ZodType =>
  z.strictObject(fields)

const port = exactly<Port>({
  name: text.optional(),
  address: text.optional(),
  sid: figure.optional(),
  lanSids: z.record(text, figure).optional()
})

const node = exactly<NetworkNode>({
  id: text,
  aliases: texts.optional(),
  lat: figure.optional(),
  lon: figure.optional(),
  loopback: text.optional(),
  sid: figure.optional(),
  sidDepth: figure.optional(),
  srgb: z.array(z.strictObject({ start: z.int(), size: z.int() })).optional(),
  rootCost: figure.optional(),
  pseudonode: z.literal(true).optional(),
  overloaded: z.literal(true).optional()
})

const link = exactly<Link>({
  id: text,
  source: z.int(),
  target: z.int(),
  directed: z.boolean(),
  metric: figure,
  reverseMetric: figure.optional(),
  capacity: figure.optional(),
  srlgs: texts.optional(),
  prior: figure.optional(),
  subnet: text.optional(),
  sourcePort: port.optional(),
  targetPort: port.optional()
})

const logFile = z.object({
  name: text,
  format: text,
  clock,
  options: logOptionsSchema,
  columns: z.array(
    z.object({
      header: text,
      role: z.enum(COLUMN_ROLES),
      samples: z.array(z.object({ text, readAs: text }))
    })
  ),
  series: z.array(
    z.object({
      name: text,
      counter: z.literal([32, 64]).optional(),
      readings: figure,
      line: figure
    })
  ),
  readings: figure,
  warnings: texts,
  growing: z.literal(true).optional()
}) satisfies z.ZodType<LogFile>

const choice = z.object({
  links: texts,
  arcs: wholes,
  label: text,
  name: text.optional(),
  routes: z.array(z.object({ arcs: wholes, label: text, share: figure })).optional()
})

const stats = z.object({
  mean: figure,
  p95: figure,
  p99: figure,
  worst: figure,
  worstTime: figure,
  outsideSla: figure,
  unreachable: figure,
  changes: figure,
  forcedChanges: figure,
  changesPerDay: figure,
  shortestDwell: figure
})

const measure = z.enum(MEASURE_NAMES)
const inMeasures = z
  .partialRecord(
    measure,
    z.object({ mean: figure, p95: figure, worst: figure, outside: figure, unknown: figure })
  )
  .optional()

const learner = z.object({
  name: z.enum(LEARNER_NAMES),
  label: text,
  settings: learnerSettingsSchema,
  expectedCost: figure,
  playedCost: figure,
  regret: figure,
  bound: figure,
  changes: figure,
  last: texts,
  lastChoice: choice,
  next: z.object({ choice: choice.nullable(), changed: z.boolean() }).optional(),
  filledShare: figure,
  stats,
  measures: inMeasures
})

const verdict = z.object({
  action,
  headline: text,
  reasons: texts,
  gain: figure,
  changesPerDay: figure,
  pin: z.object({ choice, gain: figure, checkedFrom: figure, measures: inMeasures }).nullable(),
  adapt: z.object({ learner: z.int(), gain: figure, laterGain: figure }).nullable(),
  caveat: text
})

const baseline = z.object({ cost: figure, stats, measures: inMeasures })

const result = z.object({
  problem: z.enum(PROBLEM_NAMES),
  title: text,
  scenario: text.nullable(),
  trials: figure,
  unreachableTrials: figure,
  cutOff: texts,
  period: z.object({
    clock,
    timeZone: costSettingsSchema.shape.timeZone.unwrap(),
    start: figure,
    end: figure,
    interval: figure,
    measure,
    unit: text
  }),
  measures: z.array(z.object({ measure, unit: text, limit: figure })).optional(),
  scale: figure,
  draws,
  bestFixed: baseline.extend({ links: texts, choice, exact: z.boolean(), outageTrials: figure }),
  static: baseline.extend({ choice }),
  clairvoyant: baseline,
  learners: z.array(learner),
  verdict,
  filledShare: figure,
  warnings: texts
}) satisfies z.ZodType<RunResult>

const outcome = z.object({
  label: text,
  name: text.optional(),
  request: runRequestSchema,
  scenario: scenarioSchema.nullable(),
  problem: text.nullable(),
  cutOff: texts,
  unreachableTrials: figure,
  staticCost: figure,
  learnerCost: figure,
  gain: figure,
  impact: figure,
  changesPerDay: figure,
  action: action.nullable()
}) satisfies z.ZodType<StudyRow>

const storedChoice = z.object({ components: z.instanceof(Int32Array) })

const overview = z.object({
  scale: figure,
  clippedTrials: figure,
  playableTrials: figure,
  lastPlayable: figure,
  steady: z.boolean(),
  draws,
  approximateGibbs: z.boolean(),
  cutOff: texts,
  partialTrials: figure,
  filledShare: figure,
  today: storedChoice,
  bestFixed: storedChoice,
  pin: z.object({ choice: storedChoice, checkedFrom: figure }).nullable()
}) satisfies z.ZodType<Overview>

const SHAPES = {
  topology: z.strictObject({
    nodes: z.array(node),
    links: z.array(link),
    domain: routingDomainSchema.optional(),
    files: z.array(z.object({ role: text, name: text, sha256: text })).optional()
  }),
  history: z
    .object({
      retired: z.object({ nodes: z.array(node), links: z.array(link) }),
      held: z.array(z.object({ series: text, link: text.nullable(), how: text }))
    })
    .nullable(),
  mapping: mappingSchema,
  settings: costSettingsSchema,
  export_options: z.array(z.object({ runId: z.int(), ends: text })),
  positions: z.record(text, z.strictObject({ x: figure, y: figure })),
  suggested: runRequestSchema.nullable(),
  warnings: texts,
  file: logFile,
  edits: z.array(editSchema),
  request: runRequestSchema,
  scenario: scenarioSchema.nullable(),
  basis: z.object({
    logs: z.array(z.object({ id: z.int(), arcs: wholes, chunks: z.int().optional() })),
    settings: costSettingsSchema,
    demands: wholes.optional(),
    topologyVersion: z.int().optional(),
    measure: z.enum(MEASURE_NAMES).optional(),
    layout: layoutSchema.optional()
  }),
  overview,
  result: result.nullable(),
  components: wholes,
  shares: z.array(figure).nullable(),
  page: z.array(z.record(text, z.instanceof(Float64Array))),
  outline: z.object({ times: z.instanceof(Float64Array), pageTrials: z.int() }),
  tail: z.object({
    baselines: z.object({ trial: z.int() }),
    quality: texts,
    late: z.object({ count: z.int(), from: figure }).nullable()
  }),
  state: z.object({ trial: z.int(), entered: z.int(), regret: figure, damper: z.object({}) }),
  weights: z.array(z.object({ member: text, weight: figure })),
  study: studySchema,
  outcome,
  analysis: analysisSchema,
  demand_files: wholes,
  demand_file: z.object({ name: text, clock: clock.nullable(), warnings: texts }),
  figures: z.object({ demands: z.int(), matrices: z.int(), warnings: texts }),
  pairs: z.object({ sources: z.instanceof(Int32Array), targets: z.instanceof(Int32Array) }),
  amounts: z.object({
    times: z.instanceof(Float64Array),
    runEnds: z.instanceof(Uint32Array),
    series: z.instanceof(Uint32Array),
    values: z.instanceof(Float64Array)
  }),
  decision: z.object({ action: action.nullable() }).nullable(),
  findings: z.object({ kind: text }).nullable(),
  utilisation: z.instanceof(Float32Array)
}

export type EncodedColumn = keyof typeof SHAPES

/** A value past a limit is no damage: the release that wrote it may have had another limit. */
export function fitsColumn(column: EncodedColumn, value: unknown): boolean {
  const issues = SHAPES[column].safeParse(value).error?.issues ?? []
  return issues.every(({ code }) => code === 'too_big' || code === 'too_small')
}
