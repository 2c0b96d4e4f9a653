import type { ChoiceClass } from '@core/choices/choice-class'
import { sum } from '@core/choices/parts/vectors'
import { seededRandom, type Random } from '@core/model/random'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { raceClocks } from '@core/choices/trees/clock-race'
import { subgraph } from '@core/choices/trees/links'
import { MatrixTree } from '@core/choices/trees/matrix-tree'
import * as fitting from '@core/choices/trees/fit'
import * as splitting from '@core/choices/trees/minors'
import { SmallMinor } from '@core/choices/trees/small-minor'
import {
  backbone,
  isTree,
  KINDS,
  meanOf,
  mesh,
  projected,
  required,
  vector,
  type Case
} from './cases'

/** Every marginal lies within five standard errors, and their squares average about 1. */
function expectMarginals(
  sample: Case,
  choices: ChoiceClass,
  usage: Float64Array,
  draws: number,
  random: Random
) {
  const trees = Array.from({ length: draws }, () => choices.draw(usage, vector(choices, random)))
  expect(trees.every((tree) => isTree(sample, tree))).toBe(true)
  const mean = meanOf(
    usage.length,
    trees,
    trees.map(() => 1 / draws)
  )
  const scores = usage.map((p, e) => (mean[e] - p) / Math.sqrt((p * (1 - p) + 1 / draws) / draws))
  expect(Math.max(...scores.map(Math.abs))).toBeLessThan(5)
  expect(scores.reduce((sum, z) => sum + z * z, 0) / scores.length).toBeLessThan(2)
}

/** The fit does not see the uniforms, so hundreds of draws from one point can share it. */
function fitEachPointOnce() {
  const { fit } = fitting
  const fitted = new Map<string, Float64Array | null>()
  vi.spyOn(fitting, 'fit').mockImplementation((trees, scaling, usage) => {
    const key = usage.join()
    if (!fitted.has(key)) fitted.set(key, fit(trees, scaling, usage))
    return fitted.get(key)?.slice() ?? null
  })
}

afterEach(() => vi.restoreAllMocks())

describe.each(KINDS)('drawing a %s', (kind) => {
  test.each([1, 6])('has the right marginals at a spread of %d', (spread) => {
    fitEachPointOnce()
    const random = seededRandom(spread)
    for (const sample of [mesh(kind, 5), backbone(kind, 12, 9, random)]) {
      const choices = required(sample)
      const { weights } = projected(
        choices,
        vector(choices, () => spread * random())
      )
      expectMarginals(sample, choices, weights, 600, random)
    }
  })

  test('has the right marginals when the fit fails', () => {
    const fit = vi.spyOn(fitting, 'fit').mockReturnValue(null)
    vi.spyOn(SmallMinor.prototype, 'draw').mockReturnValue(false)
    const random = seededRandom(1)
    const sample = mesh(kind, 5)
    const choices = required(sample)
    const { weights } = projected(
      choices,
      vector(choices, () => 3 * random())
    )
    expectMarginals(sample, choices, weights, 600, random)
    expect(fit).toHaveBeenCalledTimes(600)
  })

  test('needs no fallback on or near the faces of the polytope', () => {
    const fit = vi.spyOn(fitting, 'fit')
    const denseFit = vi.spyOn(SmallMinor.prototype, 'draw')
    const random = seededRandom(2)
    for (const sample of [mesh(kind, 10), backbone(kind, 80, 60, random)]) {
      const choices = required(sample)
      const centre = projected(
        choices,
        vector(choices, () => 0)
      ).weights
      for (const spread of [3, 30, 300]) {
        const { weights } = projected(
          choices,
          vector(choices, () => spread * random())
        )
        for (const share of [0, 1e-6, 1e-3]) {
          const usage = weights.map((w, e) => w + share * (centre[e] - w))
          expect(isTree(sample, choices.draw(usage, vector(choices, random)))).toBe(true)
        }
      }
    }
    const fits = [...fit.mock.results, ...denseFit.mock.results]
    expect(fits.length).toBeGreaterThan(10)
    expect(fits.filter(({ value }) => !value)).toEqual([])
  })

  test('gives back a tree whose weights are 0 and 1', () => {
    const random = seededRandom(3)
    const choices = required(backbone(kind, 60, 40, random))
    const tree = choices.cheapest(vector(choices, random))
    const usage = meanOf(choices.dimension, [tree], [1])
    expect(choices.draw(usage, vector(choices, random))).toEqual(tree)
    expect(choices.decompose(usage, 5)).toEqual({
      parts: [{ choice: tree, probability: 1 }],
      rest: 0
    })
  })

  test('swaps far fewer edges with kept uniforms than with fresh ones', () => {
    const random = seededRandom(4)
    const choices = required(backbone(kind, 25, 15, random))
    const kept = vector(choices, random)
    let theta = vector(choices, () => 0)
    const path = Array.from({ length: 60 }, () => {
      const { after, weights } = projected(
        choices,
        theta.map((z) => z - 0.02 * random())
      )
      theta = after
      return weights
    })
    const swaps = (uniforms: () => Float64Array) =>
      path
        .map((usage) => choices.draw(usage, uniforms()))
        .flatMap((tree, t, trees) => [...tree].filter((e) => t > 0 && !trees[t - 1].includes(e)))
        .length
    expect(swaps(() => kept)).toBeLessThan(swaps(() => vector(choices, random)) / 10)
  })
})

