import { expect, it } from 'vitest'
import { at, lines, read } from './read'

const NOON = at('2024-03-01T12:00')
const LATER = NOON + 300_000

const csv = lines(
  'name,tags,time,mean',
  'ping,"dst=New York,src=lon",1709294400000000000,70',
  'ping,"dst=New York,src=lon",1709294700000000000,',
  'ping,"dst=par,src=lon",1709294700000000000,8.125'
)
const shell = lines(
  '> select mean(rtt) from ping group by time(5m), *',
  'name: ping',
  'tags: dst=New York, src=lon',
  'time                mean',
  '----                ----',
  '1709294400000000000 70',
  '1709294700000000000 ',
  '',
  'name: ping',
  'tags: dst=par, src=lon',
  'time                 mean',
  '----                 ----',
  '2024-03-01T12:05:00Z 8.125',
  '> '
)
const series = (dst, values) => ({
  name: 'ping',
  tags: { dst, src: 'lon' },
  columns: ['time', 'mean'],
  values
})
const json = JSON.stringify({
  results: [
    {
      series: [
        series('New York', [
          [NOON * 1e6, 70],
          [LATER * 1e6, null]
        ])
      ]
    },
    { series: [series('par', [['2024-03-01T12:05:00Z', 8.125]])] }
  ]
})

it.each([
  ['columns', shell],
  ['columns from Windows', shell.replaceAll('\n', '\r\n')],
  ['JSON', json]
])("reads InfluxDB 1's %s like its CSV", async (_, text) => {
  const { rows, warnings } = await read(text, {}, 'ping.txt', 7)
  expect(rows).toEqual((await read(csv)).rows)
  expect(rows).toHaveLength(2)
  expect(warnings).toEqual([])
})

it('keeps cells in their columns past spaces and gaps', async () => {
  const text = lines(
    'name: ping',
    'time                dst      loss rtt   src',
    '----                ---      ---- ---   ---',
    '1709294400000000000 New York      70    lon',
    '1709294400000000000 Zürich🗼  0    17.25 lon',
    '1709294700000000000 New York 100        lon'
  )
  const { values, series } = await read(text, { roles: { rtt: 'value' } })
  expect(values).toEqual([70, 0, 17.25, 100])
  expect([...new Set(series.map(({ target }) => target))]).toEqual(['New York', 'Zürich🗼'])
})

it("reads Flux's tables, and skips those of text", async () => {
  const table = (type, ...rows) => [
    'Table: keys: [_field, link]',
    ...[
      ['_field:string', 'link:string', '_time:time', `_value:${type}`],
      Array(4).fill('-'.repeat(30)),
      ...rows
    ].map((cells) => cells.map((cell) => cell.padStart(30)).join('  '))
  ]
  const time = '2024-03-01T12:00:00.000000000Z'
  const text = lines(
    'Result: _result',
    ...table('float', ['rtt', 'to New York', time, '8.5'], ['rtt', '7', time, '']),
    ...table('string', ['note', '7', time, 'all is well']),
    ...table('int', ['rtt', '7', time, '9'])
  )
  expect((await read(text)).rows).toEqual([
    ['rtt{link="to New York"}', NOON, 8.5],
    ['rtt{link="7"}', NOON, 9]
  ])
})

it.each([
  ['+', '-', '|'],
  ['┼', '─', '│']
])("reads InfluxDB 3's box of %s%s%s", async (corner, dash, bar) => {
  const rule = ['', 10, 6, 5, 21, ''].map((width) => dash.repeat(+width)).join(corner)
  const text = lines(
    rule,
    '| dst      | rtt  | src | time                |',
    rule,
    '| New York | 70.5 | lon | 2024-03-01T12:00:00 |',
    '| par      |      | lon | 2024-03-01T12:00:00 |',
    '| par      | 8.0  | lon | 2024-03-01T12:05:00 |',
    rule
  )
  expect((await read(text.replaceAll('|', bar))).rows).toEqual([
    ['lon>New York', NOON, 70.5],
    ['lon>par', LATER, 8]
  ])
})

it("reads another shell's ruled columns, in line or not", async () => {
  const aligned = lines(
    'time                 link  cost',
    '-------------------  ----  ----',
    '2024-03-01 12:00:00  A-B      5'
  )
  expect((await read(aligned)).rows).toEqual([['A-B', NOON, 5]])
  expect((await read(lines('time a b', '--- --- ---', '1 20 3'))).values).toEqual([20, 3])
})

it('does not pass off half an answer as whole', () =>
  expect(read(`${shell}ERR: max-select-point limit exceeded\n`)).rejects.toThrow(
    'line 15: the export ends in an error'
  ))
