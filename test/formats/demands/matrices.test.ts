import { seededRandom } from '@core/model/random'
import { expect, test } from 'vitest'
import { read } from './read'

const HEAD = 'time,source,target,Mbps\n'
const WIDE = 'time,A>B (Mbps),B>A (Mbps)\n'
const START = Date.UTC(2026, 2, 13) / 1000
const PAIRS = ['A,B', 'B,A', 'A,C', 'C,A', 'B,D', 'D,B']

test('a pair that a matrix omits has no traffic, and a short last matrix gets a warning', async () => {
  const { matrices, warnings } = await read(`${HEAD}1,A,B,5\n1,B,A,6\n2,A,B,7\n2,B,A,8\n3,A,B,9`)
  expect(matrices).toEqual([{ 'A>B': 5, 'B>A': 6 }, { 'A>B': 7, 'B>A': 8 }, { 'A>B': 9 }])
  expect(warnings).toMatch(/^The last matrix, at step 3, has 1 pair where most have 2\./)
})

test('a gap holds the last amount for 12 intervals, and after that its matrices are left out', async () => {
  const text =
    WIDE + Array.from({ length: 17 }, (_, t) => `${t},9,${{ 1: 4, 16: 6 }[t] ?? ''}\n`).join('')
  const { times, matrices, warnings } = await read(text)
  expect(times).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16])
  expect(matrices.map((one) => one['B>A'])).toEqual([...Array(13).fill(4), 6])
  expect(warnings).toMatch(/Filled 12 gaps.*\nLeft out 3 matrices.* B to A at step 0/)
  expect((await read(text, { demandGaps: 'zero' })).matrices[2]).toEqual({ 'A>B': 9 })
})

test('a row of gaps is no matrix, and a column of gaps is no demand', async () => {
  const { times, demands, warnings } = await read(`${WIDE}1,5,\n2,,\n3,7,\n4,8,`)
  expect({ times, demands }).toEqual({ times: [1, 3, 4], demands: 1 })
  expect(warnings).toMatch(/1 pair without any amount, such as B to A.*\nNo matrix covers 1 step/)
})

test.each([
  ['a few seconds apart', (p, random) => Math.floor(20 * random())],
  ['spread over the interval', (p) => 55 * p],
  ['in two groups', (p) => 150 * (p % 2)]
])('pairs that are polled %s make one matrix for each poll', async (_, delay) => {
  const random = seededRandom(2)
  const polls = Array.from({ length: 40 }, (_, t) => t + 1)
  const rows = polls.flatMap((t) =>
    PAIRS.map((pair, p) => `${START + 300 * t + delay(p, random)},${pair},${t}\n`)
  )
  const { matrices, warnings, interval } = await read(HEAD + rows.join(''))
  expect(matrices.map(Object.values)).toEqual(polls.map((t) => PAIRS.map(() => t)))
  expect(Math.abs(interval - 300_000)).toBeLessThan(5000)
  expect(warnings).toMatch(/^The pairs were measured at different times.* 40 matrices/)
})

test('pairs that come and go on a regular clock are not gathered', async () => {
  const random = seededRandom(3)
  const written = Array.from({ length: 200 }, (_, t) =>
    PAIRS.filter((_, p) => p === t % 6 || random() < 0.2)
  )
  const rows = written.flatMap((pairs, t) => pairs.map((pair) => `${START + 300 * t},${pair},5\n`))
  const { matrices, warnings } = await read(HEAD + rows.join(''))
  expect(matrices.map((one) => Object.keys(one).length)).toEqual(
    written.map(({ length }) => length)
  )
  expect(warnings).toContain('A typical matrix has only 2 of the 6 pairs')
})

test('the hour that comes twice gives two matrices', async () => {
  const rows = ['01:30', '02:00', '02:30', '02:00', '02:30', '03:00'].map(
    (time, t) => `2026-10-25 ${time},${t + 1},9\n`
  )
  const { matrices, warnings } = await read(WIDE + rows.join(''), { timeZone: 'Europe/Berlin' })
  expect(matrices.map((one) => one['A>B'])).toEqual([1, 2, 3, 4, 5, 6])
  expect(warnings).not.toContain('No matrix covers')
})

test('files that overlap count an amount once, average different ones and fill gaps', async () => {
  const { matrices, tallies, warnings } = await read([
    `${WIDE}1,5,6\n2,7,`,
    `${HEAD}1,A,B,5\n2,A,B,9\n2,B,A,3\n3,A,B,2\n3,B,A,2`,
    `${WIDE}2,9,`
  ])
  expect(matrices.map(Object.values)).toEqual([
    [5, 6],
    [8, 3],
    [2, 2]
  ])
  expect(tallies.slice(1)).toMatchObject([
    { added: 4, repeated: 1, differing: 1 },
    { added: 0, repeated: 2 }
  ])
  expect(warnings).toMatch(/^d1.csv disagrees/)
})

test('files of other kinds, and two different timeless matrices, do not join', async () => {
  const [one, other] = [5, 6].map((amount) => `source,target,Mbps\nA,B,${amount}`)
  await expect(read([one, other])).rejects.toThrow('6 Mbit/s from A to B, but d.csv gives 5 Mbit/s')
  await expect(read([one, `${HEAD}1,A,B,5`])).rejects.toThrow('one matrix without a time')
  await expect(read([`${HEAD}${START},A,B,5`, `${HEAD}1,A,B,5`])).rejects.toThrow('d1.csv')
})

test('half a matrix, and amounts far from the capacities, get a warning', async () => {
  const half = 'Mbps,A,B,C,D\nA,,5,5,5\nB,,,5,5\nC,,,,5\n'
  expect((await read(half)).warnings).toContain('in one direction only')
  for (const unit of ['Tbps', 'bps'])
    expect((await read(`source,target,${unit}\nA,B,5`)).warnings).toContain('Check the units')
})
