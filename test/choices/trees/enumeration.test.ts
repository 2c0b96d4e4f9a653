import { seededRandom } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import {
  allTrees,
  classOf,
  enumerated,
  isTree,
  KINDS,
  largestGap,
  meanOf,
  projected,
  smallCase,
  total,
  vector
} from './cases'

describe.each(KINDS)('%s, against a list of all trees', (kind) => {
  const cases = enumerated(kind, 120)

  test('an edge is usable when a tree has it, and without a tree there is no class', () => {
    const random = seededRandom(7)
    for (let i = 0; i < 200; i++) {
      const sample = smallCase(kind, random)
      const used = new Set(allTrees(sample).flat())
      const expected = used.size ? sample.available.map((_, e) => Number(used.has(e))) : undefined
      expect(classOf(sample)?.usable).toEqual(expected)
    }
  })

  test('the cheapest tree, with ties and negative costs', () => {
    for (const { sample, choices, trees, random } of cases) {
      for (const grain of [3, 1000]) {
        const costs = vector(choices, (e) =>
          choices.usable[e] ? Math.floor(grain * (random() - 0.5)) : NaN
        )
        const tree = choices.cheapest(costs)
        expect(isTree(sample, tree)).toBe(true)
        expect(total(tree, costs)).toBe(Math.min(...trees.map((other) => total(other, costs))))
      }
    }
  })

  test.each([0, 3, 100, 5000])('Gibbs marginals and normaliser at a spread of %d', (spread) => {
    for (const { choices, trees, random } of cases) {
      const theta = vector(choices, () => spread * (random() - 0.7))
      const scores = trees.map((tree) => total(tree, theta))
      const top = Math.max(...scores)
      const logSum = top + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - top), 0))
      const weights = vector(choices, () => NaN)
      expect(choices.gibbs(theta, weights)).toBeCloseTo(logSum, 9)
      const mean = meanOf(
        theta.length,
        trees,
        scores.map((score) => Math.exp(score - logSum))
      )
      expect(largestGap(weights, mean)).toBeLessThan(1e-10)
    }
  })

  describe.each(['entropy', 'binary'] as const)('%s', (divergence) => {
    const weightOf = (z: number) =>
      divergence === 'entropy' ? Math.exp(z) : 1 / (1 + Math.exp(-z))

    test.each([0, 2, 30, 3000])(
      'the projection at a spread of %d is an optimal mixture',
      (spread) => {
        for (const { sample, choices, trees, random } of cases) {
          const { usable } = choices
          const theta = vector(choices, (e) => (usable[e] ? spread * (random() - 0.7) : NaN))
          const { after, weights } = projected(choices, theta, divergence)
          expect(after.every((z, e) => !usable[e] || Number.isFinite(z))).toBe(true)
          expect(
            largestGap(
              weights,
              after.map((z, e) => (usable[e] ? weightOf(z) : 0))
            )
          ).toBeLessThan(1e-10)

          const { parts, rest } = choices.decompose(weights, 100)
          const probabilities = parts.map(({ probability }) => probability)
          expect(parts.every(({ choice }) => isTree(sample, choice))).toBe(true)
          expect(probabilities).toEqual([...probabilities].sort((a, b) => b - a))
          expect(rest).toBeLessThan(1e-7)
          const mean = meanOf(
            theta.length,
            parts.map(({ choice }) => choice),
            probabilities
          )
          expect(largestGap(weights, mean)).toBeLessThan(1e-7)

          // The divergence is convex, so a point is optimal if no tree lies downhill from it.
          const slope = after.map((z, e) => (usable[e] ? z - theta[e] : 0))
          const here = slope.reduce((sum, s, e) => sum + s * weights[e], 0)
          const least = Math.min(...trees.map((tree) => total(tree, slope)))
          expect(Math.abs(here - least)).toBeLessThan(1e-9 * (10 + spread))
        }
      }
    )
  })
})
