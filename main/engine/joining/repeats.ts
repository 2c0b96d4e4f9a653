import { setImmediate } from 'node:timers/promises'
import { forEachReading } from '@core/model/chunks'
import type { ReadingChunk } from '@core/model/log'
import { firstAtLeast } from '@core/replay/costs/grid'
import type { ReportProgress } from '@core/replay/trials/progress'
import { packWholes, type Span } from '../../store/chunks'
import { chunkReader, listChunks, type ChunkEntry, type StoredLog } from '../../store/logs'
import type { SharedReadings } from '../../store/shared-readings'
import { ReadingSet } from './reading-set'
import type { SameSeries } from './same-series'

/** What other logs hold of a new one. */
export interface Repeats {
  /** By chunk of the new log: 1 for each reading that they have. Absent if they have none. */
  flags: (Uint8Array | undefined)[]
  repeated: number
  /** The readings for whose series and time they have another value, and the logs that do. */
  differing: number
  rivals: Set<StoredLog>
  shared: SharedReadings[]
}

/** Some 200 MB of sets. */
const MOST_CHUNKS_AT_ONCE = 32
const WHOLE = { verify: true, withValues: true }

/**
 * Chunks that cover the same times go together. A log in order of series would otherwise pass over
 * all stored readings once for each of its chunks.
 */
function batchesOf(entries: ChunkEntry[]): ChunkEntry[][] {
  const batches: ChunkEntry[][] = []
  for (const entry of entries) {
    const last = batches.at(-1) ?? []
    const alongside = last.some((one) => one.earliest < entry.latest && entry.earliest < one.latest)
    if (alongside && last.length < MOST_CHUNKS_AT_ONCE) last.push(entry)
    else batches.push([entry])
  }
  return batches
}

/** Tells whether a span holds one of the chunks' times. */
function timesOf(chunks: ReadingChunk[]): (span: Span) => boolean {
  const all = new Set<number>()
  for (const { times } of chunks) for (const time of times) all.add(time)
  const sorted = Float64Array.from(all).sort()
  return ({ earliest, latest }) => sorted[firstAtLeast(sorted, earliest)] <= latest
}

/**
 * Pairs new readings off with equal stored ones. Two equal readings of one file, such as pings in
 * one minute, both count, and so need two stored ones.
 */
class Pairing {
  /** Counts the copies that have no partner yet. */
  private readonly unpaired: ReadingSet
  /** By series and time: the number, from 1, of a log that has a reading there. */
  private readonly taken: ReadingSet
  /** By series: whether the chunks have it. Most stored readings fail this, and need no search. */
  private readonly present: Uint8Array

  constructor(chunks: ReadingChunk[], seriesCount: number) {
    this.present = new Uint8Array(seriesCount)
    const size = chunks.reduce((sum, { series }) => sum + series.length, 0)
    this.unpaired = new ReadingSet(size)
    this.taken = new ReadingSet(size)
    for (const chunk of chunks)
      forEachReading(chunk, (i, time) => {
        this.unpaired.counts[this.unpaired.add(chunk.series[i], time, chunk.values[i])]++
        this.present[chunk.series[i]] = 1
        this.taken.add(chunk.series[i], time, 0)
      })
  }

  /** Gives the places of the stored readings that found a partner. */
  offer(stored: ReadingChunk, own: Int32Array, log: number): Uint32Array {
    const places: number[] = []
    forEachReading(stored, (i, time) => {
      const series = own[stored.series[i]]
      const moment = series >= 0 && this.present[series] ? this.taken.find(series, time, 0) : -1
      if (moment < 0) return
      this.taken.counts[moment] = log + 1
      if (this.take(series, time, stored.values[i])) places.push(i)
    })
    return Uint32Array.from(places)
  }

