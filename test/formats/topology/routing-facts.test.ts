import { applyNodeTable } from '@core/formats/topology/read-topology'
import { describeNodeChanges } from '@core/model/node-changes'
import { expect, test } from 'vitest'
import { idsOf, read, sourceOf } from './read'

const LINKS = 'source,target,metric\nA,LAN,10\nLAN,B,20\n'

async function withNodes(table: string, links = LINKS) {
  const before = (await read('links.csv', links)).topology
  const { topology, warnings } = await applyNodeTable(before, sourceOf('nodes.csv', table))
  return { ...topology, warnings, changes: describeNodeChanges(before, topology) }
}

test.each([
  '16000-23999',
  '16000 - 23999',
  '16000–23999',
  '16000 23999',
  '[16000, 23999]',
  '16000..23999',
  '16000 to 23999'
])('the SRGB %s has 8,000 labels', async (text) => {
  const { nodes } = await withNodes(`id,SRGB\nA,"${text}"\n`)
  expect(nodes[0].srgb).toEqual([{ start: 16_000, size: 8000 }])
})

test.each(['16000', '16000/8000', '16000 8000', '1-100', '100-200; 150-300', 'default'])(
  'the SRGB %s is left out, with a warning',
  async (text) => {
    const { nodes, warnings } = await withNodes(`id,srgb\nA,${text}\n`)
    expect(nodes[0]).toEqual({ id: 'A' })
    expect(warnings).toEqual([expect.stringContaining('Ignored 1 SRGB value')])
  }
)

test('an index counts through the ranges in their order', async () => {
  const srgb = '"30000-30009, 16000-16009"'
  const { nodes, changes } = await withNodes(
    `id,srgb,sid_index\nA,${srgb},0\nLAN,${srgb},9\nB,${srgb},10\n`
  )
  expect(nodes.map(({ sid }) => sid)).toEqual([30_000, 30_009, 16_000])
  expect(changes).toBe('The node table adds 3 SIDs, 3 SRGBs.')
})

test('an index uses the SRGB that the topology has, and never a guessed one', async () => {
  const { topology } = await read('net.dot', 'graph { A [srgb="20000-20999"]; A -- B }')
  const applied = await applyNodeTable(topology, sourceOf('nodes.csv', 'id,sid_index\nA,1\nB,2\n'))
  expect(applied.topology.nodes.map(({ sid }) => sid)).toEqual([20_001, undefined])
  expect(applied.warnings).toEqual([expect.stringContaining('Left out the SID index of B')])
})

test.each([
  ['id,srgb,sid_index\nA,100-109,10\n', 'line 2: the SID index 10 of "A" lies beyond its SRGB'],
  ['id,srgb,sid_index,sid\nA,100-109,1,102\n', 'is the label 101, but its SID is 102'],
  ['id,overload_bit\nA,maybe\n', 'the overload bit "maybe" is not true or false']
])('the node table %j is refused', (table, message) =>
  expect(withNodes(table)).rejects.toThrow(message)
)

test('a segment costs nothing to leave, whichever end it is', async () => {
  const { links, warnings } = await withNodes('id,pseudonode\nLAN,yes\n')
  expect(links.map(({ metric, reverseMetric }) => [metric, reverseMetric])).toEqual([
    [10, 0],
    [0, 20]
  ])
  expect(warnings).toEqual([expect.stringContaining('the metric 0 on 2 links')])
})

test('a node table sets and clears the overload bit, and an empty cell keeps it', async () => {
  const { nodes, changes } = await withNodes(
    'id,overload_bit\nA,no\nB,\nC,yes\n',
    'source,target,source_overload_bit\nA,C,true\nB,C,true\n'
  )
  expect(nodes).toStrictEqual([
    { id: 'A' },
    { id: 'C', overloaded: true },
    { id: 'B', overloaded: true }
  ])
  expect(changes).toBe('The node table adds 1 overload bit, and removes 1 overload bit.')
})

test("an inventory's own columns change no routing", async () => {
  const { nodes, domain, warnings } = await withNodes(
    'id,overloaded\nA,yes\n',
    'source,target,protocol,area,level,source_order\nA,B,ospf,0,1,9\nB,C,isis,1,2,3\n'
  )
  expect([nodes, domain]).toEqual([[{ id: 'A' }, { id: 'B' }, { id: 'C' }], undefined])
  expect(warnings).toEqual([expect.stringContaining('If it is meant as "overload_bit"')])
})

test('a row that is added to an exported list needs no order and no domain', async () => {
  const { topology } = await read(
    'links.csv',
    'source,target,source_node_order,target_node_order,domain_protocol,domain_area\nN,A,,,,\nA,B,3,1.0,OSPF,257\nC,,2,,,\n'
  )
  expect(idsOf(topology.nodes)).toEqual(['B', 'C', 'A', 'N'])
  expect(topology.domain).toEqual({ protocol: 'ospf', area: '0.0.1.1' })
})

test('rows for the two directions keep the subnet and LAN SIDs of both', async () => {
  const { topology } = await read(
    'links.csv',
    'id,source,target,subnet,source_lan_sids\nx,LAN,A,,\nx,A,LAN,192.0.2.0/24,B = 24001; C=24002\n'
  )
  expect(topology.links).toMatchObject([
    { subnet: '192.0.2.0/24', targetPort: { lanSids: { B: 24_001, C: 24_002 } } }
  ])
})

test.each([
  ['source_overload_bit\nA,B,yes\nA,C,no', 'line 3: the overload bit of "A" is "no" here'],
  ['source_node_order\nA,B,first', 'the node order "first" is not a whole number'],
  ['metric,source_node_order\nA,,5,1', 'line 2: the link has no target'],
  ['source_lan_sids\nA,B,24001', 'is not a list of routers and MPLS labels'],
  ['domain_protocol\nA,B,rip', 'protocol "rip" is not ospf or isis'],
  ['domain_level\nA,B,2', 'a domain needs a domain_protocol'],
  [
    'domain_protocol,domain_area\nA,B,ospf,0\nB,C,ospf,1',
    'line 3: the domain\'s area "1" differs from that of'
  ]
])('a link list with %j is refused', (rest, message) =>
  expect(read('links.csv', `source,target,${rest}\n`)).rejects.toThrow(message)
)
