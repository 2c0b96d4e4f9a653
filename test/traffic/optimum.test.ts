import { dot } from '@core/choices/parts/vectors'
import { matrixOf } from '@core/model/demands'
import { optimumMethod, optimumOf } from '@core/traffic/optimum/optimum'
import { pricesBy } from '@core/traffic/optimum/prices'
import { PeakProgram } from '@core/traffic/optimum/program'
import { UsableArcs } from '@core/traffic/optimum/usable-arcs'
import { allMatrices, peaksOf } from '@core/traffic/peaks'
import { trafficOf } from '@core/traffic/traffic'
import fc from 'fast-check'
import loadHighs from 'highs'
import { describe, expect, test } from 'vitest'
import { gravityNetwork, outages } from './synthetic'
import { demandsOf, smallNetworks, topologyOf } from './reference-routing'

const highs = await loadHighs()
const SEEDED = { seed: 13, numRuns: 30 }
const idle = () => {}
const optimum = (traffic, work = {}) =>
  optimumOf(traffic, allMatrices(traffic), { highs, stride: 1, passes: 12, ...work }, idle)

/** Another program for the same figure: a variable for every simple path with the fewest drained arcs. */
function optimumOverPaths({ graph, capacity, demands }, { metrics, drained }, matrix) {
  const pathsFrom = (node, target, seen) =>
    node === target
      ? [[]]
      : [...graph.tail.keys()]
          .filter((arc) => graph.tail[arc] === node && metrics[arc] < Infinity)
          .filter((arc) => !seen.includes(graph.head[arc]))
          .flatMap((arc) =>
            pathsFrom(graph.head[arc], target, [...seen, node]).map((rest) => [arc, ...rest])
          )
  const toll = (path) => path.filter((arc) => drained[arc]).length
  const rows = []
  const crossing = [...capacity].map(() => '')
  matrixOf(demands, matrix).forEach((rate, demand) => {
    const all = pathsFrom(demands.sources[demand], demands.targets[demand], [])
    const paths = all.filter((path) => toll(path) === Math.min(...all.map(toll)))
    const names = paths.map((_, i) => `x${demand}_${i}`)
    paths.forEach((path, i) => path.forEach((arc) => (crossing[arc] += ` + ${names[i]}`)))
    if (paths.length > 0) rows.push(`${names.join(' + ')} = ${rate}`)
  })
  rows.push(...crossing.map((sum, arc) => `${sum} - ${capacity[arc]} peak <= 0`))
  return highs.solve(`Minimize\n peak\nSubject To\n${rows.join('\n')}\nEnd`).ObjectiveValue
}

