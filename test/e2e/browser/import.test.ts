import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { alwaysByB, alwaysByC, LINKS, log, topology } from './diamond'
import {
  askRoute,
  button,
  chooseFiles,
  confirmImport,
  field,
  importFiles,
  openLearners,
  sideBar,
  tableRows,
  textFile,
  typeName,
  verdict,
  type InputFile
} from './steps'
import { alertText, browserTest, expectAccessible, openWindow } from './window'

const mainText = (page: Page) => () => page.getByRole('main').innerText()

async function drop(page: Page, files: InputFile[]) {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer()
      for (const [name, text] of all) transfer.items.add(new File([text], name))
      return transfer
    },
    files.map(({ name, buffer }) => [name, String(buffer)])
  )
  for (const type of ['dragenter', 'drop']) await page.dispatchEvent('main', type, { dataTransfer })
}

browserTest('dropped files are previewed, and discarding them stores nothing', async () => {
  const { page } = await openWindow()
  await button(page, 'Choose files…').waitFor()
  await drop(page, [log(alwaysByC), topology])
  await expect
    .poll(mainText(page))
    .toMatch(/Nodes\s+5\s+Links\s+5\s+Readings\s+480\s+Intervals\s+96/)
  expect(await field(page, 'The readings measure').locator(':checked').innerText()).toBe('Latency')
  await button(page, 'Discard').click()
  await page.reload()
  await button(page, 'Choose files…').waitFor()
  expect(await sideBar(page).count()).toBe(0)
})

browserTest('dates that could be read two ways are asked about, in a chosen zone', async () => {
  const { page } = await openWindow()
  const time = (hour: number) => `03/02/2025 ${String(hour).padStart(2, '0')}:00`
  await chooseFiles(page, [topology, log(alwaysByC, { hours: 12, time })])
  await expect.poll(alertText(page)).toContain('costs.csv')
  expect(await field(page, 'Date order').getAttribute('aria-invalid')).toBe('true')
  expect(await button(page, 'Import').isDisabled()).toBe(true)
  await expectAccessible(page, 'an import that asks')

  await field(page, 'Date order').selectOption({ label: 'Day first (31/12)' })
  await field(page, 'Times were written in').selectOption({ label: 'Asia/Tokyo' })
  await field(page, 'Show times in').selectOption({ label: 'UTC' })
  await field(page, 'Role of D-E').selectOption({ label: 'Ignored' })
  await expect.poll(mainText(page)).toContain('4 series')
  await confirmImport(page)
  await expect.poll(mainText(page)).toContain('2025-02-02 15:00 to 2025-02-03 02:00 UTC')
})

browserTest(
  'series are matched by pattern and by hand, and a later log continues the run',
  async () => {
    const { page } = await openWindow()
    const headers = [
      ...LINKS.slice(0, 4).map((link) => `x${link.replace('-', 'y')}z`),
      'constructor'
    ]
    await chooseFiles(page, [topology, log(alwaysByC, { headers })])
    await expect.poll(alertText(page)).toContain('None of the 5 series')
    await typeName(page, 'Name pattern', 'x{source}y{target}z')
    await expect.poll(mainText(page)).toContain('4 of 5 series matched')
    await field(page, 'Link of constructor').fill('d-')
    await page.getByRole('option', { name: /^D-E / }).click()
    await expect.poll(mainText(page)).toContain('5 of 5 series matched')
    await confirmImport(page)
    expect(await askRoute(page, 'A', 'E')).toMatch(/^Pin this route: A → C → D → E/)

    await importFiles(page, [log(alwaysByB, { name: 'later.csv', headers, first: 96, hours: 240 })])
    await expect.poll(mainText(page)).toMatch(/336 × 1 h\s+Unmatched series\s+0/)
    await button(sideBar(page), /Run 1/).click()
    await expect.poll(() => verdict(page)).not.toMatch(/^Pin/)
    expect(await field(page, 'Time').getAttribute('max')).toBe('335')
  }
)

browserTest(
  'a bad log gets its file, line and cause, and the project stays as it was',
  async () => {
    const { page } = await openWindow()
    await importFiles(page, [topology, log(alwaysByC)])
    const bad = 'time,link,cost\n2025-02-01 00:00,A-B,3\n2025-02-01 01:00,A-B,fast\n'
    await chooseFiles(page, [textFile('bad.csv', bad)])
    await expect.poll(alertText(page)).toMatch(/^bad\.csv, line 3: .*fast/)
    await button(page, 'Discard').click()
    await button(page, 'Logs and data quality').click()
    await expect.poll(mainText(page)).toMatch(/96 × 1 h[^]*\b1 log\b/)

    await field(page, 'Interval').fill('2h')
    await field(page, 'Interval').press('Tab')
    await expect.poll(mainText(page)).toContain('48 × 2 h')
    await button(page, 'Save changes').click()
    await askRoute(page, 'A', 'D')
    expect(await field(page, 'Time').getAttribute('max')).toBe('47')
  }
)

browserTest('a log with two columns of figures asks which is the cost', async () => {
  const { page } = await openWindow()
  const rows = [1, 2, 3].map((step) => `${step},A,B,7,0.5\n`).join('')
  await chooseFiles(page, [
    topology,
    textFile('probes.csv', `time,source,target,rtt,delay\n${rows}`)
  ])
  await typeName(page, 'The column named', 'rtt')
  await button(page, 'Read it so').click()
  await confirmImport(page)
  await askRoute(page, 'A', 'B')
  await openLearners(page)
  expect((await tableRows(page, 'Scores in brief'))[0][1]).toBe('7')
})

browserTest('names from files stay text', async () => {
  const { page } = await openWindow()
  const name = '<img src=x onerror=alert(1)>'
  const costs = [1, 2, 3].map((step) => `${step},${name},B,1\n`).join('')
  await importFiles(page, [
    textFile('links.csv', `source,target\n${name},B\n`),
    textFile('costs.csv', `time,source,target,cost\n${costs}`)
  ])
  await askRoute(page, name, 'B')
  await openLearners(page)
  await expect.poll(() => field(page, 'Choice').innerText()).toBe(`${name} → B`)
  expect(await page.locator('img').count()).toBe(0)
})
