import { explainChange } from '@core/replay/analysis/explain'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { repeat, replay, topologyOf } from './replay'

const DOWN = Infinity
const link = (id) => ({ kind: 'link', id })

/** The summary of each change, by trial. */
async function causes(rows, options = {}) {
  const replayed = await replay(rows, options)
  const all = rows.map((_, trial) => [trial, explainChange(replayed, 0, trial)?.summary])
  return Object.fromEntries(all.filter(([, summary]) => summary))
}

describe('a change is put down to', () => {
  const direct = [1, 2, 3]
  const OUTAGE = [...repeat(3, direct), ...repeat(2, [DOWN, 2, 3]), ...repeat(4, direct)]

  test('the first readings, in the second interval', async () => {
    expect(await causes(repeat(3, [10, 1, 2]))).toEqual({
      1: 'The first readings arrived, and on them the new choice costs 70% less.'
    })
    expect(Object.keys(await causes(repeat(5, [10, 1, 2]), { damping: { lag: 2 } }))).toEqual(['3'])
  })

  test('a link that leaves service, and one that returns', async () => {
    const found = await causes(OUTAGE)
    expect(found[3]).toBe('A-C left service.')
    expect(found[5]).toMatch(/^A-C returned to service\./)
    expect(found[5]).not.toContain('when the old one was chosen')
  })

  test('the return and the damping, where the change had to wait', async () => {
    // Today's route is the dearer, so the first move is made at 4, and the link's loss forces one at 6.
    const detour = [9, 2, 3]
    const rows = [...repeat(6, detour), ...repeat(2, [9, DOWN, 3]), ...repeat(4, detour)]
    expect((await causes(rows, { damping: { dwell: 4 } }))[10]).toMatch(
      /^A-B returned to service\..* had held this change back since step 8\.$/
    )
  })

  test("a drain or a metric, and never to readings, for today's routing", async () => {
    const rows = Array.from({ length: 8 }, (_, trial) => [1 + trial, 9 - trial, 1])
    const edits = [
      { action: 'drain', target: link('A-C'), from: 1, until: 3 },
      { action: 'metric', target: link('A-C'), metric: 9, from: 5 }
    ]
    expect(await causes(rows, { edits, learners: [{ name: 'static' }] })).toEqual({
      1: 'A-C went under a drain.',
      3: 'A-C came out of a drain.',
      5: 'A-C went from metric 1 to 9.'
    })
  })

  test('the link that brings a node back to a tree', async () => {
    const rows = [
      [1, 1],
      [1, DOWN],
      [1, 1]
    ]
    const options = { topology: topologyOf('A-B B-C'), question: { problem: 'tree', root: 'A' } }
    expect(await causes(rows, options)).toEqual({
      1: 'B-C left service.',
      2: 'B-C returned to service, so C could be reached again.'
    })
  })

  test('the link that ends the need for a drained one', async () => {
    const edits = [{ action: 'drain', target: link('A-B') }]
    expect(
      await causes(
        [
          [DOWN, 1, 1],
          [5, 1, 1]
        ],
        { edits }
      )
    ).toEqual({
      1: 'A-C came into service, so the drain of A-B took effect.'
    })
  })
})

test("a tree's change lists each link once, with its ends", async () => {
  const topology = topologyOf('A-C A-B B-C')
  topology.links.forEach((one, i) => (one.id = `e${i}`))
  const rows = [
    [1, 1, 5],
    [9, 1, 5],
    [9, 1, 5]
  ]
  const replayed = await replay(rows, { topology, question: { problem: 'tree', root: 'A' } })
  const { summary, links } = explainChange(replayed, 0, 2)
  expect(summary).toBe('e0 (A – C) rose from 1 to 9.')
  expect(links.map(({ label }) => label)).toEqual(['e0 (A – C)', 'e2 (B – C)'])
})

