import { matrixOf } from '@core/model/demands'
import { seededRandom } from '@core/model/random'
import { bestFixedPeaks } from '@core/traffic/learning/best-fixed'
import { NetworkLearner, unitFlows } from '@core/traffic/learning/learner'
import { replayLearner, routingTheNext } from '@core/traffic/learning/replay'
import { optimumOf } from '@core/traffic/optimum/optimum'
import { UsableArcs } from '@core/traffic/optimum/usable-arcs'
import { allMatrices } from '@core/traffic/peaks'
import { routerOf } from '@core/traffic/router'
import { trafficOf } from '@core/traffic/traffic'
import { trafficVerdict } from '@core/traffic/verdict'
import fc from 'fast-check'
import loadHighs from 'highs'
import { describe, expect, test } from 'vitest'
import { demandsOf, NODES, smallNetworks, topologyOf } from './reference-routing'
import { gravityNetwork, outages } from './synthetic'

const highs = await loadHighs()
const SEEDED = { seed: 13, numRuns: 40 }
const idle = () => {}
const near = (values, digits = 9) => [...values].map((value) => expect.closeTo(value, digits))
const mean = (values) => values.reduce((sum, one) => sum + one) / values.length
const later = (values) => mean(values.subarray(values.length >> 1))
const replay = (traffic, settings = {}) =>
  replayLearner(traffic, { steps: 2, ...settings }, 0.9, idle)
const optimum = (traffic, onSolved) =>
  optimumOf(traffic, allMatrices(traffic), { highs, stride: 1, passes: 1, onSolved }, idle).peaks

/** Each demand is delivered whole, without a loop, and over as many drained arcs as the IGP takes. */
function expectRealRouting(traffic, state, splits) {
  const { graph, capacity, demands } = traffic
  const { forwarding } = routerOf(traffic, state)
  demands.sources.forEach((source, demand) => {
    const target = demands.targets[demand]
    const rates = Float64Array.from(demands.sources, (_, d) => Number(d === demand))
    const load = splits.utilisation(rates).map((one, arc) => one * capacity[arc])
    const sent = Array(NODES).fill(0)
    let used = [...load.keys()].filter((arc) => load[arc] !== 0)
    for (const arc of used) {
      sent[graph.tail[arc]] += load[arc]
      sent[graph.head[arc]] -= load[arc]
    }
    const routed = Number(forwarding.reaches(source, target))
    if (routed) [sent[source], sent[target]] = [sent[source] - 1, sent[target] + 1]
    const drained = used.reduce((sum, arc) => sum + load[arc] * state.drained[arc], 0)
    const excess = drained - forwarding.sumsTowards(target, state.drained)[source]
    expect(Math.max(...[...sent, excess].map(Math.abs))).toBeLessThan(1e-9)
    expect(used.every((arc) => load[arc] > 0 && state.metrics[arc] < Infinity)).toBe(true)
    for (let hop = 0; hop < NODES; hop++)
      used = used.filter((arc) => used.some((other) => graph.head[other] === graph.tail[arc]))
    expect(used).toEqual([])
  })
}

