import { isDeepStrictEqual } from 'node:util'
import { InputError } from '@core/model/errors'
import type { Comparison, Frontier, RunResult } from '@core/model/results'
import { wholeView } from '@core/replay/costs/pages'
import { compareRuns } from '@core/replay/scenarios/compare'
import { Environment } from '@core/replay/trials/environment'
import type { LearnerReplay } from '@core/replay/trials/learner-replay'
import type { Overview } from '@core/replay/trials/overview'
import { readCandidates } from '../store/candidate-pages'
import { readChoice, readChoices } from '../store/choices'
import { readOverview, readRun, type StoredRun } from '../store/runs'
import type { Database } from '../store/sqlite'
import { readTracks } from '../store/track-pages'
import { readCheckpoint } from '../store/trials'
import { progressReporter, type Call } from './call'
import { demandFilesOf, type Inputs } from './readings'
import { hasOtherDemands, revisionOf } from './records'
import { shownResult } from './shown-result'
import { viewTable } from './table-views'
import { resume, type LearnerInput } from './tasks'
import { networkOfWork } from './topologies'
import { comparedLoad, demandsIn } from './traffic/capacity'
import type { Workspace, FinishedRun } from './workspace'

export async function environmentOf(
  workspace: Workspace,
  inputs: Inputs,
  { request, scenario, basis }: Pick<StoredRun, 'request' | 'scenario' | 'basis'>,
  call: Call
): Promise<Environment> {
  const table = await workspace.table(inputs, basis, call)
  return new Environment({ topology: inputs.topology, table, request, scenario })
}

export function readBack(
  db: Database,
  record: StoredRun,
  environment: Environment,
  overview: Overview,
  view = wholeView(environment.setup.table)
): FinishedRun {
  const { id, request } = record
  return {
    ...{ record, environment, overview, view },
    ...readTracks(db, id, request.learners.length, environment.times.length),
    candidates: readCandidates(db, id, overview.candidates?.length ?? 0, environment.times.length),
    choice: (concept) => readChoice(db, concept)
  }
}

function loadFinishedRun(
  workspace: Workspace,
  record: StoredRun,
  { progress }: Call
): Promise<FinishedRun> {
  const { db } = workspace
  const { id } = record
  const revision = revisionOf(record.basis)
  const load = async (): Promise<FinishedRun> => {
    // Other calls share this load, so one caller's cancel must not end it.
    const call = { progress, signal: new AbortController().signal }
    const network = networkOfWork(workspace, record)
    const owner = { network: record.networkId, run: id }
    const view = await viewTable(workspace, network, record.basis, call, owner)
    const now = readRun(db, id)
    // It may have caught up while its readings were laid out.
    if (revisionOf(now.basis) !== revision) return finishedRun(workspace, { runId: id }, call)
    const { request, scenario } = record
    const environment = new Environment({
      topology: network.topology,
      table: view.table,
      request,
      scenario
    })
    return readBack(db, record, environment, readOverview(db, id), view)
  }
  return workspace.finishedRuns.memo(`${id}/${revision}`, { context: load })
}

/** Refuses a run that is not done, and a learner or trial that it does not have. */
export async function finishedRun(
  workspace: Workspace,
  { runId, learner = 0, trial = 0 }: { runId: number; learner?: number; trial?: number },
  call: Call
): Promise<FinishedRun> {
  const record = readRun(workspace.db, runId)
  if (record.action === null)
    throw new InputError(`the run "${record.name}" is not finished; resume it first`)
  const run = await loadFinishedRun(workspace, record, call)
  if (learner >= run.tracks.length) throw new InputError(`the run has no learner ${learner}`)
  if (trial >= run.environment.times.length)
    throw new InputError(`the run has no interval ${trial}`)
  return run
}

/** For work that goes through all of a run's trials, or hands them to another thread. */
export async function withWholeTable(
  workspace: Workspace,
  run: FinishedRun,
  call: Call
): Promise<FinishedRun> {
  const { record } = run
  if (!run.view.table.pageAt) return run
  const environment = await environmentOf(workspace, networkOfWork(workspace, record), record, call)
  return { ...run, environment, view: wholeView(environment.setup.table), viewed: undefined }
}

