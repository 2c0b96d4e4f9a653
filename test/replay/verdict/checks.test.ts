import { recommendedChoice } from '@core/replay/analysis/choices'
import { casesOf, replayCase } from '@core/replay/scenarios/studies'
import { describe, expect, test } from 'vitest'
import {
  BY_B,
  BY_C,
  BY_E,
  DAY,
  DIAMOND,
  NOISES,
  noisy,
  normals,
  replayDiamond,
  steady,
  timeOf,
  verdictOn,
  WEEK
} from '../diamond'
import { repeat, replay, requestOf, tableOf, topologyOf } from '../replay'

const DOWN = Infinity
const TODAY_BEST = [10, 12, 15]
const C_BEST = [10, 8, 15]
const FOLLOW = { learners: [{ name: 'follow', halfLife: 1 }] }
const seeds = (count: number) => [...Array(count).keys()]
const detailOf = ({ checks }, name: string) => checks.find((one) => one.name === name).detail

describe('a change is advised', () => {
  test('with a range that holds the gain, for the period that did not choose it', async () => {
    const verdict = await verdictOn(steady(C_BEST, 2 * DAY))
    expect(verdict).toMatchObject({
      ...{ action: 'pin', pin: { choice: { links: BY_C } }, stoppedBy: null, timetable: null },
      period: { from: timeOf(DAY), until: timeOf(2 * DAY) }
    })
    const [low, high] = verdict.range
    expect([0.18, low, 0.2, high, 0.22]).toSatisfy((all) => all.every((x, i) => !(x < all[i - 1])))
    expect(verdict.checks.map(({ name, passed }) => passed && name)).toEqual([
      'evidence',
      'one-event',
      'recent',
      'flaps',
      'coverage'
    ])
    expect(verdict.days.map(({ gain }) => gain)).toEqual([1, 2].map(() => expect.closeTo(0.2, 2)))
    expect(verdict.headline).toContain('from 2026-03-03 00:00 until 2026-03-04 00:00 UTC')
  })

  test('to adapt, where the cheapest route keeps changing at no fixed hour', async () => {
    const rows = steady(TODAY_BEST, 3 * DAY, (row, t) => t % 50 < 20 && (row[0] += 30))
    const { result } = await replayDiamond(rows)
    expect(result.verdict).toMatchObject({
      action: 'adapt',
      timetable: null,
      adapt: { learner: 0 }
    })
    expect(result.verdict.gain).toBeCloseTo(
      1 - result.learners[0].playedCost / result.static.cost,
      9
    )
    expect(result.verdict.gain).toBeLessThan(result.clairvoyant.gain)
  })

  test("where today's route went bad shortly before the middle of the log", async () => {
    const rows = steady(TODAY_BEST, 4 * DAY, (row, t) => t > 2 * DAY - 40 && (row[0] += 20))
    expect(await verdictOn(rows)).toMatchObject({ action: 'pin', pin: { choice: { links: BY_C } } })
  })

  test('although one incident dwarfs a steady gain', async () => {
    const rows = steady([10, 9, 15], WEEK, (row, t) => t >= 1500 && t < 1512 && (row[0] = 5000))
    const { action, range } = await verdictOn(rows, FOLLOW)
    expect(action).toBe('pin')
    expect(range[0]).toBeCloseTo(0.1, 1)
  })

  test('although the load, and with it the saving, follows the day', async () => {
    const load = (t) => 1 + 0.9 * Math.sin((2 * Math.PI * t) / DAY)
    const rows = steady(C_BEST, 2 * DAY).map((row, t) => row.map((cost) => cost * load(t)))
    expect((await verdictOn(rows, FOLLOW)).action).toBe('pin')
  })

  test('although it pauses each weekend, the last one too', async () => {
    const rows = steady([10, 10.1, 15], 4 * WEEK, (row, t) => t % WEEK < 5 * DAY && (row[0] += 20))
    const verdict = await verdictOn(rows, { learners: [{ name: 'static' }] })
    expect(verdict.action).toBe('pin')
    expect(detailOf(verdict, 'recent')).toContain('came back')
  })

  test('for a tree whose leaf goes silent', async () => {
    const topology = topologyOf('A-C A-B B-C C-D')
    const rows = [...repeat(12, [10, 1, 1, 1]), ...repeat(48, [10, 1, 1, DOWN])]
    const { result } = await replay(rows, { topology, question: { problem: 'tree' } })
    expect(result.verdict).toMatchObject({ action: 'pin', gain: expect.closeTo(1 - 2 / 11, 12) })
  })
})

