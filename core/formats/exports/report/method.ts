import type { RunRequest } from '../../../model/question'
import type { Period, RunResult } from '../../../model/results'
import { describeBrakes, describeLimits } from '../../../model/run-settings'
import type { Topology } from '../../../model/topology'
import {
  formatCount,
  formatDuration,
  formatNumber,
  formatShare,
  formatTime
} from '../../../model/wording'
import { markup, type Markup } from '../markup'

export function describePeriod(period: Period): string {
  const span = `${formatTime(period.start, period)} to ${formatTime(period.end, period)}`
  return period.clock === 'step' ? span : `${span} (${period.timeZone})`
}

/** What a reader needs in order to run the same replay again. */
export function method(topology: Topology, request: RunRequest, result: RunResult): Markup {
  const { period } = result
  const settings = (values: object): string =>
    Object.entries(values)
      .flatMap(([key, value]) =>
        value === undefined
          ? []
          : `${key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${value}`
      )
      .join(', ')
  const learners = request.learners.map(({ name, ...rest }) =>
    settings(rest) ? `${name} (${settings(rest)})` : name
  )
  const facts = [
    ['Question', settings(request.question)],
    [
      'Topology',
      `${formatCount(topology.nodes.length, 'node')}, ${formatCount(topology.links.length, 'link')}`
    ],
    [
      'Log',
      `${formatCount(result.trials, 'interval')} of ${formatDuration(period.interval, period.clock)}, ${describePeriod(period)}`
    ],
    ['Measure', period.measure + (period.unit && `, in ${period.unit}`)],
    ['Limits', describeLimits(request.limits) || 'none'],
    [
      'Filled values',
      `${formatShare(result.filledShare)} of link costs are held over from an earlier reading`
    ],
    ['Learners', learners.join('; ')],
    ['Damping', describeBrakes(request.damping, period.clock) || 'none'],
    ['SLA', request.sla === undefined ? 'none' : formatNumber(request.sla, period.unit)],
    ['Scale and seed', `${formatNumber(result.scale)} and ${request.seed}`]
  ]
  return markup`<dl>${facts.map(([term, text]) => markup`<dt>${term}</dt><dd>${text}</dd>\n`)}</dl>`
}
