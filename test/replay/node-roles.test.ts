import { InputError } from '@core/model/errors'
import { arcsOf, headOf, leavesSegment, tailOf } from '@core/model/topology'
import { loadOf } from '@core/replay/problems/components'
import { isolatedBy } from '@core/replay/scenarios/isolation'
import { casesOf } from '@core/replay/scenarios/studies'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Environment } from '@core/replay/trials/environment'
import {
  forwarded,
  leastBy,
  outagePicks,
  outagesIn,
  pathsBetween,
  rounded,
  routedNetworks,
  routersIn,
  sumOf
} from '../routing/routed-networks'
import { repeat, replay, requestOf, tableOf, topologyOf } from './replay'

const SEEDED = { seed: 14, numRuns: 80 }
const ENDS = { from: 'r0', to: 'r3' }
const nodeOf = ({ nodes }, id) => nodes.findIndex((node) => node.id === id)
const between = (topology, down = []) =>
  pathsBetween(topology, nodeOf(topology, 'r0'), nodeOf(topology, 'r3'), down)
const costIn = (topology) => (arc) =>
  leavesSegment(topology, arc) ? 0 : topology.links[arc >> 1].cost
const hopsIn = (topology, path) =>
  path.filter((arc) => !topology.nodes[headOf(topology, arc)].pseudonode).length
const arcsIn = ({ problem }, { components }) =>
  [...components].flatMap((c) => problem.components[c].arcs)

async function setupOf(topology, question, edits = [], settings = {}) {
  const table = await tableOf(topology, [topology.links.map(({ cost = 1 }) => cost)], settings)
  return { topology, table, request: requestOf({ question }), scenario: { name: 'test', edits } }
}

/** Null where the question is refused. */
async function environmentOf(...given: Parameters<typeof setupOf>) {
  const setup = await setupOf(...given)
  try {
    return new Environment(setup).seek(0)
  } catch (error) {
    if (error instanceof InputError) return null
    throw error
  }
}

function marked(written, roles) {
  const { nodes, links } = topologyOf(written)
  return { nodes: nodes.map((node) => ({ ...node, [roles[node.id] ?? 'plain']: true })), links }
}

