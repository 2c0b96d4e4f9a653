import { InputError } from '../../../model/errors'

/** A tree hung from its root. Ports 2i and 2i + 1 are the two ends of cable i. */
export interface RootedTree {
  /** Its switches, each after its parent; the root is first. */
  order: number[]
  /** The port towards the root, for every switch but the root. */
  rootPort: Map<number, number>
}

export function rootTreeAt(owner: number[], cables: Set<number>, root: number): RootedTree {
  const portsAt = new Map<number, number[]>()
  for (const port of [...cables].flatMap((cable) => [2 * cable, 2 * cable + 1]))
    if (!portsAt.get(owner[port])?.push(port)) portsAt.set(owner[port], [port])
  const order = [root]
  const rootPort = new Map<number, number>()
  for (const node of order) {
    for (const port of portsAt.get(node) ?? []) {
      const child = owner[port ^ 1]
      if (child === root || rootPort.has(child)) continue
      rootPort.set(child, port ^ 1)
      order.push(child)
    }
  }
  if (rootPort.size !== cables.size)
    throw new InputError('these links do not form one tree with the root, so STP cannot elect them')
  return { order, rootPort }
}

/** What each switch of the tree pays to reach the root. */
export function rootPathCosts(
  owner: number[],
  { order, rootPort }: RootedTree,
  costOf: (port: number) => number
): Map<number, number> {
  const paid = new Map<number, number>()
  for (const node of order) {
    const port = rootPort.get(node)
    paid.set(node, port === undefined ? 0 : costOf(port) + (paid.get(owner[port ^ 1]) ?? 0))
  }
  return paid
}

/**
 * The costs to set so that STP elects the tree. It does so when, at every switch, each other port
 * offers a strictly dearer way to the root than the root port; a tie would be left to MAC addresses.
 *
 * With `today` known, only the ports that break this rule are raised. Without it, the root ports
 * are set to 1 and the other ports are taken to cost 1, the least possible: whatever they really
 * cost, they only lose by more.
 */
export function enforcingCosts(
  owner: number[],
  tree: RootedTree,
  today: number[] | null
): Map<number, number> {
  const costOf = (port: number): number => today?.[port] ?? 1
  const paid = rootPathCosts(owner, tree, costOf)
  const costs = new Map<number, number>()
  owner.forEach((node, port) => {
    if (tree.rootPort.get(node) === port) {
      if (!today) costs.set(port, 1)
      return
    }
    // A neighbour outside the tree may be as near the root as any.
    const lead = (paid.get(node) ?? 0) - (paid.get(owner[port ^ 1]) ?? 0)
    if (costOf(port) <= lead) costs.set(port, lead + 1)
  })
  return costs
}
