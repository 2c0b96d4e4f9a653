import { CancelledError } from '@core/model/errors'
import { Client } from '@core/rpc/client'
import { describe, expect, test } from 'vitest'
import { startEngine } from '../support/engine'

const topology = 'source,target\nA,C\nA,B\nB,C\n'
const costs = 'time,probe,A-B,B-C\n1,10,1,2\n2,10,1,2\n'
const mapping = { links: { probe: 'A-C' } }
const request = {
  question: { problem: 'path', from: 'A', to: 'C' },
  learners: [{ name: 'follow' }]
}

async function start() {
  const engine = await startEngine()
  const { call, upload } = engine
  const read = async (more = {}, log = costs) =>
    call('import.read', {
      ...('networkId' in more ? {} : { topology: await upload('net.csv', topology) }),
      logs: log ? [{ upload: await upload('costs.csv', log), options: {} }] : [],
      ...more
    })
  const commit = async (draft, more = {}) =>
    (await call('import.commit', { draftId: draft.id, mapping, settings: {}, ...more })).networkId
  const append = async (networkId, log) => commit(await read({ networkId }, log))
  const get = (networkId) => call('network.get', { networkId })
  async function run(networkId) {
    const { id: runId } = await call('run.create', { networkId, request })
    await call('run.replay', { runId })
    return runId
  }
  return { ...engine, read, commit, append, get, run }
}

describe('the same files again', () => {
  test.each([
    [{ name: 'Lab' }, 'Lab'],
    [{ mapping: {} }, 'net 2'],
    [{ settings: { measure: 'latency' } }, 'net 2']
  ])('with %j make a second network, and leave the first alone', async (details, name) => {
    const { read, commit, get } = await start()
    const first = await commit(await read())
    const before = await get(first)
    const draft = await read()
    expect(draft.twins).toEqual([{ id: first, name: 'net' }])
    expect(await get(await commit(draft, details))).toMatchObject({ name, logs: [{ readings: 6 }] })
    expect(await get(first)).toEqual(before)
  })

  test('with nothing new are stored once', async () => {
    const { read, commit } = await start()
    expect(await commit(await read())).toBe(await commit(await read()))
  })
})

test('no two networks get one name', async () => {
  const { call, read, commit, get } = await start()
  const first = await commit(await read(), { name: 'Continental backbone' })
  const draft = await read({}, 'time,A-B\n1,1\n')
  await expect(commit(draft, { name: ' continental  BACKBONE' })).rejects.toThrow('already')
  const id = await commit(draft, { name: 'Lab' })
  await expect(call('item.rename', { kind: 'network', id: first, name: 'lab' })).rejects.toThrow(
    'already'
  )
  await call('item.rename', { kind: 'network', id, name: 'LAB' })
  const { networkId } = await call('sample.open', { sample: 'backbone' })
  expect((await get(networkId)).name).toBe('Continental backbone 2')
})

describe('a mapping that names an unknown link', () => {
  test.each([
    ['series,link\nprobe,A-C\nnext month,A-Z\n', /^map, line 3: "next month" .* "A-Z"/],
    ['links:\n  probe: A-C\n  next month: A-Z\n', /^map, line 3: "next month" .* "A-Z"/]
  ])('is refused with its line, though no log has the series: %j', async (text, message) => {
    const { read, upload } = await start()
    await expect(read({ mappings: [await upload('map', text)] })).rejects.toThrow(message)
  })

  test('cannot be stored', async () => {
    const { call, read, commit } = await start()
    const bad = { mapping: { links: { later: 'A-Z' } }, settings: {} }
    const draft = await read()
    await expect(commit(draft, bad)).rejects.toThrow('unknown link')
    const networkId = await commit(draft)
    await expect(call('network.configure', { networkId, ...bad })).rejects.toThrow('unknown link')
  })
})

test('a review names mapped series that no log has, and directions that are assumed', async () => {
  const { call, read } = await start()
  const draft = await read({}, 'time,device,interface,cost\n1,Q,eth0,5\n')
  const [{ name }] = draft.logs[0].series
  const links = { [name]: 'A-B', prboe: 'A-C' }
  const { warnings } = await call('import.review', {
    draftId: draft.id,
    mapping: { links },
    settings: {}
  })
  expect(warnings).toEqual([expect.stringContaining('prboe'), expect.stringContaining('assumed')])
})

