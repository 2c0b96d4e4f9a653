import { PROBLEM_NAMES, type LearnerSettings } from '@core/model/question'
import { describe, expect, test } from 'vitest'
import { ARENAS, experts, paths } from './support/arenas'
import { replayPattern } from './support/patterns'
import { create, expectClose, noisy, play, situationOf, trained } from './support/play'

const repeat = (count: number, row: number[]) =>
  Array.from({ length: count }, () => Float64Array.from(row))

describe('follow', () => {
  const diamond = paths('01 13 02 23')

  test("starts from today's equal split and keeps it on a tie", () => {
    const learner = create({ name: 'follow' }, diamond)
    learner.enter({ ...situationOf(diamond), today: new Float64Array(4).fill(0.5) })
    // The two sums differ by rounding alone.
    learner.update(Float64Array.of(0.1, 0.2, 0.3, 0))
    expect([...learner.usage()]).toEqual([0.5, 0.5, 0.5, 0.5])
    learner.update(Float64Array.of(0.2, 0.2, 0.3, 0))
    expect([...learner.draw()]).toEqual([2, 3])
  })

  test.each([
    [0, 1],
    [1, 2],
    [4, 5],
    [undefined, 101]
  ])('with half-life %s leaves a link that turned bad after %d trials', (halfLife, expected) => {
    const learner = trained({ name: 'follow', halfLife }, experts(2), repeat(100, [0, 1]))
    let trials = 0
    // A little under the full reversal, so that the crossing is no tie.
    for (; learner.draw()[0] === 0; trials++) learner.update(Float64Array.of(0.999, 0))
    expect(trials).toBe(expected)
  })

  test('leaves a dead link at once, and comes back only for a saving', () => {
    const arena = experts(3)
    for (const [costs, afterRepair] of [
      [[0.2, 0.9, 0.3], 0],
      [[0.3, 0.9, 0.3], 2]
    ] as const) {
      const learner = trained({ name: 'follow' }, arena, [costs])
      learner.enter(situationOf(arena, [0]))
      expect([...learner.draw()]).toEqual([2])
      learner.enter(situationOf(arena))
      expect([...learner.draw()]).toEqual([afterRepair])
    }
  })
})

describe('failures and repairs', () => {
  test.each(['component-hedge', 'expanded-hedge'] as const)(
    '%s goes on after a repair as if the link had never failed',
    (name) => {
      const arena = ARENAS.path()
      const losses = noisy(arena.family.dimension, 20)
      const learner = trained({ name, eta: 0.3 }, arena, losses.slice(0, 10))
      learner.enter(situationOf(arena, [0]))
      play(learner, arena, losses.slice(10))
      learner.enter(situationOf(arena))
      expectClose(learner.weights(), trained({ name, eta: 0.3 }, arena, losses).weights(), 1e-7)
    }
  )

  test.each<LearnerSettings>([
    { name: 'auto' },
    { name: 'component-hedge' },
    { name: 'component-hedge', eta: 1, share: 0.01 },
    { name: 'component-iprod' },
    { name: 'squint' }
  ])('%j returns to the best link as soon as it is repaired', (settings) => {
    const arena = experts(3)
    const losses = repeat(100, [0.1, 0.5, 0.9])
    const learner = trained(settings, arena, losses)
    learner.enter(situationOf(arena, [0]))
    play(learner, arena, losses)
    expect(learner.usage()[1]).toBeGreaterThan(0.75)
    learner.enter(situationOf(arena))
    expect(learner.usage()[0]).toBeGreaterThan(0.75)
  })

  test('a change of metrics alone leaves what was learnt untouched', () => {
    const arena = ARENAS.tree()
    const learner = trained({ name: 'component-hedge', share: 0.1 }, arena, noisy(8, 10))
    const before = learner.save()
    const rerouted = { ...situationOf(arena), today: situationOf(arena, [0]).today }
    expect(rerouted.today).not.toEqual(situationOf(arena).today)
    learner.enter(rerouted)
    expect(learner.save()).toEqual(before)
  })
})

