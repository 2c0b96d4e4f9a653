import { setImmediate } from 'node:timers/promises'
import { forEachReading } from '@core/model/chunks'
import type { Demands } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import type { CostSettings, Mapping, ReadingChunk, SeriesMatch } from '@core/model/log'
import type { RunRequest } from '@core/model/question'
import type { Topology } from '@core/model/topology'
import { chooseMeasures, seriesOf, type MatchedLog } from '@core/replay/costs/series'
import { buildTable, buildTail, type Past, type ReadingTable } from '@core/replay/costs/table'
import { matchHeld } from '@core/update/held-matches'
import type { History } from '@core/update/history'
import { chunkReader, listChunks, logUpTo, readChunks, type StoredLog } from '../store/logs'
import type { Basis } from '../store/runs'
import type { Call } from './call'

/** A topology with its logs: a stored network, or a draft as it would be stored. */
export interface Inputs {
  topology: Topology
  topologyVersion: number
  history: History | null
  logs: StoredLog[]
  mapping: Mapping
  settings: CostSettings
  /** A stored network's. */
  storedDemands?: { networkId: number; files: number[] }
  /** A draft's. */
  demands?: { matrices?: Demands }
}

/** `buildTable` reads each log this many times. */
const PASSES = 3

export function matchesOf(inputs: Inputs): SeriesMatch[] {
  return matchHeld(inputs, seriesOf(inputs.logs.map(({ file }) => file)))
}

export const demandFilesOf = ({ storedDemands }: Inputs): Basis['demands'] =>
  storedDemands?.files.length ? storedDemands.files : undefined

/** How the logs are read today. What an `earlier` basis settled stays, and newer logs join it. */
export function basisOf(inputs: Inputs, earlier?: Basis): Basis {
  const arcOf = new Map(matchesOf(inputs).map(({ name, arc }) => [name, arc]))
  earlier?.logs.forEach(({ arcs }, i) =>
    arcs.forEach((arc, s) => arcOf.set(inputs.logs[i].file.series[s].name, arc))
  )
  return {
    ...earlier,
    logs: inputs.logs.map(({ id, file, chunks }) => ({
      id,
      arcs: file.series.map(({ name }) => arcOf.get(name) ?? -1),
      ...(file.growing && { chunks })
    })),
    settings: earlier?.settings ?? inputs.settings,
    demands: demandFilesOf(inputs),
    ...(inputs.topologyVersion > 1 && { topologyVersion: inputs.topologyVersion })
  }
}

/** The basis of a request. A layout follows the minimised measure, so another measure drops it. */
export function minimising(basis: Basis, { measure }: Pick<RunRequest, 'measure'>): Basis {
  if (!measure) return basis
  const { layout, ...rest } = basis
  return { ...rest, measure, ...(layout?.scales[0].measure === measure && { layout }) }
}

/**
 * The logs as far as a basis has read them. They are the first of the network's: removing a log
 * renews the work that read it.
 */
export function logsOf({ logs }: Inputs, basis: Basis): StoredLog[] {
  if (basis.logs.some(({ id }, i) => logs[i]?.id !== id))
    throw new InputError(
      'a log that this result was made from has been removed; ask the question again'
    )
  return basis.logs.map(({ chunks }, i) => logUpTo(logs[i], chunks))
}

/** The earliest time of a matched reading that the basis has not read, or null if there is none. */
export function earliestAfter(inputs: Inputs, basis: Basis): number | null {
  let earliest = Infinity
  basisOf(inputs, basis).logs.forEach(({ arcs }, i) => {
    const log = inputs.logs[i]
    const read = i < basis.logs.length ? (basis.logs[i].chunks ?? log.chunks) : 0
    if (read === log.chunks) return
    const chunkAt = chunkReader(log, { verify: true, withValues: true })
    for (const entry of listChunks(log).slice(read)) {
      if (entry.earliest >= earliest) continue
      const chunk = chunkAt(entry)
      forEachReading(chunk, (at, time) => {
        if (time < earliest && arcs[chunk.series[at]] >= 0) earliest = time
      })
    }
  })
  return earliest < Infinity ? earliest : null
}

/** What a log's digest leaves out: the same numbers may be read as other things. */
export const meaningsOf = ({ file }: StoredLog): string =>
  file.series.map(({ measure = '', counter = '' }) => measure + counter).join()

/** Equal for equal tables, whether the logs lie in a draft or in the project. */
export function tableKey(inputs: Inputs, basis: Basis): string {
  const logs = logsOf(inputs, basis)
  const read = basis.logs.map(({ arcs }, i) => [logs[i].digest, meaningsOf(logs[i]), arcs])
  const matched = basis.logs.map(({ arcs }, i) => ({ file: logs[i].file, arcs }))
  const { minimised, warnings } = chooseMeasures(
    { topology: inputs.topology, logs: matched, settings: basis.settings },
    basis
  )
  return JSON.stringify([inputs.topology, read, basis.settings, minimised, warnings, basis.layout])
}

function matchedLogs(inputs: Inputs, basis: Basis, progress?: Call['progress']): MatchedLog[] {
  if (basis.logs.length === 0) throw new InputError('this network has no cost log yet; import one')
  const logs = logsOf(inputs, basis)
  const work = PASSES * logs.reduce((sum, { file }) => sum + file.readings, 0)
  let read = 0
  return basis.logs.map(({ arcs }, i) => {
    let passes = 0
    async function* chunks(withValues: boolean, from?: number): AsyncIterable<ReadingChunk> {
      const verify = passes++ === 0 && !logs[i].db.memory
      for (const chunk of readChunks(logs[i], { verify, withValues, from, reuse: true })) {
        read += chunk.series.length
        progress?.({ stage: 'Loading the readings', done: Math.min(1, read / work) })
        yield chunk
        await setImmediate()
      }
    }
    return { file: logs[i].file, arcs, chunks }
  })
}

export function readTable(
  inputs: Inputs,
  basis: Basis,
  progress: Call['progress']
): Promise<ReadingTable> {
  return buildTable(inputs.topology, matchedLogs(inputs, basis, progress), basis.settings, basis)
}

/**
 * The table from a cursor on, or null if only the whole log can tell it. No reading before the
 * cursor's time may have arrived since the cursor was made.
 */
export async function readTail(
  inputs: Inputs,
  basis: Basis,
  past: Past
): Promise<ReadingTable | null> {
  const { settings, measure, layout } = basis
  if (!layout) return null
  return buildTail(inputs.topology, matchedLogs(inputs, basis), settings, { measure, layout }, past)
}
