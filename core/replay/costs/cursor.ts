import { intervalAt } from './grid'
import { blankMemory, pollsUpTo, recall, type Cursor } from './layer'
import type { ReadingTable } from './table'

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
