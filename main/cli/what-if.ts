import { readScenario } from '@core/formats/scenario-file'
import type { Period } from '@core/model/figures'
import { labelledEdits } from '@core/model/link-labels'
import type { Scenario } from '@core/model/scenario'
import type { Analysis, LearningResult } from '@core/model/traffic'
import { describeEdit } from '@core/model/wording'
import type { Command } from 'commander'
import { runAnalysis } from './support/analysis'
import { textOfFile } from './support/file-options'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readInputs, type Inputs } from './support/inputs'
import { learningComparisonText, learningText } from './support/learning-text'
import { addProblemOptions, learningAsked } from './support/network-options'
import { print, printJson, tell, warn } from './support/output'
import { intentOf, isAboutLoad, requestOf, type RequestOptions } from './support/request-options'
import { comparisonText, resultText } from './support/result-text'
import { withSession, type Session } from './support/session'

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

function scenarioText(
  { topology }: Inputs,
  { name, edits }: Scenario,
  period: Pick<Period, 'clock' | 'timeZone'>
): string {
  const lines = labelledEdits(topology, edits).map((edit) => `  ${describeEdit(edit, period)}`)
  return [name, ...lines].join('\n')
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
  else
    print(
      scenarioText(inputs, scenario, result.period),
      comparisonText(comparison, result.period),
      resultText(result)
    )
  if (options.project)
    tell(
      `Stored as run ${edited.id}, with its baseline as run ${unedited.id}, in ${options.project}.`
    )
}

/** `what-if --problem network`: learns the whole network with and without the scenario. */
async function whatIfLearning(
  session: Session,
  analysis: Analysis,
  options: InputOptions & { scenario: string }
): Promise<void> {
  const source = textOfFile(options, 'scenario', options.scenario)
  const inputs = await readInputs(session, options)
  const scenario = await readScenario(source, inputs.topology, inputs.period)
  const { networkId } = await inputs.store()
  const edited = await session.call('analysis.create', { networkId, analysis, scenario })
  const unedited = await session.call('analysis.create', { networkId, analysis })
  const replay = async ({ id }: { id: number }): Promise<LearningResult> =>
    (await session.call('analysis.replay', { analysisId: id })) as LearningResult
  const [result, baseline] = [await replay(edited), await replay(unedited)]

  const warnings = [...new Set([...inputs.warnings, ...result.warnings])]
  warn(warnings)
  if (options.json) printJson({ scenario, baseline, result, warnings })
  else
    print(
      scenarioText(inputs, scenario, result.period),
      learningComparisonText(baseline, result),
      learningText(result)
    )
  if (options.project)
    tell(
      `Stored as analysis ${edited.id}, with its baseline as analysis ${unedited.id}, in ${options.project}.`
    )
}
