import { identifyFile } from '@core/formats/identify'
import { seededRandom } from '@core/model/random'
import { describe, expect, test } from 'vitest'
import { read as readTopology } from '../topology/read'
import { chainOf, read, sndlibNative, sndlibXml } from './read'

const MATRIX = { 'A>B': 5, 'C>A': 2.5 }
const NOON = Date.UTC(2026, 2, 13, 12)
const NATIVE = '  A_B ( A B ) 1 5.0 UNLIMITED\n  C_A ( C A ) 1000 2.5 UNLIMITED'
const PLANNER =
  'INTERFACES_TABLE\nsource\ttarget\tname\tcost\tcapacity\nA\tB\tab\t10\t100\n\nDEMANDS_TABLE\nsource\tdest\ttraffic (Mbps)\tname\nA\tB\t3\td1\nA\tB\t2\td2\nC\tA\t2.5\td3\n\nRSVP_LSP_TABLE\nsource\tdest\tname\tconfigured_setup_bw\nA\tB\tlsp1\t9\n'

test.each(
  Object.entries({
    'bits per second': 'source,target,traffic (bit/s)\nA,B,5000000\nC,A,2.5e6\n',
    'a unit in the name': 'src,dst,demand_kbps\nA,B,5000\nC,A,2500\n',
    bytes: 'ingress,egress,bytes_per_second\nA,B,625000\nC,A,312500\n',
    'units in cells': 'from,to,traffic\nA,B,0.005G\nC,A,2500 kbit/s\n',
    'multiples of bytes': 'from,to,rate (B/s)\nA,B,625K\nC,A,312.5K\n',
    'a column of units': 'from,to,value,unit\nA,B,5,Mbps\nC,A,2500,kb/s\n',
    'a row of units': 'from,to,traffic\n,,[Mbit/s]\nA,B,5\nC,A,2.5\n',
    'a spreadsheet':
      'Peak traffic in Mbit/s on the 100 Gbps core;;\n;;\nTo;From;Traffic\nb; a ;5\n;;\nA;C;2,5\nTotal;;7,5\n',
    'host names': 'source,target,Mbps\na.example.net,B,5\nC,A.example.net:9100,2.5\n',
    'a column of pairs': 'pair,traffic (Mbit/s)\nA->B,5\nC to A,2.5\n',
    'unknown headers': 'Quelle,Ziel,Verkehr (Mbit/s)\nA,B,5\nC,A,2.5\n',
    'units after pairs': 'A_B_mbps,C to A（kbit/s）\n5,2500\n',
    'a title above unknown headers': 'Stand,heute\nQuelle,Ziel,Mbps\nA,B,5\nC,A,2.5\n',
    'classes with their total':
      'from,to,class,Mbps\nA,B,gold,1\nA,B,bulk,4\nA,B,Total,5\nC,A,bulk,2.5\n',
    'one wide row': 'A>B (Mbps),C>A (Mbps)\n5,2.5\n',
    'a square matrix': 'Mbit/s,A,B,C,Total\nA,-,5,0,5\nB,0,x,0,0\nC,2.5,,,2.5\nTotal,2.5,5,0,7.5\n',
    'a turned matrix': 'to\\from (Mbps),A,C\nA,,2.5\nB,5,0\n',
    'no corner': 'A B C\nA 0 5M 0\nB 0 0 0\nC 2.5M 0 0\n',
    "a planner's model": PLANNER,
    'a whole SNDlib network': sndlibNative('20260313', NATIVE, 'L1 ( A B ) 0 0 0 0 ( )\n')
  })
)('one matrix: %s', async (_, text) => {
  expect(await read(text)).toMatchObject({ clock: null, matrices: [MATRIX], times: [0] })
})

