import * as fs from 'node:fs'
import { gzipSync } from 'node:zlib'
import { readLog } from '@core/formats/costs/read-log'
import { forEachReading } from '@core/model/chunks'
import { InputError } from '@core/model/errors'
import { textOf } from '@main/files/text-source'
import { Follower } from '@main/watch/follower'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { workIn } from '../support/cli'

const START = Date.UTC(2026, 2, 1)
const STEP = 300_000
const HEADER = 'time,A-B,B-C\n'
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i)
const stamp = (i) => new Date(START + i * STEP).toISOString()
const rows = (from, to) =>
  range(from, to)
    .map((i) => `${stamp(i)},${1000 + i},${2000 + i}\n`)
    .join('')
const readingsOf = (...steps) =>
  steps
    .flat()
    .flatMap((i) => [`A-B ${stamp(i)} ${1000 + i}`, `B-C ${stamp(i)} ${2000 + i}`])
    .sort()

/** A follower whose store is the set of all the readings that the real readers find in its pieces. */
function follow({ options = {}, file = {}, project = null, zones = [] } = {}) {
  const { folder, path } = workIn({})
  const stored = new Set()
  const [pieces, troubles] = [[], []]
  const state = { failure: undefined, clock: 1_000_000 }
  async function store(piece, how) {
    if (state.failure) throw state.failure
    pieces.push(piece)
    const chunks = []
    const log = await readLog(textOf(piece, undefined, how, 'log'), options, (chunk) => {
      chunks.push(chunk)
    })
    for (const chunk of chunks)
      forEachReading(chunk, (i, time) => {
        const { name } = log.series[chunk.series[i]]
        stored.add(`${name} ${new Date(time).toISOString()} ${chunk.values[i]}`)
      })
  }
  const start = () =>
    new Follower({
      folder,
      project: project && path(project),
      options,
      file,
      store,
      zones: () => zones,
      onTrouble: (trouble) => troubles.push(trouble)
    })
  let follower = start()
  /** Each write is a second later than the last, however coarse the disk's clock. */
  const timed = (write) => (name, content) => {
    write(path(name), content)
    fs.utimesSync(path(name), ++state.clock, state.clock)
  }
  return {
    ...{ folder, path, pieces, troubles, state },
    write: timed(fs.writeFileSync),
    append: timed(fs.appendFileSync),
    rename: (from, to) => fs.renameSync(path(from), path(to)),
    listed: () => follower.troubles(),
    restart: () => (follower = start()),
    async poll(times = 1) {
      while (times-- > 0) await follower.poll()
      return [...stored].sort()
    }
  }
}

