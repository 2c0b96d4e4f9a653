import { MEASURES } from '@core/model/measures'
import { basename } from 'node:path'
import { costSettingsSchema, mappingSchema } from '@core/model/log'
import { DEFAULT_LEARNERS, runRequestSchema } from '@core/model/question'
import type { TextSource } from '@core/model/text-source'
import { sampleNamed, SAMPLES } from '@core/synthetic/samples'
import { listNetworks } from '../../store/networks'
import { deleteItem, renameItem } from '../../store/rows'
import { discardDraft, readDraft, storeDraft } from '../draft'
import { checkNameFree, unusedName } from '../network-names'
import type { Handlers } from './handlers'

function sourceOf(name: string, text: string | Iterable<string>): TextSource {
  const whole = [...(typeof text === 'string' ? [text] : text)].join('')
  return {
    name,
    async *open() {
      yield whole
    }
  }
}

export const projectHandlers: Handlers<'project' | 'sample' | 'item'> = {
  'project.info': (_, { db, file, project }) => ({
    name: file === null ? 'Untitled' : basename(file),
    readOnly: project.readOnly,
    networks: listNetworks(db).map(({ id, name, sample }) => ({
      id,
      name,
      synthetic: sample !== null
    }))
  }),

  'project.claim'(_, workspace) {
    workspace.claim()
    return null
  },

  'sample.list': () =>
    SAMPLES.map(({ sample, name, description, question }) => ({
      sample,
      name,
      description,
      problem: question.problem
    })),

  async 'sample.open'({ sample }, workspace) {
    const opened = listNetworks(workspace.db).find((network) => network.sample === sample)
    if (opened) return { networkId: opened.id }
    const found = sampleNamed(sample)
    const { name, description, question, measure, limits, sla } = found
    const draft = await readDraft(workspace, {
      topology: [sourceOf('topology.csv', found.topologyCsv())],
      nodes: sourceOf('nodes.csv', found.nodesCsv()),
      logs: [{ source: sourceOf('costs.csv', found.costsCsv()), options: {} }],
      demands: found.demandsCsv && [
        { source: sourceOf('demands.csv', found.demandsCsv()), options: {} }
      ]
    })
    const networkId = storeDraft(workspace, draft, {
      name: unusedName(workspace.db, name),
      sample,
      description,
      mapping: mappingSchema.parse({}),
      settings: costSettingsSchema.parse({
        measure,
        unit: MEASURES[measure].unit.replace('%', '') || undefined
      }),
      suggested: runRequestSchema.parse({ question, limits, sla, learners: DEFAULT_LEARNERS })
    })
    discardDraft(workspace, draft)
    workspace.changed()
    return { networkId }
  },

  'item.rename'({ kind, id, name }, workspace) {
    if (kind === 'network') checkNameFree(workspace.db, name, id)
    renameItem(workspace.db, kind, id, name)
    workspace.changed()
    return null
  },

  'item.delete'({ kind, id }, workspace) {
    workspace.stop((work) =>
      kind === 'network' ? work.networkId === id : work.kind === kind && work.id === id
    )
    deleteItem(workspace.db, kind, id)
    workspace.removed()
    return null
  }
}
