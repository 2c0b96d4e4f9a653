import type { Routing } from '@core/api'
import { InputError } from '@core/model/errors'
import { reduceChart } from '@core/replay/analysis/charts'
import { routerOf, steeringOf, UNSTEERED, type Router } from '@core/traffic/router'
import { epochAt } from '@core/traffic/traffic'
import { crossingOf, weatherOf } from '@core/traffic/weather'
import { readAnalysis, readResult, readUtilisation, saveAnalysis } from '../../store/analyses'
import { demandFileIds } from '../../store/demands'
import { readTopologyVersion } from '../../store/networks'
import { progressReporter, type Call } from '../call'
import { topologyOfAnalysis } from '../topologies'
import {
  analysisRecord,
  jobOf,
  prepareAnalysis,
  replayAnalysis,
  trafficIn
} from '../traffic/analyses'
import { finishedAnalysis, peakChart, regretChart } from '../traffic/charts'
import { analysisFile } from '../traffic/files'
import type { Workspace, ShownRouting } from '../workspace'
import type { Handlers } from './handlers'

async function show(workspace: Workspace, routing: Routing, call: Call): Promise<ShownRouting> {
  const plain = { steering: UNSTEERED, routers: new Map<number, Router>() }
  if ('networkId' in routing)
    return { ...plain, traffic: await trafficIn(workspace, routing, call) }
  const { analysisId, steps, scenario } = routing
  const result = finishedAnalysis(workspace.db, analysisId)
  if (scenario && result.kind !== 'load')
    throw new InputError('only an analysis of load can be shown under another scenario')
  const stored = readAnalysis(workspace.db, analysisId)
  const traffic = await trafficIn(
    workspace,
    { ...stored, scenario: scenario ?? stored.scenario },
    call
  )
  if (result.kind === 'plan')
    return { ...plain, traffic, steering: steeringOf(traffic, result.changes.slice(0, steps)) }
  return { ...plain, traffic, learnt: result.kind === 'learning' ? analysisId : undefined }
}

/** A slider asks for one matrix after another, so the forwarding tables are kept. */
function shownOf(workspace: Workspace, routing: Routing, call: Call): Promise<ShownRouting> {
  const unhurried = { ...call, signal: new AbortController().signal }
  return workspace.shownRoutings.memo(JSON.stringify(routing), {
    context: () => show(workspace, routing, unhurried)
  })
}

function routerAt({ traffic, steering, routers }: ShownRouting, matrix: number): Router {
  if (matrix >= traffic.demands.times.length) throw new InputError(`there is no matrix ${matrix}`)
  const epoch = epochAt(traffic, matrix)
  const router = routers.get(epoch.from) ?? routerOf(traffic, epoch, steering)
  routers.clear()
  routers.set(epoch.from, router)
  return router
}

export const trafficHandlers: Handlers<'traffic' | 'analysis'> = {
  async 'traffic.outline'({ routing }, workspace, call) {
    const { traffic, steering, learnt } = await shownOf(workspace, routing, call)
    const stored =
      learnt && peakChart(workspace.db, learnt).lines.find(({ key }) => key === 'learner:0')
    const options = {
      signal: call.signal,
      onProgress: progressReporter(call, 'Routing'),
      urgent: true
    }
    const peaks = stored
      ? stored.values
      : await workspace.pool.run('peaks', { traffic, steering }, options)
    return {
      topology: traffic.topology,
      period: traffic.period,
      times: traffic.demands.times,
      peaks
    }
  },

  async 'traffic.weather'({ routing, matrix }, workspace, call) {
    const shown = await shownOf(workspace, routing, call)
    const router = routerAt(shown, matrix)
    const learnt = shown.learnt ? readUtilisation(workspace.db, shown.learnt, matrix) : undefined
    return weatherOf(router, matrix, learnt)
  },

  async 'traffic.crossing'({ routing, matrix, arc, limit }, workspace, call) {
    const shown = await shownOf(workspace, routing, call)
    if (shown.learnt) throw new InputError("a learner's link loads are kept, but not its routes")
    if (arc >= shown.traffic.capacity.length) throw new InputError('there is no such link')
    return crossingOf(routerAt(shown, matrix), matrix, arc, limit)
  },

  async 'analysis.create'({ networkId, analysis, scenario = null, name }, workspace, call) {
    const { db } = workspace
    const asked = {
      networkId,
      analysis,
      scenario,
      demand_files: demandFileIds(db, networkId),
      topologyVersion: readTopologyVersion(db, networkId)
    }
    const title = prepareAnalysis(await jobOf(workspace, asked, call))
    const id = saveAnalysis(db, { ...asked, name: name ?? title.slice(0, 200) })
    workspace.changed()
    return analysisRecord(workspace, readAnalysis(db, id))
  },

  'analysis.replay'({ analysisId: id }, workspace, call) {
    const { networkId } = readAnalysis(workspace.db, id)
    return workspace.replays.run({ kind: 'analysis', id, networkId }, call, (own) =>
      replayAnalysis(workspace, id, own)
    )
  },

  'analysis.get': ({ analysisId: id }, workspace) => ({
    ...analysisRecord(workspace, readAnalysis(workspace.db, id)),
    result: readResult(workspace.db, id),
    topology: topologyOfAnalysis(workspace, id)
  }),

  'analysis.chart'({ analysisId, kind, ...span }, { db }) {
    const chart = peakChart(db, analysisId)
    return reduceChart(kind === 'peak' ? chart : regretChart(chart), span)
  },

  'analysis.export': (params, workspace, call) => analysisFile(workspace, params, call)
}
