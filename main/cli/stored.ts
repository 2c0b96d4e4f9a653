import type { AnalysisRecord, Network, RunDetail, RunRecord, StudyRecord, Work } from '@core/api'
import { InputError } from '@core/model/errors'
import type { RunResult } from '@core/model/results'
import { baselineOf } from '@core/model/rivals'
import { runDetail } from '@core/model/run-settings'
import { olderTopologyWarning } from '@core/model/topology-changes'
import { DEMANDS_CHANGED } from '@core/model/verdict'
import { formatCount, formatList } from '@core/model/wording'
import { Option, type Command } from 'commander'
import { printResult } from './run'
import { printAnalysis } from './support/analysis'
import { formatTable, print, printJson, tell, warn } from './support/output'
import { withSession, type Session, type Use } from './support/session'
import { count } from './support/values'
import { printStudy } from './sweep'

// The commands that work on what a project already holds.

type WorkRecord = RunRecord | StudyRecord | AnalysisRecord

interface StoredOptions {
  project: string
  threads?: number
  json?: boolean
  run?: number
  study?: number
  analysis?: number
  top?: number
}

const addWorkOptions = (command: Command): Command =>
  command
    .option('--run <id>', 'the run (default: the latest)', count)
    .addOption(new Option('--study <id>', 'a sweep or survey').argParser(count).conflicts('run'))
    .addOption(
      new Option('--analysis <id>', 'load, a plan or a learner of the whole network')
        .argParser(count)
        .conflicts(['run', 'study'])
    )
    .option('--top <count>', 'print only this many rows of a ranking', count)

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
  add(
    'list',
    "list a project's networks, files, scenarios, runs, studies and analyses",
    'read',
    list
  )
  addWorkOptions(add('show', 'print a stored result again', 'read', show))
  add(
    'resume',
    'finish every run, study and analysis that was stopped or is out of date',
    'write',
    async (session, options) => {
      for (const network of await networksOf(session)) await resumeWork(session, network)
      await list(session, options)
    }
  ).option('--threads <count>', 'worker threads (default: one for each core)', count)
  addWorkOptions(
    add(
      'rerun',
      'repeat a stored run, study or analysis on the network as it is now',
      'write',
      rerun
    )
  ).option('--threads <count>', 'worker threads (default: one for each core)', count)
}

export async function networksOf(session: Session): Promise<Network[]> {
  const { networks } = await session.call('project.info', {})
  return Promise.all(networks.map(({ id }) => session.call('network.get', { networkId: id })))
}

export async function resumeWork(
  session: Session,
  { runs, studies, analyses = [] }: Pick<Network, 'runs' | 'studies'> & Partial<Network>
): Promise<void> {
  for (const run of runs) {
    const { id, name, status, behind } = run
    if (status === 'done' && !behind) continue
    const { verdict } = await session.call('run.replay', { runId: id })
    tell(`${status === 'done' ? 'Continued' : 'Finished'} run ${id}, ${name}. ${verdict.headline}`)
    warn(olderWarnings(run))
  }
  for (const { id, name, status, behind } of studies) {
    const current = status === 'done' && !behind
    if (current && !(await session.call('study.get', { studyId: id })).superseded) continue
    await session.call('study.replay', { studyId: id })
    tell(`Finished study ${id}, ${name}.`)
  }
  for (const { id, name, status, behind } of analyses) {
    if (status === 'done' && !behind) continue
    await session.call('analysis.replay', { analysisId: id })
    tell(`Finished analysis ${id}, ${name}.`)
  }
  const older = Object.entries({ run: runs, study: studies, analysis: analyses }).flatMap(
    ([kind, all]) => all.flatMap(({ id, olderTopology }) => (olderTopology ? `${kind} ${id}` : []))
  )
  if (older.length > 0)
    tell(
      `These were made on an older topology, so they do not take in new readings or demands: ${formatList(older)}. "hedgerow rerun" asks a question again on the current topology.`
    )
}

export async function latestRun(session: Session): Promise<number> {
  const ids = (await networksOf(session)).flatMap(({ runs }) => runs.map(({ id }) => id))
  if (ids.length === 0) throw new InputError('the project has no run yet')
  const latest = Math.max(...ids)
  if (ids.length > 1) tell(`Using run ${latest}, the latest; --run picks another.`)
  return latest
}

export async function latestAnalysis(session: Session): Promise<number | undefined> {
  const ids = (await networksOf(session)).flatMap(({ analyses }) => analyses.map(({ id }) => id))
  if (ids.length === 0) return undefined
  const latest = Math.max(...ids)
  if (ids.length > 1) tell(`Using analysis ${latest}, the latest; --analysis picks another.`)
  return latest
}

