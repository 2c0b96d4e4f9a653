import type { ChoiceClass, Divergence } from '@core/choices/choice-class'
import { dot } from '@core/choices/parts/vectors'
import { seededRandom } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import {
  backbone,
  isTree,
  KINDS,
  largestGap,
  meanOf,
  mesh,
  projected,
  required,
  total,
  vector,
  type Case
} from './cases'

/** The flow from `from` to `to`, by augmenting paths in a dense matrix, which it uses up. */
function largestFlow(room: number[][], from: number, to: number): number {
  for (let flow = 0; ;) {
    const before = room.map(() => -1)
    const queue = [(before[from] = from)]
    for (let i = 0; i < queue.length && before[to] < 0; i++) {
      const row = room[queue[i]]
      for (let v = 0; v < row.length; v++) {
        if (row[v] <= 1e-14 || before[v] >= 0) continue
        before[v] = queue[i]
        queue.push(v)
      }
    }
    if (before[to] < 0) return flow
    const path = []
    for (let v = to; v !== from; v = before[v]) path.push([before[v], v])
    const amount = Math.min(...path.map(([u, v]) => room[u][v]))
    for (const [u, v] of path) {
      room[u][v] -= amount
      room[v][u] += amount
    }
    flow += amount
  }
}

/** How far the weights break the polytope's constraints, by one minimum cut for each node. */
function violation({ kind, graph, root }: Case, weights: Float64Array): number {
  const { nodeCount: n, tail, head } = graph
  const nodes = [...Array(n).keys()]
  const sumWhere = (test: (e: number) => boolean) =>
    weights.reduce((s, w, e) => (test(e) ? s + w : s), 0)
  const gaps = nodes.map((v) => {
    const room = Array.from({ length: n + 2 }, () => new Array<number>(n + 2).fill(0))
    if (kind !== 'tree') {
      weights.forEach((w, e) => (room[tail[e]][head[e]] += w))
      if (v === root) return kind === 'arborescence' ? 0 : sumWhere((e) => tail[e] === root) - 1
      return Math.max(1 - largestFlow(room, root, v), sumWhere((e) => head[e] === v) - 1)
    }
    // A cut around the set S costs n - 1 + |S| - weight inside S (Padberg and Wolsey 1983).
    weights.forEach((w, e) => {
      for (const [a, b] of [
        [tail[e], head[e]],
        [head[e], tail[e]]
      ]) {
        room[a][b] += w / 2
        room[n][a] += w / 2
      }
    })
    for (const u of nodes) room[u][n + 1] = 1
    room[n][v] = n
    return n - largestFlow(room, n, n + 1)
  })
  return Math.max(...gaps, Math.abs(sumWhere(() => true) - (n - 1)))
}

/** How far the best tree lies downhill of the projection: 0 at the optimum. */
function dualityGap(
  choices: ChoiceClass,
  theta: Float64Array,
  after: Float64Array,
  weights: Float64Array
) {
  const slope = after.map((z, e) => (choices.usable[e] ? z - theta[e] : 0))
  return dot(slope, weights) - total(choices.cheapest(slope), slope)
}

