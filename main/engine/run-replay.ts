import type { Results } from '@core/api'
import { InputError } from '@core/model/errors'
import type { RunResult } from '@core/model/results'
import { mustStartAfresh } from '@core/replay/trials/overview'
import { hasItem } from '../store/rows'
import { listRuns, readOverview, readRun, type StoredRun } from '../store/runs'
import { readCheckpoint, rewindLearner } from '../store/trials'
import type { Call } from './call'
import { planCatchUp } from './catch-up'
import { environmentOf } from './finished-run'
import { lacksReadings, nextOfRun, qualityWarnings } from './judge-run'
import { computeOverview } from './prepare-run'
import { demandFilesOf } from './readings'
import { endPass, replayPass, type RunPass } from './run-pass'
import { shownResult } from './shown-result'
import { isOnOlderTopology, networkOfWork } from './topologies'
import type { Workspace } from './workspace'
import { WriteBatch } from './write-queue'

const LEFT_BEHIND =
  'it was made on an older topology, so it takes in no new readings and gives no advice; run it again'

/** From where each learner last stopped. */
async function planResume(workspace: Workspace, begun: StoredRun, call: Call): Promise<RunPass> {
  const { db } = workspace
  const network = networkOfWork(workspace, begun)
  // No trial rests on the demands, so the verdict can take those of today.
  const run = { ...begun, basis: { ...begun.basis, demands: demandFilesOf(network) } }
  const environment = await environmentOf(workspace, network, run, call)
  const stored = readOverview(db, run.id)
  const afresh = mustStartAfresh(stored, run.scenario)
  if (afresh)
    await workspace.writes.commit(call.signal, () =>
      run.request.learners.forEach((_, learner) => rewindLearner(db, { run: run.id, learner }, 0))
    )
  const checkpoints = run.request.learners.map((_, learner) =>
    readCheckpoint(db, run.id, learner, environment.times.length)
  )
  const settledFrom = Math.max(...checkpoints.map((checkpoint) => checkpoint?.trial ?? 0))
  // An overview of an earlier format has no candidates for the verdict.
  const overview =
    stored.candidates && !afresh
      ? stored
      : await computeOverview(
          workspace,
          environment,
          { fixed: afresh ? undefined : stored, settledFrom },
          call
        )
  const quality = (): Promise<string[]> =>
    qualityWarnings(workspace, run, environment.setup.table, call)
  return { run, environment, overview, checkpoints, quality, late: null }
}

/** Stores as it goes, so that a stop loses little. */
async function finish(workspace: Workspace, run: StoredRun, call: Call): Promise<void> {
  const pass = await planResume(workspace, run, call)
  const batch = new WriteBatch(workspace.writes, call.signal)
  const end = await replayPass(workspace, pass, (rows, write) => batch.add(rows, write), call)
  await batch.commit()
  await workspace.writes.commit(call.signal, () => endPass(workspace, pass, end))
}

/** Stores all at once, so that until then, and after a crash, the run is whole as it was. */
async function catchUp(workspace: Workspace, run: StoredRun, call: Call): Promise<void> {
  workspace.pool.warmUp(run.request.learners.length + 1)
  const pass = await planCatchUp(workspace, run, call)
  const writes: (() => void)[] = []
  const end = await replayPass(workspace, pass, (_, write) => writes.push(write), call)
  await workspace.writes.commit(call.signal, () => {
    const settled = pass.overview.settled?.scan.trial
    pass.checkpoints.forEach((checkpoint, learner) =>
      rewindLearner(workspace.db, { run: run.id, learner }, checkpoint?.trial ?? 0, settled)
    )
    writes.forEach((write) => write())
    endPass(workspace, pass, end)
  })
  workspace.removed()
}

export async function replayRun(workspace: Workspace, id: number, call: Call): Promise<RunResult> {
  const { db } = workspace
  if (readRun(db, id).action === null) await finish(workspace, readRun(db, id), call)
  while (lacksReadings(workspace, readRun(db, id))) await catchUp(workspace, readRun(db, id), call)
  // Read back, so that a fresh result is to the byte what a reopened project gives.
  return shownResult(db, id) as RunResult
}

/** A run that cannot go on does not hold up the others. */
export async function catchUpRuns(
  workspace: Workspace,
  networkId: number,
  call: Call
): Promise<Results['network.catchUp']> {
  const { db, replays } = workspace
  const outcome: Results['network.catchUp'] = { advice: [], failed: [] }
  for (const run of listRuns(db, workspace.network(networkId).id)) {
    const { id, name, action } = run
    if (action === null) continue
    if (isOnOlderTopology(workspace, run)) {
      outcome.failed.push({ runId: id, name, reason: LEFT_BEHIND })
      continue
    }
    const work = { kind: 'run' as const, id, networkId }
    try {
      while (replays.isRunning(work)) await replays.ended(work, call.signal)
      if (lacksReadings(workspace, readRun(db, id)))
        await replays.run(work, call, (own) => replayRun(workspace, id, own))
      outcome.advice.push(await nextOfRun(workspace, { runId: id }, call))
    } catch (error) {
      if (!call.signal.aborted && !hasItem(db, 'run', id)) continue
      if (!(error instanceof InputError)) throw error
      outcome.failed.push({ runId: id, name, reason: error.message })
    }
  }
  return outcome
}
