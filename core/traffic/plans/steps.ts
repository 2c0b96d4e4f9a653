import { directionLabel } from '../../model/link-labels'
import { findArcs } from '../../model/lookup'
import { arcName } from '../../model/topology'
import type { Overload, PlanChange, PlanStep } from '../../model/traffic'
import type { ReportProgress } from '../../replay/trials/progress'
import { overloads } from '../peaks'
import { steeringOf } from '../router'
import { laterOf, type Traffic } from '../traffic'
import type { Draft } from './draft'
import { peakIn } from './loads'
import { MetricDraft } from './metrics'
import { PolicyDraft } from './policies'
import { ceilingsOf } from './safety'
import { firstHalf, listed, sampleOf, sampleSize, type Sample } from './sample'

export interface Walk {
  steps: PlanStep[]
  /** As in `PlanResult`. */
  filled: Overload[]
  /** The matrices in which the finished plan is not safe. */
  unsafeMatrices: number
}

function labelOf({ topology, epochs }: Traffic, change: PlanChange): string {
  if ('via' in change) return `Send ${change.from} → ${change.to} via ${change.via.join(', then ')}`
  const [arc] = findArcs(topology, change.link)
  const link = directionLabel(topology, arc)
  const was = epochs[0].metrics[arc]
  return `${change.metric > was ? 'Raise' : 'Lower'} the metric of ${link} from ${was} to ${change.metric}`
}

/** Calls `visit` with the utilisation after each change. */
function play<Value>(
  draft: Draft<Value>,
  changes: Map<number, Value>,
  visit: (step: number, utilisation: Float64Array) => void
): void {
  ;[...changes].forEach(([key, value], step) => {
    draft.set(key, value)
    visit(step, draft.loads.utilisation)
  })
}

/** What is above its ceiling and today's load. */
function forEachOverload(
  { today, size }: Sample,
  utilisation: Float64Array,
  ceilings: Float64Array,
  visit: (arc: number, s: number) => void
): void {
  for (let at = 0; at < today.length; at++)
    if (utilisation[at] > today[at] && overloads(today[at], utilisation[at], ceilings[at % size]))
      visit(Math.floor(at / size), at % size)
}

/** Makes a plan's changes one by one, on every matrix. The links must stay as they are throughout. */
export function walkPlan(
  traffic: Traffic,
  changes: PlanChange[],
  limit: number,
  reportProgress: ReportProgress
): Walk {
  const { topology, demands } = traffic
  const count = demands.times.length
  const [later, chosen] = [laterOf(traffic), firstHalf(traffic).until]
  const steering = steeringOf(traffic, changes)
  const steps = changes.map((change): PlanStep => ({
    label: labelOf(traffic, change),
    ...{ meanPeak: 0, worstPeak: 0, chosenPeak: 0, safe: true }
  }))
  const filled = new Map<number, Overload>()
  const unsafe = new Set<number>()

  for (let from = 0; from < count && steps.length > 0; from += sampleSize(traffic)) {
    const size = Math.min(sampleSize(traffic), count - from)
    const matrices = listed({ from, until: from + size })
    const sample = sampleOf(traffic, matrices)
    const planned = sampleOf(traffic, matrices, steering).today
    const ceilings = ceilingsOf(sample, planned, limit)
    const worse = (
      known: Overload | undefined,
      loads: Float64Array,
      arc: number,
      s: number
    ): Overload =>
      known && known.after >= loads[arc * size + s]
        ? known
        : {
            ...{ link: arcName(topology, arc), label: directionLabel(topology, arc) },
            ...{ before: sample.today[arc * size + s], after: loads[arc * size + s] },
            ...{ matrix: from + s, time: demands.times[from + s] }
          }
    const visit = (position: number, utilisation: Float64Array): void => {
      reportProgress((from + (size * position) / steps.length) / count)
      const step = steps[position]
      matrices.forEach((matrix, s) => {
        const peak = peakIn(utilisation, s, size)
        if (matrix < chosen) step.chosenPeak += peak / chosen
        if (matrix < later) return
        step.meanPeak += peak / (count - later)
        step.worstPeak = Math.max(step.worstPeak, peak)
      })
      forEachOverload(sample, utilisation, ceilings, (arc, s) => {
        step.safe = false
        step.overload = worse(step.overload, utilisation, arc, s)
        if (position === steps.length - 1) unsafe.add(from + s)
      })
    }
    if (steering.metrics.size > 0) play(new MetricDraft(sample), steering.metrics, visit)
    else play(new PolicyDraft(sample), steering.policies, visit)
    forEachOverload(sample, planned, new Float64Array(size).fill(limit), (arc, s) =>
      filled.set(arc, worse(filled.get(arc), planned, arc, s))
    )
  }
  const worstFirst = [...filled.values()].sort((one, other) => other.after - one.after)
  return { steps, filled: worstFirst, unsafeMatrices: unsafe.size }
}
