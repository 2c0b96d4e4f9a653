import { MAXIMUM_METRIC } from '@core/routing/igp'
import { failureCases, failureLoads } from '@core/traffic/failures'
import { routeLoad } from '@core/traffic/load'
import { peaksOf } from '@core/traffic/peaks'
import { Router, routerOf } from '@core/traffic/router'
import { trafficOf } from '@core/traffic/traffic'
import { crossingOf } from '@core/traffic/weather'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { demandsOf, NODES, referenceLoad, smallNetworks, topologyOf } from './reference-routing'

const SEEDED = { seed: 13, numRuns: 60 }
const near = (values) => [...values].map((value) => expect.closeTo(value, 9))
const policyLists = fc
  .array(fc.tuple(fc.nat(29), fc.array(fc.nat(NODES - 1), { minLength: 1, maxLength: 2 })))
  .map((entries) => new Map(entries))

describe('against a recursive model', () => {
  test('load and the demands that cross a link, with policies', () => {
    fc.assert(
      fc.property(smallNetworks, policyLists, ({ topology, demands }, policies) => {
        const traffic = trafficOf(topology, demands)
        const router = routerOf(traffic, traffic.epochs[0], { policies, metrics: new Map() })
        const { utilisation, carried } = referenceLoad(topology, demands, 0, { policies })
        expect([...router.utilisation(0)]).toEqual(near(utilisation))
        const amounts = carried.map((one) => one[0]).filter((amount) => amount > 0)
        expect(crossingOf(router, 0, 0, 100).demands.map((one) => one.traffic)).toEqual(
          near(amounts.sort((a, b) => b - a))
        )
      }),
      SEEDED
    )
  })

  test('tables that are lent or mended after changes of metrics, one upon another', () => {
    const changes = fc.array(fc.tuple(fc.nat(4), fc.integer({ min: 1, max: 6 })), { minLength: 1 })
    fc.assert(
      fc.property(smallNetworks, changes, ({ topology, demands }, list) => {
        const traffic = trafficOf(topology, demands)
        let { forwarding } = routerOf(traffic, traffic.epochs[0])
        const metrics = new Map()
        for (const [link, metric] of list) {
          forwarding = forwarding.with([[2 * link, metric]])
          metrics.set(2 * link, metric)
          expect([...new Router(traffic, forwarding).utilisation(0)]).toEqual(
            near(referenceLoad(topology, demands, 0, { metrics }).utilisation)
          )
        }
      }),
      SEEDED
    )
  })

  test('every single failure, with policies that it may break', () => {
    fc.assert(
      fc.property(smallNetworks, policyLists, ({ topology, demands }, policies) => {
        const cases = failureCases(topology)
        const steering = { policies, metrics: new Map() }
        const question = { traffic: trafficOf(topology, demands), limit: 0.9, steering }
        const loads = (down) =>
          [...demands.times.keys()].map((t) =>
            referenceLoad(topology, demands, t, { down, policies })
          )
        const whole = loads([])
        failureLoads(question, cases, () => {}).forEach((failure, i) => {
          const broken = loads(cases[i].arcs)
          const lost = Math.max(...broken.map((one, t) => one.lost - whole[t].lost))
          expect(failure.worstPeak).toBeCloseTo(Math.max(...broken.map(({ peak }) => peak)), 9)
          expect([failure.cutOffTraffic, failure.cutOff.length > 0]).toEqual([lost, lost > 0])
        })
      }),
      { ...SEEDED, numRuns: 30 }
    )
  })
})

// A triangle A, B, C, and D on a stub from C. A sends 4 to C and 2 to D.
const STUB = topologyOf(
  [
    [0, 2],
    [0, 1, 1, 5],
    [1, 2],
    [2, 3]
  ],
  4
)
const STUB_DEMANDS = demandsOf(
  [
    [0, 2],
    [0, 3]
  ],
  Array(3).fill([4, 2])
)
const link = (id) => ({ kind: 'link', id })

function loadUnder(...edits) {
  const [traffic, baseline] = [edits, []].map((list) =>
    trafficOf(STUB, STUB_DEMANDS, { edits: list })
  )
  return routeLoad({ traffic, baseline, limit: 0.9 }, () => {})
}

describe('a scenario', () => {
  test.each([
    [{ action: 'fail', target: link('e0'), from: 1, until: 2 }, [0.6, 1.2, 0.6]],
    [{ action: 'drain', target: link('e0'), from: 2 }, [0.6, 0.6, 1.2]],
    [{ action: 'drain', target: link('e3') }, [0.6, 0.6, 0.6]],
    [{ action: 'fail', target: link('e3') }, [0.4, 0.4, 0.4]],
    [{ action: 'metric', target: link('e0'), metric: 2 }, [0.6, 0.6, 0.6]],
    [{ action: 'metric', target: link('e0'), metric: MAXIMUM_METRIC }, [1.2, 1.2, 1.2]],
    [{ action: 'scale-demands', factor: 1.5, until: 1 }, [0.9, 0.6, 0.6]],
    [{ action: 'scale-demands', factor: 2, target: 'd' }, [0.8, 0.8, 0.8]],
    [{ action: 'add-link', source: 'A', target: 'D', like: 'e0', from: 1 }, [0.6, 0.4, 0.4]],
    [{ action: 'scale', target: link('e0'), factor: 9 }, [0.6, 0.6, 0.6]]
  ])('%j gives the peaks %j', (edit, peaks) => {
    const { lines } = loadUnder(edit)
    expect([[...lines.static], [...lines.baseline]]).toEqual([near(peaks), near([0.6, 0.6, 0.6])])
  })

  test('says what it overloads, and what it cuts off', () => {
    expect(loadUnder({ action: 'drain', target: link('e0'), from: 2 }).result.headline).toContain(
      'overloads e1 (A → B), which goes from 0% to 120% at step 2'
    )
    const { result } = loadUnder({ action: 'fail', target: link('e3') })
    expect(result).toMatchObject({
      cutOff: ['D'],
      cutOffDemands: 1,
      cutOffTraffic: 2,
      overloads: []
    })
  })

  test.each([
    [{ action: 'fail', target: link('e0'), from: 7 }, 'covers no matrix of the demands'],
    [{ action: 'scale-demands', factor: 2, source: 'B' }, 'matches no demand'],
    [{ action: 'scale-demands', factor: 2, source: 'Z' }, 'unknown node "Z"'],
    [{ action: 'scale-demands', factor: 1e30 }, 'too large to route'],
    [{ action: 'add-link', source: 'A', target: 'D', cost: 1 }, 'link A-D has no capacity']
  ])('%j is refused', (edit, message) => expect(() => loadUnder(edit)).toThrow(message))
})

test('a failure among metrics of 0 gives what the network without that link gives', () => {
  const links = [
    [0, 1, 0],
    [1, 2, 0],
    [0, 2, 0],
    [2, 3],
    [1, 3],
    [0, 3]
  ]
  const [topology, demands] = [
    topologyOf(links, 4),
    demandsOf(
      [
        [0, 3],
        [1, 3]
      ],
      [[4, 2]]
    )
  ]
  const question = { traffic: trafficOf(topology, demands), limit: 1 }
  const failures = failureLoads(question, failureCases(topology).slice(0, 6), () => {})
  const rest = links.map((_, l) => trafficOf(topologyOf(links.toSpliced(l, 1), 4), demands))
  expect(failures.map(({ worstPeak }) => worstPeak)).toEqual(
    rest.map((one) => peaksOf(one).peaks[0])
  )
})
