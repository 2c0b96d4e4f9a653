import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import {
  askRoute,
  button,
  chooseFiles,
  failLink,
  importFiles,
  sideBar,
  startAnalysis,
  tableRows,
  typeName,
  verdict
} from '../browser/steps'
import { engineBanner, killAndAwaitRestart, killEngine, launch, newHome, type App } from './app'

const written = (home: string, files: Record<string, string>): string[] =>
  Object.entries(files).map(([name, text]) => {
    writeFileSync(join(home, name), text)
    return join(home, name)
  })

/** Today's route is the direct link, at a cost of 10. The way round by c costs 2 + 3. */
async function askAboutTriangle({ page }: App, home: string): Promise<string> {
  const rows = Array.from({ length: 48 }, (_, step) => `${step + 1},10,2,3\n`)
  const files = written(home, {
    'triangle.csv': 'id,source,target\ndirect,a,b\nfirst,a,c\nsecond,c,b\n',
    'costs.csv': `time,direct,first,second\n${rows.join('')}`
  })
  await importFiles(page, files)
  return askRoute(page, 'a', 'b')
}

async function storedVerdict({ page }: App): Promise<string> {
  await button(sideBar(page), /^Route from a to b Run/).click()
  return verdict(page)
}

test('import, run and what-if; quit, and find it all again', async () => {
  const home = newHome()
  const first = await launch(home)
  const answer = await askAboutTriangle(first, home)
  expect(answer).toMatch(/^Pin this route: a → c → b\. .* 50%/)
  const comparison = await failLink(first.page, 'first')
  expect(comparison.map((row) => row.slice(0, 3))).toContainEqual(['Best fixed', '5', '10'])
  const listed = await sideBar(first.page).innerText()
  await first.quit()

  const second = await launch(home)
  await expect.poll(() => sideBar(second.page).innerText()).toBe(listed)
  expect(await storedVerdict(second)).toBe(answer)
  expect(await second.faults()).toEqual([])
})

test('HiGHS loads from the package, and finds the optimum', async () => {
  const home = newHome()
  const app = await launch(home)
  const files = written(home, {
    'links.csv': 'source,target,capacity\na,b,10G\na,c,10G\nc,b,10G\n',
    'demands.csv': 'source,target,traffic (Gbit/s)\na,b,8\n'
  })
  await chooseFiles(app.page, files)
  await button(app.page, 'Import').click()
  await app.page.getByRole('heading', { name: 'Traffic' }).waitFor()
  await startAnalysis(app.page, 'Compare with the optimum')
  await expect.poll(() => tableRows(app.page, 'Peaks')).toContainEqual(['Optimum', '40%'])
  expect(await app.faults()).toEqual([])
})

test('a killed engine restarts on the same project, even if the next dies while opening it', async () => {
  const home = newHome()
  const app = await launch(home)
  await app.menu(['File', 'New Project…'], join(home, 'Triangle.hedgerow'))
  await expect.poll(app.title).toMatch(/^Triangle/)
  const answer = await askAboutTriangle(app, home)

  await killAndAwaitRestart(app, 1)
  expect(await app.messages()).toEqual([])
  expect(await storedVerdict(app)).toBe(answer)
  expect(await askRoute(app.page, 'a', 'c')).toMatch(/^Leave/)
  expect(await app.title()).toMatch(/^Triangle/)
  expect(app.log().match(/The engine ended/g)).toHaveLength(2)
})

test('an engine that has died three times waits for the user, who is told after a reload too', async () => {
  const home = newHome()
  const app = await launch(home)
  const answer = await askAboutTriangle(app, home)
  const restart = button(engineBanner(app), 'Restart the engine')

  await killEngine(app, 2)
  await restart.waitFor()
  expect(await app.messages()).toEqual([])
  await app.page.reload()
  await restart.waitFor()
  expect(await app.enginePid()).toBeUndefined()

  await restart.click()
  expect(await storedVerdict(app)).toBe(answer)
  expect(await app.page.getByRole('alert').allInnerTexts()).toEqual([])
})

test('another project can be opened while the engine waits for the user', async () => {
  const home = newHome()
  const app = await launch(home)
  await askAboutTriangle(app, home)
  await killEngine(app, 2)
  await button(engineBanner(app), 'Restart the engine').waitFor()

  await app.menu(['File', 'New Project…'], join(home, 'Other.hedgerow'))
  await app.page.getByRole('list', { name: 'Samples' }).waitFor()
  expect(await app.title()).toMatch(/^Other/)
  expect(await app.page.getByRole('alert').allInnerTexts()).toEqual([])
  expect(await app.page.locator('body').innerText()).not.toContain('deleted')
})

test('a crashed page says so and loads again, with the stored work', async () => {
  const home = newHome()
  const app = await launch(home)
  await askAboutTriangle(app, home)
  const pid = await app.inMain(({ webContents }) =>
    webContents.getAllWebContents()[0].getOSProcessId()
  )
  process.kill(pid, 'SIGKILL')
  await expect.poll(app.messages).toEqual([expect.stringContaining('The window stopped')])
  // Playwright has given up on this page.
  const text = ({ webContents }) =>
    webContents.getAllWebContents()[0].executeJavaScript('document.body.innerText')
  await expect.poll(() => app.inMain(text)).toContain('Route from a to b')
})

test('bad input gets its message, and the engine lives on', async () => {
  const home = newHome()
  const app = await launch(home)
  await askAboutTriangle(app, home)
  await button(sideBar(app.page), 'New question').click()
  await typeName(app.page, 'From', 'a')
  await typeName(app.page, 'To', 'a')
  await button(app.page, /^Replay/).click()
  await app.page
    .getByRole('alert')
    .filter({ hasText: /same node|differ/ })
    .waitFor()
  expect(await app.faults()).toEqual([])

  // That check does see what the page prints and throws.
  await app.page.evaluate(() => {
    console.error('printed')
    reportError(new Error('thrown'))
  })
  await expect.poll(app.faults).toEqual(expect.arrayContaining(['printed', 'Error: thrown']))

  // The event as the shipped Electron sends it, whichever Electron runs this test.
  await app.inMain(({ webContents }) => {
    for (const level of ['info', 'error'])
      webContents.getAllWebContents()[0].emit('console-message', { level, message: `an ${level}` })
  })
  expect(app.log().match(/Page: an \w+/g)).toEqual(['Page: an error'])
})

test('the menu reaches the page', async () => {
  const { page, menu, inMain } = await launch(newHome())
  // Whatever Playwright does in the page counts as a gesture for some seconds.
  const gesture = ({ webContents }) =>
    webContents.getAllWebContents()[0].executeJavaScript('navigator.userActivation.isActive')
  await expect.poll(() => inMain(gesture)).toBe(false)
  const chooser = page.waitForEvent('filechooser')
  await menu(['File', 'Import…'])
  expect((await chooser).isMultiple()).toBe(true)
  await menu(['Help', 'Hedgerow Help'])
  await page.getByRole('dialog').waitFor()
})
