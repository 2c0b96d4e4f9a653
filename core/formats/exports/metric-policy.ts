import type { Moves } from '../../metrics/moved-pairs'
import type { MetricStep, PlanMetrics } from '../../metrics/plan-metrics'
import { METRIC_RANGES } from '../../metrics/ranges'
import type { RouteMetrics } from '../../metrics/route-metrics'
import type { Deployment, MetricChange } from '../../model/deployment'
import { directionLabel } from '../../model/link-labels'
import {
  arcName,
  arcsOf,
  headOf,
  leavesSegment,
  linkOf,
  metricOf,
  portOf,
  tailOf,
  type Topology
} from '../../model/topology'
import { formatCount, formatList, formatNumber } from '../../model/wording'
import { pathNamer } from '../../routing/route-words'
import { addressOf } from '../topology/addresses'
import { arcsAlike, interfaceOf, lacksUnit, type MetricTarget } from './routers/metric-target'
import { COMMENT_MARKS, isIpv6, onSingleLines, script } from './routers/safe-text'

type Change = MetricChange & { arc: number }
type Notes = Pick<Deployment, 'checks' | 'warnings'>

const CALCULATED = "By Hedgerow's own shortest-path calculation on the topology's metrics"

const addressAt = (topology: Topology, arc: number): string | undefined =>
  addressOf(portOf(topology, arc)?.address)

const labels = (topology: Topology, arcs: number[]): string =>
  formatList(arcs.map((arc) => directionLabel(topology, arc)))

function changeOf(target: MetricTarget, { arc, before, after }: MetricStep): MetricChange {
  const { topology } = target
  return {
    link: arcName(topology, arc),
    device: topology.nodes[tailOf(topology, arc)].id,
    neighbour: topology.nodes[headOf(topology, arc)].id,
    interface: interfaceOf(target, arc),
    address: addressAt(topology, arc) ?? null,
    before,
    after
  }
}

