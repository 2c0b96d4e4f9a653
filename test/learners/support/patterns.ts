import { costSettingsSchema, type ReadingChunk } from '@core/model/log'
import { runRequestSchema, type LearnerSettings } from '@core/model/question'
import type { RunResult } from '@core/model/results'
import { arcName, arcsOf } from '@core/model/topology'
import { summarise } from '@core/replay/analysis/summary'
import { buildTable } from '@core/replay/costs/table'
import { replayWhole } from '@core/replay/trials/replay-whole'
import { synthesise, type Recipe } from '@core/synthetic/generate'

/** Replays learners over a generated log, without drawing. */
export async function replayPattern(
  recipe: Recipe,
  learners: LearnerSettings[]
): Promise<RunResult> {
  const { topology, question, costs } = synthesise(recipe)
  const arcs = arcsOf(topology)
  const series = arcs.map((arc) => ({ name: arcName(topology, arc), readings: 1, line: 1 }))
  async function* chunks(): AsyncIterable<ReadingChunk> {
    const model = costs()
    const row = new Float64Array(2 * topology.links.length)
    for (let trial = 0; trial < recipe.trials; trial++) {
      model(trial, row)
      yield {
        times: Float64Array.of(trial),
        runEnds: Uint32Array.of(arcs.length),
        series: Uint32Array.from(arcs.keys()),
        values: Float64Array.from(arcs, (arc) => row[arc])
      }
    }
  }
  const log = {
    file: { name: recipe.pattern, clock: 'step' as const, series, options: {} },
    arcs,
    chunks
  }
  const table = await buildTable(topology, [log], costSettingsSchema.parse({}))
  const request = runRequestSchema.parse({ question, learners, seed: recipe.seed, draws: 'none' })
  return summarise(replayWhole({ topology, table, request, scenario: null }, () => {}))
}
