import type { ChoiceMixture, TrialView } from '../../model/results'
import { arcName, arcsOf, isReverse } from '../../model/topology'
import { loadOf, overArcs } from '../problems/components'
import { NO_CHOICE, type Choice } from '../problems/problem'
import type { Environment } from '../trials/environment'
import type { LearnerReplay } from '../trials/learner-replay'
import type { ReportProgress } from '../trials/progress'
import { timeCell, type Cell } from './trial-rows'

// Weights are not stored. These look at a learner that was replayed from a checkpoint to a trial.

function viewMeasures(environment: Environment, choice: Choice | null): TrialView['measures'] {
  const { evaluators, states } = environment
  return evaluators.all.map((evaluator) => {
    const [figure, today] = [choice, environment.today.carrying()]
      .map((one) => (one ? evaluator.figureOf(evaluators.linkUsageOf(one)) : NaN))
      .map((one) => (Number.isFinite(one) ? one : null))
    const readings = evaluator
      .readings()
      .map((reading, arc) => (states.down[arc] ? Infinity : reading))
    return { ...evaluator.about, readings, figure, today }
  })
}

/** `deployed` is the stored choice of the trial; without one, the learner draws now. */
export function viewTrial(replay: LearnerReplay, deployed: Choice | null): TrialView {
  const { environment, learner, trial } = replay
  const situation = replay.prepare()
  const { topology, problem, states } = environment
  const choice = situation && (deployed ?? problem.propose(learner))
  const nothing = new Float64Array(problem.components.length)
  return {
    trial,
    time: environment.times[trial],
    choice: choice && problem.describe(choice),
    usage: overArcs(topology, problem.components, situation ? learner.usage() : nothing),
    today: loadOf(topology, problem.components, environment.today.choice() ?? NO_CHOICE),
    readings: states.readings.map((reading, arc) =>
      states.up[arc] ? reading : states.down[arc] ? Infinity : NaN
    ),
    filled: states.filled.slice(),
    cost: choice && environment.pricing.outcome(choice).figure,
    ...(environment.evaluators.all.length > 0 && { measures: viewMeasures(environment, choice) }),
    trust: situation && (learner.trust?.() ?? null),
    cutOff: environment.today.cutOff()
  }
}

export function viewMixture(replay: LearnerReplay, limit: number): ChoiceMixture {
  const situation = replay.prepare()
  if (!situation) return { parts: [], rest: 0 }
  const { parts, rest } = situation.choices.decompose(replay.learner.usage(), limit)
  const { describe } = replay.environment.problem
  return {
    parts: parts.map(({ choice, probability }) => ({
      choice: describe({ components: choice }),
      probability
    })),
    rest
  }
}

/** A header, a row before each trial and one after the last; empty where nothing can be played. */
export function* weightRows(
  replay: LearnerReplay,
  reportProgress: ReportProgress
): Iterable<Cell[]> {
  const { environment, learner, overview } = replay
  const { times, topology, problem } = environment
  const { period } = environment.setup.table
  const arcs = arcsOf(topology).filter((arc) => problem.directional || !isReverse(arc))
  const row = (time: number, playable: boolean): Cell[] => {
    const weights = playable ? overArcs(topology, problem.components, learner.weights()) : null
    return [timeCell(time, period), ...arcs.map((arc) => weights?.[arc] ?? null)]
  }
  yield ['time', ...arcs.map((arc) => arcName(topology, arc))]
  while (replay.trial < times.length) {
    reportProgress(replay.trial / times.length)
    yield row(times[replay.trial], replay.prepare() !== null)
    replay.skipTo(replay.trial + 1)
  }
  yield row(period.end + period.interval, overview.playableTrials > 0)
}
