import type { AnalysisRecord } from '@core/api'
import type { Scenario } from '@core/model/scenario'
import type { AnalysisResult } from '@core/model/traffic'
import { formatCount } from '@core/model/wording'
import { formatPeriod, verdictBadge } from './figures'

/** What can be asked of the whole network. The first three are analyses of load. */
export const ANALYSES = {
  load: { title: 'Compare with the optimum', question: 'How low could any routing take the peak?' },
  failures: { title: 'Rank failures', question: 'Which link, node or SRLG failure hurts most?' },
  drain: { title: 'Plan a drain', question: 'In which hours of the week is it safe?' },
  plan: { title: 'Plan changes', question: 'Which few changes lower the peak most?' },
  learning: { title: 'Learn continuous re-routing', question: 'What would it gain over a plan?' }
}
export type AnalysisQuestion = keyof typeof ANALYSES

export const scenarioOptions = <T extends Scenario>(scenarios: T[]): [T | undefined, string][] => [
  [undefined, 'None'],
  ...scenarios.map((one): [T, string] => [one, one.name])
]

export function describeDemands({
  demands,
  matrices,
  period
}: Pick<AnalysisResult, 'demands' | 'matrices' | 'period'>): string {
  const when = period.timed
    ? [formatCount(matrices, 'matrix', 'matrices'), formatPeriod(period)]
    : ['one matrix that always holds']
  return [formatCount(demands, 'demand'), ...when].join(' · ')
}

/** The verdict in a word or two. A plan is advised as a pin is, but an operator does not call it one. */
export function adviceOf({ action, undecided }: AnalysisRecord): string | undefined {
  if (!action) return
  return action === 'pin' && !undecided ? 'Changes advised' : verdictBadge(action, undecided).word
}

/** A headline's first sentence, and the rest. Only words that begin ours end one, so "St. Louis" does not. */
export function firstSentence(headline: string): { lead: string; rest: string } {
  const end = headline.search(
    /(?<=^(Leave it|Cannot tell):) |(?<=\.) (It|This|That|The|There|They|Today's|No|Some|At|Traffic|With|A) /
  )
  return end < 0
    ? { lead: headline, rest: '' }
    : { lead: headline.slice(0, end), rest: headline.slice(end) }
}
