import type { AnalysisDetail, ExportOptions, Params } from '@core/api'
import { forItsPlatform, PLATFORM_TITLES } from '@core/api/export-options'
import { checked, defined } from '@core/model/checked'
import { TREE_PLATFORMS, treePolicySchema } from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { PROBLEMS } from '@core/model/problems'
import type { Command } from 'commander'
import {
  addMetricOptions,
  addPolicyOptions,
  addTreeOptions,
  flagFor,
  meansOption,
  planOptionsOf,
  routeOptionsOf,
  type DeviceFlags,
  type RouterOptions
} from './export-flags'
import { ownBaseline } from './stored'
import type { Session } from './support/session'
import { count, oneOf } from './support/values'

// A report's commands follow the flags, laid over the options that the window has kept.

export interface ReportFlags extends DeviceFlags {
  baseline?: number
}

export function addReportOptions(command: Command): void {
  const platforms = Object.keys(PLATFORM_TITLES)
  command
    .option('--baseline <id>', "a run to compare with (default: a scenario's own baseline)", count)
    .addOption(
      oneOf(
        '--platform <name>',
        'the platform to write commands for (default: the one last chosen in the app)',
        platforms
      )
    )
    .addOption(meansOption('the one last chosen in the app, or else policy'))
  addPolicyOptions(command)
  addMetricOptions(command)
  addTreeOptions(command)
}

const asksForCommands = (flags: ReportFlags): boolean =>
  (flags.platform ??
    flags.protocol ??
    flags.by ??
    flagFor('policy', flags) ??
    flagFor('metrics', flags)) !== undefined

function treeParams(flags: ReportFlags, kept: ExportOptions): Pick<ExportOptions, 'tree'> {
  const platforms: readonly string[] = TREE_PLATFORMS
  const platform = flags.platform ?? kept.tree?.platform
  if (platform === undefined && !Object.keys(treePolicySchema.shape).some((key) => key in flags))
    return {}
  if (!platforms.includes(platform ?? ''))
    throw new InputError(`these commands need --platform, one of ${platforms.join(', ')}`)
  const tree = forItsPlatform(checked(treePolicySchema, { ...kept.tree, platform }))
  return { tree: checked(treePolicySchema.strip(), { ...tree, ...defined(flags) }) }
}

export async function runReportParams(
  session: Session,
  runId: number,
  flags: ReportFlags
): Promise<Partial<Params<'export.file'>>> {
  const baseline = flags.baseline ?? (await ownBaseline(session, runId))
  const { request } = await session.call('run.get', { runId })
  const kind = PROBLEMS[request.question.problem].deployedAs
  if (!kind) return { baseline }
  const kept = await session.call('exportOptions.get', { runId })
  if (kind === 'tree') return { baseline, ...treeParams(flags, kept) }
  const means = flags.by ?? (flagFor('policy', flags) ? 'policy' : (kept.by ?? 'policy'))
  if (!asksForCommands(flags) && !kept[means === 'policy' ? 'route' : means]) return { baseline }
  return { baseline, ...routeOptionsOf(flags, means, kept) }
}

export async function planReportParams(
  session: Session,
  { id, analysis }: AnalysisDetail,
  flags: ReportFlags
): Promise<RouterOptions | undefined> {
  if (analysis.kind !== 'plan') return undefined
  const kept = await session.call('exportOptions.get', { analysisId: id })
  if (!asksForCommands(flags) && !kept[analysis.by === 'metrics' ? 'metrics' : 'route'])
    return undefined
  return planOptionsOf(flags, analysis.by, kept)
}
