import { LEARNERS } from '@core/learners/table'
import { LEARNER_NAMES } from '@core/model/question'
import { bestSchedules } from '@core/replay/analysis/hindsight'
import { viewMixture } from '@core/replay/analysis/viewer'
import { loadOf } from '@core/replay/problems/components'
import { choiceKey } from '@core/replay/problems/problem'
import { buildProblem } from '@core/replay/problems/table'
import { LearnerReplay } from '@core/replay/trials/learner-replay'
import { checkTopologySize } from '@core/replay/trials/size'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { replayMeasured } from '../limits/measured'
import { repeat, replay, requestOf, tableOf, topologyOf } from '../replay'
import { costedNetworks, costOf, keysOf, routesOf } from './graphs'

const learners = LEARNER_NAMES.filter((name) => LEARNERS[name].problems.includes('path')).map(
  (name) => ({ name })
)
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)

/** A network, a limit that rules out some of its routes but not all, and the routes that keep it. */
const limited = fc
  .tuple(costedNetworks, fc.integer({ min: 2, max: 5 }))
  .map(([network, maxHops]) => {
    const all = routesOf(network.topology)
    const routes = all.filter(({ length }) => length <= maxHops)
    const question = { problem: 'path' as const, ...network.ends, maxHops }
    return { ...network, question, all, routes }
  })
  .filter(({ all, routes }) => routes.length > 0 && routes.length < all.length)

