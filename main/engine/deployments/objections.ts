import type { WeightedRoute } from '@core/formats/exports/route-policy'
import { arcLabels } from '@core/model/link-labels'
import { PROBLEMS } from '@core/model/problems'
import type { RunResult } from '@core/model/results'
import type { Scenario } from '@core/model/scenario'
import { linkOf } from '@core/model/topology'
import { DEMANDS_CHANGED, type Verdict } from '@core/model/verdict'
import { describeTiming, formatList, formatTime } from '@core/model/wording'
import { recommendedChoice } from '@core/replay/analysis/choices'
import { endsOf } from '@core/replay/problems/components'
import { applyEdits } from '@core/replay/scenarios/edits'
import { needlessLastResorts } from '@core/routing/last-resort'
import { readResult } from '../../store/runs'
import { stalenessOf } from '../judge-run'
import { staleWarning } from '../topologies'
import type { Workspace, FinishedRun } from '../workspace'
import type { Chosen, OneChange } from './chosen'

// Why a change that can be written is yet not advised. Each reason is one or more whole sentences.

export function verdictObjections({
  action,
  undecided,
  headline
}: Pick<Verdict, 'action' | 'undecided' | 'headline'>): string[] {
  if (action !== 'leave') return []
  return [undecided ? headline : `The verdict is to leave today's routing as it is. ${headline}`]
}

export const scenarioObjections = (scenario: Scenario | null): string[] =>
  scenario
    ? [`It was chosen under the scenario "${scenario.name}", and not for the network as it is.`]
    : []

/** Those that hold whatever is exported from the run. */
export function runObjections(
  workspace: Workspace,
  { record }: FinishedRun,
  { verdict, period }: RunResult
): string[] {
  const { behind, demandsChanged } = stalenessOf(workspace, record)
  // A survey's word against the run is added to the stored headline when that is shown.
  const crowdedOut = verdict.headline !== readResult(workspace.db, record.id)?.verdict.headline
  return [
    staleWarning(workspace, { kind: 'run', id: record.id }),
    ...verdictObjections(verdict),
    crowdedOut && verdict.headline,
    behind &&
      `The log has newer readings than the verdict, which covers it up to ${formatTime(period.end, period)}.`,
    demandsChanged && DEMANDS_CHANGED,
    ...scenarioObjections(record.scenario)
  ].filter((one) => typeof one === 'string')
}

/** Equal for the same links in the same shares, in any order. */
function keyOf(parts: WeightedRoute[]): string {
  const whole = parts.reduce((sum, { share }) => sum + share, 0)
  return parts
    .map(({ arcs, share }) => `${[...new Set(arcs)].sort()} ${(share / whole).toFixed(6)}`)
    .sort()
    .join()
}

/** Where the verdict advises a change, and this is another. */
export function choiceObjections(
  result: RunResult,
  deployed: OneChange,
  { parts, backup }: Chosen
): string[] {
  const { action, timetable, pin, adapt, headline } = result.verdict
  const { noun } = PROBLEMS[result.problem]
  if (action === 'leave' || deployed.kind === 'slot') return []
  if (timetable)
    return [`The verdict advises a timetable, and not one ${noun} all day. It reads: ${headline}`]
  const isNext = deployed.kind === 'choice' && deployed.trial === undefined
  if (action === 'adapt' && isNext && deployed.learner === adapt?.learner) return []
  const advised = recommendedChoice(result)
  if (keyOf(parts) !== keyOf(advised.routes ?? [{ arcs: advised.arcs, share: 1 }]))
    return [`The verdict advises another ${noun}. It reads: ${headline}`]
  if (action === 'adapt')
    return ['pin', 'best-fixed', 'pair'].includes(deployed.kind)
      ? [
          `The verdict advises this ${noun} for the next interval only, and not as a pin. It reads: ${headline}`
        ]
      : []
  return pin?.backup && pin.backup.arcs.join() !== backup?.arcs?.join()
    ? [
        `The verdict advises this route with the backup ${pin.backup.label}, which this change lacks.`
      ]
    : []
}

/** Links that the scenario takes out of service at any time, that the log ends with down, or that routers have drained. */
export function outageObjections({ environment, record }: FinishedRun, chosen: Chosen): string[] {
  const { topology, times, setup } = environment
  const { period } = setup.table
  const { question } = record.request
  const { noun, deployedAs, endToEnd } = PROBLEMS[question.problem]
  const last = times.length - 1
  const { edits } = applyEdits(setup.topology, record.scenario?.edits ?? [])
  const byScenario = new Set(
    edits.flatMap(({ edit, arcs, from, until }) =>
      edit.action === (from <= times[last] && times[last] < until ? 'fail' : 'add-link') ? arcs : []
    )
  )
  const { down } = environment.seek(last).states
  const outages = [
    ...edits.flatMap(({ edit, arcs }) =>
      edit.action === 'fail' || edit.action === 'drain'
        ? { arcs, why: `the scenario ${edit.action}s ${describeTiming(edit, period)}`.trimEnd() }
        : []
    ),
    {
      arcs: [...down.keys()].filter((arc) => down[arc] && !byScenario.has(arc)),
      why: `the log shows as down at its end, ${formatTime(times[last], period)}`
    },
    {
      arcs: endToEnd ? needlessLastResorts(topology, ...endsOf(topology, question)) : [],
      why: 'its router advertises as a last resort, as during maintenance'
    }
  ]
  // A tree needs both directions of each link.
  const placeOf = (arc: number): number => (deployedAs === 'tree' ? linkOf(arc) : arc)
  const crossings = (subject: string, used: number[]): string[] => {
    const places = new Set(used.map(placeOf))
    return outages.flatMap(({ arcs, why }) => {
      const crossed = arcLabels(
        topology,
        arcs.filter((arc) => places.has(placeOf(arc)))
      )
      return crossed.length ? `The ${subject} crosses ${formatList(crossed)}, which ${why}.` : []
    })
  }
  return [
    ...crossings(
      noun,
      chosen.parts.flatMap(({ arcs }) => arcs)
    ),
    ...crossings('backup', chosen.backup?.arcs ?? [])
  ]
}
