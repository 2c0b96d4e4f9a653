import type { Deployment, RoutePolicyOptions } from '../../../model/deployment'
import { InputError } from '../../../model/errors'
import type { NetworkNode, Topology } from '../../../model/topology'
import { formatCount, formatList } from '../../../model/wording'
import { addressOf } from '../../topology/addresses'
import type { WrittenHops } from './hops'
import { allLists, hasAddresses, ROUTE_SYNTAX, type Policy } from './route-syntax'
import { checkedPrefix, isIpv6, script } from './safe-text'

// What the policy of a route and those of a plan have in common.

export interface WrittenPolicy {
  commands: Deployment['devices'][number]
  warnings: string[]
  /** What to confirm on the head end first. */
  before: string[]
}

const DEFAULT_COLOR = 100
const DEFAULT_PREFERENCE = 100
const LEAST_USUAL_LABEL = 1000
/** Junos allows 53 characters for the names of a path and its list together. */
const POLICY_NAME = /^[A-Za-z][\w-]{0,24}$/

function policyName(
  given: string | undefined,
  color: number,
  end: string,
  address: string
): string {
  if (given === undefined) {
    const readable = `HR-${color}-${end}`
    return POLICY_NAME.test(readable) ? readable : `HR-${color}-${address.replace(/[.:]/g, '-')}`
  }
  if (POLICY_NAME.test(given)) return given
  throw new InputError(
    `${JSON.stringify(given)} cannot name a policy; use a letter, then at most 24 letters, digits, - and _`
  )
}

export function policyHeading(
  { domain }: Topology,
  end: NetworkNode,
  options: RoutePolicyOptions
): Omit<Policy, 'lists'> {
  const platform = ROUTE_SYNTAX[options.platform]
  const { color = DEFAULT_COLOR, preference = DEFAULT_PREFERENCE } = options
  if (color >= 2 ** 32) throw new InputError(`a colour is at most ${2 ** 32 - 1}`)
  if (preference > platform.mostPreference)
    throw new InputError(`a preference on ${platform.title} is at most ${platform.mostPreference}`)
  const endpoint = addressOf(end.loopback)
  if (!endpoint) {
    throw new InputError(
      `a policy ends at a loopback address, and the topology gives none for ${end.id}. Add a node table that has the columns id, loopback and sid. Without segment routing, export metric changes`
    )
  }
  const prefix = options.prefix ? checkedPrefix(options.prefix) : undefined
  if (prefix && isIpv6(prefix) !== isIpv6(endpoint))
    throw new InputError(`the prefix ${prefix} and the end point ${endpoint} differ in IP version`)
  const name = policyName(options.name || undefined, color, end.id, endpoint)
  return {
    name,
    color,
    preference,
    endpoint,
    prefix,
    protocol: options.protocol ?? domain?.protocol
  }
}

/** The most labels that a head end may be asked to push. */
export function depthAt(start: NetworkNode, options: RoutePolicyOptions): number {
  const { defaultDepth = Infinity, mostSegments } = ROUTE_SYNTAX[options.platform]
  return Math.min(options.sidDepth ?? start.sidDepth ?? defaultDepth, mostSegments)
}

export const scopeOfChecks = ({ platform }: RoutePolicyOptions): string =>
  platform === 'frr'
    ? 'Not tested: forwarding. FRR 8.4 has accepted commands of this form into its running configuration, on a kernel without MPLS.'
    : `Not tested: no ${ROUTE_SYNTAX[platform].title} router has been given commands of this form. Try them in a lab first.`

const deepestOf = (lists: WrittenHops[]): number =>
  Math.max(...lists.map(({ hops }) => hops.length))

