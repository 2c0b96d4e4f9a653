import { applyNodeTable } from '@core/formats/topology/read-topology'
import { describe, expect, test } from 'vitest'
import { idsOf, read, sourceOf } from './read'

const linksOf = async (text: string) => (await read('links.csv', text)).topology.links

describe('a link list', () => {
  test('keeps every fact of a link', async () => {
    const text = `id,source,target,directed,metric,reverse_metric,capacity,srlg,prior,source_interface,target_interface,source_address,target_address,source_sid,target_sid
x,A,B,no,10,20,1000,duct 1;bridge,0.5,Gi0/1,Gi0/2,10.0.0.0/31,2001:DB8::1,24001,24002`
    expect(await linksOf(text)).toEqual([
      {
        id: 'x',
        source: 0,
        target: 1,
        directed: false,
        metric: 10,
        reverseMetric: 20,
        capacity: 1000,
        srlgs: ['duct 1', 'bridge'],
        prior: 0.5,
        sourcePort: { name: 'Gi0/1', address: '10.0.0.0', sid: 24001 },
        targetPort: { name: 'Gi0/2', address: '2001:db8::1', sid: 24002 }
      }
    ])
  })

  test.each([
    'FROM,TO,Cost\nA,B,2.5',
    'Links of the lab\n\nsrc;dst;IGP metric\n\n"A";"B";2,5\n;;\n',
    'sep=|\nnode1|node2|weight\nA|B|2.5',
    'Site A\tDevice A\tSite Z\tDevice Z\tOSPF cost\nx\tA\ty\tB\t2.5',
    'A-End,Z-End,metric,zip\n A , B ,2.5,10115',
    'hostname,neighbor,metric\nA,B,2.5',
    'source target metric\nA B 2.5',
    'Device A,Device B,metric,Source\nA,B,2.5,LLDP',
    'Site A,Site B,metric,Start,End\nA,B,2.5,2020-01-01,31/12/2025',
    '| source | target | metric |\n|:--|---|--:|\n| A | B | 2.5 |',
    'source,target,metric\nA,B,2.5\nSource,Target,Metric',
    'source,target,metric,srlg\nA,B,2.5,[]'
  ])('reads %j', async (text) => {
    expect(await linksOf(text)).toEqual([
      { id: 'A-B', source: 0, target: 1, directed: false, metric: 2.5 }
    ])
  })

  test.each([
    ['capacity', '2.5G', 2.5e9],
    ['bandwidth', '100 Mbit/s', 1e8],
    ['speed', '1Gb', 1e9],
    ['Speed (Mbps)', '400', 4e8],
    ['capacity_gbps', '100', 1e11],
    ['capacity_gbps', '100 Mbps', 1e8],
    ['capacity', '"1,000,000"', 1e6],
    ['capacity', 'n/a', undefined]
  ])('reads the %s %s', async (header, cell, capacity) => {
    const [link] = await linksOf(`source,target,${header}\nA,B,${cell}`)
    expect(link.capacity).toBe(capacity)
  })

  test('gives distinct ids to links whose default names would clash', async () => {
    const links = await linksOf(
      'id,source,target\n,a-b,c\n,a,b-c\na-b-c#2,a,c\n,__proto__,constructor'
    )
    expect(idsOf(links)).toEqual(['a-b-c', 'a-b-c#3', 'a-b-c#2', '__proto__-constructor'])
  })

  test.each([
    ['source,target\nA,B\nB,A', ['A-B', 'B-A'], /also listed in the opposite direction/],
    ['source,target\nA,B\nb,C', ['A-B', 'b-C'], /differ only in letter case.*B, b/],
    ['source,target\nA,B\nB.,C', ['A-B', 'B.-C'], /or punctuation.*B, B\./],
    ['source,target,metric\nA,B,3\nTotal,1 link,3', ['A-B'], /totals at line 3/],
    [
      'source,target\nA,B\nB,C\n\nOwner,NOC',
      ['A-B', 'B-C', 'Owner-NOC'],
      /line 5 on.*"Owner" to "NOC".*footer/
    ],
    [
      'source;target\nA;B\nB;C\nOwner;NOC\nPage;1',
      ['A-B', 'B-C', 'Owner-NOC', 'Page-1'],
      /line 4 on.*footer/
    ],
    ['source,target,L2 metric\nA,B,3', ['A-B'], /"L2 metric" was not read/],
    [
      'from,to,port a,port b\nA,B,1,2\nB,A,2,1\nB,C,3,1',
      ['A-B', 'B-C'],
      /1 pair of opposite entries as the two directions/
    ],
    ['source,target\nA,B\nA,A', ['A-B'], /1 self-loop, at A/],
    ['source,target,metric\nA,B,10\nB,C,', ['A-B', 'B-C'], /metric 1 to 1 link without one/],
    ['source,target,name\nA,B,Telco\nB,C,Telco', ['A-B', 'B-C'], /"Telco" is repeated/],
    ['source,target,source address\nA,B,1 Main St', ['A-B'], /Ignored 1 address value/]
  ])('warns about %j', async (text, ids, warning) => {
    const { topology, warnings } = await read('links.csv', text)
    expect(idsOf(topology.links)).toEqual(ids)
    expect(warnings).toEqual([expect.stringMatching(warning)])
  })

  test.each(['A,B', 'A,B\nC,D', 'A,B\nB,C\nC,D', 'A,B\nX,Y\nB,C'])(
    'sees no footer in %j',
    async (rows) => {
      expect((await read('links.csv', `source,target\n${rows}`)).warnings).toEqual([])
    }
  )
})

