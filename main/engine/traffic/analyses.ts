import { isDeepStrictEqual } from 'node:util'
import type { AnalysisRecord } from '@core/api'
import { lostDemandWarnings } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import type { Scenario } from '@core/model/scenario'
import type { Analysis, AnalysisResult } from '@core/model/traffic'
import { trafficOf, type Traffic } from '@core/traffic/traffic'
import { readAnalysis, readResult, saveFindings, type StoredAnalysis } from '../../store/analyses'
import { demandFileIds, summariseDemands } from '../../store/demands'
import { readNetworkAt } from '../../store/earlier-topologies'
import { readTopologyVersion } from '../../store/networks'
import type { Call } from '../call'
import { isOlderAnalysis } from '../topologies'
import type { Workspace } from '../workspace'
import { demandsOf } from './demands'
import type { Job, Outcome } from './job'
import { learn, checkLearningQuestion } from './learning'
import { analyseLoad, checkLoadQuestion } from './load'
import { makePlan, checkPlanQuestion } from './plan'

/** `pose` refuses at once what cannot be worked out, and gives the analysis's title. */
const KINDS: {
  [Kind in Analysis['kind']]: {
    pose(job: Job<Kind>): string
    work(job: Job<Kind>): Promise<Outcome>
  }
} = {
  load: { pose: checkLoadQuestion, work: analyseLoad },
  plan: { pose: checkPlanQuestion, work: makePlan },
  learning: { pose: checkLearningQuestion, work: learn }
}

export const prepareAnalysis = <Kind extends Analysis['kind']>(job: Job<Kind>): string =>
  KINDS[job.analysis.kind as Kind].pose(job)

const workOut = <Kind extends Analysis['kind']>(job: Job<Kind>): Promise<Outcome> =>
  KINDS[job.analysis.kind as Kind].work(job)

/** By default with the topology and all the demands that the network has now. */
export async function trafficIn(
  workspace: Workspace,
  asked: {
    networkId: number
    scenario?: Scenario | null
    demand_files?: number[]
    topologyVersion?: number
  },
  call: Call
): Promise<Traffic> {
  const { networkId, scenario } = asked
  const { topologyVersion = readTopologyVersion(workspace.db, networkId) } = asked
  const { name, topology, settings } = readNetworkAt(workspace.db, networkId, topologyVersion)
  const files = asked.demand_files ?? demandFileIds(workspace.db, networkId)
  if (files.length === 0)
    throw new InputError(
      `the network "${name}" has no demands; import the traffic between its nodes first`
    )
  const demands = await demandsOf(workspace, { networkId, topologyVersion, files }, call)
  return trafficOf(topology, demands, { edits: scenario?.edits, timeZone: settings.timeZone })
}

export async function jobOf(
  workspace: Workspace,
  asked: Pick<
    StoredAnalysis,
    'networkId' | 'analysis' | 'scenario' | 'demand_files' | 'topologyVersion'
  >,
  call: Call
): Promise<Job<Analysis['kind']>> {
  const { networkId, topologyVersion, analysis, scenario } = asked
  const traffic = await trafficIn(workspace, asked, call)
  const baseline = scenario && (await trafficIn(workspace, { ...asked, scenario: null }, call))
  return { workspace, call, networkId, topologyVersion, analysis, scenario, traffic, baseline }
}

/** One on an older topology stays with the demands that it had. */
const filesToRead = (workspace: Workspace, stored: StoredAnalysis): number[] =>
  isOlderAnalysis(workspace, stored)
    ? stored.demand_files
    : demandFileIds(workspace.db, stored.networkId)

export function analysisRecord(workspace: Workspace, stored: StoredAnalysis): AnalysisRecord {
  const { demand_files: files, decision, ...record } = stored
  return {
    ...record,
    ...(decision ?? { action: null }),
    status: workspace.statusOf('analysis', record.id, decision !== null),
    behind: !isDeepStrictEqual(files, filesToRead(workspace, stored)),
    ...(isOlderAnalysis(workspace, stored) && { olderTopology: true })
  }
}

export async function replayAnalysis(
  workspace: Workspace,
  id: number,
  call: Call
): Promise<AnalysisResult> {
  const { db, writes } = workspace
  const stored = readAnalysis(db, id)
  const files = filesToRead(workspace, stored)
  const known = isDeepStrictEqual(stored.demand_files, files) && readResult(db, id)
  if (known) return known
  const job = await jobOf(workspace, { ...stored, demand_files: files }, call)
  prepareAnalysis(job)
  const lost = isOlderAnalysis(workspace, stored)
    ? []
    : lostDemandWarnings(summariseDemands(db, stored.networkId))
  const outcome = await workOut(job)
  outcome.result.warnings = [...lost, ...outcome.result.warnings]
  const { times } = job.traffic.demands
  await writes.commit(call.signal, () => saveFindings(db, id, files, { ...outcome, times }))
  workspace.changed()
  return outcome.result
}
