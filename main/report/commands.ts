import type { CheckedParams } from '@core/api'
import { PLATFORM_TITLES } from '@core/api/export-options'
import type { Commands } from '@core/formats/exports/report/contents'
import { ROUTE_PLATFORMS, TREE_PLATFORMS, type Deployment } from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { PROBLEMS } from '@core/model/problems'
import { withoutRemedies } from '@core/model/remedies'
import type { RunResult } from '@core/model/results'
import { followsToday } from '@core/replay/analysis/advised'
import { recommendedChoice } from '@core/replay/analysis/choices'
import type { Call } from '../engine/call'
import type { FinishedRun } from '../engine/finished-run'
import { deploymentHandlers } from '../engine/handlers/deployments'
import type { Workspace } from '../engine/workspace'

type Asked = Pick<CheckedParams<'export.file'>, 'runId' | 'route' | 'tree'>

interface Writer {
  platform: keyof typeof PLATFORM_TITLES
  write(deployed: CheckedParams<'export.route'>['deployed']): Promise<Deployment> | Deployment
}

function writerFor(
  workspace: Workspace,
  { record }: FinishedRun,
  { runId, route, tree }: Asked,
  call: Call
): Writer | undefined {
  if (PROBLEMS[record.request.question.problem].deployedAs === 'route')
    return (
      route && {
        platform: route.platform,
        write: (deployed) =>
          deploymentHandlers['export.route']({ runId, deployed, options: route }, workspace, call)
      }
    )
  return (
    tree && {
      platform: tree.platform,
      write: (deployed) =>
        deploymentHandlers['export.tree']({ runId, deployed, options: tree }, workspace, call)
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
      const deployments = await Promise.all(
        timetable.map(async ({ from, today }) =>
          today ? null : writer.write({ kind: 'slot', from })
        )
      )
      return { platform, deployments }
    }
    const deployment = await writer.write(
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
