import { readAnalysis } from '../../store/analyses'
import { readWork } from '../records'
import { replayRun } from '../run-replay'
import { replayStudy } from '../study-replay'
import { replayAnalysis } from '../traffic/analyses'
import type { Handlers } from './handlers'

export const workHandlers: Handlers<'work' | 'watch'> = {
  'work.start'({ kind, id }, workspace) {
    const { db } = workspace
    const { networkId } = kind === 'analysis' ? readAnalysis(db, id) : readWork(db, { kind, id })
    const replay = { run: replayRun, study: replayStudy, analysis: replayAnalysis }[kind]
    workspace.replays.start({ kind, id, networkId }, (call) => replay(workspace, id, call))
    return null
  },

  'work.stop'({ kind, id }, workspace) {
    workspace.stop((work) => work.kind === kind && work.id === id)
    return null
  },

  'work.list': (_, { replays }) => replays.activity(),

  'watch.list': (_, workspace) => workspace.watches(),

  'watch.stop'({ networkId }, { watchers }) {
    watchers.get(networkId)?.stop()
    return null
  }
}
