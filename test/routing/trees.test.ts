import { electRootPorts, shortestPathTree } from '@core/routing/trees'
import fc from 'fast-check'
import { expect, test } from 'vitest'

/** Every switch starts as its own root, and keeps the best priority vector that it hears. */
function exchangeBpdus({ owner, cost, bridgeId, works }) {
  const best = bridgeId.map((id) => [id, 0, id, -1, -1])
  for (let round = 0; round <= owner.length; round++) {
    owner.forEach((sender, port) => {
      const [far, [root, paid]] = [port ^ 1, best[sender]]
      const heard = [root, paid + cost[far], bridgeId[sender], port, far]
      const differing = heard.findIndex((value, i) => value !== best[owner[far]][i])
      if (works[port >> 1] && heard[differing] < best[owner[far]][differing])
        best[owner[far]] = heard
    })
  }
  return best.map(([root, , , , rootPort]) => (root === 0 ? rootPort : -1))
}

test('the cost that counts is that of the receiving port', () => {
  const triangle = { owner: [0, 1, 1, 2, 0, 2], bridgeId: [0, 1, 2] }
  expect([...electRootPorts({ ...triangle, cost: [4, 4, 4, 4, 100, 4] }, 0)]).toEqual([-1, 1, 5])
  expect([...electRootPorts({ ...triangle, cost: [4, 4, 4, 4, 4, 100] }, 0)]).toEqual([-1, 1, 3])
})

test('the election ends as an exchange of BPDUs does', () => {
  const switches = [0, 1, 2, 3, 4, 5]
  const cost = fc.integer({ min: 1, max: 3 })
  const cable = fc.record({
    ends: fc.shuffledSubarray(switches, { minLength: 2, maxLength: 2 }),
    costs: fc.tuple(cost, cost),
    works: fc.constantFrom(1, 1, 1, 0)
  })
  const property = fc.property(
    fc.array(cable, { minLength: 4, maxLength: 14, size: 'max' }),
    fc.shuffledSubarray(switches, { minLength: switches.length }),
    (cables, bridgeId) => {
      const lan = {
        owner: cables.flatMap(({ ends }) => ends),
        cost: cables.flatMap(({ costs }) => costs),
        works: Uint8Array.from(cables, ({ works }) => works),
        bridgeId
      }
      expect([...electRootPorts(lan, bridgeId.indexOf(0))]).toEqual(exchangeBpdus(lan))
    }
  )
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('a tie is seen through rounding, and costs of 0 close no cycle', () => {
  const graph = { nodeCount: 3, tail: Int32Array.of(0, 0, 1, 2), head: Int32Array.of(1, 2, 2, 1) }
  const laterFirst = (node: number) => -node
  expect([...shortestPathTree(graph, 0, [0.1, 0.3, 0.2, 9], undefined, laterFirst)]).toEqual([
    -1, 0, 2
  ])
  const [, ...entries] = shortestPathTree(graph, 0, [0, 0, 0, 0], undefined, laterFirst)
  expect(entries.map((edge) => graph.tail[edge])).toContain(0)
})
