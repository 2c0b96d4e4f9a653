import { CancelledError } from '@core/model/errors'
import { toFailure } from '@core/rpc/messages'
import type { Order, Report } from './pool'
import { TASKS, type TaskName } from './tasks'

const PROGRESS_STEP = 0.005

export default async function carryOut<Name extends TaskName>(order: Order<Name>): Promise<void> {
  const { task, input, cancelled, watched, port } = order
  const report = (message: Report): void => port.postMessage(message)
  let reported = 0
  const reportProgress = (done: number): void => {
    // A busy thread hears no messages, so a cancel comes through shared memory.
    if (Atomics.load(cancelled, 0)) throw new CancelledError()
    if (!watched || done < reported + PROGRESS_STEP) return
    reported = done
    report({ done })
  }
  try {
    reportProgress(0)
    report({ result: await TASKS[task](input, reportProgress, (part) => report({ part })) })
  } catch (error) {
    report({ failure: toFailure(error) })
  }
  port.close()
}
