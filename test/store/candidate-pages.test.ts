import { CANDIDATE_COLUMNS, emptyTrack, mapTrack } from '@core/replay/trials/tracks'
import { readCandidates, saveCandidates } from '@main/store/candidate-pages'
import { upgrade } from '@main/store/migrations/upgrade'
import { connect, DamageError } from '@main/store/sqlite'
import fc from 'fast-check'
import { expect, test } from 'vitest'

function emptyProject() {
  const db = connect(':memory:')
  upgrade(db)
  return db.exec('PRAGMA foreign_keys = OFF')
}

/** Two candidates, each trial of which holds `valueAt(trial)` plus the candidate's number. */
const tracksOf = (trials: number, valueAt) =>
  [0, 1].map((candidate) =>
    mapTrack(emptyTrack(CANDIDATE_COLUMNS, trials, ['figure:loss']), (column) =>
      column.map((_, trial) => valueAt(trial) + candidate)
    )
  )

test('a run that goes on replaces its candidates from any trial, and keeps those before', () => {
  const near = fc.constantFrom(1, 100, 4095, 4096, 4097, 8192, 9000)
  const property = fc.property(near, near, near, (...counts) => {
    const [from, before, after] = counts.sort((a, b) => a - b)
    const db = emptyProject()
    saveCandidates(
      db,
      1,
      tracksOf(before, (trial) => trial),
      0
    )
    saveCandidates(
      db,
      1,
      tracksOf(after, (trial) => (trial < from ? NaN : -trial)),
      from
    )
    const [read, wanted] = [
      readCandidates(db, 1, 2, after),
      tracksOf(after, (t) => (t < from ? t : -t))
    ]
    expect(JSON.stringify(read) === JSON.stringify(wanted)).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 25 })
})

test.each([0, 4096, 8192])('the loss of the page at %i is noticed', (trial) => {
  const db = emptyProject()
  saveCandidates(
    db,
    1,
    tracksOf(9000, () => 1),
    0
  )
  db.prepare('DELETE FROM candidate_pages WHERE trial = ?').run(trial)
  expect(() => readCandidates(db, 1, 2, 9000)).toThrow(DamageError)
})
