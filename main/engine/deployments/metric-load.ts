import type { Deployment } from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { arcsNamed } from '@core/model/lookup'
import type { Overload } from '@core/model/traffic'
import type { Hours } from '@core/model/verdict'
import { formatCount, formatList, formatPercent } from '@core/model/wording'
import { LocalTime } from '@core/replay/costs/local-time'
import { clockTime } from '@core/replay/trials/timetable'
import { limitOf } from '@core/traffic/capacity'
import { withMatrices } from '@core/traffic/plans/sample'
import { trafficOf, type Traffic } from '@core/traffic/traffic'
import { progressReporter, type Call } from '../call'
import { networkOfWork } from '../topologies'
import { demandsIn } from '../traffic/capacity'
import type { Workspace, FinishedRun } from '../workspace'
import type { TargetNetwork } from './target-network'

// A verdict judges the traffic between two nodes, but a metric moves whatever crosses its link.

export interface Findings extends Pick<Deployment, 'checks' | 'warnings'> {
  objections: string[]
}

/** Only the matrices of these hours of the day, where the demands have such. */
function during(traffic: Traffic, { from, until }: Hours): Traffic {
  if (traffic.period.clock === 'step') return traffic
  const local = new LocalTime(traffic.period)
  const { times } = traffic.demands
  const matrices = [...times.keys()].filter((matrix) => {
    const first = local.minuteOf(times[matrix])
    const minutes = Math.min(1440, Math.ceil(traffic.period.interval / 60_000))
    return Array.from({ length: minutes }, (_, i) => clockTime((first + i) % 1440)).some((now) =>
      from < until ? from <= now && now < until : from <= now || now < until
    )
  })
  return matrices.length > 0 ? withMatrices(traffic, matrices) : traffic
}

const described = ({ label, before, after }: Overload): string =>
  `${label} goes from ${formatPercent(before)} to ${formatPercent(after)}`

/** What a route's metric changes do to all the other traffic. */
export async function checkMovedTraffic(
  workspace: Workspace,
  { record, environment }: FinishedRun,
  {
    targetNetwork,
    change,
    hours
  }: { targetNetwork: TargetNetwork; change: Deployment; hours?: Hours },
  call: Call
): Promise<Findings> {
  const { metrics = [] } = change
  if (metrics.length === 0) return { checks: [], warnings: [], objections: [] }
  const unchecked = (why: string): Findings => ({
    ...{ checks: [], objections: [] },
    warnings: [`The load under the new metrics was not checked, because ${why}.`]
  })
  let traffic: Traffic
  try {
    const demands = await demandsIn(workspace, networkOfWork(workspace, record), call)
    if (!demands) return unchecked('the network has no demands')
    const { timeZone } = environment.setup.table.period
    traffic = trafficOf(targetNetwork.topology, demands, { edits: targetNetwork.edits, timeZone })
  } catch (error) {
    if (error instanceof InputError) return unchecked(error.message)
    throw error
  }
  if (hours) traffic = during(traffic, hours)
  const limit = limitOf(record.request)
  // To a plan, a link's id alone means both its directions.
  const changes = metrics.map(({ link, after }) => ({
    link: arcsNamed(targetNetwork.topology, link).length > 1 ? `${link}:forward` : link,
    metric: after
  }))
  const { filled, steps } = await workspace.pool.run(
    'scorePlan',
    { traffic, changes, limit, latencies: null },
    { signal: call.signal, onProgress: progressReporter(call, 'Routing the demands'), urgent: true }
  )
  const warnings: string[] = []
  if (filled.length > 0) {
    const objection = `With all demands routed by the new metrics, ${formatList(filled.map(described), 3)}; the limit is ${formatPercent(limit)}.`
    return { checks: [], warnings, objections: [objection] }
  }
  const passing = steps.findIndex(({ overload }) => overload)
  const { overload } = steps[passing] ?? {}
  if (overload)
    warnings.push(
      `After change ${passing + 1} of ${steps.length}, and until the others are made, ${described(overload)} at its worst. Make them together, or at a quiet time.`
    )
  const check = `Capacity: Hedgerow routed ${formatCount(traffic.demands.sources.length, 'demand')} in ${formatCount(traffic.demands.times.length, 'matrix', 'matrices')} by the new metrics. No link goes above both ${formatPercent(limit)} and its load today.`
  return { checks: [check], warnings, objections: [] }
}
