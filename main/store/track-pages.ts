import { mapTrack, type BaselineTrack, type LearnerTrack } from '@core/replay/trials/tracks'
import { fromBlob, toBlob } from './rows'
import { DamageError, type Database } from './sqlite'
import { readBaselines, readTrack } from './trials'

// A finished run's rows once more, as columns, which are read far faster than rows. The pages of
// a run are whole, follow one another from trial 0, and can be dropped at any time.

export const PAGE_TRIALS = 4096

export interface Tracks {
  baselines: BaselineTrack
  tracks: LearnerTrack[]
}

/** The baselines' columns, then each learner's. */
type Page = Record<string, Float64Array>[]

const pagedTrials = (db: Database, run: number): number =>
  PAGE_TRIALS *
  (db.prepare('SELECT count(*) FROM track_pages WHERE run = ?').pluck().get(run) as number)

export function readTracks(db: Database, run: number, learners: number, trials: number): Tracks {
  const from = pagedTrials(db, run)
  const baselines = readBaselines(db, run, trials, from)
  const tracks = Array.from({ length: learners }, (_, i) => readTrack(db, run, i, trials, from))
  const all: Page = [baselines, ...tracks]
  const select = db.prepare<[number], [number, Buffer]>(
    'SELECT trial, columns FROM track_pages WHERE run = ? ORDER BY trial'
  )
  let next = 0
  for (const [trial, blob] of select.raw().iterate(run)) {
    if (trial !== next) throw new DamageError()
    next += PAGE_TRIALS
    fromBlob<Page>('page', blob).forEach((columns, i) => {
      for (const [name, values] of Object.entries(columns)) {
        all[i][name] ??= new Float64Array(trials).fill(NaN)
        all[i][name].set(values, trial)
      }
    })
  }
  if (next !== from) throw new DamageError()
  return { baselines, tracks }
}

/** Before rows from `trial` on are changed. */
export function dropPages(db: Database, run: number, trial: number): void {
  db.prepare('DELETE FROM track_pages WHERE run = ? AND trial > ?').run(run, trial - PAGE_TRIALS)
}

/** Adds the pages that end at or before `until`. */
export function savePages(
  db: Database,
  run: number,
  { baselines, tracks }: Tracks,
  until: number
): void {
  const insert = db.prepare('INSERT INTO track_pages (run, trial, columns) VALUES (?, ?, ?)')
  for (let trial = pagedTrials(db, run); trial + PAGE_TRIALS <= until; trial += PAGE_TRIALS) {
    const page: Page = [baselines, ...tracks].map((track) =>
      mapTrack(track, (values) => values.subarray(trial, trial + PAGE_TRIALS))
    )
    insert.run(run, trial, toBlob(page))
  }
}
