import { DAY } from '@core/model/wording'
import { drawDays } from '@renderer/components/charts/day-bars'
import { routeLabels } from '@renderer/components/map/route-labels'
import { planOfTimetable } from '@renderer/components/verdict/plans'
import { slotBands } from '@renderer/components/verdict/slot-bands'
import { splitHeadline } from '@renderer/text/verdicts'
import { describe, expect, test } from 'vitest'

describe('the saving by day', () => {
  const box = { left: 0, right: 600, top: 0, bottom: 100 }
  function draw(gains, checkedFrom, clock = 'timestamp') {
    const length = clock === 'step' ? 288 : DAY
    const days = gains.map((gain, i) => ({ from: i * length, until: (i + 1) * length, gain }))
    const checked = { from: checkedFrom * length, until: gains.length * length }
    return drawDays(days, checked, { clock, timeZone: 'UTC' }, box)
  }
  const parts = ({ markers }) => markers.map(({ part }) => part)

  test('days are parted where the checking begins, even within one day', () => {
    const three = draw([0.1, 0.2, 0.3], 1.5)
    expect([parts(three), three.checkedFrom]).toEqual([['chose', 'both', 'checked'], 300])
    const one = draw([0.1], 0.25)
    expect([parts(one), one.checkedFrom]).toEqual([['both'], 150])
  })

  test('no day chose a learner', () => {
    const picture = draw([0.1, 0.2], 0)
    expect([parts(picture), picture.checkedFrom]).toEqual([['checked', 'checked'], null])
  })

  test("a year's bars and dates do not overlap", () => {
    const { markers, xTicks } = draw(Array(365).fill(0.2), 182)
    expect(markers[0].width).toBeLessThan(markers[1].x - markers[0].x)
    expect(xTicks[1].at - xTicks[0].at).toBeGreaterThan(70)
  })

  test('one ruinous day does not flatten the others, and its tip has the true figure', () => {
    const { markers, zero } = draw([0.5, -40, null], 0, 'step')
    expect(zero - markers[0].y).toBeGreaterThan(20)
    expect(markers.map(({ cut }) => cut)).toEqual([false, true, false])
    expect(markers[1].title).toBe('From step 288 until step 576')
    expect(markers[1].text).toContain('costs 4,000% more')
    expect(markers[2].text).toContain('Too little was measured')
  })
})

describe('a timetable', () => {
  const slot = (from, arcs?) => ({ from, today: !arcs, choice: { arcs: arcs ?? [0] } })

  test('the last slot runs on past midnight', () => {
    expect(slotBands([slot('06:00', [2]), slot('18:00')])).toEqual([
      { slot: 1, start: 0, length: 0.25 },
      { slot: 0, start: 0.25, length: 0.5 },
      { slot: 1, start: 0.75, length: 0.25 }
    ])
    expect(slotBands([slot('00:00', [2]), slot('01:30')])).toEqual([
      { slot: 0, start: 0, length: 1 / 16 },
      { slot: 1, start: 1 / 16, length: 15 / 16 }
    ])
  })

  test('the map draws each route once, with all its hours', () => {
    const slots = [slot('06:00', [2]), slot('09:00', [4]), slot('18:00', [2]), slot('23:00')]
    expect(planOfTimetable(slots).routes).toEqual([
      { label: '06:00–09:00, 18:00–23:00', role: 'chosen', arcs: [2] },
      { label: '09:00–18:00', role: 'second', arcs: [4] }
    ])
  })
})

test('a route is named on a link that no other uses, and every link to probe is named', () => {
  const pin = { label: 'Pin', role: 'chosen', arcs: [0, 2, 5] } as const
  expect([...routeLabels([pin], [0, 1, 3])]).toEqual([
    [2, 'Pin'],
    [3, 'Today']
  ])
  const probes = { label: 'Probe', role: 'probe', arcs: [0, 1, 2, 3] } as const
  expect([...routeLabels([probes], []).keys()]).toEqual([0, 1])
})

test.each([' It saves 20%.', " Compared with today's routing, it saves 20%."])(
  "a full stop within a node's name does not end the advice before%s",
  (rest) => {
    const headline = `Pin this route: St. Louis → Ft. Worth.${rest}`
    expect(splitHeadline({ action: 'pin', headline })).toEqual({
      lead: 'Pin this route: St. Louis → Ft. Worth.',
      rest
    })
  }
)
