import { cablesOf } from '@core/graph/cables'
import { DisjointRoutes } from '@core/graph/disjoint-routes'
import { DISJOINTNESS } from '@core/model/question'
import { headOf } from '@core/model/topology'
import { buildProblem } from '@core/replay/problems/table'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { repeat, replay, tableOf, topologyOf } from '../replay'
import { costedNetworks, costOf, keysOf, routesOf } from './graphs'

/** All that can fail under a route, as far as this kind of backup cares. */
function risksOf(topology, kind: string, arcs: number[]): string[] {
  const cables = cablesOf(topology).filter((cable) => cable.some((arc) => arcs.includes(arc)))
  return [
    ...cables.map((cable) => `cable ${cable}`),
    ...(kind === 'node' ? arcs.slice(0, -1).map((arc) => `node ${headOf(topology, arc)}`) : []),
    ...(kind === 'srlg' ? cables.flat().flatMap((arc) => topology.links[arc >> 1].srlgs) : [])
  ]
}

test.each(DISJOINTNESS)(
  'a %s-disjoint pair is the cheapest of all, or none exists',
  async (backup) => {
    const met = { none: 0, withoutCheapest: 0, hopsBind: 0 }
    const hopLimits = fc.option(fc.integer({ min: 2, max: 4 }), { nil: undefined, freq: 2 })
    const property = fc.asyncProperty(costedNetworks, hopLimits, async (network, maxHops) => {
      const { topology, costs, ends } = network
      const all = routesOf(topology)
      const routes = all.filter(({ length }) => length <= (maxHops ?? Infinity))
      fc.pre(routes.length > 0)
      const risks = new Map(all.map((arcs) => [arcs, risksOf(topology, backup, arcs)]))
      const leastApartFrom = (one: number[], among: number[][]) => {
        const taken = risksOf(topology, backup, one)
        const apart = among.filter(
          (other) => !risks.get(other).some((risk) => taken.includes(risk))
        )
        return Math.min(...apart.map((other) => costOf(other, costs)))
      }
      const leastPair = (among: number[][], firsts = among) =>
        Math.min(...firsts.map((one) => costOf(one, costs) + leastApartFrom(one, among)))

      const question = { problem: 'path' as const, ...ends, backup, maxHops }
      const problem = buildProblem(topology, question, await tableOf(topology, [costs]))
      const totals = Float64Array.from(problem.components, ({ arcs }) => costOf(arcs, costs))
      const usable = new Uint8Array(totals.length).fill(1)
      const { pair, exact } = problem.cheapestPair(totals, usable)
      const least = leastPair(routes)
      expect(exact).toBe(true)
      expect(pair === null).toBe(least === Infinity)
      if (pair) {
        const [one, other] = [pair.primary, pair.backup].map(
          (route) => problem.describe(route).arcs
        )
        expect(keysOf(routes)).toEqual(expect.arrayContaining(keysOf([one, other])))
        const taken = risksOf(topology, backup, one)
        expect(risksOf(topology, backup, other).filter((risk) => taken.includes(risk))).toEqual([])
        expect(costOf(one, costs) + costOf(other, costs)).toBe(least)
        expect(costOf(one, costs)).toBeLessThanOrEqual(costOf(other, costs))
      }

      const [cheapest] = routes.toSorted((a, b) => costOf(a, costs) - costOf(b, costs))
      const own = problem.backupOf(cheapest, totals, usable)
      const ownCost = own ? costOf(problem.describe(own).arcs, costs) : Infinity
      expect(ownCost).toBe(leastApartFrom(cheapest, routes))
      met.none += Number(!pair)
      met.withoutCheapest += Number(least < leastPair(routes, [cheapest]))
      met.hopsBind += Number(least > leastPair(all))
    })
    await fc.assert(property, { seed: 1, numRuns: 600 })
    expect(Math.min(...Object.values(met)), JSON.stringify(met)).toBeGreaterThan(0)
  }
)

test.each([
  ['a two-way link', 'S-A A-B B-T S-B A-T', [1, 0, 1, 3, 3]],
  ['two one-way links', 'S-A A>B B>A B-T S-B A-T', [1, 0, 0, 1, 3, 3]]
])(
  'the routes do not cross %s in opposite directions, though that is free',
  async (_, links, row) => {
    const question = { problem: 'path', from: 'S', to: 'T', backup: 'link' }
    const { result } = await replay(repeat(4, row), { topology: topologyOf(links), question })
    expect(result.bestFixed.choice.label).toBe('S → A → B → T')
    const { primary, backup } = result.pair
    expect([primary.label, backup.label].sort()).toEqual(['S → A → T', 'S → B → T'])
  }
)

test('a search that is cut short says so, and gives the best pair that it found', () => {
  // Four parallel edges. The cheapest shares a group with each of the next two.
  const graph = { nodeCount: 2, tail: new Int32Array(4), head: new Int32Array(4).fill(1) }
  const routes = new DisjointRoutes(
    {
      ...{ graph, source: 0, sink: 1, nodesApart: false, maxHops: Infinity },
      cable: Int32Array.of(0, 1, 2, 3),
      groups: [[0, 1], [0], [1], []]
    },
    Float64Array.of(1, 2, 3, 9)
  )
  const pair = [Int32Array.of(1), Int32Array.of(2)]
  expect(routes.cheapestPair(0)).toEqual({ pair, exact: false })
  expect(routes.cheapestPair()).toEqual({ pair, exact: true })
})