/** What the topology does not say of the routers, once for all of an export's policies. */
export function unknownsOf(
  { nodes, links }: Topology,
  policies: { start: NetworkNode; lists: WrittenHops[] }[],
  { sidDepth }: RoutePolicyOptions
): string[] {
  const warnings: string[] = []
  const ports = links.flatMap(({ sourcePort, targetPort }) => [sourcePort, targetPort])
  if (
    !nodes.some(({ sid, srgb }) => sid ?? srgb) &&
    !ports.some((port) => port?.sid ?? port?.lanSids)
  )
    warnings.push(
      'The topology shows no segment routing. If the routers do not run it, the policy stays down: export metric changes instead.'
    )
  const unsure = policies.filter(
    ({ start, lists }) => (sidDepth ?? start.sidDepth) === undefined && deepestOf(lists) > 1
  )
  const heads = [...new Set(unsure.map(({ start }) => start.id))]
  if (heads.length > 0)
    warnings.push(
      `No segment depth is stated for ${formatList(heads, 10)}. ${heads.length > 1 ? 'They must push up to' : 'It must push'} ${formatCount(deepestOf(unsure.flatMap(({ lists }) => lists)), 'label')}.`
    )
  return warnings
}

function warningsOnHops(
  start: NetworkNode,
  policy: Policy,
  lists: WrittenHops[],
  options: RoutePolicyOptions
): string[] {
  const { defaultDepth = Infinity } = ROUTE_SYNTAX[options.platform]
  const deepest = deepestOf(lists)
  const warnings: string[] = []
  if (deepest > defaultDepth)
    warnings.push(`Set maximum-segment-list-depth on ${start.id} to at least ${deepest}.`)
  if (hasAddresses(policy)) {
    warnings.push(
      `Some hops are addresses, because their SIDs are not known. ${start.id} needs the IGP's traffic engineering database to translate them.`
    )
  }
  const hops = lists.flatMap((list) => list.hops)
  if (hops.some((hop) => hop.kind === 'label' && hop.label < LEAST_USUAL_LABEL) && !start.srgb)
    warnings.push(
      `A SID below ${LEAST_USUAL_LABEL} may be an index. SIDs must be whole labels, such as 16001.`
    )
  if (lists.some(({ assumesOneSrgb }) => assumesOneSrgb))
    warnings.push(
      'The topology gives no SRGBs, so the labels are right only if all routers have the same one. If they differ, add an srgb column to the node table.'
    )
  return warnings
}

function checksBefore(start: NetworkNode, policy: Policy, options: RoutePolicyOptions): string[] {
  const { name, color, endpoint, prefix } = policy
  const { showRoutes } = ROUTE_SYNTAX[options.platform]
  const checks = [
    'Before: confirm that the metrics and SIDs are the live ones. An adjacency SID that is not set by hand can change when its router or link restarts.',
    options.replace
      ? `Before: confirm that the policy on ${start.id} is ${name}, of colour ${color} to ${endpoint}, and steers ${prefix ?? 'no prefix'}. If it was exported with other options, roll it back with those instead. The rollback deletes the policy, and does not bring the old route back.`
      : `Before: confirm that ${start.id} has no policy named ${name} and none of colour ${color} to ${endpoint}. These commands would merge with it, and the rollback would delete it. To renew such a policy, export a replacement.`
  ]
  if (prefix && !options.replace)
    checks.push(
      `Before: "${showRoutes(prefix)}" shows the routes that the steering competes with. A longer prefix keeps its traffic, and a static route of the same length keeps a share.`
    )
  return checks
}

/** `lists` are the policy's own, as they were written. */
export function writePolicy(
  start: NetworkNode,
  policy: Policy,
  lists: WrittenHops[],
  options: RoutePolicyOptions
): WrittenPolicy {
  const platform = ROUTE_SYNTAX[options.platform]
  // The deployed policy may have any of the lists that an export writes.
  const suffixes = [...Array.from({ length: platform.mostLists }, (_, i) => i + 1), 'B']
  const anyList = suffixes.map((suffix) => `${policy.name}-${suffix}`)
  const apply = [
    ...(options.replace ? platform.remove(policy, anyList) : []),
    ...platform.apply(policy)
  ]
  // Steering goes first, so that no route is left pointing at a policy that is gone.
  const ownLists = allLists(policy).map(({ name }) => name)
  const rollback = [...platform.unsteer(policy), ...platform.remove(policy, ownLists)]
  return {
    commands: {
      device: start.id,
      apply: script(options.platform, start.id, apply),
      rollback: script(options.platform, start.id, rollback)
    },
    warnings: [
      ...warningsOnHops(start, policy, lists, options),
      ...platform.warnings(policy, start.id)
    ],
    before: checksBefore(start, policy, options)
  }
}
