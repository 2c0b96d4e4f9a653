import { groupBy } from '../../../model/groups'
import { lengthOf, subnetAround } from '../ipv4'
import type { Adjacency, Vertex } from '../records'

// IS-IS lists prefixes apart from links. A link's prefix is advertised by every router on it,
// each at its own metric for that link.

interface Claim {
  subnet: string
  holders: (Adjacency | Vertex)[]
}

function sharedBy(routers: Vertex[]): string[] {
  const fewest = routers.reduce((a, b) => (b.prefixes.size < a.prefixes.size ? b : a))
  return [...fewest.prefixes.keys()]
    .filter((prefix) => lengthOf(prefix) < 32 && routers.every((one) => one.prefixes.has(prefix)))
    .sort()
}

const isBare = ({ address, localId, sids, capacity, srlgs }: Adjacency): boolean =>
  [address, localId, sids, capacity, srlgs].every((fact) => fact === undefined)

/** Gives each entry a prefix of its metric. Undefined unless they tally, one for one. */
function dealt(router: Vertex, entries: Adjacency[], prefixes: string[]): Adjacency[] | undefined {
  const byMetric = groupBy(entries, ({ metric }) => metric)
  // Which of two entries at one metric has which prefix must make no difference.
  if ([...byMetric.values()].some((alike) => alike.length > 1 && !alike.every(isBare)))
    return undefined
  const hands = prefixes.flatMap(
    (one) => byMetric.get(router.prefixes.get(one) ?? NaN)?.pop() ?? []
  )
  return hands.length === entries.length && hands.length === prefixes.length ? hands : undefined
}

/** `taken` are the prefixes of broadcast segments. */
function linkClaims([a, b]: Vertex[], [forth, back]: Adjacency[][], taken: Set<string>): Claim[] {
  const [there, here] = [forth, back].map((side) => new Set(side.map(({ metric }) => metric)))
  const prefixes = sharedBy([a, b]).filter(
    (one) =>
      !taken.has(one) &&
      there.has(a.prefixes.get(one) ?? NaN) &&
      here.has(b.prefixes.get(one) ?? NaN)
  )
  const [ours, theirs] = [dealt(a, forth, prefixes), dealt(b, back, prefixes)]
  if (!ours || !theirs) return []
  return prefixes.map((subnet, n) => ({ subnet, holders: [ours[n], theirs[n]] }))
}

function segmentClaims(segment: Vertex, routers: Vertex[], entries: Adjacency[]): Claim[] {
  const stated = new Set(entries.flatMap(({ subnet }) => subnet ?? []))
  const fitting =
    stated.size > 0
      ? [...stated]
      : sharedBy(routers).filter((prefix) =>
          routers.every(({ prefixes }, r) => prefixes.get(prefix) === entries[r].metric)
        )
  // One of several is not certain, but no link may have it either.
  return fitting.map((subnet) => ({ subnet, holders: fitting.length === 1 ? [segment] : [] }))
}

export function inferSubnets(vertices: Map<string, Vertex>): void {
  const towards = new Map(
    [...vertices].map(([key, { adjacencies }]) => [key, groupBy(adjacencies, ({ to }) => to)])
  )
  const entriesOf = (from: string, to: string): Adjacency[] => towards.get(from)?.get(to) ?? []
  for (const { adjacencies, prefixes } of vertices.values())
    for (const adjacency of adjacencies)
      adjacency.subnet = subnetAround(adjacency.address, prefixes)

  const answering = ({ key }: Vertex): Vertex[] =>
    [...(towards.get(key)?.keys() ?? [])]
      .flatMap((to) => vertices.get(to) ?? [])
      .filter((other) => !other.isSegment && entriesOf(other.key, key).length > 0)
  const byKind = groupBy(vertices.values(), ({ isSegment }) => isSegment)

  const ofSegments = (byKind.get(true) ?? []).flatMap((segment) => {
    const routers = answering(segment)
    return routers.length < 2
      ? []
      : segmentClaims(
          segment,
          routers,
          routers.map(({ key }) => entriesOf(key, segment.key)[0])
        )
  })
  const taken = new Set(ofSegments.map(({ subnet }) => subnet))
  const ofLinks = (byKind.get(false) ?? []).flatMap((a) =>
    answering(a)
      .filter(({ key }) => key > a.key)
      .flatMap((b) => linkClaims([a, b], [entriesOf(a.key, b.key), entriesOf(b.key, a.key)], taken))
  )
  for (const [subnet, [{ holders }, rival]] of groupBy(
    [...ofSegments, ...ofLinks],
    (one) => one.subnet
  ))
    if (!rival) for (const holder of holders) holder.subnet ??= subnet
}
