import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { PROBLEMS } from '@core/model/problems'
import { SAMPLES } from '@core/synthetic/samples'
import { log, swappingEvery12Hours, topology } from './diamond'
import { loadedDiamond } from './loaded-diamond'
import {
  button,
  chooseFiles,
  field,
  findOnMap,
  openSample,
  openLearners,
  openTab,
  ranking,
  replay,
  sideBar,
  startAnalysis,
  startStudy,
  tableRows,
  typeName,
  unfold
} from './steps'
import { browserTest, expectAccessible, openWindow } from './window'

// Visits every view. `npm run screenshots` also keeps a picture of each.

const photographing = process.env.npm_lifecycle_event === 'screenshots'

async function settled(page: Page) {
  const busy = page.locator('[data-settled=false], .waiting, [aria-label="All work"]')
  // A view may ask for its data a frame after it appears.
  await page.evaluate(() => new Promise(requestAnimationFrame))
  await expect.poll(() => busy.count()).toBe(0)
}

/** The themes differ in colour alone, and these are the rules that look at it. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block']

function inspector(page: Page, themes: ('light' | 'dark')[]) {
  async function inspectIn(colorScheme, view: string, rules?: string[]) {
    await page.emulateMedia({ colorScheme })
    await page.locator(`[data-theme=${colorScheme}]`).waitFor()
    await settled(page)
    await expectAccessible(page, `${view}, ${colorScheme}`, rules)
    const overflow = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement
      return [scrollWidth - innerWidth, scrollHeight - innerHeight]
    })
    expect.soft(overflow, `${view} fits the window`).toEqual([0, 0])
    if (photographing) await page.screenshot({ path: `out/screenshots/${colorScheme}/${view}.png` })
  }

  async function inspect(view: string) {
    const [current, other] = themes
    await inspectIn(current, view)
    if (other) await inspectIn(other, view, COLOUR_RULES)
    themes.reverse()
  }

  async function inspectTabs(list: string) {
    for (const tab of await page.getByRole('tablist', { name: list }).getByRole('tab').all()) {
      await tab.click()
      await inspect(`${list} - ${await tab.innerText()}`)
    }
  }
  return { inspect, inspectTabs }
}

browserTest('every view passes axe and fits 1280 x 720, in both themes', async () => {
  const { page } = await openWindow([], { colorScheme: 'dark' })
  const { inspect, inspectTabs } = inspector(page, ['dark', 'light'])
  await button(page, 'Choose files…').waitFor()
  await inspect('Start')
  await button(page, 'Help').click()
  await inspectTabs('Topics')
  await page.keyboard.press('Escape')
  await chooseFiles(page, [topology, log(swappingEvery12Hours)])
  await inspectTabs('Preview')
  await button(page, 'Discard').click()

  await openSample(page)
  await inspectTabs('Results')
  await openLearners(page)
  await findOnMap(page, 'DEN-MCI')
  await inspectTabs('Results')
  await button(page, 'What if').click()
  await inspect('Menu')
  await page.getByRole('menuitem', { name: /^Drain/ }).click()
  await inspect('Edit')
  await button(page, 'Create scenario').click()
  await button(page, 'Replay scenario').waitFor()
  await inspect('Scenario')
  await replay(page)
  await tableRows(page, 'Comparison')
  await inspect('Comparison')
  await button(page, 'Export…').click()
  await inspectTabs('What to export')
  await page.keyboard.press('Escape')

  await startStudy(page, 'Survey of pairs', async () => {
    await field(page, 'Pairs').fill('SJC, NYC\nSEA, MIA')
    await inspect('New survey')
  })
  await ranking(page)
  await inspect('Survey')
  await button(page, 'Logs and data quality').click()
  await inspectTabs('Quality by link')
  await openTab(page, 'Series to links')
  await inspect('Series')
  await button(sideBar(page), 'Traffic').click()
  await inspect('Traffic without demands')
  await button(page, 'New question').click()
  for (const part of ['Advanced', 'Learners', 'Damping']) await unfold(page, part)
  await field(page, 'From').fill('S')
  await inspect('Question')
})

browserTest('so does every view of traffic, in both themes', async () => {
  const { page } = await openWindow(loadedDiamond().args)
  const inBothThemes = inspector(page, ['light', 'dark']).inspect
  async function inspect(view: string, table?: string) {
    if (table) await tableRows(page, table)
    await inBothThemes(view)
  }
  await findOnMap(page, 'B-D')
  await inspect('Traffic', 'Demands on the link')
  await button(page, 'Clear the selection').click()
  await startAnalysis(page, 'Plan a drain', async () => {
    await typeName(page, 'Link', 'A-B')
    await inspect('New analysis')
  })
  await inspect('Drain', 'Hours of the week')
  await startAnalysis(page, 'Rank failures')
  await button(page, 'link D-E').click()
  await inspect('Failures', 'Failures')
  await startAnalysis(page, 'Plan changes')
  await openTab(page, 'Peak by changes')
  await inspect('Plan')
  await startAnalysis(page, 'Learn continuous re-routing')
  await inspect('Learning', 'Scores')
})

browserTest(
  'each sample is one click from a verdict, and its question can be asked again',
  async () => {
    const { page } = await openWindow()
    const { inspect } = inspector(page, ['light'])
    for (const { name, question } of SAMPLES) {
      const answer = await openSample(page, name)
      expect.soft(answer, name).toMatch(/^(Leave it|Pin|Adapt)/)
      await inspect(`Sample - ${name}`)
      await button(page, 'Edit question').click()
      const problem = await field(page, 'What to choose').locator(':checked').innerText()
      expect(problem).toBe(PROBLEMS[question.problem].title)
      expect(await replay(page)).toBe(answer)
      await button(page, 'Samples').click()
    }
  }
)

if (photographing) {
  browserTest("the manual's picture", async () => {
    const viewport = { width: 1440, height: 880 }
    const { page } = await openWindow([], { viewport, deviceScaleFactor: 1.5 })
    await openSample(page)
    // Thursday, when one link of today's route runs slow.
    await field(page, 'Time').fill(String(3.5 * 288))
    await field(page, 'Time').blur()
    await expect.poll(() => page.locator('.scrubber [aria-busy=true]').count()).toBe(0)
    await settled(page)
    await page.screenshot({ path: 'docs/images/workbench.png' })
  })

  browserTest("the manual's picture of traffic", async () => {
    const viewport = { width: 1440, height: 880 }
    const { page } = await openWindow([], { viewport, deviceScaleFactor: 1.5 })
    await openSample(page, 'with traffic')
    await button(sideBar(page), 'Traffic').click()
    await tableRows(page, 'Peaks')
    await settled(page)
    await page.screenshot({ path: 'docs/images/traffic.png' })
  })
}
