import Papa from 'papaparse'
import type { ExpectedKind, FileKind, TrafficTable } from '../api'
import { logSyntaxOf } from './costs/syntax'
import { STEP, TIME } from './costs/vocabulary'
import { headsDemands, trafficPairs, type Below } from './demands/recognise'
import { isRepetitaDemands } from './demands/repetita'
import { isDump } from './link-state/read-dump'
import { hasSndlibLinks } from './sndlib'
import { headerKey } from './text/headers'
import { isRule, separatorOf } from './text/rows'
import { opensLog } from './topology/dated-links'
import { hasLinkEnds, NODE_FIELDS } from './topology/fields'
import { isNetBox } from './topology/netbox'
import { syntaxOf } from './topology/syntax'

/** Titles and comments may stand above a header. */
const HEADER_WITHIN = 50

function kindOfHeader(written: string[], below: () => string[][]): FileKind | undefined {
  const keys = written.filter(Boolean)
  // Three numbers make a log whose times run across the header, or one without a header.
  if (keys.filter((key) => /^\d/.test(key)).length >= 3) return 'log'
  if (isNetBox(keys)) return 'topology'
  if (hasLinkEnds(keys)) return opensLog(written, below()) ? 'log' : 'topology'
  if (keys.length > 1 && (keys.some((key) => TIME.test(key)) || STEP.test(keys[0]))) return 'log'
  if (keys.some((key) => /^(series(name)?|column)$/.test(key)))
    return keys.some((key) => /^(link(id|name)?|id)$/.test(key)) ? 'mapping' : 'log'
  const fields = new Set(keys.map((key) => NODE_FIELDS.get(key)?.field))
  const named = [fields.delete('id'), fields.delete('label')].includes(true)
  fields.delete(undefined)
  return named && (fields.size > 0 || keys.join() === 'id') ? 'nodes' : undefined
}

interface Header {
  kind: FileKind
  cells: string[]
  below: Below
}

function findHeader(head: string, name: string, expects?: ExpectedKind): Header | undefined {
  const lines = head.split(/[\r\n]+/)
  const delimiter = separatorOf(lines.join('\n'))
  const cellsOf = (line: string): string[] =>
    (Papa.parse<string[]>(line, { delimiter }).data[0] ?? []).map((cell) => cell.trim())
  let found: Header | undefined
  for (const [i, line] of lines.entries()) {
    if (i >= HEADER_WITHIN && !found) break
    const cells = cellsOf(line)
    const keys = cells.map(headerKey)
    // A planner's file may list its nodes above its links.
    if (found && !hasLinkEnds(keys)) continue
    const below = (most = Infinity): string[][] =>
      lines
        .slice(i + 1, i + 1 + most)
        .map(cellsOf)
        .filter((cells) => cells.length > 1 && !isRule(cells))
    const kind = headsDemands(name, cells, below, expects) ? 'demands' : kindOfHeader(keys, below)
    found = kind && { kind, cells, below }
    if (kind && kind !== 'nodes') break
  }
  return found
}

/** What a table's header, and the name of its file or sheet, say that it is. */
export const recogniseTable = (
  head: string,
  name: string,
  expects?: ExpectedKind
): FileKind | undefined => findHeader(head, name, expects)?.kind

function kindOfJson(head: string): FileKind {
  if (/"(resultType|values)"\s*:/.test(head) && /"metric"\s*:\s*\{/.test(head)) return 'log'
  if (/"edits"\s*:/.test(head)) return 'scenario'
  if (/"(nodes|edges|multigraph)"\s*:|"links"\s*:\s*\[/.test(head)) return 'topology'
  return /"(links|pattern)"\s*:/.test(head) ? 'mapping' : 'log'
}

/** What a file most likely is, from its name and its first text. Its reader has the last word. */
export function identifyFile(name: string, head: string, expects?: ExpectedKind): FileKind {
  // A dump is also a log, of the delays that it advertises.
  if (isDump(head)) return expects === 'log' ? 'log' : 'topology'
  if (logSyntaxOf(head)) return 'log'
  const syntax = syntaxOf(name, head)
  if (isRepetitaDemands(head)) return 'demands'
  // An SNDlib network holds both links and demands.
  if (syntax === 'sndlib' && (expects === 'demands' || !hasSndlibLinks(head))) return 'demands'
  if (syntax === 'json') return kindOfJson(head)
  if (/^edits *:/im.test(head)) return 'scenario'
  if (/^topology *:/m.test(head)) return 'topology'
  if (/^(links|pattern) *:/m.test(head)) return 'mapping'
  if (syntax === 'containerlab') return 'scenario'
  return syntax === 'csv' ? (recogniseTable(head, name, expects) ?? expects ?? 'log') : 'topology'
}

/** Null unless the file could be a log of links as well as demands. */
export function trafficTableIn(name: string, head: string): TrafficTable | null {
  if (logSyntaxOf(head) || syntaxOf(name, head) !== 'csv') return null
  const header = findHeader(head, name, 'log')
  if (header?.kind !== 'log') return null
  const pairs = trafficPairs(header.cells, header.below)
  return pairs.length > 0 ? { headers: header.cells, pairs } : null
}
