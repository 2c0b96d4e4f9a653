import { seededRandom } from '@core/model/random'
import { equivalentFailures } from '@core/replay/scenarios/equivalent-failures'
import { casesOf, replayCase } from '@core/replay/scenarios/studies'
import { Environment } from '@core/replay/trials/environment'
import { computeBaselines } from '@core/replay/trials/replay-whole'
import { expect, test } from 'vitest'
import { repeat, requestOf, tableOf, topologyOf } from './replay'

async function sweepOf(topology, rows, asked = {}, window = {}) {
  const request = requestOf({ learners: [{ name: 'auto' }], ...asked })
  const setup = { topology, table: await tableOf(topology, rows), request, scenario: null }
  const cases = casesOf({ kind: 'failures', request, ...window }, topology, 'step')
  const groups = equivalentFailures(setup, cases, () => {}).filter(({ length }) => length > 1)
  return { setup, groups: groups.map((group) => group.map((position) => cases[position])) }
}

const labelsOf = ({ groups }) => groups.map((group) => group.map(({ label }) => label).join(', '))

const SPUR = topologyOf('A-C A-B B-C C-S S-T')

test('links in series are one case, and so is all that lies on no route', async () => {
  expect(labelsOf(await sweepOf(SPUR, repeat(4, [9, 1, 1, 1, 1])))).toEqual([
    'link A-B, link B-C, node B',
    'link C-S, link S-T, node S, node T'
  ])
})

test.for([
  ['sets the scale', repeat(4, [1, 1, 1, 9, 1]), {}],
  ['has an outage', [...repeat(3, [9, 1, 1, 1, 1]), [9, 1, 1, Infinity, 1]], {}],
  ['fails for a part of the log', repeat(4, [9, 1, 1, 1, 1]), { from: 2 }]
] as const)('a link that %s is a case of its own', async ([, rows, window]) => {
  const labels = labelsOf(await sweepOf(SPUR, rows, {}, window))
  expect(labels).toContain('link S-T, node T')
  expect(labels.join()).not.toContain('link C-S')
})

const REQUESTS = [
  {},
  { learners: [{ name: 'component-hedge' }] },
  { question: { problem: 'path', from: 'A', to: 'C', backup: 'link' } },
  { question: { problem: 'path', from: 'A', to: 'C', avoid: ['D'] } },
  { limits: { plain: 14 } },
  { question: { problem: 'tree' } }
]

test.for(REQUESTS)('the cases of a group give one row when each is run: %j', async (asked) => {
  const random = seededRandom(REQUESTS.indexOf(asked) + 1)
  const upTo = (most: number) => 1 + Math.floor(most * random())
  let compared = 0
  for (let round = 0; round < 4; round++) {
    const links = 'A-B B-E E-C A-D D-F F-G G-C B-F A-H H>C E-S S-T T-U U-S G-V'.split(' ')
    const topology = topologyOf(links.map((link) => `${link}:${upTo(2)}`).join(' '))
    const levels = links.map(() => upTo(6))
    const lost = () => (random() < 0.5 ? NaN : Infinity)
    const rows = Array.from({ length: 30 }, () =>
      levels.map((level) => (random() < 0.006 * round ? lost() : level + 3 * random()))
    )
    const { setup, groups } = await sweepOf(topology, rows, asked)
    const shared = computeBaselines(new Environment(setup), () => {})
    for (const [first, ...others] of groups) {
      const row = replayCase(setup, first, shared, () => {})
      for (const other of others)
        expect(replayCase(setup, other, shared, () => {})).toEqual({
          ...{ ...row, name: undefined },
          ...other
        })
      compared += others.length
    }
  }
  expect(compared).toBeGreaterThanOrEqual(4)
})
