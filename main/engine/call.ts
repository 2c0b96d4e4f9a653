import type { Progress } from '@core/api/work'
import { CancelledError } from '@core/model/errors'
import type { ReportProgress } from '@core/replay/trials/progress'

/** What a handler knows of its caller. */
export interface Call {
  signal: AbortSignal
  progress(progress: Progress): void
  /** The same for all calls of one connection, and aborted when it closes. */
  client?: AbortSignal
}

export interface Connection {
  /** Takes any value: it is checked here. */
  receive(message: unknown): void
  /** Cancels the client's open calls. What it began with `work.start` goes on. */
  close(): void
}

const PROGRESS_MILLISECONDS = 50

/** Passes on each new stage and every piece of text, and the rest only now and then. */
export function throttled(report: Call['progress']): Call['progress'] {
  let last = { stage: '', at: 0 }
  return (progress) => {
    const now = { stage: progress.stage, at: performance.now() }
    const due = now.stage !== last.stage || now.at > last.at + PROGRESS_MILLISECONDS
    if (!due && progress.text === undefined) return
    last = now
    report(progress)
  }
}

export function stopIfCancelled(signal: AbortSignal): void {
  if (signal.aborted) throw new CancelledError()
}

export function progressReporter({ signal, progress }: Call, stage: string): ReportProgress {
  return (done) => {
    stopIfCancelled(signal)
    progress({ stage, done })
  }
}

/** Stops waiting on a cancel. The work itself goes on, for others who share it. */
export function unlessCancelled<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(new CancelledError())
    signal.addEventListener('abort', cancel)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', cancel))
    if (signal.aborted) cancel()
  })
}
