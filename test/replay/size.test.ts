import { checkIntent } from '@core/replay/scenarios/studies'
import { Environment } from '@core/replay/trials/environment'
import { overviewOf } from '@core/replay/trials/overview'
import { describe, expect, test } from 'vitest'
import { replay, requestOf, tableOf } from './replay'

const range = (length: number) => [...Array(length).keys()]

const networkOf = (nodes: number, ends: number[][]) => ({
  nodes: range(nodes).map((node) => ({ id: `n${node}` })),
  links: ends.map(([source, target], i) => ({
    id: `e${i}`,
    source,
    target,
    directed: false,
    metric: 1
  }))
})
const mesh = (nodes: number) =>
  networkOf(
    nodes,
    range(nodes).flatMap((a) => range(a).map((b) => [b, a]))
  )
const chain = (nodes: number) =>
  networkOf(
    nodes,
    range(nodes - 1).map((a) => [a, a + 1])
  )

const ROUTE = { problem: 'path', from: 'n0', to: 'n1' }
const TREE = { problem: 'tree' }

describe('from the topology alone', () => {
  const check = (topology, question, name, every?) => () =>
    checkIntent(topology, { question, learners: [{ name }], every })

  test('a route on a full mesh is refused from 671 nodes on, for the learners that project', () => {
    expect(check(mesh(670), ROUTE, 'auto')).not.toThrow()
    const topology = mesh(671)
    for (const name of ['auto', 'component-hedge', 'component-iprod'])
      expect(check(topology, ROUTE, name)).toThrow(
        /limit of 50 million.*perturbed-leader or follow/
      )
    for (const name of ['follow', 'perturbed-leader', 'expanded-hedge'])
      expect(check(topology, ROUTE, name)).not.toThrow()
  })

  test('a mesh that no route can enter does not count', () => {
    const topology = mesh(700)
    topology.nodes.push({ id: 'stub' })
    topology.links.push({ ...topology.links[0], id: 'last', target: 700 })
    expect(check(topology, { ...ROUTE, to: 'stub' }, 'auto')).not.toThrow()
  })

  test('so is an assignment of 450 sources to as many targets', () => {
    const topology = networkOf(
      900,
      range(450).flatMap((a) => range(450).map((b) => [a, 450 + b]))
    )
    expect(check(topology, { problem: 'assignment' }, 'expanded-hedge')).toThrow(
      'limit of 50 million'
    )
    expect(check(topology, { problem: 'assignment' }, 'follow')).not.toThrow()
  })

  test('so is a study of too many cases', () => {
    expect(check(chain(448), ROUTE, 'follow', 'pair')).toThrow('200,256 cases')
    expect(check(chain(447), ROUTE, 'follow', 'pair')).not.toThrow()
    expect(check(mesh(633), TREE, 'follow', 'failure')).toThrow('limit of 200,000')
  })
})

describe('from the links in service, before any learner starts', () => {
  async function overview(topology, question, name, { measured = () => true, ...rest } = {}) {
    const table = await tableOf(topology, [
      topology.links.map((link) => (measured(link) ? 1 : NaN))
    ])
    const request = requestOf({ question, learners: [{ name }], ...rest })
    return overviewOf(new Environment({ topology, table, request, scenario: null }), () => {})
  }

  test.each([
    ['trees', () => mesh(496), TREE, 'limit of 20 million'],
    [
      'arborescences',
      () => mesh(496),
      { problem: 'arborescence', root: 'n0' },
      'limit of 20 million'
    ],
    ['sets', () => chain(9000), { problem: 'k-set', k: 4000 }, 'limit of 16,777,216'],
    ['routes', () => chain(8192), { ...ROUTE, to: 'n3000' }, 'limit of 2,048 hops']
  ])('expanded-hedge refuses too many %s', async (_, topology, question, limit) => {
    await expect(overview(topology(), question, 'expanded-hedge')).rejects.toThrow(limit)
  })

  test('a distribution tree is refused on a mesh that is too large for a route', async () => {
    const question = { problem: 'arborescence', root: 'n0' }
    await expect(overview(mesh(671), question, 'auto')).rejects.toThrow('limit of 50 million')
  })

  test('links without readings do not count', async () => {
    const measured = ({ source }) => source === 0
    const { playableTrials } = await overview(mesh(496), TREE, 'expanded-hedge', { measured })
    expect(playableTrials).toBe(1)
  })

  test('draws of trees are refused only where they are needed and too dear', async () => {
    const topology = mesh(290)
    for (const asked of [{ draws: 'all' }, { damping: { dwell: 2 } }])
      await expect(overview(topology, TREE, 'component-hedge', asked)).rejects.toThrow(
        /limit of 1 billion.*no draws/
      )
    expect((await overview(topology, TREE, 'component-hedge')).draws).toBe('none')
    expect((await overview(topology, TREE, 'follow')).draws).toBe('all')
    expect((await overview(mesh(275), TREE, 'component-hedge', { draws: 'all' })).draws).toBe('all')
  })
})

test('where no tree can be drawn, the last choice is the heaviest', async () => {
  const topology = mesh(290)
  const row = topology.links.map(({ source }) => (source === 7 ? 1 : 2))
  const learners = [{ name: 'component-hedge', eta: 0.1 }]
  const { result } = await replay([row, row], { topology, question: TREE, learners })
  const cheap = topology.links.filter(({ source }) => source === 7).map(({ id }) => id)
  expect(result.learners[0].last).toHaveLength(289)
  expect(result.learners[0].last).toEqual(expect.arrayContaining(cheap))
})
