import { InputError } from '../../model/errors'
import type { Measure } from '../../model/measures'
import type { Chart, Line } from '../../model/results'
import { firstAtLeast } from '../costs/grid'
import type { Replayed } from '../trials/baselines'
import type { Block } from '../trials/learner-replay'
import { learnerLabels } from '../trials/request'
import { columnIn, runningRegret, type LearnerTrack } from '../trials/tracks'

export interface Span {
  from?: number
  until?: number
  points: number
}

export const BASELINE_LABELS = {
  static: "Today's routing",
  pinned: 'Pin',
  bestFixed: 'Best fixed',
  clairvoyant: 'Clairvoyant'
}

/** In order: both ends, and where each line is lowest and highest in each of so many buckets. */
function extremesOf(lines: Line[], first: number, count: number, buckets: number): number[] {
  const kept = new Set([first, first + count - 1])
  const start = (bucket: number): number => first + Math.floor((bucket * count) / buckets)
  for (const { values } of lines) {
    for (let bucket = 0; bucket < buckets; bucket++) {
      let low = start(bucket)
      let high = low
      for (let i = low, end = start(bucket + 1); i < end; i++) {
        if (values[i] < values[low] || (Number.isNaN(values[low]) && !Number.isNaN(values[i])))
          low = i
        if (values[i] > values[high] || (Number.isNaN(values[high]) && !Number.isNaN(values[i])))
          high = i
      }
      kept.add(low).add(high)
    }
  }
  return [...kept].sort((a, b) => a - b)
}

/** Those in the span, and one more on each side, so that lines reach its edges. */
export function rowsInSpan(
  times: Float64Array,
  { from = -Infinity, until = Infinity }: Span
): { first: number; count: number } {
  const first = Math.max(0, firstAtLeast(times, from) - 1)
  return {
    first,
    count: Math.max(0, Math.min(times.length, firstAtLeast(times, until) + 1) - first)
  }
}

/**
 * Cuts a chart to a span, and thins it by leaving out whole intervals: every value stays at its own
 * time. Each line keeps its lows and peaks, even where they alone are more than `points`.
 */
export function reduceChart({ times, lines }: Chart, span: Span): Chart {
  const { points } = span
  const { first, count } = rowsInSpan(times, span)
  let kept = Array.from({ length: count }, (_, i) => first + i)
  let buckets = points >> 1
  while (kept.length > points && buckets > 0) {
    kept = extremesOf(lines, first, count, buckets)
    buckets = Math.min(buckets - 1, Math.ceil((0.95 * buckets * points) / kept.length))
  }
  const pick = (values: Float64Array): Float64Array => Float64Array.from(kept, (i) => values[i])
  return {
    times: pick(times),
    lines: lines.map((line) => ({ ...line, values: pick(line.values) }))
  }
}

function learnerLines({ environment, tracks }: Replayed, column: keyof LearnerTrack): Line[] {
  const labels = learnerLabels(environment.setup.request.learners)
  return tracks.map((track, i) => ({
    key: `learner:${i}`,
    label: labels[i],
    values: track[column]
  }))
}

function baselineLine(key: keyof typeof BASELINE_LABELS, values: Float64Array): Line {
  return { key, label: BASELINE_LABELS[key], values }
}

/** Without a measure, of what is minimised. */
export function costChart(replayed: Replayed, measure?: Measure): Chart {
  const { environment, baselines } = replayed
  const gauged = environment.evaluators.measures.find((one) => one.measure === measure)
  if (measure && !gauged && measure !== environment.setup.table.period.measure)
    throw new InputError(`the run has no readings of ${measure}`)
  const column = <Name extends string>(name: Name): Name | `${Name}:${Measure}` =>
    gauged ? columnIn(name, gauged.measure) : name
  const lines = [
    ...learnerLines(replayed, column('figure')),
    baselineLine('static', baselines[column('static_figure')]),
    baselineLine('bestFixed', baselines[column('best_fixed_figure')]),
    baselineLine('clairvoyant', baselines[column('clairvoyant_figure')])
  ]
  return { times: environment.times, lines }
}

/** The pins and the timetable that the verdict weighed, for a chart that `costChart` has made. */
export function candidateLines(
  { environment, overview, candidates }: Replayed,
  measure?: Measure
): Line[] {
  const gauged = environment.evaluators.measures.find((one) => one.measure === measure)
  return candidates.map((track, i) => ({
    key: `candidate:${i}`,
    label: overview.candidates?.[i].kind === 'timetable' ? 'Timetable' : BASELINE_LABELS.pinned,
    values: track[gauged ? columnIn('figure', gauged.measure) : 'figure']
  }))
}

export function regretChart(replayed: Replayed): Chart {
  const { environment, baselines } = replayed
  const today = runningRegret(baselines.static_cost, baselines.best_fixed_cost)
  const bounds = learnerLines(replayed, 'bound')
    .map(({ label, values }, i) => ({ key: `bound:${i}`, label: `${label} bound`, values }))
    .filter(({ values }) => values.some(Number.isFinite))
  const lines = [...learnerLines(replayed, 'regret'), baselineLine('static', today), ...bounds]
  return { times: environment.times, lines }
}

/** The weight of each member of a learner's pool, at the trials where it was sampled. */
export function trustChart({ environment }: Replayed, samples: Block['trust']): Chart {
  return {
    times: Float64Array.from(samples, ({ trial }) => environment.times[trial]),
    lines: (samples[0]?.weights ?? []).map(({ member }, i) => ({
      key: member,
      label: member,
      values: Float64Array.from(samples, ({ weights }) => weights[i].weight)
    }))
  }
}
