import { pathFamily } from '@core/choices/paths'
import { InputError } from '@core/model/errors'
import { seededRandom } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import {
  bothWays,
  everything,
  graphOf,
  gridCase,
  pathCase,
  range,
  vector,
  wholeClass
} from './cases'
import { certifiedProjection, largestGap } from './certificates'

/** From node 0 to node 1. */
const pathsOf = (arcs: number[][]) => wholeClass(pathFamily(graphOf(arcs), 0, 1))

describe('the flow polytope', () => {
  test('leaves out loops, dead ends, side branches and arcs against the ends', () => {
    const route = [
      [0, 2],
      [2, 1]
    ]
    const useless = [
      [2, 0],
      [1, 2],
      [2, 2],
      [2, 3],
      [4, 2],
      ...bothWays([
        [2, 5],
        [5, 6],
        [6, 2]
      ])
    ]
    expect([...pathsOf([...route, ...useless]).usable]).toEqual([1, 1, ...useless.map(() => 0)])
  })

  const bridge = pathCase(
    graphOf([
      [0, 2],
      [2, 3],
      [3, 2],
      [3, 1]
    ]),
    0,
    1
  )

  test('keeps circulation over a bridge in the weights, but never plays it', () => {
    const choices = wholeClass(bridge.family)
    const { weights } = certifiedProjection(bridge, choices, new Float64Array(4), 'entropy')
    // The two directions keep their product of 1 and differ by 1.
    const golden = (1 + Math.sqrt(5)) / 2
    expect(largestGap(weights, [1, golden, golden - 1, 1])).toBeLessThan(1e-9)
    choices.removeCycles(weights, weights)
    expect(largestGap(weights, [1, 1, 0, 1])).toBeLessThan(1e-9)
  })

  test('holds a bridge at exactly 1 under binary relative entropy', () => {
    const theta = Float64Array.of(-9, -9, 9, -9)
    const { weights } = certifiedProjection(bridge, wholeClass(bridge.family), theta, 'binary')
    expect([...weights]).toEqual([1, 1, 0, 1])
  })

  test('gives no flatter point where the circulation asked for would overflow', () => {
    const project = () =>
      wholeClass(bridge.family).project(
        Float64Array.of(0, 900, 900, 0),
        'entropy',
        new Float64Array(4)
      )
    expect(project).toThrow(/could not be balanced/)
  })

  test.each([1, 1e6])('is projected onto on a grid of 400 nodes, at steepness %d', (steepness) => {
    const problem = gridCase(20)
    const random = seededRandom(1)
    const theta = vector(problem.family.dimension, () => -steepness * random())
    for (const divergence of ['entropy', 'binary'] as const)
      certifiedProjection(problem, wholeClass(problem.family), theta, divergence)
  })

  test('brings a route back after its weight has underflowed', () => {
    const choices = pathsOf([
      [0, 1],
      [0, 2],
      [2, 1]
    ])
    const theta = new Float64Array(3)
    const weights = new Float64Array(3)
    const warmStart = new Float64Array(20)
    const lose = (arc: number) => {
      for (let trial = 0; trial < 100; trial++) {
        theta[arc] -= 50
        choices.project(theta, 'entropy', weights, warmStart)
      }
    }
    lose(0)
    expect(weights[0]).toBe(0)
    lose(2)
    // Equal losses leave the projection of (1, 1, 1): the detour's weight w has w² = 1 − w.
    expect(weights[1]).toBeCloseTo((Math.sqrt(5) - 1) / 2, 8)
  })
})

describe('draws and mixtures', () => {
  test('a draw backs out of a trace of flow that leads nowhere', () => {
    const choices = pathsOf([
      [0, 2],
      [2, 3],
      [3, 2],
      [2, 1],
      [0, 3]
    ])
    const usage = Float64Array.of(1, 1e-12, 0, 1, 0)
    expect([...choices.draw(usage, Float64Array.of(0.5, 1 - 2 ** -53, 0.5, 0.5, 0.5))]).toEqual([
      0, 3
    ])
  })

  test('the widest route comes first, not the one that starts widest', () => {
    const choices = pathsOf([
      [0, 2],
      [2, 1],
      [2, 1],
      [0, 1]
    ])
    const { parts } = choices.decompose(Float64Array.of(0.625, 0.3125, 0.3125, 0.375), 1)
    expect(parts).toEqual([{ choice: Int32Array.of(3), probability: 0.375 }])
  })
})

describe('weight pushing', () => {
  test('counts more paths than a double can hold', () => {
    const hops = 1500
    const family = pathFamily(graphOf(range(2 * hops).map((e) => [e >> 1, (e >> 1) + 1])), 0, hops)
    const weights = new Float64Array(2 * hops)
    expect(wholeClass(family).gibbs(new Float64Array(2 * hops), weights)).toBeCloseTo(
      hops * Math.LN2,
      8
    )
    expect(
      largestGap(
        weights,
        weights.map(() => 0.5)
      )
    ).toBeLessThan(1e-12)
  })

  test('says when a network is too large for its table, and refuses a route beyond it', () => {
    const nodes = 60_000
    const family = pathFamily(
      graphOf(
        range(400).map((v) => [v, v + 1]),
        nodes
      ),
      0,
      400
    )
    const choices = family.restrict(everything(family))
    expect(choices?.gibbsIsApproximate).toBe(true)
    expect(() => choices?.gibbs(new Float64Array(400), new Float64Array(400))).toThrow(InputError)
  })
})