describe('auto', () => {
  test("plays no loop where its members' routes cross a link in opposite directions", () => {
    const crossing = paths('01 02 12 21 13 23')
    const [one, other] = [
      [0, 1, 0, 0, 1, 0],
      [1, 0, 0, 0, 0, 1]
    ]
    const learner = trained({ name: 'auto' }, crossing, [one, one, other])
    expect(Math.min(learner.weights()[2], learner.weights()[3])).toBeGreaterThan(0.01)
    expect(Math.min(learner.usage()[2], learner.usage()[3])).toBe(0)
  })

  const mostTrusted = (losses: Float64Array[]) => {
    const trust = trained({ name: 'auto' }, experts(losses[0].length), losses).trust?.() ?? []
    expect(trust.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 12)
    return trust.reduce((best, next) => (next.weight > best.weight ? next : best)).member
  }

  test('trusts the shortest memory where costs move in long stretches', () => {
    const stretches = [0, 1, 0, 1, 0, 1, 0, 1].flatMap((bad) => repeat(20, [bad, 1 - bad]))
    expect(mostTrusted(stretches)).toBe('follow (half-life 0)')
  })

  test('trusts Component Hedge where the leader always loses next', () => {
    const alternating = Array.from({ length: 200 }, (_, t) =>
      Float64Array.of(1, 1 - (t % 2), t % 2)
    )
    expect(mostTrusted([Float64Array.of(1, 0, 0.5), ...alternating])).toMatch(/^component-hedge/)
  })

  test('comes back to members that have waited with no trust left', () => {
    const stretches = [0, 1, 0, 1, 0, 1].flatMap((bad) => repeat(100, [1, bad, 1 - bad]))
    const trust = trained({ name: 'auto' }, experts(3), stretches).trust()
    const waiting = trust.slice(4)
    expect(Math.max(...waiting.map(({ weight }) => weight))).toBeLessThan(1e-18)
    const alternating = Array.from({ length: 2000 }, (_, t) =>
      Float64Array.of(1, 1 - (t % 2), t % 2)
    )
    expect(waiting.map(({ member }) => member)).toContain(
      mostTrusted([...stretches, ...alternating])
    )
  })

  test('keeps every reading for a follower that waits', () => {
    const losses = [...repeat(60, [0, 1]), ...repeat(100, [1, 0]), ...repeat(101, [0, 1])]
    const auto = trained({ name: 'auto' }, experts(2), losses)
    const at = auto.trust().findIndex(({ member }) => member === 'follow (half-life 64)')
    const { members, backlogs } = auto.save()
    expect(backlogs[at].trials).toBeGreaterThan(0)
    const alone = trained({ name: 'follow', halfLife: 64 }, experts(2), losses)
    expect(members[at].smoothed).toEqual(alone.save().smoothed)
  })

  test.each(PROBLEM_NAMES.filter((problem) => problem !== 'split'))(
    'stays within its bound on the %s log on which follow loses linearly',
    async (problem) => {
      const over = async (trials: number) => {
        const recipe = { pattern: 'defeat-follow', problem, nodes: 6, trials, seed: 1 } as const
        return (await replayPattern(recipe, [{ name: 'auto' }, { name: 'follow' }])).learners
      }
      const [[earlyAuto, earlyFollow], [auto, follow]] = [await over(200), await over(800)]
      expect(follow.regret / earlyFollow.regret).toBeCloseTo(4, 0)
      expect(auto.regret).toBeLessThanOrEqual(auto.bound ?? NaN)
      expect(auto.bound).toBeLessThan(follow.regret / 2)
      expect((auto.bound ?? NaN) / (earlyAuto.bound ?? NaN)).toBeLessThan(2.5)
    }
  )
})

test.each(['path', 'k-set', 'tree'] as const)(
  'draws of a %s change only as the usage moves',
  (problem) => {
    const arena = ARENAS[problem]()
    for (const name of ['auto', 'component-hedge', 'component-iprod', 'expanded-hedge'] as const) {
      // The fixed rate keeps the usage spread out, so that fresh draws would change in most trials.
      const learner = trained({ name, eta: 0.005 }, arena)
      let changes = 0
      let movement = 0
      for (const loss of noisy(arena.family.dimension, 300)) {
        const [before, drawn] = [learner.usage().slice(), String(learner.draw())]
        learner.update(loss)
        changes += Number(String(learner.draw()) !== drawn)
        learner.usage().forEach((share, i) => (movement += Math.abs(share - before[i])))
      }
      expect(changes).toBeLessThan(5 + 3 * movement)
    }
  }
)

test('a share lets Component Hedge track a best link that changes', () => {
  const losses = [...repeat(200, [0, 1]), ...repeat(200, [1, 0])]
  const lossWith = (settings: Partial<LearnerSettings>) =>
    play(trained({ name: 'component-hedge', ...settings }, experts(2)), experts(2), losses)
  expect(lossWith({ eta: 1 })).toBeGreaterThan(200)
  expect(lossWith({ eta: 1, share: 0.01 })).toBeLessThan(12)
  expect(lossWith({ share: 0.01 })).toBeLessThan(12)
})
