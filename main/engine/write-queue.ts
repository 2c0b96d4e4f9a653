import { InputError } from '@core/model/errors'
import type { ProjectFile } from '../store/project-file'
import { stopIfCancelled } from './call'

/**
 * The one way to change a project. Changes run one at a time in the order of asking, so nothing
 * that a change has read can go before it writes. Reads do not come this way.
 */
export class WriteQueue {
  /** Settles once all that has been asked for so far is done. */
  private last: Promise<unknown> = Promise.resolve()

  constructor(private readonly project: ProjectFile) {}

  /** Others wait while `change` does, so it must not wait for the queue, nor for a replay. */
  inTurn<Value>(change: () => Value | Promise<Value>): Promise<Value> {
    const outcome = this.last.then(async () => {
      this.checkWritable()
      const value = await change()
      this.project.fold()
      return value
    })
    this.last = outcome.catch(() => {})
    return outcome
  }

  /**
   * One transaction of a replay. Whatever deletes or renews work stops its replay first, so a
   * write that was waiting meanwhile is dropped.
   */
  commit<Value>(signal: AbortSignal, write: () => Value): Promise<Value> {
    return this.inTurn(() => {
      stopIfCancelled(signal)
      return this.project.db.transaction(write)()
    })
  }

  checkWritable(): void {
    const { readOnly, file } = this.project
    if (readOnly !== null) throw new InputError(readOnly, { file: file ?? undefined })
  }

  async drained(): Promise<void> {
    for (let awaited; awaited !== this.last;) await (awaited = this.last)
  }
}

/** What a crash or a cancel can cost. */
const MOST_MILLISECONDS = 500
const MOST_ROWS = 8192

/** Gathers a replay's writes into few transactions, since each commit waits for the disk. */
export class WriteBatch {
  private writes: (() => void)[] = []
  private rows = 0
  private since = performance.now()
  /** Each commit follows the last, so that none can leave out what a failed one held. */
  private committed = Promise.resolve()
  private failure: { error: unknown } | null = null

  constructor(
    private readonly queue: WriteQueue,
    private readonly signal: AbortSignal
  ) {}

  /** Throws if an earlier commit failed, which ends the replay. */
  add(rows: number, write: () => void): void {
    if (this.failure) throw this.failure.error
    this.writes.push(write)
    this.rows += rows
    if (this.rows >= MOST_ROWS || performance.now() > this.since + MOST_MILLISECONDS)
      this.commit().catch((error: unknown) => (this.failure = { error }))
  }

  commit(): Promise<void> {
    const { writes } = this
    this.writes = []
    this.rows = 0
    this.since = performance.now()
    this.committed = this.committed.then(() =>
      this.queue.commit(this.signal, () => writes.forEach((write) => write()))
    )
    return this.committed
  }
}
