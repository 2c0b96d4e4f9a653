import { costSettingsSchema } from '@core/model/log'
import { runRequestSchema } from '@core/model/question'
import { summarise } from '@core/replay/analysis/summary'
import { checkCosts } from '@core/replay/costs/largest'
import { buildTable } from '@core/replay/costs/table'
import { replayWhole } from '@core/replay/trials/replay-whole'

/** Links are written "A-B" or "A>B", with an optional metric: "A-B:4". */
export function topologyOf(written: string) {
  const ids: string[] = []
  const indexOf = (id: string) => (ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1)
  const links = written.split(' ').map((word) => {
    const [id, metric = 1] = word.split(':')
    const [source, target] = id.split(/[->]/).map(indexOf)
    return { id, source, target, directed: id.includes('>'), metric: Number(metric) }
  })
  return { nodes: ids.map((id) => ({ id })), links }
}

/** One row of readings a trial, in the order of the links. NaN is no reading. */
export function tableOf(topology, rows: number[][], { times = undefined, ...settings } = {}) {
  const series = topology.links.map(({ id }) => ({ name: id, readings: 1, line: 1 }))
  const file = { name: 'log', clock: times ? 'timestamp' : 'step', series, options: {} }
  async function* chunks() {
    for (const [trial, row] of rows.entries()) {
      const present = [...row.keys()].filter((link) => !Number.isNaN(row[link]))
      yield {
        times: Float64Array.of(times?.[trial] ?? trial),
        runEnds: Uint32Array.of(present.length),
        series: Uint32Array.from(present),
        values: Float64Array.from(present, (link) => row[link])
      }
    }
  }
  const arcs = series.map((_, link) => 2 * link)
  return buildTable(topology, [{ file, arcs, chunks }], costSettingsSchema.parse(settings))
}

export const repeat = (count: number, row: number[]) => Array.from({ length: count }, () => row)

export const requestOf = (request = {}) =>
  runRequestSchema.parse({
    question: { problem: 'path', from: 'A', to: 'C' },
    learners: [{ name: 'follow', halfLife: 0 }],
    ...request
  })

/** The direct link A-C is today's route; the detour goes by B. */
export const TRIANGLE = topologyOf('A-C A-B B-C')

export async function replay(
  rows: number[][],
  { topology = TRIANGLE, edits = undefined, settings = {}, ...request } = {}
) {
  const table = await tableOf(topology, rows, settings)
  const scenario = edits ? { name: 'test', edits } : null
  checkCosts(topology, table, requestOf(request), edits)
  const replayed = replayWhole({ topology, table, request: requestOf(request), scenario }, () => {})
  const played = replayed.tracks.map(({ concept }) =>
    Array.from(concept, (number) =>
      Number.isNaN(number)
        ? null
        : replayed.environment.problem.describe(replayed.choice(number)).links.join(' ')
    )
  )
  return { ...replayed, played, result: summarise(replayed) }
}
