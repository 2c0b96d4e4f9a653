import { costSettingsSchema } from '@core/model/log'
import { formatCoverage } from '@core/model/quality'
import { seededRandom } from '@core/model/random'
import { assessQuality } from '@core/replay/costs/quality'
import { buildTable } from '@core/replay/costs/table'
import { describe, expect, test } from 'vitest'
import { tableOf, topologyOf, TRIANGLE } from './replay'

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const START = Date.UTC(2026, 2, 1)
const range = (length: number) => [...Array(length).keys()]

async function qualityOf(rows, { topology = TRIANGLE, every = 5 * MINUTE, ...settings } = {}) {
  const times = rows.map((_, t) => START + t * every)
  return assessQuality(topology, await tableOf(topology, rows, { times, ...settings }), [])
}

describe('coverage', () => {
  test.each(['unknown', 'down'])('counts an outage of the collector (%s)', async (missing) => {
    const rows = range(960).map((t) => (t >= 240 && t < 480 ? [NaN, NaN, NaN] : [t, t, t]))
    const quality = await qualityOf(
      rows.map((row) => row.map((t) => t + 1)),
      { missing }
    )
    expect(quality.coverage).toBe(0.75)
    for (const link of quality.links)
      expect(link).toMatchObject({ coverage: 0.75, gaps: 1, longestGap: 240 })
    const longest = { from: START + 20 * HOUR, until: START + 40 * HOUR }
    expect(quality.outages).toEqual({ count: 1, intervals: 240, longest })
    expect([...quality.heatMap.cells.subarray(0, 240)]).toEqual(
      range(240).map((column) => (column >= 60 && column < 120 ? 0 : 255))
    )
    expect(quality.warnings.join()).toContain('lasted 20 h from 2026-03-01 20:00')
    expect(/replay leaves out/.test(quality.warnings.join())).toBe(missing === 'unknown')
  })

  test('is never rounded up to complete', () => {
    expect([0.99999, 1, 0.29].map(formatCoverage)).toEqual(['99.9%', '100%', '29%'])
  })

  test('agrees with a count over a picture of the log', async () => {
    for (const seed of range(40)) {
      const random = seededRandom(seed)
      const length = 5 + Math.floor(random() * 700)
      let silent = false
      const rows = range(length).map((t) => {
        if (random() < 0.05) silent = !silent
        if (t < 2 || t === length - 1) return [1, NaN, NaN]
        return range(3).map((link) => (silent || random() < 0.2 * link ? NaN : 1 + random()))
      })
      const quality = await qualityOf(rows, { interval: 5 * MINUTE })
      const drawn = (has) => rows.map((row) => (has(row) ? '#' : '.')).join('')
      const share = (picture) => picture.replaceAll('.', '').length / picture.length
      const gapsIn = (picture) => (picture.match(/\.+/g) ?? []).map((gap) => gap.length)
      const { times, cells } = quality.heatMap
      const edges = [...times].map((time) => (time - START) / (5 * MINUTE))
      quality.links.forEach((link, i) => {
        const picture = drawn((row) => row[i] > 0)
        const gaps = gapsIn(picture)
        const expected = { gaps: gaps.length, longestGap: Math.max(0, ...gaps) }
        expect(link).toMatchObject({ coverage: share(picture), ...expected })
        expect([...cells.subarray(i * edges.length, (i + 1) * edges.length)]).toEqual(
          edges.map((from, j) => Math.floor(255 * share(picture.slice(from, edges[j + 1]))))
        )
      })
      const outages = gapsIn(drawn((row) => row.some((value) => value > 0)))
      expect(quality.outages.count).toBe(outages.length)
      expect(quality.silentIntervals).toBe(outages.reduce((sum, gap) => sum + gap, 0))
    }
  })
})

