import { isDeepStrictEqual } from 'node:util'
import { readMapping } from '@core/formats/costs/mapping-file'
import { topologyFromSeries } from '@core/formats/costs/match'
import { ADVERTISED_DELAY } from '@core/formats/costs/tools/advertised-delay'
import { isDelayRemark } from '@core/formats/link-state/to-topology'
import { applyNodeTable, readTopology } from '@core/formats/topology/read-topology'
import { InputError } from '@core/model/errors'
import type { Mapping } from '@core/model/log'
import { extendMapping, type Reading } from '@core/model/reading-changes'
import { describeNodeChanges } from '@core/model/node-changes'
import type { DomainChoice } from '@core/model/routing-domain'
import type { Intent } from '@core/model/study'
import type { TextSource } from '@core/model/text-source'
import type { NetworkNode, Topology } from '@core/model/topology'
import { seriesOf } from '@core/replay/costs/series'
import { checkIntent } from '@core/replay/scenarios/studies'
import type { ReportProgress } from '@core/replay/trials/progress'
import { routesAlike, withLearntFacts } from '@core/update/compare'
import { listAnalyses } from '../store/analyses'
import { demandDigests } from '../store/demands'
import { reviseEarlierTopologies, startTopologyVersion } from '../store/earlier-topologies'
import { fillLog, listLogs, startLog, type StoredLog } from '../store/logs'
import { addNetwork, listNetworks, updateNetwork, type StoredNetwork } from '../store/networks'
import { hasItem } from '../store/rows'
import { listRuns } from '../store/runs'
import { dropChunks } from '../store/scratch'
import { renewSeries } from '../store/series'
import { saveSharedReadings } from '../store/shared-readings'
import type { Database } from '../store/sqlite'
import { listStudies } from '../store/studies'
import { readUpdate } from './draft-update'
import { extendLogs } from './joining/growing'
import { PieceReader, type LogSource } from './joining/pieces'
import { checkNameFree, unusedName } from './network-names'
import type { OpenDraft } from './open-draft'
import { meaningsOf, type Inputs } from './readings'
import { readDraftDemands, storeDemands, type DemandSource } from './traffic/draft-demands'
import { previewUpdate } from './update-preview'
import type { Workspace } from './workspace'

export interface DraftSources {
  /** The network to add to. */
  networkId?: number
  /** Several only for a link-state database. */
  topology?: TextSource[]
  domain?: DomainChoice
  /** The topology replaces that of the network. */
  update?: boolean
  nodes?: TextSource
  mappings?: TextSource[]
  logs: LogSource[]
  demands?: DemandSource[]
  intent?: Intent
  /** Hears how far a log has been compared with the others. */
  reportProgress?: ReportProgress
}

/** Stored results rest on some of a node table, as they do on links; the rest is harmless. */
function checkNodeTable({ db }: Workspace, network: StoredNetwork, tabled: Topology): void {
  const changes = (fact: keyof NetworkNode): boolean =>
    network.topology.nodes.some((node, n) => node[fact] !== tabled.nodes[n][fact])
  const ofLogs = (): number => listRuns(db, network.id).length + listStudies(db, network.id).length
  if (changes('rootCost') && ofLogs() > 0)
    throw new InputError(
      'this node table changes root costs, which stored runs depend on; import it with the topology as a new network'
    )
  const reroutes = changes('overloaded') || changes('pseudonode')
  if (reroutes && ofLogs() + listAnalyses(db, network.id).length > 0)
    throw new InputError(
      'this node table changes overload bits or broadcast segments, which stored results depend on; give it with the topology as an update'
    )
}

/** Short enough to leave room for a number after it. */
const stemOf = (file = ''): string =>
  file
    .replace(/^.*[\\/]|(\.[^.\\/]*)?(\.gz)?$/gi, '')
    .slice(0, 190)
    .trim() || 'Network'

