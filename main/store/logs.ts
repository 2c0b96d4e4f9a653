import { setImmediate } from 'node:timers/promises'
import { InputError } from '@core/model/errors'
import type { LogFile, ReadingChunk } from '@core/model/log'
import {
  chunkDigest,
  chunkOf,
  digestOf,
  rowOf,
  spanOf,
  spanOfAll,
  type ChunkRow,
  type Span
} from './chunks'
import { parseOnce, toJson } from './rows'
import { explainingErrors, DamageError, type Database } from './sqlite'

/**
 * A log in a project, or in the scratch database while it is a draft. A log that grows only gains
 * chunks and series, so this stays a true picture of its first `chunks` chunks.
 */
export interface StoredLog extends Span {
  db: Database
  id: number
  draft?: true
  /** SHA-256 of its series and readings, whatever the file was called. */
  digest: string
  chunks: number
  file: LogFile
}

/** What is known of a chunk without reading it. */
export interface ChunkEntry extends Span {
  position: number
  digest: string
}

const INSERT_CHUNK = `
  INSERT INTO reading_chunks (log, position, digest, times, run_ends, series, readings, earliest, latest)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`

const logDigest = ({ clock, series }: LogFile, entries: ChunkEntry[]): string =>
  digestOf([
    JSON.stringify([clock, series.map(({ name, unit }) => [name, unit])]),
    ...entries.map(({ digest }) => digest)
  ])

/** What a log's row says of its chunks. */
function summaryOf(file: LogFile, entries: ChunkEntry[]): Omit<StoredLog, 'db' | 'id'> {
  return {
    file,
    digest: logDigest(file, entries),
    chunks: entries.length,
    ...spanOfAll(entries)
  }
}

/** A draft's chunks go when its import ends, which is no damage. */
const lost = (log: StoredLog): Error =>
  log.draft ? new InputError('this import has ended; choose its files again') : new DamageError()

/** In order, and checked against the log's own digest and times. */
export function listChunks(log: StoredLog): ChunkEntry[] {
  const select = <Row>(columns: string, index = ''): Row[] =>
    log.db
      .prepare<[number, number], Row>(
        `SELECT ${columns} FROM reading_chunks ${index} WHERE log = ? AND position < ? ORDER BY position`
      )
      .all(log.id, log.chunks)
  const entries = explainingErrors(log.db, () => {
    // In the table, the times lie behind the blobs.
    const spans = select<Span>('earliest, latest', 'INDEXED BY reading_chunks_by_time')
    return select<ChunkEntry>('position, digest').map((entry, i) => ({ ...entry, ...spans[i] }))
  })
  const { digest, earliest, latest } = summaryOf(log.file, entries)
  if (digest !== log.digest || earliest !== log.earliest || latest !== log.latest) throw lost(log)
  return entries
}

/** One query a chunk: an open cursor would lock out other work between chunks. */
function rowReader(log: StoredLog, withValues: boolean): (entry: ChunkEntry) => ChunkRow {
  const select = log.db.prepare<[number, number], ChunkRow>(
    `SELECT times, run_ends, series, ${withValues ? 'readings' : "x''"}
     FROM reading_chunks WHERE log = ? AND position = ?`
  )
  return ({ position }) => {
    const row = explainingErrors(log.db, () => select.raw().get(log.id, position))
    if (!row) throw lost(log)
    return row
  }
}

export interface ChunkOptions {
  /** SQLite keeps no checksums, so a flipped bit would pass for a reading unless this is set. */
  verify: boolean
  withValues: boolean
  /** Each chunk is valid only until the next is read, which spares a long log most allocations. */
  reuse?: boolean
}

export function chunkReader(
  log: StoredLog,
  { verify, withValues, reuse }: ChunkOptions
): (entry: ChunkEntry) => ReadingChunk {
  const rowAt = rowReader(log, withValues || verify)
  let spent: ReadingChunk | undefined
  return (entry) => {
    const row = rowAt(entry)
    const chunk = chunkOf(row, withValues || verify, spent)
    if (reuse) spent = chunk
    if (!verify) return chunk
    if (chunkDigest(chunk, row) !== entry.digest) throw new DamageError()
    const { earliest, latest } = spanOf(chunk.times)
    if (earliest !== entry.earliest || latest !== entry.latest) throw new DamageError()
    return chunk
  }
}

/** Only the chunks that reach between `from` and `to`. They may hold other readings too. */
export function* readChunks(
  log: StoredLog,
  { from = -Infinity, to = Infinity, ...options }: ChunkOptions & { from?: number; to?: number }
): Iterable<ReadingChunk> {
  const reaches = ({ earliest, latest }: Span): boolean => latest >= from && earliest <= to
  if (!reaches(log)) return
  const read = chunkReader(log, options)
  for (const entry of listChunks(log)) if (reaches(entry)) yield read(entry)
}

