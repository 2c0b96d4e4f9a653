import { describe, expect, test } from 'vitest'
import { repeat, replay, topologyOf } from './replay'

const DIRECT_IS_CHEAP = [2, 5, 5]
const DETOUR_IS_CHEAP = [10, 1, 1]

describe('the scores', () => {
  test('give percentiles by nearest rank, and the time outside an SLA', async () => {
    const rows = Array.from({ length: 100 }, (_, t) => [t + 1, 500, 500])
    const { result } = await replay(rows, { sla: 90 })
    expect(result.static.stats).toMatchObject({
      ...{ mean: 50.5, p95: 95, p99: 99, worst: 100, worstTime: 99, outsideSla: 10 }
    })
  })

  test("split today's routing equally at each hop", async () => {
    // Half goes by B; the other half goes by D and splits again.
    const topology = topologyOf('A>B:1 B>C:2 A>D:1 D>C:2 D>E:1 E>C:1')
    const { result } = await replay([[1, 2, 4, 8, 16, 32]], { topology })
    expect(result.static.cost).toBeCloseTo((1 + 2) / 2 + 4 / 2 + 8 / 4 + (16 + 32) / 4, 12)
  })

  test('compound loss along a route, and come back as a loss', async () => {
    const { result } = await replay(repeat(2, [50, 10, 20]), { settings: { measure: 'loss' } })
    expect(result.bestFixed.stats.mean).toBeCloseTo(100 * (1 - 0.9 * 0.8), 9)
  })

  test('count changes a day over the time that passed', async () => {
    const times = Array.from({ length: 24 }, (_, hour) => hour * 3_600_000)
    const rows = times.map((_, hour) => (hour < 12 ? DIRECT_IS_CHEAP : DETOUR_IS_CHEAP))
    const { result } = await replay(rows, { settings: { times, interval: 600_000 } })
    expect(result.learners[0].stats.changesPerDay).toBeCloseTo(1, 1)
  })

  test('weigh the busiest link by its chance where nothing is drawn', async () => {
    const { result } = await replay([[10, 20, 60]], {
      ...{ question: { problem: 'experts' }, learners: [{ name: 'component-hedge' }] },
      ...{ draws: 'none', settings: { measure: 'utilisation' } }
    })
    expect(result.learners[0].stats.mean).toBeCloseTo(30, 9)
  })

  test('are not clipped by the scale, though the bound is withheld', async () => {
    const learners = [{ name: 'component-hedge' }]
    const { result } = await replay(repeat(5, [10, 50, 50]), { scale: 1, learners })
    expect(result.static.cost).toBe(50)
    expect(result.learners[0].bound).toBeNull()
  })
})
