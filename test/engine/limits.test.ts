import { expect, test } from 'vitest'
import { workIn } from '../support/cli'
import { startEngine } from '../support/engine'

const READINGS = { 'A-C': '40,0', 'A-B': '5,4', 'B-C': '5,0', 'A-D': '10,0.5', 'D-C': '10,' }
const FILES = {
  topology: ['source,target', ...Object.keys(READINGS).map((id) => id.replace('-', ','))].join(
    '\n'
  ),
  costs: [
    'step,link,rtt (ms),loss (%)',
    ...Array.from({ length: 50 }, (_, step) =>
      Object.entries(READINGS).map(([link, cells]) => `${step},${link},${cells}`)
    ).flat()
  ].join('\n')
}
const request = {
  question: { problem: 'path', from: 'A', to: 'C' },
  learners: [{ name: 'follow' }],
  limits: { loss: 1 }
}

test('figures in every measure are stored, and reach the chart and the report', async () => {
  const { call, importText } = await startEngine(workIn({}).path('limits.hedgerow'))
  const networkId = await importText(FILES)
  const { id: runId } = await call('run.create', { networkId, request })
  const result = await call('run.replay', { runId })
  expect(result.verdict).toMatchObject({
    action: 'leave',
    limitNote: 'stopped by the limit on loss'
  })
  expect(result.bestFixed.measures.loss).toMatchObject({ outside: 50, unknown: 0 })

  const { lines } = await call('run.chart', { runId, kind: 'cost', measure: 'loss', points: 100 })
  expect(lines.map(({ values }) => Math.round(values[39]))).toEqual([0, 0, 4, 4, 4, 0])
  const { text } = await call('export.file', { runId, kind: 'report' })
  expect(text).toContain('Packet loss, at most 1%')

  const study = { kind: 'pairs', request: { ...request, limits: { utilisation: 80 } } }
  await expect(call('study.create', { networkId, study })).rejects.toThrow('no readings of it')
})
