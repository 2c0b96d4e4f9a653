import { Decoder, Encoder, ExtensionCodec } from '@msgpack/msgpack'
import { checkMessageSize } from './message-size'

// Messages over a socket. JSON would lose typed arrays, NaN and the infinities.

/**
 * The position is the MessagePack extension type. Uint8Array is its own binary type. Project files
 * store these numbers too, so add to the end only.
 */
const TYPED_ARRAYS = [
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array
]

export const typedArrays = new ExtensionCodec()
TYPED_ARRAYS.forEach((TypedArray, type) =>
  typedArrays.register({
    type,
    encode: (value) =>
      value instanceof TypedArray
        ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
        : null,
    // The copy aligns the numbers, which can start at any byte.
    decode: (bytes) => new TypedArray(new Uint8Array(bytes).buffer)
  })
)

const encoder = new Encoder({ extensionCodec: typedArrays, ignoreUndefined: true })
const decoder = new Decoder({ extensionCodec: typedArrays })

export function encodeMessage(message: unknown): Uint8Array<ArrayBuffer> {
  return encoder.encode(message)
}

/** Throws on bytes that are no message. The result's shape is for the caller to check. */
export function decodeMessage(bytes: Uint8Array, mostValues = Infinity): unknown {
  // Every value takes at least a byte.
  checkMessageSize(bytes, Math.min(bytes.length, mostValues))
  return decoder.decode(bytes)
}
