import { defined } from '../../model/checked'
import type { Place } from '../../model/errors'
import { groupBy } from '../../model/groups'
import type { Link, NetworkNode, Port, Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { delayOf, isOverflow } from './link-facts'
import { compareNames, pairLinks, type Pair } from './pairing'
import { checkCount, type Adjacency, type Database, type Vertex } from './records'
import { routerFactsAmong } from './router-facts'

/** Ids that are the wanted names, but for a telling suffix, or else a number, on those that clash. */
function distinctIds<Thing>(
  things: Thing[],
  nameOf: (thing: Thing) => string,
  suffixOf: (thing: Thing) => string
): Map<Thing, string> {
  const ids = new Map<Thing, string>()
  const groups = groupBy(things, nameOf)
  const taken = new Set([...groups].flatMap(([name, alike]) => (alike.length === 1 ? name : [])))
  for (const [name, alike] of groups) {
    let copy = 2
    for (const thing of alike) {
      let id = alike.length === 1 ? name : name + suffixOf(thing)
      while (alike.length > 1 && taken.has(id)) id = `${name}#${copy++}`
      taken.add(id)
      ids.set(thing, id)
    }
  }
  return ids
}

/** A segment goes by its prefix where that is known, which outlasts the election of another router. */
const nameOf = ({ isSegment, subnet, name }: Vertex): string =>
  isSegment && subnet ? `LAN ${subnet}` : name

/** What tells a link from those parallel to it, whichever of them are up. */
function markOf({ forth, back, subnet }: Pair): string {
  const index = forth.localId ?? back.remoteId
  const address = forth.address ?? back.remoteAddress
  const mark = subnet ? (address ?? subnet) : index === undefined ? address : `if${index}`
  return mark ? `@${mark}` : ''
}

function portOf(
  own: Adjacency,
  far: Adjacency,
  idOf: (key: string) => string | undefined
): Port | undefined {
  // An unprotected SID keeps traffic on its link, so it is taken last and stays.
  const sids = (own.sids ?? []).toReversed().sort((a, b) => Number(b.backup) - Number(a.backup))
  const lanSids = sids.flatMap(({ neighbour, label }) => {
    const id = neighbour && idOf(neighbour)
    return id ? [[id, label] as const] : []
  })
  const port = defined({
    address: own.address ?? far.remoteAddress,
    sid: sids.findLast(({ neighbour }) => !neighbour)?.label,
    lanSids: lanSids.length > 0 ? Object.fromEntries(lanSids) : undefined
  })
  return Object.keys(port).length > 0 ? port : undefined
}

const capacityOf = ({ capacity = Infinity }: Adjacency): number =>
  isOverflow(capacity) ? Infinity : capacity

const DELAY_REMARK = 'The dump advertises the delay'

/** It is of no use once dumps have been given as cost logs. */
export const isDelayRemark = (warning: string): boolean => warning.startsWith(DELAY_REMARK)

function remarksOn(pairs: Pair[], nodes: NetworkNode[], links: Link[]): string[] {
  const routers = nodes.filter(({ pseudonode }) => !pseudonode)
  const withoutSid = routers.filter(({ sid }) => sid === undefined).map(({ id }) => id)
  const overflowing = links
    .filter((_, link) =>
      [pairs[link].forth, pairs[link].back].some((end) => isOverflow(end.capacity))
    )
    .map(({ id }) => id)
  const virtual = links.filter((_, link) => pairs[link].forth.virtual).map(({ id }) => id)
  const delayed = pairs
    .flatMap(({ forth, back }) => [forth, back])
    .filter((end) => delayOf(end) !== undefined)
  return [
    virtual.length > 0 &&
      `Took ${formatCount(virtual.length, 'virtual link')} as the routers do: ${formatList(virtual)}. The metric of such a link is that of a route through another area, and cannot be set.`,
    withoutSid.length > 0 &&
      routers.some(({ sid, srgb }) => sid ?? srgb) &&
      `The dump gives no node SID for ${withoutSid.length} of ${formatCount(routers.length, 'router')}: ${formatList(withoutSid)}. If segment routing runs there, the dump may be cut short.`,
    overflowing.length > 0 &&
      `Left out a bandwidth of ${formatCount(overflowing.length, 'link')}: ${formatList(overflowing)}. It is what FRR advertises by mistake for a port of 10 Gbit/s or more. Set "max-bw" under "link-params" on the router, or give the capacity in a link list.`,
    delayed.length > 0 &&
      `${DELAY_REMARK} of ${formatCount(delayed.length, 'link direction')}. Delays are not read from a topology. To use them, import this dump and dumps from other times as cost logs.`
  ].filter((remark) => remark !== false)
}

/** Nodes, links and their ids follow from the database alone, and not from the order of its records. */
export function toTopology(
  database: Database,
  place: Place
): { topology: Topology; warnings: string[] } {
  checkCount(database.vertices.size, 'nodes', place)
  const order = [...database.vertices.values()].sort(
    (a, b) =>
      Number(a.isSegment) - Number(b.isSegment) ||
      compareNames(nameOf(a), nameOf(b)) ||
      compareNames(a.key, b.key)
  )
  const { pairs: twoWay, warnings } = pairLinks(database, order)
  const ending = groupBy(twoWay, ({ target }) => target)
  // A segment with one router leads nowhere.
  const kept = order.filter((vertex) => !vertex.isSegment || (ending.get(vertex)?.length ?? 0) > 1)
  const indices = new Map(kept.map((vertex, node) => [vertex, node]))
  const indexOf = (vertex: Vertex): number => indices.get(vertex) ?? -1
  const pairs = twoWay
    .filter(({ target }) => indices.has(target))
    .sort(
      (a, b) =>
        indexOf(a.source) - indexOf(b.source) ||
        indexOf(a.target) - indexOf(b.target) ||
        compareNames(markOf(a), markOf(b)) ||
        a.forth.metric - b.forth.metric ||
        a.back.metric - b.back.metric
    )
  checkCount(pairs.length, 'links', place)

  const ids = distinctIds(kept, nameOf, ({ aliases }) =>
    aliases.length > 0 ? `#${aliases[0]}` : ''
  )
  const idsInUse = new Set(ids.values())
  const factsOf = routerFactsAmong(kept.filter(({ isSegment }) => !isSegment))
  const nodes = kept.map((vertex): NetworkNode => {
    const id = ids.get(vertex) as string
    if (vertex.isSegment) return { id, pseudonode: true }
    const aliases = [...new Set([vertex.name, ...vertex.aliases])].filter(
      (one) => !idsInUse.has(one)
    )
    return defined({
      id,
      aliases: aliases.length > 0 ? aliases : undefined,
      ...factsOf(vertex),
      overloaded: vertex.overloaded || undefined
    })
  })

  const idOf = (key: string): string | undefined => ids.get(database.vertices.get(key) as Vertex)
  const linkIds = distinctIds(
    pairs,
    ({ source, target, forth }) =>
      `${ids.get(source)}-${ids.get(target)}${forth.virtual ? '@virtual' : ''}`,
    markOf
  )
  const links = pairs.map((pair): Link => {
    const { source, target, forth, back, subnet } = pair
    const capacity = Math.min(capacityOf(forth), capacityOf(back))
    const srlgs = [...new Set([...(forth.srlgs ?? []), ...(back.srlgs ?? [])])].sort(compareNames)
    return defined({
      id: linkIds.get(pair) as string,
      source: indexOf(source),
      target: indexOf(target),
      directed: false,
      metric: forth.metric,
      reverseMetric: back.metric === forth.metric && !target.isSegment ? undefined : back.metric,
      capacity: capacity < Infinity ? capacity : undefined,
      srlgs: srlgs.length > 0 ? srlgs : undefined,
      subnet,
      sourcePort: portOf(forth, back, idOf),
      targetPort: target.isSegment ? undefined : portOf(back, forth, idOf)
    })
  })
  if (links.length === 0 && warnings.length === 0)
    warnings.push('No router of this database lists a neighbour. The dump may be cut short.')
  return {
    topology: { nodes, links, domain: defined(database.domain) },
    warnings: [...database.warnings, ...warnings, ...remarksOn(pairs, nodes, links)]
  }
}
