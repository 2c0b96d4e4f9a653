import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { failureCases } from '@core/traffic/failures'
import { choosePlan } from '@core/traffic/plans/choose'
import { failurePeaks } from '@core/traffic/plans/failure-peaks'
import { latencyRises } from '@core/traffic/plans/latency'
import { safeOrder } from '@core/traffic/plans/order'
import { PolicyDraft } from '@core/traffic/plans/policies'
import { sampleOf } from '@core/traffic/plans/sample'
import { walkPlan } from '@core/traffic/plans/steps'
import { steeringOf } from '@core/traffic/router'
import { trafficOf } from '@core/traffic/traffic'
import { demandsOf, NODES, referenceLoad, smallNetworks, topologyOf } from './reference-routing'

const idle = () => {}
const [A, B, C, D, E] = [0, 1, 2, 3, 4]
const upTo = (count) => [...Array(count).keys()]
const holds = (arbitrary, numRuns, check) =>
  fc.assert(fc.property(arbitrary, check), { numRuns, seed: 7, endOnFailure: true })

const plan = (traffic, by, changes, maxUtilisation = 0.9) =>
  choosePlan(traffic, { by, changes, maxUtilisation }, idle)

const loadOf = (traffic, steering, matrix = 0) =>
  referenceLoad(traffic.topology, traffic.demands, matrix, steering)

const peakWith = (traffic, changes) => loadOf(traffic, steeringOf(traffic, changes)).peak

/** One matrix, with few enough demands to try every plan. */
const fewDemands = fc
  .tuple(
    smallNetworks,
    fc.uniqueArray(
      fc.tuple(fc.nat(NODES - 1), fc.nat(NODES - 1)).filter(([from, to]) => from !== to),
      { minLength: 3, maxLength: 6, selector: String }
    ),
    fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 6, maxLength: 6 })
  )
  .map(([{ topology }, pairs, rates]) =>
    trafficOf(topology, demandsOf(pairs, [rates.slice(0, pairs.length)]))
  )

const bothKinds = fc.tuple(smallNetworks, fc.constantFrom('policies', 'metrics'))

describe('the search', () => {
  function singlePolicies({ demands }) {
    const vias = upTo(NODES).flatMap((one) => [[one], ...upTo(NODES).map((other) => [one, other])])
    return upTo(demands.sources.length).flatMap((demand) =>
      vias
        .filter((via) => !via.includes(demands.sources[demand]))
        .filter((via) => !via.includes(demands.targets[demand]))
        .map((via) => ({ policies: new Map([[demand, via]]) }))
    )
  }
  // No route is longer than 15, so no higher metric routes differently.
  const singleMetrics = ({ capacity }) =>
    upTo(capacity.length).flatMap((arc) =>
      upTo(16).map((metric) => ({ metrics: new Map([[arc, metric + 1]]) }))
    )

  test.each([
    ['policies', singlePolicies],
    ['metrics', singleMetrics]
  ])('finds the best single change of %s that enumeration finds', (by, every) => {
    let helped = 0
    holds(fewDemands, 25, (traffic) => {
      const today = peakWith(traffic, [])
      const best = Math.min(today, ...every(traffic).map((one) => loadOf(traffic, one).peak))
      const changes = plan(traffic, by, 1)
      expect(peakWith(traffic, changes)).toBeCloseTo(best, 9)
      expect(changes).toHaveLength(best < today - 1e-9 ? 1 : 0)
      helped += changes.length
    })
    expect(helped).toBeGreaterThan(8)
  })

  test('lists no change that the peak could do without', () => {
    let longest = 0
    holds(bothKinds, 25, ([{ topology, demands }, by]) => {
      const traffic = trafficOf(topology, demands)
      const changes = plan(traffic, by, 4)
      longest = Math.max(longest, changes.length)
      for (const left of changes) {
        const rest = changes.filter((change) => change !== left)
        expect(peakWith(traffic, rest)).toBeGreaterThan(peakWith(traffic, changes) + 1e-9)
      }
    })
    expect([2, 3, 4]).toContain(longest)
  })

  test('is blind to the second half, in its order and its number of changes too', () =>
    holds(bothKinds, 15, ([{ topology, demands }, by]) => {
      const pairs = Array.from(demands.sources, (source, d) => [source, demands.targets[d]])
      const first = Array.from(demands.rates.subarray(0, pairs.length))
      const [calm, wild] = [first, first.map((_, d) => (d % 3) * 50)].map((later) => {
        const matrices = [first, first.toReversed(), later, later, later]
        return plan(trafficOf(topology, demandsOf(pairs, matrices)), by, 3, 0.5)
      })
      expect(wild).toEqual(calm)
    }))

  // The way round by B, C and D is free. Each of them has a thin shortcut back to A or on to E.
  const ladder = [
    [A, E, 1, 10],
    [A, B, 1, 100, true],
    [B, E, 1, 1, true],
    [B, C, 1, 100, true],
    [A, C, 1, 1, true],
    [C, E, 5, 100, true]
  ]
  // With ten nodes, pairs of midpoints are found by their prices and not all tried.
  const overLadder = (topology = topologyOf(ladder, 10), edits = []) =>
    trafficOf(topology, demandsOf([[A, E]], [[10]]), { edits })

  test('takes two midpoints where one will not do, unless the head end cannot push them', () => {
    expect(plan(overLadder(), 'policies', 1)).toEqual([{ from: 'A', to: 'E', via: ['B', 'C'] }])
    const topology = topologyOf(ladder, 10)
    Object.assign(topology.nodes[A], { sidDepth: 2 })
    expect(plan(overLadder(topology), 'policies', 1)).toEqual([])
  })

  test.each(['fail', 'drain'])('sends nothing over a link that a scenario makes %s', (action) => {
    const edits = [{ action, target: { kind: 'link', id: 'e3' } }]
    expect(plan(overLadder(undefined, edits), 'policies', 1)).toEqual([])
  })

  const triangle = (...direct) =>
    trafficOf(
      topologyOf([...direct, [B, C, 10, 100], [C, A, 10, 100]]),
      demandsOf([[B, A]], [[10]])
    )

  test.each([
    ['one direction of a two-way link', [[A, B, 5]], [{ link: 'e0:reverse', metric: 21 }]],
    ['a one-way link by its id', [[B, A, 5, 10, true]], [{ link: 'e0', metric: 21 }]],
    ['a whole number for a fractional metric', [[A, B, 0.5]], [{ link: 'e0:reverse', metric: 21 }]]
  ])('sets %s', (_, direct, changes) => {
    expect(plan(triangle(...direct), 'metrics', 3)).toEqual(changes)
  })

  test('raises parallel links together, where one alone would only do harm', () => {
    const traffic = triangle([A, B, 1], [A, B, 1])
    expect(plan(traffic, 'metrics', 1)).toEqual([])
    expect(peakWith(traffic, plan(traffic, 'metrics', 2))).toBeCloseTo(0.1)
  })

  test('sets no metric above 65535, and leaves a link with the maximum metric out of use', () => {
    const around = (metric) =>
      trafficOf(
        topologyOf([
          [A, B, 100_000],
          [A, C, metric, 100],
          [C, B, 10, 100]
        ]),
        demandsOf([[A, B]], [[10]])
      )
    expect(plan(around(200_000), 'metrics', 2)).toEqual([{ link: 'e1:forward', metric: 65_535 }])
    expect(plan(around(2 ** 24 - 1), 'metrics', 2)).toEqual([])
  })
})

