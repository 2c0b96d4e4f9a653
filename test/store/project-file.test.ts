import { execFile } from 'node:child_process'
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import { FORMAT_VERSION } from '@main/store/migrations/upgrade'
import { toBlob } from '@main/store/rows'
import { readOverview } from '@main/store/runs'
import { connect } from '@main/store/sqlite'
import { describe, expect, test } from 'vitest'
import { CLI } from '../support/built'
import { TRIANGLE_RUN, workIn } from '../support/cli'
import { forbidReplaying, startEngine } from '../support/engine'

const STORED_RUN = `run ${TRIANGLE_RUN} --project p.hedgerow`

describe('a file that cannot be used', () => {
  const patch = (offset: number, value: number) => (bytes: Buffer) => {
    bytes.writeUInt32BE(value, offset)
    return bytes
  }
  test.each([
    ['is text', () => Buffer.from('source,target\n'), /not a Hedgerow project/],
    ["is another program's database", patch(68, 1), /not a Hedgerow project/],
    ['is newer', patch(60, FORMAT_VERSION + 1), /newer Hedgerow/],
    ['is cut short', (bytes) => bytes.subarray(0, bytes.length / 2), /damaged/],
    ['has a spoilt page', (bytes) => bytes.fill(0xff, 16_384, 2 * 16_384), /damaged/],
    [
      'has one reading changed',
      // Packed, the first readings 10, 1 and 2 are 24, 6 and 8, and a repeat is 4.
      (bytes) => patch(bytes.indexOf(Buffer.of(24, 6, 8, 4, 4, 4)), 0x1a060804)(bytes),
      /damaged/
    ]
  ])('is refused untouched if it %s', (_, spoil, message) => {
    const { hedgerow, json, path } = workIn()
    json(STORED_RUN)
    const spoilt = spoil(readFileSync(path('p.hedgerow')))
    writeFileSync(path('p.hedgerow'), spoilt)
    const { status, stderr } = hedgerow('run --project p.hedgerow --problem tree')
    expect(stderr).toMatch(message)
    expect(status).toBe(2)
    expect(readFileSync(path('p.hedgerow')).equals(spoilt)).toBe(true)
  })
})

test('a closed project is one file, and its trials are a plain table', () => {
  const { json, path, folder } = workIn()
  const result = json(`${STORED_RUN} --learner follow`)
  expect(readdirSync(folder).sort()).toEqual(['costs.csv', 'p.hedgerow', 'topology.csv'])
  const db = connect(path('p.hedgerow'))
  const rows = db
    .prepare('SELECT time, label, cost FROM trials JOIN concepts ON concept = id ORDER BY trial')
    .raw()
    .all()
  db.close()
  expect(rows).toEqual([[1, 'A → C', 10], ...[2, 3, 4].map((time) => [time, 'A → B → C', 3])])
  expect(result.learners[0].playedCost).toBe(19)
})

test('a second program is turned away until the first has closed the project', async () => {
  const { hedgerow, json, path } = workIn()
  const { engine } = await startEngine(path('p.hedgerow'))
  await engine.open(path('p.hedgerow'))
  expect(hedgerow(STORED_RUN).stderr).toMatch(/open in another program/)
  await engine.close()
  expect(json(STORED_RUN).trials).toBe(4)
})

test.each(['an old', 'a new'])('of two that open %s project at once, one gets in', async (age) => {
  const { json, folder } = workIn()
  if (age === 'an old') json(STORED_RUN)
  const args = ['-r', resolve('test/support/in-step.cjs'), CLI, ...STORED_RUN.split(' ')]
  const start = () =>
    promisify(execFile)(process.execPath, args, { cwd: folder }).then(
      () => 'got in',
      ({ stderr }) => stderr
    )
  const outcomes = await Promise.all([start(), start()])
  expect(outcomes).toContain('got in')
  for (const outcome of outcomes) expect(outcome).toMatch(/got in|open in another program/)
})

test('a copy holds all of the project, and replaces no other kind of file', async () => {
  const { json, path } = workIn()
  const result = json(STORED_RUN)
  const { engine } = await startEngine(path('p.hedgerow'))
  await engine.saveCopy(path('copy.hedgerow'))
  expect(json('show --project copy.hedgerow')).toEqual(result)
  await expect(engine.saveCopy(path('p.hedgerow'))).rejects.toThrow(/open project itself/)
  await expect(engine.saveCopy(path('costs.csv'))).rejects.toThrow(/not a Hedgerow project/)
})

const versions = Array.from({ length: FORMAT_VERSION }, (_, i) => i + 1)

