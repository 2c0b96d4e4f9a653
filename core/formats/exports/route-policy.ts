import type { Deployment, RoutePolicyOptions } from '../../model/deployment'
import { InputError } from '../../model/errors'
import type { Disjointness } from '../../model/question'
import { DISJOINT_WORDS } from '../../model/run-settings'
import { headOf, tailOf, type NetworkNode, type Topology } from '../../model/topology'
import { formatCount, formatPercent } from '../../model/wording'
import { routeLabel } from '../../replay/problems/components'
import { HopWriter } from './routers/hops'
import { ROUTE_SYNTAX, type Policy, type RoutePlatform } from './routers/route-syntax'
import { addressOf } from '../topology/addresses'
import { checkedPrefix, isIpv6, onSingleLines, script } from './routers/safe-text'

export interface WeightedRoute {
  arcs: number[]
  share: number
}

/** A route that is disjoint from the exported ones. Null arcs say that there is none. */
export interface BackupRoute {
  disjointness: Disjointness
  arcs: number[] | null
}

type WrittenList = ReturnType<HopWriter['write']> & { name: string; route: string }

const DEFAULT_COLOR = 100
const DEFAULT_PREFERENCE = 100
/** Weights are percentages, so a smaller share would round to nothing. */
const LEAST_SHARE = 0.005
const LEAST_USUAL_LABEL = 1000
/** Junos allows 53 characters for the names of a path and its list together. */
const POLICY_NAME = /^[A-Za-z][\w-]{0,24}$/

/** The largest routes that the platform can hold, and the share of the others. */
function largestRoutes(
  routes: WeightedRoute[],
  most: number
): { kept: WeightedRoute[]; dropped: number } {
  const merged = new Map<string, WeightedRoute>()
  for (const { arcs, share } of routes) {
    if (arcs.length === 0 || !(share > 0)) continue
    merged.set(arcs.join(), { arcs, share: share + (merged.get(arcs.join())?.share ?? 0) })
  }
  const total = (some: WeightedRoute[]): number => some.reduce((sum, { share }) => sum + share, 0)
  const ranked = [...merged.values()].sort((a, b) => b.share - a.share)
  if (ranked.length === 0) throw new InputError('there is no route to export')
  const whole = total(ranked)
  const kept = ranked.filter(
    ({ share }, i) => i === 0 || (i < most && share / whole >= LEAST_SHARE)
  )
  return {
    kept: kept.map(({ arcs, share }) => ({ arcs, share: share / total(kept) })),
    dropped: 1 - total(kept) / whole
  }
}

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

function policyHeading(
  end: NetworkNode,
  platform: RoutePlatform,
  options: RoutePolicyOptions
): Omit<Policy, 'lists'> {
  const { color = DEFAULT_COLOR, preference = DEFAULT_PREFERENCE } = options
  if (color >= 2 ** 32) throw new InputError(`a colour is at most ${2 ** 32 - 1}`)
  if (preference > platform.mostPreference)
    throw new InputError(`a preference on ${platform.title} is at most ${platform.mostPreference}`)
  const endpoint = addressOf(end.loopback)
  if (!endpoint) {
    throw new InputError(
      `a policy ends at a loopback address, and the topology gives none for ${end.id}. Add a node table that has the columns id, loopback and sid`
    )
  }
  const prefix = options.prefix ? checkedPrefix(options.prefix) : undefined
  if (prefix && isIpv6(prefix) !== isIpv6(endpoint))
    throw new InputError(`the prefix ${prefix} and the end point ${endpoint} differ in IP version`)
  const name = policyName(options.name || undefined, color, end.id, endpoint)
  return { name, color, preference, endpoint, prefix }
}

function preferenceBelow(preference: number): number {
  if (preference > 1) return Math.floor(preference / 2)
  throw new InputError('a backup needs a lower preference than the route, so give at least 2')
}