test.each(
  Object.entries({
    long: 'time,source,target,Mbps\n2026-03-13 12:00,A,B,5\n2026-03-13 12:00,C,A,2.5\n',
    'date and time apart':
      'Date;Time;Source;Target;Mbps\n13.03.2026;12:00;A;B;5\n13.03.2026;12:00;C;A;2,5\n',
    'a zone in the header': 'Time (CET),A-B,C_A,Total\n2026-03-13 13:00,5M,2.5M,7.5M\n',
    'epochs and tags': `ts\ttm{dst="B",src="A"}\ttm{dst="A",src="C"}\n${NOON / 1000}\t5M\t2.5M\n`,
    'a matrix for each time':
      'time,source,A,B\n2026-03-13T12:00Z,A,0,5M\n2026-03-13T12:00Z,C,2.5M,0\n',
    'SNDlib native': sndlibNative('20260313-1200', NATIVE),
    'SNDlib XML': sndlibXml('20260313-1200')
  })
)('with times: %s', async (_, text) => {
  expect(await read(text)).toMatchObject({ clock: 'timestamp', matrices: [MATRIX], times: [NOON] })
})

test('long, wide and shuffled files give the matrices that were written', async () => {
  const ids = ['new-york', 'new', 'st_louis', 'T']
  const pairs = ids.flatMap((from) => ids.filter((to) => to !== from).map((to) => [from, to]))
  const random = seededRandom(1)
  const amounts = Array.from({ length: 30 }, () => pairs.map(() => 1 + Math.floor(500 * random())))
  const written = amounts.map((row) =>
    Object.fromEntries(row.map((x, p) => [pairs[p].join('>'), x]))
  )
  const rows = amounts.flatMap((row, t) => row.map((x, p) => `${t},${pairs[p]},${x}`))
  const shuffled = rows.map((row) => ({ row, key: random() })).sort((a, b) => a.key - b.key)
  const wide = (joiner: string) => [
    `time,${pairs.map((pair) => pair.join(joiner))}`,
    ...amounts.map((row, t) => `${t},${row}`)
  ]
  for (const lines of [
    ['time,source,target,traffic', ...shuffled.map(({ row }) => row)],
    ...['>', ' to ', '-', '_'].map(wide)
  ]) {
    const found = await read(lines.join('\n'), { demandUnit: 'Mbit/s' }, chainOf(...ids))
    expect(found).toMatchObject({ clock: 'step', interval: 1, warnings: '' })
    expect(found.matrices).toEqual(written)
  }
})

test("REPETITA counts nodes by position, even where a label is a number, and in its bandwidths' unit", async () => {
  const { topology } = await readTopology(
    'n.graph',
    'NODES 3\nlabel x y\n2 0 0\n0 1 1\nfar 2 2\n\nEDGES 2\nlabel src dest weight bw delay\ne0 0 1 1 7000 1\ne1 1 2 1 7000 1\n'
  )
  const text = 'DEMANDS 3\nlabel src dest bw\nd0 0 1 3000\nd1 0 1 4000\nd2 2 0 500\n'
  const { matrices } = await read(text, {}, topology)
  expect(matrices).toEqual([{ '2>0': topology.links[0].capacity / 1e6, 'far>2': 0.5 }])
  await expect(read(text.replace('d2 2 0 500\n', ''), {}, topology)).rejects.toThrow(
    'announces 3 rows, and 2 follow'
  )
  await expect(read(text)).rejects.toThrow('line 3: unknown node "0"')
})

test.each([
  sndlibNative('2026', NATIVE, 'L1 ( A B ) 9920.00 0 5 0 ( 40000 1 )\nL2 ( B C ) 0.00 0 0 0 ( )\n'),
  sndlibXml(
    '2026',
    '<link id="L1"><source>A</source><target>B</target><preInstalledModule><capacity>9920.0</capacity></preInstalledModule></link><link id="L2"><source>B</source><target>C</target><additionalModules><addModule><capacity>40000</capacity></addModule></additionalModules></link>'
  )
])('an SNDlib network is a topology, with the capacity that is installed', async (text) => {
  const { topology } = await readTopology('net.txt', text)
  expect(topology.nodes[0]).toMatchObject({ id: 'A', lat: 50, lon: 1 })
  expect(topology.links).toMatchObject([
    { id: 'L1', capacity: 9.92e9, directed: false, metric: 1 },
    { id: 'L2', source: 1, target: 2 }
  ])
  expect(topology.links[1].capacity).toBeUndefined()
  expect(identifyFile('net.txt', text)).toBe('topology')
})

