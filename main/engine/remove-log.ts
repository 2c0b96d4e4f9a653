import { isDeepStrictEqual } from 'node:util'
import type { CheckedParams, Work } from '@core/api'
import { keepReadings } from '@core/model/chunks'
import { InputError } from '@core/model/errors'
import { formatList } from '@core/model/wording'
import { deleteLog, fillLog, saveLogWarnings, spoolPart, type StoredLog } from '../store/logs'
import { deleteItem } from '../store/rows'
import { listRuns, saveRun, type Basis, type StoredRun } from '../store/runs'
import { dropChunks } from '../store/scratch'
import { renewSeries } from '../store/series'
import { listSharers, sharedPlaces } from '../store/shared-readings'
import { listStudies, saveStudy, type StoredStudy } from '../store/studies'
import { stopIfCancelled, type Call } from './call'
import { overlapWith } from './joining/checks'
import { prepareRun } from './prepare-run'
import { basisOf, type Inputs } from './readings'
import { readWork } from './records'
import { prepareStudy } from './study-replay'
import { networkOfWork } from './topologies'
import type { Workspace } from './workspace'

/** The runs and studies whose results rest on a log. */
export function readersOf(log: number, runs: StoredRun[], studies: StoredStudy[]): Work[] {
  const among = (kind: Work['kind'], all: { id: number; basis: Basis }[]): Work[] =>
    all
      .filter(({ basis }) => basis.logs.some(({ id }) => id === log))
      .map(({ id }) => ({ kind, id }))
  return [...among('run', runs), ...among('study', studies)]
}

interface Removal {
  log: number
  /** What stays of the log, since others had it too. */
  kept?: StoredLog
}

/** Checks that the work can do with the other logs. Gives the write that starts it afresh on them. */
async function prepareRestart(
  workspace: Workspace,
  work: Work,
  { log, kept }: Removal,
  call: Call
): Promise<() => void> {
  const { db } = workspace
  const stored = readWork(db, work)
  const network = networkOfWork(workspace, stored)
  // The removed log may have settled the layout.
  const whole = basisOf(network, { ...stored.basis, layout: undefined })
  const rest = {
    ...network,
    logs: network.logs.flatMap((one) => (one.id === log ? (kept ?? []) : one))
  }
  if (rest.logs.length === 0)
    throw new InputError(
      `${work.kind} ${work.id}, "${stored.name}", has read no other log, and cannot read another because it was made on an older topology. If you still need its answer, run it again on the present topology. Then delete the old one, and remove the log`
    )
  const withKeptAs = (id?: number): Basis => ({
    ...whole,
    logs: whole.logs.flatMap((one) => (one.id !== log ? one : id ? { id, arcs: one.arcs } : []))
  })
  // What is kept lies in the scratch database until it takes the removed log's place.
  const [basis, storedBasis] = [withKeptAs(kept?.id), withKeptAs(kept && log)]
  try {
    if ('study' in stored) {
      const { cases } = await prepareStudy(workspace, rest, { ...stored, basis }, call)
      return () => saveStudy(db, { ...stored, basis: storedBasis, cases: cases.length })
    }
    const { environment, overview } = await prepareRun(workspace, rest, { ...stored, basis }, call)
    return () => saveRun(db, { ...stored, basis: storedBasis }, environment, overview)
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError(
      `${work.kind} ${work.id}, "${stored.name}", cannot do without this log: ${error.message}. Delete the ${work.kind} first, or add the right log first`
    )
  }
}

/** A warning that another log overlaps the removed one is no longer true, unless it has a namesake. */
function dropOverlapWarnings(logs: StoredLog[], removed: StoredLog): void {
  const others = logs.filter(({ id }) => id !== removed.id)
  const namesakes = others.filter(({ file }) => file.name === removed.file.name)
  for (const log of others) {
    const overlaps = ({ id, earliest, latest }: StoredLog): boolean =>
      id < log.id && earliest <= log.latest && log.earliest <= latest
    const kept = log.file.warnings.filter((one) => !one.endsWith(overlapWith(removed.file)))
    if (kept.length < log.file.warnings.length && !namesakes.some(overlaps))
      saveLogWarnings(log, kept)
  }
}

/** A draft of the readings that later logs brought too, and did not store again. */
async function sharedPart(
  workspace: Workspace,
  { logs }: Inputs,
  removed: StoredLog
): Promise<StoredLog | undefined> {
  const sharers = new Set(listSharers(removed))
  if (sharers.size === 0) return undefined
  const names = new Set(logs.filter(({ id }) => sharers.has(id)).map(({ file }) => file.name))
  const name = `${formatList([...names], 3)} (in part)`
  const file = { ...removed.file, name, warnings: [], growing: undefined }
  const id = ++workspace.lastDraftId
  return spoolPart(workspace.scratch, id, { ...removed, file }, (chunk, position) => {
    const places = sharedPlaces(removed, position)
    return keepReadings(chunk, (i) => places.has(i))
  })
}

/** All or nothing. */
export async function removeLog(
  workspace: Workspace,
  { networkId, log, readBy }: CheckedParams<'network.removeLog'>,
  call: Call
): Promise<void> {
  const { db } = workspace
  const network = workspace.network(networkId)
  const removed = network.logs.find(({ id }) => id === log)
  if (!removed) throw new InputError(`the network "${network.name}" has no log ${log}`)
  const readers = readersOf(log, listRuns(db, networkId), listStudies(db, networkId))
  if (!readers.every((work) => readBy.some((one) => isDeepStrictEqual(one, work))))
    throw new InputError(
      "the network's logs or runs have changed since they were listed, so nothing was removed; check them and try again"
    )
  const kept = await sharedPart(workspace, network, removed)
  try {
    const writes: (() => void)[] = []
    for (const work of readers)
      writes.push(
        network.logs.length > 1
          ? await prepareRestart(workspace, work, { log, kept }, call)
          : () => deleteItem(db, work.kind, work.id)
      )
    stopIfCancelled(call.signal)
    workspace.stop((work) => work.networkId === networkId)
    db.transaction(() => {
      writes.forEach((write) => write())
      dropOverlapWarnings(network.logs, removed)
      if (kept) fillLog(removed, kept)
      else deleteLog(db, log)
      renewSeries(db, networkId)
    })()
  } finally {
    if (kept) dropChunks(workspace.scratch, kept.id)
  }
}
