import type { Deployed, ExportOptions } from '@core/api'
import type { DescribedChoice } from '@core/model/figures'
import { PROBLEMS } from '@core/model/problems'
import type { RunResult } from '@core/model/results'
import { formatTime } from '@core/model/wording'
import type { Plan } from '../verdict/plans'

export type Offer = [deployed: Deployed, words: string]

/** What the run's page has on show. */
export interface OnShow {
  view: 'verdict' | 'learners'
  learner: number
  trial: number
  times: Float64Array
  /** What the user put on the map, and what is there otherwise. */
  preview: Plan | null
  plan: Plan | null
}

const sameArcs = (choice: DescribedChoice | undefined, arcs: ArrayLike<number>): boolean =>
  choice?.arcs.join() === Array.from(arcs).join()

/** Each route or tree that the map draws, where it is not the verdict's own. */
function drawn({ verdict }: RunResult, { preview, plan }: OnShow): Offer[] {
  if (!preview) {
    const refused = plan?.routes.find(({ role }) => role === 'refused')
    if (!refused || sameArcs(verdict.pin?.choice, refused.arcs)) return []
    const parts = [{ arcs: Array.from(refused.arcs), share: 1 }]
    return [[{ kind: 'picked', parts }, `On the map: ${refused.label.toLowerCase()}`]]
  }
  const { choice, routes, title } = preview
  const slotOf = (arcs: ArrayLike<number>): string | undefined =>
    verdict.timetable?.find((slot) => !slot.today && sameArcs(slot.choice, arcs))?.from
  if (preview.title === 'Timetable')
    return verdict.timetable
      ? [[{ kind: 'timetable' }, 'On the map: the timetable']]
      : routes.map(({ label, arcs }) => [
          { kind: 'picked', parts: [{ arcs: Array.from(arcs), share: 1 }] },
          `On the map: the choice for ${label}`
        ])
  if (!choice) return []
  const from = slotOf(choice.arcs)
  const parts = (choice.routes ?? [{ ...choice, share: 1 }]).map(({ arcs, share }) => ({
    arcs: [...arcs],
    share
  }))
  const backup = routes.find(({ role }) => role === 'second')?.arcs
  return [
    [
      from
        ? { kind: 'slot', from }
        : { kind: 'picked', parts, backup: backup && Array.from(backup) },
      `On the map: ${backup ? title.toLowerCase() + ', ' : ''}${choice.name ?? choice.label}`
    ]
  ]
}

/** All that can be deployed from a run, and the one to start from: what the map shows comes first. */
export function offersOf(
  result: RunResult,
  shown: OnShow,
  kept: ExportOptions['deploy']
): { offers: Offer[]; first: Deployed } {
  const { verdict, learners, period, pair } = result
  const { noun, deployedAs } = PROBLEMS[result.problem]
  const { learner, trial, times } = shown
  const best = verdict.adapt?.learner ?? learner
  const moment = `${learners[learner].label} at ${formatTime(times[trial], period)}`
  const slots = (verdict.timetable ?? []).filter(({ today }) => !today)
  const scrubbed: Deployed = { kind: 'choice', learner, trial }
  const all: Offer[] = [
    [{ kind: 'timetable' }, "All of the timetable's changes"],
    ...slots.map(({ from }): Offer => [
      { kind: 'slot', from },
      `The timetable's ${noun} from ${from}`
    ]),
    [{ kind: 'pin' }, `The ${noun} to pin, checked on the later half`],
    [{ kind: 'best-fixed' }, `The best fixed ${noun} of the whole log`],
    [{ kind: 'pair' }, 'The cheapest disjoint pair of the whole log'],
    [
      { kind: 'choice', learner: best },
      `The next choice of ${learners[best].label}, after the log`
    ],
    [scrubbed, `The choice of ${moment}`],
    [{ kind: 'mixture', learner, trial }, `Weighted lists: the mixture of ${moment}`]
  ]
  const missing = [
    ...[!verdict.timetable && 'timetable', !verdict.pin && 'pin'],
    ...[!pair && 'pair', deployedAs !== 'route' && 'mixture']
  ]
  const own = all.filter(([{ kind }]) => !missing.includes(kind))
  const onMap = drawn(result, shown)
  const offers = [...onMap, ...own]
  if (onMap.length > 0) return { offers, first: onMap[0][0] }
  // At the log's end, a verdict to adapt is about the next choice rather than the last.
  const followsSlider = !shown.plan && (shown.view === 'learners' || trial < times.length - 1)
  if (followsSlider) return { offers, first: scrubbed }
  const advised = verdict.timetable ? 'timetable' : verdict.action === 'adapt' ? 'choice' : 'pin'
  return { offers, first: (own.find(([{ kind }]) => kind === (kept ?? advised)) ?? own[0])[0] }
}