const anyPolicies = fc.uniqueArray(
  fc.tuple(
    fc.nat(NODES * (NODES - 1) - 1),
    fc.array(fc.nat(NODES - 1), { minLength: 1, maxLength: 2 })
  ),
  { minLength: 2, maxLength: 4, selector: ([demand]) => demand }
)

/** A network with those of the policies whose segments have routes. */
const steered = fc.tuple(smallNetworks, anyPolicies).map(([{ topology, demands }, policies]) => {
  const traffic = trafficOf(topology, demands)
  const draft = new PolicyDraft(sampleOf(traffic, upTo(demands.times.length)))
  const isRouted = (pair) => referenceLoad(topology, demandsOf([pair], [[1]]), 0).lost === 0
  for (const [demand, via] of policies) {
    const stops = [demands.sources[demand], ...via, demands.targets[demand]]
    if (stops.slice(1).every((stop, i) => isRouted([stops[i], stop]))) draft.set(demand, via)
  }
  return { traffic, draft }
})

const changesOf = (draft, keys = [...draft.changes.keys()], plan = draft.changes) =>
  keys.map((key) => draft.named(key, plan.get(key)))

describe('the steps', () => {
  /** The rule of docs/plans.md, by the reference model. */
  function isSafe(traffic, changes, made, limit) {
    const overflow = ({ utilisation }) =>
      utilisation.reduce((sum, one, arc) => sum + traffic.capacity[arc] * Math.max(0, one - 1), 0)
    return upTo(traffic.demands.times.length).every((matrix) => {
      const [today, now, planned] = [[], changes.slice(0, made), changes].map((some) =>
        loadOf(traffic, steeringOf(traffic, some), matrix)
      )
      const relieves =
        planned.peak < today.peak - 1e-9 && overflow(planned) < overflow(today) + 1e-9
      const ceiling = Math.max(limit, relieves ? planned.peak : 0)
      return now.utilisation.every(
        (one, arc) => one < Math.max(ceiling, today.utilisation[arc]) + 1e-9
      )
    })
  }

  test('have the peaks and the safety that the reference model gives', () => {
    const seen = new Set()
    holds(fc.tuple(bothKinds, steered), 20, ([[{ topology, demands }, by], random]) => {
      const chosen = trafficOf(topology, demands)
      for (const [traffic, changes] of [
        [chosen, plan(chosen, by, 3)],
        [random.traffic, changesOf(random.draft)]
      ])
        walkPlan(traffic, changes, 0.9, idle).steps.forEach((step, i) => {
          const steering = steeringOf(traffic, changes.slice(0, i + 1))
          const peaks = upTo(traffic.demands.times.length).map(
            (t) => loadOf(traffic, steering, t).peak
          )
          const later = peaks.slice(peaks.length >> 1)
          expect(step.chosenPeak).toBeCloseTo(peaks[0], 9)
          expect(step.meanPeak).toBeCloseTo(later.reduce((a, b) => a + b) / later.length, 9)
          expect(step.worstPeak).toBeCloseTo(Math.max(...later), 9)
          expect(step.safe).toBe(isSafe(traffic, changes, i + 1, 0.9))
          seen.add(step.safe)
        })
    })
    expect(seen.size).toBe(2)
  })

  // A and B each reach C by D or by E. Only the links into C are thin.
  const swap = (rates, capacities) =>
    trafficOf(
      topologyOf([
        ...[
          [A, D, 1],
          [A, E, 2],
          [B, D, 2],
          [B, E, 1]
        ].map((link) => [...link, 100, true]),
        [D, C, 1, capacities[0], true],
        [E, C, 1, capacities[1], true]
      ]),
      demandsOf(
        [
          [A, C],
          [B, C]
        ],
        [rates]
      )
    )

  test('are safe exactly where some order is', () => {
    const outcomes = new Set()
    const sizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 4, maxLength: 4 })
    holds(sizes, 150, ([first, second, ...capacities]) => {
      const traffic = swap(
        [first, second],
        capacities.map((one) => one + 6)
      )
      const draft = new PolicyDraft(sampleOf(traffic, [0]))
      const policies = new Map([
        [0, [E]],
        [1, [D]]
      ])
      draft.restore(policies)
      const isSafeOrder = (keys) =>
        [1, 2].every((made) => isSafe(traffic, changesOf(draft, keys, policies), made, 0.9))
      const safe = [
        [0, 1],
        [1, 0]
      ].filter(isSafeOrder).length
      const order = safeOrder(draft, 0.9, 1e6)
      expect(order.toSorted()).toEqual([0, 1])
      expect(isSafeOrder(order)).toBe(safe > 0)
      outcomes.add(safe)
    })
    expect(outcomes.size).toBe(3)
  })

  test('name the link that a swap must overload on its way', () => {
    const traffic = swap([9, 5], [10, 12])
    const changes = [
      { from: 'A', to: 'C', via: ['E'] },
      { from: 'B', to: 'C', via: ['D'] }
    ]
    const { steps, filled } = walkPlan(traffic, changes, 0.9, idle)
    expect(steps.map(({ safe }) => safe)).toEqual([false, true])
    expect(steps[0].overload).toMatchObject({ link: 'e5', after: expect.closeTo(14 / 12) })
    expect(filled).toEqual([])
  })
})

