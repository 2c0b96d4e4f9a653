import { readFileSync } from 'node:fs'
import { costSettingsSchema } from '@core/model/log'
import { BASELINE_COLUMNS, emptyTrack, LEARNER_COLUMNS, mapTrack } from '@core/replay/trials/tracks'
import * as analyses from '@main/store/analyses'
import { readChoice, readChoices, saveChoices } from '@main/store/choices'
import { packWholes } from '@main/store/chunks'
import * as demands from '@main/store/demands'
import { readNetworkAt, startTopologyVersion } from '@main/store/earlier-topologies'
import * as logs from '@main/store/logs'
import { FORMAT_VERSION, upgrade } from '@main/store/migrations/upgrade'
import * as networks from '@main/store/networks'
import { findOutline, saveOutline } from '@main/store/outlines'
import { deleteItem, hasItem, renameItem } from '@main/store/rows'
import * as runs from '@main/store/runs'
import { openScratch } from '@main/store/scratch'
import { listSharers, saveSharedReadings, sharedPlaces } from '@main/store/shared-readings'
import { connect, DamageError } from '@main/store/sqlite'
import * as studies from '@main/store/studies'
import { dropPages, PAGE_TRIALS, readTracks, savePages } from '@main/store/track-pages'
import * as trials from '@main/store/trials'
import { describe, expect, onTestFinished, test } from 'vitest'
import { workIn } from '../support/cli'

const topology = {
  nodes: [{ id: 'A' }, { id: 'B' }],
  links: [{ id: 'A-B', source: 0, target: 1 }]
}
const settings = costSettingsSchema.parse({})
const basis = { logs: [], settings }
const NETWORK = {
  ...{ name: 'Core', sample: null, description: 'Two routers', selfLoops: 2, topology, settings },
  ...{ mapping: { links: {} }, positions: {}, suggested: null, warnings: ['Odd.'], history: null }
}

/** In memory, with the networks 1 and 2. */
function newProject() {
  const db = connect(':memory:')
  upgrade(db)
  for (const name of ['Core', 'Edge']) networks.addNetwork(db, { ...NETWORK, name })
  return db
}

const environment = {
  topology,
  times: Float64Array.from({ length: 10_000 }, (_, trial) => 5 * trial),
  problem: {
    components: [{ arcs: [0] }, { arcs: [1] }],
    directional: true,
    describe: ({ components }) => ({ label: components.join() })
  },
  setup: { table: {} }
}
const RUN = { networkId: 1, name: 'Route', request: { learners: [] }, scenario: null, basis }
const addRun = (db, run = {}) => runs.saveRun(db, { ...RUN, ...run }, environment, {})
const column = (db, sql: string) => db.prepare(sql).pluck().all()

describe('networks', () => {
  test('come back as stored, and a change touches only its own columns and network', () => {
    const db = newProject()
    expect(networks.readNetwork(db, 1)).toEqual({ ...NETWORK, id: 1, topologyVersion: 1 })
    const changes = { positions: { A: { x: 1, y: 2 } }, selfLoops: 0 }
    networks.updateNetwork(db, 1, changes)
    renameItem(db, 'network', 1, 'Backbone')
    expect(networks.readNetwork(db, 1)).toMatchObject({ ...NETWORK, ...changes, name: 'Backbone' })
    expect(networks.readNetwork(db, 2).positions).toEqual({})
    expect(networks.listNetworks(db).map(({ name }) => name)).toEqual(['Backbone', 'Edge'])
    expect(() => networks.readNetwork(db, 3)).toThrow('no network 3')
  })

  test('list their scenarios in order, and replace only their own', () => {
    const db = newProject()
    const [first] = ['Z', 'A'].map((name) => networks.saveScenario(db, 1, { name, edits: [] }))
    networks.saveScenario(db, 1, { name: 'Y', edits: [] }, first)
    expect(() => networks.saveScenario(db, 2, { name: 'X', edits: [] }, first)).toThrow('scenario')
    expect(networks.listScenarios(db, 1).map(({ name }) => name)).toEqual(['Y', 'A'])
    expect(networks.listScenarios(db, 2)).toEqual([])
  })

  test('keep an earlier topology only while work refers to it', () => {
    const db = newProject()
    const run = addRun(db)
    const update = () => {
      startTopologyVersion(db, 1)
      networks.updateNetwork(db, 1, { topology: { ...topology, links: [] } })
      return column(db, 'SELECT version FROM earlier_topologies')
    }
    expect([update(), update()]).toEqual([[1], [1]])
    expect([1, 3].map((version) => readNetworkAt(db, 1, version).topology.links.length)).toEqual([
      1, 0
    ])
    deleteItem(db, 'run', run)
    expect(update()).toEqual([])
  })
})

