import type { CheckedParams, ExportOptions } from '@core/api'
import type { MetricPolicyOptions } from '@core/model/deployment'
import { arcName, arcsOf, type Topology } from '@core/model/topology'
import { applyEdits } from '@core/replay/scenarios/edits'
import { readAnalysis } from '../../store/analyses'
import { readKeptOptions, saveKeptOptions, type KeptOptions } from '../../store/networks'
import { readRun } from '../../store/runs'
import { networkOfWork, topologyOfAnalysis } from '../topologies'
import type { Workspace } from '../workspace'
import type { Handlers } from './handlers'

interface Subject extends Pick<KeptOptions, 'runId' | 'ends'> {
  networkId: number
  topology: Topology
}

/** A network's plans share one set of options, which belongs to no run. */
function subjectOf(workspace: Workspace, asked: CheckedParams<'exportOptions.get'>): Subject {
  if ('analysisId' in asked) {
    const { networkId, scenario } = readAnalysis(workspace.db, asked.analysisId)
    const { topology } = applyEdits(
      topologyOfAnalysis(workspace, asked.analysisId),
      scenario?.edits ?? []
    )
    return { networkId, topology, runId: 0, ends: 'plans' }
  }
  const run = readRun(workspace.db, asked.runId)
  const { networkId, scenario, request } = run
  const { from, to, root } = request.question
  const { topology } = applyEdits(networkOfWork(workspace, run).topology, scenario?.edits ?? [])
  return { networkId, topology, runId: asked.runId, ends: JSON.stringify([from, to, root]) }
}

/**
 * For ends that have no options yet. A name or prefix would displace the other ends' policy, and
 * a SID depth, a root bridge or a policy to replace is a fact about other devices, so none of them
 * carries over.
 */
function carriedOver(kept: KeptOptions[]): ExportOptions {
  const last = <Key extends keyof ExportOptions>(key: Key): ExportOptions[Key] =>
    kept.findLast((one) => one[key])?.[key]
  const [route, tree] = [last('route'), last('tree')]
  const unstated = { name: undefined, prefix: undefined, sidDepth: undefined, replace: undefined }
  return {
    by: last('by'),
    route: route && { ...route, ...unstated },
    metrics: last('metrics'),
    tree: tree && { ...tree, root: undefined, backupRoot: undefined }
  }
}

/** An interface has one name, whichever change it was entered for. Its link may have gone since. */
function knownInterfaces(
  kept: KeptOptions[],
  topology: Topology
): MetricPolicyOptions['interfaces'] {
  const links = new Set(arcsOf(topology).map((arc) => arcName(topology, arc)))
  const latest = kept.findLast(({ metrics }) => metrics)?.metrics?.interfaces ?? {}
  return Object.fromEntries(Object.entries(latest).filter(([link]) => links.has(link)))
}

export const exportOptionHandlers: Handlers<'exportOptions'> = {
  'exportOptions.get'(asked, workspace) {
    const { networkId, topology, runId, ends } = subjectOf(workspace, asked)
    const kept = readKeptOptions(workspace.db, networkId)
    const own = kept.find((one) => one.ends === ends)
    const { by, route, metrics, tree } = own ?? carriedOver(kept)
    return {
      ...{ by, route, tree },
      metrics: metrics && { ...metrics, interfaces: knownInterfaces(kept, topology) },
      // Another run has its own verdict on what to deploy.
      deploy: own?.runId === runId ? own.deploy : undefined
    }
  },

  'exportOptions.keep'({ options, ...asked }, workspace) {
    const { networkId, runId, ends } = subjectOf(workspace, asked)
    const others = readKeptOptions(workspace.db, networkId).filter((one) => one.ends !== ends)
    saveKeptOptions(workspace.db, networkId, [...others, { ...options, runId, ends }])
    return null
  }
}
