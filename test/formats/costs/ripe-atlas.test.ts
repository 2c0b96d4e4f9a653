import { expect, it } from 'vitest'
import { lines, read } from './read'

const ping = (timestamp, more) => ({
  type: 'ping',
  prb_id: 7,
  from: '192.0.2.1',
  dst_addr: '198.51.100.7',
  timestamp,
  sent: 3,
  ...more
})
const results = [
  ping(1709294400, { avg: 8.5, rcvd: 3 }),
  ping(1709294640, { avg: -1, rcvd: 0, result: [{ x: '*' }] }),
  ping(1709294880, {
    avg: -1,
    sent: 0,
    dst_addr: undefined,
    result: [{ error: 'dns resolution failed' }]
  }),
  ping(1709295120, { from: '192.0.2.99', result: [{ rtt: 8 }, { x: '*' }, { rtt: 10 }] }),
  ping(1709294400, { prb_id: 8, avg: 30 })
]

it.each([
  ['a list', JSON.stringify(results, null, 1)],
  ['one to a line', lines(...results.map((result) => JSON.stringify(result)))]
])('reads pings as %s', async (_, text) => {
  const name = 'probe 7>198.51.100.7'
  const { rows, series, warnings } = await read(text, {}, 'atlas.json', 50)
  expect(rows).toEqual([
    [name, 1709294400_000, 8.5],
    [name, 1709294400_000, 0],
    [name, 1709294640_000, Infinity],
    [name, 1709294640_000, 100],
    [name, 1709295120_000, 9],
    [name, 1709295120_000, 100 / 3],
    ['probe 8>198.51.100.7', 1709294400_000, 30]
  ])
  expect(series[0]).toMatchObject({ source: '192.0.2.1', target: '198.51.100.7', unit: 'ms' })
  expect(series.map(({ measure }) => measure)).toEqual(['latency', 'loss', 'latency'])
  expect(warnings).toEqual([expect.stringContaining('1 ping could not be sent')])
})

it.each([
  [{ ...results[0], type: 'traceroute' }, 'line 2: this result of RIPE Atlas is a "traceroute"'],
  [{}, 'line 2: this is not a ping'],
  [ping(1709294400_000, { avg: 1 }), 'line 2: the timestamp 1709294400000 is not in seconds']
])('refuses bad result %#', (bad, message) =>
  expect(read(lines(JSON.stringify(results[0]), JSON.stringify(bad)))).rejects.toThrow(message)
)
