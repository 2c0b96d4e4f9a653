import { readScenario } from '@core/formats/scenario-file'
import type { AnalysisOf } from '@core/model/traffic'
import type { Command } from 'commander'
import { runAnalysis } from './support/analysis'
import { textOfFile } from './support/file-options'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readInputs } from './support/inputs'
import { withSession, type Session } from './support/session'
import { count, ifGiven, oneOf, share } from './support/values'

interface PlanOptions extends InputOptions, Pick<AnalysisOf<'plan'>, 'by' | 'changes'> {
  scenario?: string
  maxUtilisation?: number
  name?: string
  top?: number
}

export function addPlanCommand(program: Command): void {
  const kinds = ['policies', 'metrics']
  const command = program
    .command('plan')
    .description(
      'find a few changes that relieve the busiest link, and check the order in which to make them'
    )
    .addOption(
      oneOf(
        '--by <kind>',
        'whether to add segment-routing policies or change IGP metrics',
        kinds
      ).default('policies')
    )
    .option('--changes <count>', 'the most changes to make', count, 5)
    .option('--scenario <file>', 'edits to plan for, in YAML, such as growth or a link down')
    .option('--max-utilisation <share>', 'a link above this is overloaded (default: 90%)', share)
  addInputOptions(command)
    .option('--name <text>', 'a name for the analysis in the project')
    .option('--top <count>', 'print this many steps and longer routes (default: 100 and 10)', count)
    .action((options: PlanOptions) =>
      withSession(options, 'create', (session) => plan(session, options))
    )
}

async function plan(session: Session, options: PlanOptions): Promise<void> {
  const inputs = await readInputs(session, options)
  const scenario = await ifGiven(options.scenario, (file) =>
    readScenario(textOfFile(options, 'scenario', file), inputs.topology, inputs.period)
  )
  const { by, changes, maxUtilisation } = options
  const analysis = { kind: 'plan' as const, by, changes, maxUtilisation }
  await runAnalysis(session, inputs, { analysis, scenario }, options)
}
