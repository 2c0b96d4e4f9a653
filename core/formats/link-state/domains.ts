import { defined } from '../../model/checked'
import { InputError } from '../../model/errors'
import { groupBy } from '../../model/groups'
import { settledBy, type Remedy } from '../../model/remedies'
import {
  domainTitle,
  PROTOCOL_TITLES,
  type DomainChoice,
  type DomainSummary,
  type RoutingDomain
} from '../../model/routing-domain'
import type { Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { routersOf } from '../../routing/node-roles'
import type { TopologyFile } from '../topology/assemble'
import { dottedArea } from './ipv4'
import { isisDatabase } from './isis/database'
import { ospfDatabase } from './ospf/database'
import { compareNames } from './pairing'
import { namePorts } from './port-names'
import { placeText, type Advertisement, type Database, type Dump, type Unusable } from './records'
import { toTopology } from './to-topology'

interface Candidate {
  domain: RoutingDomain
  topology: Topology
  warnings: string[]
}

const SETTINGS = ['protocol', 'instance', 'area', 'level'] as const
/** Chooses the instance that has no name, beside others that have one. */
const UNNAMED = 'unnamed'
const MOST_LISTED = 12

const UNUSABLE: Record<Unusable, string> = {
  'old json':
    'this release of FRR leaves all but the last LSP out of its JSON; give the text of "show isis database detail" and "show isis hostname"',
  'ospf summary':
    'this is a list of LSAs without their links; give the output of "show ip ospf database router" and "show ip ospf database network" (on NX-OS add "detail"; on Junos, "show ospf database extensive")',
  'isis summary':
    'this is a list of LSPs without their links; give the output of "show isis database detail" (on IOS and IOS XR, "verbose"; on Junos, "extensive")',
  ospfv3: 'this is a database of OSPFv3, which is not read; give that of OSPFv2 or IS-IS',
  'opaque json':
    'opaque LSAs are not read from JSON; for SIDs and bandwidth, add the text of "show ip ospf database opaque-area"'
}

/** The records of each domain. Those without a heading join the only domain that lacks their like. */
function byDomain<Record extends Advertisement>(
  records: Record[],
  kindOf: (record: Record) => string,
  warnings: string[]
): Record[][] {
  const isHeaded = ({ section: { domain } }: Record): boolean =>
    Boolean(domain.area ?? domain.level)
  const groups = [
    ...groupBy(records.filter(isHeaded), ({ section }) => domainTitle(section.domain)).values()
  ]
  const loose = records.filter((record) => !isHeaded(record))
  if (loose.length === 0) return groups
  const where = `${formatCount(loose.length, 'record')} without a heading, from ${placeText(loose[0].section)}`
  const kinds = new Set(loose.map(kindOf))
  if (groups.length > 1 || groups[0]?.some((record) => kinds.has(kindOf(record)))) {
    warnings.push(
      `Left out ${where}, because nothing shows their area or level. The start of the dump may be cut off.`
    )
    return groups
  }
  warnings.push(`The dump has ${where}. Its start may be cut off.`)
  return [[...(groups[0] ?? []), ...loose]]
}

function candidatesIn(dump: Dump, warnings: string[]): Candidate[] {
  const lsas = dump.lsas.filter(({ section }) => section.detailed)
  const lsps = dump.lsps.filter(({ section }) => section.detailed)
  const candidate = (database: Database, { section }: Advertisement): Candidate => ({
    domain: database.domain,
    ...toTopology(database, { file: section.file })
  })
  return [
    ...byDomain(lsas, ({ type }) => type, warnings).map((own) =>
      candidate(ospfDatabase(own[0].section.domain, own, dump.adjacencyLabels), own[0])
    ),
    ...byDomain(lsps, () => 'lsp', warnings).map((own) =>
      candidate(isisDatabase(own[0].section.domain, own, dump.hostnames), own[0])
    )
  ]
    .filter(({ topology }) => topology.nodes.length > 0)
    .sort(
      (a, b) =>
        SETTINGS.map((one) =>
          compareNames(`${a.domain[one] ?? ''}`, `${b.domain[one] ?? ''}`)
        ).find(Boolean) ?? 0
    )
}

function summaryOf({ domain, topology }: Candidate, all: Candidate[]): DomainSummary {
  const { protocol, area, level } = domain
  const hasRivals = all.some((other) => other.domain.protocol === protocol && other.domain.instance)
  const instance = domain.instance ?? (hasRivals ? UNNAMED : undefined)
  return {
    choice: defined({ protocol, instance, area, level }),
    title: domainTitle(domain),
    routers: routersOf(topology).length,
    links: topology.links.length
  }
}

export const domainsIn = (dump: Dump): DomainSummary[] =>
  candidatesIn(dump, []).map((one, _, all) => summaryOf(one, all))

function describe(candidates: Candidate[]): string {
  const lines = candidates.slice(0, MOST_LISTED).map((one) => {
    const { title, routers, links } = summaryOf(one, [])
    return `${title} (${formatCount(routers, 'router')}, ${formatCount(links, 'link')})`
  })
  const more = candidates.length - lines.length
  return [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join('; ')
}

/** The settings in which these differ, each with its values. */
function remediesFor(candidates: Candidate[]): Remedy[] {
  const listed = candidates.slice(0, MOST_LISTED)
  const choices = listed.map((one) => summaryOf(one, listed).choice)
  return SETTINGS.flatMap((setting) => {
    const values = new Set(choices.flatMap((choice) => choice[setting] ?? []))
    return values.size > 1 ? { setting, value: [...values].join(' or ') } : []
  })
}

function fitting(all: Candidate[], { protocol, instance, area, level }: DomainChoice): Candidate[] {
  const agrees = <Value>(asked: Value | undefined, own: Value): boolean =>
    asked === undefined || asked === own
  const placed = all.filter(
    ({ domain }) =>
      agrees(protocol, domain.protocol) &&
      agrees(area && dottedArea(area), domain.area) &&
      agrees(level, domain.level)
  )
  // Junos and FRR print no name for their only instance, so no name contradicts them.
  if (placed.every(({ domain }) => !domain.instance)) return placed
  return placed.filter(({ domain }) => agrees(instance, domain.instance ?? UNNAMED))
}

const routingOf = ({ topology: { nodes, links } }: Candidate): string =>
  JSON.stringify([
    nodes.map(({ id, overloaded }) => [id, overloaded]),
    links.map(({ source, target, metric, reverseMetric }) => [
      source,
      target,
      metric,
      reverseMetric
    ])
  ])

function choose(
  all: Candidate[],
  choice: DomainChoice,
  file: string,
  warnings: string[]
): Candidate {
  const asked = fitting(all, choice)
  if (asked.length === 0) {
    const given = SETTINGS.filter((setting) => choice[setting] !== undefined)
    const wanted = given.map((setting) => `${setting} ${choice[setting]}`).join(', ')
    throw new InputError(
      `the dump has no database with ${wanted}; it holds ${describe(all)}`,
      { file },
      ...given
    )
  }
  const linked = asked.filter(({ topology }) => topology.links.length > 0)
  const [first, ...rivals] = linked.length > 0 ? linked : asked
  const routing = rivals.length > 0 && routingOf(first)
  if (rivals.some((rival) => routingOf(rival) !== routing))
    throw new InputError(
      `the dump holds ${asked.length} databases, so choose one: ${describe(asked)}`,
      { file },
      ...remediesFor(asked)
    )
  const others = asked.filter((one) => one !== first)
  if (others.length > 0) {
    // Level 1 sorts first, and is the one whose routes the routers prefer.
    const why =
      rivals.length > 0
        ? 'No other database of the dump has other links'
        : 'It is the only database of the dump with links'
    const [{ setting } = { setting: 'instance' as const }] = remediesFor(asked)
    warnings.push(
      `Took ${domainTitle(first.domain)}. ${why}; the dump also holds ${describe(others)}${settledBy(setting)}.`
    )
  }
  return first
}

/** Why a dump has no router. */
function emptiness(dump: Dump, file: string): InputError {
  const { unusable, damaged, lsas, lsps, hostnames, listings } = dump
  if (damaged.length > 0 && !unusable.has('old json'))
    return new InputError(
      'this line of the database is cut short or wrapped, and no router could be read; take the dump again in a wider terminal, or log the session to a file',
      damaged[0]
    )
  for (const kind of ['old json', 'ospf summary', 'isis summary', 'ospfv3'] as const)
    if (unusable.has(kind)) return new InputError(UNUSABLE[kind], unusable.get(kind))
  const listed = lsas.find(({ type, section }) => type === 'router' && !section.detailed)
  if (listed) return new InputError(UNUSABLE['ospf summary'], { file, line: listed.section.line })
  const reason =
    lsas.length > 0
      ? 'the dump has no router LSA that is in force; add the output of "show ip ospf database router"'
      : lsps.length > 0
        ? 'the dump has no first fragment of an LSP that is in force'
        : hostnames.size > 0
          ? 'the dump has host names, but no database; add the output of "show isis database detail"'
          : listings.length > 0
            ? 'the dump lists interfaces, but has no database; add that of OSPF or IS-IS'
            : 'the dump has no LSA and no LSP; it may be cut short, or the command may have failed'
  return new InputError(reason, { file })
}

function remarksOn({ unusable, damaged, warnings }: Dump): string[] {
  const skipped = (['ospfv3', 'old json', 'opaque json'] as const).flatMap((kind) => {
    const place = unusable.get(kind)
    return place ? `Skipped the output at ${placeText(place)}: ${UNUSABLE[kind]}.` : []
  })
  const unread =
    damaged.length > 0
      ? [
          `Could not read ${formatCount(damaged.length, 'line')} of the database, first at ${placeText(damaged[0])}. Links may be missing.`
        ]
      : []
  return [...warnings.slice(0, MOST_LISTED), ...unread, ...skipped]
}

/** The topology of the chosen database, or of the only one that there is to choose. */
export function topologyIn(dump: Dump, files: string[], choice: DomainChoice = {}): TopologyFile {
  const file = formatList(files)
  const warnings = remarksOn(dump)
  const all = candidatesIn(dump, warnings)
  if (all.length === 0) throw emptiness(dump, file)
  const { domain, topology, warnings: own } = choose(all, choice, file, warnings)
  namePorts(topology, dump.listings)
  const format = `${PROTOCOL_TITLES[domain.protocol]} database`
  return { topology, format, selfLoops: 0, warnings: [...warnings, ...own] }
}
