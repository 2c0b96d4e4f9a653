import type { Comparator, Learner, Situation } from '@core/learners/learner'
import { LEARNERS } from '@core/learners/table'
import { LEARNER_NAMES, type LearnerName, type LearnerSettings } from '@core/model/question'
import { seededRandom } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import { ARENAS, assignments, paths, trees, type Arena } from './support/arenas'
import {
  comparatorOf,
  create,
  expectClose,
  indicator,
  noisy,
  play,
  situationOf,
  trained
} from './support/play'

const VARIANTS: LearnerSettings[] = [
  ...LEARNER_NAMES.map((name) => ({ name })),
  { name: 'component-hedge', eta: 0.5 },
  { name: 'component-hedge', eta: 2, share: 0.02 },
  { name: 'component-hedge', share: 0.02 },
  { name: 'expanded-hedge', eta: 0.3 },
  { name: 'perturbed-leader', eta: 0.1 },
  { name: 'squint', ratePrior: 'uniform' },
  { name: 'squint', ratePrior: 'chernov-vovk' },
  { name: 'follow', halfLife: 2 }
]

/** Whether a theorem covers each learner. Those that have one must report its bound on every arena. */
const HAS_BOUND: Record<LearnerName, boolean> = {
  auto: true,
  'component-hedge': true,
  'component-iprod': true,
  'expanded-hedge': true,
  'perturbed-leader': true,
  squint: true,
  metagrad: true,
  follow: false,
  static: false
}

function requiredBound(learner: Learner, comparator: Comparator): number {
  const bound = learner.bound(comparator)
  if (!Number.isFinite(bound)) throw new Error(`the learner must have a bound, but gave ${bound}`)
  return bound
}

test('every learner is listed as having a bound or not', () => {
  expect(Object.keys(HAS_BOUND).sort()).toEqual([...LEARNER_NAMES].sort())
})

const PAIRS = VARIANTS.flatMap((settings) =>
  LEARNERS[settings.name].problems.map((problem) => ({
    title: `${JSON.stringify(settings).replaceAll('"', '')} on ${problem}`,
    settings,
    arena: ARENAS[problem]()
  }))
)

const keyOf = (choice: Iterable<number>) => [...choice].sort((a, b) => a - b).join()

/** The draw is a listed choice, and a mixture of listed choices certifies the usage. */
function expectPlayable(learner: Learner, arena: Arena, situation: Situation, down: number[] = []) {
  const allowed = arena.choices.filter((c) => !c.some((i) => down.includes(i))).map(keyOf)
  const usage = learner.usage()
  const rebuilt = new Float64Array(usage.length)
  let mass = 0
  for (const { choice, probability } of situation.choices.decompose(usage, 1000).parts) {
    expect(allowed.includes(keyOf(choice)) && probability >= 0).toBe(true)
    for (const component of choice) rebuilt[component] += probability
    mass += probability
  }
  expectClose([mass, ...rebuilt], [1, ...usage], 1e-6)
  expect(allowed).toContain(keyOf(learner.draw()))
  expect(down.filter((i) => usage[i] !== 0)).toEqual([])
}

/** Each gives the next observation, and may look at what the learner is about to play. */
function opponents({ objective }: Arena): ((trial: number, usage: Float64Array) => Float64Array)[] {
  const size = objective.observationSize
  const random = seededRandom(7)
  const [early, late] = [noisy(size, 60, 2), noisy(size, 60, 3)]
  const each = (entry: (i: number) => number) => new Float64Array(size).map((_, i) => entry(i))
  return [
    (trial) => (trial < 30 ? early : late)[trial],
    (trial) => early[trial].map((loss) => loss / 1000),
    () => each(() => Number(random() < 0.5)),
    (_, usage) => each((i) => Number(usage[i % usage.length] > 0.3))
  ]
}

/** Every choice, and for a split also some shares in between. */
function rivals({ family, objective, choices }: Arena): Float64Array[] {
  const corners = choices.map((choice) => indicator(family.dimension, choice))
  if (objective.linear) return corners
  return [...corners, ...corners.map((corner) => corner.map((share) => 0.15 + 0.4 * share))]
}

