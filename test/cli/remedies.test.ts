import { TooLargeError, type InputError } from '@core/model/errors'
import { markOf, settledBy, withoutRemedies } from '@core/model/remedies'
import { fromFailure, toFailure } from '@core/rpc/messages'
import { withFlags } from '@main/cli/support/flags'
import { withControls } from '@renderer/text/errors'
import { expect, test } from 'vitest'

test.each([
  [settledBy('fraction', 'percent'), ' (--fraction percent)', 'Written as'],
  [settledBy('timeZone'), ' (--time-zone)', 'Times were written in'],
  [settledBy('roles'), ' (--column HEADER=ROLE)', 'Columns and dates'],
  [settledBy('roles', 'ignored'), ' (--column HEADER=ignored)', 'Columns and dates']
])('each host words%s, and the flag that older projects hold for it', (mark, flag, control) => {
  for (const warning of [`Say so${mark}.`, `Say so${flag}.`]) {
    expect(withFlags(warning)).toBe(`Say so${flag}.`)
    expect(withControls(warning)).toBe(`Say so (see “${control}”).`)
    expect(withoutRemedies(warning)).toBe('Say so.')
  }
})

test('an error keeps its code and remedies between threads', () => {
  const sent = new TooLargeError('too large', {}, 'from', { setting: 'draws', value: 'none' })
  const got = fromFailure(structuredClone(toFailure(sent))) as InputError
  expect(got).toMatchObject({ code: 'too-large', message: 'too large', option: 'from' })
  expect(withFlags(markOf(got.remedies))).toBe(' (--from, --draws none)')
})
