import { costChart } from '@core/replay/analysis/charts'
import { explainChange } from '@core/replay/analysis/explain'
import { trialRows } from '@core/replay/analysis/trial-rows'
import { viewTrial } from '@core/replay/analysis/viewer'
import { measureTables } from '@core/replay/limits/tables'
import { compareRuns } from '@core/replay/scenarios/compare'
import { comparisonColumns } from '@core/replay/scenarios/comparison-text'
import { rankRows, replayCase } from '@core/replay/scenarios/studies'
import { Environment } from '@core/replay/trials/environment'
import { LearnerReplay } from '@core/replay/trials/learner-replay'
import { describe, expect, it } from 'vitest'
import { topologyOf } from '../replay'
import { by, DIAMOND, LATENCY, replayMeasured } from './measured'

const [BY_B, BY_C, BY_E] = ['B', 'C', 'E'].map((via) => [`A-${via}`, `${via}-D`])
const limits = { loss: 1 }
const withLoss = (loss, trials = 576, asked = {}) =>
  replayMeasured(trials, { latency: LATENCY, loss }, { limits, ...asked })
const lossyC = () => by(0, 4, 0.1)

describe('what is deployed', () => {
  const fromTen = (t) => by(0, t >= 10 && t < 20 ? 4 : 0, 0)

  it('leaves a route once its loss is known, and returns after it', async () => {
    const run = await withLoss(fromTen, 30)
    expect([10, 11, 20, 21].map((t) => run.played[t])).toEqual([BY_C, BY_E, BY_E, BY_C])
    expect(explainChange(run, 0, 11).summary).toBe(
      'The old choice read 4%, which broke the limit of 1% on loss.'
    )
  })

  it('stays off a route that keeps breaking a limit', async () => {
    const { result } = await withLoss((t) => by(0, t % 2 ? 4 : 0, 0), 100)
    expect(result.learners[0].last).toEqual(BY_E)
    expect(result.learners[0].measures.loss.outside).toBeLessThan(5)
  })

  it('waits for readings that arrive late', async () => {
    const { played } = await withLoss(fromTen, 30, { damping: { lag: 3 } })
    expect([played[13], played[14]]).toEqual([BY_C, BY_E])
  })

  it('is not held on a broken limit by damping, which still delays the return', async () => {
    const { played } = await withLoss((t) => by(0, t === 10 ? 4 : 0, 0), 30, {
      damping: { dwell: 10 }
    })
    expect([played[10], played[11], played[20]]).toEqual([BY_C, BY_E, BY_E])
  })

  it('follows the costs while it stands in for the learner', async () => {
    const latency = (t) => by(39, 15, t < 20 ? 29 : 60, 1)
    const { played, result } = await replayMeasured(40, { latency, loss: lossyC }, { limits })
    expect([played[19], played[39]]).toEqual([BY_E, BY_B])
    expect(result.learners[0].changes).toBe(2)
  })

  it('leaves the expected cost, regret, bound and best fixed choice as they were', async () => {
    const learners = [{ name: 'component-hedge' }]
    const [limited, free] = await Promise.all(
      [limits, undefined].map((own) => withLoss(lossyC, 60, { learners, limits: own }))
    )
    for (const column of ['expected_cost', 'regret', 'bound'])
      expect(limited.tracks[0][column]).toEqual(free.tracks[0][column])
    expect(limited.result.bestFixed.links).toEqual(BY_C)
    expect(limited.played.slice(1)).not.toContainEqual(BY_C)
  })

  it('resumes from any checkpoint, and knows the newest reading for the next choice', async () => {
    const latency = (t) => by(39, 15, 25 + (t % 16) * 2, 1)
    const loss = (t) => by(0, t < 30 || t === 39 ? 4 : 0, 0)
    const { environment, overview, tracks } = await replayMeasured(
      40,
      { latency, loss },
      { limits }
    )
    const costs = []
    let replay = new LearnerReplay(new Environment(environment.setup), overview, 0)
    while (replay.trial < 40) {
      costs.push(...replay.advance(3, () => false).track.cost)
      replay = new LearnerReplay(
        new Environment(environment.setup),
        overview,
        0,
        replay.checkpoint()
      )
    }
    expect(costs).toEqual([...tracks[0].cost])
    expect(costs.at(-1)).toBe(16)
    expect(environment.problem.describe(replay.next()).links).not.toEqual(BY_C)
  })

  it('does not take a link without a reading to keep the limit', async () => {
    const { played, result } = await withLoss(() => by(0, NaN, 0), 40)
    expect(played.at(-1)).toEqual(BY_E)
    expect(result.verdict.pin.choice.links).toEqual(BY_E)
    expect(result.bestFixed.measures.loss).toMatchObject({ mean: null, outside: 0, unknown: 40 })
    expect(result.warnings.join()).toContain('no readings of loss for A-C')
  })

  it('says that a new link with only a cost keeps no limit on another measure', async () => {
    const edits = [{ action: 'add-link', id: 'new', source: 'A', target: 'D', cost: 1 }]
    const { played, result } = await withLoss(lossyC, 10, { edits })
    expect(played.at(-1)).toEqual(BY_E)
    expect(result.warnings.join()).toContain(
      'A link that is added with a fixed cost has no reading of loss'
    )
  })

  it('refuses limits that cannot act', async () => {
    await expect(withLoss(lossyC, 4, { draws: 'none' })).rejects.toThrow('need a draw')
    await expect(withLoss(lossyC, 4, { limits: { utilisation: 80 } })).rejects.toThrow(
      'no readings of it; it has latency, loss'
    )
  })
})

