import { costSettingsSchema } from '@core/model/log'
import { LinkStates } from '@core/replay/costs/link-states'
import { buildTable } from '@core/replay/costs/table'
import { applyEdits } from '@core/replay/scenarios/edits'
import { topologyOf } from './replay'

export const LINE = topologyOf('A-B B-C C-D')

/** A log of steps. Each series gives its `values` from step `from` on; NaN is no reading. */
export function logOf(name: string, ...columns) {
  const series = columns.map(({ link = 0, measure, unit, field, values }) => ({
    ...{ name: LINE.links[link].id, measure, unit, field, line: 1 },
    readings: values.filter((value) => !Number.isNaN(value)).length
  }))
  async function* chunks() {
    for (const [s, { values, from = 0 }] of columns.entries()) {
      const present = [...values.keys()].filter((t) => !Number.isNaN(values[t]))
      yield {
        times: Float64Array.from(present, (t) => from + t),
        runEnds: Uint32Array.from(present, (_, i) => i + 1),
        series: Uint32Array.from(present, () => s),
        values: Float64Array.from(present, (t) => values[t])
      }
    }
  }
  const arcs = columns.map(({ link = 0, reverse = false }) => 2 * link + Number(reverse))
  return {
    file: { name, clock: 'step', series, options: { roles: { picked: 'value' } } },
    arcs,
    chunks
  }
}

export const layOut = (logs, { asked, layout, topology = LINE, ...settings } = {}) =>
  buildTable(topology, logs, costSettingsSchema.parse(settings), { measure: asked, layout })

/** Gives only the chunks that reach into a span, as a project does. */
export async function storedChunks(logs) {
  const stored = logs.map(() => [])
  for (const [i, log] of logs.entries())
    for await (const one of log.chunks(true)) stored[i].push(one)
  return (log, { from, to }) =>
    stored[log].filter(({ times }) => Math.max(...times) >= from && Math.min(...times) <= to)
}

export const statesOf = (table, edits = []) => new LinkStates(table, applyEdits(LINE, edits))

/** One letter a trial for the first link: up, down or unmeasured (?). */
export function service(table, edits = [], arc = 0) {
  const states = statesOf(table, edits)
  return Array.from(table.times, (_, trial) => {
    states.seek(trial)
    return states.up[arc] ? 'u' : states.down[arc] ? 'd' : '?'
  }).join('')
}

export const flatCells = ({ cells }) => cells.blocks.flatMap((block) => [...block])

export const cellsOf = ({ layers }) =>
  Object.fromEntries(layers.map((layer) => [layer.measure, flatCells(layer)]))
