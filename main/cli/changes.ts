import { InputError } from '@core/model/errors'
import type { ChangeExplanation } from '@core/model/results'
import { formatCount, formatTime } from '@core/model/wording'
import { choiceName } from '@core/replay/analysis/choice-names'
import type { Command } from 'commander'
import { finishedResult, latestRun, learnerOf, olderWarnings } from './stored'
import { print, printJson, warn } from './support/output'
import { withSession, type Session } from './support/session'
import { count } from './support/values'

interface ChangesOptions {
  project: string
  run?: number
  learner?: string
  last: number
  json?: boolean
}

/** Characters for a choice, which has a line to itself. */
const ROOM = 120

export function addChangesCommand(program: Command): void {
  program
    .command('changes')
    .description("list a learner's changes in a stored run, each with its cause")
    .requiredOption('--project <file>', 'the project')
    .option('--run <id>', 'the run (default: the latest)', count)
    .option('--learner <label>', 'the learner whose changes to list (default: the best)')
    .option('--last <count>', 'list only this many of the latest changes', count, 50)
    .option('--json', 'print JSON')
    .action((options: ChangesOptions) =>
      withSession(options, 'read', (session) => listChanges(session, options))
    )
}

async function listChanges(session: Session, options: ChangesOptions): Promise<void> {
  const runId = options.run ?? (await latestRun(session))
  const run = await session.call('run.get', { runId })
  const result = finishedResult(run)
  if (result.draws === 'none')
    throw new InputError(`run ${runId} has no changes to list; run it again with --draws all`)
  const learner = learnerOf(result, options.learner)
  const { label } = result.learners[learner]
  const trials = await session.call('run.changes', { runId, learner })
  const changes: ChangeExplanation[] = []
  for (const trial of trials.slice(-options.last)) {
    const change = await session.call('run.explain', { runId, learner, trial })
    if (change) changes.push(change)
  }
  warn(olderWarnings(run))
  if (options.json) return printJson({ learner: label, total: trials.length, changes })
  const naming = { topology: run.topology, problem: result.problem, today: result.static.choice }
  const rest = changes.length < trials.length ? `; --last ${trials.length} lists them all` : ''
  const entries = changes.map(
    ({ time, forced, after, summary }) =>
      `${formatTime(time, result.period)}${forced ? ' (forced)' : ''}: ${choiceName(naming, after, ROOM)}\n  ${summary}`
  )
  print(`${label} made ${formatCount(trials.length, 'change')}${rest}.`, entries.join('\n'))
}