describe('the verdict under limits', () => {
  it('pins the cheapest route that keeps them, and names what stopped the cheapest', async () => {
    const { verdict } = (await withLoss(lossyC)).result
    expect(verdict).toMatchObject({ action: 'pin', pin: { choice: { links: BY_E }, exact: true } })
    expect(verdict.reasons).toContain(
      "Pinning A → C → D would gain more, but it is outside the limit of 1% on loss in 576 of 576 intervals of the whole log; today's routing is outside it in none."
    )
  })

  it('does not pin a link that is full three hours a day', async () => {
    const utilisation = (t) => by(30, t % 288 < 36 ? 95 : 30, 30)
    const { result } = await replayMeasured(
      576,
      { latency: LATENCY, utilisation },
      { limits: { utilisation: 80 } }
    )
    expect(result.verdict.pin.choice.links).toEqual(BY_E)
  })

  it('adds roots to a long distribution tree until it keeps a limit', async () => {
    const topology = topologyOf(Array.from({ length: 29 }, (_, i) => `n${i}-n${i + 1}`).join(' '))
    const question = { problem: 'arborescence', roots: 'any', rootCost: 100 }
    const latency = () => topology.links.map(() => 10)
    const asked = { topology, question, limits: { latency: 25 } }
    const { verdict } = (await replayMeasured(4, { latency }, asked)).result
    expect(verdict.pin).toMatchObject({ keepsLimits: true, measures: { latency: { worst: 20 } } })
    expect(verdict.pin.choice.roots.length).toBeLessThanOrEqual(11)
  })

  it('forgives a single spike', async () => {
    const { verdict } = (await withLoss((t) => by(0, t === 50 ? 4 : 0, 0))).result
    expect(verdict).toMatchObject({ action: 'pin', pin: { choice: { links: BY_C } } })
  })

  it('advises neither a pin nor adapting that breaks them later', async () => {
    const bursts = (t) => (t >= 288 && t % 30 < 3 ? 1.05 : 0)
    const run = await withLoss((t) => by(0, bursts(t), bursts(t)))
    expect(run.result.verdict).toMatchObject({ action: 'leave', pin: { keepsLimits: true } })
    expect(run.result.verdict.headline).toContain('is outside the limit of 1% on loss')
    const { topology, table, request } = run.environment.setup
    const row = replayCase({ topology, table }, { request, scenario: null }, null, () => {})
    expect(row).toMatchObject({ action: 'leave', limitNote: 'stopped by the limit on loss' })
  })

  it("advises a dearer route where today's breaks a limit", async () => {
    const latency = () => by(19, 15, 29, 1)
    const { result } = await replayMeasured(576, { latency, loss: () => by(3, 4, 0) }, { limits })
    expect(result.verdict).toMatchObject({ action: 'pin', gain: -0.5 })
    expect(result.verdict.headline).toBe(
      "Pin this route: A → E → D. Today's routing is outside the limit of 1% on loss in 576 of 576 intervals of the whole log. This change stays within that limit. Compared with today's routing, it costs 50% more in latency (range 50% to 50%) from step 288 until step 576."
    )
  })

  it('ranks a pair that must change above one that only could', () => {
    const rows = [
      { label: 'cheaper', action: 'pin', gain: 0.3 },
      { label: 'blocked', action: 'leave', gain: 0, limitNote: 'stopped' },
      { label: 'broken', action: 'pin', gain: -0.1, limitNote: 'breaks' }
    ]
    expect(rankRows('pairs', rows).map(({ label }) => label)).toEqual([
      'broken',
      'cheaper',
      'blocked'
    ])
  })

  it('does not advise a learner whose readings come too late to keep them', async () => {
    const learners = [{ name: 'component-hedge' }]
    const run = await withLoss(() => by(0, 4, 4), 100, { learners, damping: { lag: 15 } })
    expect(run.result.learners[0].measures.loss.outside).toBeGreaterThan(1)
    expect(run.result.verdict.candidates.at(-1).checks).toContainEqual(
      expect.objectContaining({ name: 'sla', passed: false })
    )
  })

  it('does not pay for a detour round a fault that has been repaired', async () => {
    const latency = () => by(19, 25, 29, 1)
    const loss = (t) => by(t < 100 ? 3 : 0, 0, 0)
    const { result } = await replayMeasured(576, { latency, loss }, { limits })
    expect(result.verdict.action).toBe('leave')
  })

  it('advises adapting where only that keeps a limit', async () => {
    const loss = (t) => (t % 72 < 36 ? by(3, 3, 0) : by(0, 3, 3))
    const { verdict } = (await withLoss(loss)).result
    expect(verdict).toMatchObject({ action: 'adapt', pin: { keepsLimits: false } })
    // A learner sees each episode only after its first interval.
    expect(verdict.headline).toContain('This change nearly always stays within that limit')
    expect(verdict.reasons).toContain(
      'No route stays within the limits in the first half of the log.'
    )
  })

  it('says so where the advised route is outside a limit too', async () => {
    const { verdict } = (await withLoss(() => by(3, 3, 3))).result
    expect(verdict).toMatchObject({ action: 'pin', limitNote: 'stays outside the limit on loss' })
  })

  it("does not let today's unknown loss excuse a known one", async () => {
    const { verdict } = (await withLoss(() => by(NaN, 3, 3))).result
    expect(verdict.action).toBe('leave')
  })
})

