import { parseDuration } from '@core/formats/typed-values'
import {
  arcLabel,
  arcLabels,
  labelledEdits,
  linkLabel,
  withLinkLabels
} from '@core/model/link-labels'
import { runDetail, whatDiffers } from '@core/model/run-settings'
import {
  describeEdit,
  formatChange,
  formatCount,
  formatDuration,
  formatGain,
  formatNumber,
  formatPercent,
  formatShare
} from '@core/model/wording'
import { gainOver, riseOver } from '@core/replay/analysis/stats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { requestOf, topologyOf } from '../replay/replay'

const STEPS = { clock: 'step', timeZone: 'UTC' } as const

test('no figure, share or ratio is printed as an infinity or as not a number', () => {
  const cost = fc.double({ min: 0, max: Number.MAX_VALUE, noNaN: true })
  const property = fc.property(fc.double(), cost, cost, (value, before, after) => {
    const gain = gainOver(before, after)
    const texts = [
      ...[formatNumber, formatPercent, formatShare, formatChange].map((format) => format(value)),
      formatDuration(value, 'timestamp'),
      formatGain(gain),
      formatChange(riseOver(before, after))
    ]
    expect(Number.isFinite(gain)).toBe(true)
    for (const text of texts) expect(text).not.toMatch(/∞|Inf|NaN|null|\+–|[\d,]{22}/)
  })
  fc.assert(property, { seed: 1, numRuns: 500, examples: [[1e300, 5e-324, 1e12]] })
})

test('a ratio past a thousandfold is given as that, in either direction', () => {
  expect([0.5, 0.0001, -0.5, 1e12].map(formatChange)).toEqual([
    '+50%',
    '0%',
    '-50%',
    'over +100,000%'
  ])
  expect(formatPercent(-1e12)).toBe('under -100,000%')
  expect(formatGain(-1e12)).toBe('costs over 1,000 times as much')
})

test('a length of time reads as an operator would say it, and reads back exactly', () => {
  const inWords = (seconds) => formatDuration(seconds * 1000, 'timestamp')
  expect([6000, 5400, 300, 90_300, 0.25].map(inWords)).toEqual([
    '1 h 40 min',
    '1.5 h',
    '5 min',
    '1 d 1 h 5 min',
    '250 ms'
  ])
  const property = fc.property(fc.nat(8e7), (seconds) => {
    expect(parseDuration(inWords(seconds), 'timestamp')).toBe(seconds * 1000)
  })
  fc.assert(property, { seed: 1, examples: [[3960]] })
})

test('whatever reads as 1 is singular', () => {
  expect([1, 0.99999, 1.1].map((count) => formatCount(count, 'change'))).toEqual([
    '1 change',
    '1 change',
    '1.1 changes'
  ])
})

test('a link is given with its ends, unless its id spells them in that order', () => {
  const topology = topologyOf('A-B B-C C>A')
  topology.links[1].id = 'e177'
  expect([0, 1, 2, 3, 4].map((arc) => arcLabel(topology, arc))).toEqual([
    'A-B',
    'A-B (B → A)',
    'e177 (B → C)',
    'e177 (C → B)',
    'C>A'
  ])
  expect(linkLabel(topology, 0)).toBe('A-B')
  expect(arcLabels(topology, [3, 2, 1])).toEqual(['e177 (B – C)', 'A-B (B → A)'])
  expect(arcLabels(topologyOf('A>B B>C B>A'), [0, 2, 4])).toEqual(['A – B', 'B>C'])
  const failing = (id) => withLinkLabels(topology, { action: 'fail', target: { kind: 'link', id } })
  expect(
    ['e177', 'e177:reverse', 'A-B:forward', 'gone'].map((id) => describeEdit(failing(id), STEPS))
  ).toEqual([
    'Fail link e177 (B – C)',
    'Fail link e177 (C → B)',
    'Fail link A-B (A → B)',
    'Fail link gone'
  ])
})

test('runs of one name are told apart by what was asked of them', () => {
  const runs = [
    ['Route', {}],
    ['Route', { damping: { dwell: 6_000_000 } }],
    ['Other', { seed: 2 }]
  ].map(([name, request]) => ({ name: String(name), request: requestOf(request), scenario: null }))
  expect(runs.map((run) => runDetail(run, runs, { clock: 'timestamp', timeZone: 'UTC' }))).toEqual([
    'no damping',
    'a dwell of at least 1 h 40 min',
    ''
  ])
})

test('one edit to both one-way links of a cable reads as one', () => {
  const topology = topologyOf('A>B B>A B>C')
  const fail = (id, from = 1) => ({ action: 'fail', target: { kind: 'link', id }, from })
  const read = (...edits) => labelledEdits(topology, edits).map((edit) => describeEdit(edit, STEPS))
  expect(read(fail('B>C'), fail('B>A'), fail('A>B'))).toEqual([
    'Fail link B>C from step 1',
    'Fail link A – B from step 1'
  ])
  expect(read(fail('A>B'), fail('B>A', 2))).toEqual([
    'Fail link A>B from step 1',
    'Fail link B>A from step 2'
  ])
})

test('runs that make the same edits are told apart by their times alone', () => {
  const request = requestOf({})
  const run = (ids, from) => {
    const edits = ids.map((id) => ({ action: 'fail', target: { kind: 'node', id }, from }))
    return { request, scenario: { name: '', edits } }
  }
  const differs = (one, other) => whatDiffers(one, [other], STEPS)
  expect(differs(run(['A', 'B'], 3), run(['A', 'B'], 5))).toBe('from step 3')
  expect(differs(run(['A'], undefined), run(['A'], 5))).toBe('throughout')
  expect(differs(run(['A'], 3), run(['B'], 3))).toBe('Fail node A from step 3')
})
