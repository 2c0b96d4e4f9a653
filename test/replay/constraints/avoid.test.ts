import { singleChoice } from '@core/replay/analysis/choices'
import { whatDiffers } from '@core/model/run-settings'
import { headOf, tailOf } from '@core/model/topology'
import { avoidNamer, findTarget, thingsToAvoid } from '@core/replay/problems/avoided-names'
import { loadOf, overArcs } from '@core/replay/problems/components'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { repeat, replay, requestOf, topologyOf } from '../replay'
import { costedNetworks, costOf, keysOf, routesOf } from './graphs'

const learners = [{ name: 'auto' }, { name: 'component-hedge' }, { name: 'static' }]

function touches(topology, arc: number, name: string): boolean {
  const { id, srlgs } = topology.links[arc >> 1]
  const ends = [tailOf, headOf].map((end) => topology.nodes[end(topology, arc)].id)
  return [id, ...srlgs, ...ends].includes(name)
}

test("routes keep off what is avoided, and today's routing costs what it did", async () => {
  const met = { refused: 0, breached: 0 }
  const picks = fc.array(fc.nat(), { minLength: 1, maxLength: 2 })
  const hopLimits = fc.constantFrom(undefined, 3)
  const property = fc.asyncProperty(
    costedNetworks,
    picks,
    hopLimits,
    async (network, picked, maxHops) => {
      const { topology, costs, ends } = network
      const all = routesOf(topology)
      fc.pre(all.length > 0)
      const names = thingsToAvoid(topology).map(({ id }) => id)
      const avoid = picked.map((pick) => names[pick % names.length])
      const isAvoided = (arc: number) => avoid.some((name) => touches(topology, arc, name))
      const routes = all.filter((arcs) => !arcs.some(isAvoided) && arcs.length <= (maxHops ?? 9))
      const ask = (constraints) =>
        replay(repeat(3, costs), {
          topology,
          learners,
          question: { problem: 'path', ...ends, ...constraints }
        })
      if (routes.length === 0) {
        met.refused++
        await expect(ask({ avoid, maxHops })).rejects.toThrow(/avoid|hops/)
        return
      }
      const { result, environment, tracks, choice } = await ask({ avoid, maxHops })
      const least = 3 * Math.min(...routes.map((arcs) => costOf(arcs, costs)))
      expect([result.bestFixed.cost, result.clairvoyant.cost]).toEqual([least, least])
      const { components, breaches } = environment.problem
      const drawn = tracks.flatMap(({ proposed }) =>
        Array.from(proposed, (n) => singleChoice(environment, choice(n)).arcs)
      )
      expect(keysOf(routes)).toEqual(expect.arrayContaining(keysOf(drawn)))
      expect(result.static.cost).toBeCloseTo((await ask({})).result.static.cost)

      const today = loadOf(topology, components, environment.today.choice())
      const start = overArcs(topology, components, environment.service.situation().today)
      const used = avoid.filter((name) =>
        today.some((on, arc) => on && touches(topology, arc, name))
      )
      expect(breaches(today).filter((phrase) => phrase.startsWith('uses'))).toHaveLength(
        new Set(used).size
      )
      expect(breaches(start)).toEqual([])
      if (breaches(today).length > 0) met.breached++
      else today.forEach((share, arc) => expect(start[arc]).toBeCloseTo(share))
    }
  )
  await fc.assert(property, { seed: 1, numRuns: 150 })
  expect(Math.min(met.refused, met.breached)).toBeGreaterThan(10)
})

// Today's tree is A-B, A-C and C-D, and A-B is also the cheapest link.
const KITE = topologyOf('A-B A-C B-C C-D:2')
const ROWS = repeat(4, [1, 2, 4, 8])
const fail = (id: string, from?: number) => ({ action: 'fail', target: { kind: 'link', id }, from })

test.each([
  [{ problem: 'tree', root: 'A' }, ['A-C', 'B-C', 'C-D']],
  [{ problem: 'arborescence', root: 'A' }, ['A-C', 'B-C', 'C-D']],
  [{ problem: 'experts' }, ['A-C']],
  [{ problem: 'k-set', k: 2 }, ['A-C', 'B-C']]
])("%o does without the link, and today's choice is priced with it", async (asked, links) => {
  const ask = (avoid?: string[]) =>
    replay(ROWS, { topology: KITE, learners, question: { ...asked, avoid } })
  const [{ result, played }, free] = await Promise.all([ask(['A-B']), ask()])
  expect(result.bestFixed.choice.links).toEqual(links)
  expect(played.flat().join()).not.toContain('A-B')
  expect(result.static.choice.links).toContain('A-B')
  expect(result.static).toEqual(free.result.static)
  expect(result.warnings).toEqual(free.result.warnings)
})

test('an assignment does without a gateway, but not without a site', async () => {
  const topology = topologyOf('S>X S>Y T>X T>Y T>Z')
  const ask = (avoid: string[]) =>
    replay([[1, 2, 2, 1, 5]], { topology, question: { problem: 'assignment', avoid } })
  expect((await ask(['Y'])).result.bestFixed.choice.links).toEqual(['S>X', 'T>Z'])
  await expect(ask(['S'])).rejects.toThrow('without S, no link is left for S')
})

