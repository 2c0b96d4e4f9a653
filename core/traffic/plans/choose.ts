import type { AnalysisOf, PlanChange } from '../../model/traffic'
import { progressPart, type ReportProgress } from '../../replay/trials/progress'
import type { Traffic } from '../traffic'
import type { Draft } from './draft'
import { MetricDraft } from './metrics'
import { safeOrder } from './order'
import { PolicyDraft } from './policies'
import { choosingSample } from './sample'
import { search } from './search'

export type PlanQuestion = Omit<AnalysisOf<'plan'>, 'kind'>

/** Ordering the steps gets this much more. */
const ORDERING = 0.15

/** In the units of `Draft.work`. It grows slowly with the plan, and for metrics with the network. */
function budgetOf({ graph }: Traffic, { by, changes }: PlanQuestion): number {
  const times = (ratio: number, most: number): number =>
    Math.min(most, Math.sqrt(Math.max(1, ratio)))
  if (by === 'policies') return 6e8 * times(changes / 1000, 3)
  return 1e9 * times(changes / 5, 2) * times((graph.nodeCount * graph.tail.length) / 1e5, 3)
}

function planWith<Value>(draft: Draft<Value>, question: PlanQuestion): PlanChange[] {
  const budget = budgetOf(draft.sample.traffic, question)
  search(draft, question.changes, question.maxUtilisation, budget)
  const plan = new Map([...draft.changes].map(([key, value]) => [key, draft.named(key, value)]))
  const order = safeOrder(draft, question.maxUtilisation, ORDERING * budget)
  return order.flatMap((key) => plan.get(key) ?? [])
}

/** The changes in the order in which to make them. Nothing in it depends on the second half. */
export function choosePlan(
  traffic: Traffic,
  question: PlanQuestion,
  reportProgress: ReportProgress
): PlanChange[] {
  const sample = choosingSample(traffic, progressPart(reportProgress, 0, 0.05))
  const all = (1 + ORDERING) * budgetOf(traffic, question)
  let due = 0
  const onWork = (work: number): void => {
    if (work < due) return
    due = work + all / 500
    reportProgress(Math.min(1, 0.05 + (0.95 * work) / all))
  }
  return question.by === 'policies'
    ? planWith(new PolicyDraft(sample, onWork), question)
    : planWith(new MetricDraft(sample, onWork), question)
}
