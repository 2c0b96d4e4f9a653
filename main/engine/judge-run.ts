import type { Next, RunResult } from '@core/model/results'
import { nextBeside, nextChoiceOf } from '@core/replay/analysis/next'
import { withQuantileBounds } from '@core/replay/analysis/quantiles'
import { summarise } from '@core/replay/analysis/summary'
import { LearnerReplay } from '@core/replay/trials/learner-replay'
import { readResult, readRun, type StoredRun } from '../store/runs'
import { readCheckpoint } from '../store/trials'
import type { Call } from './call'
import { finishedRun, type FinishedRun } from './finished-run'
import { basisOf, matchesOf } from './readings'
import { isBehind } from './records'
import type { Workspace } from './workspace'

/** What was doubtful in the inputs. It is stored with the result, so that every report carries it. */
export async function inputWarnings(
  workspace: Workspace,
  record: StoredRun,
  call: Call
): Promise<string[]> {
  const network = workspace.network(record.networkId)
  const table = await workspace.table(network, record.basis, call)
  const files = record.basis.logs.map((_, i) => network.logs[i].file)
  const unread = new Set(
    record.basis.logs.flatMap(({ arcs }, i) =>
      files[i].series.flatMap(({ name }, s) => (arcs[s] < 0 ? name : []))
    )
  )
  const matches = matchesOf(network).filter(({ name }) => unread.has(name))
  const input = { topology: network.topology, table, matches }
  return [
    ...network.warnings,
    ...files.flatMap(({ warnings }) => warnings),
    ...(await workspace.pool.run('doubts', input, { signal: call.signal }))
  ]
}

/** The learner as it stands after the run's last trial. */
function endedReplay({ db }: Workspace, run: FinishedRun, learner: number): LearnerReplay {
  const checkpoint = readCheckpoint(db, run.record.id, learner, run.stage.times.length)
  return new LearnerReplay(run.stage, run.overview, learner, checkpoint)
}

export function judgeRun(workspace: Workspace, run: FinishedRun, doubts: string[]): RunResult {
  const result = summarise(run)
  const learners = result.learners.map((summary, index) => {
    const replay = endedReplay(workspace, run, index)
    const learner = { ...summary, next: nextChoiceOf(run, index, replay) }
    return learner.name === 'squint' && learner.bound !== null
      ? withQuantileBounds(learner, replay)
      : learner
  })
  const warnings = [...new Set([...result.warnings, ...doubts])]
  return { ...result, learners, warnings }
}

/** Reads no log, except for a result of format 1, which does not hold the next choice. */
export async function nextOfRun(
  workspace: Workspace,
  { runId, learner: wanted }: { runId: number; learner?: number },
  call: Call
): Promise<Next> {
  const stored = readRun(workspace.db, runId)
  const result = readResult(workspace.db, runId)
  const learner = wanted ?? result?.verdict.adapt?.learner ?? 0
  let next = result?.learners.at(learner)?.next
  if (!next) {
    const run = await finishedRun(workspace, { runId, learner }, call)
    next = nextChoiceOf(run, learner, endedReplay(workspace, run, learner))
  }
  const behind = isBehind(stored.basis, basisOf(workspace.network(stored.networkId)))
  return nextBeside({ ...stored, behind }, result as RunResult, learner, next)
}
