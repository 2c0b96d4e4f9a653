import { isDeepStrictEqual } from 'node:util'
import { PlainRows } from '@core/formats/costs/csv/plain-rows'
import { InputError } from '@core/model/errors'
import fc from 'fast-check'
import { afterEach, describe, expect, it } from 'vitest'
import { read } from './read'

/** Makes a file's choices, each time with the next of some random numbers. */
function diceOf(rolls: Iterator<number>) {
  const below = (count: number): number => rolls.next().value % count
  return {
    below,
    oneIn: (count: number) => below(count) === 0,
    pick: <Item>(...items: Item[]) => items[below(items.length)]
  }
}
type Dice = ReturnType<typeof diceOf>

const NAMES = [
  'a',
  'ab',
  'a-b',
  'a-b2',
  'Zürich>東京',
  '🌍 x',
  'x,y',
  'x;y',
  'say "a"',
  '7',
  'r1 &amp; r2'
]
const ODD_NAMES = ['#a', 'Total', ' a', 'two\nlines', '']
const ODD_VALUES = [
  ...[
    '',
    '',
    'down',
    'N/A',
    'n.a.',
    '-',
    '0',
    '0',
    '007',
    '5.',
    '.5',
    ',5',
    '1e3',
    ' 4',
    '4 ',
    '<1'
  ],
  ...[
    '1.234',
    '1,234',
    '999999999999999',
    '9007199254740993',
    '0.1234567890123',
    '0.12345678901234'
  ],
  ...['18446744073709551615', '0.30000000000000004', '12 ms', '3 µs', '-1', '1 234']
]
const BAD_VALUES = ['x', '1.2.3', '-4', '1e30', '5 %', '1,5', '1.5', '"']
const ODD_LINES = [
  '',
  ' ',
  '# note',
  '#',
  '----',
  'Total,1,2',
  '95th,1,2',
  '3 links',
  '\n'.repeat(40),
  ',,,'
]
const BAD_LINES = ['"open', '1,"a"b,2', '2024-99-01,a,1', '1,2,3,4,5,6,7,8,9,10,11,12']

const two = (number: number) => String(number).padStart(2, '0')
const clockOf = (at: Date) => at.toISOString().slice(11, 16)
const dayOf = (at: Date, between: string) =>
  [two(at.getUTCDate()), two(at.getUTCMonth() + 1), at.getUTCFullYear()].join(between)

/** The headers of a time, and how it is written. */
const TIMES: [string[], (at: Date, step: number) => string[]][] = [
  [['time'], (at) => [at.toISOString()]],
  [['time'], (at) => [at.toISOString().slice(0, 16).replace('T', ' ')]],
  [['time'], (at) => [`${+at / 1000}`]],
  [['time'], (at) => [`${+at / 1000}.25`]],
  [['step'], (_, step) => [`${step}`]],
  [['step'], (_, step) => [step < 9 ? `${step}` : `${step}.125`]],
  [['time'], (at) => [`${dayOf(at, '/')} ${clockOf(at)}`]],
  [['time'], (at) => [`${dayOf(at, '.')} ${clockOf(at)}`]],
  [['time'], (at) => [`${dayOf(at, '-').replace('-202', '-2')} ${clockOf(at)}`]],
  [['time'], (at) => [at.toUTCString().slice(5)]],
  [['date', 'time'], (at) => [dayOf(at, '.'), clockOf(at)]]
]
/** Days that could be months, days that could not, and the night when Europe's clocks go back. */
const STARTS = ['2024-03-03T00:00Z', '2024-03-11T20:00Z', '2024-10-27T00:00Z']

function tableOf(dice: Dice, comma: boolean): string[][] {
  const { below, oneIn, pick } = dice
  const [timeHeaders, timeCells] = pick(...TIMES)
  const [start, minutes] = [Date.parse(pick(...STARTS)), pick(20, 20, 300, -20)]
  const [oddness, wholeUntil, rising] = [pick(4, 30, 1000), pick(0, 0, 12, 99), oneIn(6)]
  const value = (step: number) => {
    if (oneIn(1500)) return pick(...BAD_VALUES)
    if (oneIn(oddness))
      return pick(...ODD_VALUES.filter((odd) => oneIn(9) || !/[.,-]|s$/.test(odd)))
    const whole = rising ? 20_000 * step + below(99) : below(pick(3, 1000))
    return step < wholeUntil ? `${whole}` : `${whole}${comma ? ',' : '.'}${below(100)}`
  }
  const links = NAMES.filter(() => oneIn(3)).concat('z')
  const keys = pick([], [], ['link'], ['link'], ['source', 'target'], ['device', 'interface'])
  const values = keys.length
    ? pick(
        ['cost'],
        ['rtt (ms)', 'loss (%)'],
        ['rtt (s)'],
        ['ifHCOutOctets'],
        ['rtt', 'sent', 'lost']
      )
    : links.map((link) => link + pick('', '', ' (ms)', ' (s)'))
  const extras = keys.length ? pick([], [], ['status'], ['unit'], ['comment']) : []
  const extra = {
    status: () => pick('up', 'up', 'up', 'down', 'odd'),
    unit: () => pick('ms', 'ms', 'ms', 's'),
    comment: () => pick('', 'é', 'a "b"', 'Total')
  }
  const steps = Array.from({ length: 10 + below(25) }, (_, step) => step)
  const rowOf = (step: number, link: string) => [
    ...timeCells(
      new Date(start + (step - (step > 9 && oneIn(40) ? 3 : 0)) * minutes * 60_000),
      step
    ),
    ...keys.map((_, k) => (oneIn(200) ? pick(...ODD_NAMES) : k + 1 < keys.length ? link[0] : link)),
    ...values.map((header) => (header === 'sent' ? pick('10', '20') : value(step))),
    ...extras.map((header) => extra[header]())
  ]
  const listed = keys.length ? links : ['']
  const rows = oneIn(4)
    ? listed.flatMap((link) => steps.map((step) => rowOf(step, link)))
    : steps.flatMap((step) => listed.filter(() => !oneIn(15)).map((link) => rowOf(step, link)))
  const table = [[...timeHeaders, ...keys, ...values, ...extras], ...rows]
  // Any column may come first.
  const turn = oneIn(3) ? below(table[0].length) : 0
  return table.map((row) => [...row.slice(turn), ...row.slice(0, turn)])
}

