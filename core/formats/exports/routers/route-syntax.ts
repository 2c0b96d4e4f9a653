import type { RoutePolicyOptions } from '../../../model/deployment'
import { InputError } from '../../../model/errors'
import type { RoutingDomain } from '../../../model/routing-domain'
import type { Hop } from './hops'
import { COMMENT_MARKS, halvesOf, isIpv6, mode } from './safe-text'

interface SegmentList {
  name: string
  hops: Hop[]
}

/** Every text in it has passed a check that makes it one word. */
export interface Policy {
  name: string
  color: number
  preference: number
  endpoint: string
  prefix?: string
  /** The IGP whose database translates addresses. */
  protocol?: RoutingDomain['protocol']
  lists: (SegmentList & { weight: number })[]
  /** A second candidate path, of lower preference. */
  backup?: SegmentList & { preference: number }
}

export interface RoutePlatform {
  title: string
  mostLists: number
  mostSegments: number
  /** The depth in force on a router that sets none, where the platform documents one. */
  defaultDepth?: number
  mostPreference: number
  /** Whether a hop may be a node's loopback. */
  translatesLoopbacks: boolean
  apply(policy: Policy): string[]
  /** Removes the policy and these segment lists, whichever of them exist. Its steering stays. */
  remove(policy: Policy, lists: string[]): string[]
  unsteer(policy: Policy): string[]
  /** What else the commands touch on this head end. */
  warnings(policy: Policy, headEnd: string): string[]
  /** Shows the routes that the steering would compete with. */
  showRoutes(prefix: string): string
  /** Shows whether the policy is up. */
  show(policy: Policy): string
  /** What that command calls the backup. */
  backupRole(preference: number): string
  /** How BGP routes get into the policy. */
  bgpSteering(color: number): string
}

const family = (address: string): string => (isIpv6(address) ? 'ipv6' : 'ipv4')

const trafficEngineering = (lines: string[]): string[] =>
  mode('segment-routing', mode('traffic-eng', lines))

export const allLists = ({ lists, backup }: Policy): SegmentList[] =>
  backup ? [...lists, backup] : lists

export const hasAddresses = (policy: Policy): boolean =>
  allLists(policy).some(({ hops }) => hops[0].kind !== 'label')

const candidateRole = (preference: number): string => `a candidate path of preference ${preference}`

function indexedLists(policy: Policy, spell: (hop: Hop) => string): string[] {
  return allLists(policy).flatMap(({ name, hops }) =>
    mode(
      `segment-list ${name}`,
      hops.map((hop, i) => `index ${10 * (i + 1)} ${spell(hop)}`)
    )
  )
}

const withoutLists = (lists: string[]): string[] => lists.map((name) => `no segment-list ${name}`)

/** For a rollback: settings that other policies may need are only offered for removal. */
const junosKeptStatements = (removals: string[]): string[] =>
  ['Only if this change added them, and nothing else uses them:', ...removals].map(
    (line) => `${COMMENT_MARKS.junos} ${line}`
  )

function xrHop(hop: Hop): string {
  if (hop.kind === 'label') return `mpls label ${hop.label}`
  return `mpls adjacency ${hop.kind === 'node' ? hop.loopback : hop.remote}`
}

function xrSteering({ prefix, color, endpoint }: Policy, negation = ''): string[] {
  if (!prefix) return []
  // The routing table knows a policy by this generated name, not by its configured one.
  const route = `${negation}${prefix} sr-policy srte_c_${color}_ep_${endpoint}`
  return mode('router static', mode(`address-family ${family(prefix)} unicast`, [route]))
}