describe('logs', () => {
  /** Both series at each of the times. */
  const chunkAt = (...times: number[]) => ({
    times: Float64Array.from(times),
    runEnds: Uint32Array.from(times, (_, i) => 2 * i + 2),
    series: Uint32Array.from(times.flatMap(() => [0, 1])),
    values: Float64Array.from(times.flatMap((time) => [time / 8, -0]))
  })
  const fileOf = (polls: number) => ({
    ...{ name: 'costs.csv', clock: 'step', readings: 2 * polls, warnings: [] },
    series: ['A-B', 'B-A'].map((name) => ({ name, readings: polls }))
  })
  const CHUNKS = [chunkAt(10, 11), chunkAt(30, 20), chunkAt(1, 2)]
  const read = (log, span = {}) => [
    ...logs.readChunks(log, { verify: true, withValues: true, ...span })
  ]
  const addLog = (db) => logs.growLog(logs.startLog(db, 1, fileOf(0)), fileOf(6), CHUNKS)

  test('go from a draft into the project with their order, span and digest', async () => {
    const db = newProject()
    const scratch = openScratch()
    onTestFinished(() => void scratch.close())
    const draft = await logs.spoolLog(scratch, 7, async (sink) => {
      CHUNKS.forEach(sink)
      return fileOf(6)
    })
    logs.fillLog(logs.startLog(db, 2, draft.file), draft)
    const [stored] = logs.listLogs(db, 2)
    expect(stored).toMatchObject({ digest: draft.digest, chunks: 3, earliest: 1, latest: 30 })
    expect([read(stored), logs.listLogs(db, 1)]).toEqual([CHUNKS, []])
  })

  test.each([
    [{ from: 11, to: 20 }, [0, 1]],
    [{ from: 12, to: 19 }, []],
    [{ from: 25, to: 26 }, [1]],
    [{ to: 1 }, [2]],
    [{ from: 31 }, []]
  ])('give for %o the chunks %j', (span, positions) => {
    expect(read(addLog(newProject()), span)).toEqual(positions.map((i) => CHUNKS[i]))
  })

  test('that have grown can be read as they were', () => {
    const db = newProject()
    const before = addLog(db)
    logs.growLog(before, fileOf(7), [chunkAt(40)])
    const [after] = logs.listLogs(db, 1)
    expect(after).toMatchObject({ chunks: 4, latest: 40 })
    const { digest, latest, file } = logs.logUpTo(after, 3)
    expect([digest, latest, file, read(before)]).toEqual([before.digest, 30, fileOf(6), CHUNKS])
  })

  test.each([
    'DELETE FROM reading_chunks WHERE position = 1',
    'UPDATE reading_chunks SET earliest = 21 WHERE position = 1',
    'UPDATE reading_chunks SET readings = (SELECT readings FROM reading_chunks WHERE position = 0)'
  ])('are damaged after: %s', (sql) => {
    const db = newProject()
    const log = addLog(db)
    db.exec(sql)
    expect(() => read(log)).toThrow(DamageError)
  })

  test('share readings for as long as the later log is there', () => {
    const db = newProject()
    const [holder, later] = [addLog(db), addLog(db)]
    saveSharedReadings(db, later.id, [
      { holder, position: 1, places: packWholes(Uint32Array.of(0, 3)) }
    ])
    const shared = () => [listSharers(holder), ...[0, 1].map((i) => [...sharedPlaces(holder, i)])]
    expect(shared()).toEqual([[later.id], [], [0, 3]])
    logs.deleteLog(db, later.id)
    expect(shared()).toEqual([[], [], []])
  })
})

