import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { alwaysByC, log, nodes, topology } from './diamond'
import { button, field, findOnMap, importFiles, replay, sideBar, typeName, unfold } from './steps'
import { browserTest, expectAccessible, openWindow } from './window'

async function chooseOnMap(page: Page, name: string, item: string) {
  await findOnMap(page, name)
  await page.keyboard.press('Shift+F10')
  await page.getByRole('menuitem', { name: item, exact: true }).click()
}

browserTest('constraints are set in the form and on the map, and undone in either', async () => {
  const { page } = await openWindow()
  await importFiles(page, [topology, nodes, log(alwaysByC)])
  await typeName(page, 'From', 'A')
  await typeName(page, 'To', 'D')
  const entries = page.getByRole('list', { name: 'Avoided' }).getByRole('listitem')
  const avoided = () =>
    expect.poll(async () =>
      (await entries.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim())
    )

  await unfold(page, 'Constraints')
  await typeName(page, 'Avoid', 'nowhere')
  await page.getByText(/no link, node or SRLG has that name/).waitFor()
  await field(page, 'Avoid').fill('d-')
  await page.getByRole('option', { name: 'D-E' }).click()
  await avoided().toEqual(['Link D-E'])
  expect(await field(page, 'Avoid').inputValue()).toBe('')
  await chooseOnMap(page, 'A-B', 'Avoid A-B')
  await avoided().toEqual(['Link D-E', 'Link A-B'])
  await expectAccessible(page, 'the constraints')
  await chooseOnMap(page, 'A-B', 'Stop avoiding A-B')
  await button(page, 'Stop avoiding D-E').click()
  await avoided().toEqual([])

  await field(page, 'Most hops').fill('2')
  await field(page, 'Backup').selectOption({ label: 'Node-disjoint' })
  expect(await replay(page)).toContain('A → C → D')

  // From a run's map, the question goes on from that run's.
  await chooseOnMap(page, 'C', 'Avoid C')
  await avoided().toEqual(['Node C'])
  expect(await replay(page)).not.toContain('A → C → D')
  await sideBar(page).getByText('avoiding C, in at most 2 hops, with a node-disjoint').waitFor()
})
