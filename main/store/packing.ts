import { DamageError } from './sqlite'

// Lists of numbers in few bytes, and back again bit for bit. Both layouts are part of the file format.

/**
 * Pairs of a step and how often it is taken, starting from 0. Values are below 2^31. Logs list their
 * series in a fixed order, so the series numbers of a chunk mostly move in equal steps.
 */
export function packSteps(values: Uint32Array): Int32Array {
  const pairs: number[] = []
  let last = 0
  for (let i = 0; i < values.length;) {
    const from = i
    const step = values[i] - last
    while (i < values.length && values[i] - last === step) last = values[i++]
    pairs.push(step, i - from)
  }
  return new Int32Array(pairs)
}

/** More than `most` values are damage. They are written into `room` if they fit. */
export function unpackSteps(pairs: Int32Array, most = Infinity, room?: Uint32Array): Uint32Array {
  let length = 0
  for (let p = 1; p < pairs.length; p += 2) {
    length += pairs[p]
    if (pairs[p] <= 0 || length > most) throw new DamageError()
  }
  const values = room && length <= room.length ? room.subarray(0, length) : new Uint32Array(length)
  for (let p = 0, i = 0, last = 0; p < pairs.length; p += 2) {
    const step = pairs[p]
    for (const end = i + pairs[p + 1]; i < end; i++) values[i] = last += step
  }
  return values
}

// A number that was read from text is most often a whole number divided by a power of ten, and near
// the one before it in its series. So each series has a count of decimals and a last whole number,
// and a value is stored as the difference from that number. A series starts from 0, with the decimals
// that were last declared for any series. Until then its scale is 0.
//
// Invariant: a difference is written only if the very sum and division that unpack it give the value
// back. IEEE 754 fixes both results, so every machine reads the same bits.
//
// Each value is a code in LEB128: seven bits a byte, the lowest first.

/** The value's own eight bytes follow. */
const VERBATIM = 0
const INFINITE = 1
const MINUS_ZERO = 2
/** A byte follows with the series' new count of decimals, and then the value's code, counted from 0. */
const DECIMALS = 3
/** From here on, codes stand for the differences 0, -1, 1, -2, 2 and so on. */
const DIFFERENCES = 4

/** Every power of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, decimals) => Number(`1e${decimals}`))
/** The code of a smaller difference is exact, and takes at most eight bytes. */
const LARGEST = 2 ** 50
const MOST_BYTES_A_VALUE = 10
const MOST_SLOTS = 2 ** 13

/** Series share their state if their numbers agree in these bits. That costs bytes, never exactness. */
const slotMask = (values: number): number =>
  Math.min(MOST_SLOTS, 2 ** (32 - Math.clz32(values))) - 1

const hasDecimals = (value: number, decimals: number): boolean =>
  Math.round(value * POWERS[decimals]) / POWERS[decimals] === value

/** The fewest that write it exactly, or -1. */
function decimalsOf(value: number): number {
  let most = -1
  while (most + 1 < POWERS.length && Math.abs(value) * POWERS[most + 1] < LARGEST) most++
  if (most < 0 || !hasDecimals(value, most)) return -1
  let decimals = 0
  while (!hasDecimals(value, decimals)) decimals++
  return decimals
}