describe('runs', () => {
  const CHOICES = [
    { components: Int32Array.of(1) },
    { components: Int32Array.of(0, 1), shares: Float64Array.of(0.25, 0.75) }
  ]
  const key = { run: 1, learner: 0 }

  /** Each value is its trial plus a fraction for its column. Every seventh trial has none. */
  function trackOf(columns, from: number, until: number, figures = []) {
    let c = 0
    return mapTrack(emptyTrack(columns, until - from, figures), (values) => {
      const fraction = /concept|proposed|forced|changed|_out/.test([...columns, ...figures][c++])
        ? 0
        : c / 32
      return values.map((_, i) => ((from + i) % 7 === 3 ? NaN : from + i + fraction))
    })
  }
  function addBlock(db, from: number, until: number, learner = 0) {
    const track = trackOf(LEARNER_COLUMNS, from, until, ['figure:loss'])
    for (const name of ['concept', 'proposed']) track[name] = track[name].map((value) => value % 2)
    const trust = [{ trial: from, weights: [{ member: 'follow', weight: 1 }] }]
    const checkpoint = { trial: until, entered: until - 1, regret: 0, damper: {} }
    trials.saveBlock(
      db,
      { run: 1, learner },
      { from, track, choices: CHOICES, trust },
      checkpoint,
      environment
    )
  }
  function withBlocks(...ends: number[]) {
    const db = newProject()
    addRun(db)
    ends.forEach((until, i) => addBlock(db, ends[i - 1] ?? 0, until))
    return db
  }

  test('are listed by network in order, and one that is saved again loses its trials', () => {
    const db = withBlocks(5)
    addRun(db, { networkId: 2 })
    addRun(db, { name: 'Cut', scenario: { name: 'Cut', edits: [] }, scenarioId: 4 })
    expect(addRun(db, { id: 1, name: 'Again' })).toBe(1)
    expect(runs.listRuns(db, 1)).toMatchObject([
      { id: 1, name: 'Again', action: null },
      { id: 3, scenarioId: 4 }
    ])
    expect([column(db, 'SELECT trial FROM trials'), runs.readResult(db, 1)]).toEqual([[], null])
  })

  test('store each distinct choice once', () => {
    const db = withBlocks()
    const ids = saveChoices(db, 1, CHOICES, environment.problem)
    expect(saveChoices(db, 1, [CHOICES[1], CHOICES[0]], environment.problem)).toEqual([
      ids[1],
      ids[0]
    ])
    expect([ids.map((id) => readChoice(db, id)), readChoices(db, 1).size]).toEqual([CHOICES, 2])
    expect(column(db, `SELECT link FROM concept_links WHERE concept = ${ids[0]}`)).toEqual([
      'A-B:reverse'
    ])
  })

  test("give a learner's trials from any start, and notice a missing one", () => {
    const db = withBlocks(33, 100)
    addBlock(db, 0, 10, 1)
    const expected = trackOf(LEARNER_COLUMNS, 0, 100, ['figure:loss'])
    // The two choices have the ids 1 and 2.
    for (const name of ['concept', 'proposed'])
      expected[name] = expected[name].map((value) => 1 + (value % 2))
    expect(trials.readTrack(db, 1, 0, 100, 0)).toEqual(expected)
    const late = mapTrack(expected, (values) => values.slice().fill(NaN, 0, 40))
    expect(trials.readTrack(db, 1, 0, 100, 40)).toEqual(late)
    db.exec('DELETE FROM trials WHERE trial = 50')
    expect(() => trials.readTrack(db, 1, 0, 100, 0)).toThrow(DamageError)
  })

  test('give the latest checkpoint at or before a trial', () => {
    const db = withBlocks(10, 20, 30)
    const found = [9, 10, 29, 99].map((trial) => trials.readCheckpoint(db, 1, 0, trial)?.trial)
    expect(found).toEqual([undefined, 10, 20, 30])
  })

  test.each([
    [100, undefined, [100], [0]],
    [110, undefined, [100], [0, 100]],
    [110, 110, [100, 110], [0, 100]]
  ])('rewound to %i, keeping %s, have the checkpoints %j', (trial, kept, checkpoints, trust) => {
    const db = withBlocks(100, 110, 120)
    addBlock(db, 0, 120, 1)
    trials.rewindLearner(db, key, trial, kept)
    expect(column(db, 'SELECT trial FROM checkpoints WHERE learner = 0')).toEqual(checkpoints)
    expect(trials.readTrust(db, 1, 0).map((one) => one.trial)).toEqual(trust)
    for (const table of ['trials', 'trial_measures'])
      expect(column(db, `SELECT count(*) FROM ${table} GROUP BY learner`)).toEqual([trial, 120])
  })

  test('give the same tracks from pages as from rows, and drop the pages that a change touches', () => {
    const count = 2 * PAGE_TRIALS + 5
    const db = withBlocks(count)
    const baselines = trackOf(BASELINE_COLUMNS, 0, count)
    trials.saveBaselines(db, 1, baselines, environment.times.subarray(0, count), 0)
    const asText = () => JSON.stringify(readTracks(db, 1, 1, count))
    const fromRows = readTracks(db, 1, 1, count)
    expect(JSON.stringify(fromRows.baselines) === JSON.stringify(baselines)).toBe(true)
    savePages(db, 1, fromRows, count)
    expect(column(db, 'SELECT trial FROM track_pages')).toEqual([0, PAGE_TRIALS])
    expect(asText() === JSON.stringify(fromRows)).toBe(true)
    dropPages(db, 1, PAGE_TRIALS)
    expect(column(db, 'SELECT trial FROM track_pages')).toEqual([0])
    dropPages(db, 1, PAGE_TRIALS - 1)
    expect(column(db, 'SELECT trial FROM track_pages')).toEqual([])
  })

  test('keep one outline each beside that of their network, and find it by either key', () => {
    const db = withBlocks()
    const save = (run, key, pageTrials, keyWithoutLayout = null) =>
      saveOutline(
        db,
        { network: 1, run },
        { key, keyWithoutLayout, outline: { times: environment.times, pageTrials } }
      )
    save(null, 'old', 1)
    save(1, 'run', 2, 'free')
    save(null, 'new', 3)
    const found = ['old', 'run', 'free', 'new'].map((key) => findOutline(db, key)?.pageTrials)
    expect(found).toEqual([undefined, 2, 2, 3])
  })
})

