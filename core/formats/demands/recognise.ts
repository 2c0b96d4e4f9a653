// Demands look much like a log of links. A header seldom tells them apart; a topology often does.
import type { ExpectedKind, TrafficTable } from '../../api'
import type { DemandFile } from '../../model/demands'
import type { Topology } from '../../model/topology'
import { Directory } from '../costs/matching/directory'
import { isQuantity } from '../costs/values'
import { STEP, TIME } from '../costs/vocabulary'
import { headerKey, withoutRemark } from '../text/headers'
import { ratesIn } from './amounts'
import { splitsOf, type Ends } from './names'
import { AMOUNT, isSource, isTarget, OF_LINKS, PAIR, TRAFFIC } from './vocabulary'

const FILE_NAME = /(?<!on.?)demand|traffic.?matri/i
const SHORT_NAME = /(^|[^a-z])tms?([^a-z]|$)/i

/** So many of the rows below a header. */
export type Below = (most?: number) => string[][]

/** A header that names a rate, or a cell such as `300 Mbit/s`. */
const isRate = (cell: string): boolean => ratesIn(cell.replace(/^[\d.,]+/, '')).length > 0

/** Whether several nodes send to all the others. Few networks have that many links. */
function isMesh(pairs: string[][]): boolean {
  const nodes = new Set(pairs.flat())
  const targets = new Map<string, Set<string>>()
  for (const [source, target] of pairs)
    targets.set(source, (targets.get(source) ?? new Set<string>()).add(target))
  const hubs = [...targets.values()].filter(({ size }) => size >= 0.9 * (nodes.size - 1))
  return nodes.size >= 6 && hubs.length >= 3
}

function isSquare(cells: string[], below: Below): boolean {
  const names = new Set(cells.slice(1).filter(Boolean))
  if (names.size < 2) return false
  const rows = below(Math.min(names.size, 20))
  const labels = new Set(rows.map(([label]) => label).filter((label) => names.has(label)))
  const counted = cells[0] !== '' && [...labels].every(isQuantity) && isQuantity(cells[0])
  return (
    !counted && labels.size >= Math.max(2, rows.length - 1) && rows[0].slice(1).some(isQuantity)
  )
}

/** The pairs of a table of traffic over time, in every way that their names can be read. Any other table has none. */
export function trafficPairs(cells: string[], below: Below): Ends[] {
  const keys = cells.map(headerKey)
  if (keys.some((key) => OF_LINKS.test(key))) return []
  if (!keys.some((key) => TIME.test(key)) && !STEP.test(keys[0])) return []
  const rated = keys.some((key) => TRAFFIC.test(key)) || [...cells, ...below(5).flat()].some(isRate)
  if (!rated) return []
  const [source, target] = [isSource, isTarget].map((isEnd) => keys.findIndex(isEnd))
  const pair = keys.findIndex((key) => PAIR.test(key))
  const pairs =
    source >= 0 && target >= 0
      ? below().map((row): Ends => [row[source] ?? '', row[target] ?? ''])
      : (pair >= 0 ? below().map((row) => row[pair] ?? '') : cells.map(withoutRemark)).flatMap(
          splitsOf
        )
  return [...new Map(pairs.map((ends) => [ends.join('\n'), ends])).values()]
}

/** Whether a row of a file is the header of a table of demands. Where a log is expected, the file must say so. */
export function headsDemands(
  file: string,
  cells: string[],
  below: Below,
  expects?: ExpectedKind
): boolean {
  const keys = cells.map(headerKey)
  if (keys.some((key) => OF_LINKS.test(key))) return false
  const name = file.replace(/^.*[\\/]/, '')
  const guess = expects !== 'log'
  const named = expects === 'demands' || FILE_NAME.test(name) || (guess && SHORT_NAME.test(name))
  const timed = keys.some((key) => TIME.test(key)) || (named && STEP.test(keys[0]))
  const hasRate = cells.some((cell) => ratesIn(cell).length > 0)
  const [source, target] = [isSource, isTarget].map((isEnd) => keys.findIndex(isEnd))
  if (source >= 0 && target >= 0 && cells.length > 2) {
    const amount = keys.find((key) => TRAFFIC.test(key))
    const rated = amount !== undefined || hasRate
    if (named && (rated || keys.some((key) => AMOUNT.test(key)))) return true
    if (amount && (amount.startsWith('demand') || !timed)) return true
    if (timed && expects) return expects === 'demands'
    return timed && rated && isMesh(below().map((row) => [row[source], row[target]]))
  }
  if (!timed) return isSquare(cells, below)
  if (named) return true
  return (
    guess && hasRate && isMesh(cells.flatMap((cell) => splitsOf(withoutRemark(cell)).slice(0, 1)))
  )
}

/** Why a table of traffic is taken for demands, or `either` if nothing tells. */
export type TrafficEvidence = { unlinked: Ends } | { like: string } | 'either'

/** What a network says of such a table. Null if the table names no pair of its nodes. */
export function weighTraffic(
  { headers, pairs }: TrafficTable,
  topology: Topology,
  stored: Pick<DemandFile, 'name' | 'columns'>[] = []
): TrafficEvidence | null {
  const directory = new Directory(topology)
  const known = pairs.flatMap((ends) => {
    const [source, target] = ends.map((name) => directory.host(name))
    if (source === undefined || target === undefined || source === target) return []
    const arcs = [...directory.between(source, target), ...directory.between(target, source)]
    return { ends, linked: arcs.length > 0 }
  })
  if (known.length === 0) return null
  const unlinked = known.find(({ linked }) => !linked)
  if (unlinked) return { unlinked: unlinked.ends }
  const like = stored.find(
    ({ columns }) => columns.length > 0 && columns.every(({ header }, i) => header === headers[i])
  )
  return like ? { like: like.name } : 'either'
}
