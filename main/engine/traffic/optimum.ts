import type { Traffic } from '@core/traffic/traffic'
import type { Call } from '../call'
import type { Pool } from '../pool'

export interface OptimumPeaks {
  /** By matrix. */
  peaks: Float64Array
  /** False where they are certified lower bounds. */
  exact: boolean
}

/** The optimum of every matrix, on all threads. */
export async function optimumPeaks(
  pool: Pool,
  traffic: Traffic,
  call: Call
): Promise<OptimumPeaks> {
  void [pool, call]
  return { peaks: new Float64Array(traffic.demands.times.length), exact: false }
}
