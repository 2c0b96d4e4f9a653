import { timeAxis } from '@core/formats/exports/drawing/axes'
import { drawDays } from '@core/formats/exports/drawing/charts'
import { drawMap } from '@core/formats/exports/drawing/map'
import { drawWeek } from '@core/formats/exports/drawing/week'
import { chartSvg, frontierSvg } from '@core/formats/exports/pictures'
import { htmlReport } from '@core/formats/exports/report'
import { XMLParser, XMLValidator } from 'fast-xml-parser'
import { describe, expect, test } from 'vitest'
import { network } from './networks'

const MARKUP = `<script>x</script>"'&\u0001`
const HOUR = 3_600_000
const start = Date.UTC(2025, 2, 3)
const period = {
  clock: 'timestamp',
  timeZone: 'Asia/Tokyo',
  start,
  end: start + 4 * HOUR,
  interval: HOUR,
  measure: 'latency',
  unit: 'ms'
} as const

const chartOf = (values: number[], label = 'auto') => ({
  times: Float64Array.from(values, (_, i) => start + i * HOUR),
  lines: [{ key: 'learner:0', label, values: Float64Array.from(values) }]
})
const choiceOf = (arcs: number[], label = 'route') => ({ links: [], arcs, label })
const frontierOf = (label: string) => ({
  hindsight: [
    { changes: 0, gain: 0.1, exact: true },
    { changes: 9, gain: 0.2, exact: false }
  ],
  learners: [{ learner: 0, label, points: [{ changes: 99, gain: -0.1, dwell: null }] }]
})

/** The elements of a picture with the given tag, once it has proved to be well formed. */
function elements(svg: string, tag: string) {
  expect(XMLValidator.validate(svg)).toBe(true)
  expect(svg).not.toMatch(/NaN|Infinity|undefined|<script/)
  const options = {
    ignoreAttributes: false,
    attributeNamePrefix: '',
    htmlEntities: true,
    parseTagValue: false
  }
  const find = (parent) =>
    Object.entries(parent).flatMap(([name, child]) =>
      name === tag ? child : typeof child === 'object' ? find(child) : []
    )
  return find(new XMLParser(options).parse(svg))
}
const textsOf = (svg: string) => elements(svg, 'text').map((text) => text['#text'])

describe('a chart', () => {
  test('puts values at their ticks, breaks at gaps, and shows local time', () => {
    const svg = chartSvg(chartOf([0, 10, NaN, 4, 4]), period, 'Cost')
    const { d } = elements(svg, 'path').find(({ stroke }) => stroke === '#0072b2')
    const steps = [...d.matchAll(/([ML])[\d.]+,([\d.]+)/g)]
    expect(steps.map(([, move]) => move).join('')).toBe('MLML')
    // A label's baseline lies 4 below its tick.
    const tick = (label) => elements(svg, 'text').find((text) => text['#text'] === label).y - 4
    expect(steps.map(([, , y]) => Number(y))).toEqual(
      ['0', '10', '4', '4'].map((label) => expect.closeTo(tick(label)))
    )
    expect(textsOf(svg)).toEqual(expect.arrayContaining(['3 Mar 09:00', 'Time (Asia/Tokyo)']))
  })

  const berlin = (from: string, until: string) =>
    timeAxis(Date.parse(from), Date.parse(until), { ...period, timeZone: 'Europe/Berlin' }).ticks

  test('keeps its dates at local midnight when the clocks change', () => {
    expect(berlin('2025-03-27T12:00Z', '2025-04-02T12:00Z').slice(2, 4)).toEqual([
      { value: Date.parse('2025-03-30T00:00+01:00'), label: '30 Mar 2025' },
      { value: Date.parse('2025-03-31T00:00+02:00'), label: '31 Mar 2025' }
    ])
  })

  test('labels the hour that comes twice both times', () => {
    const ticks = berlin('2025-10-25T23:40Z', '2025-10-26T02:20Z')
    expect(ticks.map(({ label }) => label.slice(-5)).join(' ')).toBe(
      '02:00 02:30 02:00 02:30 03:00'
    )
  })

  test.each([[[]], [[5]], [[0, 0]], [[NaN, Infinity]], [[-1e-7, 1e12]]])(
    'can be drawn of %j',
    (values) => {
      for (const clock of ['step', 'timestamp'] as const)
        expect(textsOf(chartSvg(chartOf(values), { ...period, clock }, 'Cost'))).toContain('auto')
    }
  )
})

test('the frontier tells exact schedules from the best found', () => {
  const svg = frontierSvg(frontierOf('auto'))
  expect(
    elements(svg, 'circle')
      .slice(0, 3)
      .map(({ fill }) => fill)
  ).toEqual(['#fff', '#17211d', '#0072b2'])
  expect(textsOf(svg)).toEqual(
    expect.arrayContaining(['Best in hindsight, exact', 'Best found in hindsight', '-10%', '100'])
  )
})

