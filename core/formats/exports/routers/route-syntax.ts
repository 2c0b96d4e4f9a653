import type { RoutePolicyOptions } from '../../../model/deployment'
import type { Hop } from './hops'
import { isIpv6 } from './safe-text'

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
  lists: (SegmentList & { weight: number })[]
  /** A second candidate path, of lower preference. */
  backup?: SegmentList & { preference: number }
}

export interface RoutePlatform {
  title: string
  commentMark: string
  mostLists: number
  mostSegments: number
  /** The depth in force on a router that sets none, where the platform documents one. */
  defaultDepth?: number
  mostPreference: number
  apply(policy: Policy): string[]
  /** Steering goes first, so that no route is left pointing at a policy that is gone. */
  rollback(policy: Policy): string[]
  /** Shows whether the policy is up. */
  show(policy: Policy): string
  /** What that command calls the backup. */
  backupRole(preference: number): string
  /** How BGP routes get into the policy. */
  bgpSteering(color: number): string
}

const family = (address: string): string => (isIpv6(address) ? 'ipv6' : 'ipv4')
const indented = (lines: string[]): string[] => lines.map((line) => ` ${line}`)

/** A mode that is entered, filled and left again. */
const mode = (opening: string, lines: string[]): string[] => [opening, ...indented(lines), 'exit']

const trafficEngineering = (lines: string[]): string[] =>
  mode('segment-routing', mode('traffic-eng', lines))

const allLists = ({ lists, backup }: Policy): SegmentList[] => (backup ? [...lists, backup] : lists)

const candidateRole = (preference: number): string => `a candidate path of preference ${preference}`

function indexedLists(policy: Policy, spell: (hop: Hop) => string): string[] {
  return allLists(policy).flatMap(({ name, hops }) =>
    mode(
      `segment-list ${name}`,
      hops.map((hop, i) => `index ${10 * (i + 1)} ${spell(hop)}`)
    )
  )
}

const withoutLists = (policy: Policy): string[] =>
  allLists(policy).map(({ name }) => `no segment-list ${name}`)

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
  commentMark: '!',
  mostLists: 8,
  mostSegments: 255,
  mostPreference: 65_535,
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
  rollback: (policy) => [
    ...xrSteering(policy, 'no '),
    ...trafficEngineering([`no policy ${policy.name}`, ...withoutLists(policy)])
  ],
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

const junos: RoutePlatform = {
  title: 'Junos',
  commentMark: '#',
  mostLists: 8,
  mostSegments: 16,
  defaultDepth: 5,
  mostPreference: 2 ** 32 - 1,
  apply: (policy) => [
    ...allLists(policy).flatMap(junosList),
    ...[
      `to ${policy.endpoint}`,
      `color ${policy.color}`,
      `sr-preference ${policy.preference}`,
      ...policy.lists.map(({ name, weight }) => `primary ${name} weight ${weight}`),
      ...(policy.backup ? [`secondary ${policy.backup.name}`] : [])
    ].map((statement) => `set ${SPRING} source-routing-path ${policy.name} ${statement}`),
    ...junosSteering(policy, 'set')
  ],
  rollback: (policy) => [
    ...junosSteering(policy, 'delete'),
    `delete ${SPRING} source-routing-path ${policy.name}`,
    ...allLists(policy).map(({ name }) => `delete ${SPRING} segment-list ${name}`)
  ],
  show: ({ name }) => `show spring-traffic-engineering lsp name ${name} detail`,
  backupRole: () => 'the secondary path',
  bgpSteering: (color) =>
    `BGP routes with the community color:0:${color}, in a family with extended-nexthop-color`
}

function frrHop(hop: Hop): string {
  if (hop.kind === 'label') return `mpls label ${hop.label}`
  if (hop.kind === 'adjacency') return `nai adjacency ${hop.local} ${hop.remote}`
  return `nai prefix ${hop.loopback}/${isIpv6(hop.loopback) ? 128 : 32} algorithm 0`
}

const frrPolicy = ({ color, endpoint }: Policy): string =>
  `policy color ${color} endpoint ${endpoint}`

function frrSteering({ prefix, endpoint, color }: Policy, negation = ''): string[] {
  if (!prefix) return []
  return [`${negation}${isIpv6(prefix) ? 'ipv6' : 'ip'} route ${prefix} ${endpoint} color ${color}`]
}

const frrPath = (preference: number, name: string, list: string): string =>
  `candidate-path preference ${preference} name ${name} explicit segment-list ${list}`

const frr: RoutePlatform = {
  title: 'FRR',
  commentMark: '!',
  mostLists: 1,
  mostSegments: 16,
  mostPreference: 2 ** 32 - 1,
  apply(policy) {
    const { name, preference, lists, backup } = policy
    return [
      ...trafficEngineering([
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
  rollback: (policy) => [
    ...frrSteering(policy, 'no '),
    ...trafficEngineering([`no ${frrPolicy(policy)}`, ...withoutLists(policy)])
  ],
  show: () => 'show sr-te policy detail',
  backupRole: candidateRole,
  bgpSteering: (color) => `BGP routes that pass a route-map with "set sr-te color ${color}"`
}

export const ROUTE_SYNTAX: Record<RoutePolicyOptions['platform'], RoutePlatform> = {
  'ios-xr': iosXr,
  junos,
  frr
}
