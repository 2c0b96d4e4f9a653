import { groupBy } from '../../model/groups'
import { formatCount, formatList } from '../../model/wording'
import type { Adjacency, Advertisement, Section } from './records'

type Copy = Advertisement & { adjacencies: Adjacency[]; overloaded?: boolean }

/** A refresh raises the sequence number and changes none of this. */
const routingOf = ({ withdrawn, overloaded, adjacencies }: Copy): string =>
  [withdrawn, overloaded, ...adjacencies.map(({ to, metric }) => `${to} ${metric}`).sort()].join()

const newerFirst = (a: Copy, b: Copy): number =>
  b.sequence - a.sequence || Number(b.withdrawn) - Number(a.withdrawn) || b.size - a.size

/** Whether two of the listings have several routers each, and none in common. */
function areUnrelated(copies: Copy[][]): boolean {
  const sections = new Set(
    copies.flat().flatMap(({ section }) => (section.routers > 1 ? section : []))
  )
  const [first] = sections
  const related = new Set<Section>([first])
  for (const group of copies)
    if (group.some(({ section }) => section === first))
      for (const { section } of group) related.add(section)
  return [...sections].some((section) => !related.has(section))
}

/** The newest copy of each record, unless that withdraws it. */
export function newestOf<Record extends Copy>(
  records: Record[],
  keyOf: (record: Record) => string,
  nameOf: (record: Record) => string,
  warnings: string[]
): Record[] {
  const copies = [...groupBy(records, keyOf).values()].map((group) => group.sort(newerFirst))
  const changed = copies.filter(([newest, ...older]) => {
    const routing = older.length > 0 && routingOf(newest)
    return older.some((one) => one.sequence !== newest.sequence && routingOf(one) !== routing)
  })
  const names = [...new Set(changed.map(([newest]) => nameOf(newest)))]
  if (names.length > 0)
    warnings.push(
      `The dump holds the database from more than one time, and the copies differ for ${formatCount(names.length, 'router')}: ${formatList(names)}. The copy with the highest sequence number was taken.`
    )
  if (areUnrelated(copies))
    warnings.push(
      'The dump holds listings that have no router in common, and they were read as one database. Check that they come from the same network.'
    )
  return copies.map(([newest]) => newest).filter(({ withdrawn }) => !withdrawn)
}
