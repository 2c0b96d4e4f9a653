import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { alwaysByC, log, topology } from './diamond'
import { askRoute, failLink, field, findOnMap, importFiles, openLearners, openTab } from './steps'
import { browserTest, openWindow } from './window'

async function chartWindow(costs: ReturnType<typeof log>) {
  const { page } = await openWindow()
  await importFiles(page, [topology, costs])
  await askRoute(page, 'A', 'D')
  await openLearners(page, 'Cost')
  return page
}

/** A point of the chart on show, by its shares of the width and of the height from the top. */
async function pointAt(page: Page, across: number, down = 0.5): Promise<[number, number]> {
  const area = page.locator('.u-over')
  await area.locator('.now').or(page.getByText('Show all')).first().waitFor()
  const { x, y, width, height } = await area.boundingBox()
  return [Math.round(x + across * width), y + down * height]
}

/** Clicks, and gives the interval that is then on show, which the tip must have named. */
async function click(page: Page, across: number, down?: number) {
  const point = await pointAt(page, across, down)
  await page.mouse.move(...point)
  const named = await page.locator('.time-chart .picture-tip strong').innerText()
  await page.mouse.click(...point)
  expect(await field(page, 'Time').getAttribute('aria-valuetext')).toBe(named)
  return Number(await field(page, 'Time').inputValue())
}

async function drag(page: Page, from: number, to: number) {
  await page.mouse.move(...(await pointAt(page, from)))
  await page.mouse.down()
  await page.mouse.move(...(await pointAt(page, to)), { steps: 4 })
  await page.mouse.up()
}

browserTest(
  'a click selects the interval under the pointer, on every chart and zoomed',
  async () => {
    const page = await chartWindow(log(alwaysByC, { hours: 41 }))
    for (const [i, tab] of ['Cost', 'Regret', 'Trust', 'a link'].entries()) {
      if (tab === 'a link') await findOnMap(page, 'A-C')
      else await openTab(page, tab)
      expect(await click(page, (10.3 + i) / 40), tab).toBe(10 + i)
      expect(await click(page, (19.7 + i) / 40), tab).toBe(20 + i)
      await drag(page, 10 / 40, 20 / 40)
      expect(await field(page, 'Time').inputValue(), 'a drag selects nothing').toBe(`${20 + i}`)
      expect(await click(page, 0.33), tab).toBe(13)
    }
  }
)

browserTest('a click on a spike of a thinned chart selects that very interval', async () => {
  const [hours, spike] = [9001, 5432]
  const page = await chartWindow(log((hour) => (hour === spike ? [90, 80] : [10, 5]), { hours }))
  expect(await click(page, spike / (hours - 1), 0.2)).toBe(spike)
  await expect.poll(() => page.locator('.time-chart .picture-tip').innerText()).toContain('180 ms')
})

browserTest("a scenario's cost chart has its baseline's cost in the same interval", async () => {
  const page = await chartWindow(log(alwaysByC))
  await failLink(page, 'A-C', '2025-01-08 00:00', '2025-01-09 00:00')
  await openTab(page, 'Cost')
  await page
    .getByRole('group', { name: 'Cost of each interval' })
    .getByText(/in run 1/)
    .waitFor()
  expect(await click(page, 60 / 95)).toBe(60)
  const tip = await page.locator('.time-chart .picture-tip').innerText()
  expect(tip).toMatch(/Best fixed\s+20 ms/)
  expect(tip).toMatch(/in run 1\s+10 ms/)
})
