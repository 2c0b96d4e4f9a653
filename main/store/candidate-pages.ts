import { mapTrack, type CandidateTrack } from '@core/replay/trials/tracks'
import { fromBlob, toBlob } from './rows'
import { DamageError, type Database } from './sqlite'
import { PAGE_TRIALS } from './track-pages'

// The pins and the timetable that a run's verdict weighs. They are stored as columns only, in pages
// that follow one another from trial 0. The last page may be short.

/** Replaces the trials from `from` on. */
export function saveCandidates(
  db: Database,
  run: number,
  tracks: CandidateTrack[],
  from: number
): void {
  const first = from - (from % PAGE_TRIALS)
  const select = db.prepare<[number, number], Buffer>(
    'SELECT columns FROM candidate_pages WHERE run = ? AND trial = ?'
  )
  const blob = from > first && select.pluck().get(run, first)
  const kept = blob ? fromBlob<CandidateTrack[]>('page', blob) : []
  db.prepare('DELETE FROM candidate_pages WHERE run = ? AND trial >= ?').run(run, first)
  const insert = db.prepare('INSERT INTO candidate_pages VALUES (?, ?, ?)')
  for (let trial = first; trial < (tracks[0]?.cost.length ?? 0); trial += PAGE_TRIALS) {
    const page = tracks.map((track) =>
      mapTrack(track, (values) => values.slice(trial, trial + PAGE_TRIALS))
    )
    if (trial === first) kept.forEach((old, i) => copyInto(page[i], old, 0, from - first))
    insert.run(run, trial, toBlob(page))
  }
}

function copyInto(track: CandidateTrack, part: CandidateTrack, at: number, count?: number): void {
  const columns: Record<string, Float64Array> = track
  for (const [name, values] of Object.entries(part))
    columns[name].set(values.subarray(0, count), at)
}

export function readCandidates(
  db: Database,
  run: number,
  count: number,
  trials: number
): CandidateTrack[] {
  if (count === 0) return []
  const select = db.prepare<[number], [number, Buffer]>(
    'SELECT trial, columns FROM candidate_pages WHERE run = ? ORDER BY trial'
  )
  const tracks: CandidateTrack[] = []
  let next = 0
  for (const [trial, blob] of select.raw().iterate(run)) {
    const page = fromBlob<CandidateTrack[]>('page', blob)
    if (trial !== next || page.length !== count) throw new DamageError()
    next += page[0].cost.length
    if (next > trials) throw new DamageError()
    page.forEach((part, i) =>
      copyInto((tracks[i] ??= mapTrack(part, () => new Float64Array(trials))), part, trial)
    )
  }
  if (next !== trials) throw new DamageError()
  return tracks
}
