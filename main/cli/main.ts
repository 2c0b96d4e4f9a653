import { CancelledError, InputError } from '@core/model/errors'
import { markOf } from '@core/model/remedies'
import { Command, CommanderError } from 'commander'
import { version } from '../../package.json'
import { addChangesCommand } from './changes'
import { addCompareCommand } from './compare'
import { addCopyCommand } from './copy'
import { addExportCommand } from './export'
import { addGenerateCommand } from './generate'
import { addImportCommand } from './import'
import { addInspectCommand } from './inspect'
import { addLoadCommand } from './load'
import { addNextCommand } from './next'
import { addPlanCommand } from './plan'
import { addRemoveCommands } from './remove'
import { addRoutesCommand } from './routes'
import { addRunCommand } from './run'
import { addServeCommand } from './serve'
import { addStoredCommands } from './stored'
import { explainOutputError, tell } from './support/output'
import { addSweepCommands } from './sweep'
import { addWatchCommand } from './watch'
import { addWhatIfCommand } from './what-if'

const EXIT = { success: 0, fault: 1, badInput: 2, cancelled: 130 }

function exitStatusOf(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode ? EXIT.badInput : EXIT.success
  if (error instanceof CancelledError) {
    tell('Cancelled. If you gave --project, "hedgerow resume" continues from here.')
    return EXIT.cancelled
  }
  if (error instanceof InputError) {
    tell(`error: ${error.message}${markOf(error.remedies)}`)
    return EXIT.badInput
  }
  console.error('Hedgerow has a fault. Please report it with this text:\n', error)
  return EXIT.fault
}

/** The first failure is the one that is told, and that gives the exit status. */
function fail(error: unknown): void {
  process.exitCode ||= exitStatusOf(error)
}

const program = new Command('hedgerow')
  .description(
    'Find out from your own measurements whether a routing change would help, what a failure would do, and how to relieve a busy link.\n\nTo try it: hedgerow run --sample backbone'
  )
  .version(version)
  .exitOverride()

for (const addCommand of [
  addRunCommand,
  addInspectCommand,
  addRoutesCommand,
  addWhatIfCommand,
  addCompareCommand,
  addChangesCommand,
  addNextCommand,
  addSweepCommands,
  addLoadCommand,
  addPlanCommand,
  addExportCommand,
  addImportCommand,
  addWatchCommand,
  addStoredCommands,
  addRemoveCommands,
  addCopyCommand,
  addGenerateCommand,
  addServeCommand
])
  addCommand(program)

// A reader such as `head` may close the pipe once it has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(explainOutputError(error))
})
// Where messages cannot be written either, the exit status must still be true.
process.stderr.on('error', () => {})

program.parseAsync().catch(fail)
