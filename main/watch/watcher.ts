import { setTimeout } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { EngineEvent, FileTrouble, Method, Params, Results, Watch } from '@core/api'
import { CancelledError, InputError } from '@core/model/errors'
import type { DescribedChoice } from '@core/model/figures'
import type { LogOptions } from '@core/model/log'
import type { Next } from '@core/model/results'
import type { FileOptions } from '@core/model/text-source'
import { recommendedChoice } from '@core/replay/analysis/choices'
import { Client } from '@core/rpc/client'
import type { Reply } from '@core/rpc/messages'
import type { Connection } from '../engine/call'
import type { Workspace } from '../engine/workspace'
import { isFolder } from '../files/folder'
import type { ByteSource } from '../files/text-source'
import { hasItem } from '../store/rows'
import { listRuns } from '../store/runs'
import { causeOf, Follower } from './follower'

export interface WatchOrder {
  networkId: number
  folder: string
  /** Milliseconds between two looks at the folder. */
  poll?: number
  options?: LogOptions
  file?: FileOptions
}

/** For a host that tells of everything as it happens. Pages hear the engine's events instead. */
export interface WatchListener {
  onTrouble?(trouble: FileTrouble): void
  /** Null once it has cleared. */
  onObstacle?(obstacle: string | null): void
  /** The runs have taken in what one poll added. There is a `Next` for each finished run. */
  onCaughtUp?(outcome: { added: number; advice: Next[]; warnings: string[] }): void
}

interface Surroundings {
  workspace: Workspace
  connect(send: (reply: Reply) => void): Connection
  tell(event: EngineEvent): void
}

const POLL_MILLISECONDS = 1000
const MOST_LISTED = 100

/** A client within the engine, which adds a folder's new readings to a network and continues its runs. */
export class Watcher {
  status: Watch
  /** It ends when it is stopped, or with its network or project. */
  readonly ended: Promise<void>
  private readonly control = new AbortController()
  private readonly client = new Client(({ event }) => event === 'changed' && this.checkNetwork())
  private readonly connection: Connection
  private readonly follower: Follower
  private readonly advised = new Map<number, string>()
  /** What the runs have yet to take in. It outlasts a poll that fails. */
  private pending: { added: number; warnings: Set<string> } | null = null
  private zones?: string[]

  /** It takes the place of the network's earlier watcher. */
  constructor(
    private readonly around: Surroundings,
    private readonly order: WatchOrder,
    private readonly listener: WatchListener
  ) {
    const { workspace } = around
    const { networkId, folder, options = {}, file = {} } = order
    workspace.writes.checkWritable()
    workspace.network(networkId)
    if (!isFolder(folder)) throw new InputError('this is a file, not a folder', { file: folder })
    this.connection = around.connect((reply) => this.client.receive(reply))
    this.client.connect(this.connection.receive)
    this.follower = new Follower({
      folder,
      project: workspace.file,
      options,
      file,
      store: this.store.bind(this),
      zones: () => (this.zones ??= this.zonesInUse()),
      onTrouble: (trouble) => this.control.signal.aborted || listener.onTrouble?.(trouble)
    })
    const blank = { files: 0, lastReadings: null, obstacle: null, troubles: [], warnings: [] }
    this.status = { networkId, folder, ...blank }
    workspace.watchers.get(networkId)?.stop()
    workspace.watchers.set(networkId, this)
    this.tellAll()
    this.ended = this.run()
  }

  stop(): void {
    if (this.control.signal.aborted) return
    this.control.abort()
    this.around.workspace.watchers.delete(this.order.networkId)
    this.tellAll()
  }

  private async run(): Promise<void> {
    const { signal } = this.control
    for (let first = true; !signal.aborted; first = false) {
      const obstacle = await this.poll(first).then(() => null, causeOf)
      if (signal.aborted) break
      if (obstacle !== this.status.obstacle) this.listener.onObstacle?.(obstacle)
      const { follower } = this
      const troubles = follower.troubles().slice(0, MOST_LISTED)
      this.update({ obstacle, files: follower.fileCount, troubles })
      await setTimeout(this.order.poll ?? POLL_MILLISECONDS, null, { signal }).catch(() => {})
    }
    this.connection.close()
  }

  private async poll(first: boolean): Promise<void> {
    const { networkId } = this.order
    // An earlier watch may have been killed between storing readings and continuing the runs.
    if (first && (await this.call('network.get', { networkId })).runs.some((run) => run.behind))
      this.pending = { added: 0, warnings: new Set() }
    this.zones = undefined
    try {
      await this.follower.poll()
    } finally {
      if (this.pending) await this.catchUp(this.pending)
    }
  }

