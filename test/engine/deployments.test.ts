import { comment, wholeScript } from '@core/formats/exports/change-text'
import { routeVia } from '@main/engine/deployments/picked'
import fc from 'fast-check'
import Papa from 'papaparse'
import { describe, expect, test } from 'vitest'
import {
  B_IS_BEST,
  BAD_EVENINGS,
  C_IS_BEST,
  FILES,
  logOf,
  NETWORK,
  reportsIn,
  ROUTE
} from '../cli/report-files'
import { topologyOf } from '../replay/replay'
import { startEngine } from '../support/engine'

// From A to D, today's route is by B at metric 20. Those by C and E have 30 and 40.

const [BY_B, BY_C, BY_E] = [0, 4, 8].map((arc) => [arc, arc + 2])
const picked = (arcs, more = {}) => ({ kind: 'picked', parts: [{ arcs, share: 1 }], ...more })
const PIN = { kind: 'pin' }
const OSPF = { platform: 'frr', protocol: 'ospf' }

async function stored(costs: string, words = ROUTE, files = {}) {
  const work = reportsIn({ 'costs.csv': costs, ...files })
  const { verdict } = work.run(`${words} --learner auto --threads 1`)
  const engine = await startEngine(work.path('p.hedgerow'))
  const { call } = engine
  const writer =
    (method, usual) =>
    (deployed, options = {}, runId = 1) =>
      call(method, { runId, deployed, options: { ...usual, ...options } })
  async function under(...edits) {
    const { request } = await call('run.get', { runId: 1 })
    const scenario = { name: 'Works', edits }
    const { id } = await call('run.create', { networkId: 1, request, scenario })
    await call('run.replay', { runId: id })
    return id
  }
  return {
    ...{ ...engine, verdict, under },
    policy: writer('export.route', { platform: 'frr' }),
    metrics: writer('export.metrics', OSPF),
    tree: writer('export.tree', { platform: 'iproute2' })
  }
}

