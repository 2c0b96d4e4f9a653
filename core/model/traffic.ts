import { z } from 'zod'
import type { Period } from './figures'
import { LIMITS } from './limits'
import { targetSchema, type Target } from './scenario'
import type { Check, Span, Verdict } from './verdict'

// Analyses of the whole network. A utilisation is a ratio, and a peak is the utilisation of the
// busiest link direction in one matrix. Links are named as `arcName` does. Rates are in bit/s.

export const DEFAULT_MAX_UTILISATION = 0.9

const maxUtilisation = z.number().positive().max(10).default(DEFAULT_MAX_UTILISATION)

export const analysisSchema = z.discriminatedUnion('kind', [
  /** What the IGP puts on each link. */
  z.strictObject({
    kind: z.literal('load'),
    maxUtilisation,
    optimum: z.boolean().default(true),
    /** Ranks every single link, node and SRLG failure. */
    failures: z.boolean().default(false),
    /** Finds the hours in which all of these can be drained together. */
    drain: z.array(targetSchema).max(1000).default([])
  }),
  /** The few changes that lower the peak most. */
  z.strictObject({
    kind: z.literal('plan'),
    maxUtilisation,
    by: z.enum(['policies', 'metrics']),
    changes: z.int().min(1).max(LIMITS.planChanges)
  }),
  /** What routing anew after every matrix would gain. */
  z.strictObject({
    kind: z.literal('learning'),
    maxUtilisation,
    eta: z.number().positive().max(100).optional(),
    /** Updates after each matrix. */
    steps: z.int().min(1).max(100).optional(),
    /** The policies of the plan that it is set beside. */
    changes: z.int().min(0).max(LIMITS.planChanges).default(5)
  })
])
export type Analysis = z.infer<typeof analysisSchema>
export type AnalysisOf<Kind extends Analysis['kind']> = Extract<Analysis, { kind: Kind }>

export interface PeakStats {
  meanPeak: number
  worstPeak: number
  /** The matrix of the worst peak, and its busiest link. That is null where nothing is carried. */
  worstMatrix: number
  worstTime: number
  busiestLink: string | null
  /** The matrices whose peak is above the limit. */
  overLimit: number
}

/** The least peak that any routing could reach, knowing each matrix beforehand. */
export interface Optimum {
  meanPeak: number
  worstPeak: number
  /** False where the figures are certified lower bounds, because the program was too large. */
  exact: boolean
}

export interface CutOff {
  /** The nodes that are parted from the rest. Empty exactly when all traffic has a route. */
  cutOff: string[]
  cutOffDemands: number
  /** The most traffic without a route in any one matrix, and its share of that matrix. */
  cutOffTraffic: number
  cutOffShare: number
}

export interface FailureLoad extends PeakStats, CutOff {
  label: string
  kind: Target['kind']
  /** The ids of the links that go down. */
  links: string[]
  /** What a scenario must fail in order to show this case. */
  targets: Target[]
  /** `busiestLink`, as people read it. */
  busiestLabel: string | null
}

export interface LinkLoad {
  link: string
  label: string
  capacity: number
  mean: number
  worst: number
  /** The worst utilisation without the scenario, if there is one. Null for a link that it adds. */
  worstBefore?: number | null
}

/** A link that a change takes above the limit, or further above it, where that is at its worst. */
export interface Overload {
  link: string
  label: string
  before: number
  after: number
  matrix: number
  time: number
}

export interface DrainHour {
  /** Monday is 0. In the network's time zone. */
  weekday: number
  hour: number
  /** `unknown` where the demands do not cover the hour. */
  state: 'safe' | 'unsafe' | 'unknown'
  matrices: number
  worstPeak: number | null
}

export interface Drain extends PeakStats, CutOff {
  label: string
  /** What a scenario must drain in order to show it. */
  targets: Target[]
  /** Whole sentences: when it is safe, or why it never is. */
  headline: string
  /** The hours of the week in order. Null where the demands have no times of day. */
  hours: DrainHour[] | null
  /** Runs of safe hours, the longest first, such as "Tue 01:00" until "Tue 07:00". */
  windows: { from: string; until: string; hours: number; worstPeak: number }[]
  /** Traffic that has no other way and stays on the drained links, at its most. */
  remaining: number
  /** The worst first. */
  overloads: Overload[]
}

interface Common {
  title: string
  /** `timed` is false for one matrix that always holds. */
  period: Period & { timed: boolean }
  matrices: number
  demands: number
  maxUtilisation: number
  /** The limit of the model. Every view of a result shows it. */
  caveat: string
  warnings: string[]
}

