import type { Next, RunResult } from '@core/model/results'
import { olderTopologyWarning } from '@core/model/topology-changes'
import { formatCount, formatTime } from '@core/model/wording'
import { nextBeside, nextChoiceOf } from '@core/replay/analysis/next'
import { withQuantileBounds } from '@core/replay/analysis/quantiles'
import { summarise } from '@core/replay/analysis/summary'
import type { ReadingTable } from '@core/replay/costs/table'
import { LearnerReplay } from '@core/replay/trials/learner-replay'
import type { Capacity } from '@core/replay/verdict/moves'
import { readRun, type RunTail, type StoredRun } from '../store/runs'
import { readCheckpoint } from '../store/trials'
import type { Call } from './call'
import { finishedRun } from './finished-run'
import { basisOf, logsOf, matchesOf } from './readings'
import { hasOtherDemands, isBehind } from './records'
import { shownResult } from './shown-result'
import { isOnOlderTopology, leftOutDemands, networkOfWork } from './topologies'
import type { Workspace, FinishedRun } from './workspace'

export const lacksReadings = (workspace: Workspace, run: StoredRun): boolean =>
  !isOnOlderTopology(workspace, run) &&
  isBehind(run.basis, basisOf(workspace.network(run.networkId)))

/** Whether the network has readings that the run has not taken in, or other demands than it had. */
export function stalenessOf(
  workspace: Workspace,
  run: StoredRun
): { behind: boolean; demandsChanged: boolean; olderTopology?: true } {
  if (isOnOlderTopology(workspace, run))
    return { behind: false, demandsChanged: false, olderTopology: true }
  const { basis } = run
  const today = basisOf(workspace.network(run.networkId))
  return {
    behind: isBehind(basis, { ...today, demands: basis.demands }),
    demandsChanged: hasOtherDemands(basis, today)
  }
}

/** Needs the whole table. */
export async function qualityWarnings(
  workspace: Workspace,
  { networkId, basis }: StoredRun,
  table: ReadingTable,
  { signal }: Call
): Promise<string[]> {
  const network = networkOfWork(workspace, { networkId, basis })
  const unread = new Set(
    logsOf(network, basis).flatMap(({ file }, i) =>
      file.series.flatMap(({ name }, s) => (basis.logs[i].arcs[s] < 0 ? name : []))
    )
  )
  const matches = matchesOf(network).filter(({ name }) => unread.has(name))
  return workspace.pool.run(
    'qualityWarnings',
    { topology: network.topology, table, matches },
    { signal }
  )
}

/** What was doubtful in the inputs. It is stored with the result, so that every report carries it. */
function inputWarnings(
  workspace: Workspace,
  run: FinishedRun,
  { quality, late }: RunTail
): string[] {
  const network = networkOfWork(workspace, run.record)
  const { period } = run.environment.setup.table
  const replayed = late && [
    `In ${formatCount(late.count, 'append')}, readings arrived for intervals that had been replayed already. The intervals from ${formatTime(late.from, period)} on were replayed with them, so their choices may differ from those given at the time.`
  ]
  return [
    ...(replayed ?? []),
    ...network.warnings,
    ...leftOutDemands(workspace, run.record),
    ...logsOf(network, run.record.basis).flatMap(({ file }) => file.warnings),
    ...quality
  ]
}

/** The learner as it stands after the run's last trial. */
function endedReplay({ db }: Workspace, run: FinishedRun, learner: number): LearnerReplay {
  const checkpoint = readCheckpoint(db, run.record.id, learner, run.environment.times.length)
  return new LearnerReplay(run.environment, run.overview, learner, checkpoint)
}

export function judgeRun(
  workspace: Workspace,
  run: FinishedRun,
  tail: RunTail,
  capacity: Capacity
): RunResult {
  const replays = run.tracks.map((_, index) => endedReplay(workspace, run, index))
  const ended = { ...run, upcoming: replays.map((replay) => replay.next()) }
  const result = summarise(ended, capacity)
  const learners = result.learners.map((summary, index) => {
    const replay = replays[index]
    const learner = { ...summary, next: nextChoiceOf(ended, index, replay) }
    return learner.name === 'squint' && learner.bound !== null
      ? withQuantileBounds(learner, replay)
      : learner
  })
  const warnings = [...new Set([...result.warnings, ...inputWarnings(workspace, run, tail)])]
  return { ...result, learners, warnings }
}

/** Reads no log, except for a result of format 1, which does not hold the next choice. */
export async function nextOfRun(
  workspace: Workspace,
  { runId, learner: wanted }: { runId: number; learner?: number },
  call: Call
): Promise<Next> {
  const stored = readRun(workspace.db, runId)
  const result = shownResult(workspace.db, runId)
  const learner = wanted ?? result?.verdict.adapt?.learner ?? 0
  let next = result?.learners.at(learner)?.next
  if (!next) {
    const run = await finishedRun(workspace, { runId, learner }, call)
    next = nextChoiceOf(run, learner, endedReplay(workspace, run, learner))
  }
  const beside = nextBeside(
    { ...stored, ...stalenessOf(workspace, stored) },
    result as RunResult,
    learner,
    next
  )
  if (!isOnOlderTopology(workspace, stored)) return beside
  const warnings = [olderTopologyWarning('run'), ...beside.warnings]
  return { ...beside, advised: false, olderTopology: true, warnings }
}