test('the peak after every failure is that of the reference model, as policies fall back', () =>
  holds(steered, 80, ({ traffic, draft }) => {
    const { all, worst } = failurePeaks(traffic, changesOf(draft), 0.9, idle)
    const expected = failureCases(traffic.topology).map(({ arcs: down }) =>
      Math.max(
        ...upTo(traffic.demands.times.length).map(
          (matrix) => loadOf(traffic, { down, policies: draft.changes }, matrix).peak
        )
      )
    )
    expect(all.map(({ peak }) => peak)).toEqual(expected.map((peak) => expect.closeTo(peak, 9)))
    expect(worst.worstPeak).toBeCloseTo(Math.max(...expected), 9)
  }))

test('latency goes by readings, else by places, else by metrics', () => {
  const topology = topologyOf(
    [
      [A, B, 5],
      [A, C, 4],
      [C, B, 3]
    ],
    3
  )
  const risesBy = (measured) => {
    const traffic = trafficOf(topology, demandsOf([[A, B]], [[2], [4]]))
    const changes = [{ from: 'A', to: 'B', via: ['C'] }]
    const { basis, rises } = latencyRises(traffic, changes, measured, idle)
    return [basis, rises[0].before, rises[0].after, rises[0].traffic]
  }
  expect(risesBy(Float64Array.of(1, 1, 2, 2, 6, 6))).toEqual(['measured', 1, 8, 3])
  const withGap = Float64Array.of(1, 1, NaN, NaN, 6, 6)
  expect(risesBy(withGap)).toEqual(['metric', 5, 7, 3])
  // A quarter of the way round the earth is about 10,000 km, or 50 ms.
  const places = [
    { lat: 0, lon: 0 },
    { lat: 0, lon: 90 },
    { lat: 90, lon: 0 }
  ]
  places.forEach((place, node) => Object.assign(topology.nodes[node], place))
  expect(risesBy(withGap)).toEqual(['distance', expect.closeTo(50, 0), expect.closeTo(100, 0), 3])
})
