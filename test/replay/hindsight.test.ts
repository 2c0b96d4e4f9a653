import { seededRandom } from '@core/model/random'
import { reduceChart } from '@core/replay/analysis/charts'
import { bestSchedules } from '@core/replay/analysis/hindsight'
import { expect, test } from 'vitest'
import { replay, topologyOf } from './replay'

const topology = topologyOf('A>C A>B B>C A>D D>C B>D')
const ROUTES = [[0], [1, 2], [3, 4], [1, 5, 4]]
const TRIALS = 7

/** The least cost with each number of changes, over all 4^7 schedules. */
function enumerate(rows: number[][]) {
  const least = new Array(TRIALS).fill(Infinity)
  const extend = (trial, route, changes, cost) => {
    if (trial === TRIALS) return (least[changes] = Math.min(least[changes], cost))
    ROUTES.forEach((links, next) => {
      const price = links.reduce((sum, link) => sum + rows[trial][link], 0)
      extend(trial + 1, next, changes + Number(trial > 0 && next !== route), cost + price)
    })
  }
  extend(0, -1, 0, 0)
  return least
}

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'the best schedules match enumeration (seed %i)',
  async (seed) => {
    const random = seededRandom(seed)
    // On even seeds links go down, but never the direct one.
    const reading = (link) => (seed % 2 === 0 && link > 0 && random() < 0.15 ? Infinity : random())
    const rows = Array.from({ length: TRIALS }, () =>
      [0, 1, 2, 3, 4, 5].map((l) => reading(l) * (l ? 1 : 2))
    )
    const { environment, overview } = await replay(rows, { topology })
    const schedules = bestSchedules(environment, overview.bestFixed, overview.steady, () => {})
    const least = enumerate(rows)
    for (let most = 0; most < TRIALS; most++) {
      const found = schedules.findLast(({ changes }) => changes <= most)
      expect(found.cost).toBeCloseTo(Math.min(...least.slice(0, most + 1)), 9)
      expect(found.exact).toBe(true)
    }
  }
)

test('on a long log the schedules between the two ends are only the best found', async () => {
  const random = seededRandom(1)
  const rows = Array.from({ length: 800 }, () => Array.from({ length: 6 }, random))
  const { environment, overview, result } = await replay(rows, { topology })
  const schedules = bestSchedules(environment, overview.bestFixed, true, () => {})
  expect(schedules.filter(({ exact }) => exact).map(({ cost }) => cost)).toEqual([
    expect.closeTo(result.bestFixed.cost, 6),
    expect.closeTo(result.clairvoyant.cost, 6)
  ])
  expect(schedules.length).toBeGreaterThan(10)
})

test('a reduced chart keeps its peaks', () => {
  const times = Float64Array.from({ length: 10_000 }, (_, t) => t)
  const values = times.map((t) => (t === 4321 ? 99 : t === 777 ? -5 : 1))
  const { lines } = reduceChart({ times, lines: [{ key: '', label: '', values }] }, { points: 100 })
  expect(lines[0].values.length).toBeLessThanOrEqual(100)
  expect([Math.min(...lines[0].values), Math.max(...lines[0].values)]).toEqual([-5, 99])
})
