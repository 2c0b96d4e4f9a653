import {
  closeSync,
  copyFileSync,
  openSync,
  readFileSync,
  readSync,
  writeFileSync,
  writeSync
} from 'node:fs'
import { InputError } from '@core/model/errors'
import { fromBlob, fromJson, toBlob, toJson } from '@main/store/rows'
import { connect, DamageError } from '@main/store/sqlite'
import fc from 'fast-check'
import { FORMAT_VERSION } from '@main/store/migrations/upgrade'
import { expect, test } from 'vitest'
import { workIn } from '../support/cli'
import { startEngine } from '../support/engine'

const FIXTURE = 'test/fixtures/projects/format-1.hedgerow'
const SPOILT = 'XXXXXXXX'

const COLUMNS = Object.entries({
  networks: ['topology', 'mapping', 'settings'],
  logs: ['file'],
  scenarios: ['edits'],
  runs: ['request', 'scenario', 'basis', 'result'],
  concepts: ['components'],
  trust: ['weights'],
  studies: ['study', 'basis'],
  study_cases: ['outcome']
}).flatMap(([table, columns]) => columns.map((column) => [table, column]))

const CALLS = [
  ['network.get', { networkId: 1 }],
  ['network.quality', { networkId: 1 }],
  ['run.choices', { runId: 1, learner: 0, offset: 0, limit: 9 }],
  ['run.chart', { runId: 1, kind: 'trust', learner: 0, points: 9 }],
  ['export.file', { runId: 1, kind: 'report' }],
  ['export.file', { runId: 2, kind: 'report', baseline: 1 }],
  ['study.rows', { studyId: 1 }]
] as const

/** What goes wrong when all of a copy of the fixture is read, after `update` has run on it. */
async function failuresAfter(update: string) {
  const file = workIn({}).path('p.hedgerow')
  copyFileSync(FIXTURE, file)
  connect(file).exec(update).close()
  const { call, engine } = await startEngine(file)
  const failures = []
  for (const [method, params] of CALLS)
    await call(method, params).catch((error) => failures.push(error))
  await engine.close()
  return failures
}

const overwrite = (table: string, column: string, at: string) =>
  `UPDATE ${table} SET ${column} = substr(${column}, 1, ${at}) || '${SPOILT}' || substr(${column}, ${at} + 9)`

test('an unspoilt project is read without a failure', async () => {
  expect(await failuresAfter('')).toEqual([])
})

test.each(COLUMNS)('%s.%s that is no longer JSON is called damaged', async (table, column) => {
  const failures = await failuresAfter(overwrite(table, column, '0'))
  expect(new Set(failures.map(({ reason }) => reason))).toEqual(
    new Set(['the project file is damaged, and was left as it is'])
  )
})

test('bytes overwritten anywhere in the JSON never end in a fault', async () => {
  const places = fc.tuple(fc.constantFrom(...COLUMNS), fc.nat(9999))
  for (const [[table, column], at] of fc.sample(places, { seed: 1, numRuns: 40 })) {
    const failures = await failuresAfter(overwrite(table, column, `${at} % length(${column})`))
    expect(failures.filter((error) => !(error instanceof InputError))).toEqual([])
  }
})

test.each([
  ['topology', '{"nodes":[{"id":"A","XXXXXXXX":"192.0.2.1"}],"links":[]}'],
  ['settings', '{"measure":"uXXXXXXXXon"}'],
  ['settings', '{"timeZone":"Europe/XXXXXXXX"}'],
  ['edits', '[{"action":"scale","target":{"kind":"link","id":"A-B"}}]']
] as const)('%s that is still JSON, but not what was written, is damage: %s', (column, text) => {
  expect(() => fromJson(column, text)).toThrow(DamageError)
})

test('a record that is changed into another valid one is damage', () => {
  const scenario = { name: 'Cut 1', edits: [] }
  const text = toJson(scenario)
  expect(JSON.parse(text)).toEqual(scenario)
  expect(fromJson('scenario', text)).toEqual(scenario)
  expect(() => fromJson('scenario', text.replace('1', '7'))).toThrow(DamageError)
})

