import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { alwaysByC, log, topology } from '../browser/diamond'
import {
  askRoute,
  button,
  chooseFiles,
  confirmImport,
  importFiles,
  sideBar,
  verdict
} from '../browser/steps'
import { launch, newHome, type App } from './app'

function onDisk(home: string, ...files: { name: string; buffer: Buffer }[]): string[] {
  return files.map(({ name, buffer }) => {
    writeFileSync(join(home, name), buffer)
    return join(home, name)
  })
}

/** As from a file manager: Chromium itself gets the paths, and would open one that nobody takes. */
async function drop(page: Page, files: string[]) {
  const chromium = await page.context().newCDPSession(page)
  const data = { items: [], files, dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await chromium.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data })
  }
}

/** Answers the dialog of the next export with `file`, or cancels it. Gives what it suggested. */
async function saveReport({ page, inMain }: App, file?: string) {
  await inMain(({ session }, file) => {
    globalThis.suggested = undefined
    session.defaultSession.once('will-download', (_, item) => {
      const { defaultPath } = item.getSaveDialogOptions()
      item.once('done', () => (globalThis.suggested = defaultPath))
      if (file) item.setSavePath(file)
      else setImmediate(() => item.cancel())
    })
  }, file)
  await button(page, /^Report/).click()
  await expect.poll(() => inMain(() => globalThis.suggested)).toBeDefined()
  return inMain(() => globalThis.suggested as string)
}

test('dropped files are previewed and imported, and a dropped picture is named as one', async () => {
  const home = newHome()
  const { page } = await launch(home)
  const address = page.url()
  await drop(page, onDisk(home, topology, log(alwaysByC)))
  await confirmImport(page)
  expect(await askRoute(page, 'A', 'D')).toMatch(/^Pin this route: A → C → D\. .* 50%/)

  await drop(page, onDisk(home, { name: 'window.png', buffer: await page.screenshot() }))
  await page.getByRole('alert').filter({ hasText: 'picture' }).waitFor()
  expect(page.url()).toBe(address)
})

test('a report is saved where its dialog says; a cancel is quiet, and a failure is told', async () => {
  const home = newHome()
  const app = await launch(home)
  await importFiles(app.page, onDisk(home, topology, log(alwaysByC)))
  await askRoute(app.page, 'A', 'D')
  await button(app.page, 'Export…').click()

  const file = join(home, 'for the board.html')
  expect(await saveReport(app, file)).toMatch(/\.html$/)
  expect(readFileSync(file, 'utf8')).toContain('Pin this route')

  const suggested = await saveReport(app)
  expect(join(suggested, '..')).toBe(home)
  expect(existsSync(suggested)).toBe(false)
  expect(await app.messages()).toEqual([])

  await saveReport(app, join(file, 'inside a file.html'))
  await expect.poll(app.messages).toEqual([expect.stringContaining('could not be saved')])
})

test('a copy saved by its dialog opens by the other, with the runs in it', async () => {
  const home = newHome()
  const app = await launch(home)
  await importFiles(app.page, onDisk(home, topology, log(alwaysByC)))
  const answer = await askRoute(app.page, 'A', 'D')
  const copy = join(home, 'mailed.hedgerow')
  await app.menu(['File', 'Save a Copy…'], copy)
  await expect.poll(() => existsSync(copy)).toBe(true)
  await app.quit()

  const colleague = await launch(newHome())
  await colleague.menu(['File', 'Open Project…'], copy)
  await button(sideBar(colleague.page), /^Route from A to D/).click()
  expect(await verdict(colleague.page)).toBe(answer)
})

test('an unfinished import is lost to a quit or another project only after a question', async () => {
  const home = newHome()
  const app = await launch(home)
  const [DISCARD, CANCEL] = [0, 1]
  const answerWith = (button: number) =>
    app.inMain((_, button) => (globalThis.response = button), button)
  await chooseFiles(app.page, onDisk(home, topology, log(alwaysByC)))

  await answerWith(CANCEL)
  await app.inMain(({ app }) => void setTimeout(() => app.quit()))
  await app.menu(['File', 'New Project…'], join(home, 'other'))
  await expect.poll(app.messages).toEqual(Array(2).fill(expect.stringMatching(/^Discard what/)))
  expect(existsSync(join(home, 'other.hedgerow'))).toBe(false)
  await expect.poll(() => button(app.page, 'Import').isEnabled()).toBe(true)

  await answerWith(DISCARD)
  await app.quit()
})
