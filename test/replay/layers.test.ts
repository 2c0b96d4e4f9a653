import { assessQuality } from '@core/replay/costs/quality'
import { oversizedReading } from '@core/replay/costs/largest'
import { describe, expect, test } from 'vitest'
import { cellsOf, layOut, LINE, logOf, service, statesOf } from './layers'

const _ = NaN
const rtt = (values, more = {}) => ({ measure: 'latency', unit: 'ms', values, ...more })
const loss = (values, more = {}) => ({ measure: 'loss', unit: '%', values, ...more })
const load = (values, more = {}) => ({ measure: 'utilisation', unit: '%', values, ...more })
const steady = (length, value) => Array.from({ length }, () => value)
const every = (step, values) => values.flatMap((value) => [value, ...steady(step - 1, _)])
const said = ({ warnings }) => warnings.join('\n')
const WITH_CAPACITY = {
  ...LINE,
  links: LINE.links.map((link, i) => (i ? link : { ...link, capacity: 1000 }))
}

describe('up, down and unmeasured', () => {
  test('total loss in another file takes a link down, whatever its latency', async () => {
    const table = await layOut([logOf('a', rtt([5, 5, 5])), logOf('b', loss([0, 100, 2]))])
    expect(cellsOf(table)).toEqual({ latency: [5, 5, 5], loss: [0, 100, 2] })
    expect(service(table)).toBe('udu')
  })

  test('and does so between its own polls, from the first on', async () => {
    const logs = [logOf('a', rtt(steady(90, 5))), logOf('b', loss(every(30, [100, 0, 100])))]
    expect(service(await layOut(logs))).toBe('d'.repeat(30) + 'u'.repeat(30) + 'd'.repeat(30))
  })

  test('also where it is never read in the same interval', async () => {
    const logs = [
      logOf('a', rtt(every(2, [5, 5, 5, 5]))),
      logOf('b', loss([0, 100, _, 0], { from: -2 }))
    ]
    expect(service(await layOut(logs, { interval: 1 }))).toBe('duuu')
  })

  test('a value that has run out is unmeasured, and silence does not end "down"', async () => {
    const other = rtt(steady(7, 5), { link: 1 })
    const table = await layOut([logOf('a', rtt([5, _, _, Infinity, _, _, 5]), other)], { hold: 1 })
    expect(service(table)).toBe('uu?dddu')
    expect(service(table, [], 4)).toBe('???????')
    expect(
      service(table, [{ action: 'fail', target: { kind: 'link', id: 'C-D' }, from: 5 }], 4)
    ).toBe('?????dd')
  })

  test('total loss that has run out yields to newer latency', async () => {
    const log = logOf('a', rtt(steady(6, 5)), loss([0, 100]))
    expect(service(await layOut([log], { hold: 1 }))).toBe('udduuu')
  })

  test('only silence of the minimised measure can mean down', async () => {
    const log = logOf('a', rtt([5, _, 5, 5]), loss([0, 0, _, 0]))
    expect(service(await layOut([log], { missing: 'down' }))).toBe('uduu')
  })

  test('a zero that is known to be real is no failed probe', async () => {
    const table = await layOut([logOf('a', rtt([5, 0, -0]))])
    expect(cellsOf(table).latency).toEqual([5, _, 0])
  })

  test('a new link has the measures of its model, and is down until it is built', async () => {
    const table = await layOut([logOf('a', rtt([5, 5]), loss([1, 2]))])
    const edit = { action: 'add-link', id: 'new', source: 'A', target: 'D', like: 'A-B', from: 1 }
    expect(service(table, [edit], 6)).toBe('du')
    const states = statesOf(table, [edit])
    states.seek(1)
    expect([...states.readingsOf('loss')]).toEqual([2, 2, _, _, _, _, 2, 2])
    expect([...states.readingsOf('utilisation')]).toEqual(steady(8, _))
  })
})

