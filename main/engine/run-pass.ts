import type { Verdict } from '@core/model/verdict'
import { checkCosts } from '@core/replay/costs/largest'
import { sameChoice } from '@core/replay/problems/problem'
import type { BaselineCheckpoint } from '@core/replay/trials/baselines'
import { mainPinOf } from '@core/replay/trials/candidates'
import type { Environment } from '@core/replay/trials/environment'
import type { Checkpoint } from '@core/replay/trials/learner-replay'
import type { Overview } from '@core/replay/trials/overview'
import { runningRegret, withPinned } from '@core/replay/trials/tracks'
import { capacityOf } from '@core/traffic/capacity'
import type { LoadedStretch } from '@core/traffic/capacity-loads'
import { saveCandidates } from '../store/candidate-pages'
import {
  readOverview,
  saveEnd,
  topologyVersionOf,
  type RunTail,
  type StoredRun
} from '../store/runs'
import type { Database } from '../store/sqlite'
import { dropPages, savePages } from '../store/track-pages'
import { dropBounds, updateRegret, saveBaselines, saveBlock } from '../store/trials'
import { progressReporter, type Call } from './call'
import { readBack } from './finished-run'
import { judgeRun } from './judge-run'
import { saveOutlineOfRun } from './table-views'
import { checkDemandsFit, demandsIn, todaysLoad } from './traffic/capacity'
import type { Workspace, FinishedRun } from './workspace'

/** A stretch of a run, from some checkpoints to the end of the log that its basis names. */
export interface RunPass {
  run: StoredRun
  environment: Environment
  overview: Overview
  /** By learner. Null is the start of the log. */
  checkpoints: (Checkpoint | null)[]
  /** Absent: the baselines are replayed from the start. */
  baselines?: BaselineCheckpoint
  /** What is doubtful in the readings. */
  quality(): Promise<string[]>
  late: RunTail['late']
}

type PassEnd = Pick<RunTail, 'baselines' | 'quality'> & { load: LoadedStretch[] | null }

/** The baselines and each learner on a thread of their own. `keep` gets the write of each block. */
export async function replayPass(
  workspace: Workspace,
  pass: RunPass,
  keep: (rows: number, write: () => void) => void,
  call: Call
): Promise<PassEnd> {
  const { db, pool } = workspace
  const { run, environment, overview, checkpoints } = pass
  const { setup } = environment
  checkCosts(setup.topology, setup.table, run.request, run.scenario?.edits)
  const storedDemands = { networkId: run.networkId, files: run.basis.demands ?? [] }
  const demands = await demandsIn(
    workspace,
    { storedDemands, topologyVersion: topologyVersionOf(run) },
    call
  )
  checkDemandsFit(setup, demands)
  const load = await todaysLoad(workspace, setup, demands, call)
  const { signal } = call
  const done = checkpoints.map(() => 0)
  const reportProgress = progressReporter(call, 'Replaying')

  const learners = checkpoints.map(async (checkpoint, learner) => {
    const onProgress = (share: number): void => {
      done[learner] = share
      reportProgress(done.reduce((sum, one) => sum + one) / done.length)
    }
    await pool.run(
      'learner',
      { setup, overview, learner, checkpoint },
      {
        signal,
        onProgress,
        onPart: ({ block, checkpoint: after }) =>
          keep(after.trial - block.from, () =>
            saveBlock(db, { run: run.id, learner }, block, after, environment)
          )
      }
    )
    onProgress(1)
  })
  async function replayBaselines(): Promise<BaselineCheckpoint> {
    const input = { setup, overview, start: pass.baselines }
    const { track, candidates, from, checkpoint } = await pool.run('baselines', input, { signal })
    keep(environment.times.length - from, () => {
      dropPages(db, run.id, from)
      saveBaselines(db, run.id, track, environment.times, from)
      saveCandidates(db, run.id, candidates, from)
    })
    return checkpoint
  }
  const [baselines, quality] = await Promise.all([replayBaselines(), pass.quality(), ...learners])
  return { baselines, quality, load }
}

/** The baselines' columns of the pin are of the verdict's, which is known only once it is judged. */
function rewritePinColumns(db: Database, run: FinishedRun, { action, subject }: Verdict): void {
  const { record, environment, overview, baselines, candidates } = run
  const pin = candidates[action === 'pin' ? (subject ?? -1) : mainPinOf(overview)]
  const from = pin?.cost.findIndex((cost, trial) => !Object.is(cost, baselines.pinned_cost[trial]))
  if (!(from >= 0)) return
  run.baselines = withPinned(baselines, pin)
  dropPages(db, record.id, from)
  saveBaselines(db, record.id, run.baselines, environment.times, from)
}

/** Once the pass's blocks are stored: brings the figures of hindsight up to date, and judges the run. */
export function endPass(
  workspace: Workspace,
  pass: RunPass,
  { baselines, quality, load }: PassEnd
): void {
  const { db } = workspace
  const { environment, overview, checkpoints, late } = pass
  const basis = { ...pass.run.basis, layout: environment.setup.table.layout }
  const { id } = pass.run
  // A bound is against one comparator, and only the learner as it was then could give another.
  if (!sameChoice(readOverview(db, id).bestFixed, overview.bestFixed))
    checkpoints.forEach((from, learner) => dropBounds(db, { run: id, learner }, from?.trial ?? 0))

  const run = readBack(db, { ...pass.run, basis }, environment, overview)
  run.tracks.forEach((track, learner) => {
    const regret = runningRegret(track.expected_cost, run.baselines.best_fixed_cost)
    updateRegret(db, { run: id, learner }, track.regret, regret)
    track.regret = regret
  })
  const tail = { baselines, quality, late }
  const result = judgeRun(workspace, run, tail, capacityOf(environment, load))
  rewritePinColumns(db, run, result.verdict)
  savePages(db, id, run, baselines.trial)
  saveOutlineOfRun(workspace, run.record, environment.setup.table)
  saveEnd(db, id, { basis, overview, tail, result })
}