test('a blob gives back what JSON would spoil, and any flipped bit in it is damage', () => {
  const state = {
    trial: 3,
    entered: 2,
    regret: NaN,
    damper: {},
    sums: Float64Array.of(1, Infinity)
  }
  const blob = toBlob(state)
  expect(fromBlob('state', blob)).toEqual(state)
  for (let bit = 0; bit < 8 * blob.length; bit++) {
    const spoilt = blob.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte))
    expect(() => fromBlob('state', spoilt)).toThrow(DamageError)
  }
})

test('typed arrays keep the type numbers that released files have', () => {
  const kinds = [
    Float64Array,
    Float32Array,
    Int32Array,
    Uint32Array,
    Int16Array,
    Uint16Array,
    Int8Array
  ]
  // After the blob's header of 10 bytes, 0xd7 announces a type number and 8 bytes.
  const starts = kinds.map((Kind) => [...toBlob(new Kind(new ArrayBuffer(8))).subarray(10, 12)])
  expect(starts).toEqual(kinds.map((_, type) => [0xd7, type]))
})

test("a value that is only past one of today's limits is no damage", () => {
  const scenario = { name: 'x'.repeat(201), edits: [] }
  expect(fromJson('scenario', JSON.stringify(scenario))).toEqual(scenario)
})

test('the command line names the file, and leaves it as it is', () => {
  const bytes = readFileSync(FIXTURE)
  bytes.write(SPOILT, bytes.indexOf('"clairvoyant"') + 2)
  const { hedgerow, path } = workIn({})
  writeFileSync(path('p.hedgerow'), bytes)
  const outcomes = [1, 2].map((run) => hedgerow(`show --project p.hedgerow --run ${run}`))
  expect(outcomes.map(({ status }) => status).sort()).toEqual([0, 2])
  expect(outcomes.map(({ stderr }) => stderr).join('')).toMatch(/^error: p.hedgerow: .*damaged/m)
  expect(readFileSync(path('p.hedgerow')).equals(bytes)).toBe(true)
})

const BULK = ['trials', 'trial_measures', 'baselines', 'baseline_measures', 'reading_chunks']

test.each(BULK)(
  'a lost sector of %s in a large project is refused, or does no harm',
  async (table) => {
    const file = workIn({}).path('p.hedgerow')
    copyFileSync(`test/fixtures/projects/format-${FORMAT_VERSION}.hedgerow`, file)
    const db = connect(file).exec('CREATE TABLE padding AS SELECT zeroblob(17000000)')
    const leaves = "SELECT pgoffset, pgsize FROM dbstat WHERE name = ? AND pagetype = 'leaf'"
    const [start, size] = db.prepare(leaves).raw().get(table)
    db.close()
    const trialsOf = async () => {
      const { call, engine } = await startEngine(file, 'read')
      const exports = [1, 2].map((runId) => call('export.file', { runId, kind: 'trials' }))
      return Promise.all(exports)
        .catch((error) => error.reason ?? error)
        .finally(() => engine.close())
    }
    const truth = await trialsOf()
    const handle = openSync(file, 'r+')
    const outcomes = []
    // The page's header, its list of rows, and the first rows that were written to it.
    for (const at of [0, 16, size - 256, size - 768]) {
      const sound = Buffer.alloc(256)
      readSync(handle, sound, 0, 256, start + at)
      writeSync(handle, Buffer.alloc(256), 0, 256, start + at)
      outcomes.push(await trialsOf())
      writeSync(handle, sound, 0, 256, start + at)
    }
    closeSync(handle)
    const refusal = 'the project file is damaged, and was left as it is'
    expect(outcomes).toContain(refusal)
    for (const outcome of outcomes) expect([truth, refusal]).toContainEqual(outcome)
  }
)
