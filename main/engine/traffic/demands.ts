import type { Demands } from '@core/model/demands'
import type { Call } from '../call'
import type { Workspace } from '../workspace'

/** The matrices of these stored files of a network. The last that were asked for stay in memory. */
export async function demandsOf(
  workspace: Workspace,
  networkId: number,
  files: number[],
  call: Call
): Promise<Demands> {
  throw new Error(`not built yet ${[workspace, networkId, files, call]}`)
}