export interface LoadResult extends Common, CutOff {
  kind: 'load'
  headline: string
  /** The IGP's routing, under the scenario if there is one. */
  today: PeakStats
  /** The same without the scenario. */
  baseline: PeakStats | null
  /** What the scenario overloads, the worst first. */
  overloads: Overload[]
  optimum: Optimum | null
  /** Every link direction, the busiest first. */
  links: LinkLoad[]
  /** The worst first. */
  failures?: FailureLoad[]
  drain?: Drain
}

/** A segment-routing policy for one demand, or a new metric for one link direction. */
export type PlanChange =
  { from: string; to: string; via: string[] } | { link: string; metric: number }

/** `pin` advises a plan, and `adapt` routing anew after every matrix. A gain is a share of today's mean peak. */
export interface TrafficVerdict extends Pick<
  Verdict,
  'action' | 'undecided' | 'headline' | 'reasons' | 'gain' | 'caveat'
> {
  range: [number, number] | null
  /** What `gain` was measured on. Null for one matrix. */
  period: Span | null
  checks: Check[]
}

export interface PlanStep {
  /** "Send A → D via C", "Raise the metric of A → B from 10 to 30". */
  label: string
  /** After this change and those before it. */
  meanPeak: number
  worstPeak: number
  /** The mean peak on the matrices that chose the plan. */
  chosenPeak: number
  /**
   * In no matrix is a link above both the limit and today's load. A plan that relieves a network
   * and yet stays above the limit may fill links up to its own peak.
   */
  safe: boolean
  /** The link that makes it unsafe, where that is at its worst. */
  overload?: Overload
}

export interface LatencyRise {
  from: string
  to: string
  before: number
  after: number
  /** The demand's mean rate. */
  traffic: number
}

/** Figures are of the second half of the matrices, which did not choose the plan, or of the one matrix. */
export interface PlanResult extends Common {
  kind: 'plan'
  by: AnalysisOf<'plan'>['by']
  /** In the order in which to make them. `steps` runs beside it. */
  changes: PlanChange[]
  steps: PlanStep[]
  today: PeakStats
  planned: PeakStats
  optimum: Optimum | null
  /** Links that end above both the limit and today's load in some matrix of either half, the worst first. */
  filled: Overload[]
  /** Single failures whose peak the plan takes above the limit or well further, the largest rise first. At most 200. */
  worseFailures: { label: string; before: number; after: number }[]
  /** The single failure with the highest peak, in either half. Null where the network is too large to try them. */
  worstFailure: { before: FailureLoad; after: FailureLoad } | null
  /** Demands whose route gets longer, the largest rise first. At most 200 are listed. */
  latency: {
    /** Measured latency in ms, an estimate in ms from the nodes' places, or else IGP metrics. */
    basis: 'measured' | 'distance' | 'metric'
    count: number
    rises: LatencyRise[]
  }
  verdict: TrafficVerdict
}

/** A cost is a sum of peaks over the trials. `laterPeak` is the mean peak of the second half. */
export interface PeakScore {
  cost: number
  meanPeak: number
  laterPeak: number
  worstPeak: number
}

export interface LearningResult extends Common {
  kind: 'learning'
  problem: 'network'
  trials: number
  static: PeakScore
  /** The best routing in hindsight that never changes, as far as it was found. */
  bestFixed: PeakScore
  clairvoyant: PeakScore & Pick<Optimum, 'exact'>
  /** Each matrix routed by the exact optimum of the one before. Null where that is too large. */
  previousOptimum: PeakScore | null
  /** `gain` is the share of the plan's `laterPeak` that the learner saves. `steps` words its changes. */
  plan: (PeakScore & { changes: number; gain: number; steps: string[] }) | null
  learners: (PeakScore & {
    name: string
    label: string
    expectedCost: number
    regret: number
    /** Null where no theorem covers the run. */
    bound: number | null
    /** Updates after each matrix, and their rate at the end. */
    steps: number
    eta: number
  })[]
  verdict: TrafficVerdict
}

export type AnalysisResult = LoadResult | PlanResult | LearningResult

/** One matrix on the map. */
export interface Weather {
  time: number
  /** By arc. NaN where there is no such direction, or it is down. */
  utilisation: Float64Array
  /** All traffic, and the part without a route. */
  traffic: number
  cutOffTraffic: number
}

export interface Crossing {
  /** All demands that use the link direction in this matrix, and their traffic on it. */
  count: number
  traffic: number
  /** The largest first. `share` is the part of the demand that crosses, and is over 1 if it does so twice. */
  demands: { from: string; to: string; traffic: number; share: number }[]
}