/** What a command means when it names nothing, in a project that has analyses and no run. */
export async function loneAnalysis(session: Session): Promise<number | undefined> {
  const hasRuns = (await networksOf(session)).some(({ runs }) => runs.length > 0)
  return hasRuns ? undefined : latestAnalysis(session)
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

function stateOf({ status, behind, olderTopology }: WorkRecord): string {
  if (olderTopology) return `${status}, on an older topology`
  return status === 'done' && behind ? 'out of date' : status
}

/** What to say of work whose network has been updated since, and how to renew it. */
export function olderWarnings(record: WorkRecord): string[] {
  const kind = 'request' in record ? 'run' : 'study' in record ? 'study' : 'analysis'
  return record.olderTopology
    ? [`${olderTopologyWarning(kind)} "hedgerow rerun --${kind} ${record.id}" does that.`]
    : []
}

const adviceOf = ({ action, undecided }: RunRecord | AnalysisRecord): string =>
  undecided ? 'cannot tell' : (action ?? '')

function rowsOf(network: Network): string[][] {
  const { id, name, logs, demands, scenarios, runs, studies, analyses, clock, settings } = network
  const fileRow = (
    kind: string,
    file: { id: number; name: string; readings: number }
  ): string[] => [
    ...[`  ${kind} ${file.id}`, file.name],
    ...[formatCount(file.readings, 'reading'), '', '']
  ]
  return [
    [`network ${id}`, name, '', '', ''],
    ...logs.map((log) => fileRow('log', log)),
    ...(demands?.files ?? []).map((file) => fileRow('demands', file)),
    ...scenarios.map((scenario) => [`  scenario ${scenario.id}`, scenario.name, '', '', '']),
    ...runs.map((run) => [
      ...[`  run ${run.id}`, run.name, stateOf(run), adviceOf(run)],
      runDetail(run, runs, { clock: clock ?? 'step', timeZone: settings.timeZone })
    ]),
    ...studies.map((study) => [`  study ${study.id}`, study.name, stateOf(study), '', '']),
    ...analyses.map((one) => [`  analysis ${one.id}`, one.name, stateOf(one), adviceOf(one), ''])
  ]
}

async function list(session: Session, { json }: StoredOptions): Promise<void> {
  const networks = await networksOf(session)
  if (json) {
    const listed = networks.map((network) => {
      const { id, name, summary, logs, demands, scenarios, runs, studies, analyses } = network
      return { id, name, topology: summary, logs, demands, scenarios, runs, studies, analyses }
    })
    return printJson({ networks: listed })
  }
  const head = ['Item', 'Name', 'Status', 'Verdict', 'Differs by']
  print(formatTable(head, networks.flatMap(rowsOf), [0, 1, 2, 3, 4]))
}

async function show(session: Session, options: StoredOptions): Promise<void> {
  const partial = 'This result is not complete or not up to date; "hedgerow resume" finishes it.'
  const warningsOf = (record: WorkRecord): string[] => [
    ...olderWarnings(record),
    ...(record.status === 'done' && !record.behind ? [] : [partial])
  ]
  if (options.study !== undefined) return printStudy(session, options.study, warningsOf, options)
  const analysisId = options.analysis ?? (options.run ? undefined : await loneAnalysis(session))
  if (analysisId !== undefined) {
    const { result, ...record } = await session.call('analysis.get', { analysisId })
    if (result) return printAnalysis(result, warningsOf(record), options)
    throw new InputError(`analysis ${analysisId} is not finished; "hedgerow resume" finishes it`)
  }
  const run = await session.call('run.get', { runId: options.run ?? (await latestRun(session)) })
  const stale = run.demandsChanged ? [DEMANDS_CHANGED] : []
  printResult(finishedResult(run), [...warningsOf(run), ...stale], options.json)
}

/** The earlier work stays. */
async function rerun(session: Session, options: StoredOptions): Promise<void> {
  const { study: studyId, run } = options
  const analysisId =
    options.analysis ?? ((run ?? studyId) ? undefined : await loneAnalysis(session))
  const earlier: Work = studyId
    ? { kind: 'study', id: studyId }
    : analysisId
      ? { kind: 'analysis', id: analysisId }
      : { kind: 'run', id: run ?? (await latestRun(session)) }
  const { kind, id } = await askAgain(session, earlier)
  await show(session, { ...options, [kind]: id })
  tell(`Stored as ${kind} ${id} in ${options.project}.`)
}

async function askAgain(session: Session, { kind, id: earlier }: Work): Promise<Work> {
  if (kind === 'analysis') {
    const { networkId, name, analysis, scenario } = await session.call('analysis.get', {
      analysisId: earlier
    })
    const asked = { networkId, name, analysis, scenario: scenario ?? undefined }
    const { id } = await session.call('analysis.create', asked)
    await session.call('analysis.replay', { analysisId: id })
    return { kind, id }
  }
  if (kind === 'study') {
    const { networkId, name, study } = await session.call('study.get', { studyId: earlier })
    const { id } = await session.call('study.create', { networkId, name, study })
    await session.call('study.replay', { studyId: id })
    return { kind, id }
  }
  const { networkId, name, request, scenario, scenarioId } = await session.call('run.get', {
    runId: earlier
  })
  const asked = { networkId, name, request, scenario: scenario ?? undefined, scenarioId }
  const { id } = await session.call('run.create', asked)
  await session.call('run.replay', { runId: id })
  return { kind, id }
}
