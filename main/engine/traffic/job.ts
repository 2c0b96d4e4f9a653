import type { Scenario } from '@core/model/scenario'
import type { Analysis, AnalysisOf, AnalysisResult } from '@core/model/traffic'
import type { Traffic } from '@core/traffic/traffic'
import type { Call } from '../call'
import type { Workspace } from '../workspace'

/** One analysis that is being worked out. */
export interface Job<Kind extends Analysis['kind']> {
  workspace: Workspace
  call: Call
  networkId: number
  topologyVersion: number
  analysis: AnalysisOf<Kind>
  scenario: Scenario | null
  /** Under the scenario. */
  traffic: Traffic
  /** Without it. Null if there is none. */
  baseline: Traffic | null
}

export const LINE_LABELS = {
  static: "Today's routing",
  baseline: 'Without the scenario',
  drained: 'While drained',
  plan: 'The plan',
  bestFixed: 'Best fixed routing',
  clairvoyant: 'Optimum',
  previousOptimum: 'Optimum of the matrix before',
  'learner:0': 'Component Exponentiated Gradient'
}

export interface Outcome<Result extends AnalysisResult = AnalysisResult> {
  result: Result
  /** The peak of each matrix. NaN is a gap. */
  lines: Partial<Record<keyof typeof LINE_LABELS, Float64Array>>
  /** By matrix and arc, for a routing that cannot be made again from the result. */
  utilisation?: Float32Array[]
}
