import { expect } from 'vitest'
import { alwaysByB, log, topology } from './diamond'
import {
  askRoute,
  button,
  chooseFromMenu,
  failLink,
  field,
  importFiles,
  openTab,
  replay,
  sideBar,
  tableRows,
  textFile,
  unfold
} from './steps'
import { browserTest, expectAccessible, openWindow } from './window'

browserTest('only runs of one question are compared, by changes and SLA too', async () => {
  const { page } = await openWindow()
  await importFiles(page, [topology, log(alwaysByB)])
  await askRoute(page, 'A', 'E')
  await askRoute(page, 'A', 'D')
  expect(await button(page, 'Compare').count()).toBe(0)

  await button(page, 'Edit question').click()
  await page.getByLabel(/^SLA/).first().fill('9')
  await unfold(page, 'Damping')
  await field(page, 'Minimum dwell').fill('100 min')
  await replay(page)
  await button(sideBar(page), /Run 3.*a dwell of at least 1 h 40 min; SLA 9/).waitFor()
  await button(page, 'Compare').click()
  expect(await page.getByRole('menuitem').allInnerTexts()).toEqual([
    expect.stringMatching(/^Run 2: Route from A to D\s+no damping; no SLA$/)
  ])
  await page.keyboard.press('Escape')
  await chooseFromMenu(page, 'Compare', /Run 2/)
  expect(await tableRows(page, 'Comparison')).toContainEqual([
    "Today's routing",
    '10 ms',
    '10 ms',
    '0%',
    '0 → 0',
    '–',
    '4 d → 4 d'
  ])
  await expectAccessible(page, 'a comparison')
})

browserTest('a link that returns is the cause, and long routes are told apart', async () => {
  const nodes = ['Amsterdam-core', 'Brussels-core', 'Cologne-core', 'Dortmund-core']
  const links = [
    `e1,${nodes[0]},${nodes[1]},1`,
    `e2,${nodes[1]},${nodes[2]},1`,
    `e3,${nodes[3]},${nodes[2]},1`,
    `e4,${nodes[3]},${nodes[2]},5`
  ]
  const rows = Array.from({ length: 12 }, (_, step) => `${step},1,1,1,9\n`)
  const { page } = await openWindow()
  await importFiles(page, [
    textFile('links.csv', `id,source,target,metric\n${links.join('\n')}\n`),
    textFile('costs.csv', `time,e1,e2,e3,e4\n${rows.join('')}`)
  ])
  await askRoute(page, nodes[0], nodes[3])
  await failLink(page, 'e3', '4', '8')

  await openTab(page, 'Changes')
  await button(page, 'step 8').click()
  const cause = page.getByRole('region', { name: 'Why it changed' })
  await expect
    .poll(() => cause.innerText())
    .toMatch(/e3 \(.*Cologne-core.*\) returned to service\./)
  expect(await tableRows(page, 'Links that moved')).toContainEqual([
    'e3 (Cologne-core → Dortmund-core)',
    'Taken up',
    'down',
    '1',
    '–'
  ])

  await openTab(page, 'Choices')
  const names = (await tableRows(page, 'Choices')).map(([name]) => name)
  expect(new Set(names.map((name) => name.slice(0, 20))).size).toBe(2)
  expect(names[1]).toContain('Dortmund-core (by e4)')
})
