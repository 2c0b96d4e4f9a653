import type { FileKind } from '../api'

// What lies in a folder of logs without being one. Logs have endings of every kind, or none.

const FOREIGN: [name: RegExp, kind: string][] = [
  [/^\.|^(thumbs\.db|desktop\.ini)$/i, 'hidden'],
  [/^~\$|~$|^#.*#$|\.(tmp|temp|part|partial|crdownload|swp|bak|lock|pid)$/i, 'temporary'],
  [/\.(hedgerow|db|sqlite3?)(-(wal|shm|journal|lock))?$/i, 'a project or database'],
  [/\.(png|jpe?g|gif|svg|webp|bmp|ico|drawio|vsdx)$/i, 'a picture'],
  [/\.(md|rst|pdf|docx?|odt|rtf|pptx?|html?)$|^(readme|licen[cs]e|notes?)(\.txt)?$/i, 'a document'],
  [/\.(sh|py|pl|js|ps1|bat|exe|conf|cfg|ini|toml|md5|sha256)$/i, 'a program or its settings'],
  [/\.(zip|7z|rar|tar|tgz|tar\.gz)$/i, 'an archive']
]

/** What a file is instead of a log, if its name alone says so. */
export function foreignKind(name: string): string | undefined {
  return FOREIGN.find(([pattern]) => pattern.test(name))?.[1]
}

/** The same, by what its text was identified as. */
export const NOT_LOGS: Partial<Record<FileKind, string>> = {
  topology: 'a topology',
  nodes: 'a node table',
  demands: 'demands',
  mapping: 'a mapping',
  scenario: 'a scenario'
}

/** Numbers count by their value, so that day 9 comes before day 10. */
export const compareFileNames = new Intl.Collator('en', { numeric: true }).compare
