import { expect, test } from 'vitest'
import { startEngine } from '../support/engine'

const TOPOLOGY = 'source,target,capacity\nA,B,1G\nB,C,1G\n'
const demandsAt = (...times: (number | string)[]) =>
  `time,source,target,Mbps\n${times.map((time) => `${time},A,C,100\n`).join('')}`

async function start() {
  const { call, upload } = await startEngine()
  const one = async (name, text) => (text ? [{ upload: await upload(name, text) }] : [])
  const read = async ({ topology = TOPOLOGY, demands = '', log = '', networkId = undefined }) =>
    call('import.read', {
      ...(networkId ? { networkId } : { topology: await upload('net.csv', topology) }),
      logs: await one('costs.csv', log),
      demands: await one('demands.csv', demands)
    })
  const commit = async ({ id }) =>
    (await call('import.commit', { draftId: id, mapping: {}, settings: {} })).networkId
  return { call, read, commit, store: async (files) => commit(await read(files)) }
}

test('the same files are a twin, and other demands or none are not', async () => {
  const { read, store } = await start()
  const id = await store({ demands: demandsAt(1, 2) })
  expect(await store({ demands: demandsAt(1, 2) })).toBe(id)
  for (const demands of [demandsAt(1, 3), '']) expect((await read({ demands })).twins).toEqual([])
})

test('a link without capacity, and a log on another clock, are refused in either order', async () => {
  const { read, store } = await start()
  const [demands, log] = [demandsAt('2026-03-13 12:00'), 'time,A-B\n1,5\n2,6\n']
  await expect(read({ demands, topology: `${TOPOLOGY}C,A,\n` })).rejects.toThrow(
    /link C.*A.* has no capacity/
  )
  const clash = 'demands.csv: its times are timestamps, but those of the log costs.csv are steps'
  await expect(read({ log, networkId: await store({ demands }) })).rejects.toThrow(clash)
  const networkId = await store({ log })
  await expect(read({ demands, networkId })).rejects.toThrow(clash)
  expect(await store({ demands: 'source,target,Mbps\nA,C,5', networkId })).toBe(networkId)
})

test('removal waits for the user to know of every analysis, and outdates a draft', async () => {
  const { call, read, commit, store } = await start()
  const networkId = await store({ demands: demandsAt(1, 2) })
  await store({ demands: demandsAt(3), networkId })
  const { id } = await call('analysis.create', { networkId, analysis: { kind: 'load' } })
  await call('analysis.replay', { analysisId: id })
  const draft = await read({ demands: demandsAt(3, 4), networkId })
  const remove = (readBy) => call('network.removeDemands', { networkId, file: 2, readBy })
  await expect(remove([])).rejects.toThrow('nothing was removed')
  await remove([id])
  expect(await call('network.get', { networkId })).toMatchObject({
    demands: { matrices: 2 },
    analyses: [{ id, status: 'stopped', behind: false }]
  })
  await expect(commit(draft)).rejects.toThrow('read them again')
})

test("local times of added demands are read in the network's zone", async () => {
  const { call, read, store } = await start()
  const networkId = await store({})
  await call('network.configure', { networkId, mapping: {}, settings: { timeZone: 'Asia/Tokyo' } })
  const { demands } = await read({ demands: demandsAt('2026-03-13 12:00'), networkId })
  expect(demands.start).toBe(Date.UTC(2026, 2, 13, 3))
})