export const resultOf = ({ db }: Workspace, { record }: FinishedRun): RunResult =>
  shownResult(db, record.id) as RunResult

/** Only for two runs of one network that were judged against the demands that it has now. */
async function loadOf(
  workspace: Workspace,
  runs: FinishedRun[],
  call: Call
): Promise<Pick<Comparison, 'load'>> {
  const network = networkOfWork(workspace, runs[0].record)
  const today = { demands: demandFilesOf(network) }
  if (runs.some(({ record }) => hasOtherDemands(record.basis, today))) return {}
  const demands = await demandsIn(workspace, network, call)
  const settings = runs.map(({ environment }) => environment.setup)
  return demands ? { load: await comparedLoad(workspace, settings, demands, call) } : {}
}

/** A difference between such runs could as well come from the update as from their questions. */
export function checkSameTopology(...runs: FinishedRun[]): void {
  const [one, other] = runs.map(({ record }) => record)
  if (
    one.networkId === other.networkId &&
    one.basis.topologyVersion !== other.basis.topologyVersion
  )
    throw new InputError(
      'the network was updated between these two runs, so they cannot be compared; run the older one again'
    )
}

export async function comparisonOf(
  workspace: Workspace,
  ids: { baseline: number; other: number },
  call: Call
): Promise<Comparison> {
  const baseline = await finishedRun(workspace, { runId: ids.baseline }, call)
  const other = await finishedRun(workspace, { runId: ids.other }, call)
  checkSameTopology(baseline, other)
  const [one, two] = [baseline, other].map(({ record }) => [
    record.networkId,
    revisionOf({ ...record.basis, demands: undefined })
  ])
  return {
    // A loaded run keeps the name that it had then.
    baseline: { id: ids.baseline, name: readRun(workspace.db, ids.baseline).name },
    readDifferently: !isDeepStrictEqual(one, two),
    ...compareRuns(baseline, other),
    ...(await loadOf(workspace, [baseline, other], call))
  }
}

/** What it takes to bring a learner to `trial`, from the checkpoint before it. */
export function learnerInput(
  { db }: Workspace,
  { record, environment, overview }: FinishedRun,
  learner: number,
  trial: number
): LearnerInput {
  const checkpoint = readCheckpoint(db, record.id, learner, trial)
  return { setup: environment.setup, overview, learner, checkpoint }
}

/** As `learnerInput`, for another thread: it has the cells from the checkpoint to `trial`. */
export function portableLearnerInput(
  workspace: Workspace,
  run: FinishedRun,
  learner: number,
  trial: number
): LearnerInput {
  const input = learnerInput(workspace, run, learner, trial)
  const { trial: resumed = 0, entered = -1 } = input.checkpoint ?? {}
  const arrived = resumed - 1 - (run.record.request.damping.lag ?? 0)
  const from = Math.max(0, entered < 0 ? arrived : Math.min(arrived, entered))
  return { ...input, setup: { ...input.setup, table: run.view.between(from, trial + 1) } }
}

/** Playing forward goes on from the last trial viewed, rather than from a checkpoint each time. */
export function learnerAt(
  workspace: Workspace,
  run: FinishedRun,
  learner: number,
  trial: number
): LearnerReplay {
  const input = learnerInput(workspace, run, learner, trial)
  const last = run.viewed?.learner === learner ? run.viewed.replay : null
  const nearer = last && last.trial <= trial && last.trial >= (input.checkpoint?.trial ?? 0)
  const replay = nearer ? last : resume(input)
  replay.skipTo(trial)
  run.viewed = { learner, replay }
  return replay
}

export async function frontierFor(
  workspace: Workspace,
  run: FinishedRun,
  call: Call
): Promise<Frontier> {
  if (run.frontier) return run.frontier
  const { record, environment, overview, baselines, tracks } = await withWholeTable(
    workspace,
    run,
    call
  )
  const choices = readChoices(workspace.db, record.id)
  run.frontier = await workspace.pool.run(
    'frontier',
    { setup: environment.setup, overview, baselines, tracks, choices },
    {
      signal: call.signal,
      onProgress: progressReporter(call, 'Finding the best schedules in hindsight'),
      urgent: true
    }
  )
  return run.frontier
}