describe('a stuck probe', () => {
  const probes = {
    decimals: (random) => Math.round(2000 + 300 * random()) / 100,
    'whole milliseconds': (random) => 20 + Math.floor(3 * random()),
    'mostly one value': (random) => (random() < 0.85 ? 20 : 21)
  }

  test.each(Object.keys(probes))('is found, and no healthy one is, in %s', async (kind) => {
    for (const seed of range(4)) {
      const random = seededRandom(seed)
      const from = Math.floor(random() * 8000)
      const rows = range(30 * 288).map((t) => [
        t >= from && t < from + 432 ? 25 : probes[kind](random),
        probes[kind](random),
        probes[kind](random)
      ])
      const { links, heatMap, warnings } = await qualityOf(rows)
      expect(links.map(({ stuck }) => stuck)).toEqual([true, false, false])
      const begins = START + from * 5 * MINUTE
      const repeat = { value: 25, from: begins, until: begins + 36 * HOUR }
      expect(links[0]).toMatchObject({ longestStuck: 432, longestRepeat: repeat })
      // A column of the heat map holds 36 intervals.
      const marked = range(heatMap.stuck.length).filter((i) => heatMap.stuck[i])
      expect(marked).toEqual(range(240).filter((j) => 36 * j + 35 >= from && 36 * j < from + 432))
      expect(warnings.join()).toMatch(/may be stuck: A-C for 1\.5 d from/)
    }
  })

  test.each([1, 4])('is found when it is polled every %i hours', async (hours) => {
    const random = seededRandom(hours)
    const rows = range(60 * 24).map((t) => [
      t % hours ? NaN : t >= 120 && t < 156 ? 7 : random(),
      random(),
      random()
    ])
    const { links } = await qualityOf(rows, { every: HOUR })
    expect(links[0]).toMatchObject({ stuck: true, longestStuck: 36 / hours })
  })

  test('is not a link that rests every night, until it rests for longer than a day', async () => {
    const random = seededRandom(1)
    const usual = (t) => (t % 288 < 96 ? 20 : 20 + Math.floor(4 * random()))
    const rows = range(30 * 288).map((t) => [usual(t), t >= 999 && t < 1431 ? 25 : usual(t), t + 1])
    const { links } = await qualityOf(rows)
    expect(links.map(({ stuck }) => stuck)).toEqual([false, true, false])
  })

  test('is marked each time that it freezes', async () => {
    const rows = range(240).map((t) => [t % 80 < 30 ? 5 : 10 + t])
    const { heatMap } = await qualityOf(rows, { topology: topologyOf('A-B') })
    expect([...heatMap.stuck]).toEqual(rows.map(([value]) => Number(value === 5)))
  })

  test('is not a link that loses nothing or is down, but is one that never changes', async () => {
    const rows = range(100).map(() => [0, 100, 3])
    const { links } = await qualityOf(rows, { measure: 'loss' })
    expect(links.map(({ stuck }) => stuck)).toEqual([false, false, true])
  })
})

test('zeros count once, however the logs overlap and in whatever order they come', async () => {
  for (const seed of range(60)) {
    const random = seededRandom(seed)
    const truth = range(60).map(() => range(3).map(() => Number(random() < 0.6)))
    const pieces = range(1 + (seed % 4)).map(() => {
      const from = Math.floor(random() * 40)
      const piece = range(60).filter((t) => t >= from && t < from + 25 && random() < 0.9)
      return random() < 0.3 ? piece.reverse() : piece
    })
    const series = TRIANGLE.links.map(({ id }) => ({ name: id, readings: 1, line: 1 }))
    const logs = pieces.map((piece) => ({
      file: { name: 'log', clock: 'step', series, options: {} },
      arcs: [0, 2, 4],
      async *chunks() {
        for (const t of piece)
          yield { times: [t], runEnds: [3], series: [0, 1, 2], values: truth[t] }
      }
    }))
    const settings = costSettingsSchema.parse({ interval: 1 + (seed % 5) })
    const { links } = assessQuality(TRIANGLE, await buildTable(TRIANGLE, logs, settings), [])
    const logged = [...new Set(pieces.flat())]
    expect(links.map(({ zeros }) => zeros)).toEqual(
      range(3).map((link) => logged.filter((t) => truth[t][link] === 0).length)
    )
  }
})

test('every link without readings is listed with its ends', async () => {
  const topology = topologyOf(
    range(30)
      .map((i) => `H-N${i}`)
      .join(' ')
  )
  topology.links[29].id = 'e29'
  // The second link has only failed probes.
  const rows = [1, 2].map((value) => [value, 0, ...range(28).map(() => NaN)])
  const quality = await qualityOf(rows, { topology, measure: 'latency' })
  expect(quality.linksWithoutReadings).toEqual(topology.links.slice(1).map(({ id }) => id))
  expect(quality.unmeasured.map(({ label }) => label).slice(-2)).toEqual(['H-N28', 'e29 (H – N29)'])
})