test('a study gives its cases in order, and counts each once', () => {
  const db = newProject()
  const study = { networkId: 1, name: 'Survey', study: { kind: 'pairs' }, basis, cases: 3 }
  const id = studies.saveStudy(db, study)
  const caseOf = (to: string, crowdedOut: boolean) => ({
    crowdedOut,
    request: { question: { from: 'A', to } }
  })
  studies.saveCase(db, id, 2, caseOf('C', false))
  studies.saveCase(db, id, 0, caseOf('B', false))
  studies.saveCase(db, id, 2, caseOf('C', true))
  expect([...studies.readCases(db, id)]).toEqual([
    [0, caseOf('B', false)],
    [2, caseOf('C', true)]
  ])
  expect(['B', 'C'].map((to) => studies.crowdedOutCases(db, id, { from: 'A', to }).length)).toEqual(
    [0, 1]
  )
  expect(studies.listStudies(db, 1)).toEqual([{ ...study, id, finishedCases: 2 }])
  studies.saveStudy(db, { ...study, id })
  expect(studies.readStudy(db, id).finishedCases).toBe(0)
})

test("an analysis's findings replace the earlier ones", () => {
  const db = newProject()
  const id = analyses.saveAnalysis(db, {
    ...{ networkId: 1, name: 'Load', analysis: { kind: 'load' }, scenario: null },
    ...{ demand_files: [], topologyVersion: 1 }
  })
  const [result, times] = [{ kind: 'load' }, Float64Array.of(10, 20)]
  const lines = { static: Float64Array.of(0.5, NaN) }
  analyses.saveFindings(db, id, [1], { result, times, lines: { plan: times } })
  analyses.saveFindings(db, id, [2], { result, times, lines, utilisation: [Float32Array.of(0.9)] })
  expect([analyses.readResult(db, id), analyses.readLines(db, id, 2)]).toEqual([
    result,
    { times, lines }
  ])
  expect(analyses.listAnalyses(db, 1)).toMatchObject([{ id, demand_files: [2] }])
  expect([...analyses.readUtilisation(db, id, 0)]).toEqual([0.9])
  expect(() => analyses.readLines(db, id, 3)).toThrow(DamageError)
})

describe('in a project with work of every kind', () => {
  function opened() {
    const fixture = readFileSync(`test/fixtures/projects/format-${FORMAT_VERSION}.hedgerow`)
    const db = connect(workIn({ 'p.hedgerow': fixture }).path('p.hedgerow'))
    onTestFinished(() => void db.close())
    const tables = column(
      db,
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    const count = (rows: string) => column(db, `SELECT count(*) FROM ${rows}`)[0]
    return { db, tables, count }
  }

  test('a file of demands can be stored again, and removed', () => {
    const { db } = opened()
    const [id] = demands.demandFileIds(db, 2)
    const stored = demands.readDemandFile(db, id)
    demands.addDemandFile(db, 2, stored)
    demands.deleteDemandFile(db, id)
    const [copy] = demands.demandFileIds(db, 2)
    expect(stored.readings.chunks[0].values).toHaveLength(48)
    expect(demands.readDemandFile(db, copy)).toEqual(stored)
    expect(demands.digestsOfFiles(db, 2, [id, copy])).toEqual([null, stored.digest])
  })

  test("deleting a run deletes all its rows, and no other run's", () => {
    const { db, tables, count } = opened()
    const ofRuns = tables.filter((table) =>
      count(`pragma_table_info('${table}') WHERE name = 'run'`)
    )
    const rows = (run: number) => ofRuns.map((table) => count(`${table} WHERE run = ${run}`))
    const others = rows(2)
    expect(rows(1).filter(Boolean).length).toBeGreaterThan(8)
    deleteItem(db, 'run', 1)
    expect([hasItem(db, 'run', 1), rows(1).filter(Boolean), rows(2)]).toEqual([false, [], others])
  })

  test('deleting the networks leaves every table empty', () => {
    const { db, tables, count } = opened()
    // No run is long enough for a page, and no two logs overlap.
    expect(tables.filter((table) => count(table) === 0)).toEqual(['shared_readings', 'track_pages'])
    for (const { id } of networks.listNetworks(db)) deleteItem(db, 'network', id)
    expect(tables.filter(count)).toEqual([])
  })
})
