import { cablesOf } from '../../graph/cables'
import type { Deployment, TreePolicyOptions } from '../../model/deployment'
import { InputError } from '../../model/errors'
import { cableLabel, linkLabel } from '../../model/link-labels'
import { findNode } from '../../model/lookup'
import { linkOf, metricOf, portOf, tailOf, type Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { electRootPorts } from '../../routing/trees'
import { enforcingCosts, rootTreeAt, rootPathCosts, type RootedTree } from './routers/port-costs'
import { onSingleLines, script } from './routers/safe-text'
import { TREE_SYNTAX, type TreeSyntax } from './routers/tree-syntax'

const MOST_COST = { long: 200_000_000, short: 65_535 }
/** Bridge priorities, in steps of 4096. */
const PRIORITY = { root: 1, backup: 2, usual: 8 }
/** With the default max age, a BPDU is discarded after this many switches. */
const MOST_HOPS = 20

interface Plan {
  /** Each port as the arc that leaves by it. Ports 2i and 2i + 1 are the ends of one cable. */
  arcs: number[]
  owner: number[]
  tree: RootedTree
  /** Today's port costs, where the topology's metrics can be those. */
  today: number[] | null
  costs: Map<number, number>
  priorities: Map<number, number>
}

function planTree(topology: Topology, linkIndices: number[], options: TreePolicyOptions): Plan {
  const arcs = cablesOf(topology).flatMap((cable) => (cable.length === 2 ? cable : []))
  const owner = arcs.map((arc) => tailOf(topology, arc))
  const cableOf = new Map(arcs.map((arc, port) => [linkOf(arc), port >> 1]))
  const cables = new Set(
    linkIndices.map((link) => {
      const cable = cableOf.get(link)
      if (cable !== undefined) return cable
      throw new InputError(
        `STP needs links that work both ways; ${linkLabel(topology, link)} does not`
      )
    })
  )
  if (cables.size === 0) throw new InputError('there is no tree to export')
  const members = new Set(owner.filter((_, port) => cables.has(port >> 1)))
  const member = (name: string): number => {
    const node = findNode(topology, name)
    if (!members.has(node)) throw new InputError(`${name} is not part of the tree`)
    return node
  }
  const root = options.root
    ? member(options.root)
    : topology.nodes.findIndex((_, node) => members.has(node))
  const priorities = new Map([[root, PRIORITY.root]])
  if (options.backupRoot) {
    const backup = member(options.backupRoot)
    if (backup === root)
      throw new InputError('the backup root must be another switch than the root')
    priorities.set(backup, PRIORITY.backup)
  }

  const tree = rootTreeAt(owner, cables, root)
  // The Linux kernel's own STP has short costs only.
  const most = MOST_COST[options.platform === 'iproute2' ? 'short' : (options.costMode ?? 'long')]
  const fits = (cost: number): boolean => Number.isInteger(cost) && cost >= 1 && cost <= most
  // Metrics that are all 1 are the default for a file that states none.
  const metrics = arcs.map((arc) => metricOf(topology, arc))
  const stated = metrics.every(fits) && metrics.some((metric) => metric !== 1)
  for (const today of stated ? [metrics, null] : [null]) {
    const costs = enforcingCosts(owner, tree, today)
    if ([...costs.values()].every(fits)) return { arcs, owner, tree, today, costs, priorities }
  }
  throw new InputError('the tree is too deep for short port costs')
}

/** MAC addresses are unknown, so the election must give the tree with them in either order. */
function verify(topology: Topology, { owner, tree, today, costs, priorities }: Plan): void {
  const count = topology.nodes.length
  const cost = owner.map((_, port) => costs.get(port) ?? today?.[port] ?? 1)
  for (const rising of [true, false]) {
    const bridgeId = topology.nodes.map(
      (_, node) =>
        (priorities.get(node) ?? PRIORITY.usual) * count + (rising ? node : count - 1 - node)
    )
    const root = tree.order.reduce((best, node) => (bridgeId[node] < bridgeId[best] ? node : best))
    const elected = electRootPorts({ owner, cost, bridgeId }, root)
    if (tree.order.some((node) => elected[node] !== (tree.rootPort.get(node) ?? -1)))
      throw new Error('The simulated election gave another tree than the chosen one')
  }
}

/** The names of the ports to set. Refuses if one is missing, unsafe, or shared by two links. */
function portNames(topology: Topology, plan: Plan, syntax: TreeSyntax): Map<number, string> {
  const { arcs, owner } = plan
  // Of two one-way links, either may name the port.
  const written = arcs.map(
    (arc, port) => portOf(topology, arc)?.name ?? portOf(topology, arcs[port ^ 1] ^ 1)?.name
  )
  const uses = new Map<string, number>()
  const key = (port: number): string => `${owner[port]} ${written[port]}`
  for (const port of arcs.keys()) uses.set(key(port), (uses.get(key(port)) ?? 0) + 1)

  const names = new Map<number, string>()
  const missing: string[] = []
  for (const port of plan.costs.keys()) {
    const place = `${topology.nodes[owner[port]].id} on link ${topology.links[linkOf(arcs[port])].id}`
    const text = written[port]
    if (text === undefined) {
      missing.push(place)
      continue
    }
    const name = syntax.portName(text)
    const subject = `the port ${JSON.stringify(text)} of ${place}`
    if (!name) throw new InputError(`${subject} is not an interface name that a command can hold`)
    if (uses.get(key(port)) !== 1)
      throw new InputError(`${subject} serves several links; list a bundle as one link`)
    names.set(port, name)
  }
  if (missing.length === 0) return names
  throw new InputError(
    `the topology does not name ${formatCount(missing.length, 'port')} whose cost must be set: ${formatList(missing, 10)}. Add the columns source_port and target_port`
  )
}

function notesOn(
  topology: Topology,
  { arcs, owner, tree, today, costs }: Plan,
  syntax: TreeSyntax,
  { platform }: TreePolicyOptions
): Pick<Deployment, 'checks' | 'warnings'> {
  const root = topology.nodes[tree.order[0]].id
  const hops = rootPathCosts(owner, tree, () => 1)
  const depth = hops.get(tree.order[tree.order.length - 1]) ?? 0
  const forwarding = new Set([...tree.rootPort.values()].map((port) => port >> 1))
  const blocked = arcs.flatMap((arc, port) =>
    port % 2 === 0 &&
    !forwarding.has(port >> 1) &&
    hops.has(owner[port]) &&
    hops.has(owner[port + 1])
      ? cableLabel(topology, [arc, arcs[port + 1]])
      : []
  )
  const outside = topology.nodes.filter((_, node) => !hops.has(node)).map(({ id }) => id)

  const warnings = [
    'Every change of root or port cost can interrupt traffic while STP reconverges.'
  ]
  if (today) {
    warnings.push(
      "The topology's metrics are taken as today's port costs, and only ports that must differ are set. If the switches use other costs, they may elect another tree."
    )
  }
  if (depth >= MOST_HOPS)
    warnings.push(
      `The tree is ${depth} hops deep. With the default max age, STP reaches fewer than ${MOST_HOPS}.`
    )
  if (platform === 'iproute2')
    warnings.push(
      "These settings last until a restart. Add them to the host's network configuration to keep them."
    )
  if (outside.length) warnings.push(`The tree leaves out ${formatList(outside)}.`)
  const needsLong = [...costs.values(), ...(today ?? [])].some((cost) => cost > MOST_COST.short)
  const otherCosts = syntax.keepCost
    ? 'the port costs that were saved in /run'
    : 'automatic port costs'
  const checks = [
    `Calculated: with ${formatCount(costs.size, 'port cost')} set, Hedgerow's own simulation of the election gives this tree, rooted at ${root} and ${formatCount(depth, 'hop')} deep. No tie is left to MAC addresses.`,
    platform === 'iproute2'
      ? 'Tested: Linux bridges have accepted commands of this form, and blocked the predicted links.'
      : 'Not tested: no switch has been given commands of this form. Try them in a lab first.',
    `Before: confirm that the switches run ${syntax.scope}, all with ${needsLong ? 'long' : 'the same kind of'} path costs, and that no other switch has a priority of ${4096 * PRIORITY.backup} or less.`,
    `Before: save each configuration. The rollback restores the default priority and ${today ? "the topology's metrics" : otherCosts}.`,
    `After: "${syntax.show}" shows ${blocked.length ? `one end blocked on ${formatList(blocked, 20)}` : 'no blocked port'}.`
  ]
  return { checks, warnings }
}

/** Bridge priorities and port costs under which STP elects the tree of these links. */
export function exportTreePolicy(
  topology: Topology,
  linkIndices: number[],
  options: TreePolicyOptions
): Deployment {
  const segment = topology.nodes.find(({ pseudonode }) => pseudonode)
  if (segment)
    throw new InputError(
      `${segment.id} is a broadcast segment of a routed network, not a switch. STP settings need a topology of switches and their cables`
    )
  const syntax = TREE_SYNTAX[options.platform](options)
  const plan = planTree(topology, linkIndices, options)
  verify(topology, plan)

  const commands = new Map(
    plan.tree.order.map((node) => [node, { apply: [] as string[], rollback: [] as string[] }])
  )
  for (const [node, step] of plan.priorities) {
    commands.get(node)?.apply.push(...syntax.priority(step))
    commands.get(node)?.rollback.push(...syntax.priority(null))
  }
  for (const [port, name] of portNames(topology, plan, syntax)) {
    const node = plan.owner[port]
    const device = commands.get(node)
    if (!plan.today) device?.apply.push(...(syntax.keepCost?.(name, node) ?? []))
    device?.apply.push(...syntax.cost(name, plan.costs.get(port) ?? null, node))
    device?.rollback.push(...syntax.cost(name, plan.today?.[port] ?? null, node))
  }
  const devices = [...commands]
    .filter(([, { apply }]) => apply.length > 0)
    .map(([node, { apply, rollback }]) => ({
      device: topology.nodes[node].id,
      apply: script(options.platform, topology.nodes[node].id, apply),
      rollback: script(options.platform, topology.nodes[node].id, rollback)
    }))
  return onSingleLines({ devices, ...notesOn(topology, plan, syntax, options) })
}
