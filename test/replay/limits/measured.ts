import { costSettingsSchema } from '@core/model/log'
import { summarise } from '@core/replay/analysis/summary'
import { buildTable } from '@core/replay/costs/table'
import { replayWhole } from '@core/replay/trials/replay-whole'
import { requestOf, topologyOf } from '../replay'

const UNITS = { latency: 'ms', loss: '%', utilisation: '%' }

/** For each measure, a function from the trial to the reading of each link. NaN is no reading. */
export function measuredTable(topology, trials: number, readings, units = UNITS) {
  const measures = Object.keys(readings)
  const series = measures.flatMap((measure) =>
    topology.links.map(({ id }, link) => ({
      name: id,
      measure,
      unit: units[measure],
      readings: Number.isNaN(readings[measure](0)[link]) ? 0 : trials
    }))
  )
  async function* chunks() {
    for (let trial = 0; trial < trials; trial++) {
      const row = measures.flatMap((measure) => readings[measure](trial))
      const present = [...row.keys()].filter((s) => !Number.isNaN(row[s]))
      yield {
        times: Float64Array.of(trial),
        runEnds: Uint32Array.of(present.length),
        series: Uint32Array.from(present),
        values: Float64Array.from(present, (s) => row[s])
      }
    }
  }
  const arcs = series.map((_, s) => 2 * (s % topology.links.length))
  const log = { file: { name: 'log', clock: 'step', options: {}, series }, arcs, chunks }
  return buildTable(topology, [log], costSettingsSchema.parse({}), { measure: measures[0] })
}

/** Today's route goes by B. Each argument of `by` is one route's whole reading, on its first link. */
export const DIAMOND = topologyOf('A-B B-D A-C:2 C-D:2 A-E:3 E-D:3')
export const by = (b: number, c: number, e: number, rest = 0) => [b, rest, c, rest, e, rest]
export const LATENCY = () => by(39, 15, 29, 1)

/** The first measure is minimised. */
export async function replayMeasured(
  trials: number,
  readings,
  { topology = DIAMOND, units = UNITS, edits = undefined, ...asked } = {}
) {
  const table = await measuredTable(topology, trials, readings, units)
  const request = requestOf({ question: { problem: 'path', from: 'A', to: 'D' }, ...asked })
  const scenario = edits ? { name: 'test', edits } : null
  const run = replayWhole({ topology, table, request, scenario }, () => {})
  const linksOf = (number: number) => run.environment.problem.describe(run.choice(number)).links
  return { ...run, result: summarise(run), played: Array.from(run.tracks[0].concept, linksOf) }
}