  /** Uses up one copy of the reading that has no partner, if there is one. */
  take(series: number, time: number, value: number): boolean {
    const slot = this.unpaired.find(series, time, value)
    if (slot < 0 || this.unpaired.counts[slot] === 0) return false
    this.unpaired.counts[slot]--
    return true
  }

  /** A log that has a reading for this series and time, or -1. */
  logAt(series: number, time: number): number {
    return this.taken.counts[this.taken.find(series, time, 0)] - 1
  }
}

/** A stored log that may hold some of the new readings. */
interface Holder {
  log: StoredLog
  /** For each of its series, the new log's, or -1. */
  own: Int32Array
  /** Its chunks that are still to be compared. */
  entries: ChunkEntry[]
}

/**
 * A file that is sent again, or has grown, repeats whole chunks, and their digests show it. They are
 * taken from the holders, and the other chunks of the new log are given back.
 */
function pairWholeChunks(log: StoredLog, holders: Holder[], found: Repeats): ChunkEntry[] {
  const open = new Set(listChunks(log))
  const byDigest = new Map([...open].map((entry) => [entry.digest, entry]))
  const read = chunkReader(log, { verify: false, withValues: false })
  for (const holder of holders.filter(({ own }) => own.every((s, place) => s === place)))
    holder.entries = holder.entries.filter(({ digest, position }) => {
      const twin = byDigest.get(digest)
      if (!twin || !open.delete(twin)) return true
      const { series } = read(twin)
      found.flags[twin.position] = new Uint8Array(series.length).fill(1)
      found.repeated += series.length
      const places = packWholes(series.map((_, place) => place))
      found.shared.push({ holder: holder.log, position, places })
      return false
    })
  return [...open]
}

/** Reads only those stored chunks that hold one of the new log's times. */
export async function findRepeats(
  log: StoredLog,
  earlier: StoredLog[],
  same: SameSeries,
  reportProgress: ReportProgress
): Promise<Repeats> {
  const found: Repeats = { flags: [], repeated: 0, differing: 0, rivals: new Set(), shared: [] }
  const near = earlier.filter(
    ({ earliest, latest }) => earliest <= log.latest && log.earliest <= latest
  )
  if (near.length === 0) return found
  const read = chunkReader(log, { ...WHOLE, verify: false })
  // A piece may repeat its file's first rows, and so span months that it has no reading in.
  const isTouched = log.chunks === 1 ? timesOf(listChunks(log).map(read)) : () => true
  const holders = near.filter(isTouched).flatMap((other): Holder | [] => {
    const own = same.in(other)
    return own ? { log: other, own, entries: listChunks(other) } : []
  })
  if (holders.length === 0) return found

  for (const batch of batchesOf(pairWholeChunks(log, holders, found))) {
    const chunks = batch.map(read)
    const holdsTime = timesOf(chunks)
    let pairing: Pairing | undefined
    for (const [h, { log: holder, own, entries }] of holders.entries()) {
      for (const entry of entries.filter(holdsTime)) {
        pairing ??= new Pairing(chunks, log.file.series.length)
        const places = pairing.offer(chunkReader(holder, WHOLE)(entry), own, h)
        if (places.length > 0)
          found.shared.push({ holder, position: entry.position, places: packWholes(places) })
        reportProgress(batch[0].position / log.chunks)
        await setImmediate()
      }
    }
    if (pairing) for (const [c, chunk] of chunks.entries()) judge(chunk, batch[c], pairing)
  }

  function judge(chunk: ReadingChunk, { position }: ChunkEntry, pairing: Pairing): void {
    forEachReading(chunk, (i, time) => {
      if (!pairing.take(chunk.series[i], time, chunk.values[i])) {
        const flags = (found.flags[position] ??= new Uint8Array(chunk.series.length))
        flags[i] = 1
        found.repeated++
        return
      }
      const rival = pairing.logAt(chunk.series[i], time)
      if (rival < 0) return
      found.differing++
      found.rivals.add(holders[rival].log)
    })
  }
  return found
}
