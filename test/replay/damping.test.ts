import { LEARNERS } from '@core/learners/table'
import { LEARNER_NAMES } from '@core/model/question'
import { seededRandom } from '@core/model/random'
import { explainChange } from '@core/replay/analysis/explain'
import { changedTrials } from '@core/replay/analysis/choices'
import { describe, expect, test } from 'vitest'
import { repeat, replay, topologyOf, TRIANGLE } from './replay'

const [DIRECT, DETOUR] = [
  [1, 2, 2],
  [5, 2, 2]
]
/** The cheapest route flips every second trial, so a follower changes at 3, 5, 7, 9 and 11. */
const FLAPPING = Array.from({ length: 12 }, (_, t) => (t % 4 < 2 ? DIRECT : DETOUR))

const changesUnder = async (damping, rows = FLAPPING, settings = {}) => [
  ...changedTrials((await replay(rows, { damping, settings })).tracks[0])
]

describe('damping', () => {
  test('is absent by default', async () => {
    expect(await changesUnder({})).toEqual([3, 5, 7, 9, 11])
  })

  test('keeps a choice for the dwell', async () => {
    // The first dwell is on today's route. At 8 the second is over, but the follower is content until 9.
    expect(await changesUnder({ dwell: 4 })).toEqual([4, 9])
  })

  test('ignores a saving below the least gain', async () => {
    // The detour saves 1 of 5; going back saves 3 of 4.
    expect(await changesUnder({ minGain: 0.21 })).toEqual([])
    expect(await changesUnder({ minGain: 0.2 })).toEqual([3, 5, 7, 9, 11])
  })

  test("renews the budget at midnight in the log's zone", async () => {
    const times = FLAPPING.map((_, t) => Date.UTC(2026, 0, 1, 16 + t))
    expect(await changesUnder({ dailyBudget: 1 }, FLAPPING, { times })).toEqual([3, 9])
    const inKarachi = { times, timeZone: 'Asia/Karachi' }
    expect(await changesUnder({ dailyBudget: 1 }, FLAPPING, inKarachi)).toEqual([3])
  })

  test('delays readings by the lag', async () => {
    expect(await changesUnder({ lag: 2 })).toEqual([5, 7, 9, 11])
  })

  test('loses no late reading to an outage', async () => {
    // Only trial 1 speaks for the detour, and its readings arrive while nothing can be played.
    const rows = [DIRECT, [50, 2, 2], DIRECT, [Infinity, Infinity, 2], ...repeat(3, DIRECT)]
    const { played } = await replay(rows, { damping: { lag: 2 }, learners: [{ name: 'follow' }] })
    expect(played[0]).toEqual([...Array(3).fill('A-C'), null, ...Array(3).fill('A-B B-C')])
  })

  test('never delays leaving a dead link', async () => {
    const rows = [...repeat(3, DIRECT), ...repeat(3, [Infinity, 2, 2])]
    const damping = { dwell: 100, minGain: 1, dailyBudget: 0, lag: 2 }
    const { played, result } = await replay(rows, { damping })
    expect(played[0].slice(2, 4)).toEqual(['A-C', 'A-B B-C'])
    expect(result.learners[0].stats.forcedChanges).toBe(1)
  })

  test('is scored by what was deployed', async () => {
    const { result } = await replay(FLAPPING, { damping: { dailyBudget: 0 } })
    expect(result.learners[0].playedCost).toBe(6 * 1 + 6 * 5)
  })
})

describe('every run starts on today', () => {
  const learners = LEARNER_NAMES.filter((name) => LEARNERS[name].problems.includes('path')).map(
    (name) => ({ name })
  )
  const ROWS = repeat(60, [9, 1, 1])

  test.each([{ dailyBudget: 0 }, { dwell: 60 }, { minGain: 0.9 }, { changeCost: 60 }])(
    'and with %o never leaves it',
    async (damping) => {
      // With these metrics, both routes share the traffic.
      for (const topology of [TRIANGLE, topologyOf('A-C:2 A-B B-C')]) {
        const { result } = await replay(ROWS, { topology, learners, damping })
        for (const { changes, playedCost, last } of result.learners) {
          expect([changes, playedCost]).toEqual([0, result.static.cost])
          expect([['A-C'], ['A-B', 'B-C']]).toContainEqual(last)
        }
        expect(result.verdict.action).toBe('pin')
      }
    }
  )

  test('so the first move is a change', async () => {
    const { played, result } = await replay(ROWS, { learners })
    learners.forEach(({ name }, i) => {
      const moves = played[i].filter((links, t) => links !== (played[i][t - 1] ?? 'A-C'))
      expect(result.learners[i].changes).toBe(moves.length)
      expect(moves.length > 0).toBe(name !== 'static')
    })
  })

  test('and goes back with it after an outage, since no policy holds the detour', async () => {
    const rows = [DIRECT, [Infinity, 2, 2], DIRECT]
    const { played, result } = await replay(rows, { damping: { dailyBudget: 0 } })
    expect(played[0]).toEqual(['A-C', 'A-B B-C', 'A-C'])
    expect(result.learners[0].stats.forcedChanges).toBe(2)
  })

  test('unless that is not measured, and then the move is forced', async () => {
    const run = await replay(repeat(3, [NaN, 2, 2]))
    expect(run.result.learners[0].stats).toMatchObject({ changes: 1, forcedChanges: 1 })
    expect(explainChange(run, 0, 0)).toMatchObject({ before: { links: ['A-C'] }, forced: true })
  })
})

describe('a price on change', () => {
  test('is paid once not changing has cost as much', async () => {
    // The detour saves 1 an interval, and today's mean is 5.
    for (const changeCost of [0.2, 0.6, 1])
      expect(await changesUnder({ changeCost }, repeat(12, DETOUR))).toEqual([
        Math.round(5 * changeCost)
      ])
  })

  test('is what auto has by default, and leaves its regret as it was', async () => {
    const random = seededRandom(1)
    const rows = Array.from({ length: 400 }, (_, t) => [
      10 + 0.05 * Math.sin(t / 2) + 0.01 * random(),
      5,
      5
    ])
    const [priced, free] = await Promise.all(
      [{}, { changeCost: 0 }].map(async (damping) => {
        return (await replay(rows, { learners: [{ name: 'auto' }], damping })).result.learners[0]
      })
    )
    expect(priced.changes).toBeLessThan(free.changes / 4)
    expect(priced.playedCost).toBeLessThan(1.005 * free.playedCost)
    expect([priced.regret, priced.bound]).toEqual([free.regret, free.bound])
  })

  test('needs draws', async () => {
    await expect(replay(FLAPPING, { damping: { changeCost: 1 }, draws: 'none' })).rejects.toThrow(
      'needs a draw'
    )
  })
})

test('a change is explained by the link that moved', async () => {
  const replayed = await replay(FLAPPING)
  expect(explainChange(replayed, 0, 2)).toBeNull()
  const { summary, links } = explainChange(replayed, 0, 3)
  expect(summary).toBe('A-C rose from 1 to 5.')
  expect(links[0]).toMatchObject({ name: 'A-C', role: 'left', then: 1, now: 5 })
})