/** The log as it was when it had so many chunks. */
export function logUpTo(log: StoredLog, chunks = log.chunks): StoredLog {
  if (chunks >= log.chunks) return log
  const entries = listChunks(log)
  const series = log.file.series.map((one) => ({ ...one }))
  const read = chunkReader(log, { verify: true, withValues: true })
  for (const entry of entries.slice(chunks))
    for (const s of read(entry).series) series[s].readings--
  // A series joins a growing log with its first reading, and at the end of its list.
  while (series.at(-1)?.readings === 0) series.pop()
  const readings = series.reduce((sum, one) => sum + one.readings, 0)
  return { ...log, ...summaryOf({ ...log.file, series, readings }, entries.slice(0, chunks)) }
}

/** Stores chunks after those of `entries`, and lists them there. */
function chunkWriter(
  db: Database,
  id: number,
  entries: ChunkEntry[]
): (chunk: ReadingChunk) => void {
  const insert = db.prepare(INSERT_CHUNK)
  return (chunk) => {
    const row = rowOf(chunk)
    const entry = {
      position: entries.length,
      digest: chunkDigest(chunk, row),
      ...spanOf(chunk.times)
    }
    explainingErrors(db, () =>
      insert.run(id, entry.position, entry.digest, row, entry.earliest, entry.latest)
    )
    entries.push(entry)
  }
}

/** Stores chunks as `read` produces them. */
export async function spoolLog(
  scratch: Database,
  id: number,
  read: (sink: (chunk: ReadingChunk) => void) => Promise<LogFile>
): Promise<StoredLog> {
  const entries: ChunkEntry[] = []
  const file = await read(chunkWriter(scratch, id, entries))
  return { db: scratch, id, draft: true, ...summaryOf(file, entries) }
}

/** A draft of what `change` makes of each chunk of a log. It keeps the list of series. */
export function spoolPart(
  scratch: Database,
  id: number,
  log: StoredLog,
  change: (chunk: ReadingChunk, position: number) => ReadingChunk
): Promise<StoredLog> {
  return spoolLog(scratch, id, async (sink) => {
    const series = log.file.series.map((one) => ({ ...one, readings: 0 }))
    const read = chunkReader(log, { verify: !log.draft, withValues: true })
    for (const entry of listChunks(log)) {
      const chunk = change(read(entry), entry.position)
      for (const s of chunk.series) series[s].readings++
      if (chunk.series.length > 0) sink(chunk)
      await setImmediate()
    }
    return { ...log.file, series, readings: series.reduce((sum, one) => sum + one.readings, 0) }
  })
}

/** A log without readings, which must get some before its transaction ends. */
export function startLog(db: Database, network: number, file: LogFile): StoredLog {
  const log = summaryOf(file, [])
  const { lastInsertRowid: id } = db
    .prepare('INSERT INTO logs (network, digest, earliest, latest, file) VALUES (?, ?, ?, ?, ?)')
    .run(network, log.digest, log.earliest, log.latest, toJson(file))
  return { ...log, db, id: Number(id) }
}

function saveSummary(log: StoredLog): StoredLog {
  log.db
    .prepare('UPDATE logs SET digest = ?, earliest = ?, latest = ?, file = ? WHERE id = ?')
    .run(log.digest, log.earliest, log.latest, toJson(log.file), log.id)
  return log
}

/** Gives a stored log the content of a draft, in place of its own. */
export function fillLog({ db, id }: StoredLog, draft: StoredLog): StoredLog {
  db.prepare('DELETE FROM reading_chunks WHERE log = ?').run(id)
  const insert = db.prepare(INSERT_CHUNK)
  const rowAt = rowReader(draft, true)
  const entries = listChunks(draft)
  for (const entry of entries)
    insert.run(id, entry.position, entry.digest, rowAt(entry), entry.earliest, entry.latest)
  return saveSummary({ db, id, ...summaryOf(draft.file, entries) })
}

/** Adds chunks to a stored log, which `file` then describes. */
export function growLog(log: StoredLog, file: LogFile, chunks: Iterable<ReadingChunk>): StoredLog {
  const { db, id } = log
  const entries = listChunks(log)
  const write = chunkWriter(db, id, entries)
  for (const chunk of chunks) write(chunk)
  return saveSummary({ db, id, ...summaryOf(file, entries) })
}

export function deleteLog(db: Database, id: number): void {
  db.prepare('DELETE FROM logs WHERE id = ?').run(id)
}

export function saveLogWarnings({ db, id, file }: StoredLog, warnings: string[]): void {
  db.prepare('UPDATE logs SET file = ? WHERE id = ?').run(toJson({ ...file, warnings }), id)
}

export function listLogs(db: Database, network: number): StoredLog[] {
  return db
    .prepare(
      `SELECT id, digest, earliest, latest, file,
         (SELECT coalesce(max(position) + 1, 0) FROM reading_chunks WHERE log = logs.id) AS chunks
       FROM logs WHERE network = ? ORDER BY id`
    )
    .all(network)
    .map((row) => ({ ...parseOnce<StoredLog>(db, row, 'file'), db }))
}
