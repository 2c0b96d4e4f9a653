import { InputError } from '@core/model/errors'
import type { Period } from '@core/model/figures'
import type { Study, StudyRow } from '@core/model/study'
import { checkCosts } from '@core/replay/costs/largest'
import { checkLimits } from '@core/replay/limits/evaluators'
import { checkEditsFit } from '@core/replay/scenarios/edits'
import {
  casesOf,
  rankRows,
  sharedRequest,
  shownRow,
  whySuperseded,
  type CaseOutcome,
  type StudyCase
} from '@core/replay/scenarios/studies'
import type { RunBaselines } from '@core/replay/trials/replay-whole'
import { checkLearners } from '@core/replay/trials/request'
import { checkTopologySize } from '@core/replay/trials/size'
import type { LoadedStretch } from '@core/traffic/capacity-loads'
import type { Basis } from '../store/runs'
import { readCases, readStudy, saveCase, saveStudy } from '../store/studies'
import { progressReporter, type Call } from './call'
import { prepareRun } from './prepare-run'
import { basisOf, type Inputs } from './readings'
import { isBehind } from './records'
import { networkOfWork } from './topologies'
import { checkDemandsFit, demandsIn, studyLoad } from './traffic/capacity'
import type { Workspace } from './workspace'
import { WriteBatch } from './write-queue'

/** Refuses a study that cannot be made of these inputs. Stores nothing. */
export async function prepareStudy(
  workspace: Workspace,
  inputs: Inputs,
  { study, basis }: { study: Study; basis: Basis },
  call: Call
): Promise<{ cases: StudyCase[]; prepared: Awaited<ReturnType<typeof prepareRun>> | null }> {
  const table = await workspace.table(inputs, basis, call)
  const cases = casesOf(study, inputs.topology, table.period.clock)
  if (cases.length === 0) throw new InputError('there are no cases to compare')
  checkLearners(cases[0].request)
  checkTopologySize(inputs.topology, cases[0].request)
  checkCosts(inputs.topology, table, cases[0].request)
  checkLimits(cases[0].request, table)
  checkEditsFit(cases[0].scenario?.edits ?? [], table)
  const setup = { topology: inputs.topology, table, ...cases[0] }
  checkDemandsFit(setup, await demandsIn(workspace, inputs, call))
  const request = sharedRequest(study)
  const prepared =
    request && (await prepareRun(workspace, inputs, { request, scenario: null, basis }, call))
  return { cases, prepared }
}

export function rankedRows({ db }: Workspace, id: number): StudyRow[] {
  return rankRows(readStudy(db, id).study.kind, [...readCases(db, id).values()]).map(shownRow)
}

/** Checks a survey's changes together, and stores every row as that leaves it. */
async function endSurvey(
  { db, pool, writes }: Workspace,
  { id, outcomes }: { id: number; outcomes: Map<number, CaseOutcome> },
  load: { today: LoadedStretch; period: Period },
  call: Call
): Promise<void> {
  const inOrder = [...outcomes].sort(([one], [other]) => one - other)
  const positions = new Map(inOrder.map(([position, row]) => [row, position]))
  const ranked = rankRows('pairs', [...positions.keys()])
  const rows = await pool.run(
    'together',
    { ...load, ranked },
    { signal: call.signal, onProgress: progressReporter(call, 'Checking the changes together') }
  )
  await writes.commit(call.signal, () =>
    rows.forEach((row, i) => saveCase(db, id, positions.get(ranked[i]) as number, row))
  )
}

/** Replays the cases that are not yet stored, on every thread. */
export async function replayStudy(workspace: Workspace, id: number, call: Call): Promise<void> {
  const { db, pool } = workspace
  const { signal } = call
  const stored = readStudy(db, id)
  const network = networkOfWork(workspace, stored)
  const basis = basisOf(network, stored.basis)
  const { cases, prepared } = await prepareStudy(workspace, network, { ...stored, basis }, call)
  const table = await workspace.table(network, basis, call)
  const superseded = whySuperseded(stored.study, table.period, rankedRows(workspace, id))
  if (superseded || isBehind(stored.basis, basis))
    await workspace.writes.commit(signal, () => saveStudy(db, { ...readStudy(db, id), basis }))

  let shared: RunBaselines | null = null
  if (prepared) {
    const { environment, overview } = prepared
    const input = { setup: environment.setup, overview }
    const { track, candidates } = await pool.run('baselines', input, { signal })
    shared = { overview, baselines: track, candidates }
  }
  const finished = readCases(db, id)
  if (finished.size === cases.length) return
  const setup = { topology: network.topology, table, request: cases[0].request, scenario: null }
  const demands = await demandsIn(workspace, network, call)
  const load = await studyLoad(workspace, stored.study, { setup, demands }, call)
  // With demands, each failure moves load of its own.
  const groups =
    stored.study.kind === 'failures' && !load
      ? await pool.run('equivalentFailures', { setup, cases }, { signal })
      : cases.map((_, position) => [position])
  const open = groups
    .map((group) => group.filter((position) => !finished.has(position)))
    .filter((group) => group.length > 0)
    .values()
  const reportProgress = progressReporter(call, 'Replaying the cases')
  const batch = new WriteBatch(workspace.writes, signal)

  const takeCases = async (): Promise<void> => {
    for (const group of open) {
      const input = { topology: network.topology, table, studyCase: cases[group[0]], shared, load }
      const outcome = await pool.run('studyCase', input, { signal })
      for (const position of group) {
        const row = { ...outcome, name: undefined, ...cases[position] }
        finished.set(position, row)
        // The last case makes the study done, which a survey is not before its joint check.
        if (finished.size < cases.length || load?.kind !== 'pairs')
          batch.add(1, () => saveCase(db, id, position, row))
      }
      reportProgress(finished.size / cases.length)
    }
  }
  await Promise.all(Array.from({ length: pool.size }, takeCases))
  await batch.commit()
  if (load?.kind !== 'pairs') return
  const today = { today: load.today[0], period: table.period }
  await endSurvey(workspace, { id, outcomes: finished }, today, call)
}
