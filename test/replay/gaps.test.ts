import { assessQuality } from '@core/replay/costs/quality'
import { describe, expect, test } from 'vitest'
import { flatCells } from './layers'
import { repeat, replay, tableOf, topologyOf, TRIANGLE } from './replay'

const MINUTE = 60_000
const direct = (played: string[]) => played.map((links) => Number(links === 'A-C'))

describe('missing, zero and down', () => {
  const rows = [[1, 5, 5], ...repeat(4, [NaN, 5, 5]), [1, 5, 5]]

  test('a missing reading is held for the stated time, and then the link is out', async () => {
    const { played, result } = await replay(rows, { settings: { hold: 2 } })
    expect(direct(played[0])).toEqual([1, 1, 1, 0, 0, 1])
    expect(result.learners[0].filledShare).toBeCloseTo(2 / 24, 12)
  })

  test('a missing row can mean down', async () => {
    const { played } = await replay(rows, { settings: { missing: 'down' } })
    expect(direct(played[0])).toEqual([1, 0, 0, 0, 0, 1])
  })

  test('and then an interval without any row is unreachable', async () => {
    const times = [0, 1, 2, 6].map((minutes) => minutes * MINUTE)
    const { result } = await replay(repeat(4, [1, 5, 5]), { settings: { times, missing: 'down' } })
    expect(result).toMatchObject({ trials: 7, unreachableTrials: 3 })
  })

  test('a link that is polled less often stays in service between its polls, once they show a rhythm', async () => {
    const slow = Array.from({ length: 90 }, (_, t) => [t % 15 ? NaN : 1, 5, 5])
    const unused = direct((await replay(slow)).played[0]).flatMap((used, t) => (used ? [] : t))
    expect(unused).toEqual([13, 14, 28, 29, 43, 44])
  })

  test('a link is not played before its first reading', async () => {
    const { played } = await replay([...repeat(2, [NaN, 5, 5]), ...repeat(2, [1, 5, 5])])
    expect(direct(played[0]).slice(0, 2)).toEqual([0, 0])
    expect(played[0][3]).toBe('A-C')
  })

  test('nor is a one-way link, though the whole log was scanned first', async () => {
    const topology = topologyOf('A>C A>B B>C')
    const { baselines } = await replay([[NaN, 5, 5], ...repeat(5, [1, 5, 5])], { topology })
    expect([...baselines.clairvoyant_cost]).toEqual([10, 1, 1, 1, 1, 1])
  })

  test('links that appear late can make Expanded Hedge approximate, and a warning says so', async () => {
    // 16 slots by 16 items are beyond the exact recursion; at first only the diagonal reports.
    const pairs = Array.from({ length: 256 }, (_, link) => [link >> 4, link & 15])
    const topology = topologyOf(pairs.map(([slot, item]) => `s${slot}>i${item}`).join(' '))
    const rows = [pairs.map(([slot, item]) => (slot === item ? 1 : NaN)), pairs.map(() => 1)]
    const request = { question: { problem: 'assignment' }, learners: [{ name: 'expanded-hedge' }] }
    const { result } = await replay(rows, { topology, ...request })
    expect(result.warnings.join()).toMatch(/expanded-hedge is approximate/)
  })

  test('a zero is free in a plain log, and a failed probe in a log of latency', async () => {
    const log = [
      [8, 5, 5],
      [0, 5, 5]
    ]
    expect((await replay(log)).result.static.cost).toBe(8)
    expect((await replay(log, { settings: { measure: 'latency' } })).result.static.cost).toBe(16)
  })

  test('a free root may change with the links that work', async () => {
    // Three intervals have one tree each, and no root reaches all nodes when all links count.
    const rows = [
      [1, Infinity, Infinity],
      [Infinity, 2, Infinity],
      [Infinity, Infinity, 4],
      [Infinity, Infinity, Infinity]
    ]
    const question = { problem: 'arborescence', roots: 'one' }
    const topology = topologyOf('A>C B>C D>C')
    const { result } = await replay(rows, { topology, question })
    expect([result.bestFixed.cost, result.clairvoyant.cost]).toEqual([7, 7])
    expect(result.unreachableTrials).toBe(1)
  })

  test('a free root serves as many nodes as any root can', async () => {
    // With the links into A and D down, neither reaches the other; A reaches B and C, D only C.
    const topology = topologyOf('A>B B>A B>C C>D D>C')
    const rows = [
      [1, 2, 4, 8, 16],
      [1, Infinity, 4, Infinity, 16]
    ]
    const question = { problem: 'arborescence', roots: 'one' }
    const { baselines, result } = await replay(rows, { topology, question })
    expect([...baselines.clairvoyant_cost]).toEqual([1 + 4 + 8, 1 + 4])
    expect(result.cutOff).toEqual(['D'])
  })

  test('a tree outlives its first node, unless that is the stated root', async () => {
    const topology = topologyOf('A-B B-C C-D')
    const rows = [
      [1, 2, 4],
      [Infinity, 2, 4]
    ]
    const { result } = await replay(rows, { topology, question: { problem: 'tree' } })
    expect(result).toMatchObject({ unreachableTrials: 0, cutOff: ['A'], static: { cost: 7 + 6 } })
    const rooted = await replay(rows, { topology, question: { problem: 'tree', root: 'A' } })
    expect(rooted.result.unreachableTrials).toBe(1)
  })

  test('but it never moves to a part that the topology leaves out', async () => {
    const topology = topologyOf('X-Y A-B B-C')
    const rows = [
      [1, 2, 4],
      [1, Infinity, Infinity]
    ]
    const { result } = await replay(rows, { topology, question: { problem: 'tree' } })
    expect(result).toMatchObject({ unreachableTrials: 1, static: { cost: 6 } })
  })

  test('trials without a route are counted apart for everyone', async () => {
    const { result } = await replay([
      [1, 5, 5],
      [Infinity, Infinity, 5],
      [1, 5, 5]
    ])
    expect(result).toMatchObject({ trials: 3, unreachableTrials: 1, cutOff: ['C'] })
    for (const { stats } of [
      result.static,
      result.bestFixed,
      result.clairvoyant,
      ...result.learners
    ])
      expect(stats).toMatchObject({ unreachable: 1, mean: 1 })
  })
})

