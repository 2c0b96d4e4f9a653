import { LEARNERS } from '@core/learners/table'
import { seededRandom } from '@core/model/random'
import { compareRuns } from '@core/replay/scenarios/compare'
import { casesOf, rankRows, replayCase, sharedRequest } from '@core/replay/scenarios/studies'
import { Environment } from '@core/replay/trials/environment'
import { computeBaselines } from '@core/replay/trials/replay-whole'
import { describe, expect, test } from 'vitest'
import { repeat, replay, requestOf, tableOf, topologyOf } from './replay'

const link = (id: string) => ({ kind: 'link', id })
const STEADY = repeat(10, [1, 2, 3])

describe('a failure window', () => {
  const topology = topologyOf('A-C A-B B-C A-D D-C B-D')
  const random = seededRandom(5)
  const rows = Array.from({ length: 30 }, () => [0.1, ...[1, 2, 3, 4, 5].map(() => 1 + random())])
  const edits = [{ action: 'fail', target: link('A-C'), from: 10, until: 20 }]

  test.each([
    { problem: 'path', from: 'A', to: 'C' },
    { problem: 'tree' },
    { problem: 'arborescence', root: 'A' },
    { problem: 'arborescence', roots: 'one' },
    { problem: 'experts' },
    { problem: 'k-set', k: 2 }
  ])('keeps every learner off the dead link in %j', async (question) => {
    const learners = Object.keys(LEARNERS)
      .filter((name) => LEARNERS[name].problems.includes(question.problem))
      .map((name) => ({ name }))
    const { played, tracks, result } = await replay(rows, { topology, question, learners, edits })
    const uses = (links: string) => links.includes('A-C')
    for (const trials of played) expect(trials.slice(10, 20).filter(uses)).toEqual([])
    expect(played.some((trials) => trials.slice(20).some(uses))).toBe(true)
    // Every other link costs at least 1, so any weight left on the dead one would show.
    for (const { expected_cost } of tracks)
      expect(Math.min(...expected_cost.slice(10, 20))).toBeGreaterThanOrEqual(1)
    expect(result.unreachableTrials).toBe(0)
  })
})

describe('an edit', () => {
  test.each([
    ['fail', { action: 'fail', target: link('A-C') }, 5],
    ['fail one direction', { action: 'fail', target: link('A-C:reverse') }, 1],
    ['drain', { action: 'drain', target: link('A-C') }, 5],
    ['scale', { action: 'scale', target: link('A-C'), factor: 4 }, 4],
    ['add', { action: 'add', target: { kind: 'node', id: 'A' }, amount: 0.5 }, 1.5],
    ['metric', { action: 'metric', target: link('A-C'), metric: 2 }, (1 + 5) / 2],
    ['add-link', { action: 'add-link', source: 'A', target: 'C', cost: 7, metric: 0.5 }, 7],
    ['add-link like', { action: 'add-link', source: 'A', target: 'C', like: 'B-C' }, (1 + 3) / 2]
  ])("%s moves today's cost in its window only", async (_, edit, cost) => {
    const { baselines } = await replay(STEADY, { edits: [{ ...edit, from: 4, until: 6 }] })
    expect([...baselines.static_cost]).toEqual([1, 1, 1, 1, cost, cost, 1, 1, 1, 1])
  })

  test('that drains the only way keeps using it', async () => {
    const edits = [
      { action: 'drain', target: link('A-C') },
      { action: 'fail', target: link('A-B') }
    ]
    expect((await replay(STEADY, { edits })).result.static.cost).toBe(10)
  })

  test('that drains every way keeps the route of least metric, whatever its first link', async () => {
    const topology = topologyOf('A-C:3 A-B:1 B-C:10')
    const edits = [{ action: 'drain', target: { kind: 'node', id: 'A' } }]
    expect((await replay(STEADY, { topology, edits })).result.static.cost).toBe(10)
  })

  test('that changes a metric moves the traffic among drained links', async () => {
    const edits = [
      { action: 'drain', target: { kind: 'node', id: 'A' } },
      { action: 'metric', target: link('A-C'), metric: 9, from: 4, until: 6 }
    ]
    const { baselines } = await replay(STEADY, { edits })
    expect([...baselines.static_cost]).toEqual([1, 1, 1, 1, 5, 5, 1, 1, 1, 1])
  })

  test('that cuts a node off leaves a tree over the rest', async () => {
    const edits = [{ action: 'fail', target: { kind: 'node', id: 'B' }, from: 5 }]
    const { result, baselines } = await replay(STEADY, { question: { problem: 'tree' }, edits })
    expect(result.cutOff).toEqual(['B'])
    expect([...baselines.clairvoyant_cost.slice(4, 6)]).toEqual([1 + 2, 1])
  })
})

