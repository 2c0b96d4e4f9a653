import { expect } from 'vitest'
import { workIn } from '../../support/cli'
import { alwaysByC, log, topology } from './diamond'
import { button, confirmImport, importFiles, sideBar } from './steps'
import { browserTest, openWindow } from './window'

browserTest('a folder adds only its logs, and only their new readings', async () => {
  const { folder } = workIn({
    'diamond.csv': topology.buffer,
    '1.csv': log(alwaysByC, { first: 90, hours: 10 }).buffer,
    '2.csv': log(alwaysByC, { first: 100, hours: 0 }).buffer,
    'notes.md': 'Polled by the lab.'
  })
  const { page } = await openWindow()
  await importFiles(page, [topology, log(alwaysByC)])
  await button(sideBar(page), 'Logs and data quality').click()
  const chooser = page.waitForEvent('filechooser')
  await button(page, 'Add a folder…').click()
  await (await chooser).setFiles(folder)
  await page.getByText('diamond.csv (a topology)').first().waitFor()
  const mainText = () => page.getByRole('main').innerText()
  await expect
    .poll(mainText)
    .toMatch(/20 readings are new, and 30 are known[^]*no readings, and are skipped: 2.csv/)
  await confirmImport(page)
  await expect.poll(mainText).toMatch(/1\.csv\s+wide CSV · 20 readings/)
})
