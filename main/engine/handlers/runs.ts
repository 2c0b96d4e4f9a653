import { InputError } from '@core/model/errors'
import {
  candidateLines,
  costChart,
  reduceChart,
  regretChart,
  trustChart
} from '@core/replay/analysis/charts'
import { changedTrials, tallyChoices } from '@core/replay/analysis/choices'
import { explainChange } from '@core/replay/analysis/explain'
import { viewTrial } from '@core/replay/analysis/viewer'
import { lineBeside } from '@core/replay/scenarios/compare'
import { applyEdits } from '@core/replay/scenarios/edits'
import { readRun, saveRun } from '../../store/runs'
import { readTimes, readTrust } from '../../store/trials'
import {
  checkSameTopology,
  comparisonOf,
  finishedRun,
  frontierFor,
  learnerAt,
  portableLearnerInput
} from '../finished-run'
import { nextOfRun } from '../judge-run'
import { prepareRun } from '../prepare-run'
import { basisOf, minimising } from '../readings'
import { readWork, runRecord } from '../records'
import { replayRun } from '../run-replay'
import { shownResult } from '../shown-result'
import { viewTable } from '../table-views'
import { networkOfWork } from '../topologies'
import type { Handlers } from './handlers'

export const runHandlers: Handlers<'run'> = {
  async 'run.create'(params, workspace, call) {
    const { networkId, request, scenario = null, scenarioId, reading, readAs } = params
    const network = workspace.network(networkId)
    const earlier = readAs && readWork(workspace.db, readAs)
    if (earlier && reading) throw new InputError('give either reading or readAs, not both')
    if (earlier && earlier.networkId !== networkId)
      throw new InputError(`${readAs.kind} ${readAs.id} belongs to another network`)
    const inputs = earlier ? networkOfWork(workspace, earlier) : network
    const basis = minimising(basisOf({ ...inputs, ...reading }, earlier?.basis), request)
    const run = { networkId, request, scenario, scenarioId, basis }
    const { environment, overview } = await prepareRun(workspace, inputs, run, call)
    const name = params.name ?? environment.problem.title + (scenario ? `: ${scenario.name}` : '')
    const id = saveRun(workspace.db, { ...run, name }, environment, overview)
    workspace.changed()
    return runRecord(workspace, readRun(workspace.db, id), basisOf(network))
  },

  'run.replay'({ runId: id }, workspace, call) {
    const { networkId } = readRun(workspace.db, id)
    return workspace.replays.run({ kind: 'run', id, networkId }, call, (own) =>
      replayRun(workspace, id, own)
    )
  },

  async 'run.get'({ runId }, workspace, call) {
    const run = readRun(workspace.db, runId)
    const result = shownResult(workspace.db, runId)
    const network = networkOfWork(workspace, run)
    const record = runRecord(workspace, run, basisOf(workspace.network(run.networkId)))
    const times = result
      ? readTimes(workspace.db, runId)
      : (await viewTable(workspace, network, run.basis, call)).table.times
    const { topology } = applyEdits(network.topology, run.scenario?.edits ?? [])
    // A copy: shared memory cannot leave the process.
    return { ...record, topology, times: Float64Array.from(times), result }
  },

  'run.next': (params, workspace, call) => nextOfRun(workspace, params, call),

  async 'run.chart'({ runId, kind, learner = 0, measure, beside, ...span }, workspace, call) {
    const run = await finishedRun(workspace, { runId, learner }, call)
    if (kind === 'trust')
      return reduceChart(trustChart(run, readTrust(workspace.db, runId, learner)), span)
    if (kind === 'regret') return reduceChart(regretChart(run), span)
    const chart = costChart(run, measure)
    chart.lines.push(...candidateLines(run, measure))
    if (beside) {
      const other = await finishedRun(workspace, beside, call)
      checkSameTopology(run, other)
      chart.lines.push(lineBeside(run, other, beside, measure))
    }
    return reduceChart(chart, span)
  },

  async 'run.trial'(params, workspace, call) {
    const run = await finishedRun(workspace, params, call)
    const concept = run.tracks[params.learner].concept[params.trial]
    const replay = learnerAt(workspace, run, params.learner, params.trial)
    return viewTrial(replay, Number.isNaN(concept) ? null : run.choice(concept))
  },

  async 'run.mixture'(params, workspace, call) {
    const { learner, trial, limit } = params
    const run = await finishedRun(workspace, params, call)
    const input = portableLearnerInput(workspace, run, learner, trial)
    const options = { signal: call.signal, urgent: true }
    return workspace.pool.run('mixture', { ...input, trial, limit }, options)
  },

  async 'run.choices'(params, workspace, call) {
    const { environment, tracks, choice } = await finishedRun(workspace, params, call)
    const tallies = tallyChoices(tracks[params.learner])
    const choices = tallies
      .slice(params.offset, params.offset + params.limit)
      .map(({ concept, ...tally }) => ({
        ...tally,
        choice: environment.problem.describe(choice(concept))
      }))
    return { total: tallies.length, choices }
  },

  'run.changes': async (params, workspace, call) =>
    changedTrials((await finishedRun(workspace, params, call)).tracks[params.learner]),

  'run.explain': async (params, workspace, call) =>
    explainChange(await finishedRun(workspace, params, call), params.learner, params.trial),

  'run.frontier': async (params, workspace, call) =>
    frontierFor(workspace, await finishedRun(workspace, params, call), call),

  'run.compare': (params, workspace, call) => comparisonOf(workspace, params, call)
}
