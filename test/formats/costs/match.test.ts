import { readMapping } from '@core/formats/costs/mapping-file'
import { matchSeries, topologyFromSeries } from '@core/formats/costs/match'
import { arcName } from '@core/model/topology'
import { describe, expect, it } from 'vitest'
import { sourceOf } from '../text/source'
import { read as readLog } from './read'

const link = (id, source, target, from?, to?, directed = false) => ({
  ...{ id, source, target, directed, metric: 1 },
  ...{ sourcePort: { name: from }, targetPort: { name: to } }
})
const topology = {
  nodes: [
    { id: 'lon-1' },
    { id: 'par', loopback: '10.0.0.2/32' },
    { id: 'New York', aliases: ['7'] },
    { id: 'ams' }
  ],
  links: [
    link('channel', 0, 1, 'GigabitEthernet0/1', 'eth1'),
    link('par>New York', 1, 2, 'eth2', 'xe-0/0/0'),
    link('par>New York#2', 1, 2, 'eth3', 'xe-0/0/1'),
    link('sat', 2, 3, undefined, undefined, true)
  ]
}
const seriesOf = (one) => ({
  readings: 1,
  line: 1,
  ...(typeof one === 'string' ? { name: one } : one)
})
const ends = (source, target) => ({ name: `${source}>${target}`, source, target })

function match(series, mapping = {}, network = topology) {
  return matchSeries(network, series.map(seriesOf), { links: {}, ...mapping }).map(
    ({ arc, how, note }) => (arc < 0 ? (note ?? how) : arcName(network, arc))
  )
}

