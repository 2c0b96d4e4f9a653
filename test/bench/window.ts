import { chromium, type Page } from 'playwright-core'
import { askRoute, button, field, importFiles, openLearners, openTab } from '../e2e/browser/steps'
import { serve } from '../support/built'
import { executablePath } from '../support/chromium'
import { scratchFile, table, writeInputs } from './measure'
import { YEAR } from './year'

const WEEK = 2016
const JUMPS = 30
/** Browsers report no task shorter than this. */
const LONG_TASK_MS = 50

async function longestTask(page: Page, work: () => Promise<unknown>) {
  const observed = await page.evaluateHandle(() => {
    const durations = [0]
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration))
    ).observe({ type: 'longtask' })
    return durations
  })
  await work()
  await page.waitForTimeout(500)
  return Math.max(...(await observed.jsonValue())) || `under ${LONG_TASK_MS}`
}

/** From moving the slider until the frame that shows that trial has been drawn. */
function jump(page: Page, share: number) {
  return field(page, 'Time').evaluate(async (slider: HTMLInputElement, share) => {
    const frame = () => new Promise(requestAnimationFrame)
    const start = performance.now()
    slider.valueAsNumber = Math.floor(share * Number(slider.max))
    slider.dispatchEvent(new Event('input'))
    do await frame()
    while (document.querySelector('[aria-label=Playback] [aria-busy=true], [data-settled=false]'))
    await frame()
    return performance.now() - start
  }, share)
}

async function pointAt(page: Page, selector: string, across: number) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox()
  await page.mouse.move(x + across * width, y + height / 2, { steps: 20 })
}

async function scrub(page: Page) {
  await pointAt(page, '[aria-label=Time]', 0.02)
  await page.mouse.down()
  for (const across of [0.3, 0.6, 0.98]) await pointAt(page, '[aria-label=Time]', across)
  await page.mouse.up()
}

async function zoomMap(page: Page) {
  await pointAt(page, '[data-settled]', 0.5)
  for (const direction of [-1, 1]) {
    for (let notch = 0; notch < 15; notch++) {
      await page.mouse.wheel(0, 120 * direction)
      await page.waitForTimeout(30)
    }
    await page.waitForTimeout(300)
  }
}

async function zoomChart(page: Page) {
  await openTab(page, 'Regret')
  for (let times = 0; times < 3; times++) {
    await pointAt(page, '.u-over', 0.3)
    await page.mouse.down()
    await pointAt(page, '.u-over', 0.6)
    await page.mouse.up()
    await page.waitForTimeout(300)
  }
}

async function useWindow(page: Page, { topology, costs, question }) {
  const settled = () => page.locator('[data-settled=true]').waitFor()
  await button(page, 'Import files…').waitFor()
  const importing = await longestTask(page, () =>
    importFiles(page, [topology, costs]).then(settled)
  )
  const running = await longestTask(page, () =>
    askRoute(page, question.from, question.to).then(settled)
  )
  // The learners' view has the chart of regret, and its map changes most from trial to trial.
  const opening = await longestTask(page, () => openLearners(page).then(settled))
  const jumps = []
  for (let i = 1; i <= JUMPS; i++) jumps.push(await jump(page, (i * 0.618) % 1))
  jumps.sort((a, b) => a - b)
  return {
    'Longest task, importing (ms)': importing,
    'Longest task, running (ms)': running,
    "Longest task, opening the learners' view (ms)": opening,
    'Longest task, scrubbing (ms)': await longestTask(page, () => scrub(page)),
    'Longest task, zooming the map (ms)': await longestTask(page, () => zoomMap(page)),
    'Longest task, zooming a chart (ms)': await longestTask(page, () => zoomChart(page)),
    'Median jump to a trial (ms)': jumps[JUMPS / 2],
    [`Slowest of ${JUMPS} jumps (ms)`]: jumps[JUMPS - 1]
  }
}

/** The real page in Chromium, with a year of readings and with a large network. */
export async function windowTimes(topology?) {
  const recipes = topology
    ? [{ topology, trials: topology.nodes.length > 300 ? WEEK : YEAR }]
    : [
        { nodes: 160, trials: YEAR },
        { nodes: 750, trials: WEEK }
      ]
  const browser = await chromium.launch({ executablePath })
  const columns = []
  for (const recipe of recipes) {
    const inputs = await writeInputs(recipe)
    const server = await serve(['--project', scratchFile('hedgerow')])
    try {
      const page = await browser.newPage({ viewport: { width: 1440, height: 880 } })
      page.setDefaultTimeout(600_000)
      await page.goto(server.url)
      columns.push(await useWindow(page, inputs))
      await page.close()
    } finally {
      await server.stop()
    }
  }
  await browser.close()
  const head = recipes.map(
    ({ nodes = topology.nodes.length, trials }) =>
      `${nodes} nodes, a ${trials === YEAR ? 'year' : 'week'}`
  )
  const rows = Object.keys(columns[0]).map((name) => [name, ...columns.map((one) => one[name])])
  return table(['', ...head], rows)
}
