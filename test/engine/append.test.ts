import fc from 'fast-check'
import { DateTime } from 'luxon'
import { describe, expect, test } from 'vitest'
import { LINKS, POLL, startGrowing } from './growing'

const ZONE = 'Europe/Berlin'
/** 01:00 in Berlin, an hour before the one that comes twice. */
const AUTUMN = Date.UTC(2026, 9, 24, 23)
const MARCH = Date.UTC(2026, 2, 13)

const local = (time, format = 'yyyy-MM-dd HH:mm') =>
  DateTime.fromMillis(time, { zone: ZONE }).toFormat(format)
const iso = (time) => new Date(time).toISOString()
const costAt = (t, link) => 1 + ((7 * t + 13 * link) % 89)
const range = (from, until) => Array.from({ length: until - from }, (_, i) => from + i)
const wide = (polls, timeOf = (t) => iso(MARCH + t * POLL)) =>
  ['time,A-B,B-C,A-C', ...polls.map((t) => [timeOf(t), ...LINKS.map((_, l) => costAt(t, l))])].join(
    '\n'
  )
const values = (links) => links.map((link) => link.map(([, value]) => value))

describe('a log sent in random, overlapping and repeated pieces gives the table of the whole', () => {
  const POLLS = 40
  const countAt = (t, link) => 2n ** 63n + BigInt(t * t * 1000 + t * (link + 1) * 1_234_567)
  const forms = {
    'wide, with gaps': {
      header: 'time,A-B,B-C,A-C',
      rows: (t) => [
        [iso(MARCH + t * POLL), ...LINKS.map((_, l) => ((t + l) % 7 === 3 ? '' : costAt(t, l)))]
      ]
    },
    'long, with two measures and a link that comes and goes': {
      header: 'time,link,rtt (ms),loss (%)',
      measure: 'loss',
      rows: (t) =>
        LINKS.slice(0, t % 10 < 5 ? 2 : 3).map((link, l) => [
          iso(MARCH + t * POLL),
          link,
          costAt(t, l),
          t % 3
        ])
    },
    'of 64-bit counters': {
      header: 'time,link,ifHCOutOctets',
      rows: (t) => LINKS.map((link, l) => [iso(MARCH + t * POLL), link, countAt(t % 25, l)])
    }
  }
  const piece = fc.tuple(fc.nat(POLLS - 1), fc.integer({ min: 1, max: 12 }), fc.boolean())

  test.each(Object.entries(forms))('%s', async (_, { header, rows, measure }) => {
    const { create, append, readings, stored } = await startGrowing()
    const text = (polls) => [header, ...polls.flatMap(rows)].join('\n')
    const whole = await create([text(range(0, POLLS))])
    const state = async (id) => [await readings(id), await readings(id, measure), await stored(id)]
    const expected = await state(whole)
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { minLength: 3, maxLength: 8 }), async (pieces) => {
        const id = await create([text([0, 1, 2])])
        const missing = new Set(range(3, POLLS))
        for (const [from, length, extend] of pieces) {
          const polls = range(from, Math.min(POLLS, from + length))
          await append(id, text(polls), extend)
          polls.forEach((t) => missing.delete(t))
        }
        await append(id, [text([...missing].reverse()), text([...missing].slice(3))], true)
        expect(await state(id)).toEqual(expected)
      }),
      { seed: 11, numRuns: 8 }
    )
  })

  test('in local time, through the hour that comes twice', async () => {
    const { create, append, readings } = await startGrowing()
    const text = (polls) => wide(polls, (t) => local(AUTUMN + t * POLL))
    const expected = LINKS.map((_, l) =>
      range(0, POLLS).map((t) => [AUTUMN + t * POLL, costAt(t, l)])
    )
    const step = fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 5 }))
    await fc.assert(
      fc.asyncProperty(fc.infiniteStream(step), async (steps) => {
        const id = await create([{ text: text([0, 1]), options: { timeZone: ZONE } }])
        for (let sent = 2; sent < POLLS;) {
          const [back, length] = steps.next().value
          const polls = range(Math.max(0, sent - back), Math.min(POLLS, sent + length))
          await append(id, text(polls), true)
          sent += length
        }
        for (const hour of [1, 2]) await append(id, text(range(12 * hour, 12 * hour + 12)))
        expect(await readings(id)).toEqual(expected)
      }),
      { seed: 11, numRuns: 6 }
    )
  })
})

