import { defined } from '@core/model/checked'
import { PARAMS, type Params } from '@core/api'
import { InputError } from '@core/model/errors'
import type { Command } from 'commander'
import { addChangeCommands } from './export-change'
import { PLAN_FLAGS } from './export-flags'
import { addExport, deliver, type OutputFlags } from './export-output'
import {
  addReportOptions,
  planReportParams,
  runReportParams,
  type ReportFlags
} from './export-report'
import { addExportTopologyCommand } from './export-topology'
import { latestAnalysis, latestRun, loneAnalysis } from './stored'
import { flagOf } from './support/flags'
import { withSession, type Session } from './support/session'
import { count } from './support/values'

interface FileFlags extends OutputFlags, ReportFlags {
  run?: number
  analysis?: number
}

type RunFile = Params<'export.file'>['kind']
type AnalysisFile = Params<'analysis.export'>['kind']

const FILES: Record<RunFile | AnalysisFile, string> = {
  report: 'one HTML page, fit to attach to a change request',
  trials: 'every interval of every learner, or each matrix of an analysis, as CSV',
  weights: "the first learner's weights, as CSV",
  map: "today's routing and the advised change on the map, as SVG",
  'cost-chart': 'the cost of each interval, as SVG',
  'regret-chart': 'regret and its bound, as SVG',
  'frontier-chart': 'gain against the number of changes, as SVG',
  table: "an analysis's steps, failures, hours, links or scores, as CSV"
}

export function addExportCommand(program: Command): void {
  const parent = program
    .command('export')
    .description(
      'write device commands, a report, a table or a picture from a stored run or analysis'
    )
  addChangeCommands(parent)
  for (const [name, description] of Object.entries(FILES)) {
    const ofRun = PARAMS['export.file'].shape.kind.options.find((kind) => kind === name)
    const ofAnalysis = PARAMS['analysis.export'].shape.kind.options.find((kind) => kind === name)
    const command = addExport(parent, name, description).action((flags: FileFlags) =>
      withSession(flags, 'read', (session) => exportFile(session, { ofRun, ofAnalysis }, flags))
    )
    if (ofRun) command.option('--run <id>', 'the run (default: the latest)', count)
    if (ofAnalysis) {
      const unless = ofRun ? ', in a project without runs' : ''
      command.option('--analysis <id>', `the analysis (default: the latest${unless})`, count)
    }
    if (name === 'report') addReportOptions(command)
  }
  addExportTopologyCommand(parent)
}

const OF_ANY_EXPORT = ['project', 'analysis', 'out']

async function analysisText(
  session: Session,
  analysisId: number,
  kind: AnalysisFile,
  flags: FileFlags
): Promise<string> {
  const detail = await session.call('analysis.get', { analysisId })
  const taken = [...OF_ANY_EXPORT, ...(detail.analysis.kind === 'plan' ? PLAN_FLAGS : [])]
  const foreign = Object.keys(defined(flags)).find((key) => !taken.includes(key))
  if (foreign) {
    const owner = PLAN_FLAGS.includes(foreign) ? 'a run or a plan' : 'a run'
    throw new InputError(`${flagOf(foreign)} is for ${owner}, and cannot go with this analysis`)
  }
  if (!detail.result)
    throw new InputError(`analysis ${analysisId} is not finished; "hedgerow resume" finishes it`)
  const commands = kind === 'report' && (await planReportParams(session, detail, flags))
  return (await session.call('analysis.export', { analysisId, kind, ...commands })).text
}

async function exportFile(
  session: Session,
  { ofRun, ofAnalysis }: { ofRun?: RunFile; ofAnalysis?: AnalysisFile },
  flags: FileFlags
): Promise<void> {
  const unnamed = ofRun ? loneAnalysis : latestAnalysis
  const analysisId =
    flags.analysis ?? (ofAnalysis && flags.run === undefined ? await unnamed(session) : undefined)
  if (ofAnalysis && analysisId !== undefined) {
    const text = await analysisText(session, analysisId, ofAnalysis, flags)
    return deliver(flags, async (write) => write(text))
  }
  if (!ofRun)
    throw new InputError(
      'the project has no analysis yet; "hedgerow load" or "hedgerow plan" makes one'
    )
  const runId = flags.run ?? (await latestRun(session))
  const more = ofRun === 'report' && (await runReportParams(session, runId, flags))
  const params = { runId, kind: ofRun, ...more, inPieces: true }
  return deliver(flags, async (write) =>
    write((await session.call('export.file', params, write)).text)
  )
}
