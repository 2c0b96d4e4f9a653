import type {
  ByMeasure,
  DescribedChoice,
  IntervalStats,
  MeasureStats,
  Period,
  RunMeasure
} from './figures'
import type { Clock } from './log'
import type { Measure } from './measures'
import type { LearnerName, LearnerSettings, ProblemName } from './question'
import type { CapacityBasis, Verdict } from './verdict'

// Costs are totals over the playable intervals, in additive units: the log's own for `plain`,
// `latency` and `etx`. Figures for one interval (`IntervalStats`, charts) are in the operator's unit.

/** The cheaper route is the primary. Without `exact`, a cheaper pair may exist. */
export interface RoutePair {
  primary: DescribedChoice
  backup: DescribedChoice
  exact: boolean
}

export interface BaselineResult {
  /** Where today's routing is unpriced, what the metrics choose among measured links stands in for it. */
  cost: number
  /** As a learner's. Format 1 lacks it. */
  gain?: number | null
  stats: IntervalStats
  /** For each of `RunResult.measures`. */
  measures?: ByMeasure<MeasureStats>
}

/** What a learner would deploy after the newest reading, if the same links stay in service. */
export interface NextChoice {
  /** Null where nothing is in service. */
  choice: DescribedChoice | null
  /** As `LearnerResult.last`. Formats 1 and 2 lack it. */
  links?: string[]
  /** It differs from the choice of the last interval. */
  changed: boolean
  /** With limits: whether it is known to keep them on the newest readings. */
  keepsLimits?: boolean
}

export interface Next extends NextChoice {
  run: number
  name: string
  /** The learner's label. */
  learner: string
  /** The start of the interval that it is for. */
  time: number
  links: string[]
  /** The verdict is to adapt, and with this learner. */
  advised: boolean
  /** `choice` is what the network would carry now, had the verdict been followed. */
  verdict: Pick<Verdict, 'action' | 'headline'> & {
    choice: DescribedChoice
    capacity: CapacityBasis
  }
  /** The network has been updated since the run was made. Nothing is `advised` then. */
  olderTopology?: true
  warnings: string[]
}

export interface LearnerResult {
  name: LearnerName
  /** The name, with the settings that tell it from the run's other learners. */
  label: string
  settings: LearnerSettings
  /** Of the learner before damping. */
  expectedCost: number
  /** Of what was deployed, after damping. */
  playedCost: number | null
  /**
   * The share of today's cost that it saves, over the intervals in which both are priced; null if
   * there are none. Format 1 lacks it.
   */
  gain?: number | null
  regret: number
  bound: number | null
  /** Why there is no bound, or what qualifies it. */
  boundNote?: string
  /** Squint's: the regret to the last of so many best links, and its quantile bound. */
  quantiles?: { links: number; regret: number; bound: number }[]
  changes: number | null
  /** Link ids of the last choice. Where that is today's equal-cost routing, of one of its routes. */
  last: string[]
  lastChoice: DescribedChoice
  /** Results of format 1 lack it. */
  next?: NextChoice
  /** The share of `expectedCost` that rests on held values. */
  filledShare: number
  /** Of what was deployed, or of the expected cost where nothing was drawn. */
  stats: IntervalStats
  /** Of what was deployed, for each of `RunResult.measures`. Absent where nothing was drawn. */
  measures?: ByMeasure<MeasureStats>
}

export interface RunResult {
  problem: ProblemName
  /** For people: "Route from SEA to NYC". */
  title: string
  scenario: string | null
  /** All intervals, the unreachable ones included. */
  trials: number
  unreachableTrials: number
  /** Other intervals that give nobody a gain, as today's routing cannot be priced. Format 1 lacks it. */
  unpricedTrials?: number
  /** The ids of the links to probe: today's routing used them while they had no reading. */
  unmeasured?: string[]
  /** Nodes that some interval left without service. */
  cutOff: string[]
  period: Period
  /** The minimised one first. Absent from a run with one measure and no limit, where `stats` says all. */
  measures?: RunMeasure[]
  scale: number
  /** Intervals with a cost above the scale, which a fresh run would raise. Format 1 lacks it. */
  clippedTrials?: number
  draws: 'all' | 'none'
  /**
   * While one of its links is out of service, a fixed route falls back on today's routing, and a
   * tree or set is completed by least metric. With such outages it is only the best found.
   */
  bestFixed: BaselineResult & {
    links: string[]
    choice: DescribedChoice
    exact: boolean
    outageTrials: number
  }
  /** `choice` holds every link that today's routing used in the first playable interval. */
  static: BaselineResult & { choice: DescribedChoice }
  clairvoyant: BaselineResult
  /** Only where a backup was asked for: the cheapest disjoint pair over the whole log. */
  pair?: RoutePair | null
  learners: LearnerResult[]
  verdict: Verdict
  /** The share of all link costs in service that are held values. */
  filledShare: number
  warnings: string[]
}

