import {
  decimalOf,
  parseDigits,
  parseNumber,
  parseQuantity,
  POINT
} from '@core/formats/text/numbers'
import { inUnit } from '@core/model/units'
import fc from 'fast-check'
import { expect, it } from 'vitest'

it('reads plain digits exactly as Number does', () => {
  const digits = fc.stringMatching(/^\d{1,12}(\.\d{0,12})?$/)
  fc.assert(
    fc.property(digits, (text) => parseDigits(text, POINT) === Number(text)),
    { seed: 2, numRuns: 3000 }
  )
})

it.each(['en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN'])(
  'reads numbers as %s writes them',
  (locale) => {
    const format = new Intl.NumberFormat(locale)
    const decimal = format.format(0.5).includes(',') ? 'comma' : 'point'
    const property = fc.property(
      fc.integer(),
      (n) => parseNumber(format.format(n / 100), decimal) === n / 100
    )
    fc.assert(property, { seed: 3 })
  }
)

it.each(['', '.', '0x10', '1,23', '1.2.3', '12abc', '1e999', '1 2', '--1', '5 ms'])(
  'does not take "%s" for a number',
  (text) => expect(parseNumber(text, 'point')).toBeNaN()
)

it.each([
  ['1.1 kb/s', 1100, 'bit/s'],
  ['2 MB/s', 16e6, 'bit/s'],
  ['1 KiB/s', 8192, 'bit/s'],
  ['10 mbps', 1e7, 'bit/s'],
  ['10 MBPS', 1e7, 'bit/s'],
  ['500 mb/s', 0.5, 'bit/s'],
  ['2.25 Mbit/s', 2_250_000, 'bit/s'],
  ['350 µs', 0.35, 'ms'],
  ['1.005s', 1005, 'ms'],
  ['4 msec', 4, 'ms'],
  ['12.5 %', 12.5, '%'],
  ['1.2 K', 1200, ''],
  ['1.2K req/s', 1200, 'req/s'],
  ['3 kp/s', 3000, 'packets/s']
])('converts %s', (text, value, name) => {
  const quantity = parseQuantity(text, 'point')
  expect([inUnit(quantity.value, quantity.unit), quantity.unit.name]).toEqual([value, name])
})

it('tells what a cell shows of the decimal mark', () => {
  const cells = ['0,123', '1.234,5', '1.234.567', '1.5 ms', '1,234.5', '1,234', '12.345', '12']
  expect(cells.map(decimalOf)).toEqual([
    'comma',
    'comma',
    'comma',
    'point',
    'point',
    'either',
    'either',
    undefined
  ])
})
