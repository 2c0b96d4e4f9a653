import { isShare, type Measure } from '../../model/measures'
import { arcsMeasuredBy, columnsOf, forEachRun, type Visit } from './feeds'
import { TimeSurvey } from './grid'
import type { Source, SurveyedSource } from './scales'
import type { MatchedLog } from './series'

// The first pass over a log, from which its intervals and its scales are chosen.

const SAMPLED_SERIES = 16
const SAMPLED_TIMES = 2 ** 20

/** `largest` is by log and series. */
const findingLargest =
  (largest: Float64Array[]): Visit =>
  (log, { series, values }, _time, from, until) => {
    const most = largest[log]
    for (let i = from; i < until; i++)
      if (values[i] > most[series[i]] && values[i] < Infinity) most[series[i]] = values[i]
  }

function samplingTimes(logs: MatchedLog[], minimised: Source[], times: TimeSurvey): Visit {
  const arcs = arcsMeasuredBy(minimised)
  const columnsByLog = columnsOf(logs, minimised, arcs)
  const stride = Math.ceil(arcs.length / SAMPLED_SERIES)
  for (let column = 0; column < arcs.length; column += stride) times.samples.set(column, [])
  const isSampled = Uint8Array.from(arcs, (_, column) => Number(times.samples.has(column)))
  return (log, { series }, time, from, until) => {
    const columns = columnsByLog[log]
    let matched = false
    for (let i = from; i < until; i++) {
      const column = columns[series[i]]
      if (column < 0) continue
      matched = true
      if (isSampled[column] && times.samples.get(column)?.push(time) === SAMPLED_TIMES)
        isSampled[column] = 0
    }
    if (matched) times.add(time)
  }
}

/** The times of the minimised measure, and every measure's sources as its scale needs them. */
export async function survey(
  logs: MatchedLog[],
  sources: Map<Measure, Source[]>,
  minimised: Measure
): Promise<{ times: TimeSurvey; surveyed: Map<Measure, SurveyedSource[]> }> {
  const times = new TimeSurvey()
  const largest = logs.map(({ file }) => new Float64Array(file.series.length))
  const sample = samplingTimes(logs, sources.get(minimised) ?? [], times)
  const findLargest = findingLargest(largest)
  // The values take longest to unpack, and only a share needs them before it is averaged.
  const hasShares = [...sources.keys()].some(isShare)
  await forEachRun(logs, hasShares ? 'values' : 'times', (log, chunk, time, from, until) => {
    sample(log, chunk, time, from, until)
    if (hasShares) findLargest(log, chunk, time, from, until)
  })
  const withLargest = (one: Source): SurveyedSource => ({
    ...one,
    largest: largest[one.log][one.index]
  })
  const surveyed = new Map([...sources].map(([measure, own]) => [measure, own.map(withLargest)]))
  return { times, surveyed }
}
