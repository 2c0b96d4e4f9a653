import { gainOver } from '@core/replay/analysis/stats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { startEngine } from '../support/engine'

// A study works out its rows in one go on a worker. A run stores its trials and is judged from them.

const LINKS = ['A-B', 'B-D', 'A-C', 'C-D', 'B-C']
const topology = `source,target,metric,capacity\n${LINKS.map((id, i) => `${id.replace('-', ',')},${i + 1},1000\n`).join('')}`
const QUESTIONS = [
  { problem: 'path', from: 'A', to: 'D' },
  { problem: 'tree', root: 'A' },
  { problem: 'split', from: 'A', to: 'D', demand: 100 }
]
const STUDIES = [
  { kind: 'failures' },
  { kind: 'failures', from: 4, until: 11 },
  { kind: 'pairs', pairs: [['B', 'C']] },
  { kind: 'settings', values: { dwell: [0, 3] } }
]

const readings = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 5, maxLength: 5 })
const logs = fc.array(readings, { minLength: 16, maxLength: 16 })
const near = (value: number) => expect.closeTo(value, 6)

test.for([
  ['latency', 0],
  ['loss', 0],
  ['utilisation', 0],
  ['utilisation', 1],
  ['utilisation', 2]
] as const)('a row of %s says what its run says, for question %i', async ([measure, asked]) => {
  const { call, importText } = await startEngine()
  const [log] = fc.sample(logs, { seed: asked + measure.length, numRuns: 1 })
  const costs = `time,${LINKS}\n${log.map((row, step) => `${step},${row}\n`).join('')}`
  const networkId = await importText({ topology, costs })
  const settings = { measure, fraction: 'percent' } as const
  await call('network.configure', { networkId, mapping: {}, settings })

  async function replay(request, scenario) {
    const { id } = await call('run.create', { networkId, request, scenario: scenario ?? undefined })
    return { id, result: await call('run.replay', { runId: id }) }
  }

  for (const plan of STUDIES) {
    const question = QUESTIONS[asked]
    const request = { question, learners: [{ name: 'auto' }] }
    const { id: studyId } = await call('study.create', { networkId, study: { ...plan, request } })
    const rows = (await call('study.replay', { studyId })).filter(({ problem }) => !problem)
    expect(rows).not.toEqual([])
    for (const row of rows.slice(0, 3)) {
      const { id, result } = await replay(row.request, row.scenario)
      const [learner] = result.learners
      expect(row.action).toBe(result.verdict.action)
      if (plan.from === undefined)
        expect(row).toMatchObject({
          staticCost: near(result.static.stats.mean),
          learnerCost: near(learner.stats.mean),
          gain: near(gainOver(result.static.cost, learner.playedCost ?? learner.expectedCost))
        })
      if (!row.scenario) continue
      const baseline = await replay(row.request, null)
      const comparison = await call('run.compare', { baseline: baseline.id, other: id })
      const { before, after } = comparison.rows.find(({ key }) => key === 'static')
      expect(row).toMatchObject({
        staticCost: near(after),
        impact: near(after / before - 1),
        cutOff: comparison.cutOff
      })
    }
  }
})

test('failures that share one replay each get the row of their own run', async () => {
  const { call, importText } = await startEngine()
  const links = ['A-D', 'A-B', 'B-D', 'A-C', 'C-D', 'D-S']
  const steps = [...Array(16).keys()].map(
    (t) => `${t},${20 + t},${1 + (t % 5)},4,3,${t % 7 || 9},2\n`
  )
  const networkId = await importText({
    topology: `source,target\n${links.map((id) => id.replace('-', ',')).join('\n')}\n`,
    costs: `time,${links}\n${steps.join('')}`
  })
  const request = { question: QUESTIONS[0], learners: [{ name: 'auto' }] }
  const study = { kind: 'failures', request } as const
  const { id: studyId } = await call('study.create', { networkId, study })
  const rows = await call('study.replay', { studyId })
  expect(rows.map(({ label }) => label).sort()).toEqual([
    ...links.map((id) => `link ${id}`).sort(),
    ...[...'ABCDS'].map((id) => `node ${id}`)
  ])
  for (const { label, name, scenario, learnerCost, action } of rows) {
    expect(scenario.name).toBe(`Failure of ${name ?? label}`)
    const { id: runId } = await call('run.create', { networkId, request, scenario })
    const { learners, verdict } = await call('run.replay', { runId })
    const { mean } = learners[0].stats
    expect([learnerCost, action]).toEqual(
      mean === null ? [null, null] : [near(mean), verdict.action]
    )
  }
})
