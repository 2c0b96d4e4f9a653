import { CancelledError } from '@core/model/errors'
import { WriteBatch, WriteQueue } from '@main/engine/write-queue'
import { ProjectFile } from '@main/store/project-file'
import { expect, onTestFinished, test } from 'vitest'
import { workIn } from '../support/cli'
import { startEngine } from '../support/engine'

function startQueue() {
  const project = new ProjectFile(null)
  onTestFinished(() => project.close())
  project.db.exec('CREATE TABLE notes (note)')
  return {
    queue: new WriteQueue(project),
    note: (text: string) => void project.db.prepare('INSERT INTO notes VALUES (?)').run(text),
    notes: () => project.db.prepare('SELECT note FROM notes').pluck().all()
  }
}

test('a write that waits for its turn is dropped if its replay is stopped meanwhile', async () => {
  const { queue, note, notes } = startQueue()
  const replay = new AbortController()
  void queue.inTurn(() => replay.abort())
  await expect(queue.commit(replay.signal, () => note('late'))).rejects.toThrow(CancelledError)
  expect(notes()).toEqual([])
})

test('after a failed commit, a replay stores nothing more, and others go on', async () => {
  const { queue, note, notes } = startQueue()
  const batch = new WriteBatch(queue, new AbortController().signal)
  batch.add(1, () => note('first'))
  batch.add(1e6, () => expect.fail('the disk is full'))
  batch.add(1e6, () => note('after the gap'))
  await expect(batch.commit()).rejects.toThrow('the disk is full')
  expect(() => batch.add(1, () => note('more'))).toThrow('the disk is full')
  await queue.inTurn(() => note('other'))
  expect(notes()).toEqual(['other'])
})

test('changes are made in order, also if the project is closed at once, and reads do not wait', async () => {
  const file = workIn({}).path('p.hedgerow')
  const { call, engine } = await startEngine(file)
  const changes = [
    call('sample.open', { sample: 'uplinks' }),
    call('item.rename', { kind: 'network', id: 1, name: 'Second' }),
    call('item.rename', { kind: 'network', id: 1, name: 'Last' })
  ]
  expect((await call('project.info', {})).networks).toEqual([])
  await engine.close()
  await Promise.all(changes)
  const reopened = await startEngine(file)
  expect((await reopened.call('project.info', {})).networks).toMatchObject([{ name: 'Last' }])
})

test('a rename and an import are stored while a run is being replayed', async () => {
  const { call, importText } = await startEngine()
  const rows = Array.from({ length: 50_000 }, (_, t) => `${t},${t % 7},${t % 5}\n`)
  const networkId = await importText({ costs: `time,A-B,B-C\n${rows.join('')}` })
  const request = { question: { problem: 'experts' }, learners: [{ name: 'squint' }] }
  const { id } = await call('run.create', { networkId, request })
  await call('work.start', { kind: 'run', id })
  await call('item.rename', { kind: 'run', id, name: 'Renamed' })
  await importText({ costs: 'time,X-Y\n1,1\n' })
  const { runs } = await call('network.get', { networkId })
  expect(runs).toMatchObject([{ name: 'Renamed', status: 'running' }])
})
