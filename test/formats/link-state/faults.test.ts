import { metricTarget } from '@core/formats/exports/routers/metric-target'
import { identifyFile } from '@core/formats/identify'
import { listDomains } from '@core/formats/topology/read-topology'
import { describe, expect, test } from 'vitest'
import { build, PLAN, plannedWays, waysOf, type Plan } from './network'
import { read, refusal, sourcesOf } from './read'
import { hostnames, ISIS } from './write-isis'
import { OSPF } from './write-ospf'

const ROUTERS = build(PLAN)
const PAIR: Plan = { names: ['a', 'b'], links: [[0, 1, 10, 20]], segments: [] }
const pair = (changes: Partial<Plan> = {}) => build({ ...PAIR, ...changes })
const before = (text: string, marker: string) => text.slice(0, text.indexOf(marker))
const from = (text: string, marker: string) => text.slice(text.indexOf(marker))

/** A level of IS-IS as IOS prints it, from each LSP's id, lifetime and lines. */
const level = (...lsps: [id: string, life: string, ...lines: string[]][]) =>
  `IS-IS Level-2 Link State Database:\n${lsps
    .map(
      ([id, life, ...lines]) =>
        `${id}  0x00000004  0x271B  ${life}  0/0/0\n${lines.map((line) => `  ${line}\n`).join('')}`
    )
    .join('')}`
const to = (name: string, metric: number) => `Metric: ${metric} IS-Extended ${name}.00`

async function linksOf(text: string | string[]) {
  const { topology, warnings } = await read(text)
  const links = topology.links.map(
    ({ id, metric, reverseMetric = metric }) => `${id} ${metric} ${reverseMetric}`
  )
  return { links, warnings, topology }
}

