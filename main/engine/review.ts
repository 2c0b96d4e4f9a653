import type { CheckedParams, DraftReview } from '@core/api'
import { checkLinks } from '@core/formats/costs/mapping-file'
import { mappingWarnings } from '@core/formats/costs/match'
import type { Mapping } from '@core/model/log'
import type { Measure } from '@core/model/measures'
import { assessQuality } from '@core/replay/costs/quality'
import type { Call } from './call'
import { prepareRun } from './prepare-run'
import { basisOf, matchesOf, minimising, type Inputs } from './readings'
import { prepareStudy } from './study-replay'
import type { Workspace } from './workspace'

// What is done with inputs before they are stored.

export async function reviewInputs(
  workspace: Workspace,
  inputs: Inputs,
  call: Call,
  measure?: Measure
): Promise<DraftReview> {
  const matches = matchesOf(inputs)
  const warnings = mappingWarnings(inputs.mapping, matches)
  if (matches.every(({ arc }) => arc < 0)) return { matches, quality: null, warnings }
  const table = await workspace.table(inputs, minimising(basisOf(inputs), { measure }), call)
  return { matches, quality: assessQuality(inputs.topology, table, matches), warnings }
}

/** What a stored mapping says already is let through, so that an old mistake blocks nothing. */
export function checkMapping({ topology, mapping }: Inputs, stored?: Mapping): void {
  const added = Object.entries(mapping.links).filter(
    ([series, link]) => stored?.links[series] !== link
  )
  checkLinks(topology, added)
}

/** Refuses logs that cannot be read as asked, and a run or study that cannot be made of them. */
export async function checkInputs(
  workspace: Workspace,
  inputs: Inputs,
  { request, scenario, study }: CheckedParams<'import.commit'>['check'] = {},
  call: Call
): Promise<void> {
  const basis = minimising(basisOf(inputs), request ?? study?.request ?? {})
  if (inputs.logs.length > 0) await workspace.table(inputs, basis, call)
  if (request)
    await prepareRun(workspace, inputs, { request, scenario: scenario ?? null, basis }, call)
  if (study) await prepareStudy(workspace, inputs, { study, basis }, call)
}
