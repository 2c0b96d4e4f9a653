import { summarise } from '@core/replay/analysis/summary'
import { compareRuns } from '@core/replay/scenarios/compare'
import { describeOutages } from '@core/replay/scenarios/comparison-text'
import { isolatedBy } from '@core/replay/scenarios/isolation'
import { describe, expect, test } from 'vitest'
import { repeat, replay, topologyOf } from './replay'

const fail = (id, window = {}, kind = 'link') => ({
  action: 'fail',
  target: { kind, id },
  ...window
})
/** The direct link reads 1, 1, 9, 9, 1, 1 and so on. The detour costs 5. */
const FLAPPING = Array.from({ length: 12 }, (_, trial) => [trial % 4 < 2 ? 1 : 9, 2, 3])

test.each([
  [{ question: { problem: 'path', from: 'A', to: 'B' } }, /Route from A to C; Route from A to B/],
  [{ question: { problem: 'path', from: 'C', to: 'A' } }, /different questions/],
  [{ question: { problem: 'tree' } }, /different questions/],
  [{ settings: { measure: 'loss', fraction: 'percent' } }, /measure different things/]
])('runs that are no rivals are not compared: %j', async (request, message) => {
  const runs = [await replay(FLAPPING), await replay(FLAPPING, request)]
  expect(() => compareRuns(runs[0], runs[1])).toThrow(message)
})

test('a comparison gives changes, dwell and time outside one SLA for both runs', async () => {
  const question = { problem: 'path', from: 'a', to: 'c' }
  const damped = await replay(FLAPPING, { question, damping: { dwell: 6 }, sla: 4 })
  const { rows, sla, differences } = compareRuns(await replay(FLAPPING, { sla: 100 }), damped)
  // Undamped, it changes at 3, 5, 7, 9 and 11, and pays 1 only at 0, 1, 5 and 9. Damped, it changes at 7.
  expect(rows[0].stats).toEqual({
    before: { changes: 5, forcedChanges: 0, shortestDwell: 2, outsideSla: 8 },
    after: { changes: 1, forcedChanges: 0, shortestDwell: null, outsideSla: 8 }
  })
  expect(sla).toBe(4)
  expect(differences.after).toContain('a dwell of at least 6 steps; SLA 4')
})

test("a scenario's changes are counted in its window", async () => {
  const edits = [fail('A-C', { from: 4, until: 8 })]
  const { rows } = compareRuns(await replay(FLAPPING), await replay(FLAPPING, { edits }))
  expect(rows[0].stats).toMatchObject({ before: { changes: 2 }, after: { changes: 0 } })
})

describe('a node that is cut off is named', () => {
  const topology = topologyOf('A-C A-B B-C B-D')
  async function outages(rows, edits, request = {}) {
    const [one, other] = [
      await replay(rows, { topology, ...request }),
      await replay(rows, { topology, edits, ...request })
    ]
    return describeOutages(compareRuns(one, other) as never, other.result.period)
  }

  test('if the route does not need it', async () => {
    expect(await outages(repeat(4, [1, 1, 1, 1]), [fail('B-D')])).toEqual([
      'Cut off from the rest of the network by the edits: D.'
    ])
    expect(await outages(repeat(4, [1, 1, 1, 1]), [fail('A-B')])).toEqual([])
  })

  test('if the log cuts it off as well', async () => {
    const rows = [
      [1, 1, 1, 1],
      [1, 1, 1, Infinity]
    ]
    expect(await outages(rows, [fail('A-B')], { question: { problem: 'tree' } })).toEqual([
      'Cut off at times in the baseline too: D.'
    ])
  })

  test('if it takes both an edit and an outage of the log, at one time', async () => {
    const rows = repeat(4, [1, 1, 1, 1]).with(2, [Infinity, 1, 1, 1])
    const question = { problem: 'path', from: 'A', to: 'D' }
    expect(await outages(rows, [fail('B-C')], { question })).toEqual([
      'Cut off from the rest of the network by the edits: C.'
    ])
    expect(await outages(rows, [fail('B-C', { until: 2 })], { question })).toEqual([])
  })

  test('but is not blamed on the edits if the log alone cuts it off', async () => {
    const rows = repeat(4, [1, 1, 1, 1]).with(2, [1, 1, 1, Infinity])
    expect(await outages(rows, [fail('A-B')])).toEqual([])
  })

  test('only if its links are all gone at once', async () => {
    const { setup } = (await replay(repeat(8, [1, 1, 1, 1]), { topology })).environment
    const isolated = (edits) => isolatedBy({ ...setup, scenario: { name: '', edits } })
    const spare = { action: 'add-link', source: 'D', target: 'A', cost: 1 }
    expect(isolated([fail('A-C', { until: 2 }), fail('A-B', { from: 2 })])).toEqual([])
    expect(isolated([fail('A-C', { until: 3 }), fail('A-B', { from: 2 })])).toEqual(['A'])
    expect(isolated([fail('B', {}, 'node')])).toEqual(['B', 'D'])
    expect(isolated([fail('B-D:reverse')])).toEqual(['D'])
    expect(isolated([fail('B-D'), spare])).toEqual([])
    expect(isolated([fail('B-D'), { ...spare, until: 5 }])).toEqual(['D'])
  })
})

test('no verdict is given over totals that overflow, and a spike gives no absurd share', async () => {
  for (const cost of [1e308, Infinity, NaN]) {
    const replayed = await replay(FLAPPING)
    replayed.baselines.clairvoyant_cost.fill(cost, 10)
    expect(() => summarise(replayed)).toThrow('there can be no verdict')
  }
  const rows = [
    [9, 1, 1],
    [9, 1, 1],
    [1e-9, 1e12, 1],
    [1e-9, 1, 1]
  ]
  const { verdict } = (await replay(rows)).result
  expect(verdict.reasons[0]).toContain('costs over 1,000 times as much')
})
