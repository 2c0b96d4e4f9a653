import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { identifyFile } from '@core/formats/identify'
import { at, lines, read } from './read'

// Made-up figures, laid out as RRDtool 1.7 prints them.
const START = at('2024-03-01T12:00') / 1000
const time = (row) => 1000 * (START + 300 * row)
const figure = (value) => value.toExponential(10).replace(/e([-+])(\d)$/, 'e$10$2')

const fetched = (sources, rows) =>
  lines(
    ' '.repeat(11) + sources.map((name) => name.padStart(20)).join(''),
    '',
    ...rows.map(
      (row, r) =>
        `${time(r) / 1000}: ${row.map((v) => (v === null ? '-nan' : figure(v))).join(' ')}`
    )
  )

const xml = (legend, rows, { timed = false, start = START } = {}) =>
  lines(
    '<?xml version="1.0" encoding="ISO-8859-1"?>',
    '<xport>',
    `<meta><start>${start}</start><end>${time(rows.length - 1) / 1000}</end><step>300</step>`,
    `<rows>${rows.length}</rows><legend>${legend.map((entry) => `<entry>${entry}</entry>`).join('')}</legend>`,
    '</meta><data>',
    ...rows.map((row, r) => {
      const values = row.map(
        (v, c) => `<v${timed ? c : ''}>${v === null ? 'NaN' : figure(v)}</v${timed ? c : ''}>`
      )
      return `<row>${timed ? `<t>${time(r) / 1000}</t>` : ''}${values.join('')}</row>`
    }),
    '</data></xport>'
  )

const json = (legend, rows, { timed = false, start = START } = {}) =>
  JSON.stringify({
    about: 'RRDtool graph JSON output',
    data: rows.map((row, r) => (timed ? [String(time(r) / 1000), ...row] : row)),
    meta: { start, end: time(rows.length - 1) / 1000, step: 300, legend }
  })

describe('fetch', () => {
  const smoke = fetched(
    ['uptime', 'loss', 'median', 'ping1', 'ping2'],
    [
      [null, 0, 0.008, 0.007, 0.009],
      [null, 2, null, null, null],
      [null, null, null, null, null],
      [null, 1, 0.009, null, 0.009]
    ]
  )

  it("takes SmokePing's median and loss, and a link as down when all its pings are lost", async () => {
    expect(await read(smoke, {}, 'lon-par.txt')).toMatchObject({
      format: 'RRDtool export',
      series: [
        { measure: 'loss', unit: '%' },
        { measure: 'latency', unit: 'ms' }
      ],
      rows: [
        ['lon-par loss', time(0), 0],
        ['lon-par', time(0), 8],
        ['lon-par loss', time(1), 100],
        ['lon-par', time(1), Infinity],
        ['lon-par loss', time(3), 50],
        ['lon-par', time(3), 9]
      ],
      warnings: []
    })
  })

  it("gives SmokePing's count of lost pings as a percentage", async () => {
    const roles = { loss: 'value', median: 'ignored' }
    expect(await read(smoke, { roles })).toMatchObject({
      series: [{ unit: '%' }],
      values: [0, 100, 50]
    })
  })

  it("reads LibreNMS's pings", async () => {
    const text = fetched(
      ['avg', 'xmt', 'rcv', 'min', 'max'],
      [
        [4, 3, 3, 3, 5],
        [0, 3, 0, 0, 0]
      ]
    )
    expect(await read(text)).toMatchObject({ series: [{ unit: 'ms' }], values: [4, Infinity] })
  })

  it.each([
    ['INOCTETS', 'OUTOCTETS'],
    ['traffic_in', 'traffic_out']
  ])('turns %s and %s into bits a second', async (inward, outward) => {
    const text = fetched([inward, outward, 'INERRORS'], [[10, 20, 1]])
    const { rows, warnings } = await read(text, {}, 'lon eth0.txt')
    expect(rows).toEqual([
      [`lon eth0 ${inward}`, time(0), 80],
      [`lon eth0 ${outward}`, time(0), 160]
    ])
    expect(warnings.join()).toContain('"INERRORS"')
  })

  it('reads a pasted session, in a locale with decimal commas', async () => {
    const text = `$ rrdtool fetch a.rrd AVERAGE\n${fetched(['42'], [[1.5]]).replace('.', ',')}`
    expect((await read(text, {}, 'wan.txt')).rows).toEqual([['wan', time(0), 1.5]])
  })
})

describe.each([
  ['XML', xml],
  ['JSON', json]
])('xport as %s', (_, write) => {
  it('gives back any table, with or without its times', async () => {
    const cell = fc.option(fc.nat(1e6).map((n) => n / 8))
    const table = fc.array(fc.tuple(fc.nat(99), cell), { minLength: 1, maxLength: 8 })
    const form = fc.constantFrom({}, { timed: true }, { start: START - 300 })
    const legend = ['A<->B', 'B & C']
    const property = fc.asyncProperty(
      table,
      form,
      fc.integer({ min: 1, max: 99 }),
      async (rows, how, size) => {
        const wanted = rows.flatMap((row, r) =>
          row.flatMap((v, c) => (v === null ? [] : [[legend[c], time(r), v]]))
        )
        expect((await read(write(legend, rows, how), {}, 'graph', size)).rows).toEqual(wanted)
      }
    )
    await fc.assert(property, { seed: 10, numRuns: 40 })
  })

  it.each([
    [
      ['eth0 In', 'Out (bits/s)'],
      ['lon eth0 In', 'lon Out (bits/s)']
    ],
    [['', 'par-fra'], ['par-fra']],
    [['Inbound', 'col2-cdefa'], ['lon Inbound']],
    [[''], ['lon']]
  ])('names the series of the legend %j', async (legend, names) => {
    const { series } = await read(write(legend, [legend.map(() => 1)]), {}, 'lon.xml')
    expect(series.map(({ name }) => name)).toEqual(names)
  })

  it('refuses a row that does not fit the legend, and half a file', async () => {
    await expect(read(write(['a', 'b'], [[1, 2], [1]]))).rejects.toThrow(
      'the row has 1 value, but the legend has 2'
    )
    await expect(read(write(['a'], [[1], [2]]).slice(0, -12))).rejects.toThrow(
      /cut short|not valid JSON/
    )
  })

  it('is known for a log', () => expect(identifyFile('graph.xml', write(['a'], [[1]]))).toBe('log'))
})

it.each([
  ['<?xml version="1.0"?>\n<rrd><version>0003</version></rrd>', 'rrdtool fetch'],
  ["{ about: 'RRDtool xport JSON output',\n  meta: {", 'as XML instead']
])('says what to export instead of %j', (text, advice) =>
  expect(read(text)).rejects.toThrow(advice)
)
