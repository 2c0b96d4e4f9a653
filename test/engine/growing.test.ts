import { copyFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { seededRandom } from '@core/model/random'
import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { forbidReplaying, startEngine } from '../support/engine'

const folder = mkdtempSync(join(tmpdir(), 'hedgerow-'))
afterAll(() => rmSync(folder, { recursive: true, force: true }))
let files = 0
const newFile = () => join(folder, `${++files}.hedgerow`)

const DIAMOND = ['A-B', 'B-D', 'A-C', 'C-D', 'A-E', 'E-D']
const topologyOf = (links: string[]) =>
  `source,target,metric\n${links.map((id, i) => `${id.replace('-', ',')},${10 + i}\n`).join('')}`
const logOf = (links: string[], rows: unknown[][], first = 0) =>
  `time,${links}\n${rows.map((row, t) => `${first + t},${row}\n`).join('')}`
const question = { problem: 'path', from: 'A', to: 'D' }

/** The cheapest route moves now and then. With `trouble`, links also miss polls and go down. */
function readings(count: number, seed: number, trouble: number) {
  const random = seededRandom(seed)
  return Array.from({ length: count }, (_, t) =>
    DIAMOND.map((_, link) => {
      if (random() < trouble) return random() < 0.5 && link > 0 ? '' : 'down'
      return (10 + link / 4 + 6 * Math.sin(t / 7 + 2 * (link >> 1)) + random()).toFixed(2)
    })
  )
}

async function start(file: string, links: string[], rows, request) {
  const started = await startEngine(file)
  await started.importText({ topology: topologyOf(links), costs: logOf(DIAMOND, rows) })
  await started.call('run.create', { networkId: 1, request: { question, ...request } })
  await started.call('run.replay', { runId: 1 })
  return started
}

async function trialsOf({ call }, columns: RegExp) {
  const { text } = await call('export.file', { runId: 1, kind: 'trials' })
  const [header, ...rows] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','))
  return rows.map((row) => row.filter((_, i) => columns.test(header[i])).join())
}
const resultOf = async ({ call }) => (await call('run.get', { runId: 1 })).result
const CHOICES = /^(learner|time|choice|changed|forced|cost|expected_cost)$/
const ALL_BUT_BOUNDS = /^(?!bound$)/

/** The files as a kill at this moment would leave them, opened by a new engine. */
async function afterKill(killed, file: string) {
  const copy = newFile()
  for (const suffix of ['', '-wal']) copyFileSync(file + suffix, copy + suffix)
  await killed.engine.close()
  return { engine: await startEngine(copy), file: copy }
}

const pieces = (most: number) =>
  fc.array(
    fc.record({
      size: fc.integer({ min: 1, max: most }),
      overlap: fc.nat(3),
      /** Only the first links of its last interval have reported. */
      filling: fc.boolean(),
      kill: fc.constantFrom('never', 'before the run goes on', 'while it goes on', 'after')
    }),
    { minLength: 3, maxLength: 5 }
  )

async function appendInPieces(engine, file: string, rows, from: number, plan) {
  for (const { size, overlap, filling, kill } of [...plan, { size: rows.length, overlap: 1 }]) {
    const until = Math.min(rows.length, from + size)
    const first = Math.max(0, from - Math.max(1, overlap))
    const piece = rows.slice(first, until).map((row) => [...row])
    if (filling && until > from) piece.at(-1).fill('', 3)
    const append = async () => {
      const upload = await engine.upload('costs.csv', logOf(DIAMOND, piece, first))
      await engine.call('import.append', {
        networkId: 1,
        logs: [{ upload, options: {} }],
        extend: true
      })
    }
    const before = await resultOf(engine)
    await append()
    if (kill === 'while it goes on') await engine.call('work.start', { kind: 'run', id: 1 })
    if (kill === 'after') await engine.call('network.catchUp', { networkId: 1 })
    if (kill && kill !== 'never') {
      ;({ engine, file } = await afterKill(engine, file))
      if (kill !== 'after') expect(await resultOf(engine)).toEqual(before)
      await append()
    }
    expect((await engine.call('network.catchUp', { networkId: 1 })).failed).toEqual([])
    from = until
  }
  expect(engine.faults).toEqual([])
  return engine
}

