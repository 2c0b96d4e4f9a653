import type { Period } from '../../model/figures'
import { blankCells, blockOf, cellAt, offsetOf, type Cells } from './cells'
import { pollsUpTo, reportTime, type Layer } from './layer'
import type { ReadingTable } from './table'

/** One measure in the intervals at which it is polled, as the quality report judges it. */
export interface Polled {
  period: Period
  times: Float64Array
  layer: Layer
  /** One row for each of `times`, with the layer's columns. */
  cells: Cells
}

/** How many of the table's intervals usually lie between two polls of a layer's series. */
function strideOf(layer: Layer, interval: number): number {
  const gaps = Array.from(layer.arcs).flatMap((_, column) => {
    const polls = pollsUpTo(layer, column, Number.MAX_VALUE)
    return polls.slice(1).map((time, i) => time - polls[i])
  })
  const usual = Float64Array.from(gaps).sort()[(gaps.length - 1) >> 1] ?? interval
  return Math.max(1, Math.round(usual / interval))
}

/** An hourly measure beside one of every minute is complete with one reading an hour. */
export function polledOf(table: ReadingTable, layer: Layer): Polled {
  const { times, period: whole } = table
  const named = { ...whole, measure: layer.measure, unit: layer.unit }
  const stride = layer === table.layers[0] ? 1 : strideOf(layer, whole.interval)
  if (stride === 1) return { period: named, times, layer, cells: layer.cells }

  const interval = stride * whole.interval
  const first = layer.firstPolls.reduce((least, time) => Math.min(least, time))
  // Intervals are centred on the polls, so that one a little early or late keeps its own.
  const slotOf = (time: number): number => Math.round((time - first) / interval)
  const from = Math.min(0, Math.ceil((whole.start - first) / interval))
  const count = Math.max(0, Math.floor((whole.end - first) / interval)) - from + 1
  const starts = Float64Array.from({ length: count }, (_, i) => first + (from + i) * interval)
  const width = layer.arcs.length
  const cells = blankCells(count, width)
  times.forEach((start, row) => {
    for (let column = 0; column < width; column++) {
      const value = cellAt(layer.cells, row, column)
      if (Number.isNaN(value)) continue
      const time = reportTime(layer, row * width + column, start)
      const slot = Math.min(count - 1, slotOf(time) - from)
      if (slot >= 0) blockOf(cells, slot)[offsetOf(cells, slot) + column] = value
    }
  })
  const period = { ...named, interval, start: starts[0], end: starts[count - 1] }
  return { period, times: starts, layer, cells }
}
