import type { DemandSummary } from '@core/model/demands'
import type { Database } from './sqlite'

/** The ids of a network's demand files, in the order in which they came. A stored file never changes. */
export const demandFileIds = (db: Database, network: number): number[] =>
  db
    .prepare<[number], number>('SELECT id FROM demand_files WHERE network = ? ORDER BY id')
    .pluck()
    .all(network)

export function summariseDemands(db: Database, network: number): DemandSummary | null {
  if (demandFileIds(db, network).length === 0) return null
  throw new Error('not built yet')
}
