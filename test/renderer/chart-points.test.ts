import { reduceChart } from '@core/replay/analysis/charts'
import { indexUnder, isJagged } from '@renderer/components/charts/series'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const chartOf = (...columns: number[][]) => ({
  times: Float64Array.from(columns[0], (_, i) => 300 * i),
  lines: columns.map((values, i) => ({ key: `${i}`, label: '', values: Float64Array.from(values) }))
})
/** Pixels for each interval, and one for each unit of cost. */
const axesOf = (pixels: number) => ({
  timeAt: (x) => (300 * x) / pixels,
  xOf: (time) => (time / 300) * pixels,
  yOf: (value) => 100 - value
})

test('a thinned chart has every value at its own time, with the ends and the extremes', () => {
  const value = fc.oneof(
    { arbitrary: fc.nat(999), weight: 9 },
    { arbitrary: fc.constant(NaN), weight: 1 }
  )
  const columns = fc.array(fc.array(value, { minLength: 300, maxLength: 300 }), {
    minLength: 1,
    maxLength: 4
  })
  const spans = fc.tuple(
    fc.nat(140),
    fc.integer({ min: 150, max: 299 }),
    fc.integer({ min: 10, max: 200 })
  )
  fc.assert(
    fc.property(columns, spans, (all, [from, until, points]) => {
      const span = { from: 300 * from, until: 300 * until, points }
      const { times, lines } = reduceChart(chartOf(...all), span)
      const kept = Array.from(times, (time) => time / 300)
      expect(kept.length).toBeLessThanOrEqual(points)
      expect(kept).toEqual([...new Set(kept)].sort((a, b) => a - b))
      expect([kept[0], kept.at(-1)]).toEqual([Math.max(0, from - 1), until])
      all.forEach((values, line) => {
        expect([...lines[line].values]).toEqual(kept.map((i) => values[i]))
        const known = values.slice(kept[0], until + 1).filter(Number.isFinite)
        expect(lines[line].values).toContain(Math.max(...known))
        expect(lines[line].values).toContain(Math.min(...known))
      })
    }),
    { seed: 1 }
  )
})

test('the pointer is on the nearest interval, from either side and at any height', () => {
  const chart = chartOf([1, 90, 1, NaN, 1])
  const under = (x: number) => indexUnder(chart, axesOf(20), x, 10)
  expect([-5, 9, 11, 29, 31, 49, 61, 95].map(under)).toEqual([0, 0, 1, 1, 2, 2, 3, 4])
})

test('where intervals share a pixel, pointing at a spike picks the spike', () => {
  const chart = chartOf(Array.from({ length: 100 }, (_, i) => (i === 53 ? 90 : 1)))
  expect(indexUnder(chart, axesOf(0.25), 12, 15)).toBe(53)
  expect(indexUnder(chart, axesOf(0.25), 12, 95)).toBe(48)
  expect(indexUnder(chart, axesOf(0.25), 5, 15)).toBe(20)
})

test('nothing is under the pointer in an empty chart', () =>
  expect(indexUnder(chartOf([]), axesOf(1), 5, 5)).toBe(-1))

test('a line is jagged if it swings often, however many points or gaps it has', () => {
  const wave = (cycles: number) =>
    Array.from({ length: 4000 }, (_, i) =>
      i % 500 ? Math.sin((cycles * i * Math.PI) / 2000) : null
    )
  expect([wave(7), wave(365), [3, 3], [null], []].map(isJagged)).toEqual([
    false,
    true,
    false,
    false,
    false
  ])
})
