import { identifyFile } from '@core/formats/identify'
import { expect, test } from 'vitest'
import { REPETITA, SAMPLES } from './topology/read'

test.each([...Object.entries(SAMPLES), ['net.graph', REPETITA]])(
  '%s is a topology',
  (name, text) => {
    expect(identifyFile(name, text)).toBe('topology')
    expect(identifyFile('upload', text)).toBe('topology')
  }
)

test.each([
  ['topology', 'source,target,cost\nA,B,5'],
  ['topology', 'Links by date 3 4 2025\n\n"Source";"Target"\nA;B'],
  ['topology', 'ID,Device A,Termination A,Device B,Termination B,Created\n1,a,e1,b,e1,2025-01-01'],
  ['topology', 'Date,Source,Target,Cost\n2024-01-05,A,B,5\n2025-03-01,A,B,5\n2024-01-05,B,C,7'],
  ['topology', 'from;to;note;Datum\nA;B;"x; y";05.01.2024'],
  ['topology', 'timestamp,hostname,port,neighbor\n2025-01-01 10:00,A,1,B'],
  ['topology', 'NODES\nname,lat,lon\nA,1,2\n\nLINKS\nsource,target\nA,B'],
  ['log', 'date,source,target,cost\n2025-01-01,A,B,5\n2025-01-02,A,B,6'],
  ['log', 'time,source,target,rtt,capacity\n1,A,B,5,1G\n2,A,B,6,1G'],
  ['log', 'time,source,target,cost\n1,A,B,5'],
  ['log', 'step source target cost\n1 A B 5'],
  ['log', 'quando,source,target,cost\n2025-01-01 10:00,A,B,5'],
  ['log', 'source,target,1700000000,1700000300,1700000600\nA,B,1,2,3'],
  ['log', 'Series;Time;Value\nx;1;2'],
  ['log', '"Title","Traffic"\n"Step","300"\n""\n"Date","Inbound"'],
  [
    'log',
    '{"data": {"resultType": "matrix", "result": [{"metric": {"nodes": "x"}, "values": []}]}}'
  ],
  ['log', ''],
  ['nodes', 'id,lat,lon\nA,1,2'],
  ['nodes', 'Hostname\tLoopback\tNode SID\nA\t10.0.0.1\t16001'],
  ['nodes', 'id\nA\nB'],
  ['mapping', 'series,link\nrtt_a,A-B'],
  ['mapping', 'pattern: "{source}_{target}"'],
  ['mapping', '{"links": {"rtt_a": "A-B"}}'],
  ['scenario', 'name: cut\nedits:\n  - {action: fail, link: A-B}']
])('finds a %s in %j', (kind, text) => {
  expect(identifyFile('file.txt', text)).toBe(kind)
})

test('traffic on a full mesh is a log where one is expected, unless the file says otherwise', () => {
  const nodes = [...'ABCDEF']
  const rows = nodes.flatMap((a) => nodes.filter((b) => b !== a).map((b) => `1,${a},${b},5`))
  const text = ['time,source,target,traffic (Mbit/s)', ...rows].join('\n')
  const kinds = (name) => [false, true].map((expectsLog) => identifyFile(name, text, expectsLog))
  expect(kinds('march.csv')).toEqual(['demands', 'log'])
  expect(kinds('on-demand.csv')).toEqual(['demands', 'log'])
  expect(kinds('demands.csv')).toEqual(['demands', 'demands'])
})