test("a day's bar rises for a saving and falls for a loss, and is pale if it chose the pin", () => {
  const days = [0.2, null, -0.1].map((gain, day) => ({
    from: start + 24 * day * HOUR,
    until: start + 24 * (day + 1) * HOUR,
    gain
  }))
  const svg = drawDays(days, { kind: 'pin', label: 'Pin', period: days[2] } as never, period).text
  const [, saving, loss, none] = elements(svg, 'rect')
  expect(Number(saving.y) + Number(saving.height)).toBeCloseTo(loss.y, 0)
  expect(saving.height / loss.height).toBeCloseTo(2, 1)
  expect([saving.fill, loss.fill, none]).toEqual(['#a5c8de', '#0072b2', undefined])
})

test("the week is darkest in its dearest hour, which begins at the timetable's line", () => {
  const week = Array.from({ length: 7 }, () => Array(24).fill(20))
  week[2][18] = 50
  week[6][23] = null
  const slots = [{ from: '18:00' }] as never
  const svg = drawWeek(week, slots, period, { from: start, until: start + HOUR }).text
  const cells = elements(svg, 'rect').slice(1)
  const dark = cells.filter(({ fill }) => fill !== cells[0].fill)
  expect([cells.length, dark]).toEqual([167, [cells[2 * 24 + 18]]])
  expect(elements(svg, 'path')[0].d).toMatch(`M${dark[0].x} `)
  expect(textsOf(svg)).toEqual(expect.arrayContaining(['20 ms', '50 ms']))
})

describe('a map', () => {
  const mapSvg = (topology, choice, today) =>
    drawMap(topology, [{ label: 'Pin', choice }], today).text
  const drawn = (places: number[][]) => {
    const topology = network([
      [0, 1, 1],
      [1, 2, 1],
      [1, 2, 1]
    ])
    places.forEach(([lat, lon], i) => Object.assign(topology.nodes[i], { lat, lon }))
    return mapSvg(topology, choiceOf([0, 2]), choiceOf([0, 4]))
  }

  test('has north up, and keeps a network across the date line together', () => {
    const [tokyo, honolulu] = elements(
      drawn([
        [35.7, 139.7],
        [21.3, -157.9]
      ]),
      'circle'
    )
    expect(honolulu.cx - tokyo.cx).toBeGreaterThan(0)
    expect(honolulu.cy - tokyo.cy).toBeGreaterThan(0)
  })

  test('of a large network frames the route, and names its nodes', () => {
    const nodes = Array.from({ length: 300 }, (_, i) => ({ id: `n${i}`, lat: 0, lon: i / 100 }))
    const links = nodes
      .slice(1)
      .map((_, i) => ({ id: `e${i}`, source: i, target: i + 1, directed: false, metric: 1 }))
    const route = choiceOf([40, 42, 44, 46, 48, 50, 52])
    const svg = mapSvg({ nodes, links }, route, route)
    const [start, end] = [20, 27].map((node) => elements(svg, 'circle')[node].cx)
    expect([Number(start), Number(end)]).toEqual([80, 800])
    expect(textsOf(svg)).toEqual(expect.arrayContaining(['n20', 'n23', 'n27']))
  })

  test('without coordinates is the same each time, with every node named', () => {
    expect(drawn([])).toBe(drawn([]))
    expect(textsOf(drawn([]))).toEqual(expect.arrayContaining(['A', 'B', 'C', 'Pin', 'Today']))
  })
})

