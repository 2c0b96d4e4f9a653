import { parseLimit, parseLimitAmount, parseLimits } from '@core/formats/limit-text'
import { sameRequest } from '@core/model/rivals'
import { whatDiffers } from '@core/model/run-settings'
import { describe, expect, it } from 'vitest'

describe('a limit as it is typed', () => {
  it.each([
    ['loss=1%', 'loss', 1],
    ['loss=1', 'loss', 1],
    ['loss=0', 'loss', 0],
    ['Packet Loss <= 0,5 %', 'loss', 0.5],
    ['latency=50ms', 'latency', 50],
    ['latency=0.05s', 'latency', 50],
    ['RTT<50', 'latency', 50],
    ['delay 1500 µs', 'latency', 1.5],
    ['utilisation=80%', 'utilisation', 80],
    ['UTILIZATION ≤ 110 percent', 'utilisation', 110],
    ['util=80', 'utilisation', 80]
  ])('reads %s', (text, measure, limit) => expect(parseLimit(text)).toEqual({ measure, limit }))

  it.each([
    ['loss=0.5', 'could mean 0.5% or 50%'],
    ['util=1', 'could mean 1% or 100%'],
    ['latency=1,500ms', 'two ways'],
    ['latency=5%', 'in ms'],
    ['latency=50m', 'in ms'],
    ['traffic=5Gbps', 'in %'],
    ['loss=-1%', 'negative'],
    ['loss=120%', 'at most 100%'],
    ['loss>1%', 'not a limit'],
    ['loss=>1%', 'not a limit'],
    ['loss=', 'not a limit'],
    ['1%', 'not a limit'],
    ['speed=5', 'not a measure']
  ])('refuses %s', (text, reason) => expect(() => parseLimit(text)).toThrow(reason))

  it('reads a bare number in the unit that its field shows', () => {
    expect(parseLimitAmount('loss', ' 0.5')).toBe(0.5)
    expect(parseLimitAmount('latency', '< 0.2 s')).toBe(200)
  })

  it('takes a list, but not two limits on one measure', () => {
    expect(parseLimits(['loss=0,5%, util=80', 'loss=0.5%'])).toEqual({ loss: 0.5, utilisation: 80 })
    expect(() => parseLimits(['rtt=50', 'latency=1s'])).toThrow('50 ms and 1,000 ms')
  })
})

describe('runs with limits', () => {
  const asking = (more) => ({
    question: { problem: 'experts' },
    learners: [{ name: 'follow' }],
    damping: {},
    seed: 1,
    ...more
  })

  it('are the same whatever the order of their limits', () => {
    const one = asking({ limits: { loss: 1, latency: 50 } })
    expect(sameRequest(one, asking({ limits: { latency: 50, loss: 1 } }))).toBe(true)
    expect(sameRequest(one, asking({ limits: { latency: 50, loss: 2 } }))).toBe(false)
    expect(sameRequest(asking({ limits: {} }), asking({}))).toBe(true)
  })

  it('are told apart by their limits and what they minimise', () => {
    const runs = [{ measure: 'latency', limits: { loss: 1 } }, { measure: 'loss' }].map((more) => ({
      request: asking(more),
      scenario: null
    }))
    expect(runs.map((run) => whatDiffers(run, runs, { clock: 'step', timeZone: 'UTC' }))).toEqual([
      'least latency; loss at most 1%',
      'least loss; no limits'
    ])
  })
})
