import { execFileSync, spawn } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { CLI, served } from '../../support/built'
import { socketClient } from '../../support/socket-client'

const START = join(CLI, '../../desktop/start.cjs')
let folder: string

beforeAll(() => void execFileSync('npm', ['run', 'prestart']))
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'hedgerow-start-'))))
afterEach(() => rmSync(folder, { recursive: true }))

const withDisplay = (DISPLAY: string) => ({
  env: {
    ...process.env,
    DISPLAY,
    WAYLAND_DISPLAY: '',
    XDG_DATA_HOME: folder,
    // Electron is looked for in this folder, and never downloaded.
    ELECTRON_OVERRIDE_DIST_PATH: folder
  }
})

test('npm start hands the checkout and a project to an Electron that works', () => {
  writeFileSync(join(folder, 'electron'), '#!/bin/sh\necho "$@"\n', { mode: 0o755 })
  const printed = execFileSync(process.execPath, [START, 'core.hedgerow'], withDisplay(':0'))
  const asRoot = process.getuid() === 0 ? ' --no-sandbox' : ''
  expect(String(printed)).toBe(`.${asRoot} core.hedgerow\n`)
})

test.each([
  ['There is no display', ''],
  ['Electron is not available', ':0']
])('npm start serves a lasting project instead: %s', async (obstacle, display) => {
  const server = await served(spawn(process.execPath, [START], withDisplay(display)))
  onTestFinished(async () => void (await server.stop()))
  const client = await socketClient(server.url)
  expect((await client.call('project.info', {})).name).toContain('My project')
  expect(server.errors().split('\n')[0]).toContain(obstacle)
  expect(server.errors()).toContain(join(folder, 'hedgerow/My project.hedgerow'))
  expect(await server.stop()).toBe(0)
})
