import { expect, test } from 'vitest'
import { workIn } from '../support/cli'

const demandsFrom = (first, rates) =>
  `time,source,target,traffic (Gbit/s)\n${rates.map((rate, t) => `2026-01-05 0${first + t}:00,A,D,${rate}\n`).join('')}`

const FILES = {
  'links.csv': 'source,target,capacity,srlg\nA,C,10G,duct\nA,B,5G,\nB,C,10G,duct\nC,D,20G,\n',
  'demands.csv': demandsFrom(0, [3, 3, 6]),
  'more.csv': demandsFrom(3, [9]),
  'growth.yaml': 'edits:\n  - action: scale-demands\n    factor: 2\n    source: A\n'
}
const LOAD = 'load --topology links.csv --demands demands.csv'

test('load sets the peak beside the optimum, and ranks failures on any number of threads', () => {
  const { json } = workIn(FILES)
  const result = json(`${LOAD} --failures`)
  expect(result.today).toMatchObject({ meanPeak: expect.closeTo(0.4), worstPeak: 0.6 })
  expect(result.optimum).toMatchObject({ worstPeak: expect.closeTo(6 / 15, 6), exact: true })
  expect(result.failures[0]).toMatchObject({ links: ['A-C'], worstPeak: 1.2, cutOff: [] })
  expect(result.failures.find(({ kind }) => kind === 'srlg')).toMatchObject({
    links: ['A-C', 'B-C'],
    cutOffTraffic: 6e9
  })
  expect(json(`${LOAD} --failures --threads 3`)).toEqual(result)
})

test('load names what a scenario overloads, and the hours for a drain', () => {
  const { hedgerow } = workIn(FILES)
  expect(hedgerow(`${LOAD} --scenario growth.yaml --no-optimum`).stdout).toContain(
    'The scenario overloads A-C (A → C), which goes from 60% to 120% at 2026-01-05 02:00.'
  )
  const drained = hedgerow(`${LOAD} --drain a-c --no-optimum --failures`).stdout
  expect(drained).toContain('Mon  . . X ? ?')
  expect(drained).toContain('These failures were tried without the drain.')
  expect(hedgerow(`${LOAD} --drain Z`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot drain "Z"')
  })
})

test('a stored analysis is shown again, and takes in later demands', () => {
  const { json, hedgerow } = workIn(FILES)
  const stored = json(`${LOAD} --no-optimum --project p.hedgerow`)
  expect(json('show --project p.hedgerow')).toEqual(stored)
  hedgerow('import --append --demands more.csv --project p.hedgerow')
  hedgerow('resume --project p.hedgerow')
  expect(json('show --project p.hedgerow --analysis 1')).toMatchObject({
    matrices: 4,
    today: { worstPeak: 0.9, overLimit: 0 }
  })
})
