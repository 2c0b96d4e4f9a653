import { readLog } from '@core/formats/costs/read-log'
import { identifyFile } from '@core/formats/identify'
import { InputError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'
import type { Topology } from '@core/model/topology'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { build, PLAN, plannedWays, waysOf } from './network'
import { read, refusal, sourceOf } from './read'
import { ISIS } from './write-isis'
import { OSPF } from './write-ospf'

const ROUTERS = build(PLAN)
const DUMPS = [
  ...Object.values(OSPF).map((write) => write(ROUTERS, { opaque: true })),
  ...Object.values(ISIS).map((write) => write(ROUTERS, { verbose: true }))
]
const LINES = DUMPS.flatMap((text) => text.split('\n'))
const WORDS = [
  '',
  '0',
  '-1',
  '99999999999999999999',
  '1e999',
  '__proto__',
  'constructor',
  '0.0.0.0',
  '256.1.1.1',
  '{',
  '"',
  'null',
  '[]',
  '\b\b',
  'LAN'
]

async function unlessRefused<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error
    return undefined
  })
}

function expectSound(topology: Topology): void {
  const { nodes, links } = topology
  for (const items of [nodes, links])
    expect(new Set(items.map(({ id }) => id)).size).toBe(items.length)
  const isSound = links.every(
    ({ source, target, metric, reverseMetric = metric }) =>
      source !== target &&
      nodes[source] &&
      nodes[target] &&
      [metric, reverseMetric].every((one) => Number.isInteger(one) && one >= 0)
  )
  expect(isSound).toBe(true)
  // NaN and Infinity would not come back from a project file.
  expect(JSON.parse(JSON.stringify(topology))).toEqual(topology)
}

const place = fc.nat(1e6)
const edit = fc.oneof(
  fc.tuple(place, fc.nat(30)).map(
    ([at, count]) =>
      (lines: string[]) =>
        lines.splice(at % lines.length, count)
  ),
  fc.tuple(place, place).map(
    ([at, other]) =>
      (lines: string[]) =>
        lines.splice(at % lines.length, 0, LINES[other % LINES.length])
  ),
  fc
    .tuple(place, place, fc.constantFrom(...WORDS))
    .map(([at, which, word]) => (lines: string[]) => {
      const words = (lines[at % lines.length] ?? '').split(/([\w.]+)/)
      words[(which % words.length) | 1] = word
      return lines.splice(at % lines.length, 1, words.join(''))
    })
)

test('a damaged dump gives a sound topology or a message', async () => {
  let accepted = 0
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...DUMPS),
      fc.array(edit, { minLength: 1, maxLength: 40, size: 'max' }),
      async (dump, edits) => {
        const lines = dump.split('\n')
        for (const apply of edits) apply(lines)
        const text = lines.join('\n')
        identifyFile('a.txt', text)
        const file = await unlessRefused(read(text))
        if (file) {
          expectSound(file.topology)
          accepted++
        }
        await unlessRefused(readLog(sourceOf('2026-03-01.txt', text), {}, () => {}))
      }
    ),
    { seed: 14, numRuns: 200 }
  )
  expect(accepted).toBeGreaterThan(50)
})

test('a dump that is cut anywhere loses no link and no metric in silence', async () => {
  let silent = 0
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...DUMPS), place, async (dump, at) => {
      const file = await unlessRefused(read(dump.slice(0, at % dump.length)))
      if (!file?.topology.domain || file.warnings.some((one) => !one.includes('delay'))) return
      silent++
      const metrics = (topology: Topology) =>
        waysOf(topology)
          .map((way) => way.split(' ')[2])
          .sort()
      expect(metrics(file.topology)).toEqual(metrics((await read(dump)).topology))
    }),
    { seed: 14, numRuns: 200 }
  )
  expect(silent).toBeGreaterThan(0)
})

// Work that grew with the square of these sizes would outlast the test's time.
test.each([' ', '\b', '-', '1.', 'a.00-00 ', '\x1b[', '(', 'Metric: 1 ', '\n'])(
  'a long run of %j is passed over',
  async (run) => {
    for (const dump of [OSPF.ios(ROUTERS), ISIS.xr(ROUTERS)]) {
      const { topology } = await read(
        dump.replace(/^.*Metric/m, (start) => `${run.repeat(200_000 / run.length)}\n${start}`)
      )
      expect(topology.nodes).toHaveLength(6)
    }
  }
)

test.each([
  ['OSPF', OSPF.junos, 'id'],
  ['IS-IS whose names are all cut alike', ISIS.ios, 'name']
] as const)('thousands of routers round one hub are read from %s', async (_, write, field) => {
  const names = Array.from({ length: 2000 }, (_, r) => `a-very-long-host-name-${r}`)
  const links = names
    .slice(1)
    .map((_, r): [number, number, number, number] => [0, r + 1, 10, r + 1])
  const routers = build({ names, links, segments: [] })
  expect(waysOf((await read(write(routers))).topology)).toEqual(
    plannedWays(routers, (router) => router[field])
  )
})

test('more routers than the limit are refused', async () => {
  const rows = Array.from({ length: LIMITS.nodes + 1 }, (_, r) => `r${r}.00-00 0x1 0x1 9 0/0/0\n`)
  expect((await refusal(rows.join(''))).message).toContain('more than the limit of 100,000 nodes')
})
