import { InputError } from '../../model/errors'
import type { RunMeasure } from '../../model/figures'
import { labelledEdits } from '../../model/link-labels'
import type { Measure } from '../../model/measures'
import type { ComparedStats, Comparison, Line } from '../../model/results'
import { serviceOf } from '../../model/rivals'
import { describeQuestion, whatDiffers } from '../../model/run-settings'
import { withUnit } from '../../model/wording'
import { BASELINE_LABELS, costChart } from '../analysis/charts'
import { firstAtLeast } from '../costs/grid'
import {
  baselineOutcomes,
  inMeasures,
  intervalStats,
  learnerOutcomes,
  measureStats,
  type Outcomes
} from '../analysis/stats'
import type { Replayed } from '../trials/baselines'
import { learnerLabels } from '../trials/request'
import { columnIn, deployedCost, type FigureColumn, type MeasureColumns } from '../trials/tracks'
import { windowOf, windowWithin } from './edits'
import { isolatedBy } from './isolation'

/** A learner has recovered when, for so many trials running, it is within this share of its old form. */
const RECOVERED_FOR = 3
const RECOVERED_WITHIN = 0.05

type Window = { from: number; until: number }
type Played = Pick<Replayed, 'environment' | 'overview' | 'baselines'>

/** What the second run's edits took away. Outages that the log has anyway do not count. */
export interface Harm {
  cutOff: string[]
  /** In the window. */
  unreachable: { before: number; after: number }
  /** The trials of the window in which both runs have a route, and one cannot price it. */
  unpriced: number
  /** The trials of the window that both runs could play. */
  common: number[]
}

function newlyCutOff(runs: Played[], trials: number[]): string[] {
  const [before, after] = runs.map(({ overview }) => overview.cutOff)
  if (before.length === 0 || after.length === 0) return after
  const nodes = new Set<string>()
  for (const trial of trials) {
    const [anyway, now] = runs.map(
      ({ environment }) => new Set(environment.seek(trial).today.cutOff())
    )
    for (const node of now) if (!anyway.has(node)) nodes.add(node)
  }
  return [...nodes]
}

export function harmOf(baseline: Played, other: Played, { from, until }: Window): Harm {
  const { times } = other.environment
  const first = firstAtLeast(times, from)
  const trials = Array.from({ length: firstAtLeast(times, until) - first }, (_, i) => first + i)
  const [before, after] = [baseline, other].map(({ baselines }) => baselines.clairvoyant_cost)
  const hasRoute = ({ environment, baselines }: Played, trial: number): boolean =>
    !Number.isNaN(baselines.static_cost[trial]) || environment.seek(trial).today.choice() !== null
  const [routedBefore, routedAfter] = [baseline, other].map(
    (run) => new Set(trials.filter((trial) => hasRoute(run, trial)))
  )
  const routed = [...routedBefore].filter((trial) => routedAfter.has(trial))
  const priced = pricedIn(routed, baseline.baselines.static_cost, other.baselines.static_cost)
  return {
    cutOff: newlyCutOff([baseline, other], trials),
    unreachable: {
      before: trials.length - routedBefore.size,
      after: trials.length - routedAfter.size
    },
    unpriced: routed.length - priced.length,
    common: pricedIn(trials, before, after)
  }
}

/** Those of the trials in which every column has a number. */
export const pricedIn = (trials: number[], ...columns: Float64Array[]): number[] =>
  trials.filter((trial) => columns.every((column) => !Number.isNaN(column[trial])))

export function meanOver(values: Float64Array, trials: number[]): number | null {
  return trials.length
    ? trials.reduce((sum, trial) => sum + values[trial], 0) / trials.length
    : null
}

/** Intervals until `after` lies no further above its clairvoyant than `before` did; null if never. */
function recovery(
  before: Float64Array,
  after: Float64Array,
  runs: Replayed[],
  trials: number[]
): number | null {
  const [oldFloor, newFloor] = runs.map(({ baselines }) => baselines.clairvoyant_cost)
  const inForm = trials.map(
    (t) =>
      after[t] - newFloor[t] <= before[t] - oldFloor[t] + RECOVERED_WITHIN * newFloor[t] + 1e-12
  )
  const needed = Math.min(RECOVERED_FOR, trials.length)
  const at = inForm.findIndex(
    (_, i) => inForm.slice(i, i + needed).filter(Boolean).length === needed
  )
  return at < 0 ? null : trials[at] - trials[0]
}

export const sameTimes = (one: Float64Array, other: Float64Array): boolean =>
  one.length === other.length && one.every((time, t) => time === other[t])

/** Costs can be set side by side only for one service, in one measure, at the same times. */
function requireRivals({ environment: one }: Played, { environment: other }: Played): void {
  const refuse = (reason: string): never => {
    throw new InputError(`these two runs ${reason}, so they cannot be compared`)
  }
  const questions = [one, other].map(({ setup }) => setup.request.question)
  if (serviceOf(one.topology, questions[0]) !== serviceOf(other.topology, questions[1]))
    refuse(`answer different questions (${questions.map(describeQuestion).join('; ')})`)
  const measures = [one, other].map(({ setup: { table } }) =>
    withUnit(table.period.measure, table.period)
  )
  if (measures[0] !== measures[1]) refuse(`measure different things, ${measures.join(' and ')}`)
  if (!sameTimes(one.times, other.times)) refuse('cover different intervals')
}