const commandsIn = (text: string) => text.replace(/^[!#].*\n/gm, '')
const onLink = (action, id, more = {}) => ({ action, target: { kind: 'link', id }, ...more })

function expectNotAdvised(change, reason: RegExp, mark = '!') {
  expect(change.advised).toBe(false)
  expect(change.objections.join(' ')).toMatch(reason)
  expect(change.warnings[0]).toBe(`This change is not advised. ${change.objections.join(' ')}`)
  expect(change.devices.length).toBeGreaterThan(0)
  for (const { apply, rollback } of change.devices) {
    expect(apply).toMatch(new RegExp(`^${mark} This change is not advised\\.`))
    expect(rollback).not.toContain('not advised')
  }
}

describe('a change is advised only if it is what the verdict advises', () => {
  test('the pin is, by whatever name, until the log has newer readings', async () => {
    const { policy, metrics, importText } = await stored(logOf(C_IS_BEST))
    const pin = await policy(PIN)
    expect(pin).toMatchObject({ advised: true, objections: [] })
    expect(JSON.stringify(pin)).not.toContain('not advised')
    for (const same of [
      picked(BY_C),
      { kind: 'via', names: ['c'] },
      { kind: 'via', names: ['A,C,D'] },
      { kind: 'links', names: ['C-D', 'A-C'] }
    ])
      expect(await policy(same)).toEqual(pin)
    expectNotAdvised(await policy(picked(BY_E)), /advises another route.*A → C → D/)
    expectNotAdvised(
      await metrics(picked(BY_E), { platform: 'junos', area: '0' }),
      /another route/,
      '#'
    )

    const costs = `${logOf(C_IS_BEST)}2025-01-22T00:00:00.000Z,10,10,8,8,15,15,1\n`
    await importText({ costs, networkId: 1 })
    const late = await policy(PIN)
    expectNotAdvised(
      late,
      /newer readings than the verdict, which covers it up to 2025-01-21 23:00/
    )
    expect(commandsIn(late.devices[0].apply)).toBe(commandsIn(pin.devices[0].apply))
  })

  test('nothing is after "Leave it" or "Cannot tell"', async () => {
    const left = await stored(logOf(B_IS_BEST))
    expectNotAdvised(await left.policy(PIN), /verdict is to leave today's routing/)
    const unsure = await stored(logOf(B_IS_BEST).replaceAll('12,12,15,15', ',,,'))
    expectNotAdvised(await unsure.policy(picked(BY_C)), /^Cannot tell/)
  })

  test("a learner's next choice is, but not as a pin, nor an earlier choice", async () => {
    const { policy, verdict } = await stored(logOf((hour) => [hour % 62 < 31 ? 40 : 4, 12, 15]))
    expect([verdict.action, verdict.timetable]).toEqual(['adapt', null])
    expect((await policy({ kind: 'choice', learner: 0 })).advised).toBe(true)
    expectNotAdvised(await policy({ kind: 'choice', learner: 0, trial: 50 }), /another route/)
    expectNotAdvised(await policy({ kind: 'best-fixed' }), /next interval only/)
  })

  test('a tree is, but no other, and links that are no tree are refused', async () => {
    const { tree, verdict } = await stored(logOf(C_IS_BEST), `${FILES} --problem tree`)
    const named = (names) => tree({ kind: 'links', names })
    expect(await named(verdict.pin.choice.links)).toMatchObject({ advised: true })
    expectNotAdvised(await named(['A-E,E-D,B-D,C-D,D-F']), /another tree/, '#')
    await expect(named(['A-B,B-D,A-C,C-D'])).rejects.toThrow('closes a loop')
    await expect(named(['A-B,D-F'])).rejects.toThrow('do not all connect')
  })

  test('a pin with a backup is only with it', async () => {
    const { policy, metrics, verdict } = await stored(logOf(C_IS_BEST), `${ROUTE} --backup link`)
    const both = await policy(picked(BY_C, { backup: verdict.pin.backup.arcs }))
    expect(both).toEqual(await policy(PIN))
    expect([both.advised, both.devices[0].apply.includes('HR-100-D-B')]).toEqual([true, true])
    await expect(policy(picked(BY_C, { backup: BY_C }))).rejects.toThrow('did not find that backup')
    for (const kind of ['pin', 'pair'])
      await expect(metrics({ kind })).rejects.toThrow('metrics cannot set up a backup')
    expectNotAdvised(await metrics(picked(BY_C)), /with the backup A → B → D/)
  })
})

test('a run on an older topology is exported from that one, and is not advised', async () => {
  const { policy, call, upload } = await stored(logOf(C_IS_BEST))
  const before = await policy(PIN)
  // With these metrics, D's node segment alone would do.
  const newer = NETWORK['topology.csv'].replace('A,B,10,1G,eth0,eth0\n', '')
  const topology = await upload('topology.csv', newer)
  const draft = await call('import.read', { networkId: 1, update: true, topology, logs: [] })
  await call('import.commit', { draftId: draft.id, mapping: draft.mapping, settings: {} })
  const after = await policy(PIN)
  expectNotAdvised(after, /topology has been updated since this run/)
  expect(commandsIn(after.devices[0].apply)).toBe(commandsIn(before.devices[0].apply))
  const { text } = await call('export.file', { runId: 1, kind: 'report' })
  expect(text).toMatch(/topology has been updated since this run[^]*Pin /)
})

test('what is no route between the ends, or no single one, is refused', async () => {
  const { policy, metrics } = await stored(logOf(C_IS_BEST))
  for (const [deployed, reason] of [
    [picked([4]), 'do not lead on from C'],
    [picked([...BY_B, ...BY_C]), 'they part from A'],
    [picked([...BY_C, 12]), 'D-F is not on the way'],
    [picked([4, 6, 99]), "is not in the run's topology"],
    [{ kind: 'via', names: ['F'] }, 'no link leads from A to F'],
    [{ kind: 'via', names: ['B', 'A', 'C'] }, 'not one route'],
    [{ kind: 'links', names: ['A-X'] }, 'unknown link'],
    [{ kind: 'timetable' }, 'not a timetable']
  ])
    await expect(policy(deployed)).rejects.toThrow(reason)
  const parts = [BY_B, BY_C].map((arcs) => ({ arcs, share: 0.5 }))
  await expect(metrics({ kind: 'picked', parts })).rejects.toThrow('a split needs an SR-TE policy')
  await expect(metrics({ kind: 'mixture', learner: 0 })).rejects.toThrow('a mixture needs')
})

test('a route by its nodes crosses a broadcast segment unnamed, unless another way joins the two', () => {
  const topology = topologyOf('A-L:1 B-L:1 C-L:1 B-C:1 C-D:1')
  topology.nodes.find(({ id }) => id === 'L').pseudonode = true
  const via = (...names) => routeVia(topology, { problem: 'path', from: 'A', to: 'D' }, names)
  expect([via('C'), via('L', 'C')]).toEqual([
    [0, 5, 8],
    [0, 5, 8]
  ])
  expect(() => via('B', 'C')).toThrow('several ways lead from B to C')
})

test('a link that is failed, drained or down is named', async () => {
  const { policy, under } = await stored(logOf(C_IS_BEST).replace(/15,1\n$/, 'down,1\n'))
  expectNotAdvised(
    await policy(picked(BY_E)),
    /crosses E-D, which the log shows as down at its end/
  )
  const window = { from: Date.UTC(2025, 0, 7), until: Date.UTC(2025, 0, 8) }
  const runId = await under(
    onLink('fail', 'A-C', window),
    onLink('drain', 'B-D'),
    onLink('fail', 'C-D:reverse')
  )
  const byC = await policy(picked(BY_C), {}, runId)
  expectNotAdvised(
    byC,
    /crosses A-C, which the scenario fails from 2025-01-07 00:00 until 2025-01-08/
  )
  expect(byC.objections.filter((one) => one.includes('crosses'))).toHaveLength(1)
  expectNotAdvised(
    await policy(picked(BY_B), {}, runId),
    /crosses B-D, which the scenario drains\./
  )
})

test('a link that its router advertises as a last resort is never chosen, and is named', async () => {
  const links = Papa.parse(NETWORK['topology.csv'], {
    header: true,
    skipEmptyLines: true
  }).data.map((row) => ({
    ...row,
    domain_protocol: 'ospf',
    source_sid: 24_000,
    ...(row.source === 'C' && { metric: 65_535 })
  }))
  const { policy, call, verdict } = await stored(logOf(C_IS_BEST), ROUTE, {
    'topology.csv': Papa.unparse(links)
  })
  expect(verdict.action).toBe('leave')
  expectNotAdvised(
    await policy(picked(BY_C)),
    /crosses C-D, which its router advertises as a last resort/
  )
  expect((await call('run.get', { runId: 1 })).result.warnings.join()).toContain(
    'advertise C-D as a last resort'
  )
})

test("commands are for a scenario's metrics while those last, and say which", async () => {
  const { policy, metrics, under } = await stored(logOf(C_IS_BEST))
  const labelsOf = ({ devices }) => devices[0].apply.match(/1600\d/g)
  const lasting = await under(onLink('metric', 'A-B', { metric: 100 }))
  const made = await policy(picked(BY_C), {}, lasting)
  expect(labelsOf(made)).toEqual(['16004'])
  expect(made.warnings[1]).toMatch(/scenario's metrics.*A-B \(A → B\) at 100/)
  expectNotAdvised(made, /under the scenario "Works"/)
  expect((await metrics(picked(BY_C), {}, lasting)).metrics).toEqual([])

  const past = await under(onLink('metric', 'A-B', { metric: 100, until: Date.UTC(2025, 0, 8) }))
  const after = await policy(picked(BY_C), {}, past)
  expect(labelsOf(after)).toEqual(['16003', '16004'])
  expect(after.warnings[1]).toMatch(/for the imported metrics.*at other times/)
  // A list that counted on the failure would stray when the link came back.
  const failed = await under(onLink('fail', 'A-B'))
  expect(labelsOf(await policy(picked(BY_C), {}, failed))).toEqual(['16003', '16004'])
})

describe('metrics are checked against the demands', () => {
  // Whatever makes A reach D by C takes A's traffic to F along. Links hold 1 Gbit/s.
  const withDemands = (levels, toF: (hour: number) => number) => {
    const rows = Array.from({ length: 48 }, (_, hour) => {
      const time = new Date(Date.UTC(2025, 0, 6, hour)).toISOString()
      return `${time},A,D,100\n${time},A,F,${toF(hour % 24)}\n${time},C,D,400\n`
    })
    const demands = `time,source,target,traffic (Mbit/s)\n${rows.join('')}`
    return stored(logOf(levels), `${ROUTE} --demands demands.csv`, { 'demands.csv': demands })
  }

  test('which may turn down as metrics what is advised as a policy', async () => {
    const { policy, metrics } = await withDemands(C_IS_BEST, (hour) => (hour === 3 ? 450 : 50))
    expect((await policy(PIN)).advised).toBe(true)
    expectNotAdvised(await metrics(PIN), /C-D \(C → D\) goes from 40% to 95%; the limit is 90%/)
  })

  test.each([
    [3, true],
    [22, false]
  ])('in the hours of a slot alone: with a peak at %i h, advised is %s', async (peak, advised) => {
    const { metrics } = await withDemands(BAD_EVENINGS, (hour) => (hour === peak ? 450 : 50))
    const change = await metrics({ kind: 'timetable' })
    expect(change.advised).toBe(advised)
    expect(/3 demands in 10 matrices/.test(change.checks.join())).toBe(advised)
    expect(change.timetable[1].devices[0].apply).not.toContain('not advised')
  })
})

test("a timetable's changes lead from each slot to the next, and back to today's routing", async () => {
  const levels = (hour) =>
    [
      [10, 12, 15],
      [30, 12, 25],
      [30, 30, 15]
    ][Math.floor((hour % 24) / 8)]
  const { policy, metrics } = await stored(logOf(levels))
  const slot = (from) => ({ kind: 'slot', from })
  const whole = await policy({ kind: 'timetable' })
  const [night, day, evening] = whole.timetable
  expect(
    whole.timetable.map(({ from, timeZone, label }) => `${from} ${timeZone} ${label}`)
  ).toEqual(["00:00 UTC return to today's routing", '08:00 UTC A → C → D', '16:00 UTC A → E → D'])
  expect([whole.advised, whole.warnings[0]]).toEqual([
    true,
    expect.stringContaining('schedules nothing')
  ])
  expect(day.devices).toEqual((await policy(slot('08:00'))).devices)
  expect(whole.devices).toEqual(day.devices)
  expect(evening.devices).toEqual((await policy(slot('16:00'), { replace: true })).devices)
  expect(night.devices[0].apply).toBe((await policy(slot('16:00'))).devices[0].rollback)
  expectNotAdvised(await policy(picked(BY_C)), /advises a timetable, and not one route all day/)

  // Each slot's commands, played in turn on a table of costs, leave that slot's metrics and no others.
  const play = (costs: object, script: string) => {
    const after = { ...costs }
    for (const part of script.split('! On ').slice(1))
      for (const [, port, cost] of part.matchAll(/interface (\S+)\n ip ospf cost (\d+)/g))
        after[`${part[0]} ${port}`] = Number(cost)
    return after
  }
  const daily = await metrics({ kind: 'timetable' })
  const changes = daily.timetable.flatMap((one) => one.metrics ?? [])
  const table = (some, when) =>
    Object.fromEntries(some.map((one) => [`${one.device} ${one.interface}`, one[when]]))
  const today = table(changes, 'before')
  let costs = today
  for (const i of [1, 2, 0]) {
    const { devices, metrics: own = [] } = daily.timetable[i]
    expect(own.length > 0).toBe(i > 0)
    costs = play(costs, wholeScript({ devices }, 'frr', 'apply'))
    expect(costs).toEqual({ ...today, ...table(own, 'after') })
    expect(play(costs, wholeScript({ devices }, 'frr', 'rollback'))).toEqual(today)
  }
})

test("a timetable of trees leaves the root's priority alone from one tree to the next", async () => {
  const levels = (hour) =>
    [
      [10, 40, 40],
      [40, 10, 40],
      [40, 40, 10]
    ][Math.floor((hour % 24) / 8)]
  const { tree } = await stored(logOf(levels), `${FILES} --problem tree --root A`)
  const { timetable } = await tree({ kind: 'timetable' }, { platform: 'cisco' })
  const own = timetable.map((slot) => wholeScript(slot, 'cisco', 'rollback') !== '')
  const following = timetable.filter((_, i) => own[i] && own.at(i - 1))
  expect(following.length).toBeGreaterThan(0)
  for (const slot of following) {
    expect(wholeScript(slot, 'cisco', 'apply')).toMatch(/^(?![^]*priority)[^]* cost /)
    expect(wholeScript(slot, 'cisco', 'rollback')).toContain('no spanning-tree vlan 1 priority')
  }
})

test('any text becomes short comment lines, with nothing that a shell or router reads', () => {
  const text = fc.string({ unit: 'binary', maxLength: 400, size: 'max' })
  const words = fc.string({ unit: fc.constantFrom(...'ab ?\n;|`$\\'), maxLength: 400, size: 'max' })
  fc.assert(
    fc.property(fc.oneof(text, words), (given) => {
      const written = comment('junos', given)
      expect(written).toMatch(/^(# [\w .,:/#%()+-]{1,95}\n)*$/)
      expect(written.replace(/[^ab]/g, '')).toBe(given.replace(/[^ab]/g, ''))
    }),
    { seed: 1 }
  )
})
