import { CancelledError, InputError } from '@core/model/errors'
import { generate } from '@core/synthetic/generate'
import { describe, expect, test } from 'vitest'
import { TRIANGLE_FILES, workIn } from '../support/cli'
import { forbidReplaying, startEngine } from '../support/engine'

const TRIANGLE = { topology: TRIANGLE_FILES['topology.csv'], costs: TRIANGLE_FILES['costs.csv'] }
const request = {
  question: { problem: 'path', from: 'A', to: 'C' },
  learners: [{ name: 'auto' }, { name: 'component-hedge' }]
}

function generated(trials: number) {
  const made = generate({ pattern: 'shifting', problem: 'path', nodes: 6, trials, seed: 3 })
  const files = { topology: made.topologyCsv, costs: [...made.costsCsv()].join('') }
  return { files, request: { ...request, question: made.question } }
}

/** Calls a method, and cancels it once `stage` is a third done. */
function cancelMidway(call, method, params, stage: RegExp) {
  const control = new AbortController()
  const onProgress = (now) => stage.test(now.stage) && now.done > 0.3 && control.abort()
  return expect(call(method, params, { signal: control.signal, onProgress })).rejects.toThrow(
    CancelledError
  )
}

describe('a run', () => {
  test('looks the same after the project is closed and opened again', async () => {
    const file = workIn({}).path('one.hedgerow')
    const { engine, call, importText } = await startEngine(file)
    const { files, request } = generated(60)
    const { id: runId } = await call('run.create', { networkId: await importText(files), request })
    const result = await call('run.replay', { runId })
    const views = () =>
      Promise.all([
        call('run.get', { runId }),
        call('run.chart', { runId, kind: 'regret', points: 500 }),
        call('run.chart', { runId, kind: 'trust', points: 500 }),
        call('run.trial', { runId, learner: 0, trial: 41 }),
        call('run.mixture', { runId, learner: 1, trial: 41, limit: 5 }),
        call('run.choices', { runId, learner: 0, offset: 0, limit: 100 }),
        call('run.frontier', { runId })
      ])
    const before = await views()
    await engine.open(null)
    await engine.open(file)
    expect(await views()).toEqual(before)
    expect(before[0]).toMatchObject({ status: 'done', result })
    expect(before[5].choices.reduce((sum, { trials }) => sum + trials, 0)).toBe(60)
  })

  test('shows at any trial, in any order, the weights that it was scored on', async () => {
    const { call, importText } = await startEngine()
    const { files, request } = generated(9000)
    const networkId = await importText(files)
    const undrawn = { ...request, learners: request.learners.slice(1), draws: 'none' }
    const { id: runId } = await call('run.create', { networkId, request: undrawn })
    await call('run.replay', { runId })
    const { lines } = await call('run.chart', { runId, kind: 'cost', points: 9000 })
    for (const trial of [8999, 0, 8191, 8192, 8193, 17]) {
      const { usage, readings } = await call('run.trial', { runId, learner: 0, trial })
      const cost = usage.reduce((sum, share, arc) => (share ? sum + share * readings[arc] : sum), 0)
      expect(cost).toBeCloseTo(lines[0].values[trial], 10)
    }
  })

  test('that was cancelled resumes to the result of one that was not', async () => {
    const { call, importText } = await startEngine()
    const { files, request } = generated(20_000)
    const networkId = await importText(files)
    const [first, second] = [
      await call('run.create', { networkId, request }),
      await call('run.create', { networkId, request })
    ]
    await cancelMidway(call, 'run.replay', { runId: first.id }, /Replaying/)
    expect((await call('run.get', { runId: first.id })).status).toBe('stopped')
    await expect(call('run.frontier', { runId: first.id })).rejects.toThrow(/not finished/)
    expect(await call('run.replay', { runId: first.id })).toEqual(
      await call('run.replay', { runId: second.id })
    )
  })

  test('can be deleted while it runs, and leaves nothing behind', async () => {
    const { call, importText, faults } = await startEngine()
    const { files, request } = generated(5000)
    const networkId = await importText(files)
    const { id } = await call('run.create', { networkId, request })
    const onProgress = () => void call('item.delete', { kind: 'run', id }).catch(() => {})
    await expect(call('run.replay', { runId: id }, { onProgress })).rejects.toThrow(CancelledError)
    expect((await call('network.get', { networkId })).runs).toEqual([])
    expect(faults).toEqual([])
  })

  test('keeps the settings that it was made with', async () => {
    const { call, importText } = await startEngine()
    const networkId = await importText(TRIANGLE)
    const { id: runId } = await call('run.create', { networkId, request })
    await call('network.configure', { networkId, mapping: {}, settings: { interval: 2 } })
    expect((await call('run.replay', { runId })).trials).toBe(4)
    expect((await call('run.get', { runId })).outdated).toBe(true)
    expect((await call('network.quality', { networkId })).trials).toBe(2)
  })
})