const iosXr: RoutePlatform = {
  title: 'IOS XR',
  mostLists: 8,
  mostSegments: 255,
  mostPreference: 65_535,
  translatesLoopbacks: true,
  apply(policy) {
    const { name, color, endpoint, preference, lists, backup } = policy
    const paths = lists.flatMap((list) =>
      mode(`explicit segment-list ${list.name}`, [`weight ${list.weight}`])
    )
    const standby = backup
      ? mode(`preference ${backup.preference}`, mode(`explicit segment-list ${backup.name}`, []))
      : []
    return [
      ...trafficEngineering([
        ...indexedLists(policy, xrHop),
        ...mode(`policy ${name}`, [
          `color ${color} end-point ${family(endpoint)} ${endpoint}`,
          ...mode('candidate-paths', [...mode(`preference ${preference}`, paths), ...standby])
        ])
      ]),
      ...xrSteering(policy)
    ]
  },
  remove: ({ name }, lists) => trafficEngineering([`no policy ${name}`, ...withoutLists(lists)]),
  unsteer: (policy) => xrSteering(policy, 'no '),
  warnings: () => [],
  showRoutes: (prefix) => `show route ${family(prefix)} ${prefix}`,
  show: ({ color }) => `show segment-routing traffic-eng policy color ${color}`,
  backupRole: candidateRole,
  bgpSteering: (color) => `BGP routes that carry the colour extended community ${color}`
}

const SPRING = 'protocols source-packet-routing'

function junosList({ name, hops }: SegmentList): string[] {
  const statements = hops.flatMap((hop, i) => {
    const step = `hop${i + 1}`
    if (hop.kind === 'label') return `${step} label ${hop.label}`
    if (hop.kind === 'adjacency') return `${step} ip-address ${hop.remote}`
    return [`${step} ip-address ${hop.loopback}`, `${step} label-type node`]
  })
  if (hops[0].kind !== 'label') statements.unshift('auto-translate')
  return statements.map((statement) => `set ${SPRING} segment-list ${name} ${statement}`)
}

function junosSteering({ prefix, name }: Policy, verb: string): string[] {
  if (!prefix) return []
  const table = isIpv6(prefix) ? 'routing-options rib inet6.0' : 'routing-options'
  return [`${verb} ${table} static route ${prefix} spring-te-lsp-next-hop ${name}`]
}

/** A static route can follow a coloured path only with these, which every path on the router shares. */
const JUNOS_STEERING_NEEDS = [
  `${SPRING} tunnel-tracking`,
  `${SPRING} use-transport-class`,
  'routing-options transport-class auto-create'
]

const junos: RoutePlatform = {
  title: 'Junos',
  mostLists: 8,
  mostSegments: 16,
  defaultDepth: 5,
  mostPreference: 2 ** 32 - 1,
  translatesLoopbacks: true,
  apply: (policy) => [
    ...allLists(policy).flatMap(junosList),
    ...[
      `to ${policy.endpoint}`,
      `color ${policy.color}`,
      `sr-preference ${policy.preference}`,
      ...policy.lists.map(({ name, weight }) => `primary ${name} weight ${weight}`),
      ...(policy.backup ? [`secondary ${policy.backup.name}`] : [])
    ].map((statement) => `set ${SPRING} source-routing-path ${policy.name} ${statement}`),
    ...(policy.prefix ? JUNOS_STEERING_NEEDS.map((statement) => `set ${statement}`) : []),
    ...junosSteering(policy, 'set')
  ],
  remove: ({ name }, lists) => [
    `delete ${SPRING} source-routing-path ${name}`,
    ...lists.map((list) => `delete ${SPRING} segment-list ${list}`)
  ],
  unsteer: (policy) => [
    ...junosSteering(policy, 'delete'),
    ...(policy.prefix
      ? junosKeptStatements(JUNOS_STEERING_NEEDS.map((one) => `delete ${one}`))
      : [])
  ],
  warnings: ({ prefix }, headEnd) =>
    prefix
      ? [
          `Steering needs tunnel-tracking, use-transport-class and transport-class auto-create, which apply to all of ${headEnd}. If use-transport-class is new there, other coloured paths move from inetcolor.0 to transport classes, which changes how BGP routes resolve over them. The rollback leaves all three in place.`
        ]
      : [],
  showRoutes: (prefix) => `show route ${prefix} exact`,
  show: ({ name }) => `show spring-traffic-engineering lsp name ${name} detail`,
  backupRole: () => 'the secondary path',
  bgpSteering: (color) =>
    `BGP routes with the community color:0:${color}, in a family with extended-nexthop-color`
}

