import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Client } from '@core/rpc/client'
import { describe, expect, onTestFinished, test } from 'vitest'
import { startEngine } from '../support/engine'

const TOPOLOGY = 'source,target,metric\nA,C,1\nA,B,1\nB,C,1\n'
const logOf = (steps: number, readings = '20,50,60') =>
  `time,A-C,A-B,B-C\n${Array.from({ length: steps }, (_, i) => `${i},${readings}\n`).join('')}`
const request = {
  question: { problem: 'path', from: 'A', to: 'C' },
  learners: [{ name: 'follow' }]
} as const
const fail = (id: string) => ({ action: 'fail', target: { kind: 'link', id } }) as const

/** On a file, since only there are the readings verified as they are read. */
async function withNetwork(steps = 8) {
  const folder = mkdtempSync(join(tmpdir(), 'hedgerow-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const started = await startEngine(join(folder, 'work.hedgerow'))
  const networkId = await started.importText({ topology: TOPOLOGY, costs: logOf(steps) })
  const network = () => started.call('network.get', { networkId })
  return { ...started, networkId, network }
}

function anotherClient(engine) {
  const events = []
  const client = new Client((event) => events.push(event))
  const connection = engine.connect((reply) => client.receive(structuredClone(reply)))
  client.connect(connection.receive)
  return { call: client.call.bind(client), close: connection.close, events }
}

describe('work that belongs to the engine', () => {
  test('outlives its client, runs once however often it is started, and is seen by others', async () => {
    const { engine, call, networkId, network, faults } = await withNetwork()
    const { id } = await call('run.create', { networkId, request })
    const [leaver, watcher] = [anotherClient(engine), anotherClient(engine)]
    await Promise.all([1, 2].map(() => leaver.call('work.start', { kind: 'run', id })))
    leaver.close()
    expect((await watcher.call('work.list', {})).running).toMatchObject([{ kind: 'run', id }])
    await expect.poll(async () => (await network()).runs[0].status).toBe('done')
    const activity = watcher.events.filter(({ event }) => event === 'activity')
    expect(activity.at(-1)).toEqual({ event: 'activity', running: [], failed: [] })
    expect(faults).toEqual([])
  })

  test('is stopped by any client, and resumed', async () => {
    const { engine, call, networkId, network } = await withNetwork()
    const { id } = await call('study.create', { networkId, study: { kind: 'failures', request } })
    await call('work.start', { kind: 'study', id })
    await anotherClient(engine).call('work.stop', { kind: 'study', id })
    await expect.poll(async () => (await network()).studies[0].status).toBe('stopped')
    await call('work.start', { kind: 'study', id })
    await expect.poll(async () => (await network()).studies[0].status).toBe('done')
  })
})

describe('deleting what is in use', () => {
  const settings = { hold: 3 }
  const uses = {
    'run.create': (networkId) => ({ networkId, request, reading: { mapping: {}, settings } }),
    'study.create': (networkId) => ({
      networkId,
      study: { kind: 'failures', request },
      reading: { mapping: {}, settings }
    }),
    'network.configure': (networkId) => ({ networkId, mapping: {}, settings })
  }

  test.for(Object.keys(uses))('%s that was asked first ends before a deletion', async (method) => {
    const { call, networkId, faults } = await withNetwork()
    const outcome = call(method, uses[method](networkId))
    await call('item.delete', { kind: 'network', id: networkId })
    await expect(outcome).resolves.toBeDefined()
    expect((await call('project.info', {})).networks).toEqual([])
    expect(faults).toEqual([])
  })

  test('a read whose network goes under it says so', async () => {
    const { call, networkId, faults } = await withNetwork()
    const asked = { networkId, mapping: {}, settings }
    const outcome = call('network.review', asked).catch((error) => error.message)
    await call('item.delete', { kind: 'network', id: networkId })
    expect(await outcome).toBe('the project has no network 1')
    expect(faults).toEqual([])
  })

  test.for(['run', 'study'])('no log is removed under a %s that was just made', async (kind) => {
    const { call, networkId, network } = await withNetwork()
    const [{ id: log }] = (await network()).logs
    const asked = kind === 'run' ? { request } : { study: { kind: 'failures', request } }
    const made = call(`${kind}.create`, { networkId, ...asked })
    const removal = call('network.removeLog', { networkId, log, readBy: [] })
    await expect(removal).rejects.toThrow(/changed since they were listed/)
    expect((await network()).logs[0].readBy).toEqual([{ kind, id: (await made).id }])
  })

  test('a run that is deleted while it is being opened says so', async () => {
    const { call, networkId, faults } = await withNetwork()
    const { id } = await call('run.create', { networkId, request })
    await call('run.replay', { runId: id })
    await call('network.configure', { networkId, mapping: {}, settings })
    const chart = { runId: id, kind: 'cost', points: 10 }
    const outcome = call('run.chart', chart).catch((error) => error.message)
    await call('item.delete', { kind: 'run', id })
    expect(await outcome).toBe('the project has no run 1')
    expect(faults).toEqual([])
  })

  test.for(['network', 'run'])('deleting the %s ends a replay with no failure', async (kind) => {
    const { call, networkId, faults } = await withNetwork()
    const { id } = await call('run.create', { networkId, request })
    await call('work.start', { kind: 'run', id })
    await call('item.delete', { kind, id: kind === 'run' ? id : networkId })
    await expect.poll(() => call('work.list', {})).toEqual({ running: [], failed: [] })
    expect(faults).toEqual([])
  })

  test('a run goes on when its scenario is deleted', async () => {
    const { call, networkId, network } = await withNetwork()
    const scenario = { name: 'Cut', edits: [fail('A-C')] }
    const { id: scenarioId } = await call('scenario.save', { networkId, scenario })
    const { id } = await call('run.create', { networkId, request, scenario, scenarioId })
    await call('work.start', { kind: 'run', id })
    await call('item.delete', { kind: 'scenario', id: scenarioId })
    await expect.poll(async () => (await network()).runs[0].status).toBe('done')
    const [run] = (await network()).runs
    expect([run.scenario, run.scenarioId]).toEqual([scenario, scenarioId])
  })

  test('an import of the same logs, which shares their table, is not harmed', async () => {
    const { call, upload, networkId } = await withNetwork()
    const { id: draftId } = await call('import.read', {
      topology: await upload('topology.csv', TOPOLOGY),
      logs: [{ upload: await upload('costs.csv', logOf(8)), options: {} }]
    })
    const doomed = call('network.review', { networkId, mapping: {}, settings }).catch(
      ({ message }) => message
    )
    const spared = call('import.review', { draftId, mapping: {}, settings })
    await call('item.delete', { kind: 'network', id: networkId })
    expect(await doomed).toMatch(/has no network/)
    expect((await spared).quality.period.end).toBe(7)
  })
})

describe('a stored study', () => {
  const study = { kind: 'failures', request, from: 2, until: 6 } as const

  async function sweep(settings) {
    const started = await withNetwork()
    const { call, networkId } = started
    await call('network.configure', { networkId, mapping: {}, settings })
    const { id: studyId } = await call('study.create', { networkId, study })
    const rows = await call('study.replay', { studyId })
    return { ...started, studyId, row: rows.find(({ label }) => label === 'link A-C') }
  }

  // Without A-C, which reads 20, the route reads 50 and 60.
  test.for([
    ['latency', 110],
    ['utilisation', 60],
    ['loss', 80]
  ])(
    'of %s agrees with the run opened from it, under any later settings',
    async ([measure, after]) => {
      const { call, networkId, studyId, row } = await sweep({ measure, fraction: 'percent' })
      expect(row.impact).toBeCloseTo(after / 20 - 1, 5)

      await call('network.configure', { networkId, mapping: {}, settings: { unit: 'hops' } })
      const asked = { networkId, request: row.request, readAs: { kind: 'study', id: studyId } }
      const baseline = await call('run.create', asked)
      const other = await call('run.create', { ...asked, scenario: row.scenario })
      for (const { id } of [baseline, other]) await call('run.replay', { runId: id })
      const { rows } = await call('run.compare', { baseline: baseline.id, other: other.id })
      const [today, learner] = ['static', 'learner:0'].map((name) =>
        rows.find(({ key }) => key === name)
      )
      expect([today.before, today.after]).toEqual([row.staticCostBefore, row.staticCost])
      expect(learner.after).toBeCloseTo(row.learnerCost, 9)
      expect(other.readingKey).toBe((await call('study.get', { studyId })).readingKey)
    }
  )

  test('keeps its unit and tells its window', async () => {
    const { call, networkId, studyId } = await sweep({ unit: 'ms' })
    await call('network.configure', { networkId, mapping: {}, settings: { unit: 's' } })
    expect(await call('study.get', { studyId })).toMatchObject({
      outdated: true,
      period: { unit: 'ms' },
      window: { from: 2, until: 6 }
    })
  })
})

describe('changing a scenario edit by edit', () => {
  async function withScenario(name: string, edits) {
    const { call, networkId, network } = await withNetwork()
    const { id: scenarioId } = await call('scenario.save', { networkId, scenario: { name, edits } })
    return async (change) => {
      await call('edits.splice', { networkId, scenarioId, ...change })
      return (await network()).scenarios[0]
    }
  }

  test('an automatic name follows the edits', async () => {
    const splice = await withScenario('Fail link A-B', [fail('A-B')])
    const nameAfter = async (change) => (await splice(change)).name
    expect(await nameAfter({ add: [fail('B-C')] })).toBe('Fail link A-B, fail link B-C')
    expect(await nameAfter({ remove: fail('A-B') })).toBe('Fail link B-C')
    expect(await nameAfter({ remove: fail('B-C'), add: [fail('A-C')] })).toBe('Fail link A-C')
    expect(await nameAfter({ remove: fail('A-C') })).toBe('No edits')
    expect(await nameAfter({ add: [fail('A-B')] })).toBe('Fail link A-B')
  })

  test.for([
    ['Works on Friday', 'Works on Friday'],
    ['Fail link A-B', 'Fail link B-C'],
    ['Copy of Fail link A-B, fail link B-C', 'Fail link B-C']
  ])('"%s" becomes "%s" without its first edit', async ([before, after]) => {
    const splice = await withScenario(before, [fail('A-B'), fail('B-C')])
    expect((await splice({ at: 0, remove: fail('A-B') })).name).toBe(after)
  })

  test('a removal from an old view of the list takes the edit that was meant, or none', async () => {
    const splice = await withScenario('Works', ['A-B', 'B-C', 'A-C'].map(fail))
    await splice({ at: 0, remove: fail('A-B') })
    await expect(splice({ at: 0, remove: fail('A-B') })).rejects.toThrow(/changed or removed/)
    expect((await splice({ at: 1, remove: fail('B-C') })).edits).toEqual([fail('A-C')])
  })

  test('a new link stays while another edit uses it', async () => {
    const link = { action: 'add-link', id: 'new', source: 'A', target: 'C', cost: 1 }
    const splice = await withScenario('Works', [link, fail('new')])
    await expect(splice({ remove: link })).rejects.toThrow(/another edit uses the link/)
  })
})
