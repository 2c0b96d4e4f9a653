import { expect } from 'vitest'
import { button, chooseFiles, field, openTab, pickFiles, sideBar, textFile } from './steps'
import { alertText, browserTest, expectAccessible, openWindow } from './window'

const HEAD = 'time,source,target,traffic\n'
const topology = textFile('net.csv', 'source,target,capacity\nA,B,1G\nB,C,1G\n')
const monday = textFile(
  'demands-1.csv',
  `${HEAD}2026-03-16 12:00,A,pe3,100\n2026-03-16 13:00,A,pe3,200\n`
)
const later = textFile(
  'demands-2.csv',
  `${HEAD}2026-03-16 13:00,A,pe3,200\n2026-03-16 14:00,A,pe3,900\n`
)

browserTest('demands are given a unit and a node, imported, appended to and removed', async () => {
  const { page } = await openWindow()
  const text = () => page.getByRole('main').innerText()
  await chooseFiles(page, [monday, topology])
  await expect.poll(alertText(page)).toContain('the amount "100" has no unit')
  await field(page, 'Amounts are in').selectOption('Mbit/s')
  await expect.poll(alertText(page)).toContain('unknown node "pe3"')
  await field(page, 'pe3').selectOption('C')
  await expect.poll(text).toContain('long CSV, 1 pair, 2 amounts in Mbit/s')
  await expectAccessible(page, 'the preview of demands')
  await openTab(page, 'Summary')
  await expect.poll(text).toContain('1 demand in 2 matrices of 1 h')
  await button(page, 'Import').click()
  await expect.poll(() => sideBar(page).locator('[aria-current]').innerText()).toBe('Traffic')

  await button(sideBar(page), 'Logs and data quality').click()
  await chooseFiles(page, [later])
  await expect.poll(text).toContain('1 reading is new, and 1 is known already')
  await button(page, 'Import').click()
  await expect.poll(() => sideBar(page).locator('[aria-current]').innerText()).toBe('Traffic')
  await button(sideBar(page), 'Logs and data quality').click()
  await expect.poll(text).toContain('at most 900 Mbit/s')
  await button(page, 'Remove demands-2.csv').click()
  await button(page.getByRole('dialog'), 'Remove').click()
  await expect.poll(text).toContain('at most 200 Mbit/s')
})

browserTest('traffic that could be a log of links is never taken for one in silence', async () => {
  const { page } = await openWindow()
  const text = () => page.getByRole('main').innerText()
  const traffic = (name: string, day: number, ...pairs: string[]) =>
    textFile(
      name,
      `time,source,target,traffic (Mbit/s)\n${pairs.map((pair) => `2026-03-${day} 12:00,${pair},100\n`).join('')}`
    )
  const sunday = traffic('sunday.csv', 22, 'A,B', 'B,C')
  const kind = () => field(page, 'Read sunday.csv as').locator(':checked').innerText()

  await chooseFiles(page, [topology, sunday])
  await expect.poll(text).toContain('so it could also be demands between nodes')
  expect(await kind()).toBe('Cost log')
  await button(page, 'Read as demands').click()
  await expect.poll(text).toContain('2 demands in 1 matrix')
  await button(page, 'Remove sunday.csv').click()
  await pickFiles(page, [traffic('saturday.csv', 21, 'A,B', 'A,C')])
  await expect.poll(text).toContain('as demands between nodes, because no link joins A and C')
  await button(page, 'Import').click()
  await page.getByRole('heading', { name: 'Traffic' }).waitFor()

  await chooseFiles(page, [sunday])
  await expect.poll(text).toContain('because saturday.csv has the same columns')
  expect(await kind()).toBe('Demands')
  for (const [adding, expected] of [
    ['Add logs…', 'Cost log'],
    ['Add demands…', 'Demands']
  ]) {
    await button(page, 'Discard').click()
    await button(sideBar(page), 'Logs and data quality').click()
    await pickFiles(page, [sunday], adding)
    await expect.poll(text).toContain('2 readings are new')
    expect(await kind()).toBe(expected)
  }
})
