import { LEARNERS } from '@core/learners/table'
import { LIMITS } from '@core/model/limits'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { repeat, replay, topologyOf } from './replay'

const networkOf = (capacities = Array(8).fill(1e9)) => {
  const topology = topologyOf('A-B A-C B-D C-D B-C A-D C-E D-E')
  topology.links.forEach((link, i) => (link.capacity = capacities[i]))
  return topology
}
const SPLIT = { problem: 'split', from: 'A', to: 'D', demand: 1e8 }
const LINEAR = [
  { problem: 'path', from: 'A', to: 'D' },
  { problem: 'tree' },
  { problem: 'arborescence', root: 'A' },
  { problem: 'arborescence', roots: 'one' },
  { problem: 'experts' },
  { problem: 'k-set', k: 3 },
  { problem: 'assignment' }
]
const learnersOf = ({ problem }) =>
  Object.keys(LEARNERS).flatMap((name) =>
    LEARNERS[name].problems.includes(problem) ? { name } : []
  )

const rowOf = (value) => fc.array(value, { minLength: 8, maxLength: 8 })
const rowsOf = (value) => fc.array(rowOf(value), { minLength: 2, maxLength: 8 })
const EXTREMES = fc.constantFrom(0, Number.MIN_VALUE, 1e-200, 1e-9, 1, 30, 1e9, 1e19, LIMITS.cost)

function expectSound(result) {
  JSON.stringify(result, (key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) expect.fail(`${key} is ${value}`)
    if (typeof value === 'string') expect(value).not.toMatch(/NaN|Infinity|∞/)
    return value
  })
  const atMost = (less, more) => expect(less * (1 - 1e-6) - 1e-320).toBeLessThanOrEqual(more)
  expect(result.bestFixed.outageTrials).toBe(0)
  atMost(result.clairvoyant.cost, result.bestFixed.cost)
  atMost(result.bestFixed.cost, result.static.cost)
  for (const { expectedCost, playedCost } of result.learners)
    atMost(result.clairvoyant.cost, Math.min(expectedCost, playedCost))
}

describe('up to the largest cost', () => {
  test.each([...LINEAR, SPLIT])('every figure of $problem is finite and in order', (question) =>
    fc.assert(
      fc.asyncProperty(
        rowsOf(EXTREMES),
        fc.constantFrom('plain', 'utilisation'),
        fc.constantFrom(undefined, 1e-20, LIMITS.cost),
        async (rows, measure, scale) => {
          const learners = learnersOf(question)
          const asked = {
            topology: networkOf(),
            question,
            learners,
            scale,
            settings: { measure, fraction: 'percent' }
          }
          expectSound((await replay(rows, asked)).result)
        }
      ),
      { seed: 1, numRuns: 15 }
    )
  )

  test('a split is sound however the capacities differ', () =>
    fc.assert(
      fc.asyncProperty(
        rowsOf(fc.integer({ min: 0, max: 100 })),
        rowOf(fc.constantFrom(1e-9, 1, 1e9, 1e20)),
        async (rows, capacities) => {
          const asked = {
            topology: networkOf(capacities),
            question: SPLIT,
            learners: learnersOf(SPLIT)
          }
          expectSound((await replay(rows, asked)).result)
        }
      ),
      { seed: 1, numRuns: 60 }
    ))

  // Multiplying by a power of two is exact, so nothing but the totals may change.
  test.each(LINEAR)('the unit does not change the choices of $problem', (question) =>
    fc.assert(
      fc.asyncProperty(
        rowsOf(fc.integer({ min: 1, max: 80 })),
        fc.constantFrom(2 ** 60, 2 ** -900),
        async (rows, unit) => {
          const asked = { topology: networkOf(), question, learners: learnersOf(question) }
          const plain = await replay(rows, asked)
          const scaled = await replay(
            rows.map((row) => row.map((cost) => cost * unit)),
            asked
          )
          expect(scaled.played).toEqual(plain.played)
          expect(scaled.result.bestFixed.cost).toBe(plain.result.bestFixed.cost * unit)
          expect(scaled.result.verdict.headline).toBe(plain.result.verdict.headline)
        }
      ),
      { seed: 1, numRuns: 6 }
    )
  )
})

describe('past it, a replay is refused', () => {
  const rows = repeat(4, [10, 1, 2])
  const onLink = (id, edit) => ({ target: { kind: 'link', id }, ...edit })

  test.each([
    ['a factor', [onLink('A-C', { action: 'scale', factor: 2e19 })]],
    ['a factor that overflows', [onLink('A-C', { action: 'scale', factor: 1e308 })]],
    ['factors together', repeat(3, onLink('A-C', { action: 'scale', factor: 1e7 }))],
    ['an amount', [onLink('A-C', { action: 'add', amount: 1e21, from: 3 })]],
    ['a metric', [onLink('A-C', { action: 'metric', metric: 1e308 })]],
    ['a new link', [{ action: 'add-link', source: 'A', target: 'C', cost: 1e21 }]],
    [
      "a new link's metric",
      [{ action: 'add-link', source: 'A', target: 'C', cost: 1, metric: 1e21 }]
    ]
  ])('for %s in a scenario', (_, edits) =>
    expect(replay(rows, { edits })).rejects.toThrow(/A-C.* more than the limit of 1e\+20/)
  )

  test('but not for edits that would pass it only on one link or at one time', async () => {
    const edits = [
      onLink('A-B', { action: 'scale', factor: 5e19 }),
      onLink('A-C', { action: 'scale', factor: 1e18, until: 2 }),
      onLink('A-C', { action: 'scale', factor: 1e18, from: 2 })
    ]
    expect((await replay(rows, { edits })).result.static.cost).toBe(4e19)
  })

  test.each([
    [{ scale: 1e21 }, 'the scale is more than'],
    [
      { question: { problem: 'arborescence', roots: 'any', rootCost: 1e308 } },
      'being a root is more'
    ],
    [{ question: { ...SPLIT, demand: 1e300 } }, 'capacity of A-B is more than'],
    [{ question: { ...SPLIT, demand: 1e-200 } }, 'capacity of A-B is below the limit of 1e-20'],
    [{ question: SPLIT, scale: 1e-310 }, 'the scale of a split is below']
  ])('for %j', (asked, reason) =>
    expect(
      replay(repeat(2, Array(8).fill(5)), { topology: networkOf(), ...asked })
    ).rejects.toThrow(reason)
  )
})
