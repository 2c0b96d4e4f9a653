import type { Results } from '@core/api'
import { InputError } from '@core/model/errors'
import type { RunRequest } from '@core/model/question'
import type { RunResult } from '@core/model/results'
import type { Scenario } from '@core/model/scenario'
import { checkCosts } from '@core/replay/costs/largest'
import { applyEdits } from '@core/replay/scenarios/edits'
import { checkEditsFit } from '@core/replay/scenarios/fit'
import type { Overview } from '@core/replay/trials/overview'
import { checkLearners } from '@core/replay/trials/request'
import { checkTopologySize } from '@core/replay/trials/size'
import { Stage } from '@core/replay/trials/stage'
import {
  listRuns,
  readOverview,
  readResult,
  readRun,
  saveResult,
  saveRun,
  type Basis,
  type StoredRun
} from '../store/runs'
import { hasBaselines, readCheckpoint, saveBaselines, saveBlock } from '../store/trials'
import { tickOf, type Call } from './call'
import { loadFinishedRun, stageOf } from './finished-run'
import { inputWarnings, judgeRun, nextOfRun } from './judge-run'
import { basisOf, tableKey, type Inputs } from './readings'
import { isBehind } from './records'
import type { Workspace } from './workspace'
import { WriteBatch } from './write-queue'

/** Refuses a question that cannot be asked of these inputs. Stores nothing. */
export async function poseRun(
  workspace: Workspace,
  inputs: Inputs,
  run: { request: RunRequest; scenario: Scenario | null; basis: Basis },
  call: Call
): Promise<{ stage: Stage; overview: Overview }> {
  checkLearners(run.request)
  checkTopologySize(applyEdits(inputs.topology, run.scenario?.edits ?? []).topology, run.request)
  const stage = await stageOf(workspace, inputs, run, call)
  checkCosts(inputs.topology, stage.setting.table, run.request, run.scenario?.edits)
  checkEditsFit(run.scenario?.edits ?? [], stage.setting.table)
  const key = tableKey(inputs, run.basis) + JSON.stringify([run.request, run.scenario])
  if (workspace.lastOverview?.key === key) return { stage, ...workspace.lastOverview }
  const overview = await workspace.pool.run('overview', stage.setting, {
    signal: call.signal,
    onProgress: tickOf(call, 'Looking over the log'),
    urgent: true
  })
  workspace.lastOverview = { key, overview }
  return { stage, overview }
}

/** New readings can move the scale and the best fixed choice, so the run covers them from the start. */
async function takeInNewLogs(workspace: Workspace, run: StoredRun, call: Call): Promise<void> {
  const network = workspace.network(run.networkId)
  if (!isBehind(run.basis, basisOf(network))) return
  const extended = { ...run, basis: basisOf(network, run.basis) }
  const { stage, overview } = await poseRun(workspace, network, extended, call)
  await workspace.writes.commit(call.signal, () => saveRun(workspace.db, extended, stage, overview))
}

/** The baselines and each learner on a thread of their own, from where they last stopped. */
async function replayTracks(workspace: Workspace, run: StoredRun, call: Call): Promise<void> {
  const { db, pool } = workspace
  const stage = await stageOf(workspace, workspace.network(run.networkId), run, call)
  checkCosts(stage.setting.topology, stage.setting.table, run.request, run.scenario?.edits)
  const input = { setting: stage.setting, overview: readOverview(db, run.id) }
  const { signal } = call
  const done = run.request.learners.map(() => 0)
  const tick = tickOf(call, 'Replaying')
  const batch = new WriteBatch(workspace.writes, signal)

  const learners = run.request.learners.map(async (_, learner) => {
    const checkpoint = readCheckpoint(db, run.id, learner, stage.times.length)
    const onProgress = (share: number): void => {
      done[learner] = share
      tick(done.reduce((sum, one) => sum + one) / done.length)
    }
    await pool.run(
      'learner',
      { ...input, learner, checkpoint },
      {
        signal,
        onProgress,
        onPart: ({ block, checkpoint: after }) =>
          batch.add(after.trial - block.from, () =>
            saveBlock(db, { run: run.id, learner }, block, after, stage)
          )
      }
    )
    onProgress(1)
  })
  const baselines = async (): Promise<void> => {
    if (hasBaselines(db, run.id)) return
    const track = await pool.run('baselines', input, { signal })
    await workspace.writes.commit(signal, () => saveBaselines(db, run.id, track, stage.times))
  }
  await Promise.all([...learners, baselines()])
  await batch.commit()
}

export async function replayRun(workspace: Workspace, id: number, call: Call): Promise<RunResult> {
  const { db } = workspace
  await takeInNewLogs(workspace, readRun(db, id), call)
  if (readResult(db, id) === null) {
    const run = readRun(db, id)
    const [doubts] = await Promise.all([
      inputWarnings(workspace, run, call),
      replayTracks(workspace, run, call)
    ])
    const result = judgeRun(workspace, await loadFinishedRun(workspace, run, call), doubts)
    await workspace.writes.commit(call.signal, () => saveResult(db, id, result))
  }
  // Read back, so that a fresh result is to the byte what a reopened project gives.
  return readResult(db, id) as RunResult
}

/** A run that cannot go on, or that is deleted meanwhile, does not hold up the others. */
export async function catchUpRuns(
  workspace: Workspace,
  networkId: number,
  call: Call
): Promise<Results['network.catchUp']> {
  const today = basisOf(workspace.network(networkId))
  const outcome: Results['network.catchUp'] = { advice: [], failed: [] }
  for (const { id, name, action, basis } of listRuns(workspace.db, networkId)) {
    if (action === null) continue
    const work = { kind: 'run' as const, id, networkId }
    try {
      if (isBehind(basis, today))
        await workspace.replays.run(work, call, (own) => replayRun(workspace, id, own))
      outcome.advice.push(await nextOfRun(workspace, { runId: id }, call))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      outcome.failed.push({ runId: id, name, reason: error.message })
    }
  }
  return outcome
}
