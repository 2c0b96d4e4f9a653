import type { CheckedParams, TextFile } from '@core/api'
import type { Call } from '../call'
import type { Workspace } from '../workspace'

export async function analysisFile(
  workspace: Workspace,
  { analysisId, kind }: CheckedParams<'analysis.export'>,
  call: Call
): Promise<TextFile> {
  throw new Error(`not built yet ${[workspace, analysisId, kind, call]}`)
}
