import { mkdirSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { TRIANGLE_FILES, workIn } from '../support/cli'

test('a folder gives its logs in order, and each reading once, however often it is sent', () => {
  const { hedgerow, json, path } = workIn({
    ...TRIANGLE_FILES,
    'day-9.csv': 'time,A-C,A-B,B-C\n4,10,1,2\n5,10,1,2\n',
    'day-10.csv': 'time,A-C,A-B,B-C\n',
    '.day-11.csv': 'time,A-C\n99,1\n',
    'README.md': 'Polled by the lab.'
  })
  mkdirSync(path('old'))
  const question = '--problem path --from A --to C --learner follow'
  const run = hedgerow(`run --topology topology.csv --costs . ${question} --project lab --json`)
  expect(JSON.parse(run.stdout).trials).toBe(5)
  for (const note of ['README.md (a document)', 'old (a folder)', '(a topology)', 'day-10.csv'])
    expect(run.stderr).toContain(note)

  const append = 'import --append --costs . --project lab'
  expect(hedgerow(append)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/Nothing is new/)
  })
  writeFileSync(path('day-10.csv'), 'time,A-C,A-B,B-C\n6,10,1,2\n')
  expect(json(append)).toMatchObject({
    appended: { added: 3, repeated: 18, differing: 0, late: 0 },
    log: { trials: 6, files: ['costs', 'day-9', 'day-10'].map((stem) => ({ name: `${stem}.csv` })) }
  })
})
