import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { workIn } from '../support/cli'
import { demandsOf, steady, TOPOLOGY } from '../traffic/two-ways'
import { codeIn, textOf } from './report-files'

const FILES = '--topology topology.csv --demands demands.csv --threads 1'

const over = (ratesAt, hours?, files = {}) =>
  workIn({ 'topology.csv': TOPOLOGY, 'demands.csv': demandsOf(ratesAt, hours), ...files })

test('a lasting relief is advised, and its report and tables say the same', () => {
  const { json, hedgerow, path } = over(steady, undefined, {
    'growth.yaml': 'name: <b>Growth</b>\nedits:\n  - action: scale-demands\n    factor: 1.1\n'
  })
  const result = json(`plan ${FILES} --scenario growth.yaml --project p.hedgerow`)
  expect(result.changes).toEqual([{ from: 'A', to: 'T', via: ['X'] }])
  expect(result.today.meanPeak).toBeCloseTo(0.11 * (7 + 11.5 / 24))
  expect(result.planned.meanPeak).toBeCloseTo(0.55)
  expect(result.verdict.action).toBe('pin')
  expect(result.verdict.checks).toHaveLength(6)
  expect(result.latency).toMatchObject({ basis: 'metric', rises: [{ before: 2, after: 4 }] })

  const exported = (kind) => hedgerow(`export ${kind} --project p.hedgerow`).stdout
  const report = exported('report')
  for (const text of [result.verdict.headline, 'Send A → T via X', 'To roll back', '<b>Growth</b>'])
    expect(textOf(report)).toContain(text)
  expect(report).not.toMatch(/<b>Growth|<script|NaN|undefined/)
  expect(exported('table')).toMatch(
    /^step,change,from,to,.*\n1,Send A → T via X,A,T,X,,0\.5[45]\d*,.*,true\n$/
  )
  const trials = exported('trials').trimEnd().split('\n')
  expect(trials).toHaveLength(1 + 8 * 24)
  expect(trials[1].split(',').slice(1, 4)).toEqual([
    '2025-01-06T00:00:00.000Z',
    expect.stringMatching(/^0\.7[67]/),
    expect.stringMatching(/^0\.5[45]/)
  ])

  const [command, scenario] = codeIn(report)
  writeFileSync(path('scenario.yaml'), scenario)
  const words = command
    .replace(/^hedgerow |\\\n/g, '')
    .trim()
    .replace(/\s+/g, ' ')
  expect(json(`${words} --threads 1`)).toEqual(result)

  const refused = hedgerow('export report --project p.hedgerow --analysis 1 --run 1')
  expect([refused.status, refused.stderr]).toEqual([
    2,
    expect.stringContaining('--run is for a run')
  ])
})

test('one matrix gets its plan, with no claim that the gain lasts', () => {
  const demands = 'source,target,traffic (Gbit/s)\nA,T,9.5\nB,T,9\n'
  const { stdout } = over(steady, 1, { 'demands.csv': demands }).hedgerow(`plan ${FILES}`)
  expect(stdout).toContain('Cannot tell: the plan of 1 policy lowers the peak by 48.6%')
  expect(stdout).toMatch(/pass +Fits the links.*from 0% to 95%/)
  expect(stdout).toMatch(/1 +Send A → T via X +95% +yes/)
})

test.each([
  ['load --failures --drain M>T', 'When the drain is safe', /^failure,kind,/],
  [
    'run --problem network --changes 1',
    'Regret against the best fixed routing',
    /^routing,later_peak,/
  ]
])('%s has a report whose command gives the same result', (question, picture, header) => {
  const { json, hedgerow } = over(steady, 48)
  const result = json(`${question} ${FILES} --project p.hedgerow`)
  const report = hedgerow('export report --project p.hedgerow --analysis 1').stdout
  expect(textOf(report)).toContain((result.drain ?? result.verdict).headline)
  expect(textOf(report)).toContain(picture)
  expect(report).not.toMatch(/NaN|undefined/)
  expect(hedgerow('export table --project p.hedgerow').stdout).toMatch(header)
  const words = codeIn(report)[0]
    .replace(/^hedgerow |\\\n|'/g, '')
    .trim()
    .replace(/\s+/g, ' ')
  expect(json(`${words} --threads 1`)).toEqual(result)
})

test('the worst failure is the one that load ranks first, even if only the first half shows it', () => {
  const { json } = over((hour) => (hour === 3 ? [9, 9] : steady(hour)), 48)
  const [worst] = json(`load ${FILES} --failures --no-optimum`).failures
  expect(worst.worstMatrix).toBe(3)
  expect(json(`plan ${FILES}`).worstFailure.before).toMatchObject({
    worstPeak: expect.closeTo(worst.worstPeak),
    worstMatrix: 3
  })
})
