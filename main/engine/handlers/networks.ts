import { setImmediate } from 'node:timers/promises'
import type { CheckedParams } from '@core/api'
import { readScenario } from '@core/formats/scenario-file'
import { summariseTopology } from '@core/graph/summary'
import { demandWarnings } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import { measuresOfLogs } from '@core/model/quality'
import { latestReadings, linkHistory } from '@core/replay/analysis/link-readings'
import type { TableView } from '@core/replay/costs/pages'
import { assessQuality } from '@core/replay/costs/quality'
import { applyEdits } from '@core/replay/scenarios/edits'
import { faultOfEdits } from '@core/update/scenarios'
import { listAnalyses } from '../../store/analyses'
import { summariseDemands } from '../../store/demands'
import {
  listScenarios,
  saveScenario,
  updateNetwork,
  type StoredNetwork
} from '../../store/networks'
import { listRuns } from '../../store/runs'
import { renewSeries } from '../../store/series'
import { listStudies } from '../../store/studies'
import { stopIfCancelled, type Call } from '../call'
import { basisOf, matchesOf, minimising, type Inputs } from '../readings'
import { runRecord, studyRecord } from '../records'
import { readersOf, removeLog } from '../remove-log'
import { checkInputs, checkMapping, reviewInputs } from '../review'
import { catchUpRuns } from '../run-replay'
import { viewTable } from '../table-views'
import { analysisRecord } from '../traffic/analyses'
import { removeDemands } from '../traffic/demands'
import type { Workspace } from '../workspace'
import type { Handlers } from './handlers'

/** The network as it would be under another mapping and other settings. */
function reconfigured(
  workspace: Workspace,
  { networkId, mapping, settings }: CheckedParams<'network.configure'>
): Inputs {
  const network = workspace.network(networkId)
  const inputs = { ...network, mapping, settings }
  checkMapping(inputs, network.mapping)
  return inputs
}

const viewOfNetwork = (
  workspace: Workspace,
  network: StoredNetwork & Inputs,
  call: Call
): Promise<TableView> =>
  viewTable(workspace, network, basisOf(network), call, { network: network.id, run: null })

export const networkHandlers: Handlers<'network' | 'scenario'> = {
  'network.get'({ networkId: id }, workspace) {
    const { db } = workspace
    const network = workspace.network(id)
    const { name, description, topology, mapping, settings, positions, suggested } = network
    const basis = basisOf(network)
    const files = network.logs.map(({ file }) => file)
    const demands = summariseDemands(db, id)
    const [runs, studies] = [listRuns(db, id), listStudies(db, id)]
    return {
      ...{ id, name, description, topology, mapping, settings, positions, suggested },
      topologyVersion: network.topologyVersion,
      synthetic: network.sample !== null,
      summary: summariseTopology(topology, network.selfLoops),
      clock: files[0]?.clock ?? null,
      logs: network.logs.map(
        ({ id, earliest, latest, file: { name, format, readings, growing } }) => ({
          ...{ id, name, format, readings, earliest, latest, ...(growing && { growing }) },
          readBy: readersOf(id, runs, studies)
        })
      ),
      measures: measuresOfLogs(files),
      matches: matchesOf(network),
      scenarios: listScenarios(db, id).map((scenario) => {
        const fault = network.history && faultOfEdits(topology, scenario.edits)
        return fault ? { ...scenario, fault } : scenario
      }),
      runs: runs.map((run) => runRecord(workspace, run, basis)),
      studies: studies.map((study) => studyRecord(workspace, study, basis)),
      demands,
      analyses: listAnalyses(db, id).map((one) => analysisRecord(workspace, one)),
      warnings: [
        ...network.warnings,
        ...files.flatMap(({ warnings }) => warnings),
        ...demandWarnings(demands)
      ]
    }
  },

  async 'network.quality'({ networkId, measure }, workspace, call) {
    const network = workspace.network(networkId)
    const table = await workspace.table(network, minimising(basisOf(network), { measure }), call)
    return assessQuality(network.topology, table, matchesOf(network))
  },

  'network.review': (params, workspace, call) =>
    reviewInputs(workspace, reconfigured(workspace, params), call, params.measure),

  async 'network.check'(params, workspace, call) {
    await checkInputs(workspace, reconfigured(workspace, params), params.check, call)
    return null
  },

  async 'network.configure'(params, workspace, call) {
    const { networkId, mapping, settings } = params
    await checkInputs(workspace, reconfigured(workspace, params), {}, call)
    const { db } = workspace
    db.transaction(() => {
      updateNetwork(db, networkId, { mapping, settings })
      renewSeries(db, networkId)
    })()
    workspace.changed()
    return null
  },

  async 'network.removeLog'(params, workspace, call) {
    await removeLog(workspace, params, call)
    workspace.removed()
    return null
  },

  'network.removeDemands'(params, workspace) {
    removeDemands(workspace, params)
    workspace.removed()
    return null
  },

  'network.catchUp': ({ networkId }, workspace, call) => catchUpRuns(workspace, networkId, call),

  'network.place'({ networkId, positions }, workspace) {
    updateNetwork(workspace.db, networkId, { positions })
    workspace.changed()
    return null
  },

  async 'network.latest'({ networkId }, workspace, call) {
    const network = workspace.network(networkId)
    const { table } = await viewOfNetwork(workspace, network, call)
    return latestReadings(network.topology, table)
  },

  async 'network.history'({ networkId, link, measure, ...span }, workspace, call) {
    const network = workspace.network(networkId)
    if (link >= network.topology.links.length) throw new InputError(`there is no link ${link}`)
    const view = await viewOfNetwork(workspace, network, call)
    const pause = async (): Promise<void> => {
      await setImmediate()
      stopIfCancelled(call.signal)
    }
    return linkHistory(network.topology, view, { link, measure, span }, pause)
  },

  'scenario.save'({ networkId, id, scenario }, workspace) {
    applyEdits(workspace.network(networkId).topology, scenario.edits)
    const saved = saveScenario(workspace.db, networkId, scenario, id)
    workspace.changed()
    return { id: saved }
  },

  'scenario.read'({ networkId, upload }, workspace) {
    const { topology, logs, settings } = workspace.network(networkId)
    const clock = logs[0]?.file.clock ?? summariseDemands(workspace.db, networkId)?.clock
    const period = { clock: clock ?? 'timestamp', timeZone: settings.timeZone }
    return readScenario(workspace.uploads.text(upload, 'scenario'), topology, period)
  }
}
