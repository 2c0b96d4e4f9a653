import { layOutDemands } from '@core/formats/demands/lay-out'
import { readDemands } from '@core/formats/demands/read-demands'
import type { DemandOptions, DemandPreview, Demands } from '@core/model/demands'
import type { Tally } from '@core/model/tally'
import type { TextSource } from '@core/model/text-source'
import type { Topology } from '@core/model/topology'
import { checkCapacities, checkForwardingSize } from '@core/traffic/traffic'
import { digestOf } from '../../store/chunks'
import {
  addDemandFile,
  demandDigests,
  demandFileIds,
  readDemandFile,
  saveDemandFigures,
  summariseDemands,
  type StoredDemands
} from '../../store/demands'
import type { StoredLog } from '../../store/logs'
import type { StoredNetwork } from '../../store/networks'
import type { Workspace } from '../workspace'

export interface DemandSource {
  source: TextSource
  options: DemandOptions
}

/** The demands of a draft. Their readings wait in memory. */
export interface DraftDemands {
  /** The digests of the files that the network had when these were read. */
  stored: string[]
  /** One for each source. */
  read: StoredDemands[]
  /** Those of them that bring something new. */
  added: StoredDemands[]
  tally: Tally
  /** Of the stored and the added files together. */
  preview: DemandPreview | null
  /** Their matrices, if any file is added. */
  matrices?: Demands
  warnings: string[]
}

interface Context {
  network?: StoredNetwork
  topology: Topology
  logs: StoredLog[]
}

export async function readDraftDemands(
  { db }: Workspace,
  { demands: sources = [] }: { demands?: DemandSource[] },
  { network, topology }: Context
): Promise<DraftDemands> {
  const stored = network ? demandDigests(db, network.id) : []
  const tally = { added: 0, repeated: 0, differing: 0, late: 0 }
  const preview = network ? summariseDemands(db, network.id) : null
  if (sources.length === 0) return { stored, read: [], added: [], tally, preview, warnings: [] }
  checkCapacities(topology)
  const read: StoredDemands[] = []
  for (const { source, options } of sources) {
    const { file, readings } = await readDemands(source, options, topology)
    const arrays = readings.chunks.flatMap((one) => [
      one.times,
      one.runEnds,
      one.series,
      one.values
    ])
    const digest = digestOf([`${file.clock}`, readings.sources, readings.targets, ...arrays])
    read.push({ file, readings, digest })
  }
  const earlier = network ? demandFileIds(db, network.id).map((id) => readDemandFile(db, id)) : []
  const all = [...earlier, ...read]
  const { demands, figures } = layOutDemands(all, topology, 'UTC')
  checkForwardingSize(topology, new Set(demands.targets).size)
  return {
    ...{ stored, read, added: read, tally, matrices: demands },
    preview: { ...figures, files: all.map(({ file }) => file) },
    warnings: [...read.flatMap(({ file }) => file.warnings), ...figures.warnings]
  }
}

/** To be called within a transaction. */
export function storeDemands(workspace: Workspace, network: number, draft: DraftDemands): void {
  const { db } = workspace
  const { added, preview, matrices } = draft
  if (!preview || !matrices) return
  const { files, ...figures } = preview
  for (const file of added) addDemandFile(db, network, file)
  saveDemandFigures(db, network, figures)
  void workspace.demands.get(demandDigests(db, network).join(), async () => matrices)
}
