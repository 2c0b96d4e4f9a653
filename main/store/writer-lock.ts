import { rmSync, statSync } from 'node:fs'
import { InputError } from '@core/model/errors'
import { connect, hasCode, type Database } from './sqlite'

// SQLite admits one writer for each transaction, but runs and caches need one for as long as the
// project is open. That writer keeps a transaction open on an empty database beside the project,
// so the lock is SQLite's own on every system, and ends with its process.

/** Long enough for a short command to finish. */
const PATIENCE_MILLISECONDS = 1000

/** The project can be read, but this program may not change it. */
export class ReadOnlyError extends InputError {}

const identityOf = (path: string): bigint | undefined =>
  statSync(path, { bigint: true, throwIfNoEntry: false })?.ino

function lock(path: string, file: string): Database {
  const db = connect(path, PATIENCE_MILLISECONDS)
  try {
    return db.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE')
  } catch (error) {
    db.close()
    if (!hasCode(error, 'SQLITE_BUSY')) throw error
    throw new ReadOnlyError(
      'the project is open in another program that changes it, such as a window or "hedgerow watch". It can be read meanwhile. To change it, stop that program, or work on a copy made with Save a Copy or "hedgerow copy"',
      { file }
    )
  }
}

function unlock(db: Database): void {
  // Elsewhere the file must go while it is still locked. Windows removes no file that is open.
  if (process.platform === 'win32') db.close()
  try {
    rmSync(db.name)
  } catch {
    // The next writer has it open already, or will use what is left.
  }
  db.close()
}

/** Takes the writer's place by the lock file at `path`. Gives the function that leaves it. */
export function takeWriterLock(path: string, file: string): () => void {
  for (;;) {
    const before = identityOf(path)
    const db = lock(path, file)
    // A lock on a file that the last writer has just removed would shut nobody out.
    if (before !== undefined && identityOf(path) === before) return () => unlock(db)
    db.close()
  }
}
