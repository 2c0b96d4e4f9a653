import { basename } from 'node:path'
import type { CheckedParams } from '@core/api'
import { PICTURE_SPAN } from '@core/formats/exports/pictures'
import { htmlReport } from '@core/formats/exports/report'
import { type Report } from '@core/formats/exports/report/contents'
import type { RunResult } from '@core/model/results'
import { wholeLog } from '@core/model/verdict'
import { advisedChoices } from '@core/replay/analysis/advised'
import { costChart, reduceChart, regretChart } from '@core/replay/analysis/charts'
import { linkFailures } from '@core/replay/analysis/link-failures'
import { isolatedBy } from '@core/replay/scenarios/isolation'
import { version } from '../../package.json'
import { progressReporter, type Call } from '../engine/call'
import { comparisonOf, frontierFor, resultOf } from '../engine/finished-run'
import { stalenessOf } from '../engine/judge-run'
import { logsOf } from '../engine/readings'
import { networkOfWork, staleWarning } from '../engine/topologies'
import type { Workspace, FinishedRun } from '../engine/workspace'
import { digestsOfFiles } from '../store/demands'
import { readRun } from '../store/runs'
import { commandsOf } from './commands'
import { inputsOf } from './inputs'
import { reproductionOf } from './reproduction'

function failuresOf(
  { environment, overview }: FinishedRun,
  result: RunResult,
  call: Call
): Report['failures'] {
  const trial = overview.lastPlayable
  const span = result.verdict.later?.period ?? wholeLog(result.period)
  const question = { setup: environment.setup, today: result.static.choice, trial, span }
  const reportProgress = progressReporter(call, 'Failing each link')
  const choices = advisedChoices(result).map((advised) =>
    linkFailures(question, advised, reportProgress)
  )
  return { time: environment.times[trial], span, choices }
}

/** Gathers all that a report says of a run. */
export async function reportText(
  workspace: Workspace,
  run: FinishedRun,
  params: CheckedParams<'export.file'>,
  call: Call
): Promise<string> {
  const { runId, baseline } = params
  const { record } = run
  const result = resultOf(workspace, run)
  const stored = networkOfWork(workspace, record)
  const network = {
    ...{ ...stored, logs: logsOf(stored, record.basis) },
    demandDigests: digestsOfFiles(workspace.db, stored.id, record.basis.demands ?? [])
  }
  const standing = stalenessOf(workspace, record)
  const project = basename(workspace.file ?? 'Untitled.hedgerow')
  const comparison = baseline
    ? await comparisonOf(workspace, { baseline, other: runId }, call)
    : null
  return htmlReport({
    name: readRun(workspace.db, runId).name,
    networkName: network.name,
    synthetic: network.sample !== null,
    version,
    topology: run.environment.topology,
    request: record.request,
    scenario: record.scenario,
    result,
    ...standing,
    stale: staleWarning(workspace, { kind: 'run', id: runId }),
    failures: failuresOf(run, result, call),
    commands: await commandsOf(workspace, run, result, params, call),
    cost: reduceChart(costChart(run), PICTURE_SPAN),
    regret: reduceChart(regretChart(run), PICTURE_SPAN),
    frontier: await frontierFor(workspace, run, call),
    comparison,
    isolated: comparison?.isolated ?? isolatedBy(run.environment.setup),
    inputs: inputsOf(network.files ?? [], network.logs, network.demandDigests),
    reproduction: reproductionOf({ network, run: record, result, project, ...standing })
  })
}
