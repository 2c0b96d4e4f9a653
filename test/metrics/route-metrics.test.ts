import { planMetrics } from '@core/metrics/plan-metrics'
import { METRIC_RANGES, type MetricRange } from '@core/metrics/ranges'
import { routeMetrics } from '@core/metrics/route-metrics'
import { CancelledError } from '@core/model/errors'
import { arcName, type Topology } from '@core/model/topology'
import { describe, expect, test } from 'vitest'
import { network } from '../formats/exports/networks'
import {
  fewestByTrial,
  isOnlyShortest,
  metricsOf,
  randomNetwork,
  shortestOf,
  simplePaths,
  UNUSABLE
} from './enumeration'

const { ospf, wide, narrow } = METRIC_RANGES
const pin = (topology: Topology, route: number[], range: MetricRange = ospf) =>
  routeMetrics({ topology, route, range }, () => {})

/** A route from the first router to the last, in each network that has one. */
function* cases(count: number, routers: number, links: number, most: number) {
  for (let seed = 1; seed <= count; seed++) {
    const topology = randomNetwork(seed, routers, links, most)
    const paths = simplePaths(topology, 0, routers - 1)
    if (paths.length > 0) yield { seed, topology, paths, route: paths[seed % paths.length] }
  }
}

function movedByEnumeration(topology: Topology, after: number[]) {
  const routers = [...topology.nodes.keys()].filter((node) => !topology.nodes[node].pseudonode)
  return routers.flatMap((from) =>
    routers.flatMap((to) => {
      const paths = simplePaths(topology, from, to)
      const links = (metrics: number[]) =>
        [...new Set(shortestOf(paths, metrics).flat())].map((arc) => arcName(topology, arc)).sort()
      const pair = {
        from: `R${from}`,
        to: `R${to}`,
        before: links(metricsOf(topology)),
        after: links(after)
      }
      return pair.before.join() === pair.after.join() ? [] : [pair]
    })
  )
}

/** Opposite corners of a grid of equal metrics, and a route between them that winds through every row. */
function winding(size: number) {
  const edges: [number, number, number][] = []
  for (let node = 0; node < size * size; node++) {
    if (node % size < size - 1) edges.push([node, node + 1, 10])
    if (node + size < size * size) edges.push([node, node + size, 10])
  }
  const stops = Array.from({ length: size * size }, (_, i) => {
    const row = Math.floor(i / size)
    return row * size + (row % 2 ? size - 1 - (i % size) : i % size)
  })
  const route = stops.slice(1).map((to, i) => {
    const link = edges.findIndex(
      ([a, b]) => a === Math.min(stops[i], to) && b === Math.max(stops[i], to)
    )
    return 2 * link + Number(to < stops[i])
  })
  return { topology: network(edges), route }
}

describe('against enumeration', () => {
  test('no choice of metrics in a small range needs fewer changes, or exists when it says none does', () => {
    const range = { title: 'small', most: 3 }
    const seen = new Set<number>()
    for (const { seed, topology, paths, route } of cases(150, 5, 6, 3)) {
      if (new Set(paths.flat()).size > 10) continue
      const fewest = fewestByTrial(topology, route, paths, () => [1, 2, 3])
      seen.add(fewest)
      if (fewest === Infinity) {
        expect(() => pin(topology, route, range), `seed ${seed}`).toThrow(/^no metrics can/)
        continue
      }
      const { steps, atLeast } = pin(topology, route, range)
      expect([steps.length, atLeast], `seed ${seed}`).toEqual([fewest, fewest])
      expect(isOnlyShortest(route, paths, metricsOf(topology, steps))).toBe(true)
      expect(steps.every(({ after }) => [1, 2, 3].includes(after))).toBe(true)
    }
    expect([...seen]).toEqual(expect.arrayContaining([0, 1, 2, 3, 4, Infinity]))
  })

  test.each([
    [ospf, 20],
    [wide, 16_000_000],
    [narrow, 63]
  ])('%o: the fewest changes, each just enough', (range, most) => {
    let largest = 0
    for (const { seed, topology, paths, route } of cases(60, 7, 11, most)) {
      const utmost = (arc: number) => (route.includes(arc) ? 1 : range.most)
      const extremes = metricsOf(topology).map((metric, arc) => metric && utmost(arc))
      if (!isOnlyShortest(route, paths, extremes)) continue
      const { steps, atLeast } = pin(topology, route, range)
      const fewest = fewestByTrial(topology, route, paths, (arc) => [utmost(arc)])
      expect([steps.length, atLeast], `seed ${seed}`).toEqual([fewest, fewest])
      expect(isOnlyShortest(route, paths, metricsOf(topology, steps))).toBe(true)
      for (const { arc, before, after } of steps) {
        const eased = metricsOf(topology, [
          ...steps,
          { arc, after: after + Math.sign(before - after) }
        ])
        expect(isOnlyShortest(route, paths, eased), `seed ${seed}`).toBe(false)
      }
      largest = Math.max(largest, fewest)
    }
    expect(largest).toBeGreaterThan(3)
  })

  test('the pairs that move are all those whose shortest paths take other links', () => {
    let total = 0
    for (const { seed, topology, route } of cases(80, 6, 9, 4)) {
      const changes = route
        .filter((arc) => metricsOf(topology)[arc] > 0)
        .map((arc, i) => ({ arc, after: 1 + ((seed + i) % 5) }))
      const link = (arc: number) => `L${arc >> 1}:${arc % 2 ? 'reverse' : 'forward'}`
      const plan = changes.map(({ arc, after }) => ({ link: link(arc), metric: after }))
      const { moves } = planMetrics({ topology, changes: plan, range: ospf }, () => {})
      const hopsIn = (stretches: string[]) => stretches.join().split('→').length - 1
      for (const { before, after, leaves, takes } of moves.pairs)
        expect([leaves, takes].map(hopsIn)).toEqual([
          before.filter((link) => !after.includes(link)).length,
          after.filter((link) => !before.includes(link)).length
        ])
      const sorted = moves.pairs.map(({ from, to, before, after }) => ({
        ...{ from, to },
        before: before.sort(),
        after: after.sort()
      }))
      expect(sorted, `seed ${seed}`).toEqual(
        movedByEnumeration(topology, metricsOf(topology, changes))
      )
      expect(moves.count).toBe(sorted.length)
      total += moves.count
    }
    expect(total).toBeGreaterThan(200)
  })

  test('where one change will do, no other single change moves fewer other pairs', () => {
    let compared = 0
    for (const { seed, topology, paths, route } of cases(50, 6, 8, 5)) {
      const answers = metricsOf(topology)
        .flatMap((today, arc) =>
          Array.from({ length: today && 30 }, (_, i) =>
            metricsOf(topology, [{ arc, after: i + 1 }])
          )
        )
        .filter((metrics) => isOnlyShortest(route, paths, metrics))
      if (answers.length === 0 || isOnlyShortest(route, paths, metricsOf(topology))) continue
      const others = (metrics: number[]) =>
        movedByEnumeration(topology, metrics).filter(({ from, to }) => from + to !== 'R0R5').length
      expect(pin(topology, route).moves.count, `seed ${seed}`).toBe(
        Math.min(...answers.map(others))
      )
      compared++
    }
    expect(compared).toBeGreaterThan(8)
  })
})