function fileOf(dice: Dice): string {
  const { below, oneIn, pick } = dice
  const [separator, comma] = [pick(',', ',', ';', '\t', '|'), oneIn(3)]
  const [quoting, ending, oddness] = [
    pick(1, 5, 1e9, 1e9),
    pick('', '', '', separator),
    pick(12, 300)
  ]
  const cellOf = (cell: string) =>
    /["\n]/.test(cell) || cell.includes(separator) || oneIn(quoting)
      ? `"${cell.replaceAll('"', '""')}"${oneIn(500) ? ' ' : ''}`
      : cell
  const lineOf = (cells: string[]) => cells.map(cellOf).join(separator) + ending
  const lines = Array.from({ length: pick(1, 1, 1, 2) }).flatMap(() => {
    const [header, ...rows] = tableOf(dice, comma)
    const body = rows.flatMap((row, r) => {
      if (r < 3 || !oneIn(oddness)) return lineOf(row)
      const odd = (oneIn(15) ? pick(...BAD_LINES) : pick(...ODD_LINES)).replaceAll(',', separator)
      return [pick(odd, odd, lineOf(header), lineOf(row.slice(0, -1 - below(2)))), lineOf(row)]
    })
    return [lineOf(header), ...body]
  })
  return (lines.join('\n') + pick('\n', '')).replaceAll('\n', pick('\n', '\n', '\r\n', '\r'))
}

const { take } = PlainRows.prototype

/** The log or its refusal, and how many rows the fast path took. */
async function outcomeOf(fast: boolean, text: string, options: object, size: number) {
  let taken = 0
  PlainRows.prototype.take = function (batch, line) {
    const result = fast ? take.call(this, batch, line) : { characters: 0, lines: 0 }
    taken += result.lines
    return result
  }
  const outcome = await read(text, options, 'log.csv', size).catch((error) => {
    if (!(error instanceof InputError)) throw error
    return { refused: error.message, code: error.code, remedies: error.remedies }
  })
  return { outcome, taken }
}

afterEach(() => {
  PlainRows.prototype.take = take
})

describe('the fast path for plain rows', () => {
  it('reads and refuses awkward files exactly as the general path does', async () => {
    const seen = { read: 0, refused: 0 }
    const rolls = fc.infiniteStream(fc.noBias(fc.nat()), { noHistory: true })
    const property = fc.asyncProperty(fc.noShrink(rolls), async (stream) => {
      const dice = diceOf(stream)
      const text = fileOf(dice)
      const size = dice.pick(37, 150, 400, 1000)
      const options = {
        ...(dice.oneIn(3) && { timeZone: 'Europe/Berlin' }),
        ...(dice.oneIn(2) && { negatives: 'missing' }),
        ...(dice.oneIn(4) && { dateOrder: 'day-first' })
      }
      const general = await outcomeOf(false, text, options, size)
      const { outcome, taken } = await outcomeOf(true, text, options, size)
      // Unlike `toEqual`, this tells 0 from -0 in a typed array.
      if (!isDeepStrictEqual(outcome, general.outcome))
        expect.fail(JSON.stringify({ text, options, size }))
      if ('refused' in outcome) seen.refused += Math.sign(taken)
      else seen.read += Math.sign(taken)
    })
    await fc.assert(property, { seed: 1, numRuns: 200 })
    expect(seen.read).toBeGreaterThan(60)
    expect(seen.refused).toBeGreaterThan(30)
  })

  const at = (r: number) => new Date(Date.UTC(2024, 2, 3, 0, 5 * (r >> 1)))
  const link = (r: number) => (r % 2 ? 'Köln' : 'a-b')

  it.each<[string, string, (r: number) => string]>([
    ['Windows line ends', 'time,link,cost', (r) => `${at(r).toISOString()},${link(r)},${r}.5\r`],
    ['quotes', '"time","link","cost"', (r) => `"${+at(r)}","if=""${link(r)}""","${r},5"`],
    [
      'semicolons',
      'Zeit;link;cost;',
      (r) => `${dayOf(at(r), '.')} ${clockOf(at(r))};${link(r)};${r},5;`
    ],
    ['empty cells and words', 'step,a,b,c', (r) => `${r},,${r},${r % 7 ? 3 : 'down'}`],
    ['units in cells', 'step\ta\tb', (r) => `${r}\t${r}.5 ms\t2 s`]
  ])('takes every row after the first piece of a file with %s', async (_, header, rowOf) => {
    const text = [header, ...Array.from({ length: 400 }, (_, r) => rowOf(r)), ''].join('\n')
    const { outcome, taken } = await outcomeOf(true, text, {}, 200)
    expect(outcome).toHaveProperty('readings')
    expect(taken).toBe(text.slice(200).split('\n').length - 1)
  })
})
