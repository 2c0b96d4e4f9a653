import { exportPlanMetrics, exportRouteMetrics } from '@core/formats/exports/metric-policy'
import { metricTarget } from '@core/formats/exports/routers/metric-target'
import { planMetrics } from '@core/metrics/plan-metrics'
import { routeMetrics } from '@core/metrics/route-metrics'
import { METRIC_PLATFORMS, type MetricPolicyOptions } from '@core/model/deployment'
import type { Topology } from '@core/model/topology'
import { describe, expect, test } from 'vitest'
import { HOSTILE, network } from './networks'

const OSPF = { protocol: 'ospf', instance: '1', area: '0' } as const
const ISIS = { protocol: 'isis', instance: 'core', level: 2 } as const
const OVER_B = [0, 2]

/** A → B → C can be forced only by raising A → C. */
const triangle = (metric = 10) =>
  network([
    [0, 1, metric],
    [1, 2, metric],
    [0, 2, metric]
  ])

function pin(topology: Topology, options: MetricPolicyOptions, route = OVER_B) {
  const target = metricTarget(topology, options)
  return exportRouteMetrics(
    target,
    route,
    routeMetrics({ ...target, route }, () => {})
  )
}

function plan(topology: Topology, options: MetricPolicyOptions, ...listed: [string, number][]) {
  const target = metricTarget(topology, options)
  const changes = listed.map(([link, metric]) => ({ link, metric }))
  return exportPlanMetrics(
    target,
    planMetrics({ ...target, changes }, () => {})
  )
}

