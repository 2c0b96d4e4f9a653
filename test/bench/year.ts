import { execFileSync } from 'node:child_process'
import { closeSync, openSync, readSync, statSync, writeFileSync } from 'node:fs'
import { DEFAULT_LEARNERS } from '@core/model/question'
import { milliseconds, openEngine, scratchFile, table, writeInputs } from './measure'

export const YEAR = 105_120

async function importAndRun({ project, ...inputs }) {
  const { engine, call, importFiles, createRun } = await openEngine(project)
  const imported = await milliseconds(() => importFiles(inputs))
  const request = { question: inputs.question, learners: DEFAULT_LEARNERS }
  const replayed = await milliseconds(async () => call('run.replay', await createRun(request)))

  const stopped = await createRun(request)
  const control = new AbortController()
  let asked = 0
  const onProgress = ({ done }) => {
    if (done < 0.02 || asked) return
    asked = performance.now()
    control.abort()
  }
  await call('run.replay', stopped, { signal: control.signal, onProgress }).catch(() => {})
  const cancelled = performance.now() - asked
  const [{ readings }] = (await call('network.get', { networkId: 1 })).logs
  await call('item.delete', { kind: 'run', id: stopped.runId })
  await engine.close()
  return { readings, imported, replayed, cancelled }
}

async function reopen({ project, trials }) {
  let opened
  const chart = () => opened.call('run.chart', { runId: 1, kind: 'cost', points: 2000 })
  const reopened = await milliseconds(async () => {
    opened = await openEngine(project)
    await chart()
  })
  const jumps = []
  for (let i = 1; i <= 40; i++) {
    const trial = Math.floor(((i * 0.618) % 1) * trials)
    jumps.push(await milliseconds(() => opened.call('run.trial', { runId: 1, learner: 0, trial })))
  }
  const zoom = await milliseconds(chart)
  await opened.engine.close()
  return { reopened, jump: Math.max(...jumps), zoom }
}

/** From opening the project to closing it, as the command line does. */
async function appendAndAsk({ project, costs }) {
  let next
  const appended = await milliseconds(async () => {
    const { engine, call } = await openEngine(project)
    const logs = [{ upload: engine.offer(costs), options: {} }]
    await call('import.append', { networkId: 1, logs })
    await call('network.catchUp', { networkId: 1 })
    next = await call('run.next', { runId: 1 })
    await engine.close()
  })
  return { appended, time: next.time }
}

/** The same question again, on the readings that the project holds. */
async function runAfresh({ project, question }) {
  const fresh = await milliseconds(async () => {
    const { engine, call, createRun } = await openEngine(project)
    await call('run.replay', await createRun({ question, learners: DEFAULT_LEARNERS }))
    await engine.close()
  })
  return { fresh }
}

/** Runs in a process of its own, so that the peak of memory is that step's alone. */
export async function yearStep(step: string, input: string) {
  const figures = await { importAndRun, reopen, appendAndAsk, runAfresh }[step](JSON.parse(input))
  return JSON.stringify({ ...figures, megabytes: process.resourceUsage().maxRSS / 1024 })
}

const inChild = (step: string, input: object) =>
  JSON.parse(
    execFileSync(process.execPath, [process.argv[1], 'step', step, JSON.stringify(input)], {
      encoding: 'utf8'
    })
  )

/** The last interval of a long CSV once more, so many intervals later. */
function laterInterval(costs: string, intervals: number) {
  const [head, end] = [Buffer.alloc(200), Buffer.alloc(2 ** 22)]
  const handle = openSync(costs, 'r')
  readSync(handle, head)
  readSync(handle, end, { position: statSync(costs).size - end.length })
  closeSync(handle)
  const lines = String(end).trim().split('\n')
  const [last] = lines.at(-1).split(',')
  const time = Date.parse(last) + intervals * 300_000
  const rows = lines
    .filter((line) => line.startsWith(last))
    .map((line) => line.replace(last, new Date(time).toISOString()))
  const file = scratchFile('csv')
  writeFileSync(file, [String(head).split('\n')[0], ...rows, ''].join('\n'))
  return { costs: file, time }
}

/** The median of five appends of one interval, each in a new process. */
function appendTime(project: string, costs: string) {
  const times = [1, 2, 3, 4, 5].map((intervals) => {
    const piece = laterInterval(costs, intervals)
    const { appended, time } = inChild('appendAndAsk', { project, costs: piece.costs })
    if (time !== piece.time + 300_000) throw new Error('The run did not take in the new interval')
    return appended
  })
  return times.sort((a, b) => a - b)[2]
}

/** A year of 5-minute readings from a long CSV, and a tenth of one. */
export async function yearOfReadings(topology?) {
  const columns = []
  for (const trials of [YEAR / 10, YEAR]) {
    const inputs = await writeInputs({ nodes: 160, topology, trials, layout: 'long' })
    const project = scratchFile('hedgerow')
    const first = inChild('importAndRun', { ...inputs, project })
    const second = inChild('reopen', { project, trials })
    const megabytes = statSync(project).size / 2 ** 20
    const appended = appendTime(project, inputs.costs)
    const { fresh } = inChild('runAfresh', { ...inputs, project })
    columns.push({
      Trials: trials.toLocaleString('en-US'),
      Readings: first.readings,
      'Import (s)': first.imported / 1000,
      'Default run (s)': first.replayed / 1000,
      'Peak memory of both (MB)': first.megabytes,
      'Cancel (ms)': first.cancelled,
      'Project file (MB)': megabytes,
      'Reopen, to the first chart (s)': second.reopened / 1000,
      'Peak memory when reopened (MB)': second.megabytes,
      'Slowest of 40 jumps to a trial (ms)': second.jump,
      'A chart of the whole log (ms)': second.zoom,
      'Reopen, and a fresh run (s)': fresh / 1000,
      'Reopen, append an interval, ask next (s)': appended / 1000,
      'Times quicker than the fresh run': fresh / appended
    })
  }
  const rows = Object.keys(columns[0]).map((name) => [name, ...columns.map((one) => one[name])])
  return table(['', 'A tenth', 'A year'], rows)
}
