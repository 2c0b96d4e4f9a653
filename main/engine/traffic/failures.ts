import type { FailureLoad } from '@core/model/traffic'
import type { FailureQuestion } from '@core/traffic/failures'
import type { Call } from '../call'
import type { Pool } from '../pool'

/** Every single link, node and SRLG failure, the worst first, on all threads. */
export async function rankFailures(
  pool: Pool,
  question: FailureQuestion,
  call: Call
): Promise<FailureLoad[]> {
  throw new Error(`not built yet ${[pool, question, call]}`)
}
