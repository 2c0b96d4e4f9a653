import { costSettingsSchema } from '@core/model/log'
import { cursorAt } from '@core/replay/costs/cursor'
import { outlineOf, pagedView, wholeView } from '@core/replay/costs/pages'
import { buildTail } from '@core/replay/costs/table'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { layOut, LINE, logOf, statesOf, storedChunks } from './layers'

const STEPS = 70
const UNITS = { latency: 'ms', loss: '%', utilisation: 'ratio' }
const VALUES = { latency: [0, 3, 8], loss: [0, 2, 100], utilisation: [0, 0.5, 1] }

/** Polled at its own rate from its own start, with gaps and failures. */
const seriesOf = (measure) =>
  fc
    .record({
      link: fc.nat(2),
      reverse: fc.boolean(),
      step: fc.constantFrom(1, 2, 5, 14),
      start: fc.nat(30),
      polls: fc.array(fc.constantFrom(...VALUES[measure], ...VALUES[measure], Infinity, NaN), {
        minLength: 1,
        maxLength: STEPS,
        size: 'max'
      })
    })
    .map(({ step, start, polls, ...rest }) => ({
      ...{ ...rest, measure, unit: UNITS[measure] },
      values: Array.from({ length: STEPS }, (_, t) => polls[(t - start) / step] ?? NaN)
    }))

const cases = fc.record({
  series: fc.array(fc.constantFrom('latency', ...Object.keys(UNITS)).chain(seriesOf), {
    maxLength: 7
  }),
  settings: fc.record(
    { interval: fc.constantFrom(1, 3), hold: fc.nat(4), missing: fc.constant('down') },
    { requiredKeys: [] }
  ),
  cuts: fc.array(fc.integer({ min: 2, max: STEPS }), { minLength: 2, maxLength: 4 }),
  back: fc.nat(2)
})

const FIRST = { measure: 'latency', unit: 'ms', values: [4, 4] }
const upTo = (series, until) => [
  logOf('log', ...[FIRST, ...series].map((one) => ({ ...one, values: one.values.slice(0, until) })))
]

/** Steps forward, or goes back for each trial. */
function statesIn(table, from, until, backward = false) {
  const states = statesOf(table)
  const trials = Array.from({ length: until - from }, (_, i) => from + i)
  const seen = (backward ? trials.reverse() : trials).map((trial) => {
    states.seek(trial)
    const { readings, up, down, filled } = states
    const measures = Object.keys(UNITS).map((measure) => states.readingsOf(measure).join())
    return [
      table.times[trial],
      readings.join(),
      up.join(),
      down.join(),
      filled.join(),
      ...measures
    ].join(' ')
  })
  return backward ? seen.reverse() : seen
}

test('tails of tails give the states of the whole table', async () => {
  await fc.assert(
    fc.asyncProperty(cases, async ({ series, settings, cuts, back }) => {
      const [first, ...later] = cuts.sort((a, b) => a - b)
      let table = await layOut(upTo(series, first), settings)
      for (const cut of later) {
        const { layout } = table
        // The last interval may still have been filling.
        const trial = Math.max(table.firstTrial, table.times.length - 1 - back)
        const cursor = JSON.parse(JSON.stringify(cursorAt(table, trial)))
        const past = { cursor, times: table.times.subarray(0, trial) }
        const logs = upTo(series, cut)
        table = await buildTail(LINE, logs, costSettingsSchema.parse(settings), { layout }, past)
        const whole = await layOut(logs, { ...settings, layout })
        const { length } = whole.times
        expect([table.period, table.layout, table.warnings]).toEqual([
          whole.period,
          whole.layout,
          whole.warnings
        ])
        const expected = statesIn(whole, Math.max(0, trial - 1), length)
        expect(statesIn(table, Math.max(0, trial - 1), length)).toEqual(expected)
        expect(statesIn(table, Math.max(0, trial - 1), length, true)).toEqual(expected)
      }
    }),
    { seed: 1, numRuns: 200 }
  )
})

test('pages give the states of the whole table, also after tails have extended their outline', async () => {
  let pagedTrials = 0
  await fc.assert(
    fc.asyncProperty(cases, fc.integer({ min: 1, max: 9 }), async (drawn, pageTrials) => {
      const { series, settings, cuts, back } = drawn
      let table = await layOut(upTo(series, Math.min(...cuts)), settings)
      let outline = outlineOf(table, null, pageTrials)
      for (const cut of cuts.sort((a, b) => a - b)) {
        const { layout } = table
        const trial = Math.max(table.firstTrial, table.times.length - 1 - back)
        const past = { cursor: cursorAt(table, trial), times: table.times.subarray(0, trial) }
        const logs = upTo(series, cut)
        table = await buildTail(LINE, logs, costSettingsSchema.parse(settings), { layout }, past)
        const whole = await layOut(logs, { ...settings, layout })
        // A tail that gains a column has no outline.
        outline = outlineOf(table, outline) ?? outlineOf(whole, null, pageTrials)
        const view = pagedView(outline, LINE, logs, await storedChunks(logs))
        const { length } = whole.times
        const expected = statesIn(whole, 0, length)
        expect(statesIn(view.table, 0, length)).toEqual(expected)
        expect(statesIn(view.table, 0, length, true)).toEqual(expected)
        const from = length >> 1
        expect(statesIn(view.between(from, length), from, length)).toEqual(expected.slice(from))
        whole.layers.forEach((layer, i) => {
          const columns = [...layer.arcs.keys()].slice(-2)
          expect(view.columns(view.table.layers[i], columns, from, length)).toEqual(
            wholeView(whole).columns(layer, columns, from, length)
          )
        })
        if (length > pageTrials) pagedTrials += length
      }
    }),
    { seed: 3, numRuns: 60 }
  )
  expect(pagedTrials).toBeGreaterThan(1000)
})

test('the state of a trial depends on no later reading', async () => {
  await fc.assert(
    fc.asyncProperty(cases, async ({ series, settings, cuts: [cut] }) => {
      const early = await layOut(upTo(series, cut), settings)
      const whole = await layOut(upTo(series, STEPS), { ...settings, layout: early.layout })
      const complete = early.times.filter((time) => time + early.period.interval <= cut).length
      expect(statesIn(whole, 0, complete)).toEqual(statesIn(early, 0, complete))
    }),
    { seed: 2, numRuns: 200 }
  )
})

test('there is no tail and no outline where an unnamed series may overlap a named one before it', async () => {
  const logs = [logOf('named', FIRST), logOf('unnamed', { values: [1, 2, 3] })]
  const table = await layOut(logs, { measure: 'latency' })
  const past = { cursor: cursorAt(table, 2), times: table.times.subarray(0, 2) }
  const settings = costSettingsSchema.parse({ measure: 'latency' })
  expect(await buildTail(LINE, logs, settings, { layout: table.layout }, past)).toBeNull()
  expect(outlineOf(table)).toBeNull()
})
