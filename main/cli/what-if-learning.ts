import { readScenario } from '@core/formats/scenario-file'
import { labelledEdits } from '@core/model/link-labels'
import type { Analysis, LearningResult } from '@core/model/traffic'
import { describeEdit } from '@core/model/wording'
import { textOfFile } from './support/file-options'
import type { InputOptions } from './support/input-options'
import { readInputs } from './support/inputs'
import { learningComparisonText, learningText } from './support/learning-text'
import { print, printJson, tell, warn } from './support/output'
import type { Session } from './support/session'

/** `what-if --problem network`: learns the whole network with and without the scenario. */
export async function whatIfLearning(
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
  const edits = labelledEdits(inputs.topology, scenario.edits).map(
    (edit) => `  ${describeEdit(edit, result.period)}`
  )
  if (options.json) printJson({ scenario, baseline, result, warnings })
  else
    print(
      [scenario.name, ...edits].join('\n'),
      learningComparisonText(baseline, result),
      learningText(result)
    )
  if (options.project)
    tell(
      `Stored as analysis ${edited.id}, with its baseline as analysis ${unedited.id}, in ${options.project}.`
    )
}
