import { createHash } from 'node:crypto'
import { Decoder, Encoder } from '@msgpack/msgpack'
import { typedArrays as extensionCodec } from '@core/rpc/codec'
import { DamageError } from './sqlite'

// Stored values that JSON would spoil: typed arrays, NaN and the infinities. This is part of the
// file format.
//
// Version 1 is the marker, the version, a checksum of the body, and the body in MessagePack.
// Version 0, which format 1 wrote, is the body alone.

/** The one byte that MessagePack never uses, so no blob of version 0 starts with it. */
const MARKER = 0xc1
const VERSION = 1
const CHECKSUM_BYTES = 8

const encoder = new Encoder({ extensionCodec, ignoreUndefined: true })

function headerOf(body: Uint8Array): Buffer {
  const checksum = createHash('sha256').update(body).digest().subarray(0, CHECKSUM_BYTES)
  return Buffer.from([MARKER, VERSION, ...checksum])
}

export function encodeBlob(value: unknown): Buffer {
  const body = encoder.encodeSharedRef(value)
  return Buffer.concat([headerOf(body), body])
}

function bodyOf(blob: Uint8Array): Uint8Array {
  if (blob[0] !== MARKER) return blob
  const length = 2 + CHECKSUM_BYTES
  const body = blob.subarray(length)
  if (!headerOf(body).equals(blob.subarray(0, length))) throw new DamageError()
  return body
}

/** Formats 1 to 5 store the choice of a pin, or of a timetable's slot, under `decision`. */
function currentKey(key: unknown): string {
  if (typeof key !== 'string') throw new DamageError()
  return key === 'decision' ? 'choice' : key
}

/** Throws on bytes that are no blob. The value's shape is for the caller to check. */
export function decodeBlob(blob: Uint8Array): unknown {
  // A plain copy, so that no Buffer is among the values.
  const body = new Uint8Array(bodyOf(blob))
  // Every element takes a byte, so a spoilt length cannot claim all the memory.
  const options = { extensionCodec, maxArrayLength: body.length, mapKeyConverter: currentKey }
  return new Decoder(options).decode(body)
}
