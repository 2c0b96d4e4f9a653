import type { CheckedParams } from '@core/api'
import type { InputFile } from '@core/model/input-file'
import type { Mapping } from '@core/model/log'
import { digestOf } from '../store/chunks'
import { progressReporter, type Call } from './call'
import type { OpenDraft } from './open-draft'
import type { Workspace } from './workspace'

type Uploaded = Partial<
  Pick<CheckedParams<'import.read'>, 'topology' | 'domain' | 'nodes' | 'mappings' | 'demands'>
> &
  Pick<CheckedParams<'import.append'>, 'logs'>

export const digestOfMatches = ({ links }: Mapping): string => digestOf([JSON.stringify(links)])

/** The files of a draft, for a report to name. A log that brought no new reading is left out. */
export async function inputFilesOf(
  { uploads }: Workspace,
  { topology, domain, nodes, mappings = [], logs, demands = [] }: Uploaded,
  draft: OpenDraft,
  call: Call
): Promise<InputFile[]> {
  const files: InputFile[] = []
  async function add(
    upload: number | undefined,
    about: Pick<InputFile, 'role' | 'domain' | 'update' | 'options' | 'content'>
  ): Promise<void> {
    if (upload === undefined) return
    const reportProgress = progressReporter(
      call,
      `Computing the checksum of ${uploads.get(upload).name}`
    )
    files.push({ ...about, ...(await uploads.describe(upload, reportProgress)) })
  }
  const chosen = draft.update ? { domain: draft.update.domain, update: true as const } : { domain }
  for (const upload of [topology ?? []].flat()) await add(upload, { role: 'topology', ...chosen })
  await add(nodes, { role: 'nodes' })
  for (const upload of mappings)
    await add(upload, { role: 'mapping', content: digestOfMatches(draft.mapping) })
  for (const [i, { upload, options }] of logs.entries()) {
    const { log } = draft.pieces[i]
    if (log) await add(upload, { role: 'costs', options, content: log.digest })
  }
  const added = new Set(draft.demands.added)
  for (const [i, { upload, options }] of demands.entries()) {
    const read = draft.demands.read[i]
    if (read && added.has(read))
      await add(upload, { role: 'demands', options, content: read.digest })
  }
  return files
}
