import { explainChange } from '@core/replay/analysis/explain'
import { frontierOf } from '@core/replay/analysis/frontier'
import { viewTrial } from '@core/replay/analysis/viewer'
import { compareRuns } from '@core/replay/scenarios/compare'
import { replayCase } from '@core/replay/scenarios/studies'
import { Environment } from '@core/replay/trials/environment'
import { LearnerReplay } from '@core/replay/trials/learner-replay'
import { computeBaselines } from '@core/replay/trials/replay-whole'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { repeat, replay, requestOf, tableOf, topologyOf, TRIANGLE } from './replay'

const NO_HOLD = { settings: { hold: 0 } }
const DOWN = Infinity
const idle = () => {}
const fail = (id: string) => [{ action: 'fail', target: { kind: 'link', id } }]

describe('a split', () => {
  const topology = topologyOf('S-A A-T:2 S-B B-C B-D C-T D-T')
  for (const link of topology.links) link.capacity = 10
  const split = (routes: number, more = {}) =>
    replay(repeat(2, Array(7).fill(0.1)), {
      topology,
      question: { problem: 'split', from: 'S', to: 'T', demand: 6, routes },
      learners: [{ name: 'static' }],
      settings: { measure: 'utilisation', fraction: 'ratio' },
      ...more
    })
  const queue = (share: number) => 1 / (0.9 - 0.6 * share) - 1 / 0.9

  test.each([1, 2, 3])('is set against ECMP at each hop, with %i candidates', async (routes) => {
    const { result } = await split(routes)
    expect(result.static.cost).toBeCloseTo(2 * (3 * queue(0.5) + 4 * queue(0.25)), 12)
    expect(result.static.stats.worst).toBeCloseTo(0.4, 12)
    expect(result.static.choice.routes?.map(({ share }) => share)).toEqual([0.5, 0.25, 0.25])
  })

  test('is started at those shares', async () => {
    const { result } = await split(3)
    expect(result.learners[0].expectedCost).toBeCloseTo(result.static.cost, 12)
  })

  test('cuts nobody off while the IGP has a route that is no candidate', async () => {
    const first = (await split(1)).played[0][0].split(' ')
    const { result } = await split(1, { edits: fail(first[0]) })
    expect(result).toMatchObject({ cutOff: [], unreachableTrials: 0, unpricedTrials: 2 })
  })
})

describe('metrics', () => {
  const tree = { problem: 'tree', root: 'R' }
  const triangle = (metric: number, reverseMetric: number) => {
    const topology = topologyOf(`R-A:4 R-B:${metric} A-B:4`)
    topology.links[1].reverseMetric = reverseMetric
    return topology
  }
  const today = async (topology, question) =>
    (await replay(repeat(2, [1, 9, 1]), { topology, question })).result

  test('STP counts the port towards the root, and a distribution tree the way from it', async () => {
    const source = { problem: 'arborescence', root: 'R' }
    expect((await today(triangle(100, 4), tree)).static.choice.links).toEqual(['R-A', 'R-B'])
    expect((await today(triangle(4, 9), tree)).static.choice.links).toEqual(['R-A', 'A-B'])
    expect((await today(triangle(100, 4), source)).static.choice.links).toEqual(['R-A', 'A-B'])
  })

  test('the maximum of IS-IS closes one direction to the IGP, and none to STP', async () => {
    const topology = topologyOf('R-A R-B:16777215 A-C')
    topology.links[1].reverseMetric = 1
    const there = await today(topology, { problem: 'path', from: 'A', to: 'B' })
    expect(there.static.stats.unreachable).toBe(2)
    expect(there.learners[0].stats.unreachable).toBe(0)
    expect(there.verdict.headline).toMatch(/^Cannot tell.*no route/)
    expect(there.warnings.join()).toContain('16,777,215')
    expect((await today(topology, { problem: 'path', from: 'B', to: 'A' })).static.cost).toBe(20)
    expect((await today(topology, { problem: 'arborescence', root: 'R' })).static.gain).toBeNull()
    const spanning = await today(topology, { problem: 'tree', root: 'B' })
    expect([spanning.static.cost, spanning.warnings]).toEqual([22, []])
  })

  test('a drained link is used before one that the IGP ignores', async () => {
    const { result } = await replay(repeat(2, [1, 5, 5]), {
      topology: topologyOf('A-C:16777215 A-B B-C'),
      edits: [{ action: 'drain', target: { kind: 'link', id: 'A-B' } }]
    })
    expect(result.static.cost).toBe(20)
  })
})