test('an append tells what was new, repeated, different and late', async () => {
  const { create, append, get } = await startGrowing()
  const id = await create([wide([0, 1, 3])])
  expect(await append(id, wide([0, 1]))).toMatchObject({ added: 0, repeated: 6, warnings: [] })
  expect(await append(id, 'time,A-B\n')).toMatchObject({ added: 0, repeated: 0 })
  expect((await get(id)).logs).toHaveLength(1)
  const changed = wide([1, 2, 3, 4]).replace(`,${costAt(1, 0)},`, ',500,')
  expect(await append(id, changed)).toMatchObject({
    ...{ added: 7, repeated: 5, differing: 1, late: 4, latest: MARCH + 4 * POLL },
    warnings: [expect.stringContaining('averaged')]
  })
})

test('an append warns when a new series costs a stored one its match', async () => {
  const { create, append } = await startGrowing()
  const id = await create(['time,probe A-B,B-C\n1,5,1\n'])
  const { warnings } = await append(id, 'time,A-B,B-C\n2,5,1\n')
  expect(warnings).toContainEqual(expect.stringContaining('same links as probe A-B'))
})

test('a long file that has grown adds only its end', async () => {
  const { create, append, stored } = await startGrowing()
  const text = (polls) => wide(range(0, polls), String)
  const id = await create([text(23_000)])
  expect(await append(id, text(23_010))).toMatchObject({
    added: 30,
    repeated: 69_000,
    differing: 0
  })
  expect(await stored(id)).toBe(69_030)
})

test('equal readings of one file all count, and are not stored again', async () => {
  const { create, append, readings } = await startGrowing()
  const id = await create(['time,A-B\n1,5\n2,5\n'])
  await append(id, 'time,A-B\n1,5\n2,5\n2,5\n2,8\n')
  expect(await append(id, 'time,A-B\n2,5\n2,5\n2,8\n')).toMatchObject({ added: 0 })
  expect(values(await readings(id))[0]).toEqual([5, 6])
})

test('pieces make one log a day, and a run keeps to the part that it has read', async () => {
  const { call, create, append, get } = await startGrowing()
  const networkId = await create([wide([0, 1])])
  await append(networkId, wide([2]), true)
  const request = {
    question: { problem: 'path', from: 'A', to: 'C' },
    learners: [{ name: 'follow' }]
  }
  const { id: runId } = await call('run.create', { networkId, request })
  await call('run.replay', { runId })
  const report = () => call('export.file', { runId, kind: 'trials' })
  const before = await report()
  await append(networkId, `time,A-C,C-A\n${iso(MARCH + 3 * POLL)},4,9`, true)
  expect(await get(networkId)).toMatchObject({
    logs: [{}, { readings: 5 }],
    runs: [{ behind: true }]
  })
  expect(await report()).toEqual(before)
  expect((await call('run.replay', { runId })).trials).toBe(4)
  for (const t of [200, 300, 400]) await append(networkId, wide([t]), true)
  expect((await get(networkId)).logs.map(({ readings }) => readings)).toEqual([6, 8, 6])
})