describe('intervals', () => {
  test('give each jittered poll one of its own', async () => {
    const jitter = [0, 4, -3, 2, -5, 1, 0, -2]
    const times = jitter.map((seconds, t) => (t + 1) * 5 * MINUTE + seconds * 1000)
    const table = await tableOf(
      TRIANGLE,
      times.map((_, t) => [t, 1, 1]),
      { times }
    )
    expect([...table.times]).toEqual(jitter.map((_, t) => (t + 1) * 5 * MINUTE))
  })

  test('average what falls in them, in whatever order it comes', async () => {
    const times = [11, 0, 5, 12].map((minutes) => minutes * MINUTE)
    const rows = [7, 1, 3, 9].map((cost) => [cost, 1, 1])
    const { layers } = await tableOf(TRIANGLE, rows, { times, interval: 10 * MINUTE })
    expect(flatCells(layers[0])).toEqual([2, 1, 1, 8, 1, 1])
  })
})

test('quality counts gaps and zeros for each link', async () => {
  const readings = [1, NaN, NaN, 0, NaN, 2, 3, 4]
  const table = await tableOf(
    TRIANGLE,
    readings.map((value, t) => [value, t + 1, NaN])
  )
  const [first, second] = assessQuality(TRIANGLE, table, []).links
  expect(first).toMatchObject({ coverage: 5 / 8, gaps: 2, longestGap: 2, zeros: 1 })
  expect(second).toMatchObject({ coverage: 1, gaps: 0, zeros: 0, stuck: false })
})
