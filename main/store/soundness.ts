import { closeSync, openSync, readSync } from 'node:fs'
import { InputError } from '@core/model/errors'
import { APPLICATION_ID, FORMAT_VERSION, formatOf } from './migrations/upgrade'
import { DamageError, type Database } from './sqlite'

// What is asked of a file before it is used as a project.

// From sqlite.org/fileformat.html, section 1.3.
const HEADER = { length: 100, magic: 'SQLite format 3\0', userVersion: 60, applicationId: 68 }

/** A file up to this size is checked whole in a few hundredths of a second. */
const SMALL_BYTES = 16 * 2 ** 20

/** These grow with the log. Their rows are checked as they are read, by checksum or for gaps. */
const BULK_TABLES = [
  'reading_chunks',
  'trials',
  'trial_measures',
  'baselines',
  'baseline_measures',
  'track_pages',
  'candidate_pages',
  'checkpoints',
  'outlines',
  'demand_chunks',
  'analysis_trials',
  'analysis_loads'
]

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

/** Never ask this of the open project: closing any handle of it drops its POSIX locks. */
export const isProjectFile = (file: string): boolean => isOurs(readHeader(file))

function checkFormat(format: number, file: string): void {
  if (format > FORMAT_VERSION)
    throw new InputError(
      `this project was saved by a newer Hedgerow (format ${format}; this one reads up to ${FORMAT_VERSION})`,
      { file }
    )
}

/** Gives the format that the header states. An empty file, where one will do, has format 0. */
export function checkHeader(file: string, mayBeEmpty: boolean): number {
  const header = readHeader(file)
  if (header.length === 0 && mayBeEmpty) return 0
  if (!isOurs(header)) throw new InputError('this is not a Hedgerow project', { file })
  const format = header.readUInt32BE(HEADER.userVersion)
  checkFormat(format, file)
  return format
}

/** A file that is about to be upgraded is checked whole, since its bulk will be rewritten. */
export function checkContents(db: Database, file: string): void {
  // The header on disk lags behind the write-ahead log.
  const format = formatOf(db)
  checkFormat(format, file)
  const bytes = db.prepare('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size')
  const whole = format < FORMAT_VERSION || (bytes.pluck().get() as number) <= SMALL_BYTES
  const tables = db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'")
  // Checking the schema checks the list of free pages too, which a write would rely on.
  const scopes = whole
    ? [1]
    : ['sqlite_schema', ...tables.pluck().all()]
        .filter((table) => !BULK_TABLES.includes(table))
        .map((table) => `'${table.replaceAll("'", "''")}'`)
  for (const scope of scopes)
    if (db.pragma(`quick_check(${scope})`, { simple: true }) !== 'ok') throw new DamageError()
}
