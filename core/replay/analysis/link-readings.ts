import { isShare, MEASURES, type Measure } from '../../model/measures'
import type { LatestReadings, Line } from '../../model/results'
import { arcsOfLink, headOf, tailOf, type Topology } from '../../model/topology'
import type { Layer } from '../costs/layer'
import { LinkStates } from '../costs/link-states'
import { layerOf, type ReadingTable } from '../costs/table'
import { applyEdits } from '../scenarios/edits'

// What a log says of its links, before any question is asked.

/** The unit of limits, and the factor to it. Readings whose unit nobody has named keep none. */
function shownUnit({ measure, unit, unitSize }: Layer): { unit: string; factor: number } {
  const own = MEASURES[measure].unit
  return own && (unit || isShare(measure)) ? { unit: own, factor: unitSize } : { unit, factor: 1 }
}

/** One line for each direction. Without a measure, of the minimised one as the log writes it. */
export function historyLines(
  topology: Topology,
  table: ReadingTable,
  link: number,
  measure?: Measure
): Line[] {
  const layer = measure ? layerOf(table, measure) : table.layers[0]
  if (!layer) return []
  const { arcs, cells } = layer
  const factor = measure ? shownUnit(layer).factor : 1
  return arcsOfLink(topology, link)
    .filter((arc) => arcs.includes(arc))
    .map((arc, i) => {
      const column = arcs.indexOf(arc)
      const label = [tailOf, headOf].map((end) => topology.nodes[end(topology, arc)].id).join(' → ')
      const values = table.times
        .map((_, trial) => cells[trial * arcs.length + column] * factor)
        .map((value) => (value < Infinity ? value : NaN))
      return { key: `learner:${i}`, label, values }
    })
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
  return { time: table.times[last], measures }
}
