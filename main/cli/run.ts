import { InputError } from '@core/model/errors'
import type { RunResult } from '@core/model/results'
import type { Command } from 'commander'
import { runAnalysis } from './support/analysis'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readInputs } from './support/inputs'
import { addProblemOptions, learningAsked, type NetworkOptions } from './support/network-options'
import { print, printJson, tell, warn } from './support/output'
import { intentOf, requestOf } from './support/request-options'
import { resultText } from './support/result-text'
import { withSession, type Session } from './support/session'
import { writeInPieces } from './support/write-file'

interface RunOptions extends InputOptions, NetworkOptions {
  name?: string
  weights?: string
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description(
      "replay a log of link costs, and say whether to keep today's routing, pin another choice or keep adapting"
    )
  addInputOptions(addProblemOptions(command))
    .option('--name <text>', 'a name for the run in the project')
    .option('--weights <file>', "write the first learner's weights as CSV")
    .action((options: RunOptions) =>
      withSession(options, 'create', (session) => run(session, options))
    )
}

export function printResult(result: RunResult, notes: string[], json = false): void {
  const warnings = [...notes, ...result.warnings]
  warn(warnings)
  if (json) printJson({ ...result, warnings })
  else print(resultText(result))
}

async function run(session: Session, options: RunOptions): Promise<void> {
  const analysis = learningAsked(options)
  if (analysis) {
    await runAnalysis(session, await readInputs(session, options), { analysis }, options)
    return
  }
  const { name, weights, project } = options
  const inputs = await readInputs(session, { ...options, intent: intentOf(options) })
  if (!options.problem && inputs.demands && inputs.logs.length === 0)
    throw new InputError(
      'there are demands but no cost log; add a log with --costs, or route the demands with --problem network'
    )
  warn(inputs.mappingWarnings)
  const request = requestOf(options, inputs)
  const replay = async (writeWeights?: (text: string) => void): Promise<void> => {
    const where = await inputs.store({ request })
    const { id: runId } = await session.call('run.create', { ...where, request, name })
    const result = await session.call('run.replay', { runId })
    if (writeWeights)
      await session.call('export.file', { runId, kind: 'weights', inPieces: true }, writeWeights)
    printResult(result, [], options.json)
    if (project) tell(`Stored as run ${runId} in ${project}.`)
  }
  // Opening the weights file first finds a bad path before the work, not after it.
  const read = [project, options.topology, options.nodes, options.mapping, options.costs].flat()
  await (weights === undefined ? replay() : writeInPieces(weights, read, replay))
}
