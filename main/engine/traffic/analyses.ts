import { isDeepStrictEqual } from 'node:util'
import type { AnalysisRecord } from '@core/api'
import { InputError } from '@core/model/errors'
import type { Scenario } from '@core/model/scenario'
import type { Analysis, AnalysisResult } from '@core/model/traffic'
import { trafficOf, type Traffic } from '@core/traffic/traffic'
import { readAnalysis, readResult, saveFindings, type StoredAnalysis } from '../../store/analyses'
import { demandFileIds } from '../../store/demands'
import { readNetwork } from '../../store/networks'
import type { Call } from '../call'
import type { Workspace } from '../workspace'
import { demandsOf } from './demands'
import type { Job, Outcome } from './job'
import { learn, poseLearning } from './learning'
import { analyseLoad, poseLoad } from './load'
import { makePlan, posePlan } from './plan'

/** `pose` refuses at once what cannot be worked out, and gives the analysis's title. */
const KINDS: {
  [Kind in Analysis['kind']]: {
    pose(job: Job<Kind>): string
    work(job: Job<Kind>): Promise<Outcome>
  }
} = {
  load: { pose: poseLoad, work: analyseLoad },
  plan: { pose: posePlan, work: makePlan },
  learning: { pose: poseLearning, work: learn }
}

export const poseAnalysis = <Kind extends Analysis['kind']>(job: Job<Kind>): string =>
  KINDS[job.analysis.kind as Kind].pose(job)

const workOut = <Kind extends Analysis['kind']>(job: Job<Kind>): Promise<Outcome> =>
  KINDS[job.analysis.kind as Kind].work(job)

/** By default with all the demands that the network has now. */
export async function trafficIn(
  workspace: Workspace,
  asked: { networkId: number; scenario?: Scenario | null; demand_files?: number[] },
  call: Call
): Promise<Traffic> {
  const { networkId, scenario } = asked
  const { name, topology, settings } = readNetwork(workspace.db, networkId)
  const files = asked.demand_files ?? demandFileIds(workspace.db, networkId)
  if (files.length === 0)
    throw new InputError(
      `the network "${name}" has no demands; import the traffic between its nodes first`
    )
  const demands = await demandsOf(workspace, networkId, files, call)
  return trafficOf(topology, demands, { edits: scenario?.edits, timeZone: settings.timeZone })
}

export async function jobOf(
  workspace: Workspace,
  asked: Pick<StoredAnalysis, 'networkId' | 'analysis' | 'scenario' | 'demand_files'>,
  call: Call
): Promise<Job<Analysis['kind']>> {
  const { networkId, analysis, scenario } = asked
  const traffic = await trafficIn(workspace, asked, call)
  const baseline = scenario && (await trafficIn(workspace, { ...asked, scenario: null }, call))
  return { workspace, call, networkId, analysis, scenario, traffic, baseline }
}

export function analysisRecord(workspace: Workspace, stored: StoredAnalysis): AnalysisRecord {
  const { demand_files: files, decision, ...record } = stored
  return {
    ...record,
    ...(decision ?? { action: null }),
    status: workspace.statusOf('analysis', record.id, decision !== null),
    behind: !isDeepStrictEqual(files, demandFileIds(workspace.db, record.networkId))
  }
}

export async function replayAnalysis(
  workspace: Workspace,
  id: number,
  call: Call
): Promise<AnalysisResult> {
  const { db, writes } = workspace
  const { networkId, analysis, scenario, demand_files: read } = readAnalysis(db, id)
  const files = demandFileIds(db, networkId)
  const known = isDeepStrictEqual(read, files) && readResult(db, id)
  if (known) return known
  const job = await jobOf(workspace, { networkId, analysis, scenario, demand_files: files }, call)
  poseAnalysis(job)
  const outcome = await workOut(job)
  const { times } = job.traffic.demands
  await writes.commit(call.signal, () => saveFindings(db, id, files, { ...outcome, times }))
  workspace.changed()
  return outcome.result
}
