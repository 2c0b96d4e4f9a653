import { seededRandom } from '@core/model/random'
import { cheapestWithin, searchOn } from '@core/replay/limits/search'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { topologyOf } from '../replay'
import { replayMeasured } from './measured'

const MESH = topologyOf('A-B A-C B-C B-E C-E B-D C-D E-D')
const SITES = topologyOf('A>X A>Y A>Z B>X B>Y B>Z')

const subsets = (items) => items.reduce((all, one) => all.flatMap((s) => [s, [...s, one]]), [[]])

/** Every loop-free way from a node over these links, with the node where it ends. */
function waysFrom(topology, links, node, seen = [node]) {
  return links.flatMap((link) => {
    const { source, target } = topology.links[link]
    const next = source === node ? target : target === node ? source : node
    if (seen.includes(next)) return []
    const onward = waysFrom(topology, links, next, [...seen, next])
    return [{ end: next, way: [] }, ...onward].map(({ end, way }) => ({ end, way: [link, ...way] }))
  })
}

const all = (topology) => [...topology.links.keys()]
const ways = (links, node) => waysFrom(MESH, links, node).map(({ way }) => way)
const TREES = subsets(all(MESH)).filter(
  (links) => links.length === 4 && new Set(waysFrom(MESH, links, 0).map((w) => w.end)).size === 4
)
const singly = (links) => ({ links, routes: links.map((link) => [link]) })

/** Each problem's everyChoice, with the routes on which each carries traffic. */
const PROBLEMS = {
  path: {
    question: { problem: 'path', from: 'A', to: 'D' },
    everyChoice: waysFrom(MESH, all(MESH), 0)
      .filter(({ end }) => MESH.nodes[end].id === 'D')
      .map(({ way }) => ({ links: way, routes: [way] }))
  },
  tree: {
    question: { problem: 'tree' },
    everyChoice: TREES.map((links) => ({
      links,
      routes: MESH.nodes.flatMap((_, node) => ways(links, node))
    }))
  },
  arborescence: {
    question: { problem: 'arborescence', root: 'A' },
    everyChoice: TREES.map((links) => ({ links, routes: ways(links, 0) }))
  },
  'k-set': {
    question: { problem: 'k-set', k: 3 },
    everyChoice: subsets(all(MESH))
      .filter((links) => links.length === 3)
      .map(singly)
  },
  assignment: {
    topology: SITES,
    question: { problem: 'assignment' },
    everyChoice: [0, 1, 2].flatMap((a) =>
      [3, 4, 5].flatMap((b) => (b - a === 3 ? [] : singly([a, b])))
    )
  }
}

const ALONG = {
  latency: (values) => values.reduce((sum, value) => sum + value),
  loss: (values) => 100 * (1 - values.reduce((kept, value) => kept * (1 - value / 100), 1)),
  utilisation: (values) => Math.max(...values)
}
const LIMITS = { loss: 1, utilisation: 80 }

/** Links have a level of their own, and now and then a spike. */
function logOf(topology, trials: number, seed: number) {
  const random = seededRandom(seed)
  const rows = (level, spike) => {
    const levels = topology.links.map(level)
    const row = () => levels.map((one) => (random() < 0.003 ? spike : one * (0.9 + random() / 5)))
    return Array.from({ length: trials }, row)
  }
  return {
    latency: rows(() => 1 + 20 * random(), 50),
    loss: rows(() => (random() < 0.3 ? 0 : 0.7 * random()), 3),
    utilisation: rows(() => 80 * random(), 95)
  }
}

describe.each(Object.entries(PROBLEMS))('limits on a %s', (_, problem) => {
  const { topology = MESH, question, everyChoice } = problem
  const choiceOf = (ids) =>
    everyChoice.find(
      ({ links }) =>
        links.length === ids.length && links.every((link) => ids.includes(topology.links[link].id))
    )

  async function replayed(trials: number, seed: number) {
    const log = logOf(topology, trials, seed)
    const readings = Object.fromEntries(Object.keys(log).map((m) => [m, (t) => log[m][t]]))
    const figure = (choice, measure, t) =>
      Math.max(
        ...choice.routes.map((route) => ALONG[measure](route.map((l) => log[measure][t][l])))
      )
    const misses = (choice, span) =>
      Math.max(
        ...Object.keys(LIMITS).map(
          (m) => span.filter((t) => figure(choice, m, t) > LIMITS[m]).length
        )
      )
    const cost = (choice, span) =>
      span.reduce((sum, t) => sum + ALONG.latency(choice.links.map((l) => log.latency[t][l])), 0)
    const run = await replayMeasured(trials, readings, { topology, question, limits: LIMITS })
    return { ...run, figure, misses, cost }
  }
  const forSeeds = (numRuns: number, check) =>
    fc.assert(fc.asyncProperty(fc.noBias(fc.nat()), check), {
      numRuns,
      seed: 7,
      endOnFailure: true
    })

  it('pins the cheapest choice that keeps them in the first half', () =>
    forSeeds(6, async (seed) => {
      const { environment, overview, misses, cost } = await replayed(200, seed)
      const half = [...Array(100).keys()]
      const keeping = everyChoice.filter((choice) => misses(choice, half) <= 1)
      const choice = environment.problem.describe(overview.pin.choice)
      const { kept: keepsLimits, exact } = overview.pin.limits
      expect([keepsLimits, exact]).toEqual([keeping.length > 0, true])
      if (!keepsLimits) return
      expect(keeping).toContain(choiceOf(choice.links))
      const least = Math.min(...keeping.map((one) => cost(one, half)))
      expect(cost(choiceOf(choice.links), half)).toBeCloseTo(least, 6)
    }))

  it('deploys what kept them last, if anything did, and gives its worst route', () =>
    forSeeds(12, async (seed) => {
      const { played, tracks, figure, misses } = await replayed(20, seed)
      played.map(choiceOf).forEach((choice, t) => {
        // The first trial is on today's routing, which may be several routes.
        if (t === 0) return
        for (const measure of Object.keys(ALONG))
          expect(tracks[0][`figure:${measure}`][t]).toBeCloseTo(figure(choice, measure, t), 9)
        if (everyChoice.some((one) => misses(one, [t - 1]) === 0))
          expect(misses(choice, [t - 1])).toBe(0)
      })
    }))

  it('gives only what keeps them when the search is cut short', () =>
    forSeeds(12, async (seed) => {
      const { environment, misses } = await replayed(1, seed)
      const totals = new Float64Array(environment.problem.family.dimension)
      environment.seek(0).problem.hindsight.addTo(totals)
      const bounds = environment.evaluators.limited.map((evaluator) =>
        evaluator.bound([evaluator.weights()], 0)
      )
      const { choices } = environment.service.situation()
      const { choice, exact } = cheapestWithin(
        searchOn(environment, choices, { totals }, bounds, 0)
      )
      if (choice) expect(misses(choiceOf(environment.problem.describe(choice).links), [0])).toBe(0)
      else if (everyChoice.some((one) => misses(one, [0]) === 0)) expect(exact).toBe(false)
    }))
})
