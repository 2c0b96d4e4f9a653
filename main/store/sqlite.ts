import { createRequire } from 'node:module'
import { InputError } from '@core/model/errors'
import type BetterSqlite from 'better-sqlite3'

export type Database = BetterSqlite.Database
export type Statement = BetterSqlite.Statement

/** better-sqlite3 13 needs Node-API 10. Node 20 has 9, and gets version 12 under another name. */
function loadSqlite(): typeof BetterSqlite {
  const old = Number(process.versions.napi) < 10 && !process.versions.electron
  return createRequire(import.meta.url)(old ? 'better-sqlite3-node20' : 'better-sqlite3')
}

/** Without a file, the database is private, spills to disk, and is gone even after a crash. */
export function connect(file: string | null, timeout = 5000): Database {
  const Sqlite = loadSqlite()
  return new Sqlite(file ?? '', { timeout })
}

/** SQLite's extended codes start with the code that they refine. */
export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  codes.some((code) => (error as { code?: string }).code?.startsWith(code))

export const READ_ONLY = 'the project or its folder is read-only; to change it, work on a copy'

/** Damage that SQLite itself cannot see. */
export class DamageError extends Error {
  readonly code = 'SQLITE_CORRUPT'
}

const CAUSES: [RegExp, string][] = [
  [/^SQLITE_FULL/, 'the disk is full. Your earlier work is safe; free some space and try again'],
  [
    /^SQLITE_IOERR/,
    'the disk failed or is full. Your earlier work is safe; check the disk and try again'
  ],
  [/^SQLITE_(BUSY|LOCKED)/, 'the project is open in another program; close it there first'],
  [
    /^SQLITE_(CORRUPT|NOTADB|ERROR malformed JSON)/,
    'the project file is damaged, and was left as it is'
  ],
  [/^SQLITE_READONLY/, READ_ONLY],
  [/^SQLITE_CANTOPEN/, 'the file cannot be opened for writing']
]

const TEMPORARY_CAUSES: [RegExp, string][] = [
  [
    /^SQLITE_(FULL|IOERR|CANTOPEN)/,
    'the temporary folder is full or cannot be written. Free some space there, or name another folder in the TMPDIR environment variable (TMP on Windows)'
  ]
]

/** Turns a failure of the disk or the file, which is no fault of ours, into words. */
export function explainStoreError(error: unknown, file: string | null): unknown {
  const { code, message } = error as { code?: string; message?: string }
  const causes = file === null ? TEMPORARY_CAUSES : CAUSES
  const cause = causes.find(([pattern]) => pattern.test(`${code} ${message}`))
  if (!cause) return error
  if (file === null) return new InputError(cause[1]).withCode('temporary-folder')
  return new InputError(cause[1], { file })
}

/** Names the database at fault, which may be the temporary one and not the project. */
export function explainingErrors<Result>(db: Database, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw explainStoreError(error, db.name || null)
  }
}
