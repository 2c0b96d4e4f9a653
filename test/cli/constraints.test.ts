import { expect, test } from 'vitest'
import { workIn } from '../support/cli'

// The cheapest route, S A B T, is today's. It takes a link from each of the only two disjoint routes.
const FILES = {
  'topology.csv':
    'source,target,metric,srlg,source_sid\nS,A,1,duct,\nA,B,1,,\nB,T,1,,\nS,B,5,duct,24001\nA,T,5,,24002\n',
  'nodes.csv': `id,loopback,sid\n${[...'SABT'].map((id, i) => `${id},192.0.2.${i + 1},${16001 + i}\n`).join('')}`,
  'costs.csv': `time,S-A,A-B,B-T,S-B,A-T\n${[1, 2, 3, 4].map((step) => `${step},1,1,1,4,5\n`).join('')}`,
  'cut.yaml': 'name: Cut\nedits:\n  - { action: fail, link: S-B }\n'
}
const INPUTS = '--topology topology.csv --nodes nodes.csv --costs costs.csv --learner follow'
const ROUTE = `${INPUTS} --problem path --from S --to T`

test("constraints bind every choice but today's, and are stored with the run", () => {
  const { json } = workIn(FILES)
  const result = json(
    `run ${ROUTE} --avoid b-t --avoid A-B:reverse --max-hops 2 --project p.hedgerow`
  )
  expect(result).toMatchObject({
    static: { cost: 12 },
    bestFixed: { cost: 24, links: ['S-A', 'A-T'] },
    learners: [{ last: ['S-A', 'A-T'] }]
  })
  expect(json('next --project p.hedgerow').links).toEqual(['S-A', 'A-T'])
})

test('the pair leaves out the cheapest route, and an SRLG can leave none', () => {
  const { json } = workIn(FILES)
  expect(json(`run ${ROUTE} --backup node`).pair).toMatchObject({
    primary: { links: ['S-B', 'B-T'] },
    backup: { links: ['S-A', 'A-T'] },
    exact: true
  })
  expect(json(`run ${ROUTE} --backup srlg`).pair).toBeNull()
})

test('an exported route gets a backup, or a warning that it has none', () => {
  const { json } = workIn(FILES)
  const exported = (constraints: string) => {
    json(`run ${ROUTE} ${constraints} --project p.hedgerow`)
    return json('export route --project p.hedgerow --platform frr --deploy best-fixed')
  }
  expect(exported('--backup link').warnings.join()).toContain('The policy has no backup')
  const { devices, checks } = exported('--backup link --max-hops 2')
  expect(devices[0].apply.match(/candidate-path preference \d+/g)).toHaveLength(2)
  expect(checks.join()).toMatch(/T-1 has .* follows S → B → T .*T-B has .* follows S → A → T/)
})

test('the pair is exported with both its routes, and only from a run that has one', () => {
  const { json, hedgerow } = workIn(FILES)
  const exportPair = (backup: string) => {
    json(`run ${ROUTE} --backup ${backup} --project p.hedgerow`)
    return hedgerow('export route --project p.hedgerow --platform junos --deploy pair')
  }
  const { stdout, stderr } = exportPair('node')
  expect(stdout).toContain('secondary HR-100-T-B')
  expect(stderr).toMatch(/T-1 has .* follows S → B → T .*\n.*T-B has .* follows S → A → T/)
  expect(exportPair('srlg').stderr).toContain('found no disjoint pair')
})

test.each([
  ['--avoid X', 'no link, node or SRLG has that name'],
  ['--avoid duct', 'no route from S to T avoids SRLG duct'],
  ['--max-hops 1', 'the limit is 1 (--max-hops 2)'],
  ['--max-hops 0', '--max-hops']
])('%s is refused', (flags, message) => {
  const { status, stderr } = workIn(FILES).hedgerow(`run ${ROUTE} ${flags}`)
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) })
})

test('a failure that leaves no route within the constraints is a result', () => {
  const { json } = workIn(FILES)
  const { result } = json(`what-if ${ROUTE} --avoid A --scenario cut.yaml`)
  expect(result).toMatchObject({ cutOff: [], unpricedTrials: 4 })
  const { rows } = json(`sweep ${ROUTE} --avoid A`)
  expect(rows.find(({ label }) => label === 'link S-B')).toMatchObject({
    cutOff: [],
    problem: "today's routing has no alternative within the constraints"
  })
})

test('a survey keeps the constraints in every row, and says why a pair has no route', () => {
  const { json, hedgerow } = workIn(FILES)
  const { rows } = json(`survey ${INPUTS} --avoid S --max-hops 1`)
  const problemOf = (pair: string) => rows.find(({ label }) => label === pair).problem
  expect(problemOf('S → A')).toBe('cannot avoid S, as the route starts there')
  expect(rows.find(({ label }) => label === 'A → T')).toMatchObject({
    staticCost: 2,
    problem: null
  })
  const { status, stderr } = hedgerow(`survey ${INPUTS} --avoid X`)
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('"X"') })
})
