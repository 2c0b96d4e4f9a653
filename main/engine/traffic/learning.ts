import { InputError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'
import type { LearningResult, PeakScore } from '@core/model/traffic'
import { formatCount, formatNumber } from '@core/model/wording'
import type { ReportProgress } from '@core/replay/trials/progress'
import { judgeLearning, scoreOf, type Planned } from '@core/traffic/learning/judge'
import { DEFAULT_STEPS } from '@core/traffic/learning/learner'
import type { OptimumPeaks } from '@core/traffic/optimum/optimum'
import { aboutTraffic } from '@core/traffic/peaks'
import { laterOf } from '@core/traffic/traffic'
import { progressReporter, type Call } from '../call'
import { LINE_LABELS, type Job, type Outcome } from './job'
import { warningsOf } from './load'
import { optimumPeaks } from './optimum'
import { inTurns, makePlan, checkPlanQuestion } from './plan'

/** Refuses at once what cannot be worked out, and gives the title. */
export function checkLearningQuestion({ traffic, analysis, scenario }: Job<'learning'>): string {
  const { demands, capacity, graph } = traffic
  const { steps = DEFAULT_STEPS } = analysis
  const [matrices, destinations] = [demands.times.length, new Set(demands.targets).size]
  if (matrices < 2)
    throw new InputError(
      'the demands are one matrix, and learning needs a series of them; make a plan for this one, or import demands with times'
    )
  const weights = destinations * Math.max(capacity.length, graph.nodeCount)
  const links = formatCount(capacity.length / 2, 'link')
  const network = `traffic to ${formatCount(destinations, 'node')} over ${links}`
  const series = formatCount(matrices, 'matrix', 'matrices')
  const refuse = (what: string, measure: string, most: number): never => {
    throw new InputError(
      `${what} is too much to learn; ${measure} may be at most ${formatNumber(most)}`
    )
  }
  if (weights > LIMITS.learningWeights)
    refuse(network, 'destinations times link directions', LIMITS.learningWeights)
  if (matrices * capacity.length > LIMITS.learningCells)
    refuse(
      `a series of ${series} over ${links}`,
      'matrices times link directions',
      LIMITS.learningCells
    )
  if (weights * matrices * steps > LIMITS.learningUpdates)
    refuse(
      `${network}, in ${series} with ${formatCount(steps, 'step')} each,`,
      'destinations times link directions times matrices times steps',
      LIMITS.learningUpdates
    )
  const subject = 'Re-routing the whole network'
  return scenario ? `${subject}: ${scenario.name}` : subject
}

/** The plan that the learner is set beside, or else why there is none. */
async function planBeside(
  job: Job<'learning'>,
  call: Call,
  optimum: Promise<OptimumPeaks>
): Promise<Planned | string | null> {
  const { changes, maxUtilisation } = job.analysis
  if (changes === 0) return null
  const analysis = { kind: 'plan', by: 'policies', changes, maxUtilisation } as const
  const planning = { ...job, call, analysis }
  try {
    checkPlanQuestion(planning)
  } catch (error) {
    if (error instanceof InputError)
      return `The learner is not compared with a plan: ${error.message}.`
    throw error
  }
  const later = optimum.then(({ peaks, exact }) => ({
    peaks: peaks.subarray(laterOf(job.traffic)),
    exact
  }))
  const { result, lines } = await makePlan(planning, later)
  return result.changes.length > 0 && lines.plan
    ? { result, peaks: lines.plan }
    : 'The learner is not compared with a plan, since no policy lowers the mean peak of the first half.'
}

export async function learn(job: Job<'learning'>): Promise<Outcome<LearningResult>> {
  const { workspace, analysis, traffic } = job
  const { pool } = workspace
  const { maxUtilisation: limit, eta, steps = DEFAULT_STEPS } = analysis
  const trials = traffic.demands.times.length
  const inTurn = inTurns(job.call)
  const stage = (
    call: Call,
    name: string
  ): { signal: AbortSignal; onProgress: ReportProgress } => ({
    signal: call.signal,
    onProgress: progressReporter(call, name)
  })

  // The learner cannot share its work among threads, so it goes first and the rest runs beside it.
  const learning = inTurn((call) =>
    pool.run('learnNetwork', { traffic, settings: { eta, steps }, limit }, stage(call, 'Learning'))
  )
  const fitting = inTurn((call) =>
    pool.run('bestFixedSplits', traffic, stage(call, 'Finding the best fixed routing'))
  )
  const previous = new Float64Array(trials).fill(NaN)
  const solving = inTurn((call) => optimumPeaks(pool, traffic, call, previous))
  const [learnt, fitted, optimum, beside] = await Promise.all([
    learning,
    fitting,
    solving,
    inTurn((call) => planBeside(job, call, solving))
  ])

  const score = (peaks: Float64Array): PeakScore => scoreOf(traffic, peaks)
  const plan = typeof beside === 'string' ? null : beside
  const [bestFixed] = [learnt.today, fitted, ...(plan ? [plan.peaks] : [])].sort(
    (one, other) => score(one).cost - score(other).cost
  )
  previous[0] = learnt.today[0]
  const previousOptimum = previous.includes(NaN) ? undefined : previous
  const own = score(learnt.peaks)
  const learner = {
    ...{ name: 'component-eg', label: LINE_LABELS['learner:0'], ...own, expectedCost: own.cost },
    ...{ regret: own.cost - score(bestFixed).cost, bound: null, steps, eta: learnt.eta }
  }
  const planned = plan && score(plan.peaks)
  const scores = {
    ...({ kind: 'learning', problem: 'network' } as const),
    ...{ title: checkLearningQuestion(job), ...aboutTraffic(traffic, limit), trials },
    static: score(learnt.today),
    bestFixed: score(bestFixed),
    clairvoyant: { ...score(optimum.peaks), exact: optimum.exact },
    previousOptimum: previousOptimum ? score(previousOptimum) : null,
    plan: planned && {
      ...planned,
      changes: plan.result.changes.length,
      gain: planned.laterPeak > 0 ? 1 - own.laterPeak / planned.laterPeak : 0,
      steps: plan.result.steps.map(({ label }) => label)
    },
    learners: [learner]
  }
  const warnings = [
    ...warningsOf(job),
    learnt.unrouted > 0 &&
      `${formatCount(learnt.unrouted, 'demand has', 'demands have')} no route in some or all matrices. That traffic is in none of the figures.`,
    beside
  ].filter((warning) => typeof warning === 'string')
  const arcs = traffic.capacity.length
  return {
    result: { ...scores, warnings, verdict: judgeLearning(traffic, scores, learnt, plan) },
    lines: {
      ...{ static: learnt.today, bestFixed, clairvoyant: optimum.peaks, 'learner:0': learnt.peaks },
      ...(plan && { plan: plan.peaks }),
      ...(previousOptimum && { previousOptimum })
    },
    utilisation: Array.from({ length: trials }, (_, matrix) =>
      learnt.utilisation.subarray(matrix * arcs, (matrix + 1) * arcs)
    )
  }
}
