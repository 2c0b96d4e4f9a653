import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { demands, loadedDiamond } from './loaded-diamond'
import {
  button,
  chooseFiles,
  chooseFromMenu,
  field,
  findOnMap,
  openTab,
  sideBar,
  startAnalysis,
  tableRows,
  textFile,
  typeName,
  verdict
} from './steps'
import { alertText, browserTest, openWindow, saved } from './window'

const rows = (page: Page, table: string) => expect.poll(() => tableRows(page, table))
const sliderTime = (page: Page) => field(page, 'Time').getAttribute('aria-valuetext')
const outcome = (page: Page, name: string) =>
  page.getByRole('region', { name, exact: true }).getByRole('status').textContent()

browserTest('the weather map follows the slider, and a scenario moves its load', async () => {
  const { page } = await openWindow(loadedDiamond().args)
  await rows(page, 'Peaks').toEqual([["Today's routing", '54.6%', '110%']])
  expect(await sliderTime(page)).toBe('2025-01-06 18:00')
  await openTab(page, 'Busiest links')
  expect((await tableRows(page, 'Busiest links'))[0]).toEqual([
    'B-D (B → D)',
    '110%',
    '11 Gbit/s',
    '10 Gbit/s'
  ])
  await button(page, 'B-D (B → D)').click()
  await rows(page, 'Demands on the link').toEqual([
    ['A → D', '6 Gbit/s', '54.5%', '100%'],
    ['B → D', '4 Gbit/s', '36.4%', '100%'],
    ['A → E', '1 Gbit/s', '9.1%', '100%']
  ])
  await button(page, 'One interval back').click()
  await rows(page, 'Demands on the link').toContainEqual(['A → D', '2 Gbit/s', '50%', '100%'])
  await page.getByRole('radio', { name: /^D → B/ }).check()
  await page.getByText('0 demands cross D → B.').waitFor()

  await findOnMap(page, 'D-E')
  await chooseFromMenu(page, 'What if', 'Fail D-E')
  await field(page, 'Starting').fill('2025-01-08')
  await button(page, 'Create scenario').click()
  await page.getByText('Cut off: 1 Gbit/s, 9.1% of all traffic').waitFor()
  expect(await sliderTime(page)).toBe('2025-01-08 18:00')
  // The loss is still stated while the slider stands before it.
  await button(page, 'Go to the worst peak').click()
  await page.getByText('1 Gbit/s has no route at 2025-01-08 00:00').waitFor()

  await button(page, 'Add an edit…').click()
  await field(page, 'Edit').selectOption('Multiply the traffic')
  await field(page, 'Factor').fill('2')
  await typeName(page, 'From node', 'Z')
  await button(page, 'Add edit').click()
  await expect.poll(alertText(page)).toMatch(/unknown node "Z"/i)
  await typeName(page, 'From node', 'B')
  await button(page, 'Add edit').click()
  await rows(page, 'Peaks').toEqual([
    ['With the scenario', '64.2%', '150%'],
    ['Without it', '54.6%', '110%']
  ])
  await button(page, 'Open the scenario').click()
  await button(page, 'Remove edit 1').click()
  await rows(page, 'Peaks').toContainEqual(['With the scenario', '70.8%', '150%'])
  await button(page, 'Show on the weather map').click()
  await field(page, 'Utilisation limit').fill('45')
  await field(page, 'Utilisation limit').blur()
  await page.getByText('Some link is above the limit in 144 of 144 matrices.').waitFor()
})

