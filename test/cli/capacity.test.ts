import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { workIn } from '../support/cli'
import { sending, SHARED_LINK } from '../support/shared-link'
import { codeIn, textOf } from './report-files'

const FILES = {
  'topology.csv': SHARED_LINK.topology,
  'costs.csv': SHARED_LINK.costs,
  'demands.csv': sending(6),
  'cut.yaml': 'edits:\n  - { action: fail, link: A-T }\n  - { action: fail, link: B-T }\n',
  'growth.yaml': 'edits:\n  - { action: scale-demands, factor: 2 }\n'
}
const LOG = '--topology topology.csv --costs costs.csv'
const ROUTE = '--problem path --from A --to T --learner follow'

test('what-if gives load beside cost, and its report reproduces it', () => {
  const { json, hedgerow, path } = workIn(FILES)
  const first = json(
    `what-if ${LOG} --demands demands.csv ${ROUTE} --scenario cut.yaml --max-utilisation 80% --project p.hedgerow`
  )
  expect(first.comparison.load).toMatchObject({
    ...{ worstPeak: 1.2, busiestLink: 'M-T', cutOffTraffic: 0 },
    before: { worstPeak: 0.06 }
  })
  hedgerow('export report --project p.hedgerow --out report.html')
  const html = readFileSync(path('report.html'), 'utf8')
  expect(textOf(html)).toContain('the peak utilisation is 120% on M-T')
  const command = codeIn(html).find((text) => text.startsWith('hedgerow'))
  const words = command
    .trim()
    .replace('scenario.yaml', 'cut.yaml')
    .split(/[\s\\]+/)
  expect(json(words.slice(1).join(' ')).baseline.verdict).toEqual(first.baseline.verdict)
})

test('without a cost log, what-if and sweep are of load alone', () => {
  const { json } = workIn(FILES)
  const inputs = '--topology topology.csv --demands demands.csv'
  expect(json(`what-if ${inputs} --scenario growth.yaml`)).toMatchObject({
    ...{ kind: 'load', today: { worstPeak: 0.12 }, baseline: { worstPeak: 0.06 } }
  })
  expect(json(`sweep ${inputs}`).failures[0]).toMatchObject({ links: ['A-T'], worstPeak: 0.6 })
})

test('without demands a run says that capacity was not checked, and cannot scale them', () => {
  const { hedgerow } = workIn(FILES)
  expect(hedgerow(`run ${LOG} ${ROUTE}`).stdout).toMatch(/Capacity was not checked.*--demands/)
  const { status, stderr } = hedgerow(`what-if ${LOG} ${ROUTE} --scenario growth.yaml`)
  expect([status, stderr]).toEqual([2, expect.stringContaining('the network has no demands')])
})

test('a survey for lower utilisation advises no pin that its own traffic would undo', () => {
  const links = ['A-T', 'B-T', 'A-M', 'B-M', 'M-T']
  const rows = Array.from({ length: 400 }, (_, t) => [t + 1, 30, 30, 1, 1, 1 + (t % 3) / 10].join())
  const { json } = workIn({
    'topology.csv': `id,source,target,directed,capacity\n${links.map((id) => `${id},${id.split('-')},true,10G\n`).join('')}`,
    'costs.csv': `time,${links}\n${rows.join('\n')}\n`,
    'all.csv': sending(3),
    'some.csv': sending(0.5)
  })
  const survey = (demands) =>
    json(`survey ${LOG} --measure utilisation --learner follow --demands ${demands}`)
  const { capacity, rows: ranked } = survey('all.csv')
  expect(capacity).toMatchObject({ advised: 1, crowdedOut: 1, worstPeak: expect.closeTo(0.3) })
  expect(ranked[1].note).toContain("would average 60% against today's 30%")
  // These demands are too little of the measured load to say that the routes get busier.
  expect(survey('some.csv').capacity).toMatchObject({ advised: 2, busier: 2 })
})
