import { largestMagnitude } from '@core/choices/parts/vectors'
import { findArcs } from '@core/model/lookup'
import { arcsOf, leavesSegment, tailOf } from '@core/model/topology'
import { failureCases } from '@core/traffic/failures'
import { bestFixedPeaks } from '@core/traffic/learning/best-fixed'
import { NetworkLearner } from '@core/traffic/learning/learner'
import { optimumOf } from '@core/traffic/optimum/optimum'
import { UsableArcs } from '@core/traffic/optimum/usable-arcs'
import { allMatrices } from '@core/traffic/peaks'
import { choosePlan } from '@core/traffic/plans/choose'
import { failurePeaks } from '@core/traffic/plans/failure-peaks'
import { routerOf } from '@core/traffic/router'
import { trafficOf } from '@core/traffic/traffic'
import fc from 'fast-check'
import loadHighs from 'highs'
import { expect, test } from 'vitest'
import {
  forwarded,
  outagePicks,
  outagesIn,
  pairsIn,
  pathsBetween,
  rounded,
  routedNetworks
} from '../routing/routed-networks'
import { demandsOf, topologyOf } from './reference-routing'

const highs = await loadHighs()
const idle = () => {}
const holds = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 14, numRuns })

/** Every third pair has traffic. */
function loaded(topology, edits = []) {
  const pairs = pairsIn(topology).filter((_, i) => i % 3 === 0)
  const rates = pairs.map((_, i) => 1 + ((7 * i) % 5))
  return { pairs, rates, traffic: trafficOf(topology, demandsOf(pairs, [rates]), { edits }) }
}

function utilisationOf(topology, { pairs, rates }, state) {
  const shares = pairs.map(([from, to]) => forwarded(topology, from, to, state))
  return shares[0].map((_, arc) =>
    leavesSegment(topology, arc)
      ? 0
      : rates.reduce((sum, rate, d) => sum + rate * shares[d][arc], 0) /
        topology.links[arc >> 1].capacity
  )
}

test('load is what the routers forward, under edits and after each failure', () => {
  holds(25, routedNetworks, outagePicks, (topology, picks) => {
    const state = outagesIn(topology, picks)
    const edited = loaded(topology, state.edits)
    const router = routerOf(edited.traffic, edited.traffic.epochs[0])
    expect(rounded(router.utilisation(0))).toEqual(rounded(utilisationOf(topology, edited, state)))
    const { all } = failurePeaks(edited.traffic, [], 0.9, idle)
    failureCases(topology).forEach(({ arcs }, i) => {
      const after = utilisationOf(topology, edited, { ...state, down: [...state.down, ...arcs] })
      expect(rounded(router.without(arcs).utilisation(0))).toEqual(rounded(after))
      expect(all[i].peak).toBeCloseTo(Math.max(...after), 9)
    })
  })
})

test('the optimum is that of a program over all paths, and bounds and learners keep to their sides', () => {
  holds(15, routedNetworks, (topology) => {
    const { pairs, rates, traffic } = loaded(topology)
    const crossing = [...traffic.capacity].map(() => '')
    const rows = pairs.flatMap(([from, to], d) => {
      const paths = pathsBetween(topology, from, to)
      paths.forEach((path, i) => path.forEach((arc) => (crossing[arc] += ` + x${d}_${i}`)))
      return paths.length ? `${paths.map((_, i) => `x${d}_${i}`).join(' + ')} = ${rates[d]}` : []
    })
    for (const arc of arcsOf(topology).filter((arc) => !leavesSegment(topology, arc)))
      rows.push(`${crossing[arc]} - ${topology.links[arc >> 1].capacity} peak <= 0`)
    const least = highs.solve(`Minimize\n peak\nSubject To\n${rows.join('\n')}\nEnd`).ObjectiveValue
    const [solved, bound] = [highs, null].map((highs) =>
      optimumOf(traffic, allMatrices(traffic), { highs, stride: 1, passes: 30 }, idle)
    )
    expect(solved).toEqual({ peaks: Float64Array.of(solved.peaks[0]), exact: true })
    expect(solved.peaks[0]).toBeCloseTo(least, 6)
    expect(bound.peaks[0]).toBeLessThanOrEqual(least + 1e-6)
    expect(bound.peaks[0]).toBeGreaterThanOrEqual(0.7 * least)

    const learner = new NetworkLearner(new UsableArcs(traffic, traffic.epochs[0]), { steps: 20 })
    const matrix = Float64Array.from(rates)
    learner.play(matrix, idle)
    for (const peak of [
      largestMagnitude(learner.play(matrix, idle)),
      bestFixedPeaks(traffic, idle)[0]
    ])
      expect(peak).toBeGreaterThanOrEqual(least - 1e-6)
    for (const flow of learner.splits.flows) {
      const load = new Float64Array(traffic.capacity.length)
      flow.carry(matrix, load)
      topology.nodes.forEach(({ overloaded }, node) => {
        const own = rates[pairs.findIndex(([a, b]) => a === node && b === flow.destination)] ?? 0
        const sent = load.reduce(
          (sum, one, arc) => sum + (tailOf(topology, arc) === node ? one : 0),
          0
        )
        if (overloaded) expect(sent).toBeLessThanOrEqual(own + 1e-9)
      })
    }
  })
})

test('a plan relays by plain routers only, and sets only metrics that an interface can have', () => {
  const seen = { policies: 0, metrics: 0 }
  holds(16, routedNetworks, fc.constantFrom('policies', 'metrics'), (network, by) => {
    const links = network.links.map(({ metric, reverseMetric = metric, ...link }) => ({
      ...{ ...link, metric: 21 * metric, reverseMetric: 21 * reverseMetric }
    }))
    const topology = { ...network, links, domain: { protocol: 'isis', narrowMetrics: true } }
    const plain = topology.nodes.filter((one) => !one.pseudonode && !one.overloaded)
    const { traffic } = loaded(topology)
    for (const change of choosePlan(traffic, { by, changes: 4, maxUtilisation: 0.9 }, idle)) {
      seen[by]++
      if (by === 'policies')
        expect(plain.map(({ id }) => id)).toEqual(expect.arrayContaining(change.via))
      else {
        expect(leavesSegment(topology, findArcs(topology, change.link)[0])).toBe(false)
        expect(change.metric).toBeLessThanOrEqual(63)
      }
    }
  })
  expect(Math.min(seen.policies, seen.metrics)).toBeGreaterThan(2)
})

test.each(['policies', 'metrics'])('a plan of %s leaves a router at max-metric alone', (by) => {
  const planOn = (domain) => {
    const topology = {
      ...topologyOf(
        [
          [0, 1, 1, 10],
          [0, 2, 1, 10],
          [2, 1, 1, 10]
        ],
        3
      ),
      domain
    }
    topology.links[1].reverseMetric = topology.links[2].metric = 65_535
    topology.links[0].metric = 10
    const traffic = trafficOf(
      topology,
      demandsOf(
        [
          [0, 1],
          [2, 1]
        ],
        [[20, 0]]
      ),
      { edits: [] }
    )
    traffic.capacity.fill(100, 2)
    return choosePlan(traffic, { by, changes: 2, maxUtilisation: 0.9 }, idle)
  }
  expect(planOn({ protocol: 'isis' })).not.toEqual([])
  expect(planOn({ protocol: 'ospf' })).toEqual([])
})

test('no demand ends at a segment', () => {
  const topology = topologyOf([[0, 1, 1, 10]], 2)
  topology.nodes[1].pseudonode = true
  expect(() => trafficOf(topology, demandsOf([[0, 1]], [[1]]))).toThrow('is a broadcast segment')
})
