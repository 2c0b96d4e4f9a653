import { closeSync, existsSync, openSync, readSync, renameSync, rmSync } from 'node:fs'
import { InputError } from '@core/model/errors'
import { explainFileError } from '../files/file-errors'
import { firstTables } from './migrations/001-first-tables'
import { growingLogs } from './migrations/002-growing-logs'
import { connect, DamageError, explainStoreError, type Database } from './sqlite'

/** "Hdgr" */
const APPLICATION_ID = 0x48646772

/** Entry n takes a file from format n to format n + 1. */
const MIGRATIONS: (string | ((db: Database) => void))[] = [firstTables, growingLogs]
export const FORMAT_VERSION = MIGRATIONS.length

// From sqlite.org/fileformat.html, section 1.3.
const HEADER = { length: 100, magic: 'SQLite format 3\0', userVersion: 60, applicationId: 68 }

/** Without SQLite, which could write to a foreign file merely by opening it. */
function readHeader(file: string): Buffer {
  const header = Buffer.alloc(HEADER.length)
  const handle = openSync(file, 'r')
  try {
    return header.subarray(0, readSync(handle, header))
  } finally {
    closeSync(handle)
  }
}

const isOurs = (header: Buffer): boolean =>
  header.length === HEADER.length &&
  header.toString('latin1').startsWith(HEADER.magic) &&
  header.readUInt32BE(HEADER.applicationId) === APPLICATION_ID

/** Never ask this of the open project: closing any handle of it drops its POSIX lock. */
export const isProjectFile = (file: string): boolean => isOurs(readHeader(file))

function checkHeader(file: string, mayBeEmpty: boolean): void {
  const header = readHeader(file)
  if (header.length === 0 && mayBeEmpty) return
  if (!isOurs(header)) throw new InputError('this is not a Hedgerow project', { file })
  const version = header.readUInt32BE(HEADER.userVersion)
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `this project was saved by a newer Hedgerow (format ${version}; this one reads up to ${FORMAT_VERSION})`,
      { file }
    )
  }
}

function prepare(db: Database, file: string | null): void {
  db.pragma('foreign_keys = ON')
  db.pragma('trusted_schema = OFF')
  // Takes effect in a new file only.
  db.pragma('page_size = 16384')
  // So that a full disk can only be the project's own.
  if (file !== null) db.pragma('temp_store = MEMORY')
  db.transaction(() => {
    // The lock is held until the file closes. Set any earlier, two programs could each keep a read
    // lock that shuts the other out. A rollback journal leaves one file to mail.
    db.pragma('locking_mode = EXCLUSIVE')
    if (db.pragma('quick_check(1)', { simple: true }) !== 'ok') throw new DamageError()
    const version = db.pragma('user_version', { simple: true }) as number
    if (version === FORMAT_VERSION) return
    for (const migration of MIGRATIONS.slice(version))
      if (typeof migration === 'string') db.exec(migration)
      else migration(db)
    db.pragma(`application_id = ${APPLICATION_ID}`)
    db.pragma(`user_version = ${FORMAT_VERSION}`)
  }).exclusive()
}

/** Opens a project, or a temporary one. A file that is refused stays as it was. */
export function openProjectFile(file: string | null, create: boolean): Database {
  let db: Database | undefined
  try {
    if (file !== null && create && !existsSync(file)) closeSync(openSync(file, 'a'))
    if (file !== null) checkHeader(file, create)
    db = connect(file)
    prepare(db, file)
    return db
  } catch (error) {
    db?.close()
    throw explainStoreError(explainFileError(error, file ?? ''), file)
  }
}

export function closeProjectFile(db: Database): void {
  try {
    // Going back to DELETE removes a spent journal that a crash left, so that one file remains.
    for (const setting of [
      'locking_mode = NORMAL',
      'journal_mode = PERSIST',
      'journal_mode = DELETE'
    ])
      db.pragma(setting)
  } finally {
    db.close()
  }
}

/** Writes a compact copy. What was at `file` is replaced only once the copy is whole. */
export function copyProjectFile(db: Database, file: string): void {
  const partial = `${file}.${process.pid}.partial`
  try {
    // Replacing a project that another program has open would lose that program's work.
    if (existsSync(file)) openProjectFile(file, true).close()
    db.prepare('VACUUM INTO ?').run(partial)
    renameSync(partial, file)
  } catch (error) {
    throw explainStoreError(explainFileError(error, file), file)
  } finally {
    rmSync(partial, { force: true })
  }
}
