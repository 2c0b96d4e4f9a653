import { expect, test } from 'vitest'
import { workIn } from '../support/cli'

// Synthetic: A reaches D by B and by C across a segment, and by E. X would be shortest, but is overloaded.
const FILES = {
  'links.csv': `id,source,target,metric,reverse_metric,source_interface,source_address
a-lan,A,lan,10,0,eth0,192.0.2.1
b-lan,B,lan,10,0,eth0,192.0.2.2
c-lan,C,lan,10,0,eth0,192.0.2.3
B-D,B,D,10,10,,
C-D,C,D,10,30,,
A-E,A,E,10,10,,
E-D,E,D,10,10,,
A-X,A,X,1,1,,
X-D,X,D,1,1,,
`,
  'nodes.csv': 'id,pseudonode,overload_bit\nX,,true\nlan,true,\n',
  'costs.csv': 'time,a-lan,B-D,C-D,A-E,E-D\n1,1,2,4,3,3\n2,1,2,4,3,3\n',
  'works.yaml': 'name: Works\nedits:\n  - action: fail\n    node: E\n',
  'star.csv': `source,target\n${Array.from({ length: 600 }, (_, i) => `hub,n${i}\n`).join('')}`
}
const NETWORK = '--topology links.csv --nodes nodes.csv'

test('routes gives next hops across a segment, and what a scenario moves and cuts off', () => {
  const { json, hedgerow } = workIn(FILES)
  const { routers, routes } = json(`routes ${NETWORK}`)
  expect(routers.toSorted()).toEqual(['A', 'B', 'C', 'D', 'E', 'X'])
  expect(routes).toHaveLength(30)
  expect(routes.find(({ from, to }) => from + to === 'AD')).toMatchObject({
    ...{ metric: 20, ecmp: true, paths: 3, asymmetric: true, metricBack: 20 },
    nextHops: [
      { router: 'B', link: 'a-lan', address: '192.0.2.2', interface: 'eth0' },
      { router: 'C', link: 'a-lan', address: '192.0.2.3', interface: 'eth0' },
      { router: 'E', link: 'A-E' }
    ]
  })
  const edited = json(`routes ${NETWORK} --from A --scenario works.yaml`)
  expect(edited.moved).toMatchObject([{ to: 'D', before: { paths: 3 }, after: { paths: 2 } }])
  expect(edited.cutOff).toMatchObject([{ to: 'E', before: { metric: 10 }, after: null }])
  expect(hedgerow(`routes ${NETWORK} --from A --to D --fail node:E`).stdout).toContain(
    'A to D: metric 20, ECMP over 2 paths (moved)\n  A → [lan] → B → D  (50%)'
  )
})

test('routes refuses a segment as an end, and all pairs of a large network', () => {
  const { hedgerow } = workIn(FILES)
  for (const [words, message] of [
    [`${NETWORK} --to lan`, 'lan is a broadcast segment'],
    ['--topology star.csv', /360,600 pairs.*--from, --to/]
  ]) {
    const { status, stderr } = hedgerow(`routes ${words}`)
    expect(stderr).toMatch(message)
    expect(status).toBe(2)
  }
})

test("routes takes a project's network, and its scenario by name", () => {
  const { json } = workIn(FILES)
  const asked = '--scenario works.yaml --learner follow --problem path --from A --to D'
  const { result } = json(`what-if ${NETWORK} --costs costs.csv ${asked} --project p.hedgerow`)
  expect(result.static.cost).toBe(2 * (1 + (2 + 4) / 2))
  expect(json('routes --project p.hedgerow --scenario Works --from A').counts).toMatchObject({
    moved: 1,
    cutOff: 1
  })
})

test('a table lines up names in wide characters', () => {
  const { hedgerow } = workIn({ 'links.csv': 'source,target,metric\n東京,Oslo,100\n' })
  const { stdout } = hedgerow('routes --topology links.csv')
  expect(stdout).toContain('\nFrom  To    Metric  Way back  Path\n')
  expect(stdout).toContain('\n東京  Oslo     100  same      東京 → Oslo\n')
})
