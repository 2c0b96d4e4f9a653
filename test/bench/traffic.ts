import { largestMagnitude } from '@core/choices/parts/vectors'
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { matrixOf } from '@core/model/demands'
import { DEFAULT_STEPS, NetworkLearner } from '@core/traffic/learning/learner'
import { PeakProgram } from '@core/traffic/optimum/program'
import { UsableArcs } from '@core/traffic/optimum/usable-arcs'
import { trafficOf } from '@core/traffic/traffic'
import { loadHighs } from '@main/engine/traffic/highs'
import { filesOf, gravityNetwork } from '../traffic/synthetic'
import { milliseconds, openEngine, scratchFile, sideBySide, table } from './measure'

const WORKS = [
  { words: 'load', goal: 2, analysis: { kind: 'load' } },
  { words: 'load --failures', goal: 60, analysis: { kind: 'load', failures: true } },
  {
    words: 'plan --by policies --changes 1000',
    goal: 20,
    analysis: { kind: 'plan', by: 'policies', changes: 1000 }
  }
]

/** Loaded before the command line, to tell what its whole process used. */
const REPORTER = `process.on('exit', () => {
  if (require('node:worker_threads').isMainThread)
    require('node:fs').writeFileSync(process.env.USAGE_FILE, JSON.stringify(process.resourceUsage()))
})`

function written(extension: string, text: string) {
  const file = scratchFile(extension)
  writeFileSync(file, text)
  return file
}

/** As large as the Rocketfuel map of AS 1239: 315 nodes, about 950 links and 99,000 demands. */
function syntheticFiles() {
  const files = filesOf(gravityNetwork({ nodes: 315, degree: 3, matrices: 1 }))
  return {
    topology: written('csv', files['topology.csv']),
    demands: written('csv', files['demands.csv'])
  }
}

/** The whole command, from starting Node to its end. */
async function timeCommand(words: string, { topology, demands }) {
  const usageFile = scratchFile('json')
  const args = [...words.split(' '), '--topology', topology, '--demands', demands, '--json']
  const elapsed = await milliseconds(() =>
    execFileSync(
      process.execPath,
      ['--require', written('cjs', REPORTER), join(__dirname, 'cli.cjs'), ...args],
      { env: { ...process.env, USAGE_FILE: usageFile }, stdio: ['ignore', 'ignore', 'pipe'] }
    )
  )
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usageFile, 'utf8'))
  const cores = (userCPUTime + systemCPUTime) / 1000 / elapsed
  return { elapsed, cores, megabytes: maxRSS / 1024 }
}

/** The longest wait for progress in a whole analysis. Then, cancelled part of the way, the time until all threads rest. */
async function responsiveness(analysis, { topology, demands }) {
  const { engine, call } = await openEngine(scratchFile('hedgerow'))
  const uploads = { topology: engine.offer(topology), demands: [{ upload: engine.offer(demands) }] }
  const draft = await call('import.read', { ...uploads, logs: [] })
  await call('import.commit', { draftId: draft.id, mapping: {}, settings: {} })
  const [whole, stopped] = [
    await call('analysis.create', { networkId: 1, analysis }),
    await call('analysis.create', { networkId: 1, analysis })
  ]
  const heard = [performance.now()]
  const onProgress = () => heard.push(performance.now())
  await call('analysis.replay', { analysisId: whole.id }, { onProgress })
  onProgress()
  const silence = Math.max(...heard.slice(1).map((time, i) => time - heard[i]))

  const control = new AbortController()
  let asked = 0
  const cancelSoon = ({ done }) => {
    if (done < 0.1 || asked) return
    asked = performance.now()
    control.abort()
  }
  const options = { signal: control.signal, onProgress: cancelSoon }
  await call('analysis.replay', { analysisId: stopped.id }, options).catch((error) => {
    if (!asked) throw error
  })
  await untilIdle()
  const cancel = asked ? performance.now() - asked : 'over too soon'
  await engine.close()
  return { silence, cancel }
}

async function untilIdle(pause = 10) {
  for (;;) {
    const before = process.cpuUsage()
    await setTimeout(pause)
    const { user, system } = process.cpuUsage(before)
    if ((user + system) / 1000 < pause / 4) return
  }
}

/** One large matrix: the given topology and demands, or else synthetic ones. */
export async function trafficTimes(_, { topology, demands }) {
  if (demands && !topology) throw new Error('--demands needs its --topology')
  const files = demands ? { topology, demands } : syntheticFiles()
  const rows = []
  for (const { words, goal, analysis } of WORKS) {
    const runs = [await timeCommand(words, files), await timeCommand(words, files)]
    const [{ elapsed, cores }] = runs.toSorted((one, other) => one.elapsed - other.elapsed)
    const megabytes = Math.max(...runs.map((run) => run.megabytes))
    const { silence, cancel } = await responsiveness(analysis, files)
    rows.push([`\`${words}\``, goal, elapsed / 1000, cores, megabytes, silence, cancel])
  }
  const costs = ['Time (s)', 'Cores busy', 'Peak memory (MB)']
  return table(['Command', 'Goal (s)', ...costs, 'Longest silence (ms)', 'Cancel (ms)'], rows)
}

const MATRICES = 100
const SOLVED_AFRESH = 10
const idle = () => {}

/** On one thread and the same matrices: the learner, and HiGHS afresh and from the last matrix's basis. */
export async function learningTimes() {
  const highs = await loadHighs()
  const rows = []
  for (const nodes of [12, 40, 100]) {
    const { topology, demands } = gravityNetwork({ nodes, matrices: MATRICES })
    const traffic = trafficOf(topology, demands)
    const ways = new UsableArcs(traffic, traffic.epochs[0])
    const matrices = Array.from(demands.times, (_, matrix) => matrixOf(demands, matrix))
    const meanTime = async (some, work) =>
      (await milliseconds(() => some.forEach(work))) / some.length
    const [learnt, best] = [[], []]
    const learning =
      (steps, peaks = []) =>
      () => {
        const learner = new NetworkLearner(ways, { steps })
        return meanTime(
          matrices,
          (rates, t) => (peaks[t] = largestMagnitude(learner.play(rates, idle)))
        )
      }
    const [step, matrix, afresh, warm] = await sideBySide(
      3,
      learning(1),
      learning(DEFAULT_STEPS, learnt),
      () =>
        meanTime(matrices.slice(0, SOLVED_AFRESH), (rates) => {
          const program = new PeakProgram(highs, ways)
          program.solve(rates, idle)
          program.dispose()
        }),
      async () => {
        const program = new PeakProgram(highs, ways)
        program.solve(matrices[1], idle)
        const time = await meanTime(
          matrices,
          (rates, t) => (best[t] = program.solve(rates, idle).peak)
        )
        program.dispose()
        return time
      }
    )
    const later = (peaks) => peaks.slice(MATRICES / 2).reduce((sum, peak) => sum + peak)
    const size = [`${nodes}`, `${topology.links.length}`]
    rows.push([
      ...size,
      step,
      matrix,
      afresh,
      warm,
      afresh / step,
      warm / step,
      later(learnt) / later(best)
    ])
  }
  const learner = ['One step (ms)', `A matrix, ${DEFAULT_STEPS} steps (ms)`]
  const solver = ['HiGHS afresh (ms)', 'HiGHS warm (ms)', 'Afresh over a step', 'Warm over a step']
  return table(['Nodes', 'Links', ...learner, ...solver, 'Peak over the optimum'], rows)
}
