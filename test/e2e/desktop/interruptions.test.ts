import { expect, test } from 'vitest'
import { log, swappingEvery12Hours, topology } from '../browser/diamond'
import {
  askRoute,
  button,
  importFiles,
  openLearners,
  tableRows,
  typeName,
  verdict
} from '../browser/steps'
import { killAndAwaitRestart, launch, newHome, type App } from './app'

/** Long enough to be caught while it is replayed. */
const LONG_LOG = log(swappingEvery12Hours, { hours: 20_000 })

const scores = async ({ page }: App) => {
  await openLearners(page, 'Scoreboard')
  return tableRows(page, 'Scoreboard')
}

/** Waits until the learners are under way, with more than `share` of the run done. */
async function replayedPast({ page }: App, share: number): Promise<number> {
  const done = await page.waitForFunction((share) => {
    const bar = document.querySelector<HTMLProgressElement>('progress[aria-label^=Replaying]')
    return bar && bar.value > share && bar.value
  }, share)
  return done.jsonValue() as Promise<number>
}

test('a run that is cancelled, and then loses its engine, ends as an unbroken one does', async () => {
  const app = await launch(newHome())
  const { page } = app
  await importFiles(page, [topology, LONG_LOG])
  await typeName(page, 'From', 'A')
  await typeName(page, 'To', 'D')
  await button(page, /^Replay/).click()

  const cancelledAt = await replayedPast(app, 0.05)
  await button(page, 'Cancel').click()
  await button(page, 'Resume').click()

  await replayedPast(app, cancelledAt + 0.05)
  await killAndAwaitRestart(app)
  await button(page, 'Resume').click()
  const resumed = [await verdict(page), await scores(app)]
  expect(app.log()).toContain('The engine ended')

  expect([await askRoute(page, 'A', 'D'), await scores(app)]).toEqual(resumed)
})
