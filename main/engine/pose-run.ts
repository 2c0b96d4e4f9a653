import type { RunRequest } from '@core/model/question'
import type { Scenario } from '@core/model/scenario'
import { checkCosts } from '@core/replay/costs/largest'
import { applyEdits } from '@core/replay/scenarios/edits'
import { checkEditsFit } from '@core/replay/scenarios/fit'
import type { Earlier, Overview } from '@core/replay/trials/overview'
import { checkLearners } from '@core/replay/trials/request'
import { checkTopologySize } from '@core/replay/trials/size'
import type { Stage } from '@core/replay/trials/stage'
import type { Basis } from '../store/runs'
import { tickOf, type Call } from './call'
import { stageOf } from './finished-run'
import { tableKey, type Inputs } from './readings'
import { checkDemandsFit, demandsIn } from './traffic/capacity'
import type { Workspace } from './workspace'

export function lookOver(
  { pool }: Workspace,
  { setup }: Stage,
  earlier: Earlier,
  call: Call
): Promise<Overview> {
  const onProgress = tickOf(call, 'Looking over the log')
  return pool.run('overview', { setup, earlier }, { signal: call.signal, onProgress, urgent: true })
}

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
  checkCosts(inputs.topology, stage.setup.table, run.request, run.scenario?.edits)
  checkEditsFit(run.scenario?.edits ?? [], stage.setup.table)
  checkDemandsFit(stage.setup, await demandsIn(workspace, inputs, call))
  const key = tableKey(inputs, run.basis) + JSON.stringify([run.request, run.scenario])
  if (workspace.lastOverview?.key === key) return { stage, ...workspace.lastOverview }
  const overview = await lookOver(workspace, stage, {}, call)
  workspace.lastOverview = { key, overview }
  return { stage, overview }
}