describe('a dump that lacks something', () => {
  test.each([OSPF.ios, OSPF.junos, ISIS.xr])(
    'names a neighbour without a record',
    async (write) => {
      const { topology, warnings } = await read(write(ROUTERS.filter(({ name }) => name !== 'cgn')))
      expect(topology.links).toHaveLength(6)
      expect(warnings).toEqual([
        expect.stringMatching(
          /1 neighbour without a record.*: (cgn|10\.255\.0\.3)\. The dump may be cut short/
        )
      ])
    }
  )

  test('names an LSA that ends before its links do', async () => {
    const { warnings } = await read(before(OSPF.ios(pair()), 'Neighboring Router ID: 10.255.0.1'))
    expect(warnings).toEqual([
      expect.stringContaining('10.255.0.2 (1 of 3 links)'),
      expect.stringContaining('Left out 1 link that only one end lists: 10.255.0.1 to 10.255.0.2.')
    ])
  })

  test('asks for the network LSAs', async () => {
    const { warnings } = await read(before(OSPF.frr(ROUTERS), 'ams#show ip ospf database network'))
    expect(warnings).toEqual([expect.stringMatching(/LAN 10\.0\.6\.1\. Add .*database network/)])
  })

  test('doubts a metric at its very end', async () => {
    const text = level(
      ['a.00-00', '900', to('b', 100)],
      ['b.00-00', '900', 'Extended IS : a.00 Metric : 100']
    )
    expect((await read(text)).warnings).toEqual([])
    expect((await read(text.slice(0, -2))).warnings).toEqual([
      expect.stringMatching(/line 5.*value is wrong/)
    ])
  })

  test('goes by the count of LSPs', async () => {
    const text = ISIS.frr(pair())
    expect((await read(text.replace('4 LSPs', '5 LSPs'))).warnings).toEqual([
      expect.stringContaining('counts 5 LSPs, and the dump holds 4')
    ])
    expect((await read(text.replace('4 LSPs', ''))).warnings).toEqual([
      expect.stringContaining('without its count')
    ])
  })

  test('keeps the links of an LSP whose first line is damaged from the router above', async () => {
    const text = level(
      ['a.00-00', '900', to('c', 5)],
      ['b.00-00', '900', to('c', 1)],
      ['c.00-00', '900', to('a', 5)]
    )
    const { links, warnings } = await linksOf(text.replace('b.00-00  0x', 'b.00-00  '))
    expect(links).toEqual(['a-c 5 5'])
    expect(warnings).toEqual([
      expect.stringContaining('Could not read 1 line of the database, first at dump1.txt, line 4')
    ])
  })

  test('takes records without their heading only where their area is plain', async () => {
    const headless = from(OSPF.ios(ROUTERS), '  LS age')
    const { topology, warnings } = await read(headless)
    expect(waysOf(topology)).toEqual(plannedWays(ROUTERS, ({ id }) => id))
    expect(warnings).toEqual([expect.stringContaining('5 records without a heading')])
    const mixed = await read(headless + OSPF.ios(pair(), { area: 1 }))
    expect(mixed.topology.nodes).toHaveLength(2)
    expect(mixed.warnings[0]).toContain('Left out 5 records without a heading')
  })

  test("says that Junos's detail hides the overload bit", async () => {
    const lsp = (name: string, other: string) =>
      `${name}.00-00 Sequence: 0x7, Checksum: 0xc47b, Lifetime: 1003 secs\n   IPV4 Unicast IS neighbor: ${other}.00   Metric:   10\n`
    const { links, warnings } = await linksOf(
      `IS-IS level 1 link-state database:\nISIS instance: Default, Routing Instance: master\n${lsp('a', 'b')}${lsp('b', 'a')}`
    )
    expect(links).toEqual(['a-b 10 10'])
    expect(warnings).toEqual([
      expect.stringContaining('does not show the overload bit of 2 routers')
    ])
  })

  test.each([
    [
      'FRR without its host names',
      before(ISIS.frr(ROUTERS), 'ams# show isis hostname'),
      'add the whole output of "show isis hostname"'
    ],
    ['FRR with some of them', ISIS.frr(ROUTERS).replace(/^2 .* cgn\n/m, ''), 'the ids of cgn;'],
    ['host names alone', hostnames(ROUTERS), 'host names, but no database'],
    [
      'network LSAs alone',
      from(OSPF.ios(ROUTERS), 'ams#show ip ospf database network'),
      'no router LSA'
    ],
    [
      'empty JSON',
      '{ "routerId": "10.0.0.1", "networkLinkStates": { "areas": { "0.0.0.0": [ ] } } }',
      'no LSA and no LSP'
    ],
    ['cut JSON', OSPF.frrJson(ROUTERS).slice(0, 900), 'the dump may be cut short'],
    [
      'interfaces alone',
      'Interface  Status  VRF  Addresses\neth1  up  default  10.0.1.2/30\n',
      'lists interfaces, but has no database'
    ],
    [
      'a failed command',
      'r1#show ip ospf database router\n% Invalid input\n',
      'the command may have failed'
    ],
    [
      'a list of LSAs',
      'Router Link States (Area 0)\nLink ID  ADV Router  Age  Seq#  Checksum Link count\n10.0.0.1  10.0.0.1  9  0x80000011 0xac39 7\n',
      'LSAs without their links'
    ],
    [
      "Junos's list of LSAs",
      OSPF.junos(ROUTERS).replace(/^ {2}\S.*\n/gm, ''),
      'LSAs without their links'
    ],
    [
      'a list of LSAs in JSON',
      '{"areas":{"0.0.0.0":{"routerLinkStates":[{"lsId":"10.0.0.1","lsaAge":1}]}}}',
      'LSAs without their links'
    ],
    ['a list of LSPs', level(['a.00-00', '900'], ['b.00-00', '900']), 'LSPs without their links'],
    [
      "FRR 8.4's JSON",
      '{"areas":[{"area":{"name":"a"},"levels":[{},{"id":2,"lsp":{"id":"b.00-00"},"att-p-ol":"0/0/0"}]}]}',
      'all but the last LSP'
    ],
    [
      'OSPFv3',
      OSPF.ios(ROUTERS).replaceAll('OSPF Router', 'OSPFv3 Router'),
      'OSPFv3, which is not read'
    ]
  ])('refuses %s, and still calls it a topology', async (_, text, reason) => {
    expect((await refusal(text)).message).toContain(reason)
    expect(identifyFile('out.txt', text)).toBe('topology')
  })

  test('refuses several files unless all are dumps', async () => {
    const files = [OSPF.ios(ROUTERS), 'source,target\na,b\n']
    expect((await refusal(files)).message).toMatch(
      /^dump2.txt: .*only a dump may come in several files/
    )
    expect(await listDomains(sourcesOf(files))).toEqual([])
  })

  test('is not seen in other files that speak of OSPF', async () => {
    const table = '# from show ip ospf database\nsource,target,interface,ospf cost\na,b,eth0,3\n'
    const graph =
      '{"nodes":[{"id":"a","lsaAge":3},{"id":"b"}],"links":[{"source":"a","target":"b"}]}'
    for (const text of [table, graph]) expect((await read(text)).topology.domain).toBeUndefined()
  })
})

