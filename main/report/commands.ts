import type { CheckedParams, Deployed } from '@core/api'
import { PLATFORM_TITLES } from '@core/api/export-options'
import type { Commands } from '@core/formats/exports/report/contents'
import {
  METRIC_PLATFORMS,
  ROUTE_PLATFORMS,
  TREE_PLATFORMS,
  type JudgedDeployment,
  type Platform
} from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { PROBLEMS } from '@core/model/problems'
import { withoutRemedies } from '@core/model/remedies'
import type { RunResult } from '@core/model/results'
import type { PlanResult } from '@core/model/traffic'
import { followsToday } from '@core/replay/analysis/advised'
import { recommendedChoice } from '@core/replay/analysis/choices'
import type { Call } from '../engine/call'
import { deployPlan } from '../engine/deployments/plan-change'
import { deployRun, type Writing } from '../engine/deployments/run-change'
import type { Workspace, FinishedRun } from '../engine/workspace'

// A report's device commands, for what its verdict advises. What stops them does not stop the report.

type Asked = Pick<CheckedParams<'export.file'>, 'runId' | 'route' | 'metrics' | 'tree'>

const noPlatform = (platforms: readonly Platform[]): Commands => ({
  missing: `No platform was chosen. For the commands, their rollback and what to verify, export the report again for one of these: ${platforms.map((one) => PLATFORM_TITLES[one]).join(', ')}.`
})

async function written(
  name: Platform,
  writing: Promise<JudgedDeployment>,
  preface?: string
): Promise<Commands> {
  const platform = PLATFORM_TITLES[name]
  try {
    return { platform, preface, change: await writing }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return {
      missing: `The commands for ${platform} cannot be written: ${withoutRemedies(error.message)}.`
    }
  }
}

function writingOf(kind: 'route' | 'tree', { route, metrics, tree }: Asked): Writing | undefined {
  if (kind === 'tree') return tree && { as: 'tree', options: tree }
  return metrics ? { as: 'metrics', options: metrics } : route && { as: 'policy', options: route }
}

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
  const adapts = action === 'adapt' && !timetable
  const latest = run.environment.seek(run.overview.lastPlayable)
  if (adapts && followsToday(latest, recommendedChoice(result)))
    return {
      missing: `The next choice is today's routing, so there is nothing to apply now. A controller must change the ${noun} as costs move.`
    }
  if (!deployedAs)
    return {
      missing: `Hedgerow writes device commands only for a route, a traffic split and a spanning tree. Those for this ${noun}, and their rollback, must be written by hand from the links below.`
    }
  const writing = writingOf(deployedAs, asked)
  if (!writing) return noPlatform(deployedAs === 'route' ? ROUTE_PLATFORMS : TREE_PLATFORMS)
  const deployed: Deployed =
    adapts && adapt
      ? { kind: 'choice', learner: adapt.learner }
      : { kind: timetable ? 'timetable' : 'pin' }
  return written(
    writing.options.platform,
    deployRun(workspace, { runId: asked.runId, deployed }, writing, call),
    adapts
      ? 'These are for the interval after the newest reading. A controller must renew them as costs move.'
      : undefined
  )
}

export async function planCommandsOf(
  workspace: Workspace,
  { by, verdict }: PlanResult,
  { analysisId, route, metrics }: CheckedParams<'export.plan'>,
  call: Call
): Promise<Commands | null> {
  if (verdict.action === 'leave') return null
  const platform = (metrics ?? route)?.platform
  if (!platform) return noPlatform(by === 'metrics' ? METRIC_PLATFORMS : ROUTE_PLATFORMS)
  return written(platform, deployPlan(workspace, { analysisId, route, metrics }, call))
}
