import { InputError } from '@core/model/errors'
import { decodeBlob, encodeBlob } from './blobs'
import { fitsColumn, type EncodedColumn } from './shapes'
import { DamageError, type Database } from './sqlite'

const TABLES = { network: 'networks', run: 'runs', scenario: 'scenarios', study: 'studies' }
export type ItemKind = keyof typeof TABLES

export const toJson = (value: unknown): string | null =>
  value === null ? null : JSON.stringify(value)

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

export const fromJson = <Value>(column: EncodedColumn, text: string | null): Value =>
  decoded(column, () => (text === null ? null : JSON.parse(text)))

export const fromBlob = <Value>(column: EncodedColumn, blob: Uint8Array): Value =>
  decoded(column, () => decodeBlob(blob))

/** Parses the named columns of a row, which hold JSON or null. */
export function parseColumns<Row>(row: unknown, ...columns: (keyof Row & EncodedColumn)[]): Row {
  const parsed = { ...(row as Record<string, unknown>) }
  for (const column of columns) parsed[column] = fromJson(column, parsed[column] as string | null)
  return parsed as Row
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
