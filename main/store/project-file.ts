import { randomUUID } from 'node:crypto'
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  mkdtempSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { InputError } from '@core/model/errors'
import { explainFileError } from '../files/file-errors'
import { isSameFile } from '../files/same-file'
import { FORMAT_VERSION, formatOf, upgrade } from './migrations/upgrade'
import { checkContents, checkHeader } from './soundness'
import { connect, explainStoreError, hasCode, READ_ONLY, type Database } from './sqlite'
import { ReadOnlyError, takeWriterLock } from './writer-lock'

// A project keeps a write-ahead log (sqlite.org/wal.html), so readers and the writer never wait
// for each other. Whoever closes it last folds that log in, which leaves one file.

export interface OpenOptions {
  /** `any` writes if it may, and else reads. */
  access?: 'read' | 'write' | 'any'
  /** Makes a missing file. */
  create?: boolean
}

/** What lies beside a project while it is open, or after a crash. */
const COMPANIONS = ['-wal', '-shm', '-lock', '-journal']

/** An upgrade has to wait for those who are reading the earlier format. */
const WRITER_PATIENCE_MILLISECONDS = 60_000

/** SQLite follows symbolic links before it names a companion. */
const realPathOf = (file: string): string => (existsSync(file) ? realpathSync(file) : resolve(file))

const explained = (error: unknown, file: string | null): unknown =>
  explainStoreError(explainFileError(error, file ?? tmpdir()), file)

export const filesOfProject = (project: string): string[] =>
  ['', ...COMPANIONS].map((ending) => realPathOf(project) + ending)

/** Whether `file` is the project or a companion. Opening one would drop SQLite's POSIX locks. */
export const belongsToProject = (project: string, file: string): boolean =>
  filesOfProject(project).some((own) => isSameFile(own, file))

function isWritable(file: string): boolean {
  try {
    for (const path of [file, dirname(realPathOf(file))]) accessSync(path, constants.W_OK)
    return true
  } catch {
    return false
  }
}

function lockToWrite(file: string): () => void {
  if (!isWritable(file)) throw new ReadOnlyError(READ_ONLY, { file })
  return takeWriterLock(`${realPathOf(file)}-lock`, file)
}

/** Without a write-ahead log nobody has the project open, so a lock file is left from a crash. */
function sweepLock(file: string): void {
  const left = (ending: string): boolean => existsSync(realPathOf(file) + ending)
  try {
    if (left('-lock') && !left('-wal')) lockToWrite(file)()
  } catch {
    // A writer is just starting, or the file is not ours to remove.
  }
}

/** An open project. A file that is refused stays as it was. */
export class ProjectFile {
  db!: Database
  /** Why this program cannot change it. Null for its one writer. */
  readOnly: string | null = 'the project was opened for reading only'
  private unlock?: () => void
  /** Holds the private copy that is read in place of a file that cannot be read where it is. */
  private copyFolder?: string

  /** Null makes a temporary project. */
  constructor(
    readonly file: string | null,
    { access = 'write', create = false }: OpenOptions = {}
  ) {
    try {
      if (file === null) this.connect(null).becomeWriter()
      else this.open(file, access, create)
    } catch (error) {
      this.release()
      throw explained(error, file)
    }
  }

  /** Takes the writer's place, if it has come free since the project was opened. */
  claim(): void {
    if (this.file === null || this.readOnly === null) return
    if (this.copyFolder) throw new InputError(`${this.readOnly}, or open it again`)
    this.unlock ??= lockToWrite(this.file)
    if (this.db.inTransaction) this.db.exec('COMMIT')
    this.becomeWriter()
  }

  /** Folds the write-ahead log into the file, as far as readers and the disk allow. */
  fold(): boolean {
    try {
      this.db.pragma('wal_checkpoint(PASSIVE)')
      return true
    } catch (error) {
      if (hasCode(error, 'SQLITE_FULL', 'SQLITE_IOERR')) return false
      throw error
    }
  }

  /** Writes a compact copy. What was at `target` is replaced only once the copy is whole. */
  copyTo(target: string): void {
    const partial = `${target}.${process.pid}.partial`
    try {
      if (existsSync(target)) new ProjectFile(target, { create: true }).close()
      // Replacing a project that another program has open would lose that program's work.
      if (existsSync(target) && existsSync(`${realPathOf(target)}-wal`))
        throw new InputError('this project is open in another program', { file: target })
      this.vacuumInto(partial)
      connect(partial).exec('PRAGMA journal_mode = WAL').close()
      // What a crash left of an earlier project of this name would be taken for the copy's.
      for (const ending of COMPANIONS) rmSync(target + ending, { force: true })
      renameSync(partial, target)
    } catch (error) {
      throw explained(error, target)
    } finally {
      rmSync(partial, { force: true })
    }
  }