  private async store(
    piece: ByteSource,
    file: FileOptions,
    renumber: (message: string) => string = String
  ): Promise<void> {
    const { networkId, options } = this.order
    if (this.control.signal.aborted) throw new CancelledError()
    const { uploads } = this.around.workspace
    const upload = uploads.add(piece)
    uploads.configure(upload, file)
    const logs = [{ upload, options: { ...options, shared: true } }]
    const { added, warnings } = await this.call('import.append', { networkId, logs, extend: true })
    if (added === 0) return
    const pending = (this.pending ??= { added: 0, warnings: new Set() })
    pending.added += added
    for (const warning of warnings)
      if (pending.warnings.size < MOST_LISTED) pending.warnings.add(renumber(warning))
    this.update({ lastReadings: { at: Date.now(), count: pending.added } })
  }

  private async catchUp(pending: NonNullable<Watcher['pending']>): Promise<void> {
    const { networkId } = this.order
    await this.learnAdvice()
    const { advice, failed } = await this.call('network.catchUp', { networkId })
    this.pending = null
    const warnings = [
      ...pending.warnings,
      ...failed.map(({ runId, name, reason }) => `Run ${runId}, ${name}, is behind: ${reason}`)
    ]
    this.update({ warnings })
    this.listener.onCaughtUp?.({ added: pending.added, advice, warnings })
    const changes = advice
      .filter(({ run, verdict }) => this.advised.get(run) !== adviceKey(verdict))
      .filter(({ run }) => this.advised.has(run))
      .map(({ run, name, verdict }) => ({ runId: run, name, advice: describeAdvice(verdict) }))
    if (changes.length > 0) this.around.tell({ event: 'advice', networkId, changes })
    for (const { run, verdict } of advice) this.advised.set(run, adviceKey(verdict))
  }

  /** What runs that are new to this watch advise before they catch up: the user has seen that. */
  private async learnAdvice(): Promise<void> {
    for (const { id, action } of listRuns(this.around.workspace.db, this.order.networkId)) {
      if (action === null || this.advised.has(id)) continue
      const { result } = await this.call('run.get', { runId: id })
      if (!result) continue
      const { action: was } = result.verdict
      this.advised.set(id, adviceKey({ action: was, choice: recommendedChoice(result) }))
    }
  }

  private zonesInUse(): string[] {
    const { settings, logs } = this.around.workspace.network(this.order.networkId)
    const all = [this.order.options, settings, ...logs.map(({ file }) => file.options)]
    return [...new Set(all.flatMap((one) => one?.timeZone ?? []))]
  }

  private checkNetwork(): void {
    const { db } = this.around.workspace
    if (!this.control.signal.aborted && !hasItem(db, 'network', this.order.networkId)) this.stop()
  }

  private call<M extends Method>(method: M, params: Params<M>): Promise<Results[M]> {
    const { signal } = this.control
    // After a stop, the engine may have another project open.
    if (signal.aborted) return Promise.reject(new CancelledError())
    return this.client.call(method, params, { signal })
  }

  private update(change: Partial<Watch>): void {
    const status = { ...this.status, ...change }
    if (this.control.signal.aborted || isDeepStrictEqual(status, this.status)) return
    this.status = status
    this.tellAll()
  }

  private tellAll(): void {
    this.around.tell({ event: 'watches', watches: this.around.workspace.watches() })
  }
}

type Advice = Pick<Next['verdict'], 'action' | 'choice'>

/** Equal for two verdicts that ask the same of the network, whatever their figures. */
function adviceKey({ action, choice }: Advice): string {
  if (action === 'leave') return action
  const sorted = (arcs: DescribedChoice['arcs']): number[] => [...arcs].sort((a, b) => a - b)
  // A split's shares move a little in every interval; a router would be given whole percents.
  const shares = choice.routes?.map(({ arcs, share }) => `${arcs} ${Math.round(100 * share)}`)
  return JSON.stringify([action, sorted(choice.arcs), choice.roots, shares?.sort()])
}

function describeAdvice({ action, choice }: Advice): string {
  const name = choice.name ?? choice.label
  const advice = {
    leave: "Leave today's routing as it is.",
    pin: `Pin ${name}.`,
    adapt: `Adapt, and deploy ${name} now.`
  }
  return advice[action]
}
