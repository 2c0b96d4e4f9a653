import type { LoadResult, Optimum, FailureLoad } from '@core/model/traffic'
import { checkFailureCount } from '@core/replay/scenarios/single-failures'
import { drainLabel } from '@core/traffic/drain'
import { failureCases, worstFirst, type FailureQuestion } from '@core/traffic/failures'
import type { OptimumPeaks } from '@core/traffic/optimum/optimum'
import { progressReporter, type Call } from '../call'
import type { Pool } from '../pool'
import type { Job, Outcome } from './job'
import { optimumPeaks } from './optimum'

/** Refuses at once what cannot be worked out, and gives the title. */
export function checkLoadQuestion({ analysis, traffic, scenario }: Job<'load'>): string {
  if (analysis.failures) checkFailureCount(traffic.topology)
  const subject =
    analysis.drain.length > 0
      ? `Drain of ${drainLabel(traffic.topology, analysis.drain)}`
      : analysis.failures
        ? 'Load under single failures'
        : 'Load'
  return scenario ? `${subject}: ${scenario.name}` : subject
}

export const summaryOf = ({ peaks, exact }: OptimumPeaks): Optimum => ({
  meanPeak: peaks.reduce((sum, peak) => sum + peak) / peaks.length,
  worstPeak: peaks.reduce((most, peak) => Math.max(most, peak)),
  exact
})

export function warningsOf({
  scenario,
  traffic
}: Pick<Job<'load'>, 'scenario' | 'traffic'>): string[] {
  const { edits = [] } = scenario ?? {}
  return [
    edits.some(({ action }) => action === 'scale' || action === 'add') &&
      "The scenario's edits of costs move no traffic, since the IGP follows metrics.",
    !traffic.period.timed &&
      edits.some(({ from, until }) => (from ?? until) !== undefined) &&
      "The demands are one matrix without a time, so all of the scenario's edits apply to it at once."
  ].filter((warning) => warning !== false)
}

export async function analyseLoad(job: Job<'load'>): Promise<Outcome<LoadResult>> {
  const { workspace, call, analysis, traffic, baseline } = job
  const { pool } = workspace
  const { signal } = call
  const { maxUtilisation: limit, drain: targets } = analysis
  const onProgress = progressReporter(call, 'Routing the demands')
  // Side by side, so that one large matrix keeps two threads busy.
  const [{ result, lines }, optimum] = await Promise.all([
    pool.run('load', { traffic, baseline, limit }, { signal, onProgress }),
    analysis.optimum ? optimumPeaks(pool, traffic, call) : null
  ])
  const drained =
    targets.length > 0 &&
    (await pool.run('drain', { traffic, targets, limit }, { signal, onProgress }))
  return {
    result: {
      ...result,
      title: checkLoadQuestion(job),
      optimum: optimum && summaryOf(optimum),
      ...(drained && { drain: drained.drain }),
      ...(analysis.failures && { failures: await rankFailures(pool, { traffic, limit }, call) }),
      warnings: warningsOf(job)
    },
    lines: {
      ...lines,
      ...(drained && { drained: drained.peaks }),
      ...(optimum && { clairvoyant: optimum.peaks })
    }
  }
}

/** Every single link, node and SRLG failure, the worst first, on all threads. */
async function rankFailures(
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
