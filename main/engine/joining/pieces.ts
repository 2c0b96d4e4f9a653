import { linkNamesOf } from '@core/formats/costs/match'
import type { IsLink } from '@core/formats/costs/meanings'
import type { History } from '@core/formats/costs/precedent'
import { readLog } from '@core/formats/costs/read-log'
import { forEachReading, keepReadings } from '@core/model/chunks'
import { InputError, NoReadingsError } from '@core/model/errors'
import type { LogFile, LogOptions, ReadingChunk } from '@core/model/log'
import { UNNAMED } from '@core/model/measures'
import type { Tally } from '@core/model/tally'
import type { TextSource } from '@core/model/text-source'
import type { Topology } from '@core/model/topology'
import type { ReportProgress } from '@core/replay/trials/progress'
import { spanOfAll } from '../../store/chunks'
import { readChunks, spoolLog, spoolPart, type StoredLog } from '../../store/logs'
import { dropChunks } from '../../store/scratch'
import type { Piece } from '../open-draft'
import type { Inputs } from '../readings'
import type { Workspace } from '../workspace'
import { checkClock, checkSize, overlapWarning } from './checks'
import { KnownSeries } from './continued-series'
import { shiftOfHour } from './repeated-hour'
import { findRepeats } from './repeats'
import { SameSeries } from './same-series'

export interface LogSource {
  source: TextSource
  options: LogOptions
  /** Without readings it is passed over, and no fault. */
  optional?: boolean
}

export const filesOf = (pieces: Piece[]): LogFile[] => pieces.flatMap(({ file }) => file ?? [])

export function tallyOf(pieces: Piece[]): Tally {
  const total = (count: (piece: Piece) => number): number =>
    pieces.reduce((sum, piece) => sum + count(piece), 0)
  return {
    added: total(({ log }) => log?.file.readings ?? 0),
    repeated: total(({ repeated }) => repeated),
    differing: total(({ differing }) => differing),
    late: total(({ late }) => late)
  }
}

const AS_SPOOLED = { verify: false, withValues: true }
const NOTHING = { repeated: 0, differing: 0, late: 0, shared: [] }

function countBefore(log: StoredLog, newest: number): number {
  if (log.earliest >= newest) return 0
  let count = 0
  for (const chunk of readChunks(log, { ...AS_SPOOLED, withValues: false, to: newest }))
    forEachReading(chunk, (_, time) => time < newest && count++)
  return count
}

/** A later file may show the date order or the decimal mark that this one leaves open. */
const mayBeSettled = (error: unknown): boolean =>
  error instanceof InputError && (error.option === 'dateOrder' || error.option === 'decimal')

/** Reads files one after another, each as the continuation of a network's logs and of the rest. */
export class PieceReader {
  /** The network's logs, then those of the pieces so far. */
  readonly logs: StoredLog[]
  private readonly isLink: IsLink | undefined
  private readonly history: History
  private readonly known: KnownSeries
  private readonly spooled: number[] = []

  constructor(
    private readonly workspace: Workspace,
    private readonly network: Inputs | undefined,
    topology: Topology | undefined,
    private readonly reportProgress: ReportProgress
  ) {
    this.isLink = topology && linkNamesOf(topology)
    this.logs = [...(network?.logs ?? [])]
    const stored = this.logs.map(({ file }) => file)
    this.history = { stored, settings: network?.settings, beside: [] }
    this.known = new KnownSeries(topology, network?.settings.measure)
    for (const file of stored) this.known.add(file)
  }

  /** One for each source, in their order. */
  async readAll(sources: LogSource[]): Promise<Piece[]> {
    const pieces: Piece[] = []
    const waiting: number[] = []
    for (const [i, source] of sources.entries()) {
      try {
        pieces[i] = await this.read(source)
      } catch (error) {
        if (!mayBeSettled(error) || i === sources.length - 1) throw error
        waiting.push(i)
      }
    }
    for (const i of waiting) pieces[i] = await this.read(sources[i])
    return pieces
  }

  /** Frees all the readings that were spooled, but for those of these logs. */
  free(kept: StoredLog[] = []): void {
    const ids = new Set(kept.map(({ id }) => id))
    for (const id of this.spooled) if (!ids.has(id)) dropChunks(this.workspace.scratch, id)
  }

  private nextId(): number {
    this.spooled.push(++this.workspace.lastDraftId)
    return this.workspace.lastDraftId
  }

  private async read({ source, options, optional }: LogSource): Promise<Piece> {
    try {
      const log = await spoolLog(this.workspace.scratch, this.nextId(), async (sink) => {
        const file = await readLog(source, options, sink, this.isLink, this.history)
        return this.known.continuedIn(file, options.measures !== undefined)
      })
      this.history.beside.push(log.file)
      this.known.add(log.file)
      return await this.join(log)
    } catch (error) {
      if (optional && error instanceof NoReadingsError) return NOTHING
      throw error
    }
  }

  private async join(read: StoredLog): Promise<Piece> {
    const { logs, network } = this
    checkClock(read, logs)
    const same = new SameSeries(read.file, network?.settings.measure ?? UNNAMED)
    const whole = await this.inItsHour(read, same)
    const { flags, rivals, ...found } = await findRepeats(whole, logs, same, this.reportProgress)
    const { file } = whole
    file.warnings.push(...new Set([...rivals].map((rival) => overlapWarning(file, rival.file))))
    if (found.repeated === file.readings) return { ...NOTHING, file, repeated: file.readings }

    const fresh = (chunk: ReadingChunk, position: number): ReadingChunk =>
      keepReadings(chunk, (i) => !flags[position]?.[i])
    const log =
      found.repeated === 0
        ? whole
        : await spoolPart(this.workspace.scratch, this.nextId(), whole, fresh)
    checkSize(log, logs)
    logs.push(log)
    return { ...found, file, log, late: countBefore(log, spanOfAll(network?.logs ?? []).latest) }
  }

  private async inItsHour(read: StoredLog, same: SameSeries): Promise<StoredLog> {
    const { repeatedHour: hour, ...file } = read.file
    const log = { ...read, file }
    const shift = hour ? shiftOfHour(log, hour, this.logs, same) : 0
    if (!hour || shift === 0) return log
    return spoolPart(this.workspace.scratch, this.nextId(), log, (chunk) => ({
      ...chunk,
      times: chunk.times.map((time) => (time >= hour.from && time <= hour.to ? time + shift : time))
    }))
  }
}
