import { optimumMethod, type OptimumPeaks } from '@core/traffic/optimum/optimum'
import type { Traffic } from '@core/traffic/traffic'
import { tickOf, type Call } from '../call'
import type { Pool } from '../pool'

/** The optimum of every matrix, on all threads. */
export async function optimumPeaks(
  pool: Pool,
  traffic: Traffic,
  call: Call
): Promise<OptimumPeaks> {
  const method = optimumMethod(traffic)
  const tick = tickOf(call, 'Finding the optimum')
  const done = method.blocks.map(() => 0)
  const peaks = new Float64Array(traffic.demands.times.length)
  const parts = await Promise.all(
    method.blocks.map(async (block, i) => {
      const onProgress = (share: number): void => {
        done[i] = share
        tick(done.reduce((sum, one) => sum + one) / done.length)
      }
      const options = { signal: call.signal, onProgress }
      const part = await pool.run('optimum', { traffic, block, method }, options)
      peaks.set(part.peaks, block.from)
      return part
    })
  )
  return { peaks, exact: parts.every(({ exact }) => exact) }
}
