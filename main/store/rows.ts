import { createHash } from 'node:crypto'
import { InputError } from '@core/model/errors'
import { decodeBlob, encodeBlob } from './blobs'
import { fitsColumn, type EncodedColumn } from './shapes'
import { DamageError, type Database } from './sqlite'

const TABLES = {
  network: 'networks',
  run: 'runs',
  scenario: 'scenarios',
  study: 'studies',
  analysis: 'analyses'
}
export type ItemKind = keyof typeof TABLES

/** 32 bits, written as spaces and tabs, so that the column stays plain JSON for users' queries. */
function checksumOf(json: string): string {
  const bits = createHash('sha256').update(json).digest().readUInt32BE().toString(2)
  return bits.padStart(32, '0').replaceAll('0', ' ').replaceAll('1', '\t')
}

export function toJson(value: unknown): string | null {
  if (value === null) return null
  const json = JSON.stringify(value)
  return json + checksumOf(json)
}

export const toBlob = encodeBlob

function decoded<Value>(column: EncodedColumn, decode: () => unknown): Value {
  let value: unknown
  try {
    value = decode()
  } catch {
    throw new DamageError()
  }
  if (!fitsColumn(column, value)) throw new DamageError()
  return value as Value
}

export function fromJson<Value>(column: EncodedColumn, text: string | null): Value {
  const json = text?.trimEnd() ?? 'null'
  // Format 1 wrote no checksum, so only its shape can vouch for such a record.
  if (text === null || json === text) return decoded(column, () => JSON.parse(json))
  if (json + checksumOf(json) !== text) throw new DamageError()
  return JSON.parse(json) as Value
}

export const fromBlob = <Value>(column: EncodedColumn, blob: Uint8Array): Value =>
  decoded(column, () => decodeBlob(blob))

/** Parses the named columns of a row, which hold JSON or null. */
export function parseColumns<Row>(row: unknown, ...columns: (keyof Row & EncodedColumn)[]): Row {
  const values = { ...(row as Record<string, unknown>) }
  for (const column of columns) values[column] = fromJson(column, values[column] as string | null)
  return values as Row
}

/** The last text of each column that `parseOnce` has read, and its value. */
const parsed = new WeakMap<Database, Map<string, { text: string | null; value: unknown }>>()

/**
 * As `parseColumns`, for the large rows that every call reads. While a column's text stays the
 * same, all callers get the same value, so none may change it.
 */
export function parseOnce<Row extends { id: number }>(
  db: Database,
  row: unknown,
  ...columns: (keyof Row & EncodedColumn)[]
): Row {
  const known = parsed.get(db) ?? new Map<string, { text: string | null; value: unknown }>()
  parsed.set(db, known)
  const values = { ...(row as Record<string, unknown>) }
  for (const column of columns) {
    const [key, text] = [`${column} ${values.id}`, values[column] as string | null]
    let entry = known.get(key)
    if (entry?.text !== text) known.set(key, (entry = { text, value: fromJson(column, text) }))
    values[column] = entry.value
  }
  return values as Row
}

export function found<Row>(row: Row | undefined, kind: ItemKind, id: number): Row {
  if (row === undefined) throw new InputError(`the project has no ${kind} ${id}`)
  return row
}

export function hasItem(db: Database, kind: ItemKind, id: number): boolean {
  return db.prepare(`SELECT 1 FROM ${TABLES[kind]} WHERE id = ?`).get(id) !== undefined
}

export function renameItem(db: Database, kind: ItemKind, id: number, name: string): void {
  const rename = db.prepare(`UPDATE ${TABLES[kind]} SET name = ? WHERE id = ? RETURNING id`)
  found(rename.all(name, id)[0], kind, id)
}

/** All that belongs to the item goes with it. */
export function deleteItem(db: Database, kind: ItemKind, id: number): void {
  found(db.prepare(`DELETE FROM ${TABLES[kind]} WHERE id = ? RETURNING id`).all(id)[0], kind, id)
}
