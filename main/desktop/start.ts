// `npm start`: the desktop app where it can run, and otherwise the same page on loopback.
import { spawn, spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { FIRST_PROJECT, projectIn } from './project-names'

const DOWNLOAD_MILLISECONDS = 300_000
const ELECTRON = require.resolve('electron/cli.js')

/** Chromium does not start its sandbox as root. */
const SWITCHES = process.getuid?.() === 0 ? ['--no-sandbox'] : []

function whyNoDesktop(): string | null {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return 'There is no display'
  // The first run downloads Electron. It also finds out about missing system libraries.
  const trial = spawnSync(process.execPath, [ELECTRON, ...SWITCHES, '--version'], {
    stdio: 'ignore',
    timeout: DOWNLOAD_MILLISECONDS
  })
  return trial.status === 0 ? null : 'Electron is not available here (`npx electron -v` says why)'
}

function firstProject(): string {
  const folder = envPaths('hedgerow', { suffix: '' }).data
  mkdirSync(folder, { recursive: true })
  return join(folder, FIRST_PROJECT)
}

function handOver(...args: string[]): void {
  const child = spawn(process.execPath, args, { stdio: 'inherit' })
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal))
  child.on('close', (status) => process.exit(status ?? 1))
}

const args = process.argv.slice(2)
const obstacle = whyNoDesktop()
if (obstacle) {
  console.error(`${obstacle}, so Hedgerow serves its window to your browser instead.`)
  const cli = join(__dirname, '..', 'node', 'cli.cjs')
  handOver(cli, 'serve', '--project', projectIn(args) ?? firstProject())
} else {
  handOver(ELECTRON, '.', ...SWITCHES, ...args)
}
