import { joinDemands } from '@core/formats/demands/join'
import { layOutDemands } from '@core/formats/demands/lay-out'
import type { Demands } from '@core/model/demands'
import { demandDigests, demandFileIds, readDemandFile } from '../../store/demands'
import { readNetwork } from '../../store/networks'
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
  const all = demandDigests(db, networkId)
  const digests = new Map(demandFileIds(db, networkId).map((id, i) => [id, all[i]]))
  return demands.get(files.map((id) => digests.get(id)).join(), async () => {
    const { topology } = readNetwork(db, networkId)
    const stored = files.map((id) => readDemandFile(db, id))
    return layOutDemands(stored, joinDemands(stored, topology), topology).demands
  })
}
