import { explainingErrors, connect, type Database } from './sqlite'

/** A private database for uploads and draft logs, so that neither fills memory or the project. */
export function openScratch(): Database {
  const scratch = connect(null)
  scratch.pragma('page_size = 65536')
  scratch.pragma('journal_mode = MEMORY')
  // Readings are written once and read in order, so a larger cache would only take memory.
  scratch.pragma('cache_size = -2048')
  return scratch.exec(`
    CREATE TABLE upload_pieces (upload, position, bytes, PRIMARY KEY (upload, position));
    CREATE TABLE reading_chunks (
      log, position, digest, times, run_ends, series, readings, earliest, latest,
      PRIMARY KEY (log, position)
    );
    CREATE INDEX reading_chunks_by_time ON reading_chunks (log, latest, earliest, position);
  `)
}

function change(scratch: Database, sql: string, ...values: unknown[]): void {
  explainingErrors(scratch, () => scratch.prepare(sql).run(...values))
}

export function addPiece(
  scratch: Database,
  upload: number,
  position: number,
  bytes: Uint8Array
): void {
  change(scratch, 'INSERT INTO upload_pieces VALUES (?, ?, ?)', upload, position, bytes)
}

/** The piece that starts at byte `position`. */
export function readPiece(scratch: Database, upload: number, position: number): Buffer | undefined {
  const select = scratch.prepare<[number, number], Buffer>(
    'SELECT bytes FROM upload_pieces WHERE upload = ? AND position = ?'
  )
  // Even a read can write, when it makes room in the cache.
  return explainingErrors(scratch, () => select.pluck().get(upload, position))
}

export function dropPieces(scratch: Database, upload: number): void {
  change(scratch, 'DELETE FROM upload_pieces WHERE upload = ?', upload)
}

export function dropChunks(scratch: Database, log: number): void {
  change(scratch, 'DELETE FROM reading_chunks WHERE log = ?', log)
}