describe('copies and withdrawals', () => {
  const changed = pair({ links: [[0, 1, 15, 20]] })

  test.each([OSPF.ios, OSPF.junos, ISIS.xr, ISIS.frr])(
    'the highest sequence number wins, in any order',
    async (write) => {
      const files = [write(pair(), { sequence: 9 }), write(changed, { sequence: 16 })]
      for (const texts of [files, [...files].reverse(), files.join('')]) {
        const { topology, warnings } = await read(texts)
        expect(topology.links).toMatchObject([{ metric: 15, reverseMetric: 20 }])
        expect(warnings).toEqual([
          expect.stringMatching(/copies differ for 1 router: (a|10\.255\.0\.1)\./)
        ])
      }
    }
  )

  test('a refresh, another vendor, a cut copy and a bare list change nothing', async () => {
    const whole = ISIS.xr(pair(), { sequence: 2 })
    const list = level(['a.00-00', '900']).replace('IS-IS', 'Tag core:\nIS-IS')
    const { links, warnings } = await linksOf(
      [before(whole, 'b.00\n'), ISIS.ios(pair()), whole, list].map((text) =>
        text.replace(/.*$/, '')
      )
    )
    expect([links, warnings]).toEqual([['a-b 10 20'], []])
  })

  test('an LSP that was pasted twice is one router', async () => {
    const a: Parameters<typeof level>[0] = ['a.00-00', '900', to('b', 1)]
    const { links, warnings } = await linksOf(level(a, ['b.00-00', '900', to('a', 2)], a))
    expect([links, warnings]).toEqual([['a-b 1 2'], []])
  })

  test('two networks in one dump get a warning', async () => {
    const { warnings } = await read([ISIS.xr(pair()), ISIS.xr(pair({ names: ['c', 'd'] }))])
    expect(warnings).toEqual([expect.stringContaining('no router in common')])
  })

  test.each(['LS age: MAXAGE(3603)', 'LS age: 3600'])('%s withdraws an LSA', async (age) => {
    const { topology } = await read(OSPF.ios(pair()).replace('LS age: 17', age))
    expect(topology).toMatchObject({ nodes: [{ id: '10.255.0.2' }], links: [] })
  })

  test.each(['0 (1130)', '(59)'])(
    'a lifetime of %s purges a fragment, whose name is not its own',
    async (life) => {
      const { links, topology } = await linksOf(
        level(
          ['a.00-00', '900', to('b', 1)],
          ['a.00-01', life, to('b', 7)],
          ['gone.00-00', life, 'Hostname: b'],
          ['b.00-00', '900', to('a', 2)]
        )
      )
      expect([links, topology.nodes.map(({ id }) => id)]).toEqual([['a-b 1 2'], ['a', 'b']])
    }
  )
})