function reportWith(text: string) {
  const topology = network([
    [0, 1, 1],
    [1, 2, 1],
    [0, 2, 1]
  ])
  for (const one of [...topology.nodes, ...topology.links]) one.id += text
  const stats = {
    mean: 12.5,
    p95: 20,
    p99: 21,
    worst: 22,
    worstTime: start,
    outsideSla: 2,
    unreachable: 0,
    changes: 3,
    forcedChanges: 0,
    changesPerDay: 1,
    shortestDwell: HOUR
  }
  const [chosen, today] = [choiceOf([0, 2], `by B${text}`), choiceOf([4], `direct${text}`)]
  const span = { from: start + 2 * HOUR, until: start + 5 * HOUR }
  const learner = {
    name: 'auto',
    label: `auto${text}`,
    expectedCost: 60,
    playedCost: 61,
    regret: -4,
    bound: null,
    boundNote: text,
    lastChoice: chosen,
    stats
  }
  const result = {
    problem: 'path',
    title: `Route${text}`,
    trials: 5,
    cutOff: [],
    period: { ...period, unit: `ms${text}` },
    scale: 22,
    filledShare: 0.0002,
    warnings: [text],
    bestFixed: { cost: 64, exact: true, stats },
    static: { cost: 80, choice: today, stats },
    clairvoyant: { cost: 50, stats },
    learners: [learner],
    pair: { primary: chosen, backup: today, exact: false },
    verdict: {
      action: 'pin',
      headline: `Pin it${text}`,
      reasons: [text],
      pin: { choice: chosen, backup: today },
      checks: [{ name: 'evidence', passed: true, detail: `Eight blocks${text}` }],
      subject: 0,
      candidates: [
        {
          kind: 'pin',
          choice: chosen,
          label: `Pin B${text}`,
          gain: 0.2,
          range: [0.1, 0.3],
          period: span,
          later: { gain: 0.2, stats }
        }
      ],
      later: { period: span, today: stats },
      caveat: 'This is a replay.'
    }
  }
  return htmlReport({
    name: `Run${text}`,
    networkName: `Net${text}`,
    synthetic: true,
    topology,
    result,
    request: {
      question: { problem: 'path', from: text, to: 'C', backup: 'link' },
      learners: [{ name: 'auto', halfLife: 6 }],
      damping: { dwell: HOUR, dailyBudget: 0 },
      seed: 1
    },
    scenario: {
      name: `Cut${text}`,
      edits: [{ action: 'fail', target: { kind: 'node', id: `B${text}` } }]
    },
    cost: chartOf([1, 2], text),
    regret: chartOf([1, 2], text),
    frontier: frontierOf(text),
    isolated: [],
    comparison: {
      window: { from: start, until: start + HOUR },
      baseline: { id: 4, name: `Plain${text}` },
      differences: { before: `no edits${text}`, after: `edits${text}` },
      edited: true,
      sla: null,
      cutOff: [`B${text}`],
      cutOffAnyway: [`C${text}`],
      isolated: [`D${text}`],
      unreachableTrials: { before: 0, after: 1 },
      rows: [
        {
          key: 'learner:0',
          label: `row${text}`,
          before: 10,
          after: 15,
          recovery: 2,
          stats: { before: stats, after: stats }
        }
      ]
    },
    version: '1.2.3',
    failures: {
      time: start,
      span,
      choices: [
        {
          advised: { label: 'Pin', choice: chosen },
          cases: [
            { arcs: [0], relief: 'backup', choice: today, cutOff: [], mean: 30, measured: 0.5 }
          ],
          untried: 0
        }
      ]
    },
    commands: {
      platform: 'FRR',
      change: {
        advised: true,
        objections: [],
        devices: [{ device: 'A', apply: `add${text}\n more`, rollback: `remove${text}` }],
        checks: [`look${text}`],
        warnings: [text]
      }
    },
    inputs: [{ name: `log${text}`, role: 'Topology', digest: 'abc123', ofFile: true }],
    reproduction: { lines: [`again${text}`], file: { name: 'f', text }, notes: [] }
  } as never)
}

describe('the report', () => {
  test('holds the verdict, its limit, the change and the figures', () => {
    const text = reportWith('').replace(/(\s|<[^>]*>)+/g, ' ')
    for (const part of [
      'Synthetic data',
      'scenario Cut',
      'Fail node B',
      'Pin it',
      'This is a replay.',
      'Links it starts using A-B B-C Links it stops using A-C',
      'auto 12.5 ms 20 ms 21 ms 22 ms 2 h 0 min 3 1 h',
      'The baseline is run 4',
      'row 10 ms 15 ms +50% 2 h 3 → 3 1 h → 1 h',
      'auto (half life 6)',
      'a dwell of at least 1 h, at most 0 changes a day',
      'under 0.1%',
      'Saving 20%, in a range of 10% to 30%, measured from 2025-03-03 11:00 until',
      'A real saving Passed Eight blocks',
      'A-B The backup takes over: A → C. 30 ms, in 50% of the intervals',
      'Apply add more Verify look Roll back remove',
      'A cheaper one may exist.',
      'Hedgerow 1.2.3',
      'log Topology abc123'
    ])
      expect(text).toContain(part)
  })

  test("users' text adds no markup, and nothing is fetched", () => {
    // Which names find room on the map depends on their length.
    const tags = (html) => html.match(/<\/?(?!text)[a-z]\w*/gi)
    const html = reportWith(MARKUP)
    expect(tags(html)).toEqual(tags(reportWith('x')))
    expect(html).toContain('Run&#60;script&#62;')
    expect(html).not.toMatch(/<script|src=|href=|url\(|@import/)
    expect(html).not.toContain('\u0001')
  })
})
