import { execFileSync } from 'node:child_process'
import { existsSync, rmSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { executablePath } from '../support/chromium'
import { milliseconds, scratchFile, sideBySide, table, writeInputs } from './measure'
import { YEAR } from './year'

/** Runs a program that `npm run bench` has built in a checkout, and gives what it printed. */
const runIn = (checkout: string, program: 'main' | 'cli', ...words: string[]) =>
  execFileSync(process.execPath, [join(checkout, `out/bench/${program}.cjs`), ...words], {
    cwd: checkout,
    env: { ...process.env, HEDGEROW_BROWSER: executablePath },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['ignore', 'pipe', 'pipe']
  })

/** The table that a part of a checkout's own benchmark prints, with its header. */
function printedTable(checkout: string, part: string) {
  const printed = runIn(checkout, 'main', part)
  console.error(`${checkout}: ${printed}`)
  return printed
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .map((line) => line.slice(2, -2).split(' | '))
}

/** "under 50" counts as 50. */
const numberIn = (cell: string) => Number(cell.replace(/[^\d.]/g, ''))

function cellOf([head, ...rows]: string[][], start: string[], column: string) {
  const row = rows.find((cells) => start.every((cell, i) => cells[i] === cell))
  return numberIn(row[head.indexOf(column)])
}

async function year(checkouts: string[], topology) {
  const inputs = await writeInputs({ nodes: 160, topology, trials: YEAR, layout: 'long' })
  const figures = checkouts.map((checkout) => {
    const project = scratchFile('hedgerow')
    const step = (name: string) =>
      JSON.parse(
        runIn(checkout, 'main', 'step', name, JSON.stringify({ ...inputs, project, trials: YEAR }))
      )
    const { imported, replayed } = step('importAndRun')
    const { reopened, megabytes } = step('reopen')
    return {
      'Import a year (s)': imported / 1000,
      'Default run (s)': replayed / 1000,
      'Project file (MB)': statSync(project).size / 2 ** 20,
      'Reopen, to the first chart (s)': reopened / 1000,
      'Peak memory when reopened (MB)': megabytes
    }
  })
  rmSync(inputs.costs)
  return figures
}

/** Whole commands on 546 links and 500 intervals. */
async function commands(checkouts: string[]) {
  async function seconds(rounds: number, problem: string, ...words: string[]) {
    const { topology, costs, question } = await writeInputs({ nodes: 400, trials: 500, problem })
    const ends = problem === 'path' ? ['--from', question.from, '--to', question.to] : []
    const all = [...words, '--topology', topology, '--costs', costs, '--problem', problem, ...ends]
    const timers = checkouts.map((one) => () => milliseconds(() => runIn(one, 'cli', ...all)))
    return (await sideBySide(rounds, ...timers)).map((ms) => ms / 1000)
  }
  const hedge = ['run', '--learner', 'component-hedge', '--draws']
  const sweep = await seconds(1, 'path', 'sweep')
  const drawn = await seconds(2, 'tree', ...hedge, 'all')
  const undrawn = await seconds(2, 'tree', ...hedge, 'none')
  return checkouts.map((_, i) => ({
    'Sweep of failures (s)': sweep[i],
    'Trees, drawn in every interval (s)': drawn[i],
    'Trees, not drawn (s)': undrawn[i]
  }))
}

const overFloors = (checkouts: string[]) =>
  checkouts.map((checkout) => {
    const [imports, trials] = ['import', 'trials'].map((part) => printedTable(checkout, part))
    return {
      "Wide CSV, times Papa Parse's time": 1 / cellOf(imports, ['wide'], 'Share of its speed'),
      'Tree at 750 nodes, times the floor': cellOf(trials, ['tree', '750'], 'Ratio'),
      'Arborescence, times the floor': cellOf(trials, ['arborescence', '750'], 'Ratio')
    }
  })

const longestTasks = (checkouts: string[]) =>
  checkouts.map((checkout) => {
    const rows = printedTable(checkout, 'window').filter(([name]) => name.startsWith('Longest'))
    const times = rows.flatMap(([, ...cells]) => cells.map(numberIn))
    return { 'Longest task in the window (ms)': Math.max(...times) }
  })

/** This checkout beside another, taking turns on one machine. Less is better in every row. */
export async function againstRelease(topology, { against = '' }) {
  if (!against || !existsSync(join(against, 'out/bench/main.cjs')))
    throw new Error('Give --against a checkout in which "npm run bench" has been run.')
  const checkouts = [resolve(against), resolve('.')]
  const head = ['', 'The other checkout', 'This one', 'Times better']
  const rows = []
  for (const measure of [year, commands, overFloors, longestTasks]) {
    const [earlier, current] = await measure(checkouts, topology)
    for (const name of Object.keys(earlier))
      rows.push([name, earlier[name], current[name], earlier[name] / current[name]])
    console.error(`Measured so far:\n${table(head, rows)}\n`)
  }
  return table(head, rows)
}
