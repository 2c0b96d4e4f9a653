import { cablesOf } from '../../graph/cables'
import { InputError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import { cableLabel } from '../../model/link-labels'
import type { Target } from '../../model/scenario'
import type { StudyRow } from '../../model/study'
import { linkOf, type Topology } from '../../model/topology'
import { formatNumber } from '../../model/wording'
import { srlgsOf } from './edits'

export function refuseTooMany(count: number, remedy: string): void {
  if (count > LIMITS.studyCases)
    throw new InputError(
      `${formatNumber(count)} cases are more than the limit of ${formatNumber(LIMITS.studyCases)}; ${remedy}`
    )
}

export function checkFailureCount(topology: Topology): void {
  const count = cablesOf(topology).length + topology.nodes.length + srlgsOf(topology).length
  refuseTooMany(count, 'try single failures as scenarios')
}

/** Every link, node and SRLG. A cut cable takes both directions, even where the topology lists each as a link. */
export function singleFailures(
  topology: Topology
): (Pick<StudyRow, 'label' | 'name'> & { targets: Target[] })[] {
  checkFailureCount(topology)
  const { links, nodes } = topology
  const failures: { kind: Target['kind']; ids: string[]; name?: string }[] = [
    ...cablesOf(topology).map((arcs) => ({
      kind: 'link' as const,
      ids: [...new Set(arcs.map((arc) => links[linkOf(arc)].id))],
      name: `link ${cableLabel(topology, arcs)}`
    })),
    ...nodes.map(({ id }) => ({ kind: 'node' as const, ids: [id] })),
    ...srlgsOf(topology).map((id) => ({ kind: 'srlg' as const, ids: [id] }))
  ]
  return failures.map(({ kind, ids, name }) => ({
    label: `${kind === 'srlg' ? 'SRLG' : kind} ${ids.join(' and ')}`,
    name,
    targets: ids.map((id) => ({ kind, id }))
  }))
}
