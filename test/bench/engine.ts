import { execFileSync } from 'node:child_process'
import { createReadStream } from 'node:fs'
import { cpus } from 'node:os'
import { DEFAULT_LEARNERS } from '@core/model/question'
import { Pool } from '@main/engine/pool'
import Papa from 'papaparse'
import {
  milliseconds,
  openEngine,
  scratchFile,
  setupOf,
  sideBySide,
  table,
  WORKER_FILE,
  writeInputs
} from './measure'

/** From the file to a stored project, against the CSV library only splitting the file into cells. */
export async function importSpeed() {
  const rows = []
  for (const layout of ['wide', 'long']) {
    const inputs = await writeInputs({ nodes: 200, trials: 6000, layout })
    const alone = () =>
      milliseconds(
        () =>
          new Promise((complete) =>
            Papa.parse(createReadStream(inputs.costs, 'utf8'), {
              delimiter: ',',
              chunk() {},
              complete
            })
          )
      )
    let readings = 0
    const imported = async () => {
      const { engine, call, importFiles } = await openEngine(scratchFile('hedgerow'))
      const time = await milliseconds(() => importFiles(inputs))
      readings = (await call('network.get', { networkId: 1 })).logs[0].readings
      await engine.close()
      return time
    }
    const [library, ours] = await sideBySide(3, alone, imported)
    rows.push([layout, readings, library, ours, library / ours, readings / ours / 1000])
  }
  const head = ['Layout', 'Readings', 'Papa Parse (ms)', 'Import (ms)', 'Share of its speed']
  return table([...head, 'Million readings/s'], rows)
}

/** A default run, against the same tasks on the same threads with their output dropped. */
export async function loggingCost() {
  const { inputs, setup } = await setupOf({ trials: 20_000 }, { learners: DEFAULT_LEARNERS })
  const { engine, call, importFiles, createRun } = await openEngine(scratchFile('hedgerow'), 2)
  await importFiles(inputs)
  const pool = new Pool(WORKER_FILE, 2)
  const options = { signal: new AbortController().signal }
  const input = {
    setup,
    overview: await pool.run('overview', { setup, earlier: {} }, options),
    checkpoint: null
  }
  const [dropped, logged] = await sideBySide(
    3,
    () =>
      milliseconds(() =>
        Promise.all([
          ...DEFAULT_LEARNERS.map((_, learner) =>
            pool.run('learner', { ...input, learner }, options)
          ),
          pool.run('baselines', input, options)
        ])
      ),
    async () => {
      const run = await createRun(setup.request)
      return milliseconds(() => call('run.replay', run))
    }
  )
  await Promise.all([pool.close(), engine.close()])
  return table(
    ['Not logged (ms)', 'Logged (ms)', 'Added (%)'],
    [[dropped, logged, 100 * (logged / dropped - 1)]]
  )
}

/** Linux only. A pool of one thread would still have the other core for its compiler and SQLite. */
const useCores = (count: number) =>
  execFileSync('taskset', [
    '--all-tasks',
    '--pid',
    '--cpu-list',
    `0-${count - 1}`,
    `${process.pid}`
  ])

export async function threadGain() {
  const inputs = await writeInputs({ nodes: 20, trials: 2000 })
  const medium = await writeInputs({ nodes: 40, trials: 3000 })
  const long = await writeInputs({ nodes: 200, trials: 5000 })
  const request = { question: inputs.question, learners: [{ name: 'component-hedge' }] }
  const rates = [0.1, 0.3, 1, 3].map((eta) => ({ name: 'component-hedge', eta, share: 0.001 }))
  const studyOf =
    (study) =>
    async ({ call }) =>
      call('study.replay', { studyId: (await call('study.create', { networkId: 1, study })).id })
  const works = [
    [
      'Four learners',
      long,
      async ({ call, createRun }) =>
        call('run.replay', await createRun({ question: long.question, learners: rates }))
    ],
    ['Survey of pairs', inputs, studyOf({ kind: 'pairs', request })],
    [
      'Sweep of failures',
      medium,
      studyOf({ kind: 'failures', request: { ...request, question: medium.question } })
    ]
  ]
  const rows = []
  for (const [name, files, work] of works) {
    const timeOn = (cores: number) => async () => {
      useCores(cores)
      const opened = await openEngine(scratchFile('hedgerow'), cores)
      await opened.importFiles(files)
      const time = await milliseconds(() => work(opened))
      await opened.engine.close()
      return time
    }
    const [one, two] = await sideBySide(2, timeOn(1), timeOn(2))
    rows.push([name, one, two, one / two])
  }
  useCores(cpus().length)
  return table(['Work', 'One core (ms)', 'Two cores (ms)', 'Ratio'], rows)
}
