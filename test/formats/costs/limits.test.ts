import fc from 'fast-check'
import { expect, it } from 'vitest'
import { readLog } from '@core/formats/costs/read-log'
import { readRows } from '@core/formats/text/rows'
import { LIMITS } from '@core/model/limits'
import { sourceOf } from '../text/source'
import { lines, read } from './read'

/** A file without an end, which only a reader that stops by itself can get through. */
function endless(start: string, repeated: string) {
  const piece = repeated.repeat(2 ** 16 / repeated.length)
  return {
    name: 'log',
    async *open() {
      yield start
      for (let size = 0; size < 2 ** 25; size += piece.length) yield piece
      throw new Error('read too far')
    }
  }
}

it.each([
  ['{"data":{"result":[', '{},', 'not the answer'],
  ['[', '[],', 'not the answer'],
  ['[{"metric":{},"values":[', '[],', 'limit of 5,000,000 values'],
  ['[{"prb_id":1,"timestamp":1709294400},', '{},', 'not a ping'],
  ['{"about":"RRDtool","data":[', '[],', 'not a list of values'],
  ['name: a\ntime a\n---- -\n1    2\n', '> \n', 'only comments'],
  ['time,a\n1,2\n', '#\n', 'only comments'],
  ['time,a\n1,2\n', 'time,a\n', 'only comments'],
  ['time,a\n1,2\n', '1st note\n', 'only comments']
])('stops early in %j followed by endless %j', (start, repeated, message) =>
  expect(readLog(endless(start, repeated), {}, () => {})).rejects.toThrow(message)
)

it.each(['\n', '\r\n', ' \n', ',,\n'])('makes no rows of a long run of %j', async (blank) => {
  const run = blank.repeat(1_000_000)
  const text = `${run}time,a\n1,2\n${run}2,x\n${run}`
  let rows = 0
  for await (const batch of readRows(sourceOf(text), ',')) rows += batch.rows.length
  expect(rows).toBeLessThan(1000)
  await expect(read(text)).rejects.toThrow('line 2000003: the cost "x"')
})

it.each([64, 1000, 50_000])(
  'passes over blank rows that follow plain ones, in pieces of %i',
  async (size) => {
    const rows = (link: string) =>
      Array.from({ length: 500 }, (_, t) => `${t},${link},1\n`).join('')
    const text = `step,link,cost\n${rows('a')}${',,\n'.repeat(2000)}${rows('b')}`
    const { series } = await read(text, {}, 'log.csv', size)
    expect(series).toMatchObject([
      { name: 'a', readings: 500, line: 2 },
      { name: 'b', readings: 500, line: 2502 }
    ])
  }
)

it('keeps the lines of rows, and blank lines inside quotes, however the text is cut', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.nat(90), { minLength: 1, maxLength: 6 }),
    fc.integer({ min: 1, max: 200 }),
    async (runs, size) => {
      const text = runs.map((run) => `${'\n'.repeat(run)}"a${'\n'.repeat(run)}b"\n`).join('')
      const found = []
      for await (const { rows, lines } of readRows(sourceOf(text, 'log', size), ','))
        rows.forEach(([cell], r) => cell && found.push([lines[r], cell.length - 2]))
      let line = 0
      expect(found).toEqual(runs.map((run) => [(line += 2 * run + 1) - run, run]))
    }
  )
  await fc.assert(property, { seed: 1, numRuns: 200 })
})

it('refuses too many columns, in the first header or a later one', async () => {
  const header = `time${',a'.repeat(LIMITS.columns)}`
  await expect(read(lines(header, '1,1'))).rejects.toThrow(
    'line 1: the row has more than the limit of 500,000 columns'
  )
  const late = `time,a\n${'1,1\n'.repeat(500)}${header}\n1,1\n`
  await expect(read(late)).rejects.toThrow(
    'line 502: the row has more than the limit of 500,000 columns'
  )
})

it.each([
  'time,a\n1,1e308',
  `time,a\n1,${'9'.repeat(30)}`,
  'time,a (s)\n1,1e18',
  'link,1,2\na,1,1e300',
  '[\n{"metric":{},"values":[[1709294400,"1.7e308"]]}]'
])('states the largest cost for %j', (text) =>
  expect(read(text)).rejects.toThrow(/line 2: .* above the limit of 1e\+20/)
)

it('reads the largest cost', async () =>
  expect((await read('time,a\n1,1e20')).values).toEqual([LIMITS.cost]))