describe('the minimised measure', () => {
  const both = [logOf('a', loss([1]), rtt([5]))]

  test('is the one asked for, else that of the settings, else the first with a note', async () => {
    expect((await layOut(both, { asked: 'loss', measure: 'latency' })).period.measure).toBe('loss')
    expect(await layOut(both, { measure: 'loss' })).toMatchObject({
      period: { measure: 'loss' },
      warnings: []
    })
    expect(said(await layOut(both))).toMatch(/has latency, loss; latency is minimised/)
    expect(await layOut([logOf('a', loss([1]))])).toMatchObject({
      period: { measure: 'loss' },
      warnings: []
    })
  })

  test('is that of the column that the user chose, before those found beside it', async () => {
    const logs = [logOf('a', rtt([5]), load([30], { field: 'picked' }))]
    expect((await layOut(logs)).period.measure).toBe('utilisation')
    expect(cellsOf(await layOut(logs, { asked: 'plain' }))).toEqual({ plain: [30], latency: [5] })
  })

  test('is a plain cost where traffic is all there is, and has no capacity', async () => {
    const logs = [logOf('a', load([600], { unit: 'bit/s' }))]
    const table = await layOut(logs)
    expect(cellsOf(table)).toEqual({ plain: [600] })
    expect(said(table)).toMatch(/not every link has a capacity/)
    await expect(layOut(logs, { measure: 'utilisation' })).rejects.toThrow(/no capacity/)
  })

  test('stays plain if the log was imported as that', async () => {
    const log = logOf('a', loss([300], { unit: undefined }))
    log.file.options.measure = 'plain'
    expect(cellsOf(await layOut([log]))).toEqual({ plain: [300] })
  })

  test('must be in the log', async () => {
    await expect(layOut(both, { asked: 'etx' })).rejects.toThrow(
      /no readings of etx; it has latency, loss/
    )
    const unnamed = [logOf('a', { values: [1] })]
    await expect(layOut(unnamed, { asked: 'loss', measure: 'latency' })).rejects.toThrow(
      /it has latency/
    )
  })

  test('overrules the name of a lone column, but not its unit', async () => {
    const plain = await layOut([logOf('a', rtt([5, 0]))], { asked: 'plain' })
    expect(cellsOf(plain)).toEqual({ plain: [5, 0] })
    expect(said(plain)).toMatch(/holds latency, but it was read as plain/)
    const bare = [logOf('a', load([300], { unit: undefined }))]
    expect(cellsOf(await layOut(bare, { asked: 'latency' }))).toEqual({ latency: [300] })
    await expect(layOut([logOf('a', load([3]))], { asked: 'latency' })).rejects.toThrow(
      /utilisation, in %/
    )
  })

  test('takes unnamed series only for the links and times that lack named ones', async () => {
    const logs = [logOf('old', { values: [1, 2, 3] }), logOf('new', rtt([30, _, 50], { from: 2 }))]
    const table = await layOut(logs, { measure: 'latency' })
    expect(cellsOf(table)).toEqual({ latency: [1, 2, 30, 50] })
    expect(said(table)).toMatch(/1 series of old named no measure/)
    const beside = await layOut([logOf('a', { values: [1, 2] }, rtt([_, 9]))], {
      measure: 'latency'
    })
    expect(cellsOf(beside)).toEqual({ latency: [9] })
  })
})