describe.each(PAIRS)('$title', ({ settings, arena }) => {
  const { family, objective } = arena
  const observations = noisy(objective.observationSize, 24)
  const { name } = settings
  // Components 0 and 2 can be spared in every arena.
  const outages = [[], [0], [0, 2], []].map((down) => ({
    down,
    situation: situationOf(arena, down)
  }))
  const outageAt = (trial: number) => outages[Math.floor(trial / 6)]

  test('plays within the polytope through failures and repairs', () => {
    const learner = create(settings, arena)
    observations.forEach((observation, trial) => {
      const { down, situation } = outageAt(trial)
      if (trial % 6 === 0) learner.enter(situation)
      if (trial % 3 === 0) expectPlayable(learner, arena, situation, down)
      learner.update(observation)
    })
  })

  test('resumes bit for bit from any trial, whether or not it was looked at', () => {
    const steady = create(settings, arena)
    let resumed = create(settings, arena)
    observations.forEach((observation, trial) => {
      const { situation } = outageAt(trial)
      if (trial % 6 === 0) for (const learner of [steady, resumed]) learner.enter(situation)
      const seen = (learner: Learner) => [
        ...learner.weights(),
        ...learner.usage(),
        ...learner.draw()
      ]
      const expected = seen(steady)
      if (trial % 2 === 0) expect(seen(resumed)).toEqual(expected)
      for (const learner of [steady, resumed]) learner.update(observation)
      const state = resumed.save()
      resumed.update(observation)
      resumed = create(settings, arena)
      resumed.restore(structuredClone(state), situation)
    })
    expect(resumed.save()).toEqual(steady.save())
  })

  test('draws each component as often as its usage says', () => {
    const seeds = 200
    const surplus = new Float64Array(family.dimension)
    const variance = new Float64Array(family.dimension)
    const state = trained(settings, arena, observations.slice(0, 3)).save()
    for (let seed = 0; seed < seeds; seed++) {
      const learner = create(settings, arena, { seed })
      learner.restore(state, outages[0].situation)
      const drawn = indicator(family.dimension, learner.draw())
      learner.usage().forEach((share, i) => {
        surplus[i] += drawn[i] - share
        variance[i] += Math.max(0, share * (1 - share))
      })
    }
    const scores = surplus.map((count, i) => Math.abs(count) / Math.sqrt(variance[i] + 0.1))
    expect(Math.max(...scores)).toBeLessThan(4)
  })

  if (!HAS_BOUND[name]) {
    test('claims no bound, and says why', () => {
      const learner = trained(settings, arena, observations)
      expect(learner.bound(comparatorOf(rivals(arena)[0]))).toBeNull()
      expect(LEARNERS[name].boundNote).toBeTruthy()
    })
    return
  }

  test('keeps its regret to every rival within the bound, in every trial', () => {
    // The perturbed leader's theorem is on the mean over seeds, for costs that ignore its choice.
    const seeds = name === 'perturbed-leader' ? 20 : 1
    const comparators = rivals(arena).map(comparatorOf)
    for (const opponent of opponents(arena)) {
      const learners = Array.from({ length: seeds }, (_, seed) =>
        trained(settings, arena, [], { seed })
      )
      const regrets = comparators.map(() => 0)
      let leastSlack = Infinity
      for (let trial = 0; trial < 60; trial++) {
        const observation = opponent(trial, learners[0].usage())
        const loss = learners.reduce((sum, one) => sum + play(one, arena, [observation]), 0) / seeds
        comparators.forEach((comparator, c) => {
          regrets[c] += loss - objective.loss(comparator.usage, observation)
          leastSlack = Math.min(leastSlack, requiredBound(learners[0], comparator) - regrets[c])
        })
      }
      expect(leastSlack).toBeGreaterThanOrEqual(0)
      expect(leastSlack).toBeLessThan(Infinity)
    }
  })
})

describe.each(PAIRS.filter(({ settings }) => Object.keys(settings).length === 1))(
  '$title, with stated starting weights',
  ({ settings, arena }) => {
    const [first, ...others] = rivals(arena)

    test('survives weights of 0 and 1, and a bound covers a rival that they rule out', () => {
      const learner = trained(settings, arena, [], { prior: first })
      const rival = others[others.length - 1]
      const observations = noisy(arena.objective.observationSize, 10)
      const rivalLoss = observations.reduce((sum, one) => sum + arena.objective.loss(rival, one), 0)
      const regret = play(learner, arena, observations) - rivalLoss
      expectPlayable(learner, arena, situationOf(arena))
      const comparator = comparatorOf(rival)
      if (HAS_BOUND[settings.name])
        expect(regret).toBeLessThanOrEqual(requiredBound(learner, comparator))
      else expect(learner.bound(comparator)).toBeNull()
    })
  }
)

test.each([
  ['route', paths('01 12 23 34 21')],
  ['tree', trees('01 12 23 34')],
  ['assignment', assignments('03 13 14 24 25')]
])('rounding does not break a bound where there is one %s only', (_, arena) => {
  const [only] = rivals(arena)
  const observations = noisy(only.length, 50)
  const best = observations.reduceRight((sum, one) => sum + arena.objective.loss(only, one), 0)
  for (const settings of VARIANTS.filter(({ name }) => /auto|hedge/.test(name))) {
    const learner = trained(settings, arena, [], { horizon: 50 })
    const regret = play(learner, arena, observations) - best
    expect(regret).toBeLessThanOrEqual(requiredBound(learner, comparatorOf(only)))
  }
})

describe.each(PAIRS.filter(({ settings }) => settings.eta))('$title, at extremes', (pair) => {
  const { settings, arena } = pair
  test.each([1e-300, 50, 1e6])('stays finite and feasible for 300 trials at rate %d', (eta) => {
    const size = arena.objective.observationSize
    const situation = situationOf(arena)
    const learner = trained({ ...settings, eta }, arena)
    for (const seed of [1, 2, 3]) {
      play(learner, arena, noisy(size, 100, seed))
      expectPlayable(learner, arena, situation)
    }
    expect(learner.bound(comparatorOf(rivals(arena)[0]))).toBeLessThan(Infinity)
  })
})
