import { createHash } from 'node:crypto'
import type { ReadingChunk } from '@core/model/log'
import { packSteps, unpackSteps } from './steps'

// A chunk of readings as the blobs of a row.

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

export const packWholes = (wholes: Uint32Array): Buffer => bytesOf(packSteps(wholes).slice())

export const wholesOf = ({ buffer, byteOffset, length }: Buffer): Uint32Array =>
  unpackSteps(new Int32Array(buffer, byteOffset, length / 4))

/** Remainders, where there are any, follow the values in their blob. */
export function rowOf({ times, runEnds, series, values, remainders }: ReadingChunk): ChunkRow {
  const readings = remainders ? Buffer.concat([values, remainders].map(bytesOf)) : bytesOf(values)
  return [bytesOf(times), packWholes(runEnds), packWholes(series), readings]
}

export function chunkOf([times, runEnds, packed, readings]: ChunkRow): ReadingChunk {
  const series = wholesOf(packed)
  const { buffer, byteOffset, length } = readings
  const valueBytes = Math.min(length, 8 * series.length)
  return {
    times: new Float64Array(times.buffer, times.byteOffset, times.length / 8),
    runEnds: wholesOf(runEnds),
    series,
    values: new Float64Array(buffer, byteOffset, valueBytes / 8),
    ...(length > valueBytes && {
      remainders: new Int16Array(buffer, byteOffset + valueBytes, (length - valueBytes) / 2)
    })
  }
}