describe('an unfinished import', () => {
  test("is not touched by another client's", async () => {
    const { engine, read, commit, get } = await start()
    const other = new Client()
    const connection = engine.connect((reply) => other.receive(reply))
    other.connect(connection.receive)
    const mine = await read()
    const { upload } = await other.call('upload.begin', { name: 'other.csv' })
    await other.call('upload.append', { upload, bytes: new TextEncoder().encode(topology) })
    await other.call('import.read', { topology: upload, logs: [] })
    await other.call('import.discard', {})
    connection.close()
    expect((await get(await commit(mine))).logs).toHaveLength(1)
  })

  test.each(['before', 'during'])('says that its network was deleted %s it', async (when) => {
    const { call, read, commit, faults } = await start()
    const long = `time,A-B\n${Array.from({ length: 200_000 }, (_, t) => `${t},1\n`).join('')}`
    const id = await commit(await read({}, long))
    const draft = await read({ networkId: id }, 'time,A-B\n200000,1\n')
    let deleted
    const remove = () => (deleted ??= call('item.delete', { kind: 'network', id }))
    if (when === 'before') await remove()
    const method = when === 'before' ? 'import.commit' : 'import.review'
    await expect(
      call(method, { draftId: draft.id, mapping, settings: {} }, { onProgress: remove })
    ).rejects.toThrow('the network "net" has been deleted')
    expect(faults).toEqual([])
  })
})

test('a node table reaches a stored network and the export of its finished run', async () => {
  const { read, commit, upload, get, run, call } = await start()
  const networkId = await commit(await read())
  const runId = await run(networkId)
  const nodes = await upload('nodes.csv', 'id,loopback,sid\nA,192.0.2.1,16001\nB,,16002\n')
  const draft = await read({ networkId, nodes }, '')
  expect(draft.nodeChanges).toBe('The node table adds 1 loopback, 2 SIDs.')
  await commit(draft)
  expect((await get(networkId)).runs).toMatchObject([{ status: 'done', outdated: false }])
  expect((await call('run.get', { runId })).topology.nodes[0].sid).toBe(16001)
})

describe('removing a log', () => {
  const wrong = 'time,probe\n2,1000\n3,1000\n'
  const later = 'time,probe,A-B,B-C\n3,20,1,2\n'
  const remove = (call, { id: networkId, logs }, i) =>
    call('network.removeLog', { networkId, log: logs[i].id, readBy: logs[i].readBy })

  test('gives the results of a network that never had it', async () => {
    const { call, read, commit, append, get, run } = await start()
    const networkId = await commit(await read())
    const early = await run(networkId)
    await append(networkId, wrong)
    await append(networkId, later)
    const late = await run(networkId)
    const study = { kind: 'failures', request }
    const { id: studyId } = await call('study.create', { networkId, study })
    await call('study.replay', { studyId })
    await remove(call, await get(networkId), 1)

    const after = await get(networkId)
    expect(after.warnings).toEqual([])
    expect(after.studies).toMatchObject([{ status: 'stopped', finishedCases: 0 }])
    expect((await call('run.get', { runId: early })).result.static.cost).toBe(20)
    expect((await call('run.get', { runId: late })).result).toBeNull()
    const clean = await append(await commit(await read(), { name: 'clean' }), later)
    const result = await call('run.replay', { runId: late })
    expect(result.static.cost).toBe(40)
    expect(result).toEqual(await call('run.replay', { runId: await run(clean) }))
  })

  test('that is the last deletes only the work that the caller knows of', async () => {
    const { call, read, commit, append, get, run } = await start()
    const networkId = await commit(await read())
    const seen = await get(networkId)
    await run(networkId)
    await expect(remove(call, seen, 0)).rejects.toThrow('nothing was removed')
    await remove(call, await get(networkId), 0)
    expect(await get(networkId)).toMatchObject({ logs: [], runs: [], clock: null, mapping })
    await append(networkId, costs)
    expect((await get(networkId)).logs).toHaveLength(1)
  })

  test('is refused while a run cannot do without it', async () => {
    const { call, read, commit, append, get, run } = await start()
    const networkId = await commit(await read())
    await append(networkId, later)
    const edits = [{ action: 'fail', target: { kind: 'link', id: 'A-B' }, from: 3 }]
    await run(networkId)
    await call('run.create', { networkId, request, scenario: { name: 'Cut', edits } })
    const before = await get(networkId)
    await expect(remove(call, before, 1)).rejects.toThrow(/^run 2, .* cannot do without/)
    expect(await get(networkId)).toEqual(before)
  })

  test('stops a replay that reads it, and leaves none of its trials', async () => {
    const { call, read, commit, append, get, faults } = await start()
    const networkId = await commit(await read())
    const rows = Array.from({ length: 60_000 }, (_, t) => `${t + 3},1000,1,2\n`)
    await append(networkId, `time,probe,A-B,B-C\n${rows.join('')}`)
    const { id: runId } = await call('run.create', { networkId, request })
    const seen = await get(networkId)
    let removed
    const onProgress = () => (removed ??= remove(call, seen, 1))
    // Whichever of the two ends first, the run must come out the same.
    await call('run.replay', { runId }, { onProgress }).catch((error) =>
      expect(error).toBeInstanceOf(CancelledError)
    )
    await removed
    expect(await call('run.replay', { runId })).toMatchObject({ trials: 2, static: { cost: 20 } })
    expect(faults).toEqual([])
  })

  test('ends an import that was read against it', async () => {
    const { call, read, commit, get } = await start()
    const networkId = await commit(await read())
    const draft = await read({ networkId }, later)
    await remove(call, await get(networkId), 0)
    await expect(commit(draft)).rejects.toThrow('read them again')
  })
})
