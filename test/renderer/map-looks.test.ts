import { applyEdits } from '@core/replay/scenarios/edits'
import { linkChanges } from '@core/replay/scenarios/link-changes'
import { looksOf } from '@renderer/components/map/looks'
import { expect, test } from 'vitest'

const oneWay = (id, source, target) => ({ id, source, target, directed: true, metric: 1 })
const topology = {
  nodes: [{ id: 'A' }, { id: 'B' }],
  links: [oneWay('A>B', 0, 1), oneWay('B>A', 1, 0)]
}
const drawn = (state) =>
  looksOf({ topology, ...state })
    .links.filter(({ classes }) => !classes.includes('twin'))
    .map(({ classes }) => classes.join(' '))

test('a spanning tree shows two opposite links as one, unless they differ', () => {
  expect(drawn({ problem: 'path' })).toEqual(['idle forward', 'idle forward'])
  expect(drawn({ problem: 'tree' })).toEqual(['idle'])
  const readings = Float64Array.of(1, NaN, Infinity, NaN)
  expect(drawn({ problem: 'tree', readings })).toEqual(['idle forward', 'down forward'])
})

test('naming a tree does not part its opposite links', () => {
  const routes = [{ label: 'Pin', role: 'chosen' as const, arcs: [0, 2] }]
  const { links } = looksOf({ topology, problem: 'tree', chosen: [0, 2], routes })
  expect(links.map(({ text, classes }) => [text, classes.includes('twin')])).toEqual([
    ['Pin', false],
    ['', true]
  ])
})

const chain = {
  nodes: [...'ABCDE'].map((id) => ({ id })),
  links: ['A-B', 'B-C', 'C-D', 'D-E'].map((id, i) => ({
    id,
    source: i,
    target: i + 1,
    directed: false,
    metric: 10,
    srlgs: i > 1 ? ['duct'] : []
  }))
}
const link = (id) => ({ kind: 'link', id })

function labels(edits, time?) {
  const { topology } = applyEdits(chain, edits)
  return looksOf({ topology, changes: linkChanges(topology, edits, time) }).links.map(
    ({ text }) => text
  )
}

test('each edit is written on the links that it changes', () => {
  expect(
    labels([
      { action: 'metric', target: link('A-B:reverse'), metric: 50 },
      { action: 'scale', target: link('A-C'), factor: 2 },
      { action: 'drain', target: { kind: 'srlg', id: 'duct' } },
      { action: 'add', target: { kind: 'node', id: 'E' }, amount: -3 },
      { action: 'add-link', source: 'A', target: 'C', cost: 1 }
    ])
  ).toEqual(['metric 10 → 50 one way', '', 'drained', 'drained, cost − 3', 'new, cost × 2'])
})

test('an edit is written only while it is in force', () => {
  const edits = [{ action: 'metric', target: link('A-B'), metric: 50, from: 5, until: 7 }]
  const [before, during] = ['edited at another time', 'metric 10 → 50']
  expect([4, 5, 6, 7].map((time) => labels(edits, time)[0])).toEqual([
    before,
    during,
    during,
    before
  ])
})

test("the map is about the routes and the edits, and not about a question's ends alone", () => {
  const subject = (state) => looksOf({ topology: chain, ...state }).subject.sort()
  const changes = linkChanges(chain, [{ action: 'fail', target: link('D-E') }])
  expect(subject({ marks: { from: 'A' } })).toEqual([])
  expect(subject({ marks: { from: 'A' }, changes })).toEqual([0, 3, 4])
  expect(subject({ chosen: [0], today: Float64Array.of(0, 0, 0, 1) })).toEqual([0, 1, 2])
})