test('a comparison gives the cost in the window and the time to recover', async () => {
  const edits = [{ action: 'scale', target: link('A-C'), factor: 9, from: 4, until: 8 }]
  const { rows, window } = compareRuns(await replay(STEADY), await replay(STEADY, { edits }))
  expect(window).toEqual({ from: 4, until: 8 })
  expect(rows[0]).toMatchObject({ before: 1, after: (9 + 3 * 5) / 4, recovery: 1 })
  expect(rows[1]).toMatchObject({ key: 'static', before: 1, after: 9 })
})

test('one good interval at the end of the window is no recovery', async () => {
  const edits = [{ action: 'scale', target: link('A-C'), factor: 9, from: 4, until: 8 }]
  const damping = { lag: 2 }
  const runs = [await replay(STEADY, { damping }), await replay(STEADY, { damping, edits })]
  expect(compareRuns(runs[0], runs[1]).rows[0]).toMatchObject({
    after: (3 * 9 + 5) / 4,
    recovery: null
  })
})

describe('a study', () => {
  async function ranked(topology, rows, study) {
    const base = { topology, table: await tableOf(topology, rows) }
    const request = sharedRequest(study)
    const shared =
      request && computeBaselines(new Environment({ ...base, request, scenario: null }), () => {})
    const cases = casesOf(study, topology, 'step')
    return rankRows(
      study.kind,
      cases.map((one) => replayCase(base, one, shared, () => {}))
    )
  }

  test('ranks failures: those that cut off, then by their cost', async () => {
    // Today's route is A X B C at 3. Without X-B it goes by Y at 10; without B-C, by Z at 6.
    const topology = topologyOf('A-X X-B B-C X-Y Y-B B-Z Z-C')
    topology.links[1].srlgs = topology.links[2].srlgs = ['duct']
    const rows = repeat(4, [1, 1, 1, 4, 4, 2, 2])
    const all = await ranked(topology, rows, { kind: 'failures', request: requestOf() })
    expect(all.slice(0, 8).map(({ label, staticCost }) => [label, staticCost])).toEqual([
      ...['link A-X', 'node A', 'node X', 'node B', 'node C'].map((label) => [label, null]),
      ['SRLG duct', 13],
      ['link X-B', 10],
      ['link B-C', 6]
    ])
    expect(all[6].impact).toBeCloseTo(10 / 3 - 1, 12)
    expect(all.slice(8).map(({ impact }) => impact)).toEqual([0, 0, 0, 0, 0, 0])
  })

  test("charges a failure with none of the log's own outages", async () => {
    const rows = [...repeat(4, [1, 1, 1, 1]), ...repeat(4, [1, 1, 1, Infinity])]
    const study = {
      kind: 'failures',
      request: requestOf({ question: { problem: 'tree' } }),
      until: 6
    }
    const all = await ranked(topologyOf('A-C A-B B-C C-D'), rows, study)
    const cutOff = (label) => all.find((row) => row.label === label).cutOff
    expect(['link A-B', 'link C-D', 'node B'].map(cutOff)).toEqual([[], ['D'], ['B']])
  })

  test('puts a rise from a cost of 0 above no rise', async () => {
    const study = { kind: 'failures', request: requestOf() }
    const all = await ranked(topologyOf('A-B B-C A-C'), repeat(2, [1, 1, 0]), study)
    expect(all[2]).toMatchObject({ label: 'link A-C', impact: null, staticCost: 2 })
  })

  test('fails two opposite one-way links together', () => {
    const cases = casesOf(
      { kind: 'failures', request: requestOf() },
      topologyOf('A>C A>B C>A'),
      'step'
    )
    expect(cases.slice(0, 3).map(({ label }) => label)).toEqual([
      'link A>C and C>A',
      'link A>B',
      'node A'
    ])
  })

  test('ranks pairs by gain, with those that have no route last', async () => {
    const topology = topologyOf('A>C A>B B>C')
    const all = await ranked(topology, repeat(10, [10, 1, 1]), {
      kind: 'pairs',
      request: requestOf()
    })
    expect(all[0].label).toBe('A → C')
    expect(all[0].gain).toBeCloseTo(1 - (10 + 9 * 2) / 100, 12)
    expect(all.map(({ problem }) => problem !== null)).toEqual([
      false,
      false,
      false,
      true,
      true,
      true
    ])
  })

  test('ranks settings by gain', async () => {
    const study = { kind: 'settings', request: requestOf(), values: { lag: [3, 0, 1] } }
    const all = await ranked(topologyOf('A-C A-B B-C'), repeat(10, [10, 1, 1]), study)
    expect(all.map(({ label }) => label)).toEqual(['lag 0', 'lag 1', 'lag 3'])
    expect(all[2].learnerCost).toBeCloseTo((4 * 10 + 6 * 2) / 10, 12)
  })
})