describe('against enumeration', () => {
  test("a route's choices are all those of fewest drained links, and today's is the routers'", async () => {
    await fc.assert(
      fc.asyncProperty(routedNetworks, outagePicks, async (topology, picks) => {
        const state = outagesIn(topology, picks)
        const environment = await environmentOf(topology, { problem: 'path', ...ENDS }, state.edits)
        expect(environment === null).toBe(between(topology).length === 0)
        if (!environment) return
        const paths = between(topology, state.down)
        const best = leastBy(paths, (arc) => Number(state.drained.includes(arc)))
        const arcs = arcsOf(topology)
        const along = (path) => ({ components: Int32Array.from(path, (arc) => arcs.indexOf(arc)) })
        const open = { ...topology, nodes: topology.nodes.map(({ id }) => ({ id })) }
        expect(between(open).filter((path) => environment.service.allows(along(path)))).toEqual(
          best
        )
        expect(environment.today.cutOff()).toEqual(paths.length > 0 ? [] : ['r3'])
        if (paths.length === 0) return
        const shares = forwarded(topology, nodeOf(topology, 'r0'), nodeOf(topology, 'r3'), state)
        const today = loadOf(topology, environment.problem.components, environment.today.choice())
        expect(rounded(today)).toEqual(rounded(shares))
        expect(environment.today.outcome().cost).toBeCloseTo(
          sumOf(arcs, (arc) => shares[arc] * costIn(topology)(arc))
        )
      }),
      SEEDED
    )
  })

  test('a segment is no hop, for a route, its backup and a split', async () => {
    await fc.assert(
      fc.asyncProperty(
        routedNetworks,
        fc.integer({ min: 1, max: 3 }),
        async (topology, maxHops) => {
          const short = between(topology).filter((path) => hopsIn(topology, path) <= maxHops)
          const environment = await environmentOf(topology, {
            problem: 'path',
            ...ENDS,
            maxHops,
            backup: 'link'
          })
          expect(environment === null).toBe(short.length === 0)
          if (!environment) return
          const { problem, service, today } = environment
          const { choices } = service.situation()
          const cost = (path) => sumOf(path, costIn(topology))
          expect(leastBy(short, costIn(topology))).toContainEqual(
            arcsIn(environment, problem.hindsight.cheapest(choices))
          )
          const shares = forwarded(topology, nodeOf(topology, 'r0'), nodeOf(topology, 'r3'))
          expect(rounded(loadOf(topology, problem.components, today.choice()))).toEqual(
            rounded(shares)
          )

          const split = await environmentOf(
            topology,
            { problem: 'split', ...ENDS, maxHops, demand: 1, routes: 32 },
            [],
            { measure: 'utilisation', fraction: 'percent' }
          )
          const routes = split.problem.components.map(({ arcs }) => String(arcs))
          expect(routes.sort()).toEqual(short.map(String).sort())
          for (const { arcs, share } of split.problem.describe(split.today.choice()).routes) {
            const leaving = (node) =>
              sumOf(arcsOf(topology), (one) => (tailOf(topology, one) === node ? shares[one] : 0))
            expect(share).toBeCloseTo(
              arcs.reduce((all, arc) => (all * shares[arc]) / leaving(tailOf(topology, arc)), 1)
            )
          }

          if (topology.links.some(({ directed }) => directed)) return
          const risks = (path) =>
            path.map((arc) =>
              leavesSegment(topology, arc) ? `s${tailOf(topology, arc)}` : arc >> 1
            )
          const totals = short.flatMap((one) =>
            short
              .filter((other) => !risks(one).some((risk) => risks(other).includes(risk)))
              .map((other) => cost(one) + cost(other))
          )
          const costs = Float64Array.from(problem.components, ({ arcs }) => cost(arcs))
          const { pair } = problem.cheapestPair(costs, choices.usable)
          expect(
            pair
              ? cost(arcsIn(environment, pair.primary)) + cost(arcsIn(environment, pair.backup))
              : Infinity
          ).toBe(Math.min(...totals))
        }
      ),
      SEEDED
    )
  })

  test('a distribution tree reaches each router as the IGP can, over the fewest drained links', async () => {
    await fc.assert(
      fc.asyncProperty(routedNetworks, outagePicks, async (topology, picks) => {
        const { edits, down, drained } = outagesIn(topology, picks)
        const environment = await environmentOf(
          topology,
          { problem: 'arborescence', root: 'r0' },
          edits
        )
        const choices = environment?.service.situation()?.choices
        const root = nodeOf(topology, 'r0')
        const isReached = (to) => to !== root && pathsBetween(topology, root, to, down).length > 0
        if (routersIn(topology).some(isReached)) expect(choices).toBeDefined()
        if (!choices) return
        const lost = routersIn(topology).filter(
          (to) =>
            pathsBetween(topology, root, to).length > 0 &&
            pathsBetween(topology, root, to, down).length === 0
        )
        expect(environment.today.cutOff()).toEqual(lost.map((node) => topology.nodes[node].id))
        for (const tree of [
          environment.today.choice(),
          environment.problem.hindsight.cheapest(choices)
        ]) {
          const unused = arcsOf(topology).filter((arc) => !arcsIn(environment, tree).includes(arc))
          for (const to of routersIn(topology)) {
            const allowed = leastBy(pathsBetween(topology, root, to, down), (arc) =>
              Number(drained.includes(arc))
            )
            const ways = pathsBetween(topology, root, to, unused)
            expect(ways).toHaveLength(Math.min(1, allowed.length))
            for (const way of ways) expect(allowed).toContainEqual(way)
          }
        }
      }),
      SEEDED
    )
  })

  test('free roots are routers, and no overloaded router feeds another', async () => {
    await fc.assert(
      fc.asyncProperty(routedNetworks, fc.constantFrom('one', 'any'), async (topology, roots) => {
        const environment = await environmentOf(topology, {
          problem: 'arborescence',
          roots,
          rootCost: 5
        })
        if (!environment) return expect(roots).toBe('one')
        const { problem, service, today } = environment
        for (const tree of [
          today.choice(),
          problem.hindsight.cheapest(service.situation().choices)
        ]) {
          const choice = problem.describe(tree)
          expect(choice.roots.filter((id) => id.startsWith('lan'))).toEqual([])
          expect(
            choice.arcs.filter((arc) => topology.nodes[tailOf(topology, arc)].overloaded)
          ).toEqual([])
        }
      }),
      SEEDED
    )
  })
})

