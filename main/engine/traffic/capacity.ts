import { InputError } from '@core/model/errors'
import type { LoadBeside } from '@core/model/results'
import type { Study } from '@core/model/study'
import type { Span } from '@core/model/verdict'
import { describeEdit } from '@core/model/wording'
import { windowOf } from '@core/replay/scenarios/edits'
import type { RunSetup } from '@core/replay/trials/environment'
import { movesOneDemand } from '@core/traffic/capacity'
import type { StudyLoad } from '@core/traffic/capacity-cases'
import {
  checkLoadSize,
  loadBeside,
  stretchesOf,
  type LoadedStretch,
  type LoadSetup,
  type WindowLoad
} from '@core/traffic/capacity-loads'
import type { Demands } from '@core/model/demands'
import { progressReporter, type Call } from '../call'
import type { Inputs } from '../readings'
import type { Workspace } from '../workspace'
import { demandsOf } from './demands'

// The demands, as runs and studies of a cost log use them.

const ROUTING = 'Routing the demands'

/** Null for a network or draft that has none. */
export async function demandsIn(
  workspace: Workspace,
  {
    demands,
    storedDemands: stored,
    topologyVersion
  }: Pick<Inputs, 'demands' | 'storedDemands' | 'topologyVersion'>,
  call: Call
): Promise<Demands | null> {
  if (demands?.matrices) return demands.matrices
  return stored?.files.length ? demandsOf(workspace, { ...stored, topologyVersion }, call) : null
}

const loadSetup = ({ topology, table, scenario }: RunSetup, demands: Demands): LoadSetup => ({
  ...{ topology, demands },
  ...{ period: table.period, edits: scenario?.edits ?? [] }
})

/** Refuses a run whose edits do not fit the demands, or whose load is too much to hold. */
export function checkDemandsFit(setup: RunSetup, demands: Demands | null): void {
  const scaling = setup.scenario?.edits.find(({ action }) => action === 'scale-demands')
  if (scaling && !demands)
    throw new InputError(
      `"${describeEdit(scaling, setup.table.period)}" would have no effect, because the network has no demands; import them first`
    )
  if (!demands) return
  const stretches = stretchesOf(loadSetup(setup, demands))
  if (movesOneDemand(setup.request)) checkLoadSize(stretches)
}

/** Null where the run's verdict has no use for it. */
export async function todaysLoad(
  { pool }: Workspace,
  setup: RunSetup,
  demands: Demands | null,
  call: Call
): Promise<LoadedStretch[] | null> {
  if (!demands || !movesOneDemand(setup.request)) return null
  const options = { signal: call.signal, onProgress: progressReporter(call, ROUTING) }
  return pool.run('todaysLoad', loadSetup(setup, demands), options)
}

function windowLoad(
  { pool }: Workspace,
  setup: LoadSetup,
  window: Span,
  call: Call
): Promise<WindowLoad> {
  const options = { signal: call.signal, onProgress: progressReporter(call, ROUTING), urgent: true }
  return pool.run('windowLoad', { setup, window }, options)
}

/** `setting` is that of a case, without its edits. */
export async function studyLoad(
  workspace: Workspace,
  study: Study,
  { setup, demands }: { setup: RunSetup; demands: Demands | null },
  call: Call
): Promise<StudyLoad | null> {
  if (demands && study.kind === 'failures') {
    const { kind, from = -Infinity, until = Infinity } = study
    const before = await windowLoad(workspace, loadSetup(setup, demands), { from, until }, call)
    return { kind, demands, before }
  }
  const today = await todaysLoad(workspace, setup, demands, call)
  return today && { kind: study.kind === 'pairs' ? 'pairs' : 'settings', today }
}

/** The load in the window of the second run's edits, under each run's own. */
export async function comparedLoad(
  workspace: Workspace,
  [baseline, other]: RunSetup[],
  demands: Demands,
  call: Call
): Promise<LoadBeside> {
  const window = windowOf(other.scenario?.edits ?? [])
  const [before, after] = await Promise.all(
    [baseline, other].map((one) => windowLoad(workspace, loadSetup(one, demands), window, call))
  )
  return loadBeside(before, after)
}
