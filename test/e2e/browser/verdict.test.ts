import { readFileSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { workIn } from '../../support/cli'
import { alwaysByC, byCInTheEvening, log, topology } from './diamond'
import {
  askRoute,
  button,
  field,
  findOnMap,
  importFiles,
  openLearners,
  openTab,
  ranking,
  replay,
  sideBar,
  startStudy,
  tableRows,
  textFile,
  unfold,
  verdict,
  verdictCard,
  type InputFile
} from './steps'
import { browserTest, expectAccessible, openWindow } from './window'

async function routeOn(costs: InputFile, colorScheme: 'light' | 'dark' = 'light') {
  const { page } = await openWindow([], { colorScheme })
  await importFiles(page, [topology, costs])
  await askRoute(page, 'A', 'D')
  return page
}

/** The log, with the reading of A-C rewritten in the hours for which `cell` gives one. */
function withCells(costs: InputFile, cell: (hour: number) => string | undefined) {
  const [header, ...rows] = String(costs.buffer).trim().split('\n')
  const edited = rows.map((row, hour) =>
    row.split(',').map((old, column) => (column === 3 ? (cell(hour) ?? old) : old))
  )
  return textFile(costs.name, [header, ...edited].join('\n'))
}

const itemsOf = async (list: ReturnType<typeof field>) =>
  (await list.getByRole('listitem').allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim())
const legend = (page: Page) => expect.poll(() => itemsOf(field(page, 'Legend')))
const checks = (page: Page) => itemsOf(field(verdictCard(page), 'Checks'))
const nextCard = (page: Page) => page.getByRole('region', { name: 'Next choice' })

browserTest('a pin opens with its checks, days and map, and with no learner', async () => {
  const page = await routeOn(log(alwaysByC))
  expect(await verdict(page)).toContain(
    '50% in latency (range 50% to 50%) from 2025-01-08 00:00 until 2025-01-10'
  )
  expect(await checks(page)).toContainEqual(expect.stringMatching(/^Still true now Passed .* 50%/))
  await legend(page).toEqual(['Pin', "Today's routing"])
  expect(await page.locator('body').innerText()).not.toMatch(/\bauto\b|component-hedge|regret/i)

  const days = page.getByRole('application', { name: /^Saving by day/ })
  const tip = () => page.locator('.point-plot .picture-tip').innerText()
  await days.press('ArrowRight')
  expect(await tip()).toMatch(
    /^From 2025-01-06 00:00[^]*saves 50%\. This day was used to choose the change/
  )
  await days.press('ArrowRight')
  await days.press('ArrowRight')
  expect(await tip()).toMatch(/^From 2025-01-08 00:00[^]*This day was used to check the change/)

  await openTab(page, 'Cost')
  await button(page.getByRole('group', { name: 'Cost of each interval' }), 'Pin').waitFor()
  await button(page, '2 other candidates weighed').click()
  expect((await tableRows(page, 'Candidates')).map((row) => row.slice(1, 4))).toEqual([
    ['', '–', '20'],
    ['Advised', '50%', '10'],
    ['Passed, but not preferred', '50%', '10'],
    ['Passed, but not preferred', expect.any(String), expect.any(String)]
  ])
  await expectAccessible(page, 'candidates')

  await button(page, 'Show this learner').last().click()
  await legend(page).toContain('Chosen route')
  expect(await field(page, 'Learner on the map').locator(':checked').innerText()).toBe(
    'component-hedge'
  )
  expect(await field(page, 'About the learners').innerText()).toMatch(/auto\.[^]*Regret\./)
  await button(page, 'Verdict').click()
  await legend(page).toEqual(['Pin', "Today's routing"])
})

browserTest('a timetable lies over the week, and its slot is what to deploy next', async () => {
  // The log ends at 18:00, so the next slot is not the route that a learner has in place.
  const page = await routeOn(log(byCInTheEvening, { hours: 14 * 24 + 18 }), 'dark')
  await legend(page).toEqual(['18:00–23:00', "Today's routing"])
  expect(await itemsOf(field(page, 'Slots'))).toEqual([
    "23:00–18:00 Today's routing",
    '18:00–23:00 A → C → D'
  ])
  const [monday] = await tableRows(page, "Today's routing by weekday and hour")
  expect([monday[0], monday[1 + 17], monday[1 + 18]]).toEqual(['Mon', '10 ms', '60 ms'])
  expect(await nextCard(page).innerText()).toMatch(/^Deploy next\s+A → C → D[^]*by the timetable/i)
  await expectAccessible(page, 'a timetable')

  await openLearners(page)
  expect(await nextCard(page).innerText()).toMatch(/verdict is to keep a timetable.* A → B → D/)
})

browserTest('the check that stopped a candidate leads the card, and is in a survey', async () => {
  const flapping = withCells(log(alwaysByC), (hour) => (hour % 7 === 3 ? 'down' : undefined))
  const page = await routeOn(flapping)
  expect(await verdict(page)).toMatch(/^Leave it/)
  expect((await checks(page))[0]).toMatch(/^Stays up Stopped it .* 14 of 96/)
  await legend(page).toEqual(['Turned down', "Today's routing"])
  await expectAccessible(page, 'a refusal')

  await startStudy(page, 'Survey of pairs', () => field(page, 'Pairs').fill('A, D'))
  const [[, , action, candidate]] = await ranking(page)
  expect(action).toBe('Leave it')
  expect(candidate).toMatch(
    /^Pin A → C → D\s+It saves .*% \(.* to .*\) from 2025-01-08 00:00 on\s+Failed: Stays up$/
  )
})

browserTest('a short log says how much more it takes', async () => {
  const page = await routeOn(log(alwaysByC, { hours: 6 }), 'dark')
  expect(await verdictCard(page).innerText()).toMatch(/Cannot tell[^]*More log needed\s+About \d/)
  expect((await checks(page))[0]).toContain('Cannot tell')
  await legend(page).toEqual(['Unproven', "Today's routing"])
  await expectAccessible(page, 'a short log')
})

browserTest('links to probe are listed and on the map', async () => {
  const page = await routeOn(withCells(log(alwaysByC), () => ''))
  expect(await verdictCard(page).innerText()).toMatch(/1 link to probe\s+A-C/)
  await openLearners(page)
  await legend(page).not.toContain('Probe')
  await button(page, 'Show them on the map').click()
  await findOnMap(page, 'A-C')
  await expect.poll(() => page.locator('.network-map .picture-tip').innerText()).toContain('Probe')
})

browserTest("a pin's backup is on the map, and a bridge leaves no disjoint pair", async () => {
  const page = await routeOn(log(alwaysByC))
  const pair = page.getByRole('region', { name: 'Disjoint pair' })
  await button(page, 'Edit question').click()
  await unfold(page, 'Constraints')
  await field(page, 'Backup').selectOption({ label: 'Link-disjoint' })
  await replay(page)
  await legend(page).toEqual(['Pin', 'Backup', "Today's routing"])
  expect(await pair.innerText()).toMatch(/Primary: A → C → D\s+Backup: A → B → D[^]*cheapest two/)
  await button(pair, 'Show the pair').click()
  await legend(page).toEqual(['Primary', 'Backup', "Today's routing"])
  await expectAccessible(page, 'a disjoint pair')

  await askRoute(page, 'A', 'E')
  expect(await pair.innerText()).toContain('No two routes that share no link were found')
  expect(await verdict(page)).toContain('no two link-disjoint routes exist among the measured')
})

browserTest('the first move is a change, which a high price forbids', async () => {
  const page = await routeOn(log(alwaysByC))
  await openLearners(page, 'Changes')
  expect(await tableRows(page, 'Changes')).toHaveLength(1)
  await button(page, 'Edit question').click()
  await unfold(page, 'Damping')
  await field(page, 'Price of a change').fill('1000')
  await replay(page)
  await openLearners(page, 'Changes')
  await page.getByText('made no change in the whole log').waitFor()
})

browserTest('a verdict of an earlier release says that it was not checked', async () => {
  const { path } = workIn({
    'old.hedgerow': readFileSync('test/fixtures/projects/format-2.hedgerow')
  })
  const { page } = await openWindow(['--project', path('old.hedgerow')])
  await button(sideBar(page), /Run 1 ·/).click()
  expect(await verdict(page)).toMatch(/^Leave it/)
  const note = page.getByText('It was not put through the checks')
  await note.waitFor()
  await button(page, 'Start a fresh run').click()
  await field(verdictCard(page), 'Checks').waitFor()
  expect(await note.count()).toBe(0)
})
