import {
  choiceName,
  linksOnlyIn,
  spellOut,
  summariseChoice
} from '@core/replay/analysis/choice-names'
import { trialRows } from '@core/replay/analysis/trial-rows'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { repeat, replay, topologyOf } from './replay'

/** Twelve sites in a row, each joined to the next by two links. */
const sites = Array.from({ length: 12 }, (_, i) => `site${i}`)
const LADDER = topologyOf(
  sites
    .slice(1)
    .flatMap((site, i) => [`${sites[i]}-${site}`, `${sites[i]}-${site}:2`])
    .join(' ')
)
LADDER.links.forEach((link, i) => (link.id = `e${i}`))

/** Takes the second link at the hops that are marked. */
function choiceOf(problem, second: boolean[]) {
  const links = second.map((isSecond, hop) => 2 * hop + Number(isSecond))
  const arcs = links.flatMap((link) => (problem === 'path' ? [2 * link] : [2 * link, 2 * link + 1]))
  return { links: links.map((link) => `e${link}`), arcs, label: '' }
}

test.each(['path', 'tree', 'k-set'] as const)(
  'two choices of a %s differ within 40 characters',
  (problem) => {
    const naming = { topology: LADDER, problem, today: choiceOf(problem, Array(11).fill(false)) }
    const marks = fc.array(fc.boolean(), { minLength: 11, maxLength: 11 })
    const property = fc.property(marks, fc.nat(10), (one, hop) => {
      const [a, b] = [one, one.with(hop, !one[hop])].map((second) =>
        choiceName(naming, choiceOf(problem, second))
      )
      expect(a.slice(0, 40)).not.toBe(b.slice(0, 40))
    })
    fc.assert(property, { seed: 1 })
  }
)

test("a long choice is named by how it differs from today's", () => {
  const [usual, other] = [-1, 5].map((hop) => Array.from({ length: 11 }, (_, i) => i === hop))
  const name = (problem) =>
    choiceName(
      { topology: LADDER, problem, today: choiceOf(problem, usual) },
      choiceOf(problem, other)
    )
  expect(name('path')).toMatch(
    /^#\w{6} site0 → … → site6 \(by e11\) → … → site11 \(by e20\), 11 hops$/
  )
  expect(name('tree')).toMatch(
    /^#\w{6} today's tree with e11 \(site5 – site6\); without e10 \(site5 – site6\)$/
  )
})

test('a verdict counts the links that are too many to name', async () => {
  const { result } = await replay(
    repeat(
      48,
      LADDER.links.map((_, link) => (link % 2 ? 1 : 2))
    ),
    {
      topology: LADDER,
      question: { problem: 'tree', root: 'site0' }
    }
  )
  expect(result.verdict.headline).toBe(
    "Pin this tree: today's tree with 11 links taken up and 11 dropped. Compared with today's routing, it saves 50% (range 50% to 50%) from step 24 until step 48."
  )
})

test.each(['path', 'tree', 'k-set'] as const)(
  'a summary of a %s is short and has no tag',
  (problem) => {
    const naming = { topology: LADDER, problem, today: choiceOf(problem, Array(11).fill(false)) }
    const property = fc.property(
      fc.array(fc.boolean(), { minLength: 11, maxLength: 11 }),
      (marks) => {
        expect(summariseChoice(naming, choiceOf(problem, marks), 80)).toMatch(/^[^#]{1,80}$/)
      }
    )
    fc.assert(property, { seed: 1 })
  }
)

test('a name is not made longer by abridging it', () => {
  const [today, other] = [false, true].map((last) => choiceOf('k-set', [last, last, last, false]))
  expect(choiceName({ topology: LADDER, problem: 'k-set', today }, other).slice(8)).toBe(
    'e1 (site0 – site1), e3 (site1 – site2), e5 (site2 – site3), e6 (site3 – site4)'
  )
})

test('a long split is summarised by its shares', () => {
  const [today, other] = [false, true].map((second) => choiceOf('path', Array(11).fill(second)))
  const routes = [
    { ...today, share: 0.75 },
    { ...other, share: 0.25 }
  ]
  const split = { ...today, arcs: [...today.arcs, ...other.arcs], routes }
  expect(summariseChoice({ topology: LADDER, problem: 'split', today }, split, 80)).toBe(
    '2 routes, with shares of 75%, 25%'
  )
})

test.each([
  ['A-B B-C C-D', {}, 'from A, over A-B, B-C, C-D'],
  ['A-B B-C C-D', { C: 1 }, 'from C, over A-B (B → A), B-C (C → B), C-D'],
  ['A>B C>B B-D', { B: 1 }, 'from A, C, over all links but C>B'],
  ['A-B C-D', {}, 'from A, C, over A-B, C-D']
])("today's trees on %s have as few roots as they can", async (links, rootCosts, name) => {
  const topology = topologyOf(links)
  topology.nodes = topology.nodes.map(({ id }) => ({ id, rootCost: rootCosts[id] ?? 5 }))
  const { result } = await replay(
    repeat(
      2,
      topology.links.map(() => 1)
    ),
    {
      topology,
      question: { problem: 'arborescence', roots: 'any' }
    }
  )
  expect(result.static.choice.name).toBe(name)
})

test('a cable that is listed as two links is named once', async () => {
  const topology = topologyOf('A>B B>A B>C C>B A>C C>A')
  const { result } = await replay(repeat(2, [1, 1, 1, 1, 9, 9]), {
    topology,
    question: { problem: 'tree', root: 'A' }
  })
  const [best, today] = [result.bestFixed.choice, result.static.choice]
  expect(spellOut({ topology, problem: 'tree', today }, best)).toBe('all links but A – C')
  expect(linksOnlyIn(topology, best, today)).toEqual(['B – C'])
})

test('the table of trials has the whole of a tree, and the baselines in the unit of the log', async () => {
  const rows = repeat(
    3,
    LADDER.links.map((_, link) => (link % 2 ? 20 : 90))
  )
  const replayed = await replay(rows, {
    topology: LADDER,
    question: { problem: 'tree', root: 'site0' },
    settings: { measure: 'utilisation', fraction: 'percent' }
  })
  const [header, ...body] = [...trialRows(replayed, () => {})]
  expect(header.slice(0, 14).join()).toBe(
    'learner,trial,time,choice,changed,forced,cost,expected_cost,figure,regret,bound,static_cost,best_fixed_cost,clairvoyant_cost'
  )
  expect(Object.fromEntries(header.map((title, i) => [title, body[2][i]]))).toMatchObject({
    links: 'e1|e3|e5|e7|e9|e11|e13|e15|e17|e19|e21',
    static_figure: 90,
    best_fixed_figure: 20,
    clairvoyant_figure: 20,
    unit: '%'
  })
})
