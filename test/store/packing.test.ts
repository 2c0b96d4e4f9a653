import { createHash } from 'node:crypto'
import { keepReadings } from '@core/model/chunks'
import { chunkDigest, chunkOf, rowOf, type ChunkRow } from '@main/store/chunks'
import { packDoubles, packSteps, unpackDoubles, unpackSteps } from '@main/store/packing'
import { DamageError } from '@main/store/sqlite'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength)

test('two rows of a wide log take four pairs', () => {
  const pairs = packSteps(Uint32Array.of(0, 1, 2, 3, 0, 1, 2, 3))
  expect([...pairs]).toEqual([0, 1, 1, 3, -3, 1, 1, 3])
})

test('any whole numbers come back as they were', () => {
  const number = fc.oneof(fc.nat(2), fc.nat(2 ** 31 - 1))
  fc.assert(
    fc.property(fc.array(number), (numbers) => {
      expect([...unpackSteps(packSteps(Uint32Array.from(numbers)))]).toEqual(numbers)
    }),
    { seed: 1 }
  )
})

const bitsOf = (value: number) => new BigUint64Array(Float64Array.of(value).buffer)[0]
const near = (centre: number) => fc.integer({ min: -9000, max: 9000 }).map((n) => centre + n)
const decimal = fc
  .tuple(fc.oneof(near(0), fc.integer(), fc.maxSafeInteger()), fc.nat(24))
  .map(([digits, decimals]) => Number(`${digits}e-${decimals}`))
/** As bits, since a NaN need not keep its payload while it is a number. */
const anyDouble = fc.oneof(
  fc.bigInt(0n, 2n ** 64n - 1n),
  fc.bigInt(0x7ff0n << 48n, 2n ** 63n - 1n),
  fc
    .oneof(
      { arbitrary: decimal, weight: 4 },
      ...[0, 2 ** 50, 2 ** 53, 2 ** 64].map(near),
      fc.constantFrom(0, -0, NaN, Infinity, -Infinity, Number.MIN_VALUE, Number.MAX_VALUE)
    )
    .map(bitsOf),
  decimal.map(bitsOf)
)

test('any doubles come back bit for bit, in any series', () => {
  const reading = fc.tuple(anyDouble, fc.constantFrom(0, 0, 1, 8192, 999_999))
  fc.assert(
    fc.property(fc.array(reading, { size: 'medium' }), (readings) => {
      const bits = BigUint64Array.from(readings, ([value]) => value)
      const series = Uint32Array.from(readings, ([, s]) => s)
      const packed = packDoubles(new Float64Array(bits.buffer), series)
      const { values, rest } = unpackDoubles(Buffer.concat([packed, Buffer.of(200)]), series)
      expect([bytesOf(values).equals(bytesOf(bits)), [...rest]]).toEqual([true, [200]])
    }),
    { seed: 1, numRuns: 1000 }
  )
})

test('the layout of packed doubles is that of format 6', () => {
  const values = Float64Array.of(3, 1.25, 2, 1.3, Infinity, -0, 20_002, Math.PI)
  const series = Uint32Array.of(0, 1, 0, 1, 0, 0, 0, 1)
  const codes = [[10], [3, 2, 254, 1], [5], [14], [1], [2], [196, 184, 2], [0]]
  const bytes = Uint8Array.of(...codes.flat(), ...bytesOf(Float64Array.of(Math.PI)))
  expect([...packDoubles(values, series)]).toEqual([...bytes])
  expect(unpackDoubles(bytes, series).values).toEqual(values)
})

/** 200 polls of 20 series. `noise` is between 0 and 1. */
function chunkWith(valueOf: (series: number, poll: number, noise: number) => number) {
  const series = Uint32Array.from({ length: 4000 }, (_, i) => i % 20)
  return {
    times: Float64Array.from({ length: 200 }, (_, poll) => 1.7e12 + 300_000 * poll),
    runEnds: Uint32Array.from({ length: 200 }, (_, poll) => 20 * (poll + 1)),
    series,
    values: Float64Array.from(series, (s, i) => valueOf(s, Math.floor(i / 20), Math.sin(i) ** 2))
  }
}

test.each([
  ['whole milliseconds', 1.1, (s, _, noise) => Math.round(10 * s + 20 * noise)],
  ['another number of decimals in each series', 2.1, (s, _, noise) => +noise.toFixed(s % 7)],
  ['six decimals', 3.1, (s, _, noise) => +(s + noise).toFixed(6)],
  ['64-bit counters', 6.1, (s, poll, noise) => 2 ** 63 + 2 ** 38 * (poll + s + noise)],
  ['full precision', 8, (s, _, noise) => s + noise]
])('readings of %s take at most %d bytes each', (_, most, valueOf) => {
  const chunk = chunkWith(valueOf)
  const row = rowOf(chunk).map((blob) => Buffer.from(new Uint8Array(blob).buffer)) as ChunkRow
  expect(row[3].length / 4000).toBeLessThanOrEqual(most)
  expect(chunkOf(row, true)).toEqual(chunk)
})

test('a single poll of many series declares its decimals once', () => {
  const series = Uint32Array.from({ length: 100 }, (_, s) => s)
  const values = Float64Array.from(series, (s) => (1001 + 10 * s) / 1000)
  expect(packDoubles(values, series)).toHaveLength(2 + 2 * 100)
})

test('a chunk that overwrites a spent one is whole, whatever their sizes and forms', () => {
  const [packed, plain] = [chunkWith((s) => s / 4), chunkWith((s, _, noise) => s + noise)]
  const short = keepReadings(packed, (i) => i % 3 === 0)
  let spent
  for (const chunk of [short, packed, plain, packed, short]) {
    spent = chunkOf(rowOf(structuredClone(chunk)), true, spent)
    expect(spent).toEqual(chunk)
  }
})

test('a packed chunk has the digest that its plain row had in formats 1 to 5', () => {
  const remainders = Int16Array.from({ length: 4000 }, (_, i) => (i % 7) - 3)
  const chunk = { ...chunkWith((s, poll) => s + poll), remainders }
  const row = rowOf(chunk)
  const plain = [bytesOf(chunk.times), row[1], row[2], bytesOf(chunk.values), bytesOf(remainders)]
  const digest = createHash('sha256').update(Buffer.concat(plain)).digest('hex')
  expect(row[3].length).toBeLessThan(4 * 4000)
  expect(chunkOf(row, true)).toEqual(chunk)
  expect(chunkDigest(chunk, row)).toBe(digest)
})

test('a spoilt byte anywhere in a row is noticed, or changes no reading', () => {
  const chunk = chunkWith((s, _, noise) => +(s + noise).toFixed(2))
  const digest = chunkDigest(chunk, rowOf(chunk))
  let noticed = 0
  fc.assert(
    fc.property(fc.nat(3), fc.nat(), fc.integer({ min: 1, max: 255 }), (blob, at, bits) => {
      const row = rowOf(chunk)
      row[blob][at % row[blob].length] ^= bits
      let read
      try {
        read = chunkOf(row, true)
      } catch (error) {
        expect(error).toBeInstanceOf(DamageError)
      }
      if (read && chunkDigest(read, row) === digest) expect(read).toEqual(chunk)
      else noticed++
    }),
    { seed: 1, numRuns: 300 }
  )
  expect(noticed).toBeGreaterThan(290)
})
