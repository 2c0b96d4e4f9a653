import { surveyCapacity } from '@core/model/survey-capacity'
import { summarise } from '@core/replay/analysis/summary'
import { rankRows } from '@core/replay/scenarios/studies'
import { capacityOf } from '@core/traffic/capacity'
import { loadDuring, routeStretches, stretchesOf } from '@core/traffic/capacity-loads'
import { checkTogether } from '@core/traffic/capacity-survey'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { repeat, replay, requestOf, topologyOf } from '../replay/replay'
import { demandsOf, referenceLoad, smallNetworks } from './reference-routing'

const HOUR = 3_600_000
const idle = () => {}
const range = (count) => [...Array(count).keys()]

/** Today's route from A to C is direct. The detours go by B and by D. A full link carries 100. */
const square = (capacity = () => 100) => {
  const { nodes, links } = topologyOf('A-C A-B B-C A-D D-C')
  return { nodes, links: links.map((link) => ({ ...link, capacity: capacity(link.id) })) }
}
const [A, C, B] = [0, 1, 2]
/** The traffic that moves, and the traffic that it meets on the way by B. */
const PAIRS = [
  [A, C],
  [B, C]
]
const always = (moving, met, pairs = PAIRS) => demandsOf(pairs, [[moving, met]], { clock: null })
const BY_B = repeat(96, [10, 2, 2, 3, 3])

async function verdictOn(rows, demands, { topology = square(), ...options } = {}) {
  const run = await replay(rows, { topology, ...options })
  const { period } = run.environment.setup.table
  const setup = { topology, demands, period, edits: options.edits ?? [] }
  const load = demands && routeStretches(stretchesOf(setup), idle)
  return summarise(run, capacityOf(run.environment, load)).verdict
}
const capacityIn = ({ checks }) => checks.find(({ name }) => name === 'capacity')
const ofKind = ({ candidates }, kind) => capacityIn(candidates.find((one) => one.kind === kind))

