import { assignmentFamily } from '@core/choices/assignments'
import { expertsFamily } from '@core/choices/experts'
import { kSetFamily } from '@core/choices/k-sets'
import { InputError } from '@core/model/errors'
import { seededRandom } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import {
  assignmentCase,
  completeBipartite,
  graphOf,
  range,
  setCase,
  vector,
  wholeClass
} from './cases'
import { certifiedProjection, expectFeasible, largestGap } from './certificates'

test('the certificates reject a point that is infeasible, and one that is not optimal', () => {
  const problem = setCase(3, 1)
  const choices = wholeClass(problem.family)
  const certify = (answer: number[]) => () => {
    const project = (theta: Float64Array, _, weights: Float64Array) => {
      weights.set(answer)
      theta.set(answer.map(Math.log))
    }
    certifiedProjection(problem, { ...choices, project }, new Float64Array(3), 'entropy')
  }
  expect(certify([1 / 3, 1 / 3, 1 / 3])).not.toThrow()
  expect(certify([0.5, 0.5, 0.5])).toThrow(/to be less than/)
  expect(certify([0.5, 0.25, 0.25])).toThrow(/to be false/)
})

describe('experts and k-sets', () => {
  test('capping goes on until no weight exceeds 1', () => {
    const problem = setCase(5, 3)
    const theta = Float64Array.from([100, 10, 1, 1, 1], Math.log)
    const { weights } = certifiedProjection(problem, wholeClass(problem.family), theta, 'entropy')
    expect(largestGap(weights, [1, 1, 1 / 3, 1 / 3, 1 / 3])).toBeLessThan(1e-15)
  })

  test('of equal metrics, the earlier links are taken', () => {
    const metrics = Float64Array.of(2, 1, 2, 1, 2)
    expect([...wholeClass(expertsFamily(5)).cheapest(metrics)]).toEqual([1])
    expect([...wholeClass(kSetFamily(5, 3)).cheapest(metrics)]).toEqual([0, 1, 3])
  })

  test('the sets of 1000 out of 3000 are counted without overflow', () => {
    const weights = new Float64Array(3000)
    const logCount = range(1000).reduce((sum, i) => sum + Math.log((3000 - i) / (i + 1)), 0)
    expect(wholeClass(kSetFamily(3000, 1000)).gibbs(new Float64Array(3000), weights)).toBeCloseTo(
      logCount,
      8
    )
    expect(
      largestGap(
        weights,
        weights.map(() => 1 / 3)
      )
    ).toBeLessThan(1e-12)
  })

  test('sets too large to count are refused', () => {
    const sets = wholeClass(kSetFamily(20_000, 10_000))
    expect(() => sets.gibbs(new Float64Array(20_000), new Float64Array(20_000))).toThrow(InputError)
  })

  test('an expert stays drawn when another leaves service', () => {
    const random = seededRandom(1)
    const family = expertsFamily(6)
    for (let run = 0; run < 50; run++) {
      const uniforms = vector(6, random)
      const [drawn] = wholeClass(family).draw(
        vector(6, () => 1 / 6),
        uniforms
      )
      const others = Uint8Array.from(range(6), (i) => +(i !== (drawn + 1) % 6))
      expect(
        family.restrict(others)?.draw(
          vector(6, () => 1 / 5),
          uniforms
        )
      ).toEqual(Int32Array.of(drawn))
    }
  })
})

describe('assignments', () => {
  test('a slot gives way where another has no choice', () => {
    const choices = wholeClass(
      assignmentFamily(
        graphOf([
          [0, 2],
          [0, 3],
          [1, 2]
        ])
      )
    )
    expect([...choices.usable]).toEqual([0, 1, 1])
    expect([...choices.cheapest(Float64Array.of(-5, 5, 5))]).toEqual([1, 2])
  })

  test('there is none where two slots share their only item', () => {
    const family = assignmentFamily(
      graphOf([
        [0, 3],
        [1, 3],
        [2, 4],
        [2, 5]
      ])
    )
    expect(family.restrict(Uint8Array.of(1, 1, 1, 1))).toBeNull()
  })

  test('an item that all slots want is shared out, and the others stay short of 1', () => {
    const problem = assignmentCase(completeBipartite(2, 3))
    const theta = Float64Array.of(5, 0, 0, 5, 0, 0)
    const { weights } = certifiedProjection(problem, wholeClass(problem.family), theta, 'entropy')
    expect(largestGap(weights, [0.5, 0.25, 0.25, 0.5, 0.25, 0.25])).toBeLessThan(1e-9)
  })

  test('many small parts are counted exactly', () => {
    const edges = range(30).flatMap((part) =>
      range(4).map((e) => [4 * part + (e >> 1), 4 * part + 2 + (e & 1)])
    )
    const choices = wholeClass(assignmentFamily(graphOf(edges)))
    expect(choices.gibbsIsApproximate).toBe(false)
    expect(choices.gibbs(new Float64Array(120), new Float64Array(120))).toBeCloseTo(
      30 * Math.LN2,
      9
    )
  })

  test('the estimate for many slots is exact on a chain', () => {
    // Slot i takes item i or i + 1, so an assignment is the place of the one free item.
    const slots = 40
    const edges = range(2 * slots).map((e) => [e >> 1, slots + ((e + 1) >> 1)])
    const choices = wholeClass(assignmentFamily(graphOf(edges)))
    const weights = new Float64Array(2 * slots)
    expect(choices.gibbsIsApproximate).toBe(true)
    expect(choices.gibbs(new Float64Array(2 * slots), weights)).toBeCloseTo(Math.log(slots + 1), 6)
    const shares = range(slots).flatMap((i) => [(slots - i) / (slots + 1), (i + 1) / (slots + 1)])
    expect(largestGap(weights, shares)).toBeLessThan(1e-7)
  })

  test('the estimate for many slots is close on a complete graph', () => {
    // If the items' scores are the same for all slots, the items in use are distributed as a k-set.
    const [slots, items] = [20, 30]
    const random = seededRandom(1)
    const scores = vector(items, () => -4 * random())
    const loads = new Float64Array(items)
    wholeClass(kSetFamily(items, slots)).gibbs(scores, loads)

    const problem = assignmentCase(completeBipartite(slots, items))
    const choices = wholeClass(problem.family)
    const weights = new Float64Array(slots * items)
    choices.gibbs(
      weights.map((_, e) => scores[e % items]),
      weights
    )
    expect(choices.gibbsIsApproximate).toBe(true)
    expectFeasible(problem, choices, weights)
    expect(
      largestGap(
        loads,
        weights.map((weight) => slots * weight)
      )
    ).toBeLessThan(0.01)
  })
})