describe('kinds of link', () => {
  test('maximum metrics are kept', async () => {
    const { links } = await linksOf(ISIS.xr(pair({ links: [[0, 1, 16_777_215, 16_777_214]] })))
    expect(links).toEqual(['a-b 16777215 16777214'])
  })

  test('narrow metrics are noted, and yield to wide ones', async () => {
    const narrow = (name: string) => `Metric: 63 IS ${name}.00`
    const old = await linksOf(
      level(['a.00-00', '900', narrow('b')], ['b.00-00', '900', narrow('a')])
    )
    expect([old.links, old.topology.domain?.narrowMetrics]).toEqual([['a-b 63 63'], true])
    const both = await linksOf(
      level(['a.00-00', '900', narrow('b'), to('b', 500)], ['b.00-00', '900', to('a', 9)])
    )
    expect([both.links, both.topology.domain?.narrowMetrics]).toEqual([['a-b 500 9'], undefined])
  })

  test('the IPv6 topology is taken where there is no other', async () => {
    const { links, warnings, topology } = await linksOf(
      ISIS.xr(pair()).replace(/^ {2}Metric: \d+ +IS-Extended.*\n/gm, '')
    )
    expect([links, warnings]).toEqual([
      ['a-b 1 1'],
      [expect.stringContaining('only in its IPv6 topology')]
    ])
    expect(() => metricTarget(topology, { platform: 'ios' })).toThrow('separate IPv6 topology')
  })

  test('a virtual link is marked, and has no port', async () => {
    const { topology, warnings } = await read(
      OSPF.ios(pair()).replaceAll('another Router (point-to-point)', 'a Virtual Link')
    )
    expect(topology.links).toEqual([
      {
        id: '10.255.0.1-10.255.0.2@virtual',
        source: 0,
        target: 1,
        directed: false,
        metric: 10,
        reverseMetric: 20
      }
    ])
    expect(warnings).toEqual([expect.stringContaining('1 virtual link')])
  })

  test('unnumbered links are paired by their interface ids, or by metric with a warning', async () => {
    const ids = (local: number, remote: number) =>
      `  Local Interface ID: ${local}, Remote Interface ID: ${remote}`
    const text = level(
      ['a.00-00', '900', to('b', 1), ids(5, 8), to('b', 2), ids(6, 7)],
      ['b.00-00', '900', to('a', 3), ids(7, 6), to('a', 4), ids(8, 5)]
    )
    expect(await linksOf(text)).toMatchObject({
      links: ['a-b@if5 1 4', 'a-b@if6 2 3'],
      warnings: []
    })
    expect(await linksOf(text.replace(/.*Interface ID.*\n/g, ''))).toMatchObject({
      links: ['a-b 1 3', 'a-b#2 2 4'],
      warnings: [expect.stringContaining('paired in order of metric')]
    })
  })

  test("an unnumbered link's index is no address", async () => {
    const { links } = (
      await read(OSPF.nxos(pair()).replace(/address: 10\.0\.1\./g, 'address: 0.0.0.'))
    ).topology
    expect(links).toEqual([
      {
        id: '10.255.0.1-10.255.0.2',
        source: 0,
        target: 1,
        directed: false,
        metric: 10,
        reverseMetric: 20
      }
    ])
  })

  test('parallel links keep their ids when one of them goes', async () => {
    const three = pair({
      links: [
        [0, 1, 1, 1],
        [0, 1, 2, 2],
        [0, 1, 3, 3]
      ]
    })
    const two = three.map((router) => ({ ...router, ends: router.ends.slice(1) }))
    for (const write of [OSPF.frr, ISIS.frr])
      expect((await linksOf(write(two))).links).toEqual(
        (await linksOf(write(three))).links.slice(1)
      )
  })

  test('a parallel link that one end lists is left out', async () => {
    const [a, b] = pair({
      links: [
        [0, 1, 1, 1],
        [0, 1, 2, 2]
      ]
    })
    const { topology, warnings } = await read(OSPF.ios([a, { ...b, ends: b.ends.slice(1) }]))
    expect(topology.links).toMatchObject([{ metric: 2, subnet: '10.0.2.0/30' }])
    expect(warnings).toEqual([
      expect.stringContaining('10.255.0.1 to 10.255.0.2 (a parallel link)')
    ])
  })

  test('routers with one name stay apart', async () => {
    const routers = build({ ...PLAN, names: ['a', 'frr', 'frr', 'b', 'c'] })
    const { topology } = await read(ISIS.frr(routers))
    expect(waysOf(topology)).toEqual(
      plannedWays(routers, ({ name, system }) => (name === 'frr' ? `frr#${system}` : name))
    )
  })

  test('a name that could be either of two routers is not guessed', async () => {
    const twin = (n: number): Parameters<typeof level>[0] => [
      'a-long-host-na.00-00',
      '900',
      `Hostname: a-long-host-name-${n}`,
      to('b', 1)
    ]
    const text = level(twin(1), twin(2), [
      'b.00-00',
      '900',
      to('a-long-host-na', 5),
      to('a-long-host-na', 6)
    ])
    const { links, warnings } = await linksOf(text)
    expect(links).toEqual([])
    expect(warnings[0]).toContain('the dump does not show which is meant: a-long-host-na.')
  })

  test('an anycast SID, and one from another level, are no node SIDs', async () => {
    const lines = (other: string, flags: string, address: string) => [
      'Segment Routing: I:1 V:0, SRGB Base: 16000 Range: 10',
      'Segment Routing: I:1 V:0, SRGB Base: 30000 Range: 10',
      to(other, 1),
      'Metric: 0 IP 10.9.9.9/32',
      'Prefix-SID Index: 9, Algorithm:0, R:0 N:1',
      `Metric: 0 IP ${address}/32`,
      `Prefix-SID Index: 12, Algorithm:0, ${flags}`
    ]
    const { topology } = await read(
      level(
        ['a.00-00', '900', ...lines('b', 'R:0 N:1', '10.0.0.1')],
        ['b.00-00', '900', ...lines('a', 'R:1 N:1', '10.0.0.7')]
      )
    )
    expect(topology.nodes.map(({ sid, loopback }) => [sid, loopback])).toEqual([
      [30_002, '10.0.0.1'],
      [undefined, undefined]
    ])
  })
})