describe('with demands', () => {
  test('a pin may fill a link to the limit, and past it the next pin is advised', async () => {
    expect((await verdictOn(BY_B, always(30, 60))).pin.choice.links).toEqual(['A-B', 'B-C'])
    const verdict = await verdictOn(BY_B, always(30, 61))
    expect(verdict.pin.choice.links).toEqual(['A-D', 'D-C'])
    expect(verdict.reasons.join()).toContain(
      'take B-C (B → C) from 61% to 91%, above the limit of 90%'
    )
    const allowed = await verdictOn(BY_B, always(30, 61), { maxUtilisation: 0.95 })
    expect(allowed.pin.choice.links).toEqual(['A-B', 'B-C'])
  })

  test('one matrix is enough to stop every change, and the headline names it', async () => {
    const matrices = range(96).map((t) => [t === 7 ? 95 : 10, 0])
    const verdict = await verdictOn(BY_B, demandsOf(PAIRS, matrices))
    expect(verdict).toMatchObject({ action: 'leave', stoppedBy: 'capacity' })
    expect(verdict.headline).toContain('from 0% to 95% at step 7')
  })

  test('the other direction of a link has a capacity of its own', async () => {
    const verdict = await verdictOn(BY_B, always(30, 99, [PAIRS[0], [C, B]]))
    expect(verdict.pin.choice.links).toEqual(['A-B', 'B-C'])
  })

  test('a backup must fit too', async () => {
    const question = { problem: 'path', from: 'A', to: 'C', backup: 'link' }
    const topology = square((id) => (id === 'D-C' ? 20 : 100))
    const { candidates } = await verdictOn(BY_B, always(30, 0), { topology, question })
    expect(candidates[0].backup.links).toEqual(['A-D', 'D-C'])
    expect(capacityIn(candidates[0]).detail).toContain('D-C (D → C) from 0% to 150%')
  })

  test('a pair without traffic is not checked, unless its size is given', async () => {
    for (const demands of [always(0, 70), always(5, 70, [[C, A], PAIRS[1]])]) {
      const verdict = await verdictOn(BY_B, demands)
      expect(capacityIn(verdict)).toBeUndefined()
      expect(verdict.capacity).toEqual({
        against: null,
        note: expect.stringContaining('no traffic from A to C')
      })
      const question = { problem: 'path', from: 'A', to: 'C', demand: 30 }
      const sized = await verdictOn(BY_B, demands, { question })
      expect(ofKind(sized, 'pin').detail).toContain('from 70% to 100%')
    }
  })

  test('a tree is said not to be checked', async () => {
    const verdict = await verdictOn(BY_B, always(95, 95), { question: { problem: 'tree' } })
    expect([verdict.capacity.against, capacityIn(verdict)]).toEqual([null, undefined])
  })

  test('a scenario scales the demands, and its edits of costs move none', async () => {
    const fits = async (edit) =>
      ofKind(await verdictOn(BY_B, always(30, 50), { edits: [edit] }), 'pin').passed
    expect(await fits({ action: 'scale-demands', factor: 1.2, from: 90 })).toBe(false)
    const target = { kind: 'link', id: 'B-C' }
    expect(await fits({ action: 'scale', target, factor: 1.2 })).toBe(true)
  })

  test('a pin that is down for a while is still checked for the rest of the time', async () => {
    const edits = [{ action: 'fail', target: { kind: 'link', id: 'A-B' }, from: 94 }]
    const fits = async (demands) => ofKind(await verdictOn(BY_B, demands, { edits }), 'pin').passed
    const busy = (when) =>
      demandsOf(
        PAIRS,
        range(96).map((t) => [30, t === when ? 70 : 0])
      )
    expect(await fits(busy(95))).toBe(true)
    expect(await fits(busy(93))).toBe(false)
    expect(await fits(always(30, 70))).toBe(false)
    expect(await fits({ ...busy(95), times: busy(95).times.map((t) => t + 1000) })).toBe(false)
  })

  describe('a change that uses B in the evening only', () => {
    const isEvening = (hour) => hour % 24 >= 17 && hour % 24 < 23
    const hours = range(8 * 24)
    const rows = hours.map((hour) => [isEvening(hour) ? 30 : 3, 2, 2, 50, 50])
    const settings = { times: hours.map((hour) => hour * HOUR) }
    const busyAt = (busy, start = 0, count = hours.length) =>
      demandsOf(
        PAIRS,
        range(count).map((hour) => [30, hour % 24 === busy ? 70 : 0]),
        { clock: 'timestamp', start: start * HOUR, interval: HOUR }
      )
    test.for([
      ['B is busy at noon', busyAt(12), [true, true]],
      ['B is busy in the evening', busyAt(20), [false, false]],
      ['B was busy at noon in another week', busyAt(12, 2400), [true, false]],
      ['the demands show part of a day', busyAt(12, 0, 14), [false, false]],
      ['one matrix always holds', always(30, 70), [false, false]]
    ])('as a timetable and as a learner, where %s', async ([, demands, passes]) => {
      const verdict = await verdictOn(rows, demands, { settings })
      expect(['timetable', 'learner'].map((kind) => ofKind(verdict, kind).passed)).toEqual(passes)
    })

    test.for([
      ['has settled on a route', (hour) => hour < 48],
      ['seldom leaves a route', (hour) => hour % 12 === 11]
    ])('a learner that %s is checked as a pin', async ([, directIsBest]) => {
      const settling = hours.map((hour) => [directIsBest(hour) ? 3 : 30, 2, 2, 50, 50])
      const matrices = hours.map((hour) => [30, hour === 12 ? 70 : 0])
      const demands = demandsOf(PAIRS, matrices, { clock: 'timestamp', interval: HOUR })
      expect(ofKind(await verdictOn(settling, demands, { settings }), 'learner').passed).toBe(false)
    })
  })

  test('a learner without draws passes only if the traffic fits everywhere', async () => {
    const check = async (met) =>
      ofKind(await verdictOn(BY_B, always(30, met), { draws: 'none' }), 'learner').passed
    expect([await check(60), await check(61)]).toEqual([true, false])
  })

  test('a saving of utilisation that the moved traffic would undo is doubted', async () => {
    const settings = { measure: 'utilisation', fraction: 'percent' }
    const rows = repeat(96, [30, 0, 10, 30, 30])
    const { action, headline } = await verdictOn(rows, always(30, 10), { settings })
    expect(action).toBe('pin')
    expect(headline).toContain("would average 40% against today's 30%")
  })
})

describe('with utilisation alone', () => {
  const settings = { measure: 'utilisation', fraction: 'percent' }
  const rows = range(96).map((t) => [80, 10, t === 5 ? 40 : 20, 95, 95])
  const headroom = (demand, options = {}) =>
    verdictOn(rows, null, {
      ...{ settings, question: { problem: 'path', from: 'A', to: 'C', demand }, ...options }
    })

  test('the size is added to the highest reading of each new link', async () => {
    expect(await headroom(50)).toMatchObject({
      action: 'pin',
      capacity: { against: 'utilisation' }
    })
    const verdict = await headroom(51)
    expect(verdict).toMatchObject({ action: 'leave', stoppedBy: 'capacity' })
    expect(verdict.headline).toContain('B-C (B → C) from 40% to 91% at step 5')
  })

  test('a link without a capacity cannot be passed', async () => {
    const topology = square((id) => (id === 'A-B' ? undefined : 100))
    const verdict = await headroom(1, { topology })
    expect(verdict).toMatchObject({ action: 'leave', undecided: true, stoppedBy: 'capacity' })
    expect(verdict.headline).toContain('no capacity for A-B')
  })

  test('without a size, or without utilisation, no check is listed', async () => {
    for (const verdict of [await headroom(undefined), await headroom(1, { settings: {} })]) {
      expect([verdict.action, capacityIn(verdict)]).toEqual(['pin', undefined])
      expect(verdict.capacity.note).toContain('Capacity was not checked')
    }
  })
})

