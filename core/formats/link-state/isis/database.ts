import { InputError } from '../../../model/errors'
import { groupBy } from '../../../model/groups'
import type { RoutingDomain } from '../../../model/routing-domain'
import { formatCount, formatList } from '../../../model/wording'
import { HIGHEST_NARROW_METRIC } from '../../../routing/igp'
import { newestOf } from '../newest'
import {
  addPrefix,
  type Adjacency,
  type Database,
  type Lsp,
  type PrefixSid,
  type Vertex
} from '../records'
import { isSystemId } from './lsp'
import { Neighbours } from './neighbours'
import { inferSubnets } from './subnets'
import { identifySystems, isFirstFragment, type System } from './systems'

/** A router may list a neighbour in several styles, of which the wide one counts. */
function adjacenciesOf(fragments: Lsp[], ipv6: boolean): Adjacency[] {
  const listed = fragments.flatMap(({ adjacencies }) => adjacencies)
  const risks = groupBy(
    fragments.flatMap((lsp) => lsp.risks),
    ({ to }) => to
  )
  return [...groupBy(listed, ({ to }) => to)].flatMap(([to, entries]) => {
    const styles = groupBy(entries, ({ reach }) => reach)
    const stated = styles.get('wide') ?? styles.get('narrow') ?? []
    const digest = styles.get('digest') ?? []
    const chosen = ipv6 ? (styles.get('ipv6') ?? []) : stated.length > 0 ? stated : digest
    const groups = groupBy(risks.get(to) ?? [], ({ address, localId }) =>
      chosen.length === 1 && risks.get(to)?.length === 1 ? 'only' : (address ?? localId ?? 'none')
    )
    return chosen.map((entry) => {
      const own = ['only', entry.address, entry.localId].flatMap(
        (end) => groups.get(end ?? '') ?? []
      )
      const srlgs = [entry, ...own].flatMap((one) => one.srlgs ?? [])
      return { ...entry, srlgs: srlgs.length > 0 ? srlgs : undefined }
    })
  })
}

/** Where only the index is shown, its prefix is the one host route that costs nothing. */
function indexedSid({ nodeIndex, hidesOverload }: Lsp, prefixes: Map<string, number>): PrefixSid[] {
  const hosts = [...prefixes].filter(([prefix, metric]) => prefix.endsWith('/32') && metric === 0)
  if (nodeIndex === undefined || !hidesOverload || hosts.length !== 1) return []
  return [{ prefix: hosts[0][0], value: nodeIndex, isLabel: false, isNode: true }]
}

function vertexOf(key: string, system: System, fragments: Lsp[], ipv6: boolean): Vertex {
  const [first] = fragments
  const isSegment = first.pseudonode !== '00'
  const name = system.hostname ?? system.key
  const routerId = fragments.find((lsp) => lsp.routerId)?.routerId
  const prefixes = new Map<string, number>()
  for (const lsp of isSegment ? [] : fragments)
    for (const [prefix, metric] of lsp.prefixes) addPrefix(prefixes, prefix, metric)
  return {
    key,
    name: isSegment ? `LAN ${name}.${first.pseudonode}` : name,
    aliases: isSegment ? [] : [isSystemId(system.key) ? system.key : [], routerId ?? []].flat(),
    isSegment,
    // Only the first fragment's bit counts (ISO 10589, section 7.2.8.1).
    overloaded: !isSegment && (ipv6 ? first.overloadedForIpv6 === true : first.overloaded),
    // A pseudonode serves every topology (RFC 5120, section 6).
    adjacencies: adjacenciesOf(fragments, ipv6 && !isSegment),
    prefixes,
    routerId,
    addresses: fragments.flatMap(({ addresses }) => addresses),
    srgb: fragments.find(({ srgb }) => srgb.length > 0)?.srgb ?? [],
    sidDepth: fragments.find(({ sidDepth }) => sidDepth)?.sidDepth,
    prefixSids: [
      ...fragments.flatMap(({ prefixSids }) => prefixSids),
      ...indexedSid(first, prefixes)
    ]
  }
}

/** In transition a router lists both styles, and may then go beyond the narrow one. */
function isHeldToNarrow(fragments: Lsp[]): boolean {
  const listed = fragments.flatMap((lsp) => (lsp.pseudonode === '00' ? lsp.adjacencies : []))
  return (
    listed.some(({ reach }) => reach === 'narrow') &&
    listed.every(({ metric }) => metric <= HIGHEST_NARROW_METRIC)
  )
}

