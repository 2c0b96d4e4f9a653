import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { CheckedParams } from '@core/api'
import { PICTURE_SPAN } from '@core/formats/exports/pictures'
import type { Reproduction } from '@core/formats/exports/report/contents'
import { analysisReport } from '@core/formats/exports/traffic/report'
import { demandWarnings } from '@core/model/demands'
import type { InputFile } from '@core/model/input-file'
import type { Topology } from '@core/model/topology'
import type { Analysis, AnalysisResult } from '@core/model/traffic'
import { reduceChart } from '@core/replay/analysis/charts'
import { avoidNamer } from '@core/replay/problems/avoided-names'
import { applyEdits } from '@core/replay/scenarios/edits'
import { version } from '../../package.json'
import type { Call } from '../engine/call'
import { networkOfAnalysis, staleWarning } from '../engine/topologies'
import { analysisRecord } from '../engine/traffic/analyses'
import { peakChart, regretChart } from '../engine/traffic/charts'
import type { Workspace } from '../engine/workspace'
import { readAnalysis } from '../store/analyses'
import { digestsOfFiles, summariseDemands } from '../store/demands'
import type { StoredNetwork } from '../store/networks'
import { planCommandsOf } from './commands'
import { demandLines, flagLines, logLines } from './flag-lines'
import { fileOfDemands, inputsOf } from './inputs'
import { fileLines, UPDATED } from './origin'
import { SCENARIO_FILE, scenarioText, TAKES_NEWER_TOPOLOGY } from './reproduction'

const readingLines = ({ options = {} }: InputFile): string[] => [
  ...logLines(options),
  ...demandLines(options)
]

/** The flags for an analysis's files or sample; or else why these do not give its inputs, as a clause. */
function originOf(
  { files: all, sample, settings, topologyVersion }: StoredNetwork,
  digests: (string | null)[],
  usesLog: boolean
): string[] | string {
  const files = all?.filter(({ update }) => !update)
  if (!files) return 'the version of Hedgerow that made the project did not record its files'
  if (topologyVersion > 1) return UPDATED
  if (sample !== null)
    return files.length > 0 ? 'files were added to the sample' : flagLines({ sample })
  if (usesLog) return "its latencies come from the project's log"
  const [topologies, nodeTables] = ['topology', 'nodes'].map((role) =>
    files.filter((file) => file.role === role)
  )
  if (topologies.length === 0) return 'no file holds its topology'
  if (nodeTables.length > 1) return 'several node tables were added to the network'
  const demands = digests.flatMap((digest) => fileOfDemands(files, digest) ?? [])
  if (new Set(demands.map(({ name }) => name)).size < digests.length)
    return 'its demands are not separate files with names of their own'
  const { timeZone } = settings
  const readAlike = (file: InputFile): boolean =>
    (file.options?.timeZone ?? 'UTC') === timeZone &&
    isDeepStrictEqual(readingLines(file), readingLines(demands[0]))
  if (!demands.every(readAlike)) return 'its demands were read with different options or time zones'
  return [
    ...fileLines([...topologies, ...nodeTables, ...demands]),
    ...readingLines(demands[0]),
    ...flagLines({ timeZone: timeZone === 'UTC' ? undefined : timeZone })
  ]
}

/** The command's name, and the flags of the question. */
function questionLines(analysis: Analysis, topology: Topology, edited: boolean): string[] {
  const { maxUtilisation } = analysis
  switch (analysis.kind) {
    case 'load':
      return [
        'hedgerow load',
        ...(analysis.failures ? ['--failures'] : []),
        ...(analysis.optimum ? [] : ['--no-optimum']),
        ...flagLines({ drain: analysis.drain.map(avoidNamer(topology)), maxUtilisation })
      ]
    case 'plan':
      return [
        'hedgerow plan',
        ...flagLines({ by: analysis.by, changes: analysis.changes, maxUtilisation })
      ]
    case 'learning': {
      const { eta, steps, changes } = analysis
      return [
        `hedgerow ${edited ? 'what-if' : 'run'} --problem network`,
        ...flagLines({ eta, steps, changes, maxUtilisation })
      ]
    }
  }
}

/** Gathers all that a report says of an analysis. */
export async function analysisReportText(
  workspace: Workspace,
  params: CheckedParams<'analysis.export'>,
  result: AnalysisResult,
  call: Call
): Promise<string> {
  const { analysisId: id } = params
  const commands =
    result.kind === 'plan' ? await planCommandsOf(workspace, result, params, call) : null
  const { db } = workspace
  const stored = readAnalysis(db, id)
  const { name, analysis, scenario, behind } = analysisRecord(workspace, stored)
  const network = networkOfAnalysis(workspace, id)
  const { topology } = applyEdits(network.topology, scenario?.edits ?? [])
  const digests = digestsOfFiles(db, network.id, stored.demand_files)
  const stale = staleWarning(workspace, { kind: 'analysis', id })
  const usesLog = result.kind === 'plan' && result.latency.basis === 'measured'

  const found = originOf(network, digests, usesLog)
  const inProject = typeof found === 'string'
  const project = basename(workspace.file ?? 'Untitled.hedgerow')
  const reproduction: Reproduction = {
    lines: [
      ...questionLines(analysis, topology, scenario !== null),
      ...flagLines({ scenario: scenario ? SCENARIO_FILE : undefined }),
      ...(inProject ? flagLines({ project, network: network.id }) : found)
    ],
    file: scenario && { name: SCENARIO_FILE, text: scenarioText(scenario, result.period.clock) },
    notes: [
      inProject &&
        `The command needs the project file rather than the original files, because ${found}. It adds an analysis to the project.`,
      inProject && stale && TAKES_NEWER_TOPOLOGY,
      inProject && behind && "The command takes the project's demands as they are now.",
      scenario && `Save the scenario below as ${SCENARIO_FILE} first.`
    ].flatMap((note) => note || [])
  }
  const files = (network.files ?? []).filter(({ role }) => usesLog || role !== 'mapping')
  const peaks = peakChart(db, id)
  return analysisReport({
    ...{ name, version, topology, scenario, result, behind, reproduction, commands, stale },
    networkName: network.name,
    synthetic: network.sample !== null,
    inputWarnings: behind || stale ? [] : demandWarnings(summariseDemands(db, network.id)),
    inputs: inputsOf(files, usesLog ? network.logs : [], digests),
    peaks: reduceChart(peaks, PICTURE_SPAN),
    regret: result.kind === 'learning' ? reduceChart(regretChart(peaks), PICTURE_SPAN) : null
  })
}