describe('a log appended in random pieces, with kills in between', () => {
  const learners = ['auto', 'component-hedge', 'expanded-hedge', 'perturbed-leader'].map(
    (name) => ({ name })
  )

  test('gives the trials and the verdict of one run with the same scale', async () => {
    const damping = fc.constantFrom({}, { dwell: 3, minGain: 0.02 }, { lag: 2, dailyBudget: 4 })
    await fc.assert(
      fc.asyncProperty(
        fc.nat(),
        fc.integer({ min: 2, max: 30 }),
        pieces(20),
        damping,
        async (seed, first, plan, damping) => {
          const rows = readings(90, seed, seed % 2 ? 0.06 : 0)
          const request = { learners, damping, scale: 20 }
          const whole = await start(newFile(), DIAMOND, rows, request)
          const file = newFile()
          const begun = await start(file, DIAMOND, rows.slice(0, first), request)
          const grown = await appendInPieces(begun, file, rows, first, plan)
          expect(await trialsOf(grown, ALL_BUT_BOUNDS)).toEqual(
            await trialsOf(whole, ALL_BUT_BOUNDS)
          )
          const [one, other] = [await resultOf(grown), await resultOf(whole)]
          expect(one.verdict).toEqual(other.verdict)
          expect(one.learners.map(({ next }) => next)).toEqual(
            other.learners.map(({ next }) => next)
          )
          expect(one.warnings.join()).not.toMatch(/replayed already/)
        }
      ),
      { seed: 11, numRuns: 4, endOnFailure: true }
    )
  })

  // So many links and intervals that only the end of the log is read again. It also
  // grows past the first page of trials.
  const WIDE = [...DIAMOND, ...Array.from({ length: 250 }, (_, i) => `X${i}-X${i + 1}`)]

  test.for([0, 0.03])(
    'gives those of one run when it is large too (trouble %s)',
    async (trouble) => {
      const rows = readings(4130, 5, trouble)
      const request = {
        learners: [{ name: 'follow', halfLife: 1 }],
        damping: { lag: 1, dwell: 2 },
        scale: 20
      }
      const whole = await start(newFile(), WIDE, rows, request)
      const file = newFile()
      const begun = await start(file, WIDE, rows.slice(0, 4100), request)
      forbidReplaying(file, 1, 4080)
      const { checkedFrom } = (await resultOf(begun)).verdict.pin
      const [plan] = fc.sample(pieces(7), { seed: 3 + trouble * 100, numRuns: 1 })
      const grown = await appendInPieces(begun, file, rows, 4100, plan)
      expect(await trialsOf(grown, CHOICES)).toEqual(await trialsOf(whole, CHOICES))
      const [one, other] = [await resultOf(grown), await resultOf(whole)]
      for (const key of ['static', 'clairvoyant', 'bestFixed', 'filledShare', 'unreachableTrials'])
        expect(one[key]).toEqual(other[key])
      expect(one.learners[0]).toMatchObject({
        regret: other.learners[0].regret,
        next: other.learners[0].next
      })
      // The pin was not chosen again, which shows that the whole log was not read.
      expect(one.verdict.pin.checkedFrom).toBe(checkedFrom)
    }
  )
})

