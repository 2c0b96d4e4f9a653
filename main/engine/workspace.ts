import { LRUCache } from 'lru-cache'
import type { Status, Watch, Work } from '@core/api'
import type { Demands } from '@core/model/demands'
import { CancelledError } from '@core/model/errors'
import type { Frontier } from '@core/model/results'
import type { TableView } from '@core/replay/costs/pages'
import type { ReadingTable } from '@core/replay/costs/table'
import type { Replayed } from '@core/replay/trials/baselines'
import type { LearnerReplay } from '@core/replay/trials/learner-replay'
import type { Overview } from '@core/replay/trials/overview'
import type { Router, Steering } from '@core/traffic/router'
import type { Traffic } from '@core/traffic/traffic'
import { demandFileIds } from '../store/demands'
import { readNetworkAt } from '../store/earlier-topologies'
import { listLogs } from '../store/logs'
import { readNetwork, type StoredNetwork } from '../store/networks'
import type { ProjectFile } from '../store/project-file'
import type { Basis, StoredRun } from '../store/runs'
import { openScratch } from '../store/scratch'
import type { Database } from '../store/sqlite'
import { unlessCancelled, type Call } from './call'
import type { OpenDraft } from './open-draft'
import type { Pool } from './pool'
import { readTable, tableKey, type Inputs } from './readings'
import { Replays, type Audience, type NetworkWork } from './replays'
import { Snapshots } from './snapshots'
import { Uploads } from './uploads'
import { WriteQueue } from './write-queue'

/** A run's trials, read back from the project, with what was last worked out from them. */
export interface FinishedRun extends Replayed {
  record: StoredRun
  /** Its environment's table may have no cells of its own, so other threads get theirs from here. */
  view: TableView
  frontier?: Frontier
  viewed?: { learner: number; replay: LearnerReplay }
}

/** A routing that a client looks at. */
export interface ShownRouting {
  traffic: Traffic
  steering: Steering
  /** The analysis whose learner routed the matrices. */
  learnt?: number
  /** By epoch, made when first needed. */
  routers: Map<number, Router>
}

type PromiseCache<Value> = LRUCache<string, Promise<Value>, () => Promise<Value>>

/** Holds promises, so that callers share a load that is under way. A failed load is dropped. */
function promiseCache<Value>(max: number): PromiseCache<Value> {
  const cache: PromiseCache<Value> = new LRUCache({
    max,
    memoMethod(key, _, { context: load }) {
      const value = load()
      value.catch(() => cache.peek(key) === value && cache.delete(key))
      return value
    }
  })
  return cache
}

/** One open project, with all that the engine holds in memory for it. */
export class Workspace {
  readonly db: Database
  readonly file: string | null
  readonly writes: WriteQueue
  readonly scratch = openScratch()
  readonly uploads = new Uploads(this.scratch)
  /** Each client's unfinished import. */
  readonly drafts = new Map<Call['client'], OpenDraft>()
  /** Numbers drafts and their logs. */
  lastDraftId = 0
  readonly finishedRuns = promiseCache<FinishedRun>(3)
  readonly shownRoutings = promiseCache<ShownRouting>(3)
  /** By the digests of their files. */
  readonly demands = promiseCache<Demands>(1)
  readonly replays: Replays
  /** By network. */
  readonly watchers = new Map<number, { status: Watch; stop(): void }>()
  /** So that checking a question and then asking it looks over the log once. */
  lastOverview: { key: string; overview: Overview } | null = null

  /** One at a time: a year of a backbone takes 400 MB. */
  private readonly tables = promiseCache<ReadingTable>(1)
  /** Null for the project's writer, which knows of every change. */
  private snapshots: Snapshots | null = null
  private removals = 0

  constructor(
    readonly project: ProjectFile,
    readonly pool: Pool,
    private readonly audience: Audience
  ) {
    this.db = project.db
    this.file = project.file
    this.writes = new WriteQueue(project)
    this.replays = new Replays(audience)
    if (project.readOnly !== null) this.snapshots = new Snapshots(this.db, () => this.removed())
  }

  /**
   * Reads do not wait for changes, so what one is reading can be removed under it. The missing rows
   * would look like damage or a fault of ours, so it starts again on what is left.
   */
  async read<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    if (this.snapshots) return this.snapshots.during(work)
    const { removals } = this
    try {
      return await work()
    } catch (error) {
      if (removals === this.removals || error instanceof CancelledError) throw error
      return this.read(work)
    }
  }

  /** Becomes the project's writer, if that place has come free. */
  claim(): void {
    this.project.claim()
    this.snapshots?.stop()
    this.snapshots = null
    this.removed()
  }

  /** Tells every client that stored data changed. */
  changed(): void {
    this.shownRoutings.clear()
    this.audience.tell({ event: 'changed' })
  }

  /** As `changed`, where stored data may also have gone. */
  removed(): void {
    this.removals++
    this.finishedRuns.clear()
    this.changed()
  }

  /** By default with its present topology. */
  network(id: number, topologyVersion?: number): StoredNetwork & Inputs {
    const network = topologyVersion
      ? readNetworkAt(this.db, id, topologyVersion)
      : readNetwork(this.db, id)
    const storedDemands = { networkId: id, files: demandFileIds(this.db, id) }
    return { ...network, logs: listLogs(this.db, id), storedDemands }
  }

  /** The table, if it is in memory or on its way there. */
  async tableAtHand(inputs: Inputs, basis: Basis, { signal }: Call): Promise<ReadingTable | null> {
    // A run's fixed layout is most often the very one that the log would be given anyway.
    const { layout, ...free } = basis
    const known =
      this.tables.peek(tableKey(inputs, basis)) ??
      (layout && this.tables.peek(tableKey(inputs, free)))
    const table =
      known &&
      (await unlessCancelled(
        known.catch(() => null),
        signal
      ))
    return table && (!layout || JSON.stringify(table.layout) === JSON.stringify(layout))
      ? table
      : null
  }

  async table(inputs: Inputs, basis: Basis, call: Call): Promise<ReadingTable> {
    const { signal, progress } = call
    const atHand = basis.layout && (await this.tableAtHand(inputs, basis, call))
    if (atHand) return atHand
    let shared = true
    const load = (): Promise<ReadingTable> => {
      shared = false
      this.finishedRuns.clear()
      return readTable(inputs, basis, progress)
    }
    const get = (): Promise<ReadingTable> =>
      this.tables.memo(tableKey(inputs, basis), { context: load })
    // Another caller may be reading its own copy of these logs, which can be deleted under it.
    const table = get().catch((error: unknown) =>
      shared && !signal.aborted ? get() : Promise.reject(error)
    )
    return unlessCancelled(table, signal)
  }

  statusOf(kind: Work['kind'], id: number, finished: boolean): Status {
    return this.replays.isRunning({ kind, id }) ? 'running' : finished ? 'done' : 'stopped'
  }

  stop(which: (work: NetworkWork) => boolean): void {
    this.replays.stop(which)
  }

  watches(): Watch[] {
    return [...this.watchers.values()].map(({ status }) => status)
  }

  /** Changes that were asked for are made first. */
  async close(): Promise<void> {
    this.watchers.forEach((watcher) => watcher.stop())
    this.stop(() => true)
    this.snapshots?.stop()
    await this.writes.drained()
    this.scratch.close()
    this.project.close()
  }
}
