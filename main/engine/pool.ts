import { Worker } from 'node:worker_threads'
import { fromFailure, toFailure, type Failure } from '@core/rpc/messages'
import { stopIfCancelled, unlessCancelled } from './call'
import type { TaskName, TaskTypes } from './tasks'

export interface Order<Name extends TaskName = TaskName> {
  task: Name
  input: TaskTypes[Name][0]
  cancelled: Int32Array
  /** Whether anyone hears of its progress. */
  watched: boolean
}

export type Report =
  { done: number } | { part: unknown } | { result: unknown } | { failure: Failure }

export interface TaskOptions<Name extends TaskName> {
  signal: AbortSignal
  onProgress?(done: number): void
  /** If this throws, the task fails with its error. */
  onPart?(part: TaskTypes[Name][2]): void
  /** Someone is looking: go first, and take one more thread if long runs hold the others. */
  urgent?: boolean
}

interface Job {
  order: Order
  urgent: boolean
  hear(report: Report): void
}

/** Worker threads, started as they are needed. */
export class Pool {
  private readonly waiting: Job[] = []
  private readonly idle = new Set<Worker>()
  private readonly busy = new Map<Worker, Job>()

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
    const cancelled = new Int32Array(new SharedArrayBuffer(4))
    const outcome = new Promise<TaskTypes[Name][1]>((resolve, reject) => {
      const hear = (report: Report): void => {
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
      }
      const order = { task, input, cancelled, watched: onProgress !== undefined }
      this.waiting[urgent ? 'unshift' : 'push']({ order, urgent, hear })
      this.dispatch()
    })
    return unlessCancelled(outcome, signal).finally(() => Atomics.store(cancelled, 0, 1))
  }

  /** Starts the threads that coming tasks will need, while the caller prepares them. */
  warmUp(tasks: number): void {
    while (this.idle.size + this.busy.size < Math.min(tasks, this.size)) this.idle.add(this.start())
  }

  async close(): Promise<void> {
    this.waiting.length = 0
    await Promise.all([...this.idle, ...this.busy.keys()].map((worker) => worker.terminate()))
  }

  private dispatch(): void {
    while (this.waiting.length && this.busy.size < this.size + Number(this.waiting[0].urgent)) {
      const [job] = this.waiting.splice(0, 1)
      if (job.order.cancelled[0]) continue
      const [worker = this.start()] = this.idle
      this.idle.delete(worker)
      this.busy.set(worker, job)
      worker.postMessage(job.order)
    }
  }

  private start(): Worker {
    const worker = new Worker(this.workerFile)
    worker.on('message', (report: Report) => {
      this.busy.get(worker)?.hear(report)
      if ('done' in report || 'part' in report) return
      this.busy.delete(worker)
      this.idle.add(worker)
      this.dispatch()
    })
    worker.on('error', (error) => {
      this.busy.get(worker)?.hear({ failure: toFailure(error) })
      this.busy.delete(worker)
      this.idle.delete(worker)
      this.dispatch()
    })
    return worker
  }
}
