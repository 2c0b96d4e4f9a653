import { deployPlan } from '../deployments/plan-change'
import { deployRun } from '../deployments/run-change'
import type { Handlers } from './handlers'

export const deploymentHandlers: Omit<Handlers<'export'>, 'export.file'> = {
  'export.route': ({ options, ...what }, workspace, call) =>
    deployRun(workspace, what, { as: 'policy', options }, call),

  'export.metrics': ({ options, ...what }, workspace, call) =>
    deployRun(workspace, what, { as: 'metrics', options }, call),

  'export.tree': ({ options, ...what }, workspace, call) =>
    deployRun(workspace, what, { as: 'tree', options }, call),

  'export.plan': (params, workspace, call) => deployPlan(workspace, params, call)
}
