import type { FailureLoad } from '@core/model/traffic'
import { failureCases, worstFirst, type FailureQuestion } from '@core/traffic/failures'
import { progressReporter, type Call } from '../call'
import type { Pool } from '../pool'

/** Every single link, node and SRLG failure, the worst first, on all threads. */
export async function rankFailures(
  pool: Pool,
  question: FailureQuestion,
  call: Call
): Promise<FailureLoad[]> {
  const all = failureCases(question.traffic.topology)
  const reportProgress = progressReporter(call, 'Failing each link, node and SRLG')
  const threads = Math.min(pool.size, all.length)
  const done = new Float64Array(threads)
  // Dealt out in turn, since nodes take longer than links and are listed together.
  const parts = await Promise.all(
    Array.from(done, (_, thread) => {
      const cases = all.filter((_, position) => position % threads === thread)
      const onProgress = (share: number): void => {
        done[thread] = share
        reportProgress(done.reduce((sum, one) => sum + one) / threads)
      }
      return pool.run('failureLoads', { question, cases }, { signal: call.signal, onProgress })
    })
  )
  return all.map((_, i) => parts[i % threads][Math.floor(i / threads)]).sort(worstFirst)
}
