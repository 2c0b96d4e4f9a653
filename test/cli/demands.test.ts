import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { sndlibNative } from '../formats/demands/read'
import { workIn } from '../support/cli'

const P = '--project p.hedgerow'
const FILES = {
  'net.csv': 'source,target,capacity\nA,B,1G\nB,C,1G\n',
  'one.csv.gz': gzipSync('time,source,target,traffic\n1,A,pe3,100\n2,A,pe3,200\n'),
  'two.csv': 'time,source,target,traffic\n2,A,pe3,200\n3,A,pe3,900\n'
}
const FIRST = '--topology net.csv --demands one.csv.gz --demand-unit Mbit/s --demand-node pe3=C'

test('demands are appended as the first were read, once, and removing them restores the load', () => {
  const { json, hedgerow } = workIn(FILES)
  const peak = () => json(`show ${P}`).today.worstPeak
  expect(json(`load ${FIRST} ${P}`).today.worstPeak).toBe(0.2)
  expect(json(`import --append --demands two.csv ${P}`)).toMatchObject({
    demands: { matrices: 3, peakTotal: 9e8 },
    appendedDemands: { added: 1, repeated: 1 }
  })
  expect(hedgerow(`import --demands two.csv ${P}`).stderr).toContain('Nothing is new')
  expect(peak()).toBe(0.9)
  expect(hedgerow(`remove demands 2 ${P}`).stderr).toContain('Replaying without it: analysis 1')
  expect(peak()).toBe(0.2)
  expect(hedgerow(`remove demands 1 ${P}`).stderr).toContain('analysis 1 would be deleted')
  hedgerow(`remove demands 1 --force ${P}`)
  expect(json(`list ${P}`).networks).toMatchObject([{ demands: null, analyses: [] }])
})

test('a folder of SNDlib matrices is a series, past its other files and an empty matrix', () => {
  const { json, path } = workIn(FILES)
  mkdirSync(path('tm'))
  writeFileSync(path('tm/net.csv'), FILES['net.csv'])
  for (const [time, amount] of [
    ['0000', 300],
    ['0005', 0],
    ['0010', 500]
  ])
    writeFileSync(
      path(`tm/${time}.txt`),
      sndlibNative(`20260313-${time}`, amount ? `d ( A C ) 1 ${amount} UNLIMITED` : '')
    )
  expect(json('inspect --topology net.csv --demands tm')).toMatchObject({
    demands: { matrices: 2, start: Date.UTC(2026, 2, 13), meanTotal: 4e8 },
    warnings: [expect.stringMatching(/^These files have no demands, and were skipped: .*0005.txt/)]
  })
})

test('a refusal names its flag, and leaves no project', () => {
  const { hedgerow, path } = workIn(FILES)
  const { status, stderr } = hedgerow(`import --topology net.csv --demands two.csv ${P}`)
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/line 2: .*"200" has no unit.*--demand-unit/)
  ])
  expect(existsSync(path('p.hedgerow'))).toBe(false)
})