describe('the linear program', () => {
  // A reaches C directly by 10, and by B through 30.
  const triangle = topologyOf(
    [
      [0, 2, 1, 10],
      [0, 1, 1, 30],
      [1, 2, 1, 40]
    ],
    3
  )
  const demands = demandsOf([[0, 2]], [[20], [0], [8]])
  const peaksUnder = (...edits) => [...optimum(trafficOf(triangle, demands, { edits })).peaks]
  const on = (action, id, window = {}) => ({ action, target: { kind: 'link', id }, ...window })
  const near = (values) => values.map((value) => expect.closeTo(value, 9))

  test('splits by capacity, and keeps off links that are down or drained', () => {
    expect(peaksUnder()).toEqual(near([0.5, 0, 0.2]))
    expect(peaksUnder(on('fail', 'e1', { from: 2 }))).toEqual(near([0.5, 0, 0.8]))
    expect(peaksUnder(on('drain', 'e0'))).toEqual(near([2 / 3, 0, 8 / 30]))
    expect(peaksUnder(on('drain', 'e0'), on('fail', 'e2'))).toEqual(near([2, 0, 0.8]))
    expect(peaksUnder(on('fail', 'e0'), on('fail', 'e2'))).toEqual([0, 0, 0])
  })

  test('agrees with a program over all paths, and lies between the bound and the IGP', () => {
    fc.assert(
      fc.property(smallNetworks, outages, ({ topology, demands }, edits) => {
        const traffic = trafficOf(topology, demands, { edits })
        const { peaks, exact } = optimum(traffic)
        const bounds = optimum(traffic, { highs: null })
        expect([exact, bounds.exact]).toEqual([true, false])
        expect(peaks.at(-1)).toBeCloseTo(
          optimumOverPaths(traffic, traffic.epochs[0], peaks.length - 1),
          7
        )
        const sampled = optimum(traffic, { stride: 2 }).peaks
        peaksOf(traffic).peaks.forEach((today, matrix) => {
          expect(Math.max(bounds.peaks[matrix], sampled[matrix])).toBeLessThan(peaks[matrix] + 1e-9)
          expect(peaks[matrix]).toBeLessThan(today + 1e-9)
        })
      }),
      SEEDED
    )
  })

  test('has a dual that proves it, for capacities and demands of any size', () => {
    const power = (min, max) => fc.integer({ min, max }).map((exponent) => 10 ** exponent)
    const sizes = (min, max) => fc.array(power(min, max), { minLength: 30, maxLength: 30 })
    fc.assert(
      fc.property(
        smallNetworks,
        sizes(5, 12),
        sizes(-3, 3),
        power(-3, 12),
        (network, capacities, sizes, unit) => {
          const links = network.topology.links.map((link, l) => ({
            ...link,
            capacity: capacities[l]
          }))
          const rates = network.demands.rates.map((rate, i) => rate * sizes[i % 30] * unit)
          const traffic = trafficOf({ ...network.topology, links }, { ...network.demands, rates })
          const { exact } = optimum(traffic, {
            onSolved(matrix, ways, { peak, weights }) {
              const proved = dot(pricesBy(ways, weights), matrixOf(traffic.demands, matrix))
              expect(Math.abs(proved - peak)).toBeLessThanOrEqual(1e-4 * peak)
            }
          })
          expect(exact).toBe(true)
        }
      ),
      { ...SEEDED, numRuns: 100 }
    )
  })

  test('stops in the middle of a solve when cancelled, and HiGHS goes on working', () => {
    const { topology, demands } = gravityNetwork({ nodes: 20, matrices: 2, noise: 1 })
    const traffic = trafficOf(topology, demands)
    const { peaks } = optimum(traffic)
    const program = new PeakProgram(highs, new UsableArcs(traffic, traffic.epochs[0]))
    program.solve(matrixOf(demands, 0), idle)
    const cancel = () => {
      throw new Error('cancelled')
    }
    expect(() => program.solve(matrixOf(demands, 1), cancel)).toThrow('cancelled')
    program.dispose()
    expect(optimum(traffic).peaks).toEqual(peaks)
  })
})

test('the bound is close on networks of 30 nodes, and mostly the optimum itself', () => {
  const ratios = [1, 2, 3, 4, 5, 6]
    .map((seed) => {
      const { topology, demands } = gravityNetwork({ nodes: 30, matrices: 1, seed })
      const traffic = trafficOf(topology, demands)
      const [bound, exact] = [{ highs: null }, {}].map((work) => optimum(traffic, work).peaks[0])
      return bound / exact
    })
    .sort((a, b) => a - b)
  expect(ratios[0]).toBeGreaterThan(0.9)
  expect(ratios[2]).toBeGreaterThan(1 - 1e-9)
  expect(ratios[5]).toBeLessThan(1 + 1e-9)
})

test('the method goes by counts, and its blocks cover every matrix once', () => {
  const methodFor = (nodes, arcs, matrices) =>
    optimumMethod({
      capacity: new Float64Array(arcs),
      demands: { targets: [...Array(nodes).keys()], times: new Float64Array(matrices) }
    })
  expect(methodFor(40, 120, 2016)).toMatchObject({ solves: true, stride: 1 })
  expect(methodFor(200, 1250, 1)).toMatchObject({ solves: true, stride: 1 })
  expect(methodFor(100, 300, 8064).stride).toBeGreaterThan(1)
  expect(methodFor(315, 1944, 1).solves).toBe(false)
  const size = fc.integer({ min: 1, max: 5000 })
  fc.assert(
    fc.property(size, size, size, (nodes, arcs, matrices) => {
      const { blocks } = methodFor(nodes, arcs, matrices)
      expect([...blocks.map(({ from }) => from), matrices]).toEqual([
        0,
        ...blocks.map(({ until }) => until)
      ])
    }),
    SEEDED
  )
})