describe('a growing table', () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
  const spellings = {
    plain: (text) => Buffer.from(text),
    CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
    // In UTF-16 this title holds the bytes of a line end, astride two characters.
    'UTF-16': (text) => utf16(`Probe \u0a41\u4e00\u0a41\n${text}`.replaceAll('\n', '\r\n')),
    'big-endian UTF-16': (text) => utf16(text).swap16(),
    titled: (text) => Buffer.from(`\ufeffZürich probes\nExported,2026-03-01\n\n${text}`)
  }

  test.for(Object.keys(spellings))('%s, byte by byte, gives only whole lines', async (name) => {
    const { append, poll } = follow()
    const bytes = spellings[name](HEADER + rows(0, 3))
    const whole = readingsOf(range(0, 3))
    for (const byte of bytes) {
      append('log.csv', Uint8Array.of(byte))
      expect(whole).toEqual(expect.arrayContaining(await poll()))
    }
    expect(await poll()).toEqual(whole)
  })

  test('a last line without an end waits through a rotation, and is mentioned once', async () => {
    const { write, rename, poll, troubles } = follow()
    write('log.csv', HEADER + rows(0, 3).slice(0, -2))
    await poll(30)
    rename('log.csv', 'log.csv.1')
    write('log.csv', HEADER + rows(3, 4))
    expect(await poll(30)).toEqual(readingsOf(0, 1, 3))
    expect(troubles).toMatchObject([{ file: 'log.csv', kind: 'unfinished' }])
  })

  test('a large one is handed over in blocks, and then only its head and its new lines', async () => {
    const { write, append, rename, poll, pieces } = follow()
    const padded = (text) => text.replaceAll('\n', `${' '.repeat(2000)}\n`)
    write('log.csv', HEADER + rows(0, 30) + padded(rows(30, 2500)))
    await poll()
    expect(pieces.splice(0)).toHaveLength(2)
    await poll()
    rename('log.csv', 'log.csv.1')
    await poll()
    expect(pieces).toEqual([])
    append('log.csv.1', rows(2500, 2501))
    expect(await poll()).toEqual(readingsOf(range(0, 2501)))
    expect(pieces.map(({ size }) => size)).toEqual([(HEADER + rows(0, 21)).length])
  })

  test('rows are read under the latest header', async () => {
    const { write, append, poll } = follow()
    const swapped = (i) => `${stamp(i)},${2000 + i},${1000 + i}\n`
    write('log.csv', HEADER + rows(0, 25))
    for (const text of ['time,B-C,A-B\n', swapped(25), swapped(26), HEADER, rows(27, 28)]) {
      await poll()
      append('log.csv', text)
    }
    expect(await poll()).toEqual(readingsOf(range(0, 28)))
  })

  test('bad lines are left out and reported with their numbers, and the rest is stored', async () => {
    const { write, append, poll, troubles, listed } = follow()
    write('log.csv', `${HEADER}${rows(0, 600)}${stamp(600)},oops,1\n${rows(601, 700)}`)
    await poll()
    for (const bad of [`${stamp(700)},1,2,3\n`, Buffer.from('\xff,1,2\n', 'latin1'), '\0\0\0\n']) {
      append('log.csv', bad)
      await poll(2)
    }
    append('log.csv', rows(701, 702))
    expect(await poll()).toEqual(readingsOf(range(0, 600), range(601, 700), 701))
    expect(troubles.map(({ cause }) => cause.split(':')[0])).toEqual(
      [602, 702, 703, 704].map((line) => `line ${line}`)
    )
    expect(listed()).toMatchObject([{ kind: 'lines', cause: expect.stringMatching(/4 lines/) }])
  })

  test('a row that a restarted collector wrote behind half a time is left out', async () => {
    const { write, poll, troubles } = follow()
    const epochs = (text) => text.replace(/^[^,]+/gm, (time) => `${Date.parse(time) / 1000}`)
    write('log.csv', `${HEADER}${epochs(rows(0, 2))}17723${epochs(rows(2, 4))}`)
    expect(await poll()).toEqual(readingsOf(0, 1, 3))
    expect(troubles).toMatchObject([{ cause: expect.stringMatching(/^line 4: /) }])
  })

  test('rows whose dates are in doubt wait for one that settles it', async () => {
    const { write, append, poll, troubles } = follow()
    write('log.csv', 'time,A-B\n12/03/2026 23:55,1\n')
    expect(await poll()).toEqual([])
    append('log.csv', '13/03/2026 00:00,2\n')
    expect(await poll()).toEqual([
      'A-B 2026-03-12T23:55:00.000Z 1',
      'A-B 2026-03-13T00:00:00.000Z 2'
    ])
    expect(troubles).toMatchObject([{ kind: 'skipped' }])
  })

  test.for([
    ['time', { options: { timeZone: 'Europe/Berlin' }, zones: ['Europe/Berlin'] }],
    ['time (CET)', {}]
  ])('both passes of the repeated hour keep their times, under "%s"', async ([name, setting]) => {
    const { write, append, poll } = follow(setting)
    const times = range(0, 48).map((i) => Date.UTC(2026, 9, 24, 18) + i * 900_000)
    const wall = (time) => new Date(time).toLocaleString('sv', { timeZone: 'Europe/Berlin' })
    write('log.csv', `${name},A-B\n`)
    for (const [i, time] of times.entries()) {
      append('log.csv', `${wall(time)},${i + 1}\n`)
      await poll()
    }
    expect(await poll()).toEqual(times.map((t, i) => `A-B ${new Date(t).toISOString()} ${i + 1}`))
  })
})

