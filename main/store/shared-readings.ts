import { wholesOf } from './chunks'
import type { StoredLog } from './logs'
import type { Database } from './sqlite'

// A reading that two logs brought is stored with the first. It must outlive that log's removal.

/** Readings of one chunk of `holder` that a later log had too. */
export interface SharedReadings {
  holder: StoredLog
  position: number
  /** Their places in the chunk, packed. */
  places: Buffer
}

export function saveSharedReadings(db: Database, log: number, shared: SharedReadings[]): void {
  const insert = db.prepare(
    'INSERT INTO shared_readings (log, holder, position, places) VALUES (?, ?, ?, ?)'
  )
  for (const { holder, position, places } of shared) insert.run(log, holder.id, position, places)
}

/** The logs that rest on readings of this one. */
export function listSharers({ db, id }: StoredLog): number[] {
  return db
    .prepare<[number], number>('SELECT DISTINCT log FROM shared_readings WHERE holder = ?')
    .pluck()
    .all(id)
}

/** The places of those readings in one chunk. */
export function sharedPlaces({ db, id }: StoredLog, position: number): Set<number> {
  const packed = db
    .prepare<[number, number], Buffer>(
      'SELECT places FROM shared_readings WHERE holder = ? AND position = ?'
    )
    .pluck()
    .all(id, position)
  return new Set(packed.flatMap((places) => [...wholesOf(places)]))
}