describe.each(KINDS)('%s', (kind) => {
  test('the certificate rejects a point outside the polytope', () => {
    const sample = mesh(kind, 5)
    const { tail, head } = sample.graph
    const crowded = Float64Array.from(tail, (u, e) => Number(u > 0 && head[e] > 0))
    const sum = crowded.reduce((a, b) => a + b)
    expect(
      violation(
        sample,
        crowded.map((w) => (4 * w) / sum)
      )
    ).toBeCloseTo(1, 9)
  })

  describe.each<Divergence>(['entropy', 'binary'])('%s', (divergence) => {
    test.each([1, 20, 5000])('is feasible and optimal at a spread of %d', (spread) => {
      const random = seededRandom(spread)
      for (const sample of [backbone(kind, 40, 30, random), mesh(kind, 12)]) {
        const choices = required(sample)
        for (const grain of [3, 1e9]) {
          const theta = vector(choices, () => (-spread * Math.floor(grain * random())) / grain)
          const { after, weights } = projected(choices, theta, divergence)
          expect(violation(sample, weights)).toBeLessThan(1e-8)
          expect(dualityGap(choices, theta, after, weights)).toBeLessThan(1e-8 * (1 + spread))
        }
      }
    })

    test('is feasible where whole links have sunk so far that their parameters are coarse', () => {
      const random = seededRandom(6)
      for (let run = 0; run < 12; run++) {
        const sample = backbone(kind, 6, 3, random)
        const choices = required(sample)
        const { tail, head } = sample.graph
        const depth = (e: number) => (tail[e] === 0 ? 0 : 1 + ((tail[e] + head[e]) % 3))
        const theta = vector(choices, (e) => -1e8 * depth(e) - random())
        const { weights } = projected(choices, theta, divergence)
        expect(violation(sample, weights)).toBeLessThan(divergence === 'entropy' ? 1e-9 : 1e-6)
      }
    })

    test('stays so over a long run at an extreme rate, through changes of regime', () => {
      const random = seededRandom(1)
      const sample = backbone(kind, 20, 15, random)
      const choices = required(sample)
      const warmStart = new Float64Array(50)
      let [state, base] = [vector(choices, () => 0), vector(choices, random)]
      for (let t = 1; t <= 600; t++) {
        const theta = state.map((z, e) => z - 30 * (base[e] + random()))
        const { after, weights } = projected(choices, theta, divergence, warmStart)
        expect(dualityGap(choices, theta, after, weights)).toBeLessThan(1e-6)
        state = after
        if (t % 200 > 0) continue
        expect(violation(sample, weights)).toBeLessThan(1e-8)
        base = vector(choices, random)
      }
      expect(state.every(Number.isFinite)).toBe(true)
    })

    test('takes the parameter of a weight of exactly 0', () => {
      const random = seededRandom(4)
      const sample = backbone(kind, 20, 15, random)
      const choices = required(sample)
      const tree = meanOf(choices.dimension, [choices.cheapest(vector(choices, random))], [1])
      const only = projected(choices, tree.map(Math.log), divergence)
      expect(largestGap(only.weights, tree)).toBeLessThan(1e-9)
      const none = projected(
        choices,
        vector(choices, () => -Infinity),
        divergence
      )
      expect(violation(sample, none.weights)).toBeLessThan(1e-8)
    })

    test('does not depend on earlier calls, or beyond rounding on the warm start', () => {
      const random = seededRandom(2)
      const sample = backbone(kind, 30, 20, random)
      const choices = required(sample)
      const [theta, uniforms] = [vector(choices, () => 4 * random()), vector(choices, random)]
      const answers = () => {
        const { after, weights } = projected(choices, theta, divergence)
        return {
          after,
          weights,
          drawn: choices.draw(weights, uniforms),
          best: choices.cheapest(theta)
        }
      }
      const first = answers()
      const other = projected(
        choices,
        vector(choices, () => 900 * random()),
        divergence
      )
      choices.draw(other.weights, uniforms)
      expect(answers()).toEqual(first)
      const misleading = Float64Array.from({ length: 99 }, () => 50 * random())
      expect(
        largestGap(projected(choices, theta, divergence, misleading).weights, first.weights)
      ).toBeLessThan(1e-8)
    })
  })

  test('a short mixture leaves a rest that is a point of the polytope', () => {
    const random = seededRandom(3)
    const sample = backbone(kind, 40, 30, random)
    const choices = required(sample)
    const { weights } = projected(
      choices,
      vector(choices, () => 4 * random())
    )
    const { parts, rest } = choices.decompose(weights, 4)
    expect(parts.map(({ choice }) => isTree(sample, choice))).toEqual([true, true, true, true])
    const listed = meanOf(
      weights.length,
      parts.map((p) => p.choice),
      parts.map((p) => p.probability)
    )
    const left = weights.map((w, e) => (w - listed[e]) / rest)
    expect(Math.min(...left)).toBeGreaterThan(-1e-8)
    expect(violation(sample, left)).toBeLessThan(1e-7)
    expect(choices.decompose(weights, 1000).rest).toBeLessThan(1e-6)
  })
})

test.each([
  ['tree', 30 ** 28],
  ['arborescence', 30 ** 28],
  ['single root arc', 29 ** 28]
] as const)("a complete graph has Cayley's number of each %s", (kind, count) => {
  const choices = required(mesh(kind, 30))
  const zeros = vector(choices, () => 0)
  expect(choices.gibbs(zeros, zeros.slice())).toBeCloseTo(Math.log(count), 9)
})