/** Gives the number of bytes that it wrote. */
function pack(values: Float64Array, series: Uint32Array, bytes: Uint8Array): number {
  const source = new Uint8Array(values.buffer, values.byteOffset, values.byteLength)
  const mask = slotMask(values.length)
  const scales = new Float64Array(mask + 1)
  const wholes = new Float64Array(mask + 1)
  let declared = 1
  let at = 0
  for (let i = 0; i < values.length; i++) {
    const value = values[i]
    const slot = series[i] & mask
    if (value === Infinity || (value === 0 && 1 / value < 0)) {
      bytes[at++] = value === 0 ? MINUS_ZERO : INFINITE
      continue
    }
    // Math.round branches on the fraction, which no processor can predict.
    let difference = Math.floor(value * scales[slot] - wholes[slot] + 0.5)
    if (!(Math.abs(difference) < LARGEST && (wholes[slot] + difference) / scales[slot] === value)) {
      const decimals = decimalsOf(value)
      if (decimals < 0) {
        bytes[at++] = VERBATIM
        for (let byte = 8 * i; byte < 8 * i + 8; byte++) bytes[at++] = source[byte]
        wholes[slot] = Math.round(value * (scales[slot] ||= 1))
        continue
      }
      if (scales[slot] > 0 || POWERS[decimals] !== declared) {
        bytes[at++] = DECIMALS
        bytes[at++] = decimals
      }
      scales[slot] = declared = POWERS[decimals]
      wholes[slot] = 0
      difference = Math.round(value * scales[slot])
    }
    wholes[slot] += difference
    if (Math.abs(difference) < 8000) {
      // One byte or two, without a branch.
      const code = DIFFERENCES + ((difference << 1) ^ (difference >> 31))
      const more = (127 - code) >>> 31
      bytes[at] = (code & 127) | (more << 7)
      bytes[at + 1] = code >> 7
      at += 1 + more
      continue
    }
    let code = DIFFERENCES + (difference < 0 ? -2 * difference - 1 : 2 * difference)
    for (; code > 127; code = Math.floor(code / 128)) bytes[at++] = (code & 127) | 128
    bytes[at++] = code
  }
  return at
}

/** Gives the number of bytes that it read. */
function unpack(bytes: Uint8Array, series: Uint32Array, values: Float64Array): number {
  const target = new Uint8Array(values.buffer)
  const mask = slotMask(values.length)
  const scales = new Float64Array(mask + 1)
  const wholes = new Float64Array(mask + 1)
  let declared = 1
  const last = bytes.length - 1
  let at = 0
  for (let i = 0; i < values.length; i++) {
    if (at > last) throw new DamageError()
    const slot = series[i] & mask
    const first = bytes[at]
    const more = first >> 7
    const second = bytes[at < last ? at + 1 : at] & -more
    const code = (first & 127) | ((second & 127) << 7)
    at += 1 + more
    if (second > 127) {
      let long = code
      for (let weight = 2 ** 14; bytes[at - 1] > 127; weight *= 128)
        long += (bytes[at++] & 127) * weight
      const size = Math.floor((long - DIFFERENCES + 1) / 2)
      values[i] = (wholes[slot] += (1 - 2 * (code & 1)) * size) / (scales[slot] ||= declared)
    } else if (code >= DIFFERENCES) {
      const difference = ((code - DIFFERENCES) >> 1) ^ -(code & 1)
      values[i] = (wholes[slot] += difference) / (scales[slot] ||= declared)
    } else if (code === DECIMALS) {
      scales[slot] = declared = POWERS[bytes[at++]]
      wholes[slot] = 0
      i--
    } else if (code === VERBATIM) {
      for (let byte = 8 * i; byte < 8 * i + 8; byte++) target[byte] = bytes[at++]
      wholes[slot] = Math.round(values[i] * (scales[slot] ||= 1))
    } else values[i] = code === INFINITE ? Infinity : -0
  }
  return at
}

/** `series` has the series of each value. */
export function packDoubles(values: Float64Array, series: Uint32Array): Uint8Array {
  const bytes = Buffer.allocUnsafe(MOST_BYTES_A_VALUE * values.length)
  return bytes.subarray(0, pack(values, series, bytes))
}

/** One value for each of `series`, written into `room` if they fit, and the bytes that follow them. */
export function unpackDoubles(
  bytes: Uint8Array,
  series: Uint32Array,
  room?: Float64Array
): { values: Float64Array; rest: Uint8Array } {
  const { length } = series
  const values = room && length <= room.length ? room.subarray(0, length) : new Float64Array(length)
  const read = unpack(bytes, series, values)
  if (read > bytes.length) throw new DamageError()
  return { values, rest: bytes.subarray(read) }
}
