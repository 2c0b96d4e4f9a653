import { expect } from 'vitest'
import { alwaysByB, alwaysByC, log, topology } from './diamond'
import {
  askRoute,
  button,
  failLink,
  field,
  importFiles,
  openSample,
  openLearners,
  openTab,
  ranking,
  sideBar,
  startStudy,
  tableRows
} from './steps'
import { browserTest, expectAccessible, openWindow } from './window'

browserTest('limits are scored, drawn and kept when the question is asked again', async () => {
  const { page } = await openWindow()
  await openSample(page, 'Voice across Europe')
  const aboutRegret = page.getByText('regret and bound belong')
  expect(await aboutRegret.count()).toBe(0)
  await openLearners(page)
  await aboutRegret.waitFor()
  const [today] = await tableRows(page, 'Intervals outside the limits')
  // It rains for 33 hours on the radio link of today's route.
  expect(today.slice(0, 2)).toEqual(["Today's routing", String(33 * 12)])

  await field(page, 'Readings on the map').selectOption({ label: 'Packet loss' })
  await button(page, 'Limit 1%').waitFor()
  await field(page, 'Time').fill(String(6 * 12))
  await page.getByRole('list', { name: 'Legend' }).getByText('Over limit').waitFor()
  await openTab(page, 'Scoreboard')
  expect((await tableRows(page, 'Measures'))[0]).toContain(String(33 * 12))
  await expectAccessible(page, 'measures')

  await button(page, 'Edit question').click()
  await field(page, 'Utilisation limit (%)').fill('')
  await page.getByText('The route of least latency, with at most 1% packet loss.').waitFor()
})

browserTest('after an append runs catch up, with their comparison, and a study waits', async () => {
  const { page } = await openWindow()
  await importFiles(page, [topology, log(alwaysByC)])
  await askRoute(page, 'A', 'D')
  await openLearners(page)
  const next = page.getByRole('region', { name: 'Next choice' })
  expect(await next.innerText()).toMatch(/Not advice: the verdict is to pin[^]*01-10 00:00/)
  await startStudy(page, 'Survey of pairs', () => field(page, 'Pairs').fill('A, D'))
  const ranked = await ranking(page)
  const [, before] = (await failLink(page, 'A-C')).find(([name]) => name.startsWith('Today'))

  await importFiles(page, [log(alwaysByB, { name: 'later.csv', first: 96 })])
  await button(sideBar(page), /Run 2/).click()
  await expect.poll(() => next.innerText()).toContain('01-14 00:00')
  const compared = async () =>
    (await tableRows(page, 'Comparison')).find(([name]) => name.startsWith('Today'))[1]
  await expect.poll(async () => [before, await compared()]).toEqual(['20 ms', '15 ms'])
  await button(sideBar(page), /Out of date/).click()
  await button(page, 'Replay afresh').waitFor()
  expect(await ranking(page)).toEqual(ranked)
})
