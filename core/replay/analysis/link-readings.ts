import { isShare, MEASURES, type Measure } from '../../model/measures'
import type { Chart, LatestReadings } from '../../model/results'
import { arcsOfLink, headOf, tailOf, type Topology } from '../../model/topology'
import type { Layer } from '../costs/layer'
import { LinkStates } from '../costs/link-states'
import type { TableView } from '../costs/pages'
import { layerOf, type ReadingTable } from '../costs/table'
import { applyEdits } from '../scenarios/edits'
import { reduceChart, rowsInSpan, type Span } from './charts'

// What a log says of its links, before any question is asked.

/** The unit of limits, and the factor to it. Readings whose unit nobody has named keep none. */
function shownUnit({ measure, unit, unitSize }: Layer): { unit: string; factor: number } {
  const own = MEASURES[measure].unit
  return own && (unit || isShare(measure)) ? { unit: own, factor: unitSize } : { unit, factor: 1 }
}

/** Building so many cells' worth of a table's rows takes some hundredths of a second. */
const CELLS_BETWEEN_PAUSES = 2 ** 21

/**
 * One line for each direction. Without a measure, of the minimised one as the log writes it. `pause`
 * lets other calls in while a long span is read.
 */
export async function linkHistory(
  topology: Topology,
  view: TableView,
  { link, measure, span }: { link: number; measure?: Measure; span: Span },
  pause: () => Promise<void>
): Promise<Chart> {
  const { table } = view
  const { first, count } = rowsInSpan(table.times, span)
  const times = table.times.subarray(first, first + count)
  const layer = measure ? layerOf(table, measure) : table.layers[0]
  const arcs = arcsOfLink(topology, link).filter((arc) => layer?.arcs.includes(arc))
  if (!layer || arcs.length === 0) return reduceChart({ times, lines: [] }, span)

  const lines = arcs.map((arc, i) => ({
    key: `learner:${i}`,
    label: [tailOf, headOf].map((end) => topology.nodes[end(topology, arc)].id).join(' → '),
    values: new Float64Array(count)
  }))
  const columns = arcs.map((arc) => layer.arcs.indexOf(arc))
  const factor = measure ? shownUnit(layer).factor : 1
  const shown = (value: number): number => (value * factor < Infinity ? value * factor : NaN)
  const step = Math.ceil(CELLS_BETWEEN_PAUSES / layer.arcs.length)
  for (let row = 0; row < count; row += step) {
    if (row > 0) await pause()
    view
      .columns(layer, columns, first + row, first + Math.min(count, row + step))
      .forEach((values, i) => lines[i].values.set(values.map(shown), row))
  }
  return reduceChart({ times, lines }, span)
}

export function latestReadings(topology: Topology, table: ReadingTable): LatestReadings {
  const last = table.times.length - 1
  const states = new LinkStates(table, applyEdits(topology, []))
  states.seek(last)
  const measures = table.layers.map((layer) => {
    const { unit, factor } = shownUnit(layer)
    const readings = states
      .readingsOf(layer.measure)
      .map((reading, arc) => (states.down[arc] ? Infinity : reading * factor))
    return { measure: layer.measure, unit, loggedUnit: layer.unit, readings }
  })
  return { time: table.times[last], period: table.period, measures }
}