describe('NetBox', () => {
  test('drops asset tags and port labels, and leaves out breakout cables', async () => {
    const links = await linksOf(`Termination A,Termination B,Device A,Device B
Gi0/1 (uplink),Gi0/2,r1 (A-100),r2
RE0 Console Port,Port 3,r1 (A-100),c1
PS1 (left),Port 4,r2,pdu
e9,"e1,e1",r2,"r3,r4"
e1,e1,EX2300 (17),EX2300 (18)`)
    expect(idsOf(links)).toEqual(['r1-r2', 'EX2300 (17)-EX2300 (18)'])
    expect(links[0].sourcePort).toEqual({ name: 'Gi0/1' })
  })

  test('keeps devices of one name at two sites apart', async () => {
    const links =
      await linksOf(`side_a_site,side_a_device,side_a_name,side_b_site,side_b_device,side_b_name
LON,sw1,e1,LON,core,e1
PAR,sw1,e1,,core,e2
LON,,A,PAR,,Z`)
    expect(idsOf(links)).toEqual(['sw1#LON-core', 'sw1#PAR-core'])
  })

  test('keeps the data cables of an import file', async () => {
    const { topology, warnings } = await read(
      'cables.csv',
      `side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name,type,status
r1,dcim.interface,Gi0/0,s1,dcim.interface,ge-0/0/0,cat6,connected
r1,dcim.consoleport,tty,c1,dcim.consoleserverport,1,cat6,connected
r1,dcim.powerport,left,pdu,dcim.poweroutlet,4,,connected
s1,dcim.interface,ge-0/0/1,panel,dcim.frontport,01,cat6,planned
r1,dcim.interface,Gi0/1,,circuits.circuittermination,A,smf,connected`
    )
    expect(topology.links).toMatchObject([
      { id: 'r1-s1', sourcePort: { name: 'Gi0/0' }, targetPort: { name: 'ge-0/0/0' } },
      { id: 's1-panel', targetPort: { name: '01' } }
    ])
    expect(warnings).toEqual([
      'Left out 2 cables for consoles or power.',
      'Left out 1 cable without one device at each end.',
      'Kept 1 cable whose status is not "connected".',
      'Cables are not traced through patch panels, so these are nodes: panel.'
    ])
  })

  test.each(['Device', 'Side'])('keeps the data cables of an export with %s A', async (word) => {
    const links =
      await linksOf(`ID,Label,${word} A,Termination A,${word} B,Termination B,Status,Type
41,,r1,xe-0/0/0,r2,xe-0/0/1,Connected,CAT6
42,,r1,Console,c1,Port 1,Connected,CAT6
43,,r1,left,pdu,4,Connected,Power`)
    expect(links).toMatchObject([
      { id: '41', sourcePort: { name: 'xe-0/0/0' }, targetPort: { name: 'xe-0/0/1' } }
    ])
  })
})

describe('a node table', () => {
  const apply = async (text: string) => {
    const gml =
      'graph [ node [ id 1 label "Oslo" sid 16001 ] node [ id 2 label "Rome" ] edge [ source 1 target 2 ] ]'
    const { topology } = await read('a.gml', gml)
    const before = structuredClone(topology)
    const applied = await applyNodeTable(topology, sourceOf('nodes.csv', text))
    expect(topology).toEqual(before)
    return applied
  }

  test('adds facts by id, alias or letter case, and erases none', async () => {
    const { topology, warnings } = await apply(
      'ID;Latitude;Longitude;Loopback;SID;MSD;Root cost\nOSLO;59,913;10,739;10.0.0.1/32;;;\n2;;;;16002;6;0,5\nBern;;;;;;'
    )
    expect(topology.nodes).toEqual([
      { id: 'Oslo', aliases: ['1'], lat: 59.913, lon: 10.739, loopback: '10.0.0.1', sid: 16001 },
      { id: 'Rome', aliases: ['2'], sid: 16002, sidDepth: 6, rootCost: 0.5 }
    ])
    expect(warnings).toEqual([expect.stringContaining('Bern')])
  })

  test("goes by name where the ids are an inventory's own numbers", async () => {
    const { topology } = await apply('id,name,sid\n1,Rome,16009')
    expect(topology.nodes.map(({ sid }) => sid)).toEqual([16001, 16009])
  })

  test.each([
    ['lat,lon\n1,2', /line 1: a node table needs a header with the column id/],
    ['id,lat\nOslo,59', /line 1: coordinates need both/],
    ['id,lat,lon\nOslo,159,10', /line 2: the latitude "159" is not a number from -90 to 90/],
    ['id,sid\nOslo,1', /line 2: the SID "1" is not an MPLS label/],
    ['id,sid\nOslo,16001\nOslo,16002', /line 3: "Oslo" is listed again/],
    ['id,sid\nBern,16001', /line 2: no row names a node of the topology/]
  ])('refuses %j', (text, message) => expect(apply(text)).rejects.toThrow(message))
})
