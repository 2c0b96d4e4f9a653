import { expect } from 'vitest'
import { chooseFiles, field, textFile } from './steps'
import { alertText, browserTest, openWindow } from './window'

const links = textFile('links.csv', 'source,target\nlon,par\npar,fra\n')

browserTest("SmokePing's RRDs are previewed and matched by their names", async () => {
  const { page } = await openWindow()
  const fetched = (name: string) =>
    textFile(
      name,
      '  loss median ping1\n\n1709294400: 0.0e+00 8.0e-03 8.0e-03\n1709294700: 1.0e+00 -nan -nan\n'
    )
  await chooseFiles(page, [links, fetched('lon-par.txt'), fetched('par-fra.txt')])
  const text = () => page.getByRole('main').innerText()
  await expect.poll(text).toMatch(/Readings\s+8\s+Intervals\s+2\s+Interval\s+5 min\s+Unit\s+ms/)
})

browserTest('a measure and a unit can be stated for a column and for a metric', async () => {
  const { page } = await openWindow()
  const range = [
    { metric: { __name__: 'wan', src: 'lon', dst: 'par' }, values: [[1709294400, '2']] }
  ]
  await chooseFiles(page, [
    links,
    textFile('log.csv', 'time,link,rtt,pl (%)\n1709294400,lon-par,8000,1\n'),
    textFile('range.json', JSON.stringify(range))
  ])
  const text = () => page.getByRole('main').innerText()
  await page.getByRole('tab', { name: 'Columns and dates' }).click()
  await field(page, 'Unit of rtt').selectOption({ label: 'µs' })
  await expect.poll(text).toMatch(/8000\s+8 ms/)
  await field(page, 'Log').selectOption({ label: 'range.json' })
  await field(page, 'Measure of wan').selectOption({ label: 'Utilisation' })
  await expect.poll(text).toContain('You set: wan as utilisation.')
})

browserTest('a date like 26-03-16 is asked about, and read as the user says', async () => {
  const { page } = await openWindow()
  await chooseFiles(page, [links, textFile('log.csv', 'time,lon-par\n26-03-16 09:00,8\n')])
  await expect.poll(alertText(page)).toContain('day first or year first')
  await field(page, 'Date order').selectOption({ label: 'Year first (26-12-31)' })
  await expect.poll(() => page.getByRole('main').innerText()).toContain('16 Mar 2026 09:00')
})
