import { InputError } from '@core/model/errors'
import type { Study, StudyRow } from '@core/model/study'
import { checkCosts } from '@core/replay/costs/largest'
import { checkLimits } from '@core/replay/limits/gauges'
import { checkEditsFit } from '@core/replay/scenarios/fit'
import {
  casesOf,
  rankRows,
  sharedRequest,
  whySuperseded,
  type StudyCase
} from '@core/replay/scenarios/studies'
import type { Groundwork } from '@core/replay/trials/replay-whole'
import { checkLearners } from '@core/replay/trials/request'
import { checkTopologySize } from '@core/replay/trials/size'
import type { Basis } from '../store/runs'
import { readCases, readStudy, saveCase, saveStudy } from '../store/studies'
import { tickOf, type Call } from './call'
import { basisOf, type Inputs } from './readings'
import { poseRun } from './pose-run'
import { isBehind } from './records'
import type { Workspace } from './workspace'
import { WriteBatch } from './write-queue'

/** Refuses a study that cannot be made of these inputs. Stores nothing. */
export async function poseStudy(
  workspace: Workspace,
  inputs: Inputs,
  { study, basis }: { study: Study; basis: Basis },
  call: Call
): Promise<{ cases: StudyCase[]; posed: Awaited<ReturnType<typeof poseRun>> | null }> {
  const table = await workspace.table(inputs, basis, call)
  const cases = casesOf(study, inputs.topology, table.period.clock)
  if (cases.length === 0) throw new InputError('there are no cases to compare')
  checkLearners(cases[0].request)
  checkTopologySize(inputs.topology, cases[0].request)
  checkCosts(inputs.topology, table, cases[0].request)
  checkLimits(cases[0].request, table)
  checkEditsFit(cases[0].scenario?.edits ?? [], table)
  const request = sharedRequest(study)
  const posed =
    request && (await poseRun(workspace, inputs, { request, scenario: null, basis }, call))
  return { cases, posed }
}

export function rankedRows({ db }: Workspace, id: number): StudyRow[] {
  return rankRows(readStudy(db, id).study.kind, [...readCases(db, id).values()])
}

/** Replays the cases that are not yet stored, on every thread. */
export async function replayStudy(workspace: Workspace, id: number, call: Call): Promise<void> {
  const { db, pool } = workspace
  const { signal } = call
  const stored = readStudy(db, id)
  const network = workspace.network(stored.networkId)
  const basis = basisOf(network, stored.basis)
  const { cases, posed } = await poseStudy(workspace, network, { ...stored, basis }, call)
  const table = await workspace.table(network, basis, call)
  const superseded = whySuperseded(stored.study, table.period, rankedRows(workspace, id))
  if (superseded || isBehind(stored.basis, basis))
    await workspace.writes.commit(signal, () => saveStudy(db, { ...readStudy(db, id), basis }))

  let shared: Groundwork | null = null
  if (posed) {
    const { stage, overview } = posed
    const input = { setting: stage.setting, overview }
    const { track, candidates } = await pool.run('baselines', input, { signal })
    shared = { overview, baselines: track, candidates }
  }
  const finished = new Set(readCases(db, id).keys())
  const open = [...cases.entries()].filter(([position]) => !finished.has(position)).values()
  const tick = tickOf(call, 'Replaying the cases')
  const batch = new WriteBatch(workspace.writes, signal)

  const takeCases = async (): Promise<void> => {
    for (const [position, studyCase] of open) {
      const input = { topology: network.topology, table, studyCase, shared }
      const row = await pool.run('studyCase', input, { signal })
      batch.add(1, () => saveCase(db, id, position, row))
      tick(finished.add(position).size / cases.length)
    }
  }
  await Promise.all(Array.from({ length: pool.size }, takeCases))
  await batch.commit()
}