test('every learner and baseline keeps to the short simple routes, and finds the best', async () => {
  const property = fc.asyncProperty(limited, async ({ topology, costs, question, routes }) => {
    const rows = Array.from({ length: 6 }, (_, t) => costs.map((cost, i) => (cost + t * i) % 7))
    const run = await replay(rows, { topology, question, learners })
    const { result, environment, tracks, overview } = run
    const totalOf = (arcs: number[]) => sum(rows.map((row) => costOf(arcs, row)))
    const leastIn = (row: number[]) => Math.min(...routes.map((arcs) => costOf(arcs, row)))
    expect(result.bestFixed.cost).toBeCloseTo(Math.min(...routes.map(totalOf)))
    expect(result.clairvoyant.cost).toBeCloseTo(sum(rows.map(leastIn)))
    const schedules = bestSchedules(environment, overview.bestFixed, true, () => {})
    expect(schedules[0].cost).toBeCloseTo(result.bestFixed.cost)
    for (const { regret, bound } of result.learners)
      expect(regret).toBeLessThanOrEqual(bound ?? Infinity)

    const free = await replay(rows, { topology, question: { ...question, maxHops: undefined } })
    expect(result.static.cost).toBeCloseTo(free.result.static.cost)
    expect(result.static.choice.links.toSorted()).toEqual(
      free.result.static.choice.links.toSorted()
    )

    // Today's equal-cost routes are a choice with shares.
    const choices = tracks
      .flatMap(({ proposed }) => Array.from(proposed, run.choice))
      .filter(({ shares }) => !shares)
    const drawn = keysOf(choices.map((choice) => environment.problem.describe(choice).arcs))
    expect(keysOf(routes)).toEqual(expect.arrayContaining(drawn))
    expect(new Set(choices.map(choiceKey)).size).toBe(new Set(drawn).size)

    const { parts, rest } = viewMixture(new LearnerReplay(environment, overview, 1), 3)
    const mixed = keysOf(parts.map(({ choice }) => choice.arcs))
    expect(keysOf(routes)).toEqual(expect.arrayContaining(mixed))
    expect(new Set(mixed).size).toBe(mixed.length)
    expect(rest + sum(parts.map(({ probability }) => probability))).toBeCloseTo(1)
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test('under a limit on loss too, the pin is the cheapest route that keeps both', async () => {
  const property = fc.asyncProperty(limited, async ({ topology, costs, question, routes }) => {
    const latency = costs.map((cost) => cost + 1)
    const loss = costs.map((cost) => (cost < 3 ? 0.6 : 0))
    const kept = routes.filter((arcs) => costOf(arcs, loss) < 1)
    fc.pre(kept.length > 0)
    const readings = { latency: () => latency, loss: () => loss }
    const asked = { topology, question, limits: { loss: 1 } }
    const { result, tracks, environment, choice } = await replayMeasured(8, readings, asked)
    const { arcs } = result.verdict.pin.choice
    const offered = environment.problem.describe(choice(tracks[0].proposed.at(-1))).arcs
    expect(keysOf(kept)).toEqual(expect.arrayContaining(keysOf([arcs, offered])))
    expect(costOf(arcs, latency)).toBe(Math.min(...kept.map((one) => costOf(one, latency))))
  })
  await fc.assert(property, { seed: 1, numRuns: 80 })
})

test("a split's candidates are the short routes of least metric", async () => {
  const property = fc.asyncProperty(limited, async ({ topology, costs, question, routes }) => {
    const sized = { ...topology, links: topology.links.map((link) => ({ ...link, capacity: 9 })) }
    const split = { ...question, problem: 'split' as const, demand: 1, routes: 3 }
    const { components } = buildProblem(sized, split, await tableOf(sized, [costs]))
    const candidates = components.map(({ arcs }) => arcs)
    const metrics = topology.links.map(({ metric }) => metric)
    const metricsOf = (some: number[][]) => some.map((arcs) => costOf(arcs, metrics))
    expect(keysOf(routes)).toEqual(expect.arrayContaining(keysOf(candidates)))
    expect(metricsOf(candidates)).toEqual(
      metricsOf(routes)
        .sort((a, b) => a - b)
        .slice(0, 3)
    )
  })
  await fc.assert(property, { seed: 1, numRuns: 150 })
})

// Today's route is the long way round, by B and C.
const SQUARE = topologyOf('A-B B-C C-D A-E:5 E-D:5 A-F:6 F-D:6')
const ROW = [1, 1, 1, 4, 4, 5, 5]
const within = (maxHops: number) => ({ problem: 'path' as const, from: 'A', to: 'D', maxHops })

test("today's routing is priced and named although it is too long", async () => {
  const { result, environment } = await replay(repeat(4, ROW), {
    topology: SQUARE,
    question: within(2)
  })
  const { problem, today, service } = environment
  expect(result.static).toMatchObject({ cost: 12, choice: { label: 'A → B → C → D' } })
  expect(problem.breaches(loadOf(SQUARE, problem.components, today.choice()))).toEqual([
    'has 3 hops'
  ])
  expect(environment.pricing.expectedCost(service.situation().today)).toBe(8)
})

test('a drained link comes back only if no other route is short enough', async () => {
  const drain = (id: string) => ({ action: 'drain', target: { kind: 'node', id } })
  const bestUnder = async (edits) => {
    const { result } = await replay(repeat(4, ROW), {
      topology: SQUARE,
      question: within(2),
      edits
    })
    return result.bestFixed.choice.label
  }
  expect(await bestUnder([drain('E')])).toBe('A → F → D')
  expect(await bestUnder([drain('E'), drain('F')])).toBe('A → E → D')
})

test('a limit that rules out nothing changes no figure', async () => {
  const asked = { topology: SQUARE, learners: [{ name: 'component-hedge' }] }
  const [loose, free] = await Promise.all(
    [within(5), within(undefined)].map((question) => replay(repeat(4, ROW), { ...asked, question }))
  )
  expect(loose.environment.problem.layers).toBeUndefined()
  expect(loose.result.learners).toEqual(free.result.learners)
})

test('a limit that no route keeps is refused, with the least that one does', async () => {
  await expect(replay([ROW], { topology: SQUARE, question: within(1) })).rejects.toThrow(
    'every route from A to D has at least 2 hops, and the limit is 1'
  )
})

test('too many layers are refused from the topology alone', () => {
  const ids = Array.from({ length: 60 }, (_, i) => `n${i}`)
  const mesh = topologyOf(ids.flatMap((a, i) => ids.slice(0, i).map((b) => `${a}-${b}`)).join(' '))
  const check = (maxHops: number) => () =>
    checkTopologySize(mesh, requestOf({ question: { ...within(maxHops), from: 'n0', to: 'n1' } }))
  expect(check(50)).toThrow(/too large for a limit of 50 hops.*100,000/)
  expect(check(4)).not.toThrow()
})
