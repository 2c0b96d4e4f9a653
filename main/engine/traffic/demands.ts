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
  const [ids, digests] = [demandFileIds(db, networkId), demandDigests(db, networkId)]
  const key = files.map((id) => digests[ids.indexOf(id)]).join()
  return demands.get(key, async () => {
    const { topology, settings } = readNetwork(db, networkId)
    const stored = files.map((id) => readDemandFile(db, id))
    return layOutDemands(stored, topology, settings.timeZone).demands
  })
}
