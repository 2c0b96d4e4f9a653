import type { Clock } from './log'
import type { Measure } from './measures'

// The parts that a run's result and its verdict share.

/** A route, tree, set or split, in the topology's terms. */
export interface DescribedChoice {
  /** Link ids; for a route, in order. */
  links: string[]
  arcs: number[]
  /** For people: "SEA → DEN → NYC", or "11 links, without A-B, C-D". */
  label: string
  /** In a run's result: short, with the links' ends, and unlike that of any other choice. Older results lack it. */
  name?: string
  /** The roots that a distribution tree chose. */
  roots?: string[]
  /** A split's routes. Shares sum to 1. */
  routes?: { arcs: number[]; label: string; share: number }[]
}

/** The log as the run saw it. */
export interface Period {
  clock: Clock
  timeZone: string
  start: number
  end: number
  interval: number
  measure: Measure
  /** Of one interval's figures: "ms", "%", or empty. */
  unit: string
}

/** Percentiles are of interval values, never of packets. */
export interface IntervalStats {
  mean: number
  p95: number
  p99: number
  worst: number
  worstTime: number
  /** Intervals; null without an SLA. */
  outsideSla: number | null
  /** Intervals without a route. One that is only unmeasured is not among them. */
  unreachable: number
  /** Null where nothing was drawn. */
  changes: number | null
  /** Changes away from a link that had left service. */
  forcedChanges: number | null
  changesPerDay: number | null
  /** The least time between two changes, in the log's clock; null with fewer than two. */
  shortestDwell: number | null
}

/** One of a run's measures. Its figures and its limit are in `unit`, whatever the log writes. */
export interface RunMeasure {
  measure: Measure
  /** "ms", "%", or empty. */
  unit: string
  limit: number | null
}

/** An interval's figure in a measure is that of the worst route in use. Null: never known. */
export interface MeasureStats {
  mean: number | null
  p95: number | null
  worst: number | null
  /** Intervals above the limit; null without one. */
  outside: number | null
  /** Intervals in which a link in use had no reading of this measure. */
  unknown: number
}

export type ByMeasure<Value> = Partial<Record<Measure, Value>>
