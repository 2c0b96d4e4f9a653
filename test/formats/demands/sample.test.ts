import { sampleNamed } from '@core/synthetic/samples'
import { peaksOf } from '@core/traffic/peaks'
import { steeringOf } from '@core/traffic/router'
import { trafficOf } from '@core/traffic/traffic'
import { expect, test } from 'vitest'
import { read as readTopology } from '../topology/read'
import { read } from './read'

test('the sample with traffic does what its description says', async () => {
  const sample = sampleNamed('traffic')
  const { topology } = await readTopology('topology.csv', sample.topologyCsv())
  const { laidOut, warnings } = await read([...sample.demandsCsv()].join(''), {}, topology)
  expect(warnings).toBe('')
  const today = trafficOf(topology, laidOut)
  const worstWith = (...policies: string[][]) => {
    const changes = policies.map(([from, via, to]) => ({ from, to, via: [via] }))
    return Math.max(...peaksOf(today, { steering: steeringOf(today, changes) }).peaks)
  }
  const relief = [
    ['LON', 'PAR', 'FRA'],
    ['FRA', 'PAR', 'LON']
  ]
  expect(worstWith()).toBeGreaterThan(1)
  expect(worstWith(...relief, ['PAR', 'ZRH', 'PRG'])).toBeLessThan(0.9)
  expect(worstWith(...relief, ['PAR', 'ZRH', 'FRA'])).toBeGreaterThan(1)

  const edits = [{ action: 'drain', target: { kind: 'link', id: 'LON-PAR' } }]
  const { peaks } = peaksOf(trafficOf(topology, laidOut, { edits }))
  const worstAt = (hour: number) => Math.max(...peaks.filter((_, m) => (m % 48) >> 1 === hour))
  expect([2, 6, 10, 15, 20].map((hour) => worstAt(hour) < 0.9)).toEqual([
    true,
    true,
    false,
    false,
    false
  ])
})
