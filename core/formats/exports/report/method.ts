import type { RunRequest } from '../../../model/question'
import type { RunResult } from '../../../model/results'
import { describeDamping, describeLimits, describeQuestion } from '../../../model/run-settings'
import type { Topology } from '../../../model/topology'
import { wholeLog } from '../../../model/verdict'
import {
  formatCount,
  formatDuration,
  formatNumber,
  formatShare,
  formatSpan
} from '../../../model/wording'
import type { Markup } from '../markup'
import { facts } from './blocks'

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
  return facts([
    ['Question', describeQuestion(request.question)],
    [
      'Topology',
      `${formatCount(topology.nodes.length, 'node')}, ${formatCount(topology.links.length, 'link')}`
    ],
    [
      'Log',
      `${formatCount(result.trials, 'interval')} of ${formatDuration(period.interval, period.clock)}, ${formatSpan(wholeLog(period), period)}`
    ],
    ['Measure', period.measure + (period.unit && `, in ${period.unit}`)],
    ['Limits', describeLimits(request.limits) || 'none'],
    [
      'Filled values',
      `${formatShare(result.filledShare)} of link costs are older readings that fill gaps`
    ],
    ['Learners', learners.join('; ')],
    ['Damping', describeDamping(request.damping, period.clock) || 'none'],
    ['SLA', request.sla === undefined ? 'none' : formatNumber(request.sla, period.unit)],
    ['Scale and seed', `${formatNumber(result.scale)} and ${request.seed}`]
  ])
}
