import { availableParallelism } from 'node:os'
import { PARAMS, type EngineEvent, type Method } from '@core/api'
import { CancelledError, InputError, type Failure } from '@core/model/errors'
import { requestSchema, toFailure, type Reply } from '@core/rpc/messages'
import { isSameFile } from '../files/same-file'
import { bytesOfFile } from '../files/text-source'
import { belongsToProject, ProjectFile, type OpenOptions } from '../store/project-file'
import { explainStoreError } from '../store/sqlite'
import { Watcher, type WatchListener, type WatchOrder } from '../watch/watcher'
import { throttled, type Call, type Connection } from './call'
import { handle } from './handlers/table'
import { Pool } from './pool'
import { Workspace } from './workspace'

export interface EngineOptions {
  /** The built `worker.ts`. */
  workerFile: string
  threads?: number
  /** Hears of our own faults, with their stacks, for a log. */
  onFault?(error: unknown): void
}

type Send = (reply: Reply) => void

/** Owns the project and the computation. Hosts open projects; clients make calls. */
export class Engine {
  private readonly pool: Pool
  private readonly clients = new Map<Send, Map<number, AbortController>>()
  private workspace: Workspace | null = null

  constructor(private readonly options: EngineOptions) {
    this.pool = new Pool(options.workerFile, options.threads ?? availableParallelism())
  }

  /** Null opens a temporary project. If this fails, the project that was open stays open. */
  async open(file: string | null, options?: OpenOptions): Promise<void> {
    if (file !== null && this.isOpen(file)) return
    const project = new ProjectFile(file, options)
    const closed = this.closeProject()
    const workspace: Workspace = new Workspace(project, this.pool, {
      tell: (event) => workspace === this.workspace && this.tell(event),
      explain: (error) => this.explain(error, workspace)
    })
    this.workspace = workspace
    this.tell({ event: 'project' })
    await closed.catch((error: unknown) => this.options.onFault?.(error))
  }

  /** Why the open project cannot be changed here, if it cannot. */
  get readOnly(): string | null {
    return this.opened().project.readOnly
  }

  /** The calls that are made during `work` all see one state of a project that is only read. */
  inOneState(work: () => Promise<void>): Promise<void> {
    return this.readOnly === null ? work() : this.opened().read(work)
  }

  async saveCopy(file: string): Promise<void> {
    if (this.isOpen(file)) throw new InputError('this is the open project itself', { file })
    this.opened().project.copyTo(file)
  }

  /** Makes a file on this machine an upload, without copying it. */
  offer(path: string): number {
    const { file, uploads } = this.opened()
    if (file !== null && belongsToProject(file, path))
      throw new InputError('this is the open project itself', { file: path })
    return uploads.add(bytesOfFile(path))
  }

  /** Follows a folder on this machine. Settles when the watch is stopped, or its project closes. */
  watch(order: WatchOrder, listener: WatchListener = {}): Promise<void> {
    const around = {
      workspace: this.opened(),
      connect: this.connect.bind(this),
      tell: this.tell.bind(this)
    }
    return new Watcher(around, order, listener).ended
  }

  connect(send: Send): Connection {
    const calls = new Map<number, AbortController>()
    const presence = new AbortController()
    this.clients.set(send, calls)
    const reply: Send = (message) => this.clients.has(send) && send(message)
    return {
      receive: (message) => {
        const { data: request } = requestSchema.safeParse(message)
        if (!request) return this.options.onFault?.(new Error('A malformed message was dropped'))
        if ('cancel' in request) return calls.get(request.cancel)?.abort()
        if (calls.has(request.id)) return
        const control = new AbortController()
        calls.set(request.id, control)
        const caller = { signal: control.signal, client: presence.signal }
        void this.answer(request, caller, reply).finally(() => calls.delete(request.id))
      },
      close: () => {
        this.clients.delete(send)
        calls.forEach((control) => control.abort())
        presence.abort()
      }
    }
  }

  async close(): Promise<void> {
    await this.closeProject().finally(() => this.pool.close())
  }

  private async answer(
    { id, method, params }: { id: number; method: string; params: unknown },
    caller: Omit<Call, 'progress'>,
    reply: Send
  ): Promise<void> {
    const call = { ...caller, progress: throttled((progress) => reply({ id, progress })) }
    const workspace = this.workspace
    try {
      if (!Object.hasOwn(PARAMS, method)) throw new InputError(`unknown method "${method}"`)
      reply({ id, result: await handle(method as Method, params, this.opened(), call) })
    } catch (error) {
      reply({ id, failure: this.explain(error, workspace) })
    }
  }

  private explain(error: unknown, workspace: Workspace | null): Failure {
    // Work that outlives its project meets a closed database, which is no fault.
    const cause =
      workspace === this.workspace
        ? explainStoreError(error, workspace?.file ?? null)
        : new CancelledError()
    const failure = toFailure(cause)
    if (failure.kind === 'fault') this.options.onFault?.(cause)
    return failure
  }

  private opened(): Workspace {
    if (!this.workspace) throw new InputError('no project is open')
    return this.workspace
  }

  /** Opening our own file a second time would drop its POSIX locks. */
  private isOpen(file: string): boolean {
    const open = this.workspace?.file
    return typeof open === 'string' && isSameFile(open, file)
  }

  private tell(event: EngineEvent): void {
    for (const send of this.clients.keys()) send(event)
  }

  private async closeProject(): Promise<void> {
    const { workspace } = this
    if (!workspace) return
    this.clients.forEach((calls) => calls.forEach((control) => control.abort()))
    this.workspace = null
    await workspace.close()
  }
}