export async function readDraft(workspace: Workspace, sources: DraftSources): Promise<OpenDraft> {
  const { networkId, mappings = [], intent, reportProgress = () => {} } = sources
  const network = networkId === undefined ? undefined : workspace.network(networkId)
  const { topology: topologies = [] } = sources
  const first = topologies.at(0) ?? sources.logs[0]?.source
  const addition = sources.nodes ?? mappings.at(0)
  if (!first && !network && sources.demands?.length)
    throw new InputError(
      'demands need a topology with capacities; give one with them, or add them to a stored network',
      { file: sources.demands[0].source.name }
    )
  if (!first && !addition && !network)
    throw new InputError('there is nothing to import; give a topology, a cost log, or both')
  if (!first && !network)
    throw new InputError(
      'this file adds to a network; give it with a topology or a cost log, or add it to a stored network',
      { file: addition?.name }
    )
  if (network && topologies.length > 0 && !sources.update)
    throw new InputError(
      'a network keeps its topology unless it is updated; update it, or import this one as a new network'
    )
  if (sources.update && !(network && topologies.length > 0))
    throw new InputError('an update needs a stored network, and a newer topology for it')

  const update =
    network && sources.update ? await readUpdate(network, topologies, sources.domain) : undefined
  const read =
    update ??
    network ??
    (topologies.length > 0 ? await readTopology(topologies, sources.domain) : undefined)
  if (read && intent) checkIntent(read.topology, intent)
  const reader = new PieceReader(workspace, network, read?.topology, reportProgress)
  try {
    const pieces = await reader.readAll(sources.logs)
    const { logs } = reader
    if (sources.logs.length > 0 && logs.length === 0 && !network)
      throw new InputError('the log has no readings', { file: sources.logs[0].source.name })
    const bare = read?.topology ?? topologyFromSeries(seriesOf(logs.map(({ file }) => file)))
    if (!read && intent) checkIntent(bare, intent)
    const tabled = sources.nodes && (await applyNodeTable(bare, sources.nodes))
    if (network && tabled && !update) checkNodeTable(workspace, network, tabled.topology)
    const topology = tabled?.topology ?? bare
    const rerouted = network && update && !routesAlike(network.topology, topology)
    const topologyVersion = (network?.topologyVersion ?? 1) + (rerouted ? 1 : 0)
    const history = (update ?? network)?.history ?? null
    let mapping: Mapping = { links: {} }
    for (const source of mappings) mapping = extendMapping(mapping, await readMapping(source, bare))
    const demands = await readDraftDemands(workspace, sources.demands ?? [], {
      network,
      topology,
      updated: Boolean(rerouted),
      logs
    })
    const changes =
      network &&
      update &&
      previewUpdate(
        workspace,
        network,
        { ...network, topology, history },
        { ...update, demands: demands.preview }
      )
    const hasDelay = logs.some(({ file }) => file.format === ADVERTISED_DELAY)
    const added = logs.slice(network?.logs.length)
    reader.free(added)
    return {
      id: ++workspace.lastDraftId,
      base: network,
      name: network?.name ?? stemOf(first?.name),
      ...{ topology, topologyVersion, history },
      update: changes && { changes, bare, domain: update.domain, doubts: update.doubts },
      selfLoops: read?.selfLoops ?? 0,
      logs,
      added,
      pieces,
      demands,
      mapping,
      nodeChanges: tabled ? describeNodeChanges(bare, tabled.topology) : null,
      warnings: [...new Set([...(read?.warnings ?? []), ...(tabled?.warnings ?? [])])].filter(
        (warning) => !(hasDelay && isDelayRemark(warning))
      ),
      uploads: [],
      files: []
    }
  } catch (error) {
    reader.free()
    throw error
  }
}

export function discardDraft({ scratch }: Workspace, draft?: OpenDraft): void {
  draft?.added.forEach(({ id }) => dropChunks(scratch, id))
}

/** Format 1 named no measures, which makes no difference to logs of a single one. */
function areSame(stored: StoredLog[], read: StoredLog[]): boolean {
  const alike = (part: (log: StoredLog) => string): boolean =>
    isDeepStrictEqual(stored.map(part), read.map(part))
  if (!alike(({ digest }) => digest)) return false
  const measures = new Set(read.flatMap(({ file }) => file.series.map(({ measure }) => measure)))
  return alike(meaningsOf) || (measures.size === 1 && stored.every(({ file }) => !file.groups))
}

