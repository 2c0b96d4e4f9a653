import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CancelledError } from '@core/model/errors'
import { Pool } from '@main/engine/pool'
import { expect, onTestFinished, test } from 'vitest'

/** Stands in for the built worker, with tasks that the real one cannot be made to do. */
const WORKER = `module.exports = ({ task, input, cancelled, port }) => {
  if (task === 'crash') process.exit(1)
  for (let part = 0; part < input; part++) port.postMessage({ part })
  while (task === 'spin' && !Atomics.load(cancelled, 0)) Atomics.wait(cancelled, 0, 0, 5)
  port.postMessage({ result: require('node:worker_threads').threadId })
}`

function poolOf(source = WORKER) {
  const folder = mkdtempSync(join(tmpdir(), 'hedgerow-pool-'))
  writeFileSync(join(folder, 'worker.cjs'), source)
  const pool = new Pool(join(folder, 'worker.cjs'), 1)
  onTestFinished(() => pool.close().then(() => rmSync(folder, { recursive: true })))
  return (task: string, parts = 0, options = {}) =>
    pool.run(task as never, parts as never, { signal: new AbortController().signal, ...options })
}

test('every part is heard, in order, before the result', async () => {
  const heard: number[] = []
  await poolOf()('count', 2000, { onPart: (part) => heard.push(part) })
  expect(heard).toEqual([...Array(2000).keys()])
})

test('an urgent task passes a long one, whose cancel frees its thread', async () => {
  const run = poolOf()
  const thread = await run('count')
  const control = new AbortController()
  const long = run('spin', 0, { signal: control.signal })
  const waiting = run('count')
  expect(await run('count', 0, { urgent: true })).not.toBe(thread)
  control.abort()
  await expect(long).rejects.toThrow(CancelledError)
  expect(await waiting).toBe(thread)
})

test('a crash fails its own task, and those that wait go on', async () => {
  const run = poolOf()
  const outcomes = await Promise.allSettled([run('crash'), run('count'), run('count')])
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'fulfilled'])
})

test('if no thread can start, every task fails', async () => {
  const run = poolOf('throw new Error("damaged")')
  const tasks = [run('count'), run('count'), run('count')]
  await Promise.all(tasks.map((task) => expect(task).rejects.toThrow('damaged')))
})
