import { LEARNERS } from '../../learners/table'
import type { IntervalStats } from '../../model/figures'
import { settledBy } from '../../model/remedies'
import type { BaselineResult, LearnerResult, RunResult } from '../../model/results'
import { CAPACITY_UNCHECKED } from '../../model/verdict'
import {
  formatCount,
  formatDuration,
  formatList,
  formatNumber,
  formatPercent
} from '../../model/wording'
import { limitWarnings } from '../limits/warnings'
import { NO_CHOICE } from '../problems/problem'
import type { Replayed } from '../trials/baselines'
import { isDamped } from '../trials/damper'
import { whyNoBound } from '../trials/learner-replay'
import { learnerLabels } from '../trials/request'
import { deployedCost, total, type FigureColumn } from '../trials/tracks'
import { namedChoice } from './choice-names'
import { singleChoice } from './choices'
import {
  baselineOutcomes,
  gainBetween,
  intervalStats,
  learnerOutcomes,
  statsInMeasures,
  type Outcomes
} from './stats'
import {
  blindSpotsOf,
  linkIdsOf,
  unpricedTrials,
  unpricedWarnings,
  unreachableTrials
} from './unpriced'
import { judge } from '../verdict/judge'
import type { Capacity } from '../verdict/moves'

function statsOf(run: Replayed, outcomes: Outcomes): IntervalStats {
  const { setup, times } = run.environment
  const stats = intervalStats(outcomes, times, setup.table.period, setup.request.sla)
  // An interval without a figure is no outage where the network had a route.
  const routeless = unreachableTrials(run) + blindSpotsOf(run).unroutedTrials
  const unplayed = blindSpotsOf(run).unplayedTrials
  return { ...stats, unreachable: Math.min(stats.unreachable - unplayed, routeless) }
}

/** A column of costs, beside that of today's routing. */
const costAndGain = (
  { baselines }: Replayed,
  costs: Float64Array
): Omit<BaselineResult, 'stats'> => ({
  cost: total(costs),
  gain: gainBetween(baselines.static_cost, costs)
})

function learnerResult(replayed: Replayed, index: number): LearnerResult {
  const { environment, overview, baselines, tracks, choice } = replayed
  const { learners, damping } = environment.setup.request
  const settings = learners[index]
  const track = tracks[index]
  const drawn = overview.draws === 'all'
  const stats = statsOf(replayed, learnerOutcomes(track, overview.draws))
  const expectedCost = total(track.expected_cost)
  const last = overview.lastPlayable
  const lastDeployed = last < 0 ? NO_CHOICE : choice(track.concept[last])
  return {
    name: settings.name,
    label: learnerLabels(learners)[index],
    settings,
    expectedCost,
    playedCost: drawn ? total(track.cost) : null,
    gain: gainBetween(baselines.static_cost, deployedCost(track)),
    regret: expectedCost - total(baselines.best_fixed_cost),
    bound: Number.isFinite(track.bound[last]) ? track.bound[last] : null,
    boundNote: whyNoBound(overview, damping.lag) ?? LEARNERS[settings.name].boundNote,
    changes: stats.changes,
    last: singleChoice(environment, lastDeployed).links,
    lastChoice: namedChoice(replayed, lastDeployed),
    filledShare: expectedCost > 0 ? total(track.filled_cost) / expectedCost : 0,
    stats,
    ...(drawn && statsInMeasures(environment.evaluators.measures, baselines, track, 'figure'))
  }
}

function pairOf(run: Replayed): RunResult['pair'] {
  const { pair, exact = false } = run.overview.bestPair ?? {}
  if (!pair) return null
  return { primary: namedChoice(run, pair.primary), backup: namedChoice(run, pair.backup), exact }
}

