import { createHash } from 'node:crypto'
import type { ReadingChunk } from '@core/model/log'
import { packDoubles, packSteps, unpackDoubles, unpackSteps } from './packing'

// A chunk of readings as the blobs of a row. Times and readings are packed where that makes their
// blob shorter than eight bytes a value. Otherwise, and in formats 1 to 5, they are plain doubles.

export type ChunkRow = [times: Buffer, runEnds: Buffer, series: Buffer, readings: Buffer]

/** The times of some readings. */
export interface Span {
  earliest: number
  latest: number
}

export function digestOf(parts: (NodeJS.ArrayBufferView | string)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex')
}

export function spanOf(times: Float64Array): Span {
  let [earliest, latest] = [Infinity, -Infinity]
  for (const time of times) {
    if (time < earliest) earliest = time
    if (time > latest) latest = time
  }
  return { earliest, latest }
}

export const spanOfAll = (spans: Span[]): Span => ({
  earliest: spans.reduce((time, { earliest }) => Math.min(time, earliest), Infinity),
  latest: spans.reduce((time, { latest }) => Math.max(time, latest), -Infinity)
})

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength)

export const packWholes = (wholes: Uint32Array): Buffer => bytesOf(packSteps(wholes))

export const wholesOf = (blob: Buffer, most?: number, room?: Uint32Array): Uint32Array =>
  unpackSteps(new Int32Array(blob.buffer, blob.byteOffset, blob.length / 4), most, room)

/** Remainders, where there are any, follow the values. */
function blobOf(values: Float64Array, series: Uint32Array, remainders?: Int16Array): Buffer {
  const packed = packDoubles(values, series)
  const isShorter = packed.length + (remainders?.byteLength ?? 0) < values.byteLength
  const blob = bytesOf(isShorter ? packed : values)
  return remainders ? Buffer.concat([blob, bytesOf(remainders)]) : blob
}

function doublesOf(
  blob: Buffer,
  series: Uint32Array,
  room?: Float64Array
): { values: Float64Array; rest: Uint8Array } {
  if (blob.length < 8 * series.length) return unpackDoubles(blob, series, room)
  const values = new Float64Array(blob.buffer, blob.byteOffset, series.length)
  return { values, rest: blob.subarray(values.byteLength) }
}

/** A chunk's times are packed as one series. */
const oneSeries = ({ length }: Uint32Array): Uint32Array => new Uint32Array(length)

export function rowOf({ times, runEnds, series, values, remainders }: ReadingChunk): ChunkRow {
  return [
    blobOf(times, oneSeries(runEnds)),
    packWholes(runEnds),
    packWholes(series),
    blobOf(values, series, remainders)
  ]
}

/**
 * Without `withValues`, the row's readings are not looked at, and the chunk has no values. It may
 * overwrite the chunk that is `spent`.
 */
export function chunkOf(row: ChunkRow, withValues: boolean, spent?: ReadingChunk): ReadingChunk {
  // Every value takes at least a byte, so a spoilt count cannot claim all the memory.
  const runEnds = wholesOf(row[1], row[0].length)
  const series = wholesOf(row[2], withValues ? row[3].length : Infinity, spent?.series)
  const { values: times } = doublesOf(row[0], oneSeries(runEnds))
  if (!withValues) return { times, runEnds, series, values: new Float64Array() }
  const { values, rest } = doublesOf(row[3], series, spent?.values)
  const remainders = new Int16Array(new Uint8Array(rest).buffer, 0, rest.length >> 1)
  return { times, runEnds, series, values, ...(remainders.length > 0 && { remainders }) }
}

/**
 * Of the plain doubles, so that equal readings have equal digests in every format, and so that a
 * check of the digest also checks the unpacking.
 */
export const chunkDigest = ({ times, values, remainders }: ReadingChunk, row: ChunkRow): string =>
  digestOf([times, row[1], row[2], values, remainders ?? ''])
