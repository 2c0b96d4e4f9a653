import { csvRows } from '@core/formats/exports/csv'
import { planMetrics, type MetricPlan, type PlanMetrics } from '@core/metrics/plan-metrics'
import { routeMetrics, type RouteMetrics } from '@core/metrics/route-metrics'
import type { SeriesMatch } from '@core/model/log'
import type { ChoiceMixture, Frontier } from '@core/model/results'
import { frontierOf } from '@core/replay/analysis/frontier'
import { viewMixture, weightRows } from '@core/replay/analysis/viewer'
import { assessQuality } from '@core/replay/costs/quality'
import type { Choice } from '@core/replay/problems/problem'
import { equivalentFailures } from '@core/replay/scenarios/equivalent-failures'
import { listRoutes, type RouteList, type RouteQuestion } from '@core/replay/scenarios/route-list'
import type { CaseOutcome, StudyCase } from '@core/replay/scenarios/studies'
import {
  replayBaselines,
  type BaselineCheckpoint,
  type Baselines,
  type Replayed
} from '@core/replay/trials/baselines'
import { Environment, type RunSetup } from '@core/replay/trials/environment'
import { LearnerReplay, type Block, type Checkpoint } from '@core/replay/trials/learner-replay'
import { overviewOf, type Earlier, type Overview } from '@core/replay/trials/overview'
import { replayLoadedCase, type CaseInput } from '@core/traffic/capacity-cases'
import type { Tasks } from './task-table'
import { TRAFFIC_TASKS, type TrafficTasks } from './traffic/tasks'

// What a worker thread can do. Inputs and outputs are plain data.

interface RunInput {
  setup: RunSetup
  overview: Overview
}

export interface LearnerInput extends RunInput {
  learner: number
  checkpoint: Checkpoint | null
}

/** For each task: its input, its result, and the parts that it hands over while it works. */
export interface TaskTypes extends TrafficTasks {
  overview: [{ setup: RunSetup; earlier: Earlier }, Overview, never]
  qualityWarnings: [
    Pick<RunSetup, 'topology' | 'table'> & { matches: SeriesMatch[] },
    string[],
    never
  ]
  baselines: [RunInput & { start?: BaselineCheckpoint }, Baselines, never]
  learner: [LearnerInput, undefined, { block: Block; checkpoint: Checkpoint }]
  mixture: [LearnerInput & { trial: number; limit: number }, ChoiceMixture, never]
  weights: [LearnerInput, undefined, string]
  frontier: [
    RunInput & Pick<Replayed, 'baselines' | 'tracks'> & { choices: Map<number, Choice> },
    Frontier,
    never
  ]
  routeMetrics: [Parameters<typeof routeMetrics>[0], RouteMetrics, never]
  planMetrics: [MetricPlan, PlanMetrics, never]
  routes: [RouteQuestion, RouteList, never]
  equivalentFailures: [{ setup: RunSetup; cases: StudyCase[] }, number[][], never]
  studyCase: [CaseInput, CaseOutcome, never]
}
export type TaskName = keyof TaskTypes

/** A checkpoint ends each block, so a look at any trial replays for no longer than this. */
const BLOCK_MILLISECONDS = 70
/** The least keeps a slow learner's checkpoints from outgrowing its log. */
const BLOCK_TRIALS = { least: 4, most: 8192 }
/** On a slow or busy machine, blocks of a long log take longer instead of filling the file. */
const MOST_BLOCKS = 512

export const resume = ({ setup, overview, learner, checkpoint }: LearnerInput): LearnerReplay =>
  new LearnerReplay(new Environment(setup), overview, learner, checkpoint)

export const TASKS: Tasks<TaskTypes> = {
  ...TRAFFIC_TASKS,

  overview: ({ setup, earlier }, reportProgress) =>
    overviewOf(new Environment(setup), reportProgress, earlier),

  qualityWarnings: ({ topology, table, matches }) =>
    assessQuality(topology, table, matches).warnings,

  baselines: ({ setup, overview, start }, reportProgress) =>
    replayBaselines(new Environment(setup), overview, reportProgress, start),

  learner(input, reportProgress, sendPart) {
    const replay = resume(input)
    const trials = replay.environment.times.length
    // The run goes on from the checkpoint there when its log grows.
    const settled = input.overview.settled?.scan.trial
    while (replay.trial < trials) {
      const least = replay.trial + Math.max(BLOCK_TRIALS.least, trials / MOST_BLOCKS)
      const deadline = performance.now() + BLOCK_MILLISECONDS
      const block = replay.advance(BLOCK_TRIALS.most, () => {
        reportProgress(replay.trial / trials)
        return replay.trial === settled || (replay.trial >= least && performance.now() > deadline)
      })
      sendPart({ block, checkpoint: replay.checkpoint() })
    }
  },

  mixture(input) {
    const replay = resume(input)
    replay.skipTo(input.trial)
    return viewMixture(replay, input.limit)
  },

  weights(input, reportProgress, sendPart) {
    for (const row of weightRows(resume(input), reportProgress)) sendPart(csvRows([row]))
  },

  frontier({ setup, choices, ...rest }, reportProgress) {
    const choice = (id: number): Choice => choices.get(id) as Choice
    return frontierOf({ ...rest, environment: new Environment(setup), choice }, reportProgress)
  },

  routeMetrics: (route, reportProgress) => routeMetrics(route, reportProgress),

  planMetrics,

  routes: listRoutes,

  equivalentFailures: ({ setup, cases }, reportProgress) =>
    equivalentFailures(setup, cases, reportProgress),

  studyCase: replayLoadedCase
}