describe('rotation', () => {
  test('whatever the collector, logrotate and restarts do, the readings are those written', async () => {
    const step = fc.oneof(
      { arbitrary: fc.integer({ min: 1, max: 120 }), weight: 4 },
      { arbitrary: fc.constant('poll'), weight: 4 },
      fc.constantFrom('rename', 'copy', 'gzip', 'replace', 'restart')
    )
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 20, maxLength: 40 }),
      async (steps) => {
        const { path, write, append, rename, poll, restart } = follow()
        const all = rows(0, 200)
        const read = (name) => fs.readFileSync(path(name))
        let [at, rotations] = [0, 0]
        const emit = (until) => append('log.csv', all.slice(at, (at = until)))
        const finishLine = () => at > 0 && emit(all.indexOf('\n', at - 1) + 1)
        write('log.csv', HEADER + all.slice(0, (at = all.indexOf('\n') + 1)))
        for (const one of steps) {
          const last = `log.csv.${rotations}`
          if (typeof one === 'number') emit(at + one)
          if (one === 'poll') await poll()
          if (one === 'restart') restart()
          if (one === 'rename' || one === 'copy') finishLine()
          if (one === 'rename') rename('log.csv', `log.csv.${++rotations}`)
          if (one === 'copy') write(`log.csv.${++rotations}`, read('log.csv'))
          if (one === 'rename' || one === 'copy') write('log.csv', one === 'copy' ? '' : HEADER)
          if (one === 'replace') write('log.csv.tmp', read('log.csv'))
          if (one === 'replace') rename('log.csv.tmp', 'log.csv')
          if (one !== 'gzip' || !fs.existsSync(path(last))) continue
          const [packed, { mtime }] = [gzipSync(read(last)), fs.statSync(path(last))]
          write(`${last}.gz`, packed.subarray(0, -9))
          await poll()
          append(`${last}.gz`, packed.subarray(-9))
          fs.utimesSync(path(`${last}.gz`), mtime, mtime)
          fs.rmSync(path(last))
        }
        finishLine()
        expect(await poll()).toEqual(readingsOf(range(0, all.slice(0, at).split('\n').length - 1)))
      }
    )
    await fc.assert(property, { seed: 11, numRuns: 40 })
  })

  test.for([1, 12, 26, 33])('a line that a truncation cuts at %i is not stored', async (cut) => {
    const { write, append, poll, troubles } = follow()
    const before = HEADER + rows(0, 2) + rows(2, 3).slice(0, cut)
    write('log.csv', before)
    await poll()
    write('log.csv.1', before)
    write('log.csv', rows(2, 3).slice(cut))
    await poll()
    append('log.csv', rows(3, 4))
    expect(await poll()).toEqual(readingsOf(0, 1, 3))
    expect(troubles.at(-1).cause).toMatch(/^line 1: this is the rest of a line/)
  })

  test('a cut step number is not taken for an early step', async () => {
    const { write, poll } = follow()
    write('log.csv.1', 'step,A-B\n120,5\n1')
    write('log.csv', '21,6\n122,7\n')
    expect((await poll()).map((reading) => reading.split(' ')[2])).toEqual(['5', '7'])
  })

  test('an older file takes the header of a newer one, and none of its rows', async () => {
    const { write, poll, pieces } = follow()
    write('log.csv', HEADER + rows(5, 9))
    await poll()
    write('log.csv.1.gz', gzipSync(rows(0, 2)))
    expect(await poll()).toEqual(readingsOf(0, 1, range(5, 9)))
    expect(pieces.at(-1).size).toBe((HEADER + rows(0, 2)).length)
  })

  test('zeros before the text, which a truncation can leave, are passed over', async () => {
    const { write, poll } = follow()
    write('log.csv', HEADER + rows(0, 2))
    await poll()
    write('log.csv', '\0'.repeat(70_001) + rows(2, 4))
    expect(await poll()).toEqual(readingsOf(range(0, 4)))
  })

  test.for([10, 12, 4])('a file that is rewritten with %i rows is read again', async (count) => {
    const { write, poll } = follow()
    write('log.csv', HEADER + rows(0, 10))
    await poll()
    write('log.csv', HEADER + rows(10, 10 + count))
    expect(await poll()).toEqual(readingsOf(range(0, 10 + count)))
  })
})

