import { spawnSync } from 'node:child_process'
import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { FORMAT_VERSION, formatOf } from '@main/store/migrations/upgrade'
import { ProjectFile } from '@main/store/project-file'
import { connect } from '@main/store/sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { CLI } from '../support/built'
import { workIn } from '../support/cli'
import { startEngine } from '../support/engine'

const FIXTURE = 'test/fixtures/projects/format-1.hedgerow'
const RENAME = 'rename run 1 New --project p.hedgerow'

function withFormat1(update?: string) {
  const work = workIn({})
  const file = work.path('p.hedgerow')
  copyFileSync(FIXTURE, file)
  if (update) connect(file).exec(update).close()
  return { ...work, file, untouched: () => readFileSync(file).equals(readFileSync(FIXTURE)) }
}

function opened(file: string) {
  const db = connect(file)
  onTestFinished(() => void db.close())
  return db
}

test('reading a project of format 1 leaves it as it is, and shows what upgrading it does', async () => {
  const { file, folder, untouched } = withFormat1()
  const contentOf = async (access) => {
    const { call, engine } = await startEngine(file, access)
    const content = [
      await call('network.get', { networkId: 1 }),
      await call('run.get', { runId: 2 })
    ]
    await engine.close()
    return content
  }
  const read = await contentOf('read')
  expect([untouched(), readdirSync(folder)]).toEqual([true, ['p.hedgerow']])
  expect(await contentOf('write')).toEqual(read)
  expect(formatOf(opened(file))).toBe(FORMAT_VERSION)
})

test("the manual's queries give the same rows after an upgrade", () => {
  const manual = readFileSync('docs/project-file.md', 'utf8')
  const queries = [...manual.matchAll(/```sql\n(.*?)```/gs)].slice(0, 3).map(([, sql]) => sql)
  const [before, after] = [withFormat1().file, withFormat1().file]
  new ProjectFile(after).close()
  for (const sql of queries) {
    const rows = opened(before).prepare(sql).all()
    expect(rows).not.toEqual([])
    expect(opened(after).prepare(sql).all()).toEqual(rows)
  }
})

test("export options and a run's scenario move to their own columns", async () => {
  const { file } = withFormat1(`
    UPDATE runs SET scenario = json_set(scenario, '$.id', 1) WHERE id = 2;
    UPDATE networks SET settings = json_set(settings, '$.exports',
      json('[{"runId":1,"ends":"[]","route":{"color":77}}]'))`)
  const { call } = await startEngine(file)
  const { settings, runs } = await call('network.get', { networkId: 1 })
  expect(settings).not.toHaveProperty('exports')
  expect(runs[1].scenario).not.toHaveProperty('id')
  expect(runs[1].scenarioId).toBe(1)
  await call('network.configure', { networkId: 1, mapping: {}, settings: { hold: 1 } })
  expect((await call('exportOptions.get', { runId: 1 })).route.color).toBe(77)
})

test('the series are listed by the upgrade, and follow a change of the matches', async () => {
  const { file } = withFormat1()
  const { call } = await startEngine(file)
  const { matches, topology, settings } = await call('network.get', { networkId: 1 })
  const listed = opened(file).prepare('SELECT name, subject, measure FROM series').raw()
  const linkOf = (arc) => topology.links[arc >> 1].id + (arc % 2 ? ':reverse' : '')
  expect(listed.all()).toEqual(
    matches.map(({ name, arc }) => [name, linkOf(arc), settings.measure])
  )
  const mapping = { links: { [matches[0].name]: null } }
  await call('network.configure', { networkId: 1, mapping, settings: { measure: 'latency' } })
  expect(listed.get()).toEqual([matches[0].name, null, 'latency'])
})

test.runIf(process.platform === 'linux')('a full disk during the upgrade leaves format 1', () => {
  const { folder, untouched } = withFormat1()
  const limited = `trap "" XFSZ; ulimit -f ${readFileSync(FIXTURE).length / 1024}; exec "$@" ${RENAME}`
  const { status, stderr } = spawnSync('bash', ['-c', limited, 'bash', process.execPath, CLI], {
    cwd: folder,
    encoding: 'utf8'
  })
  expect(stderr).toMatch(/^error: p.hedgerow: the disk .* full/)
  expect([status, untouched(), readdirSync(folder)]).toEqual([2, true, ['p.hedgerow']])
})

test('a kill during the upgrade leaves format 1', () => {
  const { file, folder, untouched } = withFormat1()
  const preload = resolve('test/support/die-in-upgrade.cjs')
  spawnSync(process.execPath, ['-r', preload, CLI, ...RENAME.split(' ')], { cwd: folder })
  expect([untouched(), existsSync(`${file}-journal`)]).toEqual([false, true])
  const db = opened(file)
  expect(formatOf(db)).toBe(1)
  const dump = (one) => one.prepare('SELECT * FROM reading_chunks, networks, runs').all()
  expect(dump(db)).toEqual(dump(opened(withFormat1().file)))
})
