import type { RunMeasure } from '@core/model/figures'
import { MEASURES, UNNAMED, type Measure } from '@core/model/measures'
import { PROBLEMS } from '@core/model/problems'
import type { MeasureLimits, ProblemName, RunRequest } from '@core/model/question'
import type { RunResult } from '@core/model/results'
import { describeLimits, limitsOf } from '@core/model/run-settings'
import { formatNumber } from '@core/model/wording'

/** A name short enough for a control or a legend. */
export const measureTitle = (measure: Measure): string =>
  measure === UNNAMED ? 'Cost' : MEASURES[measure].title

/** The same within a sentence, where an acronym keeps its capitals. */
export const measureWord = (measure: Measure): string =>
  measureTitle(measure).replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())

/** The minimised one first. */
export const measuresOfResult = ({ measures, period }: RunResult): RunMeasure[] =>
  measures ?? [{ measure: period.measure, unit: period.unit, limit: null }]

const IN_WORDS = new Intl.ListFormat('en-GB')

/** "The route of least latency, with at most 1% packet loss and at most 80% utilisation." */
export function describeGoal(
  problem: ProblemName,
  minimised: Measure,
  limits?: MeasureLimits
): string {
  const bounds = limitsOf(limits).map(
    ({ measure, limit }) =>
      `at most ${formatNumber(limit, MEASURES[measure].unit)} ${measureWord(measure)}`
  )
  const within = bounds.length > 0 ? `, with ${IN_WORDS.format(bounds)}` : ''
  return `The ${PROBLEMS[problem].noun} of least ${measureWord(minimised)}${within}.`
}

/** For a heading: "least latency, loss at most 1%", or nothing. */
export const describeMeasures = ({ measure, limits }: RunRequest): string =>
  [measure && `least ${measureWord(measure)}`, describeLimits(limits)].filter(Boolean).join(', ')