/** An SR-TE policy for the head end that sends traffic along these routes, in these shares. */
export function exportRoutePolicy(
  topology: Topology,
  routes: WeightedRoute[],
  options: RoutePolicyOptions,
  backup?: BackupRoute
): Deployment {
  const platform = ROUTE_SYNTAX[options.platform]
  const { kept, dropped } = largestRoutes(routes, platform.mostLists)
  const [{ arcs: first }] = kept
  const start = topology.nodes[tailOf(topology, first[0])]
  const end = topology.nodes[headOf(topology, first[first.length - 1])]
  const heading = policyHeading(end, platform, options)

  const statedDepth = options.sidDepth ?? start.sidDepth
  const depth = Math.min(statedDepth ?? platform.defaultDepth ?? Infinity, platform.mostSegments)
  const writer = new HopWriter(topology)
  const listOf = (arcs: number[], suffix: string): WrittenList => ({
    ...writer.write(arcs, depth),
    name: `${heading.name}-${suffix}`,
    route: routeLabel(topology, arcs)
  })
  const lists = kept.map(({ arcs, share }, i) => ({
    ...listOf(arcs, String(i + 1)),
    weight: Math.max(1, Math.round(100 * share))
  }))
  const standby = backup?.arcs
    ? { ...listOf(backup.arcs, 'B'), preference: preferenceBelow(heading.preference) }
    : undefined
  const policy = { ...heading, lists, backup: standby }
  const written = standby ? [...lists, standby] : lists
  const deepest = Math.max(...written.map(({ hops }) => hops.length))

  const warnings: string[] = []
  if (dropped >= LEAST_SHARE / 10) {
    const held = lists.length === 1 ? 'the largest route' : `the ${lists.length} largest routes`
    warnings.push(
      `The ${platform.title} policy holds only ${held}. The others had ${formatPercent(dropped)} of the weight, so it differs from what was replayed.`
    )
  }
  if (statedDepth === undefined && deepest > 1)
    warnings.push(
      `No segment depth is stated for ${start.id}. It must push ${formatCount(deepest, 'label')}.`
    )
  if (deepest > (platform.defaultDepth ?? Infinity))
    warnings.push(`Set maximum-segment-list-depth on ${start.id} to at least ${deepest}.`)
  if (written.some(({ hops }) => hops[0].kind !== 'label')) {
    warnings.push(
      `Some hops are addresses, for want of SIDs. ${start.id} needs the IGP's traffic engineering database to translate them.`
    )
  }
  const hops = written.flatMap((list) => list.hops)
  if (hops.some((hop) => hop.kind === 'label' && hop.label < LEAST_USUAL_LABEL))
    warnings.push(
      `A SID below ${LEAST_USUAL_LABEL} may be an index. SIDs must be whole labels, such as 16001.`
    )
  if (!heading.prefix) {
    warnings.push(
      `No prefix was given to steer, so the policy carries only ${platform.bgpSteering(heading.color)}, with next hop ${heading.endpoint}.`
    )
  }
  const disjoint = backup && DISJOINT_WORDS[backup.disjointness]
  if (backup) {
    warnings.push(
      standby
        ? `${start.id} moves to the backup only when it finds the first path down. To see a failure beyond its own links it needs path monitoring, such as S-BFD, which this export does not configure.`
        : `The policy has no backup: no measured route within the constraints is ${disjoint} from the exported one.`
    )
  }

  const checks = [
    ...written.map(
      ({ name, route, hops, description }) =>
        `Verified: ${name} has ${formatCount(hops.length, 'segment')} (${description}). Expanded under ECMP with the topology's metrics, it follows ${route} and nothing else.`
    ),
    `Before: confirm that the metrics and SIDs are the live ones, and that ${start.id} has no policy named ${heading.name} and none of colour ${heading.color} to ${heading.endpoint}. The rollback deletes it.`,
    `After: "${platform.show(policy)}" shows the policy as up.`,
    ...(standby
      ? [
          `After: it also lists ${standby.name}, the ${disjoint} backup, as ${platform.backupRole(standby.preference)}. It carries no traffic while the first path is up.`
        ]
      : []),
    `Traffic from ${end.id} back to ${start.id} is not changed.`
  ]
  const apply = script(platform.commentMark, start.id, platform.apply(policy))
  const rollback = script(platform.commentMark, start.id, platform.rollback(policy))
  return onSingleLines({ devices: [{ device: start.id, apply, rollback }], checks, warnings })
}