function warningsOf(run: Replayed, outageTrials: number): string[] {
  const { environment, overview } = run
  const { request, table } = environment.setup
  const intervals = (count: number): string => formatCount(count, 'interval')
  const unplayable = unreachableTrials(run)
  const limited = environment.evaluators.limited.length > 0
  const longestHold = table.layers[0].holds.reduce((most, hold) => Math.max(most, hold))
  return [
    ...unpricedWarnings(run),
    ...table.warnings,
    ...environment.problem.warnings,
    ...limitWarnings(environment),
    unplayable > 0 &&
      `In ${intervals(unplayable)} ${environment.problem.whenUnplayable}. Those intervals are left out of all totals.`,
    overview.partialTrials > 0 &&
      `In ${intervals(overview.partialTrials)} some nodes were cut off (${formatList(overview.cutOff)}). Costs there cover only the nodes that were reached.`,
    overview.filledShare > 0 &&
      `${overview.filledShare < 0.001 ? 'Under 0.1%' : formatPercent(overview.filledShare)} of link costs are earlier readings, held for at most ${formatDuration(longestHold, table.period.clock)}.`,
    outageTrials > 0 &&
      `The best fixed choice was out of service in ${intervals(outageTrials)}, where ${environment.problem.repairsPins ? 'it keeps its working links and the links of least metric replace the others' : "the cost of today's routing is counted in its place"}.`,
    overview.clippedTrials > 0 &&
      `In ${intervals(overview.clippedTrials)} the learners saw costs clipped to the scale of ${formatNumber(overview.scale)}. That is the highest cost that they can tell apart. The results use the true costs.${request.scale === undefined ? ' The run keeps the scale that it was made with; a fresh run takes a new one from the whole log.' : ''}`,
    overview.draws === 'none' &&
      request.draws === undefined &&
      `Drawing an actual choice in every interval is slow on a network and log of this size, so only the learners' expected costs are given. To count changes too, ask for all draws${settledBy('draws', 'all')}.`,
    overview.approximateGibbs &&
      request.learners.some(({ name }) => name === 'expanded-hedge') &&
      'On a graph of this size expanded-hedge is approximate.',
    (limited || isDamped(request.damping)) &&
      `Expected cost, regret and bound belong to the ${limited ? 'learner before limits and damping' : 'undamped learner'}. The played cost and the verdict describe what was actually deployed.`
  ].filter((warning) => typeof warning === 'string')
}

export function summarise(
  replayed: Replayed,
  capacity: Capacity = { basis: CAPACITY_UNCHECKED }
): RunResult {
  const { environment, overview, baselines, tracks } = replayed
  const { problem, setup } = environment
  const learners = tracks.map((_, index) => learnerResult(replayed, index))
  const bestFixed = namedChoice(replayed, overview.bestFixed)
  const outageTrials = total(baselines.best_fixed_out)
  const outcomes = baselineOutcomes(baselines)
  const { measures } = environment.evaluators
  const figuresOf = (column: FigureColumn): Pick<BaselineResult, 'measures'> =>
    statsInMeasures(measures, baselines, baselines, column)
  return {
    problem: setup.request.question.problem,
    title: problem.title,
    scenario: setup.scenario?.name ?? null,
    trials: environment.times.length,
    unreachableTrials: unreachableTrials(replayed),
    unpricedTrials: unpricedTrials(replayed),
    unmeasured: linkIdsOf(replayed, blindSpotsOf(replayed).arcs),
    cutOff: overview.cutOff,
    period: setup.table.period,
    ...(measures.length > 0 && { measures }),
    scale: overview.scale,
    clippedTrials: overview.clippedTrials,
    draws: overview.draws,
    bestFixed: {
      ...costAndGain(replayed, baselines.best_fixed_cost),
      links: bestFixed.links,
      choice: bestFixed,
      exact: overview.steady,
      outageTrials,
      stats: statsOf(replayed, outcomes.bestFixed),
      ...figuresOf('best_fixed_figure')
    },
    static: {
      ...costAndGain(replayed, baselines.static_cost),
      cost: total(baselines.static_cost) + blindSpotsOf(replayed).standInCost,
      choice: namedChoice(replayed, overview.today),
      stats: statsOf(replayed, outcomes.static),
      ...figuresOf('static_figure')
    },
    clairvoyant: {
      ...costAndGain(replayed, baselines.clairvoyant_cost),
      stats: statsOf(replayed, outcomes.clairvoyant),
      ...figuresOf('clairvoyant_figure')
    },
    ...(problem.cheapestPair && { pair: pairOf(replayed) }),
    learners,
    verdict: judge(replayed, learners, capacity),
    filledShare: overview.filledShare,
    warnings: warningsOf(replayed, outageTrials)
  }
}
