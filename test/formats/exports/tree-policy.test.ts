import { exportTreePolicy } from '@core/formats/exports/tree-policy'
import { TREE_PLATFORMS } from '@core/model/deployment'
import { metricOf } from '@core/model/topology'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { allRoutes, HOSTILE, network, randomNetworks } from './networks'

// The minimum tree is A-B and B-C, but STP rooted at A keeps A-C, since 3 is less than 2 + 2.
const triangle = () =>
  network([
    [0, 1, 2],
    [1, 2, 2],
    [0, 2, 3]
  ])
const exported = (topology, options = {}, links = [0, 1]) =>
  exportTreePolicy(topology, links, { platform: 'mstpd', root: 'A', ...options })
const scripts = ({ devices }, part = 'apply') => devices.map((device) => device[part]).join('')

describe('the triangle', () => {
  test.each([
    [
      { platform: 'mstpd', bridge: 'lan' },
      '# On A\nmstpctl settreeprio lan 0 1\n# On C\nmstpctl setportpathcost lan eth5 5\n',
      '# On A\nmstpctl settreeprio lan 0 8\n# On C\nmstpctl setportpathcost lan eth5 3\n'
    ],
    [
      { platform: 'cisco', vlan: 10 },
      '! On A\nspanning-tree vlan 10 priority 4096\n! On C\ninterface eth5\n spanning-tree vlan 10 cost 5\nexit\n',
      '! On A\nno spanning-tree vlan 10 priority\n! On C\ninterface eth5\n spanning-tree vlan 10 cost 3\nexit\n'
    ],
    [
      { platform: 'junos', backupRoot: 'C' },
      '# On A\nset protocols rstp bridge-priority 4k\n# On C\nset protocols rstp bridge-priority 8k\nset protocols rstp interface eth5 cost 5\n',
      '# On A\ndelete protocols rstp bridge-priority\n# On C\ndelete protocols rstp bridge-priority\nset protocols rstp interface eth5 cost 3\n'
    ]
  ])('needs one port raised on %j', (options, apply, rollback) => {
    const deployment = exported(triangle(), options)
    expect(scripts(deployment)).toBe(apply)
    expect(scripts(deployment, 'rollback')).toBe(rollback)
    expect(deployment.checks.at(-1)).toMatch(/one end blocked on A-C\./)
  })

  test('as pairs of one-way links gives the same commands', () => {
    const { nodes, links } = triangle()
    const pairs = links.flatMap(({ source, target, metric, sourcePort, targetPort }, i) => [
      { id: `f${i}`, source, target, directed: true, metric, sourcePort },
      {
        id: `r${i}`,
        source: target,
        target: source,
        directed: true,
        metric,
        sourcePort: targetPort
      }
    ])
    expect(scripts(exported({ nodes, links: pairs }, {}, [0, 1, 2, 3]))).toBe(
      scripts(exported(triangle()))
    )
  })

  test('with costs past the short range has its root ports set too', () => {
    const topology = network([
      [0, 1, 40_000],
      [1, 2, 40_000],
      [0, 2, 50_000]
    ])
    const costs = (costMode) => scripts(exported(topology, { costMode })).match(/eth.*/g)
    expect(costs('long')).toEqual(['eth5 80001'])
    expect(costs('short')).toEqual(['eth1 1', 'eth3 1', 'eth5 3'])
  })
})

test.each(['stated', 'unknown'])(
  'with %s costs, the tree holds every one cheapest way to the root',
  (today) => {
    const property = fc.property(
      randomNetworks(1),
      fc.nat(),
      fc.array(fc.integer({ min: 1, max: 20_000 }), { minLength: 26, maxLength: 26 }),
      (topology, pick, unknown) => {
        if (today === 'unknown')
          for (const link of topology.links) link.metric = link.reverseMetric = 1
        const tree = [...topology.nodes.keys()].slice(0, -1)
        const root = pick % topology.nodes.length
        const text = scripts(exported(topology, { root: topology.nodes[root].id }, tree))
        const set = new Map(
          [...text.matchAll(/eth(\d+) (\d+)/g)].map(([, arc, cost]) => [Number(arc), Number(cost)])
        )
        const portCost = (arc) =>
          set.get(arc) ?? (today === 'stated' ? metricOf(topology, arc) : unknown[arc])
        const cost = (route) => route.reduce((sum, arc) => sum + portCost(arc), 0)
        for (const node of topology.nodes.keys()) {
          const [best, ...others] = allRoutes(topology, node, root).sort(
            (a, b) => cost(a) - cost(b)
          )
          expect(best.every((arc) => tree.includes(arc >> 1))).toBe(true)
          expect(others.every((route) => cost(route) > cost(best))).toBe(true)
        }
      }
    )
    fc.assert(property, { seed: 1, numRuns: 300 })
  }
)

test('a switch outside the tree offers no shortcut', () => {
  const topology = network([
    [0, 1, 9],
    [0, 2, 2],
    [2, 1, 2]
  ])
  const deployment = exported(topology, {}, [0])
  expect(scripts(deployment).match(/eth.*/g)).toEqual(['eth5 10'])
  expect(deployment.warnings).toContain('The tree leaves out C.')
})

test.each(TREE_PLATFORMS)('names from a file add no command on %s', (platform) => {
  const topology = triangle()
  topology.nodes[2].id = HOSTILE
  const commands = (net) =>
    scripts(exported(net, { platform })).replace(/^[!#] On [\w ./-]+\n/gm, '')
  expect(commands(topology)).toBe(commands(triangle()))
  for (const name of [HOSTILE, 'eth1;reboot', 'eth1 shutdown', '-eth1', 'eth1\n']) {
    topology.links[2].targetPort.name = name
    expect(() => commands(topology)).toThrow(/is not an interface name/)
  }
})

test.each([
  [(net) => delete net.links[2].targetPort, {}, [0, 1], /does not name 1 port .*: C on link A-C/],
  [(net) => (net.links[2].targetPort.name = 'eth3'), {}, [0, 1], /list a bundle as one link/],
  [
    (net) => (net.links[2].targetPort.name = 'all'),
    { platform: 'junos' },
    [0, 1],
    /not an interface name/
  ],
  [(net) => (net.links[0].directed = true), {}, [0, 1], /work both ways; A-B does not/],
  [() => {}, {}, [0, 1, 2], /do not form one tree/],
  [() => {}, {}, [1], /A is not part of the tree/],
  [() => {}, { backupRoot: 'A' }, [0, 1], /another switch than the root/],
  [() => {}, { bridge: 'br0;id' }, [0, 1], /is not a bridge name/]
])('refusal %#', (spoil, options, links, message) => {
  const topology = triangle()
  spoil(topology)
  expect(() => exported(topology, options, links)).toThrow(message)
})