describe('a folder', () => {
  test('files are taken oldest first, whatever their names', async () => {
    const { write, poll, pieces, path } = follow()
    const names = ['b.csv', 'c.csv', 'a.csv']
    names.forEach((name, i) => write(name, HEADER + rows(i, i + 1)))
    await poll()
    expect(pieces.map(({ name }) => name)).toEqual(names.map(path))
  })

  test('a JSON export is taken once it is whole, without a word before', async () => {
    const { append, poll, troubles } = follow()
    const values = [0, 1].map((i) => [(START + i * STEP) / 1000, `${1000 + i}`])
    const result = [{ metric: { link: 'A-B' }, values }]
    const json = JSON.stringify(
      { status: 'success', data: { resultType: 'matrix', result } },
      null,
      1
    )
    for (const character of json) {
      expect(await poll()).toEqual([])
      append('export.json', character)
    }
    expect(await poll()).toHaveLength(2)
    expect(troubles).toEqual([])
  })

  test.for([
    ['prose', 'dear colleague\nthe probes are down\n'],
    ['a picture', Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1')],
    ['a web page', '<html><body>Log in</body></html>'],
    ['JSON that stays cut short', '{"status": "success", "data": {'],
    ['a table of bad rows', HEADER + rows(0, 2) + rows(2, 150).replaceAll('\n', ',9\n')]
  ])('%s is reported once, and read again when it changes', async ([, content]) => {
    const { write, poll, troubles, listed, pieces } = follow()
    write('bad.csv', content)
    write('good.csv', HEADER + rows(0, 2))
    await poll()
    pieces.length = 0
    expect(await poll(15)).toEqual(readingsOf(0, 1))
    expect([troubles.map(({ file }) => file), pieces]).toEqual([['bad.csv'], []])
    expect(listed()).toEqual(troubles)
    write('bad.csv', HEADER + rows(2, 3))
    expect([await poll(), listed()]).toEqual([readingsOf(0, 1, 2), []])
  })

  test('the project, under any name, and temporary files are left alone', async () => {
    const { write, poll, pieces, troubles, path } = follow({ project: 'work' })
    for (const name of ['work', 'work-wal', '.log.csv.x1', 'log.csv.part'])
      write(name, HEADER + rows(0, 1))
    fs.linkSync(path('work'), path('twin.csv'))
    expect([await poll(), pieces, troubles]).toEqual([[], [], []])
  })

  test('nothing is lost while the folder is away or the project cannot be written', async () => {
    const { folder, path, write, append, poll, state, troubles } = follow({ project: 'p.hedgerow' })
    write('log.csv', HEADER + rows(0, 2))
    await poll()
    append('log.csv', rows(2, 3))
    fs.renameSync(folder, `${folder}-away`)
    await expect(poll()).rejects.toThrow('no such file or folder')
    fs.renameSync(`${folder}-away`, folder)
    state.failure = new InputError('the disk is full', { file: path('p.hedgerow') })
    await expect(poll()).rejects.toThrow('the disk is full')
    state.failure = undefined
    expect([await poll(), troubles]).toEqual([readingsOf(0, 1, 2), []])
  })
})
