import type { CheckedParams } from '@core/api'
import { joinDemands } from '@core/formats/demands/join'
import { layOutDemands } from '@core/formats/demands/lay-out'
import { lostDemandWarnings, type DemandFigures, type Demands } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import type { Topology } from '@core/model/topology'
import { moveDemands } from '@core/update/moved-demands'
import { listAnalyses, saveAnalysis } from '../../store/analyses'
import {
  deleteDemandFile,
  demandFileIds,
  digestsOfFiles,
  readDemandFile,
  saveDemandFigures,
  versionsOfDemands,
  type StoredDemands
} from '../../store/demands'
import { readNetworkAt } from '../../store/earlier-topologies'
import { readNetwork, updateNetwork } from '../../store/networks'
import { deleteItem } from '../../store/rows'
import type { Database } from '../../store/sqlite'
import { stopIfCancelled, type Call } from '../call'
import type { Workspace } from '../workspace'

/** Files of demands whose pairs count the nodes of one topology. `lost` are the nodes that it lacks. */
export interface FilesOn {
  files: StoredDemands[]
  lost: string[]
}

export function readDemandsOn(
  db: Database,
  networkId: number,
  ids: number[],
  topology: Topology
): FilesOn {
  const versions = versionsOfDemands(db, networkId)
  const topologies = new Map(
    [...new Set(versions.values())].map((one) => [one, readNetworkAt(db, networkId, one).topology])
  )
  const lost = new Set<string>()
  const files = ids.map((id) => {
    const stored = readDemandFile(db, id)
    const own = topologies.get(versions.get(id) as number) as Topology
    const moved = moveDemands(stored.readings, own, topology)
    moved.lost.forEach((node) => lost.add(node))
    return { ...stored, readings: moved.readings }
  })
  return { files, lost: [...lost] }
}

/** The figures, with a warning of the traffic that they leave out. */
export function withLostNodes(figures: DemandFigures, lost: string[]): DemandFigures {
  if (lost.length === 0) return figures
  return {
    ...figures,
    lostNodes: lost,
    warnings: [...lostDemandWarnings({ lostNodes: lost }), ...figures.warnings]
  }
}

/** What the matrices are kept in memory by. */
export const demandsKey = (
  networkId: number,
  version: number,
  digests: (string | null)[]
): string => [networkId, version, ...digests].join()

/** The matrices of these stored files of a network. The last that were asked for stay in memory. */
export async function demandsOf(
  { db, demands }: Workspace,
  asked: { networkId: number; topologyVersion: number; files: number[] },
  { signal }: Call
): Promise<Demands> {
  stopIfCancelled(signal)
  const { networkId, topologyVersion } = asked
  const key = demandsKey(networkId, topologyVersion, digestsOfFiles(db, networkId, asked.files))
  const load = async (): Promise<Demands> => {
    const { topology } = readNetworkAt(db, networkId, topologyVersion)
    const { files } = readDemandsOn(db, networkId, asked.files, topology)
    return layOutDemands(files, joinDemands(files, topology), topology).demands
  }
  return demands.memo(key, { context: load })
}

/** All or nothing. */
export function removeDemands(
  workspace: Workspace,
  { networkId, file, readBy }: CheckedParams<'network.removeDemands'>
): void {
  const { db } = workspace
  const { name, topology, topologyVersion, files } = readNetwork(db, networkId)
  const ids = demandFileIds(db, networkId)
  if (!ids.includes(file)) throw new InputError(`the network "${name}" has no demands ${file}`)
  const readers = listAnalyses(db, networkId).filter((one) => one.demand_files.includes(file))
  if (!readers.every(({ id }) => readBy.includes(id)))
    throw new InputError(
      "the network's analyses have changed meanwhile, so nothing was removed; check them and try again"
    )
  const [digest] = digestsOfFiles(db, networkId, [file])
  const left = ids.filter((id) => id !== file)
  // An analysis on an older topology takes in no other demands.
  const renewed = readers.map((one) => ({
    ...one,
    demand_files: left.filter(
      (id) => one.topologyVersion === topologyVersion || one.demand_files.includes(id)
    )
  }))
  const bereft = left.length > 0 && renewed.find((one) => one.demand_files.length === 0)
  if (bereft)
    throw new InputError(
      `analysis ${bereft.id}, "${bereft.name}", has read no other demands, and takes in none as it is on an older topology. Run it again if you need its question, and then delete it`
    )
  const { files: rest, lost } = readDemandsOn(db, networkId, left, topology)
  const figures =
    rest.length > 0
      ? withLostNodes(layOutDemands(rest, joinDemands(rest, topology), topology).figures, lost)
      : null
  workspace.stop((work) => work.networkId === networkId)
  db.transaction(() => {
    for (const analysis of renewed)
      if (figures) saveAnalysis(db, analysis)
      else deleteItem(db, 'analysis', analysis.id)
    deleteDemandFile(db, file)
    saveDemandFigures(db, networkId, figures)
    updateNetwork(db, networkId, {
      topology,
      files: files?.filter(({ content }) => content !== digest)
    })
  })()
}
