import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import {
  askRoute,
  button,
  field,
  findOnMap,
  importFiles,
  openLearners,
  replay,
  textFile,
  typeName
} from './steps'
import { browserTest, openWindow, saved } from './window'

// A grid of 750 nodes, named by column and row, in which all links read alike.
const places = Array.from({ length: 750 }, (_, i) => [i % 30, Math.floor(i / 30)])
const name = (x: number, y: number) => `c${x}r${y}`
const links = places.flatMap(([x, y]) => [
  ...(x < 29 ? [[name(x, y), name(x + 1, y)]] : []),
  ...(y < 24 ? [[name(x, y), name(x, y + 1)]] : [])
])
const table = (file: string, rows: unknown[][]) =>
  textFile(file, rows.map((row) => `${row}\n`).join(''))
const FILES = [
  table('grid.csv', [['source', 'target', 'metric'], ...links.map((ends) => [...ends, 10])]),
  table('nodes.csv', [
    ['id', 'lat', 'lon'],
    ...places.map(([x, y]) => [name(x, y), y / 10, x / 10])
  ]),
  table('costs.csv', [
    ['time', ...links.map((ends) => ends.join('-'))],
    ...[10, 11, 12, 13].map((hour) => [`2025-01-06T${hour}:00Z`, ...links.map(() => 5)])
  ])
]

const [CHOSEN, EDITED] = ['--series-0', '--series-2']

/** The extent and the number of the map's pixels that have a colour of the theme. */
function inkOf(page: Page, colour: string) {
  return page.locator('.network-map .graph').evaluate((graph, colour) => {
    const { clientWidth: width, clientHeight: height } = graph
    const pen = new OffscreenCanvas(width, height).getContext('2d')
    pen.fillStyle = getComputedStyle(graph).getPropertyValue(colour)
    pen.fillRect(0, 0, 1, 1)
    const wanted = pen.getImageData(0, 0, 1, 1).data
    pen.reset()
    for (const canvas of graph.querySelectorAll('canvas'))
      pen.drawImage(canvas, 0, 0, width, height)
    const { data } = pen.getImageData(0, 0, width, height)
    const xs = []
    for (let i = 0; i < data.length; i += 4)
      if (wanted.every((part, k) => Math.abs(data[i + k] - part) < 30)) xs.push((i / 4) % width)
    const across = xs.length && Math.max(...xs) - Math.min(...xs)
    return { pixels: xs.length, across, share: across / width }
  }, colour)
}

const polled = (page: Page, colour: string, key: 'pixels' | 'across' | 'share') =>
  expect.poll(async () => (await inkOf(page, colour))[key])
const tip = (page: Page) => () => page.locator('.network-map .picture-tip').innerText()

async function gridWindow() {
  const { page } = await openWindow()
  await importFiles(page, FILES)
  await askRoute(page, 'c3r4', 'c9r4')
  await openLearners(page)
  return page
}

/** A link too dear for any route, so that it is drawn as an edit. */
async function addLink(page: Page) {
  await button(page, 'New scenario').click()
  await field(page, 'Edit').selectOption({ label: 'Add a link' })
  await typeName(page, 'From node', 'c4r5')
  await typeName(page, 'To node', 'c7r6')
  await page.getByLabel('Or a constant cost').fill('900')
  await field(page, 'Metric').fill('900')
  await button(page, 'Create scenario').click()
  await button(page, 'Remove edit 1').waitFor()
}

browserTest(
  'on 750 nodes the map frames the route, draws it boldly, and zooms to a node',
  async () => {
    const page = await gridWindow()
    await polled(page, CHOSEN, 'share').toBeGreaterThan(0.6)

    await button(page, 'Fit the whole network').click()
    await polled(page, CHOSEN, 'share').toBeLessThan(0.15)
    const whole = await inkOf(page, CHOSEN)
    expect(whole.pixels / whole.across, 'the width of the route').toBeGreaterThan(2.5)

    await findOnMap(page, 'c20r20')
    const { x, y, width, height } = await page.locator('.network-map').boundingBox()
    // Nodes are as far apart as on a close-up, with the one that was found in the middle.
    for (const [right, node] of [
      [110, 'c21r20'],
      [0, 'c20r20'],
      [-110, 'c19r20']
    ] as const) {
      await expect
        .poll(async () => {
          await page.mouse.move(x + width / 2 + right, y + height / 2 + 1)
          await page.mouse.move(x + width / 2 + right, y + height / 2 + 2)
          return page.locator('.network-map .picture-tip strong').allInnerTexts()
        })
        .toEqual([node])
    }

    await button(page, 'Frame the route').click()
    await polled(page, CHOSEN, 'share').toBeGreaterThan(0.6)
  }
)

browserTest(
  "a scenario's new link and metric are on its map, its run's map and the picture",
  async () => {
    const page = await gridWindow()
    await addLink(page)
    await polled(page, EDITED, 'across').toBeGreaterThan(150)

    await button(page, 'Add an edit…').click()
    await field(page, 'Edit').selectOption({ label: 'Change the metric' })
    await typeName(page, 'Link', 'c5r4-c6r4')
    await field(page, 'New metric').fill('75')
    await field(page, 'Starting').fill('2025-01-06 12:00')
    await button(page, 'Add edit').click()
    await button(page, 'Remove edit 2').waitFor()
    await findOnMap(page, 'c5r4-c6r4')
    await expect.poll(tip(page)).toContain('metric 75 (10 without the scenario)')

    await replay(page)
    await polled(page, EDITED, 'across').toBeGreaterThan(100)
    await findOnMap(page, 'c5r4-c6r4')
    const facts = () => page.locator('.facts').innerText()
    await field(page, 'Time').fill('2')
    await expect.poll(facts).toMatch(/Metric\s+75 \(10 without the scenario\)/)
    await field(page, 'Time').fill('1')
    await expect.poll(facts).toMatch(/Metric\s+10\n/)

    await button(page, 'Export…').click()
    const picture = String((await saved(page, () => button(page, /^Map \(SVG/).click())).bytes)
    for (const words of ['>new<', '>metric 10 → 75<', '>c3r4<', '>c9r4<'])
      expect(picture).toContain(words)
  }
)

browserTest('a new link that is removed while selected leaves the map and the panel', async () => {
  const page = await gridWindow()
  await addLink(page)
  await findOnMap(page, 'c4r5-c7r6')
  await page.getByRole('heading', { name: 'c4r5-c7r6', exact: true }).waitFor()
  await button(page, 'Remove edit 1').click()
  await page.locator('.facts').waitFor({ state: 'detached' })
  await polled(page, EDITED, 'pixels').toBe(0)
})
