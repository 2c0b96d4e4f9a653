import { checkDemandCount } from '@core/formats/demands/collector'
import { LIMITS } from '@core/model/limits'
import { expect, test } from 'vitest'
import { chainOf, read, sndlibNative } from './read'

const HEAD = 'source,target,traffic (Mbit/s)\n'

test.each([
  ['source,target,traffic\nA,B,0\nB,A,300', 'line 3: the amount "300" has no unit', 'demandUnit'],
  ['source,target,traffic\nA,B,2G\nB,A,300', 'line 3: the amount "300" has no unit', 'demandUnit'],
  [
    'source,target,traffic (GB)\nA,B,3',
    '"3" is in "GB", which is not clearly a bit rate',
    'demandUnit'
  ],
  ['source,target,traffic (mb/s)\nA,B,3', 'not clearly a bit rate', 'demandUnit'],
  [`${HEAD}A,B,3 ms`, '"3 ms" is not clearly a bit rate'],
  [`${HEAD}A,B,2.5G`, '"2.5G" has a multiplier'],
  [`${HEAD}A,B,1\nB,A,-3`, 'line 3: the amount "-3" is negative', 'negatives'],
  [`${HEAD}A,B,lots`, 'line 2: the amount "lots" is not a number'],
  [`${HEAD}A,B,Infinity`, 'is not a number'],
  [`${HEAD}A,B,1e30`, 'is too large'],
  [`${HEAD}A,B,1,5`, 'the row has 4 cells'],
  [`${HEAD}A,B,1\nB,A,n/a`, 'line 3: the demand from B to A has no amount', 'demandGaps'],
  [`${HEAD}A,B,1\n,A,2`, 'line 3: the demand lacks one of its two nodes'],
  [
    `${HEAD}A,B,1\nA,E,1\nF,A,1`,
    /^d.csv, line 3: unknown node "E"; .*Also unknown: "F"/,
    'demandNodes'
  ],
  [
    `${HEAD}A,B,1\nB,A,1\nA,B,1`,
    'line 4: the demand from A to B has an amount already, at line 2',
    'demandRepeats'
  ],
  [`${HEAD}A,B,0`, 'no traffic at all'],
  [HEAD, 'no traffic between two nodes'],
  ['source;target;Mbps\nA;B;1,500', 'could be decimal or group thousands', 'decimal'],
  [
    'time,source,target,Mbps\n03/04/2026 10:00,A,B,1',
    'no date in the file shows which',
    'dateOrder'
  ],
  ['time,source,target,Mbps\n1,A,B,1\n,A,B,2', 'line 3: the row has values but no time'],
  ['source,target,in (Mbps),out (Mbps)\nA,B,1,2', 'could each be the traffic', 'roles'],
  ['source,target,capacity\nA,B,10G', '"capacity" describe links, not traffic', 'roles'],
  ['time,A>B,A>E\n1,1M,2M', 'line 1: unknown node "E"', 'demandNodes'],
  ['time,A>B,A>B\n1,1M,2M', 'has an amount already, in this row', 'demandRepeats'],
  ['time,A>B,B>A,A<->C\n1,1M,2M,3M', '"A<->C" of column 4 does not name two nodes', 'roles'],
  [',A,B,E\nA,0,1M,1M\nB,1M,0,1M', 'unknown node "E"', 'demandNodes'],
  ['A,B,1M\nB,A,2M', 'is not a header for demands', 'roles'],
  ['E,F,1M\nA,B,1M\nB,A,2M', 'is not a header for demands', 'roles'],
  ['time,A>B,B>A\n', 'no traffic between two nodes'],
  ['0 1 2\n1 0 2\n2 1 0', 'is not a header for demands', 'roles'],
  [`${HEAD}A,B,1\nEvening\nfrom,to,Gbps\nB,A,2`, 'a second table'],
  [
    `DEMANDS ${LIMITS.demands + 1}\nlabel src dest bw\n`,
    'line 1: more than the limit of 1,000,000'
  ],
  [
    sndlibNative('20260313', 'A_B ( A B ) 1 5 X').replace(/ +unit.*/, ''),
    'has no unit',
    'demandUnit'
  ],
  [sndlibNative('20260313', 'A_B ( A B ) 1 5 X').split('X')[0], 'ends before the ")" of DEMANDS'],
  ['{"demands": []}', 'demands are read from a table']
])('refuses %j', async (text, message, remedy = undefined) => {
  const error = await read(text).catch((thrown) => thrown)
  expect(error.message).toMatch(message)
  expect(error.option).toBe(remedy)
})

test('a header that can be split in two ways is refused', async () => {
  const topology = chainOf('a', 'a-b', 'b-c', 'c')
  await expect(read('time,a-b-c\n1,5M', {}, topology)).rejects.toThrow(
    'could be "a" to "b-c" or "a-b" to "c"'
  )
})

test('each remedy settles its error', async () => {
  const only = async (text, options) => (await read(text, options)).matrices[0]
  const twice = `${HEAD}A,B,1\nA,B,4`
  expect(await only(twice, { demandRepeats: 'sum' })).toEqual({ 'A>B': 5 })
  expect(await only(twice, { demandRepeats: 'mean' })).toEqual({ 'A>B': 2.5 })
  expect(await only(`${HEAD}A,B,1\nB,A,`, { demandGaps: 'zero' })).toEqual({ 'A>B': 1 })
  expect(await only('from,to,traffic\nA,B,1', { demandUnit: 'MB/s' })).toEqual({ 'A>B': 8 })
  const roles = { gold: 'value', bronze: 'value' }
  expect(await only('from,to,gold,bronze\nA,B,1M,2M', { roles })).toEqual({ 'A>B': 3 })
  const demandNodes = { pe1: 'A', pe2: 'a', lab: null }
  const { matrices, warnings } = await read(`${HEAD}pe1,B,1\npe2,B,2\npe1,pe2,4\nlab,B,8`, {
    demandNodes
  })
  expect(matrices).toEqual([{ 'A>B': 3 }])
  expect(warnings).toMatch(
    /from a node to itself, first at line 4.*\n.*traffic of lab.*\n.*Added 1/
  )
})

test("the file's own unit wins over a stated one, with a warning", async () => {
  const { matrices, warnings } = await read(`${HEAD}A,B,5`, { demandUnit: 'Gbit/s' })
  expect(matrices).toEqual([{ 'A>B': 5 }])
  expect(warnings).toContain('Gbit/s was not used')
})

test('the limit on demands times matrices is met while reading', async () => {
  const ids = Array.from({ length: 101 }, (_, n) => `n${n}`)
  const first = ids.flatMap((from) => ids.map((to) => `0,${from},${to},1\n`)).join('')
  const matrices = Math.floor(LIMITS.demandCells / 10_100) + 1
  const later = Array.from({ length: matrices }, (_, t) => `${t + 1},n0,n1,1\n`).join('')
  const reading = read(`time,${HEAD}${first}${later}broken,n0,n1,1`, {}, chainOf(...ids))
  await expect(reading).rejects.toThrow(/10,100 demands in .* matrices are past the limit/)
  expect(() => checkDemandCount(10_100, matrices - 1)).not.toThrow()
})

test('the amounts of a matrix without names are not taken for numbered nodes', async () => {
  for (const text of ['0,1,2\n1,0,2\n2,1,0', '0,1,2\n0,1,2\n1,0,2\n2,1,0'])
    await expect(read(text, { demandUnit: 'Gbps' }, chainOf('0', '1', '2'))).rejects.toThrow(
      'is not a header'
    )
})
