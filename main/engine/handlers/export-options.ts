import type { ExportOptions } from '@core/api'
import { readKeptOptions, saveKeptOptions, type KeptOptions } from '../../store/networks'
import { readRun, type StoredRun } from '../../store/runs'
import type { Handlers } from '../call'

const endsOf = ({ request: { question } }: StoredRun): string =>
  JSON.stringify([question.from, question.to, question.root])

/**
 * For ends that have no options yet. A name or prefix would displace the other ends' policy, and
 * a SID depth or root bridge is a fact about other devices, so none of them carries over.
 */
function carriedOver(kept: KeptOptions[]): ExportOptions {
  const route = kept.flatMap((one) => one.route ?? []).at(-1)
  const tree = kept.flatMap((one) => one.tree ?? []).at(-1)
  return {
    route: route && { ...route, name: undefined, prefix: undefined, sidDepth: undefined },
    tree: tree && { ...tree, root: undefined, backupRoot: undefined }
  }
}

export const exportOptionHandlers: Handlers<'exportOptions'> = {
  'exportOptions.get'({ runId }, { db }) {
    const run = readRun(db, runId)
    const kept = readKeptOptions(db, run.networkId)
    const own = kept.find(({ ends }) => ends === endsOf(run))
    if (!own) return carriedOver(kept)
    // Another run has its own verdict on what to deploy.
    return {
      route: own.route,
      tree: own.tree,
      deploy: own.runId === runId ? own.deploy : undefined
    }
  },

  'exportOptions.keep'({ runId, options }, { db }) {
    const run = readRun(db, runId)
    const ends = endsOf(run)
    const others = readKeptOptions(db, run.networkId).filter((one) => one.ends !== ends)
    saveKeptOptions(db, run.networkId, [...others, { ...options, runId, ends }])
    return null
  }
}
