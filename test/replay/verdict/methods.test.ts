import { formatGain } from '@core/model/wording'
import { LocalTime } from '@core/replay/costs/local-time'
import { cheapestCycles } from '@core/replay/trials/timetable'
import { calendarBlocks } from '@core/replay/verdict/blocks'
import { estimateGain } from '@core/replay/verdict/evidence'
import { testClaim } from '@core/replay/verdict/saving-checks'
import { Savings } from '@core/replay/verdict/savings'
import { criticalValue } from '@core/replay/verdict/student'
import fc from 'fast-check'
import { DateTime } from 'luxon'
import { expect, test } from 'vitest'
import { normals } from '../diamond'

test("Student's t agrees with the printed tables", () => {
  const table = [
    [0.01, 1, 31.821],
    [0.025, 2, 4.303],
    [0.01, 7, 2.998],
    [0.0005, 7, 5.408],
    [0.005, 10, 3.169],
    [0.001, 30, 3.385]
  ]
  for (const [chance, degrees, t] of table) expect(criticalValue(chance, degrees)).toBeCloseTo(t, 3)
})

const savingsOf = (saved: number[]) =>
  Savings.of(
    Float64Array.from(saved.keys()),
    Float64Array.from(saved),
    Float64Array.from(saved, () => 10)
  )

test('blocks are whole days, counted back from the end', () => {
  const sizes = (count: number) => {
    const { edges } = calendarBlocks(savingsOf(Array(count).fill(1)), { from: 0, until: count }, 24)
    return edges.slice(1).map((edge, i) => edge - edges[i])
  }
  expect(sizes(9 * 24 + 5)).toEqual([29, ...Array(8).fill(24)])
  expect(sizes(40 * 24)).toEqual(Array(20).fill(48))
})

test('three days that are alike show a gain that keeps to a few hours', () => {
  const normal = normals(2)
  const saved = Array.from({ length: 72 }, (_, hour) => (hour % 24 < 4 ? 6 : 0) + normal() / 50)
  const asked = { day: 24, interval: 1, chance: 0.01 }
  const { range, blocks } = estimateGain(savingsOf(saved), { from: 0, until: 72 }, asked)
  expect([blocks, ...range]).toEqual([3, expect.closeTo(0.1, 1), expect.closeTo(0.1, 1)])
})

test('three good days in a week cast no doubt on the other four, but three bad ones do', () => {
  const normal = normals(3)
  const lowWith = (midweek: number) => {
    const saved = [1, 1, midweek, midweek, midweek, 1, 1].flatMap((level) =>
      Array.from({ length: 24 }, () => level + normal() / 50)
    )
    const asked = { day: 24, interval: 1, chance: 0.002 }
    return estimateGain(savingsOf(saved), { from: 0, until: 168 }, asked).range[0]
  }
  expect(lowWith(6)).toBeCloseTo(0.1, 1)
  expect(lowWith(-0.5)).toBeLessThan(0)
})

test.each([
  [[1, 1, 1, 1, 1, 1, 1, 1], undefined],
  [[1, 1, 9, 1, 1, 1, 1, 1], 'leaves out one block that saved far more than the others'],
  [[1, 1, 6, 6, 6, 1, 1, 1], 'is worked out from the worse half of the days alone']
])('with daily savings of %j, the check says how its lower end was found: %s', (days, part) => {
  const normal = normals(4)
  const saved = days.flatMap((level) => Array.from({ length: 288 }, () => level + normal()))
  const span = { from: 0, until: saved.length }
  const claim = { savings: savingsOf(saved), span, later: span, worth: 0.02, chance: 0.01 }
  const period = { clock: 'step', start: 0, end: saved.length - 1, interval: 1 }
  const [evidence] = testClaim({ ...claim, says: formatGain }, period).findings
  expect(evidence.passed).toBe(true)
  expect(evidence.detail.match(/lower end (.*)\./)?.[1]).toBe(part)
})

test.each([0, 0.8])('a range misses as often as it may, with a correlation of %d', (r) => {
  const normal = normals(1)
  const misses = Array.from({ length: 1000 }, () => {
    let noise = normal() / Math.sqrt(1 - r * r)
    const saved = Array.from({ length: 96 }, () => 2 + (noise = r * noise + normal()))
    return (
      estimateGain(
        savingsOf(saved),
        { from: 0, until: 96 },
        { day: 288, interval: 1, chance: 0.05 }
      ).range[0] > 0.2
    )
  }).filter(Boolean).length
  expect(misses).toBeGreaterThan(20)
  expect(misses).toBeLessThan(70)
})

test('a timetable is the cheapest of all with so many changes a day', () => {
  const costs = fc
    .tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 7 }))
    .chain(([options, cells]) =>
      fc.array(fc.array(fc.nat(9), { minLength: cells, maxLength: cells }), {
        minLength: options,
        maxLength: options
      })
    )
  const changesIn = (day) => day.filter((option, cell) => option !== day.at(cell - 1)).length
  const property = fc.property(costs, (table) => {
    const costOf = (day) => day.reduce((sum, option, cell) => sum + table[option][cell], 0)
    const days = table[0].reduce(
      (starts) => starts.flatMap((start) => table.map((_, option) => [...start, option])),
      [[]]
    )
    cheapestCycles(
      table.map((row) => Float64Array.from(row)),
      4
    ).forEach(({ cost, options }, most) => {
      const least = Math.min(...days.filter((day) => changesIn(day) <= most).map(costOf))
      expect([cost, costOf(options)]).toEqual([least, least])
      expect(changesIn(options)).toBeLessThanOrEqual(most)
    })
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test.each(['Europe/London', 'Australia/Lord_Howe', 'America/St_Johns'])(
  'the clock of %s is followed through its changes',
  (timeZone) => {
    const calendar = new LocalTime({ clock: 'timestamp', timeZone })
    for (let time = Date.UTC(2026, 2, 7); time < Date.UTC(2026, 3, 7); time += 95 * 60_000) {
      const { weekday, hour, minute } = DateTime.fromMillis(time, { zone: timeZone })
      expect([calendar.weekdayOf(time), calendar.minuteOf(time)]).toEqual([
        weekday - 1,
        60 * hour + minute
      ])
    }
  }
)