describe('drawing a spanning tree minor by minor', () => {
  const random = seededRandom(5)
  const samples = [mesh('tree', 9), ...[20, 40, 80].map((n) => backbone('tree', n, n, random))]
  const points = samples.map(required).flatMap((choices) =>
    [1, 3, 10, 30, 100].map((spread) => {
      const theta = vector(choices, () => spread * random())
      return { choices, usage: projected(choices, theta).weights }
    })
  )

  test('gives the tree that one sparse fit of the whole core gives', () => {
    const cases = points.flatMap((point) =>
      [1, 2, 3].map(() => ({ ...point, uniforms: vector(point.choices, random) }))
    )
    const drawAll = () => cases.map(({ choices, usage, uniforms }) => choices.draw(usage, uniforms))
    const byMinors = drawAll()
    const fit = vi.spyOn(fitting, 'fit')
    vi.spyOn(SmallMinor.prototype, 'draw').mockReturnValue(false)
    vi.spyOn(splitting, 'splitIntoMinors').mockImplementation((core) => ({
      certain: [],
      minors: [core]
    }))
    expect(drawAll()).toEqual(byMinors)
    expect(fit.mock.calls.length).toBeGreaterThan(40)
  })

  test('finds minors that each weigh as much as their trees have edges', () => {
    const split = vi.spyOn(splitting, 'splitIntoMinors')
    for (const { choices, usage } of points) choices.draw(usage, vector(choices, random))
    const minors = split.mock.results.flatMap(({ value }) => value.minors)
    const gaps = minors.map(({ nodeCount, weights }) => Math.abs(sum(weights) - (nodeCount - 1)))
    expect(minors.length).toBeGreaterThan(5 * points.length)
    expect(Math.max(...gaps)).toBeLessThan(1e-7)
  })
})

test.each(['tree', 'arborescence'] as const)(
  'contracting the drawn edges of a large %s changes no draw',
  (kind) => {
    const random = seededRandom(6)
    const sample = backbone(kind, 70, 40, random)
    const undirected = kind === 'tree'
    const { edges, graph } = subgraph(
      sample.graph,
      sample.available.map((_, e) => +(sample.graph.head[e] > 0))
    )
    const theta = Float64Array.from(edges, () => 4 * random())
    const clocks = Float64Array.from(edges, () => -Math.log(random()))
    const trees = new MatrixTree(graph, 0, undirected)
    const drawn = new Uint8Array(edges.length)
    const core = { ...graph, edges: edges.map((_, e) => e), weights: theta, clocks: clocks.slice() }
    raceClocks(core, trees, theta.slice(), drawn)

    // The plain race: all marginals afresh after each edge, which is made all but certain.
    const expected = new Uint8Array(edges.length)
    const rates = theta.slice()
    for (let size = 1; size < graph.nodeCount; size++) {
      trees.marginals(theta, rates)
      const waits = clocks.map((clock, e) => (expected[e] ? Infinity : clock / rates[e]))
      const wait = Math.min(...waits)
      expected[waits.indexOf(wait)] = 1
      theta[waits.indexOf(wait)] += 100
      rates.forEach((rate, e) => (clocks[e] -= wait * rate))
    }
    expect(drawn).toEqual(expected)
  }
)
