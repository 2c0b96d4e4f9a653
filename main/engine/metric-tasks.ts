import { planMetrics, type MetricPlan, type PlanMetrics } from '@core/metrics/plan-metrics'
import { routeMetrics, type RouteMetrics } from '@core/metrics/route-metrics'
import type { Tasks } from './task-table'

export interface MetricTasks {
  routeMetrics: [Parameters<typeof routeMetrics>[0], RouteMetrics, never]
  planMetrics: [MetricPlan, PlanMetrics, never]
}

export const METRIC_TASKS: Tasks<MetricTasks> = {
  routeMetrics: (route, reportProgress) => routeMetrics(route, reportProgress),
  planMetrics
}
