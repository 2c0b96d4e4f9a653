// Demands look much like a log of links, and no topology is at hand to tell them apart.
import { isQuantity } from '../costs/values'
import { TIME } from '../costs/vocabulary'
import { headerKey, withoutRemark } from '../text/headers'
import { ratesIn } from './amounts'
import { splitsOf } from './names'
import { AMOUNT, isSource, isTarget, OF_LINKS, TRAFFIC } from './vocabulary'

const FILE_NAME = /(?<!on.?)demand|traffic.?matri/i
const SHORT_NAME = /(^|[^a-z])tms?([^a-z]|$)/i

/** So many of the rows below a header. */
type Below = (most?: number) => string[][]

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

/** Whether a row of a file is the header of a table of demands. Without `guess`, the file must say so. */
export function headsDemands(file: string, cells: string[], below: Below, guess: boolean): boolean {
  const keys = cells.map(headerKey)
  if (keys.some((key) => OF_LINKS.test(key))) return false
  const name = file.replace(/^.*[\\/]/, '')
  const named = FILE_NAME.test(name) || (guess && SHORT_NAME.test(name))
  const timed = keys.some((key) => TIME.test(key))
  const hasRate = cells.some((cell) => ratesIn(cell).length > 0)
  const [source, target] = [isSource, isTarget].map((isEnd) => keys.findIndex(isEnd))
  if (source >= 0 && target >= 0 && cells.length > 2) {
    const amount = keys.find((key) => TRAFFIC.test(key))
    const rated = amount !== undefined || hasRate
    if (named && (rated || keys.some((key) => AMOUNT.test(key)))) return true
    if (amount && (amount.startsWith('demand') || !timed)) return true
    return guess && timed && rated && isMesh(below().map((row) => [row[source], row[target]]))
  }
  if (!timed) return isSquare(cells, below)
  if (named) return true
  return (
    guess && hasRate && isMesh(cells.flatMap((cell) => splitsOf(withoutRemark(cell)).slice(0, 1)))
  )
}
