import { checkCosts } from '@core/replay/costs/largest'
import { sameDecision } from '@core/replay/problems/problem'
import type { BaselineCheckpoint } from '@core/replay/trials/baselines'
import type { Checkpoint } from '@core/replay/trials/learner-replay'
import type { Overview } from '@core/replay/trials/overview'
import type { Stage } from '@core/replay/trials/stage'
import { runningRegret } from '@core/replay/trials/tracks'
import { readOverview, saveEnd, type RunTail, type StoredRun } from '../store/runs'
import { dropPages, savePages } from '../store/track-pages'
import { dropBounds, mendRegret, saveBaselines, saveBlock } from '../store/trials'
import { tickOf, type Call } from './call'
import { readBack } from './finished-run'
import { judgeRun } from './judge-run'
import type { Workspace } from './workspace'

/** A stretch of a run, from some checkpoints to the end of the log that its basis names. */
export interface Leg {
  run: StoredRun
  stage: Stage
  overview: Overview
  /** By learner. Null is the start of the log. */
  checkpoints: (Checkpoint | null)[]
  /** Absent: the baselines are replayed from the start. */
  baselines?: BaselineCheckpoint
  /** What is doubtful in the readings. */
  quality(): Promise<string[]>
  late: RunTail['late']
}

type LegEnd = Pick<RunTail, 'baselines' | 'quality'>

/** The baselines and each learner on a thread of their own. `keep` gets the write of each block. */
export async function replayLeg(
  { db, pool }: Workspace,
  leg: Leg,
  keep: (rows: number, write: () => void) => void,
  call: Call
): Promise<LegEnd> {
  const { run, stage, overview, checkpoints } = leg
  const { setting } = stage
  checkCosts(setting.topology, setting.table, run.request, run.scenario?.edits)
  const { signal } = call
  const done = checkpoints.map(() => 0)
  const tick = tickOf(call, 'Replaying')

  const learners = checkpoints.map(async (checkpoint, learner) => {
    const onProgress = (share: number): void => {
      done[learner] = share
      tick(done.reduce((sum, one) => sum + one) / done.length)
    }
    await pool.run(
      'learner',
      { setting, overview, learner, checkpoint },
      {
        signal,
        onProgress,
        onPart: ({ block, checkpoint: after }) =>
          keep(after.trial - block.from, () =>
            saveBlock(db, { run: run.id, learner }, block, after, stage)
          )
      }
    )
    onProgress(1)
  })
  async function replayBaselines(): Promise<BaselineCheckpoint> {
    const input = { setting, overview, start: leg.baselines }
    const { track, from, checkpoint } = await pool.run('baselines', input, { signal })
    keep(stage.times.length - from, () => {
      dropPages(db, run.id, from)
      saveBaselines(db, run.id, track, stage.times, from)
    })
    return checkpoint
  }
  const [baselines, quality] = await Promise.all([replayBaselines(), leg.quality(), ...learners])
  return { baselines, quality }
}

/** Once the leg's blocks are stored: brings the figures of hindsight up to date, and judges the run. */
export function endLeg(workspace: Workspace, leg: Leg, { baselines, quality }: LegEnd): void {
  const { db } = workspace
  const { stage, overview, checkpoints, late } = leg
  const basis = { ...leg.run.basis, layout: stage.setting.table.layout }
  const { id } = leg.run
  // A bound is against one comparator, and only the learner as it was then could give another.
  if (!sameDecision(readOverview(db, id).bestFixed, overview.bestFixed))
    checkpoints.forEach((from, learner) => dropBounds(db, { run: id, learner }, from?.trial ?? 0))

  const run = readBack(db, { ...leg.run, basis }, stage, overview)
  run.tracks.forEach((track, learner) => {
    const regret = runningRegret(track.expected_cost, run.baselines.best_fixed_cost)
    mendRegret(db, { run: id, learner }, track.regret, regret)
    track.regret = regret
  })
  savePages(db, id, run, baselines.trial)
  const tail = { baselines, quality, late }
  saveEnd(db, id, { basis, overview, tail, result: judgeRun(workspace, run, tail) })
}
