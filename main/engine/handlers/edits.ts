import { isDeepStrictEqual } from 'node:util'
import { checked } from '@core/model/checked'
import { InputError } from '@core/model/errors'
import { scenarioSchema } from '@core/model/scenario'
import { applyEdits } from '@core/replay/scenarios/edits'
import { nameAfterChange } from '@core/replay/scenarios/names'
import { faultOfEdits } from '@core/update/scenarios'
import { listScenarios, saveScenario } from '../../store/networks'
import { found } from '../../store/rows'
import type { Handlers } from './handlers'

export const editHandlers: Handlers<'edits'> = {
  'edits.splice'({ networkId, scenarioId, at, remove, add }, workspace) {
    const { topology } = workspace.network(networkId)
    const stored = listScenarios(workspace.db, networkId).find(({ id }) => id === scenarioId)
    const before = found(stored, 'scenario', scenarioId)
    const edits = [...before.edits]
    let place = at ?? edits.length
    if (remove && !isDeepStrictEqual(edits[place], remove))
      place = edits.findIndex((edit) => isDeepStrictEqual(edit, remove))
    if (place < 0)
      throw new InputError('this edit has meanwhile been changed or removed in another window')
    edits.splice(place, remove ? 1 : 0, ...add)
    // An update can break several edits, which are then repaired one at a time.
    const broken = faultOfEdits(topology, before.edits) !== undefined
    const newLinks = edits.filter(
      (edit) => edit.action === 'add-link' && !faultOfEdits(topology, [edit])
    )
    if (add.length > 0) applyEdits(topology, broken ? [...new Set([...newLinks, ...add])] : edits)
    // Only the loss of a new link can make the edits that stay fail.
    else if (!broken && faultOfEdits(topology, edits))
      throw new InputError('another edit uses the link that this one adds; remove that edit first')
    const after = checked(scenarioSchema, { name: nameAfterChange(topology, before, edits), edits })
    saveScenario(workspace.db, networkId, after, scenarioId)
    workspace.changed()
    return null
  }
}
