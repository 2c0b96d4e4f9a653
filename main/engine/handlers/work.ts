import type { Handlers } from '../call'
import { readWork } from '../records'
import { replayRun } from '../run-replay'
import { replayStudy } from '../study-replay'

export const workHandlers: Handlers<'work' | 'watch'> = {
  'work.start'({ kind, id }, workspace) {
    const { networkId } = readWork(workspace.db, { kind, id })
    const replay = kind === 'run' ? replayRun : replayStudy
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
