import type { ChoiceMixture, TrialView } from '../../model/results'
import { arcName, arcsOf, isReverse } from '../../model/topology'
import { loadOf, overArcs } from '../problems/components'
import { NO_CHOICE, type Choice } from '../problems/problem'
import type { Tick } from '../trials/control'
import type { LearnerReplay } from '../trials/learner-replay'
import type { Stage } from '../trials/stage'
import { timeCell, type Cell } from './trial-rows'

// Weights are not stored. These look at a learner that was replayed from a checkpoint to a trial.

function viewMeasures(stage: Stage, choice: Choice | null): TrialView['measures'] {
  const { gauges, states } = stage
  return gauges.all.map((gauge) => {
    const [figure, today] = [choice, stage.today.carrying()]
      .map((one) => (one ? gauge.figureOf(gauges.carriageOf(one)) : NaN))
      .map((one) => (Number.isFinite(one) ? one : null))
    const readings = gauge.readings().map((reading, arc) => (states.down[arc] ? Infinity : reading))
    return { ...gauge.about, readings, figure, today }
  })
}

/** `deployed` is the stored choice of the trial; without one, the learner draws now. */
export function viewTrial(replay: LearnerReplay, deployed: Choice | null): TrialView {
  const { stage, learner, trial } = replay
  const situation = replay.prepare()
  const { topology, problem, states } = stage
  const choice = situation && (deployed ?? problem.propose(learner))
  const nothing = new Float64Array(problem.components.length)
  return {
    trial,
    time: stage.times[trial],
    choice: choice && problem.describe(choice),
    usage: overArcs(topology, problem.components, situation ? learner.usage() : nothing),
    today: loadOf(topology, problem.components, stage.today.choice() ?? NO_CHOICE),
    readings: states.readings.map((reading, arc) =>
      states.up[arc] ? reading : states.down[arc] ? Infinity : NaN
    ),
    filled: states.filled.slice(),
    cost: choice && stage.pricing.outcome(choice).figure,
    ...(stage.gauges.all.length > 0 && { measures: viewMeasures(stage, choice) }),
    trust: situation && (learner.trust?.() ?? null),
    cutOff: stage.today.cutOff()
  }
}

export function viewMixture(replay: LearnerReplay, limit: number): ChoiceMixture {
  const situation = replay.prepare()
  if (!situation) return { parts: [], rest: 0 }
  const { parts, rest } = situation.choices.decompose(replay.learner.usage(), limit)
  const { describe } = replay.stage.problem
  return {
    parts: parts.map(({ choice, probability }) => ({
      choice: describe({ components: choice }),
      probability
    })),
    rest
  }
}

/** A header, a row before each trial and one after the last; empty where nothing can be played. */
export function* weightRows(replay: LearnerReplay, tick: Tick): Iterable<Cell[]> {
  const { stage, learner, overview } = replay
  const { times, topology, problem } = stage
  const { period } = stage.setup.table
  const arcs = arcsOf(topology).filter((arc) => problem.directional || !isReverse(arc))
  const row = (time: number, playable: boolean): Cell[] => {
    const weights = playable ? overArcs(topology, problem.components, learner.weights()) : null
    return [timeCell(time, period), ...arcs.map((arc) => weights?.[arc] ?? null)]
  }
  yield ['time', ...arcs.map((arc) => arcName(topology, arc))]
  while (replay.trial < times.length) {
    tick(replay.trial / times.length)
    yield row(times[replay.trial], replay.prepare() !== null)
    replay.skipTo(replay.trial + 1)
  }
  yield row(period.end + period.interval, overview.playableTrials > 0)
}
