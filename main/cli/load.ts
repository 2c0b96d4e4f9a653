import { readScenario } from '@core/formats/scenario-file'
import { findTarget } from '@core/replay/problems/avoided-names'
import { applyEdits } from '@core/replay/scenarios/edits'
import type { Command } from 'commander'
import { runAnalysis } from './support/analysis'
import { textOfFile } from './support/file-options'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readInputs } from './support/inputs'
import { withSession, type Session } from './support/session'
import { collect, count, ifGiven, share } from './support/values'

interface LoadOptions extends InputOptions {
  failures?: boolean
  drain?: string[]
  scenario?: string
  maxUtilisation?: number
  optimum: boolean
  name?: string
  top?: number
}

export function addLoadCommand(program: Command): void {
  const command = program
    .command('load')
    .description(
      'route the demands as the IGP does, and show the busiest links and the lowest peak that any routing could reach'
    )
    .option('--failures', 'rank every single link, node and SRLG failure by the peak it causes')
    .option(
      '--drain <name>',
      'find the hours in which this link, node or SRLG can be drained; repeat it for more at once',
      collect
    )
    .option('--scenario <file>', 'a YAML file of edits to apply first')
    .option('--max-utilisation <share>', 'a link above this is overloaded (default: 90%)', share)
    .option(
      '--no-optimum',
      'skip the search for the lowest possible peak, which takes most of the time'
    )
  addInputOptions(command)
    .option('--name <text>', 'a name for the analysis in the project')
    .option('--top <count>', 'print this many links and failures (default: 10)', count)
    .action((options: LoadOptions) =>
      withSession(options, 'create', (session) => load(session, options))
    )
}

async function load(session: Session, options: LoadOptions): Promise<void> {
  const inputs = await readInputs(session, options)
  const scenario = await ifGiven(options.scenario, (file) =>
    readScenario(textOfFile(options, 'scenario', file), inputs.topology, inputs.period)
  )
  const { topology } = applyEdits(inputs.topology, scenario?.edits ?? [])
  const drain = options.drain?.map((name) => findTarget(topology, name, 'drain'))
  const { failures, maxUtilisation, optimum } = options
  const analysis = { kind: 'load' as const, failures, maxUtilisation, optimum, drain }
  await runAnalysis(session, inputs, { analysis, scenario }, options)
}
