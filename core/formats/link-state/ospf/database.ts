import { groupBy } from '../../../model/groups'
import type { RoutingDomain } from '../../../model/routing-domain'
import { formatCount, formatList } from '../../../model/wording'
import { isIpv4, subnetAround } from '../ipv4'
import { addSid } from '../link-facts'
import { newestOf } from '../newest'
import { segmentKey, type Adjacency, type Database, type Lsa, type Vertex } from '../records'

/** A loopback costs nothing, or 1 on Cisco. A dearer host route may be a neighbour's address. */
const LOOPBACK_METRIC = 1

/** Adds what the opaque LSAs say of each link, which they name by its local end. */
function describeLinks(adjacencies: Adjacency[], opaque: Lsa[]): void {
  const real = adjacencies.filter(({ virtual }) => !virtual)
  const byEnd = groupBy(real, ({ to, address, localId }) => `${to} ${address ?? localId}`)
  const byNeighbour = groupBy(real, ({ to }) => to)
  for (const { link } of opaque) {
    if (!link?.to) continue
    const { to, sids = [], address, ...facts } = link
    const fitting = [to, segmentKey(to)].flatMap(
      (key) =>
        byEnd.get(`${key} ${address}`) ??
        byEnd.get(`${key} ${link.localId}`) ??
        byNeighbour.get(key)?.filter((one) => !address || !one.address) ??
        []
    )
    if (fitting.length === 1)
      Object.assign(fitting[0], facts, { sids: [...(fitting[0].sids ?? []), ...sids] })
  }
}

function routerOf(lsa: Lsa, opaque: Lsa[]): Vertex {
  const { id, advertiser, prefixes } = lsa
  const adjacencies = lsa.adjacencies.map((one) => ({
    ...one,
    subnet: subnetAround(one.address, prefixes)
  }))
  describeLinks(adjacencies, opaque)
  const stated = <Fact extends keyof Lsa>(fact: Fact): Lsa[Fact] | undefined =>
    opaque.find((one) => one[fact] !== undefined)?.[fact]
  const hosts = [...prefixes]
    .filter(([prefix, metric]) => prefix.endsWith('/32') && metric <= LOOPBACK_METRIC)
    .map(([prefix]) => prefix.slice(0, -3))
  return {
    key: id,
    // With `ip ospf name-lookup`, a name stands for the advertising router.
    name: stated('hostname') ?? (isIpv4(advertiser) ? id : advertiser),
    aliases: [id],
    isSegment: false,
    overloaded: false,
    adjacencies,
    prefixes,
    routerId: stated('routerId'),
    addresses: hosts.length === 1 ? [id, ...hosts] : [id],
    srgb: opaque.find(({ srgb }) => srgb.length > 0)?.srgb ?? [],
    sidDepth: stated('sidDepth'),
    prefixSids: opaque.flatMap(({ prefixSids }) => prefixSids)
  }
}

const segmentOf = ({ id, subnet, adjacencies }: Lsa): Vertex => ({
  key: segmentKey(id),
  name: segmentKey(id),
  aliases: [],
  isSegment: true,
  subnet,
  overloaded: false,
  adjacencies: adjacencies.map((one) => ({ ...one })),
  prefixes: new Map(),
  addresses: [],
  srgb: [],
  prefixSids: []
})

function cutShort(lsas: Lsa[]): string[] {
  const short = lsas
    .filter(({ type, stated, found }) => type !== 'opaque' && !(found >= (stated ?? Infinity)))
    .map(({ type, id, stated, found }) => {
      const [name, noun] = type === 'router' ? [id, 'link'] : [segmentKey(id), 'router']
      return `${name} (${stated ? `${found} of ${formatCount(stated, noun)}` : `no ${noun}s`})`
    })
  if (short.length === 0) return []
  return [
    `The dump is cut short or has lost lines. It holds only a part of ${formatCount(short.length, 'LSA')}: ${formatList(short)}.`
  ]
}

export function ospfDatabase(
  domain: RoutingDomain,
  copies: Lsa[],
  adjacencyLabels: Map<string, number>
): Database {
  const warnings: string[] = []
  const lsas = newestOf(
    copies,
    ({ type, id, advertiser }) => `${type} ${id} ${type === 'router' ? '' : advertiser}`,
    ({ advertiser }) => advertiser,
    warnings
  )
  warnings.push(...cutShort(lsas))
  const byType = groupBy(lsas, ({ type }) => type)
  const routers = byType.get('router') ?? []
  const opaque = groupBy(byType.get('opaque') ?? [], ({ advertiser }) => advertiser)
  const vertices = new Map<string, Vertex>()
  for (const lsa of routers)
    vertices.set(lsa.id, routerOf(lsa, opaque.get(lsa.advertiser) ?? opaque.get(lsa.id) ?? []))

  const idsByName = new Map(routers.map(({ id, advertiser }) => [advertiser, id]))
  const idOf = (router: string): string =>
    isIpv4(router) ? router : (idsByName.get(router) ?? router)
  const addresses = new Set(
    routers.flatMap(({ id, adjacencies }) => adjacencies.map(({ address }) => `${id} ${address}`))
  )
  for (const lsa of byType.get('network') ?? []) {
    // An LSA may linger from a router that had the designated address before.
    const isCurrent = addresses.has(`${idOf(lsa.advertiser)} ${lsa.id}`)
    if (isCurrent || !vertices.has(segmentKey(lsa.id)))
      vertices.set(segmentKey(lsa.id), segmentOf(lsa))
  }
  for (const { key, adjacencies } of vertices.values())
    for (const adjacency of adjacencies) {
      adjacency.to = idOf(adjacency.to)
      const label = adjacencyLabels.get(`${key} ${adjacency.address}`)
      // On a segment, FRR's table does not tell surely which neighbour a label leads to.
      if (label && isIpv4(adjacency.to)) addSid(adjacency, { label, backup: false })
    }
  return { domain, vertices, warnings }
}