test("a split's routes are chosen without it, and today's routing is priced", async () => {
  const { nodes, links } = topologyOf('A-B B-D A-C:2 C-D:2 A-E:3 E-D:3')
  const topology = { nodes, links: links.map((link) => ({ ...link, capacity: 10 })) }
  const question = { problem: 'split', from: 'A', to: 'D', demand: 2, routes: 2 }
  const ask = (avoid?: string[]) =>
    replay(repeat(2, Array(6).fill(0.2)), { topology, question: { ...question, avoid } })
  const [{ result }, free] = await Promise.all([ask(['B']), ask()])
  expect(result.bestFixed.choice.label).toBe('50% A → C → D; 50% A → E → D')
  expect(result.static.cost).toBe(free.result.static.cost)
})

test('an avoided link that fails or spikes leaves the scale and the bound alone', async () => {
  const question = { problem: 'path', from: 'A', to: 'C', avoid: ['A-C'] }
  const rows = [
    [900, 1, 2],
    [Infinity, 1, 2],
    [5, 1, 2]
  ]
  const { result } = await replay(rows, { question, learners: [{ name: 'component-hedge' }] })
  expect(result.scale).toBe(2)
  expect(result.learners[0].bound).not.toBeNull()
})

describe('a failure that leaves nothing within the constraints', () => {
  test.each([
    { problem: 'path', from: 'A', to: 'B' },
    { problem: 'tree', root: 'A' }
  ])('is counted apart for %o, and cuts nobody off', async (asked) => {
    const question = { ...asked, avoid: ['A-B'] }
    const { result } = await replay(ROWS, { topology: KITE, question, edits: [fail('B-C', 3)] })
    expect(result).toMatchObject({ cutOff: [], unpricedTrials: 1 })
    expect(result.warnings.join()).toContain('In 1 interval the network had a route, but no choice')
  })

  test('is a result even if it lasts throughout', async () => {
    const question = { problem: 'path', from: 'A', to: 'B', avoid: ['A-B'], backup: 'link' }
    const { result } = await replay(ROWS, { topology: KITE, question, edits: [fail('B-C')] })
    expect(result).toMatchObject({ pair: null, verdict: { action: 'leave' } })
  })
})

test.each([
  [
    { problem: 'path', from: 'A', to: 'D', avoid: ['d'] },
    'cannot avoid D, as the route ends there'
  ],
  [{ problem: 'path', from: 'A', to: 'D', avoid: ['C'] }, 'no route from A to D avoids C'],
  [{ problem: 'tree', avoid: ['B'] }, 'a tree reaches every node, so it cannot avoid B'],
  [{ problem: 'tree', avoid: ['C-D'] }, 'without C-D, no link is left for D'],
  [{ problem: 'k-set', k: 4, avoid: ['C-D'] }, 'without C-D, fewer than 4 links'],
  [{ problem: 'tree', maxHops: 2 }, 'a hop limit is for a route or a traffic split'],
  [{ problem: 'experts', backup: 'link' }, 'a backup is for a single route']
])('%o is refused', async (question, message) => {
  await expect(replay(ROWS, { topology: KITE, question })).rejects.toThrow(message)
})

describe('names', () => {
  const topology = topologyOf('DEN-SEA SEA>LAX')
  Object.assign(topology.nodes[0], { aliases: ['Denver'] })
  Object.assign(topology.links[0], { srlgs: ['SEA', 'Duct', 'node:7'] })

  test.each([
    ['denver', 'node', 'DEN'],
    ['den-sea', 'link', 'DEN-SEA'],
    ['DEN-SEA:reverse', 'link', 'DEN-SEA:reverse'],
    ['duct', 'srlg', 'Duct'],
    ['srlg:SEA', 'srlg', 'SEA'],
    ['Node:sea', 'node', 'SEA'],
    ['node:7', 'srlg', 'node:7']
  ])('%s is the %s %s', (name, kind, id) => {
    expect(findTarget(topology, name, 'avoid')).toEqual({ kind, id })
  })

  test.each([
    ['SEA', 'write node:SEA or srlg:SEA'],
    ['DENV', 'no link, node or SRLG has that name; similar names: DEN, DEN-SEA'],
    ['SEA-DEN', /similar names: DEN-SEA$/],
    ['link:LAX', 'no link has that name'],
    ['SEA>LAX:reverse', 'no link, node or SRLG has that name']
  ])('%s is refused', (name, message) => {
    expect(() => findTarget(topology, name, 'avoid')).toThrow(message)
  })

  test('the name that is offered for a thing finds it again', () => {
    const things = thingsToAvoid(topology)
    const names = things.map(avoidNamer(topology))
    expect(names.map((name) => findTarget(topology, name, 'avoid'))).toEqual(things)
  })
})

test('runs that differ only by their constraints are told apart', () => {
  const question = { problem: 'path', from: 'A', to: 'C' }
  const [free, bound] = [{}, { avoid: ['B'], maxHops: 3, backup: 'srlg' }].map((constraints) => ({
    request: requestOf({ question: { ...question, ...constraints } }),
    scenario: null
  }))
  const calendar = { clock: 'step' as const, timeZone: 'UTC' }
  expect(whatDiffers(free, [bound], calendar)).toBe('no constraints')
  expect(whatDiffers(bound, [free], calendar)).toBe(
    'avoiding B, in at most 3 hops, with an SRLG-disjoint backup'
  )
})
