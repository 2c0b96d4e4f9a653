import { exportPlanMetrics, exportRouteMetrics } from '@core/formats/exports/metric-policy'
import { metricTarget } from '@core/formats/exports/routers/metric-target'
import type { Deployment, MetricPolicyOptions } from '@core/model/deployment'
import type { Topology } from '@core/model/topology'
import { progressReporter, type Call } from './call'
import type { Workspace } from './workspace'

/** The fewest metric changes that make these arcs the only shortest route between their ends. */
export async function deployRouteMetrics(
  { pool }: Workspace,
  { topology, arcs, options }: { topology: Topology; arcs: number[]; options: MetricPolicyOptions },
  call: Call
): Promise<Deployment> {
  const target = metricTarget(topology, options)
  const found = await pool.run(
    'routeMetrics',
    { topology, route: arcs, range: target.range },
    {
      signal: call.signal,
      onProgress: progressReporter(call, 'Finding the fewest metric changes'),
      urgent: true
    }
  )
  return exportRouteMetrics(target, arcs, found)
}

/** A plan's metric changes, in its order. */
export async function deployPlanMetrics(
  { pool }: Workspace,
  plan: {
    topology: Topology
    changes: { link: string; metric: number }[]
    options: MetricPolicyOptions
  },
  call: Call
): Promise<Deployment> {
  const { topology, changes, options } = plan
  const target = metricTarget(topology, options)
  const found = await pool.run(
    'planMetrics',
    { topology, changes, range: target.range },
    {
      signal: call.signal,
      onProgress: progressReporter(call, 'Finding the pairs that move'),
      urgent: true
    }
  )
  return exportPlanMetrics(target, found)
}
