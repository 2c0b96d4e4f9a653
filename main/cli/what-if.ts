import { readScenario } from '@core/formats/scenario-file'
import { labelledEdits } from '@core/model/link-labels'
import { describeEdit } from '@core/model/wording'
import type { Command } from 'commander'
import { runAnalysis } from './support/analysis'
import { textOfFile } from './support/file-options'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readInputs } from './support/inputs'
import { addProblemOptions, learningAsked } from './support/network-options'
import { print, printJson, tell, warn } from './support/output'
import { intentOf, isAboutLoad, requestOf, type RequestOptions } from './support/request-options'
import { comparisonText, resultText } from './support/result-text'
import { withSession, type Session } from './support/session'
import { whatIfLearning } from './what-if-learning'

interface WhatIfOptions extends InputOptions, RequestOptions {
  scenario: string
}

export function addWhatIfCommand(program: Command): void {
  const command = program
    .command('what-if')
    .description('compare the network with and without a scenario, such as a failure or a new link')
    .requiredOption(
      '--scenario <file>',
      'a YAML file of edits, such as failures, drains and new metrics'
    )
  addInputOptions(addProblemOptions(command)).action((options: WhatIfOptions) =>
    withSession(options, 'create', (session) => {
      const analysis = learningAsked(options)
      return analysis ? whatIfLearning(session, analysis, options) : whatIf(session, options)
    })
  )
}

async function whatIf(session: Session, options: WhatIfOptions): Promise<void> {
  const source = textOfFile(options, 'scenario', options.scenario)
  const inputs = await readInputs(session, { ...options, intent: intentOf(options) })
  warn(inputs.mappingWarnings)
  const request = isAboutLoad(options, inputs) ? null : requestOf(options, inputs)
  const scenario = await readScenario(source, inputs.topology, inputs.period)
  if (!request) {
    const analysis = { kind: 'load' as const, maxUtilisation: options.maxUtilisation }
    await runAnalysis(session, inputs, { analysis, scenario }, options)
    return
  }
  const where = await inputs.store({ request, scenario })
  const { networkId } = where
  const unedited = await session.call('run.create', { ...where, request })
  const edited = await session.call('run.create', { ...where, request, scenario })
  const { scenarios } = await session.call('network.get', { networkId })
  const saved = scenarios.some(
    ({ name, edits }) => JSON.stringify({ name, edits }) === JSON.stringify(scenario)
  )
  if (!saved) await session.call('scenario.save', { networkId, scenario })

  const baseline = await session.call('run.replay', { runId: unedited.id })
  const result = await session.call('run.replay', { runId: edited.id })
  const comparison = await session.call('run.compare', { baseline: unedited.id, other: edited.id })
  const { warnings } = result
  warn(warnings)
  if (options.json) printJson({ scenario, comparison, baseline, result, warnings })
  else {
    const edits = labelledEdits(inputs.topology, scenario.edits).map(
      (edit) => `  ${describeEdit(edit, result.period)}`
    )
    print(
      [scenario.name, ...edits].join('\n'),
      comparisonText(comparison, result.period),
      resultText(result)
    )
  }
  if (options.project)
    tell(
      `Stored as run ${edited.id}, with its baseline as run ${unedited.id}, in ${options.project}.`
    )
}
