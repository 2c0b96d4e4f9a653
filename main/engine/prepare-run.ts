import type { RunRequest } from '@core/model/question'
import type { Scenario } from '@core/model/scenario'
import { checkCosts } from '@core/replay/costs/largest'
import { applyEdits, checkEditsFit } from '@core/replay/scenarios/edits'
import type { Environment } from '@core/replay/trials/environment'
import type { Earlier, Overview } from '@core/replay/trials/overview'
import { checkLearners } from '@core/replay/trials/request'
import { checkTopologySize } from '@core/replay/trials/size'
import type { Basis } from '../store/runs'
import { progressReporter, type Call } from './call'
import { environmentOf } from './finished-run'
import { tableKey, type Inputs } from './readings'
import { checkDemandsFit, demandsIn } from './traffic/capacity'
import type { Workspace } from './workspace'

export function computeOverview(
  { pool }: Workspace,
  { setup }: Environment,
  earlier: Earlier,
  call: Call
): Promise<Overview> {
  const onProgress = progressReporter(call, 'Scanning the log')
  return pool.run('overview', { setup, earlier }, { signal: call.signal, onProgress, urgent: true })
}

/** Refuses a question that cannot be asked of these inputs. Stores nothing. */
export async function prepareRun(
  workspace: Workspace,
  inputs: Inputs,
  run: { request: RunRequest; scenario: Scenario | null; basis: Basis },
  call: Call
): Promise<{ environment: Environment; overview: Overview }> {
  checkLearners(run.request)
  checkTopologySize(applyEdits(inputs.topology, run.scenario?.edits ?? []).topology, run.request)
  const environment = await environmentOf(workspace, inputs, run, call)
  checkCosts(inputs.topology, environment.setup.table, run.request, run.scenario?.edits)
  checkEditsFit(run.scenario?.edits ?? [], environment.setup.table)
  checkDemandsFit(environment.setup, await demandsIn(workspace, inputs, call))
  const key = tableKey(inputs, run.basis) + JSON.stringify([run.request, run.scenario])
  if (workspace.lastOverview?.key === key) return { environment, ...workspace.lastOverview }
  const overview = await computeOverview(workspace, environment, {}, call)
  workspace.lastOverview = { key, overview }
  return { environment, overview }
}