describe('the bound on the work', () => {
  // Each of the 16 links between rows that the route does not take is a short cut of its own.
  test('a route that winds through a grid needs a change for every short cut', () => {
    const { topology, route } = winding(5)
    const { steps, atLeast } = pin(topology, route)
    expect([steps.length, atLeast]).toEqual([16, 16])
  })

  test('a search that is cut short gives a sound answer, and a lower bound that is less', () => {
    const { topology, route } = winding(4)
    const effort = { fewest: 1, leastDisruptive: 1 }
    const { steps, atLeast } = routeMetrics({ topology, route, range: ospf }, () => {}, effort)
    expect(isOnlyShortest(route, simplePaths(topology, 0, 12), metricsOf(topology, steps))).toBe(
      true
    )
    expect(atLeast).toBeLessThan(steps.length)
  })

  test('a network past the limit is refused before any search', () => {
    const chain = network(Array.from({ length: 5001 }, (_, i) => [i, i + 1, 1]))
    expect(() => pin(chain, [0])).toThrow('nodes times link directions may be at most 50,000,000')
  })

  test('it can be cancelled', () => {
    const cancel = () => {
      throw new CancelledError()
    }
    expect(() => routeMetrics({ ...winding(4), range: ospf }, cancel)).toThrow(CancelledError)
  })
})

describe('what metrics cannot do', () => {
  const overB = [0, 2]
  const triangle = (ab: number, bc: number, ac: number) =>
    network([
      [0, 1, ab],
      [1, 2, bc],
      [0, 2, ac]
    ])

  test('a route through an overloaded router is refused, but one may start or end there', () => {
    const topology = triangle(10, 10, 10)
    topology.nodes[0].overloaded = topology.nodes[2].overloaded = true
    expect(pin(topology, overB).steps).toHaveLength(1)
    topology.nodes[1].overloaded = true
    expect(() => pin(topology, overB)).toThrow('passes through B, which has set the overload bit')
  })

  test('a route cannot leave a segment for a router and come back to one that is on it', () => {
    const topology = network([
      [0, 3, 10, 0],
      [1, 3, 10, 0],
      [2, 3, 10, 0],
      [1, 2, 10]
    ])
    topology.nodes[3].pseudonode = true
    expect(() => pin(topology, [0, 3, 6])).toThrow('C is itself on the broadcast segment D')
    expect(() => pin(topology, [0, 3, 2, 5])).toThrow('crosses the broadcast segment D twice')
  })

  test('narrow metrics cannot outweigh 63 hops', () => {
    const ring = (hops: number) =>
      network([
        ...Array.from({ length: hops }, (_, i): [number, number, number] => [i, i + 1, 1]),
        [0, hops, 1]
      ])
    const around = (hops: number) => Array.from({ length: hops }, (_, i) => 2 * i)
    expect(pin(ring(62), around(62), narrow).steps).toEqual([{ arc: 124, before: 1, after: 63 }])
    expect(() => pin(ring(63), around(63), narrow)).toThrow('narrow IS-IS metrics end at 63')
  })

  test('a drained direction is never lowered', () => {
    expect(() => pin(triangle(65_535, 10, 10), overB)).toThrow('has the last-resort metric 65,535')
    expect(() => pin(triangle(UNUSABLE, 10, 10), overB, wide)).toThrow(
      'keeps it out of every route'
    )
    expect(pin(triangle(10, 10, UNUSABLE), overB, wide).steps).toEqual([])
    // Under max-metric, a router's own traffic must still leave it.
    expect(pin(triangle(65_535, 10, 65_535), [4]).steps).toEqual([])
  })

  test.each([
    [2.5, ospf],
    [0, wide],
    [65_536, ospf],
    [64, narrow]
  ])("today's metric %d is refused for %o", (metric, range) => {
    expect(() => pin(triangle(10, 10, metric), overB, range)).toThrow(
      `the metric ${metric} of A-C (A → C)`
    )
  })
})
