import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { connect } from '@main/store/sqlite'
import { describe, expect, test } from 'vitest'
import { CLI } from '../support/built'
import { TRIANGLE_RUN, workIn } from '../support/cli'

const PROJECT = '--project p.hedgerow'
const BIG_FILES = '--topology big/topology.csv --costs big/costs.csv'
const IMPORT = `import ${PROJECT} ${BIG_FILES}`
const QUESTION = '--problem experts --learner component-hedge --learner follow'

/** A limit on file size makes writes fail as a full disk does, and needs no mount. */
function withFilesUpTo(bytes: number, cwd: string, words: string) {
  const limited = `trap "" XFSZ; ulimit -f ${Math.ceil(bytes / 1024)}; exec "$@" ${words}`
  return spawnSync('bash', ['-c', limited, 'bash', process.execPath, CLI], {
    cwd,
    encoding: 'utf8'
  })
}

/** A project with one finished run, beside a larger log. */
function withEarlierWork(trials: number, nodes: number) {
  const work = workIn()
  const earlier = work.json(`run ${TRIANGLE_RUN} ${PROJECT}`)
  work.json(`generate --out big --nodes ${nodes} --trials ${trials}`)
  const sizeOf = (name: string) => statSync(work.path(name), { throwIfNoEntry: false })?.size ?? 0
  const size = () => sizeOf('p.hedgerow')

  async function killOnceGrown(words: string, bytes: number) {
    const goal = size() + bytes
    const child = spawn(process.execPath, [CLI, ...words.split(' ')], { cwd: work.folder })
    const closed = once(child, 'close')
    while (child.exitCode === null && size() < goal) await setTimeout(1)
    child.kill('SIGKILL')
    await closed
    expect(child.killed).toBe(true)
  }

  const withRoomFor = (words: string, bytes: number) =>
    withFilesUpTo(size() + bytes, work.folder, words)

  function networks() {
    expect(work.json(`show ${PROJECT} --run 1`)).toEqual(earlier)
    expect(existsSync(work.path('p.hedgerow-wal'))).toBe(false)
    return work.json(`list ${PROJECT}`).networks
  }

  function count(table: string) {
    const db = connect(work.path('p.hedgerow'))
    const rows = db.prepare(`SELECT count(*) FROM ${table}`).pluck().get()
    db.close()
    return rows
  }

  function expectToResume(trials: number) {
    expect(networks()[1].runs[0].status).toBe('stopped')
    expect(count('trials WHERE run = 2')).toBeGreaterThan(0)
    // A learner that had stored nothing has to start from its first trial.
    const begun = 'new.learner IN (SELECT learner FROM begun)'
    connect(work.path('p.hedgerow'))
      .exec('CREATE TABLE begun AS SELECT DISTINCT learner FROM trials WHERE run = 2')
      .exec(
        `CREATE TRIGGER goes_on BEFORE INSERT ON trials WHEN new.trial = 0 AND ${begun}
         BEGIN SELECT raise(ABORT, 'the run started again'); END`
      )
      .close()
    work.json(`resume ${PROJECT}`)
    expect(count('trials WHERE run = 2')).toBe(2 * trials)
    expect(work.json(`show ${PROJECT}`)).toEqual(work.json(`run ${BIG_FILES} ${QUESTION}`))
  }

  return { ...work, killOnceGrown, withRoomFor, networks, count, expectToResume }
}

describe('after a kill', () => {
  test('in mid-import, nothing of the import is there', () => {
    const { folder, path, networks, count } = withEarlierWork(5000, 12)
    const preload = resolve('test/support/die-in-import.cjs')
    spawnSync(process.execPath, ['-r', preload, CLI, ...IMPORT.split(' ')], { cwd: folder })
    expect(statSync(path('p.hedgerow-wal')).size).toBeGreaterThan(100_000)
    expect(networks()).toHaveLength(1)
    expect(count('reading_chunks WHERE log > 1')).toBe(0)
  })

  test('in mid-run, the run resumes to the result that it would have had', async () => {
    const { json, killOnceGrown, expectToResume } = withEarlierWork(50_000, 4)
    json(IMPORT)
    await killOnceGrown(`run ${PROJECT} ${QUESTION}`, 2_000_000)
    expectToResume(50_000)
  })
})

describe.runIf(process.platform === 'linux')('on a full disk', () => {
  test('an import fails in plain words, and leaves nothing', () => {
    const { withRoomFor, networks } = withEarlierWork(17_000, 12)
    const { status, stderr } = withRoomFor(IMPORT, 200_000)
    expect(stderr).toMatch(/^error: p.hedgerow: the disk .* full/m)
    expect(status).toBe(2)
    expect(networks()).toHaveLength(1)
  })

  test('a run stops in plain words, and resumes once there is room', () => {
    const { json, withRoomFor, expectToResume } = withEarlierWork(30_000, 4)
    json(IMPORT)
    const { status, stderr } = withRoomFor(`run ${PROJECT} ${QUESTION}`, 2_000_000)
    expect(stderr).toMatch(/^error: p.hedgerow: the disk .* full/m)
    expect(status).toBe(2)
    expectToResume(30_000)
  })

  test('a log that overflows the temporary folder is not blamed on the project', () => {
    // More readings than SQLite keeps in memory.
    const { withRoomFor, networks } = withEarlierWork(20_000, 50)
    const { status, stderr } = withRoomFor(IMPORT, 200_000)
    expect(stderr).toMatch(/^error: the temporary folder is full.*TMPDIR.*\n$/)
    expect(status).toBe(2)
    expect(networks()).toHaveLength(1)
  })

  test.each(['run --nonsense 2>/dev/full', `run ${TRIANGLE_RUN} >/dev/full 2>&1`])(
    'a message that does not fit leaves the exit status as it is: %s',
    (words) => expect(withFilesUpTo(1024, workIn().folder, words).status).toBe(2)
  )

  test.each([
    `show ${PROJECT} --json >out.txt`,
    `export report ${PROJECT} >out.txt`,
    'run --help >/dev/full'
  ])('output that does not fit is an error: %s', (words) => {
    const { folder, json } = workIn()
    json(`run ${TRIANGLE_RUN} ${PROJECT}`)
    const { status, stderr } = withFilesUpTo(1024, folder, words)
    expect(stderr).toMatch(/^error: standard output: .*disk.*\n$/)
    expect(status).toBe(2)
  })
})
