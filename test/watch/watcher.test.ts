import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { Client } from '@core/rpc/client'
import { expect, test } from 'vitest'
import { workIn } from '../support/cli'
import { startEngine } from '../support/engine'

const HEADER = 'time,A-C,A-B,B-C\n'
/** Today's route is the direct link. The detour by B costs 10. */
const rows = (from, to, direct) =>
  Array.from({ length: to - from }, (_, i) => `${from + i},${direct},5,5\n`).join('')

async function watching({ run = true } = {}) {
  const { path } = workIn({})
  const { engine, call, importText, faults } = await startEngine()
  const networkId = await importText({
    topology: 'source,target\nA,C\nA,B\nB,C\n',
    costs: HEADER + rows(0, 20, 9)
  })
  const request = {
    question: { problem: 'path', from: 'A', to: 'C' },
    learners: [{ name: 'follow' }]
  }
  const runId = run && (await call('run.create', { networkId, request })).id
  if (run) await call('run.replay', { runId })
  const [events, rounds] = [[], []]
  const page = new Client((event) => events.push(event))
  engine.connect((reply) => page.receive(reply))
  mkdirSync(path('logs'))
  const order = { networkId, folder: path('logs'), poll: 5 }
  const start = () => engine.watch(order, { onCaughtUp: (round) => rounds.push(round) })
  async function add(text) {
    const before = rounds.length
    appendFileSync(path('logs/log.csv'), text)
    await expect.poll(() => rounds.length).toBe(before + 1)
    return rounds.at(-1)
  }
  const changes = () => events.flatMap((event) => event.changes ?? [])
  const status = async () => (await call('watch.list', {}))[0]
  return { engine, call, path, networkId, runId, start, add, rounds, changes, status, faults }
}

test('clients hear of advice when it changes, and not of each new reading', async () => {
  const { call, runId, start, add, changes, faults } = await watching()
  void start()
  const { added, advice } = await add(HEADER + rows(15, 22, 9))
  expect([added, advice]).toEqual([6, [await call('run.next', { runId })]])
  expect(changes()).toEqual([])
  await add(rows(22, 400, 50))
  expect(changes()).toMatchObject([{ runId, advice: expect.stringContaining('A → B → C') }])
  await add(rows(400, 401, 50))
  expect(changes()).toHaveLength(1)
  expect(faults).toEqual([])
})

test('the files of one poll are stored before the runs catch up, and studies wait', async () => {
  const { call, path, networkId, start, rounds } = await watching()
  const request = {
    question: { problem: 'path', from: 'A', to: 'C' },
    learners: [{ name: 'follow' }]
  }
  const study = await call('study.create', { networkId, study: { kind: 'failures', request } })
  await call('study.replay', { studyId: study.id })
  for (const i of [20, 21, 22]) writeFileSync(path(`logs/${i}.csv`), HEADER + rows(i, i + 1, 9))
  void start()
  await expect.poll(() => rounds).toMatchObject([{ added: 9, advice: [{ time: 23 }] }])
  const { runs, studies } = await call('network.get', { networkId })
  expect([runs[0].behind, studies[0].behind]).toEqual([false, true])
})

test('a watch catches up with readings that an earlier one stored before it was killed', async () => {
  const { engine, call, path, networkId, start, rounds } = await watching()
  writeFileSync(path('logs/log.csv'), HEADER + rows(20, 22, 9))
  await call('import.append', { networkId, logs: [{ upload: engine.offer(path('logs/log.csv')) }] })
  void start()
  await expect.poll(() => rounds).toMatchObject([{ added: 0, advice: [{ time: 22 }] }])
})

test('the status follows the folder, and needs no run', async () => {
  const { path, start, add, status } = await watching({ run: false })
  void start()
  writeFileSync(path('logs/other.csv'), 'time,X-Y\n1,1\n')
  expect(await add(HEADER + rows(20, 21, 9))).toMatchObject({ added: 3, advice: [] })
  await expect.poll(status).toMatchObject({
    files: 2,
    lastReadings: { count: 3 },
    troubles: [{ file: 'other.csv', kind: 'skipped', cause: expect.stringContaining('X-Y') }]
  })
  renameSync(path('logs'), path('away'))
  await expect.poll(status).toMatchObject({ obstacle: expect.stringContaining('no such') })
  renameSync(path('away'), path('logs'))
  await expect.poll(status).toMatchObject({ obstacle: null })
})

test('a watch ends when it is stopped or replaced, and with its network or project', async () => {
  const { call, networkId, start, status, faults } = await watching({ run: false })
  const replaced = start()
  const stopped = start()
  await replaced
  expect(await status()).toMatchObject({ networkId })
  await Promise.all([stopped, call('watch.stop', { networkId })])
  expect(await status()).toBeUndefined()
  await Promise.all([start(), call('item.delete', { kind: 'network', id: networkId })])
  expect([await status(), faults]).toEqual([undefined, []])
  expect(start).toThrow(/network/)

  const other = await watching({ run: false })
  await Promise.all([other.start(), other.engine.open(null)])
  expect([await other.status(), other.faults]).toEqual([undefined, []])
})
