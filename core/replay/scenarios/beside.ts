import { InputError } from '../../model/errors'
import type { Measure } from '../../model/measures'
import type { Line } from '../../model/results'
import { costChart } from '../analysis/charts'
import type { Replayed } from '../analysis/summary'
import { sameTimes } from './compare'

/** The costs of a learner of the `other` run, as one more line for this run's cost chart. */
export function lineBeside(
  { environment: { times } }: Replayed,
  other: Replayed,
  { runId, learner }: { runId: number; learner: number },
  measure?: Measure
): Line {
  const chart = costChart(other, measure)
  if (!sameTimes(chart.times, times))
    throw new InputError(`run ${runId} has other intervals, so it cannot be drawn beside this one`)
  const { label, values } = chart.lines[learner]
  return { key: 'baseline', label: `${label} in run ${runId}`, values }
}
