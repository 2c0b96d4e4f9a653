import type { Measure } from '../../model/measures'
import { choiceKey, type Choice } from '../problems/problem'

// A track is a table with one row a trial, kept as columns. NaN is "none": the trial could not be
// played, or nothing was drawn. A `figure` is the cost before it in the operator's unit.

/** A run with several measures or a limit has these columns once more for each: `figure:loss`. */
export const LEARNER_FIGURES = ['figure'] as const
export const BASELINE_FIGURES = [
  'static_figure',
  'best_fixed_figure',
  'clairvoyant_figure',
  'pinned_figure'
] as const
export type FigureColumn = (typeof LEARNER_FIGURES | typeof BASELINE_FIGURES)[number]

/** Its figures are of the worst route, in the measure's own unit. NaN is also "not known". */
export const columnIn = <Column extends string>(
  column: Column,
  measure: Measure
): `${Column}:${Measure}` => `${column}:${measure}`

export type MeasureColumns = Record<`${string}:${string}`, Float64Array>

export const LEARNER_COLUMNS = [
  /** Numbers of choices: what was deployed, and what the limits let through to the damper. */
  'concept',
  'proposed',
  /** 1 where it differs from what carried the traffic before, which at first is today's routing. */
  'changed',
  /** 1 where the last choice could no longer be played, or today's routing moved by itself. */
  'forced',
  'cost',
  'expected_cost',
  /** Of `cost`, or of `expected_cost` where nothing was drawn. */
  'figure',
  /** The part of `expected_cost` that rests on held readings. */
  'filled_cost',
  /** Both up to and including this trial. */
  'regret',
  'bound'
] as const
export type LearnerTrack = Record<(typeof LEARNER_COLUMNS)[number], Float64Array> & MeasureColumns

export const BASELINE_COLUMNS = [
  'static_cost',
  'static_figure',
  'best_fixed_cost',
  'best_fixed_figure',
  'clairvoyant_cost',
  'clairvoyant_figure',
  'pinned_cost',
  /** 1 where the best fixed choice had to fall back on today's routing. */
  'best_fixed_out',
  /** 1 where the baseline differs from the playable trial before. */
  'static_changed',
  'clairvoyant_changed'
] as const
export type BaselineTrack = Record<(typeof BASELINE_COLUMNS)[number], Float64Array> & MeasureColumns

/** Of a pin or a timetable that the verdict weighs. */
export const CANDIDATE_COLUMNS = [
  'cost',
  'figure',
  /** The slot of a timetable that is in force; 0 for a pin. */
  'slot',
  /** 1 where a link of the choice is down, so that it falls back or is repaired. */
  'down'
] as const
export type CandidateTrack = Record<(typeof CANDIDATE_COLUMNS)[number], Float64Array> &
  MeasureColumns

export function emptyTrack<Column extends string>(
  columns: readonly Column[],
  trials: number,
  measureColumns: string[] = []
): Record<Column, Float64Array> & MeasureColumns {
  return Object.fromEntries(
    [...columns, ...measureColumns].map((column) => [column, new Float64Array(trials).fill(NaN)])
  ) as Record<Column, Float64Array> & MeasureColumns
}

/** Does the same to every column. */
export const mapTrack = <Track extends Record<string, Float64Array>>(
  track: Track,
  change: (values: Float64Array) => Float64Array
): Track =>
  Object.fromEntries(
    Object.entries(track).map(([column, values]) => [column, change(values)])
  ) as Track

/** The baselines, with this candidate as their pin. */
export function withPinned(baselines: BaselineTrack, pin: CandidateTrack): BaselineTrack {
  const copied = Object.entries(pin).filter(([name]) => name === 'cost' || name.includes(':'))
  return {
    ...baselines,
    ...Object.fromEntries(copied.map(([name, all]) => [`pinned_${name}`, all]))
  }
}

export function countFinite(values: Float64Array): number {
  let count = 0
  for (let i = 0; i < values.length; i++) if (Number.isFinite(values[i])) count++
  return count
}

/** The sum of the entries that are not NaN. */
export function total(values: Float64Array): number {
  let sum = 0
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) sum += values[i]
  return sum
}

/** The regret up to each playable trial. One in which the rival has no price adds nothing. */
export function runningRegret(costs: Float64Array, rival: Float64Array): Float64Array {
  let regret = 0
  return costs.map((cost, trial) => {
    if (Number.isNaN(cost)) return NaN
    return Number.isNaN(rival[trial]) ? regret : (regret += cost - rival[trial])
  })
}

/** The cost of what was deployed, or the expected cost where nothing was drawn. */
export const deployedCost = (track: LearnerTrack): Float64Array =>
  track.cost.map((cost, trial) => (Number.isNaN(cost) ? track.expected_cost[trial] : cost))

/** The entries of the trials in which something could be played. */
export const whenPlayable = (
  values: Float64Array,
  { clairvoyant_cost: costs }: BaselineTrack,
  from = 0,
  until = Infinity
): Float64Array =>
  values.filter((_, trial) => trial >= from && trial < until && !Number.isNaN(costs[trial]))

/** 1 in each trial whose entry differs from the last that is known. */
export function changesOf(entries: Float64Array): Float64Array {
  let previous = NaN
  return entries.map((current) => {
    if (Number.isNaN(current)) return NaN
    const changed = current !== previous && !Number.isNaN(previous)
    previous = current
    return Number(changed)
  })
}

/** Numbers distinct choices from 0. */
export class ChoiceList {
  readonly choices: Choice[] = []
  private readonly byKey = new Map<string, number>()
  private readonly byIdentity = new WeakMap<Choice, number>()

  numberOf(choice: Choice): number {
    let number = this.byIdentity.get(choice)
    if (number !== undefined) return number
    const key = choiceKey(choice)
    number = this.byKey.get(key) ?? this.choices.push(choice) - 1
    this.byKey.set(key, number)
    this.byIdentity.set(choice, number)
    return number
  }
}