  close(): void {
    try {
      if (this.file !== null && this.readOnly === null && !this.fold())
        throw new InputError(
          'the disk is full, so the latest work is still in the -wal file beside the project. Keep the two together, free some space, and open the project once',
          { file: this.file }
        )
    } finally {
      this.release()
    }
    if (this.file !== null && this.readOnly !== null) sweepLock(this.file)
  }

  private open(file: string, access: OpenOptions['access'], create: boolean): void {
    if (create && !existsSync(file)) closeSync(openSync(file, 'a'))
    const format = checkHeader(file, create)
    try {
      if (access !== 'read') this.unlock = lockToWrite(file)
    } catch (error) {
      if (access !== 'any' || format === 0 || !(error instanceof ReadOnlyError)) throw error
      this.readOnly = error.reason
    }
    if (!this.unlock) return this.openToRead(file, format)
    this.share(file)
    checkContents(this.db, file)
    this.becomeWriter()
  }

  private openToRead(file: string, format: number): void {
    // From format 2 on, a reader needs the writer's companions, or the right to make them.
    if (format < 2 || isWritable(file) || existsSync(`${realPathOf(file)}-wal`)) this.share(file)
    else this.readCopy((copy) => copyFileSync(file, copy))
    checkContents(this.db, file)
    if (formatOf(this.db) < FORMAT_VERSION) this.readCopy((copy) => this.vacuumInto(copy))
    this.db.pragma('query_only = ON')
  }

  private share(file: string): void {
    try {
      formatOf(this.connect(file).db)
    } catch (error) {
      if (!hasCode(error, 'SQLITE_IOERR_SHM')) throw error
      // A full disk has no room for the index that programs share, so keep one in memory.
      this.connect(file).db.pragma('locking_mode = EXCLUSIVE')
    }
  }

  private readCopy(write: (copy: string) => void): void {
    try {
      this.copyFolder ??= mkdtempSync(join(tmpdir(), 'hedgerow-'))
      const copy = join(this.copyFolder, randomUUID())
      write(copy)
      chmodSync(copy, 0o600)
      this.connect(copy).db.unsafeMode().exec('PRAGMA journal_mode = OFF').unsafeMode(false)
      upgrade(this.db)
      // Where an open file can be removed, not even a crash leaves it behind.
      if (process.platform !== 'win32') rmSync(this.copyFolder, { recursive: true })
    } catch (error) {
      throw explained(error, null)
    }
  }

  private connect(path: string | null): this {
    this.db?.close()
    this.db = connect(path)
    this.db.pragma('foreign_keys = ON')
    this.db.pragma('trusted_schema = OFF')
    this.db.pragma('cell_size_check = ON')
    // So that a full disk can only be the project's own.
    if (path !== null) this.db.pragma('temp_store = MEMORY')
    return this
  }

  private becomeWriter(): void {
    const { db } = this
    db.pragma('query_only = OFF')
    db.pragma(`busy_timeout = ${WRITER_PATIENCE_MILLISECONDS}`)
    upgrade(db)
    if (this.file !== null) {
      db.pragma('journal_mode = WAL')
      // A first read opens the log, without which it cannot be folded in.
      formatOf(db)
      db.pragma('synchronous = FULL')
      // The log gives back the room that a large import took.
      db.pragma(`journal_size_limit = ${16 * 2 ** 20}`)
    }
    this.readOnly = null
  }

  /** SQLite counts this as a write, and allows none within a reader's snapshot. */
  private vacuumInto(path: string): void {
    const { db } = this
    const { inTransaction } = db
    db.exec(`${inTransaction ? 'COMMIT;' : ''} PRAGMA query_only = OFF`)
    try {
      db.prepare('VACUUM INTO ?').run(path)
    } finally {
      db.exec(`PRAGMA query_only = ${this.readOnly !== null}; ${inTransaction ? 'BEGIN' : ''}`)
    }
  }

  private release(): void {
    this.db?.close()
    this.unlock?.()
    if (this.copyFolder) rmSync(this.copyFolder, { recursive: true, force: true })
  }
}
