import type { EngineEvent, Method, Params, Results } from '../api'
import type { Progress } from '../api/work'
import { fromFailure, type Reply, type Request } from './messages'

/** The part of an AbortSignal that a call needs. */
export interface CancelSignal {
  readonly aborted: boolean
  addEventListener(type: 'abort', listener: () => void): void
  removeEventListener(type: 'abort', listener: () => void): void
}

export interface CallOptions {
  signal?: CancelSignal
  onProgress?(progress: Progress): void
}

interface Pending extends CallOptions {
  resolve(result: unknown): void
  reject(error: Error): void
}

/** The calling side of the contract, over any transport. Calls wait until one is connected. */
export class Client {
  private send: ((request: Request) => void) | null = null
  private readonly unsent: Request[] = []
  private readonly pending = new Map<number, Pending>()
  private lastId = 0

  constructor(private readonly onEvent: (event: EngineEvent) => void = () => {}) {}

  /** Requests must be plain data that survives structured cloning. */
  connect(send: (request: Request) => void): void {
    this.send = send
    this.unsent.splice(0).forEach(send)
  }

  /** Fails every open call, so that none hangs on a dead engine. */
  disconnect(reason: string): void {
    this.send = null
    this.unsent.length = 0
    for (const call of this.pending.values()) call.reject(new Error(reason))
    this.pending.clear()
  }

  receive(reply: Reply): void {
    if ('event' in reply) return this.onEvent(reply)
    const call = this.pending.get(reply.id)
    if ('progress' in reply) return call?.onProgress?.(reply.progress)
    this.pending.delete(reply.id)
    if ('failure' in reply) call?.reject(fromFailure(reply.failure))
    else call?.resolve(reply.result)
  }

  call<M extends Method>(
    method: M,
    params: Params<M>,
    options: CallOptions = {}
  ): Promise<Results[M]> {
    const id = ++this.lastId
    const cancel = (): void => this.post({ cancel: id })
    return new Promise<Results[M]>((resolve, reject) => {
      this.pending.set(id, {
        ...options,
        resolve: (result) => resolve(result as Results[M]),
        reject
      })
      this.post({ id, method, params })
      if (options.signal?.aborted) cancel()
      else options.signal?.addEventListener('abort', cancel)
    }).finally(() => options.signal?.removeEventListener('abort', cancel))
  }

  private post(request: Request): void {
    if (this.send) this.send(request)
    else this.unsent.push(request)
  }
}
