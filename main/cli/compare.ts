import { InputError } from '@core/model/errors'
import { describeBaseline } from '@core/replay/scenarios/comparison-text'
import type { Command } from 'commander'
import { finishedResult, latestRun, olderWarnings, ownBaseline } from './stored'
import { print, printJson, warn } from './support/output'
import { comparisonText } from './support/result-text'
import { withSession, type Session } from './support/session'
import { count } from './support/values'

interface CompareOptions {
  project: string
  run?: number
  baseline?: number
  json?: boolean
}

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description('compare two stored runs of the same question')
    .requiredOption('--project <file>', 'the project')
    .option('--run <id>', 'the run (default: the latest)', count)
    .option('--baseline <id>', "the other run (default: a scenario's own baseline)", count)
    .option('--json', 'print JSON')
    .action((options: CompareOptions) =>
      withSession(options, 'read', (session) => compare(session, options))
    )
}

async function compare(session: Session, options: CompareOptions): Promise<void> {
  const runId = options.run ?? (await latestRun(session))
  const run = await session.call('run.get', { runId })
  const { period } = finishedResult(run)
  const baseline = options.baseline ?? (await ownBaseline(session, runId))
  if (baseline === undefined)
    throw new InputError(`run ${runId} has no baseline of its own; name another run (--baseline)`)
  const comparison = await session.call('run.compare', { baseline, other: runId })
  warn(olderWarnings(run))
  if (options.json) printJson(comparison)
  else
    print(
      `This is run ${runId}, "${run.name}".\n${describeBaseline(comparison)}`,
      comparisonText(comparison, period)
    )
}