describe('what a file is taken for', () => {
  const nodes = [...'ABCDEF']
  const mesh = nodes.flatMap((from) => nodes.filter((to) => to !== from).map((to) => [from, to]))
  const ring = nodes.map((from, i) => [from, nodes[(i + 1) % 6]])
  const long = (pairs: string[][], amount = 'traffic (bit/s)') =>
    `time,source,target,${amount}\n${pairs.map((pair) => `2026-03-13 12:00,${pair},5\n`).join('')}`
  test.each([
    ['demands', 'x.csv', long(mesh)],
    ['demands', 'demands.csv', long(ring)],
    ['demands', 'x.csv', `time,${mesh.map((pair) => `${pair.join('>')} (Mbps)`)}\n1,5\n`],
    ['demands', 'x.csv', 'source,target,traffic\nA,B,5G\n'],
    ['demands', 'x.csv', ',A,B\nA,0,5\nB,5,0\n'],
    ['demands', 'x.txt', 'DEMANDS 1\nlabel src dest bw\nd 0 1 5\n'],
    ['demands', 'x.txt', sndlibNative('20260313-1200', NATIVE)],
    ['demands', 'x.xml', sndlibXml('20260313-1200')],
    ['log', 'x.csv', long(ring)],
    ['log', 'demands.csv', long(mesh, 'latency')],
    ['topology', 'x.csv', 'source,target,capacity,traffic\nA,B,10G,5G\n'],
    ['topology', 'x.csv', PLANNER]
  ])('%s: %s %#', (kind, name, text) => expect(identifyFile(name, text)).toBe(kind))
})

test("REPETITA's positions fit nodes named from n0 up, in any order, but not from n1 up", async () => {
  const text = 'DEMANDS 2\nlabel src dest bw\nd0 0 1 3000\nd1 2 0 500\n'
  const { matrices, warnings } = await read(text, {}, chainOf('n2', 'n0', 'n1'))
  expect(matrices).toEqual([{ 'n0>n1': 3, 'n2>n0': 0.5 }])
  expect(warnings).toContain('0 was taken for n0')
  await expect(read(text, {}, chainOf('n1', 'n2', 'n3'))).rejects.toThrow('unknown node "0"')
})

test.each([
  'Sum of Mbps,Source,\nDestination,A,B\nA,,2\nB,7,\n',
  'Sum of Mbps,Destination,\nSource,A,B\nA,,7\nB,2,\n',
  'Mbps,From,\n,A,B\nA,,2\nB,7,\n',
  'Mbps\ntime,dst,A,B\n1,A,,2\n1,B,7,\n',
  'Mbps\nsrc,A,B\ndst,,\nA,,2\nB,7,\n',
  'Mbps\ndst,A,B\nsrc,,\nA,,7\nB,2,\n',
  'src,dst,Mbps\nA,B,7\nA Total,,7\nB,A,2\nB Total,,2\nGrand Total,,9\n'
])('a pivot table is read by the labels of its axes, and without subtotals: %j', async (text) => {
  const { matrices, warnings } = await read(text)
  expect(matrices).toEqual([{ 'A>B': 7, 'B>A': 2 }])
  expect(warnings).not.toContain('read as the traffic from one source')
})

test('a square whose corner names the target is read by rows, with a warning', async () => {
  const { matrices, warnings } = await read('Mbps\ndst,A,B\nA,,7\nB,2,\n')
  expect(matrices).toEqual([{ 'A>B': 7, 'B>A': 2 }])
  expect(warnings).toContain('read as the traffic from one source')
})

test.each(['traffic (thousands of kbit/s)', 'kbps (x1000)', 'traffic in millions (bit/s)'])(
  'the header %j does not pass for its bare unit',
  async (header) => {
    const text = `src,dst,${header}\nA,B,7\n`
    await expect(read(text)).rejects.toThrow('has no unit')
    expect((await read(text, { demandUnit: 'Mbit/s' })).matrices).toEqual([{ 'A>B': 7 }])
  }
)

test('a volume that is read as a stated rate gets a warning', async () => {
  const { warnings } = await read('src,dst,traffic (GB)\nA,B,7\n', { demandUnit: 'Mbit/s' })
  expect(warnings).toContain('"GB", which is not clearly a bit rate. They were read as Mbit/s')
})

test('columns of times are not offered as parts that add up', async () => {
  await expect(read('src,dst,2026-03-01 10:00,2026-03-01 11:00\nA,B,5M,6M\n')).rejects.toThrow(
    'a column for each time'
  )
})
