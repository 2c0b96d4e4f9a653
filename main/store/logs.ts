import { createHash } from 'node:crypto'
import { InputError } from '@core/model/errors'
import type { LogFile, ReadingChunk } from '@core/model/log'
import { parseColumns, toJson } from './rows'
import { blaming, DamageError, type Database } from './sqlite'
import { packSteps, unpackSteps } from './steps'

/** A log in a project, or in the scratch database while it is a draft. */
export interface StoredLog {
  db: Database
  id: number
  draft?: true
  /** SHA-256 of its series and readings, whatever the file was called. */
  digest: string
  /** The times of its readings. */
  earliest: number
  latest: number
  file: LogFile
}

/** A log went away between two of its chunks, which is no damage. */
export class LogGoneError extends InputError {
  constructor(log: StoredLog) {
    super(
      log.draft
        ? 'this import has ended; choose its files again'
        : `the log ${log.file.name} was deleted, alone or with its network, while it was being read`
    )
  }
}

type ChunkRow = [digest: string, times: Buffer, runEnds: Buffer, series: Buffer, values: Buffer]

const INSERT_CHUNK = 'INSERT INTO reading_chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)'

function digestOf(parts: (Buffer | string)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex')
}

function* chunkRows({ db, id }: StoredLog, withValues = true): Iterable<ChunkRow> {
  // One query a chunk: an open cursor would lock out other work between chunks.
  const select = db.prepare<[number, number], ChunkRow>(
    `SELECT digest, times, run_ends, series, ${withValues ? 'readings' : "x''"}
     FROM reading_chunks WHERE log = ? AND position = ?`
  )
  const rowAt = (position: number): ChunkRow | undefined =>
    blaming(db, () => select.raw().get(id, position))
  for (let position = 0, row; (row = rowAt(position)); position++) yield row
}

const logDigest = ({ clock, series }: LogFile, chunkDigests: string[]): string =>
  digestOf([JSON.stringify([clock, series.map(({ name, unit }) => [name, unit])]), ...chunkDigests])

function spanOf(times: Float64Array): [earliest: number, latest: number] {
  let [earliest, latest] = [Infinity, -Infinity]
  for (const time of times) {
    if (time < earliest) earliest = time
    if (time > latest) latest = time
  }
  return [earliest, latest]
}

/** Stores chunks as `read` produces them. */
export async function spoolLog(
  scratch: Database,
  id: number,
  read: (sink: (chunk: ReadingChunk) => void) => Promise<LogFile>
): Promise<StoredLog> {
  const insert = scratch.prepare(INSERT_CHUNK)
  const digests: string[] = []
  let [earliest, latest] = [Infinity, -Infinity]
  const file = await read(({ times, runEnds, series, values }) => {
    const span = spanOf(times)
    earliest = Math.min(earliest, span[0])
    latest = Math.max(latest, span[1])
    const blobs = [times, packSteps(runEnds), packSteps(series), values].map((array) =>
      Buffer.from(array.buffer, array.byteOffset, array.byteLength)
    )
    const digest = digestOf(blobs)
    blaming(scratch, () => insert.run(id, digests.length, digest, blobs, span))
    digests.push(digest)
  })
  return { db: scratch, id, draft: true, digest: logDigest(file, digests), earliest, latest, file }
}

/** Copies a draft's log into a project. */
export function addLog(db: Database, network: number, log: StoredLog): void {
  const { lastInsertRowid: id } = db
    .prepare('INSERT INTO logs (network, digest, earliest, latest, file) VALUES (?, ?, ?, ?, ?)')
    .run(network, log.digest, log.earliest, log.latest, toJson(log.file))
  const insert = db.prepare(INSERT_CHUNK)
  let position = 0
  for (const row of chunkRows(log)) insert.run(id, position++, row, spanOf(floatsOf(row[1])))
}

export function deleteLog(db: Database, id: number): void {
  db.prepare('DELETE FROM logs WHERE id = ?').run(id)
}

export function saveLogWarnings({ db, id, file }: StoredLog, warnings: string[]): void {
  db.prepare('UPDATE logs SET file = ? WHERE id = ?').run(toJson({ ...file, warnings }), id)
}

export function listLogs(db: Database, network: number): StoredLog[] {
  return db
    .prepare('SELECT id, digest, earliest, latest, file FROM logs WHERE network = ? ORDER BY id')
    .all(network)
    .map((row) => ({ ...parseColumns<StoredLog>(row, 'file'), db }))
}

const floatsOf = ({ buffer, byteOffset, length }: Buffer): Float64Array =>
  new Float64Array(buffer, byteOffset, length / 8)

const wholesOf = ({ buffer, byteOffset, length }: Buffer): Uint32Array =>
  unpackSteps(new Int32Array(buffer, byteOffset, length / 4))

/** SQLite keeps no checksums, so a flipped bit would pass for a reading unless `verify` is set. */
export function* readChunks(
  log: StoredLog,
  { verify, withValues }: { verify: boolean; withValues: boolean }
): Iterable<ReadingChunk> {
  const digests: string[] = []
  for (const [digest, ...blobs] of chunkRows(log, withValues || verify)) {
    if (verify && digestOf(blobs) !== digest) throw new DamageError()
    digests.push(digest)
    const [times, runEnds, series, values] = blobs
    yield {
      times: floatsOf(times),
      runEnds: wholesOf(runEnds),
      series: wholesOf(series),
      values: floatsOf(values)
    }
  }
  if (logDigest(log.file, digests) === log.digest) return
  const gone = log.draft ?? !log.db.prepare('SELECT 1 FROM logs WHERE id = ?').get(log.id)
  throw gone ? new LogGoneError(log) : new DamageError()
}