describe('a piece is read as the logs before it', () => {
  const at = (day, minute = 0) => Date.UTC(2026, 3, day, 10, minute)
  test.each([
    ['date order', 'time,A-B\n30/03/2026 10:00,1', {}, 'time,A-B\n01/04/2026 10:00,2', [at(1), 2]],
    [
      'date order, unless it shows another',
      'time,A-B\n30/03/2026 10:00,1',
      {},
      'time,A-B\n04/13/2026 10:00,2',
      [at(13), 2]
    ],
    ['decimal mark', 'time;A-B\n1;0,5', {}, 'time;A-B\n2;1,250', [2, 1.25]],
    ['decimal mark, unless it shows another', 'time;A-B\n1;0,5', {}, 'time;A-B\n2;1.5', [2, 1.5]],
    [
      'zone',
      'time,A-B\n2026-04-01 11:55,1',
      { timeZone: ZONE },
      'time,A-B\n2026-04-01 12:00,2',
      [at(1), 2]
    ],
    ['unit of time', 'time,A-B\n60,1', { timeUnit: 's' }, 'time,A-B\n120,2', [120_000, 2]],
    [
      'days of a spreadsheet',
      'time,A-B\n46112.5,1',
      {},
      'time,A-B\n46113,2',
      [Date.UTC(2026, 3, 1), 2]
    ],
    [
      'chosen column',
      'time,link,x,y\n1,A-B,1,7',
      { roles: { y: 'value' } },
      'time,link,x,y\n2,A-B,1,8',
      [2, 8]
    ],
    [
      'stated unit',
      'time,link,x\n1,A-B,1000',
      { measures: { x: { measure: 'latency', unit: 'us' } } },
      'time,link,x\n2,A-B,3000',
      [2, 3]
    ],
    ['labels', 'time,who,x\n1,A-B,1\n1,B-C,1', {}, 'time,who,x\n2,A-B,4', [2, 4]],
    [
      'placeholders',
      'time,A-B,B-C\n1,1,-1',
      { negatives: 'missing' },
      'time,A-B,B-C\n2,4,-1',
      [2, 4]
    ]
  ])('%s', async (_, text, options, piece, last) => {
    const { create, append, readings } = await startGrowing()
    const id = await create([{ text, options }])
    await append(id, piece)
    const [link] = await readings(id)
    expect([link.length, link.at(-1)]).toEqual([2, last])
  })

  test('but a decimal mark that was only assumed settles nothing', async () => {
    const { create, append } = await startGrowing()
    const id = await create(['time;A-B\n1;5'])
    await expect(append(id, 'time;A-B\n2;1,250')).rejects.toMatchObject({ option: 'decimal' })
  })

  test('and a later file of one import settles the dates of an earlier one', async () => {
    const { create, readings } = await startGrowing()
    const id = await create(['time,A-B\n12/04/2026 10:00,1', 'time,A-B\n13/04/2026 10:00,2'])
    expect((await readings(id))[0]).toEqual([
      [at(12), 1],
      [at(13), 2]
    ])
  })

  test.each([
    ['A-B.csv', 'A-B.csv.1'],
    ['A-B_2026-04-01.csv', 'A-B_2026-04-02.csv'],
    ['A-B-20260401T1000.csv', 'A-B-20260401T1005.csv']
  ])('whether its file is %s or %s', async (first, name) => {
    const { create, append, readings } = await startGrowing()
    const id = await create([{ name: first, text: 'time,rtt\n1,5' }])
    expect(await append(id, { name, text: 'time,rtt\n1,5\n2,6' })).toMatchObject({ added: 1 })
    expect(values(await readings(id))[0]).toEqual([5, 6])
  })

  test('and where two of them differ only in what the user said, its name decides', async () => {
    const { create, append, readings } = await startGrowing()
    const file = (name, time, measure = undefined) => ({
      name,
      text: `time,link,value\n${time},A-B,${time + 1}`,
      options: measure ? { measures: { value: { measure } } } : {}
    })
    const id = await create([file('ping-1.csv', 1, 'latency'), file('drops-1.csv', 1, 'loss')])
    await append(id, file('ping-2.csv', 2))
    await expect(append(id, file('other.csv', 3))).rejects.toMatchObject({ option: 'measures' })
    expect(values(await readings(id, 'latency'))[0]).toEqual([2, 3])
  })

  test('unless the user gives it another measure', async () => {
    const { create, append, readings } = await startGrowing()
    const id = await create([{ name: 'rtt-1.csv', text: 'time,A-B\n1,20' }], { measure: 'latency' })
    await append(id, { name: 'loss-1.csv', text: 'time,A-B\n1,3', options: { measure: 'loss' } })
    await append(id, [
      { name: 'loss-2.csv', text: 'time,A-B\n2,4' },
      { name: 'rtt-2.csv', text: 'time,A-B\n2,30' }
    ])
    expect(values(await readings(id))[0]).toEqual([20, 30])
    expect(values(await readings(id, 'loss'))[0]).toEqual([3, 4])
  })
})

test.each([
  ['a bad cell', 'time,link,rtt (ms),loss (%)\n3,A-B,x1,0', /line 2/],
  ['an impossible loss', 'time,link,rtt (ms),loss (%)\n3,A-B,5,400', /more than 100%/],
  ['only unknown links', 'time,link,rtt (ms),loss (%)\n3,X-Y,5,0', /none of its series/]
])('with %s, no file of an append is stored', async (_, bad, message) => {
  const { create, append, get } = await startGrowing()
  const row = (time) => `time,link,rtt (ms),loss (%)\n${time},A-B,5,1`
  const id = await create([row(1)])
  const before = await get(id)
  await expect(append(id, [row(2), bad], true)).rejects.toThrow(message)
  expect(await get(id)).toEqual(before)
})

test('removing a log keeps the readings that its correction had too', async () => {
  const { call, create, append, get, readings } = await startGrowing()
  const right = wide(range(1, 6))
  const wrong = wide(range(0, 5)).replace(`,${costAt(2, 1)},`, ',900,')
  const networkId = await create([wrong])
  const request = {
    question: { problem: 'path', from: 'A', to: 'C' },
    learners: [{ name: 'follow' }]
  }
  const { id: runId } = await call('run.create', { networkId, request })
  await append(networkId, { name: 'right.csv', text: right })
  const [{ id: log, readBy }] = (await get(networkId)).logs
  await call('network.removeLog', { networkId, log, readBy })
  expect(await readings(networkId)).toEqual(await readings(await create([right])))
  expect(await get(networkId)).toMatchObject({
    logs: [{ name: 'right.csv (in part)' }, { name: 'right.csv' }],
    warnings: []
  })
  expect((await call('run.replay', { runId })).trials).toBe(5)
})
