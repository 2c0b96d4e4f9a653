import { InputError } from '@core/model/errors'
import type { Chart } from '@core/model/results'
import type { AnalysisResult } from '@core/model/traffic'
import { readLines, readResult } from '../../store/analyses'
import type { Database } from '../../store/sqlite'
import { LINE_LABELS } from './job'

export function finishedAnalysis(db: Database, id: number): AnalysisResult {
  const result = readResult(db, id)
  if (!result) throw new InputError(`analysis ${id} is not finished`)
  return result
}

/** Every matrix, with each line that the analysis stored. */
export function peakChart(db: Database, id: number): Chart {
  const result = finishedAnalysis(db, id)
  const { times, lines } = readLines(db, id, result.matrices)
  const optimum = result.kind === 'learning' ? result.clairvoyant : result.optimum
  const labels = {
    ...LINE_LABELS,
    ...(lines.baseline && { static: 'With the scenario' }),
    ...(!optimum?.exact && { clairvoyant: 'Lower bound on the optimum' })
  }
  return {
    times,
    lines: Object.entries(labels).flatMap(([key, label]) =>
      key in lines ? { key, label, values: lines[key] } : []
    )
  }
}

/** What each routing has added up so far, over the best fixed one. */
export function regretChart({ times, lines }: Chart): Chart {
  const best = lines.find(({ key }) => key === 'bestFixed')
  if (!best) throw new InputError('only a learner has a regret')
  const regrets = lines
    .filter((line) => line !== best)
    .map((line) => {
      let sum = 0
      return { ...line, values: line.values.map((peak, t) => (sum += peak - best.values[t])) }
    })
  return { times, lines: regrets }
}
