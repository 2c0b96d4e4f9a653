import { Laplacian } from '@core/choices/flows/laplacian'
import { quickExp } from '@core/choices/parts/curves'
import { strongParts } from '@core/graph/depth-first'
import { reachable } from '@core/graph/digraph'
import { minimumDegreeOrder } from '@core/graph/elimination-order'
import { ShortestPaths } from '@core/graph/shortest-paths'
import { seededRandom } from '@core/model/random'
import { expect, test } from 'vitest'
import { below, completeBipartite, graphOf, range, vector } from './cases'
import { largestGap } from './certificates'

function* randomGraphs() {
  const random = seededRandom(1)
  for (let run = 0; run < 60; run++) {
    const size = 2 + below(random, 25)
    const arcs = range(1 + below(random, 3 * size)).map(() => [
      below(random, size),
      below(random, size)
    ])
    yield { graph: graphOf(arcs, size), arcs, size, random }
  }
}

test('shortest and bottleneck distances are those that repeated relaxation finds', () => {
  for (const { graph, arcs, size, random } of randomGraphs()) {
    const costs = vector(arcs.length, () => below(random, 5))
    const relaxed = (start: number, join: (a: number, b: number) => number) => {
      const distance = vector(size, (node) => (node === 0 ? start : Infinity))
      for (let round = 0; round < size; round++)
        arcs.forEach(
          ([a, b], e) => (distance[b] = Math.min(distance[b], join(distance[a], costs[e])))
        )
      return distance
    }
    const paths = new ShortestPaths(graph)
    paths.search(costs, 0)
    expect(paths.distance).toEqual(relaxed(0, (a, b) => a + b))
    paths.searchBottleneck(costs, 0, size - 1)
    expect(paths.distance[size - 1]).toBe(relaxed(-Infinity, Math.max)[size - 1])
  }
})

test('two nodes share a strong part exactly if each reaches the other', () => {
  for (const { graph, size } of randomGraphs()) {
    const part = strongParts(graph)
    const reach = range(size).map((node) => reachable(graph, node))
    expect(range(size).map((a) => range(size).map((b) => +(part[a] === part[b])))).toEqual(
      range(size).map((a) => range(size).map((b) => reach[a][b] & reach[b][a]))
    )
  }
})

test('a tree is eliminated without any fill, and a mesh beyond the budget is refused', () => {
  const tree = graphOf(range(30).map((i) => [i + 1, i >> 1]))
  expect(minimumDegreeOrder(tree, new Uint8Array(30).fill(1), 0).column).toHaveLength(30)
  const mesh = completeBipartite(10, 10)
  expect(minimumDegreeOrder(mesh, new Uint8Array(100).fill(1), 100)).toBeNull()
})

test('an order lists what elimination joins, and is refused exactly when that passes the budget', () => {
  for (const seed of range(100)) {
    const random = seededRandom(seed)
    const [size, density] = [4 + (seed % 20), random()]
    const edges = range(size).flatMap((a) =>
      range(a).flatMap((b) => (b === a - 1 || random() < density ? [[a, b]] : []))
    )
    const orderWithin = (budget) =>
      minimumDegreeOrder(graphOf(edges), new Uint8Array(edges.length).fill(1), budget)
    const { rowOf, start, column } = orderWithin(Infinity)
    const joined = range(size).map(() => range(size).map(() => false))
    for (const [a, b] of edges) joined[rowOf[a]][rowOf[b]] = joined[rowOf[b]][rowOf[a]] = true
    let pairs = 0
    for (const row of range(size)) {
      const later = range(size).filter((other) => other > row && joined[row][other])
      expect([...column.subarray(start[row], start[row + 1])]).toEqual(later)
      for (const a of later) for (const b of later) joined[a][b] = true
      pairs += (later.length * (later.length - 1)) / 2
    }
    expect(orderWithin(pairs)).not.toBeNull()
    expect(orderWithin(pairs - 1)).toBeNull()
  }
})

test("the quick exponential is the library's to rounding, over the whole range", () => {
  const random = seededRandom(1)
  const powers = [1e-9, 1, 30, 708].flatMap((reach) =>
    range(5000).map(() => reach * (2 * random() - 1))
  )
  const errors = powers.map((x) => Math.abs(quickExp(x) / Math.exp(x) - 1))
  expect(Math.max(...errors)).toBeLessThanOrEqual(3 * Number.EPSILON)
  for (const x of [0, -745.9, -746, -1e15, -Infinity, 709.9, 710, 1e15, Infinity, NaN])
    expect(quickExp(x)).toBe(Math.exp(x))
})

test('the Laplacian recovers the potentials that drive a current', () => {
  for (const { graph, arcs, random } of randomGraphs()) {
    const laplacian = new Laplacian(
      graph,
      Uint8Array.from(arcs, ([a, b]) => +(a !== b))
    )
    const potential = vector(laplacian.size, random)
    laplacian.leak.set(vector(laplacian.size, random))
    const current = potential.map((value, row) => value * laplacian.leak[row])
    for (const [a, b] of arcs.map((ends) => ends.map((node) => laplacian.rowOf[node]))) {
      if (a === b) continue
      const conductance = random()
      laplacian.conductance[laplacian.entryOf(a, b)] += conductance
      current[a] += conductance * (potential[a] - potential[b])
      current[b] -= conductance * (potential[a] - potential[b])
    }
    const again = current.slice()
    laplacian.solve(current)
    expect(largestGap(current, potential)).toBeLessThan(1e-12)
    laplacian.solveAgain(again)
    expect(again).toEqual(current)
  }
})
