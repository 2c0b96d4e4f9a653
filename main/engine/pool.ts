import { MessageChannel, type MessagePort } from 'node:worker_threads'
import { Piscina } from 'piscina'
import type { Failure } from '@core/model/errors'
import { fromFailure } from '@core/rpc/messages'
import { stopIfCancelled, unlessCancelled } from './call'
import type { TaskName, TaskTypes } from './tasks'

export interface Order<Name extends TaskName = TaskName> {
  task: Name
  input: TaskTypes[Name][0]
  cancelled: Int32Array
  /** Whether anyone hears of its progress. */
  watched: boolean
  /** For its reports. The result goes this way too, so that it cannot overtake a part. */
  port: MessagePort
}

export type Report =
  { done: number } | { part: unknown } | { result: unknown } | { failure: Failure }

export interface TaskOptions<Name extends TaskName> {
  signal: AbortSignal
  onProgress?(done: number): void
  /** If this throws, the task fails with its error. */
  onPart?(part: TaskTypes[Name][2]): void
  /** Someone is looking: do not wait for the threads that long runs hold. */
  urgent?: boolean
}

/** Worker threads, started as they are needed. */
export class Pool {
  private usual: Piscina | undefined
  /** For urgent tasks, while the usual threads are all taken. */
  private spare: Piscina | undefined
  /** For each task that waits or runs, the function that fails it. */
  private readonly pending = new Set<(error: unknown) => void>()

  constructor(
    private readonly workerFile: string,
    readonly size: number
  ) {}

  /** A cancel takes effect at once: nothing more is heard of the task, though it may linger. */
  async run<Name extends TaskName>(
    task: Name,
    input: TaskTypes[Name][0],
    { signal, onProgress, onPart, urgent = false }: TaskOptions<Name>
  ): Promise<TaskTypes[Name][1]> {
    stopIfCancelled(signal)
    // Piscina's own cancel ends the thread, and with it all the code that the thread has optimised.
    const cancelled = new Int32Array(new SharedArrayBuffer(4))
    const { port1: reports, port2: port } = new MessageChannel()
    const threads =
      urgent && this.pending.size >= this.size
        ? (this.spare ??= this.start(1))
        : (this.usual ??= this.start(1))
    let fail: (error: unknown) => void
    const outcome = new Promise<TaskTypes[Name][1]>((resolve, reject) => {
      reports.on('message', (report: Report) => {
        if (signal.aborted || cancelled[0]) return
        try {
          if ('done' in report) onProgress?.(report.done)
          else if ('part' in report) onPart?.(report.part as TaskTypes[Name][2])
          else if ('result' in report) resolve(report.result as TaskTypes[Name][1])
          else throw fromFailure(report.failure)
        } catch (error) {
          Atomics.store(cancelled, 0, 1)
          reject(error)
        }
      })
      this.pending.add((fail = reject))
    })
    const order: Order = { task, input, cancelled, port, watched: onProgress !== undefined }
    const ended = threads
      .run(order, { transferList: [port] })
      .finally(() => this.pending.delete(fail))
    // Waiting for the end too lets the caller's next task find the thread free.
    const result = Promise.all([outcome, ended]).then(([value]) => value)
    return unlessCancelled(result, signal).finally(() => {
      Atomics.store(cancelled, 0, 1)
      reports.close()
    })
  }

  /** Starts the threads that the first tasks will need, while the caller prepares them. */
  warmUp(tasks: number): void {
    this.usual ??= this.start(Math.min(tasks, this.size))
  }

  async close(): Promise<void> {
    await Promise.all([this.usual?.destroy(), this.spare?.destroy()])
  }

  /** A thread that crashes is replaced, up to `minThreads`, so the tasks that wait go on. */
  private start(minThreads: number): Piscina {
    const threads = new Piscina({
      filename: this.workerFile,
      minThreads,
      maxThreads: this.size,
      idleTimeout: Infinity,
      recordTiming: false,
      // A thread that waits on an atomic would never finish closing its tasks' ports.
      atomics: 'disabled'
    })
    // A thread could not start, so no task can be sure of one.
    return threads.on('error', (error) => this.pending.forEach((fail) => fail(error)))
  }
}