test('every sentence of every explanation is borne out by the rows of the log', async () => {
  const topology = topologyOf('A-B B-C A-D:2 D-C:2 A-C:5 B-D')
  const ids = topology.links.map(({ id }) => id)
  const cell = fc.oneof({ arbitrary: fc.integer({ min: 1, max: 9 }), weight: 7 }, fc.constant(DOWN))
  const row = (reading) => fc.array(reading, { minLength: 6, maxLength: 6 })
  const log = fc
    .tuple(
      row(fc.integer({ min: 1, max: 9 })),
      fc.array(row(cell), { minLength: 12, maxLength: 12 })
    )
    .map(([first, rest]) => [first, ...rest])
  const request = fc.record({
    question: fc.constantFrom(
      { problem: 'path', from: 'A', to: 'C' },
      { problem: 'tree', root: 'A' },
      { problem: 'k-set', k: 2 }
    ),
    learners: fc.constantFrom(
      ...['static', 'auto', 'component-hedge', 'perturbed-leader', 'follow'].map((name) => [
        { name }
      ]),
      [{ name: 'follow', halfLife: 0 }]
    ),
    damping: fc.constantFrom({}, {}, { lag: 2 }, { dwell: 3 }, { minGain: 0.3 })
  })
  const seen = new Set<string>()

  const property = fc.asyncProperty(log, request, async (rows, asked) => {
    const replayed = await replay(rows, { topology, ...asked })
    const free = await replay(rows, {
      topology,
      ...asked,
      damping: { lag: asked.damping.lag, changeCost: 0 }
    })
    const [played] = replayed.played
    const playable = [...rows.keys()].filter((t) => played[t] !== null)
    const lastBefore = (t) => playable.findLast((one) => one < t)
    const known = (t) => lastBefore(t - (asked.damping.lag ?? 0))
    const reading = (id, t) =>
      rows
        .slice(0, t + 1)
        .map((one) => one[ids.indexOf(id)])
        .findLast(Number.isFinite)
    const isDown = (id, t) => rows[t][ids.indexOf(id)] === DOWN
    const cost = (links, t) =>
      links.reduce((sum, id) => sum + shareOn(links, id) * reading(id, t), 0)
    // A learner that stays on today's equal-cost routes has a share on each link.
    const shareOn = (links, id) => {
      const { concept } = replayed.tracks[0]
      const { shares } = replayed.choice(concept[played.indexOf(links.join(' '))])
      return shares?.[links.indexOf(id)] ?? 1
    }

    for (const t of playable.slice(1)) {
      const previous = lastBefore(t)
      const explanation = explainChange(replayed, 0, t)
      expect(explanation !== null).toBe(played[t] !== played[previous])
      if (!explanation) continue
      const { summary } = explanation
      const [old, fresh] = [played[previous], played[t]].map((links) => links.split(' '))
      const chosenAt = playable.find((s) =>
        playable.every((u) => u < s || u >= t || played[u] === played[previous])
      )
      const cue = Number(/held this change back since step (\d+)/.exec(summary)?.[1] ?? t)
      const saving = 1 - cost(fresh, known(t)) / cost(old, known(t))
      const linksIn = (text) => text.match(/[A-D]-[A-D]/g)

      const since = /^Since the old choice was made/.test(summary) ? chosenAt : lastBefore(cue)
      const claims = {
        events: [
          /((?:[A-D]-[A-D](?: \(.{5}\))?(?:, )?)+)( and \d more)? (left|returned to) service/g,
          ([, links, , what]) =>
            linksIn(links).every(
              (id) =>
                isDown(id, since) !== (what === 'left') && isDown(id, cue) === (what === 'left')
            )
        ],
        since: [
          /Since the old choice was made \(step (\d+)\)/g,
          ([, step]) => Number(step) === chosenAt
        ],
        moves: [
          /([A-D]-[A-D])(?: \(.{5}\))? (rose|fell) from (\d) to (\d)/g,
          ([, id, way, from, to]) =>
            (way === 'rose' ? old : fresh).includes(id) &&
            saving > 0 &&
            to > from === (way === 'rose') &&
            Number(from) === reading(id, known(chosenAt) ?? 0) &&
            Number(to) === reading(id, known(t))
        ],
        first: [
          /The first readings arrived, and on them/g,
          () => known(t) === 0 && known(chosenAt) === undefined
        ],
        saving: [
          /(?:On the last known readings )?the new choice costs ([\d.]+)% less/g,
          ([, percent]) => Math.abs(percent - 100 * saving) < 0.06
        ],
        already: [
          /It was the cheaper (on the first readings|when the old one was chosen), too/g,
          () => cost(fresh, known(chosenAt) ?? 0) < cost(old, known(chosenAt) ?? 0)
        ],
        weights: [
          /The last known readings do not make the new choice cheaper\. It follows from the learner's weights/g,
          () => saving <= 0
        ],
        blind: [
          /No reading had arrived yet\. The new choice follows from the learner's own draw/g,
          () => known(t) === undefined
        ],
        held: [
          /Damping or the price of a change had held this change back since step \d+/g,
          () =>
            cue < t && playable.every((u) => u < cue || u > t || free.played[0][u] === played[t])
        ],
        reached: [
          /, so ([A-D, ]+) could be reached again/g,
          ([, nodes]) =>
            nodes
              .split(', ')
              .every((node) => !old.join().includes(node) && fresh.join().includes(node))
        ],
        today: [/Today's routing moved when/g, () => asked.learners[0].name === 'static']
      }
      let unchecked = summary
      for (const [kind, [pattern, holds]] of Object.entries(claims)) {
        for (const match of summary.matchAll(pattern)) {
          expect(holds(match), `${kind} at ${t}: ${summary}`).toBe(true)
          seen.add(kind)
        }
        unchecked = unchecked.replace(pattern, '')
      }
      expect(unchecked).toMatch(/^([.,; ]|In the same interval)*$/)

      // Nor may the plain causes be missing.
      const lost = old.filter((id) => isDown(id, t))
      const back = fresh.filter((id) => isDown(id, previous))
      if (lost.length > 0) expect(linksIn(summary).sort()).toEqual(lost.sort())
      else if (back.length > 0) expect(summary).toContain('returned to service')
      if (asked.learners[0].name === 'static') expect(summary).not.toMatch(/rose|fell|readings/)
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 200 })
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'events',
      'since',
      'moves',
      'first',
      'already',
      'weights',
      'held',
      'reached'
    ])
  )
})
