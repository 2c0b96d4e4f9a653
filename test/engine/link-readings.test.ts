import { expect, test } from 'vitest'
import { startEngine } from '../support/engine'

const topology = 'source,target\nA,B\nB,C\nA,C\n'
const costs = `time,link,rtt (ms),loss
1,A-B,5,0.02
1,B-C,7,0
2,A-B,6,0.01
2,B-C,8,1
`

test("a log's newest readings and a link's history come in the units of limits", async () => {
  const { call, importText } = await startEngine()
  const networkId = await importText({ topology, costs })
  const { time, measures } = await call('network.latest', { networkId })
  const forward = (readings) => [...readings].filter((_, arc) => arc % 2 === 0)
  expect(time).toBe(2)
  expect(measures.map((one) => [one.measure, one.unit, forward(one.readings)])).toEqual([
    ['latency', 'ms', [6, Infinity, NaN]],
    ['loss', '%', [1, Infinity, NaN]]
  ])
  const history = async (measure?) => {
    const { lines } = await call('network.history', { networkId, link: 0, measure, points: 100 })
    return lines.map(({ values }) => [...values])
  }
  expect(await history()).toEqual([[5, 6]])
  expect(await history('loss')).toEqual([[2, 1]])
  expect(await history('utilisation')).toEqual([])
})
