import { dot } from '@core/choices/parts/vectors'
import { createCongestion } from '@core/choices/splits/congestion'
import { leastMetricRoutes } from '@core/choices/splits/routes'
import { descendOnSimplex } from '@core/choices/splits/simplex-quadratic'
import { seededRandom, type Random } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import { allRoutes, graphOf } from './support/arenas'
import { expectClose, indicator } from './support/play'

const SEEDS = [...Array(60).keys()]
const vector = (length: number, entry: () => number) => Float64Array.from({ length }, entry)

/** For a convex function this bounds how far `point` is above the minimum over the simplex. */
function dualityGap(point: Float64Array, slopes: Float64Array, usable: Uint8Array): number {
  expect(point.every((share, i) => share >= 0 && (usable[i] || share === 0))).toBe(true)
  expect(point.reduce((sum, share) => sum + share)).toBeCloseTo(1, 10)
  return dot(point, slopes) - Math.min(...slopes.filter((_, i) => usable[i]))
}

const someUsable = (length: number, random: Random) =>
  Uint8Array.from({ length }, (_, i) => Number(i === 0 || random() < 0.8))

test('the routes of least metric are those that enumeration finds', () => {
  for (const seed of SEEDS) {
    const random = seededRandom(seed)
    const node = () => Math.floor(6 * random())
    const graph = graphOf(
      ['50', ...Array.from({ length: 20 }, () => `${node()}${node()}`)].join(' ')
    )
    const metrics = vector(21, () => Math.floor(4 * random()))
    const metricOf = (route: Iterable<number>) => [...route].reduce((sum, e) => sum + metrics[e], 0)
    const all = allRoutes(graph, 0, 5).sort((a, b) => metricOf(a) - metricOf(b))
    const found = leastMetricRoutes(graph, metrics, 0, 5, 8)
    expect(found.map(metricOf)).toEqual(all.slice(0, 8).map(metricOf))
    expect(new Set(found.map(String)).size).toBe(found.length)
    expect(all.map(String)).toEqual(expect.arrayContaining(found.map(String)))
  }
})

test('a quadratic descends to its minimum over the simplex', () => {
  for (const seed of SEEDS) {
    const random = seededRandom(seed)
    const size = 1 + (seed % 12)
    const factors = Array.from({ length: size }, () => vector(size + 1, () => random() - 0.5))
    const rows = factors.map((a) => Float64Array.from(factors, (b) => dot(a, b)))
    const target = vector(size, () => 2 * random() - 0.7)
    const slopesAt = (point: Float64Array) =>
      Float64Array.from(rows, (row) => dot(row, point) - dot(row, target))
    const usable = someUsable(size, random)
    const point = indicator(size, [0])
    descendOnSimplex(
      Float64Array.from(rows.flatMap((row) => [...row])),
      slopesAt(point),
      usable,
      point
    )
    expect(dualityGap(point, slopesAt(point), usable)).toBeLessThan(1e-10)
  }
})

describe('congestion', () => {
  const pair = createCongestion([Int32Array.of(0), Int32Array.of(1)], Float64Array.of(0.4, 0.4))

  test('is the queue that the demand adds, and a parabola from 90% on', () => {
    const all = Float64Array.of(1, 0)
    expect(pair.cost(all, Float64Array.of(0.1, 0.7))).toBeCloseTo(1 - 1 / 9, 12)
    // At 90% the queue is 9, its slope 100 and its curvature 2000.
    expect(pair.cost(all, Float64Array.of(0.8, 0))).toBeCloseTo(9 + 30 + 90 - 4, 9)
  })

  test('is least where two like links are equally full', () => {
    const rows = () => [Float64Array.of(0.1, 0.3)]
    expectClose(pair.bestFixed(rows, Uint8Array.of(1, 1)), [0.75, 0.25], 1e-7)
    expectClose(pair.bestFixed(rows, Uint8Array.of(0, 1)), [0, 1], 0)
  })

  /** Routes that overlap or even coincide, on links that may be overloaded. */
  function randomCase(seed: number) {
    const random = seededRandom(seed)
    const routes = Array.from({ length: 2 + (seed % 9) }, (_, route) =>
      Int32Array.from(Array(6).keys()).filter((link) => link === route % 6 || random() < 0.3)
    )
    const congestion = createCongestion(
      routes,
      vector(6, () => random() * 10 ** (1 - (seed % 5)))
    )
    const rows = Array.from({ length: 1 + (seed % 4) }, () => vector(6, () => 1.2 * random()))
    return { congestion, rows, usable: someUsable(routes.length, random) }
  }

  test('has the slopes of its differences, none above the steepest', () => {
    for (const seed of SEEDS) {
      const { congestion, rows, usable } = randomCase(seed)
      const { loss, gradient } = congestion.objective(congestion.steepest(rows[0]))
      const shares = vector(usable.length, () => 1 / usable.length)
      const moved = (route: number, by: number) =>
        loss(
          shares.map((share, i) => share + (i === route ? by : 0)),
          rows[0]
        )
      const differences = shares.map(
        (_, route) => (moved(route, 1e-6) - moved(route, -1e-6)) / 2e-6
      )
      // The gradient is clipped at 1, so it matches only if the scale is steep enough.
      expectClose(gradient(shares, rows[0]), differences, 1e-6)
    }
  })

  test('has no slope that leads down from the best fixed split', () => {
    for (const seed of SEEDS) {
      const { congestion, rows, usable } = randomCase(seed)
      const best = congestion.bestFixed(() => rows, usable)
      const objective = congestion.objective(Math.max(...rows.map(congestion.steepest)))
      const slopes = new Float64Array(best.length)
      for (const row of rows)
        objective.gradient(best, row).forEach((slope, i) => (slopes[i] += slope))
      expect(dualityGap(best, slopes, usable)).toBeLessThan(1e-6 * dot(best, slopes))
    }
  })
})