describe('a drain that every choice must cross', () => {
  const drain = (id) => [{ action: 'drain', target: { kind: 'node', id } }]
  const SQUARE = topologyOf('A-B B-C A-D D-C A-E:5 E-C')
  const rows = repeat(6, [4, 4, 2, 2, 1, 1])

  test.each([
    ['A', {}],
    ['C', {}],
    ['C', { maxHops: 2 }]
  ])("at %s leaves the alternatives and today's ECMP, %o", async (end, limit) => {
    const topology = topologyOf('A-B B-C A-D D-C A-E:5 E-C B-D')
    const question = { problem: 'path', from: 'A', to: 'C', ...limit }
    const log = rows.map((row) => [...row, 9])
    const { baselines, played } = await replay(log, { topology, question, edits: drain(end) })
    expect(baselines.static_cost[0]).toBe(6)
    expect(played[0].at(-1)).toBe('A-E E-C')
  })

  test('leaves every route of a split, and every uplink', async () => {
    const topology = { ...SQUARE, links: SQUARE.links.map((one) => ({ ...one, capacity: 10 })) }
    const question = { problem: 'split', from: 'A', to: 'C', demand: 1 }
    const split = await environmentOf(topology, question, drain('C'))
    expect([...split.service.available]).toEqual([1, 1, 1])
    const uplinks = await environmentOf(
      topologyOf('A>B A>C:2 A>D:3'),
      { problem: 'experts' },
      drain('A')
    )
    expect([...uplinks.service.available]).toEqual([1, 1, 1])
  })

  test('lets no spanning tree pass through the drained node', async () => {
    const environment = await environmentOf(
      topologyOf('A-B A-C:2 A-C:3 B-C:9'),
      { problem: 'tree' },
      drain('C')
    )
    expect([...environment.service.available]).toEqual([1, 1, 1, 0])
    const wider = await environmentOf(
      topologyOf('A-B A-C:2 B-C:9'),
      { problem: 'k-set', k: 2 },
      drain('C')
    )
    expect([...wider.service.available]).toEqual([1, 1, 0])
  })
})

describe('a segment', () => {
  const LAN = marked('A-L B-L C-L C-D', { L: 'pseudonode' })

  test('is no end, root or pair', async () => {
    for (const question of [
      { problem: 'path', from: 'A', to: 'L' },
      { problem: 'tree', root: 'L' },
      { problem: 'arborescence', root: 'L' }
    ])
      await expect(replay([[1, 1, 1, 1]], { topology: LAN, question })).rejects.toThrow(
        'L is a broadcast segment'
      )
    const cases = casesOf({ kind: 'pairs', request: requestOf() }, LAN, 'step')
    expect(cases.map(({ label }) => label).join()).not.toContain('L')
    expect(cases).toHaveLength(12)
  })

  test('needs no reading on the way out, and goes down with the interface', async () => {
    const rows = [
      [2, 1, NaN, 3],
      [2, 1, Infinity, 3]
    ]
    const question = { problem: 'path', from: 'A', to: 'D' }
    const { baselines } = await replay(rows, { topology: LAN, question })
    expect([...baselines.static_cost]).toEqual([5, NaN])
  })

  test('is not among the routers that a failure isolates, but those behind an overloaded one are', async () => {
    const fail = (...ids) => ids.map((id) => ({ action: 'fail', target: { kind: 'link', id } }))
    const isolated = async (topology, edits) =>
      isolatedBy(await setupOf(topology, { problem: 'path', from: 'A', to: 'B' }, edits))
    const stub = marked('A-B B-C C-A C-L D-L', { L: 'pseudonode' })
    expect(await isolated(stub, fail('C-L'))).toEqual(['D'])
    const ring = marked('A-B B-C C-X X-D D-A', { X: 'overloaded' })
    expect(await isolated(ring, fail('D-A'))).toEqual(['D'])
    expect(await isolated(ring, fail('C-X'))).toEqual([])
    expect(await isolated(ring, fail('C-X', 'X-D'))).toEqual(['X'])
  })
})

test('a route that only an overloaded router could carry is refused, with its name', async () => {
  const topology = marked('A-B B-C', { B: 'overloaded' })
  await expect(replay([[1, 1]], { topology })).rejects.toThrow(/overload bit.*: B$/)
})
