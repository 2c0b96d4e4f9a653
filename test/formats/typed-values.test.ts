import { parseLinkSpeed } from '@core/formats/typed-values'
import { InputError } from '@core/model/errors'
import * as flag from '@main/cli/support/values'
import * as field from '@renderer/text/codecs'
import { InvalidArgumentError } from 'commander'
import { expect, test } from 'vitest'

/** What reads each kind of value, on the command line and in the window. */
const READERS = {
  number: [flag.number, field.numberIn({ least: -Infinity }).parse],
  share: [flag.share, field.percentage.parse],
  rate: [flag.bitRate, field.bitRate.parse],
  // The command line calls the parser of durations directly.
  duration: [field.duration('timestamp').parse],
  steps: [field.duration('step').parse]
}
const REFUSED = null

const CASES: [keyof typeof READERS, string[], number | null][] = [
  ['number', ['1500', '1.5e3', '+1500', '1500.', ' 1500 ', '15E2'], 1500],
  ['number', ['-.5', '-0.5', '-5e-1'], -0.5],
  ['number', ['', '1,500', '1 500', '1_500', '0x10', '1e999', '1.2.3', '5k', '5%', 'one'], REFUSED],
  ['share', ['1.1%', '1.1 %', '11e-1%', '1.1 percent'], 0.011],
  ['share', ['%', '5%%', '0,5%', '5 ms'], REFUSED],
  ['rate', ['2Gbit', '2 Gbit/s', '2G', '2g', '2 Gb/s', '2Gbps', '2gbps', '2Gb', '2GE'], 2e9],
  ['rate', ['2000000000', '2e9', '+2G', '2.G', '2e3M', '.002T', '2000000k', '2000000K'], 2e9],
  ['rate', ['400m', '400M', '400 mb/s', '400mbps', '400 mbit/s', '400  Mbit', '50 MB/s'], 4e8],
  ['rate', ['64', '64bit', '64 bit/s', '64b/s', '64 bps'], 64],
  ['rate', ['1.1k'], 1100],
  ['rate', ['1.1G'], 1.1e9],
  ['rate', ['', 'G', '2 GB', '1,500M', '1 500M', '-2G', '2 ms', '2 Gpps', '2%'], REFUSED],
  ['duration', ['90m', '1.5 H', '1h30m', '1 h 30 min', '5400s', '90 minutes'], 5_400_000],
  ['duration', ['1.1h', '66min'], 3_960_000],
  ['duration', ['1w', '7 days'], 604_800_000],
  ['duration', ['250ms', '.25s'], 250],
  ['duration', ['0', '0s'], 0],
  ['duration', ['', '30', '1h30', '-5m', '1,5h', '5 months'], REFUSED],
  ['steps', ['12', '12 steps'], 12],
  ['steps', ['5m', '-1'], REFUSED]
]

test.each(
  CASES.flatMap(([kind, texts, value]) => texts.map((text) => [kind, text, value] as const))
)('every host reads the %s "%s" as %s', (kind, text, value) => {
  for (const read of READERS[kind]) {
    if (value !== REFUSED) expect(read(text)).toBe(value)
    else
      expect(() => read(text)).toThrow(
        Object.values(flag).includes(read) ? InvalidArgumentError : InputError
      )
  }
})

test('a bare share is a fraction in a flag, and a percentage in a field', () => {
  expect([flag.share('0.5'), field.percentage.parse('0.5')]).toEqual([0.5, 0.005])
})

test("a capacity in a file is spelt like a typed rate, with the file's own marks", () => {
  expect(parseLinkSpeed('100 mb/s', 'point')).toBe(1e8)
  expect(parseLinkSpeed('2,5 Gbit', 'comma')).toBe(2.5e9)
  expect(parseLinkSpeed('1,500M', 'point')).toBe(1.5e9)
})
