import type { ChoiceClass } from '@core/choices/choice-class'
import { seededRandom, type Random } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import { below, everything, RANDOM_CASES, range, total, vector, type Case } from './cases'
import {
  certifiedProjection,
  expectFeasible,
  expectNoWayDown,
  gibbsByEnumeration,
  hasNegativeCycle,
  indicator,
  largestGap
} from './certificates'

const DIVERGENCES = ['entropy', 'binary'] as const
/** Raise it for a longer search. */
const EFFORT = Number(process.env.HEDGEROW_TEST_EFFORT ?? 1)

interface Sample {
  problem: Case
  choices: ChoiceClass
  available: Uint8Array
  random: Random
}

/** Minus a loss for each component; every fourth time, with many ties. */
function randomPoint({ choices, random }: Sample, steepness: number) {
  const tied = random() < 0.25
  return vector(
    choices.dimension,
    () => -0.37 - steepness * (tied ? below(random, 3) / 2.1 : random())
  )
}

function randomUsage(sample: Sample, steepness: number) {
  const weights = new Float64Array(sample.choices.dimension)
  const usage = weights.slice()
  sample.choices.project(randomPoint(sample, steepness), 'entropy', weights)
  sample.choices.removeCycles(weights, usage)
  return { weights, usage }
}

describe.each(Object.entries(RANDOM_CASES))('%s', (name, makeCase) => {
  function* samples(count: number, largest: number): Generator<Sample> {
    const random = seededRandom(count + largest)
    for (let made = 0; made < count * EFFORT;) {
      const problem = makeCase(random, 2 + below(random, largest - 1))
      const available = everything(problem.family).map(() => +(random() < 0.9))
      const choices = problem.family.restrict(available)
      if (!choices) continue
      made++
      yield { problem, choices, available, random }
    }
  }

  test('a class exists where a choice does, and holds every choice', () => {
    for (const { problem, random } of samples(60, 7)) {
      const available = everything(problem.family).map(() => +(random() < 0.7))
      const listed = problem.enumerate(available)
      const choices = problem.family.restrict(available)
      expect(choices === null).toBe(listed.length === 0)
      if (!choices) continue
      const used = available.map((_, e) => +listed.some((choice) => choice.includes(e)))
      const longest = Math.max(...listed.map(({ length }) => length))
      if (name === 'paths with cycles') {
        expect(choices.usable.every((is, e) => used[e] <= is && is <= available[e])).toBe(true)
        expect(choices.largestChoice).toBeGreaterThanOrEqual(longest)
      } else {
        expect(choices.usable).toEqual(used)
        expect(choices.largestChoice).toBe(longest)
      }
    }
  })

  test('the cheapest choice is the cheapest of all that can be listed', () => {
    for (const { problem, choices, available, random } of samples(80, 8)) {
      const least = choices.equalSizes ? -2 : 0
      const costs = vector(choices.dimension, (e) =>
        choices.usable[e] ? least + below(random, 5) : NaN
      )
      const listed = problem.enumerate(available)
      const cheapest = choices.cheapest(costs)
      expect(listed).toContainEqual([...cheapest])
      expect(total(cheapest, costs)).toBe(Math.min(...listed.map((other) => total(other, costs))))
    }
  })

  test('no exchange improves the cheapest choice of a large class', () => {
    for (const { problem, choices, random } of samples(15, 100)) {
      const costs = vector(choices.dimension, random)
      const chosen = indicator(choices.dimension, choices.cheapest(costs))
      expectFeasible(problem, choices, chosen)
      const slopes = (e: number) => (chosen[e] ? [Infinity, -costs[e]] : [costs[e], Infinity])
      expectNoWayDown(problem, choices, chosen, slopes, 1e-12)
    }
  })

  test.each([1, 10, 100, 1e4, 1e8])('projections of steepness %d are optimal', (steepness) => {
    for (const sample of [...samples(25, 9), ...samples(5, 80)])
      for (const divergence of DIVERGENCES) {
        const point = randomPoint(sample, steepness)
        // Only a cycle of weights that overflow has no projection.
        const mayRise = name !== 'paths with cycles' || divergence === 'binary'
        const lift = mayRise ? steepness * sample.random() : 0
        certifiedProjection(
          sample.problem,
          sample.choices,
          point.map((value) => value + lift),
          divergence
        )
      }
  })

  test.each([0.5, 40])('a run at rate %d stays optimal from its warm start', (rate) => {
    for (const sample of samples(3, 30))
      for (const divergence of DIVERGENCES) {
        const { problem, choices } = sample
        const warmStart = new Float64Array(problem.family.warmStartSize + 3)
        let theta = new Float64Array(choices.dimension)
        for (let trial = 0; trial < 25; trial++) {
          const step = randomPoint(sample, rate)
          const point = theta.map((value, e) => value + step[e])
          theta = certifiedProjection(problem, choices, point, divergence, warmStart).theta
        }
      }
  })

  test('neither a wrong warm start nor earlier calls change a projection', () => {
    for (const sample of samples(20, 20)) {
      const { problem, choices, random } = sample
      const point = randomPoint(sample, 5)
      const first = certifiedProjection(problem, choices, point, 'entropy')
      const wrong = vector(problem.family.warmStartSize, () => 2000 * (random() - 0.5))
      const warm = certifiedProjection(problem, choices, point, 'entropy', wrong)
      expect(largestGap(first.weights, warm.weights)).toBeLessThan(1e-8)
      expect(certifiedProjection(problem, choices, point, 'entropy')).toEqual(first)
    }
  })

  test('weights of exactly 0 are projected too', () => {
    for (const { problem, choices, random } of samples(30, 12))
      for (const divergence of DIVERGENCES) {
        const theta = vector(choices.dimension, () => (random() < 0.5 ? -Infinity : -random()))
        const weights = new Float64Array(choices.dimension)
        choices.project(theta, divergence, weights)
        expectFeasible(problem, choices, weights)
        expect(theta.every((value, e) => !choices.usable[e] || Number.isFinite(value))).toBe(true)
      }
  })

  test('what is played is a point without cycles, nowhere above the weights', () => {
    for (const sample of samples(30, 40)) {
      const { graph } = sample.problem
      const { weights, usage } = randomUsage(sample, 2)
      expectFeasible(sample.problem, sample.choices, usage, true)
      expect(usage.every((share, e) => share >= 0 && share <= weights[e])).toBe(true)
      const support = range(usage.length).filter((e) => usage[e] > 0)
      expect(
        hasNegativeCycle(
          graph.nodeCount,
          support.map((e) => [graph.tail[e], graph.head[e], -1])
        )
      ).toBe(false)
    }
  })

  test('a mixture adds up to its point, likeliest first, and can be cut short', () => {
    for (const sample of samples(30, 8)) {
      const { problem, choices, available, random } = sample
      const { usage } = randomUsage(sample, random() < 0.5 ? 2 : 40)
      const { parts, rest } = choices.decompose(usage, Infinity)
      const listed = problem.enumerate(available).map(String)
      const sum = new Float64Array(usage.length)
      for (const { choice, probability } of parts) choice.forEach((e) => (sum[e] += probability))
      expect(parts.every(({ choice }) => listed.includes(choice.join()))).toBe(true)
      expect(new Set(parts.map(({ choice }) => choice.join())).size).toBe(parts.length)
      expect(largestGap(sum, usage)).toBeLessThan(1e-8)
      expect(rest).toBeLessThan(1e-8)
      const probabilities = parts.map(({ probability }) => probability)
      expect(probabilities).toEqual([...probabilities].sort((a, b) => b - a))
      expect(choices.decompose(usage, 1)).toEqual({
        parts: [parts[0]],
        rest: 1 - probabilities[0]
      })
    }
  })

  test('draws are choices, and their marginals are the usage', () => {
    const draws = 3000
    for (const sample of samples(8, 8)) {
      const { problem, choices, available, random } = sample
      const { usage } = randomUsage(sample, 3)
      const uniforms = new Float64Array(problem.family.uniformCount + 2)
      const counts = new Float64Array(usage.length)
      const drawn = new Set<string>()
      for (let i = 0; i < draws; i++) {
        for (let j = 0; j < uniforms.length; j++) uniforms[j] = random()
        const choice = choices.draw(usage, uniforms)
        drawn.add(choice.join())
        for (const e of choice) counts[e]++
      }
      expect(problem.enumerate(available).map(String)).toEqual(expect.arrayContaining([...drawn]))
      usage.forEach((share, e) => {
        const deviation = Math.sqrt(draws * share * Math.abs(1 - share))
        expect(Math.abs(counts[e] - draws * share)).toBeLessThan(5 * deviation + 1)
      })
    }
  })

  test('draws from steep points are choices, also for extreme uniforms', () => {
    for (const sample of samples(20, 60)) {
      const { problem, choices, random } = sample
      const { usage } = randomUsage(sample, 60)
      for (const uniform of [random, () => 2 ** -53, () => 1 - 2 ** -53]) {
        const drawn = choices.draw(usage, vector(problem.family.uniformCount, uniform))
        expectFeasible(problem, choices, indicator(usage.length, drawn), true)
      }
    }
  })

  test('with the uniforms kept, draws change little more than the usage does', () => {
    let moved = 0
    let swapped = 0
    for (const sample of samples(20, 14)) {
      const { problem, choices, random } = sample
      const uniforms = vector(problem.family.uniformCount, random)
      const theta = randomPoint(sample, 1)
      const weights = theta.slice()
      const history = range(100).map(() => {
        const usage = theta.slice()
        theta.forEach((value, e) => (theta[e] = value - 0.1 * random()))
        choices.project(theta, 'entropy', weights)
        choices.removeCycles(weights, usage)
        return { usage, drawn: indicator(usage.length, choices.draw(usage, uniforms)) }
      })
      history.slice(1).forEach(({ usage, drawn }, before) => {
        usage.forEach((share, e) => (moved += Math.abs(share - history[before].usage[e])))
        drawn.forEach((used, e) => (swapped += Math.abs(used - history[before].drawn[e])))
      })
    }
    // No coupling averages below 1.
    expect(swapped / moved).toBeLessThan(name === 'assignments' ? 6 : 3.5)
  })

  test.each([0, 3, 300, 1e6])('Gibbs means of steepness %d match enumeration', (steepness) => {
    for (const sample of samples(25, name === 'paths with cycles' ? 5 : 9)) {
      const { problem, choices, available } = sample
      const theta = randomPoint(sample, steepness)
      const listed =
        name === 'paths with cycles' ? walks(problem, choices) : problem.enumerate(available)
      const { mean, logTotal } = gibbsByEnumeration(listed, theta)
      const given = theta.map((value, e) => (choices.usable[e] ? value : NaN))
      const untouched = given.slice()
      const weights = new Float64Array(theta.length).fill(NaN)
      expect(choices.gibbsIsApproximate).toBe(false)
      expect(Math.abs(choices.gibbs(given, weights) - logTotal)).toBeLessThan(
        1e-11 * (1 + steepness)
      )
      expect(largestGap(weights, mean)).toBeLessThan(1e-11 + 1e-14 * steepness)
      expect(given).toEqual(untouched)
    }
  })

  test('the Gibbs mean of a large class is a point of the polytope', () => {
    for (const sample of samples(6, 120))
      for (const steepness of [1, 1e3, 1e9]) {
        const weights = new Float64Array(sample.choices.dimension)
        const logTotal = sample.choices.gibbs(randomPoint(sample, steepness), weights)
        expect(Number.isFinite(logTotal)).toBe(true)
        expectFeasible(sample.problem, sample.choices, weights)
      }
  })
})

/** All walks along usable arcs from the source to the sink that are no longer than a choice. */
function walks({ graph, supply }: Case, { usable, largestChoice }: ChoiceClass) {
  const from = (node: number, hops: number): number[][] =>
    supply[node] < 0
      ? [[]]
      : range(usable.length)
          .filter((e) => hops > 0 && usable[e] && graph.tail[e] === node)
          .flatMap((e) => from(graph.head[e], hops - 1).map((rest) => [e, ...rest]))
  return from(supply.indexOf(1), largestChoice)
}