describe('figures in every measure', () => {
  it('are in percent where the log writes ratios, and equal to a limit keep it', async () => {
    const { result } = await withLoss(() => by(0, 0.04, 0.01), 10, { units: { latency: 'ms' } })
    expect(result.measures[1]).toEqual({ measure: 'loss', unit: '%', limit: 1 })
    expect(result.verdict.pin.choice.links).toEqual(BY_E)
    expect(result.bestFixed.measures.loss.mean).toBeCloseTo(4, 12)
  })

  it('are of the worst of equal-cost routes', async () => {
    const topology = topologyOf('A-B B-D A-C C-D A-E:3 E-D:3')
    const { result } = await withLoss(lossyC, 10, { topology })
    expect(result.static.stats.mean).toBe(28)
    expect(result.static.measures).toMatchObject({ latency: { mean: 40 }, loss: { outside: 10 } })
  })

  it("count a split's own load, and keep it off a slow route", async () => {
    const topology = { ...DIAMOND, links: DIAMOND.links.map((one) => ({ ...one, capacity: 100 })) }
    const { result } = await replayMeasured(
      20,
      { utilisation: () => by(50, 10, 10, 10), latency: () => by(20, 20, 90, 1) },
      {
        topology,
        question: { problem: 'split', from: 'A', to: 'D', demand: 60 },
        learners: [{ name: 'metagrad' }],
        limits: { latency: 50, utilisation: 61 }
      }
    )
    expect(result.static.measures.utilisation.worst).toBeCloseTo(110, 9)
    expect(result.verdict.pin.choice.links).toEqual([...BY_B, ...BY_C])
    expect(result.verdict.pin.measures.utilisation.outside).toBe(0)
    expect(result.learners[0].measures.latency.outside).toBeLessThanOrEqual(1)
  })

  it('reach the tables, the chart, the map, the rows and a comparison', async () => {
    const run = await withLoss(lossyC, 10)
    const [, loss] = measureTables(run.result)
    expect(loss.rows.find(([label]) => label === 'Best fixed').join()).toBe(
      'Best fixed,4%,4%,4%,10 steps,none'
    )
    expect(costChart(run, 'loss').lines[0].values[5]).toBeCloseTo(0.1, 12)
    const view = viewTrial(
      new LearnerReplay(run.environment, run.overview, 0),
      run.overview.bestFixed
    )
    expect(view.measures[0]).toMatchObject({ measure: 'latency', figure: 16, today: 40 })
    expect(view.measures[1].readings[4]).toBe(4)
    const [head, , second] = trialRows(run, () => {})
    expect(second[head.indexOf('pinned_latency (ms)')]).toBe(30)

    const comparison = compareRuns(await withLoss(lossyC, 10, { limits: undefined }), run)
    const column = comparisonColumns(comparison, run.result.period).at(-1)
    expect([column.title, column.cell(comparison.rows[0])]).toEqual([
      'Outside loss limit',
      '9 steps → none'
    ])
  })

  it('are left out of a run with one measure and no limit', async () => {
    const { result, tracks } = await replayMeasured(4, { latency: LATENCY })
    expect(JSON.stringify([result, Object.keys(tracks[0])])).not.toMatch(/measures|figure:/)
  })
})
