import { scoresOf } from '@core/formats/exports/traffic/tables'
import type { LearningResult } from '@core/model/traffic'
import { formatCount, formatNumber, formatPercent } from '@core/model/wording'
import { formatTable } from './output'
import { verdictText } from './plan-text'

function scoreTable(result: LearningResult): string {
  const best = result.clairvoyant.laterPeak
  return formatTable(
    ['Routing', 'Mean peak', 'Worst peak', 'Second half', 'Over the optimum'],
    scoresOf(result).map(([label, { meanPeak, worstPeak, laterPeak }]) => [
      label,
      ...[meanPeak, worstPeak, laterPeak].map(formatPercent),
      best > 0 ? (laterPeak / best).toFixed(3) : ''
    ])
  )
}

const regretText = ({ learners: [{ regret, steps, eta }] }: LearningResult): string =>
  `The learner took ${formatCount(steps, 'step')} after each matrix, and ended at a learning rate of ${formatNumber(eta)}. Its regret is ${formatNumber(regret)}: the sum of its peaks minus that of the best fixed routing that a search found, though a better one may exist. The regret has no proven bound, because each gradient is divided by its largest entry.`

export function learningText(result: LearningResult): string {
  const { title, demands, trials, plan, verdict, caveat } = result
  return [
    `${title}\n${formatCount(demands, 'demand')} in ${formatCount(trials, 'matrix', 'matrices')}. The learner routes each matrix knowing only the earlier ones.`,
    verdictText(result),
    plan &&
      verdict.action === 'pin' &&
      formatTable(
        ['Step', 'Change'],
        plan.steps.map((label, i) => [String(i + 1), label]),
        [1]
      ),
    scoreTable(result),
    regretText(result),
    caveat
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** The mean peaks of the second half, without and with a scenario. */
export function learningComparisonText(baseline: LearningResult, result: LearningResult): string {
  const before = new Map(scoresOf(baseline))
  return formatTable(
    ['Mean peak in the second half', 'Without the scenario', 'With it'],
    scoresOf(result).map(([label, { laterPeak }]) => [
      label,
      ...[before.get(label)?.laterPeak ?? null, laterPeak].map(formatPercent)
    ])
  )
}
