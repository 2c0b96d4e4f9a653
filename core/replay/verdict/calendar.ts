import type { VerdictEvidence } from '../../model/verdict'
import { gainBetween } from '../analysis/stats'
import type { Replayed } from '../analysis/summary'
import { LocalTime } from '../costs/local-time'

// A run by day and by hour, for the charts of a verdict.

/** `costs` are a candidate's, with a row for each trial. */
export function gainByDay(
  { stage, baselines }: Replayed,
  costs: Float64Array
): VerdictEvidence['days'] {
  const { times } = stage
  const { period } = stage.setup.table
  const calendar = new LocalTime(period)
  const days: VerdictEvidence['days'] = []
  for (let first = 0, end = 0; first < times.length; first = end) {
    const day = calendar.dayOf(times[first])
    while (end < times.length && calendar.dayOf(times[end]) === day) end++
    const [today, ours] = [baselines.static_cost, costs].map((all) => all.subarray(first, end))
    const until = times[end - 1] + period.interval
    days.push({ from: times[first], until, gain: gainBetween(today, ours) })
  }
  return days
}

export function todayByHour({ stage, baselines }: Replayed): VerdictEvidence['week'] {
  const calendar = new LocalTime(stage.setup.table.period)
  const week = Array.from({ length: 7 }, () =>
    Array.from({ length: 24 }, () => ({ sum: 0, count: 0 }))
  )
  stage.times.forEach((time, trial) => {
    const figure = baselines.static_figure[trial]
    if (Number.isNaN(figure)) return
    const hour = week[calendar.weekdayOf(time)][Math.floor(calendar.minuteOf(time) / 60)]
    hour.sum += figure
    hour.count++
  })
  return week.map((hours) => hours.map(({ sum, count }) => (count > 0 ? sum / count : null)))
}
