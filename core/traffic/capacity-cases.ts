import type { Demands } from '../model/demands'
import { windowOf } from '../replay/scenarios/edits'
import { replayCase, type CaseOutcome, type StudyCase } from '../replay/scenarios/studies'
import type { RunSetup, Environment } from '../replay/trials/environment'
import type { ReportProgress } from '../replay/trials/progress'
import type { RunBaselines } from '../replay/trials/replay-whole'
import type { Capacity } from '../replay/verdict/moves'
import { capacityOf, movesOneDemand } from './capacity'
import {
  loadBeside,
  loadDuring,
  routeStretches,
  stretchesOf,
  type LoadedStretch,
  type WindowLoad
} from './capacity-loads'

/** What the cases of a study share of the demands, so that it is routed once. */
export type StudyLoad =
  | { kind: 'failures'; demands: Demands; before: WindowLoad }
  | { kind: 'pairs' | 'settings'; today: LoadedStretch[] }

export interface CaseInput extends Pick<RunSetup, 'topology' | 'table'> {
  studyCase: StudyCase
  shared: RunBaselines | null
  load: StudyLoad | null
}

export function replayLoadedCase(
  { studyCase, shared, load, ...base }: CaseInput,
  reportProgress: ReportProgress
): CaseOutcome {
  if (load?.kind !== 'failures')
    return replayCase(base, studyCase, shared, reportProgress, {
      of: (environment) => capacityOf(environment, load?.today ?? null),
      together: load?.kind === 'pairs'
    })
  const edits = studyCase.scenario?.edits ?? []
  const setup = { ...load, topology: base.topology, period: base.table.period, edits }
  const of = (environment: Environment): Capacity =>
    capacityOf(
      environment,
      movesOneDemand(studyCase.request) ? routeStretches(stretchesOf(setup), reportProgress) : null
    )
  return {
    ...replayCase(base, studyCase, shared, reportProgress, { of, together: false }),
    load: loadBeside(load.before, loadDuring(setup, windowOf(edits), reportProgress))
  }
}
