import { located } from '@core/formats/located'
import { Directory } from '@core/formats/costs/matching/directory'
import { checkAmountCount } from '@core/formats/demands/collector'
import { joinDemands } from '@core/formats/demands/join'
import { layOutDemands } from '@core/formats/demands/lay-out'
import { readDemands } from '@core/formats/demands/read-demands'
import { demandWarnings, type DemandFile, type DemandOptions } from '@core/model/demands'
import { InputError, NoReadingsError } from '@core/model/errors'
import type { LogFile } from '@core/model/log'
import type { TextSource } from '@core/model/text-source'
import type { Topology } from '@core/model/topology'
import { formatList } from '@core/model/wording'
import { checkCapacities, checkForwardingSize } from '@core/traffic/traffic'
import { digestOf } from '../../store/chunks'
import {
  addDemandFile,
  demandDigests,
  saveDemandFigures,
  summariseDemands
} from '../../store/demands'
import type { StoredLog } from '../../store/logs'
import { readTopologyVersion, type StoredNetwork } from '../../store/networks'
import type { DraftDemands } from '../open-draft'
import type { Workspace } from '../workspace'
import { demandsKey, readDemandsOn, withLostNodes } from './demands'

export interface DemandSource {
  source: TextSource
  options: DemandOptions
}

interface Context {
  network?: StoredNetwork
  topology: Topology
  /** It is not the network's own. */
  updated: boolean
  logs: StoredLog[]
}

/** A scenario's times, and a pin's load, are read on one clock. */
function checkClocks(log: LogFile | undefined, demands: DemandFile | undefined): void {
  if (!log || !demands?.clock || demands.clock === log.clock) return
  const reason = `its times are ${demands.clock}s, but those of the log ${log.name} are ${log.clock}s`
  throw new InputError(reason, { file: demands.name }, 'timeUnit')
}

async function readFiles(
  sources: DemandSource[],
  topology: Topology,
  stored: DemandFile[]
): Promise<DraftDemands['read']> {
  const directory = new Directory(topology)
  const earlier = [...stored]
  const read: DraftDemands['read'] = []
  let size = stored.reduce((sum, { readings }) => sum + readings, 0)
  for (const { source, options } of sources) {
    try {
      const { file, readings } = await readDemands(source, options, directory, earlier)
      checkAmountCount((size += file.readings))
      const { sources: from, targets: to, chunks } = readings
      const arrays = chunks.flatMap(({ times, runEnds, series, values }) => [
        times,
        runEnds,
        series,
        values
      ])
      read.push({ file, readings, digest: digestOf([`${file.clock}`, from, to, ...arrays]) })
      earlier.push(file)
    } catch (error) {
      // A series of files has an empty one wherever its collector was down.
      const last = read.length === sources.length - 1
      if (!(error instanceof NoReadingsError) || (last && !read.some(Boolean))) throw error
      read.push(null)
    }
  }
  return read
}

/** A fault of the whole series is laid at its last file, whose options can settle it. */
const layOut: typeof layOutDemands = (files, joined, topology) => {
  try {
    checkForwardingSize(topology, new Set(joined.targets).size)
    return layOutDemands(files, joined, topology)
  } catch (error) {
    throw located(error, { file: files[files.length - 1].file.name })
  }
}

export async function readDraftDemands(
  { db }: Workspace,
  sources: DemandSource[],
  { network, topology, updated, logs }: Context
): Promise<DraftDemands> {
  const stored = network ? demandDigests(db, network.id) : []
  const tally = { added: 0, repeated: 0, differing: 0, late: 0 }
  const before = network ? summariseDemands(db, network.id) : null
  checkClocks(logs[0]?.file, before?.files[0])
  if (sources.length === 0 && !(updated && before))
    return { stored, read: [], added: [], tally, preview: before, warnings: [] }
  if (sources.length > 0) checkCapacities(topology)
  // Local times are in the zone of the logs, unless the user or earlier demands say otherwise.
  const zone = logs.at(-1)?.file.options.timeZone ?? network?.settings.timeZone ?? 'UTC'
  const zoned = sources.map(({ source, options }) => ({
    source,
    options: before || zone === 'UTC' ? options : { ...options, timeZone: options.timeZone ?? zone }
  }))
  const read = await readFiles(zoned, topology, before?.files ?? [])
  const filled = read.filter((one) => one !== null)
  checkClocks(logs[0]?.file, filled[0]?.file)

  const ids = before?.files.map(({ id }) => id) ?? []
  const { files: earlier, lost } = network
    ? readDemandsOn(db, network.id, ids, topology)
    : { files: [], lost: [] }
  const all = [...earlier, ...filled]
  if (lost.length > 0 && all.every(({ readings }) => readings.sources.length === 0))
    throw new InputError(
      `every stored demand is to or from ${formatList(lost)}, which this topology lacks; remove the demands first`
    )
  const joined = joinDemands(all, topology)
  const { demands, figures: laidOut } = layOut(all, joined, topology)
  const figures = withLostNodes(laidOut, lost)
  const tallies = joined.tallies.slice(earlier.length)
  for (const one of tallies)
    for (const key of ['added', 'repeated', 'differing'] as const) tally[key] += one[key]
  const added = filled.filter((_, i) => tallies[i].added > 0)
  const empty = sources.filter((_, i) => !read[i]).map(({ source }) => source.name)
  return {
    ...{ stored, read, added, tally, figures, matrices: demands },
    preview: { ...figures, files: [...earlier, ...added].map(({ file }) => file) },
    warnings: [
      ...(empty.length > 0
        ? [`These files have no demands, and were skipped: ${formatList(empty)}.`]
        : []),
      ...demandWarnings({ warnings: figures.warnings, files: filled.map(({ file }) => file) })
    ]
  }
}

/** To be called within a transaction, once the draft's topology is stored. */
export function storeDemands(
  workspace: Workspace,
  network: number,
  draft: DraftDemands,
  updated: boolean
): void {
  const { db } = workspace
  const { added, figures, matrices } = draft
  if (!figures || !matrices || (added.length === 0 && !updated)) return
  for (const file of added) addDemandFile(db, network, file)
  saveDemandFigures(db, network, figures)
  const key = demandsKey(network, readTopologyVersion(db, network), demandDigests(db, network))
  workspace.demands.set(key, Promise.resolve(matrices))
}