describe('a later log', () => {
  test('is appended, and runs continue over it', async () => {
    const file = workIn({}).path('p.hedgerow')
    const { call, importText } = await startEngine(file)
    const rows = Array.from({ length: 40 }, (_, t) => `${t + 1},10,1,2\n`).join('')
    const networkId = await importText({ ...TRIANGLE, costs: `time,A-C,A-B,B-C\n${rows}` })
    const { id: runId } = await call('run.create', { networkId, request })
    await call('run.replay', { runId })
    // The last 12 intervals are replayed, since their readings may come late.
    forbidReplaying(file, runId, 28)
    await importText({ networkId, costs: 'time,B-C,A-B,A-C\n41,2,1,20\n42,2,1,20\n' })
    expect(await call('run.get', { runId })).toMatchObject({
      status: 'done',
      behind: true,
      result: { trials: 40 }
    })
    expect(await call('run.replay', { runId })).toMatchObject({ trials: 42, static: { cost: 440 } })
    expect((await call('run.get', { runId })).status).toBe('done')
  })

  test('that overlaps the stored one gets a warning', async () => {
    const { call, importText } = await startEngine()
    const networkId = await importText(TRIANGLE)
    await importText({ networkId, costs: 'time,A-C\n4,21\n5,20\n' })
    expect((await call('network.get', { networkId })).warnings.join()).toMatch(/overlaps/)
  })

  test.each([
    ['no known link', 'time,X-Y\n9,1\n', /none of its series/],
    ['another clock', 'time,A-C\n2026-01-01 00:00,1\n', /timestamps, but .* steps/]
  ])('with %s is refused', async (_, costs, message) => {
    const { call, importText } = await startEngine()
    const networkId = await importText(TRIANGLE)
    await expect(importText({ networkId, costs })).rejects.toThrow(message)
    expect((await call('network.get', { networkId })).logs).toHaveLength(1)
  })
})

test('a survey that was cancelled resumes to the same ranking', async () => {
  const { call, importText } = await startEngine()
  const { files, request } = generated(1500)
  const networkId = await importText(files)
  const study = { kind: 'pairs', request }
  const [first, second] = [
    await call('study.create', { networkId, study }),
    await call('study.create', { networkId, study })
  ]
  await cancelMidway(call, 'study.replay', { studyId: first.id }, /cases/)
  expect((await call('study.rows', { studyId: first.id })).length).toBeLessThan(30)
  const rows = await call('study.replay', { studyId: first.id })
  expect(rows).toHaveLength(30)
  expect(rows).toEqual(await call('study.replay', { studyId: second.id }))
})

describe('a client', () => {
  test.each([
    ['constructor', {}],
    ['run.get', { runId: 'one' }],
    ['run.get', { runId: 7 }],
    ['project.info', { file: 'topology.csv' }],
    ['import.read', { topology: 99, logs: [] }],
    ['import.read', { logs: [] }],
    ['item.delete', { kind: 'logs', id: 1 }]
  ])('gets a plain refusal for %s with %j', async (method, params) => {
    const { call, faults } = await startEngine()
    await expect(call(method, params)).rejects.toThrow(InputError)
    expect(faults).toEqual([])
  })

  test('cannot upset the engine with a malformed message', async () => {
    const { call, connection, faults } = await startEngine()
    for (const message of [null, 'text', { id: 'x' }]) connection.receive(message)
    expect(faults).toHaveLength(3)
    expect((await call('project.info', {})).networks).toEqual([])
  })

  test('finds names stored as text', async () => {
    const { call, importText } = await startEngine()
    const name = `'); DROP TABLE runs; --`
    const id = await importText(TRIANGLE)
    await call('item.rename', { kind: 'network', id, name })
    expect(await call('network.get', { networkId: id })).toMatchObject({ name, runs: [] })
  })
})
