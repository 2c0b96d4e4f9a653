import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { workbookOf } from '../../support/workbook'
import { alwaysByB, alwaysByC, LINKS, log, nodes, topology } from './diamond'
import {
  askRoute,
  button,
  chooseFiles,
  chooseFromMenu,
  confirmImport,
  field,
  importFiles,
  openTab,
  pickFiles,
  sideBar,
  tableRows,
  textFile,
  typeName,
  verdict
} from './steps'
import { alertText, browserTest, expectAccessible, openWindow } from './window'

const mainText = (page: Page) => () => page.getByRole('main').innerText()
const openData = (page: Page) => button(sideBar(page), 'Logs and data quality').click()
const switchTo = (page: Page, name: string) =>
  chooseFromMenu(page, /^Network /, new RegExp(`^${name}$`))
const missing = (page: Page) => () =>
  field(page, 'A missing reading means').locator(':checked').innerText()

/** The last series is measured at E, and no rule matches it. */
const spurred = log(alwaysByC, { headers: [...LINKS.slice(0, 4), 'E spur'] })
const later = log(alwaysByB, { name: 'later.csv', first: 96, hours: 400 })

async function importAs(page: Page, name: string, files = [topology, spurred]) {
  await chooseFiles(page, files)
  await field(page, 'Network name').fill(name)
  await confirmImport(page)
}

browserTest(
  'a match by hand follows its device, and outlasts the same files under another name',
  async () => {
    const { page } = await openWindow()
    await chooseFiles(page, [topology, spurred])
    await openTab(page, 'Series to links')
    await typeName(page, 'Link of E spur', 'D-Z')
    await button(page, 'Import').click()
    await page.getByText('No link has this name.').waitFor()
    await field(page, 'Link of E spur').fill('eth3')
    await expect
      .poll(() =>
        page.getByRole('listbox', { name: 'Suggestions' }).getByRole('option').allInnerTexts()
      )
      .toEqual([
        'D-E D eth3 ↔ E eth1',
        'D-E:forward D eth3 → E eth1',
        'D-E:reverse E eth1 → D eth3'
      ])
    await page.getByRole('option', { name: /^D-E / }).click()
    await expect.poll(mainText(page)).toMatch(/E spur[^]*E eth1 → D eth3\s+Your choice/)
    await field(page, 'Interval').fill('2h')
    await confirmImport(page)

    await chooseFiles(page, [topology, spurred])
    await expect.poll(mainText(page)).toContain('in the project already, as “diamond”')
    await field(page, 'Network name').fill('Diamond')
    await button(page, 'Import').click()
    await expect.poll(alertText(page)).toContain('a network named "diamond" already')
    await field(page, 'Network name').fill('Lab')
    await confirmImport(page)
    await openData(page)
    await expect.poll(mainText(page)).toMatch(/96 × 1 h[^]*Unmatched series\s+1/)
    await switchTo(page, 'diamond')
    await button(page, 'Network diamond').waitFor()
    await openData(page)
    await expect.poll(mainText(page)).toMatch(/48 × 2 h[^]*Unmatched series\s+0/)
  }
)

browserTest('unsaved matches and settings outlast another page and a reload', async () => {
  const { page } = await openWindow()
  await importFiles(page, [topology, spurred])
  await openData(page)
  await openTab(page, 'Series to links')
  await typeName(page, 'Link of E spur', 'd-e')
  await field(page, 'A missing reading means').selectOption({ label: 'The link was down' })
  await button(sideBar(page), 'New question').click()
  await page.getByText('are not saved, so new runs do not use them').waitFor()
  await page.reload()
  await button(page, 'Review').click()
  await expect.poll(missing(page)).toBe('The link was down')
  await button(page, 'Revert').click()
  await expect.poll(missing(page)).toMatch(/^Unknown/)
  await button(page, 'Undo').click()
  await openTab(page, 'Series to links')
  await expect.poll(mainText(page)).toContain('Was not matched')
  await expectAccessible(page, 'unsaved matches')
  await button(sideBar(page), 'New question').click()
  await button(page, 'Save them').click()
  await button(page, 'Save them').waitFor({ state: 'detached' })
  await openData(page)
  await expect.poll(mainText(page)).toMatch(/Unmatched series\s+0/)
  expect([await missing(page)(), await button(page, 'Revert').isDisabled()]).toEqual([
    'The link was down',
    true
  ])
})