/** Without a name, all is comment: a router must not take the metric for some other interface. */
function commandsFor(
  { topology, platform, syntax }: MetricTarget,
  change: Change,
  metric: number
): string[] {
  if (change.interface) return syntax.set(change.interface, metric)
  const plain = (text: string): string => text.replace(/[^\w .:/#@>-]/g, '_').slice(0, 80)
  const { subnet } = topology.links[linkOf(change.arc)]
  const place = change.address
    ? `, address ${change.address}`
    : subnet
      ? `, in ${plain(subnet)}`
      : ''
  return [
    `INCOMPLETE: name the interface to ${plain(change.neighbour)} (link ${plain(change.link)}${place}).`,
    `Find it with: ${syntax.showAddresses(isIpv6(change.address ?? ''))}`,
    ...syntax.set('<name>', metric)
  ].map((line) => `${COMMENT_MARKS[platform]} ${line}`)
}

/** A device appears again if others come between its changes, so that the order is kept. */
function turnsOfDevices(target: MetricTarget, changes: Change[]): Deployment['devices'] {
  const turns: Change[][] = []
  for (const change of changes) {
    const last = turns.at(-1)
    if (last?.[0].device === change.device) last.push(change)
    else turns.push([change])
  }
  const isNamed = (some: Change[]): boolean => some.every((change) => change.interface)
  const caution = `${COMMENT_MARKS[target.platform]} INCOMPLETE: do not enter these until every interface of the change is named.`
  return turns.map((turn) => {
    const [{ device }] = turn
    const heading = isNamed(turn) && !isNamed(changes) ? [caution] : []
    const scriptOf = (ordered: Change[], metric: 'before' | 'after'): string =>
      script(target.platform, device, [
        ...heading,
        ...ordered.flatMap((change) => commandsFor(target, change, change[metric]))
      ])
    return {
      device,
      apply: scriptOf(turn, 'after'),
      rollback: scriptOf([...turn].reverse(), 'before')
    }
  })
}

function interfaceWarnings(target: MetricTarget, changes: Change[]): string[] {
  const { topology } = target
  const warnings: string[] = []
  const unnamed = changes.filter((change) => !change.interface)
  if (unnamed.length > 0) {
    const names = unnamed.map(({ device, link }) => `${link} on ${device}`)
    warnings.push(
      `This change is incomplete, and must not be applied in part. The commands for ${formatCount(unnamed.length, 'interface')} are only comments, because the interface names are not known: ${formatList(names)}. Give the names and export again.`
    )
  }
  for (const { arc, device, address, interface: name } of changes) {
    const listed = portOf(topology, arc)?.name
    if (!name && listed)
      warnings.push(
        `The topology calls an interface of ${device} ${JSON.stringify(listed)}, which ${lacksUnit(target, listed) ? 'is not a logical interface with a unit, such as ge-0/0/1.0' : 'cannot be written in a command'}.`
      )
    if (name && lacksUnit(target, name))
      warnings.push(
        `${name} on ${device} has no unit, so Junos takes it as unit 0. If the link is on another unit, the command adds an interface and leaves the link as it is.`
      )
    const alike = arcsAlike(topology, arc, (one) => addressAt(topology, one))
    if (alike.length > 0)
      warnings.push(
        `${device} has the address ${address} on ${labels(topology, [arc, ...alike])}. That is fine for unnumbered interfaces. But if these are one point-to-multipoint interface, its metric changes for all of them, which was not calculated.`
      )
  }
  return warnings
}

function metricWarnings(target: MetricTarget, changes: Change[]): string[] {
  const { topology, domain, platform } = target
  const today = arcsOf(topology)
    .filter((arc) => !leavesSegment(topology, arc))
    .map((arc) => metricOf(topology, arc))
  const warnings: string[] = []
  if (!topology.domain && today.every((metric) => metric === 1))
    warnings.push(
      "Every metric in the topology is 1, which is what a file without metrics gets. Unless the routers really use 1 everywhere, this result and its rollback are wrong: import the routers' own metrics first."
    )
  if (changes.some(({ address }) => address && isIpv6(address)))
    warnings.push(
      domain.protocol === 'isis'
        ? 'These links have IPv6 addresses, and the commands set the metric of the standard topology. If the routers run multi-topology IS-IS, IPv6 has a metric of its own, and these commands do not move its traffic.'
        : 'These links have IPv6 addresses, and the commands are for OSPFv2. They do not move traffic that OSPFv3 routes.'
    )
  const { most } = METRIC_RANGES.narrow
  // Junos advertises wide metrics by default, and still cuts them to the narrow range.
  const knownWide =
    platform !== 'junos' && (topology.domain !== undefined || today.some((metric) => metric > most))
  if (domain.protocol === 'isis' && !knownWide && changes.some(({ after }) => after > most))
    warnings.push(
      `A metric above ${most} needs "${platform === 'junos' ? 'wide-metrics-only' : 'metric-style wide'}" on its router. Confirm that it is set, since without it the router refuses the metric or advertises ${most}.`
    )
  return warnings
}

function describeMoves({ count, pairs }: Moves, pair: string): string {
  const cut = count > pairs.length ? ` Only ${formatNumber(pairs.length)} of them are listed.` : ''
  return `Traffic takes other links for ${formatCount(count, `${pair} of routers`, `${pair}s of routers`)}, counting each direction separately.${cut}`
}

function deployment(target: MetricTarget, { steps, moves }: PlanMetrics, own: Notes): Deployment {
  const { syntax, range } = target
  const metrics = steps.map((step) => changeOf(target, step))
  const changes = metrics.map((change, i) => ({ ...change, arc: steps[i].arc }))
  const warnings = [
    ...interfaceWarnings(target, changes),
    ...metricWarnings(target, changes),
    ...own.warnings
  ]
  const checks = [...own.checks]
  if (moves.tooLong > 0)
    warnings.push(
      `The routes of ${formatCount(moves.tooLong, 'pair')} grow longer than ${formatNumber(range.longestRoute ?? null)}, which ${range.title} treats as unreachable. Change to wide metrics first.`
    )
  if (changes.length > 0) {
    warnings.push(
      'While the routers converge after each change, and after each step of the rollback, packets can loop briefly between them (micro-loops).'
    )
    checks.push(
      `Before: confirm that the imported metrics are the live ones, and that "${syntax.showMetrics}" gives each interface the metric that its rollback restores.`,
      ...syntax.cautions.map((caution) => `Before: confirm that ${caution}.`),
      'Before: export the rollback too, and keep it. After a newer log or topology, an export can be for other changes.',
      `Apply the changes in the order given, and let the routers converge after each. Roll back in the reverse order. The rollback sets each earlier metric explicitly, even one that was a default or came from the bandwidth.`,
      `After: "${syntax.showMetrics}" gives the new metrics.`,
      'Not calculated: routes to other areas or levels and to the subnets of the changed links, IPv6 where it has metrics of its own, and whatever else follows these metrics, such as the exits that BGP chooses, tunnels, SR policies and fast-reroute backups.'
    )
  }
  return {
    ...onSingleLines({ devices: turnsOfDevices(target, changes), checks, warnings }),
    metrics,
    moved: moves.pairs,
    movedCount: moves.count
  }
}

/** The commands that make a route the only shortest one between its ends. */
export function exportRouteMetrics(
  target: MetricTarget,
  route: number[],
  found: RouteMetrics
): Deployment {
  const { topology, range } = target
  const { steps, atLeast, moves } = found
  const from = topology.nodes[tailOf(topology, route[0])].id
  const to = topology.nodes[headOf(topology, route[route.length - 1])].id
  const only = `the only shortest route from ${from} to ${to}`
  const label = pathNamer(topology)(route)
  const changes = formatCount(steps.length, 'change')
  const checks =
    steps.length === 0
      ? [`${CALCULATED}, ${label} is already ${only}. No metric needs to change.`]
      : [
          `${CALCULATED}, ${label} is ${only} after ${changes}. No router has confirmed this.`,
          atLeast === steps.length
            ? `No fewer changes can do it with ${range.title} metrics.`
            : `It takes at most ${changes}, and at least ${atLeast}. The search reached its limit before it could tell whether fewer than ${steps.length} can do it.`
        ]
  const warnings: string[] = []
  const drained = route.filter((arc) => metricOf(topology, arc) === range.lastResort)
  if (drained.length > 0)
    warnings.push(
      `The route takes ${labels(topology, drained)} at the last-resort metric ${formatNumber(range.most)}, which a drain or max-metric sets on purpose. Hedgerow leaves that as it is. Confirm that traffic may go there, and export again when the drain ends.`
    )
  if (moves.count > 0)
    warnings.push(
      `${describeMoves(moves, 'other pair')} The run's verdict judged only the traffic from ${from} to ${to}, not theirs.`
    )
  else if (steps.length > 0) checks.push('By the same calculation, no other pair of routers moves.')
  return deployment(target, found, { checks, warnings })
}

/** The commands for a plan's metrics, in its order. */
export function exportPlanMetrics(target: MetricTarget, plan: PlanMetrics): Deployment {
  const { topology, range } = target
  const { steps, moves } = plan
  const checks = [
    steps.length === 0
      ? 'The plan changes no metric.'
      : `${CALCULATED}, the plan's ${formatCount(steps.length, 'change')} will move ${formatCount(moves.count, 'pair')} of routers. No router has confirmed this.`
  ]
  const warnings: string[] = []
  const drained = steps
    .map(({ arc }) => arc)
    .filter((arc) => metricOf(topology, arc) === range.lastResort)
  if (drained.length > 0)
    warnings.push(
      `The plan lowers ${labels(topology, drained)} from the last-resort metric ${formatNumber(range.most)}, which is set on purpose. If the link was drained, this ends the drain. If max-metric is the cause, the change has no effect, and the rollback would leave that metric on the interface.`
    )
  if (moves.count > 0)
    warnings.push(
      `${describeMoves(moves, 'pair')} The plan judged only the traffic that is in its demands.`
    )
  return deployment(target, plan, { checks, warnings })
}