function frrHop(hop: Hop): string {
  if (hop.kind === 'node') throw new Error('FRR has no hop that translates a loopback')
  return hop.kind === 'label'
    ? `mpls label ${hop.label}`
    : `nai adjacency ${hop.local} ${hop.remote}`
}

function frrDatabase(policy: Policy): string[] {
  if (!hasAddresses(policy)) return []
  if (policy.protocol)
    return ['mpls-te on', `mpls-te import ${policy.protocol === 'ospf' ? 'ospfv2' : 'isis'}`]
  throw new InputError(
    "the SIDs are not known, so the hops are addresses, which FRR looks up in the IGP's database. Say which IGP it runs",
    {},
    { setting: 'protocol', value: 'ospf or isis' }
  )
}

const frrPolicy = ({ color, endpoint }: Policy): string =>
  `policy color ${color} endpoint ${endpoint}`

/**
 * FRR keeps one static route for a prefix and next hop, whatever its colour. Routes for the two
 * halves take all the traffic, and neither overwrite nor delete a route for the whole.
 */
function frrSteering({ prefix, endpoint, color }: Policy, negation = ''): string[] {
  if (!prefix) return []
  const command = `${negation}${frrFamily(prefix)} route`
  const halves = halvesOf(prefix)
  return [
    ...(halves ? [`! Steering of ${prefix}, by its two halves`] : []),
    ...(halves ?? [prefix]).map((part) => `${command} ${part} ${endpoint} color ${color}`)
  ]
}

const frrFamily = (prefix: string): string => (isIpv6(prefix) ? 'ipv6' : 'ip')

function frrWarnings(policy: Policy, headEnd: string): string[] {
  const { prefix, endpoint } = policy
  const warnings: string[] = []
  if (prefix) {
    warnings.push(
      halvesOf(prefix)
        ? `${prefix} is steered by static routes for its two halves, so that a static route for the whole is neither overwritten nor rolled back. If ${headEnd} redistributes static routes, filter these two.`
        : `If ${headEnd} has a static route for ${prefix} by ${endpoint} already, FRR gives the colour to that route, and the rollback deletes it. In that case, enter it again after the rollback.`
    )
  }
  if (hasAddresses(policy))
    warnings.push(
      `The IGP on ${headEnd} must have "mpls-te on" and "mpls-te export". The rollback leaves the import of its database in place, as other policies may use it.`
    )
  return warnings
}

const frrPath = (preference: number, name: string, list: string): string =>
  `candidate-path preference ${preference} name ${name} explicit segment-list ${list}`

const frr: RoutePlatform = {
  title: 'FRR',
  mostLists: 1,
  mostSegments: 16,
  mostPreference: 2 ** 32 - 1,
  // "nai prefix" gives the SID's index where its label belongs (FRR 8.4).
  translatesLoopbacks: false,
  apply(policy) {
    const { name, preference, lists, backup } = policy
    return [
      ...trafficEngineering([
        ...frrDatabase(policy),
        ...indexedLists(policy, frrHop),
        ...mode(frrPolicy(policy), [
          `name ${name}`,
          frrPath(preference, name, lists[0].name),
          ...(backup ? [frrPath(backup.preference, backup.name, backup.name)] : [])
        ])
      ]),
      ...frrSteering(policy)
    ]
  },
  remove: (policy, lists) =>
    trafficEngineering([`no ${frrPolicy(policy)}`, ...withoutLists(lists)]),
  unsteer: (policy) => frrSteering(policy, 'no '),
  warnings: frrWarnings,
  showRoutes: (prefix) => `show ${frrFamily(prefix)} route ${prefix} longer-prefixes`,
  show: () => 'show sr-te policy detail',
  backupRole: candidateRole,
  bgpSteering: (color) => `BGP routes that pass a route-map with "set sr-te color ${color}"`
}

export const ROUTE_SYNTAX: Record<RoutePolicyOptions['platform'], RoutePlatform> = {
  'ios-xr': iosXr,
  junos,
  frr
}