describe('the learner', () => {
  test("starts as today's routing, and plays real routes at any rate and after links change", () => {
    const rates = fc.constantFrom(undefined, 1e-6, 3, 100)
    fc.assert(
      fc.property(
        smallNetworks,
        outages,
        outages,
        rates,
        ({ topology, demands }, first, second, eta) => {
          const [before, after] = [first, second].map((edits) =>
            trafficOf(topology, demands, { edits })
          )
          const learner = new NetworkLearner(new UsableArcs(before, before.epochs[0]), {
            eta,
            steps: 5
          })
          expect([...learner.play(matrixOf(demands, 0), idle)]).toEqual(
            near(routerOf(before, before.epochs[0]).utilisation(0))
          )
          for (let t = 0; t < 10; t++)
            learner.play(matrixOf(demands, t % demands.times.length), idle)
          expectRealRouting(before, before.epochs[0], learner.splits)
          learner.moveTo(new UsableArcs(after, after.epochs[0]))
          expectRealRouting(after, after.epochs[0], learner.splits)
          learner.play(matrixOf(demands, 0), idle)
          expectRealRouting(after, after.epochs[0], learner.splits)
        }
      ),
      SEEDED
    )
  })

  test('projects in relative entropy: sweeps balance the flow, by a factor for each node', () => {
    const { topology, demands } = gravityNetwork({ nodes: 8, matrices: 1 })
    const traffic = trafficOf(topology, demands)
    const { tail, head } = traffic.graph
    const [flow] = unitFlows(new UsableArcs(traffic, traffic.epochs[0])).flows
    const given = flow.weights.map(seededRandom(1))
    flow.weights.set(given)
    for (let sweep = 0; sweep < 500; sweep++) flow.balance()
    const sent = Array(8).fill(0)
    const potentials = [0]
    const logFactor = (i) => Math.log(flow.weights[i] / given[i])
    flow.arcs.forEach((arc, i) => {
      sent[tail[arc]] += flow.weights[i]
      sent[head[arc]] -= flow.weights[i]
      // Each node has a link to an earlier one, and node 0 is the destination.
      if (head[arc] < tail[arc]) potentials[tail[arc]] = potentials[head[arc]] + logFactor(i)
    })
    expect(sent).toEqual(near([-7, 1, 1, 1, 1, 1, 1, 1]))
    expect([...flow.arcs].map((arc) => potentials[tail[arc]] - potentials[head[arc]])).toEqual(
      near(given.map((_, i) => logFactor(i)))
    )
  })

  test('decides before it sees a matrix, and knows nothing of pairs that have no traffic yet', () => {
    const { topology, demands } = gravityNetwork({ nodes: 8, matrices: 12 })
    const pairs = [...demands.sources].map((source, d) => [source, demands.targets[d]])
    const isEarly = (d) => pairs[d][1] !== 3 && d % 5 > 0
    const matrices = [...demands.times].map((t) =>
      [...matrixOf(demands, t)].map((rate, d) => (isEarly(d) || t >= 10 ? rate : 0))
    )
    const early = (list) => list.filter((_, d) => isEarly(d))
    const played = (some, rows) => replay(trafficOf(topology, demandsOf(some, rows))).utilisation
    const known = played(early(pairs), matrices.slice(0, 10).map(early))
    expect(played(pairs, matrices).subarray(0, known.length)).toEqual(known)

    // A routing that is fixed beforehand loads the links in proportion to what comes.
    const last = (rates) => played(pairs, [...matrices, rates]).slice(-2 * topology.links.length)
    const [even, odd] = [0, 1].map((half) =>
      last(matrices[11].map((rate, d) => (d % 2 === half ? rate : 0)))
    )
    expect([...last(matrices[11])]).toEqual(
      near(
        even.map((one, arc) => one + odd[arc]),
        6
      )
    )
  })

  test.each([1, 2, 3, 4])('comes near the optimum on gravity traffic (seed %i)', (seed) => {
    const { topology, demands } = gravityNetwork({ nodes: 12, matrices: 200, noise: 0.05, seed })
    const traffic = trafficOf(topology, demands)
    const { peaks, today } = replay(traffic)
    const best = optimum(traffic)
    expect(peaks.every((peak, t) => peak > best[t] - 1e-9)).toBe(true)
    expect(later(peaks) / later(best)).toBeLessThan(1.06)
    expect(later(peaks)).toBeLessThan(0.9 * later(today))
  })

  test('stays finite at the highest rate', () => {
    const { topology, demands } = gravityNetwork({ nodes: 30, matrices: 40, noise: 1 })
    const { utilisation } = replay(trafficOf(topology, demands), { eta: 100, steps: 4 })
    expect(utilisation.every(Number.isFinite)).toBe(true)
  })

  test('does not swamp a thin link that today carries nothing', () => {
    const topology = topologyOf(
      [
        [0, 1, 1, 1e11],
        [0, 2, 5, 1e6],
        [2, 1, 5, 1e11]
      ],
      3
    )
    const { peaks } = replay(trafficOf(topology, demandsOf([[0, 1]], Array(200).fill([5e10]))))
    expect(Math.max(...peaks)).toBeLessThan(0.6)
  })
})

// A and B each have a link to D, and share another by C. B sends only in some matrices.
describe('with traffic that cannot be foreseen', () => {
  const links = [
    [0, 3],
    [1, 3],
    [0, 2],
    [1, 2],
    [2, 3]
  ].map((ends) => [...ends, 1, 10, true])
  const trafficWith = (sends) =>
    trafficOf(
      topologyOf(links, 4),
      demandsOf(
        [
          [0, 3],
          [1, 3]
        ],
        sends.map((on) => [10, 10 * on])
      )
    )
  const random = seededRandom(1)
  const tosses = Array.from({ length: 1000 }, () => Number(random() < 0.4))

  test('the best fixed routing is the best on a grid of splits, and the learner slows down to near it', () => {
    const shares = Array.from({ length: 61 }, (_, i) => i / 60)
    const busy = mean(tosses)
    const costs = shares.flatMap((a) =>
      shares.map((b) => (1 - busy) * Math.max(a, 1 - a) + busy * Math.max(1 - a, 1 - b, a + b))
    )
    const traffic = trafficWith(tosses)
    const ratio = mean(bestFixedPeaks(traffic, idle)) / Math.min(...costs)
    expect(ratio).toBeGreaterThan(1 - 1e-9)
    expect(ratio).toBeLessThan(1.015)
    const [tuned, quick] = [{}, { eta: 0.5 }].map((settings) =>
      later(replay(traffic, settings).peaks)
    )
    expect(tuned).toBeLessThan(1.05 * Math.min(...costs))
    expect(tuned).toBeLessThan(quick)
  })

  test('the optimum of the matrix before leaves a pair without traffic to the IGP', () => {
    const traffic = trafficWith([0, 1, 1, 0])
    const peaks = []
    optimum(
      traffic,
      routingTheNext(traffic, (matrix, peak) => (peaks[matrix - 1] = peak))
    )
    expect(peaks).toEqual(near([1, 2 / 3, 2 / 3], 6))
  })
})

test('a doubt about the gain over the plan is not cast on the gain over today', () => {
  const period = { clock: 'step', timeZone: 'UTC' }
  const headline = (name) =>
    trafficVerdict(
      { period },
      {
        gain: 0.5,
        range: [0.4, 0.6],
        period: { from: 50, until: 100 },
        means: [0.8, 0.4],
        findings: []
      },
      {
        ...{ action: 'adapt', advice: 'Re-route.', subject: 're-routing' },
        findings: [{ name, passed: false, weight: 'could be chance', open: { advice: '' } }]
      }
    ).headline
  expect(headline('beats-plan')).toContain('but its gain over the plan could be chance')
  expect(headline('evidence')).toContain('but that could be chance')
})