describe('unmeasured is not down', () => {
  test('a route that is never priced is neither left nor praised', async () => {
    const run = await replay(repeat(20, [NaN, 1, 1]))
    expect(run.result).toMatchObject({
      unreachableTrials: 0,
      unpricedTrials: 20,
      unmeasured: ['A-C'],
      static: { gain: null, choice: { links: ['A-C'] }, stats: { unreachable: 0 } },
      verdict: { action: 'leave', gain: 0, adapt: null }
    })
    expect(run.result.verdict.headline).toMatch(/^Cannot tell.*A-C/)
    expect(frontierOf(run, idle)).toEqual({ hindsight: [], learners: [] })
  })

  test('a change is not advised if only the half that chose it is priced', async () => {
    const { result } = await replay([...repeat(10, [9, 1, 1]), ...repeat(10, [NaN, 1, 1])], NO_HOLD)
    expect(result.verdict.action).toBe('leave')
    expect(result.verdict.headline).toMatch(/^Cannot tell: in 50% of the log .*A-C/)
    expect(result.verdict).toMatchObject({ action: 'leave', undecided: true })
  })

  test('nor where over a third of the log is unpriced', async () => {
    const log = (every: number) =>
      Array.from({ length: 100 }, (_, t) => [t % every === 1 ? NaN : 9, 1, 1])
    const half = (await replay(log(2), NO_HOLD)).result.verdict
    expect(half).toMatchObject({ undecided: true, stoppedBy: 'coverage', probe: ['A-C'] })
    const { verdict } = (await replay(log(4), NO_HOLD)).result
    expect(verdict).toMatchObject({ action: 'pin', gain: expect.closeTo(7 / 9, 12) })
    expect(verdict.reasons.join()).toContain('only the 75 intervals')
  })

  test('silence moves the route where it is said to mean down', async () => {
    const rows = [[1, 2, 2], ...repeat(3, [NaN, 2, 2])]
    const { result } = await replay(rows, { settings: { missing: 'down' } })
    expect(result).toMatchObject({ unpricedTrials: 0, unmeasured: [], static: { cost: 13 } })
  })

  test('every gain is of the intervals in which both sides are priced', async () => {
    const reading = fc.constantFrom(1, 2, 3, 9, NaN, DOWN)
    const logs = fc.array(fc.tuple(reading, reading, fc.constant(1)), { minLength: 4 })
    const property = fc.asyncProperty(logs, async (rest) => {
      const rows = [[4, 1, 1], ...rest]
      const run = await replay(rows, NO_HOLD)
      // A link that was last down stays so until it reports again.
      const isDown = (trial: number, link: number) =>
        rows.findLast((row, t) => t <= trial && !Number.isNaN(row[link]))[link] === DOWN
      const detour = rows.map(([, first, second]) => (first < DOWN ? first + second : NaN))
      const today = rows.map(([direct], t) => (isDown(t, 0) ? detour[t] : direct))
      const priced = [...today.keys()].filter((t) => !Number.isNaN(today[t]))
      const sum = (costs) => priced.reduce((total, t) => total + costs[t], 0)
      const gain = (costs) => expect.closeTo(1 - sum(costs) / sum(today), 12)
      const played = run.played[0].map((links, t) => (links === 'A-C' ? rows[t][0] : detour[t]))
      const best = rows.map(([direct], t) => Math.min(direct || DOWN, detour[t] || DOWN))
      const standIn = today.reduce((all, cost, t) => all + (cost ? 0 : detour[t] || 0), 0)
      const unreachable = rows.filter((_, t) => isDown(t, 0) && isDown(t, 1)).length
      expect(run.result).toMatchObject({
        unreachableTrials: unreachable,
        unpricedTrials: rows.length - unreachable - priced.length,
        static: { cost: sum(today) + standIn, stats: { unreachable } },
        clairvoyant: { gain: gain(best) },
        learners: [{ gain: gain(played), stats: { unreachable } }]
      })
      const frontier = frontierOf(run, idle)
      expect(frontier.learners[0].points[0].gain).toEqual(gain(played))
      expect(frontier.hindsight.at(-1).gain).toEqual(gain(best))
      const regret = run.tracks[0].regret[run.overview.lastPlayable]
      expect(run.result.learners[0].regret).toBeCloseTo(regret, 9)
      expect(run.result.verdict.adapt.gain).toEqual(gain(played))
    })
    await fc.assert(property, { seed: 1, numRuns: 80 })
  })

  test('a pin that falls back on an unpriced route is not priced either', async () => {
    const rows = [...repeat(6, [9, 1, 1, 4, 4]), [NaN, DOWN, 1, 4, 4], [9, 1, 1, 4, 4]]
    const topology = topologyOf('A-C A-B B-C A-D D-C')
    const { result, baselines } = await replay(rows, { topology, ...NO_HOLD })
    expect([...baselines.pinned_cost.subarray(5)]).toEqual([2, NaN, 2])
    expect(result.verdict.pin.gain).toBeCloseTo(7 / 9, 12)
    expect(result.bestFixed.stats.unreachable).toBe(0)
  })

  test('a node behind an unmeasured link is not cut off, and the rest of the tree is compared', async () => {
    const topology = topologyOf('A-B A-C B-C C-D')
    const question = { problem: 'tree', root: 'A' }
    const { result } = await replay(repeat(48, [1, 9, 1, NaN]), { topology, question })
    expect(result).toMatchObject({ cutOff: [], unpricedTrials: 0, verdict: { action: 'pin' } })
    expect(result.verdict.gain).toBeCloseTo(0.8, 12)
    expect(result.warnings.join()).toContain('no measured link led to D')
    const inner = await replay(repeat(8, [1, NaN, 1, 1]), { topology, question })
    expect(inner.result).toMatchObject({ unpricedTrials: 8, unmeasured: ['A-C'] })
  })

  test('a failure whose way round is unmeasured is no outage', async () => {
    const rows = repeat(4, [1, NaN, 1])
    const base = { topology: TRIANGLE, table: await tableOf(TRIANGLE, rows) }
    const request = requestOf()
    const unedited = computeBaselines(new Environment({ ...base, request, scenario: null }), idle)
    const scenario = { name: 'cut', edits: fail('A-C') }
    expect(replayCase(base, { label: 'cut', request, scenario }, unedited, idle)).toMatchObject({
      cutOff: [],
      unreachableTrials: 0,
      unpricedTrials: 4,
      problem: "today's routing uses links that are not measured (A-B)"
    })
  })

  test("a comparison takes today's routing where both runs price it", async () => {
    const rows = [
      [1, NaN, 1, 7, 7],
      [3, 2, 2, 7, 7]
    ]
    const options = { topology: topologyOf('A-C A-B B-C A-D:5 D-C'), ...NO_HOLD }
    const runs = [
      await replay(rows, options),
      await replay(rows, { ...options, edits: fail('A-C') })
    ]
    const { rows: compared, unreachableTrials } = compareRuns(runs[0], runs[1])
    expect(compared.find(({ key }) => key === 'static')).toMatchObject({ before: 3, after: 4 })
    expect(unreachableTrials).toEqual({ before: 0, after: 0 })
  })

  test.each([
    [NaN, 'A-C went unmeasured.', null, 1],
    [DOWN, 'A-C left service.', DOWN, 0]
  ])(
    'the map and the explanation tell a reading of %d apart',
    async (reading, summary, now, share) => {
      const run = await replay(
        [
          [1, 5, 5],
          [reading, 5, 5]
        ],
        NO_HOLD
      )
      const explained = explainChange(run, 0, 1)
      expect(explained.summary).toBe(summary)
      expect(explained.links.find(({ name }) => name === 'A-C').now).toBe(now)
      const learner = new LearnerReplay(run.environment, run.overview, 0)
      learner.skipTo(1)
      const view = viewTrial(learner, null)
      expect([view.readings[0], view.today[0], view.usage[0]]).toEqual([reading, share, 0])
    }
  )
})
