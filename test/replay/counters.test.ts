import { matchSeries } from '@core/formats/costs/match'
import { readLog } from '@core/formats/costs/read-log'
import { readTopology } from '@core/formats/topology/read-topology'
import { costSettingsSchema } from '@core/model/log'
import { cursorAt } from '@core/replay/costs/cursor'
import { outlineOf, pagedView } from '@core/replay/costs/pages'
import { buildTable, buildTail } from '@core/replay/costs/table'
import { expect, test } from 'vitest'
import { flatCells, storedChunks } from './layers'

const START = Date.UTC(2026, 2, 2)
const POLL = 300_000
/** The octets of one poll that make 1% of the link. */
const PERCENT = 3_750_000n

const sourceOf = (name, text) => ({
  name,
  async *open() {
    yield text
  }
})
const { topology } = await readTopology(
  sourceOf(
    'net.csv',
    'source,target,capacity,source_interface,target_interface\nA,B,10 Mbit/s,eth0,eth1\n'
  )
)
const rows = (counts, first = 0) =>
  counts.map((count, t) => `${new Date(START + (first + t) * POLL).toISOString()},A-B,${count}`)
const csv = (header, lines) => [`time,link,${header}`, ...lines].join('\n')
const steady = (polls, from = 10n ** 9n) =>
  Array.from({ length: polls }, (_, t) => from + 20n * PERCENT * BigInt(t))

async function logOf(text, options = {}) {
  const stored = []
  const file = await readLog(sourceOf('log.csv', text), options, (chunk) => stored.push(chunk))
  const matches = matchSeries(topology, file.series, { links: {} })
  async function* chunks(_, from = -Infinity) {
    yield* stored.filter(({ times }) => Math.max(...times) >= from)
  }
  const arcs = file.series.map(({ name }) => matches.find((match) => match.name === name).arc)
  return { file, arcs, chunks }
}

const settings = costSettingsSchema.parse({ measure: 'utilisation' })
async function tableOf(text, options = {}) {
  const table = await buildTable(topology, [await logOf(text, options)], settings)
  const polls = [...table.times].map((time) => (time - START) / POLL)
  const percents = flatCells(table.layers[0]).map((cell) => +cell.toFixed(9))
  return { ...table, polls, percents, warning: table.warnings.join(' ') }
}

test('counts beyond 2^53 are subtracted exactly, and a rate belongs to the later poll', async () => {
  const counts = [0n, 375n, 1125n].map((more) => 2n ** 64n - 2000n + more)
  expect(await tableOf(csv('ifHCOutOctets', rows(counts)))).toMatchObject({
    polls: [1, 2],
    percents: [0.0001, 0.0002]
  })
})

test.each([
  ['ifOutOctets', 2n ** 32n - 10n * PERCENT, [1, 2], [30, 5]],
  // As a wrap this would be eleven times the link.
  ['ifOutOctets', 40n * PERCENT, [2], [5]],
  ['ifHCOutOctets', 2n ** 32n - 10n * PERCENT, [2], [5]]
])('a fall of %s from %s', async (header, from, polls, percents) => {
  const table = await tableOf(csv(header, rows([from, 20n * PERCENT, 25n * PERCENT])))
  expect(table).toMatchObject({ polls, percents })
  expect(table.warning.includes('restarted')).toBe(polls.length === 1)
})

test('a poll that wrongly reads 0 gives no rate, and nor does the next', async () => {
  const counts = steady(6, 10n ** 13n).map((count, t) => (t === 2 ? 0n : count))
  expect(await tableOf(csv('ifHCOutOctets', rows(counts)))).toMatchObject({ polls: [1, 4, 5] })
})

test('long gaps warn of hidden wraps, and the longest give no rate', async () => {
  const spaced = (gap) => csv('ifOutOctets', [...rows([0, 1]), ...rows([2, 3], gap)])
  expect((await tableOf(spaced(5))).warning).toBe('')
  expect((await tableOf(spaced(20))).warning).toContain('wrap more than once')
  expect(await tableOf(spaced(80))).toMatchObject({
    polls: [1, 81],
    warning: expect.stringContaining('apart')
  })
})

test('one poll is refused with its cause', async () => {
  await expect(tableOf(csv('ifHCOutOctets', rows([5])))).rejects.toThrow('two polls')
})

test('in-octets at one end and out-octets at the other are one direction', async () => {
  const lines = steady(3).flatMap((count, t) =>
    [`A,eth0,${count / 2n},${count}`, `B,eth1,${count},${count / 2n}`].map(
      (cells) => `${(START + t * POLL) / 1000},${cells}`
    )
  )
  const text = (kept) => ['time,device,interface,ifHCInOctets,ifHCOutOctets', ...kept].join('\n')
  for (const kept of [lines, lines.filter((line) => line.includes('B,eth1'))])
    expect((await tableOf(text(kept))).percents).toEqual([20, 10, 20, 10])
})

const wandering = Array.from({ length: 30 }, (_, t) => 1_000_000 + ((t * 7919) % 13) * 1000)

test.each([
  ['node_network_transmit_bytes_total', steady(2), {}, 64],
  ['ifOutOctets', steady(30).map((count) => (count * 40n) % 2n ** 32n), {}, 32],
  ['value', steady(30), { measure: 'utilisation' }, 64],
  ['traffic', steady(30), {}, 64],
  ['x', steady(2), { measures: { x: { unit: 'counter32' } } }, 32],
  ['value', steady(30), { measure: 'latency' }, undefined],
  ['util', Array.from({ length: 30 }, (_, t) => 10 + t), {}, undefined],
  ['ifHCOutOctets', wandering, {}, undefined],
  ['ifOutOctets', wandering, {}, undefined],
  ['ifHCOutOctets', steady(30), { measures: { ifHCOutOctets: { unit: 'B/s' } } }, undefined],
  ['ifHCOutUcastPkts', steady(30), { measure: 'utilisation' }, undefined],
  ['ifOutDiscards', steady(30), { measure: 'utilisation' }, undefined]
])(
  'case %#: whether %s is a counter, in either order of rows',
  async (header, counts, options, bits) => {
    for (const lines of [rows(counts), rows(counts).reverse()])
      expect((await logOf(csv(header, lines), options)).file.series[0].counter).toBe(bits)
  }
)

test('a tail has the rates of the whole table, though each poll is a log of its own', async () => {
  const counts = Array.from({ length: 8 }, (_, t) => PERCENT * BigInt(t * t))
  const logs = await Promise.all(rows(counts).map((row) => logOf(csv('ifHCOutOctets', [row]))))
  const whole = await buildTable(topology, logs, settings)
  const past = { cursor: cursorAt(whole, 4), times: whole.times.slice(0, 4) }
  const tail = await buildTail(topology, logs, settings, { layout: whole.layout }, past)
  expect(flatCells(tail.layers[0]).map(Math.round)).toEqual([9, 11, 13])
})

test('pages have the rates of the whole table, though the polls were stored out of order', async () => {
  const polls = rows(Array.from({ length: 8 }, (_, t) => PERCENT * BigInt(t * t)))
  const logs = await Promise.all(
    [0, 1, 5, 2, 7, 3, 4, 6].map((t) => logOf(csv('ifHCOutOctets', [polls[t]])))
  )
  const outline = outlineOf(await buildTable(topology, logs, settings), null, 2)
  const { pageAt } = pagedView(outline, topology, logs, await storedChunks(logs)).table
  const pages = [0, 2, 4, 6].map((trial) => flatCells(pageAt(trial).layers[0]).map(Math.round))
  expect(pages).toEqual([[1, 3], [5, 7], [9, 11], [13]])
})
