import { expect, test } from 'vitest'
import { startEngine } from '../support/engine'
import { sending, SHARED_LINK } from '../support/shared-link'

const request = {
  question: { problem: 'path', from: 'A', to: 'T' },
  learners: [{ name: 'follow' }]
}

async function sharedLink() {
  const engine = await startEngine()
  const { call, upload, importText } = engine
  const networkId = await importText(SHARED_LINK)
  async function addDemands(gigabits) {
    const demands = [{ upload: await upload('demands.csv', sending(gigabits)) }]
    const draft = await call('import.read', { networkId, logs: [], demands })
    await call('import.commit', { draftId: draft.id, mapping: {}, settings: {} })
  }
  return { ...engine, networkId, addDemands }
}

test('a stored run is judged again when demands come and go', async () => {
  const { call, networkId, addDemands } = await sharedLink()
  const { id: runId } = await call('run.create', { networkId, request })
  const first = await call('run.replay', { runId })
  expect(first.verdict).toMatchObject({ action: 'pin', capacity: { against: null } })

  await addDemands(12)
  expect(await call('run.get', { runId })).toMatchObject({ behind: true, demandsChanged: true })
  expect((await call('run.next', { runId })).warnings.join()).toContain('demands have changed')
  const { advice } = await call('network.catchUp', { networkId })
  expect(advice[0].verdict).toMatchObject({ action: 'leave', capacity: { against: 'demands' } })
  const { behind, result } = await call('run.get', { runId })
  expect([behind, result.learners]).toEqual([false, first.learners])

  const { demands } = await call('network.get', { networkId })
  await call('network.removeDemands', { networkId, file: demands.files[0].id, readBy: [] })
  expect(await call('run.replay', { runId })).toEqual(first)
})

test('a survey turns down the pin that does not fit with the one above, and so says its run', async () => {
  const { call, networkId, addDemands } = await sharedLink()
  const pairs = ['B', 'A'].map((from) => [from, 'T'])
  const study = { kind: 'pairs', request, pairs }
  const { id: studyId } = await call('study.create', { networkId, study })
  const actions = (rows) => rows.map(({ action }) => action)
  expect(actions(await call('study.replay', { studyId }))).toEqual(['pin', 'pin'])

  await addDemands(6)
  expect(await call('study.get', { studyId })).toMatchObject({ behind: true })
  const rows = await call('study.replay', { studyId })
  expect(rows).toMatchObject([
    { label: 'A → T', action: 'pin', candidate: { links: ['A-M', 'M-T'] } },
    {
      action: 'leave',
      stoppedBy: 'capacity',
      note: expect.stringContaining('M-T from 60% to 120%')
    }
  ])
  expect(await call('study.replay', { studyId })).toEqual(rows)
  const { id: runId } = await call('run.create', { networkId, request: rows[1].request })
  const { verdict } = await call('run.replay', { runId })
  expect(verdict.headline).toContain(`does not advise it. ${rows[1].note}`)
})

test('a survey with demands advises nothing until it is finished', async () => {
  const { call, networkId, addDemands } = await sharedLink()
  await addDemands(6)
  const study = { kind: 'pairs', request, pairs: ['B', 'A'].map((from) => [from, 'T']) }
  const { id: studyId } = await call('study.create', { networkId, study })
  const control = new AbortController()
  const onProgress = ({ stage }) => stage.includes('together') && control.abort()
  await call('study.replay', { studyId }, { signal: control.signal, onProgress }).catch(() => {})
  expect(await call('study.rows', { studyId })).toMatchObject([{ action: 'leave', pending: true }])
  expect(await call('study.replay', { studyId })).toMatchObject([
    { label: 'A → T', action: 'pin' },
    { crowdedOut: true }
  ])
})

test("each failure of a sweep has the load of its own run's comparison", async () => {
  const { call, networkId, addDemands } = await sharedLink()
  await addDemands(6)
  const study = { kind: 'failures', request, from: 10, until: 20 }
  const { id: studyId } = await call('study.create', { networkId, study })
  const rows = await call('study.replay', { studyId })
  const failing = (label) => rows.find((row) => row.label === label)
  expect(failing('node T').load).toMatchObject({ worstPeak: 0, cutOffTraffic: 12e9 })
  const { load, scenario } = failing('link B-T')
  expect(load).toMatchObject({ worstPeak: 0.6, busiestLink: 'M-T', before: { worstPeak: 0.06 } })
  const ids = []
  for (const under of [undefined, scenario]) {
    ids.push((await call('run.create', { networkId, request, scenario: under })).id)
    await call('run.replay', { runId: ids.at(-1) })
  }
  expect((await call('run.compare', { baseline: ids[0], other: ids[1] })).load).toEqual(load)
})
