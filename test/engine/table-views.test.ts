import { connect } from '@main/store/sqlite'
import { expect, test } from 'vitest'
import { workIn } from '../support/cli'
import { startEngine } from '../support/engine'

// Enough readings for four pages, and for an append to read only the end of the log.
const LINKS = 200
const STEPS = 5100
const names = Array.from({ length: LINKS }, (_, link) => `L${link}`)
const topology = `id,source,target\n${names.map((id, link) => `${id},A,N${link}\n`).join('')}`

/** The cheapest link changes now and then. The last link is silent after its first ten readings. */
function costsOf(from: number, until: number) {
  const rows = [['time', ...names].join()]
  for (let t = from; t < until; t++) {
    const costOf = (link) => (link === 0 ? 5 : link === 1 ? 1 + (t % 8) : 20 + ((t + link) % 7))
    rows.push([t, ...names.map((_, l) => (l === LINKS - 1 && t >= 10 ? '' : costOf(l)))].join())
  }
  return rows.join('\n')
}

/** What the window asks for when it opens a run at its end. */
async function viewsAtEnd(call, trial: number) {
  const ofLearner = { runId: 1, learner: 0 }
  const changes = await call('run.changes', ofLearner)
  const span = { from: trial - 100, points: 500 }
  return {
    run: await call('run.get', { runId: 1 }),
    chart: await call('run.chart', { runId: 1, kind: 'cost', points: 500 }),
    trial: await call('run.trial', { ...ofLearner, trial }),
    mixture: await call('run.mixture', { ...ofLearner, trial, limit: 3 }),
    explained: await call('run.explain', { ...ofLearner, trial: changes.at(-1) }),
    latest: await call('network.latest', { networkId: 1 }),
    history: await call('network.history', { networkId: 1, link: 1, ...span })
  }
}

test('a reopened run shows what it showed before, and reads only the readings in view', async () => {
  const file = workIn({}).path('p.hedgerow')
  const first = await startEngine(file)
  const networkId = await first.importText({ topology, costs: costsOf(0, STEPS) })
  const learners = [{ name: 'follow', halfLife: 1 }]
  const request = { question: { problem: 'experts' }, learners, damping: { changeCost: 0, lag: 1 } }
  await first.call('run.create', { networkId, request })
  await first.call('run.replay', { runId: 1 })
  const expected = await viewsAtEnd(first.call, STEPS - 1)
  const early = { runId: 1, learner: 0, trial: 1400 }
  const earlyView = await first.call('run.trial', early)
  const wholeHistory = { networkId, link: 1, points: 100 }
  const history = await first.call('network.history', wholeHistory)
  expect(expected.explained.trial).toBeGreaterThan(STEPS - 20)
  await first.engine.close()

  const second = await startEngine(file, 'read')
  expect(await second.call('run.trial', early)).toEqual(earlyView)
  expect(await second.call('network.history', wholeHistory)).toEqual(history)
  await second.engine.close()

  // Whatever reads the start of the log from here on is refused.
  connect(file).exec("UPDATE reading_chunks SET readings = x'00' WHERE position = 0").close()
  const { call, upload, engine } = await startEngine(file)
  expect(await viewsAtEnd(call, STEPS - 1)).toEqual(expected)
  await expect(call('run.trial', { ...early, trial: 0 })).rejects.toThrow(/damaged/)

  const logs = [{ upload: await upload('more.csv', costsOf(STEPS, STEPS + 2)), options: {} }]
  await call('import.append', { networkId, logs })
  await call('network.catchUp', { networkId })
  await engine.close()
  const last = await startEngine(file, 'read')
  const { readings } = await last.call('run.trial', { ...early, trial: STEPS + 1 })
  expect(readings[2]).toBe(1 + ((STEPS + 1) % 8))
}, 60_000)
