import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'
import { serve } from '../support/built'
import { socketClient } from '../support/socket-client'

let folder: string
let project: string

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'hedgerow-serve-'))
  project = join(folder, 'core.hedgerow')
})
afterEach(() => rmSync(folder, { recursive: true }))

async function start(...args: string[]) {
  const server = await serve(args)
  onTestFinished(async () => void (await server.stop()))
  return { ...server, client: await socketClient(server.url) }
}

test('work done over the socket is there at the next start, in one file', async () => {
  const first = await start('--project', project)
  const { networkId } = await first.client.call('sample.open', { sample: 'uplinks' })
  const { suggested } = await first.client.call('network.get', { networkId })
  const { id: runId } = await first.client.call('run.create', { networkId, request: suggested })
  await first.client.call('run.replay', { runId })
  const run = await first.client.call('run.get', { runId })
  expect(run).toMatchObject({ status: 'done', times: expect.any(Float64Array) })
  const reader = await start('--project', project)
  expect(reader.errors()).toMatch(/read-only.*open in another program/)
  expect(await reader.client.call('run.get', { runId })).toEqual(run)
  expect(await reader.stop()).toBe(0)
  expect(await first.stop()).toBe(0)
  expect(readdirSync(folder)).toEqual(['core.hedgerow'])

  const second = await start('--project', project)
  expect(await second.client.call('run.get', { runId })).toEqual(run)
})

test('a call that the contract does not allow fails, and the next one works', async () => {
  const { client, errors } = await start()
  await expect(client.call('open', { file: project })).rejects.toThrow('unknown method')
  await expect(client.call('upload.begin', { name: 'a', path: project })).rejects.toThrow('path')
  expect((await client.call('project.info', {})).networks).toEqual([])
  expect(errors()).toContain('Work is not kept')
})

test('a bad port or a foreign file ends it with status 2', async () => {
  await expect(serve(['--port', '70000'])).rejects.toThrow(/status 2.*up to 65535/s)
  writeFileSync(project, 'my notes')
  await expect(serve(['--project', project])).rejects.toThrow(/status 2.*not a Hedgerow project/s)
  expect(readFileSync(project, 'utf8')).toBe('my notes')
})
