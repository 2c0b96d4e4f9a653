import { InputError } from './errors'
import { arcsOfLink, type NetworkNode, type Topology } from './topology'
import { formatList } from './wording'

/** The nodes that have this id or alias, in any letter case. */
export function nodesNamed({ nodes }: Topology, name: string): NetworkNode[] {
  const wanted = name.trim().toLowerCase()
  return nodes.filter(({ id, aliases = [] }) =>
    [id, ...aliases].some((one) => one.trim().toLowerCase() === wanted)
  )
}

/**
 * The ids to offer for a name that is none of them. Those that have all its parts come first, as a
 * link is often typed from its other end, or without what tells it from its parallel ones.
 */
export function namesLike(ids: string[], name: string): string {
  const wanted = name.trim().toLowerCase()
  const partsOf = (text: string): string[] => text.toLowerCase().split(/[-\s>@#]+/)
  const parts = partsOf(wanted)
  const sameParts = ids.filter((id) => parts.every((part) => partsOf(id).includes(part)))
  const sameStart = ids.filter((id) => id.toLowerCase().startsWith(wanted.slice(0, 3)))
  const similar = sameParts.length > 0 ? sameParts : sameStart
  return similar.length > 0
    ? `similar names: ${formatList(similar)}`
    : `the topology has ${formatList(ids) || 'none'}`
}

/** Why a name is not that of one node, with the names that come close. */
export function unknownNode(topology: Topology, name: string, quoted = `"${name}"`): string {
  const fitting = nodesNamed(topology, name)
  if (fitting.length > 1)
    return `${quoted} matches several nodes: ${formatList(fitting.map(({ id }) => id))}`
  const ids = topology.nodes.map(({ id }) => id)
  return `unknown node ${quoted}; ${namesLike(ids, name)}`
}

/** Finds a node by id; failing that, by an alias or another letter case that fits only one. */
export function findNode(topology: Topology, name: string): number {
  const { nodes } = topology
  const exact = nodes.findIndex(({ id }) => id === name)
  if (exact >= 0) return exact
  const fitting = nodesNamed(topology, name)
  if (fitting.length === 1) return nodes.indexOf(fitting[0])
  throw new InputError(unknownNode(topology, name))
}

/** The arcs of `<id>`, or the one of `<id>:forward` or `<id>:reverse`; none for another name. */
export function arcsNamed(topology: Topology, name: string): number[] {
  const whole = topology.links.findIndex(({ id }) => id === name)
  if (whole >= 0) return arcsOfLink(topology, whole)
  const [, id, direction] = /^(.*):(forward|reverse)$/.exec(name) ?? []
  const link = topology.links.findIndex((one) => one.id === id)
  const arc = link < 0 ? undefined : arcsOfLink(topology, link)[direction === 'forward' ? 0 : 1]
  return arc === undefined ? [] : [arc]
}

export function findArcs(topology: Topology, name: string): number[] {
  const arcs = arcsNamed(topology, name)
  if (arcs.length > 0) return arcs
  const ids = topology.links.map(({ id }) => id)
  throw new InputError(`unknown link "${name}"; ${namesLike(ids, name)}`)
}