describe('matchSeries', () => {
  it.each([
    ['channel', 'channel'],
    ['CHANNEL:reverse', 'channel:reverse'],
    ['channel (ms)', 'channel'],
    ['par>New York#2', 'par>New York#2'],
    [ends('par', 'LON-1'), 'channel:reverse'],
    [ends('7', 'ams'), 'sat'],
    ['lon-1-par', 'channel'],
    ['lon-1 <- par', 'channel:reverse'],
    ['rtt_new_york_to_ams', 'sat'],
    ['to lon-1 from par', 'channel:reverse'],
    ['lon-1:Gi0/1', 'channel'],
    ['lon-1 - Traffic - Gi0/1 Inbound', 'channel:reverse'],
    ['rtt{instance="lon-1.example.net:9115", target="10.0.0.2"}', 'channel'],
    ['node_network_receive_bytes{device="eth3",instance="par:9100"}', 'par>New York#2:reverse'],
    [{ name: 'ifHCOutOctets', labels: { agent_host: 'par', ifName: 'eth2' } }, 'par>New York'],
    [
      { ...ends('7', 'par'), name: 'x', labels: { link: 'par>New York#2' } },
      'par>New York#2:reverse'
    ],
    [{ ...ends('par', '7'), name: 'x', labels: { interface: 'eth3' } }, 'par>New York#2'],
    ['lon-1 Gi0/1 delay in ms', 'channel'],
    ['lon-1 Gi0/1 Out (in Mbps)', 'channel'],
    ['lon-1 Gi0/1 ifHCInOctets', 'channel:reverse'],
    ['lon-1 Gi0/1 ifinoctets', 'channel:reverse'],
    ['lon-1 - Gi0/1 to par - Inbound', 'channel:reverse'],
    ['ifHCOutOctets{instance="par",ifName="eth1",ifAlias="channel"}', 'channel:reverse'],
    ['ifHCInOctets{instance="par",ifName="eth1",ifAlias="channel"}', 'channel'],
    ['ifHCOutOctets{instance="par",ifName="eth1",ifAlias="Transit in London"}', 'channel:reverse'],
    ['octets{host="par",ifName="eth3",peer="7",direction="in"}', 'par>New York#2:reverse'],
    [ends('par', 'New York'), 'it fits several links: par>New York, par>New York#2'],
    [ends('ams', 'New York'), 'the link runs only from New York to ams'],
    [ends('par', 'ams'), 'no link joins par and ams'],
    [ends('par', 'rom'), 'the topology has no node "rom"'],
    ['sat:reverse', 'unmatched'],
    ['lon-1-par#3', 'unmatched'],
    ['lon-1-par:reverse', 'channel:reverse'],
    ['par eth1.100', 'unmatched'],
    ['ams queue 7', 'unmatched'],
    ['constructor', 'unmatched']
  ])('%j is %s', (series, expected) => expect(match([series])).toEqual([expected]))

  it('never averages two measures of one link unasked', () => {
    const both = ['rtt_lon-1_par', 'loss_lon-1_par']
    expect(match(both)).toEqual(both.map(() => expect.stringContaining('choose with a pattern')))
    expect(match(both, { pattern: 'RTT_{source}_{target}' })).toEqual([
      'channel',
      'it does not fit the pattern'
    ])
    expect(match(both, { links: { 'loss_lon-1_par': null } })).toEqual(['channel', 'left out'])
    expect(match(['channel', 'channel jitter'])[0]).toBe('channel')
    expect(match([ends('par', 'lon-1'), ends('PAR', 'lon-1')])).toEqual(
      Array(2).fill('channel:reverse')
    )
  })

  it('lets the topology decide where a pattern splits a name', () => {
    expect(match(['x/lon-1-par'], { pattern: '*/{source}-{target}' })).toEqual(['channel'])
    expect(match(['par.eth1.rx'], { pattern: '{device}.{interface}.{direction}' })).toEqual([
      'channel'
    ])
    expect(match(['par-lon-1 Ping'], { pattern: '{link} Ping' })).toEqual(['channel:reverse'])
    expect(match(['a'.repeat(500)], { pattern: '*a'.repeat(30) + '{link}b' })).toEqual([
      'it does not fit the pattern'
    ])
  })

  it("takes a pattern's direction from the link's first end", () => {
    const names = ['channel In', 'channel Out', 'par-lon-1 In', 'par-lon-1 Out']
    expect(match(names, { pattern: '{link} {direction}' })).toEqual([
      'channel:reverse',
      'channel',
      'channel',
      'channel:reverse'
    ])
  })

  it("reads no direction in a router's name", () => {
    const network = { ...topology, nodes: [{ id: 'mum-in-1' }, ...topology.nodes.slice(1)] }
    const names = ['mum-in-1 Gi0/1 Outbound', 'mum-in-1 Gi0/1 Inbound']
    expect(match(names, {}, network)).toEqual(['channel', 'channel:reverse'])
  })

  it('reads the direction in the header of a lone value column', async () => {
    const { series } = await readLog('time,device,interface,rx_bps\n1,par,eth1,5')
    expect(match(series)).toEqual(['channel'])
  })

  // The link runs from lon-1 to par.
  it.each([
    ['par uplink', 'channel:reverse'],
    ['lon-1 uplink', 'channel'],
    ['par uplink rx', 'channel'],
    ['par.example.net:wan0', 'channel:reverse'],
    ['ping to lon-1', 'channel:reverse'],
    ['probe 4 -> par', 'channel'],
    ['par <- probe 4', 'channel'],
    ['old par to lon-1', 'channel:reverse'],
    ['to par from lon-1', 'channel'],
    ['octets{host="par",ifName="wan0"}', 'channel:reverse'],
    ['ifHCInOctets{instance="10.0.0.2:9100",ifName="wan0"}', 'channel'],
    ['octets{host="192.0.2.9",ifName="eth1"}', 'channel:reverse'],
    [ends('par', '198.51.100.1'), 'channel:reverse'],
    [ends('prober', 'lon-1'), 'channel:reverse'],
    [{ name: 'x', labels: { device: 'par', interface: 'wan0', direction: 'in' } }, 'channel'],
    ['rtt{a="lon-1",probe="par"}', 'channel:reverse'],
    ['probe 4', 'channel']
  ])('takes the direction of %j, matched by hand, from its own end', (series, expected) => {
    const to = (link) => match([series], { links: { [seriesOf(series).name]: link } })[0]
    expect(['channel', 'channel:forward', 'channel:reverse', 'sat'].map(to)).toEqual([
      expected,
      'channel',
      'channel:reverse',
      'sat'
    ])
  })

  it.each([
    ['ams uplink', 'sat', /runs one way only/],
    ['octets{host="rom",ifName="wan0"}', 'channel', /first is assumed/],
    ['rtt{left="par",right="lon-1"}', 'channel', /first is assumed/]
  ])('doubts the direction of %j on %s, until it is given', (name, link, doubt) => {
    const noteOn = (to) =>
      matchSeries(topology, [seriesOf(name)], { links: { [name]: to } })[0].note
    expect([link, `${link}:forward`].map(noteOn)).toEqual([expect.stringMatching(doubt), undefined])
  })

  it('measures from the end that a name gives beside its link', () => {
    expect(
      ['par channel', 'lon-1 channel', 'par channel rx'].flatMap((one) => match([one]))
    ).toEqual(['channel:reverse', 'channel', 'channel'])
  })

  it('puts a mapping first, and checks it', () => {
    expect(match(['channel'], { links: { Channel: 'sat' } })).toEqual(['sat'])
    expect(match(['x'], { links: { x: 'tunnel' } })[0]).toContain('unknown link "tunnel"')
    expect(() => match(['x'], { pattern: '{source}' })).toThrow('needs {link}')
  })
})