describe('units', () => {
  const bare = { unit: undefined }

  test('percent, ratios and traffic are brought into one', async () => {
    const logs = [
      logOf('a', load([40])),
      logOf('b', load([0.5], { unit: 'ratio', from: 1 }), load([600], { unit: 'bit/s', from: 2 }))
    ]
    expect(cellsOf(await layOut(logs, { topology: WITH_CAPACITY }))).toEqual({
      utilisation: [40, 50, 60]
    })
  })

  test('small numbers beside a file in percent need the user’s word', async () => {
    const logs = [logOf('a', loss([4])), logOf('b', loss([0.25], { ...bare, from: 1 }))]
    await expect(layOut(logs)).rejects.toThrow(/say whether it is a ratio or in percent/)
    expect(cellsOf(await layOut(logs, { fraction: 'ratio' })).loss).toEqual([4, 25])
    expect(cellsOf(await layOut(logs, { fraction: 'percent' })).loss).toEqual([4, 0.25])
  })

  test('a file of other links that never passes 1 is pointed out', async () => {
    const logs = [logOf('a', loss([4], bare)), logOf('b', loss([0.25], { ...bare, link: 1 }))]
    expect(said(await layOut(logs))).toMatch(/No reading of loss in b is above 0.25/)
  })

  test('the stated form of one measure leaves the unit of another alone', async () => {
    const { layers } = await layOut([logOf('a', loss([0.5]), load([0.5], bare))], {
      fraction: 'ratio'
    })
    expect(layers.map(({ full }) => full)).toEqual([100, 1])
  })

  test('a plain cost is in percent for a split if any reading is too large for a ratio', async () => {
    const fullOf = async (values, settings?) =>
      (await layOut([logOf('a', { values })], settings)).layers[0].full
    expect(await fullOf([0.2, 1.5, Infinity])).toBe(1)
    expect(await fullOf([0.2, 0.3, 1.6])).toBe(100)
    expect(await fullOf([0.2, 0.3, 1.6], { fraction: 'ratio' })).toBe(1)
    const { layout } = await layOut([logOf('a', { values: [0.2, 0.3] })])
    expect(await fullOf([0.2, 0.3, 1.6], { layout })).toBe(1)
  })

  test('a load in percent that never passes 1 is doubted', async () => {
    expect(said(await layOut([logOf('a', load([0.8]))]))).toMatch(/no reading is above 1/)
  })

  test('a rate without its unit is not replayed, and with it is a share of the capacity', async () => {
    const logs = [logOf('a', { values: [50_000] })]
    const settings = { measure: 'utilisation', topology: WITH_CAPACITY }
    expect(oversizedReading(LINE, await layOut(logs, settings))).toMatch(/looks like a rate/)
    const bytes = await layOut([logOf('a', { values: [50] })], { ...settings, unit: 'B/s' })
    expect(cellsOf(bytes)).toEqual({ utilisation: [40] })
  })

  test('the settings’ unit labels a log without any, and converts beside a stated one', async () => {
    const micro = logOf('a', rtt([5000], bare))
    expect((await layOut([micro], { unit: 'us' })).layers[0]).toMatchObject({
      unit: 'us',
      unitSize: 0.001
    })
    const mixed = await layOut([micro, logOf('b', rtt([7], { from: 1 }))], { unit: 'us' })
    expect(cellsOf(mixed).latency).toEqual([5, 7])
  })

  test.each([
    [load([600], { unit: 'bit/s' }), /no capacity/],
    [load([2e9], bare), /looks like a rate/],
    [loss([3], { unit: 'packets' }), /not a unit of loss/],
    [loss([300]), /more than 100%/]
  ])('another measure that cannot be laid out is left out: %#', async (other, reason) => {
    const table = await layOut([logOf('a', rtt([5]), other)])
    expect(cellsOf(table)).toEqual({ latency: [5] })
    expect(said(table)).toMatch(reason)
  })

  test('traffic is kept for the links that have a capacity, unless it is minimised', async () => {
    const traffic = [0, 1].map((link) => load([600], { unit: 'bit/s', link }))
    const logs = [logOf('a', rtt([5]), ...traffic)]
    const table = await layOut(logs, { topology: WITH_CAPACITY })
    expect(cellsOf(table).utilisation).toEqual([60])
    expect(said(table)).toMatch(/gives no capacity for: B-C/)
    await expect(layOut(logs, { topology: WITH_CAPACITY, asked: 'utilisation' })).rejects.toThrow(
      /B-C has traffic/
    )
  })
})

describe('a fixed layout', () => {
  test('keeps the intervals and the minimised measure, and takes in what is new', async () => {
    const first = logOf('a', loss(every(4, [1, 2])))
    const { layout } = await layOut([first])
    const later = logOf('b', loss([3, 5], { from: 9 }), rtt([7], { from: 9, link: 1 }))
    const table = await layOut([first, later], { layout })
    expect([...table.times]).toEqual([0, 4, 8])
    expect(cellsOf(table)).toEqual({ loss: [1, 2, 4], latency: [_, _, 7] })
  })

  test('refuses readings that would change how the past was read', async () => {
    const logs = [0.5, 4].map((value, from) => logOf('a', loss([value], { unit: undefined, from })))
    const { layout } = await layOut([logs[0]])
    await expect(layOut(logs, { layout })).rejects.toThrow(/a loss of 4 .* start a fresh run/)
  })

  test('but zeros of another measure settle nothing', async () => {
    const logs = [0, 4].map((value, from) =>
      logOf('a', rtt([5], { from }), loss([value], { unit: undefined, from }))
    )
    const { layout } = await layOut([logs[0]])
    expect((await layOut(logs, { layout })).layers[1].full).toBe(100)
  })
})

test('each measure is judged at its own rate of polling', async () => {
  const latency = Array.from({ length: 60 }, (_, t) => 5 + t)
  const log = logOf(
    'a',
    rtt(latency),
    rtt(latency, { link: 1 }),
    loss(every(10, [0, 1, 2, _, 0, 3]), { from: 3 })
  )
  const { others, warnings } = assessQuality(LINE, await layOut([log], { asked: 'latency' }), [])
  expect(others).toMatchObject([
    {
      period: { measure: 'loss', interval: 10 },
      links: [{ coverage: 5 / 6, gaps: 1, longestGap: 1 }]
    }
  ])
  expect(warnings).toContain('Packet loss: no readings for 1 link: B-C.')
})