describe('several databases', () => {
  const texts = [
    OSPF.ios(ROUTERS),
    OSPF.ios(pair(), { area: 7 }),
    ISIS.xr(ROUTERS),
    ISIS.junos(pair())
  ]

  test('are listed, with the settings that choose among them', async () => {
    const { message, remedies } = await refusal(texts.slice(0, 2))
    expect(message).toBe(
      'dump1.txt, dump2.txt: the dump holds 2 databases, so choose one: OSPF process 1, area 0.0.0.0 (5 routers, 8 links); OSPF process 1, area 0.0.0.7 (2 routers, 1 link)'
    )
    expect(remedies).toEqual([{ setting: 'area', value: '0.0.0.0 or 0.0.0.7' }])
    expect((await read(texts, { area: '7' })).topology.nodes).toHaveLength(2)
    expect((await refusal(texts, { level: 1 })).message).toContain(
      'no database with level 1; it holds IS-IS'
    )
  })

  test('each have a choice that picks it alone', async () => {
    const domains = await listDomains(sourcesOf(texts))
    expect(domains.map(({ title }) => title)).toEqual([
      'IS-IS level 2',
      'IS-IS instance core, level 2',
      'OSPF process 1, area 0.0.0.0',
      'OSPF process 1, area 0.0.0.7'
    ])
    for (const { choice, links } of domains) {
      const { topology, warnings } = await read(texts, choice)
      expect([topology.links.length, warnings]).toEqual([links, []])
    }
  })

  test('need no choice if only one has links, or all are alike', async () => {
    const lone = await read([OSPF.ios(build({ ...PAIR, links: [] })), texts[1]])
    expect([lone.topology.domain?.area, lone.warnings]).toEqual([
      '0.0.0.7',
      [expect.stringContaining('the only database of the dump with links')]
    ])
    const alike = await read([ISIS.xr(ROUTERS), ISIS.xr(ROUTERS, { level: 1 })])
    expect([alike.topology.domain?.level, alike.warnings]).toEqual([
      1,
      [expect.stringMatching(/^Took IS-IS instance core, level 1.*setting: level/)]
    ])
  })

  test('include those of each VRF', async () => {
    const text = ISIS.nxos(ROUTERS) + ISIS.nxos(pair()).replace('VRF: default', 'VRF: red')
    expect((await refusal(text)).remedies).toEqual([
      { setting: 'instance', value: 'core or core vrf red' }
    ])
  })
})
