import type { Network, RunDetail, RunRecord, StudyRecord } from '@core/api'
import { InputError } from '@core/model/errors'
import type { RunResult } from '@core/model/results'
import { baselineOf } from '@core/model/rivals'
import { runDetail } from '@core/model/run-settings'
import { formatCount } from '@core/model/wording'
import { Option, type Command } from 'commander'
import { printResult } from './run'
import { formatTable, print, printJson, tell } from './support/output'
import { withSession, type Session, type Use } from './support/session'
import { count } from './support/values'
import { printStudy } from './sweep'

// The commands that work on what a project already holds.

interface StoredOptions {
  project: string
  threads?: number
  json?: boolean
  run?: number
  study?: number
}

export function addStoredCommands(program: Command): void {
  const add = (
    name: string,
    description: string,
    use: Use,
    work: (session: Session, options: StoredOptions) => Promise<void>
  ): Command =>
    program
      .command(name)
      .description(description)
      .requiredOption('--project <file>', 'the project')
      .option('--json', 'print JSON')
      .action((options: StoredOptions) =>
        withSession(options, use, (session) => work(session, options))
      )
  add('list', "list a project's networks, logs, scenarios, runs and studies", 'read', list)
  add('show', 'print a stored result again', 'read', show)
    .option('--run <id>', 'the run (default: the latest)', count)
    .addOption(new Option('--study <id>', 'a sweep or survey').argParser(count).conflicts('run'))
  add(
    'resume',
    'finish every run, sweep and survey that was stopped or is out of date',
    'write',
    async (session, options) => {
      for (const network of await networksOf(session)) await resumeWork(session, network)
      await list(session, options)
    }
  ).option('--threads <count>', 'worker threads (default: one for each core)', count)
}

export async function networksOf(session: Session): Promise<Network[]> {
  const { networks } = await session.call('project.info', {})
  return Promise.all(networks.map(({ id }) => session.call('network.get', { networkId: id })))
}

export async function resumeWork(
  session: Session,
  { runs, studies }: Pick<Network, 'runs' | 'studies'>
): Promise<void> {
  for (const { id, name, status, behind } of runs) {
    if (status === 'done' && !behind) continue
    const { verdict } = await session.call('run.replay', { runId: id })
    tell(`${status === 'done' ? 'Continued' : 'Finished'} run ${id}, ${name}. ${verdict.headline}`)
  }
  for (const { id, name, status, behind } of studies) {
    const current = status === 'done' && !behind
    if (current && !(await session.call('study.get', { studyId: id })).superseded) continue
    await session.call('study.replay', { studyId: id })
    tell(`Finished study ${id}, ${name}.`)
  }
}

export async function latestRun(session: Session): Promise<number> {
  const ids = (await networksOf(session)).flatMap(({ runs }) => runs.map(({ id }) => id))
  if (ids.length === 0) throw new InputError('the project has no run yet')
  const latest = Math.max(...ids)
  if (ids.length > 1) tell(`Using run ${latest}, the latest; --run picks another.`)
  return latest
}

export function finishedResult({ id, result }: RunDetail): RunResult {
  if (!result) throw new InputError(`run ${id} is not finished; "hedgerow resume" finishes it`)
  return result
}

/** The learner of that label, or else the verdict's best. */
export function learnerOf({ learners, verdict }: RunResult, label?: string): number {
  const labels = learners.map((one) => one.label)
  const learner = label === undefined ? (verdict.adapt?.learner ?? 0) : labels.indexOf(label)
  if (learner < 0)
    throw new InputError(`the run has no learner "${label}"; it has ${labels.join(', ')}`)
  return learner
}

/** For a scenario's run, the finished run that asked the same without the edits. */
export async function ownBaseline(session: Session, runId: number): Promise<number | undefined> {
  const run = await session.call('run.get', { runId })
  const { runs } = await session.call('network.get', { networkId: run.networkId })
  const finished = runs.filter(
    ({ action, revision }) => action !== null && revision === run.revision
  )
  return baselineOf<RunRecord>(finished, run)?.id
}

const stateOf = ({ status, behind }: RunRecord | StudyRecord): string =>
  status === 'done' && behind ? 'out of date' : status

async function list(session: Session, { json }: StoredOptions): Promise<void> {
  const networks = await networksOf(session)
  if (json) {
    const listed = networks.map(({ id, name, summary, logs, scenarios, runs, studies }) => ({
      ...{ id, name, topology: summary, logs, scenarios, runs, studies }
    }))
    return printJson({ networks: listed })
  }
  const rows = networks.flatMap(({ id, name, logs, scenarios, runs, studies, clock, settings }) => [
    [`network ${id}`, name, '', '', ''],
    ...logs.map((log) => [
      `  log ${log.id}`,
      log.name,
      formatCount(log.readings, 'reading'),
      '',
      ''
    ]),
    ...scenarios.map((scenario) => [`  scenario ${scenario.id}`, scenario.name, '', '', '']),
    ...runs.map((run) => [
      `  run ${run.id}`,
      run.name,
      stateOf(run),
      run.undecided ? 'cannot tell' : (run.action ?? ''),
      runDetail(run, runs, { clock: clock ?? 'step', timeZone: settings.timeZone })
    ]),
    ...studies.map((study) => [`  study ${study.id}`, study.name, stateOf(study), '', ''])
  ])
  print(formatTable(['Item', 'Name', 'Status', 'Verdict', 'Differs by'], rows, [0, 1, 2, 3, 4]))
}

async function show(session: Session, options: StoredOptions): Promise<void> {
  const partial = 'This does not cover all there is to replay; "hedgerow resume" finishes it.'
  const warningsOf = ({ status, behind }: RunRecord | StudyRecord): string[] =>
    status === 'done' && !behind ? [] : [partial]
  if (options.study !== undefined) return printStudy(session, options.study, warningsOf, options)
  const run = await session.call('run.get', { runId: options.run ?? (await latestRun(session)) })
  printResult(finishedResult(run), warningsOf(run), options.json)
}
