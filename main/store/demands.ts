import type { DemandFigures, DemandFile, DemandReadings, DemandSummary } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import { listAnalyses } from './analyses'
import { readTopologyVersion } from './networks'
import { fromBlob, fromJson, toBlob, toJson } from './rows'
import { DamageError, type Database } from './sqlite'

export interface StoredDemands {
  file: DemandFile
  /** Of its readings. */
  digest: string
  readings: DemandReadings
}

const columnOf = <Value>(db: Database, column: string, network: number): Value[] =>
  db
    .prepare<[number], Value>(`SELECT ${column} FROM demand_files WHERE network = ? ORDER BY id`)
    .pluck()
    .all(network)

/** The ids of a network's demand files, in the order in which they came. A stored file never changes. */
export const demandFileIds = (db: Database, network: number): number[] =>
  columnOf(db, 'id', network)

/** In the same order. */
export const demandDigests = (db: Database, network: number): string[] =>
  columnOf(db, 'digest', network)

/** By file, the version of the topology whose nodes its pairs count. */
export function versionsOfDemands(db: Database, network: number): Map<number, number> {
  const versions = columnOf<number>(db, 'topology_version', network)
  return new Map(demandFileIds(db, network).map((id, i) => [id, versions[i]]))
}

/** Of these files. Null for one that has been removed. */
export function digestsOfFiles(db: Database, network: number, files: number[]): (string | null)[] {
  const digests = demandDigests(db, network)
  const byId = new Map(demandFileIds(db, network).map((id, i) => [id, digests[i]]))
  return files.map((id) => byId.get(id) ?? null)
}

export function summariseDemands(db: Database, network: number): DemandSummary | null {
  const ids = demandFileIds(db, network)
  if (ids.length === 0) return null
  const select = db.prepare<[number], string>(
    'SELECT figures FROM demand_figures WHERE network = ?'
  )
  const analyses = listAnalyses(db, network).map(({ id, demand_files }) => ({
    id,
    files: new Set(demand_files)
  }))
  return {
    ...fromJson<DemandFigures>('figures', select.pluck().get(network) ?? null),
    files: columnOf<string>(db, 'demand_file', network).map((text, i) => ({
      id: ids[i],
      readBy: analyses.filter(({ files }) => files.has(ids[i])).map(({ id }) => id),
      ...fromJson<DemandFile>('demand_file', text)
    }))
  }
}

export function readDemandFile(db: Database, id: number): StoredDemands {
  const row = db
    .prepare<[number], { demand_file: string; digest: string; pairs: Uint8Array }>(
      'SELECT demand_file, digest, pairs FROM demand_files WHERE id = ?'
    )
    .get(id)
  if (!row)
    throw new InputError(
      'a file of demands that this result was made from has been removed; ask the question again'
    )
  const file = fromJson<DemandFile>('demand_file', row.demand_file)
  const select = db.prepare<[number], Uint8Array>(
    'SELECT amounts FROM demand_chunks WHERE file = ? ORDER BY position'
  )
  const chunks: DemandReadings['chunks'] = []
  for (const blob of select.pluck().iterate(id)) chunks.push(fromBlob('amounts', blob))
  if (chunks.reduce((sum, { values }) => sum + values.length, 0) !== file.readings)
    throw new DamageError()
  const pairs = fromBlob<Omit<DemandReadings, 'chunks'>>('pairs', row.pairs)
  return { file, digest: row.digest, readings: { ...pairs, chunks } }
}

/** Its pairs count the nodes of the network's present topology. */
export function addDemandFile(db: Database, network: number, stored: StoredDemands): void {
  const { chunks, ...pairs } = stored.readings
  const { lastInsertRowid: id } = db
    .prepare('INSERT INTO demand_files VALUES (NULL, ?, ?, ?, ?, ?)')
    .run(
      network,
      toJson(stored.file),
      stored.digest,
      toBlob(pairs),
      readTopologyVersion(db, network)
    )
  const insert = db.prepare('INSERT INTO demand_chunks VALUES (?, ?, ?)')
  chunks.forEach((chunk, position) => insert.run(id, position, toBlob(chunk)))
}

export function deleteDemandFile(db: Database, id: number): void {
  db.prepare('DELETE FROM demand_files WHERE id = ?').run(id)
}

/** To be called whenever a network's files change. Null when none is left. */
export function saveDemandFigures(
  db: Database,
  network: number,
  figures: DemandFigures | null
): void {
  db.prepare('DELETE FROM demand_figures WHERE network = ?').run(network)
  if (figures) db.prepare('INSERT INTO demand_figures VALUES (?, ?)').run(network, toJson(figures))
}
