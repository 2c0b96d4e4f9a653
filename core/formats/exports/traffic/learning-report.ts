import type { LearningResult } from '../../../model/traffic'
import { formatCount, formatNumber, formatPercent } from '../../../model/wording'
import { drawChart } from '../drawing/charts'
import type { Content } from '../markup'
import { figure, note, section, table, type Fact } from '../report/blocks'
import type { AnalysisReport } from './contents'
import { reasonsAndChecks, peaksOverTime, verdictBanner } from './parts'
import { scoresOf } from './tables'

export const learningMethod = ({ learners }: LearningResult): Fact[] =>
  learners.map(({ label, steps, eta }) => [
    'Learner',
    `${label}, with ${formatCount(steps, 'update')} after each matrix, ending at a learning rate of ${formatNumber(eta)}. It routes each matrix from earlier ones only.`
  ])

export function learningSections(report: AnalysisReport<LearningResult>): Content {
  const { result, regret } = report
  const { verdict, plan, period, bestFixed } = result
  const rows = scoresOf(result).map(([label, { laterPeak, meanPeak, worstPeak, cost }]) => [
    label,
    ...[laterPeak, meanPeak, worstPeak].map(formatPercent),
    formatNumber(cost - bestFixed.cost)
  ])
  return [
    verdictBanner(verdict),
    table(['Routing', 'Mean peak, second half', 'Mean peak', 'Worst peak', 'Regret'], rows),
    note('Regret is the sum of the peaks over all matrices, minus that of the best fixed routing.'),
    reasonsAndChecks(verdict),
    section(
      'Matrix by matrix',
      peaksOverTime(report),
      regret && figure(drawChart(regret, period, 'Regret against the best fixed routing'))
    ),
    plan &&
      section(
        'The plan that it is compared with',
        table(
          ['Step', 'Change'],
          plan.steps.map((label, i) => [formatNumber(i + 1), label]),
          'steps'
        )
      )
  ]
}
