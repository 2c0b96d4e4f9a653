import type { Scenario } from '@core/model/scenario'
import type { AnalysisResult, analysisSchema } from '@core/model/traffic'
import type { z } from 'zod'
import type { Inputs } from './inputs'
import { learningText } from './learning-text'
import { loadText } from './load-text'
import { print, printJson, tell, warn } from './output'
import { planText } from './plan-text'
import type { Session } from './session'

interface Printing {
  json?: boolean
  /** The most rows of a ranking to print. */
  top?: number
}

export function printAnalysis(
  result: AnalysisResult,
  notes: string[],
  { json, top }: Printing
): void {
  const warnings = [...new Set([...notes, ...result.warnings])]
  warn(warnings)
  if (json) printJson({ ...result, warnings })
  else if (result.kind === 'load') print(loadText(result, top))
  else print(result.kind === 'plan' ? planText(result, top) : learningText(result))
}

/** Stores the inputs, works the analysis out and prints it. */
export async function runAnalysis(
  session: Session,
  inputs: Inputs,
  asked: { analysis: z.input<typeof analysisSchema>; scenario?: Scenario },
  options: Printing & { name?: string; project?: string }
): Promise<void> {
  const { networkId } = await inputs.store()
  const { id } = await session.call('analysis.create', { networkId, ...asked, name: options.name })
  printAnalysis(await session.call('analysis.replay', { analysisId: id }), inputs.warnings, options)
  if (options.project) tell(`Stored as analysis ${id} in ${options.project}.`)
}
