import { whySuperseded, windowOfStudy } from '@core/replay/scenarios/studies'
import { readStudy, saveStudy } from '../../store/studies'
import { basisOf, minimising } from '../readings'
import { studyRecord } from '../records'
import { prepareStudy, rankedRows, replayStudy } from '../study-replay'
import { viewTable } from '../table-views'
import { leftOutDemands, networkOfWork } from '../topologies'
import type { Handlers } from './handlers'

const NAMES = { pairs: 'Survey of pairs', failures: 'Single failures', settings: 'Settings' }

export const studyHandlers: Handlers<'study'> = {
  async 'study.create'({ networkId, study, name, reading }, workspace, call) {
    const network = workspace.network(networkId)
    const basis = minimising(basisOf({ ...network, ...reading }), study.request)
    const { cases, prepared } = await prepareStudy(workspace, network, { study, basis }, call)
    name ??= NAMES[study.kind] + (prepared ? `: ${prepared.environment.problem.title}` : '')
    const id = saveStudy(workspace.db, { networkId, name, study, basis, cases: cases.length })
    workspace.changed()
    return studyRecord(workspace, readStudy(workspace.db, id), basisOf(network))
  },

  async 'study.replay'({ studyId: id }, workspace, call) {
    const { networkId } = readStudy(workspace.db, id)
    await workspace.replays.run({ kind: 'study', id, networkId }, call, (own) =>
      replayStudy(workspace, id, own)
    )
    return rankedRows(workspace, id)
  },

  async 'study.get'({ studyId }, workspace, call) {
    const stored = readStudy(workspace.db, studyId)
    const network = networkOfWork(workspace, stored)
    const record = studyRecord(workspace, stored, basisOf(workspace.network(stored.networkId)))
    const rows = rankedRows(workspace, studyId)
    const { period } = (await viewTable(workspace, network, stored.basis, call)).table
    const superseded = whySuperseded(stored.study, period, rows)
    return {
      ...record,
      networkId: stored.networkId,
      period,
      window: windowOfStudy(stored.study, period),
      superseded,
      warnings: leftOutDemands(workspace, stored)
    }
  },

  'study.rows': ({ studyId }, workspace) => rankedRows(workspace, studyId)
}
