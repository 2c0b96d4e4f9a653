import { setMaxListeners } from 'node:events'
import type { Appended, CheckedParams, FileKind } from '@core/api'
import { readMapping } from '@core/formats/costs/mapping-file'
import { identifyFile, trafficTableIn } from '@core/formats/identify'
import { listDomains } from '@core/formats/topology/read-topology'
import { summariseTopology } from '@core/graph/summary'
import { InputError } from '@core/model/errors'
import type { TextSource } from '@core/model/text-source'
import { sheetsIn } from '../../files/text-source'
import { kindOfSheet } from '../../files/workbook'
import { spanOfAll } from '../../store/chunks'
import type { StoredNetwork } from '../../store/networks'
import { stopIfCancelled, progressReporter, type Call } from '../call'
import { currentBase, discardDraft, readDraft, storeDraft, twinsOf } from '../draft'
import { inputFilesOf } from '../input-files'
import { checkAddition } from '../joining/checks'
import { filesOf, tallyOf } from '../joining/pieces'
import { unusedName } from '../network-names'
import type { OpenDraft } from '../open-draft'
import type { Inputs } from '../readings'
import { checkInputs, checkMapping, reviewInputs } from '../review'
import type { Workspace } from '../workspace'
import type { Handlers } from './handlers'

const HEAD_CHARACTERS = 65_536
const COMPARING = 'Looking for readings that are stored already'

function textOf({ uploads }: Workspace, upload: number, kind: FileKind, call: Call): TextSource {
  return uploads.text(upload, kind, progressReporter(call, `Reading ${uploads.get(upload).name}`))
}

async function headOf(source: TextSource): Promise<string> {
  let head = ''
  for await (const piece of source.open()) {
    head += piece
    if (head.length >= HEAD_CHARACTERS) break
  }
  return head.slice(0, HEAD_CHARACTERS)
}

function reviewed(
  workspace: Workspace,
  { draftId, mapping, settings }: CheckedParams<'import.review'>,
  { client }: Call
): OpenDraft & Inputs {
  const draft = workspace.drafts.get(client)
  if (draft?.id !== draftId) throw new InputError('this import has ended; choose its files again')
  const inputs = { ...draft, mapping, settings }
  checkMapping(inputs, currentBase(workspace, draft)?.mapping)
  return inputs
}

function endDraft(workspace: Workspace, client: Call['client']): void {
  discardDraft(workspace, workspace.drafts.get(client))
  workspace.drafts.delete(client)
}

/** A client that has gone needs neither its file nor the draft that was made of it. */
function freeOnLeaving(workspace: Workspace, client: Call['client'], upload: number): void {
  if (!client) return
  // One listener for each file, and a client may choose hundreds.
  setMaxListeners(0, client)
  client.addEventListener('abort', () => {
    if (!workspace.scratch.open) return
    workspace.uploads.drop(upload)
    endDraft(workspace, client)
  })
}

async function append(
  workspace: Workspace,
  draft: OpenDraft,
  extend: boolean | undefined,
  call: Call
): Promise<Appended> {
  const base = draft.base as StoredNetwork & Inputs
  const { mapping, settings } = base
  const warnings = await checkAddition(workspace, base, { ...draft, mapping, settings }, call)
  stopIfCancelled(call.signal)
  if (draft.added.length > 0) {
    storeDraft(workspace, draft, { mapping, settings, extend })
    workspace.changed()
  }
  const logs = filesOf(draft.pieces)
  return {
    ...tallyOf(draft.pieces),
    latest: draft.logs.length > 0 ? spanOfAll(draft.logs).latest : null,
    logs,
    warnings: [...new Set([...logs.flatMap((log) => log.warnings), ...warnings])]
  }
}

