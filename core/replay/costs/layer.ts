import type { Scale } from '../../model/layout'
import { MEASURES, type Measure } from '../../model/measures'
import { cellAt, type Cells } from './cells'
import { holdAfter, POLLS_LOOKED_AT, type HoldRule } from './holds'

/** A reading in its layer's unit. */
export interface Reading {
  value: number
  arc: number
  time: number
}

/** By column, what is remembered of the readings up to some trial. */
export interface Memory {
  /** The last reading that did not mean "down". NaN: none yet. */
  lastValue: Float64Array
  /** When it last reported (-Infinity: never), and whether that said "down". */
  lastReport: Float64Array
  down: Uint8Array
}

/** What is remembered of one arc that has reported. */
export interface Remembered {
  arc: number
  /** Null if it has only ever been down. */
  value: number | null
  report: number
  down: boolean
  firstPolls: number[]
}

/** All that the trials from `trial` on need of the earlier ones. It survives JSON. */
export interface Cursor {
  trial: number
  /** Readings before this time belong to the earlier trials, and a tail does not read them. */
  time: number
  layers: { measure: Measure; largest: Reading; arcs: Remembered[] }[]
}

/** How the series of all logs, one log after another, go into a layer. */
export interface Feed {
  /** By log: the position of its first series. */
  starts: number[]
  /** By series: its column, or -1, and the factor that brings it into the layer's unit. */
  columns: Int32Array
  factors: Float64Array
}

/** The mean readings of one measure, by trial and subject. */
export interface Layer extends Scale {
  /** Why its readings cannot be of its measure, and so cannot be replayed. */
  misread?: string
  /** What its columns stand for. */
  subject: 'arc'
  /** The arc of each column. */
  arcs: Int32Array
  /** One row a trial, from the table's `firstTrial` on. NaN is no reading, and Infinity is down. */
  cells: Cells
  feed: Feed
  /** By cell, row after row: how many intervals before its trial it was read. Null where all were read in it. */
  ages: Uint32Array | null
  /** What was known before the first row. */
  before: Memory
  /** By column: the different times at which its rows read 0. */
  zeros: Int32Array
  /** Of all readings that do not mean "down". */
  largest: Reading
  /** For each column, the times of its first `POLLS_LOOKED_AT` reports; Infinity for those to come. */
  firstPolls: Float64Array
  holdRule: HoldRule
  /** By column: how long its latest reading stands in. */
  holds: Float64Array
}

/** The rows of a table: the start of every trial, and the first that has cells. */
export interface Rows {
  times: Float64Array
  firstTrial: number
}

export const blankMemory = (width: number): Memory => ({
  lastValue: new Float64Array(width).fill(NaN),
  lastReport: new Float64Array(width).fill(-Infinity),
  down: new Uint8Array(width)
})

/** A reading at or above this means that the link is down. */
export const ceilingOf = ({ measure, full }: Pick<Scale, 'measure' | 'full'>): number =>
  MEASURES[measure].downWhenFull ? full : Infinity

/** When a cell of the trial that starts at `time` was read. */
export const reportTime = (
  { ages, holdRule }: Pick<Layer, 'ages' | 'holdRule'>,
  cell: number,
  time: number
): number => (ages ? time - ages[cell] * holdRule.interval : time)

export function pollsUpTo(
  { firstPolls }: Pick<Layer, 'firstPolls'>,
  column: number,
  time: number
): number[] {
  const polls: number[] = []
  for (let i = column * POLLS_LOOKED_AT; polls.length < POLLS_LOOKED_AT; i++) {
    if (firstPolls[i] > time) break
    polls.push(firstPolls[i])
  }
  return polls
}

/** How long the reading that a column reported at `time` stands in. */
export function holdOf(layer: Layer, column: number, time: number): number {
  const last = (column + 1) * POLLS_LOOKED_AT - 1
  let latest = last
  while (layer.firstPolls[latest] === Infinity && latest > last - POLLS_LOOKED_AT + 1) latest--
  if (layer.firstPolls[latest] <= time) return layer.holds[column]
  return holdAfter(pollsUpTo(layer, column, time), layer.holdRule)
}

/**
 * Fills `memory` as it is after `trial`, which may be the one before the first row. It looks back no
 * further than to a trial after which the memory is `known`.
 */
export function recall(
  layer: Layer,
  { times, firstTrial }: Rows,
  trial: number,
  memory: Memory,
  known = { trial: firstTrial - 1, memory: layer.before }
): Memory {
  const { cells } = layer
  if (trial < known.trial || trial >= firstTrial + cells.rows)
    throw new RangeError(`trial ${trial} lies outside the table's cells`)
  const { lastValue, lastReport, down } = memory
  const ceiling = ceilingOf(layer)
  lastReport.set(known.memory.lastReport)
  lastValue.set(known.memory.lastValue)
  down.set(known.memory.down)
  for (let column = 0; column < cells.width; column++) {
    let reported = false
    for (let t = trial; t > known.trial; t--) {
      const value = cellAt(cells, t - firstTrial, column)
      if (Number.isNaN(value)) continue
      if (!reported) {
        reported = true
        lastReport[column] = reportTime(layer, (t - firstTrial) * cells.width + column, times[t])
        down[column] = value < ceiling ? 0 : 1
      }
      if (value >= ceiling) continue
      lastValue[column] = value
      break
    }
  }
  return memory
}
