import { describeTarget } from '@renderer/components/map/describe'
import { formatReading, LEVELS, levelsOf } from '@renderer/components/map/levels'
import { looksOf } from '@renderer/components/map/looks'
import { legendOf } from '@renderer/components/map/strokes'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const topology = {
  nodes: [...'ABCDE'].map((id) => ({ id })),
  links: [0, 1, 2, 3].map((i) => ({ id: `L${i}`, source: i, target: i + 1, metric: 1 }))
}
const both = (...values) => Float64Array.from(values.flatMap((value) => [value, value]))

test('a link that is down, unmeasured or over the limit looks and reads like no other', () => {
  const readings = both(0.2, 3, Infinity, NaN)
  const state = { topology, readings, shading: { title: 'Loss', unit: '%', readings, limit: 1 } }
  const looks = looksOf(state)
  expect(looks.links.map(({ classes, text }) => [classes[0], text])).toEqual([
    ['level', '0.2%'],
    ['over', '3%, over limit'],
    ['down', 'down'],
    ['unmeasured', '']
  ])
  expect([2, 3].map((index) => describeTarget(state, { kind: 'link', index })[0])).toEqual([
    'C → D: down, metric 1',
    'D → E: unmeasured, metric 1'
  ])
  expect(legendOf(state, looks).map(({ label }) => label)).toEqual(
    expect.arrayContaining(['Down', 'Unmeasured', 'Over limit', '≤ 1%'])
  )
})

test('a chosen link is judged in the direction that is used', () => {
  const readings = Float64Array.of(10, 90, 0, 0, 0, 0, 0, 0)
  const shading = { title: 'Load', unit: '%', readings, limit: 80 }
  const text = (chosen) => looksOf({ topology, shading, chosen }).links[0].text
  expect([text([0]), text([1]), text([])]).toEqual(['10%', '90%, over limit', '90%, over limit'])
})

test('every reading within the limit has a shade', () => {
  const amount = fc.nat(1e9).map((n) => n / 1e4)
  fc.assert(
    fc.property(fc.array(amount), fc.option(amount), (values, limit) => {
      const ends = levelsOf({ readings: Float64Array.from(values), limit })
      expect(ends.length).toBeLessThanOrEqual(LEVELS)
      expect(ends).toEqual([...new Set(ends)].sort((a, b) => a - b))
      expect(ends.at(-1)).toBeGreaterThanOrEqual(limit ?? Math.max(0, ...values))
    }),
    { seed: 1 }
  )
})

test('a reading is not rounded back within its limit', () => {
  expect([80.04, 79.44].map((one) => formatReading(one, { unit: '%', limit: 80 }))).toEqual([
    '80.04%',
    '79.4%'
  ])
})