/** Each router and pseudonode from its newest fragments, with neighbours as they were printed. */
export function isisVertices(
  copies: Lsp[],
  hostnames: Map<string, string>
): {
  systems: Map<Vertex, System>
  style: Pick<RoutingDomain, 'narrowMetrics' | 'ipv6Topology'>
  warnings: string[]
} {
  const warnings: string[] = []
  const owners = identifySystems(copies, hostnames)
  const ownerOf = (lsp: Lsp): System => owners.get(lsp) as System
  const nameOf = (lsp: Lsp): string => ownerOf(lsp).hostname ?? ownerOf(lsp).key
  const keyOf = (lsp: Lsp): string => `${ownerOf(lsp).key}.${lsp.pseudonode}`
  const lsps = newestOf(copies, (lsp) => keyOf(lsp) + lsp.fragment, nameOf, warnings)
  const warn = (about: Lsp[], say: (names: string, count: string) => string): void => {
    const names = [...new Set(about.map(nameOf))]
    if (names.length > 0) warnings.push(say(formatList(names), formatCount(names.length, 'router')))
  }

  const lists = (lsp: Lsp, ipv6: boolean): boolean =>
    lsp.pseudonode === '00' && lsp.adjacencies.some(({ reach }) => (reach === 'ipv6') === ipv6)
  const ipv6 = !lsps.some((lsp) => lists(lsp, false)) && lsps.some((lsp) => lists(lsp, true))
  if (ipv6) warnings.push('This database has links only in its IPv6 topology, so those were taken.')

  lsps.sort((a, b) => parseInt(a.fragment, 16) - parseInt(b.fragment, 16))
  const groups = [...groupBy(lsps, keyOf).values()]
  // Routers ignore the other fragments while the first is missing (ISO 10589, section 7.2.5).
  const whole = groups.filter(([first]) => first.fragment === '00')
  warn(
    groups.flatMap(([first]) => (first.fragment === '00' ? [] : first)),
    (names) => `Left out LSPs whose first fragment is not in the dump, from ${names}.`
  )
  warn(
    whole.flatMap((own) =>
      !ipv6 && own.some((lsp) => lists(lsp, true)) && !own.some((lsp) => lists(lsp, false))
        ? own[0]
        : []
    ),
    (names, count) => `The IPv4 topology was taken, in which no link leads to ${count}: ${names}.`
  )
  warn(
    lsps.filter((lsp) => isFirstFragment(lsp) && lsp.hidesOverload),
    (names, count) =>
      `The dump does not show the overload bit of ${count}: ${names}. It is taken to be clear; "show isis database extensive" shows it.`
  )
  warn(
    lsps.filter(({ unfinished }) => unfinished),
    (names) =>
      `The dump is cut short or has lost lines. It lacks the end of an LSP from ${names}, so metrics, addresses or SIDs may be wrong or missing.`
  )
  const systems = new Map(
    whole.map((own) => [vertexOf(keyOf(own[0]), ownerOf(own[0]), own, ipv6), ownerOf(own[0])])
  )
  const style = {
    ...(whole.some(isHeldToNarrow) && { narrowMetrics: true }),
    ...(ipv6 && { ipv6Topology: ipv6 })
  }
  return { systems, style, warnings }
}

/** FRR names LSPs by host name and neighbours by system id, and only its table joins the two. */
function requireHostnames(copies: Lsp[], systems: Map<Vertex, System>): void {
  const listing = copies.find(({ needsHostnames }) => needsHostnames)?.section
  const keys = new Set([...systems.keys()].map(({ key }) => key))
  const withoutId = [...systems].filter(
    ([{ isSegment }, { key }]) => !isSegment && !isSystemId(key)
  )
  const hasStrangers = [...systems.keys()].some(({ adjacencies }) =>
    adjacencies.some(({ to }) => isSystemId(to.slice(0, -3)) && !keys.has(to))
  )
  if (!listing || withoutId.length === 0 || !hasStrangers) return
  const names = formatList(withoutId.map(([{ name }]) => name))
  throw new InputError(
    `this database names neighbours by system id, and the dump does not give the ids of ${names}; add the whole output of "show isis hostname" from the same router`,
    { file: listing.file, line: listing.line }
  )
}

export function isisDatabase(
  domain: RoutingDomain,
  copies: Lsp[],
  hostnames: Map<string, string>
): Database {
  const { systems, style, warnings } = isisVertices(copies, hostnames)
  requireHostnames(copies, systems)
  warnings.push(...new Neighbours(systems).resolve())
  const vertices = new Map([...systems.keys()].map((vertex) => [vertex.key, vertex]))
  inferSubnets(vertices)
  // A neighbour without an LSP goes by the name that a warning should give it.
  for (const { adjacencies } of vertices.values())
    for (const adjacency of adjacencies.filter(({ to }) => !vertices.has(to))) {
      const [system, pseudonode] = [adjacency.to.slice(0, -3), adjacency.to.slice(-2)]
      const name = hostnames.get(system) ?? system
      adjacency.to = pseudonode === '00' ? name : `LAN ${name}.${pseudonode}`
    }
  return { domain: { ...domain, ...style }, vertices, warnings }
}
