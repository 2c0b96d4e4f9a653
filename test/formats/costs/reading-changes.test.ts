import { costSettingsSchema } from '@core/model/log'
import { MEASURE_NAMES } from '@core/model/measures'
import { changesBetween, withChanges } from '@core/model/reading-changes'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const reading = fc.record({
  mapping: fc.record(
    {
      links: fc.dictionary(
        fc.constantFrom('a', 'b', 'constructor'),
        fc.constantFrom('A-B', 'B-C', null)
      ),
      pattern: fc.constantFrom('{link}', '{link} rtt')
    },
    { requiredKeys: ['links'] }
  ),
  settings: fc
    .record({ measure: fc.constantFrom(...MEASURE_NAMES), hold: fc.nat(2) }, { requiredKeys: [] })
    .map((settings) => costSettingsSchema.parse(settings))
})

test('changes that went through JSON lead from one reading to the other', () => {
  const property = fc.property(reading, reading, (before, after) => {
    const changes = JSON.parse(JSON.stringify(changesBetween(before, after)))
    const flat = ({ mapping, settings }) => [
      new Map(Object.entries(mapping.links)),
      mapping.pattern,
      settings
    ]
    expect(flat(withChanges(before, changes))).toEqual(flat(after))
  })
  fc.assert(property, { seed: 1 })
})

test('changes leave alone what someone else has changed meanwhile', () => {
  const of = (links, settings) => ({
    mapping: { links },
    settings: costSettingsSchema.parse(settings)
  })
  const mine = changesBetween(of({ a: 'A-B' }, {}), of({}, { measure: 'loss' }))
  expect(withChanges(of({ a: 'A-B', b: 'B-C' }, { hold: 2 }), mine)).toEqual(
    of({ b: 'B-C' }, { measure: 'loss', hold: 2 })
  )
})
