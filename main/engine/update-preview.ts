import type { DemandFigures } from '@core/model/demands'
import { linkOf, type Topology } from '@core/model/topology'
import type { TopologyChanges } from '@core/model/topology-changes'
import { formatCount, formatList } from '@core/model/wording'
import { compareTopologies, routesAlike } from '@core/update/compare'
import { effectOnScenario } from '@core/update/scenarios'
import { listAnalyses } from '../store/analyses'
import { listScenarios, type StoredNetwork } from '../store/networks'
import { listRuns, topologyVersionOf } from '../store/runs'
import { listStudies } from '../store/studies'
import type { Update } from './draft-update'
import { matchesOf, type Inputs } from './readings'
import type { Workspace } from './workspace'

type Network = StoredNetwork & Inputs
type Sentences = (string | false)[]

const MOST_NAMED = 10

function ofSeries(before: Inputs, after: Inputs): Sentences {
  const [was, is] = [before, after].map(matchesOf)
  const names = (matched: boolean): string[] =>
    is.flatMap(({ name, arc }, s) =>
      arc >= 0 === matched && was[s].arc >= 0 !== matched ? name : []
    )
  const [lost, gained] = [names(false), names(true)]
  const kept = is.filter(({ arc }) => arc >= 0).length - gained.length
  const series = (count: number): string => formatCount(count, 'series', 'series')
  const stored = new Set(before.topology.links.map(({ id }) => id))
  const measured = new Set(is.map(({ arc }) => linkOf(arc)))
  const silent = after.topology.links.filter(({ id }, l) => !stored.has(id) && !measured.has(l))
  return [
    kept > 0 && `The matches of ${series(kept)} stay as they are.`,
    lost.length > 0 &&
      `${series(lost.length)} will match no link: ${formatList(lost, MOST_NAMED)}. The readings stay, and those of a removed link are used again if it returns.`,
    gained.length > 0 &&
      `${series(gained.length)} will now match a link: ${formatList(gained, MOST_NAMED)}.`,
    is.length > 0 &&
      silent.length > 0 &&
      `The stored logs have no readings of ${formatCount(silent.length, 'added link')}: ${formatList(
        silent.map(({ id }) => id),
        MOST_NAMED
      )}.`
  ]
}

function ofWork({ db }: Workspace, network: Network, after: Topology): Sentences {
  const count = (versions: number[], noun: string, plural?: string): string[] => {
    const { length } = versions.filter((version) => version === network.topologyVersion)
    return length > 0 ? [formatCount(length, noun, plural)] : []
  }
  const work = [
    ...count(listRuns(db, network.id).map(topologyVersionOf), 'run'),
    ...count(listStudies(db, network.id).map(topologyVersionOf), 'study', 'studies'),
    ...count(
      listAnalyses(db, network.id).map((one) => one.topologyVersion),
      'analysis',
      'analyses'
    )
  ].join(', ')
  if (!work) return []
  return [
    routesAlike(network.topology, after)
      ? `The update changes nothing that affects results, so the stored work (${work}) stays current.`
      : `The stored work (${work}) keeps its results and the topology that it was made on, and takes in no more readings. Run it again for advice on the network as it is now.`
  ]
}

function ofDemands({ links }: Topology, lost: string[]): Sentences {
  const unsized = links.flatMap(({ id, capacity }) => (capacity ? [] : id))
  return [
    lost.length > 0 &&
      `The demands to and from ${formatList(lost, MOST_NAMED)} stay stored, but new work leaves them out.`,
    unsized.length > 0 &&
      `The demands cannot be routed until these links have a capacity: ${formatList(unsized, MOST_NAMED)}.`
  ]
}

/** `after` has the stored logs only. */
export function previewUpdate(
  workspace: Workspace,
  network: Network,
  after: Inputs,
  { kept, renamed, demands }: Update & { demands: DemandFigures | null }
): TopologyChanges {
  const { topology } = after
  const changes = compareTopologies(network.topology, topology)
  const names = renamed.map(({ stated, id }) => `${stated} is ${id}`)
  const effects = (): Sentences => [
    ...ofSeries(network, after),
    ...listScenarios(workspace.db, network.id).map((one) =>
      effectOnScenario(one, network.topology, topology)
    ),
    ...(demands ? ofDemands(topology, demands.lostNodes ?? []) : []),
    ...ofWork(workspace, network, topology)
  ]
  const consequences = [
    kept.length > 0 &&
      `The newer topology does not give these, so they are kept: ${kept.join(', ')}.`,
    names.length > 0 &&
      `Stored names do not change, so the file's ${formatList(names, MOST_NAMED)}.`,
    ...(changes.identical ? [] : effects())
  ]
  return { ...changes, consequences: consequences.filter((one) => one !== false) }
}
