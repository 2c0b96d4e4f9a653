import type { LearnerSettings } from '@core/model/question'
import { describe, expect, test } from 'vitest'
import { ARENAS, assignments, experts, kSets, paths, trees, type Arena } from './support/arenas'
import { comparatorOf, expectClose, indicator, noisy, play, trained } from './support/play'

// The claims of Koolen 2011, chapter 6.

function normalised(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight)
  return weights.map((weight) => weight / total)
}

const totalOf = (losses: Float64Array[], components: number[]) =>
  losses.reduce((sum, loss) => components.reduce((inner, i) => inner + loss[i], sum), 0)

describe('figure 6.1: Expanded Hedge is not Component Hedge on paths', () => {
  const root = Math.sqrt(17)
  test.each([
    ['expanded-hedge', 3, 1 / 4],
    ['component-hedge', 3, 1 / 3],
    ['expanded-hedge', 2, 1 / 3],
    ['component-hedge', 2, (root - 1) / 8]
  ] as const)('%s after one link is divided by %d', (name, divisor, twoHops) => {
    const prior = Float64Array.of(0.5, 0.5, 0.5)
    const learner = trained({ name, eta: Math.log(divisor) }, paths('01 12 02'), [], { prior })
    expectClose(learner.usage(), prior, 1e-9)
    learner.update(Float64Array.of(1, 0, 0))
    expectClose(learner.usage(), [twoHops, twoHops, 1 - twoHops], 1e-9)
  })
})

describe('the Hedge equivalences', () => {
  const eta = 0.7
  const losses = noisy(4, 6)
  const hedge = normalised([0, 1, 2, 3].map((k) => Math.exp(-eta * totalOf(losses, [k]))))

  test.each([
    ['experts', experts(4)],
    ['sets of one', kSets(4, 1)],
    ['parallel links, as routes', paths('01 01 01 01')],
    ['parallel links, as trees', trees('01 01 01 01')],
    ['parallel links, as directed trees', trees('01 01 01 01', true)],
    ['the targets of one source', assignments('01 02 03 04')]
  ])('Component Hedge and Expanded Hedge are Hedge on %s', (_, arena) => {
    for (const name of ['component-hedge', 'expanded-hedge'] as const)
      expectClose(trained({ name, eta }, arena, losses).usage(), hedge, 1e-9)
  })

  test('they tune their rates alike on experts', () => {
    const longer = noisy(4, 200).map((loss, t) => (t % 2 ? loss : loss.reverse()))
    const usage = (name: LearnerSettings['name']) => trained({ name }, experts(4), longer).usage()
    expectClose(usage('component-hedge'), usage('expanded-hedge'), 1e-9)
  })

  test('Hedge weighs each expert by its chance of leading under Gumbel noise', () => {
    // The midpoint rule over one expert's noise; the others must all stay below it.
    const totals = [0, 1, 2, 3].map((k) => eta * totalOf(losses, [k]))
    const steps = 20_000
    const chances = totals.map((own, k) => {
      let chance = 0
      for (let step = 0.5; step < steps; step++) {
        const noise = -Math.log(-Math.log(step / steps))
        const below = (other: number, j: number) =>
          j === k ? 1 : Math.exp(-Math.exp(-(noise - own + other)))
        chance += totals.reduce((product, other, j) => product * below(other, j), 1) / steps
      }
      return chance
    })
    expectClose(
      trained({ name: 'component-hedge', eta }, experts(4), losses).usage(),
      chances,
      1e-4
    )
  })

  test('with exponential noise, the worse of two experts leads with chance exp(-eta gap) / 2', () => {
    const usage = meanUsage({ name: 'perturbed-leader', eta }, experts(2), [[1, 0]], 2000)
    expect(Math.abs(usage[0] - Math.exp(-eta) / 2)).toBeLessThan(0.03)
  })
})

function meanUsage(
  settings: LearnerSettings,
  arena: Arena,
  losses: ArrayLike<number>[],
  seeds: number
): Float64Array {
  const mean = new Float64Array(arena.family.dimension)
  for (let seed = 0; seed < seeds; seed++)
    trained(settings, arena, losses, { seed })
      .usage()
      .forEach((share, i) => (mean[i] += share / seeds))
  return mean
}

describe('the unit rule (6.5.1 and 6.A): a loss on one component lowers the usage of no other', () => {
  function largestFall(name: LearnerSettings['name'], arena: Arena): number {
    const size = arena.family.dimension
    const past = noisy(size, 2)
    const usageAfter = (losses: Float64Array[]) =>
      meanUsage({ name, eta: 1 }, arena, losses, name === 'perturbed-leader' ? 100 : 1)
    const before = usageAfter(past)
    const falls = [...before.keys()].flatMap((i) => {
      const after = usageAfter([...past, indicator(size, [i])])
      return [...before.keys()].filter((j) => j !== i).map((j) => before[j] - after[j])
    })
    return Math.max(...falls)
  }
  const permutations = assignments('02 03 12 13')

  test.each([
    ['expanded-hedge', 'experts'],
    ['expanded-hedge', 'k-set'],
    ['expanded-hedge', 'tree'],
    ['perturbed-leader', 'experts'],
    ['perturbed-leader', 'k-set']
  ] as const)('holds for %s on %s', (name, problem) => {
    expect(largestFall(name, ARENAS[problem]())).toBeLessThan(1e-12)
  })

  test.each(['expanded-hedge', 'perturbed-leader'] as const)(
    'fails for %s on permutations',
    (name) => expect(largestFall(name, permutations)).toBeGreaterThan(0.1)
  )

  test('fails for expanded-hedge on directed trees', () => {
    // The trees are {01, 02}, {01, 12} and {02, 21}: a loss on 01 takes 12 down with it.
    const arena = trees('01 02 12 21', true)
    const settings = { name: 'expanded-hedge', eta: Math.LN2 } as const
    expect(trained(settings, arena).usage()[2]).toBeCloseTo(1 / 3, 12)
    expect(trained(settings, arena, [[1, 0, 0, 0]]).usage()[2]).toBeCloseTo(1 / 4, 12)
  })
})

describe('bound (6.1)', () => {
  test.each(['experts', 'k-set', 'tree', 'arborescence', 'assignment'] as const)(
    'at the rate tuned in hindsight, the bound reported on %s is within sqrt(2 L A) + A',
    (problem) => {
      const arena = ARENAS[problem]()
      const size = arena.family.dimension
      const losses = noisy(size, 100)
      const [best] = [...arena.choices].sort((a, b) => totalOf(losses, a) - totalOf(losses, b))
      const bestLoss = totalOf(losses, best)
      const complexity = best.length * Math.log(size / best.length)
      const eta = Math.sqrt((2 * complexity) / bestLoss)
      const learner = trained({ name: 'component-hedge', eta }, arena)
      const regret = play(learner, arena, losses) - bestLoss
      const bound = learner.bound(comparatorOf(indicator(size, best))) ?? NaN
      expect(regret).toBeLessThanOrEqual(bound)
      expect(bound).toBeLessThanOrEqual(Math.sqrt(2 * bestLoss * complexity) + complexity)
    }
  )
})
