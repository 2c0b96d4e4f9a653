import type { CheckedParams } from '@core/api'
import { judged } from '@core/formats/exports/change-text'
import { exportPlanPolicies } from '@core/formats/exports/plan-policies'
import type { Deployment, JudgedDeployment, Platform } from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { DEMANDS_CHANGED } from '@core/model/verdict'
import { readAnalysis } from '../../store/analyses'
import type { Call } from '../call'
import { deployPlanMetrics } from '../metric-changes'
import { staleWarning, topologyOfAnalysis } from '../topologies'
import { analysisRecord } from '../traffic/analyses'
import { finishedAnalysis } from '../traffic/charts'
import type { Workspace } from '../workspace'
import { targetNetworkOf } from './target-network'
import { withArcNames } from './interfaces'
import { scenarioObjections, verdictObjections } from './objections'

/** The commands for a stored plan, and whether they are advised. */
export async function deployPlan(
  workspace: Workspace,
  { analysisId: id, route, metrics }: CheckedParams<'export.plan'>,
  call: Call
): Promise<JudgedDeployment> {
  const { scenario, behind } = analysisRecord(workspace, readAnalysis(workspace.db, id))
  const plan = finishedAnalysis(workspace.db, id)
  if (plan.kind !== 'plan')
    throw new InputError(`analysis ${id} is not a plan, so it has no changes to deploy`)
  if (plan.changes.length === 0)
    throw new InputError(`the plan has no changes to deploy. ${plan.verdict.headline}`)
  const { topology, warnings } = targetNetworkOf(topologyOfAnalysis(workspace, id), scenario)
  const objections = [
    ...[staleWarning(workspace, { kind: 'analysis', id }) ?? []].flat(),
    ...verdictObjections(plan.verdict),
    ...(behind ? [DEMANDS_CHANGED] : []),
    ...scenarioObjections(scenario)
  ]
  const finished = (change: Deployment, platform: Platform): JudgedDeployment =>
    judged({ ...change, warnings: [...warnings, ...change.warnings] }, platform, objections)
  if (plan.by === 'policies' && route && !metrics) {
    const changes = plan.changes.filter((one) => 'via' in one)
    return finished(exportPlanPolicies(topology, changes, route), route.platform)
  }
  if (plan.by === 'metrics' && metrics && !route) {
    const changes = plan.changes.filter((one) => 'link' in one)
    const asked = { topology, changes, options: withArcNames(topology, metrics) }
    return finished(await deployPlanMetrics(workspace, asked, call), metrics.platform)
  }
  throw new InputError(`this is a plan of ${plan.by}, so it takes only the options for ${plan.by}`)
}