describe('the best candidate is stopped by', () => {
  const spiking = (row, t) => t % 20 === 0 && (row[3] += 60)
  const flapping = (row, t) => t % 7 === 3 && (row[2] = DOWN)
  const repairedAt = (end) => (row, t) => t < end && (row[0] += 20)
  const incidentAt = (start) => (row, t) => t >= start && t < start + 12 && (row[0] = 2000)

  test.each([
    ['evidence', [10, 9.9, 15], () => {}, 'must gain at least 2%'],
    ['sla', [10, 7, 15], spiking, 'outside the SLA of 40 in 101 of 2,016'],
    ['flaps', C_BEST, flapping, 'off it or back 576 times'],
    ['flaps', C_BEST, (row, t) => t % 300 === 9 && (row[2] = DOWN), 'off it or back 14 times'],
    ['recent', TODAY_BEST, repairedAt(WEEK - 144), 'gone since 2026-03-08 12:00'],
    ['recent', TODAY_BEST, repairedAt(WEEK - 12), 'gone since 2026-03-08 23:00'],
    [
      'one-event',
      TODAY_BEST,
      incidentAt(300),
      'incident, from 2026-03-03 01:05 until 2026-03-03 02:00'
    ],
    ['one-event', TODAY_BEST, incidentAt(1506), 'incident, from 2026-03-07 05:35']
  ])('%s', async (name, levels, edit, words) => {
    const verdict = await verdictOn(steady(levels, WEEK, edit), { ...FOLLOW, sla: 40 })
    expect(verdict).toMatchObject({ action: 'leave', stoppedBy: name, gain: 0, range: [0, 0] })
    expect(verdict.undecided).toBeUndefined()
    expect(verdict.headline).toMatch(/^Leave it: /)
    expect(verdict.headline).toContain(words)
  })

  test.each([spiking, flapping, (row, t) => t % 4 && (row[2] = NaN)])(
    'a check, and the next is advised',
    async (edit) => {
      const verdict = await verdictOn(steady([20, 7, 15], 2 * DAY, edit), { ...FOLLOW, sla: 50 })
      expect(verdict).toMatchObject({ action: 'pin', pin: { choice: { links: BY_E } } })
      expect(verdict.reasons.join()).toContain('Pinning A → C → D would gain more, but')
    }
  )
})

describe('the log cannot tell', () => {
  test('while it is short, and the length that it asks for is enough', async () => {
    const { moreLog, ...verdict } = await verdictOn(steady(C_BEST, 6))
    expect(verdict).toMatchObject({ action: 'leave', undecided: true, stoppedBy: 'evidence' })
    expect((await verdictOn(steady(C_BEST, 6 + moreLog / 300_000))).action).toBe('pin')
  })

  test('while the saving could be chance', async () => {
    const rows = steady(C_BEST, DAY, (row, t) => (row[2] += t % 36 < 18 ? 7 : -7))
    const verdict = await verdictOn(rows, { learners: [{ name: 'static' }] })
    expect(verdict).toMatchObject({ action: 'leave', undecided: true, stoppedBy: 'evidence' })
    expect(verdict.moreLog).toBeGreaterThan(0)
  })

  test('but it can where a doubtful saving has turned into a loss', async () => {
    const swing = (t) => (t > 250 ? 7 : t % 36 < 18 ? 7 : -14)
    const rows = steady(C_BEST, DAY, (row, t) => (row[2] += swing(t)))
    const verdict = await verdictOn(rows, { learners: [{ name: 'static' }] })
    expect(verdict).toMatchObject({ action: 'leave', stoppedBy: 'recent' })
    expect(verdict).not.toHaveProperty('undecided')
  })

  test('while the better route is down', async () => {
    const verdict = await verdictOn(steady(C_BEST, DAY, (row, t) => t > DAY - 3 && (row[2] = DOWN)))
    expect(verdict).toMatchObject({ action: 'leave', undecided: true, stoppedBy: 'flaps' })
    expect(verdict.headline).toContain('down since 2026-03-02 23:50')
  })

  test('where a link is seldom read', async () => {
    const verdict = await verdictOn(steady(C_BEST, DAY, (row, t) => t % 4 && (row[2] = NaN)))
    expect(verdict).toMatchObject({ undecided: true, stoppedBy: 'coverage', probe: ['A-C'] })
  })

  test.each([
    [[2, 3, 4, 5], BY_C],
    [[2, 3, 5], ['E-D']]
  ])('where links %j are unmeasured, and asks for the fewest probes', async (dark, probe) => {
    const rows = steady(C_BEST, DAY, (row) => dark.forEach((link) => (row[link] = NaN)))
    expect(await verdictOn(rows)).toMatchObject({ action: 'leave', undecided: true, probe })
  })

  test('but it can where one other route is measured, or there is none', async () => {
    const oneDark = steady(TODAY_BEST, DAY, (row) => (row[5] = NaN))
    const othersDown = steady(TODAY_BEST, DAY, (row) => row.fill(DOWN, 2))
    for (const rows of [oneDark, othersDown])
      expect(await verdictOn(rows)).not.toHaveProperty('undecided')
  })
})

