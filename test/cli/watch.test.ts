import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { CLI } from '../support/built'
import { TRIANGLE_RUN, workIn } from '../support/cli'

test('watch prints each next, goes on after a kill, and ends with its reader', async () => {
  const { folder, path, hedgerow, json } = workIn()
  mkdirSync(path('logs'))
  const project = '--project logs/net.hedgerow'
  json(`run ${TRIANGLE_RUN} ${project}`)
  function watch() {
    const words = `watch ${project} --poll 20ms logs`.split(' ')
    const child = spawn(process.execPath, [CLI, ...words], { cwd: folder })
    onTestFinished(() => void child.kill('SIGKILL'))
    const heard = { lines: [], errors: '' }
    createInterface(child.stdout).on('line', (line) => heard.lines.push(JSON.parse(line)))
    child.stderr.on('data', (text) => (heard.errors += text))
    return { child, heard, closed: once(child, 'close') }
  }

  writeFileSync(path('logs/bad.csv'), 'nothing of use\n')
  writeFileSync(path('logs/log.csv'), 'time,A-C,A-B,B-C\n4,10,1,2\n5,10,1,2\n6,10,1,2')
  const first = watch()
  await expect.poll(() => first.heard.lines).toMatchObject([{ time: 6, changed: false }])
  expect(first.heard.lines).toEqual([json(`next ${project}`)])
  expect(first.heard.errors).toMatch(/warning: logs.bad.csv is skipped[^]*Added 3 readings/)
  first.child.kill('SIGKILL')
  await first.closed

  appendFileSync(path('logs/log.csv'), '0\n')
  const second = watch()
  await expect.poll(() => second.heard.lines).toMatchObject([{ time: 7 }])
  second.child.stdout.destroy()
  appendFileSync(path('logs/log.csv'), '7,10,1,2\n')
  expect(await second.closed).toEqual([0, null])
  expect(json(`inspect ${project}`).log.readings).toBe(7 * 3)

  const missing = hedgerow(`watch ${project} nowhere`)
  expect([missing.status, missing.stderr]).toEqual([2, 'error: nowhere: no such file or folder\n'])
})
