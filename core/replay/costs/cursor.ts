import type { Measure } from '../../model/measures'
import { intervalAt } from './grid'
import { blankMemory, pollsUpTo, recall, type Reading } from './layer'
import type { ReadingTable } from './table'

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

/** `trial` may be anything from the table's `firstTrial` to the number of its trials. */
export function cursorAt(table: ReadingTable, trial: number): Cursor {
  const { grid } = table.layout
  const layers = table.layers.map((layer) => {
    const memory = recall(layer, table, trial - 1, blankMemory(layer.arcs.length))
    const arcs = Array.from(layer.arcs, (arc, column) => ({
      arc,
      value: Number.isNaN(memory.lastValue[column]) ? null : memory.lastValue[column],
      report: memory.lastReport[column],
      down: memory.down[column] === 1,
      firstPolls: pollsUpTo(layer, column, memory.lastReport[column])
    })).filter(({ report }) => report > -Infinity)
    return { measure: layer.measure, largest: layer.largest, arcs }
  })
  if (trial === 0) return { trial, time: -Number.MAX_VALUE, layers }
  // A shade early, as `intervalOf` takes a time on the boundary.
  const next = intervalAt(grid, table.times[trial - 1]) + 1 - 1e-9
  return { trial, time: grid.origin + next * grid.interval - grid.lead, layers }
}