describe.each([
  { problem: 'path', from: 'A', to: 'D' },
  { problem: 'tree', root: 'A' },
  { problem: 'arborescence', root: 'A' },
  { problem: 'experts' },
  { problem: 'k-set', k: 2 },
  { problem: 'assignment' },
  { problem: 'split', from: 'A', to: 'D', demand: 1e6 }
])('for a $problem', (question) => {
  const topology =
    question.problem === 'assignment'
      ? topologyOf('A>X B>Y A>Y:2 B>X:2 A>Z:3 B>Z:3')
      : { ...DIAMOND, links: DIAMOND.links.map((link) => ({ ...link, capacity: 1e9 })) }
  const asked = { ...FOLLOW, topology, question, settings: { measure: 'plain' } }

  test('noise is left alone', async () => {
    for (const seed of seeds(4))
      expect((await verdictOn(noisy('independent', seed, 100), asked)).action).toBe('leave')
  })

  test('a steady gain is pinned, unless it has ended', async () => {
    const until = (end) => steady([10, 20, 30], 200, (row, t) => t < end && (row[0] += 60))
    expect((await verdictOn(until(200), asked)).action).toBe('pin')
    expect(await verdictOn(until(180), asked)).toMatchObject({
      action: 'leave',
      stoppedBy: 'recent'
    })
  })
})

// No test can see a daily swing in part of a day.
const KINDS_AND_LENGTHS = [
  ...Object.keys(NOISES).map((kind) => [kind, DAY]),
  ['correlated', DAY / 4]
]

test.each(KINDS_AND_LENGTHS)('%s noise of %i intervals is seldom pinned', async (kind, count) => {
  const verdicts = await Promise.all(
    seeds(40).map((seed) => verdictOn(noisy(kind, seed, count), { learners: [{ name: 'static' }] }))
  )
  expect(verdicts.filter(({ action }) => action === 'pin').length).toBeLessThanOrEqual(2)
})

test('a survey of a thousand pairs of noise advises next to nothing', async () => {
  const nodes = seeds(33)
  const ring = nodes.flatMap((i) => [1, 2].map((step) => `n${i}-n${(i + step) % nodes.length}`))
  const topology = topologyOf(ring.join(' '))
  const normal = normals(1)
  const table = await tableOf(
    topology,
    seeds(60).map(() => ring.map(() => Math.exp(normal())))
  )
  const cases = casesOf({ kind: 'pairs', request: requestOf() }, topology, 'step')
  const rows = cases.map((one) => replayCase({ topology, table }, one, null, () => {}))
  expect(rows.filter(({ action }) => action === 'leave').length).toBeGreaterThan(1056 - 3)
  expect(rows[0].request.cases).toBe(1056)
})

describe('a timetable', () => {
  const troubled = (...hours: number[][]) =>
    steady(TODAY_BEST, WEEK, (row, t) => {
      if (hours.some(([from, until]) => t % DAY >= 12 * from && t % DAY < 12 * until)) row[0] += 30
    })
  const slotsOf = ({ timetable }) => timetable?.map(({ from, choice }) => [from, choice.links])

  test("is advised where trouble keeps hours, in the log's zone", async () => {
    const settings = { timeZone: 'Asia/Kolkata' }
    const { result } = await replayDiamond(troubled([18, 23]), { settings })
    const { verdict } = result
    expect(verdict).toMatchObject({ action: 'adapt', changesPerDay: 2 })
    expect(slotsOf(verdict)).toEqual([
      ['04:30', BY_B],
      ['23:30', BY_C]
    ])
    // An evening's 60 intervals save 26 each, of 20 in each interval and 30 more in those.
    expect(verdict.gain).toBeCloseTo((60 * 26) / (DAY * 20 + 60 * 30), 2)
    expect([verdict.week[1][2], verdict.week[1][12]].map(Math.round)).toEqual([50, 20])
    // The log ends at 05:30 there.
    expect(recommendedChoice(result).links).toEqual(BY_B)
  })

  test.each([
    [{ dailyBudget: 2, dwell: 5 * 3_600_000, changeCost: 1 }, 2],
    [{ dailyBudget: 1 }, undefined],
    [{ dwell: 6 * 3_600_000 }, undefined],
    [{ changeCost: 20 }, undefined]
  ])('keeps to the damping %o', async (damping, slots) => {
    const { timetable } = await verdictOn(troubled([18, 23]), { ...FOLLOW, damping })
    expect(timetable?.length).toBe(slots)
  })

  test('has four slots for two peaks', async () => {
    expect(slotsOf(await verdictOn(troubled([7.5, 9], [17, 19.25]), FOLLOW))).toEqual([
      ['07:30', BY_C],
      ['09:00', BY_B],
      ['17:00', BY_C],
      ['19:15', BY_B]
    ])
  })

  test('is not advised once the trouble has ended', async () => {
    const rows = [...troubled([18, 23]).slice(0, 6 * DAY), ...steady(TODAY_BEST, DAY)]
    expect(await verdictOn(rows, FOLLOW)).toMatchObject({ action: 'leave', stoppedBy: 'recent' })
  })

  test('gives way to adapting where most of the trouble keeps no hours', async () => {
    const rows = troubled([18, 20]).map((row, t) => (t % 101 < 30 ? [60, ...row.slice(1)] : row))
    const dearDetours = rows.map((row) => row.map((cost, link) => (link > 1 ? cost + 6 : cost)))
    expect(await verdictOn(dearDetours, FOLLOW)).toMatchObject({ action: 'adapt', timetable: null })
  })
})
