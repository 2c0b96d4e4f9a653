import { expect, test } from 'vitest'
import { startEngine } from '../support/engine'

// Jitter is one entry in the table of measures, and no other source file knows of it.

const topology = 'source,target,metric\nA,C,1\nA,B,1\nB,C,1\nA,D,2\nD,C,2\n'
const READINGS = {
  'A-C': '40,6000',
  'A-B': '10,3000',
  'B-C': '10,4000',
  'A-D': '5,0',
  'D-C': '5,5500'
}
const rows = Array.from({ length: 50 }, (_, t) =>
  Object.entries(READINGS).map(([link, cells]) => `${t},${link},${cells}\n`)
)
const costs = `time,link,rtt (ms),Jitter (us)\n${rows.flat().join('')}`

async function ask(asked) {
  const { call, importText } = await startEngine()
  const networkId = await importText({ topology, costs })
  const question = { problem: 'path', from: 'A', to: 'C' }
  const request = { question, learners: [{ name: 'follow' }], ...asked }
  const { id: runId } = await call('run.create', { networkId, request })
  return call('run.replay', { runId })
}

test('jitter of 3 and 4 ms makes 5 ms, and so beats one link of 5.5 ms', async () => {
  const { bestFixed, period } = await ask({ measure: 'jitter' })
  expect(period).toMatchObject({ measure: 'jitter', unit: 'ms' })
  expect(bestFixed).toMatchObject({ links: ['A-B', 'B-C'], cost: 50 * 25, stats: { mean: 5 } })
})

test('a limit on jitter turns down the quickest route', async () => {
  const { bestFixed, verdict } = await ask({ measure: 'latency', limits: { jitter: 5.2 } })
  expect(bestFixed.links).toEqual(['A-D', 'D-C'])
  expect(verdict).toMatchObject({ action: 'pin', pin: { choice: { links: ['A-B', 'B-C'] } } })
})
