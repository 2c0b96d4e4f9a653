import { groupBy } from '../../model/groups'
import { formatCount, formatList } from '../../model/wording'
import { isWithin, prefixOf } from './ipv4'
import type { Adjacency, Database, Vertex } from './records'

/** A link that both of its ends list. On a segment's link, the router is the source. */
export interface Pair {
  source: Vertex
  target: Vertex
  forth: Adjacency
  back: Adjacency
  subnet?: string
}

type End = (adjacency: Adjacency) => string | number | undefined

const both = (a: unknown, b: unknown): string | undefined =>
  a === undefined || b === undefined ? undefined : `${a} ${b}`

/** What the two ends of one link have in common, from the surest sign to the least sure. */
const SIGNS: [forth: End, back: End][] = [
  [(one) => both(one.localId, one.remoteId), (one) => both(one.remoteId, one.localId)],
  [(one) => one.remoteAddress, (one) => one.address],
  [(one) => one.address, (one) => one.remoteAddress],
  [(one) => one.remoteId, (one) => one.localId],
  [(one) => one.localId, (one) => one.remoteId],
  ...[
    (one: Adjacency) => one.subnet,
    ...[31, 30, 29, 24].map((length) => (one: Adjacency) => prefixOf(one.address, length))
  ].map((end): [End, End] => [end, end])
]

const NATURAL_ORDER = new Intl.Collator('en', { numeric: true })

export const compareNames = (a = '', b = ''): number =>
  NATURAL_ORDER.compare(a, b) || Number(a > b) - Number(a < b)

const cheaperFirst = (a: Adjacency, b: Adjacency): number =>
  a.metric - b.metric || compareNames(a.address, b.address) || (a.localId ?? 0) - (b.localId ?? 0)

interface Matching {
  pairs: [Adjacency, Adjacency][]
  /** Those of each side that the other has no entry for. */
  surplus: Adjacency[][]
  /** Whether another pairing would have fitted as well, and given other links. */
  guessed: boolean
}

/** Pairs the entries that two routers have for each other. */
function match(forth: Adjacency[], back: Adjacency[]): Matching {
  const pairs: Matching['pairs'] = []
  const open = [new Set(forth), new Set(back)]
  for (const sign of forth.length + back.length > 2 ? SIGNS : []) {
    const [ours, theirs] = open.map((side, s) => groupBy(side, sign[s]))
    for (const [key, [one, twin]] of ours) {
      const [other, otherTwin] = theirs.get(key) ?? []
      if (key === undefined || !other || twin || otherTwin) continue
      pairs.push([one, other])
      open[0].delete(one)
      open[1].delete(other)
    }
  }
  // Taking the cheapest of each side first keeps every least metric as the routers see it.
  const [ours, theirs] = open.map((side) => [...side].sort(cheaperFirst))
  const count = Math.min(ours.length, theirs.length)
  for (let n = 0; n < count; n++) pairs.push([ours[n], theirs[n]])
  const kinds = (side: Adjacency[]): number =>
    new Set(side.map(({ metric, address, sids }) => `${metric} ${address} ${sids?.at(0)?.label}`))
      .size
  const surplus = [ours, theirs].map((side, s) => {
    // Some routers list one interface twice.
    const paired = new Set(pairs.map((pair) => pair[s].address))
    return side.slice(count).filter(({ address }) => !address || !paired.has(address))
  })
  return { pairs, surplus, guessed: kinds(ours) > 1 && kinds(theirs) > 1 }
}

function subnetOf(forth: Adjacency, back: Adjacency): string | undefined {
  const fits = ({ subnet }: Adjacency, other: Adjacency): boolean =>
    subnet !== undefined && (subnet === other.subnet || isWithin(other.address, subnet))
  return fits(forth, back) ? forth.subnet : fits(back, forth) ? back.subnet : undefined
}

function missingWarnings({ domain }: Database, names: string[]): string[] {
  const byKind = groupBy(names.sort(compareNames), (name) => name.startsWith('LAN '))
  const [routers, segments] = [byKind.get(false), byKind.get(true)]
  const record = domain.protocol === 'ospf' ? 'network LSA' : 'pseudonode LSP'
  const advice =
    domain.protocol === 'ospf'
      ? 'Add the output of "show ip ospf database network", or this platform\'s equivalent.'
      : 'The dump may be cut short.'
  return [
    routers &&
      `Left out ${formatCount(routers.length, 'neighbour')} without a record in the dump: ${formatList(routers)}. The dump may be cut short.`,
    segments &&
      `Left out ${formatCount(segments.length, 'broadcast segment')} whose ${record} is not in the dump: ${formatList(segments)}. ${advice}`
  ].filter((warning) => warning !== undefined)
}

/** The two-way check (RFC 2328, section 16.1; ISO 10589, section 7.2.8.2). `order` has routers first. */
export function pairLinks(
  database: Database,
  order: Vertex[]
): { pairs: Pair[]; warnings: string[] } {
  const rank = new Map(order.map((vertex, n) => [vertex, n]))
  const wayOf = (to: string, virtual = false): string => `${virtual} ${to}`
  const entries = new Map(
    order.map((vertex) => [
      vertex,
      groupBy(vertex.adjacencies, ({ to, virtual }) => wayOf(to, virtual))
    ])
  )
  const pairs: Pair[] = []
  const [missing, oneWay, guesses] = [new Set<string>(), new Set<string>(), new Set<string>()]
  for (const source of order)
    for (const forth of entries.get(source)?.values() ?? []) {
      const [{ to, virtual }] = forth
      const target = database.vertices.get(to)
      if (!target) missing.add(to)
      if (!target || target === source || (source.isSegment && target.isSegment)) continue
      const back = entries.get(target)?.get(wayOf(source.key, virtual))
      if (!back) oneWay.add(`${source.name} to ${target.name}`)
      if (!back || (rank.get(source) ?? 0) > (rank.get(target) ?? 0)) continue
      if (target.isSegment) {
        for (const one of forth)
          pairs.push({
            source,
            target,
            forth: one,
            back: { to: source.key, metric: 0 },
            subnet: target.subnet
          })
        continue
      }
      const { pairs: matched, surplus, guessed } = match(forth, back)
      for (const [one, other] of matched)
        pairs.push({ source, target, forth: one, back: other, subnet: subnetOf(one, other) })
      if (surplus[0].length > 0) oneWay.add(`${source.name} to ${target.name} (a parallel link)`)
      if (surplus[1].length > 0) oneWay.add(`${target.name} to ${source.name} (a parallel link)`)
      if (guessed) guesses.add(`${source.name} and ${target.name}`)
    }
  const warnings = missingWarnings(database, [...missing])
  if (oneWay.size > 0)
    warnings.push(
      `Left out ${formatCount(oneWay.size, 'link')} that only one end lists: ${formatList([...oneWay])}. Such a link is coming up or going down, or else the dump is cut short.`
    )
  if (guesses.size > 0)
    warnings.push(
      `No address shows which ends of the parallel links belong together between ${formatList([...guesses])}. They were paired in order of metric, which keeps today's routes right, but perhaps not those after one of them fails.`
    )
  return { pairs, warnings }
}
