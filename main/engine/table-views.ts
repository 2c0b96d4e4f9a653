import { firstAtLeast } from '@core/replay/costs/grid'
import {
  outlineOf,
  pagedView,
  wholeView,
  type Outline,
  type TableView
} from '@core/replay/costs/pages'
import type { ChunksBetween } from '@core/replay/costs/rates'
import type { ReadingTable } from '@core/replay/costs/table'
import { digestOf, type Span } from '../store/chunks'
import { chunkReader, listChunks, type ChunkEntry, type StoredLog } from '../store/logs'
import { findOutline, saveOutline, type KeyedOutline, type OutlineOwner } from '../store/outlines'
import { readRun, type Basis, type StoredRun } from '../store/runs'
import type { Call } from './call'
import { logsOf, tableKey, type Inputs } from './readings'
import { networkOfWork } from './topologies'
import type { Workspace } from './workspace'

// What only looks at the readings builds just the pages of their table that it shows.

/** Pages are of use while a walk through all of them reads each chunk at most so often. */
const MOST_READS_OF_CHUNK = 4

const keyOf = (inputs: Inputs, basis: Basis): string => digestOf([tableKey(inputs, basis)])

function keyed(inputs: Inputs, basis: Basis, table: ReadingTable, outline: Outline): KeyedOutline {
  return {
    key: keyOf(inputs, { ...basis, layout: table.layout }),
    keyWithoutLayout: table.choseLayout ? keyOf(inputs, { ...basis, layout: undefined }) : null,
    outline
  }
}

/** Call this before the run's new basis is stored, since a tail extends the outline of the old one. */
export function saveOutlineOfRun(workspace: Workspace, run: StoredRun, table: ReadingTable): void {
  const { db } = workspace
  const network = networkOfWork(workspace, run)
  const earlier =
    table.firstTrial > 0 ? findOutline(db, keyOf(network, readRun(db, run.id).basis)) : null
  const outline = outlineOf(table, earlier)
  const owner = { network: run.networkId, run: run.id }
  saveOutline(db, owner, outline && keyed(network, run.basis, table, outline))
}

/** Null for a log that is not in order of time, such as one that lists one series after another. */
function viewOfOutline(inputs: Inputs, basis: Basis, outline: Outline): TableView | null {
  const { times, pageTrials } = outline
  const logs = logsOf(inputs, basis)
  const listed = new Map<StoredLog, ChunkEntry[]>()
  function entriesOf(log: StoredLog): ChunkEntry[] {
    const entries = listed.get(log) ?? listChunks(log)
    listed.set(log, entries)
    return entries
  }
  const pagesIn = ({ earliest, latest }: Span): number =>
    (firstAtLeast(times, latest) - firstAtLeast(times, earliest)) / pageTrials
  function isScattered(log: StoredLog): boolean {
    if (pagesIn(log) <= MOST_READS_OF_CHUNK) return false
    const reads = entriesOf(log).reduce((sum, entry) => sum + pagesIn(entry), 0)
    return reads > MOST_READS_OF_CHUNK * (log.chunks + pagesIn(log))
  }
  if (logs.some(isScattered)) return null

  const chunksBetween: ChunksBetween = function* (position, { from, to }) {
    const log = logs[position]
    const reaches = ({ earliest, latest }: Span): boolean => latest >= from && earliest <= to
    if (!reaches(log)) return
    const read = chunkReader(log, { verify: true, withValues: true, reuse: true })
    for (const entry of entriesOf(log)) if (reaches(entry)) yield read(entry)
  }
  const matched = basis.logs.map(({ arcs }, i) => ({ file: logs[i].file, arcs }))
  return pagedView(outline, inputs.topology, matched, chunksBetween)
}

/** Where it has to build a large table whole, it keeps the outline for `owner`, to spare the next call. */
export async function viewTable(
  workspace: Workspace,
  inputs: Inputs,
  basis: Basis,
  call: Call,
  owner?: OutlineOwner
): Promise<TableView> {
  const { db, writes } = workspace
  const atHand = await workspace.tableAtHand(inputs, basis, call)
  const stored = findOutline(db, keyOf(inputs, basis))
  const paged = !atHand && stored && viewOfOutline(inputs, basis, stored)
  if (paged) return paged

  const table = atHand ?? (await workspace.table(inputs, basis, call))
  const outline = owner && !stored && outlineOf(table)
  if (outline && outline.times.length > outline.pageTrials) {
    const record = keyed(inputs, basis, table, outline)
    // The caller has its answer even if the project is read-only or full, or the owner is deleted.
    writes.inTurn(db.transaction(() => saveOutline(db, owner, record))).catch(() => {})
  }
  return wholeView(table)
}
