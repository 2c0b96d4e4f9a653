import { createWriteStream, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { matchSeries } from '@core/formats/costs/match'
import { readLog } from '@core/formats/costs/read-log'
import { readTopology } from '@core/formats/topology/read-topology'
import { costSettingsSchema } from '@core/model/log'
import { runRequestSchema } from '@core/model/question'
import { buildTable } from '@core/replay/costs/table'
import { bytesOfFile, textOf } from '@main/files/text-source'
import { Client } from '@core/rpc/client'
import { generate } from '@core/synthetic/generate'
import { Engine } from '@main/engine/engine'

export const WORKER_FILE = join(__dirname, 'worker.cjs')

const folder = mkdtempSync(join(tmpdir(), 'hedgerow-bench-'))
process.on('exit', () => rmSync(folder, { recursive: true, force: true }))
let files = 0
export const scratchFile = (extension: string) => join(folder, `${++files}.${extension}`)

export async function milliseconds(work: () => unknown) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The least time of each piece of work, taking turns so that all meet the same machine. */
export async function sideBySide(rounds: number, ...works: (() => Promise<number>)[]) {
  const least = works.map(() => Infinity)
  for (let round = 0; round < rounds; round++)
    for (const [i, work] of works.entries()) least[i] = Math.min(least[i], await work())
  return least
}

export const figure = (value: number) => Number(value.toPrecision(3)).toLocaleString('en-US')

export function table(head: string[], rows: (string | number)[][]) {
  const line = (cells) =>
    `| ${cells.map((c) => (typeof c === 'number' ? figure(c) : c)).join(' | ')} |`
  return [head, head.map(() => '---'), ...rows].map(line).join('\n')
}

export async function writeInputs(recipe) {
  const { question, topologyCsv, costsCsv } = generate({
    ...{ pattern: 'daily', problem: 'path', nodes: 40, seed: 1 },
    ...recipe
  })
  const [topology, costs] = [scratchFile('csv'), scratchFile('csv')]
  writeFileSync(topology, topologyCsv)
  await pipeline(costsCsv(), createWriteStream(costs))
  return { topology, costs, question }
}

export async function openEngine(file: string, threads?: number) {
  const engine = new Engine({ workerFile: WORKER_FILE, threads })
  await engine.open(file, { create: true })
  const client = new Client()
  client.connect(engine.connect((reply) => client.receive(reply)).receive)
  const call = client.call.bind(client)
  async function importFiles({ topology, costs }) {
    const logs = [{ upload: engine.offer(costs), options: {} }]
    const draft = await call('import.read', { topology: engine.offer(topology), logs })
    await call('import.commit', { draftId: draft.id, mapping: {}, settings: {} })
  }
  const createRun = async (request) => ({
    runId: (await call('run.create', { networkId: 1, request })).id
  })
  return { engine, call, importFiles, createRun }
}

/** The setup of a generated run, for work that bypasses the engine. */
export async function setupOf(recipe, request) {
  const inputs = await writeInputs(recipe)
  const { topology } = await readTopology(textOf(bytesOfFile(inputs.topology)))
  const chunks = []
  const file = await readLog(textOf(bytesOfFile(inputs.costs)), {}, (chunk) =>
    chunks.push(structuredClone(chunk))
  )
  const arcs = matchSeries(topology, file.series, { links: {} }).map(({ arc }) => arc)
  const log = { file, arcs, chunks: () => Readable.from(chunks) }
  const table = await buildTable(topology, [log], costSettingsSchema.parse({}))
  const checked = runRequestSchema.parse({ question: inputs.question, ...request })
  return { inputs, setup: { topology, table, request: checked, scenario: null } }
}