describe('against a model of its own', () => {
  const period = { clock: 'step', timeZone: 'UTC', start: 0, end: 2, interval: 1, measure: 'plain' }

  /** Some loop-free route between two nodes, as arcs. */
  function someRoute({ links }, at, goal, seen = [at]) {
    if (at === goal) return []
    for (const [l, { source, target, directed }] of [...links.entries()].reverse()) {
      const [arc, next] = source === at ? [2 * l, target] : [2 * l + 1, source]
      if ((source !== at && (directed || target !== at)) || seen.includes(next)) continue
      const rest = someRoute({ links }, next, goal, [...seen, next])
      if (rest) return [arc, ...rest]
    }
    return null
  }

  test('a survey advises exactly the pins that fit with those above them', () => {
    const tally = { pin: 0, leave: 0 }
    const property = fc.property(smallNetworks, ({ topology, demands }) => {
      const count = demands.sources.length
      const routes = range(count).map((d) =>
        someRoute(topology, demands.sources[d], demands.targets[d])
      )
      // Each pair is listed twice, and must move once.
      const listed = [...range(count), ...range(count)].filter((d) => routes[d])
      const ranked = listed.map((d) => {
        const [from, to] = [demands.sources[d], demands.targets[d]].map((n) => topology.nodes[n].id)
        const move = { kind: 'pin', routes: [{ arcs: routes[d], shares: routes[d].map(() => 1) }] }
        const request = requestOf({ question: { problem: 'path', from, to } })
        return { request, action: 'pin', capacity: 'demands', gain: 0.5, move }
      })
      const [today] = routeStretches(stretchesOf({ topology, demands, period, edits: [] }), idle)
      const rows = checkTogether({ today, period, ranked }, idle)

      const routed = range(demands.times.length).map((t) => referenceLoad(topology, demands, t))
      const loadWith = (pinned) =>
        routed.flatMap(({ carried }, t) =>
          carried[0].map((_, arc) => {
            const on = (one, d) =>
              pinned.has(d) ? routes[d].includes(arc) * demands.rates[t * count + d] : one[arc]
            return (
              carried.reduce((sum, one, d) => sum + on(one, d), 0) / today.traffic.capacity[arc]
            )
          })
        )
      const [pinned, refused] = [new Set(), new Set()]
      listed.forEach((d, i) => {
        const [before, after] = [loadWith(pinned), loadWith(new Set([...pinned, d]))]
        const fits = after.every((one, cell) => one <= Math.max(0.9, before[cell]) + 1e-9)
        ;(fits && !refused.has(d) ? pinned : refused).add(d)
        expect(rows[i].action).toBe(pinned.has(d) ? 'pin' : 'leave')
        tally[rows[i].action]++
      })
      expect(surveyCapacity(rankRows('pairs', rows), period)).toMatchObject({
        peakToday: expect.closeTo(Math.max(...loadWith(new Set())), 9),
        worstPeak: expect.closeTo(Math.max(...loadWith(pinned)), 9)
      })
    })
    fc.assert(property, { seed: 1, numRuns: 25 })
    expect(Math.min(tally.pin, tally.leave)).toBeGreaterThan(100)
  })

  test("a failure's load is that of the matrices in its window", () => {
    const property = fc.property(smallNetworks, ({ topology, demands }) => {
      const window = { from: 1, until: 2 }
      const edits = [{ action: 'fail', target: { kind: 'link', id: 'e0' }, ...window }]
      const ownTime = demands.times.length > 1
      const { peak, lost } = referenceLoad(topology, demands, Number(ownTime), { down: [0, 1] })
      expect(loadDuring({ topology, demands, period, edits }, window, idle)).toMatchObject({
        ...{ ownTime, worstPeak: expect.closeTo(peak, 9), cutOffTraffic: lost }
      })
    })
    fc.assert(property, { seed: 2, numRuns: 40 })
  })
})
