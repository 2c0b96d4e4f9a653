import type { CheckedParams } from '@core/api'
import { joinDemands } from '@core/formats/demands/join'
import { layOutDemands } from '@core/formats/demands/lay-out'
import type { Demands } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import { listAnalyses, saveAnalysis } from '../../store/analyses'
import {
  deleteDemandFile,
  demandFileIds,
  digestsOfFiles,
  readDemandFile,
  saveDemandFigures
} from '../../store/demands'
import { readNetwork, updateNetwork } from '../../store/networks'
import { deleteItem } from '../../store/rows'
import { stopIfCancelled, type Call } from '../call'
import type { Workspace } from '../workspace'

/** The matrices of these stored files of a network. The last that were asked for stay in memory. */
export async function demandsOf(
  { db, demands }: Workspace,
  networkId: number,
  files: number[],
  { signal }: Call
): Promise<Demands> {
  stopIfCancelled(signal)
  return demands.get(digestsOfFiles(db, networkId, files).join(), async () => {
    const { topology } = readNetwork(db, networkId)
    const stored = files.map((id) => readDemandFile(db, id))
    return layOutDemands(stored, joinDemands(stored, topology), topology).demands
  })
}

/** All or nothing. */
export function removeDemands(
  workspace: Workspace,
  { networkId, file, readBy }: CheckedParams<'network.removeDemands'>
): void {
  const { db } = workspace
  const { name, topology, files } = readNetwork(db, networkId)
  const ids = demandFileIds(db, networkId)
  if (!ids.includes(file)) throw new InputError(`the network "${name}" has no demands ${file}`)
  const readers = listAnalyses(db, networkId).filter((one) => one.demand_files.includes(file))
  if (!readers.every(({ id }) => readBy.includes(id)))
    throw new InputError(
      "the network's analyses have changed meanwhile, so nothing was removed; look again"
    )
  const [digest] = digestsOfFiles(db, networkId, [file])
  const left = ids.filter((id) => id !== file)
  const rest = left.map((id) => readDemandFile(db, id))
  const figures =
    rest.length > 0 ? layOutDemands(rest, joinDemands(rest, topology), topology).figures : null
  workspace.stop((work) => work.networkId === networkId)
  db.transaction(() => {
    for (const analysis of readers)
      if (figures) saveAnalysis(db, { ...analysis, demand_files: left })
      else deleteItem(db, 'analysis', analysis.id)
    deleteDemandFile(db, file)
    saveDemandFigures(db, networkId, figures)
    updateNetwork(db, networkId, {
      topology,
      files: files?.filter(({ content }) => content !== digest)
    })
  })()
}
