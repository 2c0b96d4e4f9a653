import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { InputError } from '@core/model/errors'
import { oppositeOf, toEdit, toForm } from '@renderer/components/what-if/edit-form'
import { parsePairs } from '@renderer/components/what-if/pair-list'
import {
  bitRate,
  duration,
  listOf,
  moment,
  numberIn,
  percentage,
  textUpTo,
  utilisationLimit
} from '@renderer/text/codecs'
import { explainError, EXPORT_CONTROLS } from '@renderer/text/errors'

const berlin = moment({ clock: 'timestamp', timeZone: 'Europe/Berlin' })
const lengths = duration('timestamp')

describe('what is typed into a field', () => {
  test.each([
    [numberIn(), '1e3', 1000],
    [percentage, '7', 0.07],
    [utilisationLimit, '120', 1.2],
    [bitRate, '2.5 Gbit/s', 2.5e9],
    [lengths, '1.5 H', 5_400_000],
    [berlin, '2025-07-01 14:00', Date.UTC(2025, 6, 1, 12)],
    [berlin, '2025-01-01', Date.UTC(2024, 11, 31, 23)],
    [berlin, '2025-07-01T14:00Z', Date.UTC(2025, 6, 1, 14)],
    [berlin, '2025-10-26 02:30+02:00', Date.UTC(2025, 9, 26, 0, 30)],
    [berlin, '2025-10-26 02:30+01:00', Date.UTC(2025, 9, 26, 1, 30)],
    [listOf(lengths), '0, 5m; 1h,', [0, 300_000, 3_600_000]]
  ])('case %#: is read', (codec, text, value) => expect(codec.parse(text)).toEqual(value))

  test.each([
    [numberIn(), '1,500'],
    [textUpTo(3), 'four'],
    [berlin, '2025-03-30 02:30'],
    [berlin, '2025-10-26 02:30'],
    [numberIn(), '-1'],
    [numberIn({ whole: true }), '1.5'],
    [percentage, '101'],
    [percentage, '-1'],
    [utilisationLimit, '0%'],
    [bitRate, '0'],
    [bitRate, '2 GB'],
    [lengths, '30'],
    [berlin, '03/02/2025'],
    [berlin, '14:00'],
    [listOf(numberIn()), '0,5']
  ])('case %#: is refused', (codec, text) => expect(() => codec.parse(text)).toThrow(InputError))

  test('a stored value is shown as text that reads back the same', () => {
    const roundTrip = (codec: typeof lengths, values: fc.Arbitrary<number>) =>
      fc.assert(
        fc.property(values, (value) => codec.parse(codec.format(value)) === value),
        { seed: 1 }
      )
    roundTrip(
      lengths,
      fc.nat(1e8).map((seconds) => seconds * 1000)
    )
    roundTrip(
      percentage,
      fc.nat(1000).map((thousandths) => thousandths / 1000)
    )
    roundTrip(bitRate, fc.integer({ min: 1, max: 2e9 }))
    roundTrip(
      moment({ clock: 'timestamp', timeZone: 'UTC' }),
      fc.nat().map((s) => s * 1000)
    )
  })
})

test('a time near a change of the clocks is shown so that it reads back the same', () => {
  const changes = fc.constantFrom(Date.UTC(2025, 2, 30, 1), Date.UTC(2025, 9, 26, 1))
  fc.assert(
    fc.property(changes, fc.integer({ min: -9e6, max: 9e6 }), (change, after) => {
      expect(berlin.parse(berlin.format(change + after))).toBe(change + after)
    }),
    { seed: 1 }
  )
})

test('pairs are read however they are parted, and a bad line is named', () => {
  const text = 'A, B\r\n\r\nNew York → Los Angeles\nC D\nParis, TX\tAustin'
  expect(parsePairs(text)).toEqual([
    ['A', 'B'],
    ['New York', 'Los Angeles'],
    ['C', 'D'],
    ['Paris, TX', 'Austin']
  ])
  expect(() => parsePairs('A, B\nNew York Boston')).toThrow('line 2')
})

test('an edit passes through its form unchanged', () => {
  const edits = [
    { action: 'scale', target: { kind: 'srlg', id: 'duct' }, factor: 2, from: 5 },
    { action: 'add-link', source: 'A', target: 'B', id: 'new', like: 'A-C', directed: true }
  ] as const
  for (const edit of edits) expect(toEdit(toForm(edit))).toEqual(edit)
})

test('only a single one-way link back counts as the other direction', () => {
  const link = (id: string, source: number, target: number) => ({
    id,
    source,
    target,
    directed: true,
    metric: 1
  })
  const links = [link('out', 0, 1), link('back', 1, 0), link('also back', 1, 0)]
  expect(oppositeOf({ nodes: [], links: links.slice(0, 2) }, 'out')).toBe('back')
  expect(oppositeOf({ nodes: [], links }, 'out')).toBeUndefined()
})

test("an error is a sentence that names its control, and a file's name keeps its case", () => {
  expect(explainError(new InputError('a split needs a demand', {}, 'demand'))).toBe(
    'A split needs a demand (see “Demand”).'
  )
  expect(explainError(new InputError('it is empty', { file: 'my log.csv' }))).toBe(
    'my log.csv: it is empty.'
  )
})

test("an error of an export names the export dialog's own control", () => {
  const error = new InputError('the area is not known', {}, 'area')
  expect(explainError(error)).toContain('“Area or level”')
  expect(explainError(error, EXPORT_CONTROLS)).toBe('The area is not known (see “Area”).')
})
