import type { Outline } from '@core/replay/costs/pages'
import { fromBlob, toBlob } from './rows'
import type { Database } from './sqlite'

// Outlines only save time, and can be dropped at any moment. A release that builds another table
// from the same readings must drop them in a migration.

/** Each run keeps at most one outline, and so does each network. */
export interface OutlineOwner {
  network: number
  run: number | null
}

export interface KeyedOutline {
  /** Of all that the table was built from. */
  key: string
  /** Only if the same table results where no layout is given. */
  keyWithoutLayout: string | null
  outline: Outline
}

/** Replaces the owner's outline. Null just drops it. */
export function saveOutline(
  db: Database,
  { network, run }: OutlineOwner,
  keyed: KeyedOutline | null
): void {
  db.prepare('DELETE FROM outlines WHERE network = ? AND run IS ?').run(network, run)
  if (!keyed) return
  const insert = db.prepare('INSERT INTO outlines VALUES (?, ?, ?, ?, ?)')
  insert.run(network, run, keyed.key, keyed.keyWithoutLayout, toBlob(keyed.outline))
}

/** Any outline with either key, whoever owns it. */
export function findOutline(db: Database, key: string): Outline | null {
  const select = db.prepare<[string], Buffer>(
    'SELECT outline FROM outlines WHERE ? IN (key, key_without_layout)'
  )
  const blob = select.pluck().get(key)
  return blob ? fromBlob<Outline>('outline', blob) : null
}
