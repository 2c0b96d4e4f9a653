import { planDrain } from '@core/traffic/drain'
import { trafficOf } from '@core/traffic/traffic'
import { expect, test } from 'vitest'
import { demandsOf, topologyOf } from './reference-routing'

const HOUR = 3_600_000
const MONDAY = Date.UTC(2026, 0, 5)

// A reaches C directly, or by B over half the capacity. D is on a stub from C.
const TOPOLOGY = topologyOf(
  [
    [0, 2],
    [0, 1, 1, 5],
    [1, 2],
    [2, 3]
  ],
  4
)

/** `rate` gives the traffic from A to D, by hours since Monday began in UTC. */
function drain(
  name,
  rate,
  { hours = 168, interval = HOUR, timeZone = 'UTC', topology = TOPOLOGY } = {}
) {
  const matrices = Array.from({ length: (hours * HOUR) / interval }, (_, t) => [
    rate((t * interval) / HOUR)
  ])
  const demands = demandsOf([[0, 3]], matrices, { clock: 'timestamp', start: MONDAY, interval })
  const targets = [{ kind: name.startsWith('e') ? 'link' : 'node', id: name }]
  const traffic = trafficOf(topology, demands, { timeZone })
  return planDrain({ traffic, targets, limit: 0.9 }, () => {}).drain
}

const busyByDay = (hour) => (hour % 24 >= 6 && hour % 24 < 22 ? 8 : 2)
const spans = ({ windows }) => windows.map(({ from, until }) => `${from} ${until}`)

test('a drain is safe at night, and one window runs over the end of the week', () => {
  const found = drain('e0', busyByDay)
  expect(found.windows.map(({ hours, worstPeak }) => [hours, worstPeak])).toEqual(
    Array(7).fill([8, 0.4])
  )
  expect(spans(found)).toContain('Sun 22:00 Mon 06:00')
  expect(found.overloads).toMatchObject([{ link: 'e1', before: 0, after: 1.6 }])
  expect(found.headline).toContain("is safe in 56 of the week's 168 hours")
})

test('hours are local, and a matrix counts for every hour that it overlaps', () => {
  expect(spans(drain('e0', busyByDay, { timeZone: 'Asia/Kolkata' }))[0]).toBe('Mon 04:00 Mon 11:00')
})

test('one bad matrix in one week spoils its hour', () => {
  const found = drain('e0', (hour) => (hour === 168 + 26.5 ? 8 : 2), {
    hours: 336,
    interval: HOUR / 4
  })
  expect(spans(found)).toEqual(['Tue 03:00 Tue 02:00'])
})

test('hours that the demands barely cover, or cover by a long mean, are not called safe', () => {
  const short = drain('e0', () => 2, { hours: 2.25, interval: HOUR / 4 })
  expect(short.hours.slice(0, 4).map(({ state }) => state)).toEqual([
    'safe',
    'safe',
    'unknown',
    'unknown'
  ])
  const daily = drain('e0', () => 2, { interval: 24 * HOUR })
  expect([daily.windows, daily.headline]).toEqual([[], expect.stringContaining('too long to show')])
})

test('a link that traffic cannot avoid is never safe to drain', () => {
  expect(drain('e3', () => 1)).toMatchObject({ windows: [], cutOffDemands: 1, remaining: 1 })
})

test("a node's own traffic is reported, and traffic through it forbids the drain", () => {
  expect(drain('D', () => 1)).toMatchObject({ windows: [{ hours: 168 }], cutOff: [], remaining: 1 })
  expect(drain('C', () => 1).windows).toEqual([])
})

test('a cable that is listed as two links is drained both ways, unless one way is named', () => {
  const topology = topologyOf(
    [
      [3, 0, 1, 10, true],
      [0, 3, 1, 10, true],
      [0, 1, 1, 5],
      [1, 3]
    ],
    4
  )
  const peaks = ['e0', 'e0:forward'].map((name) => drain(name, () => 8, { topology }).worstPeak)
  expect(peaks).toEqual([1.6, 0.8])
})