export const importHandlers: Handlers<'upload' | 'import'> = {
  'upload.begin'({ name }, workspace, call) {
    const upload = workspace.uploads.begin(name)
    freeOnLeaving(workspace, call.client, upload)
    return { upload }
  },

  'upload.append'({ upload, bytes }, { uploads }) {
    uploads.append(upload, bytes)
    return null
  },

  'upload.configure'({ upload, ...options }, { uploads }) {
    uploads.configure(upload, options)
    return null
  },

  'upload.sheets': async ({ upload, expects }, { uploads }) =>
    (await sheetsIn(uploads.get(upload)))
      .filter(({ hidden }) => !hidden)
      .map((sheet) => ({ name: sheet.name, kind: kindOfSheet(sheet, expects) ?? null })),

  async 'upload.identify'({ upload, expects }, { uploads }) {
    const source = uploads.text(upload, 'anything')
    return identifyFile(source.name, await headOf(source), expects)
  },

  async 'upload.trafficTable'({ upload }, { uploads }) {
    const source = uploads.text(upload, 'anything')
    return trafficTableIn(source.name, await headOf(source))
  },

  'upload.domains': ({ uploads }, workspace, call) =>
    listDomains(uploads.map((upload) => textOf(workspace, upload, 'topology', call))),

  'upload.readMapping': ({ upload, networkId }, workspace) =>
    readMapping(
      workspace.uploads.text(upload, 'mapping'),
      networkId === undefined ? undefined : workspace.network(networkId).topology
    ),

  async 'import.read'(params, workspace, call) {
    const { networkId, topology, nodes, mappings, logs, demands, intent } = params
    const uploads: number[] = []
    const text = (upload: number, kind: FileKind): TextSource => {
      uploads.push(upload)
      return textOf(workspace, upload, kind, call)
    }
    const draft = await readDraft(workspace, {
      networkId,
      intent,
      topology: [topology ?? []].flat().map((upload) => text(upload, 'topology')),
      domain: params.domain,
      update: params.update,
      nodes: nodes === undefined ? undefined : text(nodes, 'nodes'),
      mappings: mappings.map((upload) => text(upload, 'mapping')),
      logs: logs.map(({ upload, ...log }) => ({ source: text(upload, 'log'), ...log })),
      demands: demands.map(({ upload, options }) => ({ source: text(upload, 'demands'), options })),
      reportProgress: progressReporter(call, COMPARING)
    })
    try {
      draft.files = await inputFilesOf(workspace, params, draft, call)
      // A cancelled read must not replace the draft of the one that followed it.
      stopIfCancelled(call.signal)
    } catch (error) {
      if (workspace.scratch.open) discardDraft(workspace, draft)
      throw error
    }
    endDraft(workspace, call.client)
    workspace.drafts.set(call.client, { ...draft, uploads })
    const files = filesOf(draft.pieces)
    return {
      id: draft.id,
      name: draft.base ? draft.name : unusedName(workspace.db, draft.name),
      twins: twinsOf(workspace, draft).map(({ id, name }) => ({ id, name })),
      topology: draft.topology,
      summary: summariseTopology(draft.topology, draft.selfLoops),
      logs: files,
      empty: logs.filter((_, i) => !draft.pieces[i].file).map(({ upload }) => upload),
      tally: tallyOf(draft.pieces),
      demands: draft.demands.preview,
      demandFiles: draft.demands.read.map((one) => one?.file ?? null),
      demandTally: draft.demands.tally,
      mapping: draft.mapping,
      nodeChanges: draft.nodeChanges,
      ...(draft.update && { changes: draft.update.changes }),
      warnings: [
        ...(draft.update?.doubts ?? []),
        ...draft.warnings,
        ...files.flatMap(({ warnings }) => warnings),
        ...draft.demands.warnings
      ]
    }
  },

  'import.review': (params, workspace, call) =>
    reviewInputs(workspace, reviewed(workspace, params, call), call),

  async 'import.commit'(params, workspace, call) {
    const { mapping, settings, name, check, extend } = params
    const inputs = reviewed(workspace, params, call)
    // New logs are checked against the stored ones, as the draft's topology reads those.
    const { topology, topologyVersion, history } = inputs
    const base = inputs.base && { ...inputs.base, topology, topologyVersion, history }
    const warnings = base ? await checkAddition(workspace, base, inputs, call) : []
    if (!inputs.base || check) await checkInputs(workspace, inputs, check, call)
    stopIfCancelled(call.signal)
    call.progress({ stage: 'Storing', done: 0 })
    const draft = reviewed(workspace, params, call)
    const networkId = storeDraft(workspace, draft, { mapping, settings, name, extend })
    endDraft(workspace, call.client)
    draft.uploads.forEach((upload) => workspace.uploads.drop(upload))
    // They hold the topology as it was before a node table.
    workspace.finishedRuns.clear()
    workspace.changed()
    return { networkId, ...(warnings.length > 0 && { warnings }) }
  },

  async 'import.append'({ networkId, logs, extend }, workspace, call) {
    let draft: OpenDraft | undefined
    try {
      draft = await readDraft(workspace, {
        networkId,
        logs: logs.map(({ upload, options }) => ({
          source: textOf(workspace, upload, 'log', call),
          options,
          optional: true
        })),
        reportProgress: progressReporter(call, COMPARING)
      })
      if (!extend) draft.files = await inputFilesOf(workspace, { logs }, draft, call)
      return await append(workspace, draft, extend, call)
    } finally {
      if (workspace.scratch.open) {
        discardDraft(workspace, draft)
        logs.forEach(({ upload }) => workspace.uploads.drop(upload))
      }
    }
  },

  'import.discard'(_, workspace, { client }) {
    endDraft(workspace, client)
    return null
  }
}