// Each fixture holds a finished run, a scenario and its run, a sweep, and for each problem a run
// of every learner, stopped midway. Its readings are synthetic. From format 2 on, they are of
// several measures, a second log was appended, and the finished runs have a limit.
test.each(versions)('a project of format %i opens whole, and its work goes on', async (version) => {
  const file = workIn({}).path('old.hedgerow')
  copyFileSync(`test/fixtures/projects/format-${version}.hedgerow`, file)
  const { call } = await startEngine(file)
  const { runs, scenarios, studies, logs } = await call('network.get', { networkId: 1 })
  expect(runs.map(({ status }) => status)).toEqual(['done', 'done', ...Array(7).fill('stopped')])
  expect([scenarios.length, studies[0].status, logs.length]).toEqual([
    1,
    'done',
    Math.min(version, 2)
  ])
  expect(await call('study.rows', { studyId: 1 })).toHaveLength(studies[0].cases)
  expect((await call('run.compare', { baseline: 1, other: 2 })).rows.length).toBeGreaterThan(3)

  // The column of changes agrees with the count that the earlier format stored.
  const { result } = await call('run.get', { runId: 1 })
  for (const [learner, { changes }] of result.learners.entries())
    expect(await call('run.changes', { runId: 1, learner })).toHaveLength(changes)

  for (const { id, request } of runs.slice(2)) {
    forbidReplaying(file, id, 1)
    const fresh = await call('run.create', { networkId: 1, request })
    const resumed = await call('run.replay', { runId: id })
    const { learners, verdict } = await call('run.replay', { runId: fresh.id })
    expect(resumed.verdict.candidates[0]).toEqual(verdict.candidates[0])
    // A projection settles a weight below 1e-10 only roughly. When a steep first rate falls, its
    // hundredth root shows, so two releases' projections can part in the third decimal.
    const { problem } = request.question
    const digits = (name) => (problem === 'arborescence' && name === 'auto' ? 2 : 6)
    expect(
      resumed.learners.map(({ expectedCost }) => expectedCost),
      problem
    ).toEqual(learners.map(({ name, expectedCost }) => expect.closeTo(expectedCost, digits(name))))
  }
})

// Their second network has demands, an analysis of each kind, and a run that checked capacity.
test.each(versions.slice(3))('a project of format %i keeps its traffic', async (version) => {
  const file = workIn({}).path('old.hedgerow')
  copyFileSync(`test/fixtures/projects/format-${version}.hedgerow`, file)
  const { call } = await startEngine(file)
  const { analyses, runs, studies } = await call('network.get', { networkId: 2 })
  const states = [...analyses, ...runs, ...studies].map(({ status, behind }) => [status, behind])
  expect(states).toEqual(Array(5).fill(['done', false]))

  // The last matrix sends 930 Mbit/s from A to C, over a link of 1 Gbit/s.
  expect((await call('traffic.outline', { routing: { networkId: 2 } })).peaks.at(-1)).toBe(0.93)
  for (const { id: analysisId } of analyses) {
    const { peaks } = await call('traffic.outline', { routing: { analysisId } })
    const { utilisation } = await call('traffic.weather', { routing: { analysisId }, matrix: 23 })
    expect(Math.max(...utilisation.filter(Number.isFinite))).toBeCloseTo(peaks[23], 6)
    expect((await call('analysis.export', { analysisId, kind: 'report' })).text).toContain('Loaded')
  }
})

// Their third network lost the node B after its first run and its analysis, and A-C became dearer.
test.each(versions.slice(4))('a project of format %i keeps its topologies', async (version) => {
  const file = workIn({}).path('old.hedgerow')
  copyFileSync(`test/fixtures/projects/format-${version}.hedgerow`, file)
  const { call } = await startEngine(file)
  const { runs, analyses, matches } = await call('network.get', { networkId: 3 })
  const details = await Promise.all(runs.map(({ id }) => call('run.get', { runId: id })))
  expect(
    details.map((run) => [
      run.olderTopology,
      run.topology.links.length,
      run.result.static.choice.links
    ])
  ).toEqual([
    [true, 6, ['A-C']],
    [undefined, 3, ['A-D', 'D-C']]
  ])
  expect(matches.filter(({ arc }) => arc < 0)).toHaveLength(matches.length / 2)
  const lastPeak = async (routing) => (await call('traffic.outline', { routing })).peaks.at(-1)
  expect(await lastPeak({ analysisId: analyses[0].id })).toBe(0.93)
  // A's 930 Mbit/s now join D's 300 on the link from D to C.
  expect(await lastPeak({ networkId: 3 })).toBeCloseTo(1.23, 9)
})

// Up to format 4, a drain of the far end left one route open, as failing the others does here.
test.each(['finished', 'stopped'])(
  'an earlier %s run with a drain starts afresh',
  async (state) => {
    const file = workIn({}).path('old.hedgerow')
    const logOf = (from: number) =>
      `step,A-B,B-C,A-C\n${Array.from({ length: 30 }, (_, t) => `${from + t},1,2,10\n`).join('')}`
    const scenarioOf = (action, kind, id) => ({
      name: 'Works',
      edits: [{ action, target: { kind, id } }]
    })
    const scenario = scenarioOf('drain', 'node', 'C')
    const request = {
      question: { problem: 'path', from: 'A', to: 'C' },
      learners: [{ name: 'follow' }]
    }
    const asked = { networkId: 1, request }
    const old = await startEngine(file)
    await old.importText({ topology: 'source,target\nA,B\nB,C\nA,C\n', costs: logOf(0) })
    await old.call('run.create', { ...asked, scenario: scenarioOf('fail', 'link', 'B-C') })
    await old.call('run.replay', { runId: 1 })
    await old.engine.close()
    const db = connect(file)
    const overview = toBlob({ ...readOverview(db, 1), keepsDrainedChoices: undefined })
    db.prepare('UPDATE runs SET scenario = ?, overview = ?').run(JSON.stringify(scenario), overview)
    if (state === 'stopped') db.exec('UPDATE runs SET result = NULL, tail = NULL')
    db.close()

    const { call, importText } = await startEngine(file)
    if (state === 'finished') await importText({ networkId: 1, costs: logOf(30) })
    const fresh = await call('run.create', { ...asked, scenario })
    const { learners, verdict } = await call('run.replay', { runId: fresh.id })
    expect(await call('run.replay', { runId: 1 })).toMatchObject({ learners, verdict })
  }
)
