import { readFile } from 'node:fs/promises'
import axe from 'axe-core'
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../../support/built'
import { executablePath } from '../../support/chromium'

const skipped = !executablePath && !process.env.CI
if (skipped)
  console.warn('Skipping the tests of the window: install Chromium, or set HEDGEROW_BROWSER.')

/** In CI a missing browser fails these tests. */
export const browserTest = test.skipIf(skipped)

/** A page lives for seconds, which is too short for optimised code to repay its compiling. */
const SWITCHES = ['--disable-gpu', '--js-flags=--no-maglev --no-turbofan']

/** It serves every file that this process tests, and ends with the process. */
let browser: Browser | undefined

/** The window on its own server, at its smallest size. An error in the page fails the test. */
export async function openWindow(args: string[] = [], options: BrowserContextOptions = {}) {
  browser ??= await chromium.launch({ executablePath, args: SWITCHES })
  const server = await serve(args)
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options })
  const page = await context.newPage()
  const faults: string[] = []
  page.setDefaultTimeout(90_000)
  page.on('pageerror', (error) => faults.push(String(error.stack)))
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  onTestFinished(async () => {
    await context.close()
    await server.stop()
    expect(faults).toEqual([])
  })
  await page.goto(server.url)
  return { page, server }
}

/** By all of axe's rules, or by those that are named. */
export async function expectAccessible(page: Page, view: string, runOnly?: string[]) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source)
  const violations = await page.evaluate(
    async (options) => (await window.axe.run(options)).violations,
    { resultTypes: ['violations'], ...(runOnly && { runOnly }) }
  )
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))
  expect.soft(serious, view).toEqual([])
}

/** The file that an action saves. */
export async function saved(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()])
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) }
}

/** For `expect.poll`: the text of the message that the window shows as an error. */
export const alertText = (page: Page) => () => page.getByRole('alert').first().innerText()
