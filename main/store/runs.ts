import type { RunRecord } from '@core/api'
import type { Layout } from '@core/model/layout'
import type { CostSettings } from '@core/model/log'
import type { Measure } from '@core/model/measures'
import type { RunResult } from '@core/model/results'
import { arcName } from '@core/model/topology'
import { withoutVoidVerdict } from '@core/replay/costs/largest'
import type { BaselineCheckpoint } from '@core/replay/trials/baselines'
import type { Environment } from '@core/replay/trials/environment'
import type { Overview } from '@core/replay/trials/overview'
import { found, fromBlob, fromJson, parseColumns, toBlob, toJson } from './rows'
import type { Database } from './sqlite'

/** How a run or study read its network's logs. Later changes to the network do not touch it. */
export interface Basis {
  logs: {
    id: number
    /** The arc that each of its series measures, or -1. */
    arcs: number[]
    /** How many were read, of a log that can grow. Any other log is read whole. */
    chunks?: number
  }[]
  settings: CostSettings
  /** The files of demands that it was judged against, if there were any. */
  demands?: number[]
  /** Of the topology whose arcs these are. Absent for a network's first. */
  topologyVersion?: number
  /** What its request asks to minimise. */
  measure?: Measure
  /** What its first look over the logs settled, and later readings must keep to. */
  layout?: Layout
}

export const topologyVersionOf = ({ basis }: { basis: Basis }): number => basis.topologyVersion ?? 1

/** What a record says of stored work by setting its basis beside today's. */
export type Derived =
  | 'outdated'
  | 'behind'
  | 'demandsChanged'
  | 'readingKey'
  | 'revision'
  | 'topologyVersion'
  | 'olderTopology'

export interface StoredRun extends Omit<RunRecord, 'status' | Derived> {
  basis: Basis
}

/** What a finished run keeps, beside its overview and checkpoints, in order to go on. */
export interface RunTail {
  baselines: BaselineCheckpoint
  /** The warnings of the last check of the whole log's quality. */
  quality: string[]
  /** How often readings came for intervals before the newest, and the earliest such interval. */
  late: { count: number; from: number } | null
}

const SELECT_RUNS = `
  SELECT id, network AS networkId, name, request, scenario, scenario_id AS scenarioId, basis,
    result ->> '$.verdict.action' AS action, result ->> '$.verdict.undecided' AS undecided
  FROM runs`

function parseRun(row: unknown): StoredRun {
  const { scenarioId, undecided, ...stored } = parseColumns<StoredRun>(
    row,
    'request',
    'scenario',
    'basis'
  )
  const run = undecided ? { ...stored, undecided: true as const } : stored
  return run.scenario ? { ...run, scenarioId: scenarioId ?? undefined } : run
}

export function listRuns(db: Database, network: number): StoredRun[] {
  return db.prepare(`${SELECT_RUNS} WHERE network = ? ORDER BY id`).all(network).map(parseRun)
}

export function readRun(db: Database, id: number): StoredRun {
  return parseRun(found(db.prepare(`${SELECT_RUNS} WHERE id = ?`).get(id), 'run', id))
}

/** With the id of a stored run, starts that run afresh. */
export function saveRun(
  db: Database,
  run: Omit<StoredRun, 'id' | 'action'> & { id?: number },
  { problem, topology, setup }: Environment,
  overview: Overview
): number {
  return db.transaction(() => {
    const { id: old = null, networkId, name, request, scenario, scenarioId = null } = run
    const basis = { ...run.basis, layout: setup.table.layout }
    db.prepare('DELETE FROM runs WHERE id = ?').run(old)
    const { lastInsertRowid: id } = db
      .prepare(
        `INSERT INTO runs (id, network, name, scenario_id, request, scenario, basis, overview)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)`
      )
      .run(
        old,
        networkId,
        name,
        scenarioId,
        [request, scenario, basis].map(toJson),
        toBlob(overview)
      )
    const insert = db.prepare('INSERT OR IGNORE INTO components VALUES (?, ?, ?)')
    problem.components.forEach(({ arcs }, component) => {
      // Both directions of a tree's link go by the link's own id.
      const named = problem.directional ? arcs : arcs.map((arc) => arc & ~1)
      named.forEach((arc) => insert.run(id, component, arcName(topology, arc)))
    })
    return Number(id)
  })()
}

export function readOverview(db: Database, id: number): Overview {
  const blob = db.prepare<[number], Buffer>('SELECT overview FROM runs WHERE id = ?').pluck()
  return fromBlob('overview', found(blob.get(id), 'run', id))
}

export function readResult(db: Database, id: number): RunResult | null {
  const text = db.prepare<[number], string>('SELECT result FROM runs WHERE id = ?').pluck().get(id)
  const result = fromJson<RunResult | null>('result', found(text, 'run', id))
  return result && withoutVoidVerdict(result)
}

/** Null for a run of format 1, and until a run is finished. */
export function readRunTail(db: Database, id: number): RunTail | null {
  const select = db.prepare<[number], Buffer | null>('SELECT tail FROM runs WHERE id = ?').pluck()
  const blob = found(select.get(id), 'run', id)
  return blob && fromBlob<RunTail>('tail', blob)
}

/** All that changes when a run reaches the end of its log. */
export function saveEnd(
  db: Database,
  id: number,
  end: { basis: Basis; overview: Overview; tail: RunTail; result: RunResult }
): void {
  db.prepare('UPDATE runs SET basis = ?, result = ?, overview = ?, tail = ? WHERE id = ?').run(
    [end.basis, end.result].map(toJson),
    [end.overview, end.tail].map((value) => toBlob(value)),
    id
  )
}
