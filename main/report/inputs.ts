import type { ReportInput } from '@core/formats/exports/report/contents'
import type { InputFile } from '@core/model/input-file'
import { formatCount } from '@core/model/wording'
import type { StoredLog } from '../store/logs'

const ROLE_TITLES = { topology: 'Topology', nodes: 'Node table', mapping: 'Matches' }

/** The file that gave a log, unless the log has since grown or lost readings. */
export const fileOfLog = (files: InputFile[], { digest }: StoredLog): InputFile | undefined =>
  files.find(({ role, content }) => role === 'costs' && content === digest)

export const fileOfDemands = (files: InputFile[], digest: string | null): InputFile | undefined =>
  files.find(({ role, content }) => role === 'demands' && content === digest)

/** `demands` has the digest of each file of them that the run read, or null for one that is gone. */
export function inputsOf(
  files: InputFile[],
  logs: StoredLog[],
  demands: (string | null)[]
): ReportInput[] {
  return [
    ...files.flatMap(({ role, name, sha256 }) =>
      role === 'costs' || role === 'demands'
        ? []
        : { name, role: ROLE_TITLES[role], digest: sha256, ofFile: true }
    ),
    ...logs.map((log) => {
      const file = fileOfLog(files, log)
      return {
        name: log.file.name,
        role: formatCount(log.file.readings, 'reading'),
        digest: file?.sha256 ?? log.digest,
        ofFile: file !== undefined
      }
    }),
    ...demands.flatMap((digest) => {
      const file = fileOfDemands(files, digest)
      if (file) return { name: file.name, role: 'Demands', digest: file.sha256, ofFile: true }
      return digest ? { name: 'Stored demands', role: 'Demands', digest, ofFile: false } : []
    })
  ]
}