/** A line of a chart. NaN is a gap. */
export interface Line {
  /** `learner:<index>`, `bound:<index>`, `static`, `bestFixed`, `clairvoyant`, or a name. */
  key: string
  label: string
  values: Float64Array
}

/** Lines over common times, reduced to about the asked number of points with their peaks kept. */
export interface Chart {
  times: Float64Array
  lines: Line[]
}

/** Gain over today's routing, as a share of its cost, against the number of changes. */
export interface Frontier {
  /** The best schedule in hindsight with at most that many changes. */
  hindsight: { changes: number; gain: number; exact: boolean }[]
  /** Each learner as deployed (`dwell` null), then under longer and longer dwells. */
  learners: {
    learner: number
    label: string
    points: { changes: number; gain: number; dwell: number | null }[]
  }[]
}

export interface ChangeExplanation {
  trial: number
  time: number
  before: DescribedChoice
  after: DescribedChoice
  forced: boolean
  summary: string
  /** Links left or taken: what was last known of each when `before` was chosen, and now. Infinity is down, and null not known. */
  links: {
    arc: number
    name: string
    /** For people, with its ends. */
    label: string
    role: 'left' | 'taken'
    then: number | null
    now: number | null
  }[]
}

/** One learner at one interval. Vectors are over arcs. */
export interface TrialView {
  trial: number
  time: number
  /** Null where nothing could be played. */
  choice: DescribedChoice | null
  /** The probability that the learner plays each arc. */
  usage: Float64Array
  today: Float64Array
  /** Readings in the operator's unit. Infinity is down, and NaN unmeasured. */
  readings: Float64Array
  /** 1 where the reading is a held value. */
  filled: Uint8Array
  cost: number | null
  /** As in `RunResult.measures`. */
  measures?: (RunMeasure & {
    /** Infinity is out of service, and NaN not known. */
    readings: Float64Array
    /** Of `choice` and of today's routing; null where not known. */
    figure: number | null
    today: number | null
  })[]
  trust: { member: string; weight: number }[] | null
  cutOff: string[]
}

/** A log's newest interval. The measure that is minimised by default comes first. */
export interface LatestReadings {
  time: number
  /** Of the whole log. */
  period: Period
  measures: {
    measure: Measure
    /** Of `readings` and of limits. */
    unit: string
    /** Of an SLA, in a run that minimises this measure. */
    loggedUnit: string
    /** By arc. Infinity is down, and NaN is unmeasured. */
    readings: Float64Array
  }[]
}

export interface ChoiceMixture {
  parts: { choice: DescribedChoice; probability: number }[]
  rest: number
}

/** The demands on today's routing, at their worst. */
export interface WorstLoad {
  /** The highest utilisation of any link direction in any matrix, as a ratio. */
  worstPeak: number
  /** As `arcName` gives it, and for people. Null where nothing is carried. */
  busiestLink: string | null
  busiestLabel: string | null
  /** Null for one matrix that always holds. */
  worstTime: number | null
  /** The most bit/s without a route in any one matrix. */
  cutOffTraffic: number
}

/** The load in a scenario's window, and `before` without the scenario. */
export interface LoadBeside extends WorstLoad {
  before: WorstLoad
  /** False where the demands do not cover the window, so that all their matrices stand in for it. */
  ownTime: boolean
  /** That of the demands. */
  clock: Clock | null
}

/** Two runs that answer one question. Costs are of the intervals that both could play. */
export interface Comparison {
  baseline: { id: number; name: string }
  /** What was asked of each run and not of the other, in words; empty if nothing was. */
  differences: { before: string; after: string }
  /** The runs differ in their logs, matches or cost settings. */
  readDifferently: boolean
  /** The second run is of a scenario. */
  edited: boolean
  /** Where the second run's edits apply; the whole log if it has none. */
  window: { from: number; until: number }
  /** By the edits, beyond what the log cuts off anyway. */
  cutOff: string[]
  /** At some time, in both runs alike. */
  cutOffAnyway: string[]
  /** For a route or split: other nodes, which the edits part from the rest of the network. */
  isolated: string[]
  /** In the window. */
  unreachableTrials: { before: number; after: number }
  /** Only with demands. */
  load?: LoadBeside
  /** Both runs are held to the second one's SLA, or else to the baseline's. */
  sla: number | null
  /** Those that both runs have. Both are held to the second one's limits, or else to the baseline's. */
  measures?: RunMeasure[]
  rows: {
    key: string
    label: string
    /** Mean cost of an interval in the window, in the operator's unit. */
    before: number | null
    after: number | null
    /** Intervals from the window's start until the learner was as near the clairvoyant as before. */
    recovery: number | null
    /** In the window. */
    stats: { before: ComparedStats; after: ComparedStats }
    measures?: ByMeasure<{ before: MeasureStats; after: MeasureStats }>
  }[]
}

export type ComparedStats = Pick<
  IntervalStats,
  'changes' | 'forcedChanges' | 'shortestDwell' | 'outsideSla'
>