browserTest('logs go to the network on screen, and no import is dropped unasked', async () => {
  const { page } = await openWindow()
  await importAs(page, 'North')
  await importAs(page, 'South')
  await chooseFiles(page, [textFile('south.csv', 'time,A-B\n2025-03-01 00:00,3 ms\n')])
  await button(page, 'Remove south.csv').click()
  await button(page, 'Undo').click()
  await button(page, 'Discard').click()
  await button(page, 'Undo').click()
  await switchTo(page, 'North')
  await button(page, 'Network North').waitFor()
  await button(page, 'Unfinished import').click()
  await button(page, 'Network South').waitFor()
  await page.getByRole('heading', { name: 'Add logs to South' }).waitFor()

  await switchTo(page, 'North')
  await button(page, 'Network North').waitFor()
  await pickFiles(page, [later])
  await expect.poll(() => page.getByRole('dialog').innerText()).toContain('south.csv, for “South”')
  await button(page, 'Discard it').click()
  await page.getByRole('heading', { name: 'Add logs to North' }).waitFor()
  await confirmImport(page)
  await expect.poll(mainText(page)).toMatch(/2 logs\s+costs.csv[^]*later.csv/)
  await switchTo(page, 'South')
  await button(page, 'Network South').waitFor()
  await openData(page)
  await expect.poll(mainText(page)).toMatch(/\b1 log\b/)
})

browserTest('a mapping is checked and previewed, and a node table can be added', async () => {
  const { page } = await openWindow()
  await importFiles(page, [topology, spurred])
  await chooseFiles(page, [textFile('bad.csv', 'series,link\nE spur,D-E\nlater,D-Z\n')])
  await expect.poll(alertText(page)).toMatch(/^bad\.csv, line 3: .*unknown link "D-Z"/)
  expect(await button(page, 'Import').isDisabled()).toBe(true)
  await button(page, 'Remove bad.csv').click()
  await chooseFiles(page, [textFile('mapping.csv', 'series,link\nE spur,D-E\n'), nodes])
  await expect.poll(mainText(page)).toMatch(/adds 5 loopbacks, 5 SIDs[^]*match of 1 stored series/)
  await openData(page)
  await expect.poll(mainText(page)).toMatch(/Unmatched series\s+1/)
  await button(page, 'Unfinished import').click()
  await confirmImport(page)
  await expect.poll(mainText(page)).toMatch(/Unmatched series\s+0/)
  await chooseFiles(page, [nodes])
  await expect.poll(mainText(page)).toContain('The node table changes nothing.')
})

browserTest(
  'a wrong log is removed after a question, and its run is replayed without it',
  async () => {
    const { page } = await openWindow()
    await importFiles(page, [topology, log(alwaysByC)])
    await importFiles(page, [later])
    expect(await askRoute(page, 'A', 'D')).not.toMatch(/^Pin/)
    await openData(page)
    await button(page, 'Remove later.csv').click()
    await expect
      .poll(() => page.getByRole('dialog').innerText())
      .toMatch(/loses its results[^]*Run 1/)
    await expectAccessible(page, 'removing a log')
    await button(page, 'Remove').click()
    await expect.poll(mainText(page)).toMatch(/96 × 1 h[^]*\b1 log\b/)
    await button(sideBar(page), /Run 1/).click()
    await button(page, 'Resume').click()
    expect(await verdict(page)).toMatch(/^Pin this route: A → C → D/)
  }
)

browserTest(
  'two tabs import at once, and a deleted network leaves its files to be used',
  async () => {
    const { page, server } = await openWindow()
    await importAs(page, 'North')
    await chooseFiles(page, [later])
    await expect.poll(mainText(page)).toMatch(/Readings\s+2,000/)
    const other = await page.context().newPage()
    await other.goto(server.url)
    await importAs(other, 'South')
    await switchTo(other, 'North')
    await chooseFromMenu(other, 'Actions for North', 'Delete…')
    await button(other, 'Delete').click()
    await expect.poll(alertText(page)).toContain('meant for has been deleted')
    await field(page, 'Import into').selectOption({ label: 'South' })
    await confirmImport(page)
    await openData(other)
    await expect.poll(mainText(other)).toMatch(/2 logs/)
  }
)

browserTest('a file that is not UTF-8 is asked for its encoding', async () => {
  const { page } = await openWindow()
  const links = { ...topology, buffer: Buffer.from('source,target\nKöln,Bonn\n', 'latin1') }
  await chooseFiles(page, [links, textFile('costs.csv', 'time,Köln-Bonn\n1,5\n2,5\n')])
  await expect.poll(alertText(page)).toMatch(/^diamond\.csv.*not UTF-8/)
  await field(page, 'Encoding').selectOption({ label: 'Western European (Windows-1252)' })
  await openTab(page, 'Series to links')
  expect((await tableRows(page, 'Series and their links'))[0][2]).toBe('Köln → Bonn')
})

browserTest('one workbook gives links, nodes and a log, whose sheet is asked for', async () => {
  const { page } = await openWindow()
  const [Links, Routers, March, April] = [topology, nodes, spurred, later].map(({ buffer }) =>
    String(buffer)
  )
  const buffer = await workbookOf({ Links, Routers, March, April })
  await chooseFiles(page, [{ ...topology, name: 'net.xlsx', buffer }])
  await expect.poll(alertText(page)).toContain('several sheets')
  await field(page, 'Sheet')
    .and(page.locator('[aria-invalid=true]'))
    .selectOption({ label: 'April' })
  await expect.poll(mainText(page)).toMatch(/Links\s+5\s+Readings\s+2,000[^]*adds 5 loopbacks/)
})
