import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { launch, newHome } from './app'

const PAGE = 'app://hedgerow/'

/** Stands for the network. It is the only address that these tests name. */
async function listener() {
  const server = createServer((_, response) => response.end('reached'))
  let connections = 0
  server.on('connection', () => connections++)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { url: `http://127.0.0.1:${server.address().port}/`, connections: () => connections }
}

test('the page is sandboxed, and has the bridge and nothing of Node', async () => {
  const { page, inMain } = await launch(newHome())
  expect(
    await inMain(({ webContents }) => webContents.getAllWebContents()[0].getLastWebPreferences())
  ).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    webviewTag: false
  })
  expect(
    await page.evaluate(() => ({
      node: ['require', 'process', 'Buffer'].filter((name) => name in window),
      bridge: Object.keys(window.hedgerowDesktop).sort()
    }))
  ).toEqual({
    node: [],
    bridge: [
      'command',
      'connect',
      'holdUnstored',
      'notify',
      'onCommand',
      'onEngineDown',
      'showProgress',
      'watchFolder'
    ]
  })
})

test('markup in the page runs no script', async () => {
  const { page } = await launch(newHome())
  const refused = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective))
        const onerror = () => resolve('it ran')
        Object.assign(window, { ran: onerror })
        document.body.insertAdjacentHTML('beforeend', '<img src="missing.png" onerror="ran()">')
      })
  )
  expect(refused).toBe('script-src-attr')
})

test('nothing reaches the network, with or without the content policy', async () => {
  const network = await listener()
  const { page, inMain, log } = await launch(newHome())
  const fetched = (url) => fetch(url, { mode: 'no-cors' }).then(Boolean, () => false)
  expect(await page.evaluate(fetched, network.url)).toBe(false)
  expect(log()).not.toContain('Refused a request')
  // The main process has no content policy, so this meets the session's filter.
  expect(
    await inMain(({ net }, url) => net.fetch(url).then(Boolean, () => false), network.url)
  ).toBe(false)
  expect(log()).toContain(`Refused a request for ${network.url}`)
  expect(network.connections()).toBe(0)
})

test('the page cannot leave, or open a window', async () => {
  const network = await listener()
  const { page, inMain } = await launch(newHome())
  await inMain(({ webContents }) => {
    webContents.getAllWebContents()[0].on('will-frame-navigate', (event) => {
      globalThis.prevented = event.defaultPrevented
    })
  })
  expect(await page.evaluate((url) => window.open(url), network.url)).toBeNull()
  await page.evaluate((url) => location.assign(url), network.url)
  await expect.poll(() => inMain(() => globalThis.prevented)).toBe(true)
  expect(
    await inMain(({ webContents }) => webContents.getAllWebContents().map((each) => each.getURL()))
  ).toEqual([PAGE])
  expect(network.connections()).toBe(0)
})

test('the page reads its own files and no others', async () => {
  const home = newHome()
  writeFileSync(join(home, 'private.txt'), 'private')
  const { page } = await launch(home)
  const readable = (url: string) =>
    page.evaluate(
      (url) =>
        fetch(url).then(
          ({ ok }) => ok,
          () => false
        ),
      url
    )
  expect(await readable(`${PAGE}index.html`)).toBe(true)
  for (const url of [
    `${PAGE}../desktop/main.cjs`,
    `${PAGE}..%2Fdesktop%2Fmain.cjs`,
    `${PAGE}..%5Cdesktop%5Cmain.cjs`,
    `${PAGE}%`,
    pathToFileURL(join(home, 'private.txt')).href
  ]) {
    expect([url, await readable(url)]).toEqual([url, false])
  }
})

test('the page may write to the clipboard, and has no other permission', async () => {
  const { page, inMain } = await launch(newHome())
  // A virtual display has no window manager to give the focus.
  await page.getByRole('heading', { level: 1 }).click()
  await page.evaluate(() => navigator.clipboard.writeText('segment-list'))
  expect(await inMain(({ clipboard }) => clipboard.readText())).toBe('segment-list')
  const states = await page.evaluate(async () => {
    const names = ['geolocation', 'camera', 'microphone', 'notifications', 'clipboard-read']
    const answers = await Promise.all(names.map((name) => navigator.permissions.query({ name })))
    return [...answers.map(({ state }) => state), await Notification.requestPermission()]
  })
  expect(states).toEqual(Array(6).fill('denied'))
})

test('progress reaches the task bar, and a malformed message is dropped', async () => {
  const { page, inMain, log } = await launch(newHome())
  await inMain(({ BrowserWindow }) => {
    globalThis.shown = []
    BrowserWindow.getAllWindows()[0].setProgressBar = (done) => globalThis.shown.push(done)
  })
  await page.evaluate(() => {
    for (const name of ['constructor', { file: 'x' }]) window.hedgerowDesktop.command(name)
    for (const done of [0.25, 7, 'half', NaN, null]) window.hedgerowDesktop.showProgress(done)
  })
  await expect
    .poll(async () => (await inMain(() => globalThis.shown)).slice(-2))
    .toEqual([0.25, -1])
  expect(log().match(/Dropped a message/g)).toHaveLength(5)
})

test('the page suggests the name of an export, and never its folder', async () => {
  const home = newHome()
  const { page, inMain } = await launch(home)
  const file = join(home, 'chosen.csv')
  await inMain(({ session }, file) => {
    session.defaultSession.on('will-download', (_, item) => {
      const suggested = item.getSavePath() || item.getSaveDialogOptions().defaultPath
      item.setSavePath(file)
      globalThis.saved = new Promise((resolve) => item.once('done', () => resolve(suggested)))
    })
  }, file)
  const download = async (name: string) => {
    await inMain(() => delete globalThis.saved)
    await page.evaluate((download) => {
      const href = URL.createObjectURL(new Blob(['time,cost\n']))
      Object.assign(document.createElement('a'), { href, download }).click()
    }, name)
    await expect.poll(() => inMain(() => globalThis.saved)).toBeDefined()
    return inMain(() => globalThis.saved)
  }
  const documents = await inMain(({ app }) => app.getPath('documents'))
  expect(await download('trials.csv')).toBe(join(documents, 'trials.csv'))
  expect(readFileSync(file, 'utf8')).toBe('time,cost\n')
  expect(join(await download('../up.csv'), '..')).toBe(home)
})
