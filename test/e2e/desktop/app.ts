import { once } from 'node:events'
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { flipFuses, FuseV1Options, FuseVersion } from '@electron/fuses'
import type * as Electron from 'electron'
import { _electron } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'

const MAC = process.platform === 'darwin'
const BUILT = {
  linux: 'dist/linux-unpacked/hedgerow-desktop',
  win32: 'dist/win-unpacked/Hedgerow.exe',
  darwin: `dist/mac${process.arch === 'arm64' ? '-arm64' : ''}/Hedgerow.app/Contents/MacOS/Hedgerow`
}

/** The packaged executable, exactly as it would be released. */
export const RELEASED = resolve(process.env.HEDGEROW_APP ?? BUILT[process.platform])
const BUNDLE = MAC ? resolve(RELEASED, '../../..') : dirname(RELEASED)
export const RESOURCES = join(BUNDLE, MAC ? 'Contents/Resources' : 'resources')

/** Chromium's sandbox for Linux needs an installed app, and a user other than root. */
export const SWITCHES = ['--disable-gpu', ...(process.platform === 'linux' ? ['--no-sandbox'] : [])]

const temporaryFolder = () => realpathSync.native(mkdtempSync(join(tmpdir(), 'hedgerow-')))
// A killed app's helper processes write for a moment more. `rm` lists the folder again on a retry.
const remove = (folder: string) => rm(folder, { recursive: true, force: true, maxRetries: 10 })

/** A folder for one test. The app keeps its settings in `data` inside it. */
export function newHome(): string {
  const home = temporaryFolder()
  onTestFinished(() => remove(home))
  return home
}

// Playwright needs Node's inspector, which a release has fused off. So it drives a copy.
const copy = join(temporaryFolder(), basename(BUNDLE))
export const INSPECTABLE = join(copy, relative(BUNDLE, RELEASED))

beforeAll(async () => {
  if (!existsSync(RELEASED)) throw new Error(`No ${RELEASED}. Run: npm run package -- --dir`)
  cpSync(BUNDLE, copy, { recursive: true, verbatimSymlinks: true })
  await flipFuses(INSPECTABLE, {
    version: FuseVersion.V1,
    resetAdHocDarwinSignature: MAC,
    [FuseV1Options.EnableNodeCliInspectArguments]: true
  })
})
afterAll(() => remove(dirname(copy)))

export const argsFor = (home: string) => [...SWITCHES, `--user-data-dir=${join(home, 'data')}`]

export async function launch(home: string, ...args: string[]) {
  const app = await _electron.launch({
    executablePath: INSPECTABLE,
    args: [...argsFor(home), ...args],
    timeout: 60_000
  })
  const child = app.process()
  const exited = once(child, 'exit')
  onTestFinished(async () => {
    child.kill('SIGKILL')
    await exited
  })
  const electron = await app.evaluateHandle(() => process.mainModule.require('electron'))

  /** Runs a function in the main process. */
  const inMain = <Result, Argument>(
    action: (electron: typeof Electron, argument: Argument) => Result,
    argument?: Argument
  ): Promise<Awaited<Result>> => electron.evaluate(action, argument)

  // Playwright cannot press the buttons of native dialogs.
  await inMain(({ dialog }) => {
    globalThis.messages = []
    dialog.showMessageBox = async (_, { message, detail }) => {
      globalThis.messages.push(`${message}: ${detail}`)
      // A real dialog never answers within the event that opened it.
      await new Promise((resolve) => setTimeout(resolve))
      return { response: globalThis.response ?? 0 }
    }
  })
  const page = await app.firstWindow()
  page.setDefaultTimeout(60_000)
  await page.getByRole('button', { name: 'Import files…' }).waitFor()
  const title = () => inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle())
  await expect.poll(title).toMatch(/ – Hedgerow$/)

  const log = () => readFileSync(join(home, 'data/logs/hedgerow.log'), 'utf8')

  return {
    page,
    inMain,
    title,
    async quit() {
      await inMain(({ app }) => void setTimeout(() => app.quit()))
      expect(await exited).toEqual([0, null])
    },
    messages: () => inMain(() => globalThis.messages as string[]),
    log,

    /** The page is asked too, since on an Electron older than 35 its errors do not reach the log. */
    async faults() {
      const printed = (await page.consoleMessages()).filter((one) => one.type() === 'error')
      return [
        ...(log().match(/\[(error|warn)\].*/g) ?? []),
        ...printed.map((one) => one.text()),
        ...(await page.pageErrors()).map(String)
      ]
    },

    /** Clicks a menu item. `file` answers its dialog; without one, the dialog is cancelled. */
    menu: (labels: string[], file?: string) =>
      inMain(
        ({ dialog, Menu }, { labels, file }) => {
          dialog.showOpenDialog = async () => ({ canceled: !file, filePaths: file ? [file] : [] })
          dialog.showSaveDialog = async () => ({ canceled: !file, filePath: file ?? '' })
          let item = { submenu: Menu.getApplicationMenu() }
          for (const wanted of labels) {
            item = item.submenu.items.find(({ label }) => label.replace(/^&/, '') === wanted)
          }
          item.click()
        },
        { labels, file }
      ),

    enginePid: () =>
      inMain(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Hedgerow engine')?.pid)
  }
}

export type App = Awaited<ReturnType<typeof launch>>

export const engineBanner = ({ page }: App) =>
  page.getByRole('alert').filter({ hasText: 'The engine' })

/** Kills the engine, and the next `successors` before they have opened the project. */
export async function killEngine(app: App, successors = 0) {
  await app.inMain(({ utilityProcess }, left) => {
    const { fork } = utilityProcess
    utilityProcess.fork = (...args) => {
      const child = fork(...args)
      if (left-- > 0) child.once('spawn', () => process.kill(child.pid, 'SIGKILL'))
      return child
    }
  }, successors)
  process.kill(await app.enginePid(), 'SIGKILL')
}

export async function killAndAwaitRestart(app: App, successors = 0) {
  const { page } = app
  const announced = page.waitForFunction(() => document.body.innerText.includes('being restarted'))
  await killEngine(app, successors)
  await announced
  await engineBanner(app).waitFor({ state: 'detached' })
}
