import { InputError } from '@core/model/errors'
import { listNetworks } from '../networks'
import { renewSeries } from '../series'
import { DamageError, type Database } from '../sqlite'
import { firstTables } from './001-first-tables'
import { growingLogs } from './002-growing-logs'
import { weighedChanges } from './003-weighed-changes'
import { traffic } from './004-traffic'
import { updatedTopologies } from './005-updated-topologies'
import { packedReadings } from './006-packed-readings'

/** "Hdgr" */
export const APPLICATION_ID = 0x48646772

/** Entry n takes a file from format n to format n + 1. */
const MIGRATIONS: (string | ((db: Database) => void))[] = [
  firstTables,
  growingLogs,
  weighedChanges,
  traffic,
  updatedTopologies,
  packedReadings
]
export const FORMAT_VERSION = MIGRATIONS.length

/** 0 for a new file. */
export const formatOf = (db: Database): number =>
  db.pragma('user_version', { simple: true }) as number

/** What is worked out from the records comes from today's code, so no migration can hold it. */
function renewDerived(db: Database): void {
  for (const { id } of listNetworks(db)) {
    try {
      renewSeries(db, id)
    } catch (error) {
      // One network that cannot be read is refused when it is used, and keeps no other from opening.
      if (!(error instanceof DamageError || error instanceof InputError)) throw error
    }
  }
}

/** One transaction, so a crash or a full disk leaves the earlier format as it was. */
export function upgrade(db: Database): void {
  const pending = MIGRATIONS.slice(formatOf(db))
  if (pending.length === 0) return
  // Takes effect in a new file only.
  db.pragma('page_size = 16384')
  db.transaction(() => {
    for (const migration of pending)
      if (typeof migration === 'string') db.exec(migration)
      else migration(db)
    renewDerived(db)
    db.pragma(`application_id = ${APPLICATION_ID}`)
    db.pragma(`user_version = ${FORMAT_VERSION}`)
  }).immediate()
}
