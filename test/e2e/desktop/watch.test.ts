import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { alwaysByB, alwaysByC, log, topology } from '../browser/diamond'
import { askRoute, button, importFiles } from '../browser/steps'
import { killAndAwaitRestart, launch, newHome } from './app'

test('a watched folder outlives the engine, and notifies only when the advice changes', async () => {
  const home = newHome()
  const folder = join(home, 'probes')
  mkdirSync(folder)
  const drop = (name, readings, first, hours) =>
    writeFileSync(join(folder, name), log(readings, { first, hours }).buffer)
  const app = await launch(home)
  const { page } = app
  await app.inMain(({ Notification }) => {
    globalThis.notified = []
    Notification.prototype.show = function () {
      globalThis.notified.push(`${this.title}. ${this.body}`)
    }
  })
  const notified = () => app.inMain(() => globalThis.notified)
  await importFiles(page, [topology, log(alwaysByB)])
  expect(await askRoute(page, 'A', 'D')).toMatch(/^Leave/)

  await app.menu(['File', 'Watch a Folder…'], folder)
  await button(page, 'Watching 1 folder').click()
  const status = page.getByRole('region', { name: 'Watched folder' })
  writeFileSync(join(folder, 'bad.csv'), 'nothing of use\n')
  drop('1.csv', alwaysByB, 96, 2)
  await status.getByText('10 readings came').waitFor()
  await status.getByText('bad.csv is skipped').waitFor()

  await killAndAwaitRestart(app)
  drop('2.csv', alwaysByC, 98, 400)
  await page.getByRole('region', { name: 'Messages' }).getByText('A → C → D').waitFor()
  await expect.poll(notified).toEqual([expect.stringMatching(/has changed.*A → C → D/)])

  await button(status, 'Stop watching').click()
  await status.waitFor({ state: 'detached' })
  expect(await app.messages()).toEqual([])
})
