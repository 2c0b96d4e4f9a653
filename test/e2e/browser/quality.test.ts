import { expect } from 'vitest'
import { button, field, importFiles, openTab, tableRows, textFile } from './steps'
import { browserTest, expectAccessible, openWindow } from './window'

const range = (length: number) => [...Array(length).keys()]

// Ten days by the hour. The collector is off on the fourth, and e0 freezes for 36 hours.
const links = range(12).map((i) => `e${i},Hub,N${i}\n`)
const readings = range(240)
  .filter((hour) => hour < 72 || hour >= 96)
  .map((hour) => {
    const time = new Date(Date.UTC(2026, 2, 1, hour)).toISOString()
    const frozen = hour >= 120 && hour < 156
    return `${time},${frozen ? 7 : 10 + hour},${hour % 50},${hour % 40 < 6 ? '' : 300 - hour}\n`
  })

browserTest('data quality shows an outage, a frozen probe and the unmeasured links', async () => {
  const { page } = await openWindow()
  await importFiles(page, [
    textFile('links.csv', `id,source,target\n${links.join('')}`),
    textFile('costs.csv', `time,e0,e1,e2\n${readings.join('')}`)
  ])
  await button(page, 'Logs and data quality').click()
  const findings = () => page.getByRole('group', { name: 'Findings' }).innerText()
  await expect.poll(findings).toMatch(/No link reported\s+1 d[^]*Stuck links\s+1/)

  await openTab(page, 'Gaps, zeros and repeats')
  const [worst] = await tableRows(page, 'Quality of each link')
  expect(worst.slice(0, 5)).toEqual(['e0 (Hub → N0)', '90%', '1', '1 d', '0'])
  expect(worst[5]).toMatch(/Stuck\s+1\.5 d/)

  await openTab(page, 'Links without readings')
  expect(await tableRows(page, 'Links without readings')).toEqual(
    range(9).map((i) => [`e${i + 3}`, 'Hub', `N${i + 3}`])
  )
  await expectAccessible(page, 'links without readings')
})

browserTest('each measure has its own report, and the settings follow the log', async () => {
  const { page } = await openWindow()
  const rows = range(48).flatMap((step) =>
    ['e0', 'e1'].map((link) => {
      const loss = link === 'e0' && step % 4 === 0 ? step % 3 : ''
      return `${step},${link},${10 + step},${loss}\n`
    })
  )
  await importFiles(page, [
    textFile('links.csv', `id,source,target\n${links.slice(0, 2).join('')}`),
    textFile('costs.csv', `step,link,rtt (ms),loss (%)\n${rows.join('')}`)
  ])
  await button(page, 'Logs and data quality').click()
  const findings = () => page.getByRole('group', { name: 'Findings' }).innerText()
  await expect.poll(findings).toMatch(/48 × 1 step/)
  await field(page, 'Report on').selectOption({ label: 'Packet loss (%)' })
  await expect.poll(findings).toMatch(/12 × 4 steps/)

  await field(page, 'Minimise by default').selectOption({ label: 'Packet loss' })
  await expect.poll(findings).toMatch(/which will never be chosen: e1/)
})