const commandsIn = (text: string) => text.split('\n').filter((line) => /^[^!#]/.test(line))

describe('commands', () => {
  test.each([
    ['ios', OSPF, '! On A\ninterface eth4.7\n ip ospf cost 21\nexit\n'],
    ['ios', ISIS, '! On A\ninterface eth4.7\n isis metric 21 level-2\nexit\n'],
    ['frr', OSPF, '! On A\ninterface eth4.7\n ip ospf cost 21\nexit\n'],
    ['frr', ISIS, '! On A\ninterface eth4.7\n isis metric level-2 21\nexit\n'],
    [
      'ios-xr',
      OSPF,
      '! On A\nrouter ospf 1\n area 0\n  interface eth4.7\n   cost 21\n  exit\n exit\nexit\n'
    ],
    [
      'ios-xr',
      ISIS,
      '! On A\nrouter isis core\n interface eth4.7\n  address-family ipv4 unicast\n   metric 21 level 2\n  exit\n exit\nexit\n'
    ],
    ['junos', OSPF, '# On A\nset protocols ospf area 0.0.0.0 interface eth4.7 metric 21\n'],
    ['junos', ISIS, '# On A\nset protocols isis interface eth4.7 level 2 metric 21\n']
  ] as const)('%s, %o', (platform, domain, apply) => {
    const interfaces = { 'A-C': 'eth4.7' }
    const devices = [{ device: 'A', apply, rollback: apply.replace('21', '10') }]
    expect(pin(triangle(), { platform, ...domain, interfaces }).devices).toEqual(devices)
    expect(pin({ ...triangle(), domain }, { platform, interfaces }).devices).toEqual(devices)
  })

  test('a plan keeps its order, and each rollback restores what its own step found', () => {
    const made = plan(
      triangle(),
      { platform: 'frr', ...OSPF },
      ['A-C:forward', 30],
      ['A-B:forward', 5],
      ['B-C:reverse', 7],
      ['A-C:forward', 40],
      ['B-C:forward', 10]
    )
    const words = (text: string) => text.match(/eth\d|\d+$/gm)?.join(' ')
    expect(
      made.devices.map(({ device, apply, rollback }) => [device, words(apply), words(rollback)])
    ).toEqual([
      ['A', 'eth4 30 eth0 5', 'eth0 10 eth4 10'],
      ['C', 'eth3 7', 'eth3 10'],
      ['A', 'eth4 40', 'eth4 30']
    ])
    expect(made.metrics?.[2]).toEqual({
      link: 'B-C:reverse',
      device: 'C',
      neighbour: 'B',
      interface: 'eth3',
      address: '10.0.0.3',
      before: 10,
      after: 7
    })
  })

  test("a route's changes begin nearest its destination", () => {
    const topology = network([
      [0, 1, 5],
      [0, 1, 5],
      [1, 2, 5],
      [1, 2, 5]
    ])
    const { metrics } = pin(topology, { platform: 'frr', ...OSPF }, [0, 4])
    expect(metrics?.map(({ device }) => device)).toEqual(['B', 'A'])
  })

  test('routes and moves are named by their routers, and by the link where two run side by side', () => {
    const topology = network([
      [0, 1, 5],
      [0, 1, 6],
      [1, 2, 5],
      [0, 2, 20],
      [3, 0, 1]
    ])
    const [one, other] = topology.links.map(({ id }) => id)
    const { checks, moved } = pin(topology, { platform: 'frr', ...OSPF }, [2, 4])
    expect(checks[0]).toContain(`A –(${other})→ B → C is the only shortest route`)
    expect(moved[0]).toMatchObject({
      to: 'B',
      leaves: [`A –(${one})→ B`],
      takes: [`A –(${other})→ B`]
    })
    const round = plan(topology, { platform: 'frr', ...OSPF }, ['A-C:forward', 1])
    expect(round.moved.find(({ from, to }) => from + to === 'DC')).toMatchObject({
      leaves: [`A –(${one})→ B → C`],
      takes: ['A → C']
    })
  })

  test('every router is told when another has an interface without a name', () => {
    const topology = triangle()
    const told = () =>
      plan(
        topology,
        { platform: 'frr', ...OSPF },
        ['A-B:forward', 5],
        ['B-C:forward', 5]
      ).devices.map(({ apply }) => apply.includes('! INCOMPLETE'))
    expect(told()).toEqual([false, false])
    delete topology.links[1].sourcePort.name
    expect(told()).toEqual([true, true])
  })

  test('a link with an IPv6 address is looked up as one, and may have a metric of its own', () => {
    const topology = triangle()
    const written = () => pin(topology, { platform: 'ios', ...ISIS })
    expect(written().warnings.join()).not.toContain('IPv6')
    topology.links[2].sourcePort = { address: '2001:db8::1' }
    expect(written().warnings.join()).toContain('multi-topology')
    expect(written().devices[0].apply).toContain('show ipv6 interface brief')
  })

  test('a route that is already the only shortest one needs nothing', () => {
    expect(pin(triangle(), { platform: 'frr', ...OSPF }, [4])).toEqual({
      devices: [],
      metrics: [],
      moved: [],
      movedCount: 0,
      warnings: [],
      checks: [expect.stringContaining('A → C is already the only shortest route')]
    })
  })
})

describe('nothing is guessed', () => {
  test.each([
    [{ platform: 'frr' }, 'protocol'],
    [{ platform: 'ios', protocol: 'isis' }, 'level'],
    [{ platform: 'junos', protocol: 'ospf' }, 'area'],
    [{ platform: 'junos', protocol: 'ospf', area: '0.0.0.256' }, 'area'],
    [{ platform: 'ios-xr', protocol: 'ospf', area: '0' }, 'instance'],
    [{ platform: 'ios-xr', protocol: 'ospf', instance: '1' }, 'area'],
    [{ platform: 'ios-xr', ...OSPF, area: HOSTILE }, 'area'],
    [{ platform: 'ios-xr', ...ISIS, instance: HOSTILE }, 'instance']
  ] as const)('%o needs its %s', (options, option) => {
    expect(() => pin(triangle(), options)).toThrow(expect.objectContaining({ option }))
  })

  test("one domain's metrics are not written for another", () => {
    const inArea = { ...triangle(), domain: { ...OSPF, area: '0.0.1.0' } }
    expect(
      pin(inArea, { platform: 'ios-xr', area: '256', instance: '7' }).devices[0].apply
    ).toContain('router ospf 7\n area 256\n')
    expect(() => pin(inArea, { platform: 'frr', area: '0' })).toThrow('another area')
    expect(() => pin(inArea, { platform: 'frr', ...ISIS })).toThrow('another protocol')
    expect(() => pin({ ...triangle(), domain: ISIS }, { platform: 'frr', level: 1 })).toThrow(
      'another level'
    )
  })

  test.each(METRIC_PLATFORMS)(
    'on %s, an interface without a usable name gets only comments',
    (platform) => {
      for (const name of [undefined, HOSTILE, 'all']) {
        const topology = triangle()
        topology.nodes[2].id = topology.links[2].id = HOSTILE
        topology.links[2].sourcePort = { name, address: '192.0.2.1/30' }
        const { devices, metrics, warnings, checks } = pin(topology, { platform, ...ISIS })
        expect(commandsIn(devices[0].apply + devices[0].rollback)).toEqual([])
        expect(devices[0].apply).toMatch(/address 192\.0\.2\.1\)\.\n. Find it with: show /)
        expect(devices[0].apply).not.toMatch(/[?;$`\r]/)
        expect(metrics?.[0].interface).toBeNull()
        expect(warnings[0]).toContain('must not be applied in part')
        expect([...warnings, ...checks].join()).not.toMatch(/[\r\n]/)
      }
    }
  )

  test('Junos is given no unit that the topology does not name', () => {
    const options = { platform: 'junos', ...OSPF } as const
    expect(pin(triangle(), options).metrics?.[0].interface).toBeNull()
    const typed = pin(triangle(), { ...options, interfaces: { 'A-C:forward': 'eth4' } })
    expect(typed.metrics?.[0].interface).toBe('eth4')
    expect(typed.warnings[0]).toContain('takes it as unit 0')
  })

  test.each([
    [{ 'A-C': HOSTILE }, 'cannot name the interface'],
    [{ 'A-Z': 'eth9' }, 'unknown link'],
    [{ 'A-C': 'eth0' }, 'both leave by eth0']
  ])('the names %o are refused', (interfaces, message) => {
    expect(() => pin(triangle(), { platform: 'frr', ...OSPF, interfaces })).toThrow(message)
  })

  test('a plan is refused if no interface can take one of its metrics', () => {
    const narrow = { ...triangle(), domain: { ...ISIS, narrowMetrics: true } }
    expect(() => plan(narrow, { platform: 'frr' }, ['A-C:forward', 64])).toThrow('from 1 to 63')
    narrow.nodes[2].pseudonode = true
    expect(() => plan(narrow, { platform: 'frr' }, ['A-C:reverse', 5])).toThrow(
      'leaves a broadcast segment'
    )
  })
})

describe('warnings', () => {
  const frr = { platform: 'frr', ...ISIS } as const

  test('the other pairs that move are listed and counted', () => {
    const topology = network([
      [0, 1, 10],
      [1, 2, 10],
      [0, 2, 10],
      [3, 0, 10]
    ])
    const { moved, warnings } = pin(topology, frr)
    expect(moved).toMatchObject([
      { from: 'D', to: 'C', before: ['D-A', 'A-C'], after: ['D-A', 'A-B', 'B-C'] }
    ])
    expect(warnings[0]).toMatch(/1 other pair of routers.*judged only the traffic from A to C/)
  })

  test('a list that is cut gives the whole count', () => {
    // A chain of 140 routers hangs from A, and another from C.
    const chain = (hub: number, first: number) =>
      Array.from({ length: 140 }, (_, i): [number, number, number] => [
        i ? first + i - 1 : hub,
        first + i,
        10
      ])
    const topology = network([[0, 1, 10], [1, 2, 10], [0, 2, 10], ...chain(0, 3), ...chain(2, 143)])
    const { moved = [], movedCount, warnings } = pin(topology, frr)
    expect(movedCount).toBe(141 * 141 - 1)
    expect(moved.length).toBeLessThan(movedCount)
    expect(warnings[0]).toContain('19,880 other pairs')
    expect(warnings[0]).toContain(`Only ${moved.length.toLocaleString('en-US')} of them are listed`)
  })

  test('an answer that is not proved does not claim to be the fewest', () => {
    const topology = network([
      [0, 1, 5],
      [0, 1, 5],
      [1, 2, 5],
      [1, 2, 5]
    ])
    const [target, route] = [metricTarget(topology, frr), [0, 4]]
    const found = routeMetrics({ ...target, route }, () => {}, { fewest: 1, leastDisruptive: 1 })
    expect(exportRouteMetrics(target, route, found).checks[1]).toContain(
      'at most 2 changes, and at least 1'
    )
    expect(pin(topology, frr, route).checks[1]).toContain('No fewer changes')
  })

  test.each([
    ['a file without metrics', () => pin(triangle(1), frr)],
    ['metric-style wide', () => pin(triangle(40), frr)],
    ['wide-metrics-only', () => pin({ ...triangle(40), domain: ISIS }, { platform: 'junos' })],
    ['export again when the drain ends', () => pin(triangle(16_777_214), frr, [4])],
    ['this ends the drain', () => plan(triangle(16_777_214), frr, ['A-C:forward', 9])]
  ])('%s', (words, made) => {
    expect(made().warnings.join()).toContain(words)
    expect(pin(triangle(), frr).warnings.join()).not.toContain(words)
  })

  test('a route that grows past what narrow metrics can reach', () => {
    const chain = network(
      Array.from({ length: 17 }, (_, i): [number, number, number] => [i, i + 1, i ? 63 : 15])
    )
    const topology = { ...chain, domain: { ...ISIS, narrowMetrics: true } }
    expect(plan(topology, { platform: 'frr' }, ['A-B:forward', 16]).warnings.join()).toContain(
      '1 pair grow longer than 1,023'
    )
  })
})