/** Those that both runs have, with the second one's limits, or else the baseline's. */
function sharedMeasures(baseline: Played, other: Played): RunMeasure[] {
  return other.environment.evaluators.measures.flatMap((own) => {
    const theirs = baseline.environment.evaluators.measures.find(
      ({ measure }) => measure === own.measure
    )
    return theirs ? { ...own, limit: own.limit ?? theirs.limit } : []
  })
}

const BASELINE_FIGURES = {
  static: 'static_figure',
  bestFixed: 'best_fixed_figure',
  clairvoyant: 'clairvoyant_figure'
} as const

function differencesOf(runs: Played[]): Comparison['differences'] {
  const asked = runs.map(({ environment: { setup, topology } }) => {
    const { request, scenario } = setup
    const edits = labelledEdits(topology, scenario?.edits ?? [])
    return { request, scenario: scenario && { ...scenario, edits } }
  })
  const [before, after] = asked.map((one) =>
    whatDiffers(one, asked, runs[1].environment.setup.table.period)
  )
  return { before, after }
}

/** Every node that the second run leaves without service is in exactly one of the lists. */
function outagesOf(
  baseline: Played,
  other: Played,
  harm: Harm
): Pick<Comparison, 'cutOff' | 'cutOffAnyway' | 'isolated'> {
  const inBaseline = new Set(baseline.overview.cutOff)
  const all = new Set(other.overview.cutOff)
  const newly = new Set([...harm.cutOff, ...[...all].filter((node) => !inBaseline.has(node))])
  return {
    cutOff: [...newly],
    cutOffAnyway: [...all].filter((node) => !newly.has(node)),
    isolated: isolatedBy(other.environment.setup).filter((node) => !all.has(node))
  }
}

export function compareRuns(
  baseline: Replayed,
  other: Replayed
): Omit<Comparison, 'baseline' | 'readDifferently'> {
  requireRivals(baseline, other)
  const { times, setup } = other.environment
  const { period } = setup.table
  const window = windowWithin(period, windowOf(setup.scenario?.edits ?? []))
  const runs = [baseline, other]
  const harm = harmOf(baseline, other, window)
  const trials = harm.common
  const sla = setup.request.sla ?? baseline.environment.setup.request.sla

  const inWindow = (values: Float64Array): Float64Array =>
    values.subarray(firstAtLeast(times, window.from), firstAtLeast(times, window.until))
  const statsOf = ({ figures, changed, forced }: Outcomes, priced: number[]): ComparedStats => {
    const shared = new Float64Array(times.length).fill(NaN)
    for (const trial of priced) shared[trial] = figures[trial]
    const { changes, forcedChanges, shortestDwell, outsideSla } = intervalStats(
      {
        figures: inWindow(shared),
        changed: changed && inWindow(changed),
        forced: forced && inWindow(forced)
      },
      inWindow(times),
      period,
      sla
    )
    return { changes, forcedChanges, shortestDwell, outsideSla }
  }
  const figuresOf = ([before, after]: Outcomes[]): Pick<
    Comparison['rows'][number],
    'before' | 'after' | 'stats'
  > => {
    const priced = pricedIn(trials, before.figures, after.figures)
    return {
      before: meanOver(before.figures, priced),
      after: meanOver(after.figures, priced),
      stats: { before: statsOf(before, priced), after: statsOf(after, priced) }
    }
  }

  const measures = sharedMeasures(baseline, other)
  const measuresOf = (
    tracks: MeasureColumns[],
    column: FigureColumn
  ): Pick<Comparison['rows'][number], 'measures'> =>
    inMeasures(measures, ({ measure, limit }) => {
      const [before, after] = tracks
        .map((track) => track[columnIn(column, measure)])
        .map((figures) =>
          measureStats(
            Float64Array.from(trials, (trial) => figures[trial]),
            limit
          )
        )
      return { before, after }
    })

  const [oldLabels, labels] = runs.map(({ environment }) =>
    learnerLabels(environment.setup.request.learners)
  )
  const learners = labels.map((label, index) => {
    // A learner that the baseline lacks is set against the baseline's first.
    const tracks = [baseline.tracks[Math.max(0, oldLabels.indexOf(label))], other.tracks[index]]
    return {
      key: `learner:${index}`,
      label: oldLabels.includes(label) ? label : `${label} (against ${oldLabels[0]})`,
      ...figuresOf(tracks.map((track, run) => learnerOutcomes(track, runs[run].overview.draws))),
      ...measuresOf(tracks, 'figure'),
      recovery: recovery(deployedCost(tracks[0]), deployedCost(tracks[1]), runs, trials)
    }
  })
  const outcomes = runs.map((run) => baselineOutcomes(run.baselines))
  const baselines = (['static', 'bestFixed', 'clairvoyant'] as const).map((key) => ({
    key,
    label: BASELINE_LABELS[key],
    ...figuresOf(outcomes.map((one) => one[key])),
    ...measuresOf([baseline.baselines, other.baselines], BASELINE_FIGURES[key]),
    recovery: null
  }))
  return {
    differences: differencesOf(runs),
    edited: setup.scenario !== null,
    window,
    ...outagesOf(baseline, other, harm),
    unreachableTrials: harm.unreachable,
    sla: sla ?? null,
    ...(measures.length > 0 && { measures }),
    rows: [...learners, ...baselines]
  }
}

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
