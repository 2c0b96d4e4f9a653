import type { Objective } from '@core/choices/objective'
import { dot } from '@core/choices/parts/vectors'
import {
  metaGradBound,
  startMetaGrad,
  updateMetaGrad,
  type ConvexDomain
} from '@core/learners/metagrad/algorithm'
import { RATE_PRIORS } from '@core/model/question'
import { seededRandom } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import { ARENAS, experts } from './support/arenas'
import { comparatorOf, indicator, noisy, play, trained } from './support/play'

// The claims of Koolen and van Erven on Squint, Component iProd and MetaGrad.

describe.each(RATE_PRIORS)('Squint with the %s prior', (ratePrior) => {
  const settings = { name: 'squint', ratePrior } as const

  /** The integral of exp(eta R - eta² V) - 1 under the prior, by Simpson's rule in -ln eta. */
  function potentialOf(regret: number, variance: number): number {
    const [steps, width] = [2000, 0.02]
    let sum = 0
    for (let step = 0; step <= steps; step++) {
      const eta = Math.exp(-step * width) / 2
      const density = {
        uniform: 2 * eta,
        'chernov-vovk': Math.LN2 / Math.log(eta) ** 2,
        'log-uniform': 1
      }[ratePrior]
      const weight = step % steps === 0 ? 1 : 2 + 2 * (step % 2)
      sum += weight * density * Math.expm1(eta * regret - eta ** 2 * variance)
    }
    return (sum * width) / 3
  }

  test('never raises its potential', () => {
    const random = seededRandom(3)
    const learner = trained(settings, experts(3))
    const sums = [0, 1, 2].map(() => ({ regret: 0, variance: 0 }))
    let before = 0
    for (let trial = 0; trial < 60; trial++) {
      // With small losses the second-order term leaves little slack to hide a wrong weight.
      const size = trial % 2 ? 1 : 0.01
      const loss = Float64Array.from(sums, (_, k) => (size * (k + 2 * random())) / 4)
      const own = play(learner, experts(3), [loss])
      sums.forEach((expert, k) => {
        expert.regret += own - loss[k]
        expert.variance += (own - loss[k]) ** 2
      })
      const potential = sums.reduce((sum, one) => sum + potentialOf(one.regret, one.variance), 0)
      expect(potential).toBeLessThanOrEqual(before + 1e-10)
      before = potential
    }
    expect(before).toBeLessThan(0)
  })

  test('has a smaller bound on the best quarter of the experts than on one of them', () => {
    const arena = experts(32)
    const random = seededRandom(5)
    const losses = Array.from({ length: 200 }, () =>
      Float64Array.from({ length: 32 }, (_, k) => Number(random() < (k < 8 ? 0.3 : 0.6)))
    )
    const learner = trained(settings, arena)
    const own = play(learner, arena, losses)
    const quarter = indicator(32, Array(8).keys()).map((member) => member / 8)
    const bound = learner.bound(comparatorOf(quarter)) ?? NaN
    expect(own - losses.reduce((sum, loss) => sum + dot(quarter, loss), 0)).toBeLessThan(bound)
    expect(bound).toBeLessThan(learner.bound(comparatorOf(indicator(32, [0]))) ?? NaN)
  })
})

test("Component iProd's bound at its horizon is within theorem 8", () => {
  const arena = ARENAS['k-set']()
  const [size, horizon, rates] = [6, 256, 9]
  const rival = indicator(size, [0, 1, 2])
  const learner = trained({ name: 'component-iprod' }, arena, [], { horizon })
  let variance = 0
  for (const loss of noisy(size, horizon)) {
    learner.usage().forEach((share, k) => (variance += (loss[k] * (rival[k] - share)) ** 2))
    learner.update(loss)
  }
  const distance = size * Math.LN2
  const complexity = distance + size * Math.log(rates)
  const bound = learner.bound(comparatorOf(rival))
  expect(bound).toBeGreaterThanOrEqual(2 * Math.sqrt(variance * complexity))
  expect(bound).toBeLessThanOrEqual(
    (4 / Math.sqrt(3)) * Math.sqrt(variance * complexity) + 4 * complexity
  )
})

describe('on the fixed loss |u - 1/4|', () => {
  const horizons = [100, 1000, 10_000]

  /** The regret at each horizon, of a player that is told the slope and gives its next point. */
  function regrets(start: number, next: (slope: number, trial: number) => number): number[] {
    const found = []
    for (let trial = 1, point = start, regret = 0; trial <= 10_000; trial++) {
      regret += Math.abs(point - 1 / 4)
      point = next(point < 1 / 4 ? -1 : 1, trial)
      if (horizons.includes(trial)) found.push(regret)
    }
    return found
  }

  /** How much more the second tenfold of trials adds than the first: 1 for ln T, 3.16 for sqrt T. */
  const growth = ([first, second, third]: number[]) => (third - second) / (second - first)
  const clip = (point: number) => Math.max(-1, Math.min(1, point))

  test("gradient descent's regret grows as a square root", () => {
    let point = 0
    const found = regrets(0, (slope, trial) => (point = clip(point - slope / Math.sqrt(trial))))
    expect(growth(found)).toBeCloseTo(Math.sqrt(10), 1)
  })

  test("MetaGrad's grows logarithmically on the interval from -1 to 1, within its bound", () => {
    const interval: ConvexDomain = {
      centre: Float64Array.of(0),
      radius: 1,
      reach: ([point], [slope]) => Math.abs(slope) * (1 + Math.abs(point)),
      project: ([target], _metric, point) => point.set([clip(target)])
    }
    const state = startMetaGrad(interval.centre)
    const found = regrets(0, (slope) => {
      updateMetaGrad(state, Float64Array.of(slope), interval)
      return state.weights[0]
    })
    expect(growth(found)).toBeLessThan(1.3)
    expect(found[2]).toBeLessThan(metaGradBound(state, Float64Array.of(1 / 4), interval, 1))
  })

  test("MetaGrad's grows logarithmically where u is one of the two shares of a split", () => {
    const objective = { gradient: (_usage, slopes) => slopes } as Objective
    const learner = trained({ name: 'metagrad' }, { ...experts(2), objective })
    const found = regrets(1 / 2, (slope) => {
      learner.update(indicator(2, [slope > 0 ? 0 : 1]))
      return learner.usage()[0]
    })
    expect(growth(found)).toBeLessThan(1.3)
  })
})
