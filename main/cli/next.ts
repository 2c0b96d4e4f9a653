import { PROBLEMS } from '@core/model/problems'
import { formatTime } from '@core/model/wording'
import type { Command } from 'commander'
import { finishedResult, latestRun, learnerOf } from './stored'
import { print, printJson, warn } from './support/output'
import { capacityText } from './support/result-text'
import { withSession, type Session } from './support/session'
import { count } from './support/values'

interface NextOptions {
  project: string
  run?: number
  learner?: string
  json?: boolean
}

export function addNextCommand(program: Command): void {
  program
    .command('next')
    .description('say what a learner would deploy after the newest reading')
    .requiredOption('--project <file>', 'the project')
    .option('--run <id>', 'the run (default: the latest)', count)
    .option('--learner <label>', 'the learner to ask (default: the best)')
    .option('--json', 'print JSON')
    .action((options: NextOptions) =>
      withSession(options, 'read', (session) => printNext(session, options))
    )
}

async function printNext(session: Session, options: NextOptions): Promise<void> {
  const runId = options.run ?? (await latestRun(session))
  const result = finishedResult(await session.call('run.get', { runId }))
  const next = await session.call('run.next', {
    runId,
    learner: learnerOf(result, options.learner)
  })
  warn(next.warnings)
  if (options.json) return printJson(next)
  if (!next.choice) return
  const { noun } = PROBLEMS[result.problem]
  print(
    `Next ${noun} of the learner ${next.learner}, from ${formatTime(next.time, result.period)}: ${next.choice.label}`,
    next.changed
      ? 'That is a change from the last interval.'
      : 'It is the same as in the last interval.',
    next.verdict.capacity.against === null && capacityText(next.verdict)
  )
}
