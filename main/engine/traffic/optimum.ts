import { optimumMethod, type OptimumPeaks } from '@core/traffic/optimum/optimum'
import type { Traffic } from '@core/traffic/traffic'
import { progressReporter, type Call } from '../call'
import type { Pool } from '../pool'

/**
 * The optimum of every matrix, on all threads. Where each is solved, `previous` gets the peak of each
 * but the first under the optimum of the one before.
 */
export async function optimumPeaks(
  pool: Pool,
  traffic: Traffic,
  call: Call,
  previous?: Float64Array
): Promise<OptimumPeaks> {
  const method = optimumMethod(traffic)
  const routesNext = previous !== undefined && method.stride === 1
  const reportProgress = progressReporter(call, 'Finding the optimum')
  const done = method.blocks.map(() => 0)
  const peaks = new Float64Array(traffic.demands.times.length)
  const parts = await Promise.all(
    method.blocks.map(async (block, i) => {
      const onProgress = (share: number): void => {
        done[i] = share
        reportProgress(done.reduce((sum, one) => sum + one) / done.length)
      }
      const part = await pool.run(
        'optimum',
        { traffic, block, method, routesNext },
        {
          ...{ signal: call.signal, onProgress },
          onPart: ({ matrix, peak }) => previous?.set([peak], matrix)
        }
      )
      peaks.set(part.peaks, block.from)
      return part
    })
  )
  return { peaks, exact: parts.every(({ exact }) => exact) }
}