describe('topologyFromSeries', () => {
  it.each([
    [[ends('A', 'B'), ends('B', 'C'), ends('b', 'C')], 'A,B,C', ['A-B', 'B-C', 'B-C']],
    [[ends('A', 'B'), ends('B', 'A'), ends('B', 'C')], 'A,B,C', ['A>B', 'B>A', 'B>C']],
    [
      ['A-B', 'A-B:reverse', 'A-B#2', 'r-1 -> B'],
      'A,B,r-1',
      ['A-B', 'A-B:reverse', 'A-B#2', 'r-1 -> B']
    ],
    [['fibre', 'lte-1'], 'here,there', ['fibre', 'lte-1']],
    [['rtt{src="A",dst="B"}'], 'A,B', ['rtt{src="A",dst="B"}']],
    [[ends('A', 'A'), ends('A', 'B')], 'A,B', ['both its ends are A', 'A-B']]
  ])('makes links of %j', (series, nodes, arcs) => {
    const made = topologyFromSeries(series.map(seriesOf))
    expect(made.nodes.map(({ id }) => id).join()).toBe(nodes)
    expect(match(series, {}, made)).toEqual(arcs)
  })
})

describe('readMapping', () => {
  const read = (text) => readMapping(sourceOf(text, 'map'))

  it.each([
    'series,link\nwan 1,A-B:reverse\ncpu,\n',
    'Our links\nLink;Series\nA-B:reverse;wan 1\n-;cpu',
    'links:\n  wan 1: A-B:reverse\n  cpu:\n',
    '{"links": {"wan 1": "A-B:reverse", "cpu": null}}'
  ])('reads %j', async (text) =>
    expect(await read(text)).toEqual({ links: { 'wan 1': 'A-B:reverse', cpu: null } })
  )

  it('reads a pattern', async () => {
    expect(await read('pattern: "{link} rtt"')).toEqual({ links: {}, pattern: '{link} rtt' })
  })

  it.each([
    ['a,b\nx,y', 'line 1: a mapping is CSV'],
    ['series,link\nx,a\nx,b', 'line 3: "x" is given two different links'],
    ['series,link\nrtt{a=1,b=2},A-B', 'line 2: the row has more cells'],
    ['links: {}\npattern: "{from}-{to}"', 'line 2: the pattern has an unknown field {from}']
  ])('refuses %j', (text, message) => expect(read(text)).rejects.toThrow(message))
})
