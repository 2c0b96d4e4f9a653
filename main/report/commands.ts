import type { CheckedParams } from '@core/api'
import { PLATFORM_TITLES } from '@core/api/export-options'
import type { Commands } from '@core/formats/exports/report/contents'
import { exportRoutePolicy } from '@core/formats/exports/route-policy'
import { exportTreePolicy } from '@core/formats/exports/tree-policy'
import { ROUTE_PLATFORMS, TREE_PLATFORMS, type Deployment } from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { PROBLEMS } from '@core/model/problems'
import { withoutRemedies } from '@core/model/remedies'
import type { Choice, RunResult } from '@core/model/results'
import { linkOf } from '@core/model/topology'
import { followsToday } from '@core/replay/analysis/advised'
import { recommendedChoice } from '@core/replay/analysis/choices'
import type { Call } from '../engine/call'
import type { FinishedRun } from '../engine/finished-run'
import { deploymentHandlers } from '../engine/handlers/deployments'
import type { Workspace } from '../engine/workspace'

type Asked = Pick<CheckedParams<'export.file'>, 'runId' | 'route' | 'tree'>

/** Writes the advised pin or learner's choice, or else a timetable's slot. */
interface Writer {
  platform: keyof typeof PLATFORM_TITLES
  advised(deployed: CheckedParams<'export.route'>['deployed']): Promise<Deployment> | Deployment
  slot(choice: Choice): Deployment
}

function writerFor(
  workspace: Workspace,
  { stage: { topology }, record }: FinishedRun,
  { runId, route, tree }: Asked,
  call: Call
): Writer | undefined {
  const { problem, root } = record.request.question
  if (PROBLEMS[problem].deployedAs === 'route')
    return (
      route && {
        platform: route.platform,
        advised: (deployed) =>
          deploymentHandlers['export.route']({ runId, deployed, options: route }, workspace, call),
        slot: ({ routes, arcs }) =>
          exportRoutePolicy(topology, routes ?? [{ arcs, share: 1 }], route)
      }
    )
  return (
    tree && {
      platform: tree.platform,
      advised: (deployed) =>
        deploymentHandlers['export.tree']({ runId, deployed, options: tree }, workspace, call),
      slot: ({ arcs }) =>
        exportTreePolicy(topology, [...new Set(arcs.map(linkOf))], {
          ...tree,
          root: tree.root ?? root
        })
    }
  )
}

/** The device commands for what the verdict advises. What stops them does not stop the report. */
export async function commandsOf(
  workspace: Workspace,
  run: FinishedRun,
  result: RunResult,
  asked: Asked,
  call: Call
): Promise<Commands | null> {
  const { action, timetable, adapt } = result.verdict
  if (action === 'leave') return null
  const { deployedAs, noun } = PROBLEMS[result.problem]
  const latest = run.stage.seek(run.overview.lastPlayable)
  if (action === 'adapt' && !timetable && followsToday(latest, recommendedChoice(result)))
    return {
      missing: `The next choice is today's routing, so there is nothing to apply now. A controller must change the ${noun} as costs move.`
    }
  if (!deployedAs)
    return {
      missing: `Hedgerow writes device commands only for a route, a traffic split and a spanning tree. Those for this ${noun}, and their rollback, must be written by hand from the links below.`
    }
  const writer = writerFor(workspace, run, asked, call)
  if (!writer) {
    const platforms = deployedAs === 'route' ? ROUTE_PLATFORMS : TREE_PLATFORMS
    return {
      missing: `No platform was chosen. For the commands, their rollback and what to verify, export the report again for one of these: ${platforms.map((one) => PLATFORM_TITLES[one]).join(', ')}.`
    }
  }
  const platform = PLATFORM_TITLES[writer.platform]
  try {
    if (timetable) {
      const deployments = timetable.map(({ choice, today }) => (today ? null : writer.slot(choice)))
      return { platform, deployments }
    }
    const deployment = await writer.advised(
      action === 'adapt' && adapt ? { kind: 'choice', learner: adapt.learner } : { kind: 'pin' }
    )
    return { platform, deployments: [deployment] }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return {
      missing: `The commands for ${platform} cannot be written: ${withoutRemedies(error.message)}.`
    }
  }
}