describe('a run that goes on', () => {
  const calm = (count: number, row = [10, 10, 12, 12, 15, 15]) => Array(count).fill(row)
  const request = { learners: [{ name: 'component-hedge' }, { name: 'component-iprod' }] }
  async function append(engine, rows, first: number, links = DIAMOND) {
    await engine.importText({ networkId: 1, costs: logOf(links, rows, first) })
    return engine.call('run.replay', { runId: 1 })
  }

  test('keeps its scale and its past after a spike, says so, and withdraws the bound', async () => {
    const file = newFile()
    const engine = await start(file, DIAMOND, calm(60), request)
    forbidReplaying(file, 1, 48)
    const [before, past] = [await resultOf(engine), await trialsOf(engine, CHOICES)]
    const after = await append(engine, [[400, 10, 12, 12, 15, 15], ...calm(9)], 60)
    expect((await trialsOf(engine, CHOICES)).filter((_, i) => i % 70 < 60)).toEqual(past)
    expect([before.scale, after.scale, after.clippedTrials]).toEqual([15, 15, 1])
    expect([before, after].map(({ learners }) => learners[0].bound === null)).toEqual([false, true])
    expect(after.warnings.join()).toMatch(/clipped to the scale of 15.*fresh run/)
    expect(after.static.cost).toBe(69 * 20 + 410)
  })

  test('counts regret against the new best fixed route in every stored trial', async () => {
    const engine = await start(newFile(), DIAMOND, calm(20), request)
    const after = await append(engine, calm(30, [15, 15, 5, 5, 15, 15]), 20)
    expect(after.bestFixed).toMatchObject({ links: ['A-C', 'C-D'], cost: 20 * 24 + 30 * 10 })
    const rows = (await trialsOf(engine, /^(expected_cost|regret|bound)$/)).map((row) =>
      row.split(',')
    )
    expect(Number(rows[0][1])).toBeCloseTo(Number(rows[0][0]) - 24, 9)
    expect(rows[0][2]).toBe('')
    expect(Number(rows[49][1])).toBeCloseTo(after.learners[0].regret, 9)
    expect(after.learners[0].bound).toBeGreaterThan(after.learners[0].regret)
  })

  test('is replayed from a late reading on, and says so', async () => {
    const rows = readings(80, 1, 0)
    const gap = rows.map((row, t) => (t === 30 ? ['', ...row.slice(1)] : row))
    const asked = { ...request, scale: 20 }
    const engine = await start(newFile(), DIAMOND, gap, asked)
    const after = await append(engine, [[rows[30][0]]], 30, ['A-B'])
    const whole = await start(newFile(), DIAMOND, rows, asked)
    expect(await trialsOf(engine, CHOICES)).toEqual(await trialsOf(whole, CHOICES))
    expect(after.warnings.join()).toMatch(/intervals from step 30 on were replayed/)
  })

  test('says when its next choice cannot keep a limit', async () => {
    const asked = { learners: [{ name: 'follow' }], measure: 'plain', limits: { plain: 25 } }
    const engine = await start(newFile(), DIAMOND, calm(20), asked)
    const next = () => engine.call('run.next', { runId: 1 })
    await append(engine, [[30, 10, 12, 12, 15, 15]], 20)
    expect(await next()).toMatchObject({ links: ['A-C', 'C-D'], changed: true, keepsLimits: true })
    await append(engine, [[30, 10, 22, 12, 15, 15]], 21)
    expect(await next()).toMatchObject({ keepsLimits: false })
    expect((await next()).warnings.join()).toMatch(/not known to keep the limits/)
  })

  test('takes in a measure that the log gains later', async () => {
    const engine = await start(newFile(), DIAMOND, calm(30), request)
    const past = await trialsOf(engine, CHOICES)
    const rows = DIAMOND.map((link) => `29,${link},${link === 'A-B' ? 2 : 0}\n`)
    await engine.importText({ networkId: 1, costs: `time,link,loss (%)\n${rows.join('')}` })
    const { static: today, learners, period } = await engine.call('run.replay', { runId: 1 })
    expect(period.measure).toBe('plain')
    expect(today.measures.loss).toMatchObject({ mean: expect.closeTo(2), unknown: 29 })
    expect(await trialsOf(engine, CHOICES)).toEqual(past)
    expect(learners[0].measures.plain).toMatchObject({
      mean: expect.closeTo(learners[0].stats.mean),
      unknown: 0
    })
  })

  test('deploys in its next interval what `run.next` had said', async () => {
    const rows = readings(46, 2, 0)
    const asked = { learners: [{ name: 'auto' }], damping: { dwell: 2 }, scale: 20 }
    const file = newFile()
    const engine = await start(file, DIAMOND, rows.slice(0, 30), asked)
    forbidReplaying(file, 1, 18)
    const said = []
    for (let t = 30; t < rows.length; t++) {
      const { time, changed, links } = await engine.call('run.next', { runId: 1 })
      said.push([time, Number(changed), links.join('|')].join())
      await append(engine, [rows[t]], t)
    }
    expect((await trialsOf(engine, /^(time|changed|links)$/)).slice(30)).toEqual(said)
    expect(said.some((row) => row.includes(',1,'))).toBe(true)
  })
})
