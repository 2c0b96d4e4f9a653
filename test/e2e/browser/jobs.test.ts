import { describe, expect } from 'vitest'
import { alwaysByB, alwaysByC, log, nodes, swappingEvery12Hours, topology } from './diamond'
import {
  askRoute,
  button,
  failLink,
  pickFiles,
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
  typeName,
  unfold,
  verdict
} from './steps'
import { alertText, browserTest, openWindow, saved } from './window'

async function windowWith(readings: Parameters<typeof log>[0]) {
  const { page } = await openWindow()
  await importFiles(page, [topology, nodes, log(readings)])
  return page
}

const rowOf = (rows: string[][], name: string) => rows.find((row) => row.includes(name)) ?? []

describe('would adapting have paid?', () => {
  browserTest('ends picked on the map give a route to pin, its policy and its report', async () => {
    const page = await windowWith(alwaysByC)
    await findOnMap(page, 'A')
    await findOnMap(page, 'D')
    await field(page, 'SLA (ms)').fill('15')
    expect(await replay(page)).toMatch(/^Pin this route: A → C → D\. .* 50%/)

    await openLearners(page, 'Scoreboard')
    const scores = await tableRows(page, 'Scoreboard')
    // Saving, mean, p95, p99, worst, and time outside the SLA.
    expect(rowOf(scores, "Today's routing").slice(1, 7)).toEqual([
      '–',
      '20',
      '20',
      '20',
      '20',
      '4 d'
    ])
    expect(rowOf(scores, 'Best fixed').slice(1, 7)).toEqual(['50%', '10', '10', '10', '10', 'none'])

    await button(page, 'Export…').click()
    const save = (name: RegExp | string) => saved(page, () => button(page, name).click())
    expect(String((await save(/^Report/)).bytes)).toContain('Pin this route')
    expect(
      String((await save(/^Intervals/)).bytes)
        .trim()
        .split('\n')
    ).toHaveLength(1 + 2 * 96)
    expect(String((await save(/^Weights/)).bytes)).toMatch(/^\W?time,A-B/)
    expect(String((await save(/^Map as shown/)).bytes.subarray(1, 4))).toBe('PNG')
    for (const picture of [/^Map \(SVG/, /^Cost chart/, /^Regret chart/, /^Trade-off chart/])
      expect(String((await save(picture)).bytes)).toContain('<svg')

    await openTab(page, 'SR-TE policy')
    await field(page, 'Platform').selectOption({ label: 'FRR' })
    await typeName(page, 'Colour', '77')
    const configuration = () => field(page, 'Configuration').innerText()
    await expect.poll(configuration).toContain('policy color 77 endpoint 192.0.2.4')
    expect(String((await save('Save')).bytes)).toContain('mpls label 16003')
    await field(page, 'Step').selectOption({ label: 'Roll back' })
    await expect.poll(configuration).toContain('no policy color 77')
  })

  browserTest('a route that is already the best is left alone', async () => {
    const page = await windowWith(alwaysByB)
    expect(await askRoute(page, 'a', 'd')).toMatch(/^Leave it/)
  })

  browserTest('costs that swap call for adapting, and every change is explained', async () => {
    const page = await windowWith(swappingEvery12Hours)
    expect(await askRoute(page, 'A', 'D')).toMatch(/^Adapt/)
    await openLearners(page)
    const choice = () => field(page, 'Choice').innerText()
    await field(page, 'Time').fill('54')
    await expect.poll(choice).toBe('A → C → D')
    await page.keyboard.press('n')
    await expect.poll(choice).toBe('A → B → D')
    // The swap at noon is first seen an hour later.
    expect(await field(page, 'Time').getAttribute('aria-valuetext')).toBe('2025-01-08 13:00')

    await openTab(page, 'Changes')
    const moved = await tableRows(page, 'Links that moved')
    expect(rowOf(moved, 'A-B')).toEqual(['A-B', 'Taken up', '10 ms', '5 ms', '-5 ms'])
    expect(rowOf(moved, 'A-C')).toEqual(['A-C', 'Dropped', '5 ms', '10 ms', '+5 ms'])
    await openTab(page, 'Choices')
    const chosen = (await tableRows(page, 'Choices')).map(([label]) => label)
    expect(chosen.sort()).toEqual(['A → B → D', 'A → C → D'])
    await openTab(page, 'Mixture')
    expect((await tableRows(page, 'Mixture'))[0][0]).toBe('A → B → D')

    await button(page, 'Play').click()
    await expect.poll(() => field(page, 'Time').inputValue()).toBe('95')

    await button(page, 'Edit question').click()
    await unfold(page, 'Damping')
    await field(page, 'Change budget').fill('0')
    expect(await replay(page)).toMatch(/^Leave it/)
  })

  browserTest('a survey ranks the pairs, and a sweep the settings', async () => {
    const page = await windowWith(swappingEvery12Hours)
    await startStudy(page, 'Survey of pairs', () => field(page, 'Pairs').fill('D, E\n\nA -> D'))
    const pairs = await ranking(page)
    expect(pairs.map((row) => [row[1], row[2]])).toEqual([
      ['A → D', 'Adapt'],
      ['D → E', 'Leave it']
    ])
    await button(page, 'A → D').click()
    expect(await verdict(page)).toMatch(/^Adapt/)

    await startStudy(page, 'Settings sweep', () => field(page, 'Minimum dwell').fill('3d, 0'))
    expect((await ranking(page)).map((row) => row[1])).toEqual(['dwell 0 min', 'dwell 3 d'])
  })
})

describe('what if it fails?', () => {
  browserTest("a failure from the map's menu is compared with its baseline", async () => {
    const page = await windowWith(alwaysByB)
    await askRoute(page, 'A', 'D')
    await findOnMap(page, 'A-B')
    await page.keyboard.press('Shift+F10')
    await page.getByRole('menuitem', { name: 'Fail A-B…' }).click()
    await field(page, 'Starting').fill('2025-01-07 10:00')
    await field(page, 'Until').fill('2025-01-08')
    await button(page, 'Create scenario').click()
    await replay(page)
    const rows = await tableRows(page, 'Comparison')
    expect(rowOf(rows, "Today's routing").slice(1, 4)).toEqual(['10 ms', '20 ms', '+100%'])
    expect(await page.getByText('Nobody is newly cut off.').isVisible()).toBe(true)
    await expect.poll(() => field(page, 'Choice').innerText()).toBe('A → C → D')

    await button(sideBar(page), /Run 1/).click()
    await verdict(page)
    await openLearners(page)
    await expect.poll(() => field(page, 'Choice').innerText()).toBe('A → B → D')
  })

  browserTest('a cut bridge names who is cut off, and heads the sweep', async () => {
    const page = await windowWith(alwaysByB)
    await askRoute(page, 'A', 'E')
    await failLink(page, 'D-E', '2025-01-07 00:00', '2025-01-07 06:00')
    const summary = await page.getByRole('tabpanel', { name: 'Comparison' }).innerText()
    expect(summary).toMatch(/Cut off: E\.\s+Time unreachable: 6 h/)

    await startStudy(page, 'Failure sweep')
    const failures = await ranking(page)
    const fatal = failures.slice(0, 4).map((row) => row[1])
    expect(fatal.sort()).toEqual(['link D-E', 'node A', 'node D', 'node E'])
    // 11 ms by B becomes 21 ms by C.
    expect(rowOf(failures, 'link A-B')[4]).toBe('+90.9%')
  })

  browserTest('a scenario file adds a link, and its baseline is replayed unasked', async () => {
    const page = await windowWith(alwaysByB)
    await typeName(page, 'From', 'A')
    await typeName(page, 'To', 'D')
    const edits =
      'name: Short cut\nedits:\n  - {action: add-link, source: A, target: D, cost: 4, metric: 1}\n'
    await pickFiles(page, [textFile('short-cut.yaml', edits)])
    await button(page, 'Change edit 1').click()
    await field(page, 'Or a constant cost (ms)').fill('2')
    await button(page, 'Save edit').click()
    await replay(page)
    const rows = await tableRows(page, 'Comparison')
    expect(rowOf(rows, "Today's routing").slice(1, 4)).toEqual(['10 ms', '2 ms', '-80%'])

    await button(page, 'New scenario').click()
    await typeName(page, 'Link', 'A-Z')
    await button(page, 'Create scenario').click()
    await expect.poll(alertText(page)).toMatch(/unknown link "A-Z"/i)
  })
})

describe('which spanning tree?', () => {
  browserTest('the cheapest tree comes with STP costs that enforce it', async () => {
    const page = await windowWith(alwaysByC)
    await findOnMap(page, 'A-B')
    await button(page, 'Clear the selection').click()
    await field(page, 'What to choose').selectOption({ label: 'Spanning tree' })
    await findOnMap(page, 'A')
    // Today's tree has both links by B and costs 26; the best has both by C and costs 21.
    expect(await replay(page)).toMatch(/^Pin this tree: .* 19\.2%/)
    await page.keyboard.press('Control+e')
    await openTab(page, 'STP configuration')
    await field(page, 'Platform').selectOption({ label: 'Linux mstpd' })
    await expect.poll(() => field(page, 'Configuration').innerText()).toContain('mstpctl')
    const { bytes } = await saved(page, () => button(page, /^Save/).click())
    expect(String(bytes)).toMatch(/settreeprio[^]*setportpathcost/)
  })
})
