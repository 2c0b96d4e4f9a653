import { EventEmitter, once, setMaxListeners } from 'node:events'
import type { Activity, EngineEvent, Work } from '@core/api'
import type { Progress } from '@core/api/work'
import { InputError, type Failure } from '@core/model/errors'
import { throttled, unlessCancelled, type Call } from './call'

export type NetworkWork = Work & { networkId: number }
type Replay<Value> = (call: Call) => Promise<Value>

/** How a project reaches the engine's clients. */
export interface Audience {
  tell(event: EngineEvent): void
  /** An error as clients are to see it. Our own faults go to the log. */
  explain(error: unknown): Failure
}

const keyOf = ({ kind, id }: Work): string => `${kind}:${id}`

/** The runs and studies that are being replayed. Every client sees them, and any may stop them. */
export class Replays {
  private readonly running = new Map<
    string,
    { work: NetworkWork; control: AbortController; progress: Progress }
  >()
  private readonly failed = new Map<string, Activity['failed'][number]>()
  private readonly endings = new EventEmitter()

  constructor(private readonly audience: Audience) {}

  isRunning(work: Work): boolean {
    return this.running.has(keyOf(work))
  }

  /** Waits for the replay that is under way, however it ends. */
  async ended(work: Work, signal: AbortSignal): Promise<void> {
    await unlessCancelled(once(this.endings, keyOf(work)), signal)
  }

  activity(): Activity {
    return {
      running: [...this.running.values()].map(({ work: { kind, id }, progress }) => ({
        kind,
        id,
        ...progress
      })),
      failed: [...this.failed.values()]
    }
  }

  /** Replays for a caller, whose cancel stops the work. If it fails, all its tasks stop. */
  async run<Value>(work: NetworkWork, caller: Call, replay: Replay<Value>): Promise<Value> {
    const key = keyOf(work)
    if (this.running.has(key)) throw new InputError(`this ${work.kind} is being replayed already`)
    const control = new AbortController()
    const { signal } = control
    setMaxListeners(0, signal)
    const state = { work, control, progress: { stage: 'Starting', done: 0 } }
    const announce = throttled(() => this.announce())
    const progress = (now: Progress): void => {
      state.progress = now
      caller.progress(now)
      announce(now)
    }
    this.running.set(key, state)
    this.failed.delete(key)
    this.announceChange()
    try {
      const replayed = unlessCancelled(replay({ signal, progress }), signal)
      return await unlessCancelled(replayed, caller.signal)
    } finally {
      control.abort()
      this.running.delete(key)
      this.endings.emit(key)
      this.announceChange()
    }
  }

  /** Replays with nobody waiting, so a failure is kept for whoever looks. */
  start(work: NetworkWork, replay: Replay<unknown>): void {
    if (this.isRunning(work)) return
    const nobody = { signal: new AbortController().signal, progress: () => {} }
    this.run(work, nobody, replay).catch((error: unknown) => {
      const failure = this.audience.explain(error)
      if (failure.kind === 'cancelled') return
      this.failed.set(keyOf(work), { kind: work.kind, id: work.id, failure })
      this.announce()
    })
  }

  stop(which: (work: NetworkWork) => boolean): void {
    for (const { work, control } of this.running.values()) if (which(work)) control.abort()
  }

  private announce(): void {
    this.audience.tell({ event: 'activity', ...this.activity() })
  }

  private announceChange(): void {
    this.announce()
    this.audience.tell({ event: 'changed' })
  }
}