browserTest('a drain gets its hours, and a failure is shown and kept as a scenario', async () => {
  const { args } = loadedDiamond()
  const { page } = await openWindow(args)
  await findOnMap(page, 'A-B')
  await chooseFromMenu(page, 'What if', 'Plan a drain of A-B')
  await button(page, 'Start').click()
  expect(await outcome(page, 'Drain')).toMatch(/^Draining link A-B is safe in 114 of/)
  const week = await tableRows(page, 'Hours of the week')
  expect(week[1].slice(18, 20)).toEqual(['40', '93'])
  expect(week[6]).toEqual(['Sun', ...Array(24).fill('?')])
  expect(await page.getByRole('cell', { name: /Not safe/ }).count()).toBe(30)
  await openTab(page, 'Busiest links')
  await rows(page, 'Busiest links').toContainEqual([
    'A-C (A → C)',
    '93.3%',
    '7 Gbit/s',
    '7.5 Gbit/s'
  ])

  await startAnalysis(page, 'Rank failures')
  expect((await tableRows(page, 'Failures'))[0].slice(1, 3)).toEqual(['link B-D', '146.7%'])
  const table = await saved(page, () => chooseFromMenu(page, 'Export', 'Table'))
  expect(String(table.bytes)).toContain('link B-D')
  await page.getByRole('checkbox', { name: /split the network/ }).check()
  await rows(page, 'Failures').toContainEqual(expect.arrayContaining(['link D-E', '1 Gbit/s: E']))
  await button(page, 'link D-E').click()
  await page.getByText(/^ ?Cut off: 1 Gbit\/s/).waitFor()
  await button(page, 'Save as a scenario').click()
  expect(await field(page, 'Scenario').locator(':checked').innerText()).toBe('Fail link D-E')

  // A second program may only look.
  const { page: reader } = await openWindow(args)
  await rows(reader, 'Peaks').toHaveLength(1)
  for (const name of ['New analysis', 'What if…', /^Rank failures…/])
    expect(await button(reader, name).isDisabled()).toBe(true)

  await chooseFiles(page, [textFile('demands-2.csv', demands(144, 24))])
  await button(page, 'Import').click()
  await page.getByRole('heading', { name: 'Traffic' }).waitFor()
  await button(sideBar(page), /^Drain of link A-B.*Out of date/).click()
  await button(page, 'Work it out afresh').click()
  await expect.poll(() => outcome(page, 'Drain')).toMatch(/safe in 133 of/)
  await chooseFromMenu(page, 'Actions for Drain of link A-B', 'Delete…')
  await button(page, 'Delete').click()
  await page.getByRole('heading', { name: 'Traffic' }).waitFor()
})

browserTest('one matrix has no slider, and its plan is shown step by step', async () => {
  const { page } = await openWindow(loadedDiamond('one.csv').args)
  await rows(page, 'Peaks').toEqual([["Today's routing", '110%']])
  expect(await field(page, 'Time').count()).toBe(0)
  expect(await page.getByRole('tab').allInnerTexts()).toEqual(['Busiest links'])

  await startAnalysis(page, 'Plan changes', () => field(page, 'Most changes').fill('1'))
  await verdict(page)
  expect(await tableRows(page, 'Steps')).toEqual([
    ['', "Today's routing", '110%', ''],
    ['1', 'Send B → D via A, then C', '70%', 'Safe']
  ])
  // All 11 Gbit/s shared over 17.5.
  await rows(page, 'Peaks').toContainEqual(['Optimum', '62.9%'])
  await openTab(page, 'Latency')
  expect((await tableRows(page, 'Latency'))[0].slice(0, 3)).toEqual(['B → D', '1', '21'])
  await openTab(page, 'Busiest links')
  await rows(page, 'Busiest links').toContainEqual(['B-D (B → D)', '70%', '7 Gbit/s', '10 Gbit/s'])
  await button(page, 'Previous step').click()
  await rows(page, 'Busiest links').toContainEqual([
    'B-D (B → D)',
    '110%',
    '11 Gbit/s',
    '10 Gbit/s'
  ])
  await button(page, 'Export…').click()
  const report = await saved(page, () => button(page, /^Report/).click())
  expect(String(report.bytes)).toContain('Send B → D via A, then C')
})

browserTest('continuous re-routing is scored beside a plan and the optimum', async () => {
  const { page } = await openWindow(loadedDiamond().args)
  await startAnalysis(page, 'Learn continuous re-routing')
  const scores = await tableRows(page, 'Scores')
  // Over the optimum by 17.5 to 10 in every matrix.
  expect(scores[0]).toEqual(["Today's routing", '54.6%', '+75%', '54.6%', '110%'])
  expect(scores.at(-1)).toEqual(['Optimum, with foresight', '31.2%', '', '31.2%', '62.9%'])
  await field(page, 'Time').fill('143')
  await openTab(page, 'Busiest links')
  await expect
    .poll(async () => parseFloat((await tableRows(page, 'Busiest links'))[0][1]))
    .toBeLessThan(30)
  await button(page, 'B-D (B → D)').click()
  await page.getByText('but not its routes').waitFor()
})
