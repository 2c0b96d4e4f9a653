import { withUnit } from '../../model/wording'
import type { Replayed } from '../trials/baselines'
import type { ReportProgress } from '../trials/progress'
import { learnerLabels } from '../trials/request'
import { BASELINE_FIGURES, columnIn } from '../trials/tracks'

export type Cell = string | number | null

const TRACK_COLUMNS = [
  'changed',
  'forced',
  'cost',
  'expected_cost',
  'figure',
  'regret',
  'bound'
] as const
const BASELINE_COLUMNS = ['static_cost', 'best_fixed_cost', 'clairvoyant_cost'] as const
// Programs read columns by position too, so later ones go at the end.
const FIGURE_COLUMNS = ['static_figure', 'best_fixed_figure', 'clairvoyant_figure'] as const

/** A time as a table gives it: a step number, or ISO 8601 in UTC. */
export const timeCell = (time: number, { clock }: { clock: string }): Cell =>
  clock === 'step' ? time : new Date(time).toISOString()

/** A header, then one row for each learner and trial. What is not known is empty. */
export function* trialRows(
  { environment, tracks, baselines, choice }: Replayed,
  reportProgress: ReportProgress
): Iterable<Cell[]> {
  const { times, problem, setup } = environment
  const labels = learnerLabels(setup.request.learners)
  const { period } = setup.table
  const { measures } = environment.evaluators
  const cellOf = (figure: number): Cell => (Number.isFinite(figure) ? figure : null)
  yield [
    ...['learner', 'trial', 'time', 'choice', ...TRACK_COLUMNS, ...BASELINE_COLUMNS],
    ...[...FIGURE_COLUMNS, 'unit', 'links', 'roots'],
    ...measures.flatMap((one) =>
      ['figure', ...BASELINE_FIGURES].map((column) =>
        withUnit(column.replace('figure', one.measure), one)
      )
    )
  ]
  // Only the latest choice is kept: all the trees of a long log would not fit in memory.
  let latest = { concept: NaN, label: '', links: '', roots: '' }
  for (const [learner, track] of tracks.entries()) {
    const columns = [
      ...TRACK_COLUMNS.map((column) => track[column]),
      ...[...BASELINE_COLUMNS, ...FIGURE_COLUMNS].map((column) => baselines[column])
    ]
    const inMeasures = measures.flatMap(({ measure }) => [
      track[columnIn('figure', measure)],
      ...BASELINE_FIGURES.map((column) => baselines[columnIn(column, measure)])
    ])
    for (const [trial, concept] of track.concept.entries()) {
      reportProgress((learner + trial / times.length) / tracks.length)
      if (!Number.isNaN(concept) && concept !== latest.concept) {
        const { label, links, roots = [] } = problem.describe(choice(concept))
        latest = { concept, label, links: links.join('|'), roots: roots.join('|') }
      }
      const played = concept === latest.concept ? latest : null
      yield [
        labels[learner],
        trial,
        timeCell(times[trial], period),
        played && played.label,
        ...columns.map((column) => cellOf(column[trial])),
        period.unit,
        played && played.links,
        played && played.roots,
        ...inMeasures.map((column) => cellOf(column[trial]))
      ]
    }
  }
}
