import { weighTraffic } from '@core/formats/demands/recognise'
import { identifyFile, trafficTableIn } from '@core/formats/identify'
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
  const kinds = (name) => [undefined, 'log'].map((expects) => identifyFile(name, text, expects))
  expect(kinds('march.csv')).toEqual(['demands', 'log'])
  expect(kinds('on-demand.csv')).toEqual(['demands', 'log'])
  expect(kinds('demands.csv')).toEqual(['demands', 'demands'])
})

const line = {
  nodes: [...'ABC'].map((id) => ({ id })),
  links: [0, 1].map((source) => ({ id: `e${source}`, source, target: source + 1, directed: false }))
}

test.each([
  'time,source,target,traffic (Mbit/s)\n1,A,B,5\n1,A,?,5',
  'step,from,to,value\n1,A,B,5 Mbit/s\n1,A,?,5 Mbit/s',
  'time,pair,traffic\n1,A>B,5\n1,A>?,5',
  'time,A-B (Gbit/s),A-? (Gbit/s)\n1,5,5'
])('%j is what the user expects, and is no log if a pair has no link', (pattern) => {
  const [linked, unlinked] = ['B', 'C'].map((node) => pattern.replace('?', node))
  for (const expects of ['log', 'demands'] as const)
    expect(identifyFile('sunday.csv', linked, expects)).toBe(expects)
  const weigh = (text) => weighTraffic(trafficTableIn('sunday.csv', text), line)
  expect(weigh(linked)).toBe('either')
  expect(weigh(unlinked)).toEqual({ unlinked: ['A', 'C'] })
})

test('costs, links and what is called demands leave no doubt', () => {
  const costs = 'time,source,target,latency\n1,A,C,5'
  const links = 'source,target,capacity\nA,B,1G'
  const demands = 'time,source,target,demand\n1,A,B,5G'
  const kinds = [costs, links, demands].map((text) => identifyFile('a.csv', text, 'demands'))
  expect(kinds).toEqual(['log', 'topology', 'demands'])
  for (const text of [costs, links, demands, 'time,A>C\n1,5'])
    expect(trafficTableIn('a.csv', text)).toBeNull()
  expect(weighTraffic(trafficTableIn('a.csv', 'time,eth0-in (bit/s)\n1,5'), line)).toBeNull()
})
