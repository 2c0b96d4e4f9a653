import { z } from 'zod'
import { runRequestSchema, type RunRequest } from './question'
import type { LoadBeside, WorstLoad } from './results'
import type { Candidate, CapacityBasis, CheckName, Verdict } from './verdict'
import type { Scenario } from './scenario'

export const SWEPT_SETTINGS = [
  'eta',
  'share',
  'halfLife',
  'dwell',
  'minGain',
  'dailyBudget',
  'lag',
  'changeCost'
] as const

/** Many variations on one run, ranked. */
export const studySchema = z.discriminatedUnion('kind', [
  /** Routes between the listed pairs, or all pairs: where does adapting pay most? */
  z.strictObject({
    kind: z.literal('pairs'),
    request: runRequestSchema,
    pairs: z.array(z.tuple([z.string(), z.string()])).optional()
  }),
  /** Every single link, node and SRLG failure over the window: which hurts most? */
  z.strictObject({
    kind: z.literal('failures'),
    request: runRequestSchema,
    from: z.number().optional(),
    until: z.number().optional()
  }),
  /** Every combination of the listed values, on the first learner: which is cheapest? */
  z.strictObject({
    kind: z.literal('settings'),
    request: runRequestSchema,
    values: z.partialRecord(z.enum(SWEPT_SETTINGS), z.array(z.number().nonnegative()).min(1))
  })
])
export type Study = z.infer<typeof studySchema>

/** What is known of a run or study before its log is read: enough to tell that it is too large. */
export const intentSchema = runRequestSchema.pick({ question: true, learners: true }).extend({
  /** A study with a case for every pair of nodes, or for every single failure. */
  every: z.enum(['pair', 'failure']).optional()
})
export type Intent = z.infer<typeof intentSchema>

/** One case of a survey or a sweep, as ranked. */
export interface StudyRow {
  label: string
  /** For the failure of a link: the label with the link's ends. Older rows lack it. */
  name?: string
  /** What to run in order to look at this case closely. */
  request: RunRequest
  scenario: Scenario | null
  /** Why the case has no figures, such as no route. */
  problem: string | null
  /** For a failure, both count only what it adds to the log's own outages. */
  cutOff: string[]
  unreachableTrials: number
  /** Intervals that no figure counts, as today's routing cannot be priced. Older rows lack it. */
  unpricedTrials?: number
  /** Mean costs of a priced interval, in the operator's unit. */
  staticCost: number | null
  learnerCost: number | null
  /** For a failure: `staticCost` without it, over the same intervals. Older rows lack it. */
  staticCostBefore?: number | null
  /** The first learner's saving over today's routing in the same intervals, as a share. */
  gain: number | null
  /** For a failure: the rise from `staticCostBefore` to `staticCost`, as a share; null if it rose from 0. */
  impact: number | null
  changesPerDay: number | null
  action: Verdict['action'] | null
  undecided?: Verdict['undecided']
  /** The advised change, or else the best that was turned down, as the verdict weighed it. Older rows lack it. */
  candidate?: Pick<Candidate, 'kind' | 'label' | 'gain' | 'range' | 'period'> & {
    /** The check that turned it down. */
    stoppedBy: CheckName | null
    /** Of a pin and of its backup: the link ids, for a route in order. */
    links?: string[]
    backup?: string[]
    /** Of a timetable. Null is today's routing. */
    slots?: { from: string; links: string[] | null }[]
  }
  /** The check that stopped the row's best change. Older rows lack it. */
  stoppedBy?: CheckName | null
  /** What the check of capacity went by. Older rows lack it. */
  capacity?: CapacityBasis['against']
  /** Where that check stopped the change or has not settled it: why, in whole sentences. */
  note?: string
  /** In a survey with demands: it would be advised alone, but does not fit with the rows above it. */
  crowdedOut?: true
  /** Likewise: it would be advised alone, and the survey has yet to finish. */
  pending?: true
  /** Likewise: the load once this row's advice and all above it is followed. Unless `exact`, it is a bound. */
  together?: Omit<WorstLoad, 'cutOffTraffic'> & { peakToday: number; exact: boolean }
  /** Likewise, if it is advised: the mean utilisation of the busiest link on its way, today and after all the changes. */
  busiest?: { today: number; together: number; busier: boolean }
  /** For a failure, with demands. */
  load?: LoadBeside
  /** The verdict's, where a limit decided the action. */
  limitNote?: string
}