/** The network that a draft adds to, unless it is no longer what the files were read against. */
export function currentBase(workspace: Workspace, draft: OpenDraft): StoredNetwork | undefined {
  const { base } = draft
  if (!base) return undefined
  if (!hasItem(workspace.db, 'network', base.id))
    throw new InputError(`the network "${base.name}" has been deleted, so nothing was added to it`)
  const network = workspace.network(base.id)
  const ids = ({ logs }: Inputs): number[][] => logs.map(({ id, chunks }) => [id, chunks])
  if (
    !isDeepStrictEqual(
      [ids(network), network.topology, network.topologyVersion],
      [ids(base), base.topology, base.topologyVersion]
    )
  )
    throw new InputError(
      `the logs or nodes of "${network.name}" have changed since these files were read; read them again`
    )
  if (!isDeepStrictEqual(demandDigests(workspace.db, base.id), draft.demands.stored))
    throw new InputError(
      `the demands of "${network.name}" have changed since these files were read; read them again`
    )
  if (!draft.update) checkNodeTable(workspace, network, draft.topology)
  // The update has worked out which matches to hold under these.
  else if (!isDeepStrictEqual([network.mapping, network.settings], [base.mapping, base.settings]))
    throw new InputError(
      `the matches or settings of "${network.name}" have changed since these files were read; read them again`
    )
  return network
}

/** The networks that hold these very files. */
export function twinsOf(
  workspace: Workspace,
  { base, topology, logs, demands }: OpenDraft
): StoredNetwork[] {
  if (base) return []
  const digests = demands.added.map(({ digest }) => digest)
  return listNetworks(workspace.db)
    .filter(({ id }) => isDeepStrictEqual(demandDigests(workspace.db, id), digests))
    .filter(({ id }) => areSame(listLogs(workspace.db, id), logs))
    .map(({ id }) => workspace.network(id))
    .filter((network) => JSON.stringify(network.topology) === JSON.stringify(topology))
}

interface Details extends Reading, Partial<Omit<StoredNetwork, keyof Reading>> {
  /** The readings go into logs that grow, and not into one log for each file. */
  extend?: boolean
}

function addLogs(db: Database, network: number, { added, pieces }: OpenDraft): void {
  const stored = new Map(added.map((log) => [log, fillLog(startLog(db, network, log.file), log)]))
  for (const { log, shared } of pieces) {
    const own = log && stored.get(log)
    const held = shared.map((one) => ({ ...one, holder: stored.get(one.holder) ?? one.holder }))
    if (own) saveSharedReadings(db, own.id, held)
  }
}

/** Earlier topologies learn what a node table says, or an update that changes no route. */
function reviseNetwork(
  db: Database,
  base: StoredNetwork,
  { topology, topologyVersion, update }: OpenDraft,
  content: Parameters<typeof updateNetwork>[2]
): void {
  const rerouted = topologyVersion > base.topologyVersion
  if (rerouted) startTopologyVersion(db, base.id)
  const before = rerouted && update ? update.bare : base.topology
  if (before !== topology)
    reviseEarlierTopologies(db, base.id, (earlier) => withLearntFacts(earlier, before, topology))
  if (!update?.changes.identical) return updateNetwork(db, base.id, content)
  const { mapping, settings, files } = content
  const others = files?.filter((file, i) => i < (base.files?.length ?? 0) || !file.update)
  updateNetwork(db, base.id, { mapping, settings, topology: base.topology, files: others })
}

/** All or nothing. Returns the network's id, which is a twin's if it lacks nothing that was asked. */
export function storeDraft(workspace: Workspace, draft: OpenDraft, details: Details): number {
  const { db } = workspace
  const { base, topology, history, selfLoops, warnings } = draft
  const { mapping, settings, sample = null, description = '', suggested = null } = details
  // Pieces of a growing log are no files that a reader could check.
  const named = draft.files.filter(({ role }) => role !== 'costs' || !details.extend)
  const files = base ? base.files?.concat(named) : named
  const content = { topology, files, history, selfLoops, mapping, settings, warnings }
  const twin = twinsOf(workspace, draft).find(
    (one) =>
      one.name === (details.name ?? one.name) &&
      isDeepStrictEqual([one.mapping, one.settings], [mapping, settings])
  )
  if (twin) return twin.id

  function create(): number {
    const name = details.name ?? unusedName(db, draft.name)
    checkNameFree(db, name)
    return addNetwork(db, {
      ...content,
      name,
      sample,
      description,
      positions: {},
      suggested
    })
  }
  return db.transaction(() => {
    if (base) reviseNetwork(db, base, draft, content)
    const id = base?.id ?? create()
    if (details.extend) extendLogs(db, id, base?.logs ?? [], draft.added)
    else addLogs(db, id, draft)
    storeDemands(workspace, id, draft.demands, draft.topologyVersion !== base?.topologyVersion)
    renewSeries(db, id)
    return id
  })()
}
