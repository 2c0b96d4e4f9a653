import { intervalAt, intervalOf } from '@core/replay/costs/grid'
import type { ReadingTable } from '@core/replay/costs/table'
import { Environment } from '@core/replay/trials/environment'
import { extendOverview, mustStartAfresh, type Overview } from '@core/replay/trials/overview'
import { readOverview, readRunTail, type RunTail, type StoredRun } from '../store/runs'
import { readCheckpoint, readTimes } from '../store/trials'
import type { Call } from './call'
import { environmentOf } from './finished-run'
import { qualityWarnings } from './judge-run'
import { computeOverview } from './prepare-run'
import { basisOf, earliestAfter, readTail } from './readings'
import type { RunPass } from './run-pass'
import { networkOfWork } from './topologies'
import type { Workspace } from './workspace'

// How a finished run takes in new readings. What it decided before the first of them stays.

/** A log of fewer link readings than this is looked over whole each time, which takes a moment. */
const SMALL_LOG = 1e6
/** A larger one is once it has grown by this share, so that the work for each new interval stays small. */
const GROWTH = 0.02

/** What the run had when it last ended. */
interface Past {
  overview: Overview
  tail: RunTail | null
  times: Float64Array
  /** The time of the earliest reading that it has not taken in. */
  since: number
}

/** The first of the earlier trials that the new readings can change; their number, if none. */
function firstTouched({ times, since }: Past, { layout: { grid } }: ReadingTable): number {
  const touched = intervalOf(grid, since)
  let first = times.length
  while (first > 0 && intervalAt(grid, times[first - 1]) >= touched) first--
  return first
}

/** The newest interval may always have been filling, so only readings for older ones are late. */
function lateAfter(past: Past, table: ReadingTable): RunTail['late'] {
  const earlier = past.tail?.late ?? null
  const first = firstTouched(past, table)
  const time = table.times[first]
  if (!(time < past.times[past.times.length - 1])) return earlier
  return { count: (earlier?.count ?? 0) + 1, from: Math.min(earlier?.from ?? Infinity, time) }
}

const gainsMeasure = ({ basis }: StoredRun, { layout }: ReadingTable): boolean =>
  layout.scales.length !== basis.layout?.scales.length

/** Reads the end of the log only. Null where the whole must be looked over again. */
async function legOverTail(
  workspace: Workspace,
  run: StoredRun,
  past: Past
): Promise<RunPass | null> {
  const { overview: earlier, tail, times, since } = past
  const { settled, lookedOver = 0 } = earlier
  const network = networkOfWork(workspace, run)
  const small = times.length * network.topology.links.length < SMALL_LOG
  if (small || !settled || !tail || !earlier.candidates || earlier.playableTrials === 0) return null
  if (mustStartAfresh(earlier, run.scenario)) return null
  // Headroom is checked against every reading of utilisation.
  if (run.request.question.demand !== undefined && !run.basis.demands) return null
  const { cursor, scan } = settled
  if (since < cursor.time) return null
  const table = await readTail(network, run.basis, { cursor, times: times.slice(0, cursor.trial) })
  if (!table || table.times.length > (1 + GROWTH) * lookedOver) return null
  if (gainsMeasure(run, table) || firstTouched(past, table) < scan.trial) return null

  const { request, scenario } = run
  const environment = new Environment({ topology: network.topology, table, request, scenario })
  const overview = extendOverview(environment, earlier, settled)
  if (!overview || overview.lastPlayable < scan.trial) return null
  return {
    ...{ run, environment, overview },
    checkpoints: request.learners.map((_, i) =>
      readCheckpoint(workspace.db, run.id, i, scan.trial)
    ),
    baselines: tail.baselines,
    quality: () => Promise.resolve(tail.quality),
    late: lateAfter(past, table)
  }
}

async function legOverWhole(
  workspace: Workspace,
  run: StoredRun,
  past: Past,
  call: Call
): Promise<RunPass> {
  const { overview: earlier, times } = past
  const environment = await environmentOf(workspace, networkOfWork(workspace, run), run, call)
  const { table } = environment.setup
  const afresh = mustStartAfresh(earlier, run.scenario)
  // Replaying gives the same choices again, and their figures in each measure with them.
  const from =
    afresh || gainsMeasure(run, table)
      ? 0
      : Math.min(firstTouched(past, table), earlier.settled?.scan.trial ?? Infinity)
  // A run that could play nothing has learnt nothing, and has no scale to keep.
  const { scale, draws, horizon = times.length } = earlier
  const fixed = earlier.playableTrials > 0 && !afresh ? { scale, draws, horizon } : undefined
  const overview = await computeOverview(workspace, environment, { fixed, settledFrom: from }, call)
  // Without draws, the last playable trial alone has a choice.
  const restart = draws === 'none' ? Math.min(from, Math.max(0, overview.lastPlayable)) : from
  return {
    ...{ run, environment, overview },
    checkpoints: run.request.learners.map((_, i) =>
      readCheckpoint(workspace.db, run.id, i, restart)
    ),
    quality: () => qualityWarnings(workspace, run, table, call),
    late: lateAfter(past, table)
  }
}

/** What it takes to bring a finished run to the end of its network's log. Stores nothing. */
export async function planCatchUp(
  workspace: Workspace,
  run: StoredRun,
  call: Call
): Promise<RunPass> {
  const { db } = workspace
  const network = networkOfWork(workspace, run)
  // A run of format 1 did not store how it had laid out the log.
  const layout = run.basis.layout ?? (await workspace.table(network, run.basis, call)).layout
  const past = {
    overview: readOverview(db, run.id),
    tail: readRunTail(db, run.id),
    times: readTimes(db, run.id),
    since: earliestAfter(network, run.basis) ?? Infinity
  }
  const extended = { ...run, basis: { ...basisOf(network, run.basis), layout } }
  return (
    (await legOverTail(workspace, extended, past)) ?? legOverWhole(workspace, extended, past, call)
  )
}
